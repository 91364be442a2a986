//! The start page: one sentence with blanks, its answer, and the way on. `crates/prerender` writes
//! the same markup for the example, to be read before this has loaded.

mod onward;

use calculators::listing::FLEET;
use calculators::start::{Answer, START, words as wording};
use document::{Control, View};
use formula::InputRef;
use leptos::prelude::*;
use onward::{Questions, Resume};

use crate::answer::{CallToAction, Withheld};
use crate::app::use_app;
use crate::controls::QuestionLink;
use crate::in_turn::InTurn;
use crate::inputs::{Credit, FaultMessage, Menu, NumberInput, Typed};
use crate::open::use_open;
use crate::report::{key_figures, words};

#[component]
pub fn StartPage() -> impl IntoView {
    // Undo may come back to it in a tab that has not needed the catalogue.
    use_app().load_catalogue();
    view! {
        <div class="start">
            <h1>{wording::TITLE}</h1>
            <Resume />
            <section class="card ask">
                <InTurn><Sentence /></InTurn>
                <InTurn><Reply /></InTurn>
            </section>
            <InTurn><Questions /></InTurn>
        </div>
    }
}

#[component]
fn Sentence() -> impl IntoView {
    let (fleet, calculator) = &*START;
    let open = use_open();
    let blank = |handle: InputRef| {
        let input = &calculator.model[handle];
        let value = Memo::new(move |_| open.live.scenario.read()[handle].value);
        let typed = Typed::of(Control::Value(handle), input, value);
        let field = view! {
            <label>
                <span class="unseen">{input.label}</span>
                <NumberInput input name=input.id.into() typed />
            </label>
        };
        (field, view! { <FaultMessage name=input.id.into() typed /> })
    };
    let ((gpus, gpus_fault), (in_use, in_use_fault)) =
        (blank(fleet.cost.gpus), blank(fleet.in_use));
    let [we_need, and_work, of_the_time] = wording::SENTENCE;
    view! {
        <p class="sentence">
            {we_need} {gpus} " " <Menu choice=&calculator.choices[0] /> {and_work}
            <span class="whole">{in_use} "%"</span> {of_the_time}
        </p>
        {gpus_fault}
        {in_use_fault}
    }
}

#[component]
fn Reply() -> impl IntoView {
    let (app, open) = (use_app(), use_open());
    let answer = Memo::new(move |_| Answer::new(&open.live.scenario.read()));
    let verdict = move || match open.at_fault.get() {
        Some(input) => view! { <p class="verdict muted"><Withheld input /></p> }.into_any(),
        None => {
            let Answer { yes, headline, .. } = &*answer.read();
            view! { <p class="verdict" data-verdict=if *yes { "yes" } else { "no" }>{words(headline)}</p> }.into_any()
        }
    };
    let memo = View::Memo.among(&Vec::new());
    view! {
        <div id="verdict" tabindex="-1" aria-live="polite" aria-atomic="true">{verdict}</div>
        <div class="stack" inert=move || open.at_fault.read().is_some()>
            <p>{move || words(&answer.read().detail)}</p>
            {move || key_figures(&answer.read().figures)}
            <div class="row" hidden=!app.host.menu.contains(&&FLEET)>
                <QuestionLink listing=&FLEET class="button primary">{wording::OWN_PRICES}</QuestionLink>
                <QuestionLink listing=&FLEET options=memo class="button">{wording::MEMO}</QuestionLink>
                <CallToAction />
            </div>
            <p class="note">{move || words(&answer.read().assumes)} " " <Credit /></p>
            <p class="note">{move || words(&answer.read().if_already_owned)}</p>
        </div>
    }
}
