//! A view whose code must be downloaded before it can be drawn.

use leptos::prelude::*;
use leptos::task::spawn_local;
use workers::Failure;

use crate::controls::WorkerFailure;

/// Draws what `load` gives, or offers to try again.
pub fn when_loaded<View: Fn() -> AnyView + Copy + Send + Sync + 'static>(
    load: impl AsyncFn() -> Option<View> + Copy + 'static,
) -> AnyView {
    let loaded = RwSignal::new(None::<View>);
    let (failure, try_again) = (RwSignal::new(None), Trigger::new());
    Effect::new(move || {
        try_again.track();
        failure.set(None);
        // The user may have moved on by the time that it has loaded.
        spawn_local(async move {
            match load().await {
                None => _ = failure.try_set(Some(Failure::NotLoaded)),
                draw => _ = loaded.try_set(draw),
            }
        });
    });
    view! {
        <WorkerFailure failure try_again />
        {move || loaded.get().map(|draw| draw())}
    }
    .into_any()
}
