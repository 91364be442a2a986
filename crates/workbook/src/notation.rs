//! How the reader's page writes money.
//!
//! Excel shows a cell's number with the reader's own separators, but leaves words alone. Figures inside words must
//! use the same ones, or a German reader would take "7,150" for a little over seven.

use formula::Figure;
use model::report::digits::english;

#[derive(Clone, Debug, PartialEq)]
pub struct Notation {
    /// What stands before an amount of money, and after it.
    pub before: String,
    pub after: String,
    group: String,
    decimal: String,
}

impl Notation {
    /// `example` is an amount in the millions, with its cents, such as "1.234.567,50 €".
    pub fn like(example: &str) -> Self {
        let between: Vec<&str> = example.split(char::is_numeric).collect();
        let mut marks = between[1..between.len().max(2) - 1]
            .iter()
            .filter(|mark| !mark.is_empty());
        Self {
            before: between[0].into(),
            after: between[between.len() - 1].into(),
            group: marks.clone().next().unwrap_or(&",").to_string(),
            decimal: marks.next_back().unwrap_or(&".").to_string(),
        }
    }

    pub fn write(&self, figure: &Figure) -> String {
        let is_money = figure.unit.is_money() && figure.value.is_some();
        let local =
            english(figure, "¤")
                .chars()
                .fold(String::new(), |local, letter| match letter {
                    '¤' => local + &self.before,
                    ',' => local + &self.group,
                    '.' => local + &self.decimal,
                    other => local + other.encode_utf8(&mut [0; 4]),
                });
        local + if is_money { &self.after } else { "" }
    }

    /// An Excel number format for money, around one for its digits.
    pub fn money_format(&self, digits: &str) -> String {
        let literal = |words: &str| {
            if words.is_empty() {
                String::new()
            } else {
                format!("\"{words}\"")
            }
        };
        [literal(&self.before), digits.into(), literal(&self.after)].concat()
    }
}
