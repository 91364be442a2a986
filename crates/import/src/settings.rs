//! What no file says, and the user may: the idle threshold, the fleet's size, and the like.

use super::measure::Measures;
use super::records::Outcome;
use super::screen::{Answers, Field};
use gpu_breakeven::formula::{Input, Unit};
use gpu_breakeven::report::{Text, messages};
use gpu_breakeven::scenario::typed;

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

/// The first is within what Prometheus keeps by default.
const EXPORT_DAYS: [u32; 5] = [14, 1, 7, 30, 90];

/// A number that the user may type, and when it is of any use.
struct Number {
    input: Input,
    applies: fn(&Measures) -> bool,
}

fn numbers() -> [Number; 3] {
    let number = |unit, id, label, help, (min, max), applies| Number {
        input: Input::new(unit, id, label, 0.0, help).limits(min, max),
        applies,
    };
    [
        number(
            Unit::Count,
            "fleet_size",
            "GPUs in the fleet",
            "The files do not say. A share of paid hours needs it",
            (1.0, 1e7),
            |all| all.gpus.is_none() && (all.jobs.is_some() || all.sales.is_some()),
        ),
        number(
            Unit::Percent,
            "threshold",
            "Idle threshold, %",
            "A GPU is in use while its utilization is above this",
            (0.0, 99.0),
            |all| {
                all.gpus
                    .as_ref()
                    .is_some_and(|gpus| gpus.total.busy.value().is_some())
            },
        ),
        number(
            Unit::Count,
            "largest_batch",
            "Largest batch",
            "The most requests that the server runs at once (max-num-seqs in vLLM)",
            (1.0, 1e6),
            |all| {
                all.serving.is_some() && all.tokens().is_none_or(|tokens| tokens.output.is_none())
            },
        ),
    ]
}

pub struct Settings<'a> {
    pub typed: &'a Answers,
    pub decimal_comma: bool,
}

impl Settings<'_> {
    /// Whether the setting describes the data, and so goes when the data does.
    pub fn is_for_files(id: &str) -> bool {
        id == "failures" || numbers().iter().any(|number| number.input.id == id)
    }

    fn text(&self, id: &str) -> &str {
        self.typed
            .iter()
            .find(|(key, _)| key == id)
            .map_or("", |(_, text)| text.trim())
    }

    fn read(&self, input: &Input) -> Result<Option<f64>, Text> {
        match typed::read(
            self.text(input.id),
            if self.decimal_comma { ',' } else { '.' },
            &[],
        ) {
            Ok(value) => input
                .check(value)
                .map(Some)
                .map_err(|fault| messages::fault(input, fault)),
            Err(typed::Unreadable::Empty) => Ok(None),
            Err(cause) => Err(messages::unreadable(cause)),
        }
    }

    pub fn number(&self, id: &str) -> Option<f64> {
        self.read(&numbers().iter().find(|number| number.input.id == id)?.input)
            .ok()?
    }

    pub fn threshold(&self) -> f64 {
        self.number("threshold").unwrap_or(THRESHOLD)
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
            .find(|days| days.to_string() == self.text("export_days"))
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
            id: "export_days".into(),
            label: "Period for the commands".into(),
            options: choices.map(option).into(),
            value: self.export_days().to_string(),
            ..Field::default()
        }
    }

    /// The settings that bear on these measures.
    pub fn fields(&self, measures: &Measures) -> Vec<Field> {
        let field = |Number { input, .. }: &Number| Field {
            id: input.id.into(),
            label: input.label.into(),
            help: input.help.into(),
            value: match (input.id, self.text(input.id)) {
                ("threshold", "") => THRESHOLD.to_string(),
                (_, text) => text.into(),
            },
            fault: self.read(input).err().unwrap_or_default(),
            ..Field::default()
        };
        let mut fields: Vec<_> = numbers()
            .iter()
            .filter(|number| (number.applies)(measures))
            .map(field)
            .collect();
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
