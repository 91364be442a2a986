//! The files' amounts have a currency of their own.

use leptos::context::Provider;
use leptos::prelude::*;
use model::scenario::Currency;

use crate::report::Reading;

/// Amounts inside it are in this currency, and open no calculator's working.
#[component]
pub fn InCurrency(code: Memo<String>, children: Children) -> impl IntoView {
    let reading = Reading {
        currency: Memo::new(move |_| Currency::parse(&code.read()).unwrap_or_default()).into(),
        calculator: None,
    };
    view! { <Provider value=reading>{children()}</Provider> }.into_any()
}
