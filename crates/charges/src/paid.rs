//! The GPUs that were paid for, whether or not a group held them.

use serde::{Deserialize, Serialize};

use crate::{Charges, Policy, Warning};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paid {
    /// Of each type.
    pub counts: Vec<f64>,
    /// The rest of the fleet.
    pub others: f64,
    pub weight_of_others: f64,
}

impl Charges {
    /// Whether the fleet's size alone is too little to weigh the hours that were paid for.
    pub fn needs_counts(&self) -> bool {
        self.types
            .windows(2)
            .any(|pair| pair[0].weight != pair[1].weight)
    }

    /// The sum of the types' counts, if all are known and their weights differ.
    pub fn counted_gpus(&self) -> Option<f64> {
        let counts = self.types.iter().map(|it| it.count);
        counts.sum::<Option<f64>>().filter(|_| self.needs_counts())
    }

    /// The fleet's size less those.
    pub fn uncounted_gpus(&self) -> Option<f64> {
        Some(self.fleet_size? - self.counted_gpus()?)
    }

    /// The rest may be of a type that nobody held, or a count may be mistyped.
    pub(crate) fn about_uncounted_gpus(&self) -> Option<Warning> {
        let rest = self
            .uncounted_gpus()
            .filter(|rest| *rest > 0.0 && self.policy == Policy::Centre)?;
        Some(Warning::new(format!(
            "The GPUs by type add up to {}, not the fleet’s {}. The other {rest} count at a weight of 1.",
            self.counted_gpus()?,
            self.fleet_size?
        )))
    }

    pub fn paid(&self) -> Option<Paid> {
        if self.needs_counts() {
            let counts: Vec<f64> = self
                .types
                .iter()
                .map(|it| it.count)
                .collect::<Option<_>>()?;
            let others = self.uncounted_gpus().unwrap_or(0.0).max(0.0);
            return Some(Paid {
                counts,
                others,
                weight_of_others: 1.0,
            });
        }
        let size = self.fleet_size?;
        let mut counts: Vec<_> = self
            .types
            .iter()
            .map(|it| it.count.unwrap_or(0.0))
            .collect();
        if let [only] = counts.as_mut_slice() {
            *only = size;
        } else if counts.iter().sum::<f64>() > size {
            counts.fill(0.0);
        }
        Some(Paid {
            others: size - counts.iter().sum::<f64>(),
            weight_of_others: self.types.first().map_or(1.0, |it| it.weight),
            counts,
        })
    }

    pub fn weighted_hours_paid_for(&self) -> Option<f64> {
        let paid = self.paid()?;
        let of_types = paid
            .counts
            .iter()
            .zip(&self.types)
            .map(|(count, it)| count * it.weight);
        Some((of_types.sum::<f64>() + paid.others * paid.weight_of_others) * self.period.hours)
    }
}
