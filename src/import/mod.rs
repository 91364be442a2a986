//! The import screen. The worker decides what it says; these views draw that, and send back what
//! the user does.

mod currency;
mod doubt;
mod fields;
mod files;
mod gpu;
mod heat;
mod inbox;
mod offers;
mod results;
mod sources;
mod store;
mod uploads;

use document::Page;
use import_screen::Action;
use leptos::prelude::*;

use crate::controls::PageLink;
use crate::report::DrawHeat;
pub use currency::InCurrency;
pub use doubt::warning;
use files::Files;
use heat::HeatGrid;
use results::Results;
use sources::Chooser;
pub use store::{Store, use_store};

/// From now on, a file may be dropped anywhere on the page. Nothing is loaded until one is.
pub fn start() {
    inbox::Inbox::provide();
}

#[component]
pub fn ImportPage() -> impl IntoView {
    let store = Store::open();
    provide_context(DrawHeat(|heat| {
        view! { <HeatGrid heat=heat.clone() /> }.into_any()
    }));
    // The offers depend on the calculators' inputs, which may have changed since the last visit.
    store.send(Action::Show);
    view! {
        <div class="import" data-import=move || store.stage()>
            <InCurrency code=store.pick(|screen| screen.currency.clone())>
                <div class="side">
                    <Chooser />
                    <Files />
                </div>
                <div class="results">
                    <Results />
                </div>
            </InCurrency>
        </div>
    }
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
