use formula::{Evaluation, Text, say, text};
use model::analysis::remedy::remedy;
use model::report::{Advice, Block, Explanation, Finding, Section, Sign, Standing};
use model::{Calculator, Story};

use super::Inference;

impl Story for Inference {
    fn finding(&self, now: &Evaluation, sign: Sign) -> Finding {
        let saving = self.own_saving;
        match sign {
            Sign::Gain => Finding::new(
                "Self-hosting ",
                say!(now, "saves {|saving|} a year"),
                " over the API",
            ),
            Sign::Loss => Finding::new(
                "Self-hosting ",
                say!(now, "costs {|saving|} a year more"),
                " than the API",
            ),
            Sign::Even => Finding::new("Self-hosting and the API ", "cost the same".into(), ""),
        }
    }

    fn explanation(&self, _: &Calculator, now: &Evaluation) -> Explanation {
        let (utilization, needed) = (self.utilization, self.breakeven_utilization);
        let api = if self.life.prices.move_at_all(now) {
            "today’s API price"
        } else {
            "the API"
        };
        let threshold = match now.get(needed) {
            None => "The API is free, so no amount of use pays for it.".into(),
            Some(share) if share > 100.0 => say!(
                now,
                "To match {api} it would need *{needed}*, which is unreachable."
            ),
            Some(_) => say!(now, "It matches {api} at *{needed}*."),
        };
        let words = say!(
            now,
            "The server does *{utilization}* of the work it could. {threshold}"
        );
        Explanation {
            words,
            ..Explanation::default()
        }
    }

    fn main_chart(&self, now: &Evaluation) -> Section {
        self.cost_curve(now)
    }

    fn overview(&self, calculator: &Calculator, now: &Evaluation) -> Vec<Section> {
        let mut sections = vec![
            self.usage(now),
            self.cost_curve(now),
            self.advice(calculator, now),
        ];
        sections.extend(self.threshold_over_time(now));
        sections.push(self.cost_table(now));
        sections
    }

    fn left_out(&self, _: &Evaluation) -> Text {
        text!(
            "Not counted: tax, a spare server for outages, and any difference in quality or speed \
             between the two models."
        )
    }
}

impl Inference {
    fn advice(&self, calculator: &Calculator, now: &Evaluation) -> Section {
        let only_words = |words| Advice {
            words,
            changes: Vec::new(),
        };
        let standing = Standing::of(calculator, now);
        let mut steps = Vec::new();
        if standing.today == Sign::Loss {
            let premium = self.control_premium;
            steps.push(only_words(say!(
                now,
                "*Treat {premium} a year as a control premium.* It is the price of data residency, a \
                 contract term or a latency floor. Pay it only if you need one."
            )));
        }
        let has_gap = standing.today != Sign::Gain || standing.but_over_its_life.is_some();
        if has_gap {
            steps.push(match remedy(calculator, now, self.batch_hours) {
                Some(batch) => batch.advice(text!(
                    "Run batch work for {} h a day, if the work exists",
                    batch.figure(now)
                )),
                None => only_words(text!(
                    "*Batch work cannot close the gap,* even if it fills every quiet hour."
                )),
            });
        }
        steps.push(only_words(text!(
            "*Rent before you buy.* Rent the same GPU for a month, and measure at least a week of real \
             traffic on it."
        )));
        let title = if has_gap {
            "What to do about the gap"
        } else {
            "Before you buy"
        };
        Section::half(
            title.into(),
            vec![Block::Advice(steps), Block::Note(self.left_out(now))],
        )
    }
}
