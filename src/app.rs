//! The one state of the page, and the one way to change it.

use document::{Action, Document, Host, Page, State, View};
use formula::Text;
use leptos::prelude::*;
use model::Calculator;
use model::report::Section;
use model::scenario::Currency;

use crate::browser::address::AddressBar;
use crate::browser::storage::Storage;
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
    /// An embed stores nothing and has no address.
    browser: Option<(Storage, AddressBar)>,
    /// Errors at the top of the page, until they are dismissed or the user moves on.
    pub alerts: RwSignal<Vec<Text>>,
    pub dialog: RwSignal<Option<Section>>,
    pub status: RwSignal<Option<Status>>,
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

impl App {
    /// Opens the stored work at the page's address, and provides the app as a context.
    pub fn start(host: &'static Host) {
        let browser = host
            .embedded
            .is_none()
            .then(|| (Storage::new(), AddressBar::new()));
        let document = browser.map_or_else(Document::default, |_| Storage::load());
        let state = RwSignal::new(State::new(host, document, Storage::new_tab_id()));
        let app = Self {
            host,
            state,
            page: Memo::new(move |_| state.read().page()),
            view: Memo::new(move |_| state.read().view()),
            calculator: Memo::new(move |_| state.read().calculator()),
            currency: Memo::new(move |_| state.read().scenario().currency),
            caught_up: Trigger::new(),
            is_catching_up: StoredValue::new(false),
            browser,
            alerts: RwSignal::default(),
            dialog: RwSignal::default(),
            status: RwSignal::default(),
        };
        provide_context(app);
        provide_context(Reading {
            currency: app.currency.into(),
            calculator: Some(app.calculator),
        });
        if let Some((storage, address)) = browser {
            storage.follow(app);
            address.follow(app);
        }
        if let Some(fragment) = host.embedded.clone() {
            app.dispatch(Action::Visit {
                fragment,
                work: None,
            });
        }
        for problem in &host.problems {
            app.alert(problem.clone());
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
        Memo::new(move |_| {
            self.caught_up.track();
            untrack(|| read(&self.state.read()))
        })
    }

    pub fn storage(self) -> Option<Storage> {
        self.browser.map(|(storage, _)| storage)
    }

    pub fn dispatch(self, action: Action) {
        let is_keystroke = matches!(action, Action::Type(..) | Action::Slide(..));
        let is_by_the_way = matches!(action, Action::Settle | Action::Stored(..));
        let outcome = self.state.write().update(action);
        if let Some((storage, address)) = self.browser {
            storage.queue(outcome.writes);
            if outcome.is_new_entry {
                address.push(self);
            }
        }
        if let Some(alerts) = outcome.alerts {
            self.alerts.set(alerts);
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

    fn catch_up(self) {
        self.is_catching_up.set_value(false);
        self.caught_up.notify();
        if let Some((storage, address)) = self.browser {
            storage.flush();
            address.replace(self);
        }
    }

    pub fn alert(self, message: Text) {
        if !self.alerts.read_untracked().contains(&message) {
            self.alerts.write().push(message);
        }
    }

    pub fn say(self, words: &'static str) {
        self.status.set(Some(Status {
            words,
            offers_undo: false,
        }));
    }
}
