//! What no file says, and the user may: the idle threshold, the fleet's size, and the like.

use super::measure::Measures;
use super::records::Outcome;
use super::screen::{Answers, Field};
use formula::Text;
use formula::{Input, InputRef, Unit};
use model::report::messages;
use model::scenario::{Scenario, typed};

const THRESHOLD: f64 = 5.0;

const FAILURES: [(&str, &str, &[Outcome]); 4] = [
    ("failed", "Failed jobs only", &[Outcome::Failed]),
    (
        "timeout",
        "Failed and out of time",
        &[Outcome::Failed, Outcome::Timeout],
    ),
    (
        "cancelled",
        "Failed and cancelled",
        &[Outcome::Failed, Outcome::Cancelled],
    ),
    (
        "all",
        "Failed, out of time and cancelled",
        &[Outcome::Failed, Outcome::Timeout, Outcome::Cancelled],
    ),
];

const EXPORT_FIELD: &str = "export_days";
/// The first is within what Prometheus keeps by default.
const EXPORT_DAYS: [u32; 5] = [14, 1, 7, 30, 90];

/// A number that the user may type.
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    FleetSize,
    Threshold,
    LargestBatch,
}

impl Number {
    const ALL: [Self; 3] = [Self::FleetSize, Self::Threshold, Self::LargestBatch];

    fn input(self) -> Input {
        match self {
            Self::FleetSize => Input::new(Unit::Count, "fleet_size", "GPUs in the fleet", 1.0)
                .help("The files do not say. A share of paid hours needs it")
                .limits(1.0, 1e7),
            Self::Threshold => {
                Input::new(Unit::Percent, "threshold", "Idle threshold, %", THRESHOLD)
                    .help("A GPU is in use while its utilization is above this")
                    .limits(0.0, 99.0)
            }
            Self::LargestBatch => Input::new(Unit::Count, "largest_batch", "Largest batch", 1.0)
                .help("The most requests that the server runs at once (max-num-seqs in vLLM)")
                .limits(1.0, 1e6),
        }
    }

    fn bears_on(self, all: &Measures) -> bool {
        match self {
            Self::FleetSize => all.gpus.is_none() && (all.jobs.is_some() || all.sales.is_some()),
            Self::Threshold => all
                .gpus
                .iter()
                .any(|gpus| gpus.total.busy.value().is_some()),
            Self::LargestBatch => {
                all.serving.is_some() && all.tokens().is_none_or(|it| it.output.is_none())
            }
        }
    }
}

pub struct Settings<'a> {
    pub typed: &'a Answers,
    pub decimal_comma: bool,
}

impl Settings<'_> {
    /// Whether the setting describes the fleet in the files, and so goes when they do.
    pub fn is_for_files(id: &str) -> bool {
        id != EXPORT_FIELD
    }

    fn text(&self, id: &str) -> &str {
        self.typed
            .iter()
            .find(|(key, _)| key == id)
            .map_or("", |(_, text)| text.trim())
    }

    fn read(&self, id: &str, input: &Input, currency: &[&str]) -> Result<Option<f64>, Text> {
        let mark = if self.decimal_comma { ',' } else { '.' };
        match typed::read(input, self.text(id), mark, currency) {
            Ok(value) => input
                .check(value)
                .map(Some)
                .map_err(|fault| messages::fault(input, fault)),
            Err(typed::Unreadable::Empty) => Ok(None),
            Err(cause) => Err(messages::unreadable(cause)),
        }
    }

    /// The field, and its value if that can be used.
    fn field(&self, id: &str, input: &Input, currency: &[&str]) -> (Field, Option<f64>) {
        let (value, fault) = match self.read(id, input, currency) {
            Ok(value) => (value, Text::default()),
            Err(fault) => (None, fault),
        };
        let field = Field {
            id: id.into(),
            label: input.label.into(),
            help: input.help.into(),
            value: self.text(id).into(),
            fault,
            ..Field::default()
        };
        (field, value)
    }

    pub fn number(&self, number: Number) -> Option<f64> {
        let input = number.input();
        self.field(input.id, &input, &[]).1
    }

    /// One of a calculator's own inputs, asked for beside the files.
    pub fn price(&self, scenario: &Scenario, input: InputRef) -> (Field, Option<f64>) {
        let (declared, currency) = (scenario.input(input), scenario.currency.code());
        let id = format!("{}.{}", scenario.calculator.id, declared.id);
        let (mut field, value) = self.field(&id, declared, &[currency, "$", "€", "£"]);
        let money = if declared.unit.is_money() {
            currency
        } else {
            ""
        };
        let unit = [money, declared.suffix].join(" ");
        field.label = format!("{}, {}", declared.label, unit.trim());
        if let Some(leader) = declared.follows.map(|follows| follows.leader()) {
            field.help = match scenario[leader].value {
                1.0 => format!("For one GPU. {}", declared.help),
                gpus => format!("For all {gpus} GPUs. {}", declared.help),
            };
        }
        (field, value)
    }

    pub fn threshold(&self) -> f64 {
        self.number(Number::Threshold).unwrap_or(THRESHOLD)
    }

    fn failure_choice(&self) -> (&'static str, &'static str, &'static [Outcome]) {
        FAILURES
            .into_iter()
            .find(|choice| choice.0 == self.text("failures"))
            .unwrap_or(FAILURES[0])
    }

    /// The endings that count as a failure.
    pub fn failures(&self) -> &'static [Outcome] {
        self.failure_choice().2
    }

    pub fn export_days(&self) -> u32 {
        EXPORT_DAYS
            .into_iter()
            .find(|days| days.to_string() == self.text(EXPORT_FIELD))
            .unwrap_or(EXPORT_DAYS[0])
    }

    pub fn export_field(&self) -> Field {
        let mut choices = EXPORT_DAYS;
        choices.sort_unstable();
        let option = |days: u32| {
            (
                days.to_string(),
                if days == 1 {
                    "1 day".into()
                } else {
                    format!("{days} days")
                },
            )
        };
        Field {
            id: EXPORT_FIELD.into(),
            label: "Period for the commands".into(),
            options: choices.map(option).into(),
            value: self.export_days().to_string(),
            ..Field::default()
        }
    }

    /// The settings that bear on these measures.
    pub fn fields(&self, measures: &Measures) -> Vec<Field> {
        let field = |number: Number| {
            let input = number.input();
            let (mut field, _) = self.field(input.id, &input, &[]);
            if number == Number::Threshold && field.value.is_empty() {
                field.value = THRESHOLD.to_string();
            }
            field
        };
        let numbers = Number::ALL.into_iter().filter(|it| it.bears_on(measures));
        let mut fields: Vec<_> = numbers.map(field).collect();
        fields.extend(measures.jobs.is_some().then(|| Field {
            id: "failures".into(),
            label: "Count as lost work".into(),
            help: "Cancelled jobs are often stopped on purpose, and those out of time often save their work".into(),
            options: FAILURES.map(|(value, words, _)| (value.into(), words.into())).into(),
            value: self.failure_choice().0.into(),
            ..Field::default()
        }));
        fields
    }
}
