//! What the page keeps of an import: the dropped files and the worker's last screen. It outlives the view.

use std::cell::OnceCell;

use leptos::prelude::*;
use web_sys::File;

use crate::calculators::Calculator;
use crate::import::screen::{Action, Offer, Request, Screen};
use crate::locale;
use crate::scenario::{Currency, Scenario};
use crate::ui::App;
use crate::ui::report::Renderer;
use crate::worker::import::{Message, NAME, Reply};
use crate::worker::{Bridge, Failure};

const STORAGE_KEY: &str = "gpu-breakeven.import-answers";

thread_local! {
    /// With the worker, and every file dropped so far.
    static STARTED: OnceCell<(Store, Bridge, js_sys::Array)> = const { OnceCell::new() };
}

/// What the page is waiting for.
#[derive(Clone, Default)]
pub struct Work {
    unanswered: u32,
    /// Whether the wait is worth showing.
    pub is_reading: bool,
    pub file: String,
    /// From 0 to 1.
    pub share: f64,
    pub failure: Option<Failure>,
}

#[derive(Clone, Copy)]
pub struct Store {
    pub app: App,
    pub screen: RwSignal<Screen>,
    pub work: RwSignal<Work>,
    /// The scenario before and after the measures were last applied.
    pub applied: RwSignal<Option<[Scenario; 2]>>,
    /// Whether storage is full or blocked, so that the last screen holds the only copy of the answers.
    is_unsaved: StoredValue<bool>,
}

fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

fn with_worker(use_it: &dyn Fn(&Bridge, &js_sys::Array)) {
    STARTED.with(|started| {
        started
            .get()
            .map(|(_, bridge, files)| use_it(bridge, files))
    });
}

impl Store {
    pub fn start(app: App) -> Self {
        let store = Self {
            app,
            screen: RwSignal::default(),
            work: RwSignal::default(),
            applied: RwSignal::default(),
            is_unsaved: StoredValue::new(false),
        };
        let bridge = Bridge::new(NAME, move |reply| store.receive(reply));
        STARTED.with(|started| {
            started
                .get_or_init(|| (store, bridge, js_sys::Array::new()))
                .0
        })
    }

    /// `None` in an embed, which takes no files.
    pub fn get() -> Option<Self> {
        STARTED.with(|started| Some(started.get()?.0))
    }

    pub fn stage(self) -> String {
        let (work, screen) = (self.work.read(), self.screen.read());
        match screen.stage.as_str() {
            _ if work.is_reading => "reading",
            _ if work.failure.is_some() => "error",
            "" => "empty",
            stage => stage,
        }
        .into()
    }

    pub fn renderer(self, currency: &str) -> Renderer {
        Renderer {
            app: self.app,
            currency: Currency::parse(currency).unwrap_or_default(),
        }
    }

    pub fn take(self, files: &[File]) {
        let Some(first) = files.first() else { return };
        self.work.write().file = first.name();
        with_worker(&|_, dropped| {
            let first = dropped.length();
            files.iter().for_each(|file| _ = dropped.push(file));
            self.send(Action::Add(first));
        });
    }

    pub fn send(self, action: Action) {
        let screen = self.screen.read_untracked();
        if matches!(
            action,
            Action::Add(_) | Action::Confirm(_) | Action::Review(_)
        ) {
            // What comes of these stands at the top.
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        let reads = !matches!(action, Action::Show) || !screen.files.is_empty();
        let values = |calculator| {
            let scenario = untrack(|| self.app.scenario_of(calculator));
            (scenario.currency.code().into(), scenario.values())
        };
        let saved = || {
            storage()
                .and_then(|storage| storage.get_item(STORAGE_KEY).ok()?)
                .unwrap_or_default()
        };
        let request = Request {
            action,
            checkpoint: screen.checkpoint.clone(),
            remembered: if self.is_unsaved.get_value() {
                screen.remembered.clone()
            } else {
                saved()
            },
            scenarios: Calculator::all().iter().map(values).collect(),
            decimal_comma: locale::decimal_mark() == ',',
        };
        self.work.update(|work| {
            work.unanswered += 1;
            work.is_reading |= reads;
            work.failure = None;
        });
        with_worker(&|bridge, files| {
            bridge.send(&Message {
                files: files.clone(),
                request: request.clone(),
            })
        });
    }

    /// The last screen stays. The next request starts a new worker, which reads its files again.
    pub fn cancel(self) {
        with_worker(&|bridge, _| bridge.stop());
        self.work.set(Work::default());
        self.app.status.set("Cancelled");
    }

    fn receive(self, reply: Result<Reply, Failure>) {
        let mut work = self.work.write();
        match reply {
            Ok(Reply::Progress(file, share)) => (work.file, work.share) = (file, share),
            Ok(Reply::Done(screen)) => {
                let save = || storage()?.set_item(STORAGE_KEY, &screen.remembered).ok();
                self.is_unsaved
                    .set_value(screen.remembered != "[]" && save().is_none());
                self.screen.set(*screen);
                work.unanswered -= 1;
                if work.unanswered == 0 {
                    *work = Work::default();
                }
            }
            Err(failure) => {
                *work = Work {
                    file: work.file.clone(),
                    failure: Some(failure),
                    ..Work::default()
                }
            }
        }
    }

    pub fn apply(self, offer: &Offer) {
        let Some(calculator) = Calculator::find(&offer.calculator) else {
            return;
        };
        let before = self.app.scenario_of(calculator);
        let after = offer.applied_to(&before);
        self.app.open(after.clone(), Vec::new());
        self.applied.set(Some([before, after]));
    }

    /// The open scenario without the measures that were last applied, if it has any of them.
    pub fn undone(self) -> Option<Scenario> {
        let applied = self.applied.read();
        let [before, after] = applied.as_ref()?;
        self.app.scenario.read().without_change(before, after)
    }

    pub fn undo(self) {
        if let Some(undone) = self.undone() {
            self.applied.set(None);
            self.app.open(undone, self.app.options.get());
            self.app.status.set("The inputs are as they were");
        }
    }
}
