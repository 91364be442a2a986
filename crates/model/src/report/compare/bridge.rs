//! The steps from one scenario's result to another's, as bars.

use formula::{Text, Tone, Unit, ValueRef, figure, text};

use super::in_currency;
use super::names::label_among;
use crate::analysis::bridge::{Move, bridge};
use crate::report::messages::{quoted, with_suffix};
use crate::report::{Bar, Bars, Block, HALF_A_CENT, Section, Segment};
use crate::scenario::{Currency, Scenario};

const METHOD: &str = "Inputs change one at a time, from the top, so the steps add up. Where two inputs \
    multiply, the later step holds their joint effect. A change in GPUs keeps the cost per GPU.";

/// `shown` is the page's currency.
pub fn bridge_between(from: &Scenario, to: &Scenario, shown: &Currency) -> Section {
    let [from_name, to_name] = [from, to].map(|scenario| quoted(&scenario.name));
    if from.currency != to.currency {
        let why = "They are in different currencies, and nothing is converted.";
        return Section::wide(
            text!("There is no bridge from {from_name} to {to_name}"),
            vec![Block::Paragraph(why.into())],
        );
    }
    let calculator = from.calculator;
    let differs = |result: &ValueRef| {
        (to.evaluate().value(*result) - from.evaluate().value(*result)).abs() >= HALF_A_CENT
    };
    // Scenarios that are level today may still part ways over the hardware's life.
    let over_its_life = calculator
        .npv()
        .filter(|npv| !differs(&calculator.decision) && differs(npv));
    let result = over_its_life.unwrap_or(calculator.decision);
    let name = calculator.model.name(result.node());

    let local = |text| in_currency(text, &from.currency, shown);
    let amount = |value: f64| local(figure(value, name.unit));
    let [start, end] = [from, to].map(|scenario| scenario.evaluate().value(result));
    let total = |scenario: &Scenario, value| {
        let label = Text::from(scenario.name.as_str()).toned(Tone::Strong);
        Bar::new(label, value, Tone::Soft, Text::default()).aside(amount(value).toned(Tone::Strong))
    };
    let label = |step: &Move| {
        let input = from.input(step.input);
        text!("{}", label_among(&[from, to], input.label, input.row))
    };
    let step = |step: &Move| {
        let (input, change) = (from.input(step.input), step.after - step.before);
        let [was, becomes] = [(from, step.from), (to, step.to)].map(|(scenario, value)| {
            let meaning = calculator.story.meaning(scenario, step.input);
            meaning.unwrap_or_else(|| match input.unit {
                Unit::Switch => with_suffix(input, value),
                unit => figure(value, unit),
            })
        });
        let (from, to) = (step.before.min(step.after), step.before.max(step.after));
        Bar {
            label: label(step).and(local(text!(" {was} to {becomes}")).toned(Tone::Muted)),
            segments: vec![Segment {
                from,
                to,
                tone: Tone::good_if(change > 0.0),
            }],
            aside: Text::from(if change > 0.0 { "+" } else { "" }).and(amount(change)),
            ..Bar::default()
        }
    };
    let moves = bridge(from, to, result);
    let mut rows = vec![total(from, start)];
    rows.extend(moves.iter().map(step));
    rows.push(total(to, end));

    let size = |step: &Move| (step.after - step.before).abs();
    let largest = moves.iter().reduce(|largest, step| {
        if size(step) > size(largest) {
            step
        } else {
            largest
        }
    });
    let title = match largest.filter(|_| differs(&result)) {
        None => text!("{from_name} and {to_name} give the same result"),
        Some(largest) => text!(
            "{} {} by {}. The largest step: {}",
            if over_its_life.is_some() {
                "They are level today, but the net present value"
            } else {
                "The result"
            },
            if end < start { "falls" } else { "rises" },
            amount((end - start).abs()),
            label(largest)
        ),
    };
    let bars = Bars {
        rows,
        aside: name.label.into(),
        line: Some(0.0),
    };
    Section::wide(title, vec![Block::Bars(bars), Block::Note(METHOD.into())])
}
