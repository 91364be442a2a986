//! The line under a field: where it flips the answer, what it means, and its buttons.

use calculators::Listing;
use document::Action;
use formula::{Input, Text, Tone, text};
use leptos::prelude::*;
use model::analysis::flips::Flips;
use model::report::field::{flip_points, references};
use model::scenario::Source;

use crate::app::use_app;
use crate::browser::focus;
use crate::controls::Button;
use crate::open::use_open;
use crate::report::plain_words;

#[component]
pub fn Help(input: &'static Input, flips: Memo<Option<Flips>>, is_locked: bool) -> impl IntoView {
    let (app, open) = (use_app(), use_open());
    let help = Memo::new(move |_| {
        let aside = open
            .later
            .now
            .read()
            .aside(input.handle)
            .filter(|aside| !aside.is_empty())
            .map(|aside| text!("{aside}."));
        let points = flips
            .read()
            .as_ref()
            .and_then(|flips| flip_points(input, flips));
        let breaks_even = points.map(|points| text!("Breaks even at {points}."));
        let findings = aside
            .into_iter()
            .chain(breaks_even)
            .map(|finding| finding.detached().toned(Tone::Strong));
        let scenario = open.later.scenario.read();
        let entry = &scenario[input.handle];
        let origin = match &entry.source {
            Source::Catalogue(citation) => Some(text!("Source: {citation.account}.")),
            source => source.account().map(|account| text!("From {account}.")),
        };
        let carried = entry
            .carried_from
            .and_then(Listing::find)
            .map(|from| match from.asker {
                Some(_) => text!("Came along from “{from.question}”"),
                None => "Came along from the start page.".into(),
            });
        Text::sentences(
            findings
                .chain([text!("{input.help}.")])
                .chain(origin)
                .chain(carried)
                .collect(),
        )
    });

    let mut buttons: Vec<(&str, Callback<()>)> = Vec::new();
    let choose = move |input, value| app.dispatch(Action::Choose(vec![(input, value)]));
    for &(name, value) in input.offers.iter().filter(|_| !is_locked) {
        buttons.push((name, Callback::new(move |()| choose(input.handle, value))));
    }
    let is_embedded = app.host.embedded.is_some();
    if let Some(cost) = open
        .calculator
        .cost
        .filter(|cost| cost.one_figure == input.handle && !is_embedded)
    {
        let itemise = move |()| {
            // The switch takes over the focus from the field that goes away.
            focus(&format!(
                "input[name={}]",
                open.calculator.model[cost.itemised].id
            ));
            choose(cost.itemised, 1.0);
        };
        buttons.push(("Itemise", Callback::new(itemise)));
    }
    let published = app.host.references(open.calculator, input);
    let others = (!published.is_empty() && !is_embedded).then(|| {
        let show = move || {
            app.dialog
                .set(Some(references(input, &published, app.host.today)));
        };
        view! { <Button class="others" label="i" described="What others report" on_press=show /> }
    });
    let button = |(label, on_press): (&str, Callback<()>)| view! { " " <Button class="link" label on_press /> };
    view! {
        <p class="help" id=format!("help-{}", input.id)>
            {others}
            {move || plain_words(&help.read())}
            {buttons.into_iter().map(button).collect_view()}
        </p>
    }
}
