//! What the host has set, in `config.json` or on an embed. `web/` has already checked its shape.

use formula::{Input, InputRef, Text};
use model::Calculator;
use model::reference::{Day, PriceDates, Reference};
use model::scenario::{Currency, Scenario, decimal};

use crate::link::{self, Pairs, no_such, value_of};

const PLACE: &str = "config.json";

pub struct Host {
    pub name: String,
    pub logo: Option<String>,
    /// A button's words and its address.
    pub call_to_action: Option<(String, String)>,
    /// An embed's scenario, as the fragment of a link. The full page has none.
    pub embedded: Option<String>,
    /// The calculators in the menu, in its order. There is at least one.
    pub menu: Vec<&'static Calculator>,
    /// What was left out of the settings, and why.
    pub problems: Vec<Text>,
    locks: Vec<String>,
    /// One for each calculator.
    examples: Vec<Scenario>,
    prices: Vec<Pairs>,
}

fn all<'p>(pairs: &'p Pairs, key: &'p str) -> impl Iterator<Item = &'p str> {
    let found = pairs.iter().filter(move |(known, _)| known == key);
    found.map(|(_, value)| value.as_str())
}

impl Host {
    /// The settings come as a link's query does. A list repeats its key, and a record is a query
    /// within the query.
    pub fn read(query: &str) -> Self {
        let settings = link::pairs(query);
        let get = |key| value_of(&settings, key).map(String::from);
        let mut problems: Vec<Text> = all(&settings, "problems").map(Text::from).collect();

        let defaults: Pairs = all(&settings, "defaults").flat_map(link::pairs).collect();
        for id in all(&settings, "calculators").chain(defaults.iter().map(|(id, _)| id.as_str())) {
            if calculators::find(id).is_none() {
                problems.push(no_such(PLACE, id, "calculator"));
            }
        }
        let currency = value_of(&settings, "currency").and_then(Currency::parse);
        let examples = calculators::all().map(|calculator| {
            let own: Pairs = all(&defaults, calculator.id)
                .flat_map(link::pairs)
                .collect();
            let read = link::read(Scenario::new(calculator), &own);
            problems.extend(read.problems.iter().map(|problem| problem.words(PLACE)));
            example(&read.scenario, currency.as_ref())
        });

        let prices: Vec<Pairs> = all(&settings, "references").map(link::pairs).collect();
        for id in prices.iter().flat_map(|price| all(price, "inputs")) {
            if calculators::all()
                .iter()
                .all(|calculator| calculator.model.find_input(id).is_none())
            {
                problems.push(no_such(PLACE, id, "input"));
            }
        }
        let chosen: Vec<_> = all(&settings, "calculators")
            .filter_map(calculators::find)
            .collect();
        Self {
            name: get("name").unwrap_or_else(|| "GPU Break-even".into()),
            logo: get("logo"),
            call_to_action: get("cta-label").zip(get("cta-href")),
            embedded: get("embed"),
            menu: if chosen.is_empty() {
                calculators::all().into()
            } else {
                chosen
            },
            problems,
            locks: all(&settings, "lock").map(String::from).collect(),
            examples: examples.into(),
            prices,
        }
    }

    /// The scenario that a calculator opens on, and that lies under each of its presets.
    pub fn example(&self, calculator: &'static Calculator) -> Scenario {
        let own = self
            .examples
            .iter()
            .find(|example| example.calculator == calculator);
        own.cloned().unwrap_or_else(|| Scenario::new(calculator))
    }

    pub fn locked(&self, calculator: &Calculator) -> Vec<InputRef> {
        let inputs = self
            .locks
            .iter()
            .filter_map(|id| calculator.model.find_input(id));
        inputs.map(|input| input.handle).collect()
    }

    pub fn unknown_locks(&self, calculator: &Calculator) -> impl Iterator<Item = Text> {
        let unknown = self
            .locks
            .iter()
            .filter(|id| calculator.model.find_input(id).is_none());
        unknown.map(|id| no_such("The embed's lock", id, "input"))
    }

    /// The published figures for an input. The host's own prices take the place of built-in ones.
    pub fn references(&self, calculator: &Calculator, input: &Input) -> Vec<Reference<'_>> {
        let own = self
            .prices
            .iter()
            .filter(|price| all(price, "inputs").any(|id| id == input.id));
        let mut references: Vec<Reference> = own.filter_map(reference).collect();
        let keeps_prices = references.is_empty();
        for (informed, built_in) in &calculator.references {
            if *informed == input.handle && (keeps_prices || built_in.price.is_none()) {
                references.push(**built_in);
            }
        }
        references
    }
}

/// The values of `defaults`, as examples.
fn example(defaults: &Scenario, currency: Option<&Currency>) -> Scenario {
    let values = defaults
        .entries()
        .map(|(input, entry)| (input.handle, entry.value));
    let mut example = Scenario::new(defaults.calculator).with_examples(values);
    if let Some(currency) = currency {
        example.currency = currency.clone();
    }
    example
}

fn reference(price: &Pairs) -> Option<Reference<'_>> {
    let day = |key| Some(decimal::read(value_of(price, key)?)? as Day);
    Some(Reference {
        topic: value_of(price, "topic")?,
        value: value_of(price, "value")?,
        source: value_of(price, "source")?,
        price: Some(PriceDates {
            quoted: day("quoted"),
            ends: day("ends"),
        }),
    })
}
