//! How many GPUs to own: the yearly cost of holding some, and renting the rest of the measured demand.

use super::offer::Draft;
use crate::measure::{Demand, Measures};
use calculators::fleet::FLEET;
use formula::Unit::{Count, Money, Price};
use formula::{Text, Tone, figure, text};
use model::report::{Axis, Block, Corner, Mark, Plot, Section, Series, Shape};

use super::figures::{amount, percent};

const MOST_POINTS: f64 = 100.0;

/// A way to hold GPUs for every hour.
struct Holding {
    name: &'static str,
    verb: &'static str,
    /// For each paid hour.
    rate: f64,
    shape: Shape,
    tone: Tone,
}

/// The best record of demand, in the order that `in_use` is paired in, with what it counts.
fn demand(measures: &Measures) -> Option<(&Demand, &'static str)> {
    let of_gpus = |wanted: bool| {
        measures
            .gpus
            .as_ref()
            .filter(|gpus| gpus.total.allocated.value().is_some() == wanted)?
            .demand
            .as_ref()
    };
    let of_jobs = measures.jobs.as_ref().and_then(|jobs| jobs.demand.as_ref());
    let records = [
        (of_gpus(true), "the GPUs allocated at each moment"),
        (of_jobs, "the GPUs that jobs held at each moment"),
        (
            of_gpus(false),
            "the GPUs in use at each moment, which is a lower bound",
        ),
    ];
    records
        .into_iter()
        .find_map(|(demand, counted)| Some((demand?, counted)))
        .filter(|(demand, _)| demand.peak() > 0.0)
}

/// `draft` is “Own or rent?” with the measures in it. Its amounts are shown in `currency`.
pub fn section(measures: &Measures, draft: &Draft, currency: &str) -> Option<Section> {
    let (demand, counted) = demand(measures)?;
    if !draft.is_priced() {
        return Some(without_prices(demand, counted));
    }
    let (inputs, fleet) = (&FLEET.0, &draft.pairing.after);
    let now = fleet.evaluate();
    let (hours, rent) = (now.value(inputs.hours), now.value(inputs.rent_rate));
    let owning = Holding {
        name: "Owning",
        verb: "Own",
        rate: now.value(inputs.base_cost),
        shape: Shape::Line,
        tone: Tone::Accent,
    };
    let reserving = now.is_set(inputs.reserved_offer).then(|| Holding {
        name: "Reserving",
        verb: "Reserve",
        rate: now.value(inputs.reserved_rate),
        shape: Shape::Dashed,
        tone: Tone::Good,
    });
    let holdings: Vec<_> = [owning].into_iter().chain(reserving).collect();
    let cost =
        |holding: &Holding, count: f64| hours * demand.hourly_cost(count, holding.rate, rent);
    let best_count = |holding: &Holding| demand.cheapest_to_hold(holding.rate, rent);
    let lowest_cost = |holding: &Holding| cost(holding, best_count(holding));
    let best = holdings
        .iter()
        .min_by(|a, b| lowest_cost(a).total_cmp(&lowest_cost(b)))?;

    let most = demand
        .peak()
        .ceil()
        .max(measures.gpus.as_ref().map_or(0.0, |gpus| gpus.count as f64));
    let stride = (most / MOST_POINTS).ceil();
    let mut counts: Vec<_> = (0..=(most / stride) as u32)
        .map(|point| f64::from(point) * stride)
        .collect();
    counts.extend(holdings.iter().map(best_count).chain([most]));
    counts.sort_by(f64::total_cmp);
    counts.dedup();

    let cheapest = text!("Cheapest: {}", figure(lowest_cost(best), Money));
    let mut marks = vec![Mark::dot(
        best_count(best),
        lowest_cost(best),
        cheapest,
        Tone::Strong,
        Corner::BelowRight,
    )];
    let (mut series, mut tops) = (Vec::new(), Vec::new());
    for holding in &holdings {
        let points = counts
            .iter()
            .map(|&count| (count, Some(cost(holding, count))))
            .collect();
        series.push(Series::new(
            holding.name,
            holding.shape,
            holding.tone,
            points,
        ));
        marks.push(Mark::label(
            most,
            cost(holding, most),
            holding.name.into(),
            holding.tone,
            Corner::AboveLeft,
        ));
        tops.extend([cost(holding, 0.0), cost(holding, most)].map(|top| top * 1.1));
    }
    let x = Axis::new(
        "GPUs held, with the rest rented on demand",
        Count,
        0.0,
        most,
    );
    let plot = Plot {
        x,
        y: Axis::around("Cost a year", Money, &tops),
        series,
        marks,
    };

    let title = match best_count(best) {
        0.0 => "How many GPUs to own: none. Renting on demand is cheapest".into(),
        count => {
            let rest = if count < demand.peak() {
                ", and rent the rest"
            } else {
                ""
            };
            text!(
                "How many GPUs to own: {} {}{}",
                best.verb.to_lowercase(),
                amount(count),
                rest
            )
        }
    };
    let [lowest, renting, owning] = [lowest_cost(best), cost(best, 0.0), cost(&holdings[0], most)]
        .map(|cost| figure(cost, Money));
    let comparison = text!(
        "That costs *{lowest}* a year, against {renting} for renting everything and {owning} for owning all {}. \
         This follows your demand hour by hour; “Own or rent?” assumes a shape for it, so its count may differ.",
        amount(most)
    );
    let mut blocks = vec![Block::Paragraph(comparison), Block::Plot(plot)];
    blocks.extend(draft.example_amounts().map(Block::Warning));
    if currency != fleet.currency.code() {
        blocks.push(Block::Warning(text!(
            "The prices come from “Own or rent?”, where they are in {}. They are not converted.",
            fleet.currency.code()
        )));
    }
    blocks.extend(
        notes(
            counted,
            holdings[0].rate,
            rent,
            now.get(inputs.breakeven_use),
        )
        .map(Block::Note),
    );
    Some(Section::wide(title, blocks))
}

/// How many to own depends on the prices. How many were wanted does not.
fn without_prices(demand: &Demand, counted: &str) -> Section {
    let row = |share: f64| vec![percent(share), amount(demand.worth_holding(share / 100.0))];
    let rows = [90.0, 75.0, 50.0, 25.0, 10.0].map(row).into();
    let note = text!(
        "Demand is {counted}. Type your cost and the rent under “Own or rent?” to see how many are worth owning."
    );
    let blocks = vec![
        Block::Table(super::figures::table(
            &["For more than this share of the time", "GPUs wanted"],
            rows,
        )),
        Block::Note(note),
    ];
    Section::wide(
        match demand.peak() {
            1.0 => "At most 1 GPU was wanted at once".into(),
            peak => text!("At most {} GPUs were wanted at once", amount(peak)),
        },
        blocks,
    )
}

fn notes(counted: &str, owned: f64, rent: f64, breakeven_use: Option<f64>) -> [Text; 2] {
    let rule = breakeven_use.map(|share| {
        text!(
            " One more GPU is worth owning if it is wanted over {} of the time.",
            percent(share)
        )
    });
    [
        text!(
            "In “Own or rent?” an owned GPU costs {} an hour and a rented one {}.",
            figure(owned, Price),
            figure(rent, Price)
        )
        .and(rule.unwrap_or_default()),
        text!(
            "Demand is {}. Demand above today's fleet cannot be seen, and a short period may mislead. Resale of idle \
                  hours is left out.",
            counted
        ),
    ]
}
