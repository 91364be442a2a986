use formula::Unit::{Count, Money, Number, Percent, Points, Price, Switch};
use formula::{Builder, Expr, Formula, Input, InputRef, PartialRef, ValueRef, figure, say, text};
use model::parts::{self, Cost, CostExample, Hardware, OneFigure};

const COST: CostExample = CostExample {
    itemised: 0.0,
    price_per_gpu: 40_000.0,
    life_months: 36.0,
    kw_per_gpu: 1.4,
    staff_fte: 5.0,
    other_cost: 0.0,
};

/// With room for shares that add up to a hair over 100%.
pub(super) const EVERY_HOUR: f64 = 1.0 + 1e-9;

#[derive(Clone, Copy)]
pub struct Fee {
    pub cost: Cost,
    pub fee: InputRef,
    pub fee_per_gb: InputRef,
    pub gb_per_gpu: InputRef,
    pub engineering_cost: InputRef,
    pub utilization: InputRef,
    pub expected_gain: InputRef,
    pub estimated: InputRef,
    pub job_share: InputRef,
    pub failed_share: InputRef,
    pub eligible: InputRef,
    pub hours_before_failure: InputRef,
    pub idle_share: InputRef,
    pub reclaimed: InputRef,
    pub other_gain: InputRef,
    pub hours: InputRef,
    pub cost_per_hour: ValueRef,
    pub quote_per_gpu: ValueRef,
    pub total_fee: ValueRef,
    pub breakeven_points: PartialRef,
    pub hours_lost: ValueRef,
    pub kept: ValueRef,
    pub failed_points: ValueRef,
    pub restorable_points: ValueRef,
    pub saved_points: ValueRef,
    pub overhead_points: ValueRef,
    pub freed_points: ValueRef,
    pub gain: ValueRef,
    pub utilization_after: PartialRef,
    pub recovered_hours: ValueRef,
    pub recovered_value: ValueRef,
    pub net_value: ValueRef,
    pub max_fee: ValueRef,
}

fn minutes(id: &'static str, label: &'static str, default: f64) -> Input {
    Input::new(Number, id, label, default)
        .suffix("min")
        .limits(0.0, 1e6)
}

