//! The inputs that hold for the whole plan.

use calculators::plan::PLAN;
use document::Action;
use formula::InputRef;
use leptos::prelude::*;
use model::report::digits::MONTH_NAMES;

use super::cell::Cell;
use crate::app::use_app;
use crate::controls::{Choice, OwnForm, Select};
use crate::open::use_open;

#[component]
pub fn Terms() -> impl IntoView {
    let (terms, model) = (PLAN.0.terms, &PLAN.1.model);
    let dates = [terms.start_month, terms.start_year];
    let inputs = Vec::from_iter(
        model
            .inputs
            .iter()
            .filter(|input| input.row.is_none() && !input.counts_rows),
    );
    let groups = inputs.chunk_by(|a, b| a.group == b.group).map(|members| {
        let has_the_date = members.iter().any(|input| dates.contains(&input.handle));
        let numbers = members.iter().filter(|input| !dates.contains(&input.handle));
        let cells = Vec::from_iter(numbers.map(|input| Cell::new(input)));
        view! {
            <fieldset>
                <legend>{model.groups[members[0].group].title}</legend>
                {has_the_date.then(|| view! {
                    <Calendar input=terms.start_month label="Month 1 is" name=|month| MONTH_NAMES[month - 1].into() />
                    <Calendar input=terms.start_year label="Year" name=|year| year.to_string() />
                })}
                {cells.iter().map(Cell::with_message).collect_view()}
            </fieldset>
        }
    });
    let groups = groups.collect_view();
    view! { <OwnForm><div class="terms">{groups}</div></OwnForm> }.into_any()
}

/// A menu of every whole number that an input can be.
#[component]
fn Calendar(input: InputRef, label: &'static str, name: fn(usize) -> String) -> impl IntoView {
    let (app, scenario, declared) = (use_app(), use_open().later.scenario, &PLAN.1.model[input]);
    let chosen = Memo::new(move |_| scenario.read()[input].value as usize);
    let choices = Memo::new(move |_| {
        let choice = |value: usize| Choice {
            label: name(value).as_str().into(),
            value: value.to_string(),
            is_chosen: value == chosen.get(),
        };
        (declared.min as usize..=declared.max as usize)
            .map(choice)
            .collect()
    });
    let choose = move |value: String| {
        if let Ok(value) = value.parse::<u16>() {
            app.dispatch(Action::Choose(vec![(input, value.into())]));
        }
    };
    view! { <Select label name=declared.id choices on_choose=choose /> }
}
