//! A cloud bill in the FinOps Foundation's FOCUS format. It does not say which charges are GPUs, so a first pass lists
//! the hourly ones for the user to confirm, and a second reads those.

use std::collections::BTreeMap;

use super::Table;
use super::billing::{Ledger, choose_side};
use super::cells::Cells;
use super::layout::Layout;
use super::roles::{Kind, Role};
use super::rows::Rows;
use crate::form::{Form, Trust};
use crate::problem::{Cause, Stop, excerpt};
use crate::read::number::{self, is_blank};
use crate::read::source::Source;
use crate::records::{Account, Charge, Records, digest};
use gpu_breakeven::formula::Unit;
use gpu_breakeven::report::figure;

const MAX_UNLIKELY_CHARGES: usize = 100;
const MAX_DESCRIPTIONS: usize = 20_000;

/// Instance families, and the GPUs of each size that has not just one. The first match is proposed.
#[rustfmt::skip]
const INSTANCES: &[(&str, f64)] = &[
    ("g3.8x", 2.0), ("g3.16x", 4.0), ("g4dn.12x", 4.0), ("g4dn.metal", 8.0), ("g4ad.8x", 2.0), ("g4ad.16x", 4.0),
    ("g5.12x", 4.0), ("g5.24x", 4.0), ("g5.48x", 8.0), ("g6.12x", 4.0), ("g6.24x", 4.0), ("g6.48x", 8.0),
    ("g6e.12x", 4.0), ("g6e.24x", 4.0), ("g6e.48x", 8.0), ("p2.8x", 8.0), ("p2.16x", 16.0), ("p3.8x", 4.0),
    ("p3.16x", 8.0), ("p5.4x", 1.0), ("p3dn.", 8.0), ("p4d.", 8.0), ("p4de.", 8.0), ("p5.", 8.0), ("p5e.", 8.0),
    ("p5en.", 8.0), ("p6-", 8.0), ("g3.", 1.0), ("g3s.", 1.0), ("g4dn.", 1.0), ("g4ad.", 1.0), ("g5.", 1.0),
    ("g5g.", 1.0), ("g6.", 1.0), ("g6e.", 1.0), ("gr6.", 1.0), ("p2.", 1.0), ("p3.", 1.0),
    ("nd96", 8.0), ("nd40", 8.0), ("nc96ads", 4.0), ("nc48ads", 2.0), ("nc80adis", 2.0), ("nc64as", 4.0),
    ("nc24ads", 1.0), ("nc40ads", 1.0), ("nc4as", 1.0), ("nc8as", 1.0), ("nc16as", 1.0), ("nc6", 1.0), ("nv36", 1.0),
    ("gpu", 1.0), ("nvidia", 1.0),
];

#[rustfmt::skip]
const GPU_COUNTS: &[(f64, &str, &str)] = &[
    (0.0, "0", "Not a GPU"), (0.125, "0.125", "An eighth of a GPU"), (0.25, "0.25", "A quarter of a GPU"),
    (0.5, "0.5", "Half a GPU"), (1.0, "1", "1 GPU"), (2.0, "2", "2 GPUs"), (4.0, "4", "4 GPUs"), (8.0, "8", "8 GPUs"),
    (16.0, "16", "16 GPUs"),
];

pub fn recognises(layout: &Layout) -> bool {
    layout.named(&["billedcost"]).is_some() && Columns::find(layout).is_some()
}

struct Columns {
    description: usize,
    billed: usize,
    effective: Option<usize>,
    category: Option<usize>,
    pricing: Option<usize>,
    commitment: Option<usize>,
    currency: Option<usize>,
    date: Option<usize>,
    /// Each quantity with its unit, the better first.
    quantities: Vec<(usize, usize)>,
}

