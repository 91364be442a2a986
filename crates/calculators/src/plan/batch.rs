//! A batch of GPUs: what it costs, and what it earns under contract and on demand.

use formula::Unit::{Count, Money, Months, Number, Percent, Price};
use formula::{
    Builder, Expr, Formula, Input, InputRef, MonthlyRef, Role, Row, RowRef, ValueRef, say,
};
use model::parts::HOURS_A_MONTH;

use model::choice::{Choice, Fill, Options, Picked};

use super::contract::Contract;
use super::loan::{Loan, LoanInputs};
use super::terms::{LATEST_START, LONGEST_LIFE, Shared};
use super::time::{between, once};

#[derive(Clone, Copy)]
pub struct BatchInputs {
    pub row: Row,
    pub gpus: InputRef,
    pub price_per_gpu: InputRef,
    pub kw_per_gpu: InputRef,
    pub start: InputRef,
    pub life_months: InputRef,
    pub residual: InputRef,
    pub value_now: InputRef,
    pub rate: InputRef,
    pub price_change: InputRef,
    pub billable: InputRef,
    pub ramp_months: InputRef,
    pub loan: LoanInputs,
}

#[derive(Clone, Copy)]
pub struct Batch {
    pub inputs: BatchInputs,
    pub last_month: ValueRef,
    /// Both are zero unless it is owned already.
    pub value_brought: ValueRef,
    pub book_value_brought: ValueRef,
    pub promised: MonthlyRef,
    pub billed: MonthlyRef,
    pub contract_revenue: MonthlyRef,
    pub demand_revenue: MonthlyRef,
    pub running: MonthlyRef,
    pub depreciation: MonthlyRef,
    pub bought: MonthlyRef,
    pub sold: MonthlyRef,
    pub allowance: MonthlyRef,
    pub loan: Loan,
}

impl BatchInputs {
    pub(super) fn declare(b: &mut Builder, row: &Row) -> Self {
        // The example's second batch is of a newer GPU, and comes half a year after the first.
        let example = |usual: f64, second: f64| if row.number == 2 { second } else { usual };
        b.group(row.label);
        let gpus = Input::new(Count, "gpus", "GPUs", example(256.0, 128.0))
            .help("How many are bought together")
            .limits(1.0, 1e7)
            .role(Role::Size)
            .declare(b);
        let price_per_gpu = Input::new(
            Money,
            "price_per_gpu",
            "Price per GPU",
            example(32_000.0, 55_000.0),
        )
        .help("With its share of the server and set-up")
        .declare(b);
        let kw_per_gpu = Input::new(Number, "kw_per_gpu", "Power per GPU", example(1.4, 1.8))
            .help("With its share of the server")
            .suffix("kW")
            .limits(0.0, 1000.0)
            .declare(b);
        let start = Input::new(Count, "start", "First month", example(1.0, 7.0))
            .help("Its first month in service, as a date or a number. Before month 1, it is owned already")
            .limits(1.0 - LONGEST_LIFE, LATEST_START)
            .usually_to(36.0)
            .role(Role::Size)
            .declare(b);
        let life_months = Input::new(Months, "life_months", "Life", 60.0)
            .help("Counted from its first month")
            .limits(1.0, LONGEST_LIFE)
            .declare(b);
        let residual = Input::new(Percent, "residual", "Value at the end", 10.0)
            .help("Share of the price that a sale returns")
            .declare(b);
        let value_now = Input::new(Percent, "value_now", "Value today", 50.0)
            .help("Only for a batch owned already: what it would sell for, as a share of its price")
            .declare(b);
        let rate = Input::new(Price, "rate", "On-demand rate", example(3.25, 6.5))
            .help("At today's prices, for the GPUs that no contract holds")
            .suffix("/ GPU-h")
            .declare(b);
        let price_change = Input::new(
            Percent,
            "price_change",
            "Rate change",
            example(-12.0, -15.0),
        )
        .help("How the on-demand rate moves from today")
        .suffix("% / year")
        .limits(-99.9, 200.0)
        .usually_to(50.0)
        .zero_counts()
        .declare(b);
        let billable = Input::new(Percent, "billable", "Billable hours", 75.0)
            .help("Share of its uncontracted hours that are sold")
            .declare(b);
        let ramp_months = Input::new(Months, "ramp_months", "Ramp-up", example(2.0, 3.0))
            .help("Months until on-demand sales reach that share")
            .usually_to(24.0)
            .declare(b);
        Self {
            row: *row,
            gpus,
            price_per_gpu,
            kw_per_gpu,
            start,
            life_months,
            residual,
            value_now,
            rate,
            price_change,
            billable,
            ramp_months,
            loan: LoanInputs::declare(b),
        }
    }

