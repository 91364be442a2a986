//! Declarations that several calculators share.

mod cost;
mod life;
mod prices;

pub use cost::{Cost, CostExample, HOURS_A_YEAR, Hardware, OneFigure, gpus, yearly_hours};
pub use life::{Life, NEGLIGIBLE};
pub use prices::{Benefit, Prices};
