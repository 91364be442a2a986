//! The ways to fill a batch without typing: the catalogue, and the fleet of another calculator.

use leptos::prelude::*;
use model::report::Block;
use model::scenario::{Currency, Scenario};

use super::revision::revise;
use crate::app::use_app;
use crate::controls::Button;
use crate::inputs::{Credit, ExchangeRate};
use crate::open::use_open;
use crate::report::Blocks;

#[component]
pub fn BatchTools() -> impl IntoView {
    let (app, scenario) = (use_app(), use_open().later.scenario);
    let has_picks = Memo::new(move |_| !scenario.read().picks.chosen().is_empty());
    Effect::new(move |_| has_picks.get().then(|| app.load_catalogue()));
    let needs_a_rate =
        Memo::new(move |_| has_picks.get() && app.currency.get() != Currency::default());
    let fleet = app.after_the_verdict(|state| {
        let mut in_progress = state
            .document()
            .in_progress()
            .map(|(_, work)| &work.scenario);
        let currency = state.scenario().currency;
        let is_a_fleet =
            |it: &&Scenario| it.calculator.cost.is_some_and(|cost| cost.hours.is_some());
        in_progress
            .find(is_a_fleet)
            .filter(|fleet| fleet.currency == currency)
            .cloned()
    });
    // The plan from before the fleet was taken, and the account of what that did.
    let taken = RwSignal::new(None::<(Scenario, Block)>);
    let account = Memo::new(move |_| {
        let taken = taken.read();
        let not_undone = taken
            .iter()
            .filter(|(before, _)| *before != *scenario.read());
        Vec::from_iter(not_undone.map(|(_, account)| account.clone()))
    });
    let offer = move |fleet: Scenario| {
        let take = move || {
            let before = scenario.get_untracked();
            let account = revise(app, "Batch 1 is your fleet", |sheet| {
                sheet.take_fleet(&fleet)
            });
            if before != app.state().read_untracked().scenario() {
                taken.set(Some((before, Block::List(account))));
            }
        };
        view! { <Button label="Use my fleet as batch 1" hook="take-fleet" class="link" on_press=take /> }
    };
    let catalogue = move || {
        let load = move || app.load_catalogue();
        match app.catalogue.read().is_some() {
            true => view! { <p class="help">"A GPU fills the price, power and rate that are still examples. " <Credit /></p> }.into_any(),
            false => view! { <Button label="Choose GPUs from the catalogue" hook="catalogue" class="link" on_press=load /> }.into_any(),
        }
    };
    view! {
        {move || fleet.get().map(offer)}
        {catalogue}
        {move || needs_a_rate.get().then(|| view! { <ExchangeRate /> })}
        <div class="account" aria-live="polite"><Blocks blocks=account /></div>
    }
}
