//! One calculator, compactly, in a frame on a host's page; and the snippet that puts it there.

use js_sys::{Function, Object, Reflect};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::html::{Content, effect, el, node};
use super::{App, address, browser, calculator, dialog, inputs};
use crate::report::cash_outputs::cash_outputs;
use crate::report::{Block, Section, messages, text};
use crate::scenario::link;

pub fn view(app: App, on_result: Function) -> AnyView {
    let open = app.calculator.get_untracked();
    for unknown in app
        .host
        .all("lock")
        .into_iter()
        .filter(|id| open.model.input_index(id).is_none())
    {
        app.alert(messages::no_input("The embed's lock", unknown));
    }
    app.scenario.write().call_typed_values_examples();
    effect(move || {
        if app.at_fault().is_none() {
            let _ = on_result.call1(&JsValue::NULL, &result(app));
        }
    });
    let (leading, groups) = inputs::fields(app, open);
    let more = el("details.group.more")
        .child(node("summary", "More inputs"))
        .child(groups);
    let full_page = el("a")
        .bind("href", move || Some(app.share_link(&Vec::new())))
        .attr("target", "_blank")
        .child("Open the full calculator");
    let page =
        el("main.embed")
            .child(dialog::alerts(app))
            .child(calculator::answer(app, None))
            .child(
                el("section.inputs")
                    .attr("aria-label", "Inputs")
                    .child(leading)
                    .child(more),
            )
            .child(calculator::call_to_action(app))
            .child(el("p.note").child(full_page).child(
                " for charts and the working. Inputs marked “example” are not market rates.",
            ));
    vec![page.done(), dialog::view(app)].done()
}

/// The detail of the element's `result` event.
fn result(app: App) -> JsValue {
    let (scenario, now) = (app.scenario.read(), app.now());
    let number = |value: Option<f64>| value.map_or(JsValue::NULL, JsValue::from);
    let inputs = scenario
        .inputs()
        .iter()
        .zip(scenario.values())
        .map(|(input, value)| (input.id, value.into()));
    let steps = now
        .model
        .outputs()
        .map(|step| (step.id, number(now.get(step.id))));
    let cash = cash_outputs(&now)
        .into_iter()
        .map(|output| (output.id, number(output.value)));
    object(vec![
        ("calculator", scenario.calculator.about.id.into()),
        ("inputs", object(inputs.collect())),
        ("outputs", object(steps.chain(cash).collect())),
        ("link", app.share_link(&Vec::new()).into()),
    ])
}

fn object(entries: Vec<(&str, JsValue)>) -> JsValue {
    let object = Object::new();
    for (key, value) in entries {
        let _ = Reflect::set(&object, &key.into(), &value);
    }
    object.into()
}

/// Copies the two lines that embed the open scenario, and shows them.
pub fn offer_snippet(app: App) {
    let snippet = link::snippet(&app.scenario.read(), &address::resolve("embed.js"));
    let options = "Add *lock=\"fee,gpus\"* to fix inputs, *accent=\"#7a3cf0\"* for your colour, and *cta-label* with *cta-href* for a button of your own.";
    let blocks = vec![
        Block::Paragraph(
            "Paste these two lines into your page. Anyone who sees it can read these figures."
                .into(),
        ),
        Block::Command(snippet.clone()),
        Block::Note(text(options, &[])),
    ];
    app.dialog
        .set(Some(Section::wide("Embed this calculator".into(), blocks)));
    browser::copy(app, snippet, "Snippet copied");
}
