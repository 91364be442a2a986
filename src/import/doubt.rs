//! A doubt about the files, with a button for each way to settle it.

use import_screen::{Choice, Doubt};
use leptos::prelude::*;

use super::store::use_store;
use crate::controls::Button;
use crate::report::words;

pub fn warning(doubt: Doubt) -> AnyView {
    let store = use_store();
    let choice = |Choice { label, action }| view! { <Button label on_press=move || store.send(action.clone()) /> };
    view! {
        <div class="warning stack" role="status" data-warning=doubt.kind.hook()>
            <p>{words(&doubt.words.as_str().into())}</p>
            <div class="row">{doubt.choices.into_iter().map(choice).collect_view()}</div>
        </div>
    }
    .into_any()
}
