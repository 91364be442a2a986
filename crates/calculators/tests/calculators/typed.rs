use model::scenario::typed::{self, Unreadable};
use proptest::prelude::*;

use testing::{handle, scenario, seeded};

/// As typed in one of a calculator's fields, in dollars.
fn read(field: &str, text: &str, decimal_mark: char) -> Result<f64, Unreadable> {
    let (calculator, id) = field.split_once('.').unwrap();
    let scenario = scenario(calculator, &[]);
    typed::read(
        scenario.input(handle(&scenario, id)),
        text,
        decimal_mark,
        &["USD", "é"],
    )
}

const COST: &str = "ladder.monthly_cost";

#[test]
fn a_term_may_be_typed_in_years() {
    for (typed, months) in [
        ("2 years", 24.0),
        ("1 Year", 12.0),
        ("2.5y", 30.0),
        ("1 month", 1.0),
        ("18 months", 18.0),
    ] {
        assert_eq!(
            read("plan.contract1_months", typed, '.'),
            Ok(months),
            "{typed}"
        );
    }
    assert_eq!(read(COST, "2 years", '.'), Err(Unreadable::NotANumber));
}

#[test]
fn numbers_are_read_as_people_type_them() {
    let english = [
        ("7,150", 7150.0),
        ("$7150", 7150.0),
        ("8.2k", 8200.0),
        ("2.5M", 2.5e6),
        ("60%", 60.0),
        (".5", 0.5),
    ];
    let more = [
        ("−12 %", -12.0),
        ("12,34,567", 1_234_567.0),
        ("1e3", 1000.0),
        ("USD 1.50 / month", 1.5),
        ("7'150", 7150.0),
    ];
    for (typed, value) in english.into_iter().chain(more) {
        assert_eq!(read(COST, typed, '.'), Ok(value), "{typed}");
    }
    let german = [
        ("1,50", 1.5),
        ("7.150,00", 7150.0),
        ("7 150", 7150.0),
        ("7\u{202f}150,5 €", 7150.5),
        ("7.150", 7150.0),
    ];
    for (typed, value) in german.into_iter().chain([
        ("2.5", 2.5),
        ("0.150", 0.15),
        ("2,5 Mio", 2.5e6),
        ("95 T€", 95_000.0),
        ("1,2 Mio.", 1.2e6),
        ("7.150,-", 7150.0),
        ("7.150,– €", 7150.0),
        ("80 Tsd.", 8e4),
    ]) {
        assert_eq!(read(COST, typed, ','), Ok(value), "{typed}");
    }
}

#[test]
fn a_field_that_counts_millions_does_not_count_them_twice() {
    for (typed, value) in [
        ("190", 190.0),
        ("190M", 190.0),
        ("190 M / month", 190.0),
        ("2.5bn", 2500.0),
        ("500k", 0.5),
        ("1,500", 1500.0),
    ] {
        assert_eq!(
            read("inference.monthly_mtok", typed, '.'),
            Ok(value),
            "{typed}"
        );
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    for typed in ["1,50", "7.150,00", "1.2.3", "0,150"] {
        assert_eq!(
            read(COST, typed, '.'),
            Err(Unreadable::Separators),
            "{typed}"
        );
    }
    assert_eq!(read(COST, "7,150.00", ','), Err(Unreadable::Separators));
    for typed in ["abc", "NaN", "inf", "1e999", "0x10", "-", "5 5 x"] {
        assert_eq!(
            read(COST, typed, '.'),
            Err(Unreadable::NotANumber),
            "{typed}"
        );
    }
    assert_eq!(read(COST, "  ", '.'), Err(Unreadable::Empty));
}

#[test]
fn a_lone_grouping_is_asked_about_where_thousands_are_unlikely() {
    assert_eq!(
        read("ladder.rate", "2.125", ','),
        Err(Unreadable::Ambiguous(2125.0))
    );
    assert_eq!(
        read("ladder.rate", "2,125", '.'),
        Err(Unreadable::Ambiguous(2125.0))
    );
    for (typed, value) in [
        ("2,125", 2.125),
        ("2125", 2125.0),
        ("2.125,00", 2125.0),
        ("2.12", 2.12),
    ] {
        assert_eq!(read("ladder.rate", typed, ','), Ok(value), "{typed}");
    }
    assert_eq!(read("ladder.gpus", "1.024", ','), Ok(1024.0));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_gives_a_finite_number_or_a_reason(typed in "[-+0-9.,ekM $€é−]{0,12}", comma: bool) {
        let decimal_mark = if comma { ',' } else { '.' };
        prop_assert!(read(COST, &typed, decimal_mark).map_or(true, f64::is_finite));
    }
}
