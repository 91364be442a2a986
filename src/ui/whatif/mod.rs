use leptos::prelude::*;

use super::App;

pub fn view(_: App) -> AnyView {
    view! { <p>"This view is not built yet."</p> }.into_any()
}
