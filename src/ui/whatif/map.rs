//! The map: cells on a canvas, under an SVG line and HTML words.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{
    CanvasRenderingContext2d, Element, HtmlCanvasElement, ImageData, KeyboardEvent, MouseEvent,
};

use super::fields::row;
use super::settings;
use super::sweep::{Sweep, send};
use crate::report::{Axis, Block, Text};
use crate::scenario::decimal;
use crate::ui::html::{Content, action, drawing, el, live, node, nothing};
use crate::ui::report::{Renderer, percent};
use crate::worker::sweep::{Drawn, Format, Label, Request, tick};

const CANVAS: &str = "map-cells";
/// The stops that an arrow key moves with Shift held.
const STRIDE: f64 = 10.0;
const HINT: &str = "Point at the map, or use the arrow keys, to read exact values. Click or press Enter to use them.";

pub fn view(sweep: Sweep) -> AnyView {
    let app = sweep.app;
    let part = move |draw: fn(&Renderer, &Drawn) -> AnyView| {
        live(move || {
            sweep
                .drawn
                .read()
                .as_ref()
                .map(|drawn| draw(&app.renderer(), drawn))
        })
    };
    let hook = move |read: fn((f64, String)) -> String| {
        move || {
            sweep
                .drawn
                .read()
                .as_ref()?
                .finished
                .clone()
                .filter(|_| sweep.progress.get().is_none())
                .map(read)
        }
    };
    let title = move || match &*sweep.drawn.read() {
        Some(drawn) => app.renderer().text(&drawn.title),
        None => "A map of two inputs".done(),
    };
    let cursor = move || {
        sweep
            .reading
            .read()
            .as_ref()
            .map(|at| spot("cursor", at, String::new()))
    };
    let reading = move || {
        app.renderer().text(
            &sweep
                .reading
                .get()
                .map_or(HINT.into(), |reading| reading.text),
        )
    };
    let table = move || {
        sweep
            .table
            .read()
            .as_ref()
            .map(|table| app.renderer().section(table))
    };
    let saves = vec![
        action("Save as PNG", "png", move || sweep.save(Format::Png)),
        action("Save as CSV", "csv", move || sweep.save(Format::Csv)),
    ];
    let cells = el("div.cells")
        .attr("tabindex", "0")
        .attr("role", "application")
        .attr("aria-label", "The map")
        .attr("aria-describedby", "map-reading")
        .on("pointermove", |event| point(event.unchecked_ref()))
        .on("click", |event| {
            point(event.unchecked_ref());
            send(Request::Adopt);
        })
        .on("pointerleave", |_| send(Request::Leave))
        .on("blur", |_| send(Request::Leave))
        .on("keydown", |event| press(event.unchecked_into()))
        .child(el("canvas").attr("id", CANVAS))
        .child(part(overlay))
        .child(live(cursor))
        .child(el("span.progress").bind_style("width", move || {
            percent(sweep.progress.get().unwrap_or(0.0))
        }));
    let map = el("div.map")
        .child(node(
            "p.note.up",
            part(|_, drawn| drawn.y.1.label.clone().done()),
        ))
        .child(cells)
        .child(node(
            "p.note.across",
            part(|_, drawn| drawn.x.1.label.clone().done()),
        ))
        .child(node("div.legend", part(legend)));
    el("section.stack")
        .bind("data-sweep", move || {
            Some(
                if sweep.progress.get().is_some() {
                    "running"
                } else {
                    "done"
                }
                .into(),
            )
        })
        .bind("data-value", hook(|(summary, _)| decimal::write(summary)))
        .bind("data-engine", hook(|(_, engine)| engine))
        .child(vec![
            node("h2", live(title)),
            settings::main(sweep),
            map.done(),
            part(caveat),
            el("p.reading")
                .attr("id", "map-reading")
                .attr("aria-live", "polite")
                .child(live(reading))
                .done(),
            node(
                "p.note.account",
                part(|renderer, drawn| renderer.text(&drawn.account)),
            ),
            row(saves),
            settings::more(sweep),
            live(table),
        ])
        .done()
}

/// With no pixels, it clears the canvas.
pub fn paint(pixels: Option<&ImageData>) -> Option<()> {
    let canvas: HtmlCanvasElement = document().get_element_by_id(CANVAS)?.unchecked_into();
    let side = pixels.map_or(1, ImageData::width);
    canvas.set_width(side);
    canvas.set_height(side);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.put_image_data(pixels?, 0.0, 0.0).ok()
}

fn point(event: &MouseEvent) {
    let area = event_target::<Element>(event).get_bounding_client_rect();
    let (x, y) = (
        f64::from(event.client_x()) - area.left(),
        area.bottom() - f64::from(event.client_y()),
    );
    send(Request::Point(x / area.width(), y / area.height()));
}

fn press(event: KeyboardEvent) {
    let stops = if event.shift_key() { STRIDE } else { 1.0 };
    send(match event.key().as_str() {
        // Alt with an arrow is the browser's Back and Forward.
        _ if event.alt_key() || event.meta_key() => return,
        "ArrowLeft" => Request::Step(-stops, 0.0),
        "ArrowRight" => Request::Step(stops, 0.0),
        "ArrowDown" => Request::Step(0.0, -stops),
        "ArrowUp" => Request::Step(0.0, stops),
        "Enter" | " " => Request::Adopt,
        "Escape" => Request::Leave,
        _ => return,
    });
    event.prevent_default();
}

fn spot(class: &'static str, at: &Label, words: String) -> AnyView {
    el("span")
        .attr("class", class)
        .style("left", percent(at.across))
        .style("bottom", percent(at.up))
        .child(node("span", words))
        .done()
}

fn overlay(renderer: &Renderer, drawn: &Drawn) -> AnyView {
    let mut spots = Vec::new();
    let mut add =
        |class, label: &Label| spots.push(spot(class, label, renderer.written(&label.text)));
    let mut ticks = |class, axis: &Axis, [across, up]: [f64; 2]| {
        for at in axis.ticks() {
            add(
                class,
                &Label {
                    text: tick(axis, at),
                    across: across * axis.position(at),
                    up: up * axis.position(at),
                },
            );
        }
    };
    ticks("tick-across", &drawn.x.1, [1.0, 0.0]);
    ticks("tick-up", &drawn.y.1, [0.0, 1.0]);
    drawn.labels.iter().for_each(|label| add("zone", label));
    drawn.you.iter().for_each(|label| add("you", label));
    vec![
        drawing(vec![(String::new(), drawn.line.clone())]),
        spots.done(),
    ]
    .done()
}

fn legend(renderer: &Renderer, drawn: &Drawn) -> AnyView {
    let band = |(colour, end): &(String, Text)| {
        let value = end
            .first_figure()
            .and_then(|end| end.value)
            .map(decimal::write);
        el("li")
            .style("background", colour.clone())
            .maybe("data-value", value)
            .child(node("span", renderer.written(end)))
            .done()
    };
    let bands: Vec<_> = drawn.legend.iter().map(band).collect();
    vec![
        node("p.note", drawn.shown.clone()),
        node("ol", bands),
        drawn
            .has_none
            .then(|| node("p.note.no-result", "No result"))
            .done(),
    ]
    .done()
}

fn caveat(renderer: &Renderer, drawn: &Drawn) -> AnyView {
    if drawn.caveat.is_empty() {
        nothing()
    } else {
        renderer.block(&Block::Warning(drawn.caveat.clone()))
    }
}
