//! Collects a model's declarations, in the order that the form and the working show them.
//!
//! A declaration that contradicts itself panics here, at its first use in any test.

use crate::expr::Term;
use crate::graph::Sentence;
use crate::rows::LABEL_JOINT;
use crate::{
    Caution, Condition, Evaluation, Expr, Follows, Formula, Group, Input, InputRef, Model,
    MonthlyRef, Months, Node, NodeId, Notice, PartialRef, Phase, Previous, Row, RowRef, Step, Text,
    Unit, ValueRef,
};

#[derive(Default)]
pub struct Builder {
    model: Model,
    topic: &'static str,
    row: Option<RowRef>,
    carried: Vec<Option<NodeId>>,
}

#[derive(Clone, Copy)]
pub struct GroupRef(usize);

impl Builder {
    fn push(&mut self, node: Node, phase: Phase) -> NodeId {
        // The same node cannot stand before its own operands.
        let first = node.operands().max().unwrap_or(0);
        let known = (first..self.model.nodes.len()).find(|&known| self.model.nodes[known] == node);
        known.unwrap_or_else(|| {
            self.model.nodes.push(node);
            self.model.phases.push(phase);
            self.model.nodes.len() - 1
        })
    }

    fn add(&mut self, Expr(term): Expr) -> NodeId {
        let node = match term {
            Term::Declared(node) => return node,
            Term::Leaf(node) => node,
            Term::Binary(operation, operands) => {
                let [a, b] = operands.map(|operand| self.add(operand));
                Node::Binary(operation, a, b)
            }
            Term::Select(operands) => {
                let [condition, yes, no] = operands.map(|operand| self.add(operand));
                Node::Select { condition, yes, no }
            }
        };
        self.push(node, self.phase_of(node))
    }

    fn phase_of(&self, node: Node) -> Phase {
        let reads = |phase| {
            node.operands()
                .any(|operand| self.model.phases[operand] == phase)
        };
        match (node, reads(Phase::During), reads(Phase::After)) {
            (Node::Fold(..), ..) | (_, false, true) => Phase::After,
            (Node::Month | Node::Previous(_), ..) | (_, true, false) => Phase::During,
            (_, false, false) => Phase::Before,
            (_, true, true) => panic!("a month cannot use a figure of all the months"),
        }
    }

    /// Starts the group that the next inputs belong to.
    pub fn group(&mut self, title: &'static str) -> GroupRef {
        self.model.groups.push(Group {
            title,
            summary: None,
        });
        GroupRef(self.model.groups.len() - 1)
    }

    /// Gives a group the words that sum it up while it is folded.
    pub fn summary(
        &mut self,
        group: GroupRef,
        words: impl Fn(&Evaluation) -> Text + Send + Sync + 'static,
    ) {
        self.model.groups[group.0].summary = Some(Box::new(words));
    }

    fn input(&mut self, mut input: Input) -> InputRef {
        let index = self.model.inputs.len();
        let node = self.push(Node::Input(index), Phase::Before);
        let handle = InputRef { index, node };
        input.handle = handle;
        (input.id, input.label) = self.named_in_its_row(input.id, input.label);
        input.row = self.row;
        input.group = self.model.groups.len().saturating_sub(1);
        self.model.inputs.push(input);
        handle
    }

    /// Declares the next of the rows that `count` counts. `id` and `label` get its number.
    pub fn row(&mut self, count: InputRef, id: &str, label: &str) -> RowRef {
        self.model.inputs[count.index].counts_rows = true;
        let rows = &mut self.model.rows;
        let number = rows.iter().filter(|row| row.count == count).count() + 1;
        let (handle, digits) = (RowRef(rows.len()), number.to_string());
        rows.push(Row {
            id: [id, &digits].concat().leak(),
            label: [label, " ", &digits].concat().leak(),
            count,
            number,
            handle,
        });
        handle
    }

