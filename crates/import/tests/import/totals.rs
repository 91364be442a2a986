//! Totals, tax and amounts due are no sales, and every row and amount is accounted for.

use import::screen::Action;

use crate::visit::{import, written};

const HEADER: &str = "Date,Customer,Tier,GPU hours,Amount\n";
const SALES: &str = "2026-10-31,Acme,spot,1000,2000\n2026-10-31,Borealis,spot,800,1600\n\
    2026-10-31,Cygnus,reserved,700,1050\n";
const WANTED: [(&str, f64); 2] = [("revenue", 4650.0), ("billed_gpu_hours", 2500.0)];

#[test]
fn a_total_is_told_by_its_sum_in_any_language_above_or_below() {
    for total in [
        ",Yhteensä,,2500,4650\n",
        "2026-10-31,Celkem,,2500,4650\n",
        "Összesen,,,,4650\n",
        ",Σύνολο,,2500,\n",
    ] {
        import(format!("{HEADER}{SALES}{total}"))
            .gives(&WANTED)
            .is_quiet();
        import(format!("{HEADER}{total}{SALES}"))
            .gives(&WANTED)
            .is_quiet();
    }
}

#[test]
fn subtotals_of_groups_of_any_size_and_of_tiers() {
    let grouped = "2026-10-31,Cygnus,reserved,700,1050\n,Välisumma,,700,1050\n2026-10-31,Acme,spot,1000,2000\n\
        2026-10-31,Borealis,spot,800,1600\n,Välisumma,,1800,3600\n,Yhteensä,,2500,4650\n";
    import(format!("{HEADER}{grouped}"))
        .gives(&WANTED)
        .is_quiet();
    let mixed = "2026-10-31,Acme,spot,1000,2000\n2026-10-31,Cygnus,reserved,700,1050\n\
        2026-10-31,Borealis,spot,800,1600\n,,spot,1800,3600\n,Total,reserved,700,1050\n";
    import(format!("{HEADER}{mixed}")).gives(&WANTED).is_quiet();
}

#[test]
fn rows_and_money_read_are_those_used_and_those_left_out() {
    import(format!(
        "{HEADER}{SALES},Netto,,2500,4650\n,MwSt 19%,,,883.50\n,Brutto,,,5533.50\n"
    ))
    .gives(&WANTED)
    .is_quiet()
    .says("Rows read | 6 | $15,717")
    .says("Rows used | 3 | $4,650")
    .says("totals rows | 2 | $10,18")
    .says("tax rows | 1 | $883.50");
}

#[test]
fn tax_in_an_unknown_language_is_told_by_its_rate_and_can_be_put_back() {
    let visit = import(format!(
        "{HEADER}{SALES},ÁFA,,,1255.50\n,Fizetendő,,,5905.50\n"
    ));
    visit.gives(&WANTED).warns("left-out");
    visit
        .choose("Put back")
        .gives(&[("revenue", 5905.5)])
        .is_quiet();
}

#[test]
fn a_fee_and_a_discount_below_a_subtotal_count() {
    import(format!(
        "{HEADER}{SALES},Subtotal,,,4650\n,Set-up,,,333\n,Discount,,,-465\n,Total,,,4518\n"
    ))
    .gives(&[("revenue", 4518.0)])
    .is_quiet();
}

#[test]
fn a_bill_that_disagrees_with_its_own_total_says_so_until_that_is_settled() {
    let visit = import(format!("{HEADER}{SALES},Total,,2900,5450\n"));
    visit
        .gives(&WANTED)
        .warns("left-out")
        .says("do not add up to");
    let origin = |visit: &crate::visit::Visit| format!("{:?}", visit.applied("ladder"));
    assert!(origin(&visit).contains("do not add up to"));
    let visit = visit.choose("Go on without");
    assert!(!origin(visit.gives(&WANTED).is_quiet()).contains("do not add up to"));
    visit.act(Action::Reopen).warns("left-out");
}

#[test]
fn a_sale_that_equals_the_two_above_it_is_a_sale() {
    let bill =
        "2026-10-31,A,spot,730,1460\n2026-10-31,B,spot,730,1460\n2026-10-31,C,spot,1460,2920\n";
    import(format!("{HEADER}{bill}"))
        .gives(&[("revenue", 5840.0)])
        .is_quiet();
}

#[test]
fn one_row_of_a_reason_can_be_seen_and_put_back() {
    let visit = import(format!("{HEADER}{SALES},Tax advice,,,100\n,VAT,,,950\n"));
    let reason = visit.screen.files[0].left_out[0].clone();
    assert_eq!(written(&reason.title), "Left out: tax rows (2), $1,050");
    assert_eq!(reason.rows[0].text, "Line 5: Tax advice · 100");
    visit
        .act(reason.rows[0].put_back.clone().unwrap())
        .gives(&[("revenue", 4750.0)]);
}

