//! A model that the catalogue lacks: its shape is read from its `config.json`, or typed.

use calculators::serving::SERVING;
use calculators::serving::config::{Config, ConfigFault};
use formula::{InputRef, Text};
use js_sys::JSON;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::scenario::Source;
use web_sys::{File, HtmlInputElement};

use super::revision::revise;
use crate::app::use_app;
use crate::controls::{Button, Warnings};
use crate::open::use_open;
use crate::scenario_file::text_of;

/// Far more than any config.json, and far less than the weights that lie beside it.
const MOST_BYTES: f64 = 4e6;

async fn read(file: &File) -> Result<Vec<(InputRef, f64)>, ConfigFault> {
    let text = text_of(file, MOST_BYTES).await.ok();
    let parsed = text.and_then(|text| JSON::parse(&text).ok());
    let config = parsed.and_then(|parsed| serde_wasm_bindgen::from_value::<Config>(parsed).ok());
    config.ok_or(ConfigFault::NotAConfig)?.inputs()
}

#[component]
pub fn OwnModel() -> impl IntoView {
    let (app, open) = (use_app(), use_open());
    let faults = RwSignal::new(Vec::<Text>::new());
    let take = move |file: File| async move {
        let inputs = read(&file).await;
        // The user may have left for another calculator meanwhile.
        if faults.try_set(Vec::new()).is_some() {
            return;
        }
        match inputs {
            Ok(inputs) => revise(app, "The model’s shape is read", |scenario| {
                for (input, value) in inputs {
                    _ = scenario.set(input, value, Source::measured(&file.name()));
                }
            }),
            Err(fault) => faults.set(vec![fault.message(&file.name())]),
        }
    };
    let choose = move |event| {
        let picker: HtmlInputElement = event_target(&event);
        if let Some(file) = picker.files().and_then(|files| files.get(0)) {
            spawn_local(take(file));
        }
        // So that the same file can be chosen again, once it is mended.
        picker.set_value("");
    };

    let shape = SERVING.0.speed.set_up.model.inputs();
    let is_own = Memo::new(move |_| {
        let scenario = open.later.scenario.read();
        let mut sources = shape.iter().map(|&input| &scenario[input].source);
        sources.any(|source| matches!(source, Source::Typed | Source::Measured(_)))
    });
    let give_up = move || {
        let example = app.host.example(open.calculator);
        revise(app, "The shape is the chosen model’s again", |scenario| {
            for input in shape {
                _ = scenario.set(input, example[input].value, example[input].source.clone());
            }
        });
    };
    view! {
        <p class="help own-model">
            "Model not listed? "
            <label class="link">
                "Read its config.json"
                <input class="unseen" type="file" accept=".json,application/json" data-action="read-config" on:change=choose />
            </label>
        </p>
        <Warnings notices=faults />
        <p class="warning" hidden=move || !is_own.get()>
            "Your own figures under “The model’s shape” count, whatever the menu says. A host’s prices are still the menu’s model’s. "
            <Button class="link" hook="listed-model" label="Use the menu’s model" on_press=give_up />
        </p>
    }
}
