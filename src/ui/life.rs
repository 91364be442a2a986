use leptos::prelude::*;

use super::App;
use crate::report::life::sections;

pub fn view(app: App) -> AnyView {
    (move || app.renderer().sections(&sections(app.calculator.get(), &app.now()))).into_any()
}
