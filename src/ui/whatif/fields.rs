//! This view's controls. Their handlers are boxed, so that each control is compiled only once.

use std::rc::Rc;

use leptos::prelude::*;

use crate::formula::Input;
use crate::locale;
use crate::report::Text;
use crate::sweep::menus::Menu;
use crate::ui::App;
use crate::ui::html::{Content, Element, alert, el, live, node, nothing, option};
use crate::ui::inputs::number_input;

fn control(label: &'static str, field: Element) -> AnyView {
    el("label.control")
        .child(node("span", label))
        .child(field)
        .done()
}

/// `choose` is given the value of the choice.
pub fn select(
    app: App,
    label: &'static str,
    name: String,
    menu: Memo<Menu>,
    choose: Box<dyn Fn(&str)>,
) -> AnyView {
    let options = move || {
        let (renderer, Menu { choices, chosen }) = (app.renderer(), menu.get());
        let choice = |(index, (label, value)): (usize, (Text, String))| {
            option(&value, &renderer.written(&label), index == chosen)
        };
        choices
            .into_iter()
            .enumerate()
            .map(choice)
            .collect::<Vec<_>>()
            .done()
    };
    control(
        label,
        el("select")
            .attr("name", &name)
            .on_value("change", move |value| choose(&value))
            .child(live(options)),
    )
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
    let type_in = move |typed: String| {
        let before = draft.get().map_or(value.get(), |draft| draft.before);
        let fault = locale::read(input, &typed, &app.renderer().currency)
            .and_then(&*take)
            .err();
        if fault.is_some() {
            _ = take(before);
        }
        draft.set(Some(Draft {
            typed,
            before,
            fault,
        }));
    };
    let message = move || match fault() {
        Some(fault) => alert("p.fault", app.renderer().text(&fault)),
        None => nothing(),
    };
    let field = number_input(input, &name)
        .bind("aria-invalid", move || fault().map(|_| "true".into()))
        .property("value", move || {
            draft.get().map_or_else(
                || locale::write_for_field(input, value.get()),
                |draft| draft.typed,
            )
        })
        .on_value("input", type_in)
        .on("blur", move |_| {
            draft.set(draft.get().filter(|draft| draft.fault.is_some()))
        })
        .on_escape(move || draft.set(None));
    vec![control(label, field), live(message)].done()
}

/// Controls that belong to one input.
pub fn group(legend: AnyView, controls: Vec<AnyView>) -> AnyView {
    el("fieldset")
        .child(node("legend", legend))
        .child(row(controls))
        .done()
}

pub fn row(controls: Vec<AnyView>) -> AnyView {
    node("div.controls", controls)
}