    /// Declares inputs, steps, notices and conflicts that belong to a row. Its label is their topic.
    pub fn in_row<T>(&mut self, row: RowRef, declare: impl FnOnce(&mut Self, &Row) -> T) -> T {
        let declared = *self.model.row(row);
        (self.row, self.topic) = (Some(row), declared.label);
        let handles = declare(self, &declared);
        self.row = None;
        handles
    }

    fn named_in_its_row(
        &self,
        id: &'static str,
        label: &'static str,
    ) -> (&'static str, &'static str) {
        let Some(row) = self.row.map(|row| self.model.row(row)) else {
            return (id, label);
        };
        (
            [row.id, "_", id].concat().leak(),
            [row.label, LABEL_JOINT, label].concat().leak(),
        )
    }

    /// `yes` while a row is in use, else `no`.
    fn with_row(&mut self, row: RowRef, yes: Expr, no: Expr) -> Expr {
        let Row { count, number, .. } = *self.model.row(row);
        let chosen = count.above(number as f64 - 1.0).select(yes, no);
        Expr(Term::Declared(self.add(chosen)))
    }

    /// Joins the terms of the rows in use, which are of one kind and in order. It is 0 if there are none.
    pub fn over_rows(&mut self, terms: Vec<(RowRef, Expr)>, join: fn(Expr, Expr) -> Expr) -> Expr {
        let (mut so_far, mut chosen) = (None, Expr::from(0.0));
        for (row, term) in terms {
            let joined = match so_far {
                Some(earlier) => self.add(join(Expr(Term::Declared(earlier)), term)),
                None => self.add(term),
            };
            so_far = Some(joined);
            chosen = self.with_row(row, Expr(Term::Declared(joined)), chosen);
        }
        chosen
    }

    /// Gives an input that a shared part declared this calculator's own example.
    pub fn example(&mut self, input: InputRef, value: f64) {
        self.model.inputs[input.index].default = value;
    }

    /// Says how an input's example moves with the size of the problem.
    pub fn follows(&mut self, input: InputRef, follows: Follows) {
        self.model.inputs[input.index].follows = Some(follows);
    }

    /// Gives an input a few words to stand beside its field.
    pub fn aside(
        &mut self,
        input: InputRef,
        words: impl Fn(&Evaluation) -> Text + Send + Sync + 'static,
    ) {
        self.model.asides.push((input, Box::new(words)));
    }

    /// Starts the heading that the next steps stand under.
    pub fn topic(&mut self, topic: &'static str) {
        self.topic = topic;
    }

    /// Starts a step that only makes the working readable.
    pub fn step(&mut self, unit: Unit, id: &'static str, label: &'static str) -> StepDraft<'_> {
        let (id, label) = self.named_in_its_row(id, label);
        let step = Step {
            id,
            label,
            unit,
            topic: self.topic,
            row: self.row,
            is_output: false,
            is_threshold: false,
            may_be_none: false,
            reasons: Vec::new(),
            cautions: Vec::new(),
            node: 0,
            formula: 0,
        };
        StepDraft {
            builder: self,
            step,
        }
    }

    /// Starts a public result.
    pub fn output(&mut self, unit: Unit, id: &'static str, label: &'static str) -> StepDraft<'_> {
        let mut draft = self.step(unit, id, label);
        draft.step.is_output = true;
        draft
    }

    pub fn condition(&mut self, holds: impl Into<Expr>) -> Condition {
        Condition(self.add(holds.into()))
    }

    /// Remarks on values that are odd but possible.
    pub fn notice(
        &mut self,
        condition: Expr,
        words: impl Fn(&Evaluation) -> Text + Send + Sync + 'static,
    ) {
        let notice = self.remark(condition, Box::new(words));
        self.model.notices.push(notice);
    }

    /// Rules out an input's value while `condition`, which needs no months, holds.
    pub fn conflict(
        &mut self,
        input: InputRef,
        condition: Expr,
        words: impl Fn(&Evaluation) -> Text + Send + Sync + 'static,
    ) {
        let conflict = self.remark(condition, Box::new(words));
        self.model.conflicts.push((input, conflict));
    }

    fn remark(&mut self, mut condition: Expr, words: Sentence) -> Notice {
        if let Some(row) = self.row {
            condition = self.with_row(row, condition, 0.0.into());
        }
        let condition = self.condition(condition);
        Notice { condition, words }
    }

    /// Runs the months from 0 to `last`, which is never above `longest`, and gives their number.
    pub fn months(&mut self, last: impl Into<ValueRef>, longest: u32) -> MonthlyRef {
        self.model.months = Some(Months {
            last: last.into().0,
            longest,
        });
        self.step(Unit::Count, "month", "Month")
            .each_month(Expr(Term::Leaf(Node::Month)))
    }

    /// The value in the month before of a step that may be declared later.
    pub fn previous(&mut self) -> Previous {
        self.carried.push(None);
        Previous(self.carried.len() - 1)
    }

    /// Says which step `previous` looks back to.
    pub fn carry(&mut self, previous: Previous, step: MonthlyRef) {
        assert!(
            !self.model.may_be_none(step.0),
            "a carried step must always have a result"
        );
        assert!(
            !self.carried.contains(&Some(step.0)),
            "a step has one previous value"
        );
        self.carried[previous.0] = Some(step.0);
    }

    pub fn finish(mut self) -> Model {
        let carried: Option<_> = self.carried.into_iter().collect();
        self.model.carried = carried.expect("each previous value names its step");
        self.model
    }
}

