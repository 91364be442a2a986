use formula::Unit::{Count, Months, Percent, Price};
use formula::{Evaluation, Text, Tone, ValueRef, figure, say, text};
use model::report::{
    Axis, Bar, Bars, Block, Corner, Mark, Plot, Section, Series, Shape, Table, curve, percent,
    share_axis, words,
};

use super::Inference;

impl Inference {
    pub(super) fn usage(&self, now: &Evaluation) -> Section {
        let Self {
            duty,
            saturation,
            monthly_mtok,
            live,
            peak_mtok,
            served_mtok,
            breakeven_utilization,
            ..
        } = *self;
        let bar = |label: &str, share: ValueRef, tone, remark: Text| {
            Bar::new(
                label.into(),
                now.value(share),
                tone,
                say!(now, "*{share}* {remark}"),
            )
        };
        let by_volume = now.is_set(self.by_volume);
        let capacity = say!(now, "*{peak_mtok} million* tokens a year");
        let mut rows = vec![Bar::new("Capacity".into(), 100.0, Tone::Muted, capacity)];
        if !by_volume {
            rows.push(bar("In use", duty.into(), Tone::Soft, "of the time".into()));
        }
        if now.is_set(self.batch) {
            rows.push(bar("Live work", live, Tone::Soft, Text::default()));
            rows.push(bar(
                "Batch work",
                self.batch,
                Tone::Soft,
                "in quiet hours".into(),
            ));
        }
        rows.push(bar(
            "Served",
            self.utilization,
            Tone::Accent,
            say!(now, "of capacity: {served_mtok} million tokens"),
        ));
        let needed = now
            .get(breakeven_utilization)
            .filter(|needed| *needed <= 100.0);
        rows.extend(needed.map(|needed| {
            Bar::new(
                "Needed".into(),
                needed,
                Tone::Muted,
                say!(now, "*{breakeven_utilization}* to match the API"),
            )
        }));
        let bars = Block::Bars(Bars {
            line: needed,
            ..Bars::new(rows)
        });
        if by_volume {
            let title = say!(
                now,
                "Demand of {monthly_mtok} million tokens a month fills {live} of the server"
            );
            return Section::wide(title, vec![bars]);
        }
        let note = "Check that you really have this many tokens to serve: stated as shares, a faster \
                    server assumes more demand. If you know your volume, state it under “Demand”.";
        let title = say!(
            now,
            "In use {duty} of the time, at {saturation} load, is {live} utilization"
        );
        Section::wide(title, vec![bars, Block::Note(note.into())])
    }

