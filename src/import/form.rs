//! A reader states each choice that it faces. It gets the user's answer if there is one and its own proposal if not,
//! and stops with a [`Question`] when a doubtful proposal is still unconfirmed.

use super::problem::Stop;
use super::question::{Answers, Field, Question};

/// How far a proposal can be trusted.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// Used without asking.
    Certain,
    /// Needs confirming.
    Doubtful,
    /// Needs confirming, but is folded away.
    Likely,
}

/// Confirmed answers, by a digest of the header that they were given for.
pub type Memory = Vec<(String, Answers)>;

#[derive(Default)]
pub struct Form {
    pub question: Question,
    /// The digest under which this file's answers are remembered.
    pub header: Option<String>,
    pub recalled: bool,
    answers: Answers,
    memory: Memory,
    review: bool,
    unconfirmed: bool,
}

impl Form {
    /// With `review`, the question is put even if nothing is in doubt.
    pub fn new(answers: Answers, memory: Memory, review: bool) -> Self {
        Self { answers, memory, review, ..Self::default() }
    }

    pub fn recall(&mut self, header: String) {
        let earlier = self.memory.iter().find(|(key, _)| *key == header);
        if let Some((_, answers)) = earlier.filter(|_| self.answers.is_empty()) {
            self.answers = answers.clone();
            self.recalled = true;
        }
        self.header = Some(header);
    }

    /// Returns the meaning of the chosen option. Options are (meaning, value, wording).
    pub fn choose<T: Clone + PartialEq>(
        &mut self,
        id: &str,
        label: &str,
        options: &[(T, &str, &str)],
        proposal: T,
        trust: Trust,
    ) -> T {
        let answer = self.answers.iter().find(|(key, _)| key == id);
        let answered = answer.and_then(|(_, value)| options.iter().find(|option| option.1 == value));
        self.unconfirmed |= answered.is_none() && trust != Trust::Certain;
        let chosen = answered.or_else(|| options.iter().find(|option| option.0 == proposal)).unwrap_or(&options[0]);
        self.question.fields.push(Field {
            id: id.into(),
            label: label.into(),
            options: options.iter().map(|option| (option.1.into(), option.2.into())).collect(),
            proposal: chosen.1.into(),
            minor: trust == Trust::Likely,
        });
        chosen.0.clone()
    }

    /// Stops if anything chosen so far needs confirming.
    pub fn confirm(&mut self, reason: &str) -> Result<(), Stop> {
        if self.unconfirmed { Err(self.ask(reason)) } else { Ok(()) }
    }

    /// Stops if the user asked to see the choices that were made.
    pub fn offer_review(&mut self) -> Result<(), Stop> {
        let wanted = self.review && !self.question.fields.is_empty();
        if wanted { Err(self.ask("This is how the file is read. Correct anything that is wrong.")) } else { Ok(()) }
    }

    pub fn ask(&mut self, reason: &str) -> Stop {
        Stop::Ask(Box::new(Question { reason: reason.into(), ..self.question.clone() }))
    }
}
