//! One calculator: its verdict, its inputs, and the views of its result.

use leptos::prelude::*;

use super::app::{MEMO, TABS, has_view};
use super::shell::{afresh, tab};
use super::{App, compare, inputs, life, memo, whatif, working};
use crate::calculators::Calculator;
use crate::report::{Block, Tone, overview, text, verdict};

pub fn view(app: App, calculator: &'static Calculator) -> AnyView {
    let link = |&(id, name): &(&'static str, &'static str)| {
        tab(name, Signal::derive(move || app.view_href(id)), Signal::derive(move || app.view.get() == id))
    };
    let tabs: Vec<_> = TABS.iter().filter(|tab| has_view(calculator, tab.0)).map(link).collect();
    let open_view = move || {
        let view = match app.view.get() {
            "whatif" => whatif::view,
            "life" => life::view,
            "compare" => compare::view,
            "working" => working::view,
            MEMO => memo::view,
            _ => overview_view,
        };
        untrack(|| view(app))
    };
    view! {
        <div class="calculator">
            {answer(app)}
            {inputs::view(app, calculator)}
            <div class="card views">
                <nav class="tabs" aria-label="Views">{tabs}</nav>
                <div class="view" inert=move || app.drafts.at_fault().is_some()>{afresh(open_view)}</div>
            </div>
        </div>
    }
    .into_any()
}

fn overview_view(app: App) -> AnyView {
    (move || app.renderer().sections(&overview(app.calculator.get(), &app.now()))).into_any()
}

/// The verdict and its key figures. They are siblings of the inputs, so that the verdict can stay in sight on a phone.
pub fn answer(app: App) -> AnyView {
    let verdict = Memo::new(move |_| verdict(app.calculator.get(), &app.now()));
    let headline = move || {
        let (renderer, verdict) = (app.renderer(), verdict.read());
        if let Some(input) = app.drafts.at_fault() {
            let words = text("Check “{}” to see the verdict.", &[input.label.into()]).toned(Tone::Muted);
            return view! { <h1>{renderer.text(&words)}</h1> }.into_any();
        }
        let caveat = |words| view! { <small>" " {renderer.text(words)}</small> }.into_any();
        let caveats: Vec<_> = verdict.caveats.iter().map(caveat).collect();
        view! { <h1 data-verdict=if verdict.yes { "yes" } else { "no" }>{renderer.text(&verdict.headline)} {caveats}</h1> }
            .into_any()
    };
    let summary = move || {
        let verdict = verdict.get();
        app.renderer().blocks(&[Block::Paragraph(verdict.detail), Block::Figures(verdict.key_figures)])
    };
    let notices = Memo::new(move |_| app.now().notices().collect::<Vec<_>>());
    let notice = |words: &'static str| view! { <p class="warning" role="alert">{words}</p> }.into_any();
    view! {
        <div class="headline" aria-live="polite" aria-atomic="true">{headline}</div>
        <div class="summary stack" inert=move || app.drafts.at_fault().is_some()>
            {summary}
            {move || notices.get().into_iter().map(notice).collect::<Vec<_>>()}
            {call_to_action(app)}
        </div>
    }
    .into_any()
}

fn call_to_action(app: App) -> Option<AnyView> {
    let cta = app.host.cta.as_ref()?;
    Some(
        view! { <a class="button primary cta" href=cta.href.as_str() target="_top">{cta.label.as_str()}</a> }
            .into_any(),
    )
}
