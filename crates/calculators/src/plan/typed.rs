//! Words that a cell takes in place of a number, typed or pasted: a date, a batch's name, yes or no.

use formula::{InputRef, Text, Unit, text};
use model::scenario::Scenario;
use model::scenario::typed::month_named;

use super::PLAN;

/// The whole number that words stand for in a cell, as it would be typed.
pub fn number_for(scenario: &Scenario, input: InputRef, text: &str) -> Option<String> {
    let (plan, text) = (&PLAN.0, text.trim());
    let number = if plan.is_a_month(input) {
        calendar_month(text)? - plan.terms.calendar_in(scenario, 0.0) as i32
    } else if plan.names_a_batch(input) {
        batch_called(scenario, text)? as i32
    } else if scenario.input(input).unit == Unit::Switch {
        let meanings = [["no", "n", "false", "evenly"], ["yes", "y", "true", "last"]];
        let is_said = |word: &&str| word.eq_ignore_ascii_case(text);
        meanings
            .iter()
            .position(|words| words.iter().any(is_said))? as i32
    } else {
        return None;
    };
    Some(number.to_string())
}

/// For a cell that takes words, when its text is at fault.
pub fn what_to_type(scenario: &Scenario, input: InputRef) -> Option<Text> {
    let (plan, declared) = (&PLAN.0, scenario.input(input));
    if plan.is_a_month(input) {
        let [first, last, one] =
            [declared.min, declared.max, 1.0].map(|month| plan.terms.date_in(scenario, month));
        return Some(text!(
            "Type a month from {first} to {last}, or its number: 1 is {one}."
        ));
    }
    plan.names_a_batch(input)
        .then(|| "Type a batch’s name, or its number.".into())
}

/// A batch's number comes before another's name.
fn batch_called(scenario: &Scenario, text: &str) -> Option<usize> {
    let all = PLAN.0.batches.iter().map(|batch| batch.inputs.row);
    let mut rows = all.filter(|row| scenario.has(row.handle) && !text.is_empty());
    let numbered = rows.clone().find(|row| text.parse() == Ok(row.number));
    let named = rows.find(|row| {
        let name = scenario.row_name(row.handle).trim();
        [name, row.label, &row.title(name)]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(text))
    });
    Some(numbered.or(named)?.number)
}

/// "2027-03", "2027-03-01", "3/2027", "1.3.2027", "March 2027" or "Mar-27", as a [`Unit::Calendar`].
fn calendar_month(text: &str) -> Option<i32> {
    let text = text.to_ascii_lowercase();
    let parts = text
        .split(['-', '/', '.', ' ', '\u{a0}'])
        .filter(|part| !part.is_empty());
    let (year, month) = match Vec::from_iter(parts)[..] {
        [year, month] | [year, month, _] if year.len() == 4 && year.parse::<u16>().is_ok() => {
            (year, month)
        }
        [month, year] => (year, month),
        // With slashes, either might be the day.
        [_, month, year] if text.contains('.') => (year, month),
        _ => return None,
    };
    let named = month_named(month);
    let century = if named.is_some() && year.len() == 2 {
        2000
    } else {
        0
    };
    let (year, month) = (
        century + i32::from(year.parse::<u16>().ok()?),
        i32::from(named.or(month.parse().ok())?),
    );
    ((1900..2200).contains(&year) && (1..=12).contains(&month)).then(|| 12 * year + month - 1)
}
