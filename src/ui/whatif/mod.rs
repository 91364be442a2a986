//! "What if": a map, what matters most, and the chance of paying. The sweep worker works out all of it.

mod chance;
mod fields;
mod map;
mod ranges;
mod settings;
mod sweep;

use leptos::prelude::*;

use super::App;
use sweep::Sweep;

pub fn view(app: App) -> AnyView {
    let sweep = Sweep::start(app);
    let alert = move |words| view! { <p class="warning" role="alert">{app.renderer().text(&words)}</p> }.into_any();
    let notices = move || sweep.findings.read().notices.iter().cloned().map(alert).collect::<Vec<_>>().into_any();
    let failure = move || match sweep.failure.get() {
        "" => ().into_any(),
        words => view! {
            {alert(words.into())}
            <p>{fields::button("Try again", Box::new(move || sweep.ask()))}</p>
        }
        .into_any(),
    };
    let tornado = move || app.renderer().sections(&sweep.findings.read().tornado);
    view! { <div class="whatif">{failure} {notices} {map::view(sweep)} {tornado} {chance::view(sweep)}</div> }
        .into_any()
}
