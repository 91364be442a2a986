//! A table of GPU-hours and amounts. Money is never skipped quietly: a row that cannot be read is an error.

mod ledger;
mod totals;

pub use ledger::{Booked, Ledger, choose_side};
pub use totals::{TAX, TOTALS, UNMATCHED_TOTAL};

use super::cells::Cells;
use super::layout::{is_date, is_number};
use super::roles::Role;
use super::rows::Rows;
use super::walk::{Entry, ends_short};
use super::wording::{TotalLabel, Wording};
use crate::account::{Account, Counted, Fate, NOT_DATA};
use crate::doubt::{Kind, MATERIAL};
use crate::form::Trust;
use crate::metrics::squeezed;
use crate::problem::{Cause, Stop, excerpt};
use crate::read::number::{self, Unit, is_blank};
use crate::read::time;
use crate::records::{Bill, Charge, Records, digest};
use totals::{Shape, Verdict};

pub const MAX_QUANTITY: f64 = 1e15;
/// A number that has lost a digit is a tenth of itself, or less.
const LOST_DIGIT: f64 = 4.0;
const SAME_RATE: f64 = 0.25;
const COLUMNS_LISTED: usize = 12;

struct Columns {
    hours: usize,
    hours_in_one: f64,
    /// If the hours are to be multiplied by it.
    gpus: Option<usize>,
    amount: usize,
    amount_in_one: f64,
    stated_currency: Option<[u8; 3]>,
    date: Option<usize>,
    tier: Option<usize>,
    currency: Option<usize>,
    /// Those that hold words and have no role, such as the customer.
    texts: Vec<usize>,
}

struct Reader {
    columns: Columns,
    ledger: Ledger,
    shapes: Vec<Shape>,
    /// A date may stand only on the first row of its group.
    latest_date: Option<i64>,
    /// For each row, what is wrong with it should it turn out to be a sale.
    faults: Vec<Option<Stop>>,
    empty_amounts: u64,
    /// The last cell, if the file ends in one of its quantities.
    open_end: Option<String>,
}

pub fn read(cells: &mut Cells) -> Result<Records, Stop> {
    let amount = cells.table.column(Role::Amount).ok_or(Cause::NoRows)?;
    let name = cells.header(amount).name;
    let trust = match ["amount", "revenue"].contains(&name.as_str()) {
        true => Trust::Certain,
        false => Trust::Doubtful,
    };
    let paid = choose_side(cells.form, name.contains("cost"), trust);
    let mut reader = Reader {
        columns: Columns::choose(cells, amount)?,
        ledger: Ledger::default(),
        shapes: Vec::new(),
        latest_date: None,
        faults: Vec::new(),
        empty_amounts: 0,
        open_end: None,
    };
    cells.confirm_columns()?;
    let mut account = Account::new("Billing table", Counted::Rows);
    cells.each_row(&mut account, |cells, rows| reader.row(cells, rows))?;
    reader.set_totals_aside(cells, &mut account)?;
    reader.note_assumptions(cells, &mut account);

    let names = &cells.table.layout.names;
    let described = reader.columns.texts.iter().chain(&reader.columns.tier);
    let shape = digest(
        described
            .map(|&column| gist(names[column].as_bytes()))
            .collect::<Vec<_>>(),
    );
    let bill = reader.ledger.close(paid, cells.form, &mut account)?;
    Ok(Records {
        bill: Some(Bill { shape, ..bill }),
        account,
        ..Records::default()
    })
}

