//! The page's end of the finance worker.

use std::cell::RefCell;

use leptos::prelude::*;

use super::compare::{label, shelf};
use crate::report::Section;
use crate::scenario::file::Named;
use crate::ui::html::effect;
use crate::ui::{App, browser};
use crate::worker::finance::{Reply, Request};
use crate::worker::{Bridge, Failure};

struct Worker {
    bridge: Bridge,
    /// Where the open view wants its report.
    sections: Option<RwSignal<Vec<Section>>>,
    /// Whether a report is being written, and the latest request since. Those between are dropped.
    is_writing: bool,
    next: Option<Request>,
}

thread_local!(static WORKER: RefCell<Option<Worker>> = const { RefCell::new(None) });

fn with_worker<T>(app: App, change: impl FnOnce(&mut Worker) -> T) -> T {
    let start = || Worker {
        bridge: Bridge::new("finance_worker", move |reply| {
            untrack(|| receive(app, reply))
        }),
        sections: None,
        is_writing: false,
        next: None,
    };
    WORKER.with_borrow_mut(|worker| change(worker.get_or_insert_with(start)))
}

pub fn send(app: App, request: &Request) {
    with_worker(app, |worker| worker.bridge.clone()).send(request);
}

/// A report that follows the signals that `request` reads. It is empty while there is no request.
pub fn report(app: App, request: Box<dyn Fn() -> Option<Request>>) -> RwSignal<Vec<Section>> {
    let sections = RwSignal::new(Vec::new());
    // Loaded now, it can still save a file if the connection is lost later.
    with_worker(app, |worker| worker.bridge.warm());
    effect(move || {
        let next = request();
        if next.is_none() {
            sections.set(Vec::new());
        }
        with_worker(app, |worker| {
            (worker.sections, worker.next) = (next.as_ref().map(|_| sections), next)
        });
        write_next(app);
    });
    sections
}

fn write_next(app: App) {
    let next = with_worker(app, |worker| {
        let next = worker.next.take_if(|_| !worker.is_writing);
        worker.is_writing |= next.is_some();
        next
    });
    next.inspect(|request| send(app, request));
}

/// A report that a later request has overtaken is never shown.
fn finish(app: App, written: Vec<Section>) {
    let wanted = with_worker(app, |worker| {
        worker.is_writing = false;
        worker.sections.filter(|_| worker.next.is_none())
    });
    wanted.map(|sections| sections.try_set(written));
    write_next(app);
}

fn receive(app: App, reply: Result<Reply, Failure>) {
    match reply {
        Ok(Reply::Sections(sections)) => finish(app, sections),
        Ok(Reply::Saved(name, text)) => browser::save(app, &name, &text.into(), "application/json"),
        Ok(Reply::Opened(stored)) => {
            let scenarios: Vec<_> = stored
                .iter()
                .filter_map(|one| Named::from_stored(one))
                .collect();
            shelf::keep(&scenarios);
            scenarios
                .into_iter()
                .take(1)
                .for_each(|first| label::open(app, first));
            app.status.set("File opened");
        }
        Ok(Reply::Refused(message)) => app.alert(message.as_str().into()),
        Err(failure) => {
            app.alert(failure.words().into());
            finish(app, Vec::new());
        }
    }
}
