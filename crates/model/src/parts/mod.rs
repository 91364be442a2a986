//! Declarations that several calculators share.

mod cost;
mod gpu_choice;
mod life;
mod prices;

pub use cost::{
    Cost, CostExample, CostLines, HOURS_A_MONTH, HOURS_A_YEAR, Hardware, OneFigure, gpus,
    yearly_hours,
};
pub use life::{LONGEST_LIFE, Life, NEGLIGIBLE};
pub use prices::{Benefit, Prices, price_change, price_level};
