//! One tab: which work it shows, what is being typed, and what can be undone.
//!
//! Each piece of work has a key, which the tab leaves in the browser's history. Back then finds the
//! work as it now is, and so undoes no edit. A link that says something else starts another piece
//! of work, and leaves the first one as it was.

mod changing;
mod editing;
mod history;
mod keeping;
mod navigation;
mod one_fleet;
mod typing;
mod under_way;
mod undo;
mod update;

use calculators::Listing;
use calculators::listing::{LISTINGS, START};
use formula::InputRef;
use history::History;
use model::Calculator;
use model::scenario::{Currency, Scenario};
pub use navigation::Address;
pub use under_way::Typing;
use under_way::{LeftBehind, Run};

use crate::document::WORK;
use crate::link::Pairs;
pub use crate::page::{Page, View};
use crate::storage::{CHARGES, IMPORT_ANSWERS};
use crate::{Document, Host, Item, Outcome, Work};

pub struct State {
    host: &'static Host,
    document: Document,
    /// The calculator on screen or, on the import page, the one that last was.
    calculator: &'static Calculator,
    on_import: bool,
    /// The link's other keys, such as `view`.
    options: Pairs,
    /// The key of each calculator's work. The document holds it once it differs from the example.
    keys: Vec<(&'static Listing, String)>,
    /// The edited work that the last link or kept scenario took the place of.
    replaced: Option<String>,
    /// A link stays in the address bar as it was written, while it means what the second does.
    as_written: Option<(String, String)>,
    typing: Vec<Typing>,
    run: Run,
    left_behind: Vec<LeftBehind>,
    history: History,
    /// Tells this tab's keys from every other's.
    tab: String,
    keys_made: u32,
    outcome: Outcome,
}

impl State {
    /// It shows each calculator's latest work. [`Action::Visit`](crate::Action::Visit) then gives it its address.
    /// Some calculator must be loaded.
    pub fn new(host: &'static Host, document: Document, tab: String) -> Self {
        let first = host.first_question().loaded();
        let first = first.or_else(|| calculators::loaded().last());
        let mut state = Self {
            host,
            document,
            calculator: first.expect("a calculator is loaded"),
            on_import: false,
            options: Pairs::new(),
            keys: Vec::new(),
            replaced: None,
            as_written: None,
            typing: Vec::new(),
            run: None,
            left_behind: Vec::new(),
            history: History::default(),
            tab,
            keys_made: 0,
            outcome: Outcome::default(),
        };
        for &listing in LISTINGS {
            let latest = state
                .document
                .in_progress()
                .find(|(_, work)| listing.is(work.scenario.calculator));
            let key = latest.map(|(key, _)| key.into());
            let key = key.unwrap_or_else(|| state.new_key(WORK));
            state.keys.push((listing, key));
        }
        let latest = state
            .work_to_resume()
            .next()
            .map(|(_, work)| work.scenario.calculator);
        state.calculator = latest.unwrap_or(state.calculator);
        state
    }

    /// The work that each question in the menu would open on, the latest first.
    pub fn work_to_resume(&self) -> impl Iterator<Item = (&str, &Work)> {
        self.document.in_progress().filter(|(key, work)| {
            let listing = Listing::of(work.scenario.calculator);
            *listing != START
                && self.host.menu.contains(&listing)
                && *key == self.key_of(work.scenario.calculator)
        })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn calculator(&self) -> &'static Calculator {
        self.calculator
    }

    /// The scenario on screen.
    pub fn scenario(&self) -> Scenario {
        self.own_scenario(self.calculator)
    }

    pub fn currency(&self) -> Currency {
        match self.document.work(self.key_of(self.calculator)) {
            Some(work) => work.scenario.currency.clone(),
            None => self.scenario().currency,
        }
    }

    fn own_scenario(&self, calculator: &'static Calculator) -> Scenario {
        match self.document.work(self.key_of(calculator)) {
            Some(work) if work.scenario.calculator == calculator => work.scenario.clone(),
            _ => self.host.example(calculator),
        }
    }

    pub fn import_answers(&self) -> &str {
        self.text_at(IMPORT_ANSWERS)
    }

    pub fn charges(&self) -> &str {
        self.text_at(CHARGES)
    }

    fn text_at(&self, key: &str) -> &str {
        match self.document.get(key) {
            Some(Item::Other(text)) => text,
            _ => "",
        }
    }

    fn key_of(&self, calculator: &Calculator) -> &str {
        let own = self.keys.iter().find(|(known, _)| known.is(calculator));
        &own.expect("every calculator has a key").1
    }

    fn set_key(&mut self, calculator: &Calculator, key: &str) {
        for (known, own) in &mut self.keys {
            if known.is(calculator) {
                *own = key.into();
            }
        }
    }

    fn new_key(&mut self, prefix: &str) -> String {
        self.keys_made += 1;
        format!("{prefix}{}-{}", self.tab, self.keys_made)
    }

    fn locked(&self) -> Vec<InputRef> {
        self.host.locked(self.calculator)
    }

    /// Changes the document with no step to undo, and gives what was there.
    fn write(&mut self, key: &str, item: Option<Item>) -> Option<Item> {
        self.outcome.writes.push((key.into(), item.clone()));
        self.document.put(key, item)
    }

    fn work(&self, scenario: Scenario, edited: bool) -> Item {
        Item::Work(Work {
            scenario,
            touched: self.document.next_touch(),
            edited,
        })
    }
}
