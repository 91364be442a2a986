//! What matters most, as a tornado.

use super::{Bar, Bars, Block, Section, Segment, Text, Tone, figure, text};
use crate::analysis::sensitivity::{Swing, USUAL_MOVE, swings};
use crate::formula::Unit;
use crate::scenario::Scenario;

pub fn tornado(scenario: &Scenario) -> Section {
    let (swings, now, decision) = (swings(scenario), scenario.evaluate(), scenario.calculator.decision());
    let Some(first) = swings.first() else {
        let why = "With these values, moving any one input leaves the result where it is.";
        return Section::wide("No single input moves the answer".into(), vec![Block::Paragraph(why.into())]);
    };
    let today = now.number(decision.id);
    let leaders = swings.iter().take_while(|swing| swing.size() >= first.size() * (1.0 - 1e-6)).count();
    let label = |rank: usize| Text::from(scenario.inputs()[swings[rank].input].label);
    let size = figure(first.size(), decision.unit);
    let title = match leaders {
        1 => text("What matters most: {}, with a swing of {}", &[label(0), size]),
        2 => text("What matters most: {} and {}, each with a swing of {}", &[label(0), label(1), size]),
        _ => text("What matters most: {}, {} and {}, each with a swing of {}", &[label(0), label(1), label(2), size]),
    };
    let rows = swings.iter().map(|swing| bar(scenario, swing, today)).collect();
    let method = text(
        "{}, as one input moves and the rest stay put. The line is today's {}. An input moves over its range or, with \
         none, by {} of its value each way; one at zero moves a tenth of its slider.",
        &[decision.label.into(), now.figure(decision.id), figure(USUAL_MOVE * 100.0, Unit::Percent)],
    );
    let bars = Bars { rows, aside: "The answer flips at".into(), line: Some(today) };
    Section::wide(title, vec![Block::Bars(bars), Block::Note(method)])
}

fn bar(scenario: &Scenario, swing: &Swing, today: f64) -> Bar {
    let (input, unit) = (&scenario.inputs()[swing.input], scenario.calculator.decision().unit);
    let ends = [figure(swing.low, input.unit), figure(swing.high, input.unit)];
    Bar {
        label: Text::from(input.label).and(text(" {} to {}", &ends).toned(Tone::Muted)),
        segments: vec![
            Segment { from: swing.least, to: today, tone: Tone::Bad },
            Segment { from: today, to: swing.most, tone: Tone::Good },
        ],
        value: text("{} to {}", &[figure(swing.at_low, unit), figure(swing.at_high, unit)]),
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
