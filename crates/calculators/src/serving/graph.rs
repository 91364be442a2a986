//! The GPUs that the demand needs, what they cost, and the four ways side by side.

use formula::Unit::{Count, Money, Number, Percent, Price};
use formula::{Builder, Expr, Fold, Formula, Input, InputRef, PartialRef, Role, ValueRef, say};
use model::parts::{self, CostExample, CostLines, HOURS_A_MONTH, LONGEST_LIFE, price_change};

use super::best_fleet::BestFleet;
use super::demand::{Demand, a_second};
use super::months::{Months, Terms};
use super::speed::Speed;
use super::step_time::Constants;

const COST: CostExample = CostExample {
    itemised: 1.0,
    price_per_gpu: 36_000.0,
    life_months: 36.0,
    kw_per_gpu: 1.4,
    staff_fte: 1.0,
    other_cost: 0.0,
};

#[derive(Clone, Copy)]
pub struct Serving {
    pub demand: Demand,
    pub speed: Speed,
    pub lines: CostLines,
    pub spares: InputRef,
    pub rent_rate: InputRef,
    pub gpus: InputRef,
    pub gpus_now: PartialRef,
    pub gpus_at_most: PartialRef,
    pub capacity: ValueRef,
    pub rented_floor: PartialRef,
    pub owned_floor: PartialRef,
    pub months: Months,
    pub discounted_volume: ValueRef,
    pub api_cost: ValueRef,
    pub hosted_cost: PartialRef,
    pub rented_cost: PartialRef,
    pub owned_cost: ValueRef,
    pub own_saving: ValueRef,
    pub overflow_share: PartialRef,
    pub full_month: PartialRef,
    pub private_cost: PartialRef,
    pub best: BestFleet,
}

