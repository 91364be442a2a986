//! Requests as JSON lines, and the answers of OpenAI's and Anthropic's usage APIs.

use std::io::Read;

use super::json_rows::{Fields, Rows, Wanted, has_key};
use super::time::FastClock;
use super::tokens::{
    A_COUNT, CACHE_READ, CACHE_WRITE, Counts, INPUT, LogBook, MAX_TOKENS, MODEL, OUTPUT, REQUESTS,
    TIME, lists_cache_apart,
};
use crate::account::{Account, Counted, Fate, OUTSIDE_PERIOD, Reason};
use crate::doubt::Topic;
use crate::form::Form;
use crate::problem::{Cause, Stop, excerpt};
use crate::records::Records;

const NO_COUNTS: Reason = Reason::harmless("entries with no token counts");
const NO_TIME: Reason = Reason::doubtful("entries with token counts and no time");
/// Only a bucket of totals has this.
const BUCKET_END: &str = "endingat";
/// Anthropic gives these beside their sum, or in its place.
const CACHE_WRITE_PARTS: [&str; 2] = ["ephemeral5minputtokens", "ephemeral1hinputtokens"];

/// Gemini bills these as output, but leaves them out of its count.
const THOUGHTS: &str = "thoughtstokencount";

const LISTS: [&str; 9] = [
    THOUGHTS,
    MODEL,
    TIME,
    INPUT,
    OUTPUT,
    CACHE_READ,
    CACHE_WRITE,
    REQUESTS,
    BUCKET_END,
];

pub fn recognises(content: &[u8]) -> bool {
    has_key(content, INPUT) || has_key(content, OUTPUT)
}

pub fn read(stream: Box<dyn Read + '_>, form: &Form) -> Result<Records, Stop> {
    let mut account = Account::new("Request log in JSON", Counted::Requests);
    let (mut book, mut clock, mut in_buckets) = (LogBook::default(), FastClock::default(), false);
    let period = form.period(Topic::Requests);
    let read = |row: &Fields, line| {
        let counts = counts(row).map_err(|cause| cause.at(line))?;
        if counts.input.or(counts.output).is_none() {
            return Ok(Fate::LeftOut(&NO_COUNTS));
        }
        let Some(time) = row.time(TIME, &mut clock) else {
            return Ok(Fate::LeftOut(&NO_TIME));
        };
        if period.is_some_and(|period| !period.holds(time)) {
            return Ok(Fate::LeftOut(&OUTSIDE_PERIOD));
        }
        let names = row
            .get(INPUT)
            .zip(row.get(CACHE_READ).or(row.get(CACHE_WRITE)));
        let by_name = names.and_then(|(input, cache)| lists_cache_apart(input.0, cache.0));
        in_buckets |= row.get(BUCKET_END).is_some();
        book.attribute(
            row.get(MODEL).map_or("", |(_, name)| name).as_bytes(),
            counts,
        );
        book.add(time, counts, by_name.unwrap_or(true));
        Ok(Fate::Used)
    };
    let rows = Rows {
        wanted: Wanted::new(&[&LISTS[..], &CACHE_WRITE_PARTS].concat()),
        in_maps: false,
        account: &mut account,
        read,
    };
    rows.walk(stream)?;
    if account.used().rows == 0 && account.count_of(&NO_TIME) > 0 {
        return Err(Cause::NoRequestTimes.into());
    }
    let log = book.close(in_buckets, &mut account)?;
    if log.holds_totals {
        account.counted = Counted::Rows;
    }
    Ok(Records {
        requests: Some(log),
        account,
        ..Records::default()
    })
}

fn counts(row: &Fields) -> Result<Counts, Cause> {
    let count = |names: &str| {
        let Some((name, text)) = row.get(names) else {
            return Ok(None);
        };
        let count = row
            .number(names)
            .filter(|count| (0.0..MAX_TOKENS).contains(count));
        count.map(Some).ok_or_else(|| Cause::BadCell {
            column: name.into(),
            text: excerpt(text.as_bytes()),
            expected: A_COUNT,
        })
    };
    let cache_write = match CACHE_WRITE_PARTS.map(count) {
        [Ok(None), Ok(None)] => count(CACHE_WRITE)?,
        [short, long] => Some(short?.unwrap_or(0.0) + long?.unwrap_or(0.0)),
    };
    Ok(Counts {
        input: count(INPUT)?,
        output: [count(OUTPUT)?, count(THOUGHTS)?]
            .into_iter()
            .flatten()
            .reduce(|a, b| a + b),
        cache_read: count(CACHE_READ)?,
        cache_write,
        requests: count(REQUESTS)?,
    })
}
