//! The numbers that the user may type.

use std::sync::LazyLock;

use formula::{Input, Unit};

use crate::rounding::MOST_MONEY;

/// Those of a GPU type hold its name.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Cost,
    Subsidy,
    Rate,
    FleetSize,
    Weight(String),
    Count(String),
    Rent(String),
}

static COST: LazyLock<Input> = LazyLock::new(|| {
    Input::new(Unit::Money, "period_cost", "Cost of the period", 10_000.0).limits(0.0, MOST_MONEY)
});
static SUBSIDY: LazyLock<Input> = LazyLock::new(|| {
    Input::new(Unit::Percent, "subsidy", "Subsidy, %", 0.0).help("The share that the centre pays")
});
static RATE: LazyLock<Input> =
    LazyLock::new(|| Input::new(Unit::Price, "charge_rate", "Fixed rate", 0.0).limits(0.0, 1e7));
static FLEET_SIZE: LazyLock<Input> = LazyLock::new(|| {
    Input::new(Unit::Count, "fleet_size", "GPUs in the fleet", 1.0)
        .help("All that were paid for")
        .limits(1.0, 1e7)
});
static WEIGHT: LazyLock<Input> =
    LazyLock::new(|| Input::new(Unit::Number, "weight", "Weight", 1.0).limits(0.0, 1000.0));
static COUNT: LazyLock<Input> =
    LazyLock::new(|| Input::new(Unit::Count, "count", "GPUs of this type", 0.0).limits(0.0, 1e7));
static RENT: LazyLock<Input> =
    LazyLock::new(|| Input::new(Unit::Price, "rent", "Rent per GPU-hour", 0.0).limits(0.0, 1e7));

impl Setting {
    pub fn input(&self) -> &'static Input {
        match self {
            Self::Cost => &COST,
            Self::Subsidy => &SUBSIDY,
            Self::Rate => &RATE,
            Self::FleetSize => &FLEET_SIZE,
            Self::Weight(_) => &WEIGHT,
            Self::Count(_) => &COUNT,
            Self::Rent(_) => &RENT,
        }
    }

    /// The name of its field.
    pub fn id(&self) -> String {
        match self {
            Self::Weight(name) | Self::Count(name) | Self::Rent(name) => {
                id_for_type(self.input().id, name)
            }
            _ => self.input().id.into(),
        }
    }
}

/// The name of a control for one type of GPU.
pub fn id_for_type(control: &str, gpu_type: &str) -> String {
    [control, "_", &gpu_type.replace(char::is_whitespace, "_")].concat()
}
