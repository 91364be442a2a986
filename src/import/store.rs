//! What the page keeps of an import: the dropped files and the worker's last screen. It outlives
//! the view.

use std::time::Duration;

use calculators::listing::LISTINGS;
use document::Saved;
use import_screen::{Action, Request, Screen};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::catalogue::Gpu;
use model::scenario::Proposal;
use wasm_bindgen::JsCast;
use web_sys::{Element, File};
use workers::import::{Message, Reply};
use workers::{Answer, Failure};

use super::inbox::Inbox;
use super::uploads::Uploads;
use crate::app::{App, use_app};
use crate::clients::{Client, use_clients};
use crate::loading;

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
    /// The calculator that was chosen while its offer was still being worked out.
    to_apply: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Store {
    pub app: App,
    pub inbox: Inbox,
    pub screen: RwSignal<Screen>,
    pub work: RwSignal<Work>,
    /// While charges are on screen, the id of their grouping.
    pub charges_by: RwSignal<Option<String>>,
    /// Whether the GPU that the files name is to be chosen along with their measures.
    pub takes_the_gpu: RwSignal<bool>,
    /// The id of the calculator that the user came from.
    came_from: StoredValue<Option<&'static str>>,
    worker: Client,
    uploads: StoredValue<Uploads, LocalStorage>,
    /// While a button is pressed, the screens that wait for its release. Pressing it ends an edit,
    /// and a screen drawn then could move the button away before the click.
    held: StoredValue<Option<Vec<Screen>>>,
}

pub fn use_store() -> Store {
    expect_context()
}

/// Whether the site was loaded at this page's address. It then has a calculator behind it that nobody asked for.
fn was_opened_here() -> bool {
    let loads = window()
        .performance()
        .map(|it| it.get_entries_by_type("navigation"));
    let address = loads.and_then(|it| {
        js_sys::Reflect::get(&it.get(0), &"name".into())
            .ok()?
            .as_string()
    });
    address.is_none_or(|it| it.contains("#/import"))
}

impl Store {
    /// The one that there is, or a new one on the first visit to the page.
    pub fn open() -> Self {
        let inbox: Inbox = expect_context();
        let earlier = use_context::<Self>();
        let store = earlier.unwrap_or_else(|| inbox.root.get_value().with(|| Self::provide(inbox)));
        let last_on_screen = store.app.state().read_untracked().calculator().id;
        let has_come = earlier.is_some() || !was_opened_here();
        store
            .came_from
            .set_value(has_come.then_some(last_on_screen));
        store
    }

    fn provide(inbox: Inbox) -> Self {
        let store = Self {
            inbox,
            app: use_app(),
            screen: RwSignal::default(),
            work: RwSignal::default(),
            charges_by: RwSignal::default(),
            takes_the_gpu: RwSignal::new(false),
            came_from: StoredValue::default(),
            worker: use_clients().import,
            uploads: StoredValue::new_local(Uploads::default()),
            held: StoredValue::default(),
        };
        store
            .worker
            .read_value()
            .listen(move |answer| store.receive(answer));
        window_event_listener(ev::pointerdown, move |event| {
            let target = event.target().and_then(|it| it.dyn_into::<Element>().ok());
            let button = target.and_then(|it| it.closest(".import :is(button, summary)").ok()?);
            if button.is_some() && event.button() == 0 {
                store.held.write_value().get_or_insert_default();
            }
        });
        let release = move |_| set_timeout(move || store.release(), Duration::ZERO);
        window_event_listener(ev::pointerup, release);
        window_event_listener(ev::pointercancel, release);
        Effect::new(move || {
            if !inbox.waiting.read().is_empty() {
                inbox.sort(move |files| store.take(files));
            }
        });
        provide_context(store);
        store
    }

