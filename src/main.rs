//! The page. It holds one [`App`], draws what `model::report` says about the work on screen, and does
//! no arithmetic of the model.
//!
//! Every control sends an [`document::Action`] to [`App::dispatch`]. The views, the address and the
//! browser's storage all follow from the state that comes of it.

mod answer;
mod app;
mod browser;
mod clients;
mod controls;
mod embed;
mod import;
mod inputs;
mod lazy;
mod open;
mod report;
mod shell;
mod views;

use app::App;
use document::Host;
use embed::Embed;
use leptos::prelude::*;
use shell::Shell;
use wasm_bindgen::prelude::*;

fn main() {}

/// Replaces the page's static content with the app. `web/boot.js` calls it with the host's settings.
/// An embed calls `on_result` with each new result.
#[wasm_bindgen]
pub fn start(host: &str, on_result: js_sys::Function) {
    let host: &'static Host = Box::leak(Box::new(Host::read(host)));
    let root = document()
        .get_element_by_id("app")
        .expect("index.html has it");
    root.set_text_content(None);
    let mounted = mount_to(root.unchecked_into(), move || {
        App::start(host);
        match host.embedded {
            Some(_) => view! { <Embed on_result /> }.into_any(),
            None => view! { <Shell /> }.into_any(),
        }
    });
    mounted.forget();
}
