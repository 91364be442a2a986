use formula::Unit::{Money, Price};
use formula::{Evaluation, InputRef, Text, Tone, ValueRef, figure, say, text};
use model::analysis::span::round_up;
use model::report::{
    Axis, Bar, Bars, Block, Corner, Mark, Plot, Section, Series, Shape, curve, percent, share_axis,
};

use super::Ladder;

/// Two gaps within this many points of each other cost about the same.
const ABOUT_THE_SAME: f64 = 0.05;

impl Ladder {
    /// Paid hours, and the shares of them that are allocated, billable, busy and SM active.
    pub(super) fn rungs(&self, now: &Evaluation) -> Section {
        let Self {
            total_hours,
            billable_hours,
            idle_cost,
            unbilled_cost,
            ..
        } = *self;
        let rung = |label: &str, share: InputRef, hours: ValueRef, tone| {
            Bar::new(
                label.into(),
                now.value(share),
                tone,
                say!(now, "*{share}* {hours} h"),
            )
        };
        let only_if = |is_gap: bool, words| if is_gap { words } else { Text::default() };
        let is_quiet = now.value(self.busy) < now.value(self.billable);
        let rows = vec![
            Bar::new(
                "Paid for".into(),
                100.0,
                Tone::Muted,
                say!(now, "*{}* {total_hours} h", percent(100.0)),
            )
            .aside(now.figure(self.base_cost)),
            rung(
                "Allocated",
                self.allocated,
                self.allocated_hours,
                Tone::Soft,
            )
            .remark(only_if(
                now.is_set(self.idle_share),
                say!(now, "Idle hours cost {idle_cost}"),
            ))
            .aside(now.figure(self.cost_per_allocated_hour)),
            rung("Billable", self.billable, billable_hours, Tone::Accent)
                .remark(only_if(
                    now.is_set(self.unbilled_share),
                    say!(now, "Trials and internal use cost {unbilled_cost}"),
                ))
                .aside(now.figure(self.cost_per_billable_hour)),
            rung("Busy", self.busy, self.busy_hours, Tone::Soft)
                .remark(only_if(is_quiet, "Billed but quiet: a renewal risk".into()))
                .aside(now.figure(self.cost_per_busy_hour)),
            rung(
                "SM active",
                self.sm_active,
                self.sm_active_hours,
                Tone::Muted,
            )
            .remark("The customer's use of its cores".into()),
        ];
        let mut blocks = vec![Block::Bars(Bars {
            rows,
            aside: "Cost per hour".into(),
            line: None,
        })];
        if now.is_set(idle_cost) && now.is_set(unbilled_cost) {
            let costliest = match now.value(self.idle_share) - now.value(self.unbilled_share) {
                lead if lead >= ABOUT_THE_SAME => "The idle hours are the costliest gap.",
                lead if lead <= -ABOUT_THE_SAME => "The unbilled hours are the costliest gap.",
                _ => "The idle hours and the unbilled hours cost about the same.",
            };
            blocks.push(Block::Note(costliest.into()));
        }
        Section::wide(
            say!(
                now,
                "Of the month's {total_hours} GPU-hours, {billable_hours} earn money"
            ),
            blocks,
        )
    }

