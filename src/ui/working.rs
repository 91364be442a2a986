//! The working: of every figure as a view, and of one figure as a dialog.

use leptos::prelude::*;

use super::App;
use super::html::{Content, el, live, node};
use super::report::Renderer;
use crate::report::working::{self, Line};
use crate::report::{Block, Section, glossary};

pub fn view(app: App) -> AnyView {
    let steps = move || {
        let renderer = app.renderer();
        let lines = working::lines(&app.now());
        let topic = |lines: &[Line]| {
            let rows: Vec<_> = lines.iter().map(|line| row(&renderer, line)).collect();
            vec![node("h2", lines[0].topic), node("dl", rows)].done()
        };
        lines
            .chunk_by(|a, b| a.topic == b.topic)
            .map(topic)
            .collect::<Vec<_>>()
    };
    let basis = move || {
        let inputs = Block::Table(working::assumptions(&app.scenario.read()));
        app.renderer().sections(&[
            Section::wide("What it rests on".into(), vec![inputs]),
            glossary::utilization(),
        ])
    };
    let introduction =
        "Each figure in the order of its calculation. Nothing is rounded until it is shown.";
    vec![
        node("p.note", introduction),
        node("div.working", live(steps)),
        live(basis),
    ]
    .done()
}

fn row(renderer: &Renderer, line: &Line) -> AnyView {
    el("div")
        .child(node("dt", line.label))
        .child(
            el("dd.result")
                .child(renderer.plain(&line.value))
                .child(node("small", renderer.written(&line.remark))),
        )
        .child(node("dd", renderer.written(&line.in_words)))
        .child(node("dd", renderer.written(&line.in_numbers)))
        .done()
}

pub fn open(app: App, step: &str) {
    app.dialog
        .set(working::line(&app.now(), step).map(Line::into_section));
}
