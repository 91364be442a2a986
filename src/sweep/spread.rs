//! The chance of paying in words, and the distribution behind it as a chart.

use serde::{Deserialize, Serialize};

use crate::analysis::sampling::{Outlook, Samples};
use crate::formula::{Step, Unit};
use crate::report::{
    Axis, Block, Content, Corner, Figure, Mark, Plot, Series, Shape, Span, Style, Text, Tone,
    figure, text,
};
use crate::scenario::Scenario;

const COLUMNS: f64 = 40.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chance {
    pub title: Text,
    /// The chance, P10, P50 and P90, each with its label.
    pub figures: Vec<(String, Text)>,
    pub blocks: Vec<Block>,
}

impl Chance {
    pub fn new(scenario: &Scenario, samples: &Samples) -> Self {
        let decision = scenario.calculator.decision();
        let Some(outlook) = Outlook::of(scenario, samples) else {
            return Self {
                title: "What is the chance that it pays?".into(),
                ..Self::default()
            };
        };
        let named = |id: &str, label: &str, value: f64, unit: Unit| {
            let figure = Figure {
                value: Some(value),
                unit,
                style: Style::Rounded,
                step: Some(id.into()),
            };
            (
                label.into(),
                Text(vec![Span {
                    content: Content::Figure(figure),
                    tone: Tone::Plain,
                }]),
            )
        };
        let figures = vec![
            named("chance", "Chance of paying", outlook.chance, Unit::Percent),
            named("p10", "Bad case (P10)", outlook.p10, decision.unit),
            named("p50", "Middle case (P50)", outlook.p50, decision.unit),
            named("p90", "Good case (P90)", outlook.p90, decision.unit),
        ];
        Self {
            title: title(&outlook),
            figures,
            blocks: [idle_ranges(scenario), blocks(&outlook, decision)].concat(),
        }
    }
}

/// A warning for each range that the decision does not depend on.
fn idle_ranges(scenario: &Scenario) -> Vec<Block> {
    let decision = scenario.calculator.decision();
    let levers = scenario.evaluate().levers_of(decision.node);
    let warn = |input: usize| {
        let labels = [scenario.inputs()[input].label, decision.label].map(Text::from);
        Block::Warning(text(
            "The range on “{}” changes nothing here, since “{}” does not use it.",
            &labels,
        ))
    };
    scenario
        .ranges()
        .into_iter()
        .map(|(input, _)| input)
        .filter(|input| !levers.contains(input))
        .map(warn)
        .collect()
}

fn title(outlook: &Outlook) -> Text {
    match outlook.chance {
        0.0 => "Within your ranges it pays in none of the samples".into(),
        100.0 => "Within your ranges it pays in every sample".into(),
        chance => text(
            "Within your ranges, the chance that it pays is {}",
            &[figure(chance, Unit::Percent)],
        ),
    }
}

fn blocks(outlook: &Outlook, decision: &Step) -> Vec<Block> {
    let caution = text(
        "*The chance is only as good as the ranges.* It comes from {} samples in which each input stays between its low \
         and its high, and is likeliest at its value. They are seeded, so this link gives everyone the same figures.",
        &[figure(outlook.outcomes.len() as f64, Unit::Count)],
    );
    let terms = text(
        "{} is below P10 in one sample of ten, below P50 in half of them, and above P90 in one of ten.",
        &[decision.label.into()],
    );
    let plot = distribution(outlook, decision).map(Block::Plot);
    plot.into_iter()
        .chain([Block::Note(terms), Block::Note(caution)])
        .collect()
}

/// Nothing, if every sample gives the same result.
fn distribution(outlook: &Outlook, decision: &Step) -> Option<Plot> {
    let outcomes = &outlook.outcomes;
    let (least, most) = outcomes
        .iter()
        .fold((f64::MAX, f64::MIN), |(least, most), at| {
            (at.min(least), at.max(most))
        });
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
        let points = shares
            .iter()
            .enumerate()
            .map(|(column, share)| (centre(column), Some(*share)));
        Series::new(
            name,
            Shape::Columns,
            Tone::good_if(pays),
            points.filter(|(at, _)| (*at > 0.0) == pays).collect(),
        )
    };
    let mut series = vec![columns("Does not pay", false), columns("Pays", true)];
    series.retain(|series| !series.points.is_empty());

    let tallest = shares.iter().copied().fold(0.0, f64::max);
    let y = Axis::around("Share of samples", Unit::Percent, &[tallest * 1.2]);
    let x = Axis::new(
        decision.label,
        decision.unit,
        centre(0) - width,
        centre(shares.len()),
    );
    let side = |at: f64, words: &'static str, chance: f64, pays: bool, corner: Corner| {
        (chance > 0.0).then(|| {
            Mark::label(
                at,
                y.max,
                text(words, &[figure(chance, Unit::Percent)]),
                Tone::good_if(pays),
                corner,
            )
        })
    };
    let marks = [
        side(
            x.min,
            "Does not pay: {}",
            100.0 - outlook.chance,
            false,
            Corner::BelowRight,
        ),
        side(x.max, "Pays: {}", outlook.chance, true, Corner::BelowLeft),
    ];
    Some(Plot {
        x,
        y,
        series,
        marks: marks.into_iter().flatten().collect(),
    })
}
