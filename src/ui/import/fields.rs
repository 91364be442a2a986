//! The worker's fields: settings, which take effect at once, and a question's choices, which wait to be confirmed.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;

use super::store::Store;
use super::{button, folded, group, live};
use crate::import::screen::{Action, Answers, Field, Prompt, Screen};
use crate::ui::shell::afresh;

type Change = Rc<dyn Fn(String, String)>;

fn control(field: &Field, change: &Change, after: AnyView) -> AnyView {
    let (id, change) = (field.id.clone(), change.clone());
    let option = |(value, words): &(String, String)| {
        view! { <option value=value.clone() selected={*value == field.value}>{words.clone()}</option> }.into_any()
    };
    let name = field.id.clone();
    let control = match field.options.is_empty() {
        true => {
            view! { <input type="text" inputmode="decimal" autocomplete="off" name=name value=field.value.clone() /> }
                .into_any()
        }
        false => view! { <select name=name>{field.options.iter().map(option).collect::<Vec<_>>()}</select> }.into_any(),
    };
    view! {
        <label class="choice" on:change=move |event| change(id.clone(), event_target_value(&event))>
            <span>{field.label.clone()}</span>
            {control}
            <span class="help">{field.help.clone()}</span>
            {after}
        </label>
    }
    .into_any()
}

/// They are built again only when they are other fields, so that one being changed keeps the focus.
pub fn settings(store: Store, pick: fn(&Screen) -> &Vec<Field>) -> AnyView {
    let ids = Memo::new(move |_| pick(&store.screen.read()).iter().map(|field| field.id.as_str()).collect::<String>());
    afresh(move || {
        ids.with(|_| ());
        let change: Change = Rc::new(move |id, value| store.send(Action::Set(id, value)));
        let setting = |(place, field): (usize, &Field)| {
            let fault = move || match pick(&store.screen.read()).get(place).filter(|field| !field.fault.is_empty()) {
                Some(field) => {
                    view! { <span class="fault" role="alert">{store.renderer("").text(&field.fault)}</span> }.into_any()
                }
                None => ().into_any(),
            };
            control(field, &change, live(Box::new(fault)))
        };
        group("stack", pick(&store.screen.read_untracked()).iter().enumerate().map(setting).collect())
    })
}

pub fn question(store: Store, prompt: &Prompt) -> AnyView {
    let corrections = Rc::new(RefCell::new(Answers::new()));
    let kept = corrections.clone();
    let change: Change = Rc::new(move |id, value| kept.borrow_mut().push((id, value)));
    let choices = |minor: bool| {
        let fields = prompt.fields.iter().filter(|field| field.minor == minor);
        group("choices", fields.map(|field| control(field, &change, ().into_any())).collect())
    };
    let mut parts = vec![store.renderer("").sections(&prompt.sections), choices(false)];
    if prompt.fields.iter().any(|field| field.minor) {
        parts.push(folded("Other charges, taken not to be GPUs", vec![choices(true)]));
    }
    let confirm = move || store.send(Action::Confirm(corrections.borrow().clone()));
    parts.push(group(
        "row",
        vec![
            button("Read it this way", "button primary", Some("confirm"), Box::new(confirm)),
            button("Cancel", "button", Some("dismiss"), Box::new(move || store.send(Action::Dismiss))),
        ],
    ));
    group("card stack question", parts)
}