impl Fee {
    pub(super) fn declare(b: &mut Builder) -> Self {
        let quote_group = b.group("The rest of the quote");
        let gpus = parts::gpus(50.0).declare(b);
        let fee = Input::new(Money, "fee", "Fee per GPU", 2000.0)
            .help("The tool's quote for each GPU")
            .suffix("/ year")
            .declare(b);
        let fee_per_gb = Input::new(Price, "fee_per_gb", "Fee per GB", 0.0)
            .help("For quotes priced by GPU memory")
            .suffix("/ year")
            .usually_to(100.0)
            .declare(b);
        let gb_per_gpu = Input::new(Number, "gb_per_gpu", "Memory per GPU", 80.0)
            .help("Used with a fee per GB")
            .suffix("GB")
            .limits(0.0, 1e5)
            .declare(b);
        let engineering_cost = Input::new(Money, "engineering_cost", "Your engineering", 0.0)
            .help("Adopting and running it, for the whole fleet")
            .suffix("/ year")
            .usually_to(200_000.0)
            .declare(b);

        let estimate_group = b.group("Estimate the gain");
        let expected_gain = Input::new(Points, "expected_gain", "Expected gain", 10.0)
            .help("Paid hours recovered, out of every 100")
            .declare(b);
        let utilization = Input::new(Percent, "utilization", "Useful hours now", 0.0)
            .help("Share of paid hours; leave 0 if you do not know")
            .declare(b);
        let estimated = Input::new(Switch, "estimated", "Estimate it from lost hours", 0.0)
            .help("Failed jobs and idle GPUs, in place of an expected gain")
            .declare(b);
        let job_share = Input::new(Percent, "job_share", "Hours held by jobs", 80.0)
            .help("Share of paid hours")
            .declare(b);
        let failed_share = Input::new(Percent, "failed_share", "Hours in failed jobs", 12.0)
            .help("Share of job hours")
            .declare(b);
        let eligible = Input::new(Percent, "eligible", "Jobs it can restore", 50.0)
            .help("One node, same GPU and software, no bug of its own")
            .declare(b);
        let hours_before_failure =
            Input::new(Number, "hours_before_failure", "Run before failing", 8.0)
                .help("How long a failed job had run")
                .suffix("h")
                .limits(0.0, 1e6)
                .above_zero()
                .usually_to(48.0)
                .declare(b);
        let checkpoint_minutes = minutes("checkpoint_minutes", "Checkpoint every", 30.0)
            .help("Half of this is lost at each failure")
            .declare(b);
        let restore_minutes = minutes("restore_minutes", "Time to restore", 5.0)
            .help("From failure to running again")
            .declare(b);
        let overhead = Input::new(Percent, "overhead", "Overhead", 0.0)
            .help("Job time that the tool itself takes")
            .usually_to(20.0)
            .declare(b);
        let idle_share = Input::new(Percent, "idle_share", "Hours held but idle", 0.0)
            .help("Share of paid hours that work holds and does not use")
            .declare(b);
        let reclaimed = Input::new(Percent, "reclaimed", "Idle hours it frees", 0.0)
            .help("Share of idle hours that the tool puts back to work")
            .declare(b);
        let other_gain = Input::new(Points, "other_gain", "Other gains", 0.0)
            .help("Cold starts, maintenance, over-allocation")
            .declare(b);

        let hours_group = b.group("Hours");
        let hours = parts::yearly_hours().declare(b);
        let hourly_cost = Input::new(Price, "hourly_cost", "Cost of an hour", 4.0)
            .help("All-in if you own, or your rent")
            .suffix("/ GPU-h");
        let hardware = Hardware {
            gpus,
            hours: Some(hours),
        };
        let cost = Cost::declare(b, hardware, OneFigure::Hourly(hourly_cost, hours), &COST);

        b.topic("The threshold");
        let fleet_cost = b
            .output(Money, "fleet_cost", "Fleet cost a year")
            .is(cost.annual);
        b.output(Money, "cost_per_gpu_year", "Cost per GPU a year")
            .is(fleet_cost / gpus);
        let cost_per_hour = b
            .step(Price, "cost_per_hour", "Cost per GPU-hour")
            .is(fleet_cost / (gpus * hours));
        let quote_per_gpu = b
            .step(Money, "quote_per_gpu", "Quote per GPU")
            .is(fee + fee_per_gb * gb_per_gpu);
        let total_fee = b
            .output(Money, "total_fee", "Total fee a year")
            .is(gpus * quote_per_gpu + engineering_cost);
        let breakeven_points = b
            .output(Points, "breakeven_points", "Break-even gain")
            .threshold()
            .none_when("the GPU-hours cost nothing")
            .may_be(total_fee / fleet_cost);

        b.topic("The gain");
        let hours_lost = b
            .step(Number, "hours_lost", "Hours lost at a failure")
            .is((checkpoint_minutes / 2.0 + restore_minutes) / 60.0);
        let kept = b
            .step(Percent, "kept", "Work kept at a failure")
            .is((1.0 - hours_lost / hours_before_failure).max(0.0));
        let failed_points = b
            .step(Points, "failed_points", "Paid hours in failed jobs")
            .is(job_share * failed_share);
        let restorable_points = b
            .step(Points, "restorable_points", "Failed hours it can restore")
            .is(failed_points * eligible);
        let saved_points = b
            .step(Points, "saved_points", "Failed hours kept")
            .is(restorable_points * kept);
        let overhead_points = b
            .step(Points, "overhead_points", "Hours lost to overhead")
            .is(job_share * eligible * overhead);
        let freed_points = b
            .step(Points, "freed_points", "Idle hours freed")
            .is(idle_share * reclaimed);
        let estimate = saved_points - overhead_points + freed_points + other_gain;
        let gain = b
            .output(Points, "gain", "Gain")
            .is(estimated.select(estimate, expected_gain));
        let is_known = utilization.above(0.0);
        let utilization_after = b
            .output(Percent, "utilization_after", "Useful hours with the tool")
            .none_when("today's share is not given")
            .may_be(is_known.clone().select(utilization + gain, Expr::none()));
        let recovered_hours = b
            .output(Count, "recovered_hours", "Recovered GPU-hours")
            .is(gpus * hours * gain);
        let recovered_value = b
            .output(Money, "recovered_value", "Value recovered a year")
            .is(fleet_cost * gain);
        let net_value = b
            .output(Money, "net_value", "Net value a year")
            .is(recovered_value - total_fee);
        let max_fee = b
            .output(Money, "max_fee", "Break-even fee per GPU")
            .caution(
                recovered_value.below(engineering_cost),
                "the tool loses money even if it is free",
            )
            .is((recovered_value - engineering_cost) / gpus);

        b.summary(quote_group, move |now| say!(now, "{total_fee} in all"));
        b.summary(estimate_group, move |now| match now.is_set(estimated) {
            true => say!(now, "{gain}, estimated"),
            false => "off".into(),
        });
        b.summary(hours_group, move |now| say!(now, "{hours} a year"));
        b.notice((fee * fee_per_gb).above(0.0), |_| {
            text!("There is a fee per GPU and a fee per GB, and both are counted. Most quotes have one.")
        });
        let gains_too_much = is_known * (utilization + gain).above(EVERY_HOUR);
        let counts_too_much = estimated * (utilization + idle_share).above(EVERY_HOUR);
        b.notice(gains_too_much.clone(), move |now| {
            let left = figure(100.0 - now.value(utilization), Percent);
            say!(now, "A gain of {gain} is more than the {left} of paid hours that are not yet useful. No tool can recover that much.")
        });
        b.notice(gains_too_much.select(0.0, counts_too_much), move |now| {
            say!(now, "{utilization} of paid hours useful and {idle_share} held but idle is more than every hour.")
        });

        Self {
            cost,
            fee,
            fee_per_gb,
            gb_per_gpu,
            engineering_cost,
            utilization,
            expected_gain,
            estimated,
            job_share,
            failed_share,
            eligible,
            hours_before_failure,
            idle_share,
            reclaimed,
            other_gain,
            hours,
            cost_per_hour,
            quote_per_gpu,
            total_fee,
            breakeven_points,
            hours_lost,
            kept,
            failed_points,
            restorable_points,
            saved_points,
            overhead_points,
            freed_points,
            gain,
            utilization_after,
            recovered_hours,
            recovered_value,
            net_value,
            max_fee,
        }
    }
}
