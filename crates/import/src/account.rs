//! What became of every row of a file.
//!
//! A reader does not loop over its rows: it is handed each one and must return its [`Fate`]. The counts are private
//! and only move together, so rows read always equal rows used plus rows left out, and so does the money.

use crate::doubt::{Kind, MATERIAL};

/// How many of the rows behind a reason are kept for the user to see.
const ROWS_SHOWN: usize = 50;

#[must_use]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Used,
    /// An empty line or a rule, which is no row at all.
    Blank,
    LeftOut(&'static Reason),
}

/// Why rows are not used. Each reader declares its own.
#[derive(Debug, PartialEq)]
pub struct Reason {
    /// Completes "Left out: …", and identifies the reason.
    pub words: &'static str,
    /// The warning to raise if the rows could move a figure. `None` if they hold nothing that is missing.
    pub concern: Option<Kind>,
    /// Whether the reader asks `Form::leaves_out`, so that the user can put the rows back.
    pub reversible: bool,
}

impl Reason {
    pub const fn harmless(words: &'static str) -> Self {
        Self {
            words,
            concern: None,
            reversible: false,
        }
    }

    /// For rows that may hold GPU time or money.
    pub const fn doubtful(words: &'static str) -> Self {
        Self {
            concern: Some(Kind::LeftOut),
            ..Self::harmless(words)
        }
    }

    pub const fn cut_off(words: &'static str) -> Self {
        Self {
            concern: Some(Kind::CutOff),
            ..Self::harmless(words)
        }
    }

    pub const fn reversible(self) -> Self {
        Self {
            reversible: true,
            ..self
        }
    }
}

pub const NOT_DATA: Reason =
    Reason::harmless("rows that hold no data, such as repeated headers and notes");
pub const TORN_END: Reason = Reason::cut_off("a last row that is cut off");
pub const OUTSIDE_PERIOD: Reason = Reason::harmless("rows outside the period that you set");
pub const UNWANTED: Reason = Reason::harmless("rows that you chose to leave out").reversible();

/// What an account counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Counted {
    #[default]
    Rows,
    Jobs,
    Requests,
    Samples,
}

impl Counted {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rows => "Rows",
            Self::Jobs => "Jobs",
            Self::Requests => "Requests",
            Self::Samples => "Samples",
        }
    }

    /// Whether each weighs about as much as the next. One job or one charge may outweigh all the others.
    fn are_alike(self) -> bool {
        matches!(self, Self::Requests | Self::Samples)
    }
}

/// A row as the user would find it in the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    /// Zero where the format has no lines.
    pub line: u64,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub rows: u64,
    pub money: f64,
}

#[derive(Clone, Debug)]
pub struct LeftOut {
    pub reason: &'static Reason,
    pub tally: Tally,
    /// The first few.
    pub quotes: Vec<Quote>,
    /// The amounts without their signs, so that a charge and a credit do not hide each other.
    at_stake: f64,
    rows_without_money: u64,
}

/// A doubt about a file as a whole, as opposed to rows that were left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub kind: Kind,
    pub words: String,
    /// A row that was used, and that the user may prefer to leave out.
    pub line: Option<u64>,
}

#[derive(Clone, Debug, Default)]
pub struct Account {
    pub format: &'static str,
    pub counted: Counted,
    /// Cautions that no choice can settle.
    pub warnings: Vec<String>,
    pub assumptions: Vec<String>,
    used: u64,
    money_used: f64,
    left_out: Vec<LeftOut>,
    flaws: Vec<Flaw>,
}

impl Account {
    pub fn new(format: &'static str, counted: Counted) -> Self {
        Self {
            format,
            counted,
            ..Self::default()
        }
    }

    /// Enters one row. `quote` is called only for the first few of each reason.
    #[inline]
    pub fn enter(&mut self, fate: Fate, quote: impl FnOnce() -> Quote) {
        match fate {
            Fate::Used => self.used += 1,
            Fate::Blank => {}
            Fate::LeftOut(reason) => self.set_aside(reason, None, quote),
        }
    }

