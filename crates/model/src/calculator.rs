use std::fmt;

use formula::{Evaluation, InputRef, Model, PartialRef, Step, Text, ValueRef};

use crate::choice::Choice;
use crate::parts::{Cost, Life};
use crate::reference::Reference;
use crate::report::{Explanation, Finding, KeyFigure, Section, Sign, key_figure};
use crate::scenario::Scenario;

/// One question, and all that is needed to answer it.
pub struct Calculator {
    pub id: &'static str,
    pub question: &'static str,
    /// The answer in a word or two: no, then yes.
    pub answers: [&'static str; 2],
    pub model: Model,
    /// The output that is above zero when the answer is yes.
    pub decision: ValueRef,
    /// The cost that the decision is weighed against, over the same period.
    pub stake: ValueRef,
    /// The figures that stand under the verdict.
    pub key_figures: Vec<PartialRef>,
    /// The inputs shown first. Switches leave at most six of them in use.
    pub leading: Vec<InputRef>,
    pub choices: Vec<Choice>,
    pub presets: Vec<Preset>,
    /// Published figures, each with the input that it informs.
    pub references: Vec<(InputRef, &'static Reference<'static>)>,
    /// For a calculator about one fleet.
    pub cost: Option<Cost>,
    pub lifetime: Option<Lifetime>,
    pub story: Box<dyn Story>,
}

/// A worked example: the inputs that differ from the defaults.
pub struct Preset {
    pub name: &'static str,
    pub values: Vec<(InputRef, f64)>,
}

/// A calculator's figures over the hardware's life, and what to call them.
pub struct Lifetime {
    pub life: Life,
    /// What it is that moves, such as "rents".
    pub prices: &'static str,
    /// What its cash is measured against.
    pub baseline: &'static str,
    /// The share of use at which `npv` is zero, and the share that the user has.
    pub breakeven: PartialRef,
    pub share: ValueRef,
}

/// A limit that a result must keep, whatever the decision is, such as a lender's covenant.
#[derive(Clone, Copy, Debug)]
pub struct Risk {
    /// Of the chance that it is broken.
    pub id: &'static str,
    pub label: &'static str,
    /// The result, and the least that it may be.
    pub result: PartialRef,
    pub limit: InputRef,
    /// Above zero exactly when it is broken.
    pub shortfall: ValueRef,
    /// For a map: what the limit is called, and where it is broken and kept.
    pub name: &'static str,
    pub sides: [&'static str; 2],
}

/// A calculator's own words and charts.
pub trait Story: Send + Sync {
    /// The verdict for a decision of this sign, whatever the decision now is.
    fn finding(&self, now: &Evaluation, sign: Sign) -> Finding;

    /// A verdict that holds for any inputs of this sign, where [`Story::finding`] says more than
    /// the sign does. A workbook falls back on it once its inputs change.
    fn general_finding(&self, _: &Evaluation, _: Sign) -> Option<Finding> {
        None
    }

    /// Why, and what would change it.
    fn explanation(&self, calculator: &Calculator, now: &Evaluation) -> Explanation;

    /// The one chart that best explains the verdict.
    fn main_chart(&self, now: &Evaluation) -> Section;

    fn overview(&self, calculator: &Calculator, now: &Evaluation) -> Vec<Section>;

    /// What the verdict does not count.
    fn left_out(&self, now: &Evaluation) -> Text;

    /// Whether the verdict is about the decision, and not about something that comes before it.
    fn weighs_costs(&self, _: &Evaluation) -> bool {
        true
    }

    /// Figures that a table has room for, after the key ones.
    fn further_figures(&self) -> Vec<PartialRef> {
        Vec::new()
    }

    /// One of the calculator's key figures. A story steps in where its value would mislead.
    fn key_figure(&self, _: &Calculator, now: &Evaluation, figure: PartialRef) -> KeyFigure {
        key_figure(now, figure)
    }

    /// What its amounts do and do not take in.
    fn basis(&self) -> &'static str {
        "before tax and debt"
    }

    fn risk(&self) -> Option<Risk> {
        None
    }

    /// Whether an input is worth trying as one that drives the verdict. Each try runs the model.
    fn is_a_main_guess(&self, _: InputRef) -> bool {
        true
    }

    /// The month or the row that an input's number stands for.
    fn meaning(&self, _: &Scenario, _: InputRef) -> Option<Text> {
        None
    }

    /// What its solvers find, for the memo and the workbook. It is too slow for a keystroke.
    fn solved(&self, _: &Scenario) -> Option<Section> {
        None
    }
}

impl Preset {
    pub fn new(name: &'static str, values: &[(InputRef, f64)]) -> Self {
        Self {
            name,
            values: values.to_vec(),
        }
    }
}

impl Calculator {
    pub fn decision_step(&self) -> &Step {
        let step = self.model.step_at(self.decision.node());
        step.expect("a decision is a step")
    }

    /// The choice of one GPU for the whole scenario. A plan has one for each batch instead.
    pub fn gpu_choice(&self) -> Option<&Choice> {
        self.find_choice("gpu")
    }

    /// For an id from outside.
    pub fn find_choice(&self, id: &str) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.id == id)
    }

    /// Whether the answer is yes.
    pub fn pays(&self, now: &Evaluation) -> bool {
        now.value(self.decision) > 0.0
    }

    /// Those of a table: Compare's, and the workbook's summary.
    pub fn tabled_figures(&self) -> Vec<PartialRef> {
        [self.key_figures.clone(), self.story.further_figures()].concat()
    }

    pub fn npv(&self) -> Option<ValueRef> {
        Some(self.lifetime.as_ref()?.life.prices.npv)
    }

    /// The inputs that a form offers: those in use, and the fleet's size, which every reader wants
    /// to see.
    pub fn shown_inputs(&self, now: &Evaluation) -> Vec<InputRef> {
        let in_use = now.in_use();
        let size = self.cost.map(|cost| cost.gpus);
        let inputs = self.model.inputs.iter().map(|input| input.handle);
        inputs
            .filter(|&input| in_use[input.node()] || Some(input) == size)
            .collect()
    }
}

impl PartialEq for Calculator {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Calculator {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.id)
    }
}
