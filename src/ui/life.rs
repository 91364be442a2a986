use leptos::prelude::*;

use super::App;
use crate::report::life::sections;

pub fn view(app: App) -> AnyView {
    view! { <div class="life">{move || app.renderer().sections(&sections(app.calculator.get(), &app.now()))}</div> }
        .into_any()
}