    /// One part of the screen. Its views are drawn again only when it changes.
    pub fn pick<T: PartialEq + Send + Sync + 'static>(
        self,
        part: impl Fn(&Screen) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| part(&self.screen.read()))
    }

    pub fn stage(self) -> &'static str {
        match &*self.work.read() {
            _ if self.inbox.arriving.get() > 0 || !self.inbox.waiting.read().is_empty() => {
                "reading"
            }
            Work {
                is_reading: true, ..
            } => "reading",
            Work {
                failure: Some(_), ..
            } => "error",
            _ => self.screen.read().stage.hook(),
        }
    }

    pub fn take(self, files: &[File]) {
        let Some(first) = files.first() else { return };
        self.work.write().file = first.name();
        let id = self.uploads.write_value().add(files);
        self.send(Action::Add(id));
    }

    pub fn send(self, action: Action) {
        if matches!(
            action,
            Action::Add(_) | Action::Confirm(_) | Action::Review(_)
        ) {
            // What comes of these stands at the top.
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        let message = {
            let (screen, state) = (
                self.screen.read_untracked(),
                self.app.state().read_untracked(),
            );
            self.work.update(|work| {
                work.unanswered += 1;
                work.is_reading |= action != Action::Show || !screen.files.is_empty();
                work.failure = None;
            });
            let questions = LISTINGS.iter().filter(|listing| listing.asker.is_some());
            let scenarios = questions.map(|listing| match listing.loaded() {
                Some(calculator) => Saved::from(&state.scenario_of(calculator)),
                None => Saved::example(listing, &state.scenario().currency),
            });
            Message {
                files: self.uploads.read_value().all.slice(0, u32::MAX),
                scenarios: scenarios.collect(),
                request: Request {
                    action,
                    checkpoint: screen.checkpoint.clone(),
                    remembered: state.import_answers().into(),
                    decimal_comma: locale::decimal_mark() == ',',
                    charges_by: self.charges_by.get_untracked(),
                    came_from: self.came_from.get_value().map(String::from),
                },
            }
        };
        self.worker.get_value().send(&message);
    }

    /// From now on, each screen has the hours by this grouping.
    pub fn charge_by(self, grouping: String) {
        self.charges_by.set(Some(grouping));
        self.send(Action::Show);
    }

    pub fn stop_charging(self) {
        self.charges_by.set(None);
    }

    /// The last screen stays. The next request starts a new worker, which reads its files again.
    pub fn cancel(self) {
        self.worker.read_value().stop();
        self.release();
        self.work.set(Work::default());
        self.app.say("Cancelled");
    }

    pub fn named_gpu(self) -> Option<&'static Gpu> {
        let catalogue = self.app.host.catalogue()?;
        catalogue.one_gpu_among(&self.screen.read().gpu_names)
    }

    /// The proposal with the files' GPU in it, if the user has taken that up.
    pub fn with_the_gpu(self, proposal: Proposal) -> Proposal {
        let gpu = self.named_gpu().filter(|_| self.takes_the_gpu.get());
        Proposal {
            gpu: gpu.map(|gpu| gpu.id.clone()),
            ..proposal
        }
    }

    /// Opens a calculator with the measures in it, once they take in all that was typed.
    pub fn apply(self, calculator: &str) {
        if self.work.read_untracked().unanswered > 0 {
            self.work.write().to_apply = Some(calculator.into());
            return;
        }
        let proposal = self.screen.with_untracked(|screen| {
            let mut offers = screen.offers.iter();
            let offer = offers.find(|it| {
                it.proposal
                    .as_ref()
                    .is_some_and(|it| it.calculator == calculator)
            })?;
            offer.proposal.clone()
        });
        let Some(proposal) = proposal else { return };
        spawn_local(async move {
            // If it cannot be had, the measures still go in.
            if self.app.host.catalogue().is_none()
                && !self.screen.read_untracked().gpu_names.is_empty()
            {
                loading::catalogue(self.app.host, self.app.parts).await;
            }
            let proposal = untrack(|| self.with_the_gpu(proposal));
            self.app.dispatch(document::Action::Apply(proposal));
        });
    }

    fn receive(self, answer: Answer<Reply>) {
        match answer {
            Ok((Reply::Progress(file, share), _)) => self
                .work
                .update(|work| (work.file, work.share) = (file, share)),
            Ok((Reply::Done(screen), _)) => {
                self.remember(&screen.remembered);
                let is_held = self.held.read_value().is_some();
                match is_held {
                    true => self
                        .held
                        .write_value()
                        .get_or_insert_default()
                        .push(*screen),
                    false => self.show(*screen),
                }
            }
            Err(failure) => self.work.update(|work| {
                *work = Work {
                    file: std::mem::take(&mut work.file),
                    failure: Some(failure),
                    ..Work::default()
                }
            }),
        }
    }

    fn remember(self, answers: &str) {
        let is_stored = match self.app.state().read_untracked().import_answers() {
            "" => answers == "[]",
            stored => stored == answers,
        };
        if !is_stored {
            self.app
                .dispatch(document::Action::Remember(answers.into()));
        }
    }

    fn release(self) {
        let waiting = self.held.write_value().take();
        waiting
            .into_iter()
            .flatten()
            .for_each(|screen| self.show(screen));
    }

    fn show(self, screen: Screen) {
        let listed: Vec<_> = screen.files.iter().map(|file| file.id).collect();
        let mut fields = screen
            .offers
            .iter()
            .flat_map(|offer| &offer.prices)
            .chain(&screen.settings);
        let has_fault = fields.any(|field| !field.fault.is_empty());
        if !screen.gpu_names.is_empty() {
            self.app.load_catalogue();
        }
        self.screen.set(screen);
        if self.work.read_untracked().unanswered > 1 {
            self.work.write().unanswered -= 1;
            return;
        }
        let finished = std::mem::take(&mut *self.work.write());
        self.uploads.write_value().keep_only(&listed);
        // What was just typed and refused must be seen before the page goes.
        if let Some(calculator) = finished.to_apply.filter(|_| !has_fault) {
            self.apply(&calculator);
        }
    }
}
