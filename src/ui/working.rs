//! The working: of every figure as a view, and of one figure as a dialog.

use leptos::prelude::*;

use super::App;
use super::report::Renderer;
use crate::report::working::{self, Line};
use crate::report::{Block, Section, glossary};

pub fn view(app: App) -> AnyView {
    let steps = move || {
        let renderer = app.renderer();
        let lines = working::lines(&app.now());
        let topic = |lines: &[Line]| {
            let rows: Vec<_> = lines.iter().map(|line| row(&renderer, line)).collect();
            view! { <h2>{lines[0].topic}</h2> <dl>{rows}</dl> }.into_any()
        };
        lines.chunk_by(|a, b| a.topic == b.topic).map(topic).collect::<Vec<_>>()
    };
    let basis = move || {
        let inputs = Block::Table(working::assumptions(&app.scenario.read()));
        app.renderer().sections(&[Section::wide("What it rests on".into(), vec![inputs]), glossary::utilization()])
    };
    view! {
        <p class="note">"Each figure in the order of its calculation. Nothing is rounded until it is shown."</p>
        <div class="working">{steps}</div>
        {basis}
    }
    .into_any()
}

fn row(renderer: &Renderer, line: &Line) -> AnyView {
    view! {
        <div>
            <dt>{line.label}</dt>
            <dd class="result">{renderer.plain(&line.value)} <small>{renderer.plain(&line.remark)}</small></dd>
            <dd>{renderer.written(&line.in_words)}</dd>
            <dd>{renderer.written(&line.in_numbers)}</dd>
        </div>
    }
    .into_any()
}

pub fn open(app: App, step: &str) {
    app.dialog.set(working::line(&app.now(), step).map(Line::into_section));
}
