//! Makes another calculator's fleet the first batch, so that it earns and costs what it does there.
//! The prices of power and space stay, since the other batches pay them too.

use formula::{Evaluation, InputRef, Style, Text, Unit, ValueRef, figure, text};
use model::parts::{Cost, HOURS_A_MONTH};
use model::scenario::{Scenario, Source};

use super::editing::{Sheet, Table};
use super::{BatchInputs, PLAN};
use crate::ladder::{LADDER, Ladder};

/// The name of the contract that stands for a node's locked prices.
const LOCKED: &str = "Locked prices";

struct Fleet<'s> {
    scenario: &'s Scenario,
    now: Evaluation<'static>,
    cost: Cost,
    /// If it sells its hours.
    node: Option<&'static Ladder>,
}

impl Fleet<'_> {
    /// A figure that is worked out from these steps is an example only while all but their size is.
    fn source_of(&self, steps: &[ValueRef]) -> Source {
        let feeds = self
            .now
            .feeding(&Vec::from_iter(steps.iter().map(|step| step.node())));
        let is_given = self.scenario.entries().any(|(input, entry)| {
            feeds[input.handle.node()]
                && input.handle != self.cost.gpus
                && entry.source != Source::Example
        });
        // The catalogue would fill an example again.
        match is_given || !self.scenario.picks.chosen().is_empty() {
            true => Source::Typed,
            false => Source::Example,
        }
    }
}

fn batch() -> BatchInputs {
    PLAN.0.batches[0].inputs
}

fn money(amount: f64) -> Text {
    figure(amount, Unit::Money)
}

