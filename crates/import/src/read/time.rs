//! Dates, times and durations as tables hold them.

use model::scenario::typed::month_named;

use super::number::{leading_decimal, machine_number};
use crate::calendar::{DAY, HOUR, MINUTE, SECOND, YEAR_2000, YEAR_2100, midnight};

/// An English day's name starts with one of these.
const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const GERMAN_WEEKDAYS: [&str; 7] = ["mo", "di", "mi", "do", "fr", "sa", "so"];
/// Zone names that mean only one thing, in hours east of UTC.
#[rustfmt::skip]
const ZONES: &[(&str, i64)] = &[
    ("z", 0), ("utc", 0), ("gmt", 0), ("cet", 1), ("cest", 2), ("eet", 2), ("eest", 3), ("jst", 9), ("kst", 9),
    ("mez", 1), ("mesz", 2),
    ("est", -5), ("edt", -4), ("cdt", -5), ("mst", -7), ("mdt", -6), ("pst", -8), ("pdt", -7),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// The time if the day is written before the month, and if after. They differ only for the likes of `01/02/2026`.
    pub day_first: Option<i64>,
    pub month_first: Option<i64>,
    /// A clock time with no zone, which is taken as UTC.
    pub zoneless: bool,
}

/// Seconds, milliseconds, microseconds or nanoseconds: only one of them lands in this century.
#[inline]
pub fn from_epoch(number: f64) -> Option<i64> {
    let in_century = |time: &f64| (YEAR_2000 as f64..YEAR_2100 as f64).contains(time);
    [1e3, 1.0, 1e-3, 1e-6]
        .into_iter()
        .map(|scale| number * scale)
        .find(in_century)
        .map(|time| (time + 0.5) as i64)
}

/// Reads machine-written times, which fill large files. It remembers the last date, which the next row shares.
///
/// Kept for speed: with jiff's ISO parser the whole import of a 60 MB nvidia-smi log takes 1.3 to 1.4 times as long,
/// and with its `strptime` 1.6 times (native, opt-level 3, best of 5). jiff still checks and converts each date.
#[derive(Default)]
pub struct FastClock {
    date: [u8; 10],
    midnight: Option<i64>,
}

impl FastClock {
    /// The time, and whether it lacks a zone.
    #[inline]
    pub fn read(&mut self, cell: &[u8]) -> Option<(i64, bool)> {
        let Some((date, [b' ' | b'T', h1, h2, b':', m1, m2, b':', s1, s2, rest @ ..])) =
            cell.split_first_chunk()
        else {
            let (number, length) = leading_decimal(cell)?;
            return from_epoch(number)
                .filter(|_| length == cell.len())
                .map(|time| (time, false));
        };
        if *date != self.date {
            self.date = *date;
            self.midnight = moment(date)
                .and_then(|day| day.day_first.filter(|_| day.day_first == day.month_first));
        }
        let two = |tens: u8, ones: u8, limit: u8| {
            let (tens, ones) = (tens.wrapping_sub(b'0'), ones.wrapping_sub(b'0'));
            (tens < 10 && ones < 10 && tens * 10 + ones < limit)
                .then(|| i64::from(tens * 10 + ones))
        };
        let clock =
            two(*h1, *h2, 24)? * HOUR + two(*m1, *m2, 60)? * MINUTE + two(*s1, *s2, 60)? * SECOND;
        let (mut time, mut zone) = (self.midnight? + clock, rest);
        if let [b'.', fraction @ ..] = rest {
            let mut weight = 100;
            zone = fraction;
            while let [digit @ b'0'..=b'9', after @ ..] = zone {
                time += i64::from(i32::from(digit - b'0') * weight);
                (weight, zone) = (weight / 10, after);
            }
        }
        match *zone {
            [] => Some((time, true)),
            [b'Z'] => Some((time, false)),
            [sign @ (b'+' | b'-'), h1, h2, b':', m1, m2] => {
                let offset = two(h1, h2, 24)? * HOUR + two(m1, m2, 60)? * MINUTE;
                Some((
                    if sign == b'+' {
                        time - offset
                    } else {
                        time + offset
                    },
                    false,
                ))
            }
            _ => None,
        }
    }
}

