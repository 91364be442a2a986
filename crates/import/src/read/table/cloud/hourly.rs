//! The charges by the hour, and the user's word on which of them are GPUs.

use std::collections::BTreeMap;

use formula::{Unit, figure};

use super::amounts::{cost, quantity};
use super::columns::Columns;
use super::instances::{self, Content};
use crate::form::{Trust, bytes_key};
use crate::problem::{Cause, Stop, excerpt};
use crate::read::number;
use crate::read::table::cells::Cells;

const MAX_UNLIKELY_CHARGES: usize = 100;
const MAX_DESCRIPTIONS: usize = 20_000;
/// How many charges are shown if none looks like a GPU.
const SHOWN_ANYWAY: usize = 5;
/// An unknown charge may be a GPU if an hour of it costs this share of the bill's cheapest GPU-hour.
const PRICED_LIKE_A_GPU: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Marked {
    pub content: Content,
    /// Its description says nothing, and its price is a GPU's.
    pub may_be_a_gpu: bool,
}

/// All the rows with one description.
struct Hourly {
    proposal: Content,
    is_shown: bool,
    may_be_a_gpu: bool,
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
                    may_be_a_gpu: false,
                    hours,
                    cost,
                },
            );
        }
        if let Some(charge) = charges.get_mut(&description) {
            charge.hours += quantity(cells, &rows, hours)?;
            // A cost that cannot be read is refused when its row is.
            charge.cost += cost(cells, &rows, columns).ok().flatten().unwrap_or(0.0);
        }
    }
    Ok(charges)
}

fn show_those_priced_like_gpus(charges: &mut [(Vec<u8>, Hourly)]) {
    let rates = charges.iter().filter_map(|(_, it)| match it.proposal {
        Content::Gpus(gpus) => Some(it.cost / it.hours / gpus),
        _ => None,
    });
    let cheapest = rates
        .filter(|rate| *rate > 0.0)
        .fold(f64::INFINITY, f64::min);
    for (description, charge) in charges.iter_mut().filter(|(_, it)| !it.is_shown) {
        charge.may_be_a_gpu = charge.cost / charge.hours > PRICED_LIKE_A_GPU * cheapest
            && !instances::is_no_gpu(&String::from_utf8_lossy(description));
        charge.is_shown = charge.may_be_a_gpu;
    }
}

/// By description.
pub fn choose_gpus(
    cells: &mut Cells,
    columns: &Columns,
) -> Result<BTreeMap<Vec<u8>, Marked>, Stop> {
    let mut charges: Vec<_> = hourly_charges(cells, columns)?.into_iter().collect();
    if charges.is_empty() {
        return Err(Cause::NoGpuCharges.into());
    }
    show_those_priced_like_gpus(&mut charges);
    charges.sort_by(|(_, a), (_, b)| b.is_shown.cmp(&a.is_shown).then(b.cost.total_cmp(&a.cost)));
    let likely = charges.iter().filter(|(_, charge)| charge.is_shown).count();
    charges.truncate(likely + MAX_UNLIKELY_CHARGES);

    let form = &mut *cells.form;
    form.question.preview = vec![vec!["Charge".into(), "Hours".into(), "Cost".into()]];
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
        let may_be_a_gpu = charge.may_be_a_gpu;
        chosen.insert(
            description,
            Marked {
                content,
                may_be_a_gpu,
            },
        );
    }
    form.confirm("This is a cloud provider's bill. It does not say which charges are GPUs, or how many each has.")?;
    Ok(chosen)
}
