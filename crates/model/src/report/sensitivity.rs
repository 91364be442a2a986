//! What matters most, as a tornado.

use formula::{Input, Text, Tone, ValueRef, figure, say, text};

use super::field::flip_points;
use super::{Bar, Bars, Block, Section, Segment, percent};
use crate::analysis::sensitivity::{Swing, USUAL_MOVE, swings};
use crate::scenario::Scenario;

const LEADERS_NAMED: usize = 3;
/// The bars of the lifetime's tornado, most of which repeat today's.
const BARS_OVER_ITS_LIFE: usize = 4;

/// For today's decision and, where there is one, for the hardware's life.
pub fn tornadoes(scenario: &Scenario) -> Vec<Section> {
    let calculator = scenario.calculator;
    let today = in_use_first(scenario, calculator.decision);
    let mut sections = vec![tornado(
        scenario,
        "What matters most",
        calculator.decision,
        &today,
    )];
    if let Some(lifetime) = &calculator.lifetime {
        let prices = lifetime.life.prices;
        let mut ranked = in_use_first(scenario, prices.npv);
        let rest = ranked.split_off(ranked.len().min(BARS_OVER_ITS_LIFE));
        ranked.extend(
            rest.into_iter()
                .filter(|swing| swing.input == prices.price_change),
        );
        sections.push(tornado(
            scenario,
            "What matters most over its life",
            prices.npv,
            &ranked,
        ));
    }
    sections
}

fn in_use_first(scenario: &Scenario, result: ValueRef) -> Vec<Swing> {
    let ranked = swings(scenario, result).into_iter();
    let (at_zero, mut in_use): (Vec<_>, Vec<_>) =
        ranked.partition(|swing| scenario.is_left_at_zero(swing.input));
    in_use.extend(at_zero);
    in_use
}

fn tornado(scenario: &Scenario, heading: &str, result: ValueRef, swings: &[Swing]) -> Section {
    let now = scenario.evaluate();
    let name = now.model.name(result.node());
    let title = match leaders(scenario, swings)[..] {
        [] => text!("{heading}: no input in use moves the result alone"),
        ref leaders => {
            let labels = leaders
                .iter()
                .map(|swing| scenario.label(swing.input).as_str().into());
            let each = if leaders.len() > 1 { "each " } else { "" };
            let size = figure(leaders[0].size(), name.unit);
            text!(
                "{heading}: {}, {each}with a swing of {size}",
                Text::list(labels.collect())
            )
        }
    };
    if swings.is_empty() {
        return Section::wide(title, Vec::new());
    }
    let method = say!(
        now,
        "{name.label}, as one input moves and the rest stay put. The line is today's {result}, and teal \
         is above zero. An input moves over its range or, with none, by {} of its value each way; \
         one at zero moves a tenth of its slider.",
        percent(USUAL_MOVE * 100.0)
    );
    let bars = Bars {
        rows: swings
            .iter()
            .map(|swing| bar(scenario, swing, result))
            .collect(),
        aside: "The answer flips at".into(),
        line: Some(now.value(result)),
    };
    let shortened =
        (!now.model.rows.is_empty()).then(|| "Only the largest swings are shown.".into());
    let note = Text::sentences([method].into_iter().chain(shortened).collect());
    Section::wide(title, vec![Block::Bars(bars), Block::Note(note)])
}

/// The inputs in use that tie for the largest swing.
fn leaders<'s>(scenario: &Scenario, swings: &'s [Swing]) -> Vec<&'s Swing> {
    let in_use = swings
        .iter()
        .filter(|swing| !scenario.is_left_at_zero(swing.input) && swing.size() > 0.0);
    let largest = in_use.clone().map(Swing::size).fold(0.0, f64::max);
    in_use
        .filter(|swing| swing.size() >= largest * (1.0 - 1e-6))
        .take(LEADERS_NAMED)
        .collect()
}

fn bar(scenario: &Scenario, swing: &Swing, result: ValueRef) -> Bar {
    let input = scenario.input(swing.input);
    let unit = scenario.calculator.model.name(result.node()).unit;
    // In the bar's own order, with the worse end first.
    let mut ends = [(swing.low, swing.at_low), (swing.high, swing.at_high)];
    if swing.at_high < swing.at_low {
        ends.reverse();
    }
    let [worse, better] = ends.map(|(value, _)| figure(value, input.unit));
    let [least, most] = ends.map(|(_, outcome)| figure(outcome, unit));
    let sides = [
        Segment {
            from: swing.least,
            to: swing.most.min(0.0),
            tone: Tone::Bad,
        },
        Segment {
            from: swing.least.max(0.0),
            to: swing.most,
            tone: Tone::Good,
        },
    ];
    Bar {
        label: text!("{}", scenario.label(swing.input))
            .and(text!(" {worse} to {better}").toned(Tone::Muted)),
        segments: sides
            .into_iter()
            .filter(|side| side.from <= side.to)
            .collect(),
        value: text!("{least} to {most}"),
        remark: if scenario.is_left_at_zero(swing.input) {
            "now 0"
        } else {
            ""
        }
        .into(),
        aside: flips_or_never(input, swing),
    }
}

pub fn flips_or_never(input: &Input, swing: &Swing) -> Text {
    flip_points(input, &swing.flips).unwrap_or_else(|| Text::from("never").toned(Tone::Muted))
}
