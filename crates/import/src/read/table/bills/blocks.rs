//! Blocks of rows that a person has put above or below a bill's sales: a summary of them, or costs and profit.

use super::totals::{Shape, Sum, Verdict};
use crate::account::{Reason, TOTALS};

const LIKELY_SUMMARY: Reason =
    Reason::doubtful("rows that together equal the sum of all the others").reversible();
const COSTS: Reason = Reason::doubtful("costs and profit below the sales").reversible();
/// Among fewer sales, two parts may be equal by chance.
const FEWEST_SUMMARISED: usize = 6;

pub fn set_aside(rows: &[Shape], verdicts: &mut [Verdict]) {
    set_costs_aside(rows, verdicts);
    set_a_summary_aside(rows, verdicts);
}

/// Under a subtotal, a negative amount is a discount. Only the word below it makes it a cost.
fn set_costs_aside(rows: &[Shape], verdicts: &mut [Verdict]) {
    let mut is_above_profit = false;
    for (row, verdict) in rows.iter().zip(verdicts).rev() {
        let is_only_an_amount = row.hours.is_none() && row.filled.count_ones() <= 1;
        let is_counted = verdict.is_counted();
        is_above_profit =
            is_only_an_amount && (row.wording.profit || (is_above_profit && is_counted));
        if is_above_profit && is_counted {
            *verdict = Verdict::LeftOut(&COSTS);
        }
    }
}

/// A summary by month or by customer repeats the hours and the money of all other rows, though no one row does.
fn set_a_summary_aside(rows: &[Shape], verdicts: &mut [Verdict]) {
    let counted = Vec::from_iter((0..rows.len()).filter(|&at| verdicts[at].is_counted()));
    let sum_of = |places: &[usize]| {
        let mut sum = Sum::default();
        places.iter().for_each(|&at| sum.add(&rows[at]));
        sum
    };
    let (all, mut above) = (sum_of(&counted), Sum::default());
    let halfway = counted.iter().position(|&at| {
        above.add(&rows[at]);
        above.amount > 0.0
            && all.agree(above.amount, all.amount - above.amount)
            && all.agree(above.hours, all.hours - above.hours)
    });
    let Some(halfway) = halfway else { return };
    let mut parts: [_; 2] = counted.split_at(halfway + 1).into();
    parts.sort_by_key(|part| part.len());
    let (summary, sales) = (parts[0], sum_of(parts[1]));
    let reason = match summary.len() {
        count if count < 2 || count == sales.rows => return,
        _ if summary.iter().all(|&at| sales.is_thicker_than(&rows[at])) => &TOTALS,
        count if sales.rows >= FEWEST_SUMMARISED.max(2 * count) => &LIKELY_SUMMARY,
        _ => return,
    };
    summary
        .iter()
        .for_each(|&at| verdicts[at] = Verdict::LeftOut(reason));
}
