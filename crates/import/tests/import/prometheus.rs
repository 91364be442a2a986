//! Prometheus's and VictoriaMetrics's forms.

use crate::visit::import;
use crate::{UTIL, gzip, matrix, series, steady};

/// Each is one GPU at 20% and then 60%, half an hour apart.
pub const FORMS: [&str; 9] = [
    r#"{"status":"success","data":{"resultType":"matrix","result":[{"metric":{"__name__":"DCGM_FI_DEV_GPU_UTIL","UUID":"a"},"values":[[1767225600,"20"],[1767227400,"60"]]}]}}"#,
    r#"[{"values":[[1767225600.0,"2e1"],[1767227400.000,"60"]],"metric":{"UUID":"\u0061\"","__name__":"DCGM_FI_DEV_GPU_UTIL"}}]"#,
    "{\n  \"data\": {\n    \"result\": [\n      {\n        \"metric\": { \"__name__\": \"DCGM_FI_DEV_GPU_UTIL\", \"UUID\": \"a\" },\n        \"values\": [\n          [ 1767225600, \"20\" ],\n          [ 1767227400, \"60\" ]\n        ]\n      }\n    ]\n  }\n}\n",
    "{\"metric\":{\"__name__\":\"DCGM_FI_DEV_GPU_UTIL\",\"UUID\":\"a\"},\"values\":[20,null],\"timestamps\":[1767225600000,1767225660000]}\n{\"metric\":{\"__name__\":\"DCGM_FI_DEV_GPU_UTIL\",\"UUID\":\"a\"},\"values\":[60],\"timestamps\":[1767227400000]}\n",
    "# HELP DCGM_FI_DEV_GPU_UTIL Busy.\nDCGM_FI_DEV_GPU_UTIL{UUID=\"a\",note=\"x\\\"} \\\\\"} 20 1767225600000\nDCGM_FI_DEV_GPU_UTIL{UUID=\"a\"} 60 1767227400000\n",
    "# TYPE DCGM_FI_DEV_GPU_UTIL gauge\nDCGM_FI_DEV_GPU_UTIL{UUID=\"a\"} 20 1767225600 # {trace=\"7\"} 1 1767225600\n{\"DCGM_FI_DEV_GPU_UTIL\",\"UUID\"=\"a\"} 60 1767227400.0\n# EOF\n",
    "{UUID=\"a\", __name__=\"DCGM_FI_DEV_GPU_UTIL\"} 20 1767225600000\n{UUID=\"a\", __name__=\"DCGM_FI_DEV_GPU_UTIL\"} 60 1767227400000\n",
    "DCGM_FI_DEV_GPU_UTIL{UUID=\"a\"} =>\n20 @[1767225600]\n60 @[1767227400]\n",
    "DCGM_FI_DEV_GPU_UTIL{UUID=\"a\"} => 20 @[1767225600]\nDCGM_FI_DEV_GPU_UTIL{UUID=\"a\"} => 60 @[1767227400]\n",
];

#[test]
fn every_form_gives_the_same_measures_plain_or_gzipped() {
    for form in FORMS {
        for bytes in [
            form.into(),
            gzip(form.as_bytes()),
            form.replace('\n', "\r\n").into_bytes(),
        ] {
            import(bytes).gives(&[("gpus", 1.0), ("observed_gpu_hours", 1.0), ("busy", 40.0)]);
        }
    }
}

#[test]
fn a_scrape_has_no_times() {
    let scrape = "DCGM_FI_DEV_GPU_UTIL{gpu=\"0\"} 10\nDCGM_FI_DEV_GPU_UTIL{gpu=\"1\"} 30\nDCGM_FI_DEV_GPU_TEMP{gpu=\"0\"} 44\n";
    import(scrape)
        .gives(&[("gpus", 2.0), ("busy", 20.0)])
        .lacks("observed_gpu_hours")
        .says("other metrics | 1");
}

