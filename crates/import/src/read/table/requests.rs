//! A table of token counts, with a row for each request or for each day.

use super::bills::{LIKELY_TOTAL, TOTALS, UNMATCHED_TOTAL};
use super::cells::Cells;
use super::layout::{Layout, is_number};
use super::roles::Role;
use super::rows::Rows;
use super::wording::{TotalLabel, says_all_models, total_label};
use crate::account::{Account, Counted, Fate, NOT_DATA, OUTSIDE_PERIOD, Reason};
use crate::calendar::{Period, SECOND};
use crate::doubt::{Kind, Topic};
use crate::form::Trust;
use crate::problem::{Cause, Stop};
use crate::read::number::is_blank;
use crate::read::time;
use crate::read::tokens::{A_COUNT, Counts, LogBook, MAX_TOKENS, MODEL, lists_cache_apart};
use crate::records::Records;

const NO_TIME: Reason = Reason::doubtful("rows with no time");
/// Among fewer days, one may equal all before it by chance.
const FEWEST_DAYS_SUMMED: u64 = 7;
/// A log that counts from its own start is no longer than this.
const LONGEST_LOG: f64 = 1e11;

struct Reader {
    time: usize,
    model: Option<usize>,
    /// The milliseconds in one of the time column's numbers, if those count from the log's start.
    tick: Option<f64>,
    /// Each with what one of its numbers is worth.
    counts: Vec<(usize, Role, f64)>,
    cache_is_apart: bool,
    /// The columns that hold the mean of a row's requests.
    means: Vec<usize>,
    period: Option<Period>,
    book: LogBook,
    latest_time: Option<i64>,
    /// The rows and their tokens: all so far, and those since the last total.
    sums: [(u64, f64); 2],
    /// The first line whose cached tokens cannot be part of its input.
    overfull: Option<u64>,
}

/// Whether it is OpenAI's or Anthropic's export of costs, which stands beside that of usage.
pub fn lists_only_costs(layout: &Layout) -> bool {
    let exports = [
        ["amountvalue", "amountcurrency", "starttime"],
        ["costusd", "tokentype", "usagedateutc"],
    ];
    let has = |name: &&str| layout.named(&[name]).is_some();
    exports.iter().any(|columns| columns.iter().all(has))
}

pub fn read(cells: &mut Cells) -> Result<Records, Stop> {
    let table = cells.table;
    let time = table.column(Role::Time).ok_or(Cause::NoRows)?;
    let columns =
        table.columns(|role| role.is_quantity() && role != Role::Amount && role != Role::GpuHours);
    let count = |column| {
        (
            column,
            table.roles[column],
            cells.multiple(&format!("scale_{column}"), column),
        )
    };
    let counts: Vec<_> = columns.into_iter().map(count).collect();
    let means = choose_means(cells, &counts);
    cells.counts_are_whole = means.is_empty() && counts.iter().all(|count| count.2 == 1.0);
    let tick = choose_tick(cells, time);
    let mut reader = Reader {
        time,
        model: table.layout.named(&Vec::from_iter(MODEL.split(' '))),
        tick,
        counts,
        cache_is_apart: choose_cache(cells),
        means,
        period: cells
            .form
            .period(Topic::Requests)
            .filter(|_| tick.is_none()),
        book: LogBook::default(),
        latest_time: None,
        sums: [(0, 0.0); 2],
        overfull: None,
    };
    cells.confirm_columns()?;
    let has_clock = table
        .layout
        .column(time)
        .any(|cell| cell.contains(':') || is_number(cell));
    let counted = match table.column(Role::RequestCount).is_none()
        && (has_clock || table.column(Role::TimeOfDay).is_some())
    {
        true => Counted::Requests,
        false => Counted::Rows,
    };
    let mut account = Account::new("Request log", counted);
    cells.each_row(&mut account, |cells, rows| reader.row(cells, rows))?;
    if let Some(line) = reader.overfull {
        let words = format!(
            "On line {line} more tokens are cached than were input, so the input may leave them out. If it does, say so \
             under “Review”."
        );
        account.doubt(Kind::LeftOut, words);
    }
    Ok(Records {
        requests: Some(reader.book.close(false, &mut account)?),
        account,
        ..Records::default()
    })
}

fn choose_tick(cells: &mut Cells, column: usize) -> Option<f64> {
    let layout = &cells.table.layout;
    let is_no_date = |cell: &str| is_number(cell) && time::moment(cell.as_bytes()).is_none();
    layout
        .column(column)
        .next()
        .filter(|first| is_no_date(first))?;
    let options = [
        (SECOND as f64, "seconds", "Seconds since the log began"),
        (1.0, "milliseconds", "Milliseconds since the log began"),
    ];
    let proposal = if cells.header(column).whole.ends_with("ms") {
        1.0
    } else {
        SECOND as f64
    };
    Some(cells.form.choose(
        "tick",
        "The times are no dates. What are they?",
        &options,
        proposal,
        Trust::Doubtful,
    ))
}

fn choose_means(cells: &mut Cells, counts: &[(usize, Role, f64)]) -> Vec<usize> {
    let is_a_mean = |&column: &usize| {
        let name = cells.header(column).whole;
        ["avg", "average", "mean", "perrequest"]
            .iter()
            .any(|mark| name.starts_with(mark) || name.ends_with(mark))
    };
    let tokens = counts.iter().filter(|count| count.1 != Role::RequestCount);
    let mut means = Vec::from_iter(tokens.map(|count| count.0).filter(is_a_mean));
    let options = [
        (
            true,
            "each",
            "For each request: multiply them by the requests",
        ),
        (false, "all", "For the whole row"),
    ];
    let may_multiply = !means.is_empty() && cells.table.column(Role::RequestCount).is_some();
    if !(may_multiply
        && cells.form.choose(
            "means",
            "What are the averages for?",
            &options,
            true,
            Trust::Doubtful,
        ))
    {
        means.clear();
    }
    means
}

