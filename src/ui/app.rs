//! All that the page knows, and the ways to change it.

use leptos::prelude::*;

use super::address;
use super::host::Host;
use super::inputs::Drafts;
use super::report::Renderer;
use crate::calculators::Calculator;
use crate::formula::{Evaluation, Input};
use crate::report::{Section, Text, messages};
use crate::scenario::link::{self, Cause, Pairs, Problem};
use crate::scenario::{Currency, Scenario};

/// The ids and names of the tabs.
pub const TABS: [(&str, &str); 5] = [
    ("overview", "Overview"),
    ("whatif", "What if"),
    ("life", "Over its life"),
    ("compare", "Compare"),
    ("working", "The working"),
];
pub const MEMO: &str = "memo";
pub const IMPORT: &str = "import";

#[derive(Clone, Copy)]
pub struct App {
    pub host: &'static Host,
    /// The open scenario. Changing it rewrites the address in place; [`App::open`] adds to the history.
    pub scenario: RwSignal<Scenario>,
    /// The link's other keys, such as `view`.
    pub options: RwSignal<Pairs>,
    pub on_import: RwSignal<bool>,
    pub calculator: Memo<&'static Calculator>,
    /// The id of a tab, or [`MEMO`].
    pub view: Memo<&'static str>,
    pub drafts: Drafts,
    pub alerts: RwSignal<Vec<Text>>,
    pub dialog: RwSignal<Option<Section>>,
    /// A few words on what was just done.
    pub status: RwSignal<&'static str>,
    /// By input: whether the form offers it.
    pub shown: Memo<Vec<bool>>,
    currency: Memo<Currency>,
    /// Each calculator's scenario, as the user left it.
    left: StoredValue<Vec<Scenario>>,
}

pub fn has_view(calculator: &Calculator, id: &str) -> bool {
    id != "life" || calculator.has_life()
}

fn find_view(calculator: &Calculator, id: &str) -> Option<&'static str> {
    TABS.iter()
        .map(|tab| tab.0)
        .chain([MEMO])
        .find(|known| *known == id && has_view(calculator, id))
}

fn value_of(options: &Pairs, key: &str) -> Option<String> {
    options
        .iter()
        .find(|(known, _)| known == key)
        .map(|(_, value)| value.clone())
}

impl App {
    pub fn new(host: &'static Host) -> Self {
        let scenario = RwSignal::new(host.example(host.menu()[0]));
        let options = RwSignal::new(Pairs::new());
        let calculator = Memo::new(move |_| scenario.read().calculator);
        let view = Memo::new(move |_| {
            value_of(&options.read(), "view")
                .and_then(|id| find_view(calculator.get(), &id))
                .unwrap_or(TABS[0].0)
        });
        Self {
            host,
            scenario,
            options,
            on_import: RwSignal::new(false),
            calculator,
            view,
            drafts: Drafts::new(scenario),
            alerts: RwSignal::default(),
            dialog: RwSignal::default(),
            status: RwSignal::default(),
            shown: Memo::new(move |_| scenario.read().evaluate().shown_inputs()),
            currency: Memo::new(move |_| scenario.read().currency.clone()),
            left: StoredValue::new(
                Calculator::all()
                    .iter()
                    .map(|calculator| host.example(calculator))
                    .collect(),
            ),
        }
    }

    pub fn now(self) -> Evaluation<'static> {
        self.scenario.read().evaluate()
    }

    /// An input in use whose field holds no usable value. While there is one, no result is current.
    pub fn at_fault(self) -> Option<&'static Input> {
        let input = self
            .drafts
            .faulty()
            .into_iter()
            .find(|&input| self.shown.read().get(input) == Some(&true))?;
        self.calculator.get().model.inputs.get(input)
    }

    /// Draws reports in the open scenario's currency.
    pub fn renderer(self) -> Renderer {
        Renderer {
            app: self,
            currency: self.currency.get(),
        }
    }

    /// A calculator's scenario as the user last had it. One that they have not touched takes the open currency.
    pub fn scenario_of(self, calculator: &'static Calculator) -> Scenario {
        if self.calculator.get() == calculator {
            return self.scenario.get();
        }
        let example = self.host.example(calculator);
        let left = self.left.read_value().get(calculator.position()).cloned();
        left.filter(|left| *left != example).unwrap_or_else(|| {
            let mut untouched = example;
            untouched.currency = self.currency.get();
            untouched
        })
    }

    pub fn option(self, key: &str) -> Option<String> {
        value_of(&self.options.read(), key)
    }

    /// The options with one of them set, or removed if `value` is empty.
    pub fn options_with(self, key: &str, value: &str) -> Pairs {
        let mut options = self.options.get();
        options.retain(|(known, _)| known != key);
        options.extend((!value.is_empty()).then(|| (key.into(), value.into())));
        options
    }

    /// The short address of a scenario, from its `#`.
    pub fn href(self, scenario: &Scenario, options: &Pairs) -> String {
        [
            "#",
            &link::write_changes(scenario, &self.host.example(scenario.calculator), options),
        ]
        .concat()
    }

    /// The address of the open scenario in another view.
    pub fn view_href(self, id: &str) -> String {
        self.href(
            &self.scenario.read(),
            &self.options_with("view", if id == TABS[0].0 { "" } else { id }),
        )
    }

    /// The whole address of the open scenario on the full page, with every input.
    pub fn share_link(self, options: &Pairs) -> String {
        let page = if self.host.embedded().is_some() {
            "index.html"
        } else {
            ""
        };
        [
            &address::resolve(page),
            "#",
            &link::write(&self.scenario.read(), options),
        ]
        .concat()
    }

    /// Opens a scenario as a new entry in the history, so that Back undoes it.
    pub fn open(self, scenario: Scenario, options: Pairs) {
        address::push(self, &untrack(|| self.href(&scenario, &options)));
        self.show(scenario, options);
    }

    fn show(self, scenario: Scenario, options: Pairs) {
        let leaving = self.scenario.get_untracked();
        if let Some(left) = self
            .left
            .write_value()
            .get_mut(leaving.calculator.position())
        {
            *left = leaving;
        }
        self.drafts.clear();
        self.alerts.set(Vec::new());
        self.dialog.set(None);
        self.scenario.set(scenario);
        self.options.set(options);
        self.on_import.set(false);
    }

    /// Shows what an address holds, and says what in it could not be used.
    pub fn follow(self, fragment: &str) {
        let (page, query) = link::split(fragment);
        if page == IMPORT {
            self.show(self.scenario.get_untracked(), Vec::new());
            return self.on_import.set(true);
        }
        let place = if self.host.embedded().is_some() {
            "The embed"
        } else {
            "The link"
        };
        let named = Calculator::find(page);
        let calculator = named.unwrap_or_else(|| self.host.menu()[0]);
        let mut read = link::read(self.host.example(calculator), &link::pairs(query));
        if let Some(value) =
            value_of(&read.options, "view").filter(|id| find_view(calculator, id).is_none())
        {
            read.options.retain(|(key, _)| key != "view");
            read.problems.push(Problem {
                key: "view".into(),
                value,
                cause: Cause::UnknownValue,
            });
        }
        self.show(read.scenario, read.options);

        if named.is_none() && !page.is_empty() {
            self.alert(messages::no_calculator(place, page));
        }
        for problem in &read.problems {
            self.alert(messages::problem(place, &calculator.model.inputs, problem));
        }
    }

    /// Puts an error at the top of the page, until it is dismissed or the user moves on.
    pub fn alert(self, message: Text) {
        self.alerts
            .update(|alerts| alerts.extend((!alerts.contains(&message)).then_some(message)));
    }
}