/// Reads a date in any everyday spelling, with or without a clock time.
pub fn moment(cell: &[u8]) -> Option<Moment> {
    let text = std::str::from_utf8(cell)
        .ok()
        .filter(|text| text.len() < 80)?
        .to_ascii_lowercase();
    if let Some(number) = machine_number(text.replace(',', ".").as_bytes()) {
        let epoch = from_epoch(number);
        let time = Some(epoch.or_else(|| from_date_number(number))?);
        return Some(Moment {
            day_first: time,
            month_first: time,
            zoneless: epoch.is_none() && number.fract() != 0.0,
        });
    }
    let (date, clock, offset) = match text.find(':') {
        Some(colon) => split_clock(&text, colon)?,
        None => (text, None, None),
    };
    let (day_first, month_first) = read_date(&date)?;
    let finish = |midnight: Option<i64>| {
        let time = midnight? + clock.unwrap_or(0) - offset.unwrap_or(0);
        (YEAR_2000..YEAR_2100).contains(&time).then_some(time)
    };
    let (day_first, month_first) = (finish(day_first), finish(month_first));
    day_first.or(month_first).map(|_| Moment {
        day_first,
        month_first,
        zoneless: clock.is_some() && offset.is_none(),
    })
}

/// `20261031`, `202610`, or a spreadsheet's count of days.
fn from_date_number(number: f64) -> Option<i64> {
    const SERIAL_OF_1970: f64 = 25_569.0;
    match number as i64 {
        digits @ 20_000_101..=20_991_231 => {
            midnight(digits / 10_000, digits / 100 % 100, digits % 100)
        }
        digits @ 200_001..=209_912 => midnight(digits / 100, digits % 100, 1),
        36_526..73_051 => Some(((number - SERIAL_OF_1970) * 86_400.0).round() as i64 * SECOND),
        _ => None,
    }
}

/// Takes the clock around `colon` out of `text`: the date that is left, the time of day, and the zone's offset.
fn split_clock(text: &str, colon: usize) -> Option<(String, Option<i64>, Option<i64>)> {
    let digits = text[..colon]
        .bytes()
        .rev()
        .take_while(u8::is_ascii_digit)
        .count();
    // A web server's log joins the year to the hour with a colon.
    let start = if digits == 4 {
        colon + 1
    } else {
        colon - digits
    };
    let from_hour = &text[start..];
    let length = from_hour.find(|letter: char| !letter.is_ascii_digit() && !":.,".contains(letter));
    let (clock, after) = from_hour.split_at(length.unwrap_or(from_hour.len()));
    let clock = clock.trim_end_matches(',').replace(',', ".");
    let mut parts = clock.split(':');
    let (mut hour, minute) = (
        parts.next()?.parse::<i64>().ok()?,
        parts.next()?.parse::<i64>().ok()?,
    );
    let seconds: f64 = parts
        .next()
        .map_or(Some(0.0), |seconds| seconds.parse().ok())?;
    if hour > 24 || minute > 59 || seconds >= 61.0 || parts.next().is_some() {
        return None;
    }
    let (mut date, mut offset) = (text[..start].trim_end_matches('t').to_string(), None);
    for word in after
        .replace('+', " +")
        .replace('-', " -")
        .split_whitespace()
    {
        if let Some(half) = ["am", "pm"]
            .iter()
            .position(|half| *half == word.replace('.', ""))
        {
            hour = hour % 12 + 12 * half as i64;
        } else if let Some((_, hours)) = ZONES.iter().find(|(name, _)| *name == word) {
            offset = Some(hours * HOUR);
        } else if word.starts_with(['+', '-']) {
            let digits = word.replace(':', "");
            let number = i64::from(digits.parse::<i16>().ok()?);
            offset = Some(if digits.len() > 3 {
                number / 100 * HOUR + number % 100 * MINUTE
            } else {
                number * HOUR
            });
        } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
            date = format!("{date} {word}");
        }
    }
    Some((
        date,
        Some(hour * HOUR + minute * MINUTE + (seconds * 1000.0).round() as i64),
        offset,
    ))
}

