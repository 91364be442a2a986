//! Finding the table in a sheet that people keep by hand, and the units that it is in.

use rust_xlsxwriter::{Format, Workbook};

use crate::visit::import;

#[test]
fn remarks_beside_a_table_and_rows_that_end_early_change_nothing() {
    for header in [
        "Date,Client,GPU hours,Amount,Note",
        "Day,Client,Hours used,Invoiced,Note",
    ] {
        let rows = "2026-10-31,A,10,20\n2026-10-31,B,30,70,paid,,chase this\n2026-10-31,C,5,15,\n";
        import(format!("Sales,,,,,,checked 2026-11-02\n\n{header}\n{rows}"))
            .accept_proposals()
            .gives(&[("revenue", 105.0), ("billed_gpu_hours", 45.0)])
            .is_quiet();
    }
}

#[test]
fn a_thousands_comma_that_shifts_a_row_is_an_error() {
    import("gpu hours,amount,note\n10,20,a\n600,1,200.00,b\n").fails("Line 3: The row has 4 cells");
}

#[test]
fn a_date_stands_for_the_rows_below_it() {
    let bill = "Month,Customer,GPU hours,Amount\nSep 2026,A,10,20\n,B,10,20\nOct 2026,,,\n,A,30,60\n,B,5,11\n";
    import(bill)
        .is_quiet()
        .says("Sep 2026 | 20 | $40")
        .says("Oct 2026 | 35 | $71");
}

#[test]
fn a_unit_in_or_under_a_header_or_in_a_title_is_part_of_its_meaning() {
    let tables = [
        "Date,GPU minutes,Amount (kEUR)\n2026-10-31,6000,2.5\n",
        "Date,GPU hours (k),Amount ($000)\n2026-10-31,0.1,2.5\n",
        "Date,gpu_seconds,amount_cents\n2026-10-31,360000,250000\n",
        "Datum;Nutzung in Minuten;Betrag in TEUR\n31.10.2026;6000;2,5\n",
        "Date,Usage,Amount\n,min,kUSD\n2026-10-31,6000,2.5\n",
        "All amounts in thousands\nDate,GPU hours,Amount\n2026-10-31,100,2.5\n",
        "Date,GPU hours,Amount\n2026-10-31,100:00,2500\n",
        "Date,GPUs,Hours,Price per hour,VAT amount,Net\n2026-10-31,4,25,25,500,2500\n",
        "Date,Nodes,GPUs per node,Hours,Amount\n2026-10-31,2,2,25,2500\n",
        "Date,GPUs,Hours per day,Days,Amount\n2026-10-31,2,10,5,2500\n",
        "Date,GPU,Qty,Hours,Amount\n2026-10-31,H100,4,25,2500\n",
        "Date,Quantity,Unit,Amount\n2026-10-31,3000,GPU minutes,500\n2026-10-31,50,hours,2000\n2026-10-31,900,GB,90\n",
        "Date,GPUs,GPU hours,Amount\n2026-10-31,4,100,2500\n",
    ];
    for table in tables {
        import(table)
            .accept_proposals()
            .gives(&[("billed_gpu_hours", 100.0), ("revenue", 2500.0)]);
    }
    assert_eq!(import(tables[0]).screen.currency, "EUR");
}

#[test]
fn a_unit_that_is_not_understood_is_asked_about() {
    import("Date,GPU hours,Amount (lakh)\n2026-10-31,100,2.5\n").is("asking");
}

fn book(sheets: &[(&str, [&str; 3], &str)]) -> Vec<u8> {
    let mut book = Workbook::new();
    for &(name, header, date) in sheets {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet
            .write_row(0, 0, header)
            .unwrap()
            .write(1, 0, date)
            .unwrap();
        let format = |code: &str| Format::new().set_num_format(code);
        sheet
            .write_with_format(1, 1, 600, &format("0 \"min\""))
            .unwrap();
        sheet
            .write_with_format(1, 2, 25, &format("#,##0.00 [$€-407]"))
            .unwrap();
    }
    book.save_to_buffer().unwrap()
}

const HEADER: [&str; 3] = ["Date", "GPU hours", "Amount"];

#[test]
fn a_cells_format_gives_its_unit_and_currency() {
    let visit = import(book(&[("Sales", HEADER, "2026-10-31")]));
    assert_eq!(
        visit.gives(&[("billed_gpu_hours", 10.0)]).screen.currency,
        "EUR"
    );
}

#[test]
fn a_sheet_for_each_month_is_one_table_and_an_unread_table_is_a_warning() {
    let months = book(&[("Sep", HEADER, "2026-09-30"), ("Oct", HEADER, "2026-10-31")]);
    import(&months)
        .answer(&[])
        .gives(&[("revenue", 50.0)])
        .is_quiet();
    import(&months)
        .answer(&[("sheet", "Oct")])
        .gives(&[("revenue", 25.0)]);
    let other = ["Month", "Hours", "Invoiced"];
    import(book(&[
        ("Old", other, "2026-09-30"),
        ("New", HEADER, "2026-10-31"),
    ]))
    .gives(&[("revenue", 25.0)])
    .warns("left-out")
    .says("are not read: Old");
}

#[test]
fn a_table_beside_the_table_lends_it_no_words() {
    import("Date,GPU hours,Amount,,Rates,\n2026-10-31,10,20,,Spot,2\n2026-10-31,15,30,,Total,2\n")
        .gives(&[("revenue", 50.0)])
        .is_quiet();
}
