//! The chance of paying in words, and the distribution behind it as a chart.

use crate::analysis::sampling::Outlook;
use crate::formula::{Step, Unit};
use crate::report::{Axis, Block, Corner, Mark, Plot, Series, Shape, Text, Tone, figure, text};

const COLUMNS: f64 = 40.0;

pub fn title(outlook: &Outlook) -> Text {
    match outlook.chance {
        0.0 => "Within your ranges it pays in none of the samples".into(),
        100.0 => "Within your ranges it pays in every sample".into(),
        chance => text("Within your ranges, the chance that it pays is {}", &[figure(chance, Unit::Percent)]),
    }
}

pub fn blocks(outlook: &Outlook, decision: &Step) -> Vec<Block> {
    let caution = text(
        "*The chance is only as good as the ranges.* It comes from {} samples in which each input stays between its low \
         and its high, and is likeliest at its value. They are seeded, so this link gives everyone the same figures.",
        &[figure(outlook.outcomes.len() as f64, Unit::Count)],
    );
    distribution(outlook, decision).map(Block::Plot).into_iter().chain([Block::Note(caution)]).collect()
}

/// Nothing, if every sample gives the same result.
fn distribution(outlook: &Outlook, decision: &Step) -> Option<Plot> {
    let outcomes = &outlook.outcomes;
    let (least, most) = outcomes.iter().fold((f64::MAX, f64::MIN), |(least, most), at| (at.min(least), at.max(most)));
    let width = (most - least) / COLUMNS;
    if width <= 1e-9 * least.abs().max(most.abs()) {
        return None;
    }
    // Columns end on multiples of their width, so that none holds both gains and losses.
    let first = (least / width).ceil();
    let mut shares = vec![0.0; ((most / width).ceil() - first) as usize + 1];
    for outcome in outcomes {
        shares[((outcome / width).ceil() - first) as usize] += 100.0 / outcomes.len() as f64;
    }
    let centre = |column: usize| (first + column as f64 - 0.5) * width;
    let columns = |name: &str, pays: bool| {
        let points = shares.iter().enumerate().map(|(column, share)| (centre(column), Some(*share)));
        Series::new(name, Shape::Columns, Tone::good_if(pays), points.filter(|(at, _)| (*at > 0.0) == pays).collect())
    };
    let mut series = vec![columns("Does not pay", false), columns("Pays", true)];
    series.retain(|series| !series.points.is_empty());

    let tallest = shares.iter().copied().fold(0.0, f64::max);
    let y = Axis::around("Share of samples", Unit::Percent, &[tallest * 1.2]);
    let x = Axis::new(decision.label, decision.unit, centre(0) - width, centre(shares.len()));
    let side = |at: f64, words: &'static str, chance: f64, pays: bool, corner: Corner| {
        (chance > 0.0)
            .then(|| Mark::label(at, y.max, text(words, &[figure(chance, Unit::Percent)]), Tone::good_if(pays), corner))
    };
    let marks = [
        side(x.min, "Does not pay: {}", 100.0 - outlook.chance, false, Corner::BelowRight),
        side(x.max, "Pays: {}", outlook.chance, true, Corner::BelowLeft),
    ];
    Some(Plot { x, y, series, marks: marks.into_iter().flatten().collect() })
}
