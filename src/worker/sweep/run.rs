//! The sweep worker itself.
//!
//! One task makes maps, and between tiles lets messages in. A newer request then cancels the map under way, so the
//! GPU's device and its shader outlive every map.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, BlobPropertyBag, MessageChannel, Performance, WorkerGlobalScope};

use super::drawing::{draw, label};
use super::png;
use super::{Findings, Format, Reply, Request};
use crate::analysis::sampling::Samples;
use crate::report::sensitivity::tornado;
use crate::scenario::link;
use crate::sweep::contour::{self, Point};
use crate::sweep::csv;
use crate::sweep::engines::{Engines, Map};
use crate::sweep::findings::Subject;
use crate::sweep::job::{Job, Measure};
use crate::sweep::menus::menus;
use crate::sweep::settings::{Choice, Settings};
use crate::sweep::spread::Chance;
use crate::sweep::tiles::{Host, Stopped};
use crate::worker::{reply, serve};

/// How long messages may wait. A plain map ends sooner, so a slider on the move cannot starve it.
const BUSY_MILLISECONDS: f64 = 25.0;
/// Cells a side of the map that the break-even line is traced on.
const LINE_GRID: usize = 200;

pub fn start() {
    let desk = Rc::new(Desk {
        clock: js_sys::global()
            .unchecked_into::<WorkerGlobalScope>()
            .performance()
            .unwrap_throw(),
        channel: MessageChannel::new().unwrap_throw(),
        listened_at: Cell::default(),
        engines: Cell::new(Some(Engines::default())),
        waiting: RefCell::default(),
        is_cancelled: Cell::default(),
        ticket: Cell::default(),
        subject: RefCell::default(),
        finished: RefCell::default(),
        cursor: Cell::default(),
        reading: Cell::default(),
    });
    serve(move |request| desk.handle(request));
}

struct Desk {
    clock: Performance,
    channel: MessageChannel,
    listened_at: Cell<f64>,
    /// Taken by the task that makes maps, for as long as it runs.
    engines: Cell<Option<Engines>>,
    waiting: RefCell<Option<(u32, String)>>,
    is_cancelled: Cell<bool>,
    ticket: Cell<u32>,
    subject: RefCell<Option<Rc<Subject>>>,
    finished: RefCell<Option<Finished>>,
    /// The two axes' values.
    cursor: Cell<Option<[f64; 2]>>,
    reading: Cell<Option<Timeout>>,
}

struct Finished {
    subject: Rc<Subject>,
    map: Map,
    line: Vec<[Point; 2]>,
}

impl Desk {
    fn handle(self: &Rc<Self>, request: Request) {
        let (subject, cursor) = (self.subject.borrow().clone(), self.cursor.get());
        match request {
            Request::Show(ticket, link) => self.replace_work(Some((ticket, link))),
            Request::Rest => {
                self.replace_work(None);
                self.subject.take();
                self.cursor.take();
            }
            Request::Point(across, up) => {
                self.move_cursor(subject.map(|subject| subject.nearest([across, up])))
            }
            Request::Step(across, up) => {
                self.move_cursor(subject.map(|subject| subject.stepped(cursor, [across, up])))
            }
            Request::Leave => self.move_cursor(None),
            Request::Adopt => {
                if let Some((subject, [x, y])) = subject.zip(cursor) {
                    self.reply(Reply::Adopt(vec![
                        (subject.job.x.input, x),
                        (subject.job.y.input, y),
                    ]));
                }
            }
            Request::Save(Format::Png) => self.save_png(),
            Request::Save(Format::Csv) => self.save_csv(),
        }
    }

    fn reply(&self, message: Reply) {
        reply(&(self.ticket.get(), message));
    }

    fn save_png(self: &Rc<Self>) {
        let Some(Finished { subject, map, line }) = &*self.finished.borrow() else {
            return;
        };
        let (desk, subject, drawn) = (self.clone(), subject.clone(), draw(subject, map, line));
        spawn_local(async move {
            let png = png::paint(&drawn, &subject.scenario).await;
            desk.reply(Reply::File(png.unwrap_throw(), subject.file_name("png")));
        });
    }

