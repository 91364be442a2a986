//! A plan's values as they are added. Whatever can be known beforehand becomes a table.

use std::collections::BTreeMap;
use std::ops::Index;

use formula::Operation;

use crate::plan::{ONCE, Source, Value, ValueId, Varies};

#[derive(Default)]
pub struct Values {
    pub all: Vec<Value>,
    /// So that the same operation on the same values is done once.
    results: BTreeMap<(u8, ValueId, ValueId), ValueId>,
}

impl Index<ValueId> for Values {
    type Output = Value;

    fn index(&self, id: ValueId) -> &Value {
        &self.all[id]
    }
}

impl Values {
    pub fn push(&mut self, value: Value) -> ValueId {
        self.all.push(value);
        self.all.len() - 1
    }

    pub fn table(&mut self, mut varies: Varies, mut entries: Vec<f64>) -> ValueId {
        if entries
            .iter()
            .all(|entry| entry.to_bits() == entries[0].to_bits())
        {
            varies = ONCE;
            entries = vec![entries[0]];
        }
        let may_be_none = entries.iter().any(|entry| entry.is_nan());
        self.push(Value {
            varies,
            may_be_none,
            source: Source::Table(entries),
        })
    }

    pub fn constant(&mut self, value: f64) -> ValueId {
        self.table(ONCE, vec![value])
    }

    pub fn as_constant(&self, id: ValueId) -> Option<f64> {
        match &self[id].source {
            Source::Table(entries) if entries.len() == 1 => Some(entries[0]),
            _ => None,
        }
    }

    /// A previous value is copied into a step of its own, so that it outlasts the start of the next month.
    pub fn as_a_step(&mut self, id: ValueId) -> ValueId {
        match self[id].source {
            Source::Previous(_) => self.push(Value {
                source: Source::Binary(Operation::Otherwise, id, id),
                ..self[id]
            }),
            _ => id,
        }
    }

    pub fn binary(&mut self, operation: Operation, a: ValueId, b: ValueId) -> ValueId {
        use Operation::{Add, Divide, Multiply, Otherwise, Subtract};
        let (a_may_be_none, b_may_be_none) = (self[a].may_be_none, self[b].may_be_none);
        // Most scenarios leave most inputs at 0 or 1, where whole branches of the graph drop out.
        match (operation, self.as_constant(a), self.as_constant(b)) {
            (Add | Subtract, _, Some(0.0)) | (Multiply | Divide, _, Some(1.0)) => return a,
            (Add, Some(0.0), _) | (Multiply, Some(1.0), _) => return b,
            (Multiply, Some(0.0), _) if !b_may_be_none => return a,
            (Multiply, _, Some(0.0)) if !a_may_be_none => return b,
            (Otherwise, ..) if !a_may_be_none => return a,
            _ => {}
        }
        if let Some(&known) = self.results.get(&(operation as u8, a, b)) {
            return known;
        }
        let may_be_none =
            operation.divides() || b_may_be_none || (a_may_be_none && operation != Otherwise);
        let result = self.step(
            [a, b],
            may_be_none,
            Source::Binary(operation, a, b),
            |[a, b]| operation.apply(a, b),
        );
        self.results.insert((operation as u8, a, b), result);
        result
    }

    pub fn select(&mut self, operands: [ValueId; 3]) -> ValueId {
        let may_be_none = operands.iter().any(|&operand| self[operand].may_be_none);
        let choose =
            |[condition, yes, no]: [Option<f64>; 3]| if condition? != 0.0 { yes } else { no };
        self.step(operands, may_be_none, Source::Select(operands), choose)
    }

    /// A table if the operands all vary with the same one thing, and otherwise a step for the engine.
    fn step<const N: usize>(
        &mut self,
        operands: [ValueId; N],
        may_be_none: bool,
        source: Source,
        apply: impl Fn([Option<f64>; N]) -> Option<f64>,
    ) -> ValueId {
        let varies = operands
            .iter()
            .fold(ONCE, |all, &operand| all | self[operand].varies);
        if varies.count_ones() > 1 {
            return self.push(Value {
                varies,
                may_be_none,
                source,
            });
        }
        let tables = operands.map(|operand| match &self[operand].source {
            Source::Table(entries) => entries.as_slice(),
            _ => &[],
        });
        let length = tables.iter().map(|table| table.len()).max().unwrap_or(1);
        let entry = |at: usize| {
            tables.map(|table| Some(table[at.min(table.len() - 1)]).filter(|entry| !entry.is_nan()))
        };
        let entries = (0..length)
            .map(|at| apply(entry(at)).unwrap_or(f64::NAN))
            .collect();
        self.table(varies, entries)
    }
}
