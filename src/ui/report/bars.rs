//! Horizontal bars. They are drawn as a table, so their data needs no second form.

use leptos::prelude::*;

use super::table::heading;
use super::text::class_of;
use super::{Renderer, percent};
use crate::formula::Unit;
use crate::report::{Axis, Bar, Bars, Segment};

impl Renderer {
    pub fn bars(&self, bars: &Bars) -> AnyView {
        let ends = bars.rows.iter().flat_map(|bar| &bar.segments).flat_map(|segment| [segment.from, segment.to]);
        let (min, max) = ends.chain(bars.line).fold((0.0, 0.0), |(min, max), end| (end.min(min), end.max(max)));
        let scale = Axis::new("", Unit::Number, min, max);
        let segment = |segment: &Segment| {
            let (from, to) = (scale.position(segment.from), scale.position(segment.to));
            view! { <span class=class_of(segment.tone) style:left=percent(from.min(to)) style:width=percent((to - from).abs())></span> }
                .into_any()
        };
        let row = |bar: &Bar| {
            let segments: Vec<_> = bar.segments.iter().map(segment).collect();
            let line = bars
                .line
                .map(|at| view! { <span class="line" style:left=percent(scale.position(at))></span> }.into_any());
            view! {
                <tr>
                    {heading("row", String::new(), self.text(&bar.label))}
                    <td>
                        <p class="caption"><span>{self.text(&bar.value)}</span> <span class="muted">{self.text(&bar.remark)}</span></p>
                        <p class="track">{segments} {line}</p>
                    </td>
                    <td class="number">{self.text(&bar.aside)}</td>
                </tr>
            }
            .into_any()
        };
        let rows: Vec<_> = bars.rows.iter().map(row).collect();
        let aside = (!bars.aside.is_empty()).then(|| {
            view! { <thead><tr><td colspan="2"></td> {heading("col", "number".into(), self.text(&bars.aside))}</tr></thead> }.into_any()
        });
        view! { <table class="bars">{aside} <tbody>{rows}</tbody></table> }.into_any()
    }
}
