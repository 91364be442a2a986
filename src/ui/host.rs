//! What the host has set, in `config.json` or on an embed. `src/web` has already checked its shape.

use crate::calculators::Calculator;
use crate::calculators::references::{Day, Reference, Shelf};
use crate::report::{Text, messages};
use crate::scenario::link::{self, Link, Pairs};
use crate::scenario::{Currency, Scenario, Source, decimal};

/// Keys with their values, as in a link's query. A list repeats its key, and a record is a query within the query.
pub struct Host(Pairs);

const PLACE: &str = "config.json";

impl Host {
    pub fn read(query: &str) -> Self {
        Self(link::pairs(query))
    }

    pub fn all(&self, key: &str) -> Vec<&str> {
        self.0
            .iter()
            .filter(|(known, _)| known == key)
            .map(|(_, value)| value.as_str())
            .collect()
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.all(key).pop()
    }

    fn records(&self, key: &str) -> Vec<Host> {
        self.all(key).into_iter().map(Host::read).collect()
    }

    pub fn name(&self) -> &str {
        self.get("name").unwrap_or("GPU Break-even")
    }

    /// An embed's scenario, as the fragment of a link. The full page has none.
    pub fn embedded(&self) -> Option<&str> {
        self.get("embed")
    }

    /// The calculators in the menu, in its order. There is at least one.
    pub fn menu(&self) -> Vec<&'static Calculator> {
        let chosen: Vec<_> = self
            .all("calculators")
            .into_iter()
            .filter_map(Calculator::find)
            .collect();
        if chosen.is_empty() {
            Calculator::all().iter().collect()
        } else {
            chosen
        }
    }

    /// The host's own prices that inform an input.
    pub fn prices_for(&self, input: &str) -> Vec<Host> {
        self.records("references")
            .into_iter()
            .filter(|price| price.all("inputs").contains(&input))
            .collect()
    }

    /// One of [`Host::prices_for`].
    pub fn as_reference(&self) -> Reference<'_> {
        let [topic, value, source] =
            ["topic", "value", "source"].map(|key| self.get(key).unwrap_or_default());
        let [quoted, ends] = ["quoted", "ends"]
            .map(|key| self.get(key).and_then(decimal::read).map(|day| day as Day));
        Reference {
            inputs: &[],
            topic,
            value,
            source,
            shelf: Shelf::Price { quoted, ends },
        }
    }

    /// The scenario that a calculator opens on.
    pub fn example(&self, calculator: &'static Calculator) -> Scenario {
        let mut example = Scenario::new(calculator);
        example.currency = self
            .get("currency")
            .and_then(Currency::parse)
            .unwrap_or_default();
        for (input, value) in self
            .read_defaults(calculator)
            .scenario
            .values()
            .into_iter()
            .enumerate()
        {
            // The value has passed the same check already.
            let _ = example.set(input, value, Source::Example);
        }
        example
    }

    fn read_defaults(&self, calculator: &'static Calculator) -> Link {
        let defaults = Host::read(self.get("defaults").unwrap_or_default());
        link::read(
            Scenario::new(calculator),
            &link::pairs(defaults.get(calculator.about.id).unwrap_or_default()),
        )
    }

    /// What was left out of the host's settings, and why.
    pub fn problems(&self) -> Vec<Text> {
        let mut problems: Vec<Text> = self.all("problems").into_iter().map(Text::from).collect();
        let defaults = Host::read(self.get("defaults").unwrap_or_default());
        for id in self
            .all("calculators")
            .into_iter()
            .chain(defaults.0.iter().map(|(id, _)| id.as_str()))
        {
            problems.extend(
                Calculator::find(id)
                    .is_none()
                    .then(|| messages::no_calculator(PLACE, id)),
            );
        }
        for calculator in Calculator::all() {
            let left_out = self.read_defaults(calculator).problems;
            problems.extend(
                left_out
                    .iter()
                    .map(|problem| messages::problem(PLACE, &calculator.model.inputs, problem)),
            );
        }
        for price in self.records("references") {
            for id in price.all("inputs") {
                let is_input = Calculator::all()
                    .iter()
                    .any(|known| known.model.input_index(id).is_some());
                problems.extend((!is_input).then(|| messages::no_input(PLACE, id)));
            }
        }
        problems
    }
}
