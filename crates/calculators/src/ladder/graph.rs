use formula::Unit::{Count, Money, Number, Percent, Points, Price};
use formula::{
    Builder, Follows, Formula, Input, InputRef, PartialRef, Role, ValueRef, figure, say, text,
};
use model::parts::{self, Benefit, Cost, CostExample, Hardware, Life, OneFigure, Prices};

const COST: CostExample = CostExample {
    itemised: 0.0,
    price_per_gpu: 36_000.0,
    life_months: 60.0,
    kw_per_gpu: 0.0,
    staff_fte: 0.0,
    other_cost: 9000.0,
};

#[derive(Clone, Copy)]
pub struct Ladder {
    pub cost: Cost,
    pub life: Life,
    pub allocated: InputRef,
    pub billable: InputRef,
    pub busy: InputRef,
    pub sm_active: InputRef,
    pub rate: InputRef,
    pub committed_share: InputRef,
    pub committed_rate: InputRef,
    pub discount: InputRef,
    pub variable_cost: InputRef,
    pub slices: InputRef,
    pub channel_fill: InputRef,
    pub fixed_cost: ValueRef,
    pub total_hours: ValueRef,
    pub allocated_hours: ValueRef,
    pub billable_hours: ValueRef,
    pub busy_hours: ValueRef,
    pub sm_active_hours: ValueRef,
    pub base_cost: ValueRef,
    pub cost_per_allocated_hour: PartialRef,
    pub cost_per_billable_hour: PartialRef,
    pub cost_per_busy_hour: PartialRef,
    pub realized_rate: ValueRef,
    pub revenue: ValueRef,
    pub profit: ValueRef,
    pub breakeven_rate: PartialRef,
    pub breakeven_list_rate: PartialRef,
    pub breakeven_billable: PartialRef,
    pub on_demand_net: ValueRef,
    pub committed_net: ValueRef,
    pub below_breakeven_share: PartialRef,
    pub idle_share: ValueRef,
    pub unbilled_share: ValueRef,
    pub idle_hours: ValueRef,
    pub unbilled_hours: ValueRef,
    pub idle_cost: ValueRef,
    pub unbilled_cost: ValueRef,
    pub channel_profit: ValueRef,
    pub lifetime_breakeven: PartialRef,
}

fn hourly(id: &'static str, label: &'static str, default: f64) -> Input {
    Input::new(Price, id, label, default)
        .suffix("/ GPU-h")
        .usually_to(5.0)
}

