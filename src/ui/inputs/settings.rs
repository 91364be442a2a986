//! What applies to the whole form: a worked example, the currency, and embedding it.

use leptos::prelude::*;

use crate::calculators::Calculator;
use crate::scenario::{Currency, Scenario};
use crate::ui::{App, embed};

const CURRENCIES: &str = "USD EUR GBP CHF CAD AUD JPY CNY INR KRW SGD AED BRL SEK NOK DKK PLN";

pub fn view(app: App, calculator: &'static Calculator) -> AnyView {
    let presets = calculator.about.presets;
    let open_preset = move |event| {
        let name = event_target_value(&event);
        if let Some(preset) = presets.iter().find(|preset| preset.name == name) {
            let mut scenario = Scenario::from_preset(calculator, preset);
            scenario.currency = app.renderer().currency;
            app.open(scenario, app.options.get());
        }
    };
    let examples: Vec<_> =
        presets.iter().map(|preset| (preset.name, Scenario::from_preset(calculator, preset).values())).collect();
    let open_example = move || {
        let values = app.scenario.read().values();
        examples.iter().find(|example| example.1 == values).map_or("", |example| example.0)
    };
    let names: Vec<_> = presets.iter().map(|preset| option(preset.name.into())).collect();

    let code = move || app.renderer().currency.code().to_owned();
    let set_currency = move |event| {
        app.scenario.write().currency = Currency::parse(&event_target_value(&event)).unwrap_or_default();
    };
    let codes: Vec<_> = CURRENCIES.split(' ').map(|code| option(code.into())).collect();
    view! {
        <div class="settings">
            <label>
                "Worked example"
                <select on:change=open_preset prop:value=open_example>
                    <option value="" disabled>"Your own figures"</option>
                    {names}
                </select>
            </label>
            <label>
                "Currency"
                <select on:change=set_currency prop:value=move || if CURRENCIES.contains(&code()) { code() } else { String::new() }>
                    <option value="" hidden>{code}</option>
                    {codes}
                </select>
            </label>
            <p class="note">
                "Examples are not market rates. Currency is a label, and is never converted. "
                <button class="link" data-action="embed" on:click=move |_| embed::offer_snippet(app)>"Embed this calculator"</button>
            </p>
        </div>
    }
    .into_any()
}

fn option(name: String) -> AnyView {
    view! { <option>{name}</option> }.into_any()
}
