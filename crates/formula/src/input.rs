//! A declared input. Forms, links, validation and the workbook all read this.

use crate::{InputRef, RowRef, Unit};

const MOST_MONEY: f64 = 1e12;
/// Anything nearer to zero could overflow a division.
const SMALLEST: f64 = 1e-12;

/// How an input may be used to change the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It may be marked with flip points, advised on, ranged and swept.
    Lever,
    /// It sets the size of the problem. Moving it alone would create money.
    Size,
    /// A lever only while this switch is on.
    LeverWith(InputRef),
    /// A lever only while it is above zero, which stands for "not given".
    LeverIfGiven,
    /// A lever only while this input, which would take its place, is zero.
    LeverWithout(InputRef),
}

/// How an example moves when the user changes a size, so that the change creates no money.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follows {
    InProportion(InputRef),
    Inversely(InputRef),
}

impl Follows {
    pub fn leader(self) -> InputRef {
        match self {
            Self::InProportion(leader) | Self::Inversely(leader) => leader,
        }
    }

    /// What `value` becomes when its leader goes from one size to another.
    pub fn scale(self, value: f64, from: f64, to: f64) -> f64 {
        match self {
            Self::InProportion(_) => value * to / from,
            Self::Inversely(_) => value * from / to,
        }
    }
}

/// Why a number cannot be an input's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    OutOfLimits,
    NotWhole,
    TooSmall,
}

/// Values are in the shown unit.
#[derive(Clone, Debug)]
pub struct Input {
    pub id: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub unit: Unit,
    /// What follows the number in its field, such as "/ month".
    pub suffix: &'static str,
    /// The power of ten that 1 in its field stands for: 6 in a field of millions.
    pub exponent: i32,
    pub default: f64,
    /// The range that its example starts with, where the doubt about it is known.
    pub range: Option<(f64, f64)>,
    pub min: f64,
    pub max: f64,
    /// Whether `min` itself is refused.
    pub above_min: bool,
    pub whole: bool,
    /// Where a slider ends for values like the default.
    pub usual_max: f64,
    pub role: Role,
    /// Whether a zero in it is a claim, as flat prices are, and not an input that is out of use.
    pub zero_counts: bool,
    pub follows: Option<Follows>,
    /// Named values offered beside the field.
    pub offers: &'static [(&'static str, f64)],
    /// An index into the model's groups.
    pub group: usize,
    pub row: Option<RowRef>,
    /// Whether it says how many rows of a kind are in use.
    pub counts_rows: bool,
    pub handle: InputRef,
}

impl Input {
    pub fn new(unit: Unit, id: &'static str, label: &'static str, default: f64) -> Self {
        let (max, usual_max, suffix) = match unit {
            Unit::Percent => (100.0, 100.0, "%"),
            Unit::Points => (100.0, 30.0, "points"),
            Unit::Months => (180.0, 120.0, "months"),
            Unit::Switch => (1.0, 1.0, ""),
            _ if default > 0.0 => (MOST_MONEY, default * 2.5, ""),
            _ => (MOST_MONEY, 1.0, ""),
        };
        Self {
            id,
            label,
            help: "",
            unit,
            suffix,
            exponent: 0,
            default,
            range: None,
            min: 0.0,
            max,
            above_min: false,
            whole: matches!(unit, Unit::Count | Unit::Months | Unit::Switch),
            usual_max,
            role: if unit == Unit::Switch {
                Role::Size
            } else {
                Role::Lever
            },
            zero_counts: false,
            follows: None,
            offers: &[],
            group: 0,
            row: None,
            counts_rows: false,
            handle: InputRef { index: 0, node: 0 },
        }
    }

    pub fn help(mut self, help: &'static str) -> Self {
        self.help = help;
        self
    }

    pub fn suffix(mut self, suffix: &'static str) -> Self {
        self.suffix = suffix;
        self
    }

    pub fn in_millions(mut self) -> Self {
        self.exponent = 6;
        self
    }

    pub fn limits(mut self, min: f64, max: f64) -> Self {
        (self.min, self.max) = (min, max);
        self.usual_max = self.usual_max.min(max);
        self
    }

    pub fn ranged(mut self, low: f64, high: f64) -> Self {
        self.range = Some((low, high));
        self
    }

    pub fn above_zero(mut self) -> Self {
        self.above_min = true;
        self
    }

    pub fn usually_to(mut self, usual_max: f64) -> Self {
        self.usual_max = usual_max;
        self
    }

    pub fn role(mut self, role: Role) -> Self {
        self.role = role;
        self
    }

    pub fn zero_counts(mut self) -> Self {
        self.zero_counts = true;
        self
    }

    pub fn offers(mut self, offers: &'static [(&'static str, f64)]) -> Self {
        self.offers = offers;
        self
    }

    /// The lowest value that passes [`Input::check`].
    pub fn lowest(&self) -> f64 {
        if self.above_min { SMALLEST } else { self.min }
    }

    pub fn check(&self, value: f64) -> Result<f64, Fault> {
        if !(self.min..=self.max).contains(&value) || (self.above_min && value == self.min) {
            Err(Fault::OutOfLimits)
        } else if self.whole && value.fract() != 0.0 {
            Err(Fault::NotWhole)
        } else if value != 0.0 && value.abs() < SMALLEST {
            Err(Fault::TooSmall)
        } else {
            Ok(value + 0.0)
        }
    }
}
