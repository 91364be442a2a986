//! Does the business pay, and can it carry its debt? An operator buys GPUs in batches, sells some
//! under contract and the rest on demand, and borrows.

mod balance_sheet;
mod batch;
mod business;
mod charts;
mod contract;
mod covenant;
mod cover;
pub mod editing;
mod fleet;
mod graph;
mod loan;
mod lump_sums;
mod outline;
pub(crate) mod pairing;
pub mod paste;
mod presets;
mod results;
mod rows;
pub mod solvers;
pub mod statements;
mod story;
mod terms;
mod time;
pub mod typed;

use std::sync::LazyLock;

pub use batch::{Batch, BatchInputs};
pub use contract::{Contract, ContractInputs};
use formula::Builder;
pub use graph::Plan;
use model::Calculator;
pub use terms::{LONGEST_PLAN, MOST_BATCHES, MOST_CONTRACTS};

use crate::listing;

pub static PLAN: LazyLock<(Plan, Calculator)> = LazyLock::new(|| {
    let mut builder = Builder::default();
    let plan = Plan::declare(&mut builder, MOST_CONTRACTS);
    let (first, results) = (plan.batches[0].inputs, plan.results);
    let calculator = Calculator {
        id: listing::PLAN.id,
        question: listing::PLAN.question,
        answers: ["No", "Yes"],
        model: builder.finish(),
        decision: results.equity.npv,
        stake: results.hardware_cost,
        key_figures: vec![
            results.peak_cash.into(),
            results.equity.irr,
            plan.covenant.min_cover,
            results.peak_debt.into(),
        ],
        leading: vec![
            first.rate,
            first.billable,
            first.gpus,
            first.price_per_gpu,
            first.loan.debt_share,
            plan.terms.covenant,
        ],
        choices: plan
            .batches
            .iter()
            .map(|batch| batch.inputs.gpu_choice())
            .collect(),
        presets: presets::all(&plan),
        references: Vec::new(),
        cost: None,
        lifetime: None,
        story: Box::new(plan.clone()),
    };
    (plan, calculator)
});
