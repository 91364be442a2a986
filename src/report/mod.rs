//! Draws the sections of a report, whichever part of the app wrote them.

mod bars;
mod direction;
mod plot;
mod table;
mod text;

use bars::BarChart;
use document::Action;
use formula::Text;
use leptos::prelude::*;
use model::report::{Advice, Block, Heat, KeyFigure, Layout, Section};
use plot::Chart;
use table::DataTable;
pub use table::Frame;
pub use text::{Reading, live_words, percent, plain_words, words, written};

use crate::app::use_app;
use crate::browser::handover;
use crate::controls::Button;
use text::hook_value;

/// A context, given by the one page that has heat grids, so that the others do not download them.
#[derive(Clone, Copy)]
pub struct DrawHeat(pub fn(&Heat) -> AnyView);

#[component]
pub fn Sections(#[prop(into)] sections: Signal<Vec<Section>>) -> impl IntoView {
    let reading: Reading = expect_context();
    let parts = move || {
        reading.currency.track();
        sections.read().iter().map(section).collect_view()
    };
    view! { <div class="sections">{parts}</div> }.into_any()
}

#[component]
pub fn Blocks(#[prop(into)] blocks: Signal<Vec<Block>>) -> impl IntoView {
    let reading: Reading = expect_context();
    let parts = move || {
        reading.currency.track();
        blocks.read().iter().map(block).collect_view()
    };
    parts.into_any()
}

pub fn section(section: &Section) -> AnyView {
    let blocks = section.blocks.iter().map(block).collect_view();
    match section.layout {
        Layout::Folded => view! {
            <details class="wide">
                <summary>{plain_words(&section.title)}</summary>
                <div class="stack">{blocks}</div>
            </details>
        }
        .into_any(),
        layout => view! {
            <section class=if layout == Layout::Wide { "stack wide" } else { "stack" }>
                <h2>{words(&section.title)}</h2>
                {blocks}
            </section>
        }
        .into_any(),
    }
}

pub fn block(block: &Block) -> AnyView {
    let items = |items: &[Text]| {
        items
            .iter()
            .map(|item| view! { <li>{words(item)}</li> })
            .collect_view()
    };
    match block {
        Block::Paragraph(text) => paragraph(None, text),
        Block::Note(text) => paragraph(Some("note"), text),
        Block::Warning(text) => paragraph(Some("warning"), text),
        Block::List(list) => view! { <ul>{items(list)}</ul> }.into_any(),
        Block::Steps(steps) => view! { <ol>{items(steps)}</ol> }.into_any(),
        Block::Advice(all) => view! { <ol>{all.iter().map(advice).collect_view()}</ol> }.into_any(),
        Block::Figures(all) => key_figures(all),
        Block::Table(table) => view! { <DataTable table=table.clone() /> }.into_any(),
        Block::Bars(bars) => view! { <BarChart bars=bars.clone() /> }.into_any(),
        Block::Plot(plot) => view! { <Chart plot=plot.clone() /> }.into_any(),
        Block::Heat(heat) => use_context().map(|DrawHeat(draw)| draw(heat)).into_any(),
        Block::Command(command) => view! { <Command command=command.clone() /> }.into_any(),
    }
}

fn advice(advice: &Advice) -> AnyView {
    let app = use_app();
    let changes = Vec::from_iter(advice.changes.iter().map(|it| (it.input, it.value)));
    let button = (!changes.is_empty()).then(|| {
        let follow = move || app.dispatch(Action::Choose(changes.clone()));
        let described = format!("Try it: {}", written(&advice.words));
        view! { " " <Button class="link" hook="follow" label="Try it" described on_press=follow /> }
    });
    view! { <li>{words(&advice.words)} {button}</li> }.into_any()
}

pub fn paragraph(class: Option<&'static str>, text: &Text) -> AnyView {
    view! { <p class=class>{words(text)}</p> }.into_any()
}

pub fn key_figures(figures: &[KeyFigure]) -> AnyView {
    view! { <dl class="figures">{figures.iter().map(key_figure).collect_view()}</dl> }.into_any()
}

fn key_figure(figure: &KeyFigure) -> AnyView {
    let value = figure.value.first_figure().and_then(|first| first.value);
    let measured = figure.measure.is_some().then(|| hook_value(value));
    let length = written(&figure.value).chars().count().to_string();
    view! {
        <div>
            <dt>{words(&figure.label)}</dt>
            <dd style=("--length", length) data-measure=figure.measure.clone() data-value=measured>
                {words(&figure.value)}
            </dd>
            <dd class="note">{words(&figure.remark)}</dd>
        </div>
    }
    .into_any()
}

#[component]
fn Command(command: String) -> impl IntoView {
    let (app, copied) = (use_app(), command.clone());
    view! {
        <div class="command">
            <pre>{command}</pre>
            <Button label="Copy" on_press=move || handover::copy(app, copied.clone(), "Copied") />
        </div>
    }
}
