//! The embed: one calculator in a frame on a host's page. It stores nothing and has no address.

mod assumed;
mod first_answer;
mod parts;
mod view;

use app::App;
use document::{Action, Document, Host};
use gpu_breakeven::{answer, app, in_turn, inputs, loading, open, overlays, report};
use js_sys::Function;
use leptos::prelude::*;
use parts::PARTS;
use view::Embed;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

#[wasm_bindgen(raw_module = "web/paint.js")]
extern "C" {
    async fn painted();
}

fn main() {}

/// Replaces the frame's static content with the calculator, unless a part of it cannot be loaded.
/// It calls `on_result` with each new result.
#[wasm_bindgen(js_name = start)]
pub async fn run(settings: String, on_result: Function) -> bool {
    let Some(host) = loading::host(&settings, &PARTS).await else {
        return false;
    };
    let visit = Action::Visit {
        fragment: host.embedded.clone().unwrap_or_default(),
        work: None,
    };
    if loading::all_for(host, &PARTS, &visit).await.is_none() {
        return false;
    }
    first_answer::show(host, visit.clone());
    painted().await;
    draw(host, visit, on_result).await.is_ok()
}

#[wasm_split(form, fallible)]
fn draw(host: &'static Host, visit: Action, on_result: Function) -> Result<(), SplitLoaderError> {
    inputs::bring_the_menu();
    let prepare = move || {
        let app = App::provide(host, Document::default(), String::new(), &PARTS);
        app.dispatch(visit);
        app.report_the_hosts_problems();
    };
    spawn_local(in_turn::mount(prepare, || {
        view! { <Embed on_result /> }.into_any()
    }));
    Ok(())
}