/// Midnight if the day comes first, and if the month does.
fn read_date(text: &str) -> Option<(Option<i64>, Option<i64>)> {
    let numbers = text
        .split(|letter: char| !letter.is_ascii_digit())
        .filter(|digits| !digits.is_empty());
    let numbers: Vec<i64> = numbers
        .map(|digits| digits.parse().ok())
        .collect::<Option<_>>()?;
    let mut month = None;
    for word in text
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
    {
        let is_filler = ["st", "nd", "rd", "th", "of", "at", "utc"].contains(&word)
            || WEEKDAYS.iter().any(|day| word.starts_with(day))
            || GERMAN_WEEKDAYS.contains(&word);
        if !is_filler {
            month = Some(month_named(word)?.into());
        }
    }
    let date =
        |year: i64, month, day| midnight(if year < 100 { year + 2000 } else { year }, month, day);
    let only = match (month, numbers.as_slice()) {
        (Some(month), &[year @ (1000..), day] | &[day, year]) => date(year, month, day),
        // Excel writes `Oct-26` for a month, and `26-Oct` for a day with no year.
        (Some(month), &[year])
            if year > 31 || (text.contains('-') && text.starts_with(char::is_alphabetic)) =>
        {
            date(year, month, 1)
        }
        (None, &[year @ (1000..), month, day]) => date(year, month, day),
        (None, &[year @ (1000..), month] | &[month, year @ (1000..)]) => date(year, month, 1),
        (None, &[day, month, year]) if text.contains('.') => date(year, month, day),
        (None, &[first, second, year]) => {
            return Some((date(year, second, first), date(year, first, second)));
        }
        _ => return None,
    };
    Some((only, only))
}

/// Seconds in Slurm's `2-03:04:05`, `03:04:05` or `04:05`, or in `2h 30m`.
pub fn duration(cell: &[u8]) -> Option<f64> {
    let text = std::str::from_utf8(cell).ok()?.to_ascii_lowercase();
    if text.contains(':') {
        let (days, clock) = text.rsplit_once(['-', ' ']).unwrap_or(("0", &text));
        let days: u32 = days
            .trim_end_matches([' ', ',', 'd', 'a', 'y', 's'])
            .parse()
            .ok()?;
        let mut parts = clock.split(':').map(|part| machine_number(part.as_bytes()));
        let seconds = parts
            .by_ref()
            .take(3)
            .try_fold(0.0, |sum, part| Some(sum * 60.0 + part?))?;
        return parts
            .next()
            .is_none()
            .then_some(f64::from(days) * (DAY / SECOND) as f64 + seconds);
    }
    let (mut rest, mut seconds) = (text.as_str(), None);
    while !rest.is_empty() {
        let (count, length) = leading_decimal(rest.as_bytes())?;
        let after = &rest[length..];
        let (unit, next) = after.split_at(
            after
                .find(|letter: char| letter.is_ascii_digit())
                .unwrap_or(after.len()),
        );
        *seconds.get_or_insert(0.0) += count * seconds_in(unit.trim())?;
        rest = next;
    }
    seconds
}

pub fn seconds_in(unit: &str) -> Option<f64> {
    match unit {
        "s" | "sec" | "secs" | "second" | "seconds" => Some(1.0),
        "m" | "min" | "mins" | "minute" | "minutes" => Some(60.0),
        "h" | "hr" | "hrs" | "hour" | "hours" => Some(3600.0),
        "d" | "day" | "days" => Some(86_400.0),
        _ => None,
    }
}
