//! Charges: a view of Your data, in a wasm part of its own.
//!
//! The import worker measures each group's hours, and the document keeps the books. The `desk` puts the two together,
//! and the other modules draw what is on it.

mod address;
mod desk;
mod fields;
mod gpu_types;
mod groups;
mod overview;
mod rename;
mod saved;
mod statements;
mod stored;
mod terms;
mod turns;
mod year;

use document::Action;
use leptos::prelude::*;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use crate::import::InCurrency;
use crate::when_loaded::when_loaded;
pub use address::Address;
use desk::Desk;
pub use overview::CHARGES_QUESTION;
use overview::Overview;
pub use saved::opening;
use statements::Statements;

#[wasm_split(charges, fallible)]
fn load() -> Result<fn() -> AnyView, SplitLoaderError> {
    Ok(draw)
}

#[component]
pub fn Charges() -> impl IntoView {
    when_loaded(|| async { load().await.ok() })
}

fn draw() -> AnyView {
    let desk = Desk::provide();
    let shows_statements =
        Memo::new(move |_| Address::of(&desk.app.state().read()) == Some(Address::Statements));
    // After a reload there are no files, and so no statements.
    Effect::new(move || {
        if shows_statements.get() && desk.papers.read().is_none() {
            desk.app
                .dispatch(Action::SetOptions(Address::Overview.options()));
        }
    });
    let page = move || match shows_statements.get() {
        true => view! { <Statements /> }.into_any(),
        false => view! { <Overview /> }.into_any(),
    };
    view! { <InCurrency code=desk.currency>{page}</InCurrency> }.into_any()
}
