//! The full page: the shared form and verdict, with a header, an address, storage, and every view.

mod builder;
mod charges;
mod clients;
mod import;
mod keeper;
mod lazy;
mod own_views;
mod parts;
mod plan;
mod scenario_file;
mod serving;
mod shell;
mod start;
mod storage;
mod views;
mod when_loaded;

use app::App;
use browser::address;
use gpu_breakeven::{
    answer, app, browser, controls, in_turn, inputs, loading, open, overlays, report,
};
use keeper::Browser;
use leptos::prelude::*;
use parts::PARTS;
use shell::Shell;
use storage::Storage;
use wasm_bindgen::prelude::*;

fn main() {}

/// Replaces the page's static content with the app, unless a part of it cannot be loaded.
/// `web/boot.js` calls it with the host's settings.
#[wasm_bindgen(js_name = start)]
pub async fn run(settings: String) -> bool {
    let opened = async {
        let host = loading::host(&settings, &PARTS).await?;
        loading::all_for(host, &PARTS, &address::visit()).await?;
        if calculators::loaded().next().is_none() {
            (PARTS.calculator)(host.first_question()).await?;
        }
        Some((host, Storage::load(&PARTS).await?))
    };
    let Some((host, document)) = opened.await else {
        return false;
    };
    let prepare = || {
        let app = App::provide(host, document, Storage::new_tab_id(), &PARTS);
        Browser::follow(app);
        app.report_the_hosts_problems();
    };
    in_turn::mount(prepare, || view! { <Shell /> }.into_any()).await;
    true
}
