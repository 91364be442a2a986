//! Round ends for sliders and axes.

use formula::Input;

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
    let end = if value > input.usual_max || is_far_below {
        round_up(value * 2.0)
    } else {
        input.usual_max
    };
    (input.min, end.min(input.max))
}

/// About how many stops a slider has.
const STOPS: f64 = 150.0;
/// A slider reaches for a flip point up to this many times its usual length.
const REACH: f64 = 3.0;

/// A slider's ends and its step. Every stop is a round value within the input's limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    pub min: f64,
    pub max: f64,
    pub step: f64,
}

impl Slider {
    pub fn new(input: &Input, value: f64, flip: Option<f64>) -> Self {
        let (_, usual_end) = usual_span(input, value);
        let beyond = flip.filter(|flip| (usual_end..usual_end * REACH).contains(flip));
        let max = beyond.map_or(usual_end, |flip| round_up(flip * 1.05).min(input.max));
        let step = round_up((max - input.min) / STOPS).max(if input.whole { 1.0 } else { 0.0 });
        Self {
            min: (input.lowest() / step).ceil() * step + 0.0,
            max,
            step,
        }
    }

    /// How far along it a value lies, from 0 to 100.
    pub fn position(&self, value: f64) -> f64 {
        within(
            100.0 * (value - self.min) / (self.max - self.min),
            0.0,
            100.0,
        )
    }
}

/// `f64::clamp` for the page: that one can print its limits in a panic, which takes 10 KB of the size budget.
pub fn within(value: f64, low: f64, high: f64) -> f64 {
    value.max(low).min(high)
}
