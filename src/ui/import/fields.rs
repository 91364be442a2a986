//! The worker's fields: settings, which take effect at once, and a question's choices, which wait to be confirmed.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;

use super::store::Store;
use crate::import::screen::{Action, Answers, Field, Prompt, Screen};
use crate::ui::html::{
    Content, action, afresh, alert, button, el, folded, live, node, nothing, option,
};

type Change = Rc<dyn Fn(String, String)>;

fn control(field: &Field, change: &Change, after: AnyView) -> AnyView {
    let (id, change) = (field.id.clone(), change.clone());
    let choice = |(value, words): &(String, String)| option(value, words, *value == field.value);
    let control = match field.options.is_empty() {
        true => el("input")
            .attr("type", "text")
            .attr("inputmode", "decimal")
            .attr("autocomplete", "off")
            .attr("value", &field.value),
        false => el("select").child(field.options.iter().map(choice).collect::<Vec<_>>()),
    };
    el("label.choice")
        .child(node("span", field.label.clone()))
        .child(
            control
                .attr("name", &field.id)
                .on_value("change", move |value| change(id.clone(), value)),
        )
        .child(node("span.help", field.help.clone()))
        .child(after)
        .done()
}

/// They are built again only when they are other fields, so that one being changed keeps the focus.
pub fn settings(store: Store, pick: fn(&Screen) -> &Vec<Field>) -> AnyView {
    let ids = Memo::new(move |_| {
        pick(&store.screen.read())
            .iter()
            .map(|field| field.id.as_str())
            .collect::<String>()
    });
    afresh(move || {
        ids.with(|_| ());
        let change: Change = Rc::new(move |id, value| store.send(Action::Set(id, value)));
        let setting = |(place, field): (usize, &Field)| {
            let fault = move || match pick(&store.screen.read())
                .get(place)
                .filter(|field| !field.fault.is_empty())
            {
                Some(field) => alert("span.fault", store.renderer("").text(&field.fault)),
                None => nothing(),
            };
            control(field, &change, live(fault))
        };
        node(
            "div.stack",
            pick(&store.screen.read_untracked())
                .iter()
                .enumerate()
                .map(setting)
                .collect::<Vec<_>>(),
        )
    })
}

pub fn question(store: Store, prompt: &Prompt) -> AnyView {
    let corrections = Rc::new(RefCell::new(Answers::new()));
    let kept = corrections.clone();
    let change: Change = Rc::new(move |id, value| kept.borrow_mut().push((id, value)));
    let choices = |minor: bool| {
        let fields = prompt.fields.iter().filter(|field| field.minor == minor);
        node(
            "div.choices",
            fields
                .map(|field| control(field, &change, nothing()))
                .collect::<Vec<_>>(),
        )
    };
    let mut parts = vec![
        store.renderer("").sections(&prompt.sections),
        choices(false),
    ];
    if prompt.fields.iter().any(|field| field.minor) {
        parts.push(folded("Other charges, taken not to be GPUs", choices(true)));
    }
    let confirm = move || store.send(Action::Confirm(corrections.borrow().clone()));
    parts.push(node(
        "div.row",
        vec![
            button("button.button.primary", "Read it this way", confirm)
                .attr("data-action", "confirm")
                .done(),
            action("Cancel", "dismiss", move || store.send(Action::Dismiss)),
        ],
    ));
    node("div.card.stack.question", parts)
}
