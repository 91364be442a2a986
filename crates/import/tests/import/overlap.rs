//! Files that cover the same things and time.

use import::screen::Action;

use crate::awkward::dropped;
use crate::visit::{Visit, import};

fn days(range: std::ops::Range<u32>) -> String {
    let rows = range.map(|day| format!("2026-10-{day:02},Acme,24,48\n"));
    format!(
        "Date,Customer,GPU hours,Amount\n{}",
        rows.collect::<String>()
    )
}

#[test]
fn a_corrected_bill_replaces_the_first_or_adds_to_it_as_the_user_says() {
    let both = || dropped(&["bill-base.csv", "bill-corrected.csv"]);
    both().gives(&[("revenue", 4700.0)]).warns("overlap");
    both()
        .choose("It replaces")
        .gives(&[("revenue", 4700.0)])
        .is_quiet();
    both()
        .choose("Add them")
        .gives(&[("revenue", 9350.0)])
        .is_quiet();
}

#[test]
fn equal_bills_are_one_under_one_name_and_a_question_under_two() {
    dropped(&["node-a.csv", "node-a.csv"])
        .gives(&[("revenue", 9344.0)])
        .is_quiet();
    let visit = dropped(&["node-a.csv", "node-b.csv"]).choose("Add them");
    visit.gives(&[("revenue", 18_688.0)]);
    visit.act(Action::Remove(0)).and(days(1..4)).is_quiet();
}

#[test]
fn exports_that_agree_on_their_shared_days_count_those_once() {
    import(days(1..20))
        .and(days(10..31))
        .gives(&[("revenue", 1440.0)])
        .is_quiet()
        .says("not added: 10, worth $480");
}

#[test]
fn other_customers_in_the_same_month_add() {
    import(days(1..11))
        .and(days(1..11).replace("Acme", "Borealis"))
        .gives(&[("revenue", 960.0)])
        .is_quiet();
}

#[test]
fn the_same_bill_with_other_columns_is_still_noticed() {
    let bare = days(1..11).replace("Customer,", "").replace("Acme,", "");
    import(days(1..11))
        .and(bare)
        .gives(&[("revenue", 480.0)])
        .warns("overlap");
}

#[test]
fn an_invoice_wins_over_the_month_so_far_in_either_order() {
    let bill = |cost, invoice| {
        let header = "ChargeDescription,ChargePeriodStart,ConsumedQuantity,ConsumedUnit,BilledCost,InvoiceId";
        format!("{header}\ng5.xlarge,2026-10-01,100,Hours,{cost},{invoice}\n").into_bytes()
    };
    let files = [("so-far", bill(380, "")), ("final", bill(400, "A-1"))];
    for order in [[0, 1], [1, 0]] {
        let visit = Visit::new().and_all(order.map(|at| files[at].clone()));
        visit
            .accept_proposals()
            .gives(&[("paid_amount", 400.0)])
            .is_quiet();
    }
}

#[test]
fn daily_tokens_that_differ_on_a_shared_day_are_a_question() {
    let earlier = "date,output tokens\n2026-10-01,100\n2026-10-02,100\n2026-10-03,40\n";
    let both = || import(earlier).and("date,output tokens\n2026-10-03,100\n2026-10-04,100\n");
    both().warns("overlap");
    both()
        .choose("It replaces")
        .gives(&[("output_tokens", 400.0)])
        .is_quiet();
    both().choose("Add them").gives(&[("output_tokens", 440.0)]);
}
