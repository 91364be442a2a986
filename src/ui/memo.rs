//! The memo: a sheet that prints alone, on one page.

use leptos::prelude::*;

use super::compare::label;
use super::html::{Content, action, el, live, node};
use super::{App, finance};
use crate::formula::Unit;
use crate::report::figure;
use crate::report::memo::Cover;
use crate::worker::finance::Request;

pub fn view(app: App) -> AnyView {
    let memo = finance::report(app, Box::new(move || Some(Request::Memo(cover(app)))));
    let sheet = move || {
        let cover = cover(app);
        let (length, link) = (cover.length().to_string(), cover.link);
        let footer = el("p.note.memo-link")
            .child("Open these figures: ")
            .child(el("a").attr("href", &link).child(link));
        el("article.memo")
            .style("--length", length)
            .child(app.renderer().sections(&memo.read()))
            .child(footer)
    };
    let print = action("Print, or save as a PDF", "print", || {
        drop(window().print())
    });
    vec![
        node(
            "div.memo-tools.stack",
            vec![label::fields(app), node("div.row", print)],
        ),
        live(move || (!memo.read().is_empty()).then(sheet)),
    ]
    .done()
}

/// What the memo and the workbook say about the open scenario.
pub fn cover(app: App) -> Cover {
    let (named, now) = (label::on_screen(app), js_sys::Date::new_0());
    // Dates are written in UTC, and this one is the reader's own.
    let today = now.get_time() / 1000.0 - now.get_timezone_offset() * 60.0;
    let date = app.renderer().written(&figure(today, Unit::Date));
    Cover {
        name: named.name,
        notes: named.notes,
        date,
        link: app.share_link(&Vec::new()),
    }
}
