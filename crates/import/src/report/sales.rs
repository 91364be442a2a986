//! What each tier earned, against the rate at which the node breaks even.

use super::{amount, cell, table};
use crate::measure::{Billing, Sales};
use crate::pairing::Pairing;
use gpu_breakeven::formula::Unit::{Money, Price};
use gpu_breakeven::report::{Bar, Bars, Block, Section, Tone, figure, text};

const TIERS_LISTED: usize = 30;

/// `ladder` is that calculator with the measures in it.
pub fn by_tier(bill: &Billing, ladder: &Pairing) -> Section {
    let now = ladder.after.evaluate();
    let is_measured = ladder
        .changes
        .iter()
        .any(|change| Some(change.input) == ladder.after.index("billable"));
    let floor = now
        .get("breakeven_rate")
        .filter(|_| is_measured)
        .map(|per_slice| per_slice * now.number("slices"));

    let mut tiers: Vec<_> = bill
        .by_tier
        .iter()
        .map(|(name, sales)| (if name.is_empty() { "No tier" } else { name }, *sales))
        .collect();
    tiers.sort_by(|a, b| b.1.net().total_cmp(&a.1.net()));
    if tiers.len() > TIERS_LISTED {
        let rest = tiers
            .drain(TIERS_LISTED - 1..)
            .map(|(_, sales)| sales)
            .fold(Sales::default(), Sales::plus);
        tiers.push(("All others", rest));
    }
    let bar = |(name, sales): &(&str, Sales)| {
        let rate = sales.rate()?;
        let (tone, remark) = match floor {
            Some(floor) if rate < floor => {
                (Tone::Bad, text("{} short", &[figure(floor - rate, Price)]))
            }
            Some(floor) => (Tone::Good, text("{} above", &[figure(rate - floor, Price)])),
            None => (Tone::Soft, "".into()),
        };
        Some(
            Bar::new(
                (*name).into(),
                rate,
                tone,
                text("*{}*", &[figure(rate, Price)]),
            )
            .remark(remark),
        )
    };
    let row = |(name, sales): &(&str, Sales)| {
        let hours = [sales.billed_hours, sales.unbilled_hours].map(amount);
        [(*name).into()]
            .into_iter()
            .chain(hours)
            .chain([figure(sales.net(), Money), cell(sales.rate(), Price)])
            .collect()
    };
    let rows: Vec<_> = tiers.iter().filter_map(bar).collect();
    let mut blocks = Vec::new();
    blocks.extend((!rows.is_empty()).then(|| {
        Block::Bars(Bars {
            rows,
            line: floor,
            ..Bars::default()
        })
    }));
    let header = [
        "Tier",
        "Hours billed",
        "Hours not billed",
        "Revenue",
        "Realized rate",
    ];
    blocks.push(Block::Table(table(
        &header,
        tiers.iter().map(row).collect(),
    )));
    let title = match bill.total.rate().zip(floor) {
        Some((rate, floor)) => {
            let note = "The line is the break-even floor: the cost in “Does my node pay?”, {} a month, over the hours billed.";
            blocks.push(Block::Note(text(
                note,
                &[now.figure("fixed_cost").detached()],
            )));
            text(
                "A billed hour earns {}, against a break-even floor of {}",
                &[figure(rate, Price), figure(floor, Price)],
            )
        }
        None => "Realized rate by tier".into(),
    };
    Section::wide(title, blocks)
}
