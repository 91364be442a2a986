//! The verdict: what the plan is worth, the cash to raise, and any breach.

use formula::{Evaluation, InputRef, PartialRef, Text, Tone, Unit, figure, say, text};
use model::report::{
    Block, Explanation, Finding, HALF_A_CENT, KeyFigure, Section, Sign, key_figure,
};
use model::scenario::Scenario;
use model::{Calculator, Risk, Story};

use super::Plan;

impl Plan {
    /// The verdict is this and the next three, each of which a workbook chooses by formula.
    pub const SUBJECT: &str = "The plan ";

    pub fn value_in_words(&self, now: &Evaluation, sign: Sign) -> Text {
        let npv = self.results.equity.npv;
        match sign {
            Sign::Gain => say!(now, "is worth {npv}"),
            Sign::Even => "just breaks even".into(),
            Sign::Loss => say!(now, "loses {|npv|}"),
        }
    }

    pub fn cash_in_words(&self, now: &Evaluation, needs_any: bool) -> Text {
        match needs_any {
            true => say!(now, "* and needs {self.results.peak_cash} in cash*"),
            false => text!("* and needs no cash*"),
        }
    }

    pub fn breach_in_words(sign: Sign, when: Text) -> Text {
        let joint = if sign == Sign::Gain {
            ", but "
        } else {
            ". It also "
        };
        text!(
            "*{joint}*{}",
            text!("breaks its covenant in {when}").toned(Tone::Bad)
        )
    }

    /// Nothing, unless debt alone turns the answer over.
    fn without_debt(&self, now: &Evaluation) -> Option<Text> {
        let (npv, batches) = (self.results.equity.npv, self.batches_in(now));
        let no_loans = batches
            .iter()
            .map(|batch| (batch.inputs.loan.debt_share, 0.0));
        let then = now.with(&Vec::from_iter(no_loans));
        let words = match (Sign::of(now.value(npv)), Sign::of(then.value(npv))) {
            (Sign::Gain, Sign::Loss) => say!(
                then,
                "It pays only because of its debt: without that it loses {|npv|}."
            ),
            (Sign::Loss, Sign::Gain) => say!(
                then,
                "It loses only because of its debt: without that it is worth {npv}."
            ),
            _ => return None,
        };
        Some(words.detached())
    }

    fn lump_sums_beyond_reach(&self, now: &Evaluation) -> Option<Text> {
        let mut lump_sums = self.lump_sums(now);
        lump_sums.retain(|lump_sum| lump_sum.amount > lump_sum.available);
        let each = lump_sums.iter().map(|it| {
            text!(
                "{} in {} for {it.batch}",
                figure(it.amount, Unit::Money),
                self.terms.date(now, it.month)
            )
        });
        let list = Text::list(each.collect());
        match lump_sums.len() {
            0 => None,
            1 => Some(text!(
                "A lump sum is more than its quarter’s cash for debt service: {list}."
            )),
            _ => Some(text!(
                "Lump sums are more than their quarters’ cash for debt service: {list}."
            )),
        }
    }
}

impl Story for Plan {
    fn finding(&self, now: &Evaluation, sign: Sign) -> Finding {
        let needs_cash = now.value(self.results.peak_cash) >= HALF_A_CENT;
        let breach = now.get(self.covenant.breach_month);
        let breach = breach.map(|month| Plan::breach_in_words(sign, self.terms.date(now, month)));
        let answer = self
            .value_in_words(now, sign)
            .and(self.cash_in_words(now, needs_cash));
        Finding::new(Plan::SUBJECT, answer.and(breach.unwrap_or_default()), "")
    }

    fn explanation(&self, _: &Calculator, now: &Evaluation) -> Explanation {
        let basis = say!(
            now,
            "Its value is the owners’ cash over {self.months}, after tax and debt, discounted at {self.terms.capital_rate} a year."
        );
        let caveats = [self.lump_sums_beyond_reach(now), self.without_debt(now)];
        let caveats = Text::sentences(caveats.into_iter().flatten().collect());
        Explanation {
            caveat: (!caveats.is_empty()).then_some(caveats),
            words: basis,
            remedies: Vec::new(),
        }
    }

    fn main_chart(&self, now: &Evaluation) -> Section {
        self.cover_chart(now)
            .unwrap_or_else(|| self.cash_chart(now))
    }

    fn overview(&self, _: &Calculator, now: &Evaluation) -> Vec<Section> {
        let left_out = Section::half(
            "What is left out".into(),
            vec![Block::Paragraph(self.left_out(now))],
        );
        let sections = [
            self.cover_chart(now),
            Some(self.cash_chart(now)),
            Some(self.revenue_chart(now)),
            Some(self.debt_chart(now)).filter(|_| now.is_set(self.results.peak_debt)),
            self.lump_sum_table(now),
            Some(left_out),
        ];
        sections.into_iter().flatten().collect()
    }

    fn left_out(&self, _: &Evaluation) -> Text {
        "It leaves out working capital, fees on loans, sales tax, and any country’s own tax rules."
            .into()
    }

    fn further_figures(&self) -> Vec<PartialRef> {
        vec![self.results.project.npv.into(), self.results.project.irr]
    }

    fn key_figure(&self, _: &Calculator, now: &Evaluation, handle: PartialRef) -> KeyFigure {
        let mut key = key_figure(now, handle);
        if handle == self.covenant.min_cover
            && let Some((month, cover)) = self.lowest_cover(now)
        {
            key.label = text!("{} cover", self.lowest_of(now));
            key.value = key.value.styled(self.style_of(now, cover)).and("×".into());
            key.remark = text!(
                "in {}; the covenant is {}",
                self.terms.date(now, month),
                self.covenant_in_words(now)
            );
        }
        key
    }

    fn is_a_main_guess(&self, input: InputRef) -> bool {
        let of_a_batch = self.batches.iter().map(|batch| batch.inputs);
        let mut main = of_a_batch.flat_map(|it| [it.price_per_gpu, it.rate, it.billable]);
        main.any(|known| known == input)
            || self.contracts.iter().any(|it| it.inputs.rate == input)
            || [
                self.terms.overhead,
                self.terms.space_per_kw,
                self.terms.power_price,
            ]
            .contains(&input)
    }

    fn risk(&self) -> Option<Risk> {
        Some(Risk {
            id: "breach_chance",
            label: "Chance of a breach",
            result: self.covenant.min_cover,
            limit: self.terms.covenant,
            shortfall: self.covenant.shortfall,
            name: "Covenant",
            sides: ["In breach", "Kept"],
        })
    }

    fn basis(&self) -> &'static str {
        "after tax and debt unless marked"
    }

    fn meaning(&self, scenario: &Scenario, input: InputRef) -> Option<Text> {
        self.month_or_batch(scenario, input)
    }

    fn solved(&self, scenario: &Scenario) -> Option<Section> {
        super::solvers::for_the_memo(scenario)
    }
}
