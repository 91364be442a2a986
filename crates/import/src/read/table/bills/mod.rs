//! A table of GPU-hours and amounts. Money is never skipped quietly: a row that cannot be read is an error.

mod blocks;
mod columns;
mod ledger;
mod totals;

pub use columns::MAX_QUANTITY;
use columns::{Columns, gist};
pub use ledger::{Booked, Ledger, choose_side};
pub use totals::{LIKELY_TOTAL, TAX, UNMATCHED_TOTAL};

use super::cells::Cells;
use super::roles::Role;
use super::rows::Rows;
use super::walk::{Entry, ends_short};
use super::wording::{TotalLabel, names_a_reduction, says_void};
use crate::account::{Account, Counted, Fate, NOT_DATA, Reason};
use crate::doubt::{Kind, MATERIAL};
use crate::form::Trust;
use crate::problem::{Cause, Stop, excerpt};
use crate::read::number::{self, Unit, is_blank};
use crate::records::{Bill, Charge, Records};
use totals::{Shape, Verdict};

pub use crate::account::TOTALS;
use crate::digest::digest;

const NOT_TIME: Reason = Reason::doubtful("rows whose unit is not one of time").reversible();
const VOID: Reason = Reason::doubtful("rows that are marked void").reversible();
/// A number that has lost a digit is a tenth of itself, or less.
const LOST_DIGIT: f64 = 4.0;
const SAME_RATE: f64 = 0.25;
const COLUMNS_LISTED: usize = 12;

struct Reader {
    columns: Columns,
    ledger: Ledger,
    shapes: Vec<Shape>,
    /// A date may stand only on the first row of its group.
    latest_date: Option<i64>,
    /// For each row, what is wrong with it should it turn out to be a sale.
    faults: Vec<Option<Stop>>,
    /// For each row, why it is no sale of GPU time, whatever its place.
    no_sale: Vec<Option<&'static Reason>>,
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
        no_sale: Vec::new(),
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

impl Reader {
    fn row(&mut self, cells: &mut Cells, rows: &Rows) -> Result<Entry, Stop> {
        let columns = &self.columns;
        let hours = columns.hours(cells, rows)?;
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
        let (factor, unread_factor) = columns.factor(cells, rows)?;
        let gpu_hours = hours.map(|hours| hours * factor);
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
        let unread_factor = unread_factor.filter(|_| hours.is_some_and(|it| it != 0.0));
        let fault = fault.or_else(|| Some(cells.bad(rows, unread_factor?, "a number")));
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
        let is_void = columns
            .texts
            .iter()
            .any(|&column| says_void(rows.cell(column)));
        let not_time = columns.hours_in_one(rows).is_none().then_some(&NOT_TIME);
        self.no_sale.push(is_void.then_some(&VOID).or(not_time));
        self.empty_amounts += u64::from(rows.cell(columns.amount).is_empty());
        self.shapes
            .push(columns.shape(rows, hours, amount, own_date.is_some()));
        let texts = columns.texts.iter().map(|&column| gist(rows.cell(column)));
        let charge = Charge {
            subject: texts.fold(0, u64::wrapping_add),
            date: self.latest_date,
            end: columns.end(cells, rows, own_date)?,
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
        let mut verdicts = totals::judge(&self.shapes);
        blocks::set_aside(&self.shapes, &mut verdicts);
        let faults = std::mem::take(&mut self.faults).into_iter().zip(&verdicts);
        let mut of_sales = faults.filter(|(_, verdict)| verdict.is_counted());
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
                Verdict::Sale | Verdict::Suspect => self.no_sale[position],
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
        if let Some(name) = names.iter().find(|name| names_a_reduction(name)) {
            let words =
                format!("The column “{name}” is not used: the amounts are taken to be after it.");
            account.warnings.push(words);
        }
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
