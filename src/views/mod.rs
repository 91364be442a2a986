//! The views of a calculator's result, under their tabs.

mod compare;
mod life;
mod memo;
mod naming;
mod overview;
mod whatif;
mod working;

pub use compare::Compare;
use document::{Page, View};
use leptos::html;
use leptos::prelude::*;
pub use life::Life;
pub use memo::MemoSheet;
pub use overview::Overview;
use overview::overview_when_loaded;
pub use whatif::WhatIf;
pub use working::Working;

use crate::app::use_app;
use crate::controls::PageLink;
use crate::lazy::{Lazy, Part};
use crate::open::use_open;
use crate::own_views::own_views;

const TABS: [(View, &str); 5] = [
    (View::Overview, "Overview"),
    (View::WhatIf, "What if"),
    (View::Life, "Over its life"),
    (View::Compare, "Compare"),
    (View::Working, "The working"),
];

/// A view that starts below this share of the window shows only its tabs.
const LOWEST_IN_SIGHT: f64 = 0.7;

#[component]
pub fn Views() -> impl IntoView {
    let (app, open) = (use_app(), use_open());
    let page = Page::Calculator(open.calculator);
    // Another calculator's view is not for this one, which is about to be taken down.
    let shown = Memo::new(move |_| (app.page.get() == page).then(|| app.view.get()));
    let tabs = TABS
        .into_iter()
        .filter(|(view, _)| view.is_offered_by(open.calculator))
        .map(|(view, name)| {
            let has_statements = view == View::Life && open.calculator.lifetime.is_none();
            let name = if has_statements { "Statements" } else { name };
            let options = Signal::derive(move || view.among(app.state().read().options()));
            let is_open = Signal::derive(move || shown.get() == Some(view));
            view! { <PageLink page options is_open>{name}</PageLink> }
        });
    let own = own_views(open.calculator);
    let content = move |view| {
        let part = match (view, own.overview, own.life) {
            (View::Overview, Some(draw), _) | (View::Life, _, Some(draw)) => return draw(),
            (View::Overview, ..) => return overview_when_loaded(),
            (View::WhatIf, ..) => Part::WhatIf,
            (View::Life, ..) => Part::Life,
            (View::Compare, ..) => Part::Compare,
            (View::Working, ..) => Part::Working,
            (View::Memo, ..) => Part::Memo,
        };
        view! { <Lazy part /> }.into_any()
    };
    let card = NodeRef::<html::Div>::new();
    // On a phone the views lie under the inputs, where a link or the Memo button would seem to do nothing.
    Effect::new(move |_| {
        let card = card
            .get()
            .filter(|_| shown.get().is_some_and(|view| view != View::Overview))?;
        let bottom = window().inner_height().ok()?.as_f64()?;
        (card.get_bounding_client_rect().top() > bottom * LOWEST_IN_SIGHT)
            .then(|| card.scroll_into_view())
    });
    view! {
        <div class="card views" node_ref=card>
            <nav class="tabs" aria-label="Views">{tabs.collect_view()}</nav>
            <div class="view" inert=move || open.at_fault.read().is_some()>
                {move || shown.get().map(content)}
            </div>
        </div>
    }
}
