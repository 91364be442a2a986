//! Regroups sums, so that the terms which many cells or samples share are added only once.

use formula::Operation::{Add, Subtract};

use crate::plan::{COLUMN, Cell, MONTH, ROW, SAMPLE, Source, ValueId, Varies};
use crate::values::Values;

#[derive(Clone, Copy)]
struct Term {
    value: ValueId,
    varies: Varies,
    is_added: bool,
}

/// Turns `a - b - c > 0` into `a > b + c`, where `b` and `c` are what a whole row or column shares.
pub fn above_zero(values: &mut Values, decision: ValueId) -> Cell {
    let mut terms = terms(values, decision, &|_| true);
    let lacking = |axis: Varies| terms.iter().filter(|term| term.varies & axis == 0).count();
    let axis = if lacking(ROW) > lacking(COLUMN) {
        ROW
    } else {
        COLUMN
    };
    terms.sort_by_key(|term| (term.varies.count_ones(), !term.is_added));
    let (mut shared, own): (Vec<_>, Vec<_>) =
        terms.into_iter().partition(|term| term.varies & axis == 0);
    shared.iter_mut().for_each(|term| term.is_added ^= true);
    Cell::CountAbove(total(values, own), total(values, shared))
}

/// A month's sum as what the cell decides, plus what the sample decides, plus the terms that need both.
pub fn regrouped(values: &mut Values, sum: ValueId) -> ValueId {
    let needs_both = |varies: Varies| varies & SAMPLE != 0 && varies & (COLUMN | ROW) != 0;
    if values[sum].varies & MONTH == 0 || !needs_both(values[sum].varies) {
        return sum;
    }
    let (mut of_both, mut of_one): (Vec<_>, Vec<_>) = terms(values, sum, &needs_both)
        .into_iter()
        .partition(|term| needs_both(term.varies));
    // With its first term added, a sum is the same value whether it is added or taken away.
    let is_added = of_one.first().is_none_or(|first| first.is_added);
    of_one
        .iter_mut()
        .for_each(|term| term.is_added ^= !is_added);
    let (of_sample, of_cell) = of_one.into_iter().partition(|it| it.varies & SAMPLE != 0);
    let [of_cell, of_sample] = [of_cell, of_sample].map(|terms| total(values, terms));
    let value = values.binary(Add, of_cell, of_sample);
    let varies = values[value].varies;
    of_both.insert(
        0,
        Term {
            value,
            varies,
            is_added,
        },
    );
    of_both.sort_by_key(|term| !term.is_added);
    total(values, of_both)
}

/// The terms of a sum, and of the sums within it whose variation passes `opens`.
fn terms(values: &Values, sum: ValueId, opens: &dyn Fn(Varies) -> bool) -> Vec<Term> {
    let varies = values[sum].varies;
    match values[sum].source {
        Source::Binary(operation @ (Add | Subtract), a, b) if opens(varies) => {
            let [first, mut second] = [a, b].map(|operand| terms(values, operand, opens));
            for term in &mut second {
                term.is_added ^= operation == Subtract;
            }
            [first, second].concat()
        }
        _ => vec![Term {
            value: sum,
            varies,
            is_added: true,
        }],
    }
}

fn total(values: &mut Values, terms: Vec<Term>) -> ValueId {
    let zero = values.constant(0.0);
    terms.into_iter().fold(zero, |sum, term| {
        values.binary(if term.is_added { Add } else { Subtract }, sum, term.value)
    })
}
