use formula::{Evaluation, PartialRef, Text, say, text};
use model::analysis::flips::Flips;
use model::report::{Explanation, Finding, KeyFigure, Section, Sign, key_figure, percent};
use model::{Calculator, Story};

use super::Fleet;

impl Story for Fleet {
    fn finding(&self, now: &Evaluation, sign: Sign) -> Finding {
        let saving = self.own_saving;
        match sign {
            Sign::Gain => Finding::new(
                "Owning ",
                say!(now, "saves {|saving|} a year"),
                " over renting",
            ),
            Sign::Even => Finding::new("Owning and renting ", "cost the same".into(), ""),
            Sign::Loss => {
                let than = if self.reserving_wins(now) {
                    " than reserving"
                } else {
                    " than renting"
                };
                Finding::new("Owning ", say!(now, "costs {|saving|} a year more"), than)
            }
        }
    }

    fn explanation(&self, _: &Calculator, now: &Evaluation) -> Explanation {
        let in_use = self.in_use;
        let when = self.at_todays_rents(now);
        let wins = text!("owning wins {}{when}", self.where_owning_wins(now));
        let usage = say!(now, "Work holds {in_use} of the fleet's hours");
        let (caveat, usage) = match now.is_set(self.reserved_offer) {
            true => (
                Some(text!("With the reserved offer, {wins}.")),
                text!("{usage}."),
            ),
            false => (None, text!("{usage}, and {wins}.")),
        };
        let words = Text::sentences([usage].into_iter().chain(self.on_the_mix(now)).collect());
        Explanation {
            caveat,
            words,
            remedies: Vec::new(),
        }
    }

    /// The break-even use is against renting on demand. It stands under the verdict only where
    /// owning does start to win there.
    fn key_figure(&self, _: &Calculator, now: &Evaluation, figure: PartialRef) -> KeyFigure {
        let usual = key_figure(now, figure);
        if figure != self.breakeven_use_with_resale || !now.is_set(self.reserved_offer) {
            return usual;
        }
        let Flips { starts_yes, points } = self.flips_along_use(now);
        let (value, remark) = match (starts_yes, &points[..]) {
            (false, []) => ("none".into(), "with the offer, owning never wins".into()),
            (true, []) => (usual.value, "owning wins at any use".into()),
            (true, [end, ..]) => (
                usual.value,
                text!("owning wins only up to {}", percent(*end)),
            ),
            (false, [_]) => (usual.value, Text::default()),
            (false, [_, end, ..]) => (
                usual.value,
                text!("the offer wins again above {}", percent(*end)),
            ),
        };
        KeyFigure {
            value,
            remark,
            ..usual
        }
    }

    fn main_chart(&self, now: &Evaluation) -> Section {
        self.cost_lines(now)
    }

    fn overview(&self, _: &Calculator, now: &Evaluation) -> Vec<Section> {
        vec![
            self.cost_lines(now),
            self.thresholds(now),
            self.own_some(now),
            self.paid_hours_split(now),
            self.useful_hour(now),
            self.reaching_the_target(now),
        ]
    }

    fn left_out(&self, _: &Evaluation) -> Text {
        "Not counted: tax, moving data and work, and whether GPUs can be rented when you need them."
            .into()
    }
}
