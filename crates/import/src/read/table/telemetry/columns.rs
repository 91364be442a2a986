//! The columns of a table that hold readings, and what their headers say of each series.

use std::collections::HashMap;

use crate::form::Trust;
use crate::metrics::Metric;
use crate::read::labels::Labels;
use crate::read::table::cells::Cells;
use crate::read::table::header::Header;
use crate::read::table::names::metric_in;
use crate::read::table::roles::Role;

/// A column of readings.
pub struct Readings {
    pub column: usize,
    /// `None` in a long table, where each row names its metric.
    pub metric: Option<Metric>,
    /// What the header says of the series.
    pub labels: Labels,
}

/// The columns of readings, and whether their headers tell GPUs apart.
pub fn readings(cells: &mut Cells) -> (Vec<Readings>, bool) {
    let (table, names) = (cells.table, &cells.table.layout.names);
    let is_long = table.column(Role::MetricName).is_some();
    let columns =
        table.columns(|role| matches!(role, Role::Metric(_)) || (role == Role::Value && is_long));
    let metric = |column: usize| {
        if let Role::Metric(metric) = table.roles[column] {
            Some(metric)
        } else {
            None
        }
    };
    // `power.draw` and `power.draw.average` are two names for one GPU's reading, not two GPUs.
    let bare_name = |column: usize| {
        let name = &names[column];
        (!name.contains('{') && metric_in(name).is_some()).then(|| Header::new(name).name)
    };
    let is_synonym = |column: usize| {
        let differs = |earlier| {
            bare_name(earlier)
                .zip(bare_name(column))
                .is_some_and(|(a, b)| a != b)
        };
        let first = columns
            .iter()
            .find(|&&earlier| metric(earlier) == metric(column));
        first.is_some_and(|&first| differs(first))
    };
    let columns: Vec<_> = columns
        .iter()
        .copied()
        .filter(|&it| !is_synonym(it))
        .collect();
    let mut counts = HashMap::new();
    columns
        .iter()
        .for_each(|&column| *counts.entry(metric(column)).or_insert(0) += 1);
    let wide = counts.len() < columns.len()
        || columns.iter().any(|&column| names[column].contains('{'))
        || (names.len() == 2 && names[0] == "Time" && metric_in(&names[1]).is_none());

    let mut sorted: Vec<_> = columns.iter().map(|&column| &names[column]).collect();
    sorted.sort();
    let repeated = sorted
        .windows(2)
        .find(|pair| pair[0] == pair[1])
        .map(|pair| pair[0]);
    let separate = repeated.is_some_and(|name| {
        let options = [
            (false, "one", "One GPU, split over several series"),
            (true, "several", "Different GPUs"),
        ];
        let label = format!("More than one column is called \"{name}\". What are they?");
        cells.form.choose(
            "same_name",
            &label,
            &options,
            metric_in(name).is_some(),
            Trust::Doubtful,
        )
    });
    let describe = |column: usize| {
        let name = &names[column];
        let mut labels = Labels::default();
        match Labels::parse(name) {
            _ if !wide => {}
            Some((written, "")) if name.contains('{') && !separate => labels = written,
            _ if separate => labels.add("gpu", &format!("{name} ({column})")),
            // With several metrics side by side, only the number in "gpu0_power" names the GPU.
            _ if counts.len() > 1 => labels.add(
                "gpu",
                &name.replace(|letter: char| !letter.is_ascii_digit(), ""),
            ),
            _ => labels.add("gpu", name),
        }
        Readings {
            column,
            metric: metric(column),
            labels,
        }
    };
    (columns.iter().copied().map(describe).collect(), wide)
}
