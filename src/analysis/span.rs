//! Round ends for sliders and axes.

use crate::formula::Input;

/// The least of 1, 2 and 5 times a power of ten that is at least `value`, which is above zero.
pub fn round_up(value: f64) -> f64 {
    let power = 10f64.powf(value.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|leading| leading * power)
        .into_iter()
        .find(|round| *round >= value * (1.0 - 1e-9))
        .unwrap_or(10.0 * power)
}

/// The stretch of an input worth showing around `value`.
pub fn usual_span(input: &Input, value: f64) -> (f64, f64) {
    let is_far_below = input.unit.is_money() && value > 0.0 && value < input.usual_max / 20.0;
    let end = if value > input.usual_max || is_far_below { round_up(value * 2.0) } else { input.usual_max };
    (input.min, end.min(input.max))
}
