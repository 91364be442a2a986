//! A slider whose track shows where the answer is yes, where it is no, and where it flips.

use document::Action;
use formula::Input;
use leptos::html;
use leptos::prelude::*;
use model::analysis::flips::Flips;
use model::analysis::span::Slider as Scale;
use model::report::messages::with_suffix;
use model::scenario::decimal;

use crate::app::use_app;
use crate::open::use_open;
use crate::report::written;

#[component]
pub fn Slider(input: &'static Input, flips: Memo<Option<Flips>>) -> impl IntoView {
    let (app, open) = (use_app(), use_open());
    let value = Memo::new(move |_| open.later.scenario.read()[input.handle].value);
    let slid_to = StoredValue::new(None);
    let scale = Memo::new(move |before: Option<&Scale>| {
        let value = value.get();
        let flip = flips.read().as_ref().and_then(|flips| flips.nearest(value));
        // The scale holds still under the user's thumb.
        let held = before
            .copied()
            .filter(|_| slid_to.get_value() == Some(value));
        held.unwrap_or_else(|| Scale::new(input, value, flip))
    });
    let slide = move |event| {
        if let Some(value) = decimal::read(&event_target_value(&event)) {
            slid_to.set_value(Some(value));
            app.dispatch(Action::Slide(input.handle, value));
        }
    };
    let element = NodeRef::<html::Input>::new();
    // A range input clamps its value to its ends, so these must be set in this order.
    Effect::new(move || {
        let (Scale { min, max, step }, value) = (scale.get(), value.get());
        if let Some(element) = element.get() {
            element.set_min(&attribute(min));
            element.set_max(&attribute(max));
            element.set_step(&attribute(step));
            element.set_value(&decimal::write(value));
        }
    });
    let track = Memo::new(move |_| match &*flips.read() {
        Some(flips) => track(&scale.get(), flips),
        None => "initial".into(),
    });
    view! {
        <input
            node_ref=element
            type="range"
            id=format!("slider-{}", input.id)
            aria-label=format!("{}, slider", input.label)
            aria-valuetext=move || written(&with_suffix(input, value.get()))
            style=("--track", move || track.get())
            on:input=slide
            on:blur=move |_| app.dispatch(Action::Settle)
        />
    }
}

/// Without the last bits of rounding, which the browser would carry into every stop.
fn attribute(value: f64) -> String {
    let written = js_sys::Number::from(value).to_precision(12);
    written.expect("twelve digits are allowed").into()
}

/// A background with a tick at each flip point, over the colours of yes and no.
fn track(scale: &Scale, flips: &Flips) -> String {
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
        let at = format!("calc(var(--thumb) / 2 + (100% - var(--thumb)) * {share})");
        ticks += &format!("linear-gradient(var(--ink) 0 0) {at} 50% / 2px 14px no-repeat,");
        yes = !yes;
        stops += &format!(" {at},{} 0", colour(yes));
    }
    format!(
        "{ticks}linear-gradient(90deg,{stops},{}) 0 50% / 100% 6px no-repeat",
        colour(yes)
    )
}
