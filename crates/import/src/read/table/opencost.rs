//! OpenCost's CSV export: a row for each container and day. It gives the GPUs that a container held, and not for how
//! much of the day.

use super::cells::Cells;
use super::layout::Layout;
use super::roles::{Kind, Role};
use super::settled::Table;
use crate::account::{Account, Counted, Fate, NOT_DATA};
use crate::calendar::{DAY, Period};
use crate::doubt::{self, MATERIAL};
use crate::form::Form;
use crate::problem::{Cause, Stop};
use crate::read::opencost::{Allocation, Allocations};
use crate::read::source::Source;
use crate::records::Records;

const COLUMNS: [(&str, Role); 3] = [
    ("date", Role::Time),
    ("gpus", Role::Gpus),
    ("gpucost", Role::Amount),
];
const NAMES: [&str; 4] = ["namespace", "controllername", "pod", "container"];

pub fn recognises(layout: &Layout) -> bool {
    let mut needed = COLUMNS
        .iter()
        .map(|(name, _)| *name)
        .chain(["namespace", "cpucost"]);
    needed.all(|name| layout.named(&[name]).is_some())
}

pub fn read(source: &dyn Source, layout: Layout, form: &mut Form) -> Result<Records, Stop> {
    let mut roles = vec![Role::Ignore; layout.names.len()];
    let mut places = [0; COLUMNS.len()];
    for ((name, role), place) in COLUMNS.into_iter().zip(&mut places) {
        *place = layout.named(&[name]).ok_or(Cause::Unrecognised)?;
        roles[*place] = role;
    }
    let [date, gpus, cost] = places;
    let names = NAMES.map(|name| layout.named(&[name]));
    let mut allocations = Allocations::new(form);
    let table = Table {
        source,
        layout,
        roles,
    };
    let tagged = table.tagged_columns(allocations.tags());
    let mut account = Account::new("OpenCost export", Counted::Rows);
    let (mut cheapest, mut dearest) = (f64::INFINITY, 0.0_f64);
    Cells::new(&table, form, Kind::Billing).each_row(&mut account, |cells, rows| {
        let day = cells.time(rows, date)?;
        if day.is_none() && cells.number(rows.cell(gpus))?.is_none() {
            return Ok(Fate::LeftOut(&NOT_DATA));
        }
        let mut number = |column| match cells.number(rows.cell(column))? {
            Some((number, _)) => Ok(number),
            None => Err(cells.bad(rows, column, "a number")),
        };
        let (gpus, cost) = (number(gpus)?, number(cost)?);
        let tags = allocations.tags().tag(rows.cells_of(&tagged), &[]);
        let fate = allocations.add(Allocation {
            tags,
            name: &names.map(|column| rows.optional(column)).join(&b'/'),
            span: day.map(|start| Period {
                start,
                end: start + DAY,
            }),
            gpu_hours: 24.0 * gpus,
            cost,
        });
        if fate == Fate::Used {
            (cheapest, dearest) = (cheapest.min(cost / gpus), dearest.max(cost / gpus));
        }
        Ok(fate)
    })?;
    let words = "Each row is taken to have held its GPUs all day.";
    if dearest - cheapest > MATERIAL * dearest {
        let why =
            "Their costs differ, so some may not have. The JSON of OpenCost's API has the hours.";
        account.doubt(doubt::Kind::Period, format!("{words} {why}"));
    } else {
        account.assumptions.push(words.into());
    }
    allocations.finish(account)
}
