//! A cloud provider's bill. It does not say which charges are GPUs, so a first pass lists the hourly ones for the user
//! to confirm, and a second reads those. Each format is a [`Provider`] in a file of its own.

mod aws;
mod columns;
mod focus;
mod google;
mod instances;

use std::collections::BTreeMap;

use super::bills::{Booked, Ledger, MAX_QUANTITY, TAX, TOTALS, choose_side};
use super::cells::Cells;
use super::layout::Layout;
use super::roles::{Kind, Role};
use super::rows::Rows;
use super::settled::Table;
use super::walk::Entry;
use super::wording::{TotalLabel, total_label};
use crate::account::{Account, Counted, Fate, NOT_DATA, Reason};
use crate::doubt::{self, MATERIAL};
use crate::form::{Form, Trust, bytes_key};
use crate::problem::{Cause, Stop, excerpt};
use crate::read::number::{self, is_blank};
use crate::read::source::Source;
use crate::records::{Bill, Charge, Records};
use columns::{Columns, Provider};
use formula::Unit;
use formula::figure;
use instances::Content;

use crate::digest::digest;

const PROVIDERS: [&Provider; 3] = [&focus::FOCUS, &aws::COST_AND_USAGE_REPORT, &google::REPORT];

const PURCHASES: Reason =
    Reason::harmless("purchases, which the effective cost already spreads").reversible();
const NOT_GPUS: Reason = Reason::harmless("charges that are not marked as GPUs under “Review”");
const MAX_UNLIKELY_CHARGES: usize = 100;
const MAX_DESCRIPTIONS: usize = 20_000;
/// How many charges are shown if none looks like a GPU.
const SHOWN_ANYWAY: usize = 5;

fn columns(layout: &Layout) -> Option<Columns> {
    PROVIDERS
        .into_iter()
        .find_map(|provider| Columns::find(provider, layout))
}

pub fn recognises(layout: &Layout) -> bool {
    columns(layout).is_some()
}

/// Whether a header, in lower case and without punctuation, is one that a provider's bill cannot do without.
pub fn is_known_name(name: &str) -> bool {
    PROVIDERS.iter().any(|provider| provider.needs(name))
}

struct Reader {
    columns: Columns,
    contents: BTreeMap<Vec<u8>, Content>,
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
        contents: choose_gpus(&mut cells, &columns)?,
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
        let mut amount = quantity(cells, rows, columns.billed)?;
        let content = self
            .contents
            .get(&description)
            .copied()
            .unwrap_or(Content::Other);
        let reason = match () {
            _ if columns.is_tax(rows) => Some(&TAX),
            _ if columns.is_purchase(rows) => Some(&PURCHASES),
            _ if description.is_empty() && total_label(rows) != TotalLabel::Absent => Some(&TOTALS),
            _ => (content == Content::Other).then_some(&NOT_GPUS),
        };
        if let Some(reason) = reason.filter(|it| cells.form.leaves_out(it, rows.line())) {
            return Ok(Entry(Fate::LeftOut(reason), Some(amount)));
        }
        for &column in columns.effective.iter().rev().filter(|_| is_committed) {
            let effective = quantity(cells, rows, column)?;
            // A report has a column for each kind of commitment, and all but one are empty or zero.
            if effective != 0.0 || columns.effective.len() == 1 {
                amount = effective;
            }
        }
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
        if !self.columns.effective.is_empty() {
            let words = "Committed rows count at their effective cost, and all others at their billed cost.";
            account.assumptions.push(words.into());
        }
    }
}

fn quantity(cells: &mut Cells, rows: &Rows, column: usize) -> Result<f64, Stop> {
    match cells.number(rows.cell(column))? {
        Some((value, _)) if value.abs() < MAX_QUANTITY => Ok(value),
        None if is_blank(rows.cell(column)) => Ok(0.0),
        _ => Err(cells.bad(rows, column, "a number")),
    }
}

/// All the rows with one description.
struct Hourly {
    proposal: Content,
    is_shown: bool,
    hours: f64,
    cost: f64,
}

fn hourly_charges(cells: &mut Cells, columns: &Columns) -> Result<BTreeMap<Vec<u8>, Hourly>, Stop> {
    let mut charges = BTreeMap::<Vec<u8>, Hourly>::new();
    let mut rows = cells.table.rows()?;
    while rows.advance()? {
        let is_torn = !rows.fits(cells.table.roles.len()) && rows.row.len() > 1 && !rows.is_empty();
        if is_torn && !rows.is_unterminated() {
            return Err(cells.wrong_width(&rows));
        }
        let is_usage = !is_torn && !columns.is_tax(&rows) && !columns.is_purchase(&rows);
        let has_digits = |&column: &usize| rows.cell(column).iter().any(u8::is_ascii_digit);
        let Some(hours) = columns.hours(&rows).filter(|it| is_usage && has_digits(it)) else {
            continue;
        };
        let (description, is_full) = (
            columns.description(&rows),
            charges.len() >= MAX_DESCRIPTIONS,
        );
        if !charges.contains_key(&description) {
            let text = String::from_utf8_lossy(&description);
            let stated =
                number::machine_number(rows.optional(columns.gpus)).filter(|gpus| *gpus > 0.0);
            let proposal = instances::propose(&text, stated);
            let is_shown = proposal != Content::Other || instances::is_beside_gpus(&text);
            if is_full && !is_shown {
                continue;
            }
            let (hours, cost) = (0.0, 0.0);
            charges.insert(
                description.clone(),
                Hourly {
                    proposal,
                    is_shown,
                    hours,
                    cost,
                },
            );
        }
        if let Some(charge) = charges.get_mut(&description) {
            charge.hours += quantity(cells, &rows, hours)?;
            charge.cost += cells
                .number(rows.cell(columns.billed))?
                .map_or(0.0, |(cost, _)| cost);
        }
    }
    Ok(charges)
}

fn choose_gpus(cells: &mut Cells, columns: &Columns) -> Result<BTreeMap<Vec<u8>, Content>, Stop> {
    let mut charges: Vec<_> = hourly_charges(cells, columns)?.into_iter().collect();
    if charges.is_empty() {
        return Err(Cause::NoGpuCharges.into());
    }
    charges.sort_by(|(_, a), (_, b)| b.is_shown.cmp(&a.is_shown).then(b.cost.total_cmp(&a.cost)));
    let likely = charges.iter().filter(|(_, charge)| charge.is_shown).count();
    charges.truncate(likely + MAX_UNLIKELY_CHARGES);

    let form = &mut *cells.form;
    form.question.preview = vec![vec!["Charge".into(), "Hours".into(), "Billed cost".into()]];
    let mut chosen = BTreeMap::new();
    for (position, (description, charge)) in charges.into_iter().enumerate() {
        let label = excerpt(&description);
        let is_shown = position < if likely > 0 { likely } else { SHOWN_ANYWAY };
        if is_shown {
            let [hours, cost] = [charge.hours, charge.cost].map(|it| figure(it, Unit::Number));
            form.question
                .preview
                .push(vec![label.as_str().into(), hours, cost]);
        }
        let trust = if is_shown {
            Trust::Doubtful
        } else {
            Trust::Likely
        };
        let content = form.choose(
            &bytes_key(&description),
            &label,
            instances::OPTIONS,
            charge.proposal,
            trust,
        );
        chosen.insert(description, content);
    }
    form.confirm("This is a cloud provider's bill. It does not say which charges are GPUs, or how many each has.")?;
    Ok(chosen)
}
