//! One group's statement. It names no other group.

use formula::{Style, Text, Tone, Unit, figure, text};
use model::report::{Block, KeyFigure, Section, Table};

use super::figures::{amount, hundredths, price, share};
use super::working::rent_for;
use super::{method, part_of_month, year};
use crate::rounding::largest_remainder;
use crate::{Charges, GpuType, Group, Papers, Year};

/// Writes a number in the reader's locale.
type TwoDecimals<'a> = &'a dyn Fn(f64) -> Text;

/// The sections that stand under the statement's heading and its warnings. `place` is the group's.
pub fn statement(papers: &Papers, place: usize, decimal_mark: char) -> Vec<Section> {
    let Papers {
        charges,
        bill,
        year,
        ..
    } = papers;
    let (group, charge) = (&charges.groups[place], bill.charges[place]);
    let two_decimals = |value| hundredths(value, decimal_mark);
    let mut summary = Vec::from_iter(part_of_month(&charges.period).map(Block::Paragraph));
    summary.push(Block::Figures(figures(papers, group, &two_decimals)));
    summary.push(Block::Table(by_type(
        charges,
        group,
        bill.rate,
        charge,
        &two_decimals,
    )));
    if group.is_renamed() {
        let members = group
            .members
            .iter()
            .map(|name| charges.by.label(name).as_str().into());
        summary.push(Block::Note(text!(
            "In the files: {}.",
            Text::list(members.collect())
        )));
    }
    let mut notes = vec![Block::Steps(method(charges, bill))];
    notes.extend(rent(charges, group).map(|_| sources_of_rents(charges, group)));
    notes.push(Block::Note(text!("Measured from {charges.files}.")));

    let mut sections = vec![Section::wide(
        text!("Amount due: {}", amount(charge)),
        summary,
    )];
    sections.extend(so_far(year, group, &two_decimals));
    sections.push(Section::wide("How it was worked out".into(), notes));
    sections
}

fn figures(
    Papers { charges, bill, .. }: &Papers,
    group: &Group,
    two_decimals: TwoDecimals,
) -> Vec<KeyFigure> {
    let of_all = share(group.hours, charges.total(|group| group.hours));
    let mut figures = vec![KeyFigure::new(
        "GPU-hours held",
        two_decimals(group.hours),
        text!("{of_all} of all groups’"),
    )];
    figures.extend(charges.is_weighted().then(|| {
        KeyFigure::new(
            "Weighted GPU-hours",
            two_decimals(group.weighted),
            "What the rate applies to".into(),
        )
    }));
    figures.push(KeyFigure::new(
        "Rate",
        price(bill.rate),
        text!("Per {}", charges.hour()),
    ));
    figures.extend(charges.loss.map(|loss| {
        KeyFigure::new(
            loss.label(),
            share(group.lost, group.hours),
            text!("{} GPU-hours", two_decimals(group.lost)),
        )
    }));
    figures.extend(rent(charges, group).map(|rent| {
        KeyFigure::new(
            "To rent",
            figure(rent, Unit::Money),
            "The same hours".into(),
        )
    }));
    figures
}

fn rent(charges: &Charges, group: &Group) -> Option<f64> {
    let mut types = group
        .by_type
        .iter()
        .map(|&(place, _)| &charges.types[place]);
    charges
        .rent_of(group)
        .filter(|_| types.all(GpuType::has_a_real_rent))
}

fn sources_of_rents(charges: &Charges, group: &Group) -> Block {
    let source = |&(place, _): &(usize, f64)| {
        let gpu_type = &charges.types[place];
        let rent = gpu_type.rent.as_ref()?;
        Some(text!(
            "An hour’s rent is {}: {rent.account}.",
            rent_for(gpu_type, rent)
        ))
    };
    Block::Note(Text::sentences(
        group.by_type.iter().filter_map(source).collect(),
    ))
}

/// The lines add up to the charge.
fn by_type(
    charges: &Charges,
    group: &Group,
    rate: f64,
    charge: i64,
    two_decimals: TwoDecimals,
) -> Table {
    let exact = group
        .by_type
        .iter()
        .map(|&(place, held)| held * charges.types[place].weight * rate);
    let amounts = largest_remainder(charge, &exact.collect::<Vec<_>>());
    let row = |(&(place, held), cents): (&(usize, f64), i64)| {
        let gpu_type = &charges.types[place];
        let mut cells = vec![gpu_type.label().into(), two_decimals(held)];
        if charges.is_weighted() {
            let weight = match (100.0 * gpu_type.weight).round() / 100.0 == gpu_type.weight {
                true => two_decimals(gpu_type.weight),
                false => figure(gpu_type.weight, Unit::Number).styled(Style::Exact),
            };
            cells.extend([weight, two_decimals(held * gpu_type.weight)]);
        }
        cells.push(amount(cents));
        cells
    };
    let header: &[&str] = match charges.is_weighted() {
        true => &[
            "GPU type",
            "GPU-hours",
            "Weight",
            "Weighted hours",
            "Charge",
        ],
        false => &["GPU type", "GPU-hours", "Charge"],
    };
    Table {
        header: header.iter().copied().map(Text::from).collect(),
        rows: group.by_type.iter().zip(amounts).map(row).collect(),
    }
}

fn so_far(year: &Year, group: &Group, two_decimals: TwoDecimals) -> Option<Section> {
    let own = year.group(&group.name).filter(|_| year.months.len() > 1)?;
    let months = year.months.iter().zip(&own.months);
    let rows = months.map(|(month, &(held, charge))| {
        vec![
            month.month.name().as_str().into(),
            two_decimals(held),
            amount(charge),
        ]
    });
    let total = [
        "Year to date".into(),
        two_decimals(own.hours()),
        amount(own.charged()),
    ]
    .map(|cell: Text| cell.toned(Tone::Strong));
    let table = Table {
        header: ["Month", "GPU-hours", "Charge"].map(Text::from).into(),
        rows: rows.chain([total.into()]).collect(),
    };
    let blocks = [Block::Table(table)].into_iter().chain(year::gaps(year));
    Some(Section::wide(
        text!("Since {}", year.first.name()),
        blocks.collect(),
    ))
}
