//! The scalar back end's loop over the months, and what is computed after it.

use crate::{Evaluation, Model, MonthlyRef, Node, NodeId, Phase};

#[derive(Clone)]
pub(crate) struct Timeline {
    /// By node: a monthly step's value in each month. Other nodes have none.
    by_month: Vec<Vec<Option<f64>>>,
    /// By node, once the months have run.
    pub at_the_end: Vec<Option<f64>>,
}

impl Timeline {
    fn run(model: &Model, before: &[Option<f64>], last_month: u32) -> Self {
        let mut values = before.to_vec();
        let mut by_month = vec![Vec::new(); values.len()];
        let during: Vec<NodeId> = model.nodes_in(Phase::During).collect();
        let mut previous = vec![Some(0.0); model.carried.len()];
        for month in 0..=last_month {
            for &node in &during {
                values[node] = match model.nodes[node] {
                    Node::Month => Some(month.into()),
                    Node::Previous(carried) => previous[carried],
                    _ => model.compute(node, &values),
                };
                if let Node::Step { .. } = model.nodes[node] {
                    by_month[node].push(values[node]);
                }
            }
            for (previous, &step) in previous.iter_mut().zip(&model.carried) {
                *previous = values[step];
            }
        }
        for node in model.nodes_in(Phase::After) {
            values[node] = match model.nodes[node] {
                Node::Fold(fold, step) => fold.apply(&by_month[step]),
                _ => model.compute(node, &values),
            };
        }
        Self {
            by_month,
            at_the_end: values,
        }
    }
}

impl Evaluation<'_> {
    pub(crate) fn timeline(&self) -> &Timeline {
        self.timeline
            .get_or_init(|| Timeline::run(self.model, &self.values, self.last_month()))
    }

    /// The number of the last month, or 0 in a model that has no months.
    pub fn last_month(&self) -> u32 {
        let Some(months) = self.model.months else {
            return 0;
        };
        self.values[months.last].map_or(0, |last| (last as u32).min(months.longest))
    }

    /// A monthly step from month 0 on, as the graph holds it.
    pub fn raw_months(&self, step: MonthlyRef) -> &[Option<f64>] {
        &self.timeline().by_month[step.0]
    }

    /// A monthly step from month 0 on, in its shown unit. A month with no result is NaN.
    pub fn months(&self, step: MonthlyRef) -> Vec<f64> {
        let scale = self.model.name(step.0).unit.scale();
        let shown = |value: &Option<f64>| value.map_or(f64::NAN, |value| value * scale);
        self.raw_months(step).iter().map(shown).collect()
    }
}
