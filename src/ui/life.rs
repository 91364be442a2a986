use leptos::prelude::*;

use super::html::{live, node};
use super::{App, finance};
use crate::scenario::link;
use crate::worker::finance::Request;

pub fn view(app: App) -> AnyView {
    let life = finance::report(
        app,
        Box::new(move || Some(Request::Life(link::write(&app.scenario.read(), &[])))),
    );
    node(
        "div.life",
        live(move || app.renderer().sections(&life.read())),
    )
}
