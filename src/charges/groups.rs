//! The table of groups, with what each owes.

use std::ops::Range;

use charges::report::{amount, hundredths, share};
use charges::rounding::money;
use charges::{Charges, Group, Papers, Policy};
use formula::{Text, Unit, figure};
use leptos::ev::MouseEvent;
use leptos::prelude::*;
use model::scenario::decimal;
use web_sys::Element;

use super::Address;
use super::desk::{Desk, use_desk};
use super::rename::Rename;
use super::turns::{ROWS_AT_ONCE, Turns};
use crate::browser::focus;
use crate::controls::Button;
use crate::report::written;

const ROWS_AT_FIRST: usize = 500;

/// A column's heading, its cell for a group with its place, and its total.
type Column<'a> = (&'a str, Box<dyn Fn(usize, &Group) -> Text + 'a>, Text);

fn columns<'a>(charges: &'a Charges, papers: Option<&'a Papers>) -> Vec<Column<'a>> {
    let held = charges.total(|group| group.hours);
    let decimal_mark = locale::decimal_mark();
    let hours = move |value| hundredths(value, decimal_mark);
    let charge = move |place: usize, _: &Group| {
        papers
            .map(|it| amount(it.bill.charges[place]))
            .unwrap_or_default()
    };
    let mut columns: Vec<Column> = vec![
        (
            "Charge",
            Box::new(charge),
            papers
                .map(|it| amount(it.bill.charged()))
                .unwrap_or_default(),
        ),
        (
            "GPU-hours",
            Box::new(move |_, group| hours(group.hours)),
            hours(held),
        ),
    ];
    if charges.is_weighted() {
        columns.push((
            "Weighted hours",
            Box::new(move |_, group| hours(group.weighted)),
            hours(charges.total(|it| it.weighted)),
        ));
    }
    if let Some(loss) = charges.loss {
        let total = share(charges.total(|group| group.lost), held);
        columns.push((
            loss.label(),
            Box::new(|_, group| share(group.lost, group.hours)),
            total,
        ));
    }
    if charges
        .groups
        .iter()
        .any(|it| charges.rent_of(it).is_some())
    {
        let cell =
            |rent: Option<f64>| rent.map_or("unknown".into(), |rent| figure(rent, Unit::Money));
        let rent = move |_, group: &Group| cell(charges.rent_of(group));
        columns.push((
            "To rent instead",
            Box::new(rent),
            cell(charges.total_rent()),
        ));
    }
    if let Some(year) = papers
        .map(|it| &it.year)
        .filter(|year| year.months.len() > 1)
    {
        let so_far =
            |_, group: &Group| amount(year.group(&group.name).map_or(0, |it| it.charged()));
        columns.push(("Year to date", Box::new(so_far), Text::default()));
    }
    columns
}

fn number(cell: &Text) -> impl IntoView + use<> {
    view! { <td class="number">{written(cell)}</td> }
}

/// What the groups leave of the cost, and the cost. Nothing, if they pay it all.
fn rest_of_the_cost(Papers { charges, bill, .. }: &Papers) -> Vec<(&'static str, i64)> {
    let centre = match charges.policy {
        Policy::Fixed(_) if bill.centre < 0 => "Over-recovered",
        Policy::Fixed(_) => "Under-recovered",
        Policy::Shared | Policy::Centre => "Kept by the centre",
    };
    let mut lines = vec![("Subsidy", bill.subsidy), (centre, bill.centre)];
    lines.retain(|(_, cents)| *cents != 0);
    if !lines.is_empty() {
        lines.push(("Cost of the period", bill.cost));
    }
    lines
}

/// Draws from the present figures, each time that the edition changes.
fn redrawn(
    desk: Desk,
    edition: Memo<Option<u32>>,
    draw: impl Fn(&Charges, Option<&Papers>) -> AnyView + Send + 'static,
) -> impl IntoView {
    move || {
        edition.get()?;
        let (charges, papers) = (desk.charges.read_untracked(), desk.papers.read_untracked());
        Some(draw(charges.as_ref()?, papers.as_ref()))
    }
}

