//! The menus that change a map, as data. Each choice is the change that it makes to the link.

use formula::{InputRef, Text, Unit, figure, text};
use serde::{Deserialize, Serialize};

use super::settings::MOST_SAMPLES;
use super::{Choice, Settings, Shown, Side};
use crate::scenario::Scenario;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Menu {
    /// Each label, with the options that it sets, as in `x=rate&y=billable`. An option with no value
    /// is removed.
    pub choices: Vec<(Text, String)>,
    pub chosen: Option<usize>,
}

impl Menu {
    fn new<T: PartialEq>(all: Vec<T>, chosen: T, describe: impl Fn(T) -> (Text, String)) -> Self {
        let chosen = all.iter().position(|choice| *choice == chosen);
        Self {
            choices: all.into_iter().map(describe).collect(),
            chosen,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Menus {
    pub z: Menu,
    pub x: Menu,
    pub y: Menu,
    pub grid: Menu,
    pub samples: Menu,
    pub engine: Menu,
}

impl Menus {
    pub fn new(scenario: &Scenario, settings: &Settings) -> Self {
        let &Settings {
            x,
            y,
            shown,
            grid,
            samples,
            engine,
        } = settings;
        let count = |count: usize| figure(count as f64, Unit::Count);
        let grids = shown.grids(scenario.calculator);
        Self {
            z: Menu::new(Shown::all(scenario.calculator), shown, |other| {
                let reset = if other.grids(scenario.calculator) == grids {
                    ""
                } else {
                    "&grid="
                };
                (
                    other.name().label.into(),
                    format!("z={}{reset}", other.name().id),
                )
            }),
            x: axis(scenario, ("x", x), ("y", y)),
            y: axis(scenario, ("y", y), ("x", x)),
            grid: Menu::new(sizes(64, grids.1, grid), grid, |grid| {
                (
                    text!("{} × {}", count(grid), count(grid)),
                    format!("grid={grid}"),
                )
            }),
            samples: Menu::new(sizes(1024, MOST_SAMPLES, samples), samples, |samples| {
                (count(samples), format!("samples={samples}"))
            }),
            engine: Menu::new(Choice::ALL.into(), engine, |engine| {
                (engine.label().into(), format!("engine={}", engine.id()))
            }),
        }
    }
}

/// The levers in use. Choosing the other axis's input swaps the two.
fn axis(scenario: &Scenario, (key, side): (&str, Side), (other_key, other): (&str, Side)) -> Menu {
    let now = scenario.evaluate();
    let in_use = now.in_use();
    let is_offered =
        |input: &InputRef| *input == side.input || (now.is_lever(*input) && in_use[input.node()]);
    // Usual ends are left out of the link, so that they go on following the input's value.
    let written = |side: Side| match side == Side::usual(scenario, side.input) {
        true => scenario.input(side.input).id.into(),
        false => side.write(scenario),
    };
    let offered = scenario
        .entries()
        .map(|(input, _)| input.handle)
        .filter(is_offered);
    Menu::new(offered.collect(), side.input, |input| {
        let (own, other) = if input == other.input {
            (other, side)
        } else {
            (Side::usual(scenario, input), other)
        };
        (
            scenario.label(input).as_str().into(),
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
