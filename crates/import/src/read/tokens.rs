//! Token counts as gateways and API vendors name them, in a table or in JSON, and the log that they go into.
//!
//! OpenAI's input includes its cached part. Anthropic and Bedrock list what was read from a cache, and what was
//! written to one, apart from the input.

use crate::account::Account;
use crate::calendar::DAY;
use crate::problem::{Cause, Stop};
use crate::records::RequestLog;
use crate::samples::Samples;

// In lower case and without punctuation, the best first.
pub const TIME: &str =
    "timestamp ts datetime date time createdat created usagedateutc usagedate starttime startingat";
pub const INPUT: &str = "inputtokens prompttokens contexttokens usageinputtokensnocache uncachedinputtokens \
    prompttokencount inputtokencount ncontexttokenstotal";
pub const OUTPUT: &str = "outputtokens completiontokens generatedtokens usageoutputtokens candidatestokencount \
    outputtokencount ngeneratedtokenstotal";
pub const CACHE_READ: &str = "cachedtokens inputcachedtokens cachedinputtokens cachereadinputtokens cachereadtokens \
    usageinputtokenscacheread promptcachehittokens cachedcontenttokencount cachereadinputtokencount";
pub const CACHE_WRITE: &str = "cachecreationinputtokens cachewriteinputtokens cachecreationtokens cachewritetokens \
    usageinputtokenscachewrite5m usageinputtokenscachewrite1h ephemeral5minputtokens ephemeral1hinputtokens \
    cachewriteinputtokencount";
pub const REQUESTS: &str = "requests nummodelrequests nrequests numrequests requestcount";
pub const MODEL: &str = "model modelversion modelname modelid";

const MOST_MODELS: usize = 50;
pub const MAX_TOKENS: f64 = 1e15;
/// What a refused cell should have been.
pub const A_COUNT: &str = "a number of tokens or requests";

/// Whether the input leaves out the cache columns, going by their names. `None` if those do not say.
pub fn lists_cache_apart(input: &str, cache: &str) -> Option<bool> {
    let says = |name: &str, marks: &[&str]| marks.iter().any(|mark| name.contains(mark));
    if says(input, &["uncached", "nocache"]) {
        Some(true)
    } else if says(cache, &["cached", "cachehit"]) || input.starts_with("prompttoken") {
        Some(false)
    } else {
        says(cache, &["inputtoken"]).then_some(true)
    }
}

/// One row's counts. `None` where it has none.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub input: Option<f64>,
    pub output: Option<f64>,
    pub cache_read: Option<f64>,
    pub cache_write: Option<f64>,
    pub requests: Option<f64>,
}

#[derive(Default)]
pub struct LogBook {
    log: RequestLog,
    rows: u64,
    /// How many rows had no input, and how many no output.
    uncounted: [u64; 2],
    rows_that_count_requests: u64,
    has_clock_times: bool,
}

impl LogBook {
    #[inline]
    pub fn add(&mut self, time: i64, counts: Counts, cache_is_apart: bool) {
        let whole = |count: f64| (count + 0.5) as u64;
        let cache = counts.cache_read.unwrap_or(0.0) + counts.cache_write.unwrap_or(0.0);
        let input = counts.input.unwrap_or(0.0) + if cache_is_apart { cache } else { 0.0 };
        self.log.input.push(time, whole(input));
        self.log
            .output
            .push(time, whole(counts.output.unwrap_or(0.0)));
        self.log
            .requests
            .push(time, counts.requests.map_or(1, whole));
        if let Some(cached) = counts.cache_read {
            self.log.cached.push(time, whole(cached));
        }
        self.rows += 1;
        self.uncounted[0] += u64::from(counts.input.is_none());
        self.uncounted[1] += u64::from(counts.output.is_none());
        self.rows_that_count_requests += u64::from(counts.requests.is_some());
        self.has_clock_times |= time % DAY != 0;
    }

    /// Notes whose a row's tokens are.
    #[inline]
    pub fn attribute(&mut self, model: &[u8], counts: Counts) {
        let tokens = counts.output.or(counts.input).unwrap_or(0.0);
        let models = &mut self.log.models;
        match models.iter().position(|(name, _)| name == model) {
            Some(place) => models[place].1 += tokens,
            None if model.is_empty() || models.len() == MOST_MODELS => {}
            None => models.push((model.into(), tokens)),
        }
    }

    /// Whether every row so far is of a whole day or more.
    pub fn is_of_days(&self) -> bool {
        !self.has_clock_times
    }

    /// `in_buckets` is whether the source says that its rows are totals.
    pub fn close(mut self, in_buckets: bool, account: &mut Account) -> Result<RequestLog, Stop> {
        if self.uncounted == [self.rows; 2] {
            return Err(Cause::NoRows.into());
        }
        let sides = [
            ("input", &mut self.log.input),
            ("output", &mut self.log.output),
        ];
        for ((side, samples), uncounted) in sides.into_iter().zip(self.uncounted) {
            if uncounted == self.rows {
                *samples = Samples::default();
                account.warnings.push(format!(
                    "The file counts no {side} tokens, so they are unknown."
                ));
            } else if uncounted > 0 {
                let words = format!(
                    "Empty counts of {side} tokens are taken as zero ({uncounted} in all)."
                );
                account.warnings.push(words);
            }
        }
        let counts_requests = self.rows_that_count_requests > 0;
        let empty = self.rows - self.rows_that_count_requests;
        if counts_requests && empty > 0 {
            let words = format!("Empty counts of requests are taken as one ({empty} in all).");
            account.warnings.push(words);
        }
        self.log.holds_totals = in_buckets || counts_requests || !self.has_clock_times;
        if self.log.holds_totals && !counts_requests {
            self.log.requests = Samples::default();
        }
        Ok(self.log)
    }
}
