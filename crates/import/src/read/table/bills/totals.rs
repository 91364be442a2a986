//! Which rows of a bill are no sales, but sums of other rows or tax on them.
//!
//! A row is a total if it repeats a sum of the rows beside it and also stands out: by a word, or by lacking a cell that
//! those rows all have. A sum alone may be chance, and a word alone a name, so either one gives at most a warning.

use std::collections::{HashMap, HashSet};

use crate::account::{Reason, TOTALS};
use crate::read::table::wording::{TotalLabel, Wording};

pub const TAX: Reason = Reason::harmless("tax rows").reversible();
pub const UNMATCHED_TOTAL: Reason =
    Reason::doubtful("totals that the other rows do not add up to").reversible();
pub const LIKELY_TOTAL: Reason =
    Reason::doubtful("rows that equal the sum of those beside them").reversible();
const LIKELY_TAX: Reason = Reason::doubtful("rows that look like tax on the rest").reversible();
const BELOW_TOTAL: Reason =
    Reason::doubtful("rows below a total that are unlike those above it").reversible();
const PAYMENTS: Reason = Reason::doubtful("payments and balances").reversible();

/// The highest and lowest rates of sales tax, in %.
const TAX_RATES: std::ops::RangeInclusive<f64> = 3.0..=28.0;
/// How many rows back a group's first row is looked for, apart from the last total.
const LONGEST_GROUP: usize = 500;

/// A row, as far as it tells what the row is.
pub struct Shape {
    pub hours: Option<f64>,
    pub amount: f64,
    /// A bit for each cell that describes the row and is filled.
    pub filled: u64,
    /// In a table with a column of dates.
    pub lacks_date: bool,
    pub wording: Wording,
    /// Digests of the tier and of the first cell of text, by which rows may be summed. Zero for an empty one.
    pub groups: [u64; 2],
}

type Label = (u64, [u64; 2]);

