//! Picking from the catalogue, and the numbers that come of it.

use super::{Citation, Currency, Entry, Moves, Range, Scenario, Source};
use crate::catalogue::Catalogue;
use crate::choice::{Choice, Fill, Options, Picked};
use crate::reference::Day;

/// Examples, for a fleet whose GPU was chosen from the catalogue.
const GPUS_FOR_ONE_PERSON: f64 = 64.0;
const OTHER_COST_PER_GPU: f64 = 160.0;

impl Scenario {
    /// Names an option, or none if it is empty. [`Scenario::refill`] then takes its numbers.
    pub fn pick(&mut self, choice: &Choice, option: &str) {
        let made = self.calculator.choices.iter().filter_map(|each| {
            let picked = match each.id == choice.id {
                true => option,
                false => self.picks.get(each.id)?,
            };
            (!picked.is_empty()).then(|| (each.id, picked.to_owned()))
        });
        self.picks.chosen = made.collect();
    }

    /// What the catalogue's prices are multiplied by, if they can be used.
    pub fn per_dollar(&self) -> Option<f64> {
        match self.currency == Currency::default() {
            true => Some(1.0),
            false => self.picks.exchange_rate,
        }
    }

    /// A rate holds for one currency only.
    pub fn set_currency(&mut self, currency: &Currency) {
        if self.currency != *currency {
            (self.currency, self.picks.exchange_rate) = (currency.clone(), None);
        }
    }

    /// Gives up the catalogue's figures for `example`'s, and then fills what the choices now say.
    pub fn refill(&mut self, example: &Scenario, catalogue: Option<&Catalogue>, today: Day) {
        self.unfill(example);
        self.size_the_totals(example, &self.clone());
        for (fill, per_dollar) in self.fills(catalogue) {
            self.take(&fill, per_dollar, today);
        }
    }

    /// `example` with the figures that this scenario's choices give, whatever else it holds.
    pub fn fills_over(
        &self,
        example: &Scenario,
        catalogue: Option<&Catalogue>,
        today: Day,
    ) -> Self {
        let (mut own, mut filled) = (self.clone(), example.clone());
        own.unfill(example);
        filled.size_the_totals(example, self);
        for (fill, per_dollar) in own.fills(catalogue) {
            filled.take(&fill, per_dollar, today);
        }
        filled
    }

    /// See [`Scenario::follows`]. Whichever question is asked first, a chosen fleet has the same
    /// staff and other costs, unless the host has set its own.
    fn size_the_totals(&mut self, example: &Scenario, fleet: &Scenario) {
        let cost = self.calculator.cost;
        let Some(cost) = cost.filter(|_| !fleet.picks.chosen.is_empty()) else {
            return;
        };
        let [from, to] = [example, fleet].map(|scenario| scenario[cost.gpus].value);
        let for_each_gpu = [
            (cost.staff_fte, Some(1.0 / GPUS_FOR_ONE_PERSON)),
            (cost.other_cost, Some(OTHER_COST_PER_GPU)),
            (cost.one_figure, None),
        ];
        for (total, each) in for_each_gpu {
            let is_free =
                self[total].source == Source::Example && self[total].carried_from.is_none();
            if let Some(follows) = fleet.follows(total).filter(|_| is_free) {
                let sized = match each.filter(|_| example[total].value == self.input(total).default)
                {
                    Some(each) => each * to,
                    None => follows.scale(example[total].value, from, to),
                };
                _ = self.set(total, sized, Source::Example);
            }
        }
    }

    fn unfill(&mut self, example: &Scenario) {
        for (entry, example) in self.entries.iter_mut().zip(&example.entries) {
            if let Source::Catalogue(citation) = &entry.source {
                let own_range = entry.range.filter(|_| !citation.has_spread);
                *entry = example.clone();
                entry.range = own_range.or(entry.range);
            }
        }
    }

    /// Each with what converts it.
    fn fills(&self, catalogue: Option<&Catalogue>) -> Vec<(Fill, f64)> {
        // A price that stayed in dollars would be weighed against converted ones.
        let converts = self.picks.exchange_rate.is_some();
        let Some(catalogue) = catalogue.filter(|_| converts || !self.picks.chosen.is_empty())
        else {
            return Vec::new();
        };
        let picked = Picked {
            catalogue,
            scenario: self,
        };
        let mut fills = Vec::new();
        for choice in &self.calculator.choices {
            // Choosing an API must not move the price of a GPU that nobody chose.
            let is_made = |choice: &Choice| self.picks.get(choice.id).is_some();
            let mut choices = self.calculator.choices.iter();
            let has_prices = converts
                || is_made(choice)
                || (choice.options == Options::Hosts
                    && choices.any(|it| it.options == Options::Models && is_made(it)));
            for fill in (choice.fill)(&picked) {
                let times = match self.input(fill.input).unit.is_money() {
                    true => self.per_dollar().filter(|_| has_prices),
                    false => Some(1.0),
                };
                fills.extend(times.map(|times| (fill, times)));
            }
        }
        fills
    }

    fn take(&mut self, Fill { input, listed }: &Fill, times: f64, today: Day) {
        let (declared, before) = (self.input(*input), self[*input].clone());
        let (Source::Example, Ok(value)) = (before.source, declared.check(listed.value * times))
        else {
            return;
        };
        let spread = listed.spread.map(|(low, high)| Range {
            low: low * times,
            high: high * times,
            moves: Moves::Alone,
        });
        let has_spread = before.range.is_none()
            && spread.is_some_and(|spread| self.set_range(*input, Some(spread)).is_ok());
        let mut account = match listed.date.is_empty() && !declared.unit.is_money() {
            true => listed.source.clone(),
            false => listed.account(),
        };
        if times != 1.0 {
            account += ", converted from US dollars";
        }
        if let Some(warning) = listed.warning(today).filter(|_| declared.unit.is_money()) {
            account = [&account, ". ", warning.trim_end_matches('.')].concat();
        }
        self.entries[input.index()] = Entry {
            value,
            source: Source::Catalogue(Citation {
                account,
                has_spread,
            }),
            range: self[*input].range,
            carried_from: None,
        };
    }
}
