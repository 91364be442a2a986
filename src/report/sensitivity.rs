//! What matters most, as a tornado.

use super::{Bar, Bars, Block, Section, Segment, Text, Tone, figure, text};
use crate::analysis::sensitivity::{Swing, USUAL_MOVE, swings};
use crate::formula::Unit;
use crate::scenario::Scenario;

pub fn tornado(scenario: &Scenario) -> Section {
    let (swings, now, decision) = (
        swings(scenario),
        scenario.evaluate(),
        scenario.calculator.decision(),
    );
    let Some(first) = swings.first() else {
        let why = "With these values, moving any one input leaves the result where it is.";
        return Section::wide(
            "No single input moves the answer".into(),
            vec![Block::Paragraph(why.into())],
        );
    };
    let today = now.number(decision.id);
    let leaders = swings
        .iter()
        .take_while(|swing| swing.size() >= first.size() * (1.0 - 1e-6))
        .count();
    let label = |rank: usize| Text::from(scenario.inputs()[swings[rank].input].label);
    let size = figure(first.size(), decision.unit);
    let title = match leaders {
        1 => text(
            "What matters most: {}, with a swing of {}",
            &[label(0), size],
        ),
        2 => text(
            "What matters most: {} and {}, each with a swing of {}",
            &[label(0), label(1), size],
        ),
        _ => text(
            "What matters most: {}, {} and {}, each with a swing of {}",
            &[label(0), label(1), label(2), size],
        ),
    };
    let rows = swings.iter().map(|swing| bar(scenario, swing)).collect();
    let method = text(
        "{}, as one input moves and the rest stay put. The line is today's {}, and teal is above zero. An input moves over its range or, with \
         none, by {} of its value each way; one at zero moves a tenth of its slider.",
        &[
            decision.label.into(),
            now.figure(decision.id),
            figure(USUAL_MOVE * 100.0, Unit::Percent),
        ],
    );
    let bars = Bars {
        rows,
        aside: "The answer flips at".into(),
        line: Some(today),
    };
    Section::wide(title, vec![Block::Bars(bars), Block::Note(method)])
}

fn bar(scenario: &Scenario, swing: &Swing) -> Bar {
    let (input, unit) = (
        &scenario.inputs()[swing.input],
        scenario.calculator.decision().unit,
    );
    // In the bar's own order, with the worse end first.
    let mut ends = [(swing.low, swing.at_low), (swing.high, swing.at_high)];
    if swing.at_high < swing.at_low {
        ends.reverse();
    }
    let parts = [
        (swing.least, swing.most.min(0.0), Tone::Bad),
        (swing.least.max(0.0), swing.most, Tone::Good),
    ];
    Bar {
        label: Text::from(input.label)
            .and(text(" {} to {}", &ends.map(|end| figure(end.0, input.unit))).toned(Tone::Muted)),
        segments: parts
            .into_iter()
            .filter(|part| part.0 <= part.1)
            .map(|(from, to, tone)| Segment { from, to, tone })
            .collect(),
        value: text("{} to {}", &ends.map(|end| figure(end.1, unit))),
        remark: Text::default(),
        aside: flip_points(swing, input.unit),
    }
}

/// Every value at which the answer turns over, or "never".
pub fn flip_points(swing: &Swing, unit: Unit) -> Text {
    let points = swing.flips.points.iter().map(|point| figure(*point, unit));
    points
        .reduce(|all, point| text("{} and {}", &[all, point]))
        .unwrap_or_else(|| Text::from("never").toned(Tone::Muted))
}