#[test]
fn warnings_are_shown() {
    let answer = matrix(&[steady(UTIL, "UUID=a", 0..2, 1.0)]).replacen(
        '{',
        r#"{"warnings":["one store is down"],"#,
        1,
    );
    import(answer)
        .is("done")
        .says("Prometheus warned: one store is down");
}

#[test]
fn series_without_a_name_are_asked_about() {
    let visit = import(matrix(&[steady("", "UUID=a", 0..60, 0.5)]));
    visit.says("no metric name");
    visit
        .answer(&[("metric", "busy_ratio")])
        .gives(&[("busy", 50.0), ("observed_gpu_hours", 1.0)]);

    let scalar =
        r#"{"status":"success","data":{"resultType":"scalar","result":[1767225600,"0.25"]}}"#;
    import(scalar)
        .answer(&[("metric", "duty")])
        .gives(&[("duty", 25.0)])
        .lacks("busy");
}

#[test]
fn averages_of_one_gpus_series_are_never_combined() {
    let visit = import(matrix(&[
        series("", "UUID=a", [(0, 0)]),
        series("", "UUID=a,exported_pod=p", [(0, 1)]),
    ]));
    visit
        .is("asking")
        .says("lengths are unknown")
        .says("max by (UUID)");
    visit.answer(&[]).fails("Run the corrected query");
}

#[test]
fn a_long_json_line_is_ordinary() {
    let answer = matrix(&[steady(UTIL, "UUID=a", 0..120_000, 12.5)]);
    assert!(answer.len() > 2 << 20);
    import(answer).gives(&[("observed_gpu_hours", 2000.0), ("busy", 12.5)]);
}

#[test]
fn answers_for_one_metric_each_may_follow_one_another() {
    let answers = [
        matrix(&[]),
        matrix(&[steady(UTIL, "UUID=a", 0..60, 30.0)]),
        matrix(&[]),
    ];
    import(answers.concat())
        .gives(&[("observed_gpu_hours", 1.0), ("busy", 30.0)])
        .is_quiet();
}

#[test]
fn the_commands_name_each_metric() {
    use import::commands::{Thing, prometheus, victoria_metrics};
    let commands = [
        (prometheus(Thing::Gpu, 14), "'DCGM_FI_DEV_GPU_UTIL'"),
        (prometheus(Thing::Engine, 14), "'vllm_num_requests_running'"),
        (
            prometheus(Thing::Cluster, 14),
            r#"'kube_pod_status_phase{phase="Running"}'"#,
        ),
        (victoria_metrics(14), "'DCGM_FI_PROF_SM_ACTIVE'"),
    ];
    for (command, selector) in commands {
        assert!(
            command.contains(selector) && !command.contains("__name__"),
            "{command}"
        );
    }
}

#[test]
fn an_answer_that_is_partial_or_cut_off_raises_a_warning() {
    let whole = matrix(&[steady(UTIL, "UUID=a", 0..2, 1.0)]);
    let marked = |member: &str| import(whole.replacen('{', &format!("{{{member},"), 1));
    marked(r#""isPartial":true"#).warns("cut-off");
    marked(r#""isPartial":false"#).is_quiet();
    marked(r#""warnings":["results truncated due to limit"]"#).warns("cut-off");

    let line = |minute: i64| {
        format!(
            "{UTIL}{{UUID=\"a\"}} 20 {}000\n",
            crate::START + 60 * minute
        )
    };
    let dump: String = (0..500).map(line).collect();
    import(&dump).is_quiet();
    import(&dump[..dump.len() - 22])
        .warns("cut-off")
        .gives(&[("busy", 20.0)]);
    import(FORMS[5].replace("# EOF\n", "")).warns("cut-off");
}

#[test]
fn a_prompt_above_an_answer_and_times_in_seconds_change_nothing() {
    let texts = [
        format!("$ curl localhost:9090/api/v1/query_range\n{}", FORMS[0]),
        format!("# GPUs of January\n{}", FORMS[3]),
        FORMS[3].replace("000,", ",").replace("000]", "]"),
    ];
    for text in texts {
        import(text).gives(&[("observed_gpu_hours", 1.0), ("busy", 40.0)]);
    }
}
