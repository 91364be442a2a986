//! Keeps the address and the open scenario in step.

use std::cell::RefCell;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::Url;

use super::App;
use super::html::effect;

/// Browsers refuse to rewrite the address more than about three times a second.
const PAUSE_MS: u32 = 350;

#[derive(Default)]
struct Address {
    /// The fragment as it was last read or written.
    seen: String,
    /// The short form of what that holds. A link stays as it was written until the scenario changes.
    meaning: String,
    is_pausing: bool,
}

thread_local! {
    static ADDRESS: RefCell<Address> = RefCell::default();
}

pub fn keep_in_step(app: App) {
    read(app);
    EventListener::new(&window(), "hashchange", move |_| read(app)).forget();
    // A link followed during the pause would leave the last edit out of the entry that Back returns to.
    EventListener::new(&window(), "click", move |_| _ = write(app)).forget();
    effect(move || {
        app.scenario.track();
        app.options.track();
        write_at_a_pace(app);
    });
}

/// A file beside the page, or the page itself for "", as a whole address with no query or fragment.
pub fn resolve(file: &str) -> String {
    let page = window()
        .location()
        .href()
        .and_then(|href| Url::new_with_base(file, &href));
    page.map(|url| url.origin() + &url.pathname())
        .unwrap_or_default()
}

/// Adds an entry to the history, once the one that it leaves is up to date.
pub fn push(app: App, href: &str) {
    write(app);
    if href != fragment() {
        let _ = window()
            .history()
            .and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(href)));
    }
    note(href.into());
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

fn meaning(app: App) -> String {
    untrack(|| app.href(&app.scenario.read(), &app.options.read()))
}

fn note(meaning: String) {
    ADDRESS.with_borrow_mut(|address| (address.seen, address.meaning) = (fragment(), meaning));
}

fn read(app: App) {
    app.follow(&fragment());
    note(meaning(app));
}

/// Says whether there was anything to write.
fn write(app: App) -> bool {
    let href = meaning(app);
    // An address that the user has changed is about to be read, and must not be overwritten.
    let is_behind =
        ADDRESS.with_borrow(|address| address.seen == fragment() && address.meaning != href);
    let writes = is_behind && !app.on_import.get_untracked();
    if writes {
        let _ = window()
            .history()
            .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&href)));
        note(href);
    }
    writes
}

fn write_at_a_pace(app: App) {
    let pause = |is_pausing| ADDRESS.with_borrow_mut(|address| address.is_pausing = is_pausing);
    if !ADDRESS.with_borrow(|address| address.is_pausing) && write(app) {
        pause(true);
        Timeout::new(PAUSE_MS, move || {
            pause(false);
            write_at_a_pace(app);
        })
        .forget();
    }
}
