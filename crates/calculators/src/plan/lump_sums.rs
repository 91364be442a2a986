//! The repayments that cover leaves out.

use formula::{Evaluation, Text};
use model::report::messages::shortened;

use super::Plan;

/// Less than this is what rounding leaves of a loan that is paid off.
const LEAST_LUMP_SUM: f64 = 0.5;
/// The verdict gives it, and must leave room for the inputs on a phone.
const LONGEST_TITLE: usize = 50;

/// What is left of a loan when its term or its batch's life ends.
pub struct LumpSum {
    pub batch: Text,
    pub month: f64,
    pub amount: f64,
    /// For debt service, in the quarter that it falls in.
    pub available: f64,
}

impl Plan {
    pub fn lump_sums(&self, now: &Evaluation) -> Vec<LumpSum> {
        let available = now.months(self.covenant.available_so_far);
        let of_each_batch = self.batches_in(now).iter().filter_map(|batch| {
            let month = now.value(batch.loan.last_month).max(0.0) as usize;
            let amount = *now.months(batch.loan.lump_sum).get(month)?;
            (amount >= LEAST_LUMP_SUM).then(|| LumpSum {
                batch: shortened(&now.row_title(batch.inputs.row), LONGEST_TITLE),
                month: month as f64,
                amount,
                available: available[month.next_multiple_of(3).min(available.len() - 1)],
            })
        });
        of_each_batch.collect()
    }
}
