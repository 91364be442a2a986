//! The GPUs that were paid for, whether or not a group held them.

use serde::{Deserialize, Serialize};

use crate::Charges;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paid {
    /// Of each type.
    pub counts: Vec<f64>,
    /// The rest of the fleet.
    pub others: f64,
    pub weight_of_others: f64,
}

impl Charges {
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
