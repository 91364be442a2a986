//! Request logs and API vendors' usage exports, as tables and as JSON.

use crate::visit::import;

const WANTED: [(&str, f64); 3] = [
    ("input_tokens", 1000.0),
    ("cached_tokens", 600.0),
    ("output_tokens", 50.0),
];

#[test]
fn cached_tokens_are_added_to_the_input_only_where_it_leaves_them_out() {
    let forms = [
        "start_time,end_time,num_model_requests,input_tokens,output_tokens,input_cached_tokens,input_uncached_tokens\n\
         1790812800,1790899200,7,1000,50,600,400\n",
        r#"{"created":1790812801,"usage":{"prompt_tokens":1000,"completion_tokens":50,"prompt_tokens_details":{"cached_tokens":600}}}"#,
        r#"{"timestamp":"2026-10-01T09:00:00Z","message":{"usage":{"input_tokens":100,"cache_creation_input_tokens":300,
            "cache_read_input_tokens":600,"cache_creation":{"ephemeral_5m_input_tokens":300},"output_tokens":50}}}"#,
        r#"{"object":"page","data":[{"results":[{"input_tokens":1000,"output_tokens":50,"input_cached_tokens":600,
            "num_model_requests":7}],"start_time":1790812800},{"start_time":1790899200,"results":[]}],"has_more":false}"#,
        r#"{"data":[{"starting_at":"2026-10-01T00:00:00Z","ending_at":"2026-10-02T00:00:00Z","results":[{"uncached_input_tokens":100,
            "cache_creation":{"ephemeral_1h_input_tokens":100,"ephemeral_5m_input_tokens":200},"cache_read_input_tokens":600,"output_tokens":50}]}]}"#,
        r#"{"timestamp":"2026-10-01T09:00:00Z","usageMetadata":{"promptTokenCount":1000,"candidatesTokenCount":20,
            "thoughtsTokenCount":30,"cachedContentTokenCount":600}}"#,
    ];
    for form in forms {
        import(form).gives(&WANTED);
    }
}

#[test]
fn names_that_do_not_say_whether_the_cache_is_included_are_asked_about() {
    let table = "time,input_tokens,cache_read_tokens,output_tokens\n2026-10-01 09:00,1000,600,50\n";
    import(table)
        .answer(&[("cache", "included")])
        .gives(&WANTED);
    import(table).answer(&[]).gives(&[("input_tokens", 1600.0)]);
}

#[test]
fn json_that_is_cut_off_or_has_more_pages_says_so() {
    let line = r#"{"ts":"2026-10-01T09:00:00Z","input_tokens":10,"output_tokens":5}"#;
    import(format!("{line}\n{}", &line[..50]))
        .gives(&[("requests", 1.0)])
        .warns("cut-off");
    import(format!(r#"{{"data":[{line}],"has_more":true}}"#)).warns("cut-off");
    import(format!("[{line},{line}]"))
        .gives(&[("requests", 2.0)])
        .is_quiet();
    import(r#"{"input_tokens":10}"#).fails("no time");
}

#[test]
fn a_table_of_days_has_totals_and_group_dates_and_no_count_of_requests() {
    let table = "date,model,output tokens\n2026-10-01,a,10\n,b,25\n2026-10-02,a,10\n2026-10-03,a,30\n,Kaikki,75\n";
    import(table)
        .gives(&[("output_tokens", 75.0)])
        .lacks("requests")
        .is_quiet();
}

#[test]
fn sums_and_averages_among_days_are_not_more_days() {
    let days = |row: &str| {
        String::from_iter((10..20).map(|day| row.replace("DAY", &format!("2026-09-{day}"))))
    };
    let wanted = [("input_tokens", 9000.0), ("output_tokens", 600.0)];
    import(format!(
        "date,input_tokens,output_tokens\n{}\n2026-09,9000,600\n",
        days("DAY,900,60\n")
    ))
    .gives(&wanted)
    .warns("left-out");
    import(format!(
        "date,model,input_tokens,output_tokens\n{}",
        days("DAY,a,500,20\nDAY,b,400,40\nDAY,All models,900,60\n")
    ))
    .gives(&wanted)
    .is_quiet();
    import(format!(
        "date,requests,avg_input_tokens,avg_output_tokens\n{}",
        days("DAY,20,45,3\n")
    ))
    .accept_proposals()
    .gives(&wanted);
}

#[test]
fn words_in_place_of_a_count_of_requests_are_refused() {
    import("date,requests,prompt_tokens,completion_tokens\n2026-10-01,100,300,100\n2026-10-02,about 100,300,100\n")
        .fails("\"about 100\" in the column \"requests\" is not a number of tokens or requests");
}
