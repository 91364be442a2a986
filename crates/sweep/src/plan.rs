//! The least work that a map needs, as the engines take it.
//!
//! Each value is sorted by what it varies with: the column, the row, the sample, the month, or
//! several. One that varies with at most one of them is a table, computed once in f64. What is left
//! is the short list of steps that an engine runs: before the months, in each month, and after.

use formula::{Fold, Operation, Phase};

/// What a value varies with, as a set of the bits below.
pub type Varies = u8;
pub const ONCE: Varies = 0;
pub const COLUMN: Varies = 1;
pub const ROW: Varies = 2;
pub const SAMPLE: Varies = 4;
pub const MONTH: Varies = 8;
/// It is computed from a fold, and so only once the months have run.
pub const FOLDED: Varies = 16;

/// A position in [`Plan::values`].
pub type ValueId = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// One entry for each column, row, sample or month, or just one. NaN stands for none.
    Table(Vec<f64>),
    Binary(Operation, ValueId, ValueId),
    /// The condition, the value where it holds, and the value where it does not.
    Select([ValueId; 3]),
    /// That value in the month before, or 0. It alone may refer to a later value, and never to one of its kind.
    Previous(ValueId),
    /// Never the rate of return, which no engine solves.
    Fold(Fold, ValueId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub varies: Varies,
    pub may_be_none: bool,
    pub source: Source,
}

/// What goes into a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Value(ValueId),
    /// The number of samples in which the first value is above the second.
    CountAbove(ValueId, ValueId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Months {
    /// The number of the last month, which may differ from cell to cell.
    pub last: ValueId,
    /// The last month that tables have an entry for.
    pub longest: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub grid: usize,
    pub samples: usize,
    pub values: Vec<Value>,
    /// Nothing, if the cell needs no fold.
    pub months: Option<Months>,
    pub cell: Cell,
}

impl Value {
    pub fn phase(&self) -> Phase {
        match self.varies {
            varies if varies & FOLDED != 0 => Phase::After,
            varies if varies & MONTH != 0 => Phase::During,
            _ => Phase::Before,
        }
    }
}

impl Source {
    pub(crate) fn operands(&self) -> Vec<ValueId> {
        match *self {
            Source::Table(_) => Vec::new(),
            Source::Binary(_, a, b) => vec![a, b],
            Source::Select(operands) => operands.into(),
            Source::Previous(only) | Source::Fold(_, only) => vec![only],
        }
    }

    fn operands_mut(&mut self) -> Vec<&mut ValueId> {
        match self {
            Source::Table(_) => Vec::new(),
            Source::Binary(_, a, b) => vec![a, b],
            Source::Select(operands) => operands.iter_mut().collect(),
            Source::Previous(only) | Source::Fold(_, only) => vec![only],
        }
    }
}

impl Plan {
    /// Drops the values that the cell does not need.
    pub(crate) fn pruned(mut self) -> Self {
        let mut is_needed = vec![false; self.values.len()];
        let mut waiting: Vec<ValueId> = self.cell_operands().into_iter().map(|id| *id).collect();
        let mut needs_months = false;
        while let Some(id) = waiting.pop() {
            if !std::mem::replace(&mut is_needed[id], true) {
                let source = &self.values[id].source;
                if let Source::Fold(..) = source {
                    needs_months = true;
                    waiting.extend(self.months.map(|months| months.last));
                }
                waiting.extend(source.operands());
            }
        }
        self.months = self.months.filter(|_| needs_months);

        let kept = Vec::from_iter((0..is_needed.len()).filter(|&id| is_needed[id]));
        let place = |id: &mut ValueId| *id = kept.partition_point(|kept| kept < id);
        let mut needed = is_needed.iter();
        self.values.retain(|_| needed.next() == Some(&true));
        for value in &mut self.values {
            value.source.operands_mut().into_iter().for_each(place);
        }
        self.cell_operands().into_iter().for_each(place);
        self.months
            .iter_mut()
            .for_each(|months| place(&mut months.last));
        if self.values.iter().all(|value| value.varies & SAMPLE == 0) {
            self.samples = 1;
        }
        self
    }

    fn cell_operands(&mut self) -> Vec<&mut ValueId> {
        match &mut self.cell {
            Cell::Value(value) => vec![value],
            Cell::CountAbove(left, right) => vec![left, right],
        }
    }
}
