//! What the view of one period says first.

use formula::{Text, Unit, figure, text};
use model::report::KeyFigure;

use super::figures::{amount, hours, output, share};
use crate::rounding::money;
use crate::{Bill, Charges, Cost, CostSource, Missing, Papers, Period, Policy};

/// The page and the workbook give one name to one figure.
pub const PERIOD_BREAKEVEN: &str = "Break-even rate, this period";

pub fn headline(charges: &Charges, bill: Option<&Bill>) -> Text {
    let period = charges.period.title();
    let (groups, owe) = match charges.groups.as_slice() {
        [] => return text!("No GPU was held during {period}."),
        [only] if only.name.is_empty() => return of_nobody(charges, bill),
        [only] => (only.name.as_str().into(), "owes"),
        all => (
            text!("{} groups", figure(all.len() as f64, Unit::Count)),
            "owe",
        ),
    };
    match bill {
        Some(bill) => text!(
            "{groups} {owe} *{}* for {period}.",
            output("charged", money(bill.charged()))
        ),
        None => {
            let held = figure(charges.total(|group| group.hours), Unit::Number);
            text!("{groups} held *{held} GPU-hours* during {period}.")
        }
    }
}

/// There is no group to owe anything.
fn of_nobody(charges: &Charges, bill: Option<&Bill>) -> Text {
    let what = match bill {
        Some(bill) => text!("*{}*", output("charged", money(bill.charged()))),
        None => text!(
            "*{} GPU-hours*",
            figure(charges.total(|group| group.hours), Unit::Number)
        ),
    };
    text!(
        "The files name no {charges.by.name} to charge for {what} in {}.",
        charges.period.title()
    )
}

pub fn what_is_missing(charges: &Charges, missing: Missing) -> Text {
    match missing {
        Missing::Cost => "Type what the period cost, and each group gets its charge.".into(),
        Missing::FleetSize => {
            "The centre can keep idle hours once you type how many GPUs the fleet has.".into()
        }
        Missing::Counts => text!(
            "The weights differ, so the centre can keep idle hours once you type how many GPUs of each type there \
             are, under “GPU types”."
        ),
        Missing::FewerGpus => text!(
            "The GPUs under “GPU types” add up to {}, not the {} in the fleet. There are no charges until they agree.",
            figure(charges.counted_gpus(), Unit::Count),
            figure(charges.fleet_size, Unit::Count)
        ),
        Missing::LargerFleet => text!(
            "The groups held {} GPUs on average, which is more than the fleet has. Check its size.",
            hours(charges.total(|group| group.hours) / charges.period.hours)
        ),
        Missing::LowerRate => "At that rate the charges are too large to keep to the cent.".into(),
    }
}

/// Nothing, for a whole month.
pub fn part_of_month(period: &Period) -> Option<Text> {
    (!period.is_whole()).then(|| {
        text!(
            "The files cover only part of {}: {period.name}, or {} of its {} hours. The hours, the cost and the paid hours \
             are those of that part.",
            period.month.name(),
            figure(period.hours, Unit::Number), figure(period.hours_in_month, Unit::Number)
        )
    })
}

/// The help under the cost. `of_fleet` is what the fleet's cost would give.
pub fn about_the_cost(charges: &Charges, of_fleet: Option<Cost>) -> Text {
    let scaled = if charges.period.is_whole() {
        ""
    } else {
        ", for this part of a month"
    };
    match (charges.cost.map(|cost| cost.source), of_fleet) {
        (Some(CostSource::Fleet(yearly)), _) => {
            text!(
                "From your fleet’s {} a year{scaled}",
                figure(yearly, Unit::Money)
            )
        }
        (Some(CostSource::Earlier(month)), _) => text!("As in {}{scaled}", month.name()),
        (None, Some(cost)) => text!(
            "“Own or rent?” gives {}, partly from figures that are not yours",
            figure(cost.amount, Unit::Money)
        ),
        _ => text!(
            "Hardware, power, space and staff for {}",
            charges.period.title()
        ),
    }
}

pub fn key_figures(
    Papers {
        charges,
        bill,
        year,
        ..
    }: &Papers,
) -> Vec<KeyFigure> {
    let per_hour = text!("Per {}", charges.hour());
    let held = charges.total(|group| group.weighted);
    let mut figures = vec![
        KeyFigure::new("Rate", output("rate", bill.rate), per_hour),
        KeyFigure::new(
            "GPU-hours held",
            figure(charges.total(|group| group.hours), Unit::Number),
            "Busy or not".into(),
        ),
        KeyFigure::new(
            "To recover",
            output("to_recover", money(bill.cost - bill.subsidy)),
            match bill.subsidy {
                0 => "The whole cost".into(),
                subsidy => text!(
                    "After a subsidy of {}",
                    output("subsidy_amount", money(subsidy))
                ),
            },
        ),
    ];
    match charges.policy {
        Policy::Fixed(_) => {
            let label = if bill.centre > 0 {
                "Under-recovered"
            } else {
                "Over-recovered"
            };
            let id = if bill.centre > 0 {
                "under_recovered"
            } else {
                "over_recovered"
            };
            let breakeven = match year.months.len() {
                1 => PERIOD_BREAKEVEN,
                _ => "Break-even rate, year to date",
            };
            figures.extend([
                KeyFigure::new(
                    label,
                    output(id, money(bill.centre.abs())),
                    text!("Charges are {}", amount(bill.charged())),
                ),
                KeyFigure::new(
                    breakeven,
                    output("breakeven_rate", year.breakeven_rate()),
                    "For next year, at the same cost and use".into(),
                ),
            ]);
        }
        Policy::Shared if bill.centre == 0 => {}
        Policy::Shared | Policy::Centre => figures.push(KeyFigure::new(
            "The centre keeps",
            output("centre", money(bill.centre)),
            match bill.base {
                0.0 => "No hour was held".into(),
                base => text!(
                    "For the {} of hours that were idle or unmeasured",
                    share(base - held, base)
                ),
            },
        )),
    }
    figures
}
