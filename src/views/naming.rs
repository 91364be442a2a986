//! The name and the notes of the open scenario. They go into files, the memo and the workbook, and
//! never into a link.

use document::{Action, Control};
use leptos::ev::Event;
use leptos::prelude::*;

use crate::app::use_app;
use crate::inputs::notation;
use crate::open::use_open;

#[component]
pub fn NameAndNotes() -> impl IntoView {
    let (app, scenario) = (use_app(), use_open().live.scenario);
    let type_in = move |control, event: Event| {
        app.dispatch(Action::Type(
            control,
            event_target_value(&event),
            notation(app),
        ))
    };
    view! {
        <div class="label-fields" on:focusout=move |_| app.dispatch(Action::Settle)>
            <label>
                "Name"
                <input
                    type="text"
                    maxlength="80"
                    prop:value=move || scenario.read().name.clone()
                    on:input=move |event| type_in(Control::Name, event)
                />
            </label>
            <label>
                "Notes"
                <textarea
                    rows="1"
                    prop:value=move || scenario.read().notes.clone()
                    on:input=move |event| type_in(Control::Notes, event)
                ></textarea>
            </label>
        </div>
    }
}
