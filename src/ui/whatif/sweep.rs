//! The page's end of the sweep worker: it sends each new scenario, and keeps what comes back.

use std::cell::Cell;

use leptos::prelude::*;

use super::map;
use crate::calculators::Calculator;
use crate::report::Section;
use crate::scenario::{Scenario, Source, link};
use crate::ui::html::effect;
use crate::ui::{App, browser};
use crate::worker::sweep::{Drawn, Findings, Format, Label, Reply, Request};
use crate::worker::{Bridge, Failure};

#[derive(Clone, Copy)]
pub struct Sweep {
    pub app: App,
    /// The view is built anew for another calculator.
    pub calculator: &'static Calculator,
    pub findings: RwSignal<Findings>,
    pub drawn: RwSignal<Option<Drawn>, LocalStorage>,
    pub table: RwSignal<Option<Section>>,
    pub reading: RwSignal<Option<Label>>,
    /// The % that is done. Nothing, once the map is that of the open scenario.
    pub progress: RwSignal<Option<f64>>,
    /// Empty unless the worker has failed.
    pub failure: RwSignal<&'static str>,
    /// A reply with an earlier ticket is for a view that has closed.
    first_ticket: u32,
}

thread_local! {
    /// It outlives the view, and so does the GPU's device.
    static WORKER: Bridge = Bridge::new("sweep_worker", receive);
    static OPEN: Cell<Option<Sweep>> = const { Cell::new(None) };
    static TICKET: Cell<u32> = const { Cell::new(0) };
    /// A file to save as soon as the map is finished.
    static WANTED: Cell<Option<Format>> = const { Cell::new(None) };
}

pub fn send(request: Request) {
    WORKER.with(|worker| worker.send(&request));
}

fn receive(message: Result<(u32, Reply), Failure>) {
    match (OPEN.get(), message) {
        (Some(sweep), Ok((ticket, reply))) if ticket >= sweep.first_ticket => {
            untrack(|| sweep.take(ticket, reply))
        }
        (Some(sweep), Err(failure)) => sweep.fail(failure),
        _ => {}
    }
}

impl Sweep {
    pub fn start(app: App) -> Self {
        let first_ticket = TICKET.get() + 1;
        let sweep = Self {
            app,
            calculator: app.calculator.get(),
            findings: RwSignal::default(),
            drawn: RwSignal::new_local(None),
            table: RwSignal::default(),
            reading: RwSignal::default(),
            progress: RwSignal::new(Some(0.0)),
            failure: RwSignal::default(),
            first_ticket,
        };
        OPEN.set(Some(sweep));
        WANTED.take();
        effect(move || sweep.ask());
        on_cleanup(move || {
            if OPEN
                .get()
                .is_some_and(|open| open.first_ticket == first_ticket)
            {
                OPEN.take();
                send(Request::Rest);
            }
        });
        sweep
    }

    /// The open scenario, unless another calculator has opened and this view is about to be taken down.
    pub fn scenario(self) -> Scenario {
        let open = self.app.scenario.get();
        if open.calculator == self.calculator {
            open
        } else {
            Scenario::new(self.calculator)
        }
    }

    pub fn ask(self) {
        TICKET.set(TICKET.get() + 1);
        self.progress.set(Some(0.0));
        self.failure.set("");
        send(Request::Show(
            TICKET.get(),
            link::write(&self.scenario(), &self.app.options.read()),
        ));
    }

    pub fn save(self, format: Format) {
        self.app.status.set("Making the file");
        if self.progress.get().is_none() {
            send(Request::Save(format))
        } else {
            WANTED.set(Some(format))
        }
    }

    fn take(self, ticket: u32, reply: Reply) {
        let is_current = ticket == TICKET.get();
        match reply {
            Reply::Findings(findings) => self.findings.set(*findings),
            Reply::Map(drawn) => {
                let is_done = is_current && drawn.finished.is_some();
                map::paint(drawn.image().ok().as_ref());
                self.drawn.set(Some(*drawn));
                if is_done {
                    self.progress.set(None);
                    WANTED
                        .take()
                        .into_iter()
                        .for_each(|format| self.save(format));
                }
            }
            Reply::Progress(done) if is_current => self.progress.set(Some(done)),
            Reply::Progress(_) => {}
            Reply::Table(table) => self.table.set(Some(table)),
            Reply::Reading(reading) => self.reading.set(reading),
            Reply::Adopt(values) => self.adopt(values),
            Reply::File(blob, name) => {
                browser::download(&name, &blob);
                self.app.status.set("The map is saved");
            }
        }
    }

    fn adopt(self, values: Vec<(usize, f64)>) {
        let mut scenario = self.scenario();
        let mut take = |(input, value): (usize, f64)| {
            // An input that stays where it is keeps its source.
            scenario.entries()[input].value == value
                || scenario.edit(input, value, Source::Typed).is_ok()
        };
        if values.into_iter().all(&mut take) {
            self.app.open(scenario, self.app.options.get());
            self.app
                .status
                .set("These are now your inputs. Back undoes it");
        }
    }

    /// Figures that no longer follow the inputs would mislead, so they go.
    fn fail(self, failure: Failure) {
        self.failure.set(failure.words());
        self.findings.set(Findings::default());
        self.drawn.set(None);
        self.table.set(None);
        self.reading.set(None);
        self.progress.set(Some(0.0));
        map::paint(None);
    }
}
