//! A scenario as an Excel workbook.
//!
//! The formula graph goes through `formula`'s printer into named cells, one module to a sheet. Every result is a live
//! formula, stored with the app's own value for programs that only preview.

mod cash;
mod formula;
mod inputs;
mod life;
mod measured;
mod notation;
mod sensitivity;
mod sheet;
mod summary;
mod support;
mod working;

use rust_xlsxwriter::{DocProperties, Workbook};

pub use measured::in_another_currency;
pub use notation::Notation;
pub use rust_xlsxwriter::XlsxError;

use crate::analysis::cash::CashTable;
use crate::calculators::Calculator;
use crate::formula::{Evaluation, Input, Model, NodeId, Unit};
use crate::report::memo::Cover;
use crate::report::{Table, Text};
use crate::scenario::Scenario;
use formula::Printer;
use sheet::{Cell, Sheet, Written, live};

/// The bytes of an .xlsx file. `measured` is an import's table of months.
pub fn write(
    scenario: &Scenario,
    cover: &Cover,
    notation: Notation,
    measured: Option<&Table>,
) -> Result<Vec<u8>, XlsxError> {
    let book = Book::new(scenario, notation);
    let cash = CashTable::new(&book.now);
    let (sensitivity, cases) = sensitivity::sheets(&book)?;

    let mut sheets = vec![
        summary::sheet(&book, cover, cash.as_ref())?,
        inputs::sheet(&book)?,
        working::sheet(&book)?,
    ];
    if let Some(cash) = &cash {
        sheets.extend([life::sheet(&book, cash)?, cash::sheet(&book, cash)?]);
    }
    sheets.push(sensitivity);
    sheets.extend(
        measured
            .map(|months| measured::sheet(&book, months))
            .transpose()?,
    );
    sheets.push(cases);
    sheets.extend(
        cash.as_ref()
            .map(|cash| support::sheet(&book, cash))
            .transpose()?,
    );

    let mut workbook = Workbook::new();
    workbook.set_properties(&DocProperties::new().set_title(book.calculator.about.question));
    sheets
        .into_iter()
        .try_for_each(|sheet| sheet.add_to(&mut workbook))?;
    workbook.save_to_buffer()
}

/// What every sheet is written from.
struct Book<'s> {
    scenario: &'s Scenario,
    calculator: &'static Calculator,
    model: &'static Model,
    now: Evaluation<'static>,
    notation: Notation,
}

impl<'s> Book<'s> {
    fn new(scenario: &'s Scenario, notation: Notation) -> Self {
        let calculator = scenario.calculator;
        Self {
            scenario,
            calculator,
            model: &calculator.model,
            now: scenario.evaluate(),
            notation,
        }
    }

    fn sheet(&self, name: &str, widths: &[f64]) -> Written<Sheet> {
        Sheet::new(name, widths, &self.notation)
    }

    fn name(&self, id: &str) -> String {
        formula::name(self.model, id)
    }

    /// Prints with every input and step under its defined name.
    fn print<T>(&self, print: impl FnOnce(&Printer) -> T) -> T {
        print(&Printer {
            model: self.model,
            cell: &|id| self.name(id),
        })
    }

    /// A cell that repeats an input or a step.
    fn shown(&self, id: &str) -> Cell {
        let (node, unit) = self.model.named(id).unwrap_or((0, Unit::Number));
        live(self.name(id), self.now.values[node], unit)
    }

    fn words(&self, text: &Text) -> String {
        text.written(&|figure| self.notation.write(figure))
    }

    /// The switch, and its position, without which no output is computed from a node.
    fn needs_switch(&self, node: NodeId) -> Option<(&'static Input, u8)> {
        let switches = self
            .model
            .inputs
            .iter()
            .filter(|input| input.unit == Unit::Switch);
        let mut positions = switches.flat_map(|switch| [(switch, 0), (switch, 1)]);
        positions.find(|(switch, position)| {
            let is_used =
                |position: u8| self.now.with(&[(switch.id, position.into())]).in_use()[node];
            is_used(*position) && !is_used(1 - position)
        })
    }

    /// Greys the row being written while a switch sets its node aside, and says in words which switch that is.
    fn mark_switched(&self, sheet: &mut Sheet, node: NodeId) -> Written<Option<String>> {
        let Some((switch, position)) = self.needs_switch(node) else {
            return Ok(None);
        };
        sheet.ink_if(
            2,
            &format!("={}<>{position}", self.name(switch.id)),
            sheet::SET_ASIDE,
        )?;
        Ok(Some(format!(
            "Used only when “{}” is {position}.",
            switch.label
        )))
    }
}
