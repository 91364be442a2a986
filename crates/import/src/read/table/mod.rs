//! Every table takes one path: [`survey`] finds the separator and the header, [`proposal`] gives each column a role
//! and has the user confirm any in doubt, and the reader for that kind of table takes [`rows`] through [`cells`].

mod bills;
mod cells;
mod cloud;
mod dialect;
mod duration;
mod header;
mod jobs;
mod layout;
mod names;
mod opencost;
mod proposal;
mod requests;
mod roles;
mod row;
mod rows;
mod separated;
mod settled;
mod shapes;
mod survey;
mod telemetry;
mod units;
mod unquoted;
mod walk;
mod wording;

use super::collector::Collector;
use super::source::Source;
use crate::form::Form;
use crate::problem::{Cause, Stop, excerpt};
use crate::records::Records;
use cells::Cells;
use roles::Kind;
use settled::Table;
pub use survey::HEADER_ROWS;

const PREVIEW_ROWS: usize = 5;
const PREVIEW_COLUMNS: usize = 40;

/// How surely some text is a table that can be measured.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Promise {
    NoTable,
    Unknown,
    Hinted,
    Plain,
}

/// With the key of its header.
pub fn promise(head: &[u8]) -> (Promise, Option<String>) {
    let Ok(layout) = survey::layout(head) else {
        return (Promise::NoTable, None);
    };
    let promise = match () {
        _ if layout.sample.is_empty() => Promise::NoTable,
        _ if cloud::recognises(&layout) || proposal::plain(&layout).is_some() => Promise::Plain,
        _ if proposal::is_hinted(&layout) => Promise::Hinted,
        _ => Promise::Unknown,
    };
    (promise, layout.key)
}

pub fn read(
    source: &dyn Source,
    head: &[u8],
    form: &mut Form,
    collector: Collector,
) -> Result<Records, Stop> {
    let mut layout = survey::layout(head)?;
    layout.ignores_quotes = !form.leaves_out(&walk::SWALLOWED, 0);
    if let Some(key) = layout.key.clone() {
        form.recall(key);
    }
    if cloud::recognises(&layout) {
        return cloud::read(source, layout, form);
    } else if opencost::recognises(&layout) {
        return opencost::read(source, layout, form);
    }
    cloud::refuse_if_incomplete(&layout)?;
    if requests::lists_only_costs(&layout) {
        return Err(Cause::ApiCosts.into());
    }
    let shown = [&layout.names]
        .into_iter()
        .chain(layout.sample.iter().take(PREVIEW_ROWS));
    let shorten = |row: &Vec<String>| {
        row.iter()
            .take(PREVIEW_COLUMNS)
            .map(|cell| excerpt(cell.as_bytes()).as_str().into())
            .collect()
    };
    form.question.preview = shown.map(shorten).collect();

    let (kind, roles) = proposal::settle(&layout, form)?;
    let table = Table {
        source,
        layout,
        roles,
    };
    let mut cells = Cells::new(&table, form, kind);
    let mut records = match kind {
        Kind::Telemetry => telemetry::read(&mut cells, collector),
        Kind::Jobs => jobs::read(&mut cells),
        Kind::Billing => bills::read(&mut cells),
        Kind::Requests => requests::read(&mut cells),
    }?;
    if cells.zoneless {
        records
            .account
            .assumptions
            .push(super::log::ZONELESS.into());
    }
    if records.account.used().rows + records.account.count_of(&crate::account::OUTSIDE_PERIOD) == 0
    {
        return Err(Cause::NoRows.into());
    }
    Ok(records)
}
