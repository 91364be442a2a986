//! The chance of paying: its figures, the ranges that it rests on, and its distribution.

use leptos::prelude::*;

use super::ranges;
use super::sweep::Sweep;

const HELP: &str = "Give a low and a high to each input that you are unsure of. Those that move “Together” rise and \
    fall as one, as price and demand often do. One that moves “Opposite” falls as they rise.";

pub fn view(sweep: Sweep) -> AnyView {
    let title = move || sweep.app.renderer().text(&sweep.findings.read().chance.title);
    let figures = move || {
        let renderer = sweep.app.renderer();
        let figure = |(label, value): &(String, _)| {
            view! { <div><dt>{label.clone()}</dt> <dd>{renderer.plain(value)}</dd></div> }.into_any()
        };
        sweep.findings.read().chance.figures.iter().map(figure).collect::<Vec<_>>().into_any()
    };
    let blocks = move || sweep.app.renderer().blocks(&sweep.findings.read().chance.blocks);
    view! {
        <section class="stack" hidden=move || sweep.findings.read().chance.title.is_empty()>
            <h2>{title}</h2>
            <dl class="figures">{figures}</dl>
            <p class="note">{HELP}</p>
            {ranges::view(sweep)}
            {blocks}
        </section>
    }
    .into_any()
}
