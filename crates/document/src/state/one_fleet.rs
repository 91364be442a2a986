//! What a calculator takes from the one on screen, as the user moves to it.

use calculators::listing::{FLEET, START};
use formula::InputRef;
use model::Calculator;
use model::scenario::{Currency, Scenario, Taking};

use super::{State, View};
use crate::link::{Pairs, value_of};

fn gpu_of(scenario: &Scenario) -> Option<&str> {
    scenario.choice(scenario.calculator.gpu_choice()?.id)
}

impl State {
    /// A calculator's scenario, as it would be if the user went there now.
    pub fn scenario_of(&self, calculator: &'static Calculator) -> Scenario {
        self.arrival(calculator, &Pairs::new())
    }

    /// The same, by way of a link with these options.
    pub(super) fn arrival(&self, calculator: &'static Calculator, options: &Pairs) -> Scenario {
        let mut scenario = self.own_scenario(calculator);
        // The start page answers from the catalogue alone.
        if calculator == self.calculator || START.is(calculator) {
            return scenario;
        }
        let on_screen = self.scenario();
        if self.starts_afresh(calculator, options) {
            scenario = self.host.example(calculator);
            self.take_from(&on_screen, &mut scenario, Taking::SizeAndCost);
        } else if START.is(self.calculator) {
            self.take_past_the_start(&on_screen, &mut scenario);
        } else {
            self.take_the_currency(&on_screen, &mut scenario);
            let mut latest_first = [&on_screen].into_iter().chain(self.open_scenarios());
            if let Some(from) = latest_first.find(|it| it.fleet_cost().is_some()) {
                self.take_from(from, &mut scenario, Taking::SizeAndCost);
            }
        }
        self.take_an_exchange_rate(&mut scenario);
        scenario
    }

    /// Each calculator's work, the latest first.
    fn open_scenarios(&self) -> impl Iterator<Item = &Scenario> {
        self.document.in_progress().filter_map(|(key, work)| {
            (key == self.key_of(work.scenario.calculator)).then_some(&work.scenario)
        })
    }

    /// Whether the start page has the last word on the fleet.
    fn is_start_the_latest(&self) -> bool {
        let latest = self.open_scenarios().find(|it| it.fleet_cost().is_some());
        latest.is_none_or(|latest| START.is(latest.calculator))
    }

    /// Whether a link from the start page would miss that page's answer, were it to open the work that is there.
    /// That work is then set aside, as it is for any other link.
    pub(super) fn starts_afresh(&self, calculator: &'static Calculator, options: &Pairs) -> bool {
        if !START.is(self.calculator) || START.is(calculator) || self.on_import {
            return false;
        }
        let (start, there) = (self.scenario(), self.own_scenario(calculator));
        let is_at_odds = |&blank: &InputRef| {
            let namesake = calculator.model.find_input(start.input(blank).id);
            namesake.is_some_and(|it| {
                there[it.handle].is_own() && there[it.handle].value != start[blank].value
            })
        };
        let has_another_gpu = there.has_its_own_amounts()
            && gpu_of(&there).is_some_and(|gpu| Some(gpu) != gpu_of(&start));
        let is_another_fleet = has_another_gpu || start.calculator.leading.iter().any(is_at_odds);
        value_of(options, "view") == Some(View::Memo.id())
            || (there.fleet_cost().is_some() && is_another_fleet && self.is_start_the_latest())
    }

    /// What the user has said of the same GPUs elsewhere counts too, and a later fleet of theirs counts alone.
    fn take_past_the_start(&self, start: &Scenario, scenario: &mut Scenario) {
        let is_latest = self.is_start_the_latest();
        let elsewhere = self.open_scenarios().find(|it| {
            !START.is(it.calculator)
                && it.calculator != scenario.calculator
                && it.has_a_fleet_for(start)
        });
        let is_the_same_gpu = elsewhere.is_some_and(|it| gpu_of(it) == gpu_of(start));
        let elsewhere = elsewhere.filter(|_| is_the_same_gpu || !is_latest);
        // The start page is in dollars because the catalogue is, and not by anyone's choice.
        let chosen = self
            .open_scenarios()
            .next()
            .filter(|it| it.currency != Currency::default());
        if let Some(from) = chosen {
            self.take_the_currency(from, scenario);
        }
        if is_the_same_gpu || elsewhere.is_none() || scenario.fleet_cost().is_none() {
            self.take_from(start, scenario, Taking::SizeAndCost);
        }
        let taking = if is_latest {
            Taking::Cost
        } else {
            Taking::SizeAndCost
        };
        if let Some(from) = elsewhere {
            self.take_from(from, scenario, taking);
        }
    }

    fn take_the_currency(&self, from: &Scenario, scenario: &mut Scenario) {
        let is_untouched = scenario.has_entries_of(&self.host.example(scenario.calculator));
        if is_untouched || (from.has_a_fleet_for(scenario) && !scenario.has_its_own_amounts()) {
            self.host.set_currency(scenario, &from.currency);
        }
    }

    fn take_from(&self, from: &Scenario, scenario: &mut Scenario, taking: Taking) {
        let calculator = scenario.calculator;
        // Someone who went straight to their files has said nothing of a fleet.
        let is_passed_by =
            self.on_import && self.document.work(self.key_of(self.calculator)).is_none();
        let has_a_fleet = from.calculator != calculator && from.has_a_fleet_for(scenario);
        let is_from_the_start = START.is(from.calculator);
        let prices_its_own_way =
            calculator.cost.is_none() && is_from_the_start && START.is(self.calculator);
        if !is_passed_by && (has_a_fleet || prices_its_own_way) {
            scenario.take_the_gpu(from, &|scenario| self.host.refill(scenario));
            let is_the_same_question = is_from_the_start && FLEET.is(calculator);
            scenario.take_the_fleet(
                from,
                if is_the_same_question {
                    Taking::EveryInput
                } else {
                    taking
                },
            );
        }
    }

    /// The rate that was last given for its currency holds in every calculator.
    fn take_an_exchange_rate(&self, scenario: &mut Scenario) {
        let mut alike = self
            .open_scenarios()
            .filter(|it| it.currency == scenario.currency);
        let given = alike.find_map(|it| it.picks.exchange_rate);
        if given.is_some() && given != scenario.picks.exchange_rate {
            scenario.picks.exchange_rate = given;
            self.host.refill(scenario);
        }
    }

    /// Puts a calculator on screen, and stores what it has taken along.
    pub(super) fn arrive_with(&mut self, scenario: Scenario) {
        // The start page's own fleet is what the user asked for, and needs no remark.
        let is_news = !(START.is(self.calculator) && self.is_start_the_latest());
        self.calculator = scenario.calculator;
        let before = self.scenario();
        if !scenario.has_entries_of(&before) {
            let words = match scenario.fleet_cost() {
                Some(_) => "The fleet’s size and cost came along",
                None => "The catalogue’s figures follow your earlier choices",
            };
            self.edit(scenario);
            self.outcome.status = is_news.then_some(words);
            self.outcome.offers_undo = is_news;
        } else if scenario != before {
            let key = self.key_of(self.calculator).to_owned();
            let edited = self.document.work(&key).is_some_and(|work| work.edited);
            self.write(&key, Some(self.work(scenario, edited)));
        }
    }
}
