//! A scenario: one calculator's values, with their ranges and sources. Every value in one is within its limits.

pub mod carry;
pub mod decimal;
pub mod file;
pub mod link;
pub mod typed;

use crate::calculators::{Calculator, Preset};
use crate::formula::{Evaluation, Fault, Follows, Input, Role};

/// Where a value came from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Example,
    Typed,
    /// In words: the file, its period and its coverage.
    Measured(String),
}

impl Source {
    pub fn word(&self) -> &'static str {
        match self {
            Source::Example => "example",
            Source::Typed => "typed",
            Source::Measured(_) => "measured",
        }
    }
}

/// How a ranged input moves relative to the other ranged inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    #[default]
    Alone,
    /// High when the other inputs marked so are high.
    Together,
    /// Low when the inputs that move together are high.
    Opposite,
}

/// A triangular distribution from `low` to `high` that peaks at the input's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    pub moves: Moves,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RangeFault {
    /// One end is not a value that the input can take.
    End(Fault),
    MissesTheValue,
    /// The input is not a lever.
    NotAllowed,
}

/// A three-letter code. It is a label, and is never converted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Currency(String);

impl Currency {
    pub fn parse(code: &str) -> Option<Self> {
        (code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_alphabetic()))
            .then(|| Self(code.to_ascii_uppercase()))
    }

    pub fn code(&self) -> &str {
        &self.0
    }
}

impl Default for Currency {
    fn default() -> Self {
        Self("USD".into())
    }
}

/// What a scenario holds for one input.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub value: f64,
    pub source: Source,
    pub range: Option<Range>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub calculator: &'static Calculator,
    pub currency: Currency,
    entries: Vec<Entry>,
}

impl Scenario {
    /// The calculator's worked example.
    pub fn new(calculator: &'static Calculator) -> Self {
        let example = |input: &Input| Entry {
            value: input.default,
            source: Source::Example,
            range: None,
        };
        Self {
            calculator,
            currency: Currency::default(),
            entries: calculator.model.inputs.iter().map(example).collect(),
        }
    }

    pub fn from_preset(calculator: &'static Calculator, preset: &Preset) -> Self {
        let mut scenario = Self::new(calculator);
        for &(id, value) in preset.values {
            if let Some(input) = scenario.index(id) {
                scenario.entries[input].value = value;
            }
        }
        scenario
    }

    /// The calculator's inputs. Every `input` argument here is an index into them.
    pub fn inputs(&self) -> &'static [Input] {
        &self.calculator.model.inputs
    }

    pub fn index(&self, id: &str) -> Option<usize> {
        self.calculator.model.input_index(id)
    }

    /// One for each input, in the same order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn values(&self) -> Vec<f64> {
        self.entries.iter().map(|entry| entry.value).collect()
    }

    pub fn evaluate(&self) -> Evaluation<'static> {
        self.calculator.model.evaluate(&self.values())
    }

    /// Takes one value as written. Its range, if it has one, widens to hold it.
    pub fn set(&mut self, input: usize, value: f64, source: Source) -> Result<(), Fault> {
        let value = self.inputs()[input].check(value)?;
        let entry = &mut self.entries[input];
        let range = entry.range.map(|range| Range {
            low: range.low.min(value),
            high: range.high.max(value),
            ..range
        });
        *entry = Entry {
            value,
            source,
            range,
        };
        Ok(())
    }

    /// Takes one value as a control does: the inputs that follow it move too, so that the change creates no money.
    /// On a fault, which names the input that would leave its limits, nothing changes.
    pub fn edit(&mut self, input: usize, value: f64, source: Source) -> Result<(), (usize, Fault)> {
        let (leader, before) = (self.inputs()[input].id, self.entries[input].value);
        let mut edited = self.clone();
        edited
            .set(input, value, source)
            .map_err(|fault| (input, fault))?;
        for (index, follower) in self.inputs().iter().enumerate() {
            let (times, over) = match follower.follows {
                Some(Follows::InProportion(id)) if id == leader => (value, before),
                Some(Follows::Inversely(id)) if id == leader => (before, value),
                _ => continue,
            };
            let scale = |amount: f64| {
                follower
                    .check(amount * times / over)
                    .map_err(|fault| (index, fault))
            };
            let entry = &mut edited.entries[index];
            entry.value = scale(entry.value)?;
            if let Some(range) = &mut entry.range {
                (range.low, range.high) = (scale(range.low)?, scale(range.high)?);
            }
        }
        *self = edited;
        Ok(())
    }

    /// Takes back what changed from `before` to `after`, and keeps any later edit. Nothing, if no measured value of that
    /// change is here.
    pub fn without_change(&self, before: &Self, after: &Self) -> Option<Self> {
        (self.calculator == after.calculator).then_some(())?;
        let (mut undone, mut had_measures) = (self.clone(), false);
        for (input, (old, new)) in before.entries.iter().zip(&after.entries).enumerate() {
            let now = &self.entries[input];
            if old != new && now.source == new.source && now.value == new.value {
                had_measures |= matches!(new.source, Source::Measured(_));
                undone.entries[input].range = if now.range == new.range {
                    old.range
                } else {
                    now.range
                };
                undone.set(input, old.value, old.source.clone()).ok()?;
            }
        }
        if self.currency == after.currency {
            undone.currency = before.currency.clone();
        }
        had_measures.then_some(undone)
    }

    /// For values that a host chose: the visitor has typed none of them.
    pub fn call_typed_values_examples(&mut self) {
        for entry in self
            .entries
            .iter_mut()
            .filter(|entry| entry.source == Source::Typed)
        {
            entry.source = Source::Example;
        }
    }

    pub fn set_range(&mut self, input: usize, range: Option<Range>) -> Result<(), RangeFault> {
        if let Some(Range { low, high, .. }) = range {
            let declared = &self.inputs()[input];
            if declared.role == Role::Size {
                return Err(RangeFault::NotAllowed);
            }
            declared
                .check(low)
                .and(declared.check(high))
                .map_err(RangeFault::End)?;
            if !(low..=high).contains(&self.entries[input].value) {
                return Err(RangeFault::MissesTheValue);
            }
        }
        self.entries[input].range = range;
        Ok(())
    }

    /// The ranges that count: those of levers, and not of a throughput that the switches have set aside.
    pub fn ranges(&self) -> Vec<(usize, Range)> {
        let evaluation = self.evaluate();
        let ranged = self
            .entries
            .iter()
            .enumerate()
            .filter_map(|(input, entry)| Some((input, entry.range?)));
        ranged
            .filter(|&(input, _)| evaluation.is_lever(input))
            .collect()
    }
}
