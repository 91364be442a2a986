//! Horizontal bars. They are drawn as a table, so their data needs no second form.

use leptos::prelude::*;

use super::table::heading;
use super::text::class_of;
use super::{Renderer, percent};
use crate::formula::Unit;
use crate::report::{Axis, Bar, Bars, Segment};
use crate::ui::html::{Content, el, node};

impl Renderer {
    pub fn bars(&self, bars: &Bars) -> AnyView {
        let ends = bars
            .rows
            .iter()
            .flat_map(|bar| &bar.segments)
            .flat_map(|segment| [segment.from, segment.to]);
        let (min, max) = ends
            .chain(bars.line)
            .fold((0.0, 0.0), |(min, max), end| (end.min(min), end.max(max)));
        let scale = Axis::new("", Unit::Number, min, max);
        let segment = |segment: &Segment| {
            let (from, to) = (scale.position(segment.from), scale.position(segment.to));
            el("span")
                .attr("class", class_of(segment.tone))
                .style("left", percent(from.min(to)))
                .style("width", percent((to - from).abs()))
                .done()
        };
        let row = |bar: &Bar| {
            let segments: Vec<_> = bar.segments.iter().map(segment).collect();
            let line = bars
                .line
                .map(|at| el("span.line").style("left", percent(scale.position(at))));
            let caption = vec![
                node("span", self.text(&bar.value)),
                node("span.muted", self.text(&bar.remark)),
            ];
            el("tr")
                .child(heading("row", String::new(), self.text(&bar.label)))
                .child(
                    el("td")
                        .child(node("p.caption", caption))
                        .child(el("p.track").child(segments).child(line)),
                )
                .child(node("td.number", self.text(&bar.aside)))
                .done()
        };
        let rows: Vec<_> = bars.rows.iter().map(row).collect();
        let aside = (!bars.aside.is_empty()).then(|| {
            node(
                "thead",
                el("tr").child(el("td").attr("colspan", "2")).child(heading(
                    "col",
                    "number".into(),
                    self.text(&bars.aside),
                )),
            )
        });
        let is_captioned = bars
            .rows
            .iter()
            .any(|bar| !bar.value.is_empty() || !bar.remark.is_empty());
        el(if is_captioned {
            "table.bars.captioned"
        } else {
            "table.bars"
        })
        .child(aside)
        .child(node("tbody", rows))
        .done()
    }
}