    /// Enters one row that holds an amount of money.
    pub fn enter_charge(&mut self, fate: Fate, amount: f64, quote: impl FnOnce() -> Quote) {
        match fate {
            Fate::LeftOut(reason) => self.set_aside(reason, Some(amount), quote),
            Fate::Blank => {}
            Fate::Used => {
                self.used += 1;
                self.money_used += amount;
            }
        }
    }

    /// Leaves out a row that was entered as used, once later rows have shown what it is.
    pub fn withdraw(&mut self, reason: &'static Reason, amount: Option<f64>, quote: Quote) {
        self.used -= 1;
        self.money_used -= amount.unwrap_or(0.0);
        self.set_aside(reason, amount, || quote);
    }

    /// Raises a warning about the whole file. The user settles it by accepting or removing the file.
    pub fn doubt(&mut self, kind: Kind, words: impl Into<String>) {
        self.flaws.push(Flaw {
            kind,
            words: words.into(),
            line: None,
        });
    }

    /// Raises a warning about a row that was used.
    pub fn doubt_row(&mut self, kind: Kind, words: String, line: u64) {
        let line = Some(line);
        if !self.flaws.iter().any(|flaw| flaw.line == line) {
            self.flaws.push(Flaw { kind, words, line });
        }
    }

    /// Takes back a warning that another file has settled.
    pub fn trust(&mut self, words: &str) {
        self.flaws.retain(|flaw| flaw.words != words);
    }

    /// Takes back the warning about a row that has proved sound.
    pub fn trust_row(&mut self, kind: Kind, line: u64) {
        self.flaws
            .retain(|flaw| (flaw.kind, flaw.line) != (kind, Some(line)));
    }

    #[cold]
    fn set_aside(
        &mut self,
        reason: &'static Reason,
        amount: Option<f64>,
        quote: impl FnOnce() -> Quote,
    ) {
        let entry = self.entry(reason);
        entry.tally.rows += 1;
        match amount {
            Some(amount) => {
                entry.tally.money += amount;
                entry.at_stake += amount.abs();
            }
            None => entry.rows_without_money += 1,
        }
        if entry.quotes.len() < ROWS_SHOWN {
            entry.quotes.push(quote());
        }
    }

    fn entry(&mut self, reason: &'static Reason) -> &mut LeftOut {
        let known = self
            .left_out
            .iter()
            .position(|entry| entry.reason == reason);
        let position = known.unwrap_or_else(|| {
            self.left_out.push(LeftOut {
                reason,
                tally: Tally::default(),
                quotes: Vec::new(),
                at_stake: 0.0,
                rows_without_money: 0,
            });
            self.left_out.len() - 1
        });
        &mut self.left_out[position]
    }

    pub fn used(&self) -> Tally {
        Tally {
            rows: self.used,
            money: self.money_used,
        }
    }

    pub fn read(&self) -> Tally {
        self.left_out.iter().fold(self.used(), |sum, entry| Tally {
            rows: sum.rows + entry.tally.rows,
            money: sum.money + entry.tally.money,
        })
    }

    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    pub fn count_of(&self, reason: &Reason) -> u64 {
        let entry = self.left_out.iter().find(|entry| entry.reason == reason);
        entry.map_or(0, |entry| entry.tally.rows)
    }

    pub fn flaws(&self) -> &[Flaw] {
        &self.flaws
    }

    /// Whether a single row could move a figure by more than [`MATERIAL`].
    pub fn one_row_matters(&self) -> bool {
        !self.counted.are_alike() || MATERIAL * (self.used as f64) < 1.0
    }

    /// The warning that these rows raise, if they could move a figure by more than [`MATERIAL`].
    pub fn concern(&self, entry: &LeftOut) -> Option<Kind> {
        let is_material = if self.counted.are_alike() {
            entry.tally.rows as f64 > MATERIAL * self.used as f64
        } else {
            entry.rows_without_money > 0 || entry.at_stake > MATERIAL * self.money_used.abs()
        };
        entry.reason.concern.filter(|_| is_material)
    }
}

pub const TOTALS: Reason = Reason::harmless("totals rows").reversible();
