//! The chance of paying in words, and the distribution behind it as a chart.

use formula::{Figure, InputRef, Step, Text, Tone, Unit, text};
use serde::{Deserialize, Serialize};

use super::{Settings, Shown};
use crate::analysis::sampling::{Outlook, Samples};
use crate::report::messages::{range_ends, with_suffix};
use crate::report::{Axis, Block, Corner, KeyFigure, Mark, Plot, Series, Shape, percent};
use crate::scenario::{Moves, Scenario, Source};

const COLUMNS: f64 = 40.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    pub title: Text,
    /// The chance, that of any risk, P10, P50 and P90.
    pub figures: Vec<KeyFigure>,
    pub warnings: Vec<Text>,
    pub blocks: Vec<Block>,
}

impl Chance {
    pub fn new(scenario: &Scenario, settings: &Settings, samples: &Samples) -> Self {
        let mut chance = Self {
            warnings: warnings(scenario),
            ..Self::default()
        };
        let on_the_map = on_the_map(scenario, settings, samples);
        let outlook = Outlook::of(scenario, samples);
        chance.title = match (&on_the_map, &outlook) {
            (Some((cell, _)), _) => text!(
                "At your point on the map, the chance that it pays is {}",
                percent(*cell)
            ),
            (None, Some(outlook)) => title(outlook),
            (None, None) if scenario.ranges().is_empty() => {
                "What is the chance that it pays?".into()
            }
            (None, None) => {
                "There is no chance to give while a value lies outside its range".into()
            }
        };
        let Some(outlook) = outlook else {
            return chance;
        };

        let decision = scenario.calculator.decision_step();
        let output = |id: &str, label: &str, value: f64, unit: Unit| {
            let figure = Figure {
                step: Some(id.into()),
                is_output: true,
                ..Figure::new(Some(value), unit)
            };
            KeyFigure::new(label, figure.into(), Text::default())
        };
        let label = if on_the_map.is_some() {
            "Chance with every range"
        } else {
            "Chance of paying"
        };
        chance.figures = vec![
            output("chance", label, outlook.chance, Unit::Percent),
            output("p10", "Bad case (P10)", outlook.p10, decision.unit),
            output("p50", "Middle case (P50)", outlook.p50, decision.unit),
            output("p90", "Good case (P90)", outlook.p90, decision.unit),
        ];
        if let Some(risk) = scenario.calculator.story.risk() {
            let broken = samples.chance(&scenario.evaluate(), risk.shortfall);
            chance
                .figures
                .insert(1, output(risk.id, risk.label, broken, Unit::Percent));
        }
        if let Some((_, axes)) = on_the_map {
            chance.warnings.push(text!(
                "The map takes {axes} as certain. The figures here count every range, so their chance \
                 may differ from the map’s."
            ));
        }
        chance.blocks = blocks(&outlook, decision);
        chance
    }
}

/// On a map of chances whose axes override ranges: the chance at the user's point, and those axes.
fn on_the_map(scenario: &Scenario, settings: &Settings, samples: &Samples) -> Option<(f64, Text)> {
    let axes = [settings.x.input, settings.y.input];
    let is_sampled = |axis: &InputRef| samples.columns.iter().any(|(input, _)| input == axis);
    let overridden: Vec<InputRef> = axes.into_iter().filter(is_sampled).collect();
    let is_only_an_axis_outside = scenario
        .outside_their_ranges()
        .iter()
        .all(|input| axes.contains(input));
    if settings.shown != Shown::Chance || overridden.is_empty() || !is_only_an_axis_outside {
        return None;
    }
    let cell = samples
        .narrowed(samples.count, &axes)
        .chance(&scenario.evaluate(), scenario.calculator.decision);
    let labels = overridden
        .iter()
        .map(|&input| text!("“{}”", scenario.label(input)));
    Some((cell, Text::list(labels.collect())))
}

/// For each range of the user's that the decision does not depend on, and for a link that joins nothing.
fn warnings(scenario: &Scenario) -> Vec<Text> {
    let decision = scenario.calculator.decision_step();
    let levers = scenario.levers_of_its_chances();
    let label = |input| scenario.label(input);
    let (counted, idle): (Vec<_>, Vec<_>) = scenario
        .ranges()
        .into_iter()
        .partition(|(input, _)| levers.contains(input));
    let is_the_users = |(input, _): &(InputRef, _)| !matches!(&scenario[*input].source, Source::Catalogue(citation) if citation.has_spread);
    let mut warnings = Vec::from_iter(idle.into_iter().filter(is_the_users).map(|(input, _)| {
        text!(
            "The range on “{}” changes nothing here, since “{decision.label}” does not use it.",
            label(input)
        )
    }));
    for (input, range) in &counted {
        let (declared, value) = (scenario.input(*input), scenario[*input].value);
        if !range.holds(value) {
            warnings.push(text!(
                "“{}” is {}, which lies outside its range of {}.",
                label(*input),
                with_suffix(declared, value),
                range_ends(declared, *range)
            ));
        }
    }
    let linked: Vec<_> = counted
        .iter()
        .filter(|(_, range)| range.moves != Moves::Alone)
        .collect();
    if let [(input, _)] = linked[..] {
        warnings.push(text!(
            "“{}” has no other range to move with or against, so that choice changes nothing yet. \
             Mark another range “Together”.",
            label(*input)
        ));
    } else if linked.len() > 1
        && linked
            .iter()
            .all(|(_, range)| range.moves == Moves::Opposite)
    {
        warnings.push(text!(
            "Ranges marked “Opposite” move against those marked “Together”, and there are none. For \
             now they move with each other."
        ));
    }
    warnings
}

fn title(outlook: &Outlook) -> Text {
    match outlook.chance {
        0.0 => "Within your ranges it pays in none of the cases tried".into(),
        100.0 => "Within your ranges it pays in every case tried".into(),
        chance => text!(
            "Within your ranges, the chance that it pays is {}",
            percent(chance)
        ),
    }
}

fn blocks(outlook: &Outlook, decision: &Step) -> Vec<Block> {
    let caution = text!(
        "*The chance is only as good as the ranges.* It is the share of the cases tried in which it pays. In \
         each, an input stays between its low and its high, and is likeliest at its value. This link gives \
         everyone the same figures."
    );
    let terms = text!(
        "{decision.label} is below the bad case one time in ten, below the middle case half the time, and \
         above the good case one time in ten."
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
    let y = Axis::around("Share of cases", Unit::Percent, &[tallest * 1.2]);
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
                text!("{words}: {}", percent(chance)),
                Tone::good_if(pays),
                corner,
            )
        })
    };
    let marks = [
        side(
            x.min,
            "Does not pay",
            100.0 - outlook.chance,
            false,
            Corner::BelowRight,
        ),
        side(x.max, "Pays", outlook.chance, true, Corner::BelowLeft),
    ];
    Some(Plot {
        x,
        y,
        series,
        marks: marks.into_iter().flatten().collect(),
    })
}