impl Columns {
    fn choose(cells: &mut Cells, amount: usize) -> Result<Self, Stop> {
        let table = cells.table;
        let hours = table.column(Role::GpuHours).ok_or(Cause::NoRows)?;
        let counts_gpus = cells.header(hours).whole.starts_with("gpu");
        let gpus = table.column(Role::Gpus).filter(|_| {
            let options = [
                (
                    true,
                    "each",
                    "Hours for each GPU: multiply them by the GPUs",
                ),
                (false, "all", "GPU-hours already"),
            ];
            let trust = if counts_gpus {
                Trust::Certain
            } else {
                Trust::Doubtful
            };
            cells.form.choose(
                "per_gpu",
                "What are the hours?",
                &options,
                !counts_gpus,
                trust,
            )
        });
        let is_text = |&column: &usize| {
            let holds_values = table
                .layout
                .mostly(column, |cell| is_number(cell) || is_date(cell));
            !holds_values && table.layout.column(column).next().is_some()
        };
        Ok(Self {
            hours,
            hours_in_one: cells.hours_in_one(hours),
            gpus,
            amount,
            amount_in_one: cells.multiple("scale", amount),
            stated_currency: cells.header(amount).currency(),
            date: table.column(Role::Time),
            tier: table.column(Role::Tier),
            currency: table.column(Role::Currency),
            texts: table
                .columns(|role| role == Role::Ignore)
                .into_iter()
                .filter(is_text)
                .collect(),
        })
    }

    fn gpu_hours(&self, cells: &mut Cells, rows: &Rows) -> Result<Option<f64>, Stop> {
        let cell = rows.cell(self.hours);
        let hours = match cells.number(cell)? {
            Some((hours, Unit::Hours)) => Some(hours),
            Some((count, Unit::None | Unit::Other)) => Some(count * self.hours_in_one),
            // In a column of hours, `2:30` is two and a half.
            _ if memchr::memchr_iter(b':', cell).count() == 1 => {
                time::duration(cell).map(|it| it / 60.0)
            }
            _ => time::duration(cell).map(|seconds| seconds / 3600.0),
        };
        Ok(hours.filter(|hours| hours.abs() < MAX_QUANTITY))
    }

    fn shape(&self, rows: &Rows, hours: Option<f64>, amount: f64, is_dated: bool) -> Shape {
        let described = || {
            self.tier
                .iter()
                .chain(&self.texts)
                .map(|&column| rows.cell(column))
        };
        let filled = described()
            .take(63)
            .fold(u64::from(is_dated), |bits, cell| {
                bits << 1 | u64::from(!cell.is_empty())
            });
        // A label often stands in the column of dates.
        let instead_of_date = rows.optional(self.date.filter(|_| !is_dated));
        let mut texts = self
            .texts
            .iter()
            .map(|&column| rows.cell(column))
            .chain([instead_of_date]);
        let instead_of_hours = rows.optional(Some(self.hours).filter(|_| hours.is_none()));
        Shape {
            hours,
            amount,
            filled,
            lacks_date: self.date.is_some() && !is_dated,
            wording: Wording::of(described().chain([instead_of_date, instead_of_hours])),
            groups: [
                rows.optional(self.tier),
                texts.find(|cell| !cell.is_empty()).unwrap_or(b""),
            ]
            .map(gist),
        }
    }
}

