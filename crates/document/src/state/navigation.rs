//! Addresses, and moving between pages, views and pieces of work.

use calculators::Listing;
use calculators::listing::START;
use model::Calculator;
use model::choice::Picked;
use model::scenario::Scenario;

use super::State;
use crate::Work;
use crate::document::WORK;
use crate::link::{self, IMPORT, Link, Pairs, Problem, UNKNOWN_VALUE, no_such};
use crate::page::{Page, View};

const IMPORT_VIEWS: [&str; 2] = ["charges", "statements"];
/// How many opened links that nobody edited are stored. Their addresses hold all that they do.
const MOST_UNEDITED: usize = 12;

/// An entry of the browser's history.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    /// From its `#`.
    pub fragment: String,
    /// The key of the work on screen.
    pub work: String,
}

/// The import page's address holds its view, and nothing from the files.
fn import_options(query: &str) -> Pairs {
    let mut options = link::pairs(query);
    options.retain(|(key, view)| key == "view" && IMPORT_VIEWS.contains(&view.as_str()));
    options
}

/// Whether a link to the first would open the second.
fn has_the_same_link(a: &Scenario, b: &Scenario) -> bool {
    a.has_entries_of(b) && a.currency == b.currency
}

impl State {
    pub fn page(&self) -> Page {
        if self.on_import {
            Page::Import
        } else {
            Page::Calculator(self.calculator)
        }
    }

    pub fn options(&self) -> &Pairs {
        &self.options
    }

    pub fn view(&self) -> View {
        let id = link::value_of(&self.options, "view");
        id.and_then(|id| View::find(self.calculator, id))
            .unwrap_or(View::Overview)
    }

    /// The short address of a page as it now is, from its `#`.
    pub fn href(&self, page: Page, options: &Pairs) -> String {
        match page {
            Page::Import => match link::value_of(options, "view") {
                Some(view) => ["#/", IMPORT, "?view=", view].concat(),
                None => ["#/", IMPORT].concat(),
            },
            Page::Calculator(calculator) => {
                let scenario = self.arrival(calculator, options);
                let changes =
                    link::write_changes(&scenario, &self.host.implied_by(&scenario), options);
                ["#", &changes].concat()
            }
        }
    }

    /// The address of a calculator that may not be loaded, in which case there is no work on it.
    pub fn href_of(&self, listing: &Listing, options: &Pairs) -> String {
        match listing.loaded() {
            Some(calculator) => self.href(Page::Calculator(calculator), options),
            None => ["#/", listing.id].concat(),
        }
    }

    pub fn address(&self) -> Address {
        let meaning = self.href(self.page(), &self.options);
        let fragment = match &self.as_written {
            Some((written, meant)) if *meant == meaning => written.clone(),
            _ => meaning,
        };
        Address {
            fragment,
            work: self.key_of(self.calculator).into(),
        }
    }

    /// The key of the edited work that the one on screen took the place of.
    pub fn replaced(&self) -> Option<&str> {
        self.replaced
            .as_deref()
            .filter(|key| self.document.work(key).is_some())
    }

    /// The edited work on this calculator that is not on screen, the latest first.
    pub fn earlier_work(&self) -> impl Iterator<Item = (&str, &Work)> {
        let all = self.document.in_progress_on(self.calculator);
        all.filter(|(key, work)| work.edited && *key != self.key_of(self.calculator))
    }

    pub(super) fn visit(&mut self, fragment: &str, work: Option<String>) {
        let (page, query) = link::split(fragment);
        let work = work.filter(|key| key.starts_with(WORK));
        let known = work
            .as_deref()
            .and_then(|key| self.document.work(key))
            .map(|work| work.scenario.calculator);
        if self.host.listing_at(page, query) == Some(&START) {
            self.put_the_memo_away();
        }
        self.leave_the_page();
        let Some(listing) = self.host.listing_at(page, query) else {
            (self.on_import, self.options) = (true, import_options(query));
            return;
        };
        let place = if self.host.embedded.is_some() {
            "The embed"
        } else {
            "The link"
        };
        let is_named = listing.id == page;
        let is_bare = page.is_empty() && query.is_empty();
        let listed = listing.loaded().unwrap_or(self.calculator);
        let calculator = match known {
            _ if is_named || *listing == START => listed,
            // With no address and no start page, a returning user finds their work.
            None if is_bare && work.is_none() => self.calculator,
            known => known.unwrap_or(listed),
        };
        let Link {
            mut scenario,
            options,
            problems,
        } = self.read(calculator, query);
        if self.host.embedded.is_some() {
            scenario.call_typed_values_examples();
        }

        (self.calculator, self.on_import, self.options) = (calculator, false, options);
        match work {
            Some(key) if known == Some(calculator) => self.show(&key),
            None if is_bare => {}
            work => self.let_the_address_rule(&scenario, work.filter(|_| known.is_none())),
        }
        if has_the_same_link(&scenario, &self.scenario())
            && (is_named || (calculator == listed && *listing != START))
        {
            self.as_written = Some((fragment.into(), self.href(self.page(), &self.options)));
            let unknown =
                (!is_named && !page.is_empty()).then(|| no_such(place, page, "calculator"));
            let problems = problems.iter().map(|problem| problem.words(place));
            self.outcome.alerts = Some(unknown.into_iter().chain(problems).collect());
        }
    }

