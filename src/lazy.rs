//! The parts of the page that the first verdict does not need. The build moves all that only
//! they reach into a wasm file of its own, which loads when one of them is first shown.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use workers::Failure;

use crate::app::App;
use crate::builder::Builder;
use crate::clients::Clients;
use crate::import::ImportPage;
use crate::loading::small;
use crate::views::{Compare, Life, MemoSheet, WhatIf, Working};
use crate::when_loaded::when_loaded;

#[derive(Clone, Copy)]
pub enum Part {
    WhatIf,
    Life,
    Compare,
    Working,
    Memo,
    Import,
    /// With whether it is open.
    Builder(RwSignal<bool>),
}

type Draw = fn(Part) -> AnyView;

fn draw(part: Part) -> AnyView {
    match part {
        Part::WhatIf => view! { <WhatIf /> }.into_any(),
        Part::Life => view! { <Life /> }.into_any(),
        Part::Compare => view! { <Compare /> }.into_any(),
        Part::Working => view! { <Working /> }.into_any(),
        Part::Memo => view! { <MemoSheet /> }.into_any(),
        Part::Builder(is_open) => view! { <Builder is_open /> }.into_any(),
        Part::Import => view! { <ImportPage /> }.into_any(),
    }
}

#[wasm_split(views, fallible)]
fn load() -> Result<Draw, SplitLoaderError> {
    Ok(draw)
}

#[wasm_split(views, fallible)]
fn request_workbook(app: App, clients: Clients) -> Result<(), SplitLoaderError> {
    clients.save_workbook(app);
    Ok(())
}

pub fn save_workbook(app: App, clients: Clients) {
    spawn_local(async move {
        if request_workbook(app, clients).await.is_err() {
            app.fail(Failure::NotLoaded.words());
        }
    });
}

#[component]
pub fn Lazy(part: Part) -> impl IntoView {
    when_loaded(move || async move {
        let draw = load().await.ok()?;
        if matches!(part, Part::Compare | Part::Import) {
            small::load_all().await?;
        }
        Some(move || draw(part))
    })
}