#[test]
fn a_last_number_that_may_be_cut_can_be_kept_or_left_out() {
    let cut = || import("date,gpu hours,amount\n2026-10-31,100,200\n2026-10-31,1000,200");
    import("date,gpu hours,amount\n2026-10-31,100,200\n2026-10-31,20,40").is_quiet();
    cut().warns("cut-off");
    cut()
        .choose("Use it")
        .gives(&[("revenue", 400.0)])
        .is_quiet();
    cut()
        .choose("Leave out line 3")
        .gives(&[("revenue", 200.0)])
        .is_quiet();
    import(format!("{HEADER}{}", SALES.trim_end()))
        .gives(&WANTED)
        .is_quiet();
}

#[test]
fn rows_inside_a_stray_quotation_mark_can_be_put_back() {
    let rows =
        "2026-10-31,1000,2000,\"urgent\n2026-10-31,800,1600,ok\n2026-10-31,700,1050,19\" rack\n";
    let visit = import(format!("Date,GPU hours,Amount,Note\n{rows}"));
    visit.warns("cut-off");
    visit.choose("Put back").gives(&WANTED).is_quiet();
    import("Date,GPU hours,Amount,Note\n2026-10-31,2500,4650,\"two\nlines\"\n")
        .gives(&WANTED)
        .is_quiet();
}

#[test]
fn an_average_below_the_total_is_no_sale() {
    import(format!(
        "{HEADER}{SALES},Total,,2500,4650\n,Average,,833.33,1550\n"
    ))
    .gives(&WANTED)
    .warns("left-out");
}

#[test]
fn a_customer_called_total_whose_sale_equals_a_sum_is_a_warning() {
    let bill = "2026-10-01,Acme,spot,37,74\n2026-10-02,Acme,spot,368,736\n2026-10-03,Total Energies,spot,405,810\n";
    import(format!("{HEADER}{bill}"))
        .choose("Put back")
        .gives(&[("revenue", 1620.0)]);
}

#[test]
fn a_file_cut_after_an_empty_cell_says_so() {
    import(format!("{HEADER}{SALES},"))
        .gives(&WANTED)
        .warns("cut-off");
}

#[test]
fn a_summary_of_all_the_sales_counts_once() {
    let by_month = "2026-09,,,1500,2650\n2026-10,,,1000,2000\n";
    import(format!(
        "{HEADER}{SALES}\nBy month\n{by_month}Total,,,2500,4650\n"
    ))
    .gives(&WANTED)
    .is_quiet();

    let sales =
        String::from_iter((1..=6).map(|day| format!("2026-10-0{day},Acme,spot,{day}00,{day}50\n")));
    let by_customer = "2026-10-31,Acme,all,1200,1300\n2026-10-31,Borealis,all,900,1100\n";
    for bill in [
        format!("{HEADER}{sales}{by_customer}"),
        format!("{HEADER}{by_customer}{sales}"),
    ] {
        import(bill).gives(&[("revenue", 2400.0)]).warns("left-out");
    }
    let next_month = SALES.replace("2026-10-31", "2026-11-30");
    import(format!("{HEADER}{SALES}{next_month}"))
        .gives(&[("revenue", 9300.0)])
        .is_quiet();
}

#[test]
fn a_summary_that_is_unlabelled_or_out_of_date_is_never_counted_quietly() {
    let sales = String::from_iter((1..=6).map(|day| format!("2026-10-0{day},{day}00,{day}50\n")));
    let bill = |summary: &str| import(format!("Date,GPU hours,Amount\n{sales}\n{summary}"));
    bill(",1200,1300\n,900,1100\n,2100,2400\n")
        .gives(&[("revenue", 2400.0)])
        .is_quiet();
    bill(",1200,1250\n,900,1100\n")
        .gives(&[("revenue", 2400.0)])
        .warns("left-out");

    let stale = ",Acme,,700,1300\n,Borealis,,900,1700\n,Total,,1600,3000\n";
    import(format!("{HEADER}{SALES}\n{stale}"))
        .warns("left-out")
        .says("do not add up to");
}

#[test]
fn costs_above_a_profit_are_no_credits() {
    let block = |last: &str| {
        import(format!(
            "{HEADER}{SALES},,Revenue,,4650\n,,Other,,-650\n,,{last},,4000\n"
        ))
    };
    block("Profit").gives(&WANTED).warns("left-out");
    block("Total").gives(&[("revenue", 4000.0)]);
}

#[test]
fn void_rows_are_set_aside_and_a_column_of_credits_is_named() {
    import("Date,GPU hours,Amount,Status,Credit\n2026-10-01,10,25,Paid,5\n2026-10-02,30,70,VOID,\n2026-10-03,20,55,Open,\n")
        .gives(&[("revenue", 80.0), ("billed_gpu_hours", 30.0)])
        .warns("left-out")
        .says("The column “Credit” is not used");
}
