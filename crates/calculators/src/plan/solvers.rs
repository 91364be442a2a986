//! The lowest rates at which a contract can be renewed, and the most that can be borrowed.
//!
//! Each takes dozens of runs of the months, so each is a [`Question`] that a page can ask in turn.

use std::sync::LazyLock;

use formula::{Builder, Evaluation, InputRef, Model, Probe, Style, Text, Tone, Unit, figure, text};
use model::parts::HOURS_A_MONTH;
use model::report::{Block, HALF_A_CENT, Section};
use model::scenario::Scenario;

use super::{Batch, Contract, MOST_CONTRACTS, PLAN, Plan};

/// A renewal is tried in a row of its own, which even a full plan must have room for.
static ROOMY: LazyLock<(Plan, Model)> = LazyLock::new(|| {
    let mut builder = Builder::default();
    let plan = Plan::declare(&mut builder, MOST_CONTRACTS + 1);
    (plan, builder.finish())
});

/// Trial rates rise by short strides up to this many times the usual rate, and then by long ones.
const PLAUSIBLE: f64 = 10.0;
const SHORT_STRIDE: f64 = 1.5;
const LONG_STRIDE: f64 = 100.0;
/// Answers are whole cents, and tenths of a point.
const CENTS: f64 = 100.0;
const TENTHS: f64 = 10.0;
const IN_THE_MEMO: usize = 3;

/// Each holds a position among the plan's rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    RenewalForCovenant(usize),
    RenewalForValue(usize),
    Borrowing(usize),
    /// The same share for every batch.
    BorrowingAlike,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub question: Question,
    /// A rate, or a share in %. Nothing, if none will do.
    pub value: Option<f64>,
}

/// What it takes to follow a contract to its batch's end.
pub struct Renewal {
    pub batch: f64,
    pub gpus: f64,
    pub start: f64,
    pub months: f64,
}

impl Plan {
    /// Nothing, if the contract lasts as long as its batch, or another already takes over its GPUs.
    pub fn renewal_of(&self, now: &Evaluation, contract: &Contract) -> Option<Renewal> {
        let start = (now.value(contract.last_month) + 1.0).max(1.0);
        let [batch, gpus] = [contract.inputs.batch, contract.inputs.gpus].map(|it| now.value(it));
        let months = now.value(self.batch_of(now, contract)?.last_month) - start + 1.0;
        let takes_over = |other: &Contract| {
            let it = other.inputs;
            [it.batch, it.gpus].map(|input| now.value(input)) == [batch, gpus]
                && (now.value(contract.last_month) + 1.0..=start).contains(&now.value(it.start))
        };
        let is_open = months >= 1.0 && !self.contracts_in(now).iter().any(takes_over);
        is_open.then_some(Renewal {
            batch,
            gpus,
            start,
            months,
        })
    }
}

impl Renewal {
    /// The inputs of the row that holds it, but for its rate.
    pub fn in_row(&self, row: &Contract) -> [(InputRef, f64); 5] {
        let it = row.inputs;
        [
            (it.batch, self.batch),
            (it.gpus, self.gpus),
            (it.start, self.start),
            (it.months, self.months),
            (it.prepaid, 0.0),
        ]
    }
}

/// All that there is to ask of a plan, a contract's two questions side by side.
pub fn questions(now: &Evaluation) -> Vec<Question> {
    let plan = &PLAN.0;
    let has_debt = now.get(plan.covenant.min_cover).is_some();
    let mut questions = Vec::new();
    for (index, contract) in plan.contracts_in(now).iter().enumerate() {
        if plan.renewal_of(now, contract).is_some() {
            questions.extend(has_debt.then_some(Question::RenewalForCovenant(index)));
            questions.push(Question::RenewalForValue(index));
        }
    }
    let batches = plan.batches_in(now).len();
    questions.extend((batches > 1).then_some(Question::BorrowingAlike));
    questions.extend((0..batches).map(Question::Borrowing));
    questions
}

impl Question {
    /// Its page hook, such as `contract1_covenant_rate`.
    pub fn id(self) -> String {
        let plan = &PLAN.0;
        match self {
            Self::RenewalForCovenant(index) => {
                [plan.contracts[index].inputs.row.id, "_covenant_rate"].concat()
            }
            Self::RenewalForValue(index) => {
                [plan.contracts[index].inputs.row.id, "_npv_rate"].concat()
            }
            Self::Borrowing(index) => [plan.batches[index].inputs.row.id, "_debt_share"].concat(),
            Self::BorrowingAlike => "debt_share".into(),
        }
    }

