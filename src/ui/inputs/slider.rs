//! A slider whose track shows where the answer is yes, where it is no, and where it flips.

use leptos::prelude::*;

use super::field::Field;
use crate::analysis::flips::Flips;
use crate::analysis::span::Slider;
use crate::report::messages::with_suffix;
use crate::scenario::decimal;
use crate::ui::html::{Content, effect, el, find};

pub fn view(field: Field, flips: Memo<Option<Flips>>) -> AnyView {
    let Field {
        app, index, input, ..
    } = field;
    let slid_to = StoredValue::new(f64::NAN);
    let scale = Memo::new(move |before: Option<&Slider>| {
        let value = field.value();
        let fitted = Slider::new(
            input,
            value,
            flips.read().as_ref().and_then(|flips| flips.nearest(value)),
        );
        // The scale holds still under the user's thumb.
        before
            .copied()
            .filter(|_| slid_to.get_value() == value)
            .unwrap_or(fitted)
    });
    let slide = move |position: String| {
        if let Some(value) = decimal::read(&position) {
            slid_to.set_value(value);
            app.drafts.choose(index, value);
        }
    };
    // A range input clamps its value to its ends, so these must be set in this order.
    effect(move || {
        let (Slider { min, max, step }, value) = (scale.get(), field.value());
        if let Some(element) = find::<web_sys::HtmlInputElement>(&field.id("#slider")) {
            element.set_min(&attribute(min));
            element.set_max(&attribute(max));
            element.set_step(&attribute(step));
            element.set_value(&decimal::write(value));
        }
    });
    el("input")
        .attr("type", "range")
        .attr("id", &field.id("slider"))
        .attr("aria-label", &[input.label, ", slider"].concat())
        .bind("aria-valuetext", move || {
            Some(app.renderer().written(&with_suffix(input, field.value())))
        })
        .bind_style("--track", move || {
            flips
                .read()
                .as_ref()
                .map_or("initial".into(), |flips| track(&scale.get(), flips))
        })
        .on_value("input", slide)
        .on("blur", move |_| app.drafts.settle(index))
        .done()
}

/// Without the last bits of rounding, which the browser would carry into every stop.
fn attribute(value: f64) -> String {
    js_sys::Number::from(value)
        .to_precision(12)
        .map(String::from)
        .unwrap_or_default()
}

/// A background with a tick at each flip point, over the colours of yes and no.
fn track(scale: &Slider, flips: &Flips) -> String {
    let colour = |yes| {
        if yes {
            "var(--good-track)"
        } else {
            "var(--bad-track)"
        }
    };
    let mut yes = flips.is_yes_at(scale.min);
    let (mut ticks, mut stops) = (String::new(), String::from(colour(yes)));
    for point in flips
        .points
        .iter()
        .filter(|point| (scale.min..=scale.max).contains(point))
    {
        let share = decimal::write(scale.position(*point) / 100.0);
        // The thumb's centre stops half its width short of each end.
        let at = [
            "calc(var(--thumb) / 2 + (100% - var(--thumb)) * ",
            &share,
            ")",
        ]
        .concat();
        ticks += &[
            "linear-gradient(var(--ink) 0 0) ",
            &at,
            " 50% / 2px 14px no-repeat,",
        ]
        .concat();
        yes = !yes;
        stops += &[" ", &at, ",", colour(yes), " 0"].concat();
    }
    [
        &ticks,
        "linear-gradient(90deg,",
        &stops,
        ",",
        colour(yes),
        ") 0 50% / 100% 6px no-repeat",
    ]
    .concat()
}
