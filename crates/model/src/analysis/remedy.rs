//! The nearest round value of one input at which the answer is yes.

use formula::{Evaluation, Figure, InputRef, Unit, ValueRef};

use super::flips::flips;
use crate::Calculator;
use crate::report::HALF_A_CENT;
pub use crate::report::Remedy;
use crate::report::digits::digits;

/// How many round values past a flip point are tried. The first may round to no gain at all.
const TRIES: u8 = 3;

/// Nothing, if the answer is yes already, or if this input cannot make it so.
pub fn remedy(calculator: &Calculator, now: &Evaluation, input: InputRef) -> Option<Remedy> {
    let today = [calculator.decision];
    let lifetime = calculator
        .lifetime
        .as_ref()
        .map(|lifetime| lifetime.life.prices);
    let moving = lifetime.filter(|prices| prices.move_at_all(now));
    let Some(prices) = moving else {
        return nearest_that_pays(now, input, &today, false);
    };
    let always = [calculator.decision, prices.npv];
    nearest_that_pays(now, input, &always, false)
        .or_else(|| nearest_that_pays(now, input, &today, true))
}

fn nearest_that_pays(
    now: &Evaluation,
    input: InputRef,
    results: &[ValueRef],
    today_only: bool,
) -> Option<Remedy> {
    let pays = |then: &Evaluation| {
        results
            .iter()
            .all(|&result| then.value(result) >= HALF_A_CENT)
    };
    if pays(now) {
        return None;
    }
    let (declared, current) = (&now.model[input], now.value(input));
    let works = |value: &f64| declared.check(*value).is_ok() && pays(&now.with(&[(input, *value)]));
    let mut values = Vec::new();
    for &result in results {
        let flips = flips(now, input, result);
        for (index, &point) in flips.points.iter().enumerate() {
            let pays_above = flips.starts_yes == (index % 2 == 1);
            values.extend(round_values_from(point, pays_above, declared.unit).find(works));
        }
    }
    let distance = |value: f64| (value - current).abs();
    let value = values
        .into_iter()
        .reduce(|a, b| if distance(b) < distance(a) { b } else { a })?;
    Some(Remedy {
        input,
        value,
        today_only,
    })
}

/// Values with as many digits as the page shows, from `point` upward or downward.
fn round_values_from(point: f64, upward: bool, unit: Unit) -> impl Iterator<Item = f64> {
    let decimals = match (unit, digits(&Figure::new(Some(point), unit))) {
        (Unit::Count | Unit::Months, _) | (_, None) => 0,
        (_, Some(shown)) => shown.most_decimals,
    };
    let scale = 10f64.powf(decimals.into());
    let (first, stride) = match upward {
        true => ((point * scale).ceil(), 1.0),
        false => ((point * scale).floor(), -1.0),
    };
    (0..TRIES).map(move |count| (first + stride * f64::from(count)) / scale)
}
