//! The one state of the page, and the one way to change it.

use calculators::Listing;
use document::{Action, Document, Host, Outcome, Page, State, View};
use formula::Text;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::Calculator;
use model::catalogue::Catalogue;
use model::report::Section;
use model::scenario::Currency;
use workers::Failure;

use crate::loading::{self, Parts};
use crate::report::Reading;

#[derive(Clone, Copy)]
pub struct App {
    pub host: &'static Host,
    state: RwSignal<State>,
    pub page: Memo<Page>,
    pub view: Memo<View>,
    /// The one on screen or, on the import page, the one that last was.
    pub calculator: Memo<&'static Calculator>,
    pub currency: Memo<Currency>,
    /// Follows the state. While the user types or drags, it does so once the verdict is drawn.
    caught_up: Trigger,
    is_catching_up: StoredValue<bool>,
    /// Nothing, until it is first needed.
    pub catalogue: RwSignal<Option<&'static Catalogue>>,
    /// Whether the user has left for a page that is still loading.
    pub is_on_the_way: RwSignal<bool>,
    pub parts: &'static Parts,
    /// Counts the moves between pages, so that one that waited for a download can tell that it is
    /// no longer wanted.
    moves: StoredValue<u32>,
    /// An embed has none.
    keeper: StoredValue<Option<Box<dyn Keeper>>>,
    /// Errors at the top of the page, until they are dismissed or the user moves on.
    pub alerts: RwSignal<Vec<Text>>,
    /// Why the last download or export failed. It stands among the alerts until the next try.
    pub failure: RwSignal<Option<Text>>,
    pub dialog: RwSignal<Option<Section>>,
    pub status: RwSignal<Option<Status>>,
}

/// What follows the state outside the page.
pub trait Keeper: Send + Sync {
    /// Called at every action.
    fn take(&self, app: App, outcome: &mut Outcome);
    /// Called once the verdict is drawn.
    fn catch_up(&self, app: App);
}

/// A few words on what was just done.
#[derive(Clone, Copy)]
pub struct Status {
    pub words: &'static str,
    pub offers_undo: bool,
}

pub fn use_app() -> App {
    expect_context()
}

fn following<T: PartialEq + Send + Sync + 'static>(
    trigger: Trigger,
    state: RwSignal<State>,
    read: impl Fn(&State) -> T + Send + Sync + 'static,
) -> Memo<T> {
    Memo::new(move |_| {
        trigger.track();
        untrack(|| read(&state.read()))
    })
}

impl App {
    /// Provides it as a context. [`Action::Visit`] then gives it its address.
    pub fn provide(
        host: &'static Host,
        document: Document,
        tab: String,
        parts: &'static Parts,
    ) -> Self {
        let state = RwSignal::new(State::new(host, document, tab));
        let caught_up = Trigger::new();
        let app = Self {
            host,
            state,
            // No keystroke changes these, and most of the page follows them.
            page: following(caught_up, state, State::page),
            view: following(caught_up, state, State::view),
            calculator: following(caught_up, state, State::calculator),
            currency: following(caught_up, state, State::currency),
            caught_up,
            is_catching_up: StoredValue::new(false),
            catalogue: RwSignal::new(host.catalogue()),
            is_on_the_way: RwSignal::new(false),
            parts,
            moves: StoredValue::new(0),
            keeper: StoredValue::new(None),
            alerts: RwSignal::default(),
            failure: RwSignal::default(),
            dialog: RwSignal::default(),
            status: RwSignal::default(),
        };
        provide_context(app);
        provide_context(Reading {
            currency: app.currency.into(),
            calculator: Some(app.calculator),
        });
        app
    }

    pub fn keep_with(self, keeper: Box<dyn Keeper>) {
        self.keeper.set_value(Some(keeper));
    }

    pub fn report_the_hosts_problems(self) {
        for problem in self
            .host
            .problems
            .iter()
            .cloned()
            .chain(loading::take_problem())
        {
            self.alert(problem);
        }
    }

    pub fn state(self) -> ReadSignal<State> {
        self.state.read_only()
    }

    /// What `read` finds in the state. The views that follow it are drawn a frame after the verdict,
    /// so that they do not hold up a keystroke.
    pub fn after_the_verdict<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&State) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        following(self.caught_up, self.state, read)
    }

    pub fn load_catalogue(self) {
        if self.catalogue.read_untracked().is_none() {
            spawn_local(async move {
                self.after_loading(loading::catalogue(self.host, self.parts).await)
            });
        }
    }

    /// Loads a calculator that the user seems about to open.
    pub fn prepare(self, listing: &'static Listing) {
        if listing.loaded().is_none() {
            spawn_local(async move {
                if (self.parts.calculator)(listing).await.is_some() {
                    self.catch_up();
                }
            });
        }
    }

    fn after_loading(self, loaded: Option<()>) {
        if self.catalogue.read_untracked().is_none() && self.host.catalogue().is_some() {
            self.catalogue.set(self.host.catalogue());
            self.catch_up();
        }
        self.failure.set(None);
        if loaded.is_none() {
            self.fail(Failure::NotLoaded.words());
        } else if let Some(problem) = loading::take_problem() {
            self.status.set(None);
            self.alert(problem);
        }
    }

    /// Takes an action at once or, if it needs a download, when that has come.
    pub fn dispatch(self, action: Action) {
        if matches!(
            action,
            Action::Visit { .. } | Action::Go(..) | Action::Ask(..)
        ) {
            *self.moves.write_value() += 1;
            self.is_on_the_way.set(false);
        }
        if self.host.need(&action).is_none() {
            return self.take(action);
        }
        let moves = self.moves.get_value();
        self.is_on_the_way.set(true);
        spawn_local(async move {
            let loaded = loading::all_for(self.host, self.parts, &action).await;
            if moves == self.moves.get_value() {
                self.is_on_the_way.set(false);
                if loaded.is_some() {
                    self.take(action);
                }
            }
            self.after_loading(loaded);
        });
    }

    fn take(self, action: Action) {
        let is_keystroke = matches!(action, Action::Type(..) | Action::Slide(..));
        let is_by_the_way = matches!(action, Action::Settle | Action::Stored(..));
        let mut outcome = self.state.write().update(action);
        if let Some(keeper) = &*self.keeper.read_value() {
            keeper.take(self, &mut outcome);
        }
        if let Some(alerts) = outcome.alerts {
            self.alerts.set(alerts);
            self.failure.set(None);
            self.dialog.set(None);
        }
        // An offer to undo one thing must not outlast it and undo the next.
        if !is_by_the_way && (outcome.status.is_some() || self.status.read_untracked().is_some()) {
            let offers_undo = outcome.offers_undo;
            self.status
                .set(outcome.status.map(|words| Status { words, offers_undo }));
        }
        if !is_keystroke {
            self.catch_up();
        } else if !self.is_catching_up.get_value() {
            self.is_catching_up.set_value(true);
            request_animation_frame(move || request_animation_frame(move || self.catch_up()));
        }
    }

    pub fn catch_up(self) {
        self.is_catching_up.set_value(false);
        self.caught_up.notify();
        if let Some(keeper) = &*self.keeper.read_value() {
            keeper.catch_up(self);
        }
    }

    pub fn alert(self, message: Text) {
        if !self.alerts.read_untracked().contains(&message) {
            self.alerts.write().push(message);
        }
    }

    pub fn fail(self, words: &str) {
        self.status.set(None);
        self.failure.set(Some(words.into()));
    }

    pub fn say(self, words: &'static str) {
        self.status.set(Some(Status {
            words,
            offers_undo: false,
        }));
    }
}
