//! Files that name their GPUs propose the catalogue's entry for them.

use calculators::Listing;
use formula::{Text, text};
use import_screen::Offer;
use leptos::prelude::*;
use model::report::{headline, rests_on_examples};
use model::scenario::Proposal;

use super::store::{Store, use_store};
use crate::report::words;

impl Store {
    /// The verdict that applying it would give, and what that rests on.
    fn verdict_after(self, proposal: Proposal) -> Option<Text> {
        let calculator = calculators::find(&proposal.calculator)?;
        let before = self.app.state().read().scenario_of(calculator);
        let mut after = self.with_the_gpu(proposal).applied_to(&before);
        self.app.host.refill(&mut after);
        // Without an exchange rate, the prices would still be the example's.
        after.per_dollar()?;
        let now = after.evaluate();
        let sentences = [headline(calculator, &now).detached()].into_iter();
        Some(Text::sentences(
            sentences
                .chain(rests_on_examples(&after, &now, &[]))
                .collect(),
        ))
    }
}

#[component]
pub fn GpuProposal(offer: Memo<Offer>) -> impl IntoView {
    let store = use_store();
    let listing = Memo::new(move |_| Listing::find(&offer.read().proposal.as_ref()?.calculator));
    Effect::new(move || {
        if let Some(listing) = listing.get() {
            store.app.prepare(listing);
        }
    });
    let loaded = store
        .app
        .after_the_verdict(|_| calculators::loaded().count());
    let gpu = Memo::new(move |_| {
        store.app.catalogue.track();
        loaded.track();
        let calculator = listing.get()?.loaded()?;
        calculator.gpu_choice()?;
        store.named_gpu()
    });
    let verdict = move || {
        let proposal = offer.get().proposal.filter(|_| store.takes_the_gpu.get())?;
        let verdict = store.verdict_after(proposal)?;
        Some(view! { <p>{words(&text!("With them: {verdict}"))}</p> })
    };
    let tick = move |event| store.takes_the_gpu.set(event_target_checked(&event));
    move || {
        gpu.get().map(|gpu| {
            view! {
                <label class="switch">
                    <input type="checkbox" data-action="take-gpu" prop:checked=move || store.takes_the_gpu.get() on:change=tick />
                    {format!("Your GPUs are {}. Use the catalogue’s prices where you have typed none.", gpu.name)}
                </label>
                {verdict}
            }
        })
    }
}
