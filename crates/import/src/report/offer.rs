//! What the measures would change in a calculator. There is no verdict while it would rest on an
//! example's price: the price is asked for instead.

use formula::{InputRef, Text, Tone, Unit, figure, text};
use model::analysis::sensitivity::driving_stand_ins;
use model::measured_months::MeasuredMonths;
use model::measures::Measures;
use model::pairing::Pairing;
use model::report::{Block, Section, headline, messages, rests_on_examples};
use model::scenario::{Proposal, Scenario, Source};

use crate::screen::{Field, Offer};
use crate::settings::Settings;

/// A calculator with the measures in it, and the prices that were typed beside them.
pub struct Draft<'a> {
    pub before: &'a Scenario,
    pub pairing: Pairing,
    asked: Vec<Field>,
    is_measured: bool,
}

impl<'a> Draft<'a> {
    pub fn new(before: &'a Scenario, measures: &Measures, settings: &Settings) -> Self {
        let mut pairing = calculators::pair(before, measures);
        let is_measured = !pairing.changes.is_empty();
        let mut asked = Vec::new();
        for input in pairing.unknown_prices() {
            let (field, value) = settings.price(&pairing.after, input);
            asked.push(field);
            if value.is_some_and(|value| pairing.set_typed(input, value)) {
                let cost = before.calculator.cost;
                let replaced =
                    cost.filter(|it| it.one_figure == input && pairing.value(it.itemised) != 0.0);
                if let Some(cost) = replaced {
                    pairing.set_typed(cost.itemised, 0.0);
                }
            }
        }
        Self {
            before,
            pairing,
            asked,
            is_measured,
        }
    }

    /// Whether its main prices are all the user's own.
    pub fn is_priced(&self) -> bool {
        self.pairing.unknown_prices().is_empty()
    }

    /// Whether the files measure more of it than its number of GPUs.
    pub fn fits(&self) -> bool {
        let gpus = self.before.calculator.cost.map(|cost| cost.gpus);
        let mut changes = self.pairing.changes.iter().map(|it| &it.proposed);
        changes.any(|it| it.measurement.is_some() && Some(it.input) != gpus)
    }

    /// Says so, if an amount that drives the answer is still an example's though the main prices are known.
    pub fn example_amounts(&self) -> Option<Text> {
        let after = &self.pairing.after;
        let is_example_amount = |&input: &InputRef| {
            after[input].source == Source::Example && after.input(input).unit.is_money()
        };
        let driving = driving_stand_ins(after, &after.evaluate()).into_iter();
        let labels = driving
            .filter(is_example_amount)
            .map(|input| text!("“{}”", after.input(input).label));
        let labels: Vec<_> = labels.collect();
        (!labels.is_empty()).then(|| {
            text!(
                "The answer depends on your own {}, which you type in the calculator.",
                Text::list(labels)
            )
        })
    }

    pub fn offer(&self, months: Option<&MeasuredMonths>) -> Option<Offer> {
        let (pairing, calculator) = (&self.pairing, self.before.calculator);
        if !self.is_measured && pairing.warnings.is_empty() {
            return None;
        }
        let proposal = Proposal {
            calculator: calculator.id.into(),
            currency: pairing.currency.clone(),
            changes: pairing
                .changes
                .iter()
                .map(|it| it.proposed.clone())
                .collect(),
            months: months.cloned(),
            // The page has the catalogue, and asks the user.
            gpu: None,
        };
        let mut blocks = Vec::new();
        if self.is_measured {
            blocks.push(Block::Table(super::figures::table(
                &["Input", "Now", "Becomes"],
                self.rows(),
            )));
        }
        blocks.push(Block::Note(self.kept()));
        Some(Offer {
            question: calculator.question.into(),
            currency: pairing.after.currency.code().into(),
            lead: self.lead(),
            prices: if self.is_measured {
                self.asked.clone()
            } else {
                Vec::new()
            },
            cautions: pairing
                .warnings
                .iter()
                .cloned()
                .chain(self.cost_change())
                .collect(),
            preview: vec![Section::folded(
                "What changes in the calculator".into(),
                blocks,
            )],
            proposal: self.is_measured.then_some(proposal),
        })
    }

    fn lead(&self) -> Text {
        let after = &self.pairing.after;
        if !self.is_measured {
            return text!("Nothing can go into this calculator yet.");
        } else if !self.is_priced() {
            return text!(
                "The answer depends on your own prices. Type them here, or in the calculator."
            );
        } else if let Some(examples) = self.example_amounts() {
            return examples;
        }
        let now = after.evaluate();
        let verdict = headline(after.calculator, &now).detached();
        Text::sentences(
            [verdict]
                .into_iter()
                .chain(rests_on_examples(after, &now, &[]))
                .collect(),
        )
    }

    fn rows(&self) -> Vec<Vec<Text>> {
        let (before, after) = (self.before, &self.pairing.after);
        let shown = |scenario: &Scenario, input: InputRef| match scenario.input(input) {
            declared if declared.unit == Unit::Switch => {
                messages::with_suffix(declared, scenario[input].value)
            }
            declared => figure(scenario[input].value, declared.unit),
        };
        let was_in_use = before.evaluate().in_use();
        let row = |(input, from): (InputRef, &str)| {
            let label = text!(
                "{} {}",
                before.input(input).label,
                Text::from(from).toned(Tone::Muted)
            );
            vec![
                label,
                match was_in_use[input.node()] {
                    true => shown(before, input),
                    false => Text::from("not used").toned(Tone::Muted),
                },
                shown(after, input).toned(Tone::Strong),
            ]
        };
        let in_use = after.evaluate().in_use();
        let inputs = before.entries().map(|(input, _)| input.handle);
        let followers = inputs.filter(|&input| {
            before[input].value != after[input].value
                && in_use[input.node()]
                && !self.pairing.changes(input)
        });
        let changes = self
            .pairing
            .changes
            .iter()
            .map(|it| (it.proposed.input, it.from));
        changes
            .chain(followers.map(|input| (input, "an example, scaled to the GPUs")))
            .map(row)
            .collect()
    }

    fn kept(&self) -> Text {
        let measurable = self.pairing.measurable.iter();
        let unmeasured = measurable.filter(|&&input| !self.pairing.changes(input));
        let labels = unmeasured.map(|&input| self.before.input(input).label.into());
        let kept = Text::list(labels.chain([text!("all other inputs")]).collect());
        text!("Not measured, and kept as they are: {kept}.")
    }

    /// Not every cost follows the number of GPUs: a typed total does not, and nor do itemised staff.
    fn cost_change(&self) -> Option<Text> {
        let cost = self.before.calculator.cost?;
        let [before, after] = [self.before, &self.pairing.after].map(|scenario| {
            let now = scenario.evaluate();
            now.value(cost.annual) / now.value(cost.gpus)
        });
        let is_set_here = [cost.one_figure, cost.price_per_gpu]
            .iter()
            .any(|&it| self.pairing.changes(it));
        ((before - after).abs() > 1e-6 * before && !is_set_here).then(|| {
            text!(
                "The cost of a GPU goes from {} to {} a year, since not all costs follow the number \
                 of GPUs. Check the cost.",
                figure(before, Unit::Money),
                figure(after, Unit::Money)
            )
        })
    }
}