/// One closure draws a batch of rows, and one listener serves their buttons. An effect for each cell would hold up a key.
#[component]
pub fn Groups() -> impl IntoView {
    let desk = use_desk();
    let (most, renaming) = (RwSignal::new(ROWS_AT_FIRST), RwSignal::new(None::<String>));
    let count = desk.pick(|charges| charges.groups.len());
    let press = move |event: MouseEvent| {
        let button = event_target::<Element>(&event)
            .closest("[data-charge] button")
            .ok()??;
        let group = button.closest("tr").ok()??.get_attribute("data-charge");
        if button.get_attribute("data-action")? == "rename" {
            renaming.set(group);
        } else {
            desk.only_group.set(group);
            desk.app.dispatch(Address::Statements.go());
        }
        Some(())
    };
    let batches = Memo::new(move |_| count.get().min(most.get()).div_ceil(ROWS_AT_ONCE));
    let turns = Turns::new(desk, batches);
    let batch = move |batch: usize| {
        let places = batch * ROWS_AT_ONCE..(batch + 1) * ROWS_AT_ONCE;
        let draw = move |charges: &Charges, papers: Option<&Papers>| {
            rows(charges, papers, places.clone(), renaming)
        };
        view! { <tbody>{redrawn(desk, turns.edition_of(batch), draw)}</tbody> }
    };
    view! {
        <div class="scroll" tabindex="0" on:click=move |event| _ = press(event)>
            <table class="data groups" aria-busy=move || turns.is_drawing().to_string()>
                <thead>{redrawn(desk, turns.edition_of(0), headings)}</thead>
                <For each=move || 0..batches.get() key=|batch| *batch children=batch />
                <tfoot>{redrawn(desk, turns.edition_of(0), totals)}</tfoot>
            </table>
        </div>
        <div class="row" hidden=move || count.get() <= most.get()>
            <Button label="Show the smaller groups too" hook="all-groups" on_press=move || most.set(usize::MAX) />
        </div>
    }
    .into_any()
}

fn headings(charges: &Charges, papers: Option<&Papers>) -> AnyView {
    let columns = columns(charges, papers);
    let heading = |(heading, ..): &Column| view! { <th scope="col" class="number">{heading.to_string()}</th> };
    view! { <tr><th scope="col">{charges.by.heading()}</th>{columns.iter().map(heading).collect_view()}<td></td></tr> }.into_any()
}

fn totals(charges: &Charges, papers: Option<&Papers>) -> AnyView {
    let columns = columns(charges, papers);
    let rest =
        |(label, cents)| view! { <tr><th scope="row">{label}</th>{number(&amount(cents))}</tr> };
    view! {
        <tr><th scope="row">"All groups"</th>{columns.iter().map(|(.., total)| number(total)).collect_view()}</tr>
        {papers.into_iter().flat_map(rest_of_the_cost).map(rest).collect_view()}
    }
    .into_any()
}

fn rows(
    charges: &Charges,
    papers: Option<&Papers>,
    places: Range<usize>,
    renaming: RwSignal<Option<String>>,
) -> AnyView {
    let columns = columns(charges, papers);
    let row = |(place, group): (usize, &Group)| {
        let label = charges.by.label(&group.name);
        let members = group.members.iter().filter(|_| group.is_renamed());
        let members = members
            .map(|name| charges.by.label(name))
            .collect::<Vec<_>>();
        let charge = papers.map_or("none".into(), |it| {
            decimal::write(money(it.bill.charges[place]))
        });
        let name = group.name.clone();
        let form = move || {
            let close = move |()| {
                renaming.set(None);
                focus(&format!("#rename-{place}"));
            };
            (renaming.read().as_ref() == Some(&name))
                .then(|| view! { <Rename name=name.clone() close=Callback::new(close) /> })
        };
        view! {
            <tr data-charge=group.name.clone() data-value=charge data-hours=decimal::write(group.hours)>
                <th scope="row">
                    <button type="button" class="link" dir="auto" data-action="statement" title="Show its statement" disabled=papers.is_none()>
                        {label.clone()}
                    </button>
                    <bdi class="note">{members.join(", ")}</bdi>
                </th>
                {columns.iter().map(|(_, cell, _)| number(&cell(place, group))).collect_view()}
                <td class="number">
                    <button type="button" class="link" id=format!("rename-{place}") data-action="rename" aria-label=format!("Rename or merge {label}")>
                        "Rename"
                    </button>
                </td>
            </tr>
            {form}
        }
    };
    let groups = charges.groups.iter().enumerate();
    groups
        .take(places.end)
        .skip(places.start)
        .map(row)
        .collect_view()
        .into_any()
}
