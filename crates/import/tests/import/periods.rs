//! The period is shown, can be set, and raises a warning where it is inferred and matters.

use import::screen::Action;
use import::screen::Topic;

use crate::assert_near;
use crate::awkward::dropped;
use crate::visit::{Numbers, Visit, import};

fn typed(visit: Visit, topic: Topic, first: &str, last: &str) -> Visit {
    visit.act(Action::TypePeriod(topic, first.into(), last.into()))
}

fn monthly_revenue(visit: &Visit) -> f64 {
    visit.applied("ladder").number("revenue")
}

#[test]
fn two_invoice_dates_are_a_month_until_the_user_says_otherwise() {
    let visit = dropped(&["bill-7-days-apart.csv"]);
    assert_near(monthly_revenue(&visit), 4600.0);
    assert_eq!(visit.screen.periods[0].days, ["2026-10-01", "2026-10-31"]);
    let visit = visit.choose("Keep 1 to 31 Oct");
    visit.is_quiet();
    let visit = typed(visit, Topic::Sales, "2026-09-01", "2026-10-31");
    assert_near(monthly_revenue(visit.is_quiet()), 2300.0);
}

#[test]
fn an_invoice_may_be_dated_after_the_period_that_it_is_for() {
    let visit = import("date,gpu hours,amount\n2026-11-02,3000,6000\n");
    assert_near(
        monthly_revenue(&typed(visit, Topic::Sales, "2026-08-01", "2026-10-31")),
        2000.0,
    );
}

#[test]
fn a_bill_with_no_dates_is_one_month_and_says_so() {
    let visit = import("gpu hours,amount\n3000,6000\n");
    visit.warns("period");
    visit.choose("It is one month").is_quiet();
}

#[test]
fn a_stray_row_is_left_out_with_the_period_that_is_offered() {
    let visit = dropped(&["tokens-stray.csv"]).choose("Use 1 to 30 Oct");
    visit
        .gives(&[("output_tokens", 9e8)])
        .is_quiet()
        .says("outside the period that you set | 1");
    assert_near(visit.applied("inference").number("monthly_mtok"), 912.5);

    let visit = import("date,gpu hours,amount\n2026-04-30,2,4\n2026-10-31,3000,6000\n");
    assert_near(
        monthly_revenue(visit.choose("Use 1 to 31 Oct").is_quiet()),
        6000.0,
    );
}

#[test]
fn a_stray_request_does_not_stretch_a_log() {
    let rows = (0..24).map(|hour| format!("2026-10-05T{hour:02}:00:00Z,1000000\n"));
    let visit = import(format!(
        "time,output tokens\n2026-01-01T09:00:00Z,0\n{}",
        rows.collect::<String>()
    ));
    let monthly = visit
        .warns("period")
        .applied("inference")
        .number("monthly_mtok");
    assert_near(monthly, 700.8);
}

#[test]
fn a_period_that_is_none_or_holds_no_row_is_refused_and_nothing_is_lost() {
    for (first, last) in [
        ("2026-10-09", "2026-10-01"),
        ("", "2026-10-01"),
        ("2025-01-01", "2025-01-31"),
    ] {
        let visit = typed(dropped(&["usage-daily.csv"]), Topic::Requests, first, last);
        assert!(
            visit.gives(&[("requests", 1000.0)]).screen.periods[0]
                .fault
                .contains("not used")
        );
    }
}

#[test]
fn a_period_does_not_outlive_the_files_that_it_was_set_for() {
    let visit = typed(
        dropped(&["usage-daily.csv"]),
        Topic::Requests,
        "2026-10-01",
        "2026-10-02",
    );
    visit.gives(&[("requests", 200.0)]);
    let visit = visit.and("date,requests,output tokens\n2026-11-01,5,10\n");
    assert!(!visit.gives(&[("requests", 1005.0)]).screen.periods[0].is_set);
}

#[test]
fn the_order_of_day_and_month_that_is_proposed_is_the_likelier() {
    let proposed = |dates: [&str; 3]| {
        let rows = dates.map(|date| format!("{date},10,20\n"));
        let visit = import(format!("date,gpu hours,amount\n{}", rows.concat())).answer(&[]);
        visit.screen.periods[0].days.clone()
    };
    assert_eq!(
        proposed(["01/10/2026", "02/10/2026", "03/10/2026"]),
        ["2026-10-01", "2026-10-03"]
    );
    assert_eq!(
        proposed(["10/01/2026", "11/01/2026", "12/01/2026"]),
        ["2026-10-01", "2026-12-31"]
    );
}

#[test]
fn rows_that_state_their_period_stand_for_it() {
    for end in ["2026-09-30", "2026-10-01"] {
        let visit = import(format!(
            "Period start,Period end,GPU hours,Amount\n2026-07-01,{end},3000,6000\n"
        ));
        assert_near(monthly_revenue(visit.is_quiet()), 2000.0);
    }
}
