//! Logs whose times were cut to the minute. Of the readings at one time only the largest counts, which overstates use.

use crate::doubt::MATERIAL;
use crate::records::Series;
use crate::samples::merge;

pub const WARNING: &str = "A GPU has several readings at one time, and only the largest counts, so its use is \
    overstated. If the times have lost their seconds, as when a spreadsheet saves a log, drop the original instead.";

pub fn hides_readings(series: &Series) -> bool {
    let mut hidden = 0;
    merge([&series.samples], |points| {
        let largest = points.iter().map(|point| point.value).max();
        hidden += points.iter().filter(|it| Some(it.value) < largest).count();
    });
    hidden as f64 > MATERIAL * series.samples.count() as f64
}
