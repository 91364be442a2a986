//! Which calculator is offered first, what it asks for, and the doubts that go into it.

use import::screen::Action;

use crate::pairing::holds;
use crate::visit::{Visit, import, written};

const SERVING: &str = "How many GPUs for a model?";
const INFERENCE: &str = "One server: self-host or API?";

/// Ten days, on each of which each model writes so many tokens. It reads five times that, 30% of it from a cache.
fn usage(models: &[(&str, u64)]) -> String {
    let rows = (10..20).flat_map(|day| {
        models.iter().map(move |(model, output)| {
            format!(
                "2026-11-{day},{model},100,{},{},{output}\n",
                5 * output,
                output * 3 / 2
            )
        })
    });
    format!(
        "date,model,requests,input_tokens,input_cached_tokens,output_tokens\n{}",
        rows.collect::<String>()
    )
}

fn first_offer(mut visit: Visit, came_from: Option<&str>) -> String {
    visit.came_from = came_from.map(String::from);
    visit.act(Action::Show).screen.offers[0].question.clone()
}

#[test]
fn the_calculator_that_the_user_came_from_leads_if_the_measures_fit_it() {
    let log = || import(usage(&[("a", 1000)]));
    assert_eq!(first_offer(log(), None), SERVING);
    assert_eq!(first_offer(log(), Some("inference")), INFERENCE);
    assert_eq!(
        first_offer(log().set("fleet_size", "8"), Some("fleet")),
        SERVING
    );
}

#[test]
fn a_mix_of_models_is_said_and_follows_the_tokens() {
    let visit = import(usage(&[("large", 3000), ("small", 1000)]));
    visit.says("2 models, 75% of them large").is_quiet();
    assert!(visit.doubts_in("inference").contains("One price"));
    assert_eq!(
        import(usage(&[("large", 3000), ("small", 2)])).doubts_in("inference"),
        ""
    );

    let line =
        |model| format!(r#"{{"ts":"2026-10-01T09:00:00Z","model":"{model}","output_tokens":5}}"#);
    import([line("a"), line("b")].join("\n")).says("2 models, 50%");
}

#[test]
fn a_server_has_no_verdict_until_its_cost_and_speed_are_the_users_own() {
    let lead = |visit: &Visit| {
        let mut offers = visit.screen.offers.iter();
        written(&offers.find(|it| it.question == INFERENCE).unwrap().lead)
    };
    let mut visit = import(usage(&[("a", 24_000_000)]));
    visit.says("Token demand output tokens, scaled to a month | not used | 730");
    let own = [
        ("annual_cost", "50000"),
        ("tokens_per_second", "1000"),
        ("api_price", "10"),
        ("input_price", "2"),
        ("cached_price", "1"),
    ];
    for (id, value) in own {
        assert!(lead(&visit).contains("depends on your own"), "{id}");
        visit = visit.set(&format!("inference.{id}"), value);
    }
    // 8,760 million tokens a year at $10 + 5 × (70% × $2 + 30% × $1) cost $162,060.
    holds(
        &visit.applied("inference"),
        &[("cached", 30.0), ("own_saving", 112_060.0)],
    );
    assert!(lead(&visit).contains("$112,060"));

    let itemised = visit.typed("inference", &[("price_per_gpu", 30_000.0)]);
    assert!(lead(&itemised).contains("depends on your own “Cost per person”"));
}

#[test]
fn an_apis_costs_are_told_from_its_usage() {
    import("start_time,end_time,amount_value,amount_currency,line_item\n1793491200,1793577600,1749.08,usd,\n")
        .fails("Start from my API bill")
        .says("usage export");
}

#[test]
fn one_series_and_a_short_period_follow_the_figure() {
    let panel = "Time,GPU 0\n2026-01-01 00:00:00,80\n2026-01-01 01:00:00,0\n";
    let doubts = import(panel).answer(&[]).is_quiet().doubts_in("fleet");
    assert!(
        doubts.contains("only the first series") && doubts.contains("less than a week"),
        "{doubts}"
    );
}
