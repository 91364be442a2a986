//! Own or rent? An owner pays for every hour, and a renter only for those held by work.

mod charts;
mod graph;
mod how_many;
mod mix;
pub(crate) mod pairing;
mod presets;
mod story;
mod winner;

use std::sync::LazyLock;

use formula::Builder;
pub use graph::Fleet;
use model::choice::Fill;
use model::{Calculator, Lifetime};

use crate::listing;
use crate::references::{
    API_PRICE_FALL, BY_WORKLOAD, INSTITUTIONS, JOB_ENDINGS, LEVERS, OWNED_HOUR, PROMOTION, RENTS,
    RESEARCH_CLUSTERS, RULES_OF_THUMB, SM_OCCUPANCY,
};

pub static FLEET: LazyLock<(Fleet, Calculator)> = LazyLock::new(declare);

pub(crate) fn declare() -> (Fleet, Calculator) {
    let mut builder = Builder::default();
    let fleet = Fleet::declare(&mut builder);
    let cost = fleet.cost;
    let calculator = Calculator {
        id: listing::FLEET.id,
        question: listing::FLEET.question,
        answers: ["Do not own", "Own"],
        model: builder.finish(),
        decision: fleet.own_saving,
        stake: fleet.owned_cost,
        key_figures: vec![
            fleet.breakeven_use_with_resale,
            fleet.in_use.into(),
            fleet.cost_per_useful_hour,
            fleet.idle_cost.into(),
        ],
        leading: vec![
            fleet.in_use,
            fleet.rent_rate,
            cost.gpus,
            cost.one_figure,
            cost.price_per_gpu,
            fleet.wasted,
            fleet.efficiency,
        ],
        choices: vec![cost.gpu_choice(fleet.in_use, move |gpu, _| {
            Fill::listed(fleet.rent_rate, &gpu.rent)
        })],
        presets: presets::all(&fleet),
        references: vec![
            (fleet.rent_rate, &RENTS),
            (fleet.rent_rate, &PROMOTION),
            (cost.one_figure, &OWNED_HOUR),
            (fleet.target, &BY_WORKLOAD),
            (fleet.target, &INSTITUTIONS),
            (fleet.target, &LEVERS),
            (fleet.in_use, &INSTITUTIONS),
            (fleet.in_use, &RULES_OF_THUMB),
            (fleet.in_use, &RESEARCH_CLUSTERS),
            (fleet.efficiency, &LEVERS),
            (fleet.efficiency, &SM_OCCUPANCY),
            (fleet.wasted, &JOB_ENDINGS),
            (fleet.life.prices.price_change, &API_PRICE_FALL),
        ],
        cost: Some(cost),
        lifetime: Some(Lifetime {
            life: fleet.life,
            prices: "rents",
            baseline: "Cash is counted against renting the same hours.",
            breakeven: fleet.lifetime_breakeven,
            share: fleet.in_use.into(),
        }),
        story: Box::new(fleet),
    };
    (fleet, calculator)
}
