//! How many GPUs were wanted at once, and for how much of the time.

use super::timeline::bin_width;
use crate::calendar::Period;

const SLOTS: i64 = 1 << 17;

/// Collects stretches of demand as changes of level.
pub struct Levels {
    start: f64,
    width: f64,
    /// The change in GPUs wanted, and in GPUs observed, at the start of each slot.
    changes: Vec<(f64, i32)>,
    /// The stretch still being extended: its start, its end and its GPUs.
    open: (f64, f64, f64),
}

impl Levels {
    pub fn new(period: Period) -> Self {
        let width = bin_width(period, SLOTS);
        let changes = vec![(0.0, 0); (period.length() / width + 2) as usize];
        Self {
            start: period.start as f64,
            width: width as f64,
            changes,
            open: (0.0, 0.0, 0.0),
        }
    }

    /// Time that no stretch covers is unknown, so an idle one is added too, with no GPUs.
    #[inline]
    pub fn add(&mut self, from: f64, to: f64, gpus: f64) {
        if self.open.1 == from && self.open.2 == gpus {
            self.open.1 = to;
        } else {
            self.close();
            self.open = (from, to, gpus);
        }
    }

    fn close(&mut self) {
        let (from, to, gpus) = std::mem::take(&mut self.open);
        for (time, sign) in [(from, 1), (to, -1)] {
            let slot =
                (((time - self.start) / self.width + 0.5) as usize).min(self.changes.len() - 1);
            self.changes[slot].0 += gpus * f64::from(sign);
            self.changes[slot].1 += sign;
        }
    }

    /// The start, the end and the level of each slot that was observed.
    pub fn slots(&mut self) -> Vec<(f64, f64, f64)> {
        self.close();
        let (mut level, mut observed, mut slots) = (0.0, 0, Vec::new());
        for (slot, change) in self.changes.iter().enumerate() {
            (level, observed) = (level + change.0, observed + change.1);
            if observed > 0 {
                let from = self.start + slot as f64 * self.width;
                slots.push((
                    from,
                    from + self.width,
                    ((level * 1e4).round() / 1e4).max(0.0),
                ));
            }
        }
        slots
    }
}

/// Each level of demand, rising, with its share of the time from 0 to 1.
#[derive(Debug)]
pub struct Demand(pub Vec<(f64, f64)>);

impl Demand {
    pub fn of(slots: &[(f64, f64, f64)]) -> Option<Self> {
        let mut levels: Vec<_> = slots.iter().map(|slot| slot.2).collect();
        levels.sort_by(f64::total_cmp);
        let shares = levels
            .chunk_by(|a, b| a == b)
            .map(|same| (same[0], same.len() as f64 / levels.len() as f64));
        (!levels.is_empty()).then(|| Self(shares.collect()))
    }

    pub fn peak(&self) -> f64 {
        self.0.last().map_or(0.0, |(level, _)| *level)
    }

    /// The mean number of GPUs wanted beyond the first `held`.
    pub fn beyond(&self, held: f64) -> f64 {
        self.0
            .iter()
            .map(|(level, share)| (level - held).max(0.0) * share)
            .sum()
    }

    /// The mean cost of an hour with `held` GPUs paid for at `rate`, and the rest of the demand rented.
    pub fn hourly_cost(&self, held: f64, rate: f64, rent: f64) -> f64 {
        held * rate + self.beyond(held) * rent
    }

    /// The number of GPUs to hold at which [`Demand::hourly_cost`] is least.
    pub fn cheapest_to_hold(&self, rate: f64, rent: f64) -> f64 {
        if rent > 0.0 {
            self.worth_holding(rate / rent)
        } else {
            0.0
        }
    }

    /// The most GPUs of which the last is still wanted for more than `share` of the time.
    pub fn worth_holding(&self, share: f64) -> f64 {
        let (mut enough, mut too_many) = (0.0, self.peak().ceil() + 1.0);
        while too_many - enough > 1.0 {
            let count = ((enough + too_many) / 2.0_f64).floor();
            if self.use_of(count) > share {
                enough = count
            } else {
                too_many = count
            }
        }
        enough
    }

    /// The share of the time for which the `nth` GPU is wanted.
    pub fn use_of(&self, nth: f64) -> f64 {
        self.beyond(nth - 1.0) - self.beyond(nth)
    }
}
