//! One calculator: its verdict, its inputs, and the views of its result.

use leptos::prelude::*;

use super::app::{MEMO, TABS, has_view};
use super::html::{Content, Element, afresh, alert, effect, el, find, live};
use super::shell::tab;
use super::{App, compare, inputs, life, memo, whatif, working};
use crate::calculators::Calculator;
use crate::report::{Block, Tone, overview, text, verdict};

pub fn view(app: App, calculator: &'static Calculator) -> AnyView {
    let link = |&(id, name): &(&'static str, &'static str)| {
        tab(
            name,
            move || app.view_href(id),
            move || app.view.get() == id,
        )
    };
    let tabs: Vec<_> = TABS
        .iter()
        .filter(|tab| has_view(calculator, tab.0))
        .map(link)
        .collect();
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
    effect(move || {
        // On a phone the views lie under the inputs, where a link or the Memo button would seem to do nothing.
        let views = (app.view.get() != TABS[0].0)
            .then(|| find::<web_sys::Element>(".views"))
            .flatten();
        let bottom = window()
            .inner_height()
            .ok()
            .and_then(|height| height.as_f64())
            .unwrap_or(f64::MAX);
        views
            .filter(|views| views.get_bounding_client_rect().top() > bottom)
            .inspect(|views| views.scroll_into_view());
    });
    let views = el("div.card.views")
        .child(el("nav.tabs").attr("aria-label", "Views").child(tabs))
        .child(while_current(app, "div.view").child(afresh(open_view)));
    let results = el("div.results")
        .child(answer(app, call_to_action(app)))
        .child(views);
    el("div.calculator")
        .child(inputs::view(app, calculator))
        .child(results)
        .done()
}

fn overview_view(app: App) -> AnyView {
    live(move || {
        app.renderer()
            .sections(&overview(app.calculator.get(), &app.now()))
    })
}

/// The verdict and its key figures. They have no box around them, so that the verdict can stay in sight alone.
pub fn answer(app: App, closing: Option<Element>) -> AnyView {
    let verdict = Memo::new(move |_| verdict(app.calculator.get(), &app.now()));
    let headline = move || {
        let (renderer, verdict) = (app.renderer(), verdict.read());
        if let Some(input) = app.at_fault() {
            let words =
                text("Check “{}” to see the verdict.", &[input.label.into()]).toned(Tone::Muted);
            return el("h1").child(renderer.text(&words));
        }
        let caveat = |words| el("small").child(" ").child(renderer.text(words)).done();
        let caveats: Vec<_> = verdict.caveats.iter().map(caveat).collect();
        el("h1")
            .attr("data-verdict", if verdict.yes { "yes" } else { "no" })
            .child(renderer.text(&verdict.headline))
            .child(caveats)
    };
    let summary = move || {
        let verdict = verdict.get();
        app.renderer().blocks(&[
            Block::Paragraph(verdict.detail),
            Block::Figures(verdict.key_figures),
        ])
    };
    let notices = Memo::new(move |_| app.now().notices().collect::<Vec<_>>());
    let notice = |words: &'static str| alert("p.warning", words);
    let notices = move || notices.get().into_iter().map(notice).collect::<Vec<_>>();
    vec![
        el("div.headline")
            .attr("aria-live", "polite")
            .attr("aria-atomic", "true")
            .child(live(headline))
            .done(),
        while_current(app, "div.summary.stack")
            .child(live(summary))
            .child(live(notices))
            .child(closing)
            .done(),
    ]
    .done()
}

/// Holds results, and greys them out while a field is at fault.
fn while_current(app: App, selector: &'static str) -> Element {
    el(selector).bind_flag("inert", move || app.at_fault().is_some())
}

pub fn call_to_action(app: App) -> Option<Element> {
    let (href, label) = app.host.get("cta-href").zip(app.host.get("cta-label"))?;
    Some(
        el("a.button.primary.cta")
            .attr("href", href)
            .attr("target", "_top")
            .child(label),
    )
}
