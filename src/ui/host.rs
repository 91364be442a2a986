//! What the host has set, in `config.json` or on an embed. `src/web` has already checked its shape.

use serde::Deserialize;

use crate::calculators::Calculator;
use crate::report::{Text, messages};
use crate::scenario::link::{self, Link};
use crate::scenario::{Currency, Scenario, Source};

#[derive(Deserialize)]
pub struct Host {
    pub name: String,
    pub logo: Option<String>,
    pub currency: String,
    pub cta: Option<CallToAction>,
    /// The ids of the calculators in the menu, or none for all of them.
    calculators: Vec<String>,
    defaults: Vec<Defaults>,
    pub references: Vec<Reference>,
    problems: Vec<String>,
    pub embed: Option<Embed>,
}

#[derive(Deserialize)]
pub struct CallToAction {
    pub label: String,
    pub href: String,
}

#[derive(Deserialize)]
struct Defaults {
    calculator: String,
    /// As the query of a link.
    inputs: String,
}

/// A price of the host's own. Its days are counted from 1970.
#[derive(Deserialize)]
pub struct Reference {
    pub inputs: Vec<String>,
    pub topic: String,
    pub value: String,
    pub source: String,
    pub quoted: Option<i32>,
    pub ends: Option<i32>,
}

#[derive(Deserialize)]
pub struct Embed {
    /// The scenario, as the fragment of a link.
    pub fragment: String,
    pub locked: Vec<String>,
}

const PLACE: &str = "config.json";

impl Host {
    /// The calculators in the menu, in its order. There is at least one.
    pub fn menu(&self) -> Vec<&'static Calculator> {
        let chosen: Vec<_> = self.calculators.iter().filter_map(|id| Calculator::find(id)).collect();
        if chosen.is_empty() { Calculator::all().iter().collect() } else { chosen }
    }

    /// The scenario that a calculator opens on.
    pub fn example(&self, calculator: &'static Calculator) -> Scenario {
        let mut example = Scenario::new(calculator);
        example.currency = Currency::parse(&self.currency).unwrap_or_default();
        for (input, value) in self.read_defaults(calculator).scenario.values().into_iter().enumerate() {
            // The value has passed the same check already.
            let _ = example.set(input, value, Source::Example);
        }
        example
    }

    fn read_defaults(&self, calculator: &'static Calculator) -> Link {
        let own = self.defaults.iter().find(|defaults| defaults.calculator == calculator.about.id);
        link::read(Scenario::new(calculator), &link::pairs(own.map_or("", |defaults| &defaults.inputs)))
    }

    pub fn locks(&self, id: &str) -> bool {
        self.embed.as_ref().is_some_and(|embed| embed.locked.iter().any(|locked| locked == id))
    }

    /// What was left out of the host's settings, and why.
    pub fn problems(&self) -> Vec<Text> {
        let mut problems: Vec<Text> = self.problems.iter().map(|problem| problem.as_str().into()).collect();
        let named = self.calculators.iter().chain(self.defaults.iter().map(|defaults| &defaults.calculator));
        problems.extend(named.filter(|id| Calculator::find(id).is_none()).map(|id| messages::no_calculator(PLACE, id)));
        for calculator in Calculator::all() {
            let left_out = self.read_defaults(calculator).problems;
            problems.extend(left_out.iter().map(|problem| messages::problem(PLACE, &calculator.model.inputs, problem)));
        }
        let is_input = |id: &&String| Calculator::all().iter().any(|known| known.model.input_index(id).is_some());
        let informed = self.references.iter().flat_map(|reference| &reference.inputs);
        problems.extend(informed.filter(|id| !is_input(id)).map(|id| messages::no_input(PLACE, id)));
        problems
    }
}
