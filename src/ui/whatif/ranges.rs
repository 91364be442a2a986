//! Gives inputs a low and a high.

use std::rc::Rc;

use leptos::prelude::*;

use super::fields::{group, number, row, select};
use super::settings;
use super::sweep::Sweep;
use crate::analysis::sensitivity::{suggested_ranges, usual_range};
use crate::report::{Text, Tone, messages, text};
use crate::scenario::{Moves, Range, Scenario};
use crate::sweep::menus::Menu;
use crate::ui::html::{Content, action, afresh, focus, live, node};

const MOVES: [(Moves, &str); 3] = [
    (Moves::Alone, "Alone"),
    (Moves::Together, "Together"),
    (Moves::Opposite, "Opposite"),
];
const TO_ADD: &str = "range-to-add";

pub fn view(sweep: Sweep) -> AnyView {
    let app = sweep.app;
    let ranged = Memo::new(move |_| {
        sweep
            .scenario()
            .ranges()
            .into_iter()
            .map(|(input, _)| input)
            .collect::<Vec<_>>()
    });
    let rows = move || {
        let ranged = ranged.get();
        untrack(|| {
            ranged
                .into_iter()
                .map(|input| range(sweep, input))
                .collect::<Vec<_>>()
        })
        .done()
    };
    let suggest = move || {
        let suggested = suggested_ranges(&sweep.scenario());
        if suggested.is_empty() {
            app.status
                .set("The inputs that matter most have ranges already");
        }
        suggested
            .into_iter()
            .for_each(|(input, range)| _ = set(sweep, input, Some(range)));
    };
    let show_map = move || {
        settings::change(app, "z=chance");
        focus(".whatif .cells");
    };
    let buttons = vec![
        action("Suggest ranges", "suggest", suggest),
        action("Map this chance", "map-chance", show_map),
    ];
    vec![
        row(buttons),
        node("div.ranges", afresh(rows)),
        row(adder(sweep)),
    ]
    .done()
}

fn set(sweep: Sweep, input: usize, range: Option<Range>) -> Result<(), Text> {
    let mut scenario = sweep.scenario();
    scenario
        .set_range(input, range)
        .map_err(|fault| messages::range_fault(&scenario.inputs()[input], fault))?;
    sweep.app.scenario.set(scenario);
    Ok(())
}

fn adder(sweep: Sweep) -> Vec<AnyView> {
    let picked = RwSignal::new(String::new());
    let menu = Memo::new(move |_| unranged(&sweep.scenario(), &picked.read()));
    let add = move || {
        let (scenario, menu) = (sweep.scenario(), menu.get());
        if let Some(input) = menu
            .choices
            .get(menu.chosen)
            .and_then(|(_, id)| scenario.index(id))
        {
            _ = set(
                sweep,
                input,
                Some(usual_range(
                    &scenario.inputs()[input],
                    scenario.entries()[input].value,
                )),
            );
        }
    };
    vec![
        select(
            sweep.app,
            "Input",
            TO_ADD.into(),
            menu,
            Box::new(move |id| picked.set(id.into())),
        ),
        action("Add a range", "add-range", add),
    ]
}

/// The levers in use that have no range yet. Those that bear on the decision come first.
fn unranged(scenario: &Scenario, picked: &str) -> Menu {
    let (now, mut menu) = (scenario.evaluate(), Menu::default());
    let (in_use, bears) = (
        now.in_use(),
        now.feeding(&[scenario.calculator.decision().node]),
    );
    for bearing in [true, false] {
        for (index, input) in scenario.inputs().iter().enumerate() {
            let is_free = scenario.entries()[index].range.is_none() && now.is_lever(index);
            if is_free && in_use[input.node] && bears[input.node] == bearing {
                menu.chosen = if input.id == picked {
                    menu.choices.len()
                } else {
                    menu.chosen
                };
                menu.choices.push((input.label.into(), input.id.into()));
            }
        }
    }
    menu
}

fn range(sweep: Sweep, index: usize) -> AnyView {
    let (app, input) = (sweep.app, &sweep.calculator.model.inputs[index]);
    let value = move || sweep.scenario().entries()[index].value;
    let current = move || {
        sweep.scenario().entries()[index].range.unwrap_or(Range {
            low: 0.0,
            high: 0.0,
            moves: Moves::Alone,
        })
    };
    let end = |label, name: &str, end: fn(&mut Range) -> &mut f64| {
        let take = move |value| {
            let mut range = current();
            *end(&mut range) = value;
            set(sweep, index, Some(range))
        };
        number(
            app,
            input,
            label,
            [input.id, name].concat(),
            Signal::derive(move || *end(&mut current())),
            Rc::new(take),
        )
    };
    let menu = Memo::new(move |_| Menu {
        choices: MOVES
            .iter()
            .map(|(_, word)| ((*word).into(), (*word).into()))
            .collect(),
        chosen: MOVES
            .iter()
            .position(|(moves, _)| *moves == current().moves)
            .unwrap_or_default(),
    });
    let choose = move |chosen: &str| {
        let moves = MOVES
            .iter()
            .find(|(_, word)| *word == chosen)
            .map_or(Moves::Alone, |(moves, _)| *moves);
        _ = set(sweep, index, Some(Range { moves, ..current() }));
    };
    let remove = move || {
        _ = set(sweep, index, None);
        focus(&["[name=", TO_ADD, "]"].concat());
    };
    let legend = move || {
        let likeliest =
            text(" likeliest {}", &[messages::with_suffix(input, value())]).toned(Tone::Muted);
        app.renderer().text(&Text::from(input.label).and(likeliest))
    };
    let controls = vec![
        end("Low", ".low", |range| &mut range.low),
        end("High", ".high", |range| &mut range.high),
        select(
            app,
            "Moves",
            [input.id, ".moves"].concat(),
            menu,
            Box::new(choose),
        ),
        action("Remove", "remove-range", remove),
    ];
    group(live(legend), controls)
}
