//! "What if": a map, what matters most, and the chance of paying. The sweep worker works out all of it.

mod chance;
mod fields;
mod map;
mod ranges;
mod settings;
mod sweep;

use leptos::prelude::*;

use super::App;
use crate::ui::html::{Content, alert, button, live, node, nothing};
use sweep::Sweep;

pub fn view(app: App) -> AnyView {
    let sweep = Sweep::start(app);
    let warning = move |words| alert("p.warning", app.renderer().text(&words));
    let notices = move || {
        sweep
            .findings
            .read()
            .notices
            .iter()
            .cloned()
            .map(warning)
            .collect::<Vec<_>>()
            .done()
    };
    let failure = move || match sweep.failure.get() {
        "" => nothing(),
        words => vec![
            warning(words.into()),
            node(
                "p",
                button("button.button", "Try again", move || sweep.ask()),
            ),
        ]
        .done(),
    };
    let tornado = move || app.renderer().sections(&sweep.findings.read().tornado);
    node(
        "div.whatif",
        vec![
            live(failure),
            live(notices),
            map::view(sweep),
            live(tornado),
            chance::view(sweep),
        ],
    )
}