    pub(super) fn breakeven_curve(&self, now: &Evaluation) -> Section {
        let list_rate_counts = now
            .with(&[(self.billable, 100.0)])
            .get(self.breakeven_list_rate)
            .is_some();
        let (label, own_rate, floor) = match list_rate_counts {
            true => ("Rate", self.rate.into(), self.breakeven_list_rate),
            false => ("Realized rate", self.realized_rate, self.breakeven_rate),
        };
        let (billable, rate) = (now.value(self.billable), now.value(own_rate));
        let pays = now.value(self.profit) > 0.0;
        let tone = Tone::good_if(pays);
        let line = curve(now, self.billable, floor);
        let lowest_floor = line.iter().rev().find_map(|point| point.1);
        let y = Axis::around(
            label,
            Price,
            &[rate * 1.5, lowest_floor.map_or(rate, |floor| floor * 4.0)],
        );

        let (toward, away) = match pays {
            true => (Corner::AboveRight, Corner::BelowLeft),
            false => (Corner::BelowLeft, Corner::AboveRight),
        };
        let you = say!(now, "You: {own_rate} at {}", self.billable);
        let mut marks = vec![
            Mark::label(
                98.0,
                y.max * 0.98,
                "Pays".into(),
                Tone::Good,
                Corner::BelowLeft,
            ),
            Mark::label(
                1.0,
                y.max * 0.01,
                "Loses".into(),
                Tone::Bad,
                Corner::AboveRight,
            ),
            Mark::dot(billable, rate, you, tone, toward),
        ];
        let from_the_top = [&[(0.0, Some(y.max))], &line[1..]].concat();
        let mut series = vec![
            Series::new("", Shape::Above, Tone::Good, line.clone()),
            Series::new("", Shape::Below, Tone::Bad, from_the_top),
            Series::new("Break-even rate", Shape::Line, Tone::Strong, line),
        ];
        // The two ways to the line: straight up or down in rate, and sideways in hours.
        let needed_share = now
            .get(self.breakeven_billable)
            .filter(|share| *share <= 100.0);
        let ways = [
            now.get(floor).map(|needed| (billable, needed, floor)),
            needed_share.map(|needed| (needed, rate, self.breakeven_billable)),
        ];
        for (x, y, threshold) in ways.into_iter().flatten() {
            series.push(Series::new(
                "",
                Shape::Dashed,
                tone,
                vec![(billable, Some(rate)), (x, Some(y))],
            ));
            marks.push(Mark::label(x, y, now.figure(threshold), Tone::Plain, away));
        }
        let plot = Plot {
            x: share_axis("Billable hours"),
            y,
            series,
            marks,
        };
        Section::half(
            "The fewer hours bill, the more each must earn".into(),
            vec![Block::Plot(plot)],
        )
    }

    pub(super) fn profit_by_rate(&self, now: &Evaluation) -> Section {
        let rate = now.value(self.rate);
        let reach = now
            .get(self.breakeven_list_rate)
            .map_or(rate, |floor| floor.max(rate));
        let interval = round_up(reach.max(0.01) / 5.0);
        let profit_at = |rate: f64| now.with(&[(self.rate, rate)]).value(self.profit);
        let first = if rate > interval { -1 } else { 0 };
        let row = |steps: i32| {
            let at = rate + f64::from(steps) * interval;
            let (label, profit) = (figure(at, Price), profit_at(at));
            let label = if steps == 0 {
                text!("*{label} now*")
            } else {
                label
            };
            Bar::new(label, profit, Tone::good_if(profit > 0.0), Text::default())
                .aside(figure(profit, Money))
        };
        let gain = profit_at(rate + interval) - profit_at(rate);
        let title = text!(
            "Each {} on the rate is worth {} a month",
            figure(interval, Price),
            figure(gain, Money)
        );
        let bars = Bars {
            rows: (first..first + 5).map(row).collect(),
            aside: "Profit".into(),
            line: Some(0.0),
        };
        Section::half(title, vec![Block::Bars(bars)])
    }

    pub(super) fn tiers(&self, now: &Evaluation, floor: f64) -> Section {
        let Self {
            breakeven_rate,
            below_breakeven_share,
            ..
        } = *self;
        let committed = now.value(self.committed_share);
        let tiers = [
            ("On demand", self.on_demand_net, 100.0 - committed),
            ("Committed", self.committed_net, committed),
        ];
        let mut rows = Vec::new();
        for (name, net, share) in tiers.into_iter().filter(|tier| tier.2 > 0.0) {
            let tone = Tone::good_if(now.value(net) >= floor);
            rows.push(
                Bar::new(name.into(), now.value(net), tone, say!(now, "*{net}*"))
                    .aside(percent(share)),
            );
        }
        rows.push(Bar::new(
            "Floor".into(),
            floor,
            Tone::Muted,
            say!(now, "*{breakeven_rate}*"),
        ));
        let bars = Bars {
            rows,
            aside: "Of hours".into(),
            line: Some(floor),
        };
        let note = "The floor is the rate that covers all cost, with discounts spread over every tier. \
                    An hour sold under it still beats an idle one if it covers its variable cost.";
        let title = say!(
            now,
            "{below_breakeven_share} of billed hours sell below the floor"
        );
        Section::half(title, vec![Block::Bars(bars), Block::Note(note.into())])
    }
}
