//! Adding, copying and removing a plan's rows. Each gives a whole new scenario, to be taken as one step.

use formula::{InputRef, Row};
use model::scenario::{Scenario, Source};

use super::{MOST_BATCHES, MOST_CONTRACTS, PLAN};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Table {
    Batches,
    Contracts,
}

impl Table {
    pub fn count(self) -> InputRef {
        match self {
            Self::Batches => PLAN.0.terms.batches,
            Self::Contracts => PLAN.0.terms.contracts,
        }
    }

    pub fn most(self) -> usize {
        match self {
            Self::Batches => MOST_BATCHES,
            Self::Contracts => MOST_CONTRACTS,
        }
    }

    pub fn rows_in(self, scenario: &Scenario) -> usize {
        scenario[self.count()].value as usize
    }

    pub fn row(self, index: usize) -> Row {
        match self {
            Self::Batches => PLAN.0.batches[index].inputs.row,
            Self::Contracts => PLAN.0.contracts[index].inputs.row,
        }
    }

    /// A row's inputs, in the order of its columns.
    pub fn cells(self, index: usize) -> Vec<InputRef> {
        let row = Some(self.row(index).handle);
        let inputs = PLAN.1.model.inputs.iter().filter(|input| input.row == row);
        inputs.map(|input| input.handle).collect()
    }
}

/// A plan as its editor shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub scenario: Scenario,
    /// What stands in a cell in place of its value: a text at fault, or one yet to be read.
    pub texts: Vec<(InputRef, String)>,
}

impl Sheet {
    /// A value beyond the input's limits leaves it as it was.
    pub(super) fn take_figure(&mut self, input: InputRef, value: f64, source: Source) {
        self.texts.retain(|(cell, _)| *cell != input);
        _ = self.scenario.edit(input, value, source, &[]);
    }

    pub(super) fn set(&mut self, input: InputRef, value: f64) {
        self.take_figure(input, value, Source::Typed);
    }

    fn resize(&mut self, table: Table, rows: usize) {
        self.set(table.count(), rows as f64);
    }

    /// Makes a row what a row of `from` is.
    fn take_row(&mut self, table: Table, index: usize, from: &Sheet, source: usize) {
        let [row, source_row] = [index, source].map(|at| table.row(at).handle);
        self.scenario
            .name_row(row, from.scenario.row_name(source_row).into());
        if table == Table::Batches {
            let [choice, chosen] = [index, source].map(|at| &PLAN.1.choices[at]);
            self.scenario
                .pick(choice, from.scenario.choice(chosen.id).unwrap_or_default());
        }
        for (cell, source) in table.cells(index).into_iter().zip(table.cells(source)) {
            self.scenario.put(cell, from.scenario[source].clone());
            self.texts.retain(|(input, _)| *input != cell);
            let text = from.texts.iter().find(|(input, _)| *input == source);
            self.texts
                .extend(text.map(|(_, text)| (cell, text.clone())));
        }
    }

    pub(super) fn clear_row(&mut self, table: Table, index: usize) {
        let example = Self {
            scenario: Scenario::new(&PLAN.1),
            texts: Vec::new(),
        };
        self.take_row(table, index, &example, index);
    }

    /// The new row's place. Nothing, if the table is full.
    pub fn add(&mut self, table: Table) -> Option<usize> {
        let index = Some(table.rows_in(&self.scenario)).filter(|rows| *rows < table.most())?;
        self.resize(table, index + 1);
        if table == Table::Contracts {
            self.fit_example(index);
        }
        Some(index)
    }

    /// A contract's example holds no more GPUs than its batch has.
    pub(super) fn fit_example(&mut self, index: usize) {
        let (plan, scenario) = (&PLAN.0, &self.scenario);
        let contract = plan.contracts[index].inputs;
        let batch = plan.batches[scenario[contract.batch].value as usize - 1].inputs;
        let (held, owned) = (&scenario[contract.gpus], scenario[batch.gpus].value);
        if held.source == Source::Example && held.value > owned {
            self.take_figure(contract.gpus, owned, Source::Example);
        }
    }

    /// The copy comes last.
    pub fn copy(&mut self, table: Table, source: usize) -> Option<usize> {
        let index = self.add(table)?;
        self.take_row(table, index, &self.clone(), source);
        Some(index)
    }

    /// A batch takes its contracts with it, and the last batch stays.
    pub fn remove(&mut self, table: Table, index: usize) {
        let rows = table.rows_in(&self.scenario);
        if table == Table::Batches {
            if rows == 1 {
                return;
            }
            self.part_with_batch(index as f64 + 1.0);
        }
        let before = self.clone();
        for later in index + 1..rows {
            self.take_row(table, later - 1, &before, later);
        }
        self.clear_row(table, rows - 1);
        self.resize(table, rows - 1);
    }

    fn part_with_batch(&mut self, number: f64) {
        for index in (0..Table::Contracts.rows_in(&self.scenario)).rev() {
            let input = PLAN.0.contracts[index].inputs.batch;
            let batch = self.scenario[input].value;
            if batch == number {
                self.remove(Table::Contracts, index);
            } else if batch > number {
                self.set(input, batch - 1.0);
            }
        }
    }

    /// Adds the contract that follows another to its batch's end.
    pub fn renew(&mut self, source: usize, rate: f64) -> Option<usize> {
        let plan = &PLAN.0;
        let renewal = plan.renewal_of(&self.scenario.evaluate(), &plan.contracts[source])?;
        let index = self.add(Table::Contracts)?;
        let row = &plan.contracts[index];
        self.clear_row(Table::Contracts, index);
        for (input, value) in renewal.in_row(row) {
            self.set(input, value);
        }
        self.set(row.inputs.rate, rate);
        let renewed = Table::Contracts.row(source);
        let name = match self.scenario.row_name(renewed.handle).trim() {
            "" => renewed.label,
            name => name,
        };
        self.scenario
            .name_row(row.inputs.row.handle, [name, ", renewed"].concat());
        Some(index)
    }
}
