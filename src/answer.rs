//! The verdict and its key figures. They have no box around them, so that the verdict can stay in
//! sight alone.

use document::Action;
use formula::{InputRef, Text, Unit, text};
use leptos::prelude::*;
use model::report::messages::with_suffix;
use model::report::{Change, doubts, headline, rests_on_examples, verdict};

use crate::app::use_app;
use crate::browser::focus;
use crate::controls::{Button, Warnings};
use crate::in_turn::InTurn;
use crate::open::use_open;
use crate::report::{key_figures, live_words, paragraph, words, written};

#[component]
pub fn Answer(#[prop(optional)] children: Option<Children>) -> impl IntoView {
    let (app, open) = (use_app(), use_open());
    let verdict = Memo::new(move |_| verdict(open.calculator, &open.later.now.read()));
    let caveats = Memo::new(move |_| verdict.read().caveats.clone());
    let finding = Memo::new(move |_| headline(open.calculator, &open.live.now.read()));
    let pays = Memo::new(move |_| open.calculator.pays(&open.live.now.read()));
    let caveat = |caveat: &Text| view! { <small>" " {words(caveat)}</small> };
    let sentence = move || match open.at_fault.get() {
        Some(input) => view! { <h1 class="muted"><Withheld input /></h1> }.into_any(),
        None => view! {
            <h1 data-verdict=move || if pays.get() { "yes" } else { "no" }>
                {live_words(finding)} {move || caveats.read().iter().map(caveat).collect_view()}
            </h1>
        }
        .into_any(),
    };
    let changes = Memo::new(move |_| verdict.read().changes.clone());
    let notices = Memo::new(move |_| open.later.now.read().notices().collect::<Vec<_>>());
    let footing = Memo::new(move |_| {
        let (scenario, now) = (open.later.scenario.read(), open.later.now.read());
        let examples = rests_on_examples(&scenario, &now, &app.host.locked(open.calculator));
        (doubts(&scenario, &now), examples)
    });
    let footing = move || {
        let (doubts, examples) = &*footing.read();
        let doubts = doubts.iter().map(|it| paragraph(Some("warning"), it));
        let examples = examples.iter().map(|it| paragraph(Some("note"), it));
        doubts.chain(examples).collect_view()
    };
    view! {
        <div class="headline" id="verdict" tabindex="-1" aria-live="polite" aria-atomic="true">
            <InTurn>{sentence}</InTurn>
        </div>
        <div class="summary stack" inert=move || open.at_fault.read().is_some()>
            <InTurn>
                <p>{move || words(&verdict.read().detail)}</p>
                <Remedies changes />
                {move || key_figures(&verdict.read().key_figures)}
                <Warnings notices />
                {footing}
            </InTurn>
            {children.map(|children| children())}
        </div>
    }
}

#[component]
pub fn Withheld(input: InputRef) -> impl IntoView {
    let open = use_open();
    let why = move || {
        let (_, why) = open
            .live
            .now
            .read()
            .conflicts()
            .find(|(ruled, _)| *ruled == input)?;
        Some(view! { <small>" " {written(&why)}</small> })
    };
    let label = open.live.scenario.read_untracked().label(input);
    let input = &open.calculator.model[input];
    let go_there = move || focus(&format!("input[name={}]", input.id));
    view! { "Check “" <Button class="link" label on_press=go_there /> "” to see the verdict." {why} }
}

/// A button for each change that the verdict advises.
#[component]
fn Remedies(changes: Memo<Vec<Change>>) -> impl IntoView {
    let (app, open) = (use_app(), use_open());
    let locked = app.host.locked(open.calculator);
    let button = move |&Change { input, value }: &Change| {
        let declared = &open.calculator.model[input];
        let label = match declared.unit {
            Unit::Switch => declared.label.into(),
            _ => written(&text!(
                "Try {declared.label}: {}",
                with_suffix(declared, value)
            )),
        };
        let follow = move || app.dispatch(Action::Choose(vec![(input, value)]));
        view! { <Button class="button small" hook="follow" label on_press=follow /> }
    };
    let buttons = move || {
        let changes = changes.read();
        let free = changes
            .iter()
            .filter(|change| !locked.contains(&change.input));
        free.map(button).collect_view()
    };
    view! { <div class="row remedies">{buttons}</div> }
}

#[component]
pub fn CallToAction() -> impl IntoView {
    use_app().host.call_to_action.clone().map(|(label, href)| {
        view! { <a class="button primary cta" href=href target="_top">{label}</a> }
    })
}
