//! What a map shows, and how it is made. Every control here only changes the link's options.

use document::{Action, link};
use formula::{Input, InputRef, Text, text};
use leptos::prelude::*;
use model::whatif::{Menu, Menus, Side, with_other_end};

use super::sweep::Sweep;
use crate::app::use_app;
use crate::controls::{Choice, Select};
use crate::inputs::{FaultMessage, NumberInput, Typed, notation};
use crate::open::use_open;
use crate::report::words;

#[component]
pub fn MainSettings(sweep: Sweep) -> impl IntoView {
    view! {
        <div class="controls">
            <MapMenu sweep label="Result shown" name="map-z" menu=|menus| &menus.z />
            <MapMenu sweep label="Across" name="map-x" menu=|menus| &menus.x />
            <MapMenu sweep label="Up" name="map-y" menu=|menus| &menus.y />
        </div>
    }
}

#[component]
pub fn Axes(sweep: Sweep) -> impl IntoView {
    let axes = move || -> Vec<(&str, InputRef)> {
        let drawn = sweep.drawn.read();
        drawn
            .iter()
            .flat_map(|drawn| [("x", drawn.x.0), ("y", drawn.y.0)])
            .collect()
    };
    view! {
        <details class="wide">
            <summary>"Change where the axes start and end"</summary>
            <div class="stack">
                <For each=axes key=|&(key, input)| (key, input.node()) let((key, input))>
                    <AxisEnds sweep key input />
                </For>
            </div>
        </details>
    }
}

/// The engine, the grid and the samples, which few users need.
#[component]
pub fn Method(sweep: Sweep) -> impl IntoView {
    let account = move || {
        sweep
            .drawn
            .read()
            .as_ref()
            .map(|drawn| words(&drawn.account))
    };
    view! {
        <details class="wide">
            <summary>"How it was worked out"</summary>
            <div class="stack">
                <p class="note account">{account}</p>
                <div class="controls">
                    <MapMenu sweep label="Cells in the map" name="map-grid" menu=|menus| &menus.grid />
                    <MapMenu sweep label="Cases tried for a chance" name="map-samples" menu=|menus| &menus.samples />
                    <MapMenu sweep label="Engine" name="map-engine" menu=|menus| &menus.engine />
                </div>
            </div>
        </details>
    }
}

#[component]
fn MapMenu(
    sweep: Sweep,
    label: &'static str,
    name: &'static str,
    menu: fn(&Menus) -> &Menu,
) -> impl IntoView {
    let app = use_app();
    let choices = Memo::new(move |_| {
        let Menu { choices, chosen } = menu(&sweep.findings.read().menus).clone();
        let choice = |(index, (label, value))| Choice {
            label,
            value,
            is_chosen: Some(index) == chosen,
        };
        choices.into_iter().enumerate().map(choice).collect()
    });
    let choose = move |query: String| app.dispatch(Action::SetOptions(link::pairs(&query)));
    view! { <Select label name choices on_choose=choose /> }
}

#[component]
fn AxisEnds(sweep: Sweep, key: &'static str, input: InputRef) -> impl IntoView {
    let (app, open) = (use_app(), use_open());
    let (scenario, declared) = (open.live.scenario, &open.calculator.model[input]);
    // The link is ahead of the drawing, so it has the last word.
    let side = Memo::new(move |_| {
        let state = app.state().read();
        let linked = link::value_of(state.options(), key)
            .and_then(|side| Side::read(&scenario.read(), side).ok());
        let drawn = || {
            let drawn = sweep.drawn.read();
            let (_, axis) = drawn
                .as_ref()
                .map(|drawn| if key == "x" { &drawn.x } else { &drawn.y })?;
            Some(Side {
                input,
                from: axis.min,
                to: axis.max,
            })
        };
        linked
            .or_else(drawn)
            .unwrap_or_else(|| Side::usual(&scenario.read(), input))
    });
    let drafts = RwSignal::new([None, None]);
    let end = move |label, name: &str, end| {
        let (name, typed) = (
            format!("map-{key}-{name}"),
            axis_end(key, side, drafts, end),
        );
        view! { <EndField label name input=declared typed /> }
    };
    view! {
        // An axis is no part of the document, so its fields keep the browser's own undo.
        <fieldset on:keydown=|event| event.stop_propagation()>
            <legend>{move || scenario.read().label(input)}</legend>
            <div class="controls">
                {end("From", "from", 0)}
                {end("To", "to", 1)}
            </div>
        </fieldset>
    }
}

/// What is being typed for an axis's end, or is at fault there.
#[derive(Clone)]
struct Draft {
    text: String,
    /// What the text reads as, even if the axis cannot take it.
    number: Option<f64>,
    /// The axis from before the typing, which stands while the text is refused.
    before: Side,
    fault: Option<Text>,
}

fn ends(side: Side) -> [f64; 2] {
    [side.from, side.to]
}

/// `end` is 0 for the axis's start and 1 for its finish.
fn axis_end(
    key: &'static str,
    side: Memo<Side>,
    drafts: RwSignal<[Option<Draft>; 2]>,
    end: usize,
) -> Typed {
    let (app, open) = (use_app(), use_open());
    let input = &open.calculator.model[side.get_untracked().input];
    let draft = move || drafts.read()[end].clone();
    let type_in = move |text: String| {
        let (scenario, other) = (open.live.scenario.get(), 1 - end);
        let before = draft().map_or(side.get(), |draft| draft.before);
        let number = notation(app).read(input, &text, &scenario);
        let moved = number.clone().and_then(|value| {
            let waiting = drafts.read()[other].as_ref().and_then(|draft| draft.number);
            let moved = with_other_end(waiting, ends(side.get())[other], |other| {
                let (from, to) = if end == 0 {
                    (value, other)
                } else {
                    (other, value)
                };
                Side { from, to, ..before }.checked(&scenario)
            });
            let moved = moved.map_err(|why| text!("That was refused: {why}."))?;
            drafts.write()[other].take_if(|draft| draft.number == Some(ends(moved)[other]));
            Ok(moved)
        });
        let in_use = *moved.as_ref().unwrap_or(&before);
        app.dispatch(Action::SetOptions(vec![(
            key.into(),
            in_use.write(&scenario),
        )]));
        drafts.write()[end] = Some(Draft {
            text,
            number: number.ok(),
            before,
            fault: moved.err(),
        });
    };
    Typed {
        text: Memo::new(move |_| match draft() {
            Some(draft) => draft.text,
            None => locale::write_for_field(input, ends(side.get())[end]),
        }),
        fault: Memo::new(move |_| draft()?.fault),
        on_type: Callback::new(type_in),
        on_leave: Callback::new(move |()| {
            _ = drafts.write()[end].take_if(|draft| draft.fault.is_none())
        }),
        on_escape: Callback::new(move |()| drafts.write()[end] = None),
    }
}

/// One end of an axis or of a range.
#[component]
pub fn EndField(
    label: &'static str,
    name: String,
    input: &'static Input,
    typed: Typed,
) -> impl IntoView {
    let field = name.clone();
    view! {
        <label class="control">
            <span>{label}</span>
            <NumberInput input name=field typed />
        </label>
        <FaultMessage name typed />
    }
    .into_any()
}
