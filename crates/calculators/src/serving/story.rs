use formula::Unit::Money;
use formula::{Evaluation, PartialRef, Style, Text, Tone, figure, say, text};
use model::report::{
    Explanation, Finding, HALF_A_CENT, KeyFigure, Section, Sign, key_figure, percent,
};
use model::{Calculator, Story};

use super::Serving;
use super::advice::remedy;
use super::fitted::MEDIAN_ERROR;
use super::ways::{Way, gpus};

/// Why there is no comparison to make.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Obstacle {
    DoesNotFit,
    TooSlow,
    NoDemand,
}

fn is_under(cost: Option<f64>, other: f64) -> bool {
    cost.is_some_and(|cost| cost <= other - HALF_A_CENT)
}

impl Story for Serving {
    fn finding(&self, now: &Evaluation, _: Sign) -> Finding {
        let copy = gpus(now.value(self.speed.set_up.gpus));
        match self.obstacle(now) {
            Some(Obstacle::DoesNotFit) => {
                Finding::new("This model ", text!("does not fit on {copy}"), "")
            }
            Some(Obstacle::TooSlow) => {
                let user_speed = self.speed.set_up.user_speed;
                let answer = say!(now, "cannot give a user {user_speed} tokens a second");
                Finding::new(
                    "A copy ",
                    answer.and(text!(" on {copy}").toned(Tone::Strong)),
                    "",
                )
            }
            Some(Obstacle::NoDemand) => {
                Finding::new("With no demand, ", "there is nothing to serve".into(), "")
            }
            None => self.cheapest_way(now),
        }
    }

    fn general_finding(&self, now: &Evaluation, sign: Sign) -> Option<Finding> {
        let saving = self.own_saving;
        Some(match sign {
            Sign::Gain => Finding::new(
                "Owning ",
                say!(now, "saves {|saving|}"),
                " over the cheapest other way",
            ),
            Sign::Loss => Finding::new(
                "Owning ",
                say!(now, "costs {|saving|} more"),
                " than the cheapest other way",
            ),
            Sign::Even => Finding::new(
                "Owning ",
                "costs the same".into(),
                " as the cheapest other way",
            ),
        })
    }

    fn explanation(&self, _: &Calculator, now: &Evaluation) -> Explanation {
        match self.obstacle(now) {
            Some(Obstacle::DoesNotFit) => self.on_not_fitting(now),
            Some(Obstacle::TooSlow) => self.on_being_too_slow(now),
            Some(Obstacle::NoDemand) => Explanation {
                words: text!(
                    "An API then costs nothing, and any GPU is a loss. Type the tokens that you expect \
                     in a month or your present API bill, or import a request log."
                ),
                ..Explanation::default()
            },
            None => self.on_the_ways(now),
        }
    }

    fn main_chart(&self, now: &Evaluation) -> Section {
        match self.obstacle(now) {
            Some(Obstacle::DoesNotFit) => self.memory_bars(now),
            Some(_) => self.cumulative_chart(now),
            None => self.cost_bars(now),
        }
    }

    fn overview(&self, _: &Calculator, now: &Evaluation) -> Vec<Section> {
        let mut sections = Vec::new();
        if self.obstacle(now).is_none() {
            sections.extend([
                self.cost_bars(now),
                self.advice(now),
                self.cumulative_chart(now),
                self.volume_chart(now),
                self.capacity_chart(now),
                self.cash_by_year(now),
            ]);
        }
        sections.extend(self.estimate_sections(now));
        sections
    }

    fn weighs_costs(&self, now: &Evaluation) -> bool {
        self.obstacle(now).is_none()
    }

    fn further_figures(&self) -> Vec<PartialRef> {
        let costs = Way::ALL.map(|way| self.cost(way));
        [&costs[..], &[self.private_cost, self.overflow_share]].concat()
    }

    fn key_figure(&self, _: &Calculator, now: &Evaluation, figure: PartialRef) -> KeyFigure {
        let mut key = key_figure(now, figure);
        if figure == self.speed.replica_speed
            && now.get(figure).is_some()
            && self.speed.is_estimated(now)
        {
            key.remark = match self.is_covered(now) {
                true => text!(
                    "an estimate, with a median error of {}",
                    percent(MEDIAN_ERROR)
                ),
                false => "an estimate, of unknown error".into(),
            };
        }
        key
    }

    fn left_out(&self, _: &Evaluation) -> Text {
        text!(
            "An open model and a closed one may differ in quality, which no figure here measures. Nor \
             are tax, the wait for a first token, or the work of moving counted."
        )
    }
}

