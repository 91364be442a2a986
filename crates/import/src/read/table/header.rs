//! What a column's header says: a name, and often a unit that is part of its meaning.

use super::roles::{Column, Role};
use crate::metrics::squeezed;
use crate::read::{number, time};

/// Beside "power" or "utilization", these mean another part of the machine, or a limit.
const NOT_READINGS: [&str; 9] = [
    "mem", "cpu", "fan", "encod", "decod", "max", "limit", "cap", "energy",
];

/// The codes that a header may name in any letter case. Other three-letter words, such as "Tsd" or "net", are none.
const CURRENCIES: &str = "usd eur gbp jpy chf cad aud nzd sek nok dkk isk pln czk huf ron bgn uah rub inr cny rmb hkd \
    twd sgd krw myr thb idr php vnd ils aed sar qar zar ngn kes egp brl mxn ars clp";
const MULTIPLES: &[(f64, &str)] = &[
    (0.01, "cent cents pence"),
    (
        1e3,
        "k 000 000s 1000 1000s thousand thousands tsd tausend milliers miles migliaia teur tusd",
    ),
    (
        1e6,
        "m mm mn mio mil million millions millionen millones mtok mtokens",
    ),
    (1e9, "b bn bil billion billions mrd"),
];
const SPANS: &[(f64, &str)] = &[
    (1.0, "sekunden secondes segundos"),
    (60.0, "minuten minutos minuti"),
    (3600.0, "std stunden heures horas ore uren"),
    (86_400.0, "tage jours días giorni"),
];
/// Words in a unit that change nothing.
const FILLERS: &str =
    "in of net netto ex excl excluding vat tax total gpu gpus token tokens used billed s utc count";
/// A header with one of these is a price, not a quantity or an amount.
const RATES: &str = "per rate unit hourly pro par satz stundensatz einzelpreis";
/// An amount with one of these is second choice.
const WITH_TAX: &str = "vat tax gross brutto mwst ust tva ttc iva gst incl list";

