//! How many GPUs were wanted at once, and for how much of the time.

use super::timeline::bin_width;
use crate::calendar::Period;

const SLOTS: i64 = 1 << 17;

/// Collects stretches of demand as changes of level.
pub struct Levels {
    start: f64,
    width: f64,
    /// The change in GPUs wanted, and in the number of witnesses, at the start of each slot.
    changes: Vec<(f64, i32)>,
    /// The stretch still being extended: its start, its end and its GPUs.
    open: (f64, f64, f64),
}

/// A short stretch of time in which demand is known.
pub struct Slot {
    pub from: f64,
    pub to: f64,
    pub level: f64,
    /// The share of the fleet that was observed.
    pub weight: f64,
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

    /// Adds a witness to this stretch of time: one GPU's readings, or a whole list of jobs. Time with no witness is
    /// unknown, so an idle stretch is observed too, with no GPUs.
    #[inline]
    pub fn observe(&mut self, from: f64, to: f64, gpus: f64) {
        if self.open.1 == from && self.open.2 == gpus {
            self.open.1 = to;
        } else {
            let (from, to, gpus) = std::mem::replace(&mut self.open, (from, to, gpus));
            self.change(from, to, gpus, 1);
        }
    }

    /// Adds demand that counts only where the time is observed.
    pub fn want(&mut self, span: Period, gpus: f64) {
        self.change(span.start as f64, span.end as f64, gpus, 0);
    }

    #[inline]
    fn change(&mut self, from: f64, to: f64, gpus: f64, witnesses: i32) {
        for (time, sign) in [(from, 1), (to, -1)] {
            let slot =
                (((time - self.start) / self.width + 0.5) as usize).min(self.changes.len() - 1);
            self.changes[slot].0 += gpus * f64::from(sign);
            self.changes[slot].1 += witnesses * sign;
        }
    }

    /// Where some GPUs were not observed, they are taken to be like the others, not idle, and the slot weighs less.
    pub fn slots(mut self) -> Vec<Slot> {
        self.change(self.open.0, self.open.1, self.open.2, 1);
        let mut running = (0.0, 0);
        for change in &mut self.changes {
            running = (running.0 + change.0, running.1 + change.1);
            *change = running;
        }
        let most = self.changes.iter().map(|slot| slot.1).fold(0, i32::max);
        let numbered = self.changes.iter().enumerate();
        numbered
            .filter(|(_, (_, witnesses))| *witnesses > 0)
            .map(|(number, &(level, witnesses))| {
                let from = self.start + number as f64 * self.width;
                let weight = f64::from(witnesses) / f64::from(most);
                Slot {
                    from,
                    to: from + self.width,
                    level: ((level / weight * 1e4).round() / 1e4).max(0.0),
                    weight,
                }
            })
            .collect()
    }
}

/// Each level of demand, rising, with its share of the time from 0 to 1.
#[derive(Debug)]
pub struct Demand(pub Vec<(f64, f64)>);

impl Demand {
    pub fn of(slots: &[Slot]) -> Option<Self> {
        let mut levels: Vec<_> = slots.iter().map(|slot| (slot.level, slot.weight)).collect();
        levels.sort_by(|a, b| a.0.total_cmp(&b.0));
        let weight = |levels: &[(f64, f64)]| levels.iter().map(|level| level.1).sum::<f64>();
        let total = weight(&levels);
        let shares = levels
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, weight(same) / total));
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
