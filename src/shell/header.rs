use document::{Action, Page, View};
use leptos::prelude::*;

use super::IMPORT_TITLE;
use crate::app::use_app;
use crate::browser::handover;
use crate::clients::use_clients;
use crate::controls::{Button, PageLink};
use crate::lazy;
use crate::open::share_link;

#[component]
pub fn Header() -> impl IntoView {
    let (app, clients) = (use_app(), use_clients());
    let questions = app
        .host
        .menu
        .iter()
        .map(|calculator| (Page::Calculator(calculator), calculator.question));
    let tabs = questions
        .chain([(Page::Import, IMPORT_TITLE)])
        .map(|(page, name)| {
            let is_open = Signal::derive(move || app.page.get() == page);
            view! { <PageLink page is_open>{name}</PageLink> }
        });
    let logo = app
        .host
        .logo
        .clone()
        .map(|logo| view! { <img src=logo alt="" height="28" /> });

    let disabled = Memo::new(move |_| app.state().read().input_at_fault().is_some());
    let copy_link = move || {
        let link = app
            .state()
            .with_untracked(|state| share_link(app, &state.scenario(), state.options()));
        handover::copy(app, link, "Link copied");
    };
    let open_memo = move || {
        let options = View::Memo.among(app.state().read_untracked().options());
        app.dispatch(Action::Go(app.page.get_untracked(), options));
    };
    let save_workbook = move || lazy::save_workbook(app, clients);
    view! {
        <header>
            <p class="brand">{logo} {app.host.name.clone()}</p>
            <nav class="tabs" aria-label="Questions">{tabs.collect_view()}</nav>
            <div class="actions" hidden=move || app.page.get() == Page::Import>
                <Button label="Copy link" hook="copy-link" disabled on_press=copy_link />
                <Button label="Memo" hook="memo" disabled on_press=open_memo />
                <Button label="Excel" hook="excel" class="button primary" disabled on_press=save_workbook />
            </div>
        </header>
    }
}
