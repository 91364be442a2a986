use calculators::plan::PLAN;
use calculators::plan::editing::Sheet;
use calculators::plan::solvers::{Answer, Question, questions};
use model::scenario::Scenario;
use testing::{get, number, plans, scenario, written};

fn renewed(scenario: &Scenario, contract: usize, rate: f64) -> Scenario {
    let mut sheet = Sheet {
        scenario: scenario.clone(),
        texts: Vec::new(),
    };
    sheet.renew(contract, rate).unwrap();
    sheet.scenario
}

#[test]
fn each_answer_works_and_the_next_figure_does_not() {
    let mut found = [0; 3];
    let cases = plans::cases().into_iter().map(|case| case.scenario);
    for scenario in cases.chain(plans::seeded(2, 2, 8)) {
        let now = scenario.evaluate();
        for question in questions(&now) {
            let works = |value: f64| match question {
                Question::RenewalForCovenant(index) => {
                    get(&renewed(&scenario, index, value).evaluate(), "breach_month").is_none()
                }
                Question::RenewalForValue(index) => {
                    number(&renewed(&scenario, index, value).evaluate(), "npv") > 0.0
                }
                _ => {
                    let shares = Vec::from_iter(
                        question
                            .shares(&now)
                            .into_iter()
                            .map(|share| (share, value)),
                    );
                    get(&now.with(&shares), "breach_month").is_none()
                }
            };
            let is_a_rate = matches!(
                question,
                Question::RenewalForCovenant(_) | Question::RenewalForValue(_)
            );
            let (best, step) = if is_a_rate {
                (0.0, -0.01)
            } else {
                (100.0, 0.1)
            };
            match question.answer(&scenario).value {
                Some(value) => {
                    assert!(
                        works(value) && (value == best || !works(value + step)),
                        "{question:?} {value}"
                    );
                    found[usize::from(is_a_rate)] += usize::from(value != best);
                }
                None => {
                    assert!(
                        ![0.0, 1.0, 5.0, 30.0, 100.0].into_iter().any(works),
                        "{question:?}"
                    );
                    found[2] += 1;
                }
            }
        }
    }
    assert!(found.iter().all(|count| *count >= 5), "{found:?}");
}

#[test]
fn a_renewal_follows_its_contract_to_the_end_of_the_batch_and_is_not_offered_twice() {
    let case = &plans::cases()[2].scenario;
    let mut before = case
        .clone()
        .with_examples([(PLAN.0.terms.contracts, 1.0)].into_iter());
    before.name_row(PLAN.0.contracts[0].inputs.row.handle, "Acme".into());
    let after = renewed(&before, 0, 1.8);
    assert_eq!(after.values(), case.values());
    assert_eq!(
        after.row_title(PLAN.0.contracts[1].inputs.row.handle),
        "Contract 2 (Acme, renewed)"
    );
    assert_eq!(
        questions(&after.evaluate()),
        [
            Question::BorrowingAlike,
            Question::Borrowing(0),
            Question::Borrowing(1)
        ]
    );
}

#[test]
fn a_full_plan_is_still_told_its_rates() {
    let (few, full) = (
        scenario("plan", &[]),
        scenario("plan", &[("contracts", 12.0)]),
    );
    // The other eleven are over before the plan begins, and so change nothing.
    let past = PLAN.0.contracts[1..]
        .iter()
        .map(|it| (it.inputs.start, -50.0));
    let question = Question::RenewalForCovenant(0);
    let answer = question.answer(&few);
    assert_eq!(question.answer(&full.with_examples(past)), answer);
    assert!(
        written(&answer.words(&few))
            .ends_with("a GPU-hour is the lowest rate that keeps the covenant.")
    );
}

#[test]
fn no_rate_mends_a_breach_that_comes_before_the_renewal() {
    let early = scenario("plan", &[("contract1_rate", 1.0)]);
    let answer = Question::RenewalForCovenant(0).answer(&early);
    assert_eq!(
        written(&answer.words(&early)),
        "No rate keeps the covenant, which is broken before the renewal begins."
    );
}

#[test]
fn only_a_figure_that_someone_would_try_is_offered() {
    let now = scenario("plan", &[]).evaluate();
    let offered = |questions: [Question; 2], values: [Option<f64>; 2]| {
        let all = [0, 1].map(|at| Answer {
            question: questions[at],
            value: values[at],
        });
        all.each_ref().map(|answer| answer.worth_trying(&all, &now))
    };
    // Power and space are 1.4 kW × (1.3 × $0.09 + $160 / 730), or $0.47 a GPU-hour.
    let renewal = [
        Question::RenewalForCovenant(0),
        Question::RenewalForValue(0),
    ];
    assert_eq!(offered(renewal, [Some(1.7), Some(0.9)]), [Some(1.7), None]);
    assert_eq!(offered(renewal, [None, Some(0.47)]), [None, None]);
    assert_eq!(offered(renewal, [None, Some(0.48)]), [None, Some(0.48)]);
    let shares = [Question::BorrowingAlike, Question::Borrowing(0)];
    assert_eq!(offered(shares, [Some(0.0), Some(55.0)]), [None, Some(55.0)]);
    assert_eq!(offered(shares, [Some(70.0), None]), [None, None]);
}
