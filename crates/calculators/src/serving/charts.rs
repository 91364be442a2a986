//! The money, drawn.

use formula::Unit::{Count, Money, Months, Number, Price};
use formula::{Evaluation, Text, Tone, figure, say, text};
use model::report::life::years;
use model::report::{
    Axis, Bar, Bars, Block, Corner, HALF_A_CENT, Mark, Plot, Section, Series, Shape, Table,
};

use super::Serving;
use super::ways::{Way, by_cost, gpus};

const VOLUMES: u32 = 48;

fn series(way: Way, points: Vec<(f64, Option<f64>)>) -> Series {
    let is_by_the_token = matches!(way, Way::Api | Way::Hosted);
    let shape = if is_by_the_token {
        Shape::Dashed
    } else {
        Shape::Line
    };
    Series::new(way.label(), shape, way.tone(), points)
}

fn by_month(values: impl IntoIterator<Item = f64>) -> Vec<(f64, Option<f64>)> {
    (0..)
        .map(f64::from)
        .zip(values.into_iter().map(Some))
        .collect()
}

/// Names a line at the point that lies this share of the way along it.
fn label(line: &Series, along: f64, corner: Corner) -> Option<Mark> {
    let (x, y) = *line
        .points
        .get(((line.points.len() - 1) as f64 * along) as usize)?;
    Some(Mark::label(
        x,
        y?,
        line.name.as_str().into(),
        line.tone,
        corner,
    ))
}

impl Serving {
    /// Those that have a cost.
    fn priced(&self, now: &Evaluation) -> Vec<(Way, f64)> {
        by_cost(Way::ALL.map(|way| now.get(self.cost(way))))
    }

    pub(super) fn cost_bars(&self, now: &Evaluation) -> Section {
        let Self {
            overflow_share,
            lines,
            ..
        } = *self;
        let (cheapest, least) = self.ways(now)[0];
        let bar = |(way, cost): (Way, f64)| {
            let remark = match way {
                Way::Api => "a closed model".into(),
                Way::Hosted => "the open model, by the token".into(),
                Way::Rented => "resized each month".into(),
                Way::Owned if now.get(self.full_month).is_none() => gpus(now.value(self.gpus)),
                Way::Owned => say!(
                    now,
                    "{}; {overflow_share} overflows",
                    gpus(now.value(self.gpus))
                ),
            };
            let tone = if way == cheapest {
                Tone::Accent
            } else {
                Tone::Soft
            };
            let amount = now.figure(self.cost(way)).toned(Tone::Strong);
            Bar::new(way.label().into(), cost, tone, amount).remark(remark)
        };
        let note = say!(
            now,
            "Present values at {lines.capital_rate} a year. Renting and owning include staff, spares, and \
             the API bill for tokens that overflow."
        );
        let bars = Bars::new(self.priced(now).into_iter().map(bar).collect());
        let under_the_api = now.get(self.cost(Way::Api)).map(|api| api - least);
        let finding = match under_the_api.filter(|less| *less >= HALF_A_CENT) {
            Some(less) => text!("{} less than the API", figure(less, Money)),
            None => "least".into(),
        };
        Section::half(
            say!(
                now,
                "Over {lines.life_months}, {} costs {finding}",
                cheapest.name()
            ),
            vec![Block::Bars(bars), Block::Note(note)],
        )
    }

    pub(super) fn cumulative_chart(&self, now: &Evaluation) -> Section {
        let so_far = |way: Way| {
            let months = now.months(self.bill(way).present_value).into_iter();
            Vec::from_iter(months.scan(0.0, |sum, month| {
                *sum += month;
                Some(*sum)
            }))
        };
        let totals = Vec::from_iter(
            self.priced(now)
                .into_iter()
                .map(|(way, _)| (way, so_far(way))),
        );
        let owned = so_far(Way::Owned);
        let is_behind = |month: &usize| {
            totals
                .iter()
                .any(|(way, other)| *way != Way::Owned && other[*month] <= owned[*month])
        };
        let last = owned.len() - 1;
        let title = match (0..=last).rfind(is_behind) {
            Some(month) if month < last => text!(
                "In total so far, owning is cheapest from month {} on",
                figure(month as f64 + 1.0, Count)
            ),
            _ => "Owning does not end up costing least".into(),
        };
        let highest = totals
            .iter()
            .flat_map(|(_, sums)| sums)
            .copied()
            .fold(0.0, f64::max);
        let lines = Vec::from_iter(
            totals
                .into_iter()
                .map(|(way, sums)| series(way, by_month(sums))),
        );
        // The lines may end close together, so each is named where it stands clear of the others.
        let name = |line: &Series| match line.name.as_str() {
            name if name == Way::Owned.label() => label(line, 0.2, Corner::AboveLeft),
            name if name == Way::Api.label() => label(line, 0.9, Corner::AboveLeft),
            name if name == Way::Rented.label() => label(line, 0.45, Corner::BelowRight),
            _ => label(line, 0.75, Corner::BelowRight),
        };
        let plot = Plot {
            x: Axis::new("Month", Months, 0.0, last as f64),
            y: Axis::around("Cost so far, in today’s money", Money, &[highest]),
            marks: lines.iter().filter_map(name).collect(),
            series: lines,
        };
        Section::half(title, vec![Block::Plot(plot)])
    }

    /// Each way's cost for a million tokens, with the best fleet for that volume.
    fn rates(&self, now: &Evaluation) -> [Option<f64>; 4] {
        let volume = now.value(self.discounted_volume);
        self.costs_at_best(now).map(|cost| Some(cost? / volume))
    }

