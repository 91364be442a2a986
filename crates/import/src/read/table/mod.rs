//! Every table takes one path: [`layout`] finds the separator and the header, [`proposal`] gives each column a role
//! and has the user confirm any in doubt, and the reader for that kind of table takes [`rows`] through [`cells`].

mod billing;
mod cells;
mod focus;
mod jobs;
mod layout;
mod proposal;
mod requests;
mod roles;
mod rows;
mod telemetry;
mod walk;

use super::collector::Collector;
use super::source::Source;
use crate::form::Form;
use crate::problem::{Cause, Stop, excerpt};
use crate::records::{Records, digest};
use cells::Cells;
use layout::Layout;
use roles::{Kind, Role};
use rows::Rows;

const PREVIEW_ROWS: usize = 5;
const PREVIEW_COLUMNS: usize = 40;

struct Table<'a> {
    source: &'a dyn Source,
    layout: Layout,
    roles: Vec<Role>,
}

impl Table<'_> {
    fn rows(&self) -> Result<Rows<'_>, Stop> {
        Rows::open(self.source, &self.layout)
    }

    fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&other| other == role)
    }

    fn uses(&self, column: usize) -> bool {
        self.roles
            .get(column)
            .is_some_and(|&role| role != Role::Ignore)
    }

    fn columns(&self, wanted: impl Fn(Role) -> bool) -> Vec<usize> {
        (0..self.roles.len())
            .filter(|&column| wanted(self.roles[column]))
            .collect()
    }
}

/// Whether the text starts a table whose columns are all that some kind needs.
pub fn is_known(head: &[u8]) -> bool {
    Layout::find(head)
        .is_ok_and(|layout| focus::recognises(&layout) || proposal::plain(&layout).is_some())
}

pub fn read(
    source: &dyn Source,
    head: &[u8],
    form: &mut Form,
    collector: Collector,
) -> Result<Records, Stop> {
    let layout = Layout::find(head)?;
    if layout.named {
        let header: Vec<_> = layout
            .names
            .iter()
            .map(|name| name.to_lowercase())
            .collect();
        form.recall(format!("{:x}", digest(header)));
    }
    if focus::recognises(&layout) {
        return focus::read(source, layout, form);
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
        Kind::Billing => billing::read(&mut cells),
        Kind::Requests => requests::read(&mut cells),
    }?;
    if cells.zoneless {
        records
            .account
            .assumptions
            .push("Times have no zone and are taken as UTC.".into());
    }
    if records.account.used == 0 {
        return Err(Cause::NoRows.into());
    }
    Ok(records)
}
