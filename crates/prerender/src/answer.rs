//! A calculator's verdict and its reason, in the places where `src/answer.rs` draws them.

use calculators::listing::PLAN;
use document::State;
use model::report::verdict;

use crate::text::unhooked;

pub fn page(state: &State) -> String {
    let verdict = verdict(state.calculator(), &state.scenario().evaluate());
    let caveats = verdict.caveats.iter();
    let caveats = caveats.map(|caveat| format!("<small> {}</small>", unhooked(caveat)));
    let layout = if PLAN.is(state.calculator()) {
        "plan"
    } else {
        "calculator"
    };
    format!(
        "<div class=\"{layout} early\"><div class=\"results\">\
         <div class=\"headline\"><h1>{}{}</h1></div>\
         <div class=\"summary stack\"><p>{}</p>\
         <p class=\"note\">This is a worked example, and not your own figures.</p>\
         </div></div></div>",
        unhooked(&verdict.headline),
        caveats.collect::<String>(),
        unhooked(&verdict.detail),
    )
}
