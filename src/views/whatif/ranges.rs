//! Gives inputs a low and a high.

use document::{Action, Control, link};
use formula::{Input, InputRef, Tone, text};
use leptos::prelude::*;
use model::analysis::sensitivity::{free_levers, suggested_ranges, usual_range};
use model::report::messages::with_suffix;
use model::scenario::{Moves, Range};

use super::settings::EndField;
use crate::app::use_app;
use crate::browser::focus;
use crate::controls::{Button, Choice, Select};
use crate::inputs::Typed;
use crate::open::use_open;
use crate::report::words;

const MOVES: [(Moves, &str); 3] = [
    (Moves::Alone, "Alone"),
    (Moves::Together, "Together"),
    (Moves::Opposite, "Opposite"),
];

#[component]
pub fn Ranges() -> impl IntoView {
    let (app, open) = (use_app(), use_open());
    let scenario = open.live.scenario;
    let suggest = move || {
        let suggested = suggested_ranges(&scenario.read());
        match suggested.is_empty() {
            true => app.say("The inputs that matter most have ranges already"),
            false => app.dispatch(Action::SetRanges(
                suggested
                    .into_iter()
                    .map(|(input, range)| (input, Some(range)))
                    .collect(),
            )),
        }
    };
    let show_map = move || {
        app.dispatch(Action::SetOptions(link::pairs("z=chance")));
        focus(".whatif .cells");
    };
    view! {
        <div class="controls">
            <Button label="Suggest ranges" hook="suggest" on_press=suggest />
            <Button label="Map this chance" hook="map-chance" on_press=show_map />
        </div>
        <div class="ranges">
            <For each=move || scenario.read().ranges() key=|(input, _)| input.node() let((input, first))>
                <RangeFields input=&open.calculator.model[input] first />
            </For>
        </div>
        <Adder />
    }
}

#[component]
fn Adder() -> impl IntoView {
    let (app, open) = (use_app(), use_open());
    let picked = RwSignal::new(String::new());
    let free = Memo::new(move |_| free_levers(&open.later.scenario.read()));
    let chosen = move || {
        let free = free.read();
        let is_picked = |input: &&InputRef| open.calculator.model[**input].id == *picked.read();
        free.iter().find(is_picked).or(free.first()).copied()
    };
    let choices = Memo::new(move |_| {
        let choice = |handle: InputRef| {
            let input = &open.calculator.model[handle];
            Choice {
                label: open.later.scenario.read().label(handle).as_str().into(),
                value: input.id.into(),
                is_chosen: Some(handle) == chosen(),
            }
        };
        free.get().into_iter().map(choice).collect()
    });
    let add = move || {
        if let Some(input) = chosen() {
            let range = usual_range(
                &open.calculator.model[input],
                open.live.scenario.read()[input].value,
            );
            app.dispatch(Action::SetRanges(vec![(input, Some(range))]));
        }
    };
    view! {
        <div class="controls">
            <Select label="Another input" name="range-to-add" choices on_choose=move |id: String| picked.set(id) />
            <Button label="Add a range" hook="add-range" on_press=add />
        </div>
    }
}

/// `first` is the range as it is when the fields appear.
#[component]
fn RangeFields(input: &'static Input, first: Range) -> impl IntoView {
    let (app, scenario) = (use_app(), use_open().live.scenario);
    let value = Memo::new(move |_| scenario.read()[input.handle].value);
    let range = Memo::new(move |_| scenario.read()[input.handle].range.unwrap_or(first));
    let set = move |range| app.dispatch(Action::SetRanges(vec![(input.handle, range)]));

    let low = Typed::of(
        Control::Low(input.handle),
        input,
        Memo::new(move |_| range.get().low),
    );
    let high = Typed::of(
        Control::High(input.handle),
        input,
        Memo::new(move |_| range.get().high),
    );
    let choices = Memo::new(move |_| {
        let choice = |(moves, word): (Moves, &str)| Choice {
            label: word.into(),
            value: word.into(),
            is_chosen: moves == range.get().moves,
        };
        MOVES.map(choice).into()
    });
    let choose = move |chosen: String| {
        if let Some((moves, _)) = MOVES.into_iter().find(|(_, word)| *word == chosen) {
            set(Some(Range {
                moves,
                ..range.get()
            }));
        }
    };
    let remove = move || {
        focus("[name=range-to-add]");
        set(None);
    };
    let move_it = move || {
        set(Some(Range {
            moves: range.get().moves,
            ..usual_range(input, value.get())
        }))
    };
    let likeliest =
        move || words(&text!(" likeliest {}", with_suffix(input, value.get())).toned(Tone::Muted));
    view! {
        <fieldset>
            <legend>{move || scenario.read().label(input.handle)} {likeliest}</legend>
            <div class="controls">
                <EndField label="Low" name=format!("{}.low", input.id) input typed=low />
                <EndField label="High" name=format!("{}.high", input.id) input typed=high />
                <Select label="Moves" name=format!("{}.moves", input.id) choices on_choose=choose />
                <Button label="Remove" hook="remove-range" on_press=remove />
                <Show when=move || !range.get().holds(value.get())>
                    <Button label="Move the range to the value" hook="move-range" on_press=move_it />
                </Show>
            </div>
        </fieldset>
    }
}
