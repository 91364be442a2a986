//! The list of scenarios, with what can be done to each and to all.

use leptos::prelude::*;

use super::choice::Choice;
use super::label;
use super::shelf::{self, Kept};
use crate::report::compare::MOST_COMPARED;
use crate::ui::App;
use crate::ui::finance;
use crate::ui::html::{Content, action, alert, button, el, node};
use crate::worker::finance::Request;

const REFUSED: &str = "This browser’s storage is blocked or full, so what is marked “this tab only” will go when the tab \
                       closes. Save it to a file.";

pub fn view(app: App, choice: Choice) -> AnyView {
    let (all, chosen) = (shelf::all(), choice.chosen());
    let on_screen = choice.on_screen();
    let rows: Vec<_> = all
        .iter()
        .chain([&on_screen])
        .map(|kept| row(app, choice, kept, &chosen))
        .collect();
    let hint = match chosen.len() {
        0 | 1 => {
            "Keep this scenario, then change an input or apply your data: the two appear here side by side."
        }
        _ => "Tick up to four to compare. They stay in this browser, and nowhere else.",
    };
    let warning = all.iter().any(|kept| shelf::is_refused(&kept.key));
    let warning = warning.then(|| alert("p.warning", REFUSED));

    let erase = move || {
        choice.state.write().removed.extend(shelf::all());
        shelf::erase();
        app.status.set("All that was stored is erased");
    };
    let readable: Vec<_> = all
        .into_iter()
        .filter_map(|kept| kept.named.and(Some(kept.stored)))
        .collect();
    let save_all = (!readable.is_empty()).then(|| {
        action("Save all to a file", "save-all", move || {
            finance::send(app, &Request::Save(readable.clone()))
        })
    });
    let undo = move || shelf::put_back(&std::mem::take(&mut choice.state.write().removed));
    let undo = (!choice.state.read().removed.is_empty())
        .then(|| action("Bring back what was deleted", "bring-back", undo));
    let buttons = el("div.row")
        .child(save_all)
        .child(action("Erase all that is stored", "erase", erase))
        .child(undo);
    vec![
        node("p.note", hint),
        node("ul.kept", rows),
        warning.done(),
        buttons.done(),
    ]
    .done()
}

fn row(app: App, choice: Choice, kept: &Kept, chosen: &[Kept]) -> AnyView {
    let is_chosen = chosen.iter().any(|other| other.key == kept.key);
    let is_barred = !choice.can_compare(kept) || (!is_chosen && chosen.len() == MOST_COMPARED);
    let about = match &kept.named {
        Some(named) if !choice.can_compare(kept) => named.scenario.calculator.about.question,
        Some(named) if !kept.key.is_empty() => &named.notes,
        _ => "",
    };
    let place = if shelf::is_refused(&kept.key) {
        " (this tab only)"
    } else {
        ""
    };

    let link = |words: &'static str, press: Box<dyn Fn()>| {
        let described = [words, " ", kept.name()].concat();
        button("button.link", words, press)
            .attr("aria-label", &described)
            .done()
    };
    let mut actions = Vec::new();
    if !kept.key.is_empty() {
        let (named, kept) = (kept.named.clone(), kept.clone());
        actions.extend(
            named.map(|named| link("Open", Box::new(move || label::open(app, named.clone())))),
        );
        let delete = move || {
            choice.state.write().removed.push(kept.clone());
            shelf::remove(&kept);
        };
        actions.push(link("Delete", Box::new(delete)));
    }
    let key = kept.key.clone();
    let tick = el("input")
        .attr("type", "checkbox")
        .property("checked", move || is_chosen)
        .flag("disabled", is_barred)
        .on("change", move |_| choice.toggle(&key));
    el("li")
        .child(el("label").child(tick).child([kept.name(), place].concat()))
        .child(node("span.note", about))
        .child(actions)
        .done()
}
