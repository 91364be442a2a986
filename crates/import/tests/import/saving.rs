//! One table, saved in everyday ways.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::billing::{BILL, MEASURES};
use crate::gzip;
use crate::visit::import;

#[track_caller]
fn is_the_same(bytes: impl AsRef<[u8]>) {
    import(bytes)
        .gives(&MEASURES)
        .says("Mar 2026 | 2,500 | $5,400");
}

#[test]
fn any_separator_case_and_line_ending() {
    for separator in [";", "\t", "|", ", "] {
        is_the_same(BILL.replace(',', separator));
    }
    for text in [
        BILL.to_uppercase(),
        BILL.to_lowercase(),
        BILL.replace('\n', "\r\n"),
        BILL.replace('\n', "\r"),
    ] {
        is_the_same(text);
    }
}

#[test]
fn title_rows_empty_rows_and_totals() {
    is_the_same(format!(
        "Billing report\nMarch 2026,,,\n\n{}",
        BILL.replace("\n2026", "\n,,,\n\n2026")
    ));
    for total in [
        "Total,,2700,5400.00",
        ",,2700,5400",
        "Summe,,,5400",
        "Grand total,,\"2,700\",\"$5,400.00\"",
    ] {
        is_the_same(format!("{BILL}{total}\n"));
    }
}

#[test]
fn numbers_as_spreadsheets_write_them() {
    let with = |rows: [&str; 4]| {
        let tiers = ["reserved", "on-demand", "on-demand", "trial"]
            .into_iter()
            .zip(rows);
        let rows: Vec<_> = tiers
            .map(|(tier, row)| format!("31.03.2026;{tier};{row}\n"))
            .collect();
        format!("Date;Tier;GPU hours;Amount\n{}", rows.concat())
    };
    is_the_same(with([
        "1.000;1.500,00 €",
        "1.500;4.500,50 €",
        "0;-600,50 €",
        "200;0,00 €",
    ]));
    is_the_same(with([
        "1,000;$1,500.00",
        "1,500;$4,500.50",
        "0;($600.50)",
        "200;$ -",
    ]));
    is_the_same(with([
        "1 000;1\u{a0}500",
        "1 500;4\u{202f}500,5",
        "0;−600,5",
        "200;- €",
    ]));
    is_the_same(with([
        "1'000;CHF 1'500.00",
        "1.5E3;CHF 4'500.50",
        "0;600.50-",
        "200;0",
    ]));
}

#[test]
fn dates_in_any_spelling() {
    let spellings = [
        "31/03/2026",
        "3/31/2026",
        "3/31/26",
        "31.03.26",
        "2026/03/31",
        "31-Mar-26",
        "31 March 2026",
        "\"March 31, 2026\"",
        "Mar 2026",
        "2026-03",
        "20260331",
        "1774915200",
        "1774915200000",
        "2026-03-31T00:00:00+00:00",
        "31. März 2026",
        "3/31/2026 1:05 PM",
    ];
    for spelling in spellings {
        is_the_same(BILL.replace("2026-03-31", spelling));
    }
}

#[test]
fn day_and_month_are_settled_by_the_column_or_asked() {
    let bill = "date,gpu hours,amount\n01/02/2026,10,20\n";
    import(format!("{bill}13/02/2026,10,20\n")).says("Feb 2026 | 20");
    let visit = import(bill);
    visit.says("01/02/2026 can be read two ways");
    visit.answer(&[("order", "day")]).says("Feb 2026 | 10");
}

#[test]
fn a_number_that_reads_two_ways_is_asked_about() {
    let visit = import("gpu hours;amount\n1.460;2.920\n");
    visit.says("1.460 can be read two ways");
    visit.answer(&[]).gives(&[("revenue", 2920.0)]);
    import("gpu hours\tamount\n1.460\t2.920\n")
        .answer(&[])
        .gives(&[("revenue", 2920.0)]);
}

#[test]
fn german_headers_get_the_right_proposal() {
    let bill = "Datum;Kunde;Tarif;GPU-Stunden;Betrag;Währung\n31.03.2026;Müller;Vertrag;1.460,0;1.752,00;EUR\n";
    import(bill)
        .answer(&[])
        .gives(&[("billed_gpu_hours", 1460.0), ("revenue", 1752.0)])
        .says("Mar 2026");
}

#[test]
fn byte_order_marks_and_gzip() {
    is_the_same(format!("\u{feff}{BILL}"));
    let marked = format!("\u{feff}{}", BILL.replace(',', "\t"));
    is_the_same(
        marked
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    is_the_same(gzip(
        &marked
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect::<Vec<_>>(),
    ));
}

pub fn workbook() -> Vec<u8> {
    let mut book = Workbook::new();
    book.add_worksheet()
        .write(0, 0, "Notes on this export")
        .unwrap();
    let sheet = book.add_worksheet();
    sheet.write(0, 1, "March, final").unwrap();
    sheet
        .write_row(2, 1, ["Date", "Tier", "GPU hours", "Amount"])
        .unwrap();
    let (date, as_date) = (
        ExcelDateTime::from_ymd(2026, 3, 31).unwrap(),
        Format::new().set_num_format("dd/mm/yy"),
    );
    let rows = [
        ("reserved", 1000.0, 1500.0),
        ("on-demand", 1498.875, 4500.5),
        ("on-demand", 1.125, 1.0),
        ("", 0.0, -601.5),
        ("trial", 200.0, 0.0),
    ];
    for (row, (tier, hours, amount)) in (3..).zip(rows) {
        sheet.write_with_format(row, 1, &date, &as_date).unwrap();
        sheet
            .write(row, 2, tier)
            .unwrap()
            .write_row(row, 3, [hours, amount])
            .unwrap();
    }
    book.save_to_buffer().unwrap()
}

#[test]
fn a_workbook_with_the_table_on_its_second_sheet() {
    is_the_same(workbook());
    is_the_same(gzip(&workbook()));
}