impl Reader {
    fn row(&mut self, cells: &mut Cells, rows: &Rows) -> Result<Entry, Stop> {
        let columns = &self.columns;
        let hours = columns.gpu_hours(cells, rows)?;
        let money = cells.number(rows.cell(columns.amount))?;
        let money =
            money.filter(|(value, unit)| value.abs() < MAX_QUANTITY && *unit != Unit::Percent);
        let own_date = columns
            .date
            .map(|column| cells.time(rows, column))
            .transpose()?
            .flatten();
        let has_digits = |column: usize| rows.cell(column).iter().any(u8::is_ascii_digit);
        self.latest_date = own_date.or(self.latest_date);
        let is_bare = [columns.hours, columns.amount]
            .iter()
            .all(|&it| is_nil(rows.cell(it)));
        if !has_digits(columns.hours)
            && !has_digits(columns.amount)
            && (own_date.is_none() || is_bare)
        {
            // A row whose cells have slipped aside still holds money.
            let values = rows
                .row
                .iter()
                .filter(|cell| number::written(cell).is_some());
            return match rows.row.len() < cells.table.roles.len() && values.count() > 1 {
                true => Err(cells.wrong_width(rows)),
                false => Ok(Fate::LeftOut(&NOT_DATA).into()),
            };
        }
        let gpus = columns
            .gpus
            .map(|column| cells.number(rows.cell(column)))
            .transpose()?;
        let gpu_hours = hours.map(|hours| hours * gpus.flatten().map_or(1.0, |(count, _)| count));
        let amount = money.map_or(0.0, |(value, _)| value * columns.amount_in_one);
        let beside = money.and_then(|(_, unit)| match unit {
            Unit::Currency(code) => Some(code),
            _ => None,
        });
        let stated = String::from_utf8_lossy(rows.optional(columns.currency)).to_uppercase();
        let stated = number::currency(stated.trim_end_matches('.').trim());

        let unread = [
            (Some(columns.hours), hours.is_none(), "a number"),
            (Some(columns.amount), money.is_none(), "a number"),
            (columns.date, own_date.is_none(), "a date with a year"),
            (
                columns.currency,
                stated.is_none(),
                "a currency's code, such as USD",
            ),
        ];
        let fault = unread
            .into_iter()
            .find_map(|(column, is_unread, expected)| {
                let column = column.filter(|&column| is_unread && !is_nil(rows.cell(column)))?;
                Some(cells.bad(rows, column, expected))
            });
        let lacks_gpus = columns
            .gpus
            .filter(|_| gpus == Some(None) && hours.is_some_and(|it| it != 0.0));
        let fault = fault.or_else(|| Some(cells.bad(rows, lacks_gpus?, "a number of GPUs")));
        let is_whole = rows.is_aligned(cells.table.roles.len())
            && rows.row.len() > columns.amount.min(columns.hours);
        self.faults.push(if is_whole {
            fault
        } else {
            Some(cells.wrong_width(rows))
        });

        let last = rows.row.len() - 1;
        if rows.is_unterminated() && [columns.hours, columns.amount].contains(&last) {
            self.open_end = Some(excerpt(rows.cell(last)));
        }
        self.empty_amounts += u64::from(rows.cell(columns.amount).is_empty());
        self.shapes
            .push(columns.shape(rows, hours, amount, own_date.is_some()));
        let texts = columns.texts.iter().map(|&column| gist(rows.cell(column)));
        let charge = Charge {
            subject: texts.fold(0, u64::wrapping_add),
            date: self.latest_date,
            end: None,
            tier: self
                .ledger
                .tier(&String::from_utf8_lossy(rows.optional(columns.tier))),
            gpu_hours: gpu_hours.unwrap_or(0.0),
            amount,
        };
        self.ledger.rows.push(Booked {
            charge,
            currency: stated.or(narrowed(beside, columns.stated_currency)),
            quote: rows.quote(),
        });
        Ok(Entry(Fate::Used, Some(amount)))
    }

    fn set_totals_aside(&mut self, cells: &Cells, account: &mut Account) -> Result<(), Stop> {
        let verdicts = totals::judge(&self.shapes);
        let faults = std::mem::take(&mut self.faults).into_iter().zip(&verdicts);
        let mut of_sales = faults.filter(|(_, verdict)| !matches!(verdict, Verdict::LeftOut(_)));
        if let Some(fault) = of_sales.find_map(|(fault, _)| fault) {
            return Err(fault);
        }
        let whole = account.used().money.abs();
        for ((row, shape), verdict) in self.ledger.rows.iter().zip(&self.shapes).zip(&verdicts) {
            let is_named_total =
                *verdict == Verdict::Sale && shape.wording.total == TotalLabel::Alone;
            if (*verdict == Verdict::Suspect || is_named_total)
                && shape.amount.abs() > MATERIAL * whole
            {
                let words = format!(
                    "Line {} is counted, but may be a total of other rows: {}",
                    row.quote.line, row.quote.text
                );
                account.doubt_row(Kind::LeftOut, words, row.quote.line);
            }
        }
        if verdicts.last() == Some(&Verdict::Sale) {
            self.doubt_open_end(account);
        }
        self.ledger.withdraw(cells.form, account, |position, _| {
            match verdicts[position] {
                Verdict::LeftOut(reason) => Some(reason),
                Verdict::Sale | Verdict::Suspect => None,
            }
        });
        Ok(())
    }

