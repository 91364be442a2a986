//! Whether an amount is a gain or a loss, once it is rounded to the cent.

/// Less than this rounds to no money at all.
pub const HALF_A_CENT: f64 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Loss,
    Even,
    Gain,
}

impl Sign {
    pub fn of(amount: f64) -> Self {
        match amount {
            _ if amount >= HALF_A_CENT => Sign::Gain,
            _ if amount <= -HALF_A_CENT => Sign::Loss,
            _ => Sign::Even,
        }
    }
}
