use leptos::prelude::*;

use super::App;

pub fn view(_: App) -> AnyView {
    view! { <p>"This view is not built yet."</p> }.into_any()
}

/// The target for files at the top of a calculator's inputs.
pub fn drop_zone(_: App) -> AnyView {
    view! { <a class="drop" href="#/import"><b>"Drop a Prometheus or CSV export"</b> "It never leaves this browser"</a> }
        .into_any()
}
