//! What the report is written from.

use crate::form::Question;
use crate::problem::Stop;
use crate::records::Records;
use crate::screen::Amendment;
use model::scenario::Scenario;

use crate::doubt::{Decisions, Topic};
use crate::measure::Measures;
use crate::settings::Settings;

/// A file as the report sees it.
pub struct File<'a> {
    pub id: u32,
    pub name: &'a str,
    pub recalled: bool,
    pub is_answered: bool,
    pub amendments: &'a [Amendment],
    pub accepted: &'a [String],
    pub question: &'a Question,
    pub outcome: &'a Result<Records, Stop>,
}

pub struct Findings<'a> {
    pub measures: &'a Measures,
    pub settings: &'a Settings<'a>,
    pub decisions: &'a Decisions,
    pub refused_period: Option<Topic>,
    /// One for each calculator.
    pub scenarios: &'a [Scenario],
    /// The id of the calculator that the user came from.
    pub came_from: Option<&'a str>,
}
