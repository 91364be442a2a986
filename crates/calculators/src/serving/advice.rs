//! The way forward: from a set-up that cannot serve, and from a verdict.

use formula::Unit::{Count, Money, Number};
use formula::{Evaluation, InputRef, Text, figure, say, text};
use model::Story;
use model::report::{Advice, Block, CLOSE, Change, Explanation, Remedy, Section};

use super::Serving;
use super::set_up::GPUS_IN_A_SERVER;
use super::ways::gpus;

/// Attention heads share out evenly only over a power of two.
pub(super) const COPY_SIZES: [f64; 7] = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];
/// At the fastest that a user can get, a copy serves that one user.
const PRACTICAL_SHARE_OF_FASTEST: f64 = 0.7;

pub(super) fn remedy(input: InputRef, value: f64) -> Remedy {
    Remedy {
        input,
        value,
        today_only: false,
    }
}

impl Serving {
    fn smallest_copy(
        &self,
        now: &Evaluation,
        will_do: impl Fn(&Evaluation) -> bool,
    ) -> Option<f64> {
        let input = self.speed.set_up.gpus;
        COPY_SIZES
            .into_iter()
            .find(|&size| will_do(&now.with(&[(input, size)])))
    }

    fn smallest_with_a_speed(&self, now: &Evaluation) -> Option<f64> {
        self.smallest_copy(now, |then| then.get(self.speed.replica_speed).is_some())
    }

    pub(super) fn on_not_fitting(&self, now: &Evaluation) -> Explanation {
        let (memory, set_up) = (self.speed.memory, self.speed.set_up);
        let mut words = vec![say!(
            now,
            "Its weights take *{memory.weights} GB* and one request’s cache {memory.request_cache} GB, \
             of the *{memory.usable} GB* that can be used."
        )];
        let fitting = self.smallest_copy(now, |then| self.speed.fits(then));
        words.push(match fitting {
            Some(size) => text!("The smallest copy that fits is *{}*.", gpus(size)),
            None => "No copy of up to 64 of these GPUs holds it: choose a larger GPU, or shorter requests.".into(),
        });
        let serving = self
            .smallest_with_a_speed(now)
            .filter(|size| Some(*size) != fitting);
        words.extend(serving.map(|size| {
            say!(
                now,
                "To give each user {set_up.user_speed} tokens a second it takes *{}*.",
                gpus(size)
            )
        }));
        let fits_at = |bits: &f64| self.speed.fits(&now.with(&[(set_up.weight_bits, *bits)]));
        words.extend([8.0, 4.0].into_iter().find(fits_at).map(|bits| {
            text!(
                "At {}-bit precision it fits as it is, at some cost in quality.",
                figure(bits, Count)
            )
        }));
        Explanation {
            caveat: None,
            words: Text::sentences(words),
            remedies: fitting
                .into_iter()
                .chain(serving)
                .map(|size| remedy(set_up.gpus, size))
                .collect(),
        }
    }

    pub(super) fn on_being_too_slow(&self, now: &Evaluation) -> Explanation {
        let (fastest, set_up) = (self.speed.fastest_user, self.speed.set_up);
        let slower = (now.value(fastest) * PRACTICAL_SHARE_OF_FASTEST).floor();
        let larger = self.smallest_with_a_speed(now);
        let accept = match slower {
            0.0 => "Set no limit on users’ speed".into(),
            _ => text!(
                "Accept *{}*, which leaves room for a batch",
                figure(slower, Number)
            ),
        };
        let otherwise = match larger {
            Some(size) => text!("run each copy on *{}*", gpus(size)),
            None => "choose a faster GPU or a smaller model".into(),
        };
        let mut remedies = vec![remedy(set_up.user_speed, slower)];
        remedies.extend(larger.map(|size| remedy(set_up.gpus, size)));
        Explanation {
            caveat: None,
            words: say!(
                now,
                "By the estimate, even a user who has it alone gets {fastest}. {accept}, or {otherwise}."
            ),
            remedies,
        }
    }

    /// The less of renting and of owning the best fleet.
    fn least_on_gpus(&self, now: &Evaluation) -> Option<f64> {
        Some(now.get(self.rented_cost)?.min(now.get(self.best.cost)?))
    }

    /// A measured speed holds for one size only.
    fn on_the_copy_size(&self, now: &Evaluation) -> Option<Advice> {
        let input = self.speed.set_up.gpus;
        let present = self
            .least_on_gpus(now)
            .filter(|_| self.speed.is_estimated(now))?;
        let sizes = COPY_SIZES
            .into_iter()
            .filter(|size| *size <= GPUS_IN_A_SERVER);
        let costs =
            sizes.filter_map(|size| Some((size, self.least_on_gpus(&now.with(&[(input, size)]))?)));
        let (value, least) = costs.reduce(|a, b| if b.1 < a.1 { b } else { a })?;
        // The fleet that suits one size of copy is seldom the one for another.
        let fleet = now.with(&[(input, value)]).get(self.best.gpus)?;
        (least < present * (1.0 - CLOSE)).then(|| Advice {
            words: text!(
                "*Run each copy on {},* with {} to own. The least that renting or owning can cost falls by {}.",
                gpus(value),
                figure(fleet, Count),
                figure(present - least, Money)
            ),
            changes: vec![Change { input, value }, Change { input: self.gpus, value: fleet }],
        })
    }

    pub(super) fn advice(&self, now: &Evaluation) -> Section {
        let Self {
            gpus_at_most,
            private_cost,
            ..
        } = *self;
        let step = |words, change: Option<Change>| Advice {
            words,
            changes: Vec::from_iter(change),
        };
        let enough = now.get(gpus_at_most).filter(|size| {
            *size != now.value(self.gpus) && now.model[self.gpus].check(*size).is_ok()
        });
        let mut steps = Vec::from_iter(self.on_the_copy_size(now));
        steps.push(step(
            say!(
                now,
                "*If data may not leave,* nothing can overflow to an API. Owning all {gpus_at_most} GPUs \
                 then costs *{private_cost}*."
            ),
            enough.map(|value| Change {
                input: self.gpus,
                value,
            }),
        ));
        if !now.is_set(self.demand.hosted_offer) {
            let change = Change {
                input: self.demand.hosted_offer,
                value: 1.0,
            };
            let words = text!(
                "*Count a host’s offer.* The same model by the token needs no staff and no spare."
            );
            steps.push(step(words, Some(change)));
        }
        if self.speed.is_estimated(now) {
            let words =
                text!("*Measure the speed* on one rented copy. Every count of GPUs rests on it.");
            steps.push(step(words, None));
        }
        Section::half(
            "Before you decide".into(),
            vec![Block::Advice(steps), Block::Note(self.left_out(now))],
        )
    }
}
