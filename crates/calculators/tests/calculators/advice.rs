//! Follows each piece of advice as a reader would, from the figure in its sentence.

use formula::{Content, Evaluation, Text, Unit};
use model::report::{Advice, Block, Change, overview, verdict};
use model::scenario::{Scenario, Source};
use proptest::prelude::*;
use testing::*;

/// The number that a reader sees in place of `value`, if the words show it.
fn as_printed(words: &Text, value: f64) -> Option<f64> {
    let is_it = |span: &&formula::Span| matches!(&span.content, Content::Figure(figure) if figure.value == Some(value));
    let printed = written(&Text(vec![words.0.iter().find(is_it)?.clone()]));
    Some(printed.replace(['$', ',', '%'], "").parse().unwrap())
}

fn followed(scenario: &Scenario, change: Change) -> Evaluation<'static> {
    let mut followed = scenario.clone();
    followed
        .edit(change.input, change.value, Source::Typed, &[])
        .unwrap();
    followed.evaluate()
}

fn assert_pays(scenario: &Scenario, change: Change, words: &Text, is_for_today_only: bool) {
    let (calculator, said) = (scenario.calculator, written(words));
    let value = as_printed(words, change.value).expect(&said);
    let then = followed(scenario, Change { value, ..change });
    assert!(then.value(calculator.decision) >= 0.005, "{said}");
    if let Some(npv) = calculator.npv().filter(|_| !is_for_today_only) {
        assert!(then.value(npv) > 0.0, "{said}");
        assert_eq!(
            verdict(calculator, &then).changes,
            [],
            "it is advised again: {said}"
        );
    }
}

fn advice(scenario: &Scenario) -> Vec<Advice> {
    let sections = overview(scenario.calculator, &scenario.evaluate());
    let blocks = sections.into_iter().flat_map(|section| section.blocks);
    blocks
        .flat_map(|block| {
            if let Block::Advice(steps) = block {
                steps
            } else {
                Vec::new()
            }
        })
        .collect()
}

/// Gives how many pieces of advice it followed.
fn follow_all(scenario: &Scenario) -> usize {
    let (calculator, now) = (scenario.calculator, scenario.evaluate());
    let verdict = verdict(calculator, &now);
    for &change in &verdict.changes {
        let is_it = |span: &&formula::Span| matches!(&span.content, Content::Figure(figure) if figure.value == Some(change.value));
        let after_it = verdict
            .detail
            .0
            .iter()
            .skip_while(|span| !is_it(span))
            .nth(1)
            .unwrap();
        let is_for_today_only =
            written(&Text(vec![after_it.clone()])).contains("today’s rates only");
        assert_pays(scenario, change, &verdict.detail, is_for_today_only);
    }
    let steps: Vec<_> = advice(scenario)
        .into_iter()
        .filter_map(|step| Some((*step.changes.first()?, step.words)))
        .collect();
    for (change, words) in &steps {
        let said = written(words);
        if !said.contains("would earn") {
            assert_pays(
                scenario,
                *change,
                words,
                said.contains("at today’s prices only"),
            );
            continue;
        }
        let money = words.0.iter().find_map(|span| match &span.content {
            Content::Figure(figure) if figure.unit == Unit::Money => figure.value,
            _ => None,
        });
        let after = followed(scenario, *change).value(calculator.decision);
        assert!(
            is_close(Some(after - now.value(calculator.decision)), money),
            "{said}"
        );
        assert!(!said.contains("make it pay") || after > 0.0, "{said}");
        assert!(!said.contains("short") || after < 0.0, "{said}");
    }
    verdict.changes.len() + steps.len()
}

#[test]
fn the_examples_give_advice_that_works() {
    assert_eq!(follow_all(&scenario("ladder", &[])), 6);
    assert_eq!(
        follow_all(&scenario("ladder", &[("slices", 7.0), ("rate", 0.2)])),
        6
    );
    assert_eq!(follow_all(&scenario("fee", &[("fee", 4000.0)])), 1);
    assert_eq!(follow_all(&scenario("inference", &[])), 1);
}

#[test]
fn batch_advice_takes_in_falling_prices_or_says_that_it_does_not() {
    let batch = |values| {
        advice(&scenario("inference", values))
            .into_iter()
            .find(|step| !step.changes.is_empty())
            .unwrap()
    };
    // At half price, 18.8% less 3.6% takes 30.4% more of the day, which is 7.296 hours.
    assert_eq!(batch(&[("price_change", 0.0)]).changes[0].value, 7.3);
    assert!(
        written(&batch(&[]).words).ends_with(
            "a day, if the work exists. That alone makes it pay at today’s prices only."
        )
    );
    assert!(batch(&[("price_change", -10.0)]).changes[0].value > 8.5);
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn all_advice_works_when_followed(scenario in scenarios(false)) {
        follow_all(&scenario);
    }
}
