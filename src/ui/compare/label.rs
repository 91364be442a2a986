//! The name and the notes of each calculator's open scenario. They go into files, the memo and the workbook, and
//! never into a link.

use std::cell::RefCell;

use leptos::prelude::*;

use crate::calculators::Calculator;
use crate::scenario::file::Named;
use crate::ui::App;

const NAME: usize = 0;
const NOTES: usize = 1;

thread_local! {
    static WORDS: RefCell<Vec<[String; 2]>> = RefCell::new(vec![Default::default(); Calculator::all().len()]);
    static CHANGED: ArcTrigger = ArcTrigger::new();
}

fn position(calculator: &Calculator) -> usize {
    Calculator::all().iter().position(|known| known == calculator).unwrap_or_default()
}

fn get(app: App, part: usize) -> String {
    CHANGED.with(Track::track);
    WORDS.with_borrow(|words| words[position(app.calculator.get())][part].clone())
}

fn set(calculator: &Calculator, part: usize, typed: String) {
    WORDS.with_borrow_mut(|words| words[position(calculator)][part] = typed);
    CHANGED.with(Notify::notify);
}

pub fn on_screen(app: App) -> Named {
    Named { name: get(app, NAME).trim().into(), notes: get(app, NOTES).trim().into(), scenario: app.scenario.get() }
}

/// Opens a scenario in the comparison, with its name and its notes.
pub fn open(app: App, Named { name, notes, scenario }: Named) {
    set(scenario.calculator, NAME, name);
    set(scenario.calculator, NOTES, notes);
    app.open(scenario, vec![("view".into(), "compare".into())]);
}

pub fn fields(app: App) -> AnyView {
    let shown = move |part| move || get(app, part);
    let store = move |part| move |event| set(app.calculator.get_untracked(), part, event_target_value(&event));
    view! {
        <div class="label-fields">
            <label>"Name" <input type="text" maxlength="80" prop:value=shown(NAME) on:input=store(NAME) /></label>
            <label>"Notes" <textarea rows="1" prop:value=shown(NOTES) on:input=store(NOTES)></textarea></label>
        </div>
    }
    .into_any()
}
