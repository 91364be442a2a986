//! What the page and the import worker say to each other. The page sends what the user did, and draws the [`Screen`]
//! that comes back; it knows nothing of formats or measures.

use serde::{Deserialize, Serialize};

use crate::calendar::Period;
use crate::doubt::{Doubt, Overlap, Topic, Unlabelled};
pub use crate::form::Amendment;
use gpu_breakeven::report::{Section, Table, Text};
use gpu_breakeven::scenario::{Currency, Scenario, Source};

/// A value for each of some fields, by id.
pub type Answers = Vec<(String, String)>;

/// A file's id is its place among all that were ever dropped on the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Show,
    /// Takes this file and all later ones.
    Add(u32),
    TrySample,
    /// Accepts the question's proposal, with these corrections.
    Confirm(Answers),
    /// Leaves the question unanswered.
    Dismiss,
    Review(u32),
    Remove(u32),
    Set(String, String),
    /// With `None`, the period is inferred again.
    SetPeriod(Topic, Option<Period>),
    /// The first and the last day, as a date field gives them.
    TypePeriod(Topic, String, String),
    AcceptPeriod(Topic),
    CountUnlabelled(Unlabelled),
    /// What this file does to the earlier ones that it overlaps.
    Combine(u32, Overlap),
    Amend(u32, Amendment),
    /// Settles the warning with these words, and leaves the file's figures as they are.
    Accept(u32, String),
    /// Takes back all that is listed in [`Screen::decided`].
    Reopen,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub action: Action,
    /// From the last screen, for a worker that has just started.
    pub checkpoint: String,
    /// From the last screen of any visit.
    pub remembered: String,
    /// Each calculator's currency and values, in order.
    pub scenarios: Vec<(String, Vec<f64>)>,
    pub decimal_comma: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    /// `empty`, `asking`, `done` or `error`.
    pub stage: String,
    /// The files and settings, so that the page can bring a stopped worker back to where it was.
    pub checkpoint: String,
    /// Confirmed answers, for the page to keep between visits.
    pub remembered: String,
    pub files: Vec<ListedFile>,
    pub settings: Vec<Field>,
    pub errors: Vec<Section>,
    pub question: Option<Prompt>,
    /// The currency of every figure here, other than those of an offer.
    pub currency: String,
    pub headline: Text,
    /// They stand above the figures.
    pub warnings: Vec<Doubt>,
    /// How the user has settled earlier warnings, and which rows they put back.
    pub decided: Vec<String>,
    pub periods: Vec<PeriodField>,
    pub summary: Vec<Section>,
    /// The first is the next step.
    pub offers: Vec<Offer>,
    pub details: Vec<Section>,
    pub months: Option<Table>,
    /// "How do I get this file?"
    pub help: Prompt,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedFile {
    pub id: u32,
    pub name: String,
    pub about: Text,
    pub can_review: bool,
    pub left_out: Vec<LeftOutRows>,
}

/// The rows behind one reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOutRows {
    /// The reason, the number of rows and their money.
    pub title: Text,
    /// The first few.
    pub rows: Vec<QuotedRow>,
    /// What the user can do, or why the rows are not all shown.
    pub note: String,
    pub put_back: Option<Action>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuotedRow {
    pub text: String,
    pub put_back: Option<Action>,
}

/// The period of one kind of data, which the user may set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PeriodField {
    pub topic: Topic,
    /// The kind of data, its period and where that came from.
    pub label: String,
    /// The first and the last day. Empty without dates.
    pub days: [String; 2],
    pub is_set: bool,
    /// Why the typed period is not used.
    pub fault: String,
}

/// Some choices, and what explains them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub sections: Vec<Section>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub id: String,
    pub label: String,
    pub help: String,
    /// Each option's value and wording. With none, a number is typed.
    pub options: Vec<(String, String)>,
    pub value: String,
    /// Why the typed value is not used.
    pub fault: Text,
    /// Unlikely to need a change, so it is folded away.
    pub minor: bool,
}

/// What the measures would do to one calculator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub calculator: String,
    pub currency: String,
    pub preview: Vec<Section>,
    /// To be edited in this order: the input, its value, and its file, period and coverage. A value that the user
    /// typed has none of those.
    pub changes: Vec<(usize, f64, Option<String>)>,
}

impl Offer {
    pub fn applied_to(&self, scenario: &Scenario) -> Scenario {
        let mut applied = scenario.clone();
        applied.currency = Currency::parse(&self.currency).unwrap_or_default();
        for (input, value, origin) in &self.changes {
            // The worker has made the same edits to the same values, so none is refused.
            applied
                .edit(
                    *input,
                    *value,
                    origin.clone().map_or(Source::Typed, Source::Measured),
                )
                .ok();
        }
        applied
    }
}
