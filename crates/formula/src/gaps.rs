//! Fills a sentence's gaps with an evaluation's figures.

use crate::text::{Words, weave};
use crate::{Evaluation, Figure, InputRef, PartialRef, Style, Text, ValueRef};

/// What can fill a gap in [`say!`](crate::say!).
pub trait Gap {
    fn filled(&self, now: &Evaluation) -> Text;
}

impl<T: Words> Gap for T {
    fn filled(&self, _: &Evaluation) -> Text {
        self.words()
    }
}

macro_rules! figures {
    ($($handle:ty),*) => {$(
        impl Gap for $handle {
            fn filled(&self, now: &Evaluation) -> Text {
                now.figure(*self)
            }
        }
    )*};
}

figures!(InputRef, ValueRef, PartialRef);

/// A figure without its sign.
pub struct Magnitude(pub PartialRef);

impl Gap for Magnitude {
    fn filled(&self, now: &Evaluation) -> Text {
        now.figure(self.0).styled(Style::Magnitude)
    }
}

impl Evaluation<'_> {
    /// The figure of an input or a step.
    pub fn figure(&self, handle: impl Into<PartialRef>) -> Text {
        self.figure_of(handle.into())
    }

    fn figure_of(&self, handle: PartialRef) -> Text {
        let mut figure = Figure::new(self.get(handle), self.model.name(handle.node()).unit);
        if let Some(step) = self.model.step_at(handle.node()) {
            figure.step = Some(step.id.into());
            figure.is_output = step.is_output;
        }
        figure.into()
    }

    #[doc(hidden)]
    pub fn fill(&self, template: &str, gaps: &[&dyn Gap]) -> Text {
        weave(template, &mut gaps.iter().map(|gap| gap.filled(self)))
    }
}
