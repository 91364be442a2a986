//! What counts and what is set aside, with the switches and the counts of rows as they are set.

use crate::{Evaluation, InputRef, Node, NodeId, Role, RowRef, Unit};

impl Evaluation<'_> {
    /// The switch that a node chooses by, and the branch that it has chosen.
    pub(crate) fn choice(&self, node: NodeId) -> Option<[NodeId; 2]> {
        let model = self.model;
        let Node::Select { condition, yes, no } = model.nodes[node] else {
            return None;
        };
        let is_switch = match model.nodes[condition] {
            Node::Input(input) => model.inputs[input].unit == Unit::Switch,
            _ => model.counts_rows(condition),
        };
        let is_off = self.values[condition] == Some(0.0);
        is_switch.then_some([condition, if is_off { no } else { yes }])
    }

    /// The node that stands in for `node` once the switches have chosen their branches.
    pub fn through_switches(&self, node: NodeId) -> NodeId {
        self.choice(node)
            .map_or(node, |[_, chosen]| self.through_switches(chosen))
    }

    /// Whether a row is in use. What belongs to no row always is.
    pub fn has(&self, row: impl Into<Option<RowRef>>) -> bool {
        row.into().is_none_or(|row| {
            let row = self.model.row(row);
            row.is_among(self.value(row.count))
        })
    }

    /// The node that stands in for `node` once the rows in use are settled.
    pub fn through_rows(&self, node: NodeId) -> NodeId {
        match self.choice(node) {
            Some([condition, chosen]) if self.model.counts_rows(condition) => {
                self.through_rows(chosen)
            }
            _ => node,
        }
    }

    /// By node: whether `roots` are computed from it.
    pub fn feeding(&self, roots: &[NodeId]) -> Vec<bool> {
        self.model
            .reach(roots, |node, waiting| match self.choice(node) {
                Some(choice) => waiting.extend(choice),
                None => waiting.extend(self.model.needs(node)),
            })
    }

    /// By node: whether any output is computed from it. The page leaves the rest out.
    pub fn in_use(&self) -> Vec<bool> {
        let outputs: Vec<NodeId> = self.model.outputs().map(|step| step.node).collect();
        self.feeding(&outputs)
    }

    /// Whether this input may be marked with flip points, advised on, ranged or swept.
    pub fn is_lever(&self, input: InputRef) -> bool {
        match self.model[input].role {
            Role::Lever => true,
            Role::Size => false,
            Role::LeverWithout(other) => !self.is_set(other),
            Role::LeverIfGiven => self.is_set(input),
            Role::LeverWith(switch) => self.is_set(switch),
        }
    }

    /// The levers that the step at `target` is computed from.
    pub fn levers_of(&self, target: NodeId) -> Vec<InputRef> {
        let feeds = self.feeding(&[target]);
        let inputs = self.model.inputs.iter().map(|input| input.handle);
        inputs
            .filter(|&input| feeds[input.node] && self.is_lever(input))
            .collect()
    }
}
