//! The menus that change a map, as data. Each choice is the change that it makes to the link.

use serde::{Deserialize, Serialize};

use super::settings::{Choice, MOST_SAMPLES, Settings, Shown, Side};
use crate::formula::Unit;
use crate::report::{Text, figure, text};
use crate::scenario::Scenario;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Menu {
    /// Each label, with the options that it sets, as in `x=rate&y=billable`. An option with no value is removed.
    pub choices: Vec<(Text, String)>,
    pub chosen: usize,
}

impl Menu {
    fn new<T: PartialEq>(
        all: impl IntoIterator<Item = T>,
        chosen: T,
        describe: impl Fn(T) -> (Text, String),
    ) -> Self {
        let all: Vec<T> = all.into_iter().collect();
        let chosen = all
            .iter()
            .position(|choice| *choice == chosen)
            .unwrap_or_default();
        Self {
            choices: all.into_iter().map(describe).collect(),
            chosen,
        }
    }
}

/// For `z`, `x`, `y`, `grid`, `samples` and `engine`, in that order.
pub fn menus(scenario: &Scenario, settings: &Settings) -> Vec<Menu> {
    let &Settings {
        x,
        y,
        shown,
        grid,
        samples,
        engine,
    } = settings;
    let count = |count: usize| figure(count as f64, Unit::Count);
    vec![
        Menu::new(Shown::all(scenario), shown, |other| {
            let reset = if other.kind == shown.kind {
                ""
            } else {
                "&grid="
            };
            (other.label.into(), format!("z={}{reset}", other.id))
        }),
        axis(scenario, ("x", x), ("y", y)),
        axis(scenario, ("y", y), ("x", x)),
        Menu::new(sizes(64, shown.kind.grids().1, grid), grid, |grid| {
            (
                text("{} × {}", &[count(grid), count(grid)]),
                format!("grid={grid}"),
            )
        }),
        Menu::new(sizes(1024, MOST_SAMPLES, samples), samples, |samples| {
            (count(samples), format!("samples={samples}"))
        }),
        Menu::new(Choice::ALL, engine, |engine| {
            (engine.label().into(), format!("engine={}", engine.id()))
        }),
    ]
}

/// The levers in use. Choosing the other axis's input swaps the two.
fn axis(scenario: &Scenario, (key, side): (&str, Side), (other_key, other): (&str, Side)) -> Menu {
    let (now, inputs) = (scenario.evaluate(), scenario.inputs());
    let in_use = now.in_use();
    let is_offered = |input: &usize| {
        *input == side.input || (now.is_lever(*input) && in_use[inputs[*input].node])
    };
    // Usual ends are left out of the link, so that they go on following the input's value.
    let written = |side: Side| match side == Side::usual(scenario, side.input) {
        true => inputs[side.input].id.into(),
        false => side.write(scenario),
    };
    Menu::new((0..inputs.len()).filter(is_offered), side.input, |input| {
        let (own, other) = if input == other.input {
            (other, side)
        } else {
            (Side::usual(scenario, input), other)
        };
        (
            inputs[input].label.into(),
            format!("{key}={}&{other_key}={}", written(own), written(other)),
        )
    })
}

/// Doublings from `least` to `most`, with `chosen` among them.
fn sizes(least: usize, most: usize, chosen: usize) -> Vec<usize> {
    let usual =
        std::iter::successors(Some(least), |size| Some(size * 2)).take_while(|size| *size <= most);
    let mut sizes: Vec<usize> = usual.collect();
    if let Err(place) = sizes.binary_search(&chosen) {
        sizes.insert(place, chosen);
    }
    sizes
}
