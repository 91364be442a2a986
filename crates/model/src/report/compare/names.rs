//! What to call a row that several scenarios may have named.

use formula::RowRef;

use crate::scenario::Scenario;

/// A row's titles in the scenarios that use it and have named it: only one, if they agree.
pub fn titles(scenarios: &[&Scenario], row: RowRef) -> Vec<String> {
    let named = scenarios
        .iter()
        .filter(|it| it.has(row) && !it.row_name(row).trim().is_empty());
    let mut titles = Vec::from_iter(named.map(|it| it.row_title(row)));
    titles.dedup();
    titles
}

/// A label with the name of its row, unless the scenarios disagree on that.
pub fn label_among(scenarios: &[&Scenario], label: &str, row: Option<RowRef>) -> String {
    let Some(row) = row else {
        return label.into();
    };
    match &titles(scenarios, row)[..] {
        [title] => label.replacen(scenarios[0].calculator.model.row(row).label, title, 1),
        _ => label.into(),
    }
}
