//! The form: a calculator's leading inputs, and the rest folded away in groups.

mod chooser;
mod field;
mod help;
mod number;
mod slider;

use chooser::Chooser;
pub use chooser::{Credit, ExchangeRate, Menu, bring_the_menu};
use document::embedding::{Access, is_up_front};
pub use field::Field;
use formula::{Group, Input};
use leptos::ev::Event;
use leptos::prelude::*;
pub use number::{FaultMessage, NumberInput, Typed, notation};
use web_sys::HtmlDetailsElement;

use crate::app::use_app;
use crate::controls::OwnForm;
use crate::in_turn::InTurn;
use crate::open::use_open;
use crate::report::written;

/// An embed may bring more inputs forward, after the calculator's own.
pub fn leading() -> Vec<&'static Input> {
    let (host, open) = (use_app().host, use_open());
    let (own, model) = (&open.calculator.leading, &open.calculator.model);
    let mut leading: Vec<_> = own.iter().map(|&input| &model[input]).collect();
    if host.embedded.is_some() {
        let scenario = open.live.scenario.read_untracked();
        let others = model.inputs.iter().filter(|it| !own.contains(&it.handle));
        leading.extend(others.filter(|it| is_up_front(&scenario, it, host.access(it.id))));
    }
    leading
}

fn is_taken_out(input: &Input) -> bool {
    use_app().host.access(input.id) == Access::Hidden
}

/// An input's field, under the choices that stand beside it.
fn field(input: &'static Input, is_unfolded: Signal<bool>) -> impl IntoView {
    let choices = use_open().calculator.choices.iter();
    let beside = choices.filter(|choice| choice.beside == input.handle);
    view! {
        {beside.map(|choice| view! { <Chooser choice /> }).collect_view()}
        {(!is_taken_out(input)).then(|| view! { <Field input is_unfolded /> })}
    }
}

#[component]
pub fn LeadingFields() -> impl IntoView {
    let fields = leading()
        .into_iter()
        .map(|input| view! { <InTurn>{field(input, true.into())}</InTurn> });
    view! { <OwnForm>{fields.collect_view()}</OwnForm> }
}

#[component]
pub fn FoldedFields() -> impl IntoView {
    let (model, leading) = (&use_open().calculator.model, leading());
    let is_folded = |input: &&Input| leading.iter().all(|leader| leader.handle != input.handle);
    let groups = model.groups.iter().enumerate().map(|(index, group)| {
        let members: Vec<_> = model
            .inputs
            .iter()
            .filter(|input| input.group == index)
            .filter(is_folded)
            .collect();
        view! { <InTurn><FieldGroup group members=members.clone() /></InTurn> }
    });
    groups.collect_view()
}

#[component]
fn FieldGroup(group: &'static Group, members: Vec<&'static Input>) -> impl IntoView {
    let open = use_open();
    let handles = StoredValue::new(members.iter().map(|input| input.handle).collect::<Vec<_>>());
    let is_hidden = Memo::new(move |_| {
        !open
            .shown
            .read()
            .iter()
            .any(|input| handles.read_value().contains(input))
    });
    let has_a_fault = Memo::new(move |_| {
        handles
            .read_value()
            .iter()
            .any(|&input| field::is_at_fault(open, input))
    });
    let summary = Memo::new(move |_| {
        group
            .summary
            .as_ref()
            .map(|summary| written(&summary(&open.later.now.read())))
    });
    let is_open = RwSignal::new(false);
    view! {
        <Fold class="group" title=group.title summary is_hidden is_open must_stay_open=has_a_fault>
            <OwnForm>{members.into_iter().map(|input| field(input, is_open.into())).collect_view()}</OwnForm>
        </Fold>
    }
}

#[component]
pub fn Fold(
    class: &'static str,
    title: &'static str,
    #[prop(optional, into)] summary: Signal<Option<String>>,
    #[prop(optional, into)] is_hidden: Signal<bool>,
    #[prop(optional)] is_open: RwSignal<bool>,
    /// While it holds a faulty field, which must not go out of sight.
    #[prop(optional, into)]
    must_stay_open: Signal<bool>,
    children: Children,
) -> impl IntoView {
    let on_toggle = move |event: Event| {
        let details: HtmlDetailsElement = event_target(&event);
        details.set_open(details.open() || must_stay_open.get());
        is_open.set(details.open());
    };
    view! {
        <details
            class=class
            hidden=move || is_hidden.get()
            prop:open=move || must_stay_open.get() || is_open.get_untracked()
            on:toggle=on_toggle
        >
            <summary>{title} <span>{move || summary.get()}</span></summary>
            {children()}
        </details>
    }
    .into_any()
}