impl Shape {
    /// "Acme Total" and "Borealis Total" are one label.
    fn label(&self) -> Label {
        match self.wording.total {
            TotalLabel::InAName => (self.filled, [u64::MAX; 2]),
            _ => (self.filled, self.groups),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Sum {
    pub hours: f64,
    pub amount: f64,
    pub rows: usize,
    /// The cells that some row lacks.
    lacking: u64,
}

impl Sum {
    pub fn add(&mut self, row: &Shape) {
        self.hours += row.hours.unwrap_or(0.0);
        self.amount += row.amount;
        self.rows += 1;
        self.lacking |= !row.filled;
    }

    /// Each of the rows may have been rounded to a cent, or to a whole unit.
    pub fn agree(&self, printed: f64, sum: f64) -> bool {
        let unit = if printed.fract() == 0.0 && sum.abs() > 1000.0 {
            1.0
        } else {
            0.01
        };
        let rounding = unit * (0.5 + (self.rows as f64).sqrt() / 2.0);
        (printed - sum).abs() <= rounding + sum.abs() * 1e-9
    }

    fn is_repeated_by(&self, row: &Shape, tax: f64) -> bool {
        let close = |printed, sum| self.agree(printed, sum);
        let hours = row.hours.filter(|hours| *hours != 0.0);
        let repeats_amount = close(row.amount, self.amount) || close(row.amount, self.amount + tax);
        self.rows > 0
            && (hours.is_some() || row.amount != 0.0)
            && (repeats_amount || (row.amount == 0.0 && self.rows > 1 && self.is_thicker_than(row)))
            && hours.is_none_or(|hours| close(hours, self.hours))
    }

    pub fn is_thicker_than(&self, row: &Shape) -> bool {
        !self.lacking & !row.filled != 0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Sale,
    /// It counts, but may be a sum or the mean of other rows.
    Suspect,
    LeftOut(&'static Reason),
}

impl Verdict {
    pub fn is_counted(self) -> bool {
        !matches!(self, Self::LeftOut(_))
    }
}

/// One verdict for each row.
pub fn judge(rows: &[Shape]) -> Vec<Verdict> {
    let mut verdicts = Walk::new(rows, subtotal_labels(rows)).down();
    // A label that heads a proven total also tells the total of a group of one row.
    let proven = rows
        .iter()
        .zip(&verdicts)
        .filter(|(_, it)| **it == Verdict::LeftOut(&TOTALS));
    let labels: HashSet<_> = proven.map(|(row, _)| row.label()).collect();
    if !labels.is_empty() {
        verdicts = Walk::new(rows, labels).down();
    }
    // Pivot tables put a total above its rows.
    let mut above = Walk::new(rows, HashSet::new());
    for (position, verdict) in verdicts.iter_mut().enumerate().rev() {
        let row = &rows[position];
        let is_open = [Verdict::Sale, Verdict::LeftOut(&UNMATCHED_TOTAL)].contains(verdict);
        match above.total(row, position == 0).filter(|_| is_open) {
            Some(Verdict::LeftOut(reason)) => {
                *verdict = Verdict::LeftOut(reason);
                above.close_group();
            }
            _ if *verdict == Verdict::Sale => above.add(row),
            _ => {}
        }
    }
    verdicts
}

/// The labels that close group after group: each row with one repeats the sum of the rows since the last.
fn subtotal_labels(rows: &[Shape]) -> HashSet<Label> {
    let mut places = HashMap::<Label, Vec<usize>>::new();
    for (position, row) in rows.iter().enumerate() {
        places.entry(row.label()).or_default().push(position);
    }
    let closes_groups = |places: &[usize]| {
        let (mut start, mut stands_out) = (0, false);
        let all_repeat = places.iter().all(|&end| {
            let mut sum = Sum::default();
            let group = &rows[std::mem::replace(&mut start, end + 1)..end];
            group
                .iter()
                .take(LONGEST_GROUP)
                .for_each(|row| sum.add(row));
            stands_out |= sum.rows > 1 && (rows[end].lacks_date || sum.is_thicker_than(&rows[end]));
            sum.is_repeated_by(&rows[end], 0.0)
        });
        all_repeat && stands_out
    };
    places.retain(|_, places| places.len() > 1 && closes_groups(places));
    places.into_keys().collect()
}

struct Walk<'a> {
    /// The names on rows that have a date, or are too small to be a total of the row above.
    customers: HashSet<u64>,
    rows: &'a [Shape],
    total_labels: HashSet<Label>,
    sales: Vec<&'a Shape>,
    all: Sum,
    /// Since the last total.
    group: Sum,
    /// The group before that.
    closed: Sum,
    by_label: HashMap<u64, Sum>,
    largest: f64,
    tax: f64,
    /// The tax since the last sale.
    latest_tax: f64,
}

impl<'a> Walk<'a> {
    fn new(rows: &'a [Shape], total_labels: HashSet<Label>) -> Self {
        let dated = rows.iter().filter(|row| !row.lacks_date);
        let smaller = rows
            .windows(2)
            .filter(|pair| pair[1].amount < pair[0].amount);
        let sales = dated.chain(smaller.map(|pair| &pair[1]));
        Self {
            customers: sales.map(|row| row.groups[1]).collect(),
            rows,
            total_labels,
            sales: Vec::new(),
            all: Sum::default(),
            group: Sum::default(),
            closed: Sum::default(),
            by_label: HashMap::new(),
            largest: 0.0,
            tax: 0.0,
            latest_tax: 0.0,
        }
    }

    fn down(mut self) -> Vec<Verdict> {
        let rows = self.rows;
        let last_with_hours = rows.iter().rposition(|row| row.hours.is_some());
        let judge = |(position, row): (usize, &'a Shape)| {
            let is_last = last_with_hours.is_none_or(|last| position >= last);
            let verdict = self
                .total(row, is_last)
                .unwrap_or_else(|| self.other(row, is_last, rows.get(position + 1)));
            match verdict {
                Verdict::Sale | Verdict::Suspect => self.add(row),
                Verdict::LeftOut(reason) if [&TAX, &LIKELY_TAX].contains(&reason) => {
                    self.tax += row.amount;
                    self.latest_tax += row.amount;
                }
                Verdict::LeftOut(_) => self.close_group(),
            }
            verdict
        };
        rows.iter().enumerate().map(judge).collect()
    }

    fn add(&mut self, row: &'a Shape) {
        self.all.add(row);
        self.group.add(row);
        for label in row.groups.into_iter().filter(|label| *label != 0) {
            self.by_label.entry(label).or_default().add(row);
        }
        self.sales.push(row);
        self.largest = self.largest.max(row.amount);
        self.latest_tax = 0.0;
    }

    fn close_group(&mut self) {
        if self.group.rows > 0 {
            self.closed = std::mem::take(&mut self.group);
        }
    }

    /// The longest sum that the row repeats.
    fn repeated(&self, row: &Shape) -> Option<Sum> {
        let whole = [
            (self.all, self.tax),
            (self.group, self.latest_tax),
            (
                if self.group.rows == 0 {
                    self.closed
                } else {
                    Sum::default()
                },
                self.latest_tax,
            ),
        ];
        let repeats = |(sum, tax): &(Sum, f64)| sum.is_repeated_by(row, *tax);
        let stands_out = row.wording.total != TotalLabel::Absent || self.all.is_thicker_than(row);
        let found = whole.into_iter().find(repeats).map(|(sum, _)| sum);
        if found.is_some() || !stands_out {
            return found;
        }
        let latest =
            self.sales
                .iter()
                .rev()
                .take(LONGEST_GROUP)
                .scan(Sum::default(), |sum, sale| {
                    sum.add(sale);
                    Some(*sum)
                });
        let labelled = self
            .by_label
            .values()
            .copied()
            .filter(|_| self.by_label.len() <= LONGEST_GROUP);
        let parts = latest
            .chain(labelled)
            .filter(|sum| sum.is_repeated_by(row, 0.0));
        parts.max_by_key(|sum| (sum.rows, sum.lacking))
    }

    /// `None` if the row repeats no sum, or does so by chance.
    fn total(&self, row: &Shape, is_outermost: bool) -> Option<Verdict> {
        let sum = self.repeated(row)?;
        let is_thinner = sum.is_thicker_than(row) || row.hours.is_none();
        let is_labelled = row.wording.total != TotalLabel::Absent
            || (row.wording.payment && row.hours.is_none())
            || self.total_labels.contains(&row.label());
        let is_bare = row.groups == [0, 0];
        let is_described = row.filled.count_ones() > 1;
        let may_be_a_name = row.wording.total == TotalLabel::InAName
            && row.hours.is_some()
            && !self.total_labels.contains(&row.label());
        Some(match sum.rows {
            1 if may_be_a_name && is_thinner => Verdict::LeftOut(&LIKELY_TOTAL),
            1 if is_labelled && (is_thinner || row.wording.total == TotalLabel::Alone) => {
                Verdict::LeftOut(&TOTALS)
            }
            1 if self.latest_tax != 0.0 && is_thinner => Verdict::LeftOut(&TOTALS),
            1 if is_thinner && is_outermost && is_bare => Verdict::LeftOut(&LIKELY_TOTAL),
            1 if row.filled.count_ones() + 1 < (!sum.lacking).count_ones() => Verdict::Suspect,
            1 if is_thinner && row.lacks_date && !self.customers.contains(&row.groups[1]) => {
                Verdict::Suspect
            }
            1 => return None,
            _ if may_be_a_name && !is_thinner => Verdict::LeftOut(&LIKELY_TOTAL),
            _ if is_thinner || is_labelled => Verdict::LeftOut(&TOTALS),
            2 if is_described => return None,
            2 => Verdict::Suspect,
            _ if is_outermost || !is_described => Verdict::LeftOut(&LIKELY_TOTAL),
            _ => Verdict::Suspect,
        })
    }

    /// For a row that repeats no sum.
    fn other(&self, row: &Shape, is_last: bool, next: Option<&Shape>) -> Verdict {
        let has_hours = row.hours.is_some_and(|hours| hours != 0.0);
        let is_thinner = self.all.rows > 0 && self.all.is_thicker_than(row);
        let is_large = row.amount > self.largest;
        let calls_itself_total = match row.wording.total {
            TotalLabel::Alone => is_thinner || is_large || row.filled.count_ones() == 1,
            TotalLabel::InAName => is_large && (!has_hours || is_thinner || self.all.rows == 0),
            TotalLabel::Absent => {
                is_last
                    && (is_thinner || !has_hours)
                    && self.all.rows > 1
                    && row.amount > self.all.amount
            }
        };
        let is_tax = !has_hours && row.wording.tax && row.amount.abs() < self.all.amount.abs();
        let is_summed_up =
            next.is_some_and(|next| self.all.is_repeated_by(next, self.tax + row.amount));
        let is_mean = self.all.rows > 2
            && is_last
            && (row.amount * self.all.rows as f64 / self.all.amount - 1.0).abs() < 1e-4;
        let stands_apart = is_thinner || row.lacks_date || is_summed_up;
        Verdict::LeftOut(match () {
            _ if is_tax && (is_thinner || self.tax != 0.0 || self.is_a_rate_of_sales(row)) => &TAX,
            _ if is_tax => &LIKELY_TAX,
            _ if calls_itself_total
                && self.all.rows == 0
                && row.wording.total == TotalLabel::InAName =>
            {
                return Verdict::Sale;
            }
            _ if calls_itself_total => &UNMATCHED_TOTAL,
            _ if has_hours && is_thinner && self.group.rows == 0 => &BELOW_TOTAL,
            _ if has_hours && is_thinner && is_mean => return Verdict::Suspect,
            _ if has_hours => return Verdict::Sale,
            _ if row.wording.payment && row.amount != 0.0 => &PAYMENTS,
            _ if stands_apart && self.is_a_rate_of_sales(row) => &LIKELY_TAX,
            _ => return Verdict::Sale,
        })
    }

    /// Whether the amount is a round percentage, such as 19 or 8.1, of the sales above it.
    fn is_a_rate_of_sales(&self, row: &Shape) -> bool {
        [self.all, self.group, self.closed].iter().any(|sum| {
            let rate = (2000.0 * row.amount / sum.amount).round() / 20.0;
            TAX_RATES.contains(&rate) && (sum.amount * rate / 100.0 - row.amount).abs() <= 0.02
        })
    }
}
