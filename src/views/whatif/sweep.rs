//! The page's end of the sweep worker: it sends each new scenario, and keeps what comes back.

use document::{Action, Saved};
use leptos::html::Canvas;
use leptos::prelude::*;
use model::report::Section;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, ImageData};
use workers::sweep::{Drawn, Findings, Format, Label, Reply, Request, Show};
use workers::{Answer, Failure};

use crate::app::{App, Status, use_app};
use crate::browser::handover;
use crate::clients::{Client, use_clients};
use crate::open::use_open;

#[derive(Clone, Copy)]
pub struct Sweep {
    app: App,
    client: Client,
    pub canvas: NodeRef<Canvas>,
    pub findings: RwSignal<Findings>,
    pub drawn: RwSignal<Option<Drawn>>,
    pub tornadoes: RwSignal<Vec<Section>>,
    pub table: RwSignal<Option<Section>>,
    pub reading: RwSignal<Option<Label>>,
    /// The % that is done. Nothing, once the map is that of the open scenario.
    pub progress: RwSignal<Option<f64>>,
    pub failure: RwSignal<Option<Failure>>,
    pub try_again: Trigger,
    latest_ticket: StoredValue<u32>,
    /// A file to save as soon as the map is finished.
    wanted: StoredValue<Option<Format>>,
}

impl Sweep {
    /// It follows the open scenario until the view closes.
    pub fn start() -> Self {
        let (app, scenario) = (use_app(), use_open().live.scenario);
        let sweep = Self {
            app,
            client: use_clients().sweep,
            canvas: NodeRef::new(),
            findings: RwSignal::default(),
            drawn: RwSignal::default(),
            tornadoes: RwSignal::default(),
            table: RwSignal::default(),
            reading: RwSignal::default(),
            progress: RwSignal::new(Some(0.0)),
            failure: RwSignal::default(),
            try_again: Trigger::new(),
            latest_ticket: StoredValue::new(0),
            wanted: StoredValue::new(None),
        };
        let bridge = sweep.client.get_value();
        // A reply with an earlier ticket is for a view that has closed.
        let first_ticket = bridge.next_ticket();
        bridge.listen(move |answer: Answer<(u32, Reply)>| match answer {
            _ if sweep.progress.is_disposed() => {}
            Ok(((ticket, reply), attached)) if ticket > first_ticket => {
                untrack(|| sweep.take(ticket, reply, attached))
            }
            Ok(_) => {}
            Err(failure) => sweep.fail(failure),
        });
        let options = Memo::new(move |_| app.state().read().options().clone());
        Effect::new(move || {
            sweep.try_again.track();
            let ticket = bridge.next_ticket();
            sweep.latest_ticket.set_value(ticket);
            sweep.progress.set(Some(0.0));
            sweep.failure.set(None);
            let show = Show {
                ticket,
                scenario: Saved::from(&*scenario.read()),
                options: options.get(),
            };
            sweep.send(Request::Show(Box::new(show)));
        });
        on_cleanup(move || {
            // Another calculator's map may have begun before this view is taken down.
            if sweep
                .client
                .read_value()
                .is_latest(sweep.latest_ticket.get_value())
            {
                sweep.send(Request::Rest);
            }
        });
        sweep
    }

    pub fn send(self, request: Request) {
        self.client.get_value().send(&request);
    }

    pub fn save(self, format: Format) {
        self.app.say("Making the file");
        match self.progress.get_untracked() {
            None => self.send(Request::Save(format)),
            Some(_) => self.wanted.set_value(Some(format)),
        }
    }

    fn take(self, ticket: u32, reply: Reply, attached: JsValue) {
        let is_current = ticket == self.latest_ticket.get_value();
        match reply {
            Reply::Findings(findings) => self.findings.set(*findings),
            Reply::Map(drawn) => {
                let is_done = is_current && drawn.hooks.is_some();
                self.paint(drawn.side, &attached);
                self.drawn.set(Some(*drawn));
                if is_done {
                    self.progress.set(None);
                    let wanted = self.wanted.write_value().take();
                    wanted.into_iter().for_each(|format| self.save(format));
                }
            }
            Reply::Tornadoes(sections) => self.tornadoes.set(sections),
            Reply::Progress(done) if is_current => self.progress.set(Some(done)),
            Reply::Progress(_) => {}
            Reply::Table(table) => self.table.set(Some(table)),
            Reply::Reading(reading) => self.reading.set(reading),
            Reply::Adopt { values, .. } if values.is_empty() => {}
            Reply::Adopt { values, axes } => {
                self.app.dispatch(Action::SetOptions(axes));
                self.app.dispatch(Action::Choose(values));
                self.app.status.set(Some(Status {
                    words: "These are now your inputs",
                    offers_undo: true,
                }));
            }
            Reply::File(name) => handover::save(self.app, &name, &attached, ""),
        }
    }

    /// Setting the canvas's size clears it.
    fn paint(self, side: u32, pixels: &JsValue) -> Option<()> {
        let canvas = self.canvas.get_untracked()?;
        canvas.set_width(side);
        canvas.set_height(side);
        let image = ImageData::new_with_js_u8_clamped_array(pixels.dyn_ref()?, side).ok()?;
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        context.put_image_data(&image, 0.0, 0.0).ok()
    }

    /// Figures that no longer follow the inputs would mislead, so they go.
    fn fail(self, failure: Failure) {
        self.failure.set(Some(failure));
        self.findings.set(Findings::default());
        self.drawn.set(None);
        self.tornadoes.set(Vec::new());
        self.table.set(None);
        self.reading.set(None);
        self.progress.set(Some(0.0));
        self.paint(1, &JsValue::UNDEFINED);
    }
}
