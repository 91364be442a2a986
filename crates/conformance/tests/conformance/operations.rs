//! Every operation at its edges: zero, below zero, equal operands, a ratio of one, and none.

use formula::Unit::{Months, Number};
use formula::{Builder, Expr, Fold, Formula, Input, InputRef, Node, Operation};

use crate::back_ends::{Grid, axis, calculator};

fn free(b: &mut Builder, id: &'static str) -> InputRef {
    Input::new(Number, id, id, 1.0)
        .limits(-100.0, 100.0)
        .declare(b)
}

fn arithmetic() -> Grid {
    let mut b = Builder::default();
    b.group("Operands");
    let (x, y) = (free(&mut b, "x"), free(&mut b, "y"));
    let sum = b.output(Number, "add", "").is(x + y);
    // None where y is not above zero, and where x is not.
    let ratio = b.output(Number, "divide", "").may_be(x / y);
    let inverse = b.step(Number, "inverse", "").may_be(y / x);
    let formulas: [(_, Expr); 19] = [
        ("subtract", x - (y - 1.0)),
        ("multiply", x * (y + x)),
        ("min", x.min(y)),
        ("max", x.max(y)),
        ("less", x.below(y)),
        ("equal", x.equals(y)),
        ("equal_none", ratio.equals(x)),
        ("select", x.select(y, -3.0)),
        ("add_none", ratio + x),
        ("times_none", ratio * (0.0 * x)),
        ("min_none", ratio.min(y)),
        ("max_none", y.max(ratio)),
        ("less_none", ratio.below(x)),
        ("over_none", x / ratio),
        ("otherwise", ratio.otherwise(x - y)),
        ("otherwise_none", ratio.otherwise(inverse)),
        ("select_on_none", ratio.select(x, y)),
        ("select_past_none", x.below(y).select(ratio, y)),
        ("select_none", x.below(y).select(Expr::none(), x)),
    ];
    for (id, formula) in formulas {
        b.output(Number, id, "").may_be(formula);
    }
    Grid {
        calculator: calculator(b, sum),
        x: axis(x, -2.0, 1.0, 5),
        y: axis(y, -2.0, 1.0, 5),
        cells: 5,
    }
}

#[test]
fn arithmetic_and_none() {
    arithmetic().assert_all_give(|id, x, y| {
        let over = |a: f64, b: f64| (b > 0.0).then(|| a / b);
        let ratio = over(x, y);
        match id {
            "add" => Some(x + y),
            "divide" => ratio,
            "subtract" => Some(x - y + 1.0),
            "multiply" => Some(x * y + x * x),
            "min" => Some(if x < y { x } else { y }),
            "max" => Some(if x < y { y } else { x }),
            "less" => Some(f64::from(x < y)),
            "equal" => Some(f64::from(x == y)),
            "equal_none" => Some(f64::from(ratio? == x)),
            "select" => Some(if x == 0.0 { -3.0 } else { y }),
            "add_none" => Some(ratio? + x),
            "times_none" => ratio.and(Some(0.0)),
            "min_none" => Some(ratio?.min(y)),
            "max_none" => Some(ratio?.max(y)),
            "less_none" => Some(f64::from(ratio? < x)),
            "over_none" => over(x, ratio?),
            "otherwise" => ratio.or(Some(x - y)),
            "otherwise_none" => ratio.or(over(y, x)),
            "select_on_none" => Some(if ratio? == 0.0 { y } else { x }),
            "select_past_none" if x < y => ratio,
            "select_past_none" => Some(y),
            "select_none" => (x >= y).then_some(x),
            _ => unreachable!("{id}"),
        }
    });
}

fn roundings() -> Grid {
    let mut b = Builder::default();
    b.group("Operands");
    let (x, y) = (free(&mut b, "x"), free(&mut b, "y"));
    let floor = b.output(Number, "floor", "").is((x * 0.5 + 1.0).floor());
    b.output(Number, "ceil", "")
        .is(2.0 * (x * 0.5 - 1.0).ceil());
    b.output(Number, "down", "").may_be((x * 7.0 / y).floor());
    b.output(Number, "up", "").may_be((x * 7.0 / y).ceil());
    Grid {
        calculator: calculator(b, floor),
        x: axis(x, -3.0, 1.0, 9),
        y: axis(y, -1.0, 1.0, 9),
        cells: 9,
    }
}

#[test]
fn rounding_on_and_between_whole_numbers_either_side_of_zero() {
    roundings().assert_all_give(|id, x, y| {
        let (x, y) = (x as i32, y as i32);
        let whole = match id {
            "floor" => Some(x.div_euclid(2) + 1),
            "ceil" => Some(2 * ((x + 1).div_euclid(2) - 1)),
            "down" => (y > 0).then(|| (x * 7).div_euclid(y)),
            _ => (y > 0).then(|| (x * 7 + y - 1).div_euclid(y)),
        };
        whole.map(f64::from)
    });
}

fn powers(first_base: f64, stride: f64) -> Grid {
    let mut b = Builder::default();
    b.group("Operands");
    let base = Input::new(Number, "base", "Base", 1.0)
        .above_zero()
        .declare(&mut b);
    let terms = free(&mut b, "terms");
    let power = b.output(Number, "power", "").is(base.power(terms));
    b.output(Number, "negative_power", "")
        .is(base.power(-1.0 * terms / 12.0));
    b.output(Number, "series", "").is(base.series(terms));
    Grid {
        calculator: calculator(b, power),
        x: axis(base, first_base, stride, 5),
        y: axis(terms, 0.0, 3.0, 5),
        cells: 5,
    }
}

