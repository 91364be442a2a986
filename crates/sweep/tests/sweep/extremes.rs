//! Every input at its limits, through all that the view shows.

use std::time::Instant;

use model::Calculator;
use model::analysis::sampling::Samples;
use model::analysis::sensitivity::usual_range;
use model::report::sensitivity::tornadoes;
use model::scenario::{Scenario, Source};
use model::whatif::Chance;
use model::whatif::{Choice, Settings, Shown, Side};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sweep::contour;
use sweep::job::Job;
use sweep::picture::Scale;
use sweep::subject::Subject;

use crate::{Patient, map, words};

/// Each pick leaves an input alone, takes it to a limit, or gives it a range.
fn scenario(calculator: &'static Calculator, picks: &[u8]) -> Scenario {
    let mut scenario = Scenario::new(calculator);
    for (input, pick) in calculator.model.inputs.iter().zip(picks) {
        let value = [input.lowest(), input.max]
            .get(usize::from(*pick))
            .copied()
            .unwrap_or(input.default);
        scenario.set(input.handle, value, Source::Typed).unwrap();
        if pick % 3 == 1 {
            _ = scenario.set_range(input.handle, Some(usual_range(input, value)));
        }
    }
    scenario
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn all_is_finite_and_the_cursor_can_be_adopted(which in 0..4usize, z in 0..60usize, picks in prop::collection::vec(0..8u8, 60)) {
        let scenario = scenario(testing::of_one_fleet()[which], &picks);
        let all = Shown::all(scenario.calculator);
        let options = [("z".into(), all.get(z).unwrap_or(&Shown::Chance).name().id.into()), ("grid".into(), "5".into())];
        let (settings, samples) = (Settings::read(&scenario, &options).0, Samples::draw(&scenario, 20));
        prop_assert_ne!(settings.x.input, settings.y.input);
        for input in scenario.entries().map(|(input, _)| input.handle).filter(|input| scenario.evaluate().is_lever(*input)) {
            prop_assert!(Side::usual(&scenario, input).checked(&scenario).is_ok(), "{}", scenario.input(input).id);
        }
        let chance = Chance::new(&scenario, &settings, &samples);
        let tornado = tornadoes(&scenario);

        let subject = Subject { job: Job::new(&scenario, &settings, &samples), shown: settings.shown, scenario };
        let map = map(&subject.job, Choice::Cpu);
        let scale = Scale::new(&map, subject.shown, subject.level());
        prop_assert_eq!(scale.paint(&map).1.len(), 5 * 5 * 4);
        let labels = subject.labels(&map, &contour::zero_line(&map));
        let table = pollster::block_on(subject.table(&Patient(Instant::now())));
        let shown = format!("{chance:?} {tornado:?} {scale:?} {labels:?} {table:?} {}", words(&subject.title(&map)));
        prop_assert!(!shown.contains("NaN") && !shown.contains("inf)") && !shown.contains("inf,"), "{shown}");

        for corner in [[0.0, 0.0], [1.0, 1.0]] {
            for (side, value) in [settings.x, settings.y].into_iter().zip(subject.nearest(corner)) {
                prop_assert!(subject.scenario.input(side.input).check(value).is_ok());
            }
        }
    }
}
