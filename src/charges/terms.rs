//! The month, the grouping, the cost and the policies.

use charges::report::about_the_cost;
use charges::{Cost, CostSource, Idle, Month, Policy, Setting};
use formula::text;
use leptos::prelude::*;

use super::desk::use_desk;
use super::fields::{Menu, Number};
use super::gpu_types::GpuTypes;
use crate::controls::{Button, currencies};

const IDLE: [(Idle, &str, &str); 2] = [
    (Idle::Shared, "shared", "Groups share"),
    (Idle::Centre, "centre", "Centre keeps"),
];

#[component]
pub fn Terms() -> impl IntoView {
    let desk = use_desk();
    let needs_size = desk.pick(|it| it.policy == Policy::Centre);
    let is_fixed = desk.pick(|it| matches!(it.policy, Policy::Fixed(_)));
    // A new month has a new cost, and nothing half typed for the last.
    let month = desk.pick(|it| Some(it.period.month));
    view! {
        <div class="choices terms">
            <Grouping />
            <For each=move || month.get() key=|month| month.0 children=|_| view! { <PeriodCost /> } />
            <Number setting=Setting::Subsidy value=desk.look_up(|books| books.subsidy.or(Some(0.0))) />
            <Show when=move || !is_fixed.get()><IdleHours /></Show>
            <Show when=move || needs_size.get()>
                <Number setting=Setting::FleetSize value=desk.pick(|it| it.fleet_size) />
            </Show>
            <Number
                setting=Setting::Rate
                value=desk.look_up(|books| books.charge_rate)
                help=desk.pick(|it| text!("Per {}, if one is agreed", it.hour()))
            />
        </div>
    }
    .into_any()
}

/// What is set once, and then stays.
#[component]
pub fn FoldedTerms() -> impl IntoView {
    view! {
        <GpuTypes />
        <details class="more">
            <summary>"Currency and financial year"</summary>
            <div class="choices"><Accounting /></div>
        </details>
    }
    .into_any()
}

#[component]
pub fn Grouping() -> impl IntoView {
    let desk = use_desk();
    let of_usage = move |list: fn(&charges::Usage) -> Vec<(String, String)>| {
        Memo::new(move |_| desk.usage.read().as_ref().map(list).unwrap_or_default())
    };
    let months = of_usage(|usage| {
        let months = usage.periods.iter();
        months
            .map(|it| {
                (
                    it.month.id(),
                    it.month.short_name() + if it.is_whole() { "" } else { ", part" },
                )
            })
            .collect()
    });
    let groupings = of_usage(|usage| {
        usage
            .groupings
            .iter()
            .map(|it| (it.id.clone(), it.heading()))
            .collect()
    });
    let by = Memo::new(move |_| {
        desk.usage
            .read()
            .as_ref()
            .map_or(String::new(), |it| it.by.id.clone())
    });
    view! {
        <Show when=move || !months.read().is_empty()>
            <Menu
                label="Month"
                name="month"
                options=months
                chosen=desk.pick(|it| it.period.month.id())
                on_choose=move |id: String| desk.month.set(Month::parse(&id))
            />
        </Show>
        <Menu label="Charge by" name="by" options=groupings chosen=by on_choose=move |id: String| desk.edit(|books| books.by = id) />
    }
    .into_any()
}

#[component]
fn PeriodCost() -> impl IntoView {
    let desk = use_desk();
    let of_fleet = desk.pick(move |it| {
        Cost::of_fleet(&it.period, desk.books.read().as_ref()?, &desk.fleet.read())
    });
    let unconfirmed = desk.pick(move |it| match it.cost {
        None => Some((of_fleet.get()?.amount, "Use that as the cost")),
        Some(Cost {
            amount,
            source: CostSource::TypedForAnotherPeriod,
        }) => Some((amount, "It is right for this period")),
        Some(_) => None,
    });
    let confirm = move |(amount, label): (f64, &'static str)| {
        let take = move || {
            desk.set(&Setting::Cost, Some(amount));
            desk.end_run();
        };
        view! { <Button class="link" hook="use-cost" label on_press=take /> }
    };
    view! {
        <div class="cost">
            <Number
                setting=Setting::Cost
                value=desk.pick(|it| Some(it.cost?.amount))
                label=desk.pick(|it| format!("{}, {}", Setting::Cost.input().label, it.currency))
                help=desk.pick(move |it| about_the_cost(it, of_fleet.get()))
            />
            {move || unconfirmed.get().map(confirm)}
        </div>
    }
    .into_any()
}

#[component]
fn IdleHours() -> impl IntoView {
    let desk = use_desk();
    let options: Vec<_> = IDLE
        .map(|(_, id, wording)| (id.to_owned(), wording.to_owned()))
        .into();
    let chosen = desk.look_up(|books| {
        IDLE.iter()
            .filter(|it| it.0 == books.idle)
            .map(|it| it.1)
            .collect()
    });
    let choose = move |id: String| {
        if let Some(&(idle, ..)) = IDLE.iter().find(|it| it.1 == id) {
            desk.edit(|books| books.idle = idle);
        }
    };
    view! { <Menu label="Idle hours" name="idle" options chosen on_choose=choose /> }
}

#[component]
fn Accounting() -> impl IntoView {
    let desk = use_desk();
    let codes = Memo::new(move |_| {
        let chosen = desk.currency.read();
        Vec::from_iter(currencies(&chosen).map(|code| (code.to_owned(), code.to_owned())))
    });
    let months: Vec<_> = Month::NAMES
        .map(|name| (name.to_owned(), name.to_owned()))
        .into();
    let start_in = move |name: String| {
        let offset = Month::NAMES.iter().position(|known| *known == name);
        desk.edit(|books| books.year_offset = offset.unwrap_or(0) as u32);
    };
    view! {
        <Menu
            label="Currency, which is never converted"
            name="currency"
            options=codes
            chosen=desk.currency
            on_choose=move |code: String| desk.edit(|books| books.currency = Some(code))
        />
        <Menu
            label="The year starts in"
            name="year_start"
            options=months
            chosen=desk.look_up(|books| Month::NAMES[books.year_offset as usize].into())
            on_choose=start_in
        />
    }
    .into_any()
}
