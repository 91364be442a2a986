//! The calculators. Each has a folder: `graph` declares its inputs and formulas and gives a struct
//! of handles, and its `story`, `presets` and `pairing` are written against that struct.
//!
//! ```
//! let (handles, calculator) = &*calculators::ladder::LADDER;
//! let now = model::scenario::Scenario::new(calculator).evaluate();
//! assert_eq!(now.value(handles.profit), -1894.0);
//! ```
//!
//! So a misspelt name does not compile, in a sentence or anywhere else:
//!
//! ```compile_fail,E0609
//! # let (handles, calculator) = &*calculators::ladder::LADDER;
//! # let now = model::scenario::Scenario::new(calculator).evaluate();
//! formula::say!(now, "It earns {handles.profitt}");
//! ```
//!
//! ```compile_fail,E0609
//! # let (handles, _) = &*calculators::ladder::LADDER;
//! model::Preset::new("Dearer", &[(handles.rates, 2.5)]);
//! ```

pub mod fee;
pub mod fleet;
pub mod inference;
pub mod ladder;
pub mod listing;
pub mod plan;
mod references;
pub mod serving;
pub mod start;

pub use listing::{Listing, load};
use model::Calculator;
use model::measures::Measures;
use model::pairing::Pairing;
use model::scenario::Scenario;

/// Every question. To call it is to link them all, so the page uses [`loaded`].
pub fn all() -> [&'static Calculator; 6] {
    [
        &ladder::LADDER.1,
        &fleet::FLEET.1,
        &fee::FEE.1,
        &serving::SERVING.1,
        &inference::INFERENCE.1,
        &plan::PLAN.1,
    ]
}

pub fn load_all() {
    load(&start::START.1);
    all().into_iter().for_each(load);
}

impl Listing {
    pub fn loaded(&self) -> Option<&'static Calculator> {
        // Only a browser has anything to download.
        #[cfg(not(target_arch = "wasm32"))]
        load_all();
        self.calculator.get().copied()
    }
}

pub fn loaded() -> impl Iterator<Item = &'static Calculator> {
    listing::LISTINGS
        .iter()
        .filter_map(|listing| listing.loaded())
}

/// For an id from outside: a link, a file or a host. Nothing, until it is loaded.
pub fn find(id: &str) -> Option<&'static Calculator> {
    Listing::find(id)?.loaded()
}

/// What the measures would do to a scenario. It is no part of [`Calculator`], so that only the
/// import worker carries the pairings.
pub fn pair(scenario: &Scenario, measures: &Measures) -> Pairing {
    let mut pairing = Pairing::new(scenario);
    let is = |calculator: &Calculator| scenario.calculator == calculator;
    if is(&ladder::LADDER.1) {
        ladder::pairing::pair(&ladder::LADDER.0, measures, &mut pairing);
    } else if is(&fleet::FLEET.1) {
        fleet::pairing::pair(&fleet::FLEET.0, measures, &mut pairing);
    } else if is(&fee::FEE.1) {
        fee::pairing::pair(&fee::FEE.0, measures, &mut pairing);
    } else if is(&inference::INFERENCE.1) {
        inference::pairing::pair(&inference::INFERENCE.0, measures, &mut pairing);
    } else if is(&serving::SERVING.1) {
        serving::pairing::pair(&serving::SERVING.0, measures, &mut pairing);
    } else if is(&plan::PLAN.1) {
        plan::pairing::pair(&plan::PLAN.0, measures, &mut pairing);
    }
    pairing
}
