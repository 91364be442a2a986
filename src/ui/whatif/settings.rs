//! What a map shows, and how it is made. Every control here only changes the link's options.

use std::rc::Rc;

use leptos::prelude::*;

use super::fields::{group, number, row, select};
use super::sweep::Sweep;
use crate::report::text;
use crate::scenario::link;
use crate::sweep::settings::Side;
use crate::ui::App;
use crate::ui::html::{Content, afresh, folded};

/// In the order of [`crate::sweep::menus::menus`].
const MENUS: [(&str, &str); 6] = [
    ("z", "Colour"),
    ("x", "Across"),
    ("y", "Up"),
    ("grid", "Cells"),
    ("samples", "Samples"),
    ("engine", "Engine"),
];

/// Sets the options in `query`, and removes those that it leaves empty.
pub fn change(app: App, query: &str) {
    for (key, value) in link::pairs(query) {
        app.options.set(app.options_with(&key, &value));
    }
}

fn menus(sweep: Sweep, places: std::ops::Range<usize>) -> AnyView {
    let menu = |place: usize| {
        let (app, (key, label)) = (sweep.app, MENUS[place]);
        let menu = Memo::new(move |_| {
            sweep
                .findings
                .read()
                .menus
                .get(place)
                .cloned()
                .unwrap_or_default()
        });
        select(
            app,
            label,
            ["map-", key].concat(),
            menu,
            Box::new(move |query| change(app, query)),
        )
    };
    row(places.map(menu).collect())
}

pub fn main(sweep: Sweep) -> AnyView {
    menus(sweep, 0..3)
}

pub fn more(sweep: Sweep) -> AnyView {
    let inputs = Memo::new(move |_| {
        sweep
            .drawn
            .read()
            .iter()
            .flat_map(|drawn| [drawn.x.0, drawn.y.0])
            .collect()
    });
    let axes = move || {
        let inputs: Vec<usize> = inputs.get();
        untrack(|| {
            inputs
                .into_iter()
                .zip(["x", "y"])
                .map(|(input, key)| ends(sweep, input, key))
                .collect::<Vec<_>>()
        })
        .done()
    };
    folded(
        "Axes, detail and engine",
        vec![afresh(axes), menus(sweep, 3..6)],
    )
}

fn ends(sweep: Sweep, input: usize, key: &'static str) -> AnyView {
    let app = sweep.app;
    // The link is ahead of the drawing, so it has the last word.
    let side = move || {
        let linked = app
            .option(key)
            .and_then(|written| Side::read(&app.scenario.read(), &written).ok());
        let drawn = sweep.drawn.read();
        let axis = drawn
            .as_ref()
            .map(|drawn| if key == "x" { &drawn.x.1 } else { &drawn.y.1 });
        let (from, to) = linked
            .map(|side| (side.from, side.to))
            .or(axis.map(|axis| (axis.min, axis.max)))
            .unwrap_or_default();
        Side { input, from, to }
    };
    let declared = &sweep.calculator.model.inputs[input];
    let end = |label, name: &str, end: fn(&mut Side) -> &mut f64| {
        let take = move |value| {
            let (scenario, mut side) = (app.scenario.get(), side());
            *end(&mut side) = value;
            let side = side
                .checked(&scenario)
                .map_err(|why| text("That was refused: {}.", &[why]))?;
            app.options
                .set(app.options_with(key, &side.write(&scenario)));
            Ok(())
        };
        number(
            app,
            declared,
            label,
            ["map-", key, name].concat(),
            Signal::derive(move || *end(&mut side())),
            Rc::new(take),
        )
    };
    group(
        declared.label.done(),
        vec![
            end("From", "-from", |side| &mut side.from),
            end("To", "-to", |side| &mut side.to),
        ],
    )
}
