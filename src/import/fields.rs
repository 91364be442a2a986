//! The worker's fields: settings, which take effect at once, and a question's choices, which wait
//! to be confirmed.

use import_screen::{Action, Answers, Field, Prompt};
use leptos::ev::MouseEvent;
use leptos::prelude::*;

use super::store::use_store;
use crate::controls::Button;
use crate::report::{Sections, words};

#[component]
fn Control(field: Signal<Field>, on_change: Callback<(String, String)>) -> impl IntoView {
    let Field {
        id, options, value, ..
    } = field.get_untracked();
    let name = id.clone();
    // Only a change of its own value replaces what is being typed.
    let text = Memo::new(move |_| field.read().value.clone());
    let change = move |event| on_change.run((id.clone(), event_target_value(&event)));
    let option = |(option, wording): (String, String)| {
        let is_chosen = option == value;
        view! { <option value=option prop:selected=is_chosen>{wording}</option> }
    };
    let control = match options.is_empty() {
        true => view! {
            <input type="text" inputmode="decimal" autocomplete="off" name=name prop:value=move || text.get() on:change=change />
        }
        .into_any(),
        false => view! { <select name=name on:change=change>{options.into_iter().map(option).collect_view()}</select> }
            .into_any(),
    };
    let fault = move || {
        let fault = &field.read().fault;
        (!fault.is_empty())
            .then(|| view! { <span class="fault" role="alert">{words(fault)}</span> })
    };
    view! {
        <label class="choice">
            <span>{move || field.read().label.clone()}</span>
            {control}
            <span class="help">{move || field.read().help.clone()}</span>
            {fault}
        </label>
    }
    .into_any()
}

/// Keyed, so that a field that is being changed keeps the focus.
#[component]
pub fn Settings(fields: Memo<Vec<Field>>) -> impl IntoView {
    let store = use_store();
    let on_change = Callback::new(move |(id, text)| store.send(Action::Set(id, text)));
    let setting = move |first: Field| {
        let latest = move || {
            fields
                .read()
                .iter()
                .find(|it| it.id == first.id)
                .unwrap_or(&first)
                .clone()
        };
        view! { <Control field=Signal::derive(latest) on_change /> }
    };
    view! {
        <div class="choices">
            <For each=move || fields.get() key=|field| field.id.clone() children=setting />
        </div>
    }
    .into_any()
}

#[component]
pub fn Question(prompt: Prompt) -> impl IntoView {
    let store = use_store();
    let corrections = StoredValue::new(Answers::new());
    let on_change = Callback::new(move |answer| corrections.write_value().push(answer));
    let (minor, major): (Vec<_>, Vec<_>) = prompt.fields.into_iter().partition(|field| field.minor);
    let choices = move |fields: Vec<Field>| {
        let control = |field| view! { <Control field=Signal::stored(field) on_change /> };
        view! { <div class="choices">{fields.into_iter().map(control).collect_view()}</div> }
    };
    let folded = (!minor.is_empty()).then(|| {
        view! {
            <details>
                <summary>"Other charges, taken not to be GPUs"</summary>
                {choices(minor)}
            </details>
        }
    });
    // The next question may already stand under the second click of a double click.
    let confirm = move |event: MouseEvent| {
        if event.detail() < 2 {
            store.send(Action::Confirm(corrections.get_value()));
        }
    };
    view! {
        <div class="card stack question">
            <Sections sections=prompt.sections />
            {choices(major)}
            {folded}
            <div class="row">
                <button type="button" class="button primary" data-action="confirm" on:click=confirm>
                    "Read it this way"
                </button>
                <Button label="Cancel" hook="dismiss" on_press=move || store.send(Action::Dismiss) />
            </div>
        </div>
    }
    .into_any()
}
