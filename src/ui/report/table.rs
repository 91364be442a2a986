use leptos::prelude::*;

use super::text::class_of;
use super::{Renderer, percent};
use crate::formula::Unit;
use crate::report::{Content, Heat, Table, Text, Tone, figure};

impl Renderer {
    pub fn table(&self, table: &Table) -> AnyView {
        let starts_with_figure =
            |cell: &Text| matches!(cell.0.first(), Some(span) if matches!(span.content, Content::Figure(_)));
        let of_figures: Vec<bool> = (0..table.header.len())
            .map(|column| column > 0 && table.rows.iter().any(|row| row.get(column).is_some_and(starts_with_figure)))
            .collect();
        let class = |column: usize, cell: &Text| {
            let tint = cell
                .0
                .first()
                .map(|span| span.tone)
                .filter(|tone| matches!(tone, Tone::Good | Tone::Bad | Tone::Accent));
            [if of_figures.get(column) == Some(&true) { "number " } else { "" }, tint.map_or("", class_of)].concat()
        };
        let row = |cells: &[Text], is_header: bool| {
            let cell = |(column, cell): (usize, &Text)| match (is_header || column == 0) && !cell.is_empty() {
                true => heading(if is_header { "col" } else { "row" }, class(column, cell), self.text(cell)),
                false => view! { <td class=class(column, cell)>{self.text(cell)}</td> }.into_any(),
            };
            view! { <tr>{cells.iter().enumerate().map(cell).collect::<Vec<_>>()}</tr> }.into_any()
        };
        frame("data", row(&table.header, true), table.rows.iter().map(|cells| row(cells, false)).collect())
    }

    pub fn heat(&self, heat: &Heat) -> AnyView {
        let name = |scope, name: &String| heading(scope, String::new(), name.clone().into_any());
        let columns: Vec<_> = heat.columns.iter().map(|column| name("col", column)).collect();
        let cell = |share: &Option<f64>| {
            let words = share.map_or("no data".into(), |share| self.written(&figure(share.round(), Unit::Percent)));
            let class = share.map_or("blank", |_| "");
            view! { <td class=class title=words.clone() style=("--share", share.map(percent))><span class="unseen">{words.clone()}</span></td> }
                .into_any()
        };
        let row = |(label, shares): &(String, Vec<Option<f64>>)| {
            view! { <tr>{name("row", label)} {shares.iter().map(cell).collect::<Vec<_>>()}</tr> }.into_any()
        };
        let ends = [0.0, 100.0].map(|share| self.written(&figure(share, Unit::Percent)));
        let [least, most] = ends;
        view! {
            {frame("heat", view! { <tr><td></td> {columns}</tr> }.into_any(), heat.rows.iter().map(row).collect())}
            <p class="note heat-key">{least} <span></span> {most}</p>
        }
        .into_any()
    }
}

pub fn heading(scope: &'static str, class: String, content: AnyView) -> AnyView {
    view! { <th scope=scope class=class>{content}</th> }.into_any()
}

/// A table too wide for the screen scrolls by itself, by keyboard too.
fn frame(class: &'static str, header: AnyView, rows: Vec<AnyView>) -> AnyView {
    view! { <div class="scroll" tabindex="0"><table class=class><thead>{header}</thead> <tbody>{rows}</tbody></table></div> }
        .into_any()
}
