//! What the page and the import worker say to each other. The page sends what the user did, and draws the [`Screen`]
//! that comes back; it knows nothing of formats or measures.

mod action;
mod doubt;

pub use action::{Action, Amendment, Answers, Overlap, Topic, Unlabelled};
use charges::Usage;
pub use doubt::{Choice, Doubt, Kind};
use formula::Text;
use model::report::Section;
use model::scenario::Proposal;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub action: Action,
    /// From the last screen, for a worker that has just started.
    pub checkpoint: String,
    /// From the last screen of any visit.
    pub remembered: String,
    pub decimal_comma: bool,
    /// While charges are on screen, the id of their grouping. It is empty for the usual one.
    pub charges_by: Option<String>,
    /// The id of the calculator that the user came from.
    pub came_from: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Empty,
    Asking,
    Done,
    Error,
}

impl Stage {
    /// The value of the page's `data-import` hook.
    pub fn hook(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Asking => "asking",
            Self::Done => "done",
            Self::Error => "error",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub stage: Stage,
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
    /// What the files call their GPUs.
    pub gpu_names: Vec<String>,
    /// The first is the next step.
    pub offers: Vec<Offer>,
    pub details: Vec<Section>,
    pub can_be_charged: bool,
    /// Only if the request was for charges.
    pub usage: Option<Usage>,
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
    /// The calculator's.
    pub question: String,
    pub currency: String,
    /// The verdict, or why there is none yet.
    pub lead: Text,
    /// The prices that are still an example's. They are set like any setting.
    pub prices: Vec<Field>,
    pub cautions: Vec<Text>,
    pub preview: Vec<Section>,
    /// `None` if no input could take its measure.
    pub proposal: Option<Proposal>,
}
