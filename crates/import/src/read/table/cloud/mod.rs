//! A cloud provider's bill. It does not say which charges are GPUs, so a first pass lists the hourly ones for the user
//! to confirm, and a second reads those. Each format is a [`Provider`] in a file of its own.

mod amounts;
mod aws;
mod columns;
mod focus;
mod google;
mod hourly;
mod instances;

use std::collections::BTreeMap;

use super::bills::{Booked, Ledger, TAX, TOTALS, choose_side};
use super::cells::Cells;
use super::layout::Layout;
use super::roles::{Kind, Role};
use super::rows::Rows;
use super::settled::Table;
use super::walk::Entry;
use super::wording::{TotalLabel, total_label};
use crate::account::{Account, Counted, Fate, NOT_DATA, Reason};
use crate::doubt::{self, MATERIAL};
use crate::form::{Form, Trust};
use crate::problem::{Cause, Stop, excerpt};
use crate::read::number::{self, is_blank};
use crate::read::source::Source;
use crate::records::{Bill, Charge, Records};
use amounts::{cost, quantity};
use columns::{Columns, Provider};
use hourly::{Marked, choose_gpus};
use instances::Content;

use crate::digest::digest;

const PROVIDERS: [&Provider; 3] = [&focus::FOCUS, &aws::COST_AND_USAGE_REPORT, &google::REPORT];

const PURCHASES: Reason =
    Reason::harmless("purchases, which the effective cost already spreads").reversible();
const NOT_GPUS: Reason = Reason::harmless("charges that are not marked as GPUs under “Review”");
const MAY_BE_GPUS: Reason = Reason::doubtful(
    "hourly charges that are priced like GPUs, and not marked as GPUs under “Review”",
);
const NO_COST: Reason = Reason::doubtful("GPU charges whose cost is empty");

fn columns(layout: &Layout) -> Option<Columns> {
    PROVIDERS
        .into_iter()
        .find_map(|provider| Columns::find(provider, layout))
}

pub fn recognises(layout: &Layout) -> bool {
    columns(layout).is_some()
}

/// Read as any table, a provider's bill that lacks a column would count its storage and its tax as GPUs.
pub fn refuse_if_incomplete(layout: &Layout) -> Result<(), Stop> {
    let lacking = |provider: &Provider| {
        Some(Cause::NoCloudColumn(
            provider.format,
            provider.lacking(layout)?,
        ))
    };
    let counts_gpu_hours = layout.named(&["gpuhours"]).is_some();
    match PROVIDERS.into_iter().find_map(lacking) {
        Some(cause) if !counts_gpu_hours => Err(cause.into()),
        _ => Ok(()),
    }
}

/// Whether a header, in lower case and without punctuation, is one that a provider's bill cannot do without.
pub fn is_known_name(name: &str) -> bool {
    PROVIDERS.iter().any(|provider| provider.needs(name))
}

struct Reader {
    columns: Columns,
    marked: BTreeMap<Vec<u8>, Marked>,
    ledger: Ledger,
    is_invoiced: bool,
    /// The cost of GPU charges that give no hours.
    without_hours: f64,
}

pub fn read(source: &dyn Source, layout: Layout, form: &mut Form) -> Result<Records, Stop> {
    let columns = columns(&layout).ok_or(Cause::Unrecognised)?;
    let mut roles = vec![Role::Ignore; layout.names.len()];
    roles[columns.billed] = Role::Amount;
    if let Some(column) = columns.start {
        roles[column] = Role::Time;
    }
    let table = Table {
        source,
        layout,
        roles,
    };
    let mut cells = Cells::new(&table, form, Kind::Billing);
    let paid = choose_side(cells.form, true, Trust::Doubtful);
    let mut account = Account::new(columns.provider.format, Counted::Rows);
    let mut reader = Reader {
        marked: choose_gpus(&mut cells, &columns)?,
        columns,
        ledger: Ledger::default(),
        is_invoiced: false,
        without_hours: 0.0,
    };
    cells.each_row(&mut account, |cells, rows| reader.row(cells, rows))?;
    reader.note_oddities(&mut account);
    let bill = reader.ledger.close(paid, cells.form, &mut account)?;
    if bill.charges.is_empty() {
        return Err(Stop::ask(
            "No charge is marked as a GPU. Say how many GPUs each GPU instance has.",
        ));
    }
    Ok(Records {
        bill: Some(Bill {
            invoiced: Some(reader.is_invoiced),
            shape: digest(account.format),
            ..bill
        }),
        account,
        ..Records::default()
    })
}

