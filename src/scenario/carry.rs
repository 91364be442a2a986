//! Carries one fleet from a calculator to another: its size, its hours, its cost and its currency.
//!
//! Each calculator states its one-figure cost and its hours in its own terms, so those two are converted. The cost a
//! year comes out the same, as one figure and itemised.

use super::{Entry, Range, Scenario};
use crate::formula::{Fault, Input};

/// `to` with the fleet of `from`. It fails, naming the input of `to`, if a converted value is outside its limits.
pub fn carry(from: &Scenario, to: &Scenario) -> Result<Scenario, (usize, Fault)> {
    let mut carried = Scenario {
        currency: from.currency.clone(),
        ..to.clone()
    };
    let now = from.evaluate();
    let annual: Vec<_> = from
        .calculator
        .model
        .step("annual")
        .map(|step| step.node)
        .into_iter()
        .collect();
    let is_itemised_cost = now.with(&[("itemised", 1.0)]).feeding(&annual);
    for (input, entry) in from.inputs().iter().zip(from.entries()) {
        let Some(target) = to.index(input.id) else {
            continue;
        };
        let wanted = &to.inputs()[target];
        if input.id == "hours" {
            // The defaults are a month's hours or a year's. The longest month, twelve times, is more than a year.
            let value = (entry.value * wanted.default / input.default).min(wanted.max);
            carried.entries[target] = scaled(
                wanted,
                &Entry {
                    value,
                    ..entry.clone()
                },
                1.0,
            )
            .map_err(|fault| (target, fault))?;
        } else if is_itemised_cost[input.node] {
            carried.entries[target] = entry.clone();
        }
    }

    let a_year_of_one = |scenario: &Scenario| {
        scenario
            .evaluate()
            .with(&[
                ("itemised", 0.0),
                (scenario.calculator.about.one_figure, 1.0),
            ])
            .number("annual")
    };
    let one_figure = |scenario: &Scenario| {
        scenario
            .index(scenario.calculator.about.one_figure)
            .unwrap_or_default()
    };
    let (target, times) = (
        one_figure(to),
        a_year_of_one(from) / a_year_of_one(&carried),
    );
    let entry = scaled(&to.inputs()[target], &from.entries[one_figure(from)], times);
    carried.entries[target] = entry.map_err(|fault| (target, fault))?;
    Ok(carried)
}

fn scaled(input: &Input, entry: &Entry, times: f64) -> Result<Entry, Fault> {
    let scale = |amount: f64| input.check(amount * times);
    let range = entry.range.map(|range| {
        Ok(Range {
            low: scale(range.low)?,
            high: scale(range.high)?,
            ..range
        })
    });
    Ok(Entry {
        value: scale(entry.value)?,
        source: entry.source.clone(),
        range: range.transpose()?,
    })
}
