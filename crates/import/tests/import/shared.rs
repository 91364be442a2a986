//! Real and generated exports, whose results were computed outside this crate.

use serde_json::Value;

use crate::visit::{Numbers, import};

fn export(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/exports");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn every_export_ends_as_expected() {
    let expected = export("expected.json");
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    for (name, want) in expected.as_object().unwrap() {
        let mut visit = import(export(name));
        assert_eq!(
            visit.screen.stage.hook(),
            want["state"],
            "{name}: {}",
            visit.words()
        );
        if want["after_answer"].is_object() {
            visit = visit.answer(&[]);
        }
        if name.starts_with("generated/") {
            assert_eq!(visit.warnings(), [""; 0], "{name}");
        }
        for (id, want) in [&want["measures"], &want["after_answer"]]
            .into_iter()
            .filter_map(Value::as_object)
            .flatten()
        {
            let (got, want) = (visit.measure(id).expect(id), want.as_f64().unwrap());
            assert!(
                (got - want).abs() <= want * 1e-5,
                "{name}: {id} is {got}, not {want}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn exports_that_stop_say_why() {
    let notes = [
        ("generated/day-duty-by-series.json", "max by (UUID)"),
        (
            "generated/day-grafana-first-series.csv",
            "Series joined by time",
        ),
        ("generated/empty-result.json", "matched no series"),
        ("generated/error-too-many-points.json", "Use a larger step"),
        ("real/nvidia-smi-mig.csv", "split with MIG"),
        ("real/openmetrics-no-gpu.txt", "go_build_info"),
    ];
    for (name, words) in notes {
        let bytes = export(name);
        import(bytes).says(words);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_real_cloud_bill_gives_its_gpu_hours() {
    let bill = export("real/focus-bill.csv");
    import(bill)
        .answer(&[])
        .gives(&[("billed_gpu_hours", 7.969723), ("paid_amount", 12.126483)])
        .lacks("revenue");
}

#[test]
#[ignore = "needs ../shared"]
fn a_month_of_telemetry_and_billing_gives_the_worked_loss() {
    let telemetry = export("generated/node-month-dcgm.json.gz");
    let visit = import(telemetry).and(export("generated/node-month-billing.csv"));
    assert!(!visit.words().contains("different periods"));
    let ladder = visit.applied("ladder");
    let wanted = [
        ("allocated", 80.0),
        ("billable", 60.0),
        ("profit", -1894.0),
        ("rate", 1.8),
        ("committed_rate", 1.2),
        ("committed_share", 41.667),
        ("discount", 3.226),
    ];
    for (id, want) in wanted {
        assert!(
            (ladder.number(id) - want).abs() < 1e-3,
            "{id} is {}",
            ladder.number(id)
        );
    }
    assert!(visit.applied("fleet").number("own_saving") > 0.0);
}

#[test]
#[ignore = "needs ../shared"]
fn a_week_of_serving_gives_its_utilization() {
    let week = export("generated/vllm-week.json");
    let inference = import(week).applied("inference");
    assert_eq!(inference.number("monthly_mtok").round(), 191.0);
    assert!((inference.number("utilization") - 3.64).abs() < 0.005);
}
