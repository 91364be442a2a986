//! A calculator's charts and advice. The code that draws them is downloaded after the verdict.

use leptos::prelude::*;
use model::report::overview;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use crate::open::use_open;
use crate::own_views::Draw;
use crate::report::Sections;
use crate::when_loaded::when_loaded;

#[component]
pub fn Overview() -> impl IntoView {
    let open = use_open();
    let sections = Signal::derive(move || overview(open.calculator, &open.later.now.read()));
    view! { <Sections sections /> }
}

#[wasm_split(overview, fallible)]
fn load() -> Result<Draw, SplitLoaderError> {
    Ok(|| view! { <Overview /> }.into_any())
}

pub fn overview_when_loaded() -> AnyView {
    when_loaded(async || load().await.ok())
}
