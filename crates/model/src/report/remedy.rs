//! A value of one input at which the answer is yes, and how that is advised.

use formula::{Evaluation, InputRef, Style, Text, figure, text};

use super::{Advice, Change};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Remedy {
    pub input: InputRef,
    /// It is round, and lies on the side of the flip point that pays.
    pub value: f64,
    /// Whether it pays at today's prices, but no value of the input pays over the hardware's life.
    pub today_only: bool,
}

impl Remedy {
    pub fn change(&self) -> Change {
        Change {
            input: self.input,
            value: self.value,
        }
    }

    /// Its value, with every digit that following it takes.
    pub fn figure(&self, now: &Evaluation) -> Text {
        figure(self.value, now.model[self.input].unit).styled(Style::Exact)
    }

    /// Words for where it does not hold over the hardware's life.
    pub fn limit(&self) -> &'static str {
        if self.today_only {
            " at today’s prices only"
        } else {
            ""
        }
    }

    pub fn advice(&self, what_to_do: Text) -> Advice {
        let words = text!("*{what_to_do}.* That alone makes it pay{}.", self.limit());
        Advice {
            words,
            changes: vec![self.change()],
        }
    }
}
