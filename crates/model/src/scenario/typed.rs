//! Numbers as people type them: `7,150`, `$7150`, `8.2k`, `60%`, and `7.150,-` or `1,2 Mio.` where
//! the language writes them so.

use formula::{Input, Unit};

use super::decimal;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unreadable {
    Empty,
    NotANumber,
    /// Points and commas stand where the user's language does not put them.
    Separators,
    /// A lone separator could group thousands, giving this number, or could be a decimal mark.
    Ambiguous(f64),
}

/// The words for a multiple, and its power of ten.
const MULTIPLES: [(&[&str], i32); 3] = [
    (&["k", "tsd", "thousand"], 3),
    (&["m", "mn", "mio", "million"], 6),
    (&["b", "bn", "mrd", "billion"], 9),
];

/// The ways to write a unit of time, with its months.
const TIMES: [(&[&str], f64); 2] = [
    (&["months", "month", "mo"], 1.0),
    (&["years", "year", "yrs", "yr", "y"], 12.0),
];

/// In English and in German. Three letters or more of a name stand for it.
#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january januar jänner", "february februar", "march märz mrz", "april", "may mai", "june juni", "july juli",
    "august", "september", "october oktober", "november", "december dezember",
];

/// From 1 to 12, for a word in lower case.
pub fn month_named(word: &str) -> Option<u8> {
    let is_named =
        |names: &str| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word));
    (1..)
        .zip(MONTHS)
        .find_map(|(number, names)| is_named(names).then_some(number))
}

/// What was typed in an input's field. Its limits are not checked.
///
/// `decimal_mark` is the language's own: a point or a comma. `currency` holds the ways that the
/// currency may be written beside the number.
pub fn read(
    input: &Input,
    text: &str,
    decimal_mark: char,
    currency: &[&str],
) -> Result<f64, Unreadable> {
    let text = without_labels(text, &[&[input.suffix], currency].concat());
    let in_months = TIMES.iter().find_map(|(words, months)| {
        let number = words.iter().find_map(|word| text.strip_suffix(word))?;
        (input.unit == Unit::Months).then_some((number, months))
    });
    let (number, times) = in_months.unwrap_or((&text, &1.0));
    Ok(read_number(input, number, decimal_mark)? * times)
}

fn read_number(input: &Input, text: &str, decimal_mark: char) -> Result<f64, Unreadable> {
    if text.is_empty() {
        return Err(Unreadable::Empty);
    }
    let (sign, text) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    let is_in_number = |letter: char| letter.is_ascii_digit() || letter == '.' || letter == ',';
    let (digits, ending) = text.split_at(
        text.find(|letter| !is_in_number(letter))
            .unwrap_or(text.len()),
    );
    // German accounts write thousands as T€ or TEUR.
    let is_german_thousands = ending == "t" && decimal_mark == ',' && input.unit.is_money();
    let ending = if is_german_thousands { "k" } else { ending };
    let multiple = MULTIPLES
        .iter()
        .find(|(words, _)| words.contains(&ending.trim_end_matches('.')));
    let exponent = match multiple {
        Some((_, power)) => ["e", &(power - input.exponent).to_string()].concat(),
        // A dash stands for "and no cents".
        None if matches!(ending, "-" | "--") && digits.ends_with(decimal_mark) => String::new(),
        None if ending.is_empty() || ending.starts_with('e') => ending.into(),
        None => return Err(Unreadable::NotANumber),
    };
    let plain = with_point(digits, decimal_mark)?;
    let value = decimal::read(&[sign, &plain, &exponent].concat()).ok_or(Unreadable::NotANumber)?;

    let is_one_grouping = digits.matches(['.', ',']).count() == 1
        && plain.ends_with('.')
        && !digits.contains(decimal_mark);
    let is_seldom_thousands = !input.whole && input.usual_max < 1000.0;
    match is_one_grouping && is_seldom_thousands && ending.is_empty() {
        true => Err(Unreadable::Ambiguous(value)),
        false => Ok(value),
    }
}

fn without_labels(text: &str, labels: &[&str]) -> String {
    let mut text = squeeze(text);
    for label in labels.iter().map(|label| squeeze(label)) {
        if let Some(rest) = text.strip_prefix(&label).or(text.strip_suffix(&label)) {
            text = rest.into();
        }
    }
    text.retain(|letter| !"%$€£¥₹₩".contains(letter));
    text
}

/// Drops the spaces and apostrophes that some languages group digits with, and evens out case, minus
/// signs and times signs.
fn squeeze(text: &str) -> String {
    let is_kept =
        |letter: &char| !letter.is_whitespace() && !"'’\u{200e}\u{200f}".contains(*letter);
    let even = |letter: char| match letter {
        '−' | '–' | '—' => '-',
        '×' => 'x',
        _ => letter.to_ascii_lowercase(),
    };
    text.chars().filter(is_kept).map(even).collect()
}

/// Whether a number's whole part may be split into these groups.
/// India groups by twos before the last three.
pub fn is_grouping(groups: &[&str]) -> bool {
    let [first, middle @ .., last] = groups else {
        return true;
    };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && middle.iter().all(|group| matches!(group.len(), 2 | 3))
        && last.len() == 3
}

fn with_point(digits: &str, decimal_mark: char) -> Result<String, Unreadable> {
    let group_mark = if decimal_mark == ',' { '.' } else { ',' };
    let (whole, fraction) = digits.split_once(decimal_mark).unwrap_or((digits, ""));
    if fraction.contains(['.', ',']) {
        return Err(Unreadable::Separators);
    }
    let groups: Vec<&str> = whole.split(group_mark).collect();
    match groups[..] {
        _ if is_grouping(&groups) => {}
        // A lone point that cannot be grouping is a decimal point in any language.
        [_, _] if group_mark == '.' && whole == digits => return Ok(digits.into()),
        _ => return Err(Unreadable::Separators),
    }
    Ok([&groups.concat(), ".", fraction].concat())
}
