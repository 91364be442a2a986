//! The first drawing of a page is the slowest, since its code has not yet run. It is done in turns, the verdict first,
//! so that a slow phone shows the answer sooner and stays able to scroll.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Turn {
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

/// Provides the turn that has come as a context.
pub fn start_turns() {
    let current = RwSignal::new(Turn::Verdict);
    provide_context(current);
    take_turns(current, &[Turn::Form, Turn::FoldedFields, Turn::Views]);
}

fn take_turns(current: RwSignal<Turn>, turns: &'static [Turn]) {
    if let [next, later @ ..] = turns {
        let take = move || {
            current.set(*next);
            take_turns(current, later);
        };
        Timeout::new(0, take).forget();
    }
}

#[component]
pub fn InTurn(turn: Turn, children: ChildrenFn) -> impl IntoView {
    let current: RwSignal<Turn> = expect_context();
    let has_come = Memo::new(move |_| current.get() >= turn);
    (move || has_come.get().then(|| untrack(&*children))).into_any()
}
