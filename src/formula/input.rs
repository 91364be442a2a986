use super::{NodeId, Unit};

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
    LeverWith(&'static str),
}

/// How a value moves when the user edits another input, so that the edit creates no money.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follows {
    InProportion(&'static str),
    Inversely(&'static str),
}

/// Why a number cannot be an input's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    OutOfLimits,
    NotWhole,
    TooSmall,
}

/// A declared input. Forms, links, validation and the workbook all read this. Values are in the shown unit.
#[derive(Clone, Debug)]
pub struct Input {
    pub id: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub unit: Unit,
    /// What follows the number in its field, such as "/ month".
    pub suffix: &'static str,
    pub default: f64,
    pub min: f64,
    pub max: f64,
    /// Whether `min` itself is refused.
    pub above_min: bool,
    pub whole: bool,
    /// Where a slider ends for values like the default.
    pub usual_max: f64,
    pub role: Role,
    pub follows: Option<Follows>,
    /// Named values offered beside the field.
    pub offers: &'static [(&'static str, f64)],
    /// The step that shows what it comes to in all, beside the field.
    pub total: Option<&'static str>,
    /// An index into the model's groups.
    pub group: usize,
    pub node: NodeId,
}

impl Input {
    pub fn new(
        unit: Unit,
        id: &'static str,
        label: &'static str,
        default: f64,
        help: &'static str,
    ) -> Self {
        let (max, usual_max, suffix) = match unit {
            Unit::Percent => (100.0, 100.0, "%"),
            Unit::Points => (100.0, 30.0, "points"),
            Unit::Months => (180.0, 120.0, "months"),
            Unit::Switch => (1.0, 1.0, ""),
            _ => (
                MOST_MONEY,
                if default > 0.0 { default * 2.5 } else { 1.0 },
                "",
            ),
        };
        Self {
            id,
            label,
            help,
            unit,
            suffix,
            default,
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
            follows: None,
            offers: &[],
            total: None,
            group: 0,
            node: 0,
        }
    }

    pub fn suffix(self, suffix: &'static str) -> Self {
        Self { suffix, ..self }
    }

    pub fn limits(self, min: f64, max: f64) -> Self {
        Self {
            min,
            max,
            usual_max: self.usual_max.min(max),
            ..self
        }
    }

    pub fn above_zero(self) -> Self {
        Self {
            above_min: true,
            ..self
        }
    }

    pub fn usually_to(self, usual_max: f64) -> Self {
        Self { usual_max, ..self }
    }

    pub fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn follows(self, follows: Follows) -> Self {
        Self {
            follows: Some(follows),
            ..self
        }
    }

    pub fn offers(self, offers: &'static [(&'static str, f64)]) -> Self {
        Self { offers, ..self }
    }

    pub fn adds_up_to(self, step: &'static str) -> Self {
        Self {
            total: Some(step),
            ..self
        }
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