fn choose_cache(cells: &mut Cells) -> bool {
    let table = cells.table;
    let Some(cache) = table
        .column(Role::CacheRead)
        .or(table.column(Role::CacheWrite))
    else {
        return false;
    };
    let by_name = match table.column(Role::InputTokens) {
        Some(input) => lists_cache_apart(&cells.header(input).whole, &cells.header(cache).whole),
        None => Some(true),
    };
    let options = [
        (true, "apart", "No, they are listed apart: add them"),
        (false, "included", "Yes, it includes them"),
    ];
    let trust = if by_name.is_some() {
        Trust::Certain
    } else {
        Trust::Doubtful
    };
    let label = "Does the input include the cached tokens?";
    cells
        .form
        .choose("cache", label, &options, by_name.unwrap_or(true), trust)
}

impl Reader {
    #[inline]
    fn row(&mut self, cells: &mut Cells, rows: &Rows) -> Result<Fate, Stop> {
        let time = match self.tick {
            None => cells.time(rows, self.time)?,
            Some(tick) => {
                let elapsed = cells
                    .number(rows.cell(self.time))?
                    .map(|(count, _)| count * tick);
                elapsed
                    .filter(|it| (0.0..LONGEST_LOG).contains(it))
                    .map(|it| it as i64)
            }
        };
        let has_digits =
            |count: &(usize, Role, f64)| rows.cell(count.0).iter().any(u8::is_ascii_digit);
        if time.is_none() && !self.counts.iter().any(has_digits) {
            return Ok(Fate::LeftOut(&NOT_DATA));
        } else if !rows.is_aligned(cells.table.roles.len()) {
            return Err(cells.wrong_width(rows));
        }
        let counts = self.counts(cells, rows)?;
        let tokens = counts.input.unwrap_or(0.0) + counts.output.unwrap_or(0.0);
        if let Some(reason) = self
            .total(rows, time, tokens)
            .filter(|it| cells.form.leaves_out(it, rows.line()))
        {
            self.sums[1] = (0, 0.0);
            return Ok(Fate::LeftOut(reason));
        } else if time.is_none()
            && !is_blank(rows.cell(self.time))
            && total_label(rows) == TotalLabel::Absent
        {
            return Err(cells.bad(rows, self.time, "a date or time"));
        }
        self.sums = self.sums.map(|(rows, sum)| (rows + 1, sum + tokens));
        // In a table of days, a date may stand only on the first row of its group.
        let Some(time) = time.or(self.latest_time.filter(|_| self.book.is_of_days())) else {
            return Ok(Fate::LeftOut(&NO_TIME));
        };
        self.latest_time = Some(time);
        if self.period.is_some_and(|period| !period.holds(time)) {
            return Ok(Fate::LeftOut(&OUTSIDE_PERIOD));
        } else if !self.cache_is_apart && counts.cache_read > counts.input {
            self.overfull.get_or_insert(rows.line());
        }
        self.book.attribute(rows.optional(self.model), counts);
        self.book.add(time, counts, self.cache_is_apart);
        Ok(Fate::Used)
    }

    #[inline]
    fn counts(&self, cells: &mut Cells, rows: &Rows) -> Result<Counts, Stop> {
        let mut counts = Counts::default();
        for &(column, role, mut worth) in &self.counts {
            if self.means.contains(&column) {
                let requests =
                    cells.number(rows.optional(cells.table.column(Role::RequestCount)))?;
                worth *= requests.map_or(1.0, |(count, _)| count);
            }
            let count = match cells.number(rows.cell(column))? {
                Some((count, _)) if (0.0..MAX_TOKENS).contains(&(count * worth)) => count * worth,
                None if is_blank(rows.cell(column)) => continue,
                _ => return Err(cells.bad(rows, column, A_COUNT)),
            };
            let sum = match role {
                Role::InputTokens => &mut counts.input,
                Role::OutputTokens => &mut counts.output,
                Role::CacheRead => &mut counts.cache_read,
                Role::CacheWrite => &mut counts.cache_write,
                _ => &mut counts.requests,
            };
            *sum.get_or_insert(0.0) += count;
        }
        Ok(counts)
    }

    /// A row with a time of its own is a total only if it repeats a sum, and says so or follows many days. One without needs only either.
    #[inline]
    fn total(&self, rows: &Rows, time: Option<i64>, tokens: f64) -> Option<&'static Reason> {
        let repeated = self
            .sums
            .iter()
            .find(|(_, sum)| *sum > 0.0 && (sum - tokens).abs() <= 1e-4 * sum);
        if time.is_some() && repeated.is_none() {
            return None;
        }
        let is_labelled =
            total_label(rows) != TotalLabel::Absent || says_all_models(rows.optional(self.model));
        match repeated {
            Some((count, _)) if is_labelled || (time.is_none() && *count > 1) => Some(&TOTALS),
            Some((FEWEST_DAYS_SUMMED.., _)) if self.book.is_of_days() => Some(&LIKELY_TOTAL),
            None if is_labelled => Some(&UNMATCHED_TOTAL),
            _ => None,
        }
    }
}