impl Serving {
    pub fn declare(b: &mut Builder, fitted: &Constants) -> Self {
        let demand = Demand::declare(b);
        let speed = Speed::declare(b, demand.request, fitted);
        let (replica_gpus, replica_speed) = (speed.set_up.gpus, speed.replica_speed);

        let renting_group = b.group("Renting");
        let rent_rate = Input::new(Price, "rent_rate", "Rent", 3.25)
            .help("For a GPU that is kept all month")
            .suffix("/ GPU-h")
            .declare(b);
        let rent_change = price_change("rent_change", "Rent change", -15.0)
            .help("How rents move: an assumption")
            .declare(b);

        let owning_group = b.group("Owning, spares and staff");
        let gpus = Input {
            label: "GPUs to own",
            ..parts::gpus(16.0)
        }
        .help("What overflows them goes to an API")
        .declare(b);
        let spares = Input::new(Count, "spares", "Spare copies", 1.0)
            .help("Idle, against a failure, whether rented or owned")
            .limits(0.0, 1000.0)
            .usually_to(4.0)
            .role(Role::Size)
            .declare(b);
        let lines = CostLines::declare(b, &COST);
        b.example(lines.residual, 10.0);
        b.example(lines.capital_rate, 10.0);
        b.example(lines.pue, 1.3);
        b.example(lines.power_price, 0.12);
        b.example(lines.staff_cost, 200_000.0);
        let life = lines.life_months;

        b.topic("The GPUs needed");
        let needed = |tokens: Expr| {
            ((a_second(tokens) * demand.peak_ratio / replica_speed).ceil() + spares) * replica_gpus
        };
        let gpus_now = b
            .output(Count, "gpus_now", "GPUs needed now")
            .may_be(needed(demand.volume.into()));
        let gpus_at_most = b
            .output(Count, "gpus_at_most", "GPUs needed at most")
            .may_be(needed(demand.volume.max(demand.in_month(life))));
        let copy_speed = b
            .step(Number, "copy_speed", "Tokens a second that a copy serves")
            .is(replica_speed.otherwise(0.0));
        let copy_volume = b
            .step(
                Number,
                "copy_volume",
                "Million tokens that a copy can serve a month",
            )
            .is(copy_speed * 3600.0 * HOURS_A_MONTH / 1e6);
        let working_copies = b
            .step(Count, "working_copies", "Owned copies, less spares")
            .is(((gpus / replica_gpus).floor() - spares).max(0.0));
        let capacity = b
            .step(Number, "capacity", "Tokens a second that they serve")
            .is(working_copies * copy_speed);
        let load_shape = b
            .step(Number, "load_shape", "Shape of the load")
            .none_when("the load is flat")
            .may_be(1.0 / (demand.peak_ratio - 1.0));

        b.topic("What GPUs and staff cost");
        let (month_discount, annuity) = lines.declare_discounting(b);
        let staff = b
            .step(Money, "staff", "Staff and other costs a month")
            .is((lines.staff_a_year() + lines.other_cost) / 12.0);
        let staff_value = b
            .step(Money, "staff_value", "Staff and other costs, present value")
            .is(staff * annuity);
        let gpu_running = b
            .step(Money, "gpu_running", "Power and space for a GPU a month")
            .is(lines.power(lines.kw_per_gpu.into(), HOURS_A_MONTH) + lines.colo_per_gpu / 12.0);
        let gpu_cost = b
            .step(Money, "gpu_cost", "Owning one GPU, present value")
            .is(
                lines.price_per_gpu * (1.0 - lines.residual * month_discount.power(life))
                    + gpu_running * annuity,
            );
        let copy_rent = b
            .step(Money, "copy_rent", "Rent of a copy a month now")
            .is(replica_gpus * HOURS_A_MONTH * rent_rate);
        let rented_floor = b
            .step(Price, "rented_floor", "Rent per M tokens at full load")
            .none_when("a copy has no speed")
            .may_be(copy_rent / copy_volume);
        let owned_floor = b
            .step(Price, "owned_floor", "Owning per M tokens at full load")
            .none_when("a copy has no speed")
            .may_be(replica_gpus * gpu_cost / annuity / copy_volume);

        b.topic("Month by month");
        let month = b.months(life, LONGEST_LIFE);
        let terms = Terms {
            demand,
            lines,
            replica_gpus,
            spares,
            gpus,
            rent_change,
            replica_speed,
            capacity,
            copy_rent,
            gpu_running,
            staff,
            copy_speed,
            copy_volume,
            load_shape,
            month_discount,
            gpu_cost,
            staff_value,
            month,
        };
        let months = Months::declare(b, &terms);
        let Months {
            api,
            hosted,
            rented,
            owned,
            ..
        } = months;

        b.topic("The four ways");
        let api_cost = b
            .output(Money, "api_cost", "Cost of the API")
            .is(api.present_value.fold(Fold::Sum));
        let hosted_cost = b
            .output(Money, "hosted_cost", "Cost of a host")
            .none_when("no host’s offer is counted")
            .may_be(
                demand
                    .hosted_offer
                    .select(hosted.present_value.fold(Fold::Sum), Expr::none()),
            );
        let rented_cost = b
            .output(Money, "rented_cost", "Cost of renting")
            .may_be(replica_speed.select(rented.present_value.fold(Fold::Sum), Expr::none()));
        let owned_cost = b
            .output(Money, "owned_cost", "Cost of owning")
            .is(owned.present_value.fold(Fold::Sum));
        let by_the_token = b
            .step(Money, "by_the_token", "Cheapest by the token")
            .is(api_cost.min(hosted_cost).otherwise(api_cost));
        let other_way = b
            .step(Money, "other_way", "Cheapest other way")
            .is(by_the_token.min(rented_cost).otherwise(by_the_token));
        let own_saving = b
            .output(Money, "own_saving", "Saving from owning")
            .is(other_way - owned_cost);
        let discounted_volume = b
            .step(
                Number,
                "discounted_volume",
                "All the million tokens, discounted",
            )
            .is(months.discounted_tokens.fold(Fold::Sum));
        let overflow_share = b
            .output(
                Percent,
                "overflow_share",
                "Tokens that overflow the owned fleet",
            )
            .none_when("there is no demand")
            .may_be(months.overflowing.fold(Fold::Sum) / months.load.tokens.fold(Fold::Sum));
        let full_month = b
            .output(Count, "full_month", "First month with overflow")
            .none_when("the owned fleet meets every peak")
            .may_be(months.month_full.fold(Fold::Least));
        let private_cost = b
            .output(Money, "private_cost", "Cost of owning with no overflow")
            .may_be(gpus_at_most * gpu_cost + staff_value);
        let best = BestFleet::declare(b, &terms, replica_speed);

        b.summary(renting_group, move |now| {
            say!(now, "{rent_rate} a GPU-hour")
        });
        b.summary(owning_group, move |now| {
            say!(now, "{lines.price_per_gpu} a GPU")
        });
        Self {
            demand,
            speed,
            lines,
            spares,
            rent_rate,
            gpus,
            gpus_now,
            gpus_at_most,
            capacity,
            rented_floor,
            owned_floor,
            months,
            discounted_volume,
            api_cost,
            hosted_cost,
            rented_cost,
            owned_cost,
            own_saving,
            overflow_share,
            full_month,
            private_cost,
            best,
        }
    }
}