    fn read(&self, calculator: &'static Calculator, query: &str) -> Link {
        let mut pairs = link::pairs(query);
        let read = |pairs: &Pairs| link::read(self.host.unfilled_example(calculator), pairs);
        let mut link = read(&pairs);
        if !link::is_whole(&pairs) {
            let unknown = self.unknown_options(&link.scenario);
            pairs.retain(|(key, _)| unknown.iter().all(|problem| problem.key != *key));
            link = link::read(self.host.implied_by(&read(&pairs).scenario), &pairs);
            link.problems.extend(unknown);
        }
        let unknown =
            link::value_of(&link.options, "view").filter(|id| View::find(calculator, id).is_none());
        if let Some(value) = unknown.map(String::from) {
            link.problems.push(Problem {
                key: "view".into(),
                value,
                why: UNKNOWN_VALUE.into(),
            });
            link::set(&mut link.options, "view", "");
        }
        link
    }

    fn unknown_options(&self, scenario: &Scenario) -> Vec<Problem> {
        let unknown = scenario.calculator.choices.iter().filter_map(|choice| {
            let option = scenario.picks.get(choice.id)?;
            let why = match self.host.catalogue() {
                Some(catalogue) => {
                    let options = Picked {
                        catalogue,
                        scenario,
                    }
                    .options(choice);
                    let is_unknown = options.iter().all(|(id, _)| *id != option);
                    is_unknown.then_some("The catalogue has no such entry.")?
                }
                None => "The catalogue could not be loaded.",
            };
            Some(Problem {
                key: choice.id.into(),
                value: option.into(),
                why: why.into(),
            })
        });
        unknown.collect()
    }

    /// `key` is the one that this entry of the history had, if nothing is stored under it.
    fn let_the_address_rule(&mut self, scenario: &Scenario, key: Option<String>) {
        if key.is_none() && has_the_same_link(scenario, &self.scenario()) {
            return;
        }
        let same = self
            .document
            .in_progress_on(self.calculator)
            .find(|(_, work)| key.is_none() && has_the_same_link(scenario, &work.scenario))
            .map(|(key, _)| String::from(key));
        match same {
            Some(same) => self.show(&same),
            None => self.start_work(scenario.clone(), key),
        }
    }

    /// Puts a scenario on screen as a piece of work of its own.
    pub(super) fn start_work(&mut self, scenario: Scenario, key: Option<String>) {
        let key = key.unwrap_or_else(|| self.new_key(WORK));
        self.calculator = scenario.calculator;
        self.show(&key);
        if scenario != self.host.example(self.calculator) {
            self.write(&key, Some(self.work(scenario, false)));
        }
        let is_spare = |(key, work): &(&str, &Work)| {
            !work.edited && self.keys.iter().all(|(_, open)| open != key)
        };
        let spare = self
            .document
            .in_progress()
            .filter(is_spare)
            .skip(MOST_UNEDITED);
        for key in Vec::from_iter(spare.map(|(key, _)| String::from(key))) {
            self.write(&key, None);
        }
    }

    /// Makes `key` the work of the calculator on screen.
    fn show(&mut self, key: &str) {
        let before = self.key_of(self.calculator).to_owned();
        if before == key {
            return;
        }
        self.replaced = self
            .document
            .work(&before)
            .is_some_and(|work| work.edited)
            .then_some(before);
        self.set_key(self.calculator, key);
        if let Some(Work {
            scenario, edited, ..
        }) = self.document.work(key).cloned()
        {
            self.write(key, Some(self.work(scenario, edited)));
        }
    }

    pub(super) fn go(&mut self, page: Page, options: Pairs) {
        if (page, &options) == (self.page(), &self.options) {
            return;
        }
        if matches!(page, Page::Calculator(calculator) if START.is(calculator)) {
            self.put_the_memo_away();
        }
        let arrival = match page {
            Page::Calculator(calculator) => Some((
                self.arrival(calculator, &options),
                self.starts_afresh(calculator, &options),
            )),
            Page::Import => None,
        };
        let replaced = self.replaced.take().filter(|_| page == self.page());
        self.leave_the_page();
        self.outcome.is_new_entry = true;
        (self.on_import, self.options, self.replaced) = (page == Page::Import, options, replaced);
        match arrival {
            Some((scenario, true)) => {
                self.calculator = scenario.calculator;
                self.let_the_address_rule(&scenario, None);
            }
            Some((scenario, false)) => self.arrive_with(scenario),
            None => {}
        }
    }

    /// A memo is only read. On the way from one to the start page, the work that it set aside takes its place again.
    fn put_the_memo_away(&mut self) {
        let key = self.key_of(self.calculator).to_owned();
        let is_only_read =
            self.view() == View::Memo && self.document.work(&key).is_some_and(|work| !work.edited);
        if let Some(earlier) = self.replaced.take().filter(|_| is_only_read) {
            self.write(&key, None);
            self.set_key(self.calculator, &earlier);
        }
    }

    pub(super) fn set_options(&mut self, changes: &Pairs) {
        for (key, value) in changes {
            link::set(&mut self.options, key, value);
        }
    }

    /// Goes to a piece of work, unless it is on screen already.
    pub(super) fn bring_on_screen(&mut self, calculator: &'static Calculator, key: &str) {
        if self.page() == Page::Calculator(calculator) && self.key_of(calculator) == key {
            return;
        }
        if self.page() != Page::Calculator(calculator) {
            self.options.clear();
        }
        self.leave_the_page();
        self.outcome.is_new_entry = true;
        (self.calculator, self.on_import) = (calculator, false);
        self.show(key);
    }

    pub(super) fn leave_the_page(&mut self) {
        self.typing.retain(|typing| typing.fault.is_some());
        (self.replaced, self.as_written) = (None, None);
        self.outcome.alerts = Some(Vec::new());
    }
}
