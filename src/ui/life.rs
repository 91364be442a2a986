use leptos::prelude::*;

use super::App;
use super::html::{live, node};
use crate::report::life::sections;

pub fn view(app: App) -> AnyView {
    node("div.life", live(move || app.renderer().sections(&sections(app.calculator.get(), &app.now()))))
}