    /// Its GPU, from the catalogue. The example's batches are of none.
    pub(super) fn gpu_choice(self) -> Choice {
        let id: &str = [self.row.id, "_gpu"].concat().leak();
        let fill = move |picked: &Picked| {
            let gpu = picked.id(id).and_then(|id| picked.catalogue.gpu(id));
            let figures = gpu.into_iter().flat_map(|gpu| {
                [
                    (self.price_per_gpu, &gpu.price),
                    (self.kw_per_gpu, &gpu.kw),
                    (self.rate, &gpu.rent),
                ]
            });
            figures
                .map(|(input, listed)| Fill::listed(input, listed))
                .collect()
        };
        Choice {
            id,
            label: ["GPU of ", self.row.label].concat().leak(),
            options: Options::Gpus,
            default: None,
            beside: self.gpus,
            fill: Box::new(fill),
        }
    }

    pub(super) fn declare_last_month(&self, b: &mut Builder) -> ValueRef {
        let Self {
            start, life_months, ..
        } = *self;
        let last_month = b
            .step(Count, "last_month", "Last month")
            .is(start + life_months - 1.0);
        b.conflict(life_months, last_month.below(1.0), move |now| {
            say!(now, "A life of {life_months} from month {start} is over before the plan begins. Lengthen it, or remove the batch.")
        });
        last_month
    }

    /// The sum of a step of those contracts that are on this batch.
    fn of_its_contracts(
        &self,
        b: &mut Builder,
        contracts: &[Contract],
        step: fn(&Contract) -> MonthlyRef,
    ) -> Expr {
        let term = |contract: &Contract| -> (RowRef, Expr) {
            let is_its_own = contract.inputs.batch.equals(self.row.number as f64);
            (
                contract.inputs.row.handle,
                is_its_own.select(step(contract), 0.0),
            )
        };
        b.over_rows(contracts.iter().map(term).collect(), |a, b| a + b)
    }
}

impl Batch {
    pub(super) fn declare(
        b: &mut Builder,
        shared: &Shared,
        inputs: BatchInputs,
        last_month: ValueRef,
        contracts: &[Contract],
    ) -> Self {
        let BatchInputs {
            gpus,
            start,
            residual,
            ..
        } = inputs;
        let month = shared.month;
        let cost = b
            .step(Money, "cost", "Cost")
            .is(gpus * inputs.price_per_gpu);
        let depreciation_a_month = b
            .step(Money, "depreciation_a_month", "Depreciation a month")
            .is(cost * (1.0 - residual) / inputs.life_months);
        let value_brought = b
            .step(Money, "value_brought", "Sale value today, if owned")
            .is(start.below(1.0).select(cost * inputs.value_now, 0.0));
        let book_value_brought = b
            .step(Money, "book_value_brought", "Book value today, if owned")
            .is(start
                .below(1.0)
                .select(cost - (1.0 - start) * depreciation_a_month, 0.0));

        let in_service = b
            .step(Count, "in_service", "1 in service")
            .each_month(between(month, start.max(1.0), last_month));
        let promised = inputs.of_its_contracts(b, contracts, |contract| contract.held);
        let promised = b
            .step(Count, "promised", "GPUs promised")
            .each_month(promised);
        let billed = inputs.of_its_contracts(b, contracts, |contract| contract.billed);
        let billed = b
            .step(Money, "billed", "Contracts' bills, in full")
            .each_month(billed);
        let contract_revenue = b
            .step(Money, "contract_revenue", "Contract revenue")
            .each_month(in_service * billed * gpus / gpus.max(promised));
        let ramp = ((month - start + 1.0) / (inputs.ramp_months + 1.0)).min(1.0);
        let share_sold = b
            .step(Percent, "share_sold", "Share of free hours sold")
            .each_month(in_service * inputs.billable * ramp);
        let rate_then = b
            .step(Price, "rate_then", "On-demand rate then")
            .each_month(inputs.rate * (1.0 + inputs.price_change).power((month - 0.5) / 12.0));
        let demand_revenue = b
            .step(Money, "demand_revenue", "On-demand revenue")
            .each_month((gpus - promised).max(0.0) * HOURS_A_MONTH * share_sold * rate_then);
        let running = b
            .step(Money, "running", "Power and space")
            .each_month(in_service * (gpus * inputs.kw_per_gpu * shared.cost_per_kw));
        let depreciation = b
            .step(Money, "depreciation", "Depreciation")
            .each_month(in_service * depreciation_a_month);
        let bought =
            b.step(Money, "bought", "Hardware bought")
                .each_month(once(month, start - 1.0, cost));
        let sold = b.step(Money, "sold", "Hardware sold").each_month(once(
            month,
            last_month,
            cost * residual,
        ));
        let written_off = in_service * once(month, start, cost) - sold;
        let allowance = b
            .step(Money, "allowance", "Hardware deducted for tax")
            .each_month(shared.terms.expensed.select(written_off, depreciation));
        Self {
            inputs,
            last_month,
            value_brought,
            book_value_brought,
            promised,
            billed,
            contract_revenue,
            demand_revenue,
            running,
            depreciation,
            bought,
            sold,
            allowance,
            loan: Loan::declare(b, month, inputs.loan, cost, [start.into(), last_month]),
        }
    }
}