impl Columns {
    fn find(layout: &Layout) -> Option<Self> {
        let named = |name| layout.named(&[name]);
        let pairs = [
            ("consumedquantity", "consumedunit"),
            ("usagequantity", "usageunit"),
            ("pricingquantity", "pricingunit"),
        ];
        let quantities: Vec<_> = pairs
            .iter()
            .filter_map(|(quantity, unit)| named(quantity).zip(named(unit)))
            .collect();
        Some(Self {
            description: layout.named(&[
                "chargedescription",
                "skuid",
                "resourcetype",
                "servicename",
            ])?,
            billed: named("billedcost")?,
            effective: named("effectivecost"),
            category: named("chargecategory"),
            pricing: named("pricingcategory"),
            commitment: named("commitmentdiscountid"),
            currency: named("billingcurrency"),
            date: layout.named(&["chargeperiodstart", "billingperiodstart"]),
            quantities: Some(quantities).filter(|quantities| !quantities.is_empty())?,
        })
    }

    fn is(&self, rows: &Rows, category: &str) -> bool {
        rows.optional(self.category)
            .eq_ignore_ascii_case(category.as_bytes())
    }

    /// The column that counts this row's hours.
    fn hours(&self, rows: &Rows) -> Option<usize> {
        let in_hours = |&&(quantity, unit): &&(usize, usize)| {
            let unit = excerpt(rows.cell(unit))
                .to_lowercase()
                .replace([' ', '-'], "");
            let unit = ["1", "gpu", "instance"]
                .iter()
                .fold(unit.as_str(), |unit, word| unit.trim_start_matches(word));
            ["hours", "hour", "hrs", "h", "perhour"].contains(&unit)
                && !is_blank(rows.cell(quantity))
        };
        self.quantities
            .iter()
            .find(in_hours)
            .map(|&(quantity, _)| quantity)
    }
}

fn likely_gpus(description: &str) -> f64 {
    let text = description.to_lowercase();
    let starts_a_word = |start: &str| {
        text.match_indices(start)
            .any(|(at, _)| !text[..at].ends_with(char::is_alphanumeric))
    };
    // Clouds also list an instance's network or software under its name, for the same hours.
    let is_extra = ["mbps", "marketplace"]
        .iter()
        .any(|word| text.contains(word));
    INSTANCES
        .iter()
        .find(|(start, _)| starts_a_word(start) && !is_extra)
        .map_or(0.0, |(_, gpus)| *gpus)
}

pub fn read(source: &dyn Source, layout: Layout, form: &mut Form) -> Result<Records, Stop> {
    let columns = Columns::find(&layout).ok_or(Cause::Unrecognised)?;
    let mut roles = vec![Role::Ignore; layout.names.len()];
    roles[columns.billed] = Role::Amount;
    columns
        .date
        .into_iter()
        .for_each(|column| roles[column] = Role::Time);
    let table = Table {
        source,
        layout,
        roles,
    };
    let mut cells = Cells::new(&table, form, Kind::Billing);
    let paid = choose_side(cells.form, true, Trust::Doubtful);
    let gpus_by_description = choose_gpus(&mut cells, &columns)?;

    let mut account = Account {
        format: "FOCUS cloud bill",
        unit: "Rows",
        ..Account::default()
    };
    let (mut ledger, mut rows) = (Ledger::default(), table.rows()?);
    let (mut without_hours, mut without_cost) = (0, 0);
    while rows.advance()? {
        let gpus = gpus_by_description
            .get(rows.cell(columns.description))
            .copied()
            .unwrap_or(0.0);
        let hours = columns.hours(&rows);
        let left_out = match gpus {
            _ if columns.is(&rows, "tax") => Some("tax rows"),
            _ if columns.is(&rows, "purchase") => {
                Some("purchases, which the effective cost already spreads")
            }
            0.0 => Some("charges that are not GPU-hours"),
            _ => None,
        };
        if let Some(reason) = left_out {
            account.leave_out(reason, u64::from(!rows.is_empty()));
            continue;
        }
        let pricing = excerpt(rows.optional(columns.pricing)).to_lowercase();
        let committed =
            pricing.starts_with("commit") || !is_blank(rows.optional(columns.commitment));
        let amount = quantity(
            &mut cells,
            &rows,
            columns
                .effective
                .filter(|_| committed)
                .unwrap_or(columns.billed),
        )?;
        let gpu_hours =
            gpus * hours.map_or(Ok(0.0), |column| quantity(&mut cells, &rows, column))?;
        without_hours += u64::from(gpu_hours == 0.0 && amount > 0.0);
        without_cost += u64::from(gpu_hours > 0.0 && amount == 0.0);
        let date = columns
            .date
            .map(|column| cells.time(&rows, column))
            .transpose()?
            .flatten();
        let tier = ledger.tier(if committed {
            "committed"
        } else if pricing == "dynamic" {
            "spot"
        } else {
            "on-demand"
        });
        let currency = number::currency(&excerpt(rows.optional(columns.currency)).to_uppercase());
        ledger.add(
            currency,
            Charge {
                identity: digest(rows.row.as_slice()),
                date,
                tier,
                gpu_hours,
                amount,
            },
        );
    }
    if without_hours > 0 {
        account.warnings.push(format!(
            "GPU charges with no hours raise the rate paid ({without_hours} in all)."
        ));
    }
    if without_cost > 0 {
        account.warnings.push(format!(
            "GPU charges with no cost are left out of the rate ({without_cost} in all)."
        ));
    }
    account.assumptions.push(
        "Committed rows count at their effective cost, and all others at their billed cost.".into(),
    );
    let records = ledger.close(paid, cells.form, account)?;
    if records.account.used == 0 {
        return Err(Stop::ask(
            "No charge is marked as a GPU. Say how many GPUs each GPU instance has.",
        ));
    }
    Ok(records)
}

