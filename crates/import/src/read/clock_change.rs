//! Local times with no zone repeat an hour when summer time ends. Both hours count: the second, and all that follows,
//! is moved an hour later.

use crate::calendar::{DAY, HOUR};

/// Clocks are put back to between 23:00 and 03:00, wherever they change.
const NIGHT_HOURS: [i64; 5] = [23, 0, 1, 2, 3];
/// The series must go on from where it was, an hour earlier, within this many of its steps.
const STEPS_ALLOWED: i64 = 3;

/// Where one series has got to, as written.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    last: Option<i64>,
    step: i64,
    /// How many steps in a row went forwards.
    in_order: u32,
    /// The start of the last hour that this series has repeated.
    repeated: Option<i64>,
}

impl Progress {
    #[inline]
    pub fn is_at(&self, time: i64) -> bool {
        self.last == Some(time)
    }

    #[inline]
    pub fn is_past(&self, time: i64) -> bool {
        self.last.is_some_and(|last| time < last)
    }
}

#[derive(Default)]
pub struct ClockChanges {
    /// The start of each repeated hour, as written.
    hours: Vec<i64>,
    /// The repeated hour whose second pass the last row was in.
    repeating: Option<i64>,
}

impl ClockChanges {
    pub fn count(&self) -> usize {
        self.hours.len()
    }

    /// The time on a clock that is never put back.
    #[inline]
    pub fn steady(&mut self, series: &mut Progress, time: i64, zoneless: bool) -> i64 {
        match series.last.replace(time) {
            Some(last) if time > last => {
                series.step = time - last;
                series.in_order = series.in_order.saturating_add(1);
            }
            Some(last) if zoneless => self.went_back(series, last, time),
            Some(_) => {}
            None => series.repeated = self.repeating,
        }
        if self.hours.is_empty() {
            time
        } else {
            self.shifted(series, time)
        }
    }

    #[cold]
    fn went_back(&mut self, series: &mut Progress, last: i64, time: i64) {
        let hour = time - time.rem_euclid(HOUR);
        let true_step = time + HOUR - last;
        let is_change = series.in_order > 0
            && series.repeated != Some(hour)
            && last < hour + HOUR
            && true_step <= STEPS_ALLOWED * series.step
            && series.step <= STEPS_ALLOWED * true_step
            && NIGHT_HOURS.contains(&(time.rem_euclid(DAY) / HOUR))
            && (time < last || series.step == HOUR);
        if is_change {
            series.repeated = Some(hour);
            if !self.hours.contains(&hour) {
                self.hours.push(hour);
            }
        } else if time < last {
            series.in_order = 0;
        }
    }

    fn shifted(&mut self, series: &Progress, time: i64) -> i64 {
        let is_within = |hour: &i64| (*hour..hour + HOUR).contains(&time);
        self.repeating = series.repeated.filter(is_within);
        let passed = self.hours.iter().filter(|&hour| time >= hour + HOUR);
        time + HOUR * (passed.count() as i64 + i64::from(self.repeating.is_some()))
    }
}
