//! What applies to the whole form: a worked example, the currency, embedding it, and undoing.

use document::Action;
use leptos::prelude::*;
use model::Preset;
use model::scenario::Currency;

use super::history::History;
use crate::app::use_app;
use crate::controls::{Button, Choice, Select, currencies};
use crate::inputs::Fold;
use crate::lazy::{Lazy, Part};
use crate::open::use_open;
use crate::storage::Storage;

#[component]
pub fn Settings() -> impl IntoView {
    let app = use_app();
    let choices = Memo::new(move |_| {
        let chosen = app.currency.read();
        let choice = |code: &str| Choice {
            label: code.into(),
            value: code.into(),
            is_chosen: code == chosen.code(),
        };
        currencies(chosen.code()).map(choice).collect()
    });
    let choose = move |code: String| {
        if let Some(currency) = Currency::parse(&code) {
            app.dispatch(Action::SetCurrency(currency));
        }
    };
    let is_building = RwSignal::new(false);
    view! {
        {move || is_building.get().then(|| view! { <Lazy part=Part::Builder(is_building) /> })}
        <Examples />
        <div class="settings">
            <Select label="Currency" name="currency" choices on_choose=choose />
            <History />
            <p class="note">
                "Currency is a label: your amounts are never converted. "
                <Button class="link" hook="embed" label="Embed this calculator" on_press=move || is_building.set(true) />
            </p>
            <Unsaved />
        </div>
    }
}

/// Buttons and not a menu, in which one arrow key would replace every figure.
#[component]
fn Examples() -> impl IntoView {
    let (app, open) = (use_app(), use_open());
    let presets = &open.calculator.presets;
    let in_place = Memo::new(move |_| {
        let values = open.later.scenario.read().values();
        let example = app.host.example(open.calculator);
        let same = presets
            .iter()
            .find(|preset| example.clone().with_preset(preset).values() == values);
        same.map(|preset| preset.name.to_owned())
    });
    let button = move |preset: &'static Preset| {
        view! { <Button class="button small" hook="preset" label=preset.name on_press=move || app.dispatch(Action::UsePreset(preset)) /> }
    };
    view! {
        <Fold class="group examples" title="Worked examples" summary=in_place>
            <p class="help">"Each replaces this calculator’s figures. Undo brings yours back."</p>
            <div class="row">{presets.iter().map(button).collect_view()}</div>
        </Fold>
    }
}

#[component]
fn Unsaved() -> impl IntoView {
    let storage: Storage = expect_context();
    let is_saved = move || storage.refused.read().is_empty();
    view! {
        <p class="warning" role="status" hidden=is_saved>
            "This browser’s storage is blocked or full. To keep your work, copy its link, or save it to a file under “Compare”."
        </p>
    }
}
