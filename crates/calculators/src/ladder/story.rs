use formula::{Evaluation, Text, say, text};
use model::analysis::remedy::{Remedy, remedy};
use model::report::{Block, Explanation, Finding, Section, Sign, Table, words};
use model::{Calculator, Story};

use super::Ladder;

impl Story for Ladder {
    fn finding(&self, now: &Evaluation, sign: Sign) -> Finding {
        let profit = self.profit;
        let answer = match sign {
            Sign::Gain => say!(now, "earns {|profit|} a month"),
            Sign::Loss => say!(now, "loses {|profit|} a month"),
            Sign::Even => "just breaks even".into(),
        };
        Finding::new("This node ", answer, "")
    }

    fn explanation(&self, calculator: &Calculator, now: &Evaluation) -> Explanation {
        let Self {
            allocated,
            billable,
            ..
        } = *self;
        let hours = match now.is_set(self.unbilled_share) {
            true => say!(
                now,
                "It is {allocated} allocated, but only {billable} of its hours bill."
            ),
            false => say!(now, "It bills {billable} of its hours."),
        };
        let [charge, bill] = [self.rate, self.billable].map(|input| remedy(calculator, now, input));
        let what_changes_it = match (charge, bill) {
            (None, None) if Sign::of(now.value(self.profit)) == Sign::Gain => {
                self.where_it_breaks_even(now)
            }
            _ => self.how_to_cover_the_cost(now, charge, bill),
        };
        Explanation {
            caveat: None,
            words: text!("{hours} {what_changes_it}"),
            remedies: charge.into_iter().chain(bill).collect(),
        }
    }

    fn main_chart(&self, now: &Evaluation) -> Section {
        self.breakeven_curve(now)
    }

    fn overview(&self, calculator: &Calculator, now: &Evaluation) -> Vec<Section> {
        let mut sections = vec![
            self.rungs(now),
            self.breakeven_curve(now),
            self.advice(calculator, now),
        ];
        if let Some(floor) = now.get(self.breakeven_rate) {
            sections.extend([self.profit_by_rate(now), self.tiers(now, floor)]);
        }
        if now.value(self.slices) > 1.0 {
            sections.push(self.on_slices(now));
        }
        sections.push(whose_problem());
        sections
    }

    fn left_out(&self, now: &Evaluation) -> Text {
        let cost = self.cost;
        let (itemised, metered) = (now.is_set(cost.itemised), now.is_set(self.variable_cost));
        let items = [
            (
                "metered power",
                metered || (itemised && now.is_set(cost.power_cost)),
            ),
            (
                "network",
                metered || (itemised && now.is_set(cost.other_cost)),
            ),
            ("financing", itemised && now.is_set(cost.capital_rate)),
        ];
        let missing: Vec<&str> = items
            .iter()
            .filter(|(_, entered)| !entered)
            .map(|(item, _)| *item)
            .collect();
        match missing.join(", ").as_str() {
            "" => "Figures are before tax.".into(),
            missing => text!("Left out until you enter them: {missing}. Figures are before tax."),
        }
    }
}

impl Ladder {
    fn where_it_breaks_even(&self, now: &Evaluation) -> Text {
        let (rate, billable) = (self.breakeven_list_rate, self.breakeven_billable);
        let when = if self.life.prices.move_at_all(now) {
            "Today it"
        } else {
            "It"
        };
        match now.get(rate) {
            Some(0.0) if now.is_set(self.committed_share) => say!(
                now,
                "Committed hours alone cover its cost. {when} breaks even at *{billable}* billable."
            ),
            Some(_) => say!(
                now,
                "{when} breaks even at a rate of *{rate}*, or at *{billable}* billable."
            ),
            None => say!(now, "{when} breaks even at *{billable}* billable."),
        }
    }

    fn how_to_cover_the_cost(
        &self,
        now: &Evaluation,
        charge: Option<Remedy>,
        bill: Option<Remedy>,
    ) -> Text {
        let action = |verb: &str, remedy: Remedy| match remedy.today_only {
            true => text!(
                "{verb} *{}* (enough at today’s rates only)",
                remedy.figure(now)
            ),
            false => text!("{verb} *{}*", remedy.figure(now)),
        };
        let what_to_do = match (charge, bill, now.get(self.breakeven_billable)) {
            (Some(charge), Some(bill), _) => {
                text!("{} or {}", action("charge", charge), action("bill", bill))
            }
            (Some(charge), None, Some(_)) => text!(
                "{}: at today’s rate even billing every hour is not enough",
                action("charge", charge)
            ),
            (Some(charge), None, None) => text!(
                "{}: today’s rate does not exceed the variable cost",
                action("charge", charge)
            ),
            (None, Some(bill), _) => action("bill", bill),
            (None, None, _) => {
                return "Neither a higher list rate nor more billed hours can make it pay alone."
                    .into();
            }
        };
        let is_moving = self.life.prices.move_at_all(now);
        let advice = text!(
            "To make a profit{}, {what_to_do}.",
            if is_moving { " as rates move" } else { "" }
        );
        let is_blended = now.is_set(self.committed_share) || now.is_set(self.discount);
        if charge.is_none() || !is_blended || is_moving {
            return advice;
        }
        let average = self.breakeven_rate;
        say!(
            now,
            "{advice} The rate is your list price: after contracts and discounts, an hour must \
             average *{average}*."
        )
    }

    fn on_slices(&self, now: &Evaluation) -> Section {
        let notes = words(&[
            "Rates here are for one slice. Measure that slices really fill before you count on more \
             revenue per GPU.",
            "MIG partitions isolate memory. MPS does not isolate faults. Time-slicing pays for \
             context switches.",
        ]);
        let slices = self.slices;
        Section::wide(
            say!(now, "Each GPU is sold as {slices} slices"),
            vec![Block::List(notes)],
        )
    }
}

fn whose_problem() -> Section {
    let rows = [
        [
            "Paid to allocated",
            "Demand or scheduling",
            "Nights, weekends, reserves and fragments. Pack jobs, or add a sales channel.",
        ],
        [
            "Allocated to billable",
            "Commercial",
            "Trials, credits, internal use and failed provisioning.",
        ],
        [
            "Billable to busy",
            "A renewal risk, not a loss today",
            "Customers book more than they use, or wait on CPU and data.",
        ],
        [
            "Busy to SM active",
            "The customer's efficiency",
            "By NVIDIA's guidance, under 50% suggests poor use. Good use needs 80%, though 80% does \
             not prove it.",
        ],
    ];
    let table = Table {
        header: words(&["Gap", "Whose problem", "Where to look"]),
        rows: rows.iter().map(|row| words(row)).collect(),
    };
    Section::folded(
        "Each gap is a different person's problem".into(),
        vec![Block::Table(table)],
    )
}
