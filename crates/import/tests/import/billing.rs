//! The rules of measuring billing.

use crate::visit::{Numbers, import};
use crate::{UTIL, assert_near, matrix, steady};

pub const BILL: &str = "Date,Tier,GPU hours,Amount\n2026-03-31,reserved,1000,1500.00\n2026-03-31,on-demand,1500,4500.50\n\
    2026-03-31,on-demand,0,-600.50\n2026-03-31,trial,200,0\n";
pub const MEASURES: [(&str, f64); 4] = [
    ("billed_gpu_hours", 2500.0),
    ("unbilled_gpu_hours", 200.0),
    ("revenue", 5400.0),
    ("realized_rate", 2.16),
];

#[test]
fn revenue_is_net_of_credits_in_total_and_by_tier() {
    import(BILL)
        .gives(&MEASURES)
        .says("on-demand | 1,500 | 0 | $3,900 | $2.60")
        .says("trial | 0 | 200 | $0");
}

#[test]
fn tiers_stand_against_the_floor() {
    // $7,150 a month over 2,500 billed hours.
    import(BILL)
        .set("ladder.monthly_cost", "7150")
        .says("floor of $2.86")
        .says("reserved | $1.50 | $1.36 short");
}

#[test]
fn equal_rows_in_one_file_both_count_and_a_second_copy_of_the_file_does_not() {
    let twins = "date,gpu hours,amount\n2026-03-31,10,20\n2026-03-31,10,20\n";
    import(twins).and(twins).gives(&[("revenue", 40.0)]);
    import(twins)
        .and(twins.replace("03-31", "04-30"))
        .gives(&[("revenue", 80.0)]);
}

#[test]
fn a_customer_called_total_is_no_totals_row() {
    let bill = "date,customer,gpu hours,amount\n2026-03-31,Acme,10,20\n2026-03-31,Total Energies,5,15\n,Total,15,35\n";
    import(bill)
        .gives(&[("revenue", 35.0)])
        .says("totals rows | 1");
}

#[test]
fn currencies_are_never_summed() {
    let mixed = "gpu hours,amount,currency\n10,20,USD\n5,15,EUR\n";
    let visit = import(mixed);
    visit.says("mixes currencies (USD, EUR)");
    let visit = visit.answer(&[("currency", "EUR")]);
    assert_eq!(visit.gives(&[("revenue", 15.0)]).screen.currency, "EUR");
    assert_eq!(visit.applied("ladder").currency.code(), "EUR");
    let visit = visit.and("gpu hours,amount\n1,$7.00\n");
    assert_eq!(
        visit
            .fails("Currencies are never summed")
            .measure("revenue"),
        Some(15.0)
    );
}

#[test]
fn money_that_cannot_be_read_is_an_error_with_its_line() {
    import("gpu hours,amount\n10,20\n5,twelve\n")
        .fails("Line 3: \"twelve\" in the column \"amount\"");
    import("gpu hours,amount\r\n10,20\r\n5,1,200.00\r\n").fails("Line 3: The row has 3 cells");
    import(b"gpu hours;amount\n10;20,50 \x80\n").fails("not in UTF-8");
}

#[test]
fn different_periods_are_named_before_they_are_combined() {
    import(BILL)
        .and(matrix(&[steady(UTIL, "UUID=a", 0..1440, 5.0)]))
        .says("1 Jan 2026 against 1 to 31 Mar 2026");
}

pub const FOCUS: &str = "\
    ChargeCategory,ChargeDescription,PricingCategory,ConsumedQuantity,ConsumedUnit,BilledCost,EffectiveCost,BillingCurrency\n\
    Usage,p5.48xlarge on demand,Standard,2,Hours,100,90,USD\n\
    Usage,p5.48xlarge reserved,Committed,1,Hours,0,20,USD\n\
    Tax,p5.48xlarge on demand,,1,Hours,19,19,USD\n\
    Usage,m5.large,Standard,500,Hours,48,48,USD\n\
    Usage,Storage,Standard,10,GB-Months,1,1,USD\n";

#[test]
fn a_focus_bill_is_a_cost_without_tax_and_with_commitments_spread() {
    let visit = import(FOCUS).answer(&[]);
    visit
        .gives(&[("billed_gpu_hours", 24.0), ("paid_amount", 120.0)])
        .lacks("revenue")
        .says("tax rows | 1");
    assert_near(visit.applied("fleet").number("rent_rate"), 5.0);
    assert_near(visit.applied("fee").number("hourly_cost"), 5.0);
    assert!(
        visit
            .screen
            .offers
            .iter()
            .all(|offer| offer.question != "Does my node pay?")
    );
}

#[test]
fn a_gpu_charge_without_hours_gets_a_warning() {
    let bill = format!("{FOCUS}Usage,p5.48xlarge on demand,Standard,,Hours,24,24,USD\n");
    import(bill)
        .answer(&[])
        .gives(&[("realized_rate", 6.0)])
        .says("no hours raise the rate")
        .warns("left-out");
}

#[test]
fn a_gpu_charge_without_a_cost_gets_a_warning() {
    let bill = format!("{FOCUS}Usage,p5.48xlarge on demand,Standard,2,Hours,,,USD\n");
    import(&bill)
        .answer(&[])
        .gives(&[("realized_rate", 5.0), ("unbilled_gpu_hours", 0.0)])
        .says("whose cost is empty")
        .warns("left-out");
    import(bill.replace(",,,", ",0,0,"))
        .answer(&[])
        .gives(&[("realized_rate", 5.0), ("unbilled_gpu_hours", 16.0)])
        .says("no cost are left out of the rate")
        .warns("left-out");
}

#[test]
fn a_day_with_no_year_is_not_taken_for_a_year() {
    import("date,gpu hours,amount\n1-Oct,10,20\n2-Oct,10,20\n").fails("a date with a year");
    import("date,gpu hours,amount\nOct-26,10,20\n").says("1 to 31 Oct 2026");
}

#[test]
fn the_header_says_which_dollar_it_is() {
    assert_eq!(
        import("gpu hours,Amount (CAD)\n10,$20.00\n")
            .screen
            .currency,
        "CAD"
    );
    assert_eq!(
        import("gpu hours,Amount (EUR)\n10,$20.00\n")
            .screen
            .currency,
        "USD"
    );
}
