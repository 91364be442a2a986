//! The first drawing of a page is the slowest, since its code has not yet run. It is done in turns, the verdict first,
//! so that a slow phone shows the answer sooner and stays able to scroll.

use leptos::prelude::*;
use leptos::task::{spawn_local, tick};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Turn {
    Shell,
    Verdict,
    Form,
    FoldedFields,
    Views,
}

/// Lets the browser answer the user between two long pieces of work.
pub async fn pause() {
    let timer = js_sys::Promise::new(&mut |resolve, _| {
        _ = window().set_timeout_with_callback(&resolve);
    });
    _ = wasm_bindgen_futures::JsFuture::from(timer).await;
}

/// Holds the turn that has come. It is a context.
#[derive(Clone, Copy)]
pub struct Turns(RwSignal<Turn>);

impl Turns {
    pub fn provide() -> Self {
        let turns = Self(RwSignal::new(Turn::Shell));
        provide_context(turns);
        turns
    }

    /// Returns once the verdict is in the page. The rest follows.
    pub async fn start(self) {
        self.0.set(Turn::Verdict);
        tick().await;
        spawn_local(async move {
            for turn in [Turn::Form, Turn::FoldedFields, Turn::Views] {
                pause().await;
                self.0.set(turn);
            }
        });
    }
}

#[component]
pub fn InTurn(turn: Turn, children: ChildrenFn) -> impl IntoView {
    let Turns(current) = expect_context();
    let has_come = Memo::new(move |_| current.get() >= turn);
    (move || has_come.get().then(|| untrack(&*children))).into_any()
}
