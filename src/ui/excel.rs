//! The Excel button. The writer is a worker that loads at the first press.

use leptos::prelude::*;

use super::{App, browser, memo};
use crate::formula::Unit;
use crate::report::{Style, figure};
use crate::worker::Bridge;
use crate::worker::export::{Reply, Request};

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

pub fn export(app: App) {
    thread_local!(static WRITER: std::cell::OnceCell<Bridge> = const { std::cell::OnceCell::new() });
    let request = untrack(|| Request {
        cover: memo::cover(app),
        money_example: app
            .renderer()
            .written(&figure(1_234_567.5, Unit::Money).styled(Style::Exact)),
        measured: super::import::measured_months(),
    });
    let start = || {
        Bridge::new("export_worker", move |reply| match reply {
            Ok(Reply::Workbook(name, bytes)) => browser::save(app, &name, &bytes, XLSX),
            Ok(Reply::Failed(message)) => app.alert(message.as_str().into()),
            Err(failure) => app.alert(failure.words().into()),
        })
    };
    app.status.set("Writing the workbook…");
    WRITER.with(|writer| writer.get_or_init(start).send(&request));
}
