use formula::Unit::{Money, Price};
use formula::{Evaluation, PartialRef, Style, Tone, ValueRef, figure, say, text};
use model::Story;
use model::report::{
    Axis, Bar, Bars, Block, Corner, Mark, Plot, Section, Series, Shape, Sign, Table, curve,
    key_figure, percent, share_axis, words,
};

use super::Fleet;

const USUAL_SHARES: [f64; 4] = [30.0, 50.0, 70.0, 90.0];
/// Shares nearer than this differ only by rounding.
const SAME_SHARE: f64 = 1e-9;

impl Fleet {
    /// Owning, renting on demand and reserving, against use.
    pub(super) fn cost_lines(&self, now: &Evaluation) -> Section {
        let [unused, full] = [0.0, 100.0].map(|share| now.with(&[(self.in_use, share)]));
        let (owned, on_demand) = (
            unused.value(self.net_owned_cost),
            full.value(self.on_demand_cost),
        );
        let reserved = now.get(self.reserved_cost);
        let owning = if now.is_set(self.resale_yield) {
            "Owning, after resale"
        } else {
            "Owning"
        };
        let line = |name, shape, tone, cost: PartialRef| {
            Series::new(name, shape, tone, curve(now, self.in_use, cost))
        };
        let mut series = vec![
            line(
                owning,
                Shape::Line,
                Tone::Accent,
                self.net_owned_cost.into(),
            ),
            line(
                "On demand",
                Shape::Line,
                Tone::Bad,
                self.on_demand_cost.into(),
            ),
        ];
        // On demand starts at zero, so it is named at its far end. The other two are named on their
        // outer sides.
        let (owning_side, reserving_side) = match reserved > Some(owned) {
            true => (Corner::BelowRight, Corner::AboveRight),
            false => (Corner::AboveRight, Corner::BelowRight),
        };
        let mut marks = vec![
            Mark::label(0.0, owned, owning.into(), Tone::Accent, owning_side),
            Mark::label(
                96.0,
                on_demand,
                "On demand".into(),
                Tone::Bad,
                Corner::AboveLeft,
            ),
        ];
        let mut ends = vec![owned, now.value(self.owned_cost) * 1.08, on_demand * 1.08];
        if let Some(reserved) = reserved {
            series.push(line(
                "Reserving",
                Shape::Dashed,
                Tone::Good,
                self.reserved_cost,
            ));
            marks.push(Mark::label(
                0.0,
                reserved,
                "Reserving".into(),
                Tone::Good,
                reserving_side,
            ));
            ends.push(reserved * 1.08);
        }

        let (finding, cost) = match Sign::of(now.value(self.own_saving)) {
            Sign::Gain => ("owning is cheapest", self.net_owned_cost),
            Sign::Even => ("owning and renting cost the same", self.net_owned_cost),
            Sign::Loss if self.reserving_wins(now) => ("reserving is cheapest", self.rent),
            Sign::Loss => ("renting on demand is cheapest", self.rent),
        };
        let in_use = self.in_use;
        marks.push(Mark::dot(
            now.value(in_use),
            now.value(cost),
            text!(
                "You: {}",
                figure(now.value(cost), Money).styled(Style::Short)
            ),
            Tone::Strong,
            Corner::BelowRight,
        ));
        let plot = Plot {
            x: share_axis("Hours in use"),
            y: Axis::around("Cost a year", Money, &ends),
            series,
            marks,
        };
        Section::half(
            say!(now, "At {in_use} use, {finding}"),
            vec![Block::Plot(plot)],
        )
    }

    pub(super) fn thresholds(&self, now: &Evaluation) -> Section {
        let Self {
            base_cost,
            rent_rate,
            reserved_rate,
            ..
        } = *self;
        let left_out = Block::Note(self.left_out(now));
        let along_use = self.flips_along_use(now);
        if now.is_set(self.reserved_offer) && !along_use.starts_yes && along_use.points.is_empty() {
            let title = say!(
                now,
                "An owned hour costs {base_cost} at full use; a reserved one {reserved_rate}"
            );
            let why = "At today’s prices, renting on demand or reserving costs no more than owning at \
                       every level of use, so there is no break-even to give.";
            return Section::half(title, vec![Block::Paragraph(why.into()), left_out]);
        }
        let readings = [
            Some(("At today's rent", self.breakeven_use)),
            now.is_set(self.resale_yield)
                .then_some(("With idle hours resold", self.breakeven_use_with_resale)),
            Some(("Over its life, as rents move", self.lifetime_breakeven)),
        ];
        let rows = readings.into_iter().flatten().map(|(label, threshold)| {
            let key = key_figure(now, threshold);
            let value = if key.remark.is_empty() {
                key.value
            } else {
                text!("{key.value} ({key.remark})")
            };
            vec![label.into(), value]
        });
        let table = Table {
            header: words(&["Reading", "Break-even use"]),
            rows: rows.collect(),
        };
        let note = "A renter pays for wasted hours too, so waste does not move these. Only idle hours \
                    can be resold. Rules of thumb such as “own above 75%” hold only at certain prices.";
        let title = say!(
            now,
            "An owned hour costs {base_cost} at full use; a rented one {rent_rate}"
        );
        Section::half(
            title,
            vec![Block::Table(table), Block::Note(note.into()), left_out],
        )
    }

