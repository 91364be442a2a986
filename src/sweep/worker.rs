//! The sweep worker: the only part of this module that knows about the browser.
//!
//! One task makes maps, and between tiles lets messages in. A newer request then cancels the map under way, so the
//! GPU's device and its shader outlive every map.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Array, Promise, Uint8ClampedArray};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, ImageData, MessageChannel, Performance, WorkerGlobalScope};

use super::contour::{self, Point};
use super::engines::{Engines, Map};
use super::findings::Subject;
use super::job::{Job, Measure};
use super::picture::Scale;
use super::settings::{Choice, Settings};
use super::tiles::{Host, Stopped};
use super::{csv, spread};
use crate::analysis::sampling::{Outlook, Samples};
use crate::report::sensitivity::tornado;
use crate::report::{Style, figure};
use crate::scenario::link;
use crate::worker::sweep::{Chance, Drawn, Reply, Request};
use crate::worker::{reply, serve};

/// How long messages may wait. A plain map ends sooner, so a slider on the move cannot starve it.
const BUSY_MILLISECONDS: f64 = 25.0;
/// Cells a side of the map that the break-even line is traced on.
const LINE_GRID: usize = 200;

pub fn start() {
    let desk = Rc::new(Desk {
        clock: js_sys::global().unchecked_into::<WorkerGlobalScope>().performance().unwrap_throw(),
        channel: MessageChannel::new().unwrap_throw(),
        listened_at: Cell::default(),
        engines: Cell::new(Some(Engines::default())),
        waiting: RefCell::default(),
        is_cancelled: Cell::default(),
        subject: RefCell::default(),
        finished: RefCell::default(),
    });
    serve(move |request| desk.clone().handle(request));
}

struct Desk {
    clock: Performance,
    channel: MessageChannel,
    listened_at: Cell<f64>,
    /// Taken by the task that makes maps, for as long as it runs.
    engines: Cell<Option<Engines>>,
    waiting: RefCell<Option<(u32, String)>>,
    is_cancelled: Cell<bool>,
    subject: RefCell<Option<Rc<Subject>>>,
    finished: RefCell<Option<(Rc<Subject>, Map)>>,
}

impl Desk {
    fn handle(self: Rc<Self>, request: Request) {
        match request {
            Request::Show { ticket, link } => {
                self.waiting.replace(Some((ticket, link)));
                self.is_cancelled.set(true);
                if let Some(engines) = self.engines.take() {
                    spawn_local(self.work(engines));
                }
            }
            Request::Rest => {
                self.waiting.take();
                self.is_cancelled.set(true);
            }
            Request::Read(x, y) => {
                if let Some(subject) = &*self.subject.borrow() {
                    reply(&Reply::Reading(subject.reading(x, y)));
                }
            }
            Request::Csv => {
                if let Some((subject, map)) = &*self.finished.borrow() {
                    let lines: Array = csv::lines(&subject.job, subject.shown, map).map(JsValue::from).collect();
                    reply(&Reply::Csv(Blob::new_with_str_sequence(&lines).unwrap_throw()));
                }
            }
        }
    }

    async fn work(self: Rc<Self>, mut engines: Engines) {
        loop {
            // Requests that have queued up replace one another, and only the last is worked on.
            self.listen().await;
            let Some((ticket, link)) = self.waiting.take() else { break };
            self.is_cancelled.set(false);
            _ = self.show(&mut engines, ticket, &link).await;
        }
        self.engines.set(Some(engines));
    }

    /// Lets in the messages that wait. A timer would do too, but browsers slow those down.
    async fn listen(&self) {
        let turn = Promise::new(&mut |resolve, _| self.channel.port1().set_onmessage(Some(&resolve)));
        _ = self.channel.port2().post_message(&JsValue::NULL);
        _ = JsFuture::from(turn).await;
        self.listened_at.set(self.milliseconds());
    }

