//! The kept scenarios. Storage is the only copy, so every tab shows the same ones.

use gloo::events::EventListener;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::scenario::file::Named;

#[wasm_bindgen(module = "/src/ui/compare/storage.js")]
extern "C" {
    fn entries() -> Vec<String>;
    #[wasm_bindgen(js_name = isRefused)]
    pub fn is_refused(key: &str) -> bool;
    #[wasm_bindgen(js_name = newKey)]
    fn new_key() -> String;
    fn put(key: &str, value: &str);
    #[wasm_bindgen(js_name = remove)]
    fn remove_key(key: &str);
    #[wasm_bindgen(js_name = erase)]
    fn erase_keys();
}

thread_local! {
    static CHANGED: ArcTrigger = {
        // The browser sends this when another tab changes what is stored.
        EventListener::new(&window(), "storage", |_| announce()).forget();
        ArcTrigger::new()
    };
}

fn announce() {
    CHANGED.with(Notify::notify);
}

#[derive(Clone)]
pub struct Kept {
    pub key: String,
    /// As [`Named::stored`] writes it.
    pub stored: String,
    /// Nothing, if it is damaged or from a newer version.
    pub named: Option<Named>,
}

/// The oldest first.
pub fn all() -> Vec<Kept> {
    CHANGED.with(Track::track);
    let read = |pair: &[String]| Kept {
        key: pair[0].clone(),
        stored: pair[1].clone(),
        named: Named::from_stored(&pair[1]),
    };
    entries().chunks_exact(2).map(read).collect()
}

/// Keeps each scenario that is not kept already. Nothing is overwritten: a name in use gets a number.
pub fn keep(scenarios: &[Named]) {
    let mut known: Vec<Named> = untrack(all)
        .into_iter()
        .filter_map(|kept| kept.named)
        .collect();
    for scenario in scenarios {
        if let Some(named) = scenario.beside(&known) {
            put(&new_key(), &named.stored());
            known.push(named);
        }
    }
    announce();
}

pub fn remove(kept: &Kept) {
    remove_key(&kept.key);
    announce();
}

pub fn erase() {
    erase_keys();
    announce();
}

pub fn put_back(removed: &[Kept]) {
    removed.iter().for_each(|kept| put(&kept.key, &kept.stored));
    announce();
}
