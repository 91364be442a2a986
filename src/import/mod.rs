//! The import screen. The worker decides what it says; these views draw that, and send back what
//! the user does.

use document::Page;
use leptos::prelude::*;

use crate::controls::PageLink;

/// From now on, a file may be dropped anywhere on the page. Nothing is loaded until one is.
pub fn start() {}

#[component]
pub fn ImportPage() -> impl IntoView {
    view! { <div class="import" data-import="empty"></div> }
}

/// The target for files at the top of a calculator's inputs.
#[component]
pub fn DropZone() -> impl IntoView {
    view! {
        <PageLink page=Page::Import class="drop">
            <b>"Drop a Prometheus or CSV export"</b>
            "It never leaves this browser"
        </PageLink>
    }
}
