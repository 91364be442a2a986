//! The answer, in words that stay true for any inputs.

use formula::{Evaluation, InputRef, Text, Tone, say, text};

use super::{Change, KeyFigure, Remedy, Sign};
use crate::analysis::sensitivity::driving_stand_ins;
use crate::scenario::{Entry, Scenario, Source};
use crate::{Calculator, Lifetime};

/// A decision within this share of the cost is a close call.
pub const CLOSE: f64 = 0.05;
pub const CLOSE_CALL: &str = "The call is close: within 5% of the cost.";
const EXAMPLES_NAMED: usize = 3;

/// The answer today, and over the hardware's life where that is another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub today: Sign,
    pub but_over_its_life: Option<Sign>,
}

impl Standing {
    pub fn of(calculator: &Calculator, now: &Evaluation) -> Self {
        let today = Sign::of(now.value(calculator.decision));
        let moving = calculator
            .lifetime
            .as_ref()
            .map(|lifetime| lifetime.life.prices);
        let over_its_life = moving
            .filter(|prices| prices.move_at_all(now))
            .map(|prices| Sign::of(now.value(prices.npv)));
        let but_over_its_life = over_its_life.filter(|&sign| sign != today && sign != Sign::Even);
        Self {
            today,
            but_over_its_life,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// Whether the decision is above zero.
    pub yes: bool,
    pub headline: Text,
    /// What must be heard with the headline, such as a close call.
    pub caveats: Vec<Text>,
    /// Why, and what would change it.
    pub detail: Text,
    pub changes: Vec<Change>,
    pub key_figures: Vec<KeyFigure>,
}

pub fn verdict(calculator: &Calculator, now: &Evaluation) -> Verdict {
    let story = &calculator.story;
    let decision = now.value(calculator.decision);
    let explanation = story.explanation(calculator, now);
    let is_close = story.weighs_costs(now) && decision.abs() <= CLOSE * now.value(calculator.stake);
    let close_call = is_close.then(|| CLOSE_CALL.into());
    let key_figures = calculator.key_figures.iter();
    Verdict {
        yes: calculator.pays(now),
        headline: headline(calculator, now),
        caveats: close_call.into_iter().chain(explanation.caveat).collect(),
        detail: explanation.words,
        changes: explanation.remedies.iter().map(Remedy::change).collect(),
        key_figures: key_figures
            .map(|&figure| story.key_figure(calculator, now, figure))
            .collect(),
    }
}

pub fn headline(calculator: &Calculator, now: &Evaluation) -> Text {
    let standing = Standing::of(calculator, now);
    let finding = calculator.story.finding(now, standing.today);
    match standing.but_over_its_life.zip(calculator.lifetime.as_ref()) {
        Some((sign, lifetime)) => finding
            .toned(Tone::Plain)
            .and(but_over_its_life(lifetime, now, sign)),
        None => text!(
            "{}.",
            finding.toned(match standing.today {
                Sign::Loss => Tone::Bad,
                Sign::Even => Tone::Plain,
                Sign::Gain => Tone::Good,
            })
        ),
    }
}

/// The end of a headline whose answer over the hardware's life is not today's.
pub fn but_over_its_life(lifetime: &Lifetime, now: &Evaluation, sign: Sign) -> Text {
    let verb = if sign == Sign::Gain { "gains" } else { "loses" };
    let npv = lifetime.life.prices.npv;
    say!(
        now,
        " today, but {verb} {|npv|} over its life as {lifetime.prices} move."
    )
}

/// Names the catalogue's figures and the examples that drive the verdict. What a host has `locked`
/// is its own figure.
pub fn rests_on_examples(
    scenario: &Scenario,
    now: &Evaluation,
    locked: &[InputRef],
) -> Option<Text> {
    if !scenario.calculator.story.weighs_costs(now) {
        return None;
    }
    let (mut examples, mut listed) = (Vec::new(), Vec::new());
    for input in driving_stand_ins(scenario, now) {
        let label = text!("“{}”", scenario.label(input));
        match scenario[input].source {
            _ if locked.contains(&input) => {}
            Source::Example => examples.push(label),
            _ => listed.push(label),
        }
    }
    let named = |mut labels: Vec<Text>| {
        let lead = if labels.len() > EXAMPLES_NAMED {
            "above all "
        } else {
            ""
        };
        labels.truncate(EXAMPLES_NAMED);
        text!("{lead}{}", Text::list(labels))
    };
    let mut sentences = Vec::new();
    if !listed.is_empty() {
        sentences.push(text!(
            "This rests on the catalogue, not on a quote of yours: {}.",
            named(listed)
        ));
    }
    let rests = if sentences.is_empty() {
        "This rests"
    } else {
        "It also rests"
    };
    match examples.len() {
        0 => sentences.extend(left_unmeasured(scenario, now)),
        1 => sentences.push(text!(
            "{rests} on an example, not your own figure: {}.",
            named(examples)
        )),
        _ => sentences.push(text!(
            "{rests} on examples, not your own figures: {}.",
            named(examples)
        )),
    }
    (!sentences.is_empty()).then(|| Text::sentences(sentences))
}

/// Beside measured figures, a leading example would pass for one of them.
fn left_unmeasured(scenario: &Scenario, now: &Evaluation) -> Option<Text> {
    scenario
        .entries()
        .find_map(|(_, entry)| entry.source.measurement())?;
    let in_use = now.in_use();
    let labels = Vec::from_iter(scenario.calculator.leading.iter().filter_map(|&input| {
        let Entry { source, value, .. } = &scenario[input];
        let is_left = *source == Source::Example && *value != 0.0 && in_use[input.node()];
        is_left.then(|| text!("“{}”", scenario.input(input).label))
    }));
    (!labels.is_empty()).then(|| {
        text!(
            "Not measured, and still an example: {}.",
            Text::list(labels)
        )
    })
}

/// Each doubt about a measured input that the decision is computed from, and about a choice whose
/// prices are not in use.
pub fn doubts(scenario: &Scenario, now: &Evaluation) -> Vec<Text> {
    let feeds = now.feeding(&[scenario.calculator.decision.node()]);
    let mut doubts: Vec<(&str, Vec<Text>)> = Vec::new();
    for (input, entry) in scenario
        .entries()
        .filter(|(input, _)| feeds[input.handle.node()])
    {
        let Some(doubt) = entry
            .source
            .measurement()
            .and_then(|measured| measured.doubt.as_deref())
        else {
            continue;
        };
        let label = text!("“{input.label}”");
        match doubts.iter_mut().find(|(known, _)| *known == doubt) {
            Some((_, labels)) => labels.push(label),
            None => doubts.push((doubt, vec![label])),
        }
    }
    let warn = |(doubt, labels): (&str, _)| text!("{} may be off. {doubt}", Text::list(labels));
    let lacks_a_rate = !scenario.picks.chosen().is_empty() && scenario.per_dollar().is_none();
    let unconverted = lacks_a_rate.then(|| {
        "The catalogue’s prices are in US dollars, and are not used until you give an exchange rate.".into()
    });
    doubts.into_iter().map(warn).chain(unconverted).collect()
}