    pub fn answer(self, scenario: &Scenario) -> Answer {
        let value = match self {
            Self::RenewalForCovenant(index) | Self::RenewalForValue(index) => {
                self.lowest_rate(scenario, index)
            }
            Self::Borrowing(_) | Self::BorrowingAlike => {
                let now = scenario.evaluate();
                largest_share(&now, &self.shares(&now))
            }
        };
        Answer {
            question: self,
            value,
        }
    }

    /// The shares borrowed that it is about.
    pub fn shares(self, now: &Evaluation) -> Vec<InputRef> {
        let batches = PLAN.0.batches_in(now);
        let asked = match self {
            Self::Borrowing(index) => &batches[index..=index],
            _ => batches,
        };
        Vec::from_iter(
            asked
                .iter()
                .map(|batch: &Batch| batch.inputs.loan.debt_share),
        )
    }

    fn lowest_rate(self, scenario: &Scenario, index: usize) -> Option<f64> {
        let (plan, model) = &*ROOMY;
        let mut values = scenario.values();
        values.extend(
            model.inputs[values.len()..]
                .iter()
                .map(|input| input.default),
        );
        let now = model.evaluate(&values);
        let (contract, count) = (&plan.contracts[index], plan.contracts_in(&now).len());
        let row = &plan.contracts[count];
        let mut changes = plan.renewal_of(&now, contract)?.in_row(row).to_vec();
        changes.push((plan.terms.contracts, count as f64 + 1.0));
        let then = now.with(&changes);

        let on_demand = now.value(plan.batch_of(&now, contract)?.inputs.rate);
        let usual = now.value(contract.inputs.rate).max(on_demand).max(1.0);
        let furthest = model[row.inputs.rate].max;
        let stride = |rate: f64| {
            if rate < PLAUSIBLE * usual {
                SHORT_STRIDE
            } else {
                LONG_STRIDE
            }
        };
        let rising = std::iter::successors(Some(usual / 8.0), |&rate| Some(rate * stride(rate)));
        let rising = rising
            .take_while(|rate| *rate <= furthest)
            .map(|rate| (rate * CENTS).round());
        let trials = [0.0].into_iter().chain(rising);
        let cents = match self {
            Self::RenewalForCovenant(_) => {
                let mut shortfall = then.probe(&[row.inputs.rate], plan.covenant.shortfall);
                first_that_works(trials, |cents| keeps(&mut shortfall, &[cents / CENTS]))
            }
            _ => {
                let mut npv = then.probe(&[row.inputs.rate], plan.results.equity.npv);
                first_that_works(trials, |cents| {
                    npv.at(&[cents / CENTS]) >= Some(HALF_A_CENT)
                })
            }
        };
        Some(cents? / CENTS)
    }
}

fn keeps(shortfall: &mut Probe, values: &[f64]) -> bool {
    shortfall
        .at(values)
        .is_some_and(|shortfall| shortfall <= 0.0)
}

fn largest_share(now: &Evaluation, shares: &[InputRef]) -> Option<f64> {
    let mut shortfall = now.probe(shares, PLAN.0.covenant.shortfall);
    let trials = (0..=20).rev().map(|step| f64::from(step) * 5.0 * TENTHS);
    let works = |tenths: f64| keeps(&mut shortfall, &vec![tenths / TENTHS; shares.len()]);
    Some(first_that_works(trials, works)? / TENTHS)
}

/// The first whole number that works, on the way through `trials`. It walks before it halves, since
/// tax and lump sums can turn an answer over more than once.
fn first_that_works(
    trials: impl Iterator<Item = f64>,
    mut works: impl FnMut(f64) -> bool,
) -> Option<f64> {
    let mut failed = None;
    for trial in trials {
        if !works(trial) {
            failed = Some(trial);
            continue;
        }
        let (mut good, mut bad) = (trial, failed.unwrap_or(trial));
        while (good - bad).abs() > 1.0 {
            let middle = good.midpoint(bad).floor();
            *(if works(middle) { &mut good } else { &mut bad }) = middle;
        }
        return Some(good);
    }
    None
}

