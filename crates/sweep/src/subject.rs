//! What a map is a map of.

use formula::Step;
use model::Risk;
use model::scenario::Scenario;
use model::whatif::Shown;

use super::job::Job;

/// A map's job, with what it is a map of.
pub struct Subject {
    pub scenario: Scenario,
    pub shown: Shown,
    pub job: Job,
}

impl Subject {
    pub fn is_decision(&self) -> bool {
        self.shown == Shown::Step(self.scenario.calculator.decision_step())
    }

    /// The risk that it is a map of: of its chance, or of its result.
    pub(crate) fn risk(&self) -> Option<Risk> {
        let risk = self.scenario.calculator.story.risk()?;
        [risk.shortfall.node(), risk.result.node()]
            .contains(&self.job.result())
            .then_some(risk)
    }

    /// The value above which its result is good, if there is one.
    pub fn level(&self) -> Option<f64> {
        match self.risk() {
            Some(risk) => Some(self.job.now.value(risk.limit)),
            None => self.is_decision().then_some(0.0),
        }
    }

    /// The step whose zero is the line on the map.
    pub fn line(&self) -> &'static Step {
        let calculator = self.scenario.calculator;
        let of_a_risk = self
            .risk()
            .and_then(|risk| calculator.model.step_at(risk.shortfall.node()));
        of_a_risk.unwrap_or(calculator.decision_step())
    }
}
