//! A contract: its bills, and the prepayment that is credited against them.

use formula::Unit::{Count, Money, Months, Percent, Price, Switch};
use formula::{Builder, Expr, Formula, Input, InputRef, MonthlyRef, Role, Row, ValueRef, say};
use model::parts::HOURS_A_MONTH;

use super::terms::{LONGEST_LIFE, LONGEST_PLAN, MOST_BATCHES, Shared};
use super::time::{between, once};

#[derive(Clone, Copy)]
pub struct ContractInputs {
    pub row: Row,
    pub batch: InputRef,
    pub gpus: InputRef,
    pub rate: InputRef,
    pub start: InputRef,
    pub months: InputRef,
    pub prepaid: InputRef,
    pub credit_last: InputRef,
}

#[derive(Clone, Copy)]
pub struct Contract {
    pub inputs: ContractInputs,
    pub last_month: ValueRef,
    pub deferred_brought: ValueRef,
    pub held: MonthlyRef,
    pub billed: MonthlyRef,
    pub received: MonthlyRef,
    pub credited: MonthlyRef,
}

impl ContractInputs {
    pub(super) fn declare(b: &mut Builder, row: &Row) -> Self {
        let example = |first: f64, later: f64| if row.number == 1 { first } else { later };
        b.group(row.label);
        Self {
            row: *row,
            batch: Input::new(Count, "batch", "Batch", 1.0)
                .help("The batch whose GPUs it holds, by name or number")
                .limits(1.0, MOST_BATCHES as f64)
                .role(Role::Size)
                .declare(b),
            gpus: Input::new(Count, "gpus", "GPUs", example(192.0, 32.0))
                .help("Paid for in every hour, used or not")
                .limits(1.0, 1e7)
                .role(Role::Size)
                .declare(b),
            rate: Input::new(Price, "rate", "Rate", 2.6)
                .help("Fixed for its whole term")
                .suffix("/ GPU-h")
                .declare(b),
            start: Input::new(Count, "start", "First month", 1.0)
                .help("A date or a number. Before month 1, it has begun already")
                .limits(1.0 - LONGEST_LIFE, LONGEST_PLAN.into())
                .usually_to(60.0)
                .role(Role::Size)
                .declare(b),
            months: Input::new(Months, "months", "Term", example(24.0, 12.0))
                .help("Counted from its first month")
                .limits(1.0, LONGEST_PLAN.into())
                .usually_to(60.0)
                .declare(b),
            prepaid: Input::new(Percent, "prepaid", "Prepaid", example(10.0, 0.0))
                .help("Share of its whole value that is paid in the month before it begins")
                .declare(b),
            credit_last: Input::new(Switch, "credit_last", "Credited last", 0.0)
                .help("Whether the prepayment is set against the last bills, and not evenly")
                .declare(b),
        }
    }
}

impl Contract {
    pub(super) fn declare(b: &mut Builder, shared: &Shared, inputs: ContractInputs) -> Self {
        let ContractInputs {
            batch,
            gpus,
            start,
            months,
            credit_last,
            ..
        } = inputs;
        let (month, batches) = (shared.month, shared.terms.batches);
        b.conflict(batch, batch.above(batches), move |now| {
            say!(now, "There is no batch {batch}: the plan has {batches}.")
        });
        let last_month = b
            .step(Count, "last_month", "Last month")
            .is(start + months - 1.0);
        let bill = b
            .step(Money, "bill", "Bill a month")
            .is(gpus * inputs.rate * HOURS_A_MONTH);
        let prepayment = b
            .step(Money, "prepayment", "Prepayment")
            .is(bill * months * inputs.prepaid);
        let bills_to_come = last_month.max(0.0);
        let left = credit_last.select(
            prepayment.min(bill * bills_to_come.clone()),
            prepayment * bills_to_come / months,
        );
        let deferred_brought = b
            .step(Money, "deferred_brought", "Prepayment left today, if begun")
            .is(start.below(1.0).select(left, 0.0));

        let runs = b.step(Count, "runs", "1 while it runs").each_month(between(
            month,
            start.max(1.0),
            last_month.min(shared.months),
        ));
        let held = b.step(Count, "held", "GPUs held").each_month(runs * gpus);
        let billed = b
            .step(Money, "billed", "Bill, in full")
            .each_month(runs * bill);
        let is_within_the_plan =
            |amount: Expr| start.above(shared.months + 1.0).select(0.0, amount);
        let received = b
            .step(Money, "received", "Prepayment received")
            .each_month(once(
                month,
                start - 1.0,
                is_within_the_plan(prepayment.into()),
            ));
        let against_the_last = (prepayment - bill * (last_month - month))
            .max(0.0)
            .min(bill);
        let credited = b
            .step(Money, "credited", "Prepayment credited")
            .each_month(runs * credit_last.select(against_the_last, prepayment / months));
        Self {
            inputs,
            last_month,
            deferred_brought,
            held,
            billed,
            received,
            credited,
        }
    }
}
