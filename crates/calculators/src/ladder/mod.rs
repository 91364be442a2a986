//! Does my node pay? The same GPU-hour can be allocated, billable and busy, and only billable hours
//! earn.

mod advice;
mod charts;
mod graph;
pub(crate) mod pairing;
mod presets;
mod story;

use std::sync::LazyLock;

use formula::Builder;
pub use graph::Ladder;
use model::{Calculator, Lifetime};

use crate::references::{
    API_PRICE_FALL, OWNED_HOUR, PROMOTION, RENTS, RESEARCH_CLUSTERS, SHARING, SM_OCCUPANCY,
};

pub static LADDER: LazyLock<(Ladder, Calculator)> = LazyLock::new(|| {
    let mut builder = Builder::default();
    let node = Ladder::declare(&mut builder);
    let cost = node.cost;
    let calculator = Calculator {
        id: "ladder",
        question: "Does my node pay?",
        answers: ["No", "Yes"],
        model: builder.finish(),
        decision: node.profit,
        stake: node.fixed_cost,
        key_figures: vec![
            node.breakeven_list_rate,
            node.breakeven_billable,
            node.revenue.into(),
            node.base_cost.into(),
        ],
        leading: vec![
            node.rate,
            node.billable,
            cost.gpus,
            cost.one_figure,
            cost.price_per_gpu,
            node.allocated,
            node.busy,
        ],
        presets: presets::all(&node),
        references: vec![
            (node.rate, &RENTS),
            (node.rate, &PROMOTION),
            (cost.one_figure, &OWNED_HOUR),
            (node.sm_active, &SM_OCCUPANCY),
            (node.allocated, &RESEARCH_CLUSTERS),
            (node.busy, &RESEARCH_CLUSTERS),
            (node.slices, &SHARING),
            (node.life.prices.price_change, &API_PRICE_FALL),
        ],
        cost: Some(cost),
        lifetime: Some(Lifetime {
            life: node.life,
            prices: "rates",
            baseline: "Cash is revenue less what you pay out.",
            breakeven: node.lifetime_breakeven,
            share: node.billable.into(),
        }),
        story: Box::new(node),
    };
    (node, calculator)
});
