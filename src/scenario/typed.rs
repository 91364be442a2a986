//! Numbers as people type them: `7,150`, `$7150`, `8.2k`, `60%`, and `7.150,00` where the language writes it so.

use super::decimal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Empty,
    NotANumber,
    /// Points and commas stand where the user's language does not put them.
    Separators,
}

/// The words for a multiple; its exponent; and its exponent in a field that counts millions, where `190M` is 190.
const MULTIPLES: [(&[&str], [&str; 2]); 3] = [
    (&["k"], ["e3", "e3"]),
    (&["m", "mn", "mio"], ["e6", ""]),
    (&["b", "bn", "mrd"], ["e9", "e3"]),
];

/// `decimal_mark` is the language's own: a point or a comma. `labels` are the words that may stand beside the number
/// and mean nothing, such as the currency and the field's unit.
pub fn read(text: &str, decimal_mark: char, labels: &[&str]) -> Result<f64, Unreadable> {
    let mut text = squeeze(text);
    for label in labels
        .iter()
        .map(|label| squeeze(label))
        .filter(|label| !label.is_empty())
    {
        text = text
            .strip_prefix(&label)
            .or(text.strip_suffix(&label))
            .unwrap_or(&text)
            .into();
    }
    text.retain(|c| !"%$€£¥₹₩".contains(c));
    if text.is_empty() {
        return Err(Unreadable::Empty);
    }

    let (sign, text) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    let (digits, ending) = text.split_at(
        text.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',')
            .unwrap_or(text.len()),
    );
    let exponent = match MULTIPLES.iter().find(|(words, _)| words.contains(&ending)) {
        Some((_, exponents)) => {
            exponents[usize::from(labels.iter().any(|label| label.starts_with("M ")))]
        }
        None if ending.is_empty() || ending.starts_with('e') => ending,
        None => return Err(Unreadable::NotANumber),
    };
    decimal::read(&[sign, &with_point(digits, decimal_mark)?, exponent].concat())
        .ok_or(Unreadable::NotANumber)
}

/// Drops the spaces and apostrophes that some languages group digits with, and evens out case and minus signs.
fn squeeze(text: &str) -> String {
    let kept = text
        .chars()
        .filter(|c| !c.is_whitespace() && !"'’\u{200e}\u{200f}".contains(*c));
    kept.map(|c| {
        if c == '−' || c == '–' {
            '-'
        } else {
            c.to_ascii_lowercase()
        }
    })
    .collect()
}

/// Whether a number's whole part may be split into these groups. India groups by twos before the last three.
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
