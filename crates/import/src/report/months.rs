//! Telemetry, billing and jobs joined, month by month.

use std::collections::BTreeSet;

use super::{Findings, cell};
use crate::calendar::Month;
use crate::measure::{Billing, Measures};
use gpu_breakeven::formula::Unit::{Money, Number, Percent, Price};
use gpu_breakeven::report::{Block, Section, Table};
use gpu_breakeven::scenario::Scenario;

const HEADER: [&str; 13] = [
    "Month",
    "GPU-hours observed",
    "Allocated",
    "Billable",
    "Busy",
    "SM active",
    "GPU-hours billed",
    "Revenue",
    "Realized rate",
    "GPU-hours bought",
    "Paid",
    "Job GPU-hours",
    "Failed GPU-hours",
];

/// `ladder` is that calculator with the measures in it.
pub fn table(
    Findings {
        measures, settings, ..
    }: &Findings,
    ladder: &Scenario,
) -> Option<Table> {
    let Measures {
        gpus,
        sales,
        costs,
        jobs,
        ..
    } = measures;
    let timeline = gpus.as_ref().and_then(|gpus| gpus.timeline.as_ref());
    let mut months: BTreeSet<Month> = timeline
        .iter()
        .flat_map(|timeline| timeline.period.months())
        .collect();
    months.extend(
        [sales, costs]
            .into_iter()
            .flatten()
            .flat_map(|bill| bill.by_month.keys()),
    );
    months.extend(jobs.iter().flat_map(|jobs| jobs.by_month.keys()));

    let knows_size = gpus.is_some() || settings.number("fleet_size").is_some();
    let paid_hours = ladder.evaluate().get("total_hours").filter(|_| knows_size);
    let row = |month: Month| {
        let used = timeline
            .map(|timeline| timeline.in_month(month))
            .unwrap_or_default();
        let charges = |bill: &Option<Billing>| bill.as_ref()?.by_month.get(&month).copied();
        let (sold, bought) = (charges(sales), charges(costs));
        let billable = || {
            let months = sales.as_ref()?.months_dated_in(month);
            Some(100.0 * sold?.billed_hours / (paid_hours? * months?))
        };
        let job_hours = jobs.as_ref().and_then(|jobs| jobs.by_month.get(&month));
        let has_states = jobs.as_ref().is_some_and(|jobs| jobs.has_states());
        let failed = job_hours.filter(|_| has_states).map(|hours| {
            settings
                .failures()
                .iter()
                .map(|&outcome| hours[outcome as usize])
                .sum()
        });
        vec![
            month.name().as_str().into(),
            cell(Some(used.hours()).filter(|hours| *hours > 0.0), Number),
            cell(used.allocated.value(), Percent),
            cell(billable(), Percent),
            cell(used.busy.value(), Percent),
            cell(used.sm_active.value(), Percent),
            cell(sold.map(|sold| sold.billed_hours), Number),
            cell(sold.map(|sold| sold.net()), Money),
            cell(sold.and_then(|sold| sold.rate()), Price),
            cell(bought.map(|bought| bought.billed_hours), Number),
            cell(bought.map(|bought| bought.net()), Money),
            cell(job_hours.map(|hours| hours.iter().sum()), Number),
            cell(failed, Number),
        ]
    };
    let rows = months
        .into_iter()
        .map(row)
        .filter(|row: &Vec<_>| row[1..].iter().any(|cell| !cell.is_empty()));
    Some(super::table(&HEADER, rows.collect())).filter(|table| !table.rows.is_empty())
}

pub fn section(table: Table) -> Section {
    Section::wide("Month by month".into(), vec![Block::Table(table)])
}
