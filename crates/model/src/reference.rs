//! A published figure, offered beside the inputs that it informs. None is a target.

const HALF_A_YEAR_IN_DAYS: i32 = 183;

/// Days since 1970.
pub type Day = i32;

pub const fn day(year: i32, month: i32, day: i32) -> Day {
    // Years start in March, so that the leap day comes last.
    let (year, month) = if month > 2 {
        (year, month - 3)
    } else {
        (year - 1, month + 9)
    };
    year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day - 719_469
}

#[derive(Clone, Copy, Debug)]
pub struct Reference<'a> {
    pub topic: &'a str,
    pub value: &'a str,
    /// Who reported it, and when.
    pub source: &'a str,
    /// Only a price goes out of date.
    pub price: Option<PriceDates>,
}

#[derive(Clone, Copy, Debug)]
pub struct PriceDates {
    pub quoted: Option<Day>,
    pub ends: Option<Day>,
}

impl PriceDates {
    /// A warning for a price that is no longer current.
    pub fn warning(self, today: Day) -> Option<&'static str> {
        match (self.quoted, self.ends) {
            (_, Some(end)) if today > end => Some("This price has ended."),
            (None, _) => Some("This price has no date."),
            (Some(quoted), _) if today - quoted > HALF_A_YEAR_IN_DAYS => {
                Some("This price is over six months old.")
            }
            _ => None,
        }
    }
}
