use formula::Unit::{Count, Money, Price};
use formula::{Evaluation, Text, Tone, ValueRef, figure, say, text};
use model::Story;
use model::report::{Bar, Bars, Block, Section, Segment, Table, percent, words};

use super::Fee;
use super::graph::EVERY_HOUR;

const SIZES: [f64; 3] = [1.0, 10.0, 100.0];

impl Fee {
    /// None while today's use is unknown, or the gain would take it where it cannot go.
    pub(super) fn change_in_use(&self, now: &Evaluation) -> Option<Text> {
        let (before, after) = (self.utilization, self.utilization_after);
        let is_possible = (0.0..=100.0 * EVERY_HOUR).contains(&now.get(after)?);
        is_possible.then(|| say!(now, "Useful hours go from *{before}* to *{after}*"))
    }

    pub(super) fn before_and_after(&self, now: &Evaluation) -> Option<Section> {
        let title = self.change_in_use(now)?;
        let (before, after) = (self.utilization, self.utilization_after);
        let (from, to) = (now.value(before), now.get(after)?);
        let bar = |label: &str, share: f64, value| {
            let part = |from, to, tone| Segment { from, to, tone };
            let gained = Tone::good_if(now.value(self.net_value) > 0.0);
            Bar {
                segments: vec![
                    part(0.0, share.min(from), Tone::Accent),
                    part(share.min(from), share, gained),
                    part(share, 100.0, Tone::Muted),
                ],
                ..Bar::new(label.into(), share, Tone::Accent, value)
            }
        };
        let threshold = now.get(self.breakeven_points).map(|points| from + points);
        let bars = Bars {
            line: threshold.filter(|share| *share <= 100.0),
            ..Bars::new(vec![
                bar("Before", from, say!(now, "*{before}* of paid hours")),
                bar("After", to, say!(now, "*{after}* of paid hours")),
            ])
        };
        let note = bars.line.map(|share| {
            Block::Note(text!(
                "The line is at {}, above which the fee pays.",
                percent(share)
            ))
        });
        let blocks = [Block::Bars(bars)].into_iter().chain(note);
        Some(Section::wide(title, blocks.collect()))
    }

    pub(super) fn gain_against_threshold(&self, now: &Evaluation) -> Section {
        let Self {
            breakeven_points,
            gain,
            ..
        } = *self;
        let pays = now.value(self.net_value) > 0.0;
        let threshold = now.get(breakeven_points);
        let needed = threshold.map(|points| {
            Bar::new(
                "Needed".into(),
                points,
                Tone::Muted,
                say!(now, "*{breakeven_points}*"),
            )
            .aside(now.figure(self.total_fee))
        });
        let recovered = Bar::new(
            "Recovered".into(),
            now.value(gain),
            Tone::good_if(pays),
            say!(now, "*{gain}*"),
        )
        .aside(now.figure(self.recovered_value));
        let bars = Bars {
            rows: needed.into_iter().chain([recovered]).collect(),
            aside: "A year".into(),
            line: threshold,
        };
        let clears = if pays { "clears" } else { "does not clear" };
        let title = say!(now, "The gain of {gain} {clears} the threshold");
        Section::wide(
            title,
            vec![Block::Bars(bars), Block::Note(self.left_out(now))],
        )
    }

    /// The gain needed at other fees and other costs of an hour.
    pub(super) fn quotes(&self, now: &Evaluation) -> Section {
        let hourly_cost = self.cost.one_figure;
        let around = |own: ValueRef, example: f64, multiples: [f64; 3]| {
            let middle = if now.is_set(own) {
                now.value(own)
            } else {
                example
            };
            multiples.map(|times| times * middle)
        };
        let fees = around(
            self.quote_per_gpu,
            now.model[self.fee].default,
            [0.5, 1.0, 2.0],
        );
        let costs = around(
            self.cost_per_hour,
            now.model[hourly_cost].default,
            [0.5, 1.0, 1.25],
        );
        let cell = |fee, cost| {
            let as_one_figure = [
                (self.cost.itemised, 0.0),
                (hourly_cost, cost),
                (self.fee, fee),
                (self.fee_per_gb, 0.0),
            ];
            let then = now.with(&as_one_figure);
            let needed = then.figure(self.breakeven_points).detached();
            match then.value(self.net_value) > 0.0 {
                true => text!("✓ {needed}").toned(Tone::Good),
                false => needed,
            }
        };
        let headings = costs.map(|cost| text!("{}/h", figure(cost, Price)));
        let row = |fee| {
            [
                &[figure(fee, Money)],
                &costs.map(|cost| cell(fee, cost))[..],
            ]
            .concat()
        };
        let table = Table {
            header: [&["Fee per GPU".into()], &headings[..]].concat(),
            rows: fees.map(row).into(),
        };
        let gain = self.gain;
        let note = say!(
            now,
            "The gain needed at each fee and hourly cost. ✓ marks those that your {gain} clears."
        );
        let title = "The dearer the hour, the sooner a fee pays";
        Section::half(title.into(), vec![Block::Table(table), Block::Note(note)])
    }