    pub(super) fn paid_hours_split(&self, now: &Evaluation) -> Section {
        let Self {
            paid_hours,
            utilization,
            ..
        } = *self;
        let part = |label: &str, share: ValueRef, tone, cost: ValueRef| {
            Bar::new(label.into(), now.value(share), tone, say!(now, "*{share}*"))
                .aside(now.figure(cost))
        };
        let lost = match now.value(self.efficiency) < 100.0 {
            true => "Wasted or inefficient",
            false => "Wasted",
        };
        let rows = vec![
            Bar::new(
                "Paid for".into(),
                100.0,
                Tone::Muted,
                say!(now, "{paid_hours} GPU-hours"),
            )
            .aside(now.figure(self.owned_cost)),
            part("Useful", utilization, Tone::Accent, self.useful_cost),
            part(lost, self.wasted_share, Tone::Bad, self.wasted_cost),
            part("Idle", self.idle_share, Tone::Soft, self.idle_cost),
        ];
        let bars = Bars {
            rows,
            aside: "Cost a year".into(),
            line: None,
        };
        Section::wide(
            say!(now, "{utilization} of paid hours do useful work"),
            vec![Block::Bars(bars)],
        )
    }

    pub(super) fn useful_hour(&self, now: &Evaluation) -> Section {
        let Self {
            utilization,
            cost_per_useful_hour,
            ..
        } = *self;
        let own_share = now.value(utilization);
        let bar = |share: f64| {
            let then = now.with(&[
                (self.in_use, share),
                (self.wasted, 0.0),
                (self.efficiency, 100.0),
            ]);
            let cost = then.get(cost_per_useful_hour)?;
            Some(Bar::new(
                text!("{} useful", percent(share)),
                cost,
                Tone::Soft,
                text!("*{}*", figure(cost, Price)),
            ))
        };
        let yours = now.get(cost_per_useful_hour).map(|cost| {
            Bar::new(
                say!(now, "*You: {utilization}*"),
                cost,
                Tone::Accent,
                say!(now, "*{cost_per_useful_hour}*"),
            )
        });
        let lower = USUAL_SHARES
            .into_iter()
            .filter(|share| *share < own_share - SAME_SHARE);
        let higher = USUAL_SHARES
            .into_iter()
            .filter(|share| *share > own_share + SAME_SHARE);
        let rows = lower
            .map(bar)
            .chain([yours])
            .chain(higher.map(bar))
            .flatten();
        let title = "The more hours are useful, the less each costs";
        Section::half(title.into(), vec![Block::Bars(Bars::new(rows.collect()))])
    }

    pub(super) fn reaching_the_target(&self, now: &Evaluation) -> Section {
        let Self {
            utilization,
            target,
            recovered_value,
            same_work_saving,
            extra_work_value,
            ..
        } = *self;
        if now.value(utilization) >= now.value(target) - SAME_SHARE {
            let words = say!(
                now,
                "{utilization} of paid hours are useful, against a target of {target}."
            );
            return Section::half(
                "The fleet already meets its target".into(),
                vec![Block::Paragraph(words)],
            );
        }
        let mut readings = vec![say!(
            now,
            "*{recovered_value}*: the hours gained, at what an hour costs."
        )];
        if now.is_set(utilization) {
            readings.extend([
                say!(
                    now,
                    "*{same_work_saving}*: the saving if today's work ran on a smaller fleet."
                ),
                say!(
                    now,
                    "*{extra_work_value}*: the extra work, at today's cost per useful hour."
                ),
            ]);
        }
        let note = "These are readings of one gain. Do not add them up.";
        let title = say!(now, "Reaching {target} is worth {recovered_value} a year");
        Section::half(title, vec![Block::List(readings), Block::Note(note.into())])
    }
}
