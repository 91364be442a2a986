//! A table of GPU-hours and amounts. Money is never skipped quietly: a row that cannot be read is an error.

use std::collections::HashSet;
use std::rc::Rc;

use super::cells::{Cells, NOT_DATA, TOTALS, TotalLabel, total_label};
use super::proposal::Header;
use super::roles::Role;
use super::rows::Rows;
use crate::form::{Form, Trust};
use crate::metrics::squeezed;
use crate::problem::{Cause, Stop, excerpt};
use crate::read::number::{self, Unit, is_blank};
use crate::records::{Account, Bill, Charge, Records, digest};

const MAX_QUANTITY: f64 = 1e15;
const MAX_CURRENCIES: usize = 50;

pub fn choose_side(form: &mut Form, paid: bool, trust: Trust) -> bool {
    let options = [
        (false, "earned", "What we billed our customers"),
        (true, "paid", "A bill that we paid"),
    ];
    form.choose("side", "Whose money is this?", &options, paid, trust)
}

/// Charges as they are read, each with its currency.
#[derive(Default)]
pub struct Ledger {
    charges: Vec<(Option<[u8; 3]>, Charge)>,
    tiers: HashSet<Rc<str>>,
}

impl Ledger {
    pub fn tier(&mut self, name: &str) -> Rc<str> {
        let name = name
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase();
        self.tiers.get(name.as_str()).cloned().unwrap_or_else(|| {
            let tier = Rc::<str>::from(name);
            self.tiers.insert(tier.clone());
            tier
        })
    }

    pub fn add(&mut self, currency: Option<[u8; 3]>, charge: Charge) {
        self.charges.push((currency, charge));
    }

    /// Keeps one currency, which the user picks if there are several.
    pub fn close(
        mut self,
        paid: bool,
        form: &mut Form,
        mut account: Account,
    ) -> Result<Records, Stop> {
        let mut codes = Vec::new();
        for (code, _) in self
            .charges
            .iter()
            .filter(|(_, charge)| charge.amount != 0.0)
        {
            if codes.len() < MAX_CURRENCIES && code.is_some_and(|code| !codes.contains(&code)) {
                codes.extend(code);
            }
        }
        let names: Vec<_> = codes.iter().map(|code| excerpt(code)).collect();
        let mut chosen = 0;
        if codes.len() > 1 {
            let options: Vec<_> = names
                .iter()
                .enumerate()
                .map(|(at, name)| (at, name.as_str(), name.as_str()))
                .collect();
            chosen = form.choose(
                "currency",
                "Which currency's rows should count?",
                &options,
                0,
                Trust::Doubtful,
            );
            form.confirm(&format!(
                "The file mixes currencies ({}), and they are never summed.",
                names.join(", ")
            ))?;
            let before = self.charges.len();
            self.charges
                .retain(|(code, _)| code.is_none_or(|code| code == codes[chosen]));
            account.leave_out(
                "rows in another currency",
                (before - self.charges.len()) as u64,
            );
            account.warnings.push(format!(
                "Only rows in {} count. Hours in other currencies are missing.",
                names[chosen]
            ));
        }
        let charges: Vec<_> = self.charges.into_iter().map(|(_, charge)| charge).collect();
        if !charges.is_empty() && charges.iter().all(|charge| charge.gpu_hours <= 0.0) {
            return Err(Cause::NoGpuCharges.into());
        }
        account.used = charges.len() as u64;
        let bill = Bill {
            paid,
            currency: names.get(chosen).cloned(),
            charges,
        };
        Ok(Records {
            bill: Some(bill),
            account,
            ..Records::default()
        })
    }
}

/// Hours and amounts so far, by which a row is known to be their total.
#[derive(Default)]
struct Sums {
    all: [f64; 2],
    since_subtotal: [f64; 2],
    rows: usize,
}

impl Sums {
    fn are_repeated_by(&self, row: [f64; 2]) -> bool {
        let close = |a: f64, b: f64| (a - b).abs() <= 0.01 + b.abs() * 1e-6;
        let repeats =
            |sums: [f64; 2]| close(row[1], sums[1]) && (row[0] == 0.0 || close(row[0], sums[0]));
        self.rows > 0 && (repeats(self.all) || repeats(self.since_subtotal))
    }

    fn add(&mut self, row: [f64; 2]) {
        for sums in [&mut self.all, &mut self.since_subtotal] {
            *sums = [sums[0] + row[0], sums[1] + row[1]];
        }
        self.rows += 1;
    }
}

