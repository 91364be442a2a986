//! The form: a calculator's leading inputs, and the rest folded away in groups.

mod drafts;
mod extras;
mod field;
mod settings;
mod slider;

use leptos::prelude::*;

pub use drafts::Drafts;
use field::Field;
pub use field::number_input;

use super::{App, import};
use crate::calculators::Calculator;
use crate::formula::Group;
use crate::ui::html::{Content, el, live, node};

pub fn view(app: App, calculator: &'static Calculator) -> AnyView {
    let (leading, groups) = fields(app, calculator);
    let form = vec![
        import::drop_zone(),
        leading.done(),
        node("div", groups),
        settings::view(app, calculator),
    ];
    el("section.card.inputs")
        .attr("aria-label", "Inputs")
        .child(form)
        .done()
}

/// The leading fields, and the folded groups of the others. A locked input always leads.
pub fn fields(app: App, calculator: &'static Calculator) -> (Vec<AnyView>, Vec<AnyView>) {
    let (model, leading_ids) = (&calculator.model, calculator.about.leading);
    let all: Vec<Field> = model
        .inputs
        .iter()
        .enumerate()
        .map(|(index, input)| Field::new(app, index, input))
        .collect();
    let others = || {
        all.iter()
            .filter(|field| !leading_ids.contains(&field.input.id))
    };

    let named = leading_ids
        .iter()
        .filter_map(|id| model.input_index(id))
        .map(|index| &all[index]);
    let always = RwSignal::new(true);
    let leading = named
        .chain(others().filter(|field| field.is_locked))
        .map(|field| field.view(always))
        .collect();
    let groups = model.groups.iter().enumerate().map(|(index, declared)| {
        let members = others()
            .filter(|field| field.input.group == index && !field.is_locked)
            .copied()
            .collect();
        group(app, calculator, declared, members)
    });
    (leading, groups.collect())
}

fn group(
    app: App,
    calculator: &'static Calculator,
    declared: &'static Group,
    members: Vec<Field>,
) -> AnyView {
    let is_open = RwSignal::new(false);
    let fields: Vec<_> = members.iter().map(|field| field.view(is_open)).collect();
    let summary = move || {
        let now = app.now();
        (app.calculator.get() == calculator)
            .then(|| app.renderer().written(&now.say((declared.summary)(&now))))
    };
    el("details.group")
        .on("toggle", move |event| {
            is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"))
        })
        .bind_flag("hidden", move || {
            !members.iter().any(|field| field.is_shown())
        })
        .child(
            el("summary")
                .child(declared.title)
                .child(node("span", live(summary))),
        )
        .child(fields)
        .done()
}
