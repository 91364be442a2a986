//! The name and the notes of each calculator's open scenario. They go into files, the memo and the workbook, and
//! never into a link.

use std::cell::RefCell;

use leptos::prelude::*;

use crate::calculators::Calculator;
use crate::scenario::file::Named;
use crate::ui::App;
use crate::ui::html::{Content, Element, el, node};

const NAME: usize = 0;
const NOTES: usize = 1;

thread_local! {
    static WORDS: RefCell<[[String; 2]; Calculator::COUNT]> = RefCell::default();
    static CHANGED: ArcTrigger = ArcTrigger::new();
}

fn get(app: App, part: usize) -> String {
    CHANGED.with(Track::track);
    WORDS.with_borrow(|words| words[app.calculator.get().position()][part].clone())
}

fn set(calculator: &Calculator, part: usize, typed: String) {
    WORDS.with_borrow_mut(|words| words[calculator.position()][part] = typed);
    CHANGED.with(Notify::notify);
}

pub fn clear(calculator: &Calculator) {
    set(calculator, NAME, String::new());
    set(calculator, NOTES, String::new());
}

pub fn on_screen(app: App) -> Named {
    Named {
        name: get(app, NAME).trim().into(),
        notes: get(app, NOTES).trim().into(),
        scenario: app.scenario.get(),
    }
}

/// Opens a scenario in the comparison, with its name and its notes.
pub fn open(
    app: App,
    Named {
        name,
        notes,
        scenario,
    }: Named,
) {
    set(scenario.calculator, NAME, name);
    set(scenario.calculator, NOTES, notes);
    app.open(scenario, vec![("view".into(), "compare".into())]);
}

pub fn fields(app: App) -> AnyView {
    let field = |label: &'static str, field: Element, part| {
        let store = move |typed| set(app.calculator.get_untracked(), part, typed);
        el("label")
            .child(label)
            .child(
                field
                    .property("value", move || get(app, part))
                    .on_value("input", store),
            )
            .done()
    };
    let name = el("input").attr("type", "text").attr("maxlength", "80");
    node(
        "div.label-fields",
        vec![
            field("Name", name, NAME),
            field("Notes", el("textarea").attr("rows", "1"), NOTES),
        ],
    )
}
