//! This view's controls. Their handlers are boxed, so that each control is compiled only once.

use std::rc::Rc;

use leptos::prelude::*;
use web_sys::{Event, KeyboardEvent};

use crate::formula::Input;
use crate::locale;
use crate::report::Text;
use crate::sweep::menus::Menu;
use crate::ui::App;

pub fn button(words: &'static str, press: Box<dyn Fn()>) -> AnyView {
    view! { <button class="button" on:click=move |_| press()>{words}</button> }.into_any()
}

/// `choose` is given the value of the choice.
pub fn select(app: App, label: &'static str, name: String, menu: Memo<Menu>, choose: Box<dyn Fn(&str)>) -> AnyView {
    let options = move || {
        let (renderer, Menu { choices, chosen }) = (app.renderer(), menu.get());
        let option = |(index, (label, value))| {
            view! { <option value=value prop:selected={index == chosen}>{renderer.written(&label)}</option> }.into_any()
        };
        choices.into_iter().enumerate().map(option).collect::<Vec<_>>().into_any()
    };
    view! {
        <label class="control">
            <span>{label}</span>
            <select name=name on:change=move |event| choose(&event_target_value(&event))>{options}</select>
        </label>
    }
    .into_any()
}

/// A field that is being typed in, or is at fault.
#[derive(Clone)]
struct Draft {
    typed: String,
    before: f64,
    fault: Option<Text>,
}

/// A number in `input`'s unit. While `take` refuses what is typed, the value from before the typing stands.
pub fn number(
    app: App,
    input: &'static Input,
    label: &'static str,
    name: String,
    value: Signal<f64>,
    take: Rc<dyn Fn(f64) -> Result<(), Text>>,
) -> AnyView {
    let draft = RwSignal::new(None::<Draft>);
    let fault = move || draft.get().and_then(|draft| draft.fault);
    let type_in = move |event: Event| {
        let (typed, before) = (event_target_value(&event), draft.get().map_or(value.get(), |draft| draft.before));
        let fault = locale::read(input, &typed, &app.renderer().currency).and_then(&*take).err();
        if fault.is_some() {
            _ = take(before);
        }
        draft.set(Some(Draft { typed, before, fault }));
    };
    let message = move || match fault() {
        Some(fault) => view! { <p class="fault" role="alert">{app.renderer().text(&fault)}</p> }.into_any(),
        None => ().into_any(),
    };
    view! {
        <label class="control">
            <span>{label}</span>
            <input
                type="text"
                name=name
                inputmode=if input.min < 0.0 { "text" } else { "decimal" }
                autocomplete="off"
                aria-invalid=move || fault().map(|_| "true")
                prop:value=move || draft.get().map_or_else(|| locale::write_for_field(input, value.get()), |draft| draft.typed)
                on:input=type_in
                on:blur=move |_| draft.set(draft.get().filter(|draft| draft.fault.is_some()))
                on:keydown=move |event: KeyboardEvent| draft.set(draft.get().filter(|_| event.key() != "Escape"))
            />
        </label>
        {message}
    }
    .into_any()
}

/// Controls that belong to one input.
pub fn group(legend: AnyView, controls: Vec<AnyView>) -> AnyView {
    view! { <fieldset><legend>{legend}</legend> <div class="controls">{controls}</div></fieldset> }.into_any()
}

pub fn row(controls: Vec<AnyView>) -> AnyView {
    view! { <div class="controls">{controls}</div> }.into_any()
}

pub fn focus(selector: &str) {
    if let Ok(Some(element)) = document().query_selector(selector) {
        _ = wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(element).focus();
    }
}
