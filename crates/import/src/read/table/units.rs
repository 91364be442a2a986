//! The unit of a column of quantities. One that the header states is used; one in doubt is asked about.

use super::cells::Cells;
use super::header::{Header, multiple_in_title};
use super::roles::Role;
use crate::form::Trust;

const MULTIPLES: [(f64, &str, &str); 5] = [
    (1.0, "whole", "Whole units"),
    (0.01, "cents", "Cents"),
    (1e3, "thousands", "Thousands"),
    (1e6, "millions", "Millions"),
    (1e9, "billions", "Billions"),
];
const SPANS: [(f64, &str, &str); 6] = [
    (1.0, "hours", "Hours"),
    (1.0 / 60.0, "minutes", "Minutes"),
    (1.0 / 3600.0, "seconds", "Seconds"),
    (24.0, "days", "Days"),
    (1e3, "thousands", "Thousands of hours"),
    (1e6, "millions", "Millions of hours"),
];

impl Cells<'_> {
    pub fn header(&self, column: usize) -> Header {
        Header::new(&self.table.layout.heading(column))
    }

    /// What one of the column's amounts or token counts is worth. `id` names the choice.
    pub fn multiple(&mut self, id: &str, column: usize) -> f64 {
        let (header, role) = (self.header(column), self.table.roles[column]);
        let in_title = multiple_in_title(&self.table.layout.titles);
        let trust = match header.has_known_unit(role)
            && (header.multiple().is_some() || in_title.is_none())
        {
            true => Trust::Certain,
            false => Trust::Doubtful,
        };
        let proposal = header.multiple().or(in_title).unwrap_or(1.0);
        if trust == Trust::Certain && proposal == 1.0 && role != Role::Amount {
            return proposal;
        }
        let label = format!(
            "What is \"{}\" counted in?",
            self.table.layout.names[column]
        );
        self.form.choose(id, &label, &MULTIPLES, proposal, trust)
    }

    /// The hours in one of the column's numbers.
    pub fn hours_in_one(&mut self, column: usize) -> f64 {
        let header = self.header(column);
        let stated = header.hours().or(header.multiple()).unwrap_or(1.0);
        let offered = SPANS
            .iter()
            .find(|span| (span.0 / stated - 1.0).abs() < 1e-9);
        let trust = match offered.is_some() && header.has_known_unit(Role::GpuHours) {
            true => Trust::Certain,
            false => Trust::Doubtful,
        };
        let label = format!(
            "What is \"{}\" counted in?",
            self.table.layout.names[column]
        );
        let proposal = offered.map_or(1.0, |span| span.0);
        self.form
            .choose("time_unit", &label, &SPANS, proposal, trust)
    }
}
