//! Hours cut to calendar months, and summed by group and type of GPU.

use std::collections::BTreeMap;

use charges::Held;

use crate::calendar::{Month, Period};

#[derive(Clone, Copy, Default)]
pub struct Hours {
    pub held: f64,
    pub lost: f64,
}

impl Hours {
    pub fn of(held: f64, is_lost: bool) -> Self {
        Self {
            held,
            lost: if is_lost { held } else { 0.0 },
        }
    }

    pub fn add(&mut self, other: Self, times: f64) {
        self.held += other.held * times;
        self.lost += other.lost * times;
    }
}

/// By group, then by type of GPU.
pub type Sums<'a> = BTreeMap<(&'a str, &'a str), Hours>;

/// The part of each month that lies within some bounds, in order.
pub struct Months(pub Vec<Period>);

impl Months {
    pub fn within(bounds: Period) -> Self {
        Self(
            bounds
                .months()
                .filter_map(|month| month.period().within(bounds))
                .collect(),
        )
    }

    /// The place of each month that `span` reaches, with the part of `span` that lies in it.
    #[inline]
    pub fn cut(&self, span: Period) -> impl Iterator<Item = (usize, Period)> {
        let first = self.0.partition_point(|month| month.end <= span.start);
        let later = (first..).zip(&self.0[first..]);
        later.map_while(move |(place, month)| Some((place, span.within(*month)?)))
    }
}

/// One month, of which the files cover these parts. They cover it all if they lack at most `slack` at each end.
pub fn period(parts: &[Period], slack: i64, sums: &Sums) -> Option<charges::Period> {
    let covered = Period::covering(parts.iter().copied())?;
    let month = Month::of(covered.start);
    let whole = month.period();
    let is_whole = parts.len() == 1
        && covered.start - whole.start <= slack
        && whole.end - covered.end <= slack;
    let (shown, parts) = if is_whole {
        (whole, &[whole][..])
    } else {
        (covered, parts)
    };
    let name = |part: &Period| match !is_whole && part.days() == whole.days() {
        true => part.name_to_the_minute(),
        false => part.name(),
    };
    let names: Vec<_> = parts.iter().map(name).collect();
    let held = |(&(group, gpu_type), hours): (&(&str, &str), &Hours)| Held {
        group: group.into(),
        gpu_type: gpu_type.into(),
        hours: hours.held,
        lost: hours.lost,
    };
    Some(charges::Period {
        month: charges::Month(month.0 as u32),
        name: names.join(" and "),
        days: shown.days(),
        hours: parts.iter().map(|part| part.hours()).sum(),
        hours_in_month: whole.hours(),
        widened: None,
        held: sums
            .iter()
            .filter(|(_, hours)| hours.held > 0.0)
            .map(held)
            .collect(),
        cards: Vec::new(),
        warnings: Vec::new(),
    })
}
