//! What applies to the whole form: a worked example, the currency, and embedding it.

use leptos::prelude::*;

use crate::calculators::Calculator;
use crate::scenario::{Currency, Scenario};
use crate::ui::compare::label;
use crate::ui::html::{Content, button, el, live, node, option};
use crate::ui::{App, embed};

const CURRENCIES: &str = "USD EUR GBP CHF CAD AUD JPY CNY INR KRW SGD AED BRL SEK NOK DKK PLN";

pub fn view(app: App, calculator: &'static Calculator) -> AnyView {
    let embed = button("button.link", "Embed this calculator", move || {
        embed::offer_snippet(app)
    });
    let note = el("p.note")
        .child("Examples are not market rates. Currency is a label, and is never converted. ")
        .child(embed.attr("data-action", "embed"));
    node(
        "div.settings",
        vec![examples(app, calculator), currencies(app), note.done()],
    )
}

fn examples(app: App, calculator: &'static Calculator) -> AnyView {
    let presets = calculator.about.presets;
    let open = move |name: String| {
        if let Some(preset) = presets.iter().find(|preset| preset.name == name) {
            let mut scenario = Scenario::from_preset(calculator, preset);
            scenario.currency = app.renderer().currency;
            label::clear(calculator);
            app.open(scenario, app.options.get());
        }
    };
    let chosen = move || {
        let values = app.scenario.read().values();
        let same = presets
            .iter()
            .find(|preset| Scenario::from_preset(calculator, preset).values() == values);
        same.map_or("", |preset| preset.name)
    };
    let own = el("option")
        .attr("value", "")
        .flag("disabled", true)
        .child("Your own figures");
    let names: Vec<_> = presets
        .iter()
        .map(|preset| option(preset.name, preset.name, false))
        .collect();
    let menu = el("select")
        .on_value("change", open)
        .property("value", chosen)
        .child(own)
        .child(names);
    el("label").child("Worked example").child(menu).done()
}

fn currencies(app: App) -> AnyView {
    let options = move || {
        let currency = app.renderer().currency;
        // A link may name a currency that the list lacks.
        let unlisted = Some(currency.code()).filter(|code| !CURRENCIES.contains(code));
        CURRENCIES
            .split(' ')
            .chain(unlisted)
            .map(|code| option(code, code, code == currency.code()))
            .collect::<Vec<_>>()
    };
    let choose = move |code: String| {
        app.scenario.write().currency = Currency::parse(&code).unwrap_or_default()
    };
    el("label")
        .child("Currency")
        .child(el("select").on_value("change", choose).child(live(options)))
        .done()
}