pub fn read(cells: &mut Cells) -> Result<Records, Stop> {
    let table = cells.table;
    let (hours, amount) = table
        .column(Role::GpuHours)
        .zip(table.column(Role::Amount))
        .ok_or(Cause::NoRows)?;
    let (date, tier) = (table.column(Role::Time), table.column(Role::Tier));
    let header = Header::new(&table.layout.names[amount]);
    let is_plain = ["amount", "revenue"].contains(&header.name.as_str());
    let paid = choose_side(
        cells.form,
        header.name.contains("cost"),
        if is_plain {
            Trust::Certain
        } else {
            Trust::Doubtful
        },
    );
    let mut scale = 1.0;
    if !header.unit.is_empty() && header.currency().is_none() || header.name.contains("cents") {
        let options = [
            (1.0, "whole", "Whole units"),
            (0.01, "cents", "Cents"),
            (1e3, "thousands", "Thousands"),
        ];
        let proposal = if header.whole.contains("cent") {
            0.01
        } else {
            1.0
        };
        scale = cells.form.choose(
            "scale",
            "What are the amounts in?",
            &options,
            proposal,
            Trust::Doubtful,
        );
    }
    cells.confirm_columns()?;

    let mut account = Account {
        format: "Billing table",
        unit: "Rows",
        ..Account::default()
    };
    let (mut ledger, mut sums, mut rows) = (Ledger::default(), Sums::default(), table.rows()?);
    let (mut empty_amounts, others) = (0, table.columns(|role| role == Role::Ignore));
    while rows.advance()? {
        if rows.is_empty() {
            continue;
        }
        let (read_hours, read_amount) = (
            cells.number(rows.cell(hours))?,
            cells.number(rows.cell(amount))?,
        );
        let when = date
            .map(|column| cells.time(&rows, column))
            .transpose()?
            .flatten();
        if read_hours.is_none() && read_amount.is_none() && when.is_none() {
            account.leave_out(NOT_DATA, 1);
            continue;
        }
        let quantities = [read_hours, read_amount].map(|read| read.map_or(0.0, |(value, _)| value));
        if is_total(
            &rows,
            [hours, amount],
            date.is_some() && when.is_none(),
            sums.are_repeated_by(quantities),
            &sums,
        ) {
            account.leave_out(TOTALS, 1);
            sums.since_subtotal = [0.0; 2];
            continue;
        } else if !rows.fits(table.roles.len()) {
            return Err(cells.wrong_width(&rows));
        }
        for (column, read) in [(hours, read_hours), (amount, read_amount)] {
            let is_nil =
                is_blank(rows.cell(column)) || number::is_accounting_zero(rows.cell(column));
            if !read.map_or(is_nil, |(value, unit)| {
                value.abs() < MAX_QUANTITY && unit != Unit::Percent
            }) {
                return Err(cells.bad(&rows, column, "a number"));
            }
        }
        if let Some(column) = date.filter(|&column| when.is_none() && !is_blank(rows.cell(column)))
        {
            return Err(cells.bad(&rows, column, "a date with a year"));
        }
        empty_amounts += u64::from(rows.cell(amount).is_empty());
        sums.add(quantities);
        let beside = read_amount.and_then(|(_, unit)| {
            if let Unit::Currency(code) = unit {
                Some(code)
            } else {
                None
            }
        });
        let currency = currency(cells, &rows)?.or(narrowed(beside, header.currency()));
        let tier = ledger.tier(&String::from_utf8_lossy(rows.optional(tier)));
        let [gpu_hours, amount] = [quantities[0], quantities[1] * scale];
        let described = others
            .iter()
            .map(|&column| gist(rows.cell(column)))
            .fold(0, u64::wrapping_add);
        let identity = digest((
            when,
            &tier,
            gpu_hours.to_bits(),
            amount.to_bits(),
            described,
        ));
        ledger.add(
            currency,
            Charge {
                identity,
                date: when,
                tier,
                gpu_hours,
                amount,
            },
        );
    }

    if date.is_none() {
        // Undated rows are only the same data if the whole file is.
        let file = ledger
            .charges
            .iter()
            .map(|(_, charge)| charge.identity)
            .fold(0, u64::wrapping_add);
        ledger
            .charges
            .iter_mut()
            .for_each(|(_, charge)| charge.identity ^= file);
    }
    if empty_amounts > 0 {
        account.warnings.push(format!(
            "Rows with an empty amount count as unbilled hours ({empty_amounts} in all)."
        ));
    }
    if !others.is_empty() {
        let names: Vec<_> = others
            .iter()
            .take(12)
            .map(|&column| excerpt(table.layout.names[column].as_bytes()))
            .collect();
        account
            .assumptions
            .push(format!("These columns are not used: {}.", names.join(", ")));
    }
    ledger.close(paid, cells.form, account)
}

/// A customer may be called Total, and a total may have no label, so the label alone does not decide.
fn is_total(
    rows: &Rows,
    numeric: [usize; 2],
    lacks_date: bool,
    repeats_sums: bool,
    sums: &Sums,
) -> bool {
    let texts = (0..rows.row.len())
        .filter(|column| !numeric.contains(column))
        .map(|column| rows.cell(column));
    let descriptions = texts
        .filter(|cell| !cell.is_empty() && number::currency(&excerpt(cell)).is_none())
        .count();
    match total_label(rows) {
        TotalLabel::Alone => lacks_date || repeats_sums || descriptions == 1,
        TotalLabel::InAName => lacks_date || repeats_sums,
        TotalLabel::Absent => {
            repeats_sums
                && descriptions == 0
                && (lacks_date || (sums.rows > 1 && rows.row.len() > 2))
        }
    }
}

fn currency(cells: &Cells, rows: &Rows) -> Result<Option<[u8; 3]>, Stop> {
    let Some(column) = cells
        .table
        .column(Role::Currency)
        .filter(|&column| !is_blank(rows.cell(column)))
    else {
        return Ok(None);
    };
    let text = String::from_utf8_lossy(rows.cell(column)).to_uppercase();
    let code = number::currency(text.trim_end_matches('.').trim());
    code.map(Some)
        .ok_or_else(|| cells.bad(rows, column, "a currency's code, such as USD"))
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

/// The same for a cell however a spreadsheet has formatted it.
fn gist(cell: &[u8]) -> u64 {
    match number::written(cell) {
        _ if cell.is_empty() => 0,
        Some(number) => digest(number.with_point.to_bits()),
        None => digest(squeezed(&String::from_utf8_lossy(cell)).collect::<String>()),
    }
}
