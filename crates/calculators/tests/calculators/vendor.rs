//! What a tool's vendor shows: use before and after, and idle hours freed.

use calculators::fee::FEE;
use model::measures::{GpuShares, Measures, Provenance};
use model::report::verdict;
use testing::*;

#[test]
fn freed_idle_hours_add_to_the_estimate_only() {
    let gain = |estimated| {
        let values = [
            ("estimated", estimated),
            ("idle_share", 25.0),
            ("reclaimed", 40.0),
        ];
        number(&scenario("fee", &values).evaluate(), "gain")
    };
    // Failures give 80% × 50% × 12% × 23/24, which is 4.6 points.
    assert_near(gain(1.0), 4.6 + 10.0, 1e-9);
    assert_near(gain(0.0), 10.0, 1e-9);
}

#[test]
fn before_and_after_are_told_only_when_known_and_possible() {
    let told = |utilization| {
        let fee = scenario("fee", &[("utilization", utilization)]);
        let now = fee.evaluate();
        let detail = written(&verdict(fee.calculator, &now).detail);
        let change = detail
            .split_once("Useful hours ")
            .map(|(_, rest)| rest.to_owned());
        (
            change,
            now.notices()
                .map(|notice| written(&notice))
                .collect::<String>(),
        )
    };
    assert_eq!(told(0.0), (None, String::new()));
    assert_eq!(
        told(55.0),
        (Some("go from 55% to 65%.".into()), String::new())
    );
    assert_eq!(
        told(90.0),
        (Some("go from 90% to 100%.".into()), String::new())
    );
    let too_much = "A gain of 10 points is more than the 5% of paid hours that are not yet useful. \
        No tool can recover that much.";
    assert_eq!(told(95.0), (None, too_much.into()));
}

#[test]
fn an_import_gives_idle_hours_as_allocated_less_duty() {
    let idle = |allocated, duty| {
        let gpus = GpuShares {
            count: 8.0,
            allocated,
            busy: Some(20.0),
            duty,
            sm_active: None,
            from: Provenance::default(),
        };
        let measures = Measures {
            gpus: Some(gpus),
            ..Measures::default()
        };
        let pairing = calculators::pair(&scenario("fee", &[]), &measures);
        let input = FEE.0.idle_share;
        pairing.changes(input).then(|| pairing.value(input))
    };
    assert_eq!(idle(Some(80.0), Some(55.0)), Some(25.0));
    assert_eq!(idle(Some(50.0), Some(55.0)), Some(0.0));
    assert_eq!(idle(None, Some(55.0)), None);
}

#[test]
fn more_hours_useful_and_idle_than_there_are_get_a_notice() {
    let notices = |idle_share| {
        let values = [
            ("estimated", 1.0),
            ("utilization", 50.0),
            ("idle_share", idle_share),
        ];
        let now = scenario("fee", &values).evaluate();
        Vec::from_iter(now.notices().map(|notice| written(&notice)))
    };
    assert!(notices(50.0).is_empty());
    assert_eq!(
        notices(70.0),
        ["50% of paid hours useful and 70% held but idle is more than every hour."]
    );
}