impl Reader {
    fn row(&mut self, cells: &mut Cells, rows: &Rows) -> Result<Entry, Stop> {
        let columns = &self.columns;
        let description = columns.description(rows);
        if rows.cell(columns.billed) == cells.table.layout.names[columns.billed].as_bytes()
            || rows.row.len() == 1
        {
            return Ok(Fate::LeftOut(&NOT_DATA).into());
        }
        let is_committed = columns.is_committed(rows);
        let billed = quantity(cells, rows, columns.billed)?;
        let marked = self.marked.get(&description);
        let content = marked.map_or(Content::Other, |it| it.content);
        let reason = match () {
            _ if columns.is_tax(rows) => Some(&TAX),
            _ if columns.is_purchase(rows) => Some(&PURCHASES),
            _ if description.is_empty() && total_label(rows) != TotalLabel::Absent => Some(&TOTALS),
            _ if content != Content::Other => None,
            _ if marked.is_some_and(|it| it.may_be_a_gpu) => {
                return Ok(Entry(
                    Fate::LeftOut(&MAY_BE_GPUS),
                    cost(cells, rows, columns)?,
                ));
            }
            _ => Some(&NOT_GPUS),
        };
        if let Some(reason) = reason.filter(|it| cells.form.leaves_out(it, rows.line())) {
            return Ok(Entry(Fate::LeftOut(reason), Some(billed)));
        }
        let Some(amount) = cost(cells, rows, columns)? else {
            return Ok(Fate::LeftOut(&NO_COST).into());
        };
        let gpu_hours = match (content, columns.hours(rows).filter(|_| reason.is_none())) {
            (Content::Gpus(gpus), Some(hours)) => gpus * quantity(cells, rows, hours)?,
            _ => 0.0,
        };
        let mut time = |column: Option<usize>| {
            Ok::<_, Stop>(column.map(|it| cells.time(rows, it)).transpose()?.flatten())
        };
        let charge = Charge {
            subject: digest((&description, columns.resource(rows))),
            date: time(columns.start)?,
            end: time(columns.end)?,
            tier: self.ledger.tier(match content {
                Content::Surcharge => "surcharge",
                _ if is_committed => "committed",
                _ if columns.is_spot(rows) => "spot",
                _ => "on-demand",
            }),
            gpu_hours,
            amount,
        };
        let has_no_hours =
            matches!(content, Content::Gpus(_)) && reason.is_none() && gpu_hours == 0.0;
        self.without_hours += if has_no_hours { amount.max(0.0) } else { 0.0 };
        self.is_invoiced |= !is_blank(rows.optional(columns.invoice));
        let stated = number::currency(&excerpt(rows.optional(columns.currency)).to_uppercase());
        self.ledger.rows.push(Booked {
            charge,
            currency: stated.or(columns.currency_in_header),
            quote: rows.quote_of(columns.quoted()),
        });
        Ok(Entry(Fate::Used, Some(amount)))
    }

    fn note_oddities(&self, account: &mut Account) {
        let count = |is_odd: fn(&Charge) -> bool| {
            let rows = self.ledger.rows.iter();
            rows.filter(|row| is_odd(&row.charge)).count()
        };
        let oddities = [
            (
                "GPU charges with no hours raise the rate paid",
                count(|it| it.gpu_hours == 0.0 && it.amount > 0.0),
            ),
            (
                "GPU charges with no cost are left out of the rate",
                count(|it| it.gpu_hours > 0.0 && it.amount == 0.0),
            ),
        ];
        for (words, count) in oddities.into_iter().filter(|(_, count)| *count > 0) {
            account.warnings.push(format!("{words} ({count} in all)."));
        }
        if self.without_hours > MATERIAL * account.used().money.abs() {
            let words = "Some GPU charges are not in hours, so their GPU time is missing and the rate is too high.";
            account.doubt(doubt::Kind::LeftOut, words);
        }
        let charges = || self.ledger.rows.iter().map(|row| &row.charge);
        let free: f64 = charges()
            .filter(|it| it.amount == 0.0)
            .map(|it| it.gpu_hours)
            .sum();
        if free > MATERIAL * charges().map(|it| it.gpu_hours).sum::<f64>() {
            let words = "Some GPU-hours cost nothing here, so the rate leaves them out. If a commitment paid for them, export the bill with all its columns.";
            account.doubt(doubt::Kind::LeftOut, words);
        }
        if !self.columns.effective.is_empty() {
            let words = "Committed rows count at their effective cost, and all others at their billed cost.";
            account.assumptions.push(words.into());
        }
    }
}
