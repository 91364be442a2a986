//! Blocks of rows that a person has put above or below a bill's sales: a summary of them, or costs and profit.

use super::totals::{Shape, Sum, UNMATCHED_TOTAL, Verdict};
use crate::account::{Reason, TOTALS};
use crate::doubt::MATERIAL;

const LIKELY_SUMMARY: Reason =
    Reason::doubtful("rows that together equal the sum of all the others").reversible();
const COSTS: Reason = Reason::doubtful("costs and profit below the sales").reversible();
/// Among fewer sales, two parts may be equal by chance.
const FEWEST_SUMMARISED: usize = 6;
const MOST_REPEATS: f64 = 5.0;

pub fn set_aside(rows: &[Shape], verdicts: &mut [Verdict]) {
    set_costs_aside(rows, verdicts);
    set_a_summary_aside(rows, verdicts);
    doubt_a_partial_total(rows, verdicts);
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

fn sum_of(rows: &[Shape], places: &[usize]) -> Sum {
    let mut sum = Sum::default();
    places.iter().for_each(|&at| sum.add(&rows[at]));
    sum
}

/// A summary by month or by customer repeats the hours and the money of all other rows, though no one row does.
fn set_a_summary_aside(rows: &[Shape], verdicts: &mut [Verdict]) {
    let counted = Vec::from_iter((0..rows.len()).filter(|&at| verdicts[at].is_counted()));
    let upwards = Vec::from_iter(counted.iter().rev().copied());
    let found = summary_at_the_end(rows, &counted).or_else(|| summary_at_the_end(rows, &upwards));
    if let Some((summary, reason)) = found {
        summary
            .iter()
            .for_each(|&at| verdicts[at] = Verdict::LeftOut(reason));
    }
}

fn summary_at_the_end<'a>(
    rows: &[Shape],
    counted: &'a [usize],
) -> Option<(&'a [usize], &'static Reason)> {
    let all = sum_of(rows, counted);
    let mut sales = Sum::default();
    counted.iter().find_map(|&at| {
        sales.add(&rows[at]);
        let rest = &counted[sales.rows..];
        // There may be several summaries, each with a total of its own.
        let times = (all.hours / sales.hours).round();
        if !(2..sales.rows).contains(&rest.len())
            || !(2.0..=MOST_REPEATS).contains(&times)
            || !all.agree(sales.hours, (all.hours - sales.hours) / (times - 1.0))
        {
            return None;
        }
        let repeats_money = all.agree(sales.amount, (all.amount - sales.amount) / (times - 1.0));
        let is_thinner = rest.iter().all(|&at| sales.is_thicker_than(&rows[at]));
        let is_one_short_block =
            times == 2.0 && sales.rows >= FEWEST_SUMMARISED.max(2 * rest.len());
        match (repeats_money, is_thinner, is_one_short_block) {
            (true, true, _) => Some((rest, &TOTALS)),
            (true, false, true) | (false, true, true) => Some((rest, &LIKELY_SUMMARY)),
            _ => None,
        }
    })
}

/// A bill's only total may add up a summary that no longer agrees with the sales above it.
fn doubt_a_partial_total(rows: &[Shape], verdicts: &mut [Verdict]) {
    let mut totals = (0..rows.len()).filter(|&at| verdicts[at] == Verdict::LeftOut(&TOTALS));
    let (Some(total), None) = (totals.next(), totals.next()) else {
        return;
    };
    let counted = Vec::from_iter((0..total).filter(|&at| verdicts[at].is_counted()));
    let above = sum_of(rows, &counted);
    let is_last = rows[total + 1..].iter().all(|row| row.hours.is_none());
    if is_last
        && rows[total]
            .hours
            .is_some_and(|hours| hours < above.hours * (1.0 - MATERIAL))
    {
        verdicts[total] = Verdict::LeftOut(&UNMATCHED_TOTAL);
    }
}