    async fn show(&self, engines: &mut Engines, ticket: u32, link: &str) -> Result<(), Stopped> {
        let link::Link { scenario, options, .. } = link::open(link).unwrap_throw();
        let (settings, _) = Settings::read(&scenario, &options);
        let (samples, decision) = (Samples::draw(&scenario, settings.samples), scenario.calculator.decision());
        let chance = Outlook::of(&scenario, &samples).map(|outlook| Chance {
            title: spread::title(&outlook),
            figures: vec![outlook.chance, outlook.p10, outlook.p50, outlook.p90],
            blocks: spread::blocks(&outlook, decision),
        });
        reply(&Reply::Findings(tornado(&scenario), chance));

        let job = Job::new(&scenario, &settings, &samples);
        let subject = Rc::new(Subject { scenario, shown: settings.shown, job });
        self.subject.replace(Some(subject.clone()));
        self.listened_at.set(self.milliseconds());

        let job = &subject.job;
        let line =
            contour::zero_line(&engines.map(&job.of(Measure::Value(decision), LINE_GRID), Choice::Cpu, self).await?);
        for draft in job.drafts() {
            let map = engines.map(&draft, Choice::Cpu, self).await?;
            reply(&Reply::Map(Box::new(Drawn { is_draft: true, ..draw(ticket, &subject, &map, &line) })));
        }
        let map = engines.map(job, settings.engine, &Reporting(self)).await?;
        reply(&Reply::Map(Box::new(draw(ticket, &subject, &map, &line))));
        self.finished.replace(Some((subject.clone(), map)));
        self.pause(1.0).await?;
        reply(&Reply::Table(subject.table()));
        Ok(())
    }

    fn has_been_busy(&self) -> bool {
        self.milliseconds() - self.listened_at.get() > BUSY_MILLISECONDS
    }
}

impl Host for Desk {
    fn milliseconds(&self) -> f64 {
        self.clock.now()
    }

    async fn pause(&self, _: f64) -> Result<(), Stopped> {
        if self.has_been_busy() {
            self.listen().await;
        }
        if self.is_cancelled.get() { Err(Stopped::Cancelled) } else { Ok(()) }
    }
}

/// A desk that also tells the page how far it has got.
struct Reporting<'d>(&'d Desk);

impl Host for Reporting<'_> {
    fn milliseconds(&self) -> f64 {
        self.0.milliseconds()
    }

    async fn pause(&self, done: f64) -> Result<(), Stopped> {
        if self.0.has_been_busy() {
            reply(&Reply::Progress(100.0 * done));
        }
        self.0.pause(done).await
    }
}

fn draw(ticket: u32, subject: &Subject, map: &Map, line: &[[Point; 2]]) -> Drawn {
    let scale = Scale::new(map, subject.shown, subject.is_decision());
    let (side, pixels) = scale.paint(map);
    let band = |(band, [red, green, blue]): (usize, &[u8; 3])| {
        let limit = scale.limits.get(band).map(|limit| figure(*limit, subject.shown.unit).styled(Style::Short));
        (format!("rgb({red} {green} {blue})"), limit.unwrap_or_default())
    };
    let labels = subject.labels(map, line).into_iter();
    // A copy, since a view would bring all the wasm's memory into the message.
    let pixels = Uint8ClampedArray::from(pixels.as_slice());
    Drawn {
        ticket,
        is_draft: false,
        title: subject.title(map),
        caveat: subject.caveat(),
        pixels: ImageData::new_with_js_u8_clamped_array(&pixels, side as u32).unwrap_throw(),
        line: contour::svg_path(line),
        labels: labels.map(|([across, up], words)| (words.into(), 100.0 * across, 100.0 * up)).collect(),
        legend: scale.colours.iter().enumerate().map(band).collect(),
        has_none: map.cells.iter().any(|cell| cell.is_nan()),
        summary: subject.summary(map),
        engine: map.ran.id().into(),
        account: subject.engine(map),
    }
}
