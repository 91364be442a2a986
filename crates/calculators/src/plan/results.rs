//! What the plan is worth, and its totals.

use formula::Unit::{Money, Number, Percent};
use formula::{Builder, Expr, Fold, Formula, MonthlyRef, PartialRef, ValueRef};

use super::business::Business;
use super::rows::Rows;
use super::terms::Shared;
use super::time::once;

#[derive(Clone, Copy)]
pub struct Results {
    /// What the owners put in and could take out.
    pub equity: Returns,
    /// The same, before tax and debt.
    pub project: Returns,
    pub hardware_cost: ValueRef,
    pub peak_cash: ValueRef,
    pub peak_debt: ValueRef,
    pub total_revenue: ValueRef,
    pub total_ebitda: ValueRef,
    pub total_net_income: ValueRef,
}

#[derive(Clone, Copy)]
pub struct Returns {
    pub npv: ValueRef,
    pub irr: PartialRef,
}

/// The id and the label of each step of a [`Returns`].
struct Names {
    flow: [&'static str; 2],
    present_value: [&'static str; 2],
    first_flow: [&'static str; 2],
    npv: [&'static str; 2],
    irr: [&'static str; 2],
}

const EQUITY: Names = Names {
    flow: ["equity_flow", "Owners’ flow"],
    present_value: ["equity_value", "Owners’ flow, discounted"],
    first_flow: ["first_equity_flow", "First owners’ flow so far"],
    npv: ["npv", "Net present value"],
    irr: ["irr", "Owners’ rate of return"],
};
const PROJECT: Names = Names {
    flow: ["project_flow", "Project flow"],
    present_value: ["project_value", "Project flow, discounted"],
    first_flow: ["first_project_flow", "First project flow so far"],
    npv: ["project_npv", "Value before tax and debt"],
    irr: ["project_irr", "Return before tax and debt"],
};

impl Returns {
    fn declare(b: &mut Builder, names: &Names, discount: MonthlyRef, flow: Expr) -> Self {
        let flow = b.step(Money, names.flow[0], names.flow[1]).each_month(flow);
        let present_value = b
            .step(Money, names.present_value[0], names.present_value[1])
            .each_month(flow * discount);
        let earlier = b.previous();
        let first_flow = b
            .step(Money, names.first_flow[0], names.first_flow[1])
            .each_month(earlier.select(earlier, flow));
        b.carry(earlier, first_flow);
        let npv = b
            .output(Money, names.npv[0], names.npv[1])
            .is(present_value.fold(Fold::Sum));
        let starts_with_an_outlay = first_flow.fold(Fold::Least).below(0.0);
        let has_no_outlay = b.condition(starts_with_an_outlay.clone().select(0.0, 1.0));
        let gains = b.condition(flow.fold(Fold::Sum).above(0.0));
        let irr = b
            .output(Percent, names.irr[0], names.irr[1])
            .none_if(has_no_outlay, "its first flow is not an outlay")
            .none_if(gains, "no single rate up to 10,000% a year fits its cash")
            .none_when("no rate down to −99% a year fits its cash")
            .may_be(starts_with_an_outlay.select(flow.fold(Fold::RateOfReturn), Expr::none()));
        Self { npv, irr }
    }
}

impl Results {
    pub(super) fn declare(
        b: &mut Builder,
        shared: &Shared,
        rows: Rows,
        business: &Business,
    ) -> Self {
        let (it, month) = (business, shared.month);
        b.topic("Value");
        let value_brought = rows.batches(b, |batch| batch.value_brought);
        let value_brought = b
            .step(
                Money,
                "value_brought",
                "Hardware brought in, at its sale value",
            )
            .is(value_brought);
        let discount = b
            .step(Number, "discount", "Discount factor")
            .each_month((1.0 + shared.terms.capital_rate).power(month / 12.0 * -1.0));
        let equity_given_up = value_brought - it.debt_brought - it.deferred_brought;
        let equity = Returns::declare(
            b,
            &EQUITY,
            discount,
            it.cash - once(month, 0.0, equity_given_up),
        );
        let before_tax_and_debt = it.ebitda + it.received - it.credited - it.bought + it.sold;
        let given_up = once(month, 0.0, value_brought - it.deferred_brought);
        let project = Returns::declare(b, &PROJECT, discount, before_tax_and_debt - given_up);

        b.topic("Over the plan");
        let hardware_cost = b
            .step(Money, "hardware_cost", "Hardware bought or brought in")
            .is(it.bought.fold(Fold::Sum) + value_brought);
        let peak_cash = b
            .output(Money, "peak_cash", "Cash to raise")
            .is((0.0 - it.cumulative.fold(Fold::Least)).max(0.0));
        let peak_debt = b
            .output(Money, "peak_debt", "Peak debt")
            .is(it.debt.fold(Fold::Greatest));
        let mut total =
            |id, label, step: MonthlyRef| b.output(Money, id, label).is(step.fold(Fold::Sum));
        let total_revenue = total("total_revenue", "Total revenue", it.revenue);
        let total_ebitda = total("total_ebitda", "Total EBITDA", it.ebitda);
        total("total_interest", "Total interest", it.interest);
        total("total_tax", "Total tax", it.tax);
        let total_net_income = total("total_net_income", "Total net income", it.net_income);
        Self {
            equity,
            project,
            hardware_cost,
            peak_cash,
            peak_debt,
            total_revenue,
            total_ebitda,
            total_net_income,
        }
    }
}