impl Ladder {
    pub(super) fn declare(b: &mut Builder) -> Self {
        let hours_group = b.group("Hours");
        let gpus = parts::gpus(8.0).declare(b);
        let hours = Input::new(Number, "hours", "Paid hours", 730.0)
            .help("For each GPU; a mean month is 730")
            .suffix("/ month")
            .limits(0.0, 744.0)
            .above_zero()
            .role(Role::Size)
            .declare(b);
        let allocated = Input::new(Percent, "allocated", "Allocated hours", 80.0)
            .help("Share of paid hours held by a workload")
            .declare(b);
        let billable = Input::new(Percent, "billable", "Billable hours", 60.0)
            .help("Share of paid hours that a customer pays for")
            .declare(b);
        let busy = Input::new(Percent, "busy", "Busy hours", 40.0)
            .help("Share of paid hours with any work running")
            .declare(b);
        let sm_active = Input::new(Percent, "sm_active", "SM active", 25.0)
            .help("How much of the GPU's cores (SMs) is at work")
            .declare(b);

        let tiers_group = b.group("Tiers and discounts");
        let rate = hourly("rate", "Rate", 1.5)
            .help("Your list price on demand")
            .declare(b);
        let committed_share = Input::new(Percent, "committed_share", "Committed share", 0.0)
            .help("Share of billed hours sold on contract")
            .declare(b);
        let committed_rate = hourly("committed_rate", "Committed rate", 1.2)
            .help("Your price on contract")
            .declare(b);
        let discount = Input::new(Percent, "discount", "Discounts and credits", 0.0)
            .help("Share of list revenue given back")
            .declare(b);

        let monthly_cost = Input::new(Money, "monthly_cost", "Fixed cost", 7150.0)
            .help("Hardware, space and staff, used or not")
            .suffix("/ month");
        let hardware = Hardware {
            gpus,
            hours: Some(hours),
        };
        let cost = Cost::declare(b, hardware, OneFigure::Total(monthly_cost, 12.0), &COST);
        let variable_cost = hourly("variable_cost", "Variable cost", 0.0)
            .help("Metered power and network, per billable hour")
            .usually_to(2.0)
            .declare(b);

        let sharing_group = b.group("Shared GPUs");
        let slices = Input::new(Count, "slices", "Slices per GPU", 1.0)
            .help("With more than one, rates are for each slice")
            .limits(1.0, 1000.0)
            .usually_to(8.0)
            .role(Role::Size)
            .declare(b);
        for per_slice in [rate, committed_rate] {
            b.follows(per_slice, Follows::Inversely(slices));
            b.aside(per_slice, move |now| match now.value(slices) {
                1.0 => text!(""),
                slices => text!(
                    "{} for a whole GPU",
                    figure(now.value(per_slice) * slices, Price)
                ),
            });
        }

        let market_group = b.group("Marketplace");
        let channel_fill = Input::new(Percent, "channel_fill", "Idle hours sold", 0.0)
            .help("Share of idle hours that a marketplace sells")
            .declare(b);
        let channel_rate = hourly("channel_rate", "Marketplace rate", 1.0)
            .help("What you keep after its fee")
            .declare(b);

        b.topic("Hours");
        let fixed_cost = b
            .output(Money, "fixed_cost", "Fixed cost a month")
            .is(cost.annual / 12.0);
        let total_hours = b
            .output(Count, "total_hours", "Paid GPU-hours")
            .is(gpus * hours);
        let allocated_hours = b
            .output(Count, "allocated_hours", "Allocated GPU-hours")
            .is(total_hours * allocated);
        let billable_hours = b
            .output(Count, "billable_hours", "Billable GPU-hours")
            .is(total_hours * billable);
        let busy_hours = b
            .output(Count, "busy_hours", "Busy GPU-hours")
            .is(total_hours * busy);
        let sm_active_hours = b
            .step(Count, "sm_active_hours", "SM-active GPU-hours")
            .is(total_hours * sm_active);
        let base_cost = b
            .output(Price, "base_cost", "Cost at full use")
            .is(fixed_cost / total_hours);
        let cost_per_allocated_hour = b
            .output(Price, "cost_per_allocated_hour", "Cost per allocated hour")
            .none_when("no hours are allocated")
            .may_be(fixed_cost / allocated_hours);
        let cost_per_billable_hour = b
            .step(Price, "cost_per_billable_hour", "Cost per billable hour")
            .none_when("no hours are billed")
            .may_be(fixed_cost / billable_hours);
        let cost_per_busy_hour = b
            .output(Price, "cost_per_busy_hour", "Cost per busy hour")
            .none_when("no hours are busy")
            .may_be(fixed_cost / busy_hours);
        b.output(Percent, "sm_while_busy", "SM activity while busy")
            .none_when("no hours are busy")
            .may_be(sm_active / busy);

        b.topic("Profit");
        let list_mix = rate * (1.0 - committed_share) + committed_rate * committed_share;
        let realized_rate = b
            .output(Price, "realized_rate", "Realized rate")
            .is(list_mix * (1.0 - discount));
        let revenue = b
            .output(Money, "revenue", "Revenue a month")
            .is(billable_hours * slices * realized_rate);
        let variable_total = billable_hours * variable_cost;
        let profit = b
            .output(Money, "profit", "Profit a month")
            .is(revenue - variable_total.clone() - fixed_cost);
        b.output(Price, "revenue_per_gpu_hour", "Revenue per paid GPU-hour")
            .is(revenue / total_hours);

        b.topic("Break-even");
        let breakeven_rate = b
            .output(Price, "breakeven_rate", "Break-even realized rate")
            .threshold()
            .may_be((cost_per_billable_hour + variable_cost) / slices);
        let left_to_earn = breakeven_rate / (1.0 - discount) - committed_rate * committed_share;
        let breakeven_list_rate = b
            .output(Price, "breakeven_list_rate", "Break-even rate")
            .threshold()
            .none_when(
                "the list rate earns nothing, as every hour is committed or discounted in full",
            )
            .may_be(left_to_earn.max(0.0) / (1.0 - committed_share));
        b.output(Number, "rate_multiple", "Markup needed for unbilled hours")
            .none_when("no hours are billed")
            .may_be(1.0 / billable);
        let breakeven_billable = b
            .output(Percent, "breakeven_billable", "Break-even billable")
            .threshold()
            .none_when("the rate does not exceed the variable cost")
            .may_be(base_cost / (realized_rate * slices - variable_cost));
        b.output(Points, "safety_points", "Margin of safety")
            .may_be(billable - breakeven_billable);
        let on_demand_net = b
            .step(Price, "on_demand_net", "On-demand rate after discounts")
            .is(rate * (1.0 - discount));
        let committed_net = b
            .step(Price, "committed_net", "Committed rate after discounts")
            .is(committed_rate * (1.0 - discount));
        let on_demand_below = on_demand_net
            .below(breakeven_rate)
            .select(1.0 - committed_share, 0.0);
        let committed_below = committed_net
            .below(breakeven_rate)
            .select(committed_share, 0.0);
        let below_breakeven_share = b
            .output(
                Percent,
                "below_breakeven_share",
                "Billed hours sold below break-even",
            )
            .may_be(on_demand_below + committed_below);

        b.topic("The gaps");
        let idle_share = b
            .step(Percent, "idle_share", "Idle share")
            .is(1.0 - allocated.max(billable));
        let unbilled_share = b
            .step(Percent, "unbilled_share", "Unbilled share")
            .is((allocated - billable).max(0.0));
        let idle_hours = b
            .step(Count, "idle_hours", "Idle GPU-hours")
            .is(total_hours * idle_share);
        let unbilled_hours = b
            .step(Count, "unbilled_hours", "Unbilled GPU-hours")
            .is(total_hours * unbilled_share);
        let idle_cost = b
            .output(Money, "idle_cost", "Cost of idle hours")
            .is(fixed_cost * idle_share);
        let unbilled_cost = b
            .output(Money, "unbilled_cost", "Cost of unbilled hours")
            .is(fixed_cost * unbilled_share);
        let channel_profit = b
            .output(Money, "channel_profit", "Marketplace profit a month")
            .is(idle_hours * channel_fill * (channel_rate - variable_cost));

        let benefit = Benefit {
            amount: revenue.into(),
            variable_cost: variable_total,
            price_change: (0.0, "How your rates move each year"),
        };
        let prices = Prices::declare(b, &cost, benefit);
        let lifetime_breakeven = b
            .output(
                Percent,
                "lifetime_breakeven",
                "Break-even billable over its life",
            )
            .threshold()
            .none_when("over its life the rate does not exceed the variable cost")
            .may_be(base_cost / (realized_rate * slices * prices.price_factor - variable_cost));
        let life = Life::declare(b, cost, prices, "Revenue");

        b.summary(hours_group, move |now| {
            say!(now, "{hours} h, {sm_active} SM active")
        });
        b.summary(tiers_group, move |now| {
            match now.is_set(committed_share) || now.is_set(discount) {
                true => say!(now, "{realized_rate} realized"),
                false => "none".into(),
            }
        });
        b.summary(sharing_group, move |now| match now.value(slices) {
            1.0 => "whole".into(),
            _ => say!(now, "{slices} slices"),
        });
        b.summary(market_group, move |now| match now.is_set(channel_fill) {
            true => say!(now, "{channel_fill} of idle hours"),
            false => "none".into(),
        });

        b.notice(billable.above(allocated), |_| {
            text!(
                "More hours bill than are allocated. That is right only with minimum commitments."
            )
        });
        b.notice(busy.above(allocated), |_| {
            text!("More hours are busy than allocated. Some work may run outside the scheduler.")
        });
        b.notice(sm_active.above(busy), |_| {
            text!("SM activity is above busy time, which it should not be. Check both figures.")
        });
        b.notice((cost.itemised * cost.kw_per_gpu * variable_cost).above(0.0), |_| {
            text!("Power is itemised and there is a variable cost. Check that it is not counted twice.")
        });

        Self {
            cost,
            life,
            allocated,
            billable,
            busy,
            sm_active,
            rate,
            committed_share,
            committed_rate,
            discount,
            variable_cost,
            slices,
            channel_fill,
            fixed_cost,
            total_hours,
            allocated_hours,
            billable_hours,
            busy_hours,
            sm_active_hours,
            base_cost,
            cost_per_allocated_hour,
            cost_per_billable_hour,
            cost_per_busy_hour,
            realized_rate,
            revenue,
            profit,
            breakeven_rate,
            breakeven_list_rate,
            breakeven_billable,
            on_demand_net,
            committed_net,
            below_breakeven_share,
            idle_share,
            unbilled_share,
            idle_hours,
            unbilled_hours,
            idle_cost,
            unbilled_cost,
            channel_profit,
            lifetime_breakeven,
        }
    }
}
