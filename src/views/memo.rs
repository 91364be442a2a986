//! The memo: a sheet that prints alone, on one page. `web/paper.js` fits it.

use document::Saved;
use leptos::prelude::*;
use workers::finance::Request;

use super::naming::NameAndNotes;
use crate::app::use_app;
use crate::clients::{self, Written, use_clients};
use crate::controls::{Button, WorkerFailure};
use crate::open::use_open;
use crate::report::Sections;

#[component]
pub fn MemoSheet() -> impl IntoView {
    let (app, scenario) = (use_app(), use_open().later.scenario);
    let cover = Memo::new(move |_| clients::cover(app, &scenario.read()));
    let request =
        Memo::new(move |_| Some(Request::Memo(Saved::from(&*scenario.read()), cover.get())));
    let Written {
        sections,
        failure,
        try_again,
    } = use_clients().report(request);
    let link = move || cover.read().link.clone();
    view! {
        <div class="memo-tools stack">
            <NameAndNotes />
            <div class="row">
                <Button label="Print, or save as a PDF" hook="print" on_press=|| _ = window().print() />
            </div>
            <WorkerFailure failure try_again />
        </div>
        <Show
            when=move || !sections.read().is_empty()
            fallback=move || view! { <p class="note waiting" hidden=move || failure.read().is_some()>"Writing the memo…"</p> }
        >
            <div class="sheet">
                <article class="memo">
                    <Sections sections />
                    <p class="note memo-link">"Open these figures: " <a href=link>{link}</a></p>
                </article>
            </div>
        </Show>
    }
}