    /// A last number that is cut short puts its row's rate far from all others.
    fn doubt_open_end(&self, account: &mut Account) {
        let (Some(cell), [others @ .., last]) = (&self.open_end, self.ledger.rows.as_slice())
        else {
            return;
        };
        let rate = |row: &Booked| row.charge.amount / row.charge.gpu_hours;
        let mut rates = others
            .iter()
            .map(rate)
            .filter(|rate| rate.is_finite() && *rate > 0.0)
            .peekable();
        let is_near = |other: f64| (1.0 / LOST_DIGIT..LOST_DIGIT).contains(&(rate(last) / other));
        let has_cents = cell.len() > 3 && cell.as_bytes()[cell.len() - 3].is_ascii_punctuation();
        let is_odd = match rates.peek() {
            _ if cell.is_empty() => true,
            None => !has_cents || self.columns.amount_in_one > 1.0,
            Some(_) => {
                rate(last) >= 0.0 && rate(last).is_finite() && !has_cents && !rates.any(is_near)
            }
        };
        if is_odd {
            account.doubt_row(Kind::CutOff, ends_short(cell), last.quote.line);
        } else if others
            .iter()
            .all(|row| !row.quote.text.contains(['.', ',']))
            && others
                .iter()
                .any(|row| (rate(last) / rate(row) - 1.0).abs() < SAME_RATE)
        {
            // Among whole numbers, a shorter one at the same rate is only a smaller sale.
            account.trust_row(Kind::CutOff, last.quote.line);
        }
    }

    fn note_assumptions(&self, cells: &Cells, account: &mut Account) {
        if self.empty_amounts > 0 {
            account.warnings.push(format!(
                "Rows with an empty amount count as unbilled hours ({} in all).",
                self.empty_amounts
            ));
        }
        let charges = self.ledger.rows.iter().map(|row| &row.charge);
        let fees = charges
            .filter(|it| it.gpu_hours == 0.0 && it.amount > 0.0)
            .count();
        if fees > 0 {
            let words =
                format!("Amounts with no hours count as fees, and raise the rate ({fees} in all).");
            account.warnings.push(words);
        }
        let unused = cells.table.columns(|role| role == Role::Ignore);
        let name = |&column: &usize| excerpt(cells.table.layout.names[column].as_bytes());
        let names: Vec<_> = unused.iter().take(COLUMNS_LISTED).map(name).collect();
        if !names.is_empty() {
            let words = format!("These columns are not used: {}.", names.join(", "));
            account.assumptions.push(words);
        }
    }
}

fn is_nil(cell: &[u8]) -> bool {
    is_blank(cell) || number::is_accounting_zero(cell)
}

/// `$` and `¥` each stand for several currencies, of which the header may name one.
fn narrowed(beside: Option<[u8; 3]>, in_header: Option<[u8; 3]>) -> Option<[u8; 3]> {
    match (beside.as_ref(), in_header.as_ref()) {
        (Some(b"USD"), Some([_, _, b'D'] | b"MXN")) | (Some(b"JPY"), Some(b"CNY")) | (None, _) => {
            in_header
        }
        _ => beside,
    }
}

/// The same for some words in any letter case and spacing. Zero for none.
fn gist(cell: &[u8]) -> u64 {
    match cell {
        [] => 0,
        _ => digest(squeezed(&String::from_utf8_lossy(cell)).collect::<String>()),
    }
}
