//! One calculator, compactly, in a frame on a host's page.

use document::embedding::LINK_GAP;
use js_sys::{Function, Object, Reflect, encode_uri_component};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use crate::answer::Answer;
use crate::app::use_app;
use crate::assumed::Assumed;
use crate::in_turn::InTurn;
use crate::inputs::{Fold, FoldedFields, LeadingFields, leading};
use crate::open::{Open, Worked, share_link, use_open};
use crate::overlays::{Alerts, Overlays};
use crate::report::Sections;

#[component]
pub fn Embed(on_result: Function) -> impl IntoView {
    let app = use_app();
    let open = Open::provide(app.calculator.get_untracked());
    for unknown in app.host.unknown_ids(open.calculator) {
        app.alert(unknown);
    }
    let link = Memo::new(move |_| share_link(app, &open.live.scenario.read(), &[]));
    let on_result = StoredValue::new_local(on_result);
    let leading = leading();
    let hides_a_fault = move || {
        let at_fault = open.at_fault.get();
        at_fault.is_some_and(|input| leading.iter().all(|leader| leader.handle != input))
    };
    let chart =
        Signal::derive(move || vec![open.calculator.story.main_chart(&open.later.now.read())]);
    let heading = app
        .host
        .heading
        .as_deref()
        .map(|heading| view! { <h2 class="heading">{heading}</h2> });
    view! {
        <main class="embed">
            <Alerts />
            {heading}
            <Answer><Assumed /></Answer>
            <section class="inputs" aria-label="Inputs">
                <LeadingFields />
                <Fold class="group more" title="More inputs" must_stay_open=Signal::derive(hides_a_fault)>
                    <FoldedFields />
                </Fold>
            </section>
            <div inert=move || open.at_fault.read().is_some()><InTurn><Sections sections=chart /></InTurn></div>
            <CallToAction link />
            <p class="note">
                <a href=move || link.get() target="_blank">"Open the full calculator"</a>
                " for more charts and the working. Inputs marked “example” are not market rates."
            </p>
        </main>
        <Overlays />
        <InTurn once_shown=true><Reporter link on_result=on_result.get_value() /></InTurn>
    }
}

/// Tells the host of each result, and with it of the frame's height.
#[component]
fn Reporter(link: Memo<String>, on_result: Function) -> impl IntoView {
    let open = use_open();
    Effect::new(move || {
        if open.at_fault.read().is_none() {
            _ = on_result.call1(&JsValue::NULL, &result(open.live, link.get()));
        }
    });
}

#[component]
fn CallToAction(link: Memo<String>) -> impl IntoView {
    use_app()
        .host
        .call_to_action
        .as_ref()
        .map(|(label, address)| {
            let href = move || {
                address.replace(LINK_GAP, &String::from(encode_uri_component(&link.read())))
            };
            view! { <a class="button primary cta" href=href target="_top">{label.as_str()}</a> }
        })
}

/// The detail of the element's `result` event.
fn result(worked: Worked, link: String) -> JsValue {
    let (scenario, now) = (worked.scenario.read(), worked.now.read());
    let inputs = scenario
        .entries()
        .map(|(input, entry)| (input.id, entry.value.into()));
    let outputs = now.model.outputs().map(|step| {
        let value = now.get(step.handle());
        (step.id, value.map_or(JsValue::NULL, JsValue::from))
    });
    object(vec![
        ("calculator", scenario.calculator.id.into()),
        ("inputs", object(inputs.collect())),
        ("outputs", object(outputs.collect())),
        ("link", link.into()),
    ])
}

fn object(entries: Vec<(&str, JsValue)>) -> JsValue {
    let object = Object::new();
    for (key, value) in entries {
        _ = Reflect::set(&object, &key.into(), &value);
    }
    object.into()
}
