//! A scenario's rows: which are in use, and what the user calls them.

use formula::{Input, InputRef, Row, RowRef};

use super::{Entry, Scenario, Source};

impl Scenario {
    /// Whether a row is in use. What belongs to no row always is.
    pub fn has(&self, row: impl Into<Option<RowRef>>) -> bool {
        row.into().is_none_or(|row| {
            let row = self.calculator.model.row(row);
            row.is_among(self[row.count].value)
        })
    }

    /// Whether a link or a file may leave an input out: its row is not in use, and nobody has set it.
    fn is_spare(&self, input: &Input) -> bool {
        let Entry {
            value,
            source,
            range,
            ..
        } = &self[input.handle];
        !self.has(input.row)
            && *value == input.default
            && *source == Source::Example
            && range.is_none()
    }

    /// The entries that a link or a file must hold.
    pub fn entries_to_write(&self) -> impl Iterator<Item = (&'static Input, &Entry)> {
        self.entries().filter(|(input, _)| !self.is_spare(input))
    }

    /// Takes the entry of the same input in another row.
    pub fn put(&mut self, input: InputRef, entry: Entry) {
        debug_assert!(self.input(input).check(entry.value).is_ok());
        self.entries[input.index()] = entry;
    }

    pub fn row_name(&self, row: RowRef) -> &str {
        &self.row_names[row.index()]
    }

    pub fn name_row(&mut self, row: RowRef, name: String) {
        self.row_names[row.index()] = name;
    }

    /// Each row that has a name, with that name.
    pub fn named_rows(&self) -> impl Iterator<Item = (&'static Row, &String)> {
        let rows = self.calculator.model.rows.iter().zip(&self.row_names);
        rows.filter(|(_, name)| !name.is_empty())
    }

    /// For an id from outside.
    pub fn find_row(&self, id: &str) -> Option<RowRef> {
        let mut rows = self.calculator.model.rows.iter();
        Some(rows.find(|row| row.id == id)?.handle)
    }

    pub fn row_title(&self, row: RowRef) -> String {
        self.calculator.model.row(row).title(self.row_name(row))
    }

    /// An input's label, with the name of its row: "Batch 2 (Oslo): Life".
    pub fn label(&self, input: InputRef) -> String {
        let Input { label, row, .. } = *self.input(input);
        let Some(row) = row else {
            return label.into();
        };
        let rest = label.get(self.calculator.model.row(row).label.len()..);
        [&self.row_title(row), rest.unwrap_or_default()].concat()
    }
}
