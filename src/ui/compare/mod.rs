//! "Compare": keeping scenarios, setting them side by side, and carrying a fleet to another calculator.

mod choice;
pub mod label;
mod list;
pub mod shelf;

use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::{App, finance};
use crate::calculators::Calculator;
use crate::report::{messages, text};
use crate::scenario::carry::carry;
use crate::ui::html::{Content, action, el, live, node};
use crate::worker::finance::Request;
use choice::Choice;

pub fn view(app: App) -> AnyView {
    let choice = Choice::new(app);
    let report = finance::report(app, Box::new(move || choice.request()));
    let part = move |is_bridge: bool| {
        move || {
            let report = report.read();
            let (side_by_side, bridge) = report.split_at(report.len().saturating_sub(1));
            (!report.is_empty()).then(|| {
                app.renderer()
                    .sections(if is_bridge { bridge } else { side_by_side })
            })
        }
    };
    let bridge_ends = move || (!report.read().is_empty()).then(|| choice.bridge_ends());
    node(
        "div.compare",
        vec![
            section("Keep this scenario", vec![label::fields(app), keeping(app)]),
            section(
                "Your scenarios",
                vec![live(move || list::view(app, choice))],
            ),
            live(part(false)),
            node(
                "div.stack.bridge",
                vec![live(bridge_ends), live(part(true))],
            ),
            section("Ask another question of this fleet", carrying(app)),
        ],
    )
}

fn section(title: &'static str, content: Vec<AnyView>) -> AnyView {
    el("section.stack")
        .child(node("h2", title))
        .child(content)
        .done()
}

fn keeping(app: App) -> AnyView {
    let keep = move || {
        shelf::keep(&[label::on_screen(app)]);
        app.status.set("It is among your scenarios");
    };
    let save = move || finance::send(app, &Request::Save(vec![label::on_screen(app).stored()]));
    let open = move |event: web_sys::Event| {
        let picker: HtmlInputElement = event_target(&event);
        if let Some(file) = picker.files().and_then(|files| files.get(0)) {
            app.alerts.set(Vec::new());
            finance::send(app, &Request::Open(file));
        }
        // So that the same file can be chosen again, once it is mended.
        picker.set_value("");
    };
    let picker = el("input.unseen")
        .attr("type", "file")
        .attr("accept", ".json,application/json");
    node(
        "div.row",
        vec![
            action("Keep in this browser", "keep", keep),
            action("Save to a file", "save", save),
            el("label.button")
                .child("Open a file")
                .child(picker.on("change", open))
                .done(),
        ],
    )
}

fn carrying(app: App) -> Vec<AnyView> {
    let carry_to = move |calculator: &'static Calculator| match carry(
        &app.scenario.get(),
        &app.scenario_of(calculator),
    ) {
        Ok(carried) => {
            app.open(carried, Vec::new());
            app.status.set("The fleet’s size and cost came along");
        }
        Err((input, fault)) => {
            let input = &calculator.model.inputs[input];
            let why = [input.label.into(), messages::fault(input, fault)];
            app.alert(text(
                "The fleet was not carried: “{}” would be outside its limits. {}",
                &why,
            ));
        }
    };
    let others = app
        .host
        .menu()
        .into_iter()
        .filter(|other| *other != app.calculator.get());
    vec![
        node(
            "p.note",
            "Its GPUs, hours, cost and currency come along. Check the other inputs there.",
        ),
        node(
            "div.row",
            others
                .map(|other| action(other.about.question, "carry", move || carry_to(other)))
                .collect::<Vec<_>>(),
        ),
    ]
}
