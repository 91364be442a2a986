//! A map as CSV: x along the first line, y down the first column. It holds only ids and numbers.

use std::fmt::Write;

use model::whatif::Shown;

use super::engines::Map;
use super::job::{Job, Measure};

/// The lines of the file, one at a time, since the largest map makes hundreds of megabytes.
pub fn lines<'m>(job: &'m Job, shown: Shown, map: &'m Map) -> impl Iterator<Item = String> + 'm {
    let inputs = job.now.model;
    let corner = format!(
        "{} by {} (down) and {} (across)",
        shown.name().id,
        inputs[job.y.input].id,
        inputs[job.x.input].id
    );
    let header = line(corner, job.centres(job.x).into_iter().map(Some));
    let rows = job
        .centres(job.y)
        .into_iter()
        .enumerate()
        .map(move |(row, y)| match job.measure {
            // These are counts of samples, which f32 holds in full.
            Measure::Chance(..) => {
                let cells = &map.cells[row * map.grid..][..map.grid];
                line(
                    y.to_string(),
                    cells
                        .iter()
                        .map(|cell| Some((f64::from(*cell) * 1e4).round() / 1e4)),
                )
            }
            Measure::Value(_) => line(y.to_string(), job.exact_row(row).into_iter()),
        });
    std::iter::once(header).chain(rows)
}

/// A cell with no result is left empty.
fn line(mut line: String, values: impl Iterator<Item = Option<f64>>) -> String {
    for value in values {
        line.push(',');
        if let Some(value) = value {
            _ = write!(line, "{value}");
        }
    }
    line + "\r\n"
}