    fn save_csv(&self) {
        let Some(Finished { subject, map, .. }) = &*self.finished.borrow() else {
            return;
        };
        let lines: Array = csv::lines(&subject.job, subject.shown, map)
            .map(JsValue::from)
            .collect();
        let kind = BlobPropertyBag::new();
        kind.set_type("text/csv");
        let csv = Blob::new_with_str_sequence_and_options(&lines, &kind);
        self.reply(Reply::File(csv.unwrap_throw(), subject.file_name("csv")));
    }

    fn replace_work(self: &Rc<Self>, work: Option<(u32, String)>) {
        self.waiting.replace(work);
        self.is_cancelled.set(true);
        self.finished.take();
        if let Some(engines) = self.engines.take() {
            spawn_local(self.clone().work(engines));
        }
    }

    /// A reading can take many samples, so it waits for the moves that have queued up behind this one.
    fn move_cursor(self: &Rc<Self>, cursor: Option<[f64; 2]>) {
        if self.cursor.replace(cursor) != cursor {
            let desk = self.clone();
            self.reading.set(Some(Timeout::new(0, move || desk.read())));
        }
    }

    fn read(&self) {
        let under_cursor = self.subject.borrow().clone().zip(self.cursor.get());
        self.reply(Reply::Reading(under_cursor.map(|(subject, [x, y])| {
            label(subject.shares([x, y]), subject.reading(x, y))
        })));
    }

    async fn work(self: Rc<Self>, mut engines: Engines) {
        loop {
            // Requests that have queued up replace one another, and only the last is worked on.
            self.listen().await;
            let Some((ticket, link)) = self.waiting.take() else {
                break;
            };
            self.ticket.set(ticket);
            self.is_cancelled.set(false);
            _ = self.show(&mut engines, &link).await;
        }
        self.engines.set(Some(engines));
    }

    /// Lets in the messages that wait. A timer would do too, but browsers slow down a chain of those.
    async fn listen(&self) {
        let turn =
            Promise::new(&mut |resolve, _| self.channel.port1().set_onmessage(Some(&resolve)));
        _ = self.channel.port2().post_message(&JsValue::NULL);
        _ = JsFuture::from(turn).await;
        self.listened_at.set(self.milliseconds());
    }

    async fn show(&self, engines: &mut Engines, link: &str) -> Result<(), Stopped> {
        let (subject, engine) = self.open(link);
        self.listened_at.set(self.milliseconds());

        let (job, decision) = (
            &subject.job,
            Measure::Value(subject.scenario.calculator.decision()),
        );
        let line = contour::zero_line(
            &engines
                .map(&job.of(decision, LINE_GRID), Choice::Cpu, self)
                .await?,
        );
        for draft in job.drafts() {
            let map = engines.map(&draft, Choice::Cpu, self).await?;
            self.reply(Reply::Map(Box::new(
                draw(&subject, &map, &line).into_draft(),
            )));
        }
        let map = engines.map(job, engine, &Reporting(self)).await?;
        self.reply(Reply::Map(Box::new(draw(&subject, &map, &line))));
        self.finished.replace(Some(Finished {
            subject: subject.clone(),
            map,
            line,
        }));
        self.reply(Reply::Table(subject.table(self).await?));
        Ok(())
    }

    /// Tells the page all that needs no map.
    fn open(&self, link: &str) -> (Rc<Subject>, Choice) {
        let link::Link {
            scenario, options, ..
        } = link::open(link).unwrap_throw();
        let (settings, notices) = Settings::read(&scenario, &options);
        let samples = Samples::draw(&scenario, settings.samples);
        let chance = Chance::new(&scenario, &samples);
        let (menus, tornado) = (menus(&scenario, &settings), vec![tornado(&scenario)]);
        self.reply(Reply::Findings(Box::new(Findings {
            menus,
            notices,
            tornado,
            chance,
        })));

        let job = Job::new(&scenario, &settings, &samples);
        let subject = Rc::new(Subject {
            scenario,
            shown: settings.shown,
            job,
        });
        let before = self.subject.replace(Some(subject.clone()));
        if self.cursor.get().is_some() {
            if before.is_none_or(|before| (before.job.x, before.job.y) != (settings.x, settings.y))
            {
                self.cursor.take();
            }
            self.read();
        }
        (subject, settings.engine)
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
        if self.is_cancelled.get() {
            Err(Stopped::Cancelled)
        } else {
            Ok(())
        }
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
            self.0.reply(Reply::Progress(100.0 * done));
        }
        self.0.pause(done).await
    }
}
