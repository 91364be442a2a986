//! Prints the examples that can be read before the wasm has loaded. Their figures come from the same state, graphs
//! and catalogue as the page's.

mod answer;
mod start;
mod text;

use std::time::UNIX_EPOCH;

use document::{Action, Document, Host, State};
use model::catalogue::Catalogue;

fn main() {
    let now = UNIX_EPOCH.elapsed().expect("the clock is set");
    let settings = format!("today={}", now.as_secs() / 86_400);
    let host: &'static Host = Box::leak(Box::new(Host::read(&settings)));
    let visit = |fragment| Action::Visit {
        fragment,
        work: None,
    };
    let after = |visit| {
        let mut state = State::new(host, Document::default(), String::new());
        state.update(visit);
        state
    };

    for calculator in calculators::all() {
        let visit = visit(format!("/{}", calculator.id));
        // The host has no catalogue yet. A calculator that needs it is left out, since its API prices change by the date.
        if host.need(&visit).is_none() {
            let answer = answer::page(&after(visit));
            println!(
                "<template id=\"example-{}\">{answer}</template>",
                calculator.id
            );
        }
    }

    let gpus = serde_json::from_str(include_str!("../../../catalogue/gpus.json"));
    let catalogue = Catalogue {
        gpus: gpus.expect("the catalogue's GPUs can be read"),
        ..Catalogue::default()
    };
    host.take_catalogue(catalogue.clone());
    let start = start::page(host, &after(visit(String::new())), &catalogue);
    println!("<noscript id=\"example-start\">{start}</noscript>");
}
