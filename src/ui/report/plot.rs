//! Lines and columns. The shapes are an SVG that stretches to any box; the words are HTML, so they keep their size.

use leptos::prelude::*;

use super::text::class_of;
use super::{Renderer, percent};
use crate::analysis::span::within;
use crate::report::labels::corners;
use crate::report::{Axis, Block, Corner, Mark, Plot, Section, Series, Shape, Style, figure};
use crate::ui::html::{Content, button, drawing, el, node};

/// The SVG's units for each 1% of an axis.
const UNITS: f64 = 100.0;
/// The share of its slot that a column fills.
const COLUMN_FILL: f64 = 0.85;

impl Renderer {
    pub fn plot(&self, plot: &Plot) -> AnyView {
        let tick_words =
            |axis: &Axis, at: f64| self.written(&figure(at, axis.unit).styled(Style::Short));
        let ticks = |axis: &Axis, selector: &'static str| -> Vec<_> {
            let tick = |at| {
                el(selector)
                    .style("--at", percent(axis.position(at)))
                    .child(tick_words(axis, at))
                    .done()
            };
            axis.ticks().into_iter().map(tick).collect()
        };
        let widest_tick = plot
            .y
            .ticks()
            .into_iter()
            .map(|at| tick_words(&plot.y, at).chars().count())
            .max()
            .unwrap_or(0);

        let shape = |series: &Series| {
            let kind = match series.shape {
                Shape::Line => "line ",
                Shape::Dashed => "line dashed ",
                Shape::Below | Shape::Above => "tint ",
                Shape::Columns => "columns ",
            };
            ([kind, class_of(series.tone)].concat(), path(plot, series))
        };
        let shapes: Vec<_> = plot.series.iter().map(shape).collect();
        let lengths: Vec<_> = plot
            .marks
            .iter()
            .map(|mark| self.written(&mark.text).chars().count())
            .collect();
        let placed = plot.marks.iter().zip(corners(plot, &lengths));
        let marks: Vec<_> = placed
            .filter_map(|(mark, corner)| Some(self.mark(plot, mark, corner?)))
            .collect();

        let (app, data) = (self.app, plot.clone());
        let title = [&plot.y.label, " by ", &plot.x.label.to_ascii_lowercase()].concat();
        let described = ["Chart: ", &title].concat();
        let show_table = move || {
            app.dialog.set(Some(Section::wide(
                title.as_str().into(),
                vec![Block::Table(data.table())],
            )))
        };
        let area = vec![
            ticks(&plot.y, "span.y-tick").done(),
            ticks(&plot.x, "span.x-tick").done(),
            drawing(shapes),
            marks.done(),
        ];
        el("div.plot")
            .style("--tick-characters", widest_tick.to_string())
            .child(el("p.note").child(plot.y.label.clone()).child(button(
                "button.link",
                "Show as a table",
                show_table,
            )))
            .child(
                el("div.area")
                    .attr("role", "img")
                    .attr("aria-label", &described)
                    .child(area),
            )
            .child(node("p.note.x-label", plot.x.label.clone()))
            .done()
    }

    fn mark(&self, plot: &Plot, mark: &Mark, corner: Corner) -> AnyView {
        let side = match corner {
            Corner::AboveLeft => " above left",
            Corner::AboveRight => " above",
            Corner::BelowLeft => " left",
            Corner::BelowRight => "",
        };
        let class = [
            "mark ",
            class_of(mark.tone),
            side,
            if mark.dot { " dot" } else { "" },
        ]
        .concat();
        el("span")
            .attr("class", &class)
            .style("left", percent(plot.x.position(mark.x)))
            .style("bottom", percent(plot.y.position(mark.y)))
            .child(node("span", self.written(&mark.text)))
            .done()
    }
}

fn path(plot: &Plot, series: &Series) -> String {
    let mut path = String::new();
    // Far enough out to keep a steep line's slope, and near enough for every browser to draw.
    let unit =
        |position: f64| ((within(position, -1000.0, 1100.0) * UNITS).round() as i32).to_string();
    let mut add = |command: &str, x: f64, y: f64| {
        path += &[command, &unit(x), " ", &unit(100.0 - y)].concat()
    };
    let slot = series
        .points
        .windows(2)
        .map(|pair| plot.x.position(pair[1].0) - plot.x.position(pair[0].0))
        .fold(20.0, f64::min);

    for run in series
        .points
        .split(|point| point.1.is_none())
        .filter(|run| !run.is_empty())
    {
        let at = |point: &(f64, Option<f64>)| {
            (
                plot.x.position(point.0),
                plot.y.position(point.1.unwrap_or_default()),
            )
        };
        for (index, (x, y)) in run.iter().map(at).enumerate() {
            if series.shape == Shape::Columns {
                let (half, foot) = (slot * COLUMN_FILL / 2.0, plot.y.position(0.0));
                for (command, x, y) in [
                    ("M", x - half, foot),
                    ("L", x - half, y),
                    ("L", x + half, y),
                    ("L", x + half, foot),
                ] {
                    add(command, x, y);
                }
            } else {
                // A line to itself draws a point that has no neighbour.
                if index == 0 {
                    add("M", x, y);
                }
                add("L", x, y);
            }
        }
        if let Shape::Below | Shape::Above = series.shape {
            let edge = if series.shape == Shape::Below {
                0.0
            } else {
                100.0
            };
            add("L", at(&run[run.len() - 1]).0, edge);
            add("L", at(&run[0]).0, edge);
        }
    }
    path
}