    pub(super) fn fleet_sizes(&self, now: &Evaluation) -> Section {
        let gpus = self.cost.gpus;
        let fleets = SIZES.map(|times| now.with(&[(gpus, now.value(gpus) * times)]));
        let rows = fleets.iter().map(|then| {
            let figures = [
                then.figure(self.total_fee),
                then.figure(self.breakeven_points),
            ];
            [
                &[figure(then.value(gpus), Count)],
                &figures.map(Text::detached)[..],
            ]
            .concat()
        });
        let table = Table {
            header: words(&["GPUs", "Total fee", "Gain needed"]),
            rows: rows.collect(),
        };

        let [smallest, _, largest] = fleets.map(|then| then.get(self.breakeven_points));
        let (title, note) = match smallest.zip(largest) {
            Some((own, larger)) if larger > own * (1.0 + 1e-9) => (
                "With no more staff, a larger fleet needs a larger gain",
                "This table holds staff and other costs fixed, so each hour recovered is worth less. \
                 Where they grow with the fleet, that effect goes.",
            ),
            Some((own, larger)) if larger < own * (1.0 - 1e-9) => (
                "A larger fleet spreads your engineering cost",
                "A volume price would lower the gain needed further.",
            ),
            _ => (
                "Fleet size cancels out",
                "Only an engineering cost, a volume price, or fixed lines in an itemised cost change \
                 that.",
            ),
        };
        Section::half(
            title.into(),
            vec![Block::Table(table), Block::Note(note.into())],
        )
    }

    /// From lost hours down to recovered hours, whether or not the verdict uses the estimate.
    pub(super) fn estimated_gain(&self, now: &Evaluation) -> Section {
        let Self {
            eligible,
            failed_share,
            kept,
            failed_points,
            saved_points,
            idle_share,
            freed_points,
            gain,
            recovered_hours,
            ..
        } = *self;
        let is_used = now.is_set(self.estimated);
        let then = now.with(&[(self.estimated, 1.0)]);
        let own = |text: Text| if is_used { text } else { text.detached() };
        let bar = |label: &str, points: ValueRef, tone, remark| {
            Bar::new(
                label.into(),
                then.value(points),
                tone,
                own(say!(then, "*{points}*")),
            )
            .remark(own(remark))
        };
        let mut rows = vec![
            bar(
                "In failed jobs",
                failed_points,
                Tone::Muted,
                Text::default(),
            ),
            bar(
                "Restorable",
                self.restorable_points,
                Tone::Soft,
                say!(then, "{eligible} of those jobs"),
            ),
            bar(
                "Kept",
                saved_points,
                Tone::Soft,
                say!(then, "{kept} survives a restart"),
            ),
        ];
        let frees_hours = then.is_set(freed_points);
        if frees_hours && !then.is_set(failed_points) {
            rows = vec![bar(
                "Held but idle",
                idle_share.into(),
                Tone::Muted,
                Text::default(),
            )];
        }
        let adjustments = [
            ("Overhead", self.overhead_points, -1.0),
            ("Idle hours freed", freed_points, 1.0),
            ("Other gains", self.other_gain.into(), 1.0),
        ];
        let mut to = then.value(saved_points);
        for (label, points, sign) in adjustments {
            if then.is_set(points) {
                let (from, tone) = (to, Tone::good_if(sign > 0.0));
                to += sign * then.value(points);
                let segments = vec![Segment { from, to, tone }];
                rows.push(Bar {
                    segments,
                    ..bar(label, points, tone, Text::default())
                });
            }
        }
        rows.push(bar(
            "Recovered",
            gain,
            Tone::Accent,
            say!(then, "{recovered_hours} GPU-hours a year"),
        ));
        let bars = Block::Bars(Bars::new(rows));
        if is_used {
            let title = match frees_hours {
                true => say!(
                    then,
                    "{idle_share} of paid hours are held but idle, and the tool frees {freed_points}"
                ),
                false => say!(
                    then,
                    "Of {failed_points} lost to failures, the tool recovers {saved_points}"
                ),
            };
            return Section::wide(title, vec![bars]);
        }
        let note =
            "The verdict does not use this. Open “Estimate the gain” to put in your own failures.";
        let enough = if then.value(self.net_value) > 0.0 {
            "enough"
        } else {
            "not enough"
        };
        let source = if frees_hours {
            "checkpoints and freed hours"
        } else {
            "checkpoints"
        };
        let title = say!(
            then,
            "A cross-check: at {failed_share} failed hours, {source} would give {gain}, which is \
             {enough}"
        );
        Section::wide(own(title), vec![bars, Block::Note(note.into())])
    }
}
