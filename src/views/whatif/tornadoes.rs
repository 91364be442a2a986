//! What matters most. A long list is cut short until the rest is asked for.

use leptos::prelude::*;
use model::report::{Block, Section};

use super::sweep::Sweep;
use crate::report::Sections;

/// A list of up to this many inputs is shown whole.
const LONGEST: usize = 16;
const SHOWN_OF_A_LONG_LIST: usize = 10;

#[component]
pub fn Tornadoes(sweep: Sweep) -> impl IntoView {
    let shows_all = RwSignal::new(false);
    let today = move || sweep.tornadoes.read().first().cloned();
    let is_long = move || today().and_then(cut_short).is_some();
    let shown = move || match shows_all.get() {
        true => today(),
        false => today().and_then(cut_short).or_else(today),
    };
    let sections = Signal::derive(move || Vec::from_iter(shown()));
    let over_its_life = Signal::derive(move || {
        let others = sweep.tornadoes.get().into_iter().skip(1);
        Vec::from_iter(others.map(|it| Section::folded(it.title, it.blocks)))
    });
    view! {
        <div class="stack">
            <Sections sections />
            <div class="controls" hidden=move || !is_long()>
                <button
                    type="button"
                    class="button"
                    data-action="all-inputs"
                    on:click=move |_| shows_all.set(!shows_all.get())
                >
                    {move || if shows_all.get() { "Show only the largest swings" } else { "Show every input" }}
                </button>
            </div>
        </div>
        <Sections sections=over_its_life />
    }
}

/// Nothing, if it is short already.
fn cut_short(mut tornado: Section) -> Option<Section> {
    match tornado.blocks.first_mut()? {
        Block::Bars(bars) if bars.rows.len() > LONGEST => bars.rows.truncate(SHOWN_OF_A_LONG_LIST),
        _ => return None,
    }
    Some(tornado)
}