impl Sheet {
    /// It gives an account of what it did.
    pub fn take_fleet(&mut self, from: &Scenario) -> Vec<Text> {
        let Some(cost) = from.calculator.cost else {
            return Vec::new();
        };
        let fleet = Fleet {
            scenario: from,
            now: from.evaluate(),
            cost,
            node: (*from.calculator == LADDER.1).then(|| &LADDER.0),
        };
        let gpu = from
            .calculator
            .gpu_choice()
            .and_then(|it| from.choice(it.id));
        self.scenario
            .pick(&PLAN.1.choices[0], gpu.unwrap_or_default());
        self.copy_figure(batch().gpus, &fleet, cost.gpus);
        self.copy_figure(batch().life_months, &fleet, cost.life_months);

        let (removed, kept) = self.clear_example_contracts();
        let earnings = match fleet.node {
            Some(node) => vec![
                self.take_sales(&fleet, node),
                self.take_lock(&fleet, node, kept),
            ],
            None => vec![
                "Your fleet has no sales to bring: check batch 1’s rate and billable hours.".into(),
            ],
        };
        let mut costs = vec![self.take_price(&fleet)];
        costs.extend(self.take_running_costs(&fleet));
        let rest = [
            (removed > 0, "The example contract on it is gone."),
            (
                kept > 0,
                "Your own contracts on it stay, in place of some of those sales.",
            ),
            (
                true,
                "Its first month, its loan and any other batches are as they were.",
            ),
        ];
        let rest = rest
            .iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, words)| Text::from(*words));
        [earnings, costs, rest.collect()]
            .map(Text::sentences)
            .into()
    }

    fn copy_figure(&mut self, input: InputRef, fleet: &Fleet, from: InputRef) {
        let entry = &fleet.scenario[from];
        self.take_figure(input, entry.value, entry.source.clone());
    }

    /// A figure that comes out as one of the fleet's own keeps that one's source.
    fn derive_figure(
        &mut self,
        input: InputRef,
        value: f64,
        source: Source,
        fleet: &Fleet,
        like: InputRef,
    ) {
        match (value - fleet.scenario[like].value).abs() <= 1e-9 * value {
            true => self.copy_figure(input, fleet, like),
            false => self.take_figure(input, value, source),
        }
    }

    /// How many of the first batch's contracts went, and how many are the user's own.
    fn clear_example_contracts(&mut self) -> (usize, usize) {
        let (table, mut removed, mut kept) = (Table::Contracts, 0, 0);
        for index in (0..table.rows_in(&self.scenario)).rev() {
            if self.scenario[PLAN.0.contracts[index].inputs.batch].value != 1.0 {
                continue;
            }
            let name = self.scenario.row_name(table.row(index).handle);
            let is_untouched = |cell: &InputRef| {
                self.scenario[*cell].source == Source::Example
                    && self.texts.iter().all(|(typed_in, _)| typed_in != cell)
            };
            let is_example = name.is_empty() && table.cells(index).iter().all(is_untouched);
            if is_example || name == LOCKED {
                removed += usize::from(is_example);
                self.remove(table, index);
            } else {
                kept += 1;
                self.fit_example(index);
            }
        }
        (removed, kept)
    }

    fn take_sales(&mut self, fleet: &Fleet, node: &Ladder) -> Text {
        let (batch, now) = (batch(), &fleet.now);
        let share = now.value(node.billable_hours) / (now.value(fleet.cost.gpus) * HOURS_A_MONTH);
        // A long month bills more than the plan's hours. The rate carries the difference.
        let rate = now.value(node.realized_rate) * now.value(node.slices) * share.max(1.0);
        let [of_rate, of_share] =
            [node.realized_rate, node.billable_hours].map(|step| fleet.source_of(&[step]));
        self.derive_figure(batch.rate, rate, of_rate, fleet, node.rate);
        self.derive_figure(
            batch.billable,
            100.0 * share.min(1.0),
            of_share,
            fleet,
            node.billable,
        );
        self.copy_figure(batch.price_change, fleet, node.life.prices.price_change);
        self.take_figure(batch.ramp_months, 0.0, Source::Example);
        text!(
            "Batch 1 earns your {} a month, at {} a GPU-hour after tiers and discounts.",
            money(now.value(node.revenue)),
            figure(rate, Unit::Price)
        )
    }

    /// Only a contract holds a price, so one takes the whole batch for the months that are locked.
    fn take_lock(&mut self, fleet: &Fleet, node: &Ladder, own_contracts: usize) -> Text {
        let (now, prices) = (&fleet.now, node.life.prices);
        if !now.is_set(prices.months_locked) || !now.is_set(prices.price_change) {
            return Text::default();
        }
        let Some(index) = (own_contracts == 0)
            .then(|| self.add(Table::Contracts))
            .flatten()
        else {
            return "Its locked prices are left out: only a contract holds a price here.".into();
        };
        self.clear_row(Table::Contracts, index);
        let (contract, gpus) = (PLAN.0.contracts[index].inputs, now.value(fleet.cost.gpus));
        for (input, value) in [
            (contract.gpus, gpus),
            (
                contract.rate,
                now.value(node.revenue) / (gpus * HOURS_A_MONTH),
            ),
            (contract.start, self.scenario[batch().start].value),
            (contract.months, now.value(prices.months_locked)),
            (contract.prepaid, 0.0),
        ] {
            self.set(input, value);
        }
        self.scenario.name_row(contract.row.handle, LOCKED.into());
        "Its locked prices are a contract for the same revenue.".into()
    }

    fn take_price(&mut self, fleet: &Fleet) -> Text {
        let (batch, cost) = (batch(), fleet.cost);
        if fleet.now.is_set(cost.itemised) {
            self.copy_figure(batch.price_per_gpu, fleet, cost.price_per_gpu);
            self.copy_figure(batch.residual, fleet, cost.residual);
            return Text::default();
        }
        self.take_figure(batch.price_per_gpu, 0.0, fleet.source_of(&[cost.running]));
        "Its cost is one figure, so it is treated as a lease, with no price to borrow on.".into()
    }

    /// A batch's only running cost is by the kW, so it gets the kW that cost the same. Staff and
    /// other costs are overhead.
    fn take_running_costs(&mut self, fleet: &Fleet) -> [Text; 2] {
        let (plan, cost, now) = (&PLAN.0, fleet.cost, &fleet.now);
        let variable = fleet
            .node
            .map(|node| node.life.prices.monthly_variable_cost);
        let in_all = now.value(cost.running) / 12.0 + variable.map_or(0.0, |it| now.value(it));
        let (of_the_staff, what) = match now.is_set(cost.itemised) {
            true => (
                (now.value(cost.people_cost) + now.value(cost.other_cost)) / 12.0,
                "power, space and variable costs",
            ),
            false => (0.0, "running costs"),
        };
        let of_one_kw =
            now.value(fleet.cost.gpus) * self.scenario.evaluate().value(plan.cost_per_kw);
        let kw = match of_one_kw > 0.0 {
            true => ((in_all - of_the_staff) / of_one_kw)
                .max(0.0)
                .min(PLAN.1.model[batch().kw_per_gpu].max),
            false => 0.0,
        };
        let source = fleet.source_of(&Vec::from_iter(variable.into_iter().chain([cost.running])));
        self.take_figure(batch().kw_per_gpu, kw, source.clone());
        let by_the_kw = text!(
            "Its {} a month of {what} is entered as {} kW a GPU, which costs the same at the plan’s prices for power and space.",
            money(kw * of_one_kw),
            figure(kw, Unit::Number).styled(Style::Hundredths)
        );
        let rest = ((in_all - kw * of_one_kw).max(0.0) * 100.0).round() / 100.0;
        [by_the_kw, self.take_overhead(rest, source, fleet)]
    }

    /// What the user has typed for the whole plan stays.
    fn take_overhead(&mut self, amount: f64, source: Source, fleet: &Fleet) -> Text {
        let overhead = PLAN.0.terms.overhead;
        match (self.scenario[overhead].is_own(), amount > 0.0) {
            (true, true) => text!(
                "Check that your overhead includes its other {} a month.",
                money(amount)
            ),
            (true, false) => Text::default(),
            (false, _) => {
                self.take_figure(overhead, amount, source);
                self.scenario
                    .mark_carried(overhead, fleet.scenario.calculator.id);
                text!(
                    "The plan’s overhead is now the rest of its cost, {} a month.",
                    money(amount)
                )
            }
        }
    }
}
