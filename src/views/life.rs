//! "Over its life", which a worker writes.

use document::Saved;
use leptos::prelude::*;
use workers::finance::Request;

use crate::clients::{Written, use_clients};
use crate::controls::WorkerFailure;
use crate::open::use_open;
use crate::report::Sections;

#[component]
pub fn Life() -> impl IntoView {
    let open = use_open();
    let request =
        Memo::new(move |_| Some(Request::Life(Saved::from(&*open.later.scenario.read()))));
    let Written {
        sections,
        failure,
        try_again,
    } = use_clients().report(request);
    view! {
        <div class="life">
            <WorkerFailure failure try_again />
            <Sections sections />
        </div>
    }
}
