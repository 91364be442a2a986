//! A loan's schedule, declared on the graph, against the textbook's closed forms.

use formula::Unit::{Count, Money, Months, Percent};
use formula::{Builder, Expr, Fold, Formula, Input, InputRef};
use model::analysis::sampling::Samples;
use model::scenario::{Moves, Range, Scenario};
use sweep::engines::Engines;
use sweep::job::Measure;

use crate::back_ends::{Grid, axis, calculator};

const BORROWED: f64 = 10_000.0;

/// Over rates of 0 to 24% a year, and terms of 1 to 37 months. It also gives the budget's handle.
fn loan() -> (Grid, InputRef) {
    let mut b = Builder::default();
    b.group("The loan");
    let borrowed = Input::new(Money, "borrowed", "Borrowed", BORROWED).declare(&mut b);
    let budget = Input::new(Money, "budget", "Budget for interest", 1000.0).declare(&mut b);
    let rate = Input::new(Percent, "rate", "Rate", 6.0).declare(&mut b);
    let term = Input::new(Months, "term", "Term", 12.0)
        .limits(1.0, 48.0)
        .declare(&mut b);
    let discount = (1.0 + rate / 12.0).power(-1.0);
    let payment = b
        .output(Money, "payment", "Payment")
        .is(borrowed / discount.series(term));

    let month = b.months(term, 48);
    let opening = b.previous();
    let interest = b
        .step(Money, "interest", "Interest")
        .each_month(opening * rate / 12.0);
    let lenders_cash = b
        .step(Money, "lenders_cash", "Lender's cash")
        .each_month(month.select(payment, 0.0 - borrowed));
    let balance = b
        .step(Money, "balance", "Balance")
        .each_month(opening + interest - lenders_cash);
    b.carry(opening, balance);
    let under_half = b
        .step(Count, "under_half", "Month")
        .each_month(balance.below(borrowed * 0.49).select(month, Expr::none()));

    let total_interest = b
        .output(Money, "total_interest", "Total interest")
        .is(interest.fold(Fold::Sum));
    b.output(Money, "peak_debt", "Peak debt")
        .is(balance.fold(Fold::Greatest));
    b.output(Count, "half_repaid", "Half repaid in month")
        .may_be(under_half.fold(Fold::Least));
    b.output(Percent, "yield", "Lender's yield")
        .may_be(lenders_cash.fold(Fold::RateOfReturn));
    let spare = b
        .output(Money, "spare", "Budget left")
        .is(budget - total_interest);
    let (x, y) = (axis(rate, 0.0, 6.0, 5), axis(term, 1.0, 9.0, 5));
    (
        Grid {
            calculator: calculator(b, spare),
            x,
            y,
            cells: 5,
        },
        budget,
    )
}

fn payment(percent: f64, term: f64) -> f64 {
    match percent / 1200.0 {
        0.0 => BORROWED / term,
        rate => BORROWED * rate / (1.0 - (1.0 + rate).powf(-term)),
    }
}

#[test]
fn every_back_end_gives_the_schedules_figures() {
    loan().0.assert_all_give(|id, percent, term| {
        let interest = payment(percent, term) * term - BORROWED;
        // What is owed is what the payments still to come would borrow.
        let owed = |month: f64| BORROWED * payment(percent, term) / payment(percent, term - month);
        match id {
            "payment" => Some(payment(percent, term)),
            "total_interest" => Some(interest),
            "peak_debt" => Some(BORROWED),
            "half_repaid" => (1..)
                .map(f64::from)
                .find(|&month| owed(month) < BORROWED * 0.49),
            "yield" => Some(100.0 * ((1.0 + percent / 1200.0).powi(12) - 1.0)),
            _ => Some(1000.0 - interest),
        }
    });
}

#[test]
fn a_result_of_the_months_can_be_sampled() {
    let (grid, budget) = loan();
    let mut scenario = Scenario::new(grid.calculator);
    scenario
        .set_range(
            budget,
            Some(Range {
                low: 1000.0,
                high: 3000.0,
                moves: Moves::Alone,
            }),
        )
        .unwrap();
    let job = grid.job(Measure::Chance(
        grid.calculator.decision,
        Samples::draw(&scenario, 1100),
    ));
    let scalar = (
        "scalar",
        (0..grid.cells).flat_map(|row| job.exact_row(row)).collect(),
    );
    let [batch, shader] = Grid::on_both_engines(&mut Engines::default(), &job);
    for (back_end, cells) in [scalar, batch, shader] {
        for (index, cell) in cells.into_iter().enumerate() {
            let (percent, term) = (6.0 * (index % 5) as f64, 1.0 + 9.0 * (index / 5) as f64);
            // The budget is a right triangle that falls from 1,000 to 3,000.
            let interest = (payment(percent, term) * term - BORROWED).clamp(1000.0, 3000.0);
            let want = 100.0 * ((3000.0 - interest) / 2000.0).powi(2);
            assert!(
                (cell.unwrap() - want).abs() < 0.3,
                "{back_end}: {cell:?} is not {want}"
            );
        }
    }
}
