//! Measures on their way into a calculator. Each calculator says which measure goes into which
//! input, since the wrong pairing reverses verdicts; what all pairings share is here.

use formula::{InputRef, Text, Unit, ValueRef, figure, text};

use crate::measures::{JobTotals, Measures, Provenance};
use crate::parts::{Cost, HOURS_A_YEAR};
use crate::report::messages;
use crate::scenario::{Currency, Measurement, Proposed, Scenario, Source};

/// In hours. Samples seldom fill a week to the minute.
pub const NEARLY_A_WEEK: f64 = 0.99 * 7.0 * 24.0;

pub struct Paired {
    pub proposed: Proposed,
    /// The measure, in a few words.
    pub from: &'static str,
}

pub struct Pairing {
    pub after: Scenario,
    pub changes: Vec<Paired>,
    /// The code of the files' currency, if an amount is taken from them.
    pub currency: Option<String>,
    /// The inputs that files can measure.
    pub measurable: Vec<InputRef>,
    /// The amounts that a verdict means nothing without.
    pub prices: Vec<InputRef>,
    pub warnings: Vec<Text>,
}

impl Pairing {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            after: scenario.clone(),
            changes: Vec::new(),
            currency: None,
            measurable: Vec::new(),
            prices: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn value(&self, handle: impl Into<ValueRef>) -> f64 {
        self.after.evaluate().value(handle)
    }

    pub fn changes(&self, input: InputRef) -> bool {
        self.changes.iter().any(|it| it.proposed.input == input)
    }

    /// The prices that are still an example's.
    pub fn unknown_prices(&self) -> Vec<InputRef> {
        let prices = self.prices.iter().copied();
        prices
            .filter(|&input| self.after[input].source == Source::Example)
            .collect()
    }

    /// Names the cost, in the form that it has, and the calculator's other prices.
    pub fn rests_on(&mut self, cost: &Cost, others: &[InputRef]) {
        let own = match self.value(cost.itemised) {
            0.0 => cost.one_figure,
            _ => cost.price_per_gpu,
        };
        self.prices = [&[own], others].concat();
    }

    pub fn warn(&mut self, warning: Text) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Takes a value that the user typed beside the files. Whether the input took it.
    pub fn set_typed(&mut self, input: InputRef, value: f64) -> bool {
        self.edit(input, value, "as you typed", None)
    }

    /// Whether there was a value, and the input took it.
    pub fn set(
        &mut self,
        input: InputRef,
        value: Option<f64>,
        from: &'static str,
        origin: &Provenance,
    ) -> bool {
        let measurement = Measurement {
            account: origin.account.clone(),
            doubt: origin.doubt.clone(),
        };
        let value = value.filter(|value| value.is_finite());
        if !value.is_some_and(|value| self.edit(input, value, from, Some(measurement))) {
            return false;
        }
        if origin.hours.is_some_and(|hours| hours < NEARLY_A_WEEK) {
            self.warn(text!(
                "{origin.files} covers less than a week. Use differs by hour and by day, so scaling \
                 it up may mislead."
            ));
        }
        if origin.missing_hours > 0.0 {
            let days = figure((origin.missing_hours / 24.0).round(), Unit::Count);
            self.warn(text!(
                "There is no data for {days} days within the period of {origin.files}. They are \
                 left out as unknown, not counted as idle."
            ));
        }
        true
    }

    fn edit(
        &mut self,
        input: InputRef,
        value: f64,
        from: &'static str,
        measurement: Option<Measurement>,
    ) -> bool {
        let declared = self.after.input(input);
        // A mean of readings at full scale can round to just above it.
        let is_rounding = value > declared.max && value < declared.max * (1.0 + 1e-9);
        let value = if is_rounding { declared.max } else { value };
        let source = measurement.clone().map_or(Source::Typed, Source::Measured);
        if let Err(fault) = self.after.edit(input, value, source, &[]) {
            self.warn(text!(
                "“{declared.label}” would be {}, so it is not changed. {}",
                figure(value, declared.unit),
                messages::fault(declared, fault)
            ));
            return false;
        }
        let proposed = Proposed {
            input,
            value,
            measurement,
        };
        self.changes.push(Paired { proposed, from });
        true
    }

    /// Whether the fleet's size is known.
    pub fn set_gpus(&mut self, input: InputRef, measures: &Measures) -> bool {
        match (&measures.gpus, measures.fleet_size) {
            (Some(gpus), _) => self.set(input, Some(gpus.count), "GPUs seen", &gpus.from),
            (None, Some(size)) => self.set_typed(input, size),
            (None, None) => false,
        }
    }

    pub fn adopt_currency(&mut self, code: Option<&str>) {
        let Some(currency) = code.and_then(Currency::parse) else {
            return;
        };
        if currency != self.after.currency {
            self.warn(text!(
                "The currency becomes {}, as in the file. Amounts that are now in {} are not \
                 converted: check them.",
                currency.code(),
                self.after.currency.code()
            ));
        }
        self.currency = Some(currency.code().into());
        self.after.currency = currency;
    }

    /// Whether there is a bill that the user paid, and the input took its rate.
    pub fn set_rate_paid(&mut self, input: InputRef, measures: &Measures) -> bool {
        let Some(bill) = &measures.costs else {
            return false;
        };
        let is_taken = self.set(input, bill.rate, "the rate that you paid", &bill.from);
        if is_taken {
            self.adopt_currency(bill.currency.as_deref());
        }
        is_taken
    }

    /// Job hours a year as % of `paid_hours`, which is `None` while the fleet's size is unknown.
    pub fn job_share(&mut self, jobs: &JobTotals, paid_hours: Option<f64>) -> Option<f64> {
        if paid_hours.is_none() {
            self.warn(text!(
                "The share of paid hours that jobs hold needs the fleet's size: type it under “GPUs \
                 in the fleet”."
            ));
        }
        if jobs.from.hours.is_none() {
            self.warn(text!(
                "The jobs have no dates: set the period that the list covers."
            ));
        }
        Some(100.0 * jobs.gpu_hours / jobs.from.hours? * HOURS_A_YEAR / paid_hours?)
    }
}
