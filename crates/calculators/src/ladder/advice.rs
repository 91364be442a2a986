//! What would close the gap, or earn more.

use formula::Unit::Money;
use formula::{Evaluation, Text, figure, say, text};
use model::analysis::remedy::remedy;
use model::report::{Advice, Block, Change, HALF_A_CENT, Section, Sign};
use model::{Calculator, Story};

use super::Ladder;

impl Ladder {
    pub(super) fn advice(&self, calculator: &Calculator, now: &Evaluation) -> Section {
        let charge = remedy(calculator, now, self.rate);
        let mut steps = Vec::from_iter(
            charge.map(|charge| charge.advice(text!("Raise the rate to {}", charge.figure(now)))),
        );

        let Self {
            unbilled_hours,
            idle_hours,
            ..
        } = *self;
        let all_allocated = now.value(self.allocated);
        if now.is_set(self.unbilled_share) {
            steps.extend(self.billing_more(
                now,
                all_allocated,
                say!(now, "Bill the {unbilled_hours} unbilled hours"),
            ));
        }
        let with_idle = (now.value(self.billable) + now.value(self.idle_share)).min(100.0);
        steps.extend(self.billing_more(
            now,
            with_idle,
            say!(now, "Sell the {idle_hours} idle hours"),
        ));

        let (cost, what) = match now.is_set(self.cost.itemised) {
            true => (self.cost.price_per_gpu, "the price per GPU"),
            false => (self.cost.one_figure, "the monthly cost"),
        };
        let cut = remedy(calculator, now, cost);
        steps.extend(cut.map(|cut| cut.advice(text!("Cut {what} to {}", cut.figure(now)))));

        let mut blocks = vec![match steps.is_empty() {
            true => Block::Paragraph("No more hours can be billed at a gain.".into()),
            false => Block::Advice(steps),
        }];
        if now.is_set(self.channel_fill) {
            let Self {
                channel_fill,
                channel_profit,
                ..
            } = *self;
            blocks.push(Block::Paragraph(say!(
                now,
                "Selling {channel_fill} of idle hours through a marketplace brings *{channel_profit}* \
                 a month. The verdict does not count it."
            )));
        }
        blocks.push(Block::Note(self.left_out(now)));
        let has_gap = charge.or(cut).is_some() || now.value(self.profit) < 0.0;
        let title = if has_gap {
            "What closes the gap"
        } else {
            "What would earn more"
        };
        Section::half(title.into(), blocks)
    }

    /// Nothing, if billing this share of the hours would earn no more.
    fn billing_more(&self, now: &Evaluation, billable: f64, what_to_do: Text) -> Option<Advice> {
        let profit = now.value(self.profit);
        let then = now.with(&[(self.billable, billable)]).value(self.profit);
        let gain = figure(
            Some(then - profit).filter(|gain| *gain >= HALF_A_CENT)?,
            Money,
        );
        let when = if self.life.prices.move_at_all(now) {
            "At today’s prices they"
        } else {
            "They"
        };
        let outcome = match (Sign::of(profit), Sign::of(then)) {
            (Sign::Gain, _) => Text::default(),
            (_, Sign::Loss) => text!(", which leaves it {} short", figure(-then, Money)),
            (_, Sign::Even) => ", just enough to break even".into(),
            (_, Sign::Gain) => ", enough to make it pay".into(),
        };
        Some(Advice {
            words: text!("*{what_to_do}.* {when} would earn {gain} a month{outcome}."),
            changes: vec![Change {
                input: self.billable,
                value: billable,
            }],
        })
    }
}