impl Serving {
    pub(super) fn obstacle(&self, now: &Evaluation) -> Option<Obstacle> {
        match now.get(self.speed.replica_speed) {
            None if self.speed.fits(now) => Some(Obstacle::TooSlow),
            None => Some(Obstacle::DoesNotFit),
            Some(_) => (!now.is_set(self.demand.volume)).then_some(Obstacle::NoDemand),
        }
    }

    fn cheapest_way(&self, now: &Evaluation) -> Finding {
        // With a speed, there are always the API and renting.
        let ways = self.ways(now);
        let [(first, least), (second, next)] = [ways[0], ways[1]];
        let owning = text!("owning {}", gpus(now.value(self.gpus)));
        let named = |way: Way| {
            if way == Way::Owned {
                owning.clone()
            } else {
                way.name().into()
            }
        };
        let life = self.lines.life_months;
        let margin = match first == Way::Owned || second == Way::Owned {
            true => now.figure(self.own_saving).styled(Style::Magnitude),
            false => figure(next - least, Money),
        };
        let rest = match next - least < HALF_A_CENT {
            true => text!(", level with {}", named(second)),
            false => say!(now, ", {margin} less than {} over {life}", named(second)),
        };
        let lead = match first != Way::Owned && is_under(now.get(self.best.cost), least) {
            true => "With this fleet, the cheapest way is ",
            false => "The cheapest way is ",
        };
        Finding::new(lead, named(first).and(rest.toned(Tone::Strong)), "")
    }

    fn on_the_ways(&self, now: &Evaluation) -> Explanation {
        let (best, host) = (self.best, self.demand.host);
        let (first, least) = self.ways(now)[0];
        let (mut caveats, mut words, mut remedies) =
            (Vec::new(), vec![self.on_the_fleet(now)], Vec::new());

        let best_cost = now.get(best.cost);
        let is_best_better =
            !now.is_set(self.capacity) || is_under(best_cost, now.value(self.owned_cost));
        if let Some(size) = now.get(best.gpus).filter(|_| is_best_better) {
            remedies.push(remedy(self.gpus, size));
            let less = best_cost.map(|best| now.value(self.owned_cost) - best);
            words.push(match less.filter(|less| *less >= HALF_A_CENT) {
                Some(less) => text!(
                    "The cheapest fleet to own is *{}*, which costs {} less.",
                    gpus(size),
                    figure(less, Money)
                ),
                None => say!(
                    now,
                    "The cheapest fleet to own is *{}*, at {best.cost}.",
                    gpus(size)
                ),
            });
            if first != Way::Owned && is_under(best_cost, least) {
                caveats.push(text!("Owning {} would cost less still.", gpus(size)));
            }
        }

        if !now.is_set(self.demand.hosted_offer) {
            let with_a_host = now.with(&[(self.demand.hosted_offer, 1.0)]);
            if self.ways(&with_a_host)[0].0 == Way::Hosted {
                caveats.push(say!(
                    now,
                    "A host of this model is not counted, and at {host.input} in and {host.output} out \
                     it would be the cheapest."
                ));
                remedies.push(remedy(self.demand.hosted_offer, 1.0));
            }
        }
        if self.speed.is_estimated(now) && !self.is_covered(now) {
            caveats.push(
                "The speed is an estimate for a GPU, precision or size that no measurement covers."
                    .into(),
            );
        }
        Explanation {
            caveat: (!caveats.is_empty()).then(|| Text::sentences(caveats)),
            words: Text::sentences(words),
            remedies,
        }
    }

    fn on_the_fleet(&self, now: &Evaluation) -> Text {
        let Self {
            own_saving,
            overflow_share,
            spares,
            ..
        } = *self;
        let needed = gpus(now.get(self.gpus_now).unwrap_or(0.0));
        let with_spares = match now.is_set(spares) {
            true => say!(
                now,
                " with {spares} spare {}",
                if now.value(spares) == 1.0 {
                    "copy"
                } else {
                    "copies"
                }
            ),
            false => Text::default(),
        };
        let needs = say!(
            now,
            "Today’s peak needs *{needed}*, in copies of {self.speed.set_up.gpus}{with_spares}."
        );
        let owned = gpus(now.value(self.gpus));
        if !now.is_set(self.capacity) {
            return text!("{needs} A fleet of {owned} is too small to serve anything.");
        }
        let is_in_the_headline = self.ways(now)[..2]
            .iter()
            .any(|(way, _)| *way == Way::Owned);
        let dearer = (!is_in_the_headline)
            .then(|| say!(now, "costs {|own_saving|} more than the cheapest way"));
        let overflows = now
            .get(self.full_month)
            .map(|_| say!(now, "sends {overflow_share} of all tokens to an API"));
        match Vec::from_iter(dearer.into_iter().chain(overflows)) {
            outcomes if outcomes.is_empty() => needs,
            outcomes => text!("{needs} Owning {owned} {}.", Text::list(outcomes)),
        }
    }
}
