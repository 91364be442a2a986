//! Draws a long table a batch of rows at a time, so that the page answers in between.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;

use super::desk::Desk;
use crate::browser::TYPING_PAUSE_MS;

pub const ROWS_AT_ONCE: usize = 50;

#[derive(Clone, Copy)]
pub struct Turns {
    /// Counts the changes to the figures.
    edition: RwSignal<u32>,
    /// How many batches may show that edition.
    due: RwSignal<usize>,
    batches: Memo<usize>,
}

impl Turns {
    pub fn new(desk: Desk, batches: Memo<usize>) -> Self {
        let (edition, due) = (RwSignal::new(0), RwSignal::new(1));
        let start_again = move || {
            due.set(1);
            edition.update(|edition| *edition += 1);
        };
        // In both effects, dropping the timer from the run before cancels it.
        let on_change = move |_: &(), _: Option<&()>, _: Option<Option<Timeout>>| {
            if batches.get_untracked() > 1 && !desk.typing.read_untracked().is_empty() {
                return Some(Timeout::new(TYPING_PAUSE_MS, start_again));
            }
            start_again();
            None
        };
        let figures = move || _ = (desk.papers.read(), desk.charges.read());
        Effect::watch(figures, on_change, false);
        let turns = Self {
            edition,
            due,
            batches,
        };
        Effect::new(move |_: Option<Option<Timeout>>| {
            let next = move || due.update(|due| *due += 1);
            turns.is_drawing().then(|| Timeout::new(0, next))
        });
        turns
    }

    pub fn is_drawing(self) -> bool {
        self.due.get() < self.batches.get()
    }

    /// The edition that a batch shows. It keeps the one before until its turn, and has none before its first.
    pub fn edition_of(self, batch: usize) -> Memo<Option<u32>> {
        Memo::new(move |before: Option<&Option<u32>>| {
            let latest = self.edition.get();
            (batch < self.due.get())
                .then_some(latest)
                .or(before.copied().flatten())
        })
    }
}
