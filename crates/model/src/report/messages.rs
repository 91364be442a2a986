//! An input's value in words, and what the user is told about one that cannot be used.

use formula::{Fault, Input, Style, Text, Unit, figure, text};

use crate::scenario::typed::Unreadable;
use crate::scenario::{Range, RangeFault, decimal};

/// Enough of someone's text to recognise it.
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
    match (input.unit, input.suffix.trim_start_matches(['%', ' '])) {
        (Unit::Points | Unit::Months, _) | (_, "") => figures,
        (_, suffix) => figures.and([" ", suffix].concat().as_str().into()),
    }
}

/// "$1.80 to $2.40".
pub fn range_ends(input: &Input, range: Range) -> Text {
    let [low, high] =
        [range.low, range.high].map(|end| figure(end, input.unit).styled(Style::Exact));
    text!("{low} to {high}")
}

pub fn fault(input: &Input, fault: Fault) -> Text {
    let [min, max] = [input.min, input.max].map(|limit| figure(limit, Unit::Number));
    match fault {
        Fault::OutOfLimits if input.unit == Unit::Switch => "It must be 0 or 1.".into(),
        Fault::OutOfLimits if input.above_min => text!("It must be above {min} and at most {max}."),
        Fault::OutOfLimits => text!("It must be from {min} to {max}."),
        Fault::NotWhole => "It must be a whole number.".into(),
        Fault::TooSmall => "That is too near zero to calculate with.".into(),
    }
}

pub fn unreadable(cause: Unreadable) -> Text {
    let exact = |value: f64| figure(value, Unit::Number).styled(Style::Exact);
    let example = exact(1234.5);
    match cause {
        Unreadable::Empty => "Type a number.".into(),
        Unreadable::NotANumber => text!("That is not a number. Type one like {example} or 8k."),
        Unreadable::Separators => {
            text!("Check the commas and points. Your browser writes numbers like {example}.")
        }
        Unreadable::Ambiguous(thousands) => text!(
            "That can be read two ways. Type {} for the small number, or {} for the large one.",
            exact(thousands / 1000.0),
            decimal::write(thousands)
        ),
    }
}

pub fn range_fault(input: &Input, cause: RangeFault) -> Text {
    match cause {
        RangeFault::End(cause) => fault(input, cause),
        RangeFault::Backwards => "The low must not be above the high.".into(),
        RangeFault::NotAllowed => "This input cannot take a range.".into(),
    }
}

pub fn shortened(words: &str, most: usize) -> Text {
    match words.char_indices().nth(most) {
        Some((cut, _)) => text!("{}…", &words[..cut]),
        None => words.into(),
    }
}

pub fn quoted(words: &str) -> Text {
    text!("“{}”", shortened(words, QUOTED_CHARACTERS))
}
