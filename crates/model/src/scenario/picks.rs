//! The choices that a scenario has made, and the rate that converts their prices.

use std::sync::LazyLock;

use formula::{Input, Unit};

/// No formula reads it: it converts the catalogue's prices as they are filled.
pub static EXCHANGE_RATE: LazyLock<Input> = LazyLock::new(|| {
    Input::new(Unit::Number, "exchange_rate", "One US dollar is", 1.0)
        .limits(0.0, 1e6)
        .above_zero()
        .usually_to(2000.0)
});

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picks {
    /// Each choice that was made, by its id, in the calculator's order.
    pub(super) chosen: Vec<(&'static str, String)>,
    /// What a US dollar is in the scenario's currency. It is within [`EXCHANGE_RATE`]'s limits.
    pub exchange_rate: Option<f64>,
}

impl Picks {
    pub fn chosen(&self) -> &[(&'static str, String)] {
        &self.chosen
    }

    pub fn get(&self, choice: &str) -> Option<&str> {
        let (_, option) = self.chosen.iter().find(|(id, _)| *id == choice)?;
        Some(option)
    }
}