    /// The same server with `saturation` standing for its whole utilization.
    fn always_on<'m>(&self, now: &Evaluation<'m>) -> Evaluation<'m> {
        now.with(&[
            (self.by_volume, 0.0),
            (self.duty, 100.0),
            (self.batch_hours, 0.0),
        ])
    }

    pub(super) fn cost_curve(&self, now: &Evaluation) -> Section {
        let Self {
            effective_price,
            cost_per_mtok,
            utilization,
            breakeven_utilization,
            ..
        } = *self;
        let (price, floor) = (
            now.value(effective_price),
            now.value(self.floor_cost_per_mtok),
        );
        // The curve rises without bound. A point far up it would flatten the crossing out of sight,
        // so such a point is named under the chart and not drawn.
        let room = price.max(floor) * 8.0;
        let yours = now.get(cost_per_mtok);
        let drawn = yours.filter(|cost| *cost <= room);
        let top = drawn.map_or(price.max(floor) * 4.0, |cost| cost * 1.12);
        let y = Axis::around(
            "Cost per million tokens",
            Price,
            &[price * 1.6, floor * 2.5, top],
        );

        let own = curve(&self.always_on(now), self.saturation, cost_per_mtok);
        let api = own.iter().map(|&(x, _)| (x, Some(price))).collect();
        // The curve is named high up, where the API's line and the crossing are far off.
        let high_up = own
            .iter()
            .find_map(|&(x, cost)| Some((x, cost.filter(|cost| *cost <= y.max * 0.7)?)));
        let mut marks = vec![Mark::label(
            0.0,
            price,
            say!(now, "API: {effective_price}"),
            Tone::Bad,
            Corner::AboveRight,
        )];
        if now.get(breakeven_utilization) < Some(50.0) {
            (marks[0].x, marks[0].corner) = (100.0, Corner::AboveLeft);
        }
        marks.extend(high_up.map(|(x, cost)| {
            Mark::label(
                x,
                cost,
                "Self-hosted".into(),
                Tone::Accent,
                Corner::AboveRight,
            )
        }));
        let you = say!(now, "You: {cost_per_mtok} at {utilization}");
        let tone = Tone::good_if(now.value(self.own_saving) > 0.0);
        marks.extend(drawn.map(|cost| {
            Mark::dot(
                now.value(utilization),
                cost,
                you.clone(),
                tone,
                Corner::AboveRight,
            )
        }));
        marks.extend(now.get(breakeven_utilization).map(|needed| {
            let words = say!(now, "Break-even: {breakeven_utilization}");
            // The curve falls through the point, so only these two corners are clear of it.
            let corner = if needed < 50.0 {
                Corner::AboveRight
            } else {
                Corner::BelowLeft
            };
            Mark::dot(needed, price, words, Tone::Plain, corner)
        }));
        let series = vec![
            Series::new("Self-hosted", Shape::Line, Tone::Accent, own),
            Series::new("API", Shape::Dashed, Tone::Bad, api),
        ];
        let mut blocks = vec![Block::Plot(Plot {
            x: share_axis("Utilization"),
            y,
            series,
            marks,
        })];
        if yours != drawn {
            blocks.push(Block::Paragraph(text!(
                "*{you}*, which is far above this chart."
            )));
        }
        Section::half(
            "The fuller the server, the cheaper each token".into(),
            blocks,
        )
    }

    pub(super) fn cost_table(&self, now: &Evaluation) -> Section {
        let Self {
            utilization,
            served_mtok,
            cost_per_mtok,
            floor_cost_per_mtok,
            ..
        } = *self;
        let row = |share: f64| {
            let then = self.always_on(now).with(&[(self.saturation, share)]);
            vec![
                percent(share),
                then.figure(served_mtok).detached(),
                then.figure(cost_per_mtok).detached(),
            ]
        };
        let yours = [
            say!(now, "You: {utilization}"),
            now.figure(served_mtok),
            now.figure(cost_per_mtok),
        ];
        let mut rows = Vec::from([100.0, 25.0, 10.0].map(row));
        rows.push(yours.map(|cell| cell.toned(Tone::Accent)).into());
        let table = Table {
            header: words(&["Utilization", "Million tokens a year", "Cost per million"]),
            rows,
        };
        Section::half(
            say!(now, "A million tokens cost at least {floor_cost_per_mtok}"),
            vec![Block::Table(table)],
        )
    }

    /// Nothing, if the API is free.
    pub(super) fn threshold_over_time(&self, now: &Evaluation) -> Option<Section> {
        let Self {
            utilization,
            breakeven_utilization,
            ..
        } = *self;
        let today = now.get(breakeven_utilization)?;
        let needed = now.months(self.needed_each_month);
        let (life, own) = (f64::from(now.last_month()), now.value(utilization));
        let y = Axis::around(
            "Utilization",
            Percent,
            &[own * 1.15, today * 1.15, needed.last()?.min(150.0)],
        );
        let months = || (0..=now.last_month()).map(f64::from);
        let series = vec![
            Series::new(
                "Needed",
                Shape::Line,
                Tone::Strong,
                months().zip(needed.iter().copied().map(Some)).collect(),
            ),
            Series::new(
                "You",
                Shape::Dashed,
                Tone::Accent,
                months().map(|month| (month, Some(own))).collect(),
            ),
        ];
        // The words keep off a climbing line, where there is room under it.
        let corner = match *needed.last()? > today && today - own > y.max * 0.15 {
            true => Corner::BelowRight,
            false => Corner::AboveRight,
        };
        let marks = vec![
            Mark::label(
                life,
                own,
                say!(now, "You: {utilization}"),
                Tone::Accent,
                Corner::AboveLeft,
            ),
            Mark::dot(
                0.0,
                today,
                say!(now, "Needed: {breakeven_utilization}"),
                Tone::Plain,
                corner,
            ),
        ];
        let prices = self.life.prices;
        let title = match prices.move_at_all(now) {
            false => "While API prices hold, so does the utilization needed",
            true if now.value(prices.price_change) < 0.0 => {
                "As API prices fall, the utilization needed climbs"
            }
            true => "As API prices rise, the utilization needed falls",
        };
        let plot = Plot {
            x: Axis::new("Month", Months, 0.0, life),
            y,
            series,
            marks,
        };
        Some(Section::half(
            title.into(),
            vec![
                Block::Plot(plot),
                Block::Note(self.on_later_thresholds(now, &needed)),
            ],
        ))
    }

    fn on_later_thresholds(&self, now: &Evaluation, needed: &[f64]) -> Text {
        let Self {
            breakeven_utilization,
            breakeven_next_year,
            lifetime_breakeven,
            ..
        } = *self;
        let prices = self.life.prices;
        if !prices.move_at_all(now) {
            return say!(
                now,
                "It is {breakeven_utilization} for the whole life. Anything above 100% is unreachable."
            );
        }
        let locked = now.value(prices.months_locked) as usize;
        let later = match needed.get(locked + 1).filter(|_| locked >= 12) {
            Some(&unlocked) => say!(
                now,
                "{breakeven_utilization} while prices are locked, {} in month {}",
                percent(unlocked),
                figure(locked as f64 + 1.0, Count)
            ),
            None => say!(now, "{breakeven_next_year} after a year's change"),
        };
        say!(
            now,
            "If prices change by {prices.price_change} a year, it is {later}, and {lifetime_breakeven} \
             over the whole life. Anything above 100% is unreachable."
        )
    }
}