impl Input {
    pub fn declare(self, builder: &mut Builder) -> InputRef {
        builder.input(self)
    }
}

/// A step that has its name, and waits for its formula.
#[must_use]
pub struct StepDraft<'b> {
    builder: &'b mut Builder,
    step: Step,
}

impl StepDraft<'_> {
    /// It is a value at which the decision flips.
    pub fn threshold(mut self) -> Self {
        self.step.is_threshold = true;
        self
    }

    /// Why it is none while `condition` holds.
    pub fn none_if(mut self, condition: Condition, words: &'static str) -> Self {
        self.step.reasons.push(Caution {
            condition: Some(condition),
            words,
        });
        self
    }

    /// Why it is none, when no earlier step or reason accounts for that.
    pub fn none_when(mut self, words: &'static str) -> Self {
        self.step.reasons.push(Caution {
            condition: None,
            words,
        });
        self
    }

    /// Words that stand beside it while `condition` holds.
    pub fn caution(mut self, condition: impl Into<Expr>, words: &'static str) -> Self {
        let condition = Some(self.builder.condition(condition));
        self.step.cautions.push(Caution { condition, words });
        self
    }

    /// Its formula, which always has a result.
    pub fn is(self, formula: impl Into<Expr>) -> ValueRef {
        let step = self.finish(formula.into(), false);
        assert!(!step.may_be_none, "{} may have no result", step.id);
        ValueRef(step.node)
    }

    /// Its formula, which may have no result.
    pub fn may_be(self, formula: impl Into<Expr>) -> PartialRef {
        PartialRef(self.finish(formula.into(), false).node)
    }

    /// Its formula for each month.
    pub fn each_month(self, formula: impl Into<Expr>) -> MonthlyRef {
        MonthlyRef(self.finish(formula.into(), true).node)
    }
}

impl<'b> StepDraft<'b> {
    fn finish(self, formula: Expr, is_monthly: bool) -> &'b Step {
        let Self { builder, mut step } = self;
        step.formula = builder.add(formula);
        step.may_be_none = builder.model.may_be_none(step.formula);
        let phase = match (is_monthly, builder.model.phases[step.formula]) {
            (true, Phase::Before | Phase::During) => Phase::During,
            (false, phase @ (Phase::Before | Phase::After)) => phase,
            _ => panic!("{} is declared for the wrong time", step.id),
        };
        let index = builder.model.steps.len();
        step.node = builder.push(
            Node::Step {
                step: index,
                formula: step.formula,
            },
            phase,
        );
        builder.model.steps.push(step);
        &builder.model.steps[index]
    }
}
