//! The pieces of a verdict that a calculator's story gives.

use formula::{Evaluation, PartialRef, Step, Text, Tone, text};

use super::{KeyFigure, Remedy};

/// A verdict's sentence, less its full stop. `answer` is the part that takes the colour.
pub struct Finding {
    pub before: &'static str,
    pub answer: Text,
    pub after: &'static str,
}

impl Finding {
    pub fn new(before: &'static str, answer: Text, after: &'static str) -> Self {
        Self {
            before,
            answer,
            after,
        }
    }

    pub fn toned(self, tone: Tone) -> Text {
        text!("{}{}{}", self.before, self.answer.toned(tone), self.after)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explanation {
    /// What must be heard with the headline.
    pub caveat: Option<Text>,
    pub words: Text,
    /// Each figure that `words` advise.
    pub remedies: Vec<Remedy>,
}

pub fn key_figure(now: &Evaluation, figure: PartialRef) -> KeyFigure {
    let step = now.model.step_at(figure.node());
    let remark = step.and_then(|step| remark(now, step));
    let label = now.model.name(figure.node()).label;
    KeyFigure::new(label, now.figure(figure), remark.unwrap_or_default())
}

/// Why a step has no result, that it is a threshold out of reach, or how it must be read.
pub fn remark(now: &Evaluation, step: &Step) -> Option<Text> {
    let is_unreachable = step.is_share_threshold() && now.get(step.handle()) > Some(100.0);
    match now.why_none(step) {
        Some(reason) if step.is_threshold => Some(text!("no break-even: {reason}")),
        Some(reason) => Some(reason.into()),
        None if is_unreachable => Some("unreachable".into()),
        None => now.caution(step).map(Text::from),
    }
}
