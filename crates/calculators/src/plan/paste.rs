//! A plan's tables as a spreadsheet puts them on the clipboard: lines of cells, with tabs between.

use formula::{Input, InputRef, Text, Unit, figure, text};
use model::report::messages::quoted;

use super::PLAN;
use super::editing::{Sheet, Table};
use super::typed::number_for;

/// Headings that stand over the rows' names.
const NAMES: [&str; 5] = ["name", "batch", "contract", "customer", "label"];

/// Whether a paste is more than one cell's text.
pub fn is_a_table(pasted: &str) -> bool {
    pasted.trim_end_matches(['\r', '\n']).contains(['\t', '\n'])
}

/// A spreadsheet quotes a cell that holds a tab, a line's end or a quote.
fn lines_of_cells(pasted: &str) -> Vec<Vec<String>> {
    let (mut lines, mut line, mut cell) = (Vec::new(), Vec::new(), String::new());
    let mut rest = pasted;
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match letter {
            '"' if cell.is_empty() => (cell, rest) = in_quotes(rest).unwrap_or(("\"".into(), rest)),
            '\t' | '\n' | '\r' => {
                line.push(std::mem::take(&mut cell).trim().to_owned());
                if letter != '\t' {
                    lines.push(std::mem::take(&mut line));
                }
            }
            _ => cell.push(letter),
        }
    }
    line.push(cell.trim().to_owned());
    lines.push(line);
    lines.retain(|line| line.iter().any(|cell| !cell.is_empty()));
    lines
}

/// The cell that an opening quote began, and what follows it. Nothing, if that was only a quote.
fn in_quotes(mut rest: &str) -> Option<(String, &str)> {
    let mut cell = String::new();
    loop {
        let (words, after) = rest.split_once('"')?;
        cell += &words.replace(['\t', '\r', '\n'], " ");
        match after.strip_prefix('"') {
            Some(after) => (cell, rest) = (cell + "\"", after),
            None => {
                return (after.is_empty() || after.starts_with(['\t', '\r', '\n']))
                    .then_some((cell, after));
            }
        }
    }
}

/// Its letters and digits, less any unit in brackets.
fn plain(heading: &str) -> String {
    let words = heading.split(['(', '[']).next().unwrap_or_default().chars();
    words
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

impl Table {
    /// Column 0 is the name, and the row's cells follow.
    fn column_headed(self, heading: &str) -> Option<usize> {
        let (model, heading, prefix) = (&PLAN.1.model, plain(heading), self.row(0).id.len());
        let is_its = |input: &Input| {
            [model.heading(input.label, input.row), &input.id[prefix..]]
                .map(plain)
                .contains(&heading)
        };
        let cell = self
            .cells(0)
            .iter()
            .position(|&input| is_its(&model[input]));
        cell.map(|cell| cell + 1)
            .or(NAMES.contains(&&*heading).then_some(0))
    }
}

impl Sheet {
    /// Fills cells from a row and a column on, and adds the rows that it needs. A first line of
    /// headings puts each column in its place. It gives a notice of anything left out.
    pub fn paste(
        &mut self,
        table: Table,
        (first_row, first_column): (usize, usize),
        pasted: &str,
    ) -> Vec<Text> {
        let mut lines = lines_of_cells(pasted);
        let (mut notices, width) = (Vec::new(), table.cells(0).len() + 1);
        let widest = lines
            .iter()
            .filter_map(|line| line.iter().rposition(|cell| !cell.is_empty()))
            .max();
        let headed = Vec::from_iter(
            lines
                .iter()
                .take(1)
                .flatten()
                .map(|cell| table.column_headed(cell)),
        );
        let columns = if headed.iter().any(|column| *column > Some(0)) {
            let headings = lines.remove(0);
            let unknown = headings
                .iter()
                .zip(&headed)
                .filter(|(cell, column)| column.is_none() && !cell.is_empty());
            let unknown = Vec::from_iter(unknown.map(|(cell, _)| quoted(cell)));
            if !unknown.is_empty() {
                notices.push(text!(
                    "No column is headed {}, so that was left out.",
                    Text::list(unknown)
                ));
            }
            headed
        } else {
            if widest.is_some_and(|last| first_column + last >= width) {
                notices.push(
                    "The pasted rows run past the last column, and that part was left out.".into(),
                );
            }
            (first_column..width).map(Some).collect()
        };
        if first_row + lines.len() > table.most() {
            let [most, spare] = [table.most(), first_row + lines.len() - table.most()]
                .map(|rows| figure(rows as f64, Unit::Count));
            notices.push(text!(
                "The table holds {most} rows, so the last {spare} of those pasted did not fit."
            ));
        }
        for (index, line) in (first_row..table.most()).zip(lines) {
            if index == table.rows_in(&self.scenario) {
                self.add(table);
            }
            for (column, text) in columns
                .iter()
                .zip(line)
                .filter(|(_, text)| !text.is_empty())
            {
                match *column {
                    Some(0) => self.scenario.name_row(table.row(index).handle, text),
                    Some(column) => self.enter(table.cells(index)[column - 1], text),
                    None => {}
                }
            }
        }
        notices
    }

    fn enter(&mut self, input: InputRef, text: String) {
        let number = number_for(&self.scenario, input, &text);
        // Accounts write an amount below zero in brackets.
        let negative = text
            .strip_prefix('(')
            .and_then(|text| Some(["-", text.strip_suffix(')')?].concat()));
        self.texts.retain(|(cell, _)| *cell != input);
        self.texts
            .push((input, number.or(negative).unwrap_or(text)));
    }

    /// A table with its headings, as [`Sheet::paste`] takes it. `write` gives a cell's text.
    pub fn copied(&self, table: Table, write: impl Fn(InputRef) -> String) -> String {
        let model = &PLAN.1.model;
        let headings = table
            .cells(0)
            .into_iter()
            .map(|input| model.heading(model[input].label, model[input].row).into());
        let mut lines =
            vec![Vec::from_iter(["Name".to_owned()].into_iter().chain(headings)).join("\t")];
        for index in 0..table.rows_in(&self.scenario) {
            let name = self
                .scenario
                .row_name(table.row(index).handle)
                .replace(['\t', '\r', '\n'], " ");
            // A space keeps a spreadsheet from taking a name for a formula, or for a quoted cell.
            let lead = if name.starts_with(['=', '+', '-', '@', '"']) {
                " "
            } else {
                ""
            };
            let cells = table.cells(index).into_iter().map(&write);
            lines
                .push(Vec::from_iter([[lead, &name].concat()].into_iter().chain(cells)).join("\t"));
        }
        lines.join("\n")
    }
}
