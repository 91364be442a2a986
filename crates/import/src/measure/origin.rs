//! The files that a measure comes from, and the doubts about them.

use super::period::Covered;
use crate::calendar::Period;
use crate::doubt::Doubt;
use crate::records::Records;

/// A file's name and its records.
pub type Named<'a> = (&'a str, &'a Records);

/// Where figures came from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub files: String,
    pub period: Option<Period>,
    /// The hours of the period that lie between stretches of data.
    pub missing_hours: f64,
    /// % of the period that the data covers.
    pub coverage: Option<f64>,
    pub doubts: Vec<Doubt>,
    /// Why the figures may be off, where no choice can settle it.
    pub cautions: Vec<String>,
}

impl Origin {
    pub fn new(files: &[Named], holds: impl Fn(&Records) -> bool, period: Option<Period>) -> Self {
        let own = || files.iter().filter(|(_, records)| holds(records));
        let names: Vec<_> = own().map(|(name, _)| *name).collect();
        let cautions = own().flat_map(|(name, records)| {
            let warnings = records.account.warnings.iter();
            warnings.map(move |words| format!("{name}: {words}"))
        });
        let files = match names.as_slice() {
            [first, _, _, ..] => format!("{first} and {} more files", names.len() - 1),
            few => few.join(" and "),
        };
        Self {
            cautions: cautions.collect(),
            files,
            period,
            ..Self::default()
        }
    }

    /// For data that holds no trace of its own gaps, so that only `stretches` can be taken as covered.
    pub fn over(files: &[Named], holds: impl Fn(&Records) -> bool, stretches: &[Period]) -> Self {
        let period = Period::covering(stretches.iter().copied());
        let missing_hours = stretches
            .windows(2)
            .map(|pair| {
                Period {
                    start: pair[0].end,
                    end: pair[1].start,
                }
                .hours()
            })
            .sum();
        let coverage = period
            .filter(|_| stretches.len() > 1)
            .map(|period| 100.0 * (1.0 - missing_hours / period.hours()));
        Self {
            missing_hours,
            coverage,
            ..Self::new(files, holds, period)
        }
    }

    pub fn covering(files: &[Named], holds: impl Fn(&Records) -> bool, covered: &Covered) -> Self {
        Self {
            doubts: Vec::from_iter(covered.doubt.clone()),
            ..Self::over(files, holds, &covered.stretches)
        }
    }

    /// The hours that a total stands for.
    pub fn hours(&self) -> Option<f64> {
        self.period
            .map(|period| period.hours() - self.missing_hours)
    }

    pub fn words(&self) -> String {
        let period = self.period.map_or("no dates".into(), Period::name);
        let coverage = self.coverage.map_or(String::new(), |share| {
            format!(", {:.0}% covered", (share + 0.01).floor())
        });
        format!("{}, {period}{coverage}", self.files)
    }
}
