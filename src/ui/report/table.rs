use leptos::prelude::*;

use super::text::class_of;
use super::{Renderer, percent};
use crate::formula::Unit;
use crate::report::{Content as Piece, Heat, Span, Table, Text, Tone, figure};
use crate::ui::html::{Content, el, node};

impl Renderer {
    pub fn table(&self, table: &Table) -> AnyView {
        let is_figure =
            |span: Option<&Span>| span.is_some_and(|span| matches!(span.content, Piece::Figure(_)));
        let is_number = |cell: &Text| {
            is_figure(cell.0.first()) || (cell.0.len() == 2 && is_figure(cell.0.last()))
        };
        let of_figures: Vec<bool> = (0..table.header.len())
            .map(|column| {
                column > 0
                    && table
                        .rows
                        .iter()
                        .any(|row| row.get(column).is_some_and(is_number))
            })
            .collect();
        let class = |column: usize, cell: &Text| {
            let tint = cell
                .0
                .first()
                .map(|span| span.tone)
                .filter(|tone| matches!(tone, Tone::Good | Tone::Bad | Tone::Accent));
            [
                if of_figures.get(column) == Some(&true) {
                    "number "
                } else {
                    ""
                },
                tint.map_or("", class_of),
            ]
            .concat()
        };
        let row = |cells: &[Text], is_header: bool| {
            let cell = |(column, cell): (usize, &Text)| match (is_header || column == 0)
                && !cell.is_empty()
            {
                true => heading(
                    if is_header { "col" } else { "row" },
                    class(column, cell),
                    self.text(cell),
                ),
                false => el("td")
                    .attr("class", &class(column, cell))
                    .child(self.text(cell))
                    .done(),
            };
            node("tr", cells.iter().enumerate().map(cell).collect::<Vec<_>>())
        };
        frame(
            "table.data",
            row(&table.header, true),
            table.rows.iter().map(|cells| row(cells, false)).collect(),
        )
    }

    pub fn heat(&self, heat: &Heat) -> AnyView {
        let name = |scope, name: &String| heading(scope, String::new(), name.clone().done());
        let columns: Vec<_> = heat
            .columns
            .iter()
            .map(|column| name("col", column))
            .collect();
        let cell = |share: &Option<f64>| {
            let words = share.map_or("no data".into(), |share| {
                self.written(&figure(share.round(), Unit::Percent))
            });
            let cell = el(if share.is_some() { "td" } else { "td.blank" }).attr("title", &words);
            cell.style("--share", percent(share.unwrap_or_default()))
                .child(node("span.unseen", words))
                .done()
        };
        let row = |(label, shares): &(String, Vec<Option<f64>>)| {
            el("tr")
                .child(name("row", label))
                .child(shares.iter().map(cell).collect::<Vec<_>>())
                .done()
        };
        let ends = [0.0, 100.0].map(|share| self.written(&figure(share, Unit::Percent)));
        let [least, most] = ends;
        let header = el("tr").child(el("td")).child(columns).done();
        let key = el("p.note.heat-key")
            .child(least)
            .child(el("span"))
            .child(most);
        vec![
            frame("table.heat", header, heat.rows.iter().map(row).collect()),
            key.done(),
        ]
        .done()
    }
}

pub fn heading(scope: &'static str, class: String, content: AnyView) -> AnyView {
    el("th")
        .attr("scope", scope)
        .attr("class", &class)
        .child(content)
        .done()
}

/// A table too wide for the screen scrolls by itself, by keyboard too.
fn frame(selector: &'static str, header: AnyView, rows: Vec<AnyView>) -> AnyView {
    let table = el(selector)
        .child(node("thead", header))
        .child(node("tbody", rows));
    el("div.scroll").attr("tabindex", "0").child(table).done()
}
