//! The verdict and its reason, to be read while the form is on its way.

use document::{Action, Document, Host, State};
use formula::Text;
use leptos::prelude::document;
use model::report::verdict;

pub fn show(host: &'static Host, visit: Action) -> Option<()> {
    let mut state = State::new(host, Document::default(), String::new());
    let outcome = state.update(visit);
    let (calculator, scenario) = (state.calculator(), state.scenario());
    let now = scenario.evaluate();
    // What is wrong must be seen with the answer, and only the form can show it.
    if !outcome.alerts?.is_empty()
        || !host.problems.is_empty()
        || state.input_at_fault(&now).is_some()
    {
        return None;
    }
    let verdict = verdict(calculator, &now);
    let why = Text::sentences([verdict.caveats, vec![verdict.detail]].concat());
    let write = |selector: &str, text: &Text| {
        let element = document().query_selector(selector).ok()??;
        element.set_text_content(Some(&locale::write(text, &scenario.currency)));
        Some(element)
    };
    write(".waiting > p", &why)?;
    let answer = if verdict.yes { "yes" } else { "no" };
    let heading = write(".waiting h1", &verdict.headline)?;
    heading.set_attribute("data-verdict", answer).ok()
}
