//! The sweep worker.
//!
//! One task makes maps, and between tiles lets messages in. A newer request then cancels the map
//! under way, so the GPU's device and its shader outlive every map.

mod drawing;
mod pacing;
mod png;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use drawing::{as_draft, draw, label};
use gloo::timers::callback::Timeout;
use js_sys::Array;
use model::analysis::sampling::Samples;
use model::report::sensitivity::tornadoes;
use model::whatif::{Chance, Choice, Menus, Settings};
use pacing::{Pacer, Reporting};
use sweep::contour::{self, Point};
use sweep::csv;
use sweep::engines::{Engines, Map};
use sweep::job::{Job, Measure};
use sweep::subject::Subject;
use sweep::tiles::Stopped;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, BlobPropertyBag, ImageData};
use workers::sweep::{Findings, Format, Reply, Request, Show};

/// Cells a side of the map that the break-even line is traced on.
const LINE_GRID: usize = 200;

fn main() {
    let mapper = Rc::new(Mapper {
        pacer: Pacer::new(),
        engines: Cell::new(Some(Engines::default())),
        waiting: RefCell::default(),
        ticket: Cell::default(),
        subject: RefCell::default(),
        finished: RefCell::default(),
        cursor: Cell::default(),
        reading: Cell::default(),
    });
    workers::serve(move |request| mapper.handle(request));
}

struct Mapper {
    pacer: Pacer,
    /// Taken by the task that makes maps, for as long as it runs.
    engines: Cell<Option<Engines>>,
    waiting: RefCell<Option<Box<Show>>>,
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

impl Mapper {
    fn handle(self: &Rc<Self>, request: Request) {
        let (subject, cursor) = (self.subject.borrow().clone(), self.cursor.get());
        match (request, subject) {
            (Request::Show(show), _) => self.replace_work(Some(show)),
            (Request::Rest, _) => {
                self.replace_work(None);
                self.subject.take();
                self.cursor.take();
            }
            (_, None) => {}
            (Request::Point(across, up), Some(subject)) => {
                self.move_cursor(Some(subject.nearest([across, up])))
            }
            (Request::Step(across, up), Some(subject)) => {
                self.move_cursor(Some(subject.stepped(cursor, [across, up])))
            }
            (Request::Leave, _) => self.move_cursor(None),
            (Request::Adopt, Some(subject)) => self.adopt(&subject),
            (Request::Save(Format::Png), _) => self.save_png(),
            (Request::Save(Format::Csv), _) => self.save_csv(),
        }
    }

    fn reply(&self, reply: Reply) {
        self.reply_with(reply, &JsValue::UNDEFINED);
    }

    fn reply_with(&self, reply: Reply, attached: &JsValue) {
        workers::reply_with(&(self.ticket.get(), reply), attached);
    }

    fn adopt(&self, Subject { scenario, job, .. }: &Subject) {
        let Some([x, y]) = self.cursor.get() else {
            return;
        };
        let mut values = vec![(job.x.input, x), (job.y.input, y)];
        // An input that stays where it is keeps its source.
        values.retain(|&(input, value)| scenario[input].value != value);
        let axes = vec![
            ("x".into(), job.x.write(scenario)),
            ("y".into(), job.y.write(scenario)),
        ];
        self.reply(Reply::Adopt { values, axes });
    }

    fn save_png(self: &Rc<Self>) {
        let Some(Finished { subject, map, line }) = &*self.finished.borrow() else {
            return;
        };
        let (drawn, pixels) = draw(subject, map, line);
        let cells = ImageData::new_with_js_u8_clamped_array(&pixels, drawn.side).unwrap_throw();
        let (mapper, subject) = (self.clone(), subject.clone());
        spawn_local(async move {
            let png = png::paint(&drawn, &cells, &subject.scenario).await;
            mapper.reply_with(Reply::File(subject.file_name("png")), &png.unwrap_throw());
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
        self.reply_with(Reply::File(subject.file_name("csv")), &csv.unwrap_throw());
    }

    fn replace_work(self: &Rc<Self>, work: Option<Box<Show>>) {
        self.waiting.replace(work);
        self.pacer.is_cancelled.set(true);
        self.finished.take();
        if let Some(engines) = self.engines.take() {
            spawn_local(self.clone().work(engines));
        }
    }

    /// A reading can take many samples, so it waits for the moves that have queued up behind this one.
    fn move_cursor(self: &Rc<Self>, cursor: Option<[f64; 2]>) {
        if self.cursor.replace(cursor) != cursor {
            let mapper = self.clone();
            self.reading
                .set(Some(Timeout::new(0, move || mapper.read())));
        }
    }

    fn read(&self) {
        let under_cursor = self.subject.borrow().clone().zip(self.cursor.get());
        let reading = under_cursor
            .map(|(subject, [x, y])| label(subject.shares([x, y]), subject.reading(x, y)));
        self.reply(Reply::Reading(reading));
    }

    async fn work(self: Rc<Self>, mut engines: Engines) {
        loop {
            // Requests that have queued up replace one another, and only the last is worked on.
            self.pacer.listen().await;
            let Some(show) = self.waiting.take() else {
                break;
            };
            self.ticket.set(show.ticket);
            self.pacer.is_cancelled.set(false);
            _ = self.show(&mut engines, &show).await;
        }
        self.engines.set(Some(engines));
    }

    async fn show(&self, engines: &mut Engines, show: &Show) -> Result<(), Stopped> {
        let (subject, engine) = self.open(show);
        let (pacer, job) = (&self.pacer, &subject.job);
        pacer.start_a_spell();

        let divide = job.of(Measure::Value(subject.line()), LINE_GRID);
        let line = contour::zero_line(&engines.map(&divide, Choice::Cpu, pacer).await?);
        // They wait for the first picture, which is what the user is watching.
        let mut tornadoes_are_due = true;
        let mut send = |drawn, pixels: &JsValue| {
            self.reply_with(Reply::Map(Box::new(drawn)), pixels);
            if std::mem::take(&mut tornadoes_are_due) {
                self.reply(Reply::Tornadoes(tornadoes(&subject.scenario)));
            }
        };
        for draft in job.drafts() {
            let map = engines.map(&draft, Choice::Cpu, pacer).await?;
            let (drawn, pixels) = draw(&subject, &map, &line);
            send(as_draft(drawn), &pixels);
        }
        let report = |done: f64| self.reply(Reply::Progress(100.0 * done));
        let map = engines.map(job, engine, &Reporting(pacer, &report)).await?;
        let (drawn, pixels) = draw(&subject, &map, &line);
        send(drawn, &pixels);
        self.finished.replace(Some(Finished {
            subject: subject.clone(),
            map,
            line,
        }));
        self.reply(Reply::Table(subject.table(pacer).await?));
        Ok(())
    }

    /// Tells the page all that needs no map.
    fn open(&self, show: &Show) -> (Rc<Subject>, Choice) {
        let scenario = workers::open(&show.scenario);
        let (settings, notices) = Settings::read(&scenario, &show.options);
        let samples = Samples::draw(&scenario, settings.samples);
        let chance = Chance::new(&scenario, &settings, &samples);
        let menus = Menus::new(&scenario, &settings);
        self.reply(Reply::Findings(Box::new(Findings {
            menus,
            notices,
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
}