pub struct Header {
    /// Letters and digits in lower case.
    pub whole: String,
    /// The same without `unit`.
    pub name: String,
    /// What stands in brackets, or a last word that is a currency, a multiple or a unit of time.
    pub unit: String,
    words: Vec<String>,
    has_slash: bool,
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

fn look_up(word: &str, table: &[(f64, &str)]) -> Option<f64> {
    let found = table.iter().find(|(_, names)| is_among(word, names));
    found.map(|(value, _)| *value)
}

/// In lower case. `kEUR` and `gpuMinutes` are two words each.
fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in text
        .replace("1,000", "1000")
        .replace("1.000", "1000")
        .chars()
    {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let spaced = spaced.to_lowercase().replace("t€", "teur");
    let words = spaced.split(|letter: char| !letter.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

fn seconds_in(word: &str) -> Option<f64> {
    time::seconds_in(word).or_else(|| look_up(word, SPANS))
}

/// `keur` and `musd`, where letter case does not part them.
fn multiple_in(word: &str) -> Option<f64> {
    let (prefix, rest) = word.split_at_checked(1)?;
    let is_prefixed = is_among(rest, CURRENCIES) && prefix != "b";
    look_up(word, MULTIPLES).or_else(|| look_up(prefix, MULTIPLES).filter(|_| is_prefixed))
}

/// The multiple that a title such as "All amounts in thousands" names.
pub fn multiple_in_title(title: &str) -> Option<f64> {
    let words = words_of(title);
    let mut after_in = words
        .iter()
        .skip_while(|word| *word != "in")
        .skip(1)
        .take(2);
    after_in.find_map(|word| multiple_in(word))
}

impl Header {
    pub fn new(text: &str) -> Self {
        let is_unit = |word: &str| {
            let word = word.to_lowercase();
            time::seconds_in(&word).is_some() || word == "utc" || is_among(&word, CURRENCIES)
        };
        let last_word = text
            .rsplit_once([' ', '_'])
            .filter(|(_, word)| is_unit(word));
        let (name, unit) = text
            .split_once(['[', '('])
            .or(last_word)
            .unwrap_or((text, ""));
        Self {
            whole: squeezed(text).collect(),
            name: squeezed(name).collect(),
            unit: unit.trim_matches([' ', ']', ')']).into(),
            words: words_of(text),
            has_slash: text.contains('/'),
        }
    }

    pub fn currency(&self) -> Option<[u8; 3]> {
        let code = self.words.iter().find_map(|word| {
            let code = word.get(word.len().checked_sub(3)?..)?;
            let is_code = word.len() == 3 || multiple_in(word).is_some();
            (is_code && is_among(code, CURRENCIES)).then(|| code.to_uppercase())
        });
        let symbol = self
            .unit
            .trim_matches(|letter: char| letter.is_lowercase() || " 0'TKM".contains(letter));
        let symbol = Some(symbol).filter(|symbol| !symbol.chars().all(char::is_alphabetic));
        number::currency(code.as_deref().or(symbol)?)
    }

    /// Thousands, millions or cents.
    pub fn multiple(&self) -> Option<f64> {
        self.words.iter().skip(1).find_map(|word| multiple_in(word))
    }

    /// The hours in one of the column's numbers, if it names a unit of time. "GPU hours (k)" gives a thousand.
    pub fn hours(&self) -> Option<f64> {
        if self.is_daily_hours() {
            return Some(1.0);
        }
        let is_span = |word: &&String| *word != "s" || self.unit == "s";
        let mut spans = self
            .words
            .iter()
            .filter(is_span)
            .filter_map(|word| Some((word, seconds_in(word)?)));
        let first = spans.clone().next();
        let (word, seconds) = spans.rfind(|(word, _)| *word != "m").or(first)?;
        let multiple = self.multiple().filter(|_| word != "m");
        Some(seconds / 3600.0 * multiple.unwrap_or(1.0))
    }

    /// Whether every word of the unit is understood, for a quantity of this role.
    pub fn has_known_unit(&self, role: Role) -> bool {
        words_of(&self.unit).iter().all(|word| match role {
            _ if is_among(word, FILLERS) => true,
            // Minutes or millions.
            Role::GpuHours if word == "m" => false,
            Role::GpuHours => seconds_in(word).or(multiple_in(word)).is_some(),
            Role::Amount => is_among(word, CURRENCIES) || multiple_in(word).is_some(),
            _ => multiple_in(word).is_some(),
        })
    }

    pub fn is_only_a_unit(&self) -> bool {
        let is_unit = |word: &String| {
            is_among(word, CURRENCIES)
                || word == "in"
                || multiple_in(word).or(seconds_in(word)).is_some()
        };
        self.words.iter().all(is_unit)
    }

    pub fn says(&self, list: &str) -> bool {
        self.words.iter().any(|word| is_among(word, list))
    }

    pub fn is_daily_hours(&self) -> bool {
        self.says("hours hrs") && self.says("day daily")
    }

    /// The rank of this header among the column's plain names. A unit that is not understood makes it no longer plain.
    pub fn plain_rank(&self, column: &Column) -> Option<usize> {
        let mut names = column.plain.split_whitespace();
        let rank = names.position(|name| name == self.whole || name == self.name)?;
        (!column.role.is_quantity() || self.has_known_unit(column.role)).then_some(rank)
    }

    pub fn hint_rank(&self, column: &Column) -> Option<usize> {
        let is_ruled_out = match column.role {
            Role::Metric(_) => NOT_READINGS.iter().any(|word| self.whole.contains(word)),
            Role::GpuHours if self.is_daily_hours() => false,
            role if role.is_quantity() => {
                self.says(RATES) || (self.has_slash && !self.unit.contains('/'))
            }
            _ => false,
        };
        let mut hints = column.hints.split_whitespace();
        let rank = hints.position(|hint| self.whole.contains(hint) && !is_ruled_out)?;
        let is_taxed = column.role == Role::Amount
            && self.says(WITH_TAX)
            && !self.says("ex excl excluding before net");
        Some(rank + usize::from(is_taxed) * column.hints.len())
    }
}