impl Answer {
    /// What it is about, such as a contract's renewal. Answers that share it stand together.
    pub fn subject(&self, scenario: &Scenario, now: &Evaluation) -> Text {
        let plan = &PLAN.0;
        let (Question::RenewalForCovenant(index) | Question::RenewalForValue(index)) =
            self.question
        else {
            return "The most that can be borrowed within the covenant".into();
        };
        let contract = &plan.contracts[index];
        let title = scenario.row_title(contract.inputs.row.handle);
        let Some(Renewal {
            gpus,
            start,
            months,
            ..
        }) = plan.renewal_of(now, contract)
        else {
            return title.as_str().into();
        };
        let [from, to] = [start, start + months - 1.0].map(|month| plan.terms.date(now, month));
        text!(
            "{title}, renewed for its {} GPUs from {from} to {to}",
            figure(gpus, Unit::Count)
        )
    }

    /// That one batch cannot mend the others' breach adds nothing to the answer for all alike.
    pub fn is_worth_saying(&self) -> bool {
        self.value.is_some() || !matches!(self.question, Question::Borrowing(_))
    }

    /// Its figure, if anyone would try it. A renewal must meet both goals where it can, and pay for
    /// its GPUs' power and space.
    pub fn worth_trying(&self, all: &[Answer], now: &Evaluation) -> Option<f64> {
        let (plan, value) = (&PLAN.0, self.value.filter(|value| *value > 0.0)?);
        let (index, other) = match self.question {
            Question::RenewalForCovenant(index) => (index, Question::RenewalForValue(index)),
            Question::RenewalForValue(index) => (index, Question::RenewalForCovenant(index)),
            question => {
                let is_new = |share: &InputRef| (now.value(*share) - value).abs() > 1e-9;
                return question.shares(now).iter().any(is_new).then_some(value);
            }
        };
        let is_outbid = all
            .iter()
            .any(|it| it.question == other && it.value > self.value);
        let kw = now.value(
            plan.batch_of(now, &plan.contracts[index])?
                .inputs
                .kw_per_gpu,
        );
        let pays_its_way = value * HOURS_A_MONTH > kw * now.value(plan.cost_per_kw);
        (pays_its_way && !is_outbid).then_some(value)
    }

    pub fn words(&self, scenario: &Scenario) -> Text {
        let exact = |value: f64, unit| figure(value, unit).styled(Style::Exact).toned(Tone::Strong);
        let rate = |goal: &str| match self.value {
            None => text!("*No rate* {goal}."),
            Some(0.0) => text!("*Any rate* {goal}."),
            Some(rate) => text!(
                "{} a GPU-hour is the lowest rate that {goal}.",
                exact(rate, Unit::Price)
            ),
        };
        let share = |whose: &str| match self.value {
            None => text!("{whose}: *no share,* since the other loans break it."),
            Some(0.0) => text!("{whose}: *nothing,* since any loan breaks it."),
            Some(share) => text!("{whose}: {} of the cost.", exact(share, Unit::Percent)),
        };
        match self.question {
            Question::RenewalForCovenant(index) if breaks_before_the_renewal(scenario, index) => {
                rate("keeps the covenant, which is broken before the renewal begins")
            }
            Question::RenewalForCovenant(_) => rate("keeps the covenant"),
            Question::RenewalForValue(_) => rate("keeps the plan’s value above zero"),
            Question::BorrowingAlike => share("Every batch alike"),
            Question::Borrowing(index) => {
                let title = scenario.row_title(PLAN.0.batches[index].inputs.row.handle);
                let is_alone = scenario[PLAN.0.terms.batches].value == 1.0;
                share(&[title.as_str(), if is_alone { "" } else { " alone" }].concat())
            }
        }
    }
}

fn breaks_before_the_renewal(scenario: &Scenario, contract: usize) -> bool {
    let (plan, now) = (&PLAN.0, scenario.evaluate());
    let last_month = now.value(plan.contracts[contract].last_month);
    now.get(plan.covenant.breach_month)
        .is_some_and(|month| month <= last_month)
}

/// The first few ways to keep the covenant. Nothing, for a plan with no debt to serve.
pub(super) fn for_the_memo(scenario: &Scenario) -> Option<Section> {
    let now = scenario.evaluate();
    now.get(PLAN.0.covenant.min_cover)?;
    let all = questions(&now);
    let renewals = all
        .iter()
        .filter(|it| matches!(it, Question::RenewalForCovenant(_)));
    let borrowing = all
        .iter()
        .find(|it| matches!(it, Question::BorrowingAlike | Question::Borrowing(_)));
    let lines = renewals.take(IN_THE_MEMO).chain(borrowing).map(|question| {
        let answer = question.answer(scenario);
        Block::Paragraph(text!(
            "{}. {}",
            answer.subject(scenario, &now),
            answer.words(scenario)
        ))
    });
    Some(Section::wide(
        "What keeps the covenant".into(),
        lines.collect(),
    ))
}
