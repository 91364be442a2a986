//! What the user is told about a value that cannot be used.

use super::{Style, Text, figure, text};
use crate::formula::{Fault, Input, Unit};
use crate::scenario::RangeFault;
use crate::scenario::link::{Cause, Problem};
use crate::scenario::typed::Unreadable;

/// Enough of a link's text to recognise it.
const QUOTED_CHARACTERS: usize = 60;

/// An input's value with its whole unit, such as "$1.50 / GPU-h".
pub fn with_suffix(input: &Input, value: f64) -> Text {
    if input.unit == Unit::Switch {
        return if value == 0.0 { "no" } else { "yes" }.into();
    }
    and_suffix(figure(value, input.unit).styled(Style::Exact), input)
}

/// Adds the part of an input's unit that its figures do not show.
pub fn and_suffix(figures: Text, input: &Input) -> Text {
    let in_the_figure = matches!(input.unit, Unit::Points | Unit::Months);
    let suffix = if in_the_figure {
        ""
    } else {
        input.suffix.trim_start_matches(['%', ' '])
    };
    figures
        .and(if suffix.is_empty() { "" } else { " " }.into())
        .and(suffix.into())
}

pub fn fault(input: &Input, fault: Fault) -> Text {
    let limits = [input.min, input.max].map(|limit| figure(limit, Unit::Number));
    match fault {
        Fault::OutOfLimits if input.unit == Unit::Switch => "It must be 0 or 1.".into(),
        Fault::OutOfLimits if input.above_min => {
            text("It must be above {} and at most {}.", &limits)
        }
        Fault::OutOfLimits => text("It must be from {} to {}.", &limits),
        Fault::NotWhole => "It must be a whole number.".into(),
        Fault::TooSmall => "That is too near zero to calculate with.".into(),
    }
}

pub fn unreadable(cause: Unreadable) -> Text {
    let example = [figure(1234.5, Unit::Number).styled(Style::Exact)];
    match cause {
        Unreadable::Empty => "Type a number.".into(),
        Unreadable::NotANumber => text("That is not a number. Type one like {} or 8k.", &example),
        Unreadable::Separators => text(
            "Check the commas and points. Your browser writes numbers like {}.",
            &example,
        ),
    }
}

pub fn range_fault(input: &Input, cause: RangeFault) -> Text {
    match cause {
        RangeFault::End(cause) => fault(input, cause),
        RangeFault::MissesTheValue => "A range must run from below the value to above it.".into(),
        RangeFault::NotAllowed => "This input cannot take a range.".into(),
    }
}

pub fn quoted(words: &str) -> Text {
    let shown: String = words.chars().take(QUOTED_CHARACTERS).collect();
    text(
        if shown.len() < words.len() {
            "“{}…”"
        } else {
            "“{}”"
        },
        &[shown.as_str().into()],
    )
}

/// `place` is where the pairs came from, such as "The link".
pub fn problem(place: &str, inputs: &[Input], problem: &Problem) -> Text {
    let reason = match problem.cause {
        Cause::UnknownKey => "This calculator has no such input.".into(),
        Cause::NotANumber => "It must be a number, with a decimal point.".into(),
        Cause::Value(input, cause) => fault(&inputs[input], cause),
        Cause::Range(input, cause) => range_fault(&inputs[input], cause),
        Cause::UnknownValue => "That is not one of its values.".into(),
        Cause::OtherVersion => "It may come from a newer release, so check the inputs.".into(),
    };
    text(
        "{} sets {} to {}, which was left out. {}",
        &[
            place.into(),
            quoted(&problem.key),
            quoted(&problem.value),
            reason,
        ],
    )
}

pub fn no_calculator(place: &str, id: &str) -> Text {
    text(
        "{} names {}, but there is no such calculator.",
        &[place.into(), quoted(id)],
    )
}

pub fn no_input(place: &str, id: &str) -> Text {
    text(
        "{} names {}, but there is no such input.",
        &[place.into(), quoted(id)],
    )
}
