//! What an evaluation says of the months, and of what is computed after them.

use std::sync::OnceLock;

use crate::timeline::Timeline;
use crate::{Evaluation, Input, MonthlyRef, Node, NodeId, Phase, Unit};

impl Evaluation<'_> {
    pub(crate) fn timeline(&self) -> &Timeline {
        self.timeline.get_or_init(|| {
            let model = self.model;
            let steps = model.steps.iter().filter(|step| self.has(step.row));
            let feeds = self.feeding(&Vec::from_iter(steps.map(|step| step.node)));
            let in_use = model.nodes_in(Phase::During).filter(|&node| feeds[node]);
            let in_use = in_use.map(|node| (node, self.choice(node).map(|[_, chosen]| chosen)));
            let months = self.last_month() as usize + 1;
            Timeline::new(&model.nodes, &model.carried, in_use, &self.values, months)
        })
    }

    /// Takes over the months that `earlier` has run, so that an edit costs only what it moves.
    pub fn carry_on_from(&mut self, mut earlier: Self) {
        let is_laid_out_alike = |input: &Input| {
            let node = input.handle.node;
            !(input.unit == Unit::Switch || input.counts_rows)
                || self.values[node] == earlier.values[node]
        };
        if std::ptr::eq(self.model, earlier.model)
            && self.last_month() == earlier.last_month()
            && self.model.inputs.iter().all(is_laid_out_alike)
            && let Some(mut timeline) = earlier.timeline.take()
        {
            timeline.update(&self.values);
            self.timeline = timeline.into();
        }
    }

    /// It is computed each time that it is asked for, so that no rate of return is searched for
    /// unasked.
    pub(crate) fn after_the_months(&self, node: NodeId) -> Option<f64> {
        match self.model.nodes[node] {
            Node::Fold(fold, step) => fold.apply(&self.timeline().of(step)),
            _ => self.model.compute(node, |operand| self.raw(operand)),
        }
    }

    /// The number of the last month, or 0 in a model that has no months.
    pub fn last_month(&self) -> u32 {
        let Some(months) = self.model.months else {
            return 0;
        };
        let own = || self.values[months.last].map_or(0, |last| (last as u32).min(months.longest));
        self.runs_to.unwrap_or_else(own)
    }

    /// The same, with its monthly formulas carried on to a later month, as a workbook's columns are.
    pub fn run_on_to(&self, month: u32) -> Self {
        Self {
            row_names: self.row_names.clone(),
            model: self.model,
            values: self.values.clone(),
            timeline: OnceLock::new(),
            runs_to: Some(month),
        }
    }

    /// A monthly step from month 0 on, as the graph holds it.
    pub fn raw_months(&self, step: MonthlyRef) -> Vec<Option<f64>> {
        self.timeline().of(step.0)
    }

    /// A monthly step from month 0 on, in its shown unit. A month with no result is NaN.
    pub fn months(&self, step: MonthlyRef) -> Vec<f64> {
        let scale = self.model.name(step.0).unit.scale();
        let shown = |value: &Option<f64>| value.map_or(f64::NAN, |value| value * scale);
        self.raw_months(step).iter().map(shown).collect()
    }
}
