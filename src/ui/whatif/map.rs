//! The map: cells on a canvas, under an SVG line and HTML words.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, ImageData, KeyboardEvent, MouseEvent};

use super::fields::{button, row};
use super::settings;
use super::sweep::{Sweep, send};
use crate::report::{Axis, Block, Text};
use crate::scenario::decimal;
use crate::ui::report::Renderer;
use crate::worker::sweep::{Drawn, Format, Label, Request, tick};

const CANVAS: &str = "map-cells";
/// The stops that an arrow key moves with Shift held.
const STRIDE: f64 = 10.0;
const HINT: &str = "Point at the map, or use the arrow keys, to read exact values. Click or press Enter to use them.";

pub fn view(sweep: Sweep) -> AnyView {
    let app = sweep.app;
    let part = move |draw: fn(&Renderer, &Drawn) -> AnyView| {
        move || sweep.drawn.read().as_ref().map_or(().into_any(), |drawn| draw(&app.renderer(), drawn))
    };
    let hook = move |read: fn((f64, String)) -> String| {
        move || sweep.drawn.read().as_ref()?.finished.clone().filter(|_| sweep.progress.get().is_none()).map(read)
    };
    let title = move || match &*sweep.drawn.read() {
        Some(drawn) => app.renderer().text(&drawn.title),
        None => "A map of two inputs".into_any(),
    };
    let cursor = move || sweep.reading.read().as_ref().map_or(().into_any(), |at| spot("cursor", at, String::new()));
    let reading = move || app.renderer().text(&sweep.reading.get().map_or(HINT.into(), |reading| reading.text));
    let table = move || sweep.table.read().as_ref().map_or(().into_any(), |table| app.renderer().section(table));
    let saves = vec![
        button("Save as PNG", Box::new(move || sweep.save(Format::Png))),
        button("Save as CSV", Box::new(move || sweep.save(Format::Csv))),
    ];
    view! {
        <section
            class="stack"
            data-sweep=move || if sweep.progress.get().is_some() { "running" } else { "done" }
            data-value=hook(|(summary, _)| decimal::write(summary))
            data-engine=hook(|(_, engine)| engine)
        >
            <h2>{title}</h2>
            {settings::main(sweep)}
            <div class="map">
                <p class="note up">{part(|_, drawn| drawn.y.1.label.clone().into_any())}</p>
                <div
                    class="cells"
                    tabindex="0"
                    role="application"
                    aria-label="The map"
                    aria-describedby="map-reading"
                    on:pointermove=|event| point(&event)
                    on:click=|event| {
                        point(&event);
                        send(Request::Adopt);
                    }
                    on:pointerleave=|_| send(Request::Leave)
                    on:blur=|_| send(Request::Leave)
                    on:keydown=press
                >
                    <canvas id=CANVAS></canvas>
                    {part(overlay)}
                    {cursor}
                    <span class="progress" style:width=move || percent(sweep.progress.get().unwrap_or(0.0))></span>
                </div>
                <p class="note across">{part(|_, drawn| drawn.x.1.label.clone().into_any())}</p>
                <div class="legend">{part(legend)}</div>
            </div>
            {part(caveat)}
            <p class="reading" id="map-reading" aria-live="polite">{reading}</p>
            <p class="note account">{part(|renderer, drawn| renderer.text(&drawn.account))}</p>
            {row(saves)}
            {settings::folded(sweep)}
            {table}
        </section>
    }
    .into_any()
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
    let (x, y) = (f64::from(event.client_x()) - area.left(), area.bottom() - f64::from(event.client_y()));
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

fn percent(share: f64) -> String {
    decimal::write(share) + "%"
}

fn spot(class: &'static str, at: &Label, words: String) -> AnyView {
    view! { <span class=class style:left=percent(at.across) style:bottom=percent(at.up)><span>{words}</span></span> }
        .into_any()
}

fn overlay(renderer: &Renderer, drawn: &Drawn) -> AnyView {
    let mut spots = Vec::new();
    let mut add = |class, label: &Label| spots.push(spot(class, label, renderer.written(&label.text)));
    let mut ticks = |class, axis: &Axis, [across, up]: [f64; 2]| {
        for at in axis.ticks() {
            add(class, &Label { text: tick(axis, at), across: across * axis.position(at), up: up * axis.position(at) });
        }
    };
    ticks("tick-across", &drawn.x.1, [1.0, 0.0]);
    ticks("tick-up", &drawn.y.1, [0.0, 1.0]);
    drawn.labels.iter().for_each(|label| add("zone", label));
    drawn.you.iter().for_each(|label| add("you", label));
    view! { <svg viewBox="0 0 10000 10000" preserveAspectRatio="none" aria-hidden="true"><path d=drawn.line.clone() /></svg> {spots} }
        .into_any()
}

fn legend(renderer: &Renderer, drawn: &Drawn) -> AnyView {
    let band = |(colour, end): &(String, Text)| {
        let value = end.first_figure().and_then(|end| end.value).map(decimal::write);
        view! { <li style:background=colour.clone() data-value=value><span>{renderer.written(end)}</span></li> }
            .into_any()
    };
    let bands: Vec<_> = drawn.legend.iter().map(band).collect();
    view! {
        <p class="note">{drawn.shown.clone()}</p>
        <ol>{bands}</ol>
        <p class="note no-result" hidden=!drawn.has_none>"No result"</p>
    }
    .into_any()
}

fn caveat(renderer: &Renderer, drawn: &Drawn) -> AnyView {
    if drawn.caveat.is_empty() { ().into_any() } else { renderer.block(&Block::Warning(drawn.caveat.clone())) }
}
