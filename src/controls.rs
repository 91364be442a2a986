//! The small controls that every part of the page uses. Handlers are callbacks and results are
//! erased, so that each is compiled once.

use calculators::Listing;
use document::link::Pairs;
use document::{Action, Page};
use formula::Text;
use leptos::ev::MouseEvent;
use leptos::prelude::*;
use workers::Failure;

use crate::app::use_app;
use crate::report::{words, written};

const CURRENCIES: [&str; 17] = [
    "USD", "EUR", "GBP", "CHF", "CAD", "AUD", "JPY", "CNY", "INR", "KRW", "SGD", "AED", "BRL",
    "SEK", "NOK", "DKK", "PLN",
];

/// `hook` is its `data-action`.
#[component]
pub fn Button(
    #[prop(into)] label: String,
    #[prop(into)] on_press: Callback<()>,
    #[prop(optional)] hook: Option<&'static str>,
    #[prop(default = "button")] class: &'static str,
    #[prop(optional, into)] disabled: Signal<bool>,
    /// Whether the second click of a double click is ignored, as it might land on another row.
    #[prop(optional)]
    is_single: bool,
    /// For a screen reader and as a tooltip, where the label alone does not say what it does.
    #[prop(optional, into)]
    described: Option<String>,
) -> impl IntoView {
    view! {
        <button
            type="button"
            class=class
            data-action=hook
            title=described.clone()
            aria-label=described
            disabled=move || disabled.get()
            on:click=move |event| {
                if !is_single || event.detail() <= 1 {
                    on_press.run(());
                }
            }
        >
            {label}
        </button>
    }
    .into_any()
}

/// A link to one of the app's own pages. Its address serves a new tab, or a copy.
#[component]
pub fn PageLink(
    page: Page,
    #[prop(optional, into)] options: Signal<Pairs>,
    #[prop(optional, into)] is_open: Signal<bool>,
    #[prop(optional)] class: Option<&'static str>,
    children: Children,
) -> impl IntoView {
    let href = use_app().after_the_verdict(move |state| state.href(page, &options.read()));
    let action = Callback::new(move |()| Action::Go(page, options.get()));
    view! { <Link href action is_open class hook=None listing=None children /> }
}

/// A link to a calculator, which loads it if need be. `hook` is its `data-question`.
#[component]
pub fn QuestionLink(
    listing: &'static Listing,
    #[prop(optional, into)] options: Signal<Pairs>,
    #[prop(optional, into)] is_open: Signal<bool>,
    #[prop(optional)] class: Option<&'static str>,
    #[prop(optional)] hook: Option<&'static str>,
    children: Children,
) -> impl IntoView {
    let href = use_app().after_the_verdict(move |state| state.href_of(listing, &options.read()));
    let action = Callback::new(move |()| Action::Ask(listing, options.get()));
    view! { <Link href action is_open class hook listing=Some(listing) children /> }
}

#[component]
fn Link(
    href: Memo<String>,
    action: Callback<(), Action>,
    is_open: Signal<bool>,
    class: Option<&'static str>,
    hook: Option<&'static str>,
    listing: Option<&'static Listing>,
    children: Children,
) -> impl IntoView {
    let app = use_app();
    let follow = move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key() || event.alt_key()) {
            event.prevent_default();
            app.dispatch(action.run(()));
        }
    };
    view! {
        <a
            class=class
            data-question=hook
            href=move || href.get()
            aria-current=move || is_open.get().then_some("page")
            on:click=follow
            on:pointerenter=move |_| listing.into_iter().for_each(|listing| app.prepare(listing))
        >
            {children()}
        </a>
    }
    .into_any()
}

#[derive(Clone, PartialEq)]
pub struct Choice {
    pub label: Text,
    pub value: String,
    pub is_chosen: bool,
}

/// A link or a file may name a currency that the list lacks.
pub fn currencies(chosen: &str) -> impl Iterator<Item = &str> {
    let unlisted = Some(chosen).filter(|code| !CURRENCIES.contains(code));
    CURRENCIES.into_iter().chain(unlisted)
}

#[component]
pub fn Select(
    label: &'static str,
    #[prop(optional, into)] name: Option<String>,
    choices: Memo<Vec<Choice>>,
    #[prop(into)] on_choose: Callback<(String,)>,
) -> impl IntoView {
    let option = |choice: &Choice| {
        view! {
            <option value=choice.value.clone() prop:selected=choice.is_chosen>
                {written(&choice.label)}
            </option>
        }
    };
    view! {
        <label class="control">
            <span>{label}</span>
            <select name=name on:change=move |event| on_choose.run((event_target_value(&event),))>
                {move || choices.read().iter().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}

/// Chromium's autofill reads a field's whole form at every key, and takes all fields that have none for one form.
#[component]
pub fn OwnForm(children: Children) -> impl IntoView {
    view! { <form class="own-form" on:submit=|event| event.prevent_default()>{children()}</form> }
        .into_any()
}

/// Notices about bad input, which a screen reader announces.
#[component]
pub fn Warnings(#[prop(into)] notices: Signal<Vec<Text>>) -> impl IntoView {
    let warning = |notice: &Text| view! { <p class="warning" role="alert">{words(notice)}</p> };
    (move || notices.read().iter().map(warning).collect_view()).into_any()
}

#[component]
pub fn WorkerFailure(failure: RwSignal<Option<Failure>>, try_again: Trigger) -> impl IntoView {
    let message = move |failure: Failure| {
        view! {
            <div class="stack failure">
                <p class="warning" role="alert">{failure.words()}</p>
                <Button label="Try again" on_press=move || try_again.notify() />
            </div>
        }
    };
    (move || failure.get().map(message)).into_any()
}
