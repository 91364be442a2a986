//! The plan's graph: its rows, and the order in which its parts are declared.

use formula::Unit::{Money, Months};
use formula::{Builder, Evaluation, Expr, Fold, Formula, MonthlyRef, ValueRef, text};
use model::parts::HOURS_A_MONTH;

use super::balance_sheet::BalanceSheet;
use super::batch::{Batch, BatchInputs};
use super::business::Business;
use super::contract::{Contract, ContractInputs};
use super::covenant::Covenant;
use super::results::Results;
use super::rows::Rows;
use super::terms::{LONGEST_PLAN, MOST_BATCHES, Shared, Terms};

const TOPIC: &str = "The whole plan";

#[derive(Clone)]
pub struct Plan {
    pub terms: Terms,
    pub months: ValueRef,
    pub month: MonthlyRef,
    pub cost_per_kw: ValueRef,
    /// Every row that there can be. [`Plan::batches_in`] gives those in use.
    pub batches: Vec<Batch>,
    pub contracts: Vec<Contract>,
    pub business: Business,
    pub covenant: Covenant,
    pub balance_sheet: BalanceSheet,
    pub results: Results,
}

impl Plan {
    /// The contracts' inputs come last, so a plan with room for more has the same handles for the rest.
    pub(super) fn declare(b: &mut Builder, most_contracts: usize) -> Self {
        let terms = Terms::declare(b);
        let batches = Vec::from_iter((0..MOST_BATCHES).map(|_| {
            let row = b.row(terms.batches, "batch", "Batch");
            b.in_row(row, BatchInputs::declare)
        }));
        let contracts = Vec::from_iter((0..most_contracts).map(|_| {
            let row = b.row(terms.contracts, "contract", "Contract");
            b.in_row(row, ContractInputs::declare)
        }));

        let last_months = Vec::from_iter(batches.iter().map(|batch| {
            b.in_row(batch.row.handle, |b, _| {
                b.topic(TOPIC);
                batch.declare_last_month(b)
            })
        }));
        let ends = batches.iter().zip(&last_months);
        let ends = ends.map(|(batch, &last)| (batch.row.handle, last.into()));
        let latest = b.over_rows(ends.collect(), Formula::max);
        let months = b
            .output(Months, "months", "Length of the plan")
            .is(latest.max(1.0));
        let month = b.months(months, LONGEST_PLAN);
        let cost_per_kw = b
            .step(Money, "cost_per_kw", "Power and space for a kW, a month")
            .is(terms.pue * HOURS_A_MONTH * terms.power_price + terms.space_per_kw);
        let shared = Shared {
            terms,
            months,
            month,
            cost_per_kw,
        };

        let contracts = Vec::from_iter(contracts.into_iter().map(|inputs| {
            b.in_row(inputs.row.handle, |b, _| {
                Contract::declare(b, &shared, inputs)
            })
        }));
        let batches = Vec::from_iter(batches.into_iter().zip(last_months).map(|(inputs, last)| {
            b.in_row(inputs.row.handle, |b, _| {
                Batch::declare(b, &shared, inputs, last, &contracts)
            })
        }));
        let rows = Rows {
            batches: &batches,
            contracts: &contracts,
        };
        let business = Business::declare(b, &shared, rows);
        let covenant = Covenant::declare(b, &shared, &business);
        let balance_sheet = BalanceSheet::declare(b, month, rows, &business);
        let results = Results::declare(b, &shared, rows, &business);
        declare_notices(b, rows);
        Self {
            terms,
            months,
            month,
            cost_per_kw,
            batches,
            contracts,
            business,
            covenant,
            balance_sheet,
            results,
        }
    }

    pub fn batches_in(&self, now: &Evaluation) -> &[Batch] {
        &self.batches[..now.value(self.terms.batches) as usize]
    }

    pub fn contracts_in(&self, now: &Evaluation) -> &[Contract] {
        &self.contracts[..now.value(self.terms.contracts) as usize]
    }

    /// Nothing, if it names a batch that the plan lacks.
    pub fn batch_of(&self, now: &Evaluation, contract: &Contract) -> Option<&Batch> {
        self.batches_in(now)
            .get(now.value(contract.inputs.batch) as usize - 1)
    }
}

fn declare_notices(b: &mut Builder, rows: Rows) {
    for batch in rows.batches {
        b.in_row(batch.inputs.row.handle, |b, &row| {
            let is_overbooked = batch.promised.fold(Fold::Greatest).above(batch.inputs.gpus);
            b.notice(is_overbooked, move |now| {
                text!("{} has promised more GPUs than it has. In those months its contracts’ bills are cut in proportion.", now.row_title(row))
            });
        });
    }
    for contract in rows.contracts {
        let ContractInputs {
            row, batch, start, ..
        } = contract.inputs;
        // Whether a test holds of the batch that it is on.
        let on_its_batch = |b: &mut Builder, test: &dyn Fn(&Batch) -> Expr| {
            let tests = rows.batches.iter().map(|it| {
                let is_its_own = batch.equals(it.inputs.row.number as f64);
                (it.inputs.row.handle, is_its_own * test(it))
            });
            b.over_rows(tests.collect(), |a, b| a + b)
        };
        b.in_row(row.handle, |b, _| {
            let outlasts = on_its_batch(b, &|it| contract.last_month.above(it.last_month));
            b.notice(outlasts, move |now| {
                text!(
                    "{} outlasts its batch, and earns nothing once the hardware is sold.",
                    now.row_title(row)
                )
            });
            let is_early = on_its_batch(b, &|it| start.max(1.0).below(it.inputs.start));
            b.notice(is_early, move |now| {
                text!(
                    "{} begins before its batch, and earns nothing until that is in service.",
                    now.row_title(row)
                )
            });
        });
    }
}