    pub(super) fn volume_chart(&self, now: &Evaluation) -> Section {
        let volume = now.value(self.demand.volume);
        let next = self.crossing(now, true).map(|crossing| crossing.volume);
        let x = Axis::around(
            "Million output tokens a month now",
            Number,
            &[volume * 1.8, next.unwrap_or(0.0) * 1.3],
        );
        let at = |step| x.max * f64::from(step) / f64::from(VOLUMES);
        let rates = Vec::from_iter(
            (1..=VOLUMES).map(|step| (at(step), self.rates(&self.at_volume(now, at(step))))),
        );
        let line = |(way, _): (Way, f64)| {
            series(
                way,
                rates
                    .iter()
                    .map(|(x, rates)| (*x, rates[way as usize]))
                    .collect(),
            )
        };
        let lines = Vec::from_iter(self.priced(now).into_iter().map(line));

        let (here, yours) = by_cost(self.rates(now))[0];
        let you = text!("You: {}", figure(yours, Price));
        let mut marks = vec![Mark::dot(
            volume,
            yours,
            you,
            Tone::Good,
            Corner::BelowRight,
        )];
        for pair in rates.windows(2) {
            let [(from, rate), (to, _)] = [0, 1].map(|side| by_cost(pair[side].1)[0]);
            if from != to {
                let crossing = self
                    .crossing_between(now, from, pair[0].0, pair[1].0)
                    .volume;
                let rate = by_cost(self.rates(&self.at_volume(now, crossing)))
                    .first()
                    .map_or(rate, |least| least.1);
                marks.push(Mark::dot(
                    crossing,
                    rate,
                    figure(crossing, Number),
                    Tone::Plain,
                    Corner::AboveRight,
                ));
            }
        }
        let name = |line: &Series| match line.name.as_str() {
            name if name == Way::Owned.label() => label(line, 1.0, Corner::BelowLeft),
            name if name == Way::Rented.label() => label(line, 0.8, Corner::AboveRight),
            _ => label(line, 0.6, Corner::AboveRight),
        };
        marks.extend(lines.iter().filter_map(name));
        // Renting and owning rise without bound toward no volume, so the far end sets the height.
        let far_end = rates
            .last()
            .into_iter()
            .flat_map(|(_, rates)| rates.iter().flatten());
        let y = Axis::around(
            "Cost per million output tokens",
            Price,
            &[far_end.fold(yours, |most, rate| rate.max(most)) * 1.6],
        );
        let note = "Costs are over the whole life, and include input tokens.";
        Section::half(
            text!("At your volume, {} gives the cheapest token", here.name()),
            vec![
                Block::Plot(Plot {
                    x,
                    y,
                    series: lines,
                    marks,
                }),
                Block::Note(text!("{} {note}", self.on_the_volume(now))),
            ],
        )
    }

    pub(super) fn capacity_chart(&self, now: &Evaluation) -> Section {
        let Self {
            capacity,
            full_month,
            overflow_share,
            ..
        } = *self;
        let in_service = |values: Vec<f64>| by_month(values).split_off(1);
        let (peak, mean) = (
            now.months(self.months.load.peak),
            now.months(self.months.load.mean),
        );
        let highest = peak.iter().copied().fold(now.value(capacity), f64::max);
        let level = vec![now.value(capacity); peak.len()];
        let lines = vec![
            Series::new(
                "Owned capacity",
                Shape::Dashed,
                Tone::Accent,
                in_service(level),
            ),
            Series::new("Peak", Shape::Line, Tone::Strong, in_service(peak)),
            Series::new("Mean", Shape::Line, Tone::Muted, in_service(mean)),
        ];
        let marks = [
            label(&lines[0], 0.0, Corner::AboveRight),
            label(&lines[1], 1.0, Corner::AboveLeft),
            label(&lines[2], 1.0, Corner::AboveLeft),
        ];
        let title = match now.get(full_month) {
            Some(_) => say!(
                now,
                "The owned fleet is full in month {full_month}, and {overflow_share} of tokens overflow"
            ),
            None => "The owned fleet meets every peak".into(),
        };
        let plot = Plot {
            x: Axis::new("Month", Months, 0.0, now.last_month().into()),
            y: Axis::around("Output tokens a second", Number, &[highest * 1.15]),
            marks: marks.into_iter().flatten().collect(),
            series: lines,
        };
        Section::half(title, vec![Block::Plot(plot)])
    }

    pub(super) fn cash_by_year(&self, now: &Evaluation) -> Section {
        let ways = Vec::from_iter(
            Way::ALL
                .into_iter()
                .filter(|&way| now.get(self.cost(way)).is_some()),
        );
        let row = |heading: Text, cell: &dyn Fn(Way) -> Text| {
            Vec::from_iter(
                [heading]
                    .into_iter()
                    .chain(ways.iter().map(|&way| cell(way))),
            )
        };
        let year = |(year, months): (usize, std::ops::Range<usize>)| {
            let heading = if year == 0 {
                "Start".into()
            } else {
                figure(year as f64, Count)
            };
            row(heading, &|way| {
                figure(
                    now.months(self.bill(way).paid)[months.clone()]
                        .iter()
                        .sum::<f64>(),
                    Money,
                )
            })
        };
        let mut rows = Vec::from_iter(years(now.last_month() as usize).enumerate().map(year));
        rows.push(row("Present value".into(), &|way| {
            now.figure(self.cost(way)).detached().toned(Tone::Strong)
        }));
        let table = Table {
            header: row("Year".into(), &|way| way.label().into()),
            rows,
        };
        let note = "Owning’s last year is after the sale of the hardware.";
        Section::half(
            say!(
                now,
                "By year, from an API bill of {self.demand.api_bill} a month"
            ),
            vec![Block::Table(table), Block::Note(note.into())],
        )
    }
}
