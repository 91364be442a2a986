//! Cloud providers' bills.

use crate::awkward::dropped;
use crate::visit::import;

#[test]
fn an_aws_report_counts_commitments_at_their_effective_cost_once() {
    let report = "line_item_line_item_type,line_item_usage_start_date,line_item_product_code,line_item_usage_type,\
        line_item_usage_amount,pricing_unit,line_item_unblended_cost,savings_plan_savings_plan_effective_cost,\
        reservation_effective_cost\n\
        SavingsPlanCoveredUsage,2026-10-01,AmazonEC2,USE2-BoxUsage:p5.48xlarge,10,Hrs,500,300,0\n\
        SavingsPlanNegation,2026-10-01,AmazonEC2,USE2-BoxUsage:p5.48xlarge,10,Hrs,-500,0,0\n\
        SavingsPlanRecurringFee,2026-10-01,ComputeSavingsPlans,ComputeSP:1yrNoUpfront,10,Hrs,300,0,0\n\
        DiscountedUsage,2026-10-01,AmazonEC2,BoxUsage:g5.12xlarge,10,Hrs,0,0,40\n\
        Usage,2026-10-01,AmazonEC2,SpotUsage:g6.xlarge,10,Hrs,5,0,0\n\
        Usage,2026-10-01,ElasticMapReduce,BoxUsage:g6.xlarge,10,Hrs,2,0,0\n\
        Usage,2026-10-01,AmazonEC2,BoxUsage:m6g.xlarge,10,Hrs,3,0,0\n\
        Tax,2026-10-01,AmazonEC2,,1,,60,0,0\n";
    import(report)
        .answer(&[])
        .gives(&[("billed_gpu_hours", 130.0), ("paid_amount", 347.0)])
        .is_quiet();
}

#[test]
fn a_google_machines_cores_can_be_added_to_its_gpus_cost() {
    let visit = dropped(&["gcp-report.csv"]).act(import::screen::Action::Review(0));
    let fields = &visit.screen.question.as_ref().unwrap().fields;
    let cores = fields
        .iter()
        .find(|field| field.label.contains("G2 Instance Core"))
        .unwrap()
        .clone();
    assert!(!cores.minor);
    visit
        .answer(&[(&cores.id, "surcharge")])
        .gives(&[("billed_gpu_hours", 144.0), ("paid_amount", 100.8)]);
}

#[test]
fn unlisted_instances_of_gpu_families_are_proposed_by_their_size() {
    dropped(&["focus-unlisted.csv"]).gives(&[("billed_gpu_hours", 1300.0)]);
}

#[test]
fn opencost_gives_the_hours_that_workloads_held_and_their_cost() {
    let allocation = |name: &str, hours: f64, end: &str| {
        let window = r#"{"start":"2026-10-01T00:00:00Z","end":"2026-10-02T00:00:00Z"}"#;
        format!(
            r#""{name}":{{"name":"{name}","window":{window},"start":"2026-10-01T00:00:00Z","end":"{end}","gpuCount":2,
            "gpuHours":{hours},"gpuCost":{},"gpuCostAdjustment":0,"pvs":null,"totalCost":99}}"#,
            hours * 1.5
        )
    };
    let all = [
        allocation("train", 48.0, "2026-10-02T00:00:00Z"),
        allocation("test", 12.0, "2026-10-01T06:00:00Z"),
        allocation("web", 0.0, "2026-10-02T00:00:00Z"),
        allocation("__idle__", 36.0, "2026-10-02T00:00:00Z"),
    ];
    import(format!(
        r#"{{"code":200,"data":[{{{}}},null]}}"#,
        all.join(",")
    ))
    .gives(&[("job_gpu_hours", 60.0), ("paid_amount", 90.0)])
    .is_quiet()
    .says("At most 4 GPUs")
    .says("idle capacity, which no workload held | 1");
}

#[test]
fn opencosts_csv_does_not_say_for_how_much_of_a_day() {
    let export = "Date,Namespace,Pod,Container,GPUs,CPUCost,GPUCost,TotalCost\n\
        2026-10-01,ml,a,main,2,1,48,49\n2026-10-02,ml,a,main,2,1,48,49\n2026-10-02,web,b,main,0,1,0,1\n";
    import(export)
        .gives(&[("job_gpu_hours", 96.0), ("paid_amount", 96.0)])
        .is_quiet();
    import(format!("{export}2026-10-02,ml,c,main,1,1,3,4\n")).warns("period");
}

const FOCUS: [[&str; 7]; 4] = [
    [
        "ChargeDescription",
        "BilledCost",
        "ConsumedQuantity",
        "EffectiveCost",
        "ChargeCategory",
        "ConsumedUnit",
        "PricingCategory",
    ],
    [
        "p5.48xlarge",
        "1320",
        "24",
        "1320",
        "Usage",
        "Hours",
        "Standard",
    ],
    [
        "p4d.24xlarge",
        "0",
        "24",
        "336",
        "Usage",
        "Hours",
        "Committed",
    ],
    [
        "gp3 storage",
        "8",
        "100",
        "8",
        "Usage",
        "GB-Months",
        "Standard",
    ],
];

fn focus_without(column: Option<usize>) -> String {
    let row = |cells: [&str; 7]| {
        let kept = (0..).zip(cells).filter(|(place, _)| Some(*place) != column);
        kept.map(|(_, cell)| cell).collect::<Vec<_>>().join(",") + "\n"
    };
    FOCUS.map(row).concat()
}

#[test]
fn a_bill_that_lacks_a_column_is_right_or_says_so() {
    for (column, name) in FOCUS[0].into_iter().enumerate() {
        let visit = import(focus_without(Some(column))).accept_proposals();
        match name {
            "ChargeDescription" | "BilledCost" | "ConsumedQuantity" => visit.fails(name),
            "EffectiveCost" | "PricingCategory" => visit.warns("left-out"),
            _ => visit.gives(&[("realized_rate", 1656.0 / 384.0)]).is_quiet(),
        };
    }
}

#[test]
fn an_unknown_charge_at_a_gpus_price_is_asked_about_and_warned_of() {
    let renamed = |name| import(focus_without(None).replace("p5.48xlarge", name));
    let visit = renamed("Trainer");
    let fields = &visit.screen.question.as_ref().unwrap().fields;
    let field = fields
        .iter()
        .find(|it| it.label == "Trainer")
        .unwrap()
        .clone();
    assert!(!field.minor);
    visit.answer(&[]).warns("left-out");
    renamed("Trainer")
        .answer(&[(&field.id, "8")])
        .gives(&[("paid_amount", 1656.0)])
        .is_quiet();
    for no_gpu in ["r7i.48xlarge", "E96s v5", "NAT Gateway"] {
        renamed(no_gpu).answer(&[]).is_quiet();
    }
}

#[test]
fn two_opencost_exports_of_one_day_hold_the_same_hours() {
    let by_namespace = r#"{"data":[{"ml":{"name":"ml","start":"2026-10-01T00:00:00Z","end":"2026-10-02T00:00:00Z",
        "gpuHours":96,"gpuCost":192}}]}"#;
    let by_pod = "Date,Namespace,Pod,Container,GPUs,CPUCost,GPUCost,TotalCost\n2026-10-01,ml,a,main,4,1,192,193\n";
    let both = import(by_namespace).and(by_pod);
    both.warns("overlap")
        .gives(&[("job_gpu_hours", 96.0), ("paid_amount", 192.0)]);
    both.choose("Add them")
        .gives(&[("job_gpu_hours", 192.0), ("paid_amount", 384.0)]);
}
