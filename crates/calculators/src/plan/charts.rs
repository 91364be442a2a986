//! Cover, cash, revenue and debt over the calendar's months.

use formula::{Evaluation, MonthlyRef, Text, Tone, Unit, figure, say, text};
use model::report::{
    Axis, Block, Corner, HALF_A_CENT, Mark, Plot, Section, Series, Shape, Table, percent, words,
};

use super::Plan;

/// A cover far above the covenant would flatten the quarters that matter.
const MOST_TIMES_THE_COVENANT: f64 = 4.0;

/// The month in which a series is highest.
fn peak(amounts: &[f64]) -> usize {
    (0..amounts.len()).fold(0, |best, month| {
        if amounts[month] > amounts[best] {
            month
        } else {
            best
        }
    })
}

impl Plan {
    /// A plot over the whole plan, with room above and below `values` for labels.
    fn plot(&self, now: &Evaluation, label: &str, unit: Unit, values: &[f64]) -> Plot {
        let [first, last] =
            [0, now.last_month()].map(|month| self.terms.calendar(now, month.into()));
        let (least, most) = values.iter().fold((0.0, 0.0), |(least, most), value| {
            (value.min(least), value.max(most))
        });
        let room = (most - least) * 0.12;
        let extent = [if least < 0.0 { least - room } else { 0.0 }, most + room];
        Plot {
            x: Axis::new("Month", Unit::Calendar, first, last),
            y: Axis::around(label, unit, &extent),
            series: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// From month `first`. Months with no result are passed over.
    fn line(&self, now: &Evaluation, step: MonthlyRef, first: usize, tone: Tone) -> Series {
        let months = now.months(step).into_iter().enumerate().skip(first);
        let known = months.filter(|(_, value)| !value.is_nan());
        let points =
            known.map(|(month, value)| (self.terms.calendar(now, month as f64), Some(value)));
        Series::new(
            now.model.name(step.node()).label,
            Shape::Line,
            tone,
            points.collect(),
        )
    }

    fn dot(&self, now: &Evaluation, (month, value): (f64, f64), words: Text, tone: Tone) -> Mark {
        Mark::dot(
            self.terms.calendar(now, month),
            value,
            words,
            tone,
            Corner::BelowRight,
        )
    }

    /// Nothing, if no quarter that is tested has debt to serve.
    pub(super) fn cover_chart(&self, now: &Evaluation) -> Option<Section> {
        let (lowest, covenant) = (self.lowest_cover(now)?, now.value(self.terms.covenant));
        let covers = now.months(self.covenant.cover);
        let highest = covers.iter().fold(covenant, |most, cover| cover.max(most));
        let top = highest.min(
            (MOST_TIMES_THE_COVENANT * covenant)
                .max(2.0 * lowest.1)
                .max(1.0),
        );
        let mut plot = self.plot(now, "Cover, by quarter", Unit::Number, &[lowest.1, top]);
        let level = vec![(plot.x.min, Some(covenant)), (plot.x.max, Some(covenant))];
        let mut line = self.line(now, self.covenant.cover, 1, Tone::Accent);
        // Its points are also shown as a table.
        for (_, cover) in &mut line.points {
            *cover = cover.map(|cover| self.rounded(now, cover));
        }
        plot.series = vec![
            Series::new("", Shape::Below, Tone::Bad, level.clone()),
            Series::new("", Shape::Dashed, Tone::Bad, level),
            line,
        ];
        let covenant_words = self.covenant_in_words(now);
        let breach = now.get(self.covenant.breach_month);
        let lowest_words = text!("{}: {}", self.lowest_of(now), self.times(now, lowest.1));
        plot.marks = vec![
            self.dot(now, lowest, lowest_words, Tone::good_if(breach.is_none())),
            Mark::label(
                plot.x.min,
                covenant,
                text!("Covenant: {covenant_words}"),
                Tone::Bad,
                Corner::BelowRight,
            ),
        ];
        let title = match (breach, self.late_first_test(now)) {
            (Some(month), _) => say!(
                now,
                "Cover breaks the {covenant_words} covenant in {}, month {self.covenant.breach_month}",
                self.terms.date(now, month)
            ),
            (None, Some(first)) => text!(
                "From the quarter to {}, cover never falls under {covenant_words}",
                self.terms.date(now, first)
            ),
            (None, None) => text!("Cover never falls under {covenant_words}"),
        };
        let note = "Cover is a quarter’s cash for debt service (EBITDA less tax and prepayments credited), over its interest and scheduled principal.";
        Some(Section::half(
            title,
            vec![Block::Plot(plot), Block::Note(note.into())],
        ))
    }

    pub(super) fn cash_chart(&self, now: &Evaluation) -> Section {
        let (step, peak_cash) = (self.business.cumulative, self.results.peak_cash);
        let amounts = now.months(step);
        let mut plot = self.plot(now, "Cumulative cash", Unit::Money, &amounts);
        let zero = vec![(plot.x.min, Some(0.0)), (plot.x.max, Some(0.0))];
        plot.series = vec![
            Series::new("", Shape::Dashed, Tone::Muted, zero),
            self.line(now, step, 0, Tone::Accent),
        ];
        let (last, end) = (amounts.len() - 1, amounts[amounts.len() - 1]);
        let ends_at = text!("Ends at {}", figure(end, Unit::Money));
        let ending = self.dot(now, (last as f64, end), ends_at, Tone::good_if(end >= 0.0));
        plot.marks.push(Mark {
            corner: Corner::AboveLeft,
            ..ending
        });
        let deepest = peak(&Vec::from_iter(amounts.iter().map(|amount| -amount)));
        let title = match now.value(peak_cash) >= HALF_A_CENT {
            true => say!(
                now,
                "The owners must put in {peak_cash} by {}",
                self.terms.date(now, deepest as f64)
            ),
            false => "Cash never falls below zero".into(),
        };
        if amounts[deepest] <= -HALF_A_CENT && deepest < last {
            let words = say!(now, "Deepest: {peak_cash}");
            plot.marks
                .push(self.dot(now, (deepest as f64, amounts[deepest]), words, Tone::Bad));
        }
        let note = text!(
            "After tax and debt, if nothing is paid out. {}",
            self.before_tax_and_debt(now)
        );
        Section::half(title.detached(), vec![Block::Plot(plot), Block::Note(note)])
    }

    fn before_tax_and_debt(&self, now: &Evaluation) -> Text {
        let project = self.results.project;
        let value = say!(now, "Before both, the plan’s value is {project.npv}");
        match now.get(project.irr) {
            Some(_) => say!(now, "{value} and its return {project.irr} a year."),
            None => text!("{value}."),
        }
    }

    pub(super) fn revenue_chart(&self, now: &Evaluation) -> Section {
        let kinds = [
            (
                self.business.contract_revenue,
                "Under contract",
                Tone::Accent,
                Corner::BelowRight,
            ),
            (
                self.business.demand_revenue,
                "On demand",
                Tone::Good,
                Corner::AboveRight,
            ),
        ];
        let amounts = kinds.map(|(step, ..)| now.months(step));
        let mut plot = self.plot(now, "Revenue a month", Unit::Money, &amounts.concat());
        for ((step, name, tone, corner), amounts) in kinds.into_iter().zip(&amounts) {
            let highest = peak(amounts);
            if amounts[highest] > 0.0 {
                let at = self.terms.calendar(now, highest as f64);
                plot.series.push(self.line(now, step, 1, tone));
                plot.marks
                    .push(Mark::label(at, amounts[highest], name.into(), tone, corner));
            }
        }
        let total = self.results.total_revenue;
        let title = match 100.0 * amounts[0].iter().sum::<f64>() / now.value(total) {
            share if share.is_nan() => "Nothing is sold".into(),
            0.0 => say!(now, "All {total} of revenue is on demand"),
            share => say!(
                now,
                "Contracts bring {} of the {total} of revenue",
                percent(share)
            ),
        };
        let mut blocks = vec![Block::Plot(plot)];
        blocks.extend(self.revenue_by_contract(now));
        Section::half(title, blocks)
    }

    /// What a contract earns each month: its share of its batch's contract revenue.
    pub fn earned_by(&self, now: &Evaluation, contract: &super::Contract) -> Vec<f64> {
        let mut bills = now.months(contract.billed);
        let Some(batch) = self.batch_of(now, contract) else {
            return vec![0.0; bills.len()];
        };
        let (earned, billed) = (now.months(batch.contract_revenue), now.months(batch.billed));
        for (month, bill) in bills
            .iter_mut()
            .enumerate()
            .filter(|(_, bill)| **bill > 0.0)
        {
            *bill *= earned[month] / billed[month];
        }
        bills
    }

    /// Nothing, with fewer than two contracts, when the chart says it all.
    fn revenue_by_contract(&self, now: &Evaluation) -> Option<Block> {
        let row = |contract: &super::Contract| {
            let ends = self.terms.date(now, now.value(contract.last_month));
            let earned: f64 = self.earned_by(now, contract).iter().sum();
            vec![
                now.row_title(contract.inputs.row).as_str().into(),
                ends,
                figure(earned, Unit::Money),
            ]
        };
        let rows = Vec::from_iter(self.contracts_in(now).iter().map(row));
        (rows.len() > 1).then(|| {
            Block::Table(Table {
                header: words(&["Contract", "Ends", "Revenue in the plan"]),
                rows,
            })
        })
    }

    pub(super) fn debt_chart(&self, now: &Evaluation) -> Section {
        let kinds = [
            (
                self.balance_sheet.hardware,
                "Hardware at book value",
                Tone::Muted,
                Corner::AboveRight,
            ),
            (self.business.debt, "Debt", Tone::Accent, Corner::BelowLeft),
        ];
        let amounts = kinds.map(|(step, ..)| now.months(step));
        let mut plot = self.plot(now, "Debt and hardware", Unit::Money, &amounts.concat());
        for ((step, name, tone, corner), amounts) in kinds.into_iter().zip(&amounts) {
            let month = (peak(amounts) + amounts.len() / 5).min(amounts.len() - 1);
            let at = self.terms.calendar(now, month as f64);
            plot.series.push(self.line(now, step, 0, tone));
            plot.marks
                .push(Mark::label(at, amounts[month], name.into(), tone, corner));
        }
        let paid_off = amounts[1]
            .iter()
            .rposition(|debt| *debt >= HALF_A_CENT)
            .unwrap_or(0)
            + 1;
        let title = say!(
            now,
            "Debt peaks at {self.results.peak_debt}, and is paid off in {}",
            self.terms.date(now, paid_off as f64)
        );
        Section::half(title, vec![Block::Plot(plot)])
    }

    /// Nothing, if every loan is paid off by its schedule.
    pub(super) fn lump_sum_table(&self, now: &Evaluation) -> Option<Section> {
        let rows = Vec::from_iter(self.lump_sums(now).into_iter().map(|it| {
            let tone = if it.amount > it.available {
                Tone::Bad
            } else {
                Tone::Plain
            };
            let [amount, available] =
                [it.amount, it.available].map(|money| figure(money, Unit::Money));
            vec![
                it.batch,
                self.terms.date(now, it.month),
                amount.toned(tone),
                available,
            ]
        }));
        let header = words(&["Loan", "Due", "Lump sum", "That quarter’s cash"]);
        let note = "That cash is before the quarter’s interest and principal, and before any sale of hardware.";
        (!rows.is_empty()).then(|| {
            let blocks = vec![
                Block::Table(Table { header, rows }),
                Block::Note(note.into()),
            ];
            Section::half("Lump sums, which cover leaves out".into(), blocks)
        })
    }
}
