//! The page. It holds one [`App`], draws what `report` says about its scenario, and does no arithmetic of the model.

mod address;
mod app;
mod browser;
mod calculator;
mod compare;
mod dialog;
mod embed;
mod excel;
mod finance;
mod host;
mod html;
mod import;
mod inputs;
mod life;
mod memo;
mod report;
mod shell;
mod whatif;
mod working;

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use app::App;
pub use host::Host;

/// Replaces the page's static content with the app. An embed calls `on_result` with each new result.
pub fn start(host: Host, on_result: js_sys::Function) {
    let host: &'static Host = Box::leak(Box::new(host));
    let Some(root) = document().get_element_by_id("app") else {
        return;
    };
    root.set_text_content(None);
    let mounted = mount_to(root.unchecked_into(), move || {
        let app = App::new(host);
        let page = match host.embedded() {
            Some(fragment) => {
                app.follow(fragment);
                embed::view(app, on_result)
            }
            None => {
                address::keep_in_step(app);
                shell::view(app)
            }
        };
        host.problems()
            .into_iter()
            .for_each(|problem| app.alert(problem));
        page
    });
    mounted.forget();
}
