//! The chance of paying: its figures, the ranges that it rests on, and its distribution.

use leptos::prelude::*;

use super::ranges;
use super::sweep::Sweep;
use crate::ui::html::{Content, el, live, node};

const HELP: &str = "Give a low and a high to each input that you are unsure of. Those that move “Together” rise and \
    fall as one, as price and demand often do. One that moves “Opposite” falls as they rise.";

pub fn view(sweep: Sweep) -> AnyView {
    let title = move || {
        sweep
            .app
            .renderer()
            .text(&sweep.findings.read().chance.title)
    };
    let figures = move || {
        let renderer = sweep.app.renderer();
        let figure = |(label, value): &(String, _)| {
            el("div")
                .child(node("dt", label.clone()))
                .child(node("dd", renderer.plain(value)))
                .done()
        };
        sweep
            .findings
            .read()
            .chance
            .figures
            .iter()
            .map(figure)
            .collect::<Vec<_>>()
            .done()
    };
    let blocks = move || {
        sweep
            .app
            .renderer()
            .blocks(&sweep.findings.read().chance.blocks)
    };
    let parts = vec![
        node("h2", live(title)),
        node("dl.figures", live(figures)),
        node("p.note", HELP),
        ranges::view(sweep),
        live(blocks),
    ];
    el("section.stack")
        .bind_flag("hidden", move || {
            sweep.findings.read().chance.title.is_empty()
        })
        .child(parts)
        .done()
}
