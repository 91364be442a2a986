//! "Compare": keeping scenarios, setting them side by side, and carrying a fleet to another calculator.

mod choice;
pub mod label;
mod list;
mod shelf;
mod worker;

use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::App;
use crate::calculators::Calculator;
use crate::report::{messages, text};
use crate::scenario::carry::carry;
use crate::worker::finance::Request;
use choice::Choice;
pub use worker::report;

pub fn view(app: App) -> AnyView {
    let choice = Choice::new(app);
    let report = report(app, Box::new(move || choice.request()));
    let part = move |is_bridge: bool| {
        move || {
            let report = report.read();
            let (side_by_side, bridge) = report.split_at(report.len().saturating_sub(1));
            (!report.is_empty()).then(|| app.renderer().sections(if is_bridge { bridge } else { side_by_side }))
        }
    };
    let bridge_ends = move || (!report.read().is_empty()).then(|| choice.bridge_ends());
    view! {
        <div class="compare">
            {section("Keep this scenario", vec![label::fields(app), keeping(app)])}
            {section("Your scenarios", vec![(move || list::view(app, choice)).into_any()])}
            {part(false)}
            <div class="stack bridge">{bridge_ends} {part(true)}</div>
            {section("Ask another question of this fleet", carrying(app))}
        </div>
    }
    .into_any()
}

fn section(title: &'static str, content: Vec<AnyView>) -> AnyView {
    view! { <section class="stack"><h2>{title}</h2> {content}</section> }.into_any()
}

fn note(words: &'static str) -> AnyView {
    view! { <p class="note">{words}</p> }.into_any()
}

fn buttons(buttons: Vec<AnyView>) -> AnyView {
    view! { <div class="row">{buttons}</div> }.into_any()
}

pub fn button(words: &'static str, action: &'static str, press: Box<dyn Fn()>) -> AnyView {
    view! { <button class="button" data-action=action on:click=move |_| press()>{words}</button> }.into_any()
}

fn keeping(app: App) -> AnyView {
    let keep = move || {
        shelf::keep(&[label::on_screen(app)]);
        app.status.set("It is among your scenarios");
    };
    let save = move || worker::send(app, &Request::Save(vec![label::on_screen(app).stored()]));
    let open = move |event: web_sys::Event| {
        let picker: HtmlInputElement = event_target(&event);
        if let Some(file) = picker.files().and_then(|files| files.get(0)) {
            app.alerts.set(Vec::new());
            worker::send(app, &Request::Open(file));
        }
        // So that the same file can be chosen again, once it is mended.
        picker.set_value("");
    };
    buttons(vec![
        button("Keep in this browser", "keep", Box::new(keep)),
        button("Save to a file", "save", Box::new(save)),
        view! {
            <label class="button">
                "Open a file" <input class="unseen" type="file" accept=".json,application/json" on:change=open />
            </label>
        }
        .into_any(),
    ])
}

fn carrying(app: App) -> Vec<AnyView> {
    let carry_to = move |calculator: &'static Calculator| match carry(&app.scenario.get(), &app.scenario_of(calculator))
    {
        Ok(carried) => {
            app.open(carried, Vec::new());
            app.status.set("The fleet’s size and cost came along");
        }
        Err((input, fault)) => {
            let input = &calculator.model.inputs[input];
            let why = [input.label.into(), messages::fault(input, fault)];
            app.alert(text("The fleet was not carried: “{}” would be outside its limits. {}", &why));
        }
    };
    let others = app.host.menu().into_iter().filter(|other| *other != app.calculator.get());
    vec![
        note("Its GPUs, hours, cost and currency come along. Check the other inputs there."),
        buttons(others.map(|other| button(other.about.question, "carry", Box::new(move || carry_to(other)))).collect()),
    ]
}
