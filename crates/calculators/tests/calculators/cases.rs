//! Worked cases whose outputs were computed outside this project.

use testing::*;

#[test]
fn every_case_holds_to_a_millionth() {
    let cases = cases();
    assert_eq!(cases.len(), 62);
    for case in cases {
        let now = case.scenario.evaluate();
        let unlisted = now
            .model
            .outputs()
            .filter(|step| case.outputs.iter().all(|(id, _)| id != step.id));
        let tested_apart = ["peak_cash", "best_gpus", "mixed_cost", "utilization_after"];
        assert!(
            unlisted
                .map(|step| step.id)
                .all(|id| tested_apart.contains(&id)),
            "{}",
            case.name
        );
        case.assert_holds();
    }
}

/// Their authors worked from rounded inputs, as `docs/formulas.md` says: 35,500 for 35,573 at most.
const FROM_ROUNDED_INPUTS: [(&str, &str); 7] = [
    ("cost_per_useful_hour", "7.62"),
    ("cost_per_useful_hour", "3.27"),
    ("owned_cost", "35500"),
    ("cost_per_mtok", "15.65"),
    ("cost_per_mtok", "2.25"),
    ("cost_per_mtok", "5.63"),
    ("peak_mtok", "63000"),
];

#[test]
fn every_published_figure_is_ours_to_its_last_digit() {
    let mut checked = 0;
    for case in cases() {
        for (id, printed) in &case.published {
            let want: f64 = printed.parse().unwrap();
            let last_digit = match printed.split_once('.') {
                Some((_, decimals)) => 0.1f64.powi(decimals.len() as i32),
                None => {
                    10f64.powi((printed.len() - printed.trim_end_matches('0').len()).min(3) as i32)
                }
            };
            let tolerance = match FROM_ROUNDED_INPUTS.contains(&(id, printed)) {
                true => 0.003 * want,
                false => last_digit / 2.0,
            };
            assert_near(number(&case.scenario.evaluate(), id), want, tolerance);
            checked += 1;
        }
    }
    assert_eq!(checked, 38);
}