fn quantity(cells: &mut Cells, rows: &Rows, column: usize) -> Result<f64, Stop> {
    match cells.number(rows.cell(column))? {
        Some((value, _)) if value.abs() < 1e15 => Ok(value),
        None if is_blank(rows.cell(column)) => Ok(0.0),
        _ => Err(cells.bad(rows, column, "a number")),
    }
}

fn choose_gpus(cells: &mut Cells, columns: &Columns) -> Result<BTreeMap<Vec<u8>, f64>, Stop> {
    let mut totals = BTreeMap::<Vec<u8>, [f64; 2]>::new();
    let mut rows = cells.table.rows()?;
    while rows.advance()? {
        if !rows.fits(cells.table.roles.len()) && rows.row.len() > 1 && !rows.is_empty() {
            return Err(cells.wrong_width(&rows));
        }
        let is_usage = !columns.is(&rows, "tax") && !columns.is(&rows, "purchase");
        let Some(hours) = columns.hours(&rows).filter(|_| is_usage) else {
            continue;
        };
        let description = rows.cell(columns.description);
        if totals.len() < MAX_DESCRIPTIONS
            || likely_gpus(&String::from_utf8_lossy(description)) > 0.0
        {
            let total = totals.entry(description.into()).or_default();
            total[0] += quantity(cells, &rows, hours)?;
            total[1] += quantity(cells, &rows, columns.billed)?;
        }
    }
    if totals.is_empty() {
        return Err(Cause::NoGpuCharges.into());
    }
    let proposed = totals
        .into_iter()
        .map(|(text, total)| (likely_gpus(&String::from_utf8_lossy(&text)), text, total));
    let mut charges: Vec<_> = proposed.collect();
    charges.sort_by(|a, b| {
        (b.0 > 0.0)
            .cmp(&(a.0 > 0.0))
            .then(b.2[1].total_cmp(&a.2[1]))
    });
    let likely = charges.iter().filter(|charge| charge.0 > 0.0).count();
    charges.truncate(likely + MAX_UNLIKELY_CHARGES);

    let form = &mut *cells.form;
    form.question.preview = vec![vec!["Charge".into(), "Hours".into(), "Billed cost".into()]];
    let mut chosen = BTreeMap::new();
    for (position, (gpus, description, [hours, cost])) in charges.into_iter().enumerate() {
        let label = excerpt(&description);
        let shown = position < if likely > 0 { likely } else { 5 };
        if shown {
            form.question.preview.push(vec![
                label.as_str().into(),
                figure(hours, Unit::Number),
                figure(cost, Unit::Number),
            ]);
        }
        let trust = if shown {
            Trust::Doubtful
        } else {
            Trust::Likely
        };
        let gpus = form.choose(
            &format!("{:x}", digest(&description)),
            &label,
            GPU_COUNTS,
            gpus,
            trust,
        );
        chosen.insert(description, gpus);
    }
    form.confirm(
        "This is a cloud bill in the FOCUS format. It does not say which charges are GPUs, or how many each has.",
    )?;
    Ok(chosen)
}
