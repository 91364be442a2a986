//! The four calculators. Each file declares one on the formula graph; `cost` and `lifetime` hold what they share.

mod cost;
mod fee;
mod fleet;
mod inference;
mod ladder;
mod lifetime;
pub mod references;

use std::sync::LazyLock;

use crate::formula::{Builder, Model, Step};

pub use lifetime::price_level;

/// A worked example: the inputs that differ from the defaults.
#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub values: &'static [(&'static str, f64)],
}

/// What a calculator's file says about it, beside its formulas.
#[derive(Debug)]
pub struct About {
    pub id: &'static str,
    pub question: &'static str,
    /// The output that is above zero when the answer is yes.
    pub decision: &'static str,
    /// The cost that the decision is weighed against, over the same period.
    pub stake: &'static str,
    /// The input that holds the cost as one figure.
    pub one_figure: &'static str,
    /// The inputs shown first. Switches leave at most six of them in use.
    pub leading: &'static [&'static str],
    pub presets: &'static [Preset],
    declare: fn(&Builder),
}

#[derive(Debug)]
pub struct Calculator {
    pub about: &'static About,
    pub model: Model,
    decision: usize,
}

impl Calculator {
    /// Sizes each list that has an entry for every calculator, so that a new one cannot be left out of it.
    pub const COUNT: usize = 4;

    fn new(about: &'static About) -> Self {
        let builder = Builder::default();
        (about.declare)(&builder);
        let model = builder.finish();
        let decision = model
            .steps
            .iter()
            .position(|step| step.id == about.decision)
            .unwrap_or_default();
        Self {
            about,
            model,
            decision,
        }
    }

    pub fn all() -> &'static [Calculator] {
        static ALL: LazyLock<[Calculator; Calculator::COUNT]> = LazyLock::new(|| {
            [
                &ladder::ABOUT,
                &fleet::ABOUT,
                &fee::ABOUT,
                &inference::ABOUT,
            ]
            .map(Calculator::new)
        });
        &*ALL
    }

    /// Its place in [`Calculator::all`].
    pub fn position(&self) -> usize {
        Self::all()
            .iter()
            .position(|known| known == self)
            .unwrap_or_default()
    }

    pub fn find(id: &str) -> Option<&'static Calculator> {
        Self::all()
            .iter()
            .find(|calculator| calculator.about.id == id)
    }

    pub fn decision(&self) -> &Step {
        &self.model.steps[self.decision]
    }

    /// Whether it has lifetime figures, and so a cash table.
    pub fn has_life(&self) -> bool {
        self.model.step("npv").is_some()
    }
}

impl PartialEq for Calculator {
    fn eq(&self, other: &Self) -> bool {
        self.about.id == other.about.id
    }
}