#[test]
fn powers_and_series_at_and_beside_a_ratio_of_one() {
    // The second stride is about that of a month's discount at 0.01% a year.
    for stride in [0.25, 0.5f64.powi(17)] {
        powers(1.0 - 2.0 * stride, stride).assert_all_give(|id, base, terms| match id {
            "power" => Some(base.powi(terms as i32)),
            "negative_power" => Some((-terms / 12.0 * base.ln()).exp()),
            _ => Some((1..=terms as i32).map(|term| base.powi(term)).sum()),
        });
    }
}

fn time() -> Grid {
    let mut b = Builder::default();
    b.group("Operands");
    let x = free(&mut b, "x");
    let last = Input::new(Months, "last", "Last month", 2.0)
        .limits(0.0, 6.0)
        .declare(&mut b);
    let month = b.months(last, 6);
    let (once, twice) = (b.previous(), b.previous());
    let gap = b.step(Number, "gap", "").each_month(month - x);
    let lagged = b.step(Number, "lagged", "").each_month(once);
    let lagged_twice = b.step(Number, "lagged_twice", "").each_month(twice);
    b.carry(once, gap);
    b.carry(twice, lagged);
    // None until the month passes x.
    let share = b.step(Number, "share", "").each_month(6.0 / gap);
    let steady = b.step(Number, "steady", "").each_month(x);
    // Choices by the month alone, of a value that is also carried, twice, and folded.
    let once_more = b.previous();
    let same_gap = b.step(Number, "same_gap", "").each_month(gap);
    b.carry(once_more, same_gap);
    let is_early = || month.below(2.0);
    let chosen = b
        .step(Number, "chosen", "")
        .each_month(is_early().select(once, gap));
    let both = b.step(Number, "both", "").each_month(chosen + once_more);
    let late = b
        .step(Number, "late", "")
        .each_month(is_early().select(Expr::none(), gap));
    let total = b.output(Number, "sum", "").is(gap.fold(Fold::Sum));
    let formulas = [
        ("sum_of_lagged", lagged_twice.fold(Fold::Sum)),
        ("sum_of_steady", steady.fold(Fold::Sum)),
        ("sum_with_none", share.fold(Fold::Sum)),
        ("sum_of_chosen", both.fold(Fold::Sum) + total),
        ("least_of_late", late.fold(Fold::Least)),
        ("least", share.fold(Fold::Least)),
        ("greatest", share.fold(Fold::Greatest)),
        ("after", total / last + month.fold(Fold::Greatest)),
    ];
    for (id, formula) in formulas {
        b.output(Number, id, "").may_be(formula);
    }
    Grid {
        calculator: calculator(b, total),
        x: axis(x, -1.0, 1.0, 7),
        y: axis(last, 0.0, 1.0, 7),
        cells: 7,
    }
}

#[test]
fn months_previous_values_and_folds() {
    time().assert_all_give(|id, x, last| {
        let sum_to = |last: f64| (last + 1.0).max(0.0) * (last / 2.0 - x);
        match id {
            "sum" => Some(sum_to(last)),
            "sum_of_lagged" => Some(sum_to(last - 2.0)),
            "sum_of_steady" => Some(x * (last + 1.0)),
            "sum_with_none" => (x < 0.0).then(|| {
                (0..=last as u32)
                    .map(|month| 6.0 / (f64::from(month) - x))
                    .sum()
            }),
            // The chosen value is 0, then month 0's gap, and then each month's own.
            "sum_of_chosen" => {
                let skipped = if last == 0.0 { -x } else { 1.0 - x };
                Some(2.0 * sum_to(last) - skipped + sum_to(last - 1.0))
            }
            "least_of_late" => (last >= 2.0).then_some(2.0 - x),
            "least" => (last > x).then(|| 6.0 / (last - x)),
            "greatest" => (last > x).then_some(6.0),
            _ => (last > 0.0).then(|| sum_to(last) / last + last),
        }
    });
}

#[test]
fn the_suite_has_every_operation() {
    let grids = [arithmetic(), roundings(), powers(1.0, 1.0), time()];
    let nodes = grids.iter().flat_map(|grid| &grid.calculator.model.nodes);
    // A new kind of node stops this from compiling, until it has a number and a test.
    let mut kinds = Vec::from_iter(nodes.map(|node| match node {
        Node::Constant(_) | Node::Input(_) | Node::Step { .. } => 0,
        Node::None => 1,
        Node::Select { .. } => 2,
        Node::Month => 3,
        Node::Previous(_) => 4,
        Node::Fold(Fold::Sum, _) => 5,
        Node::Fold(Fold::Least, _) => 6,
        Node::Fold(Fold::Greatest, _) => 7,
        Node::Binary(Operation::Add, ..) => 8,
        Node::Binary(Operation::Subtract, ..) => 9,
        Node::Binary(Operation::Multiply, ..) => 10,
        Node::Binary(Operation::Divide, ..) => 11,
        Node::Binary(Operation::Min, ..) => 12,
        Node::Binary(Operation::Max, ..) => 13,
        Node::Binary(Operation::Power, ..) => 14,
        Node::Binary(Operation::Series, ..) => 15,
        Node::Binary(Operation::Less, ..) => 16,
        Node::Binary(Operation::Otherwise, ..) => 17,
        Node::Binary(Operation::DivideDown, ..) => 18,
        Node::Binary(Operation::DivideUp, ..) => 19,
        Node::Binary(Operation::Equal, ..) => 20,
        Node::Fold(Fold::RateOfReturn, _) => unreachable!("the loan has that"),
    }));
    kinds.sort_unstable();
    kinds.dedup();
    assert_eq!(kinds, Vec::from_iter(0..=20));
}
