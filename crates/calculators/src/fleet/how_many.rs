//! What is said of the mix of owned and rented GPUs.

use formula::Unit::Money;
use formula::{Evaluation, PartialRef, Text, Tone, figure, say, text};
use model::report::{Bar, Bars, Block, CLOSE, HALF_A_CENT, Section};

use super::Fleet;
use super::mix::Mix;

impl Fleet {
    /// Rounding down, or resale, can leave the whole fleet cheaper than the mix.
    fn whole_fleet_wins(&self, now: &Evaluation) -> bool {
        let mixed = now.value(self.mix.mixed_cost) - HALF_A_CENT;
        let wholes = [self.net_owned_cost.into(), self.reserved_cost];
        wholes
            .iter()
            .any(|&whole| now.get(whole).is_some_and(|cost| cost < mixed))
            || now.value(self.mix.held_gpus) == now.value(self.cost.gpus)
    }

    /// The answer to “How many to own”, with no full stop.
    pub fn how_many(&self, now: &Evaluation) -> Text {
        let (gpus, best, held) = (self.cost.gpus, self.mix.best_gpus, self.mix.held_gpus);
        if self.whole_fleet_wins(now) {
            let owning = now.value(self.net_owned_cost);
            return match now.get(self.reserved_cost) {
                Some(reserving) if reserving < owning => say!(now, "0. Reserve all {gpus}"),
                _ => say!(now, "all {gpus}"),
            };
        }
        match (now.is_set(best), now.is_set(held)) {
            (true, _) => say!(now, "{best} of the {gpus}, renting the rest"),
            (false, true) => say!(
                now,
                "{best}. Reserve {held} of the {gpus}, renting the rest"
            ),
            (false, false) => say!(now, "{best}. Rent on demand"),
        }
    }

    pub(super) fn at_todays_rents(&self, now: &Evaluation) -> &'static str {
        match self.life.prices.move_at_all(now) {
            true => " at today’s rents",
            false => "",
        }
    }

    /// What owning only some would save on the cheaper of owning all and renting all.
    pub(super) fn on_the_mix(&self, now: &Evaluation) -> Option<Text> {
        let best = self.mix.best_gpus;
        let whole = now.value(self.net_owned_cost).min(now.value(self.rent));
        let less = whole - now.value(self.mix.mixed_cost);
        (now.is_set(best) && less > CLOSE * whole).then(|| {
            say!(
                now,
                "If demand has peaks and troughs, owning *{best}* and renting the rest costs about {} a year less{}.",
                figure(less, Money),
                self.at_todays_rents(now)
            )
        })
    }

    pub(super) fn own_some(&self, now: &Evaluation) -> Section {
        let Mix {
            held_gpus,
            best_gpus,
            mixed_cost,
        } = self.mix;
        let gpus = self.cost.gpus;
        let is_a_mix = now.is_set(held_gpus) && now.value(held_gpus) < now.value(gpus);
        let some = match now.is_set(best_gpus) {
            true => say!(now, "Own {best_gpus}, rent the rest"),
            false => say!(now, "Reserve {held_gpus}, rent the rest"),
        };
        let all = if now.is_set(self.resale_yield) {
            "Own all, after resale"
        } else {
            "Own all"
        };
        let ways: [Option<(Text, PartialRef)>; 4] = [
            Some(("Rent all on demand".into(), self.on_demand_cost.into())),
            is_a_mix.then(|| (some, mixed_cost.into())),
            Some(("Reserve all".into(), self.reserved_cost)),
            Some((all.into(), self.net_owned_cost.into())),
        ];
        let costs = ways.iter().flatten().filter_map(|(_, way)| now.get(*way));
        let least = costs.fold(f64::INFINITY, f64::min);
        let bar = |(label, way): (Text, PartialRef)| {
            let cost = now.get(way)?;
            let (tone, remark) = match cost == least {
                true => (Tone::Accent, "cheapest"),
                false => (Tone::Soft, ""),
            };
            Some(Bar::new(label, cost, tone, say!(now, "*{way}* a year")).remark(remark.into()))
        };
        let rows = ways.into_iter().flatten().filter_map(bar).collect();
        let mut note = say!(
            now,
            "This takes {gpus} GPUs as your peak need, and each to cost the same however many you \
             hold. The shape of demand below that peak is assumed. A count on “Your data” is from \
             your measured demand, and is the one to trust."
        );
        if self.whole_fleet_wins(now) {
            note = note.and(say!(
                now,
                " Rounded down and before resale, the number worth owning is {best_gpus}."
            ));
        }
        Section::wide(
            text!(
                "How many to own{}: {}",
                self.at_todays_rents(now),
                self.how_many(now)
            ),
            vec![Block::Bars(Bars::new(rows)), Block::Note(note)],
        )
    }
}
