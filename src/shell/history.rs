//! The buttons that undo and redo.

use document::Action;
use leptos::prelude::*;

use crate::app::use_app;
use crate::controls::Button;

#[component]
pub fn History() -> impl IntoView {
    let app = use_app();
    let no_undo = app.after_the_verdict(|state| !state.can_undo());
    let no_redo = app.after_the_verdict(|state| !state.can_redo());
    view! {
        <Button label="Undo" hook="undo" disabled=no_undo on_press=move || app.dispatch(Action::Undo) />
        <Button label="Redo" hook="redo" disabled=no_redo on_press=move || app.dispatch(Action::Redo) />
    }
}
