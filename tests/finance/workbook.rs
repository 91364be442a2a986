//! The workbook, recalculated by IronCalc, which shares no code with this crate.

use gpu_breakeven::calculators::Calculator;
use gpu_breakeven::formula::Unit;
use gpu_breakeven::report::cash_outputs::cash_outputs;
use gpu_breakeven::report::memo::Cover;
use gpu_breakeven::report::{Table, figure};
use gpu_breakeven::scenario::{Scenario, Source};
use gpu_breakeven::workbook::{self, Notation};
use ironcalc::base::Model;
use ironcalc::base::cell::CellValue;
use ironcalc::base::types::CellType;
use ironcalc::import::load_from_xlsx_bytes;

use crate::{cases, is_close, scenario, seeded_scenarios};

struct Opened(Model<'static>);

/// A sheet, a row and a column.
type Place = (u32, i32, i32);

fn dollars() -> Notation {
    Notation::like("$1,234,567.50")
}

impl Opened {
    fn of(scenario: &Scenario) -> Self {
        Self::read(&workbook::write(scenario, &Cover::default(), dollars(), None).unwrap())
    }

    fn read(bytes: &[u8]) -> Self {
        Self(
            Model::from_workbook(
                load_from_xlsx_bytes(bytes, "test", "en", "UTC").unwrap(),
                "en",
            )
            .unwrap(),
        )
    }

    fn place(&self, name: &str) -> Place {
        let (_, _, address) = self
            .0
            .get_defined_name_list()
            .into_iter()
            .find(|known| known.0 == name)
            .expect(name);
        let cell = self
            .0
            .parse_reference(&address.replace('$', ""))
            .expect(name);
        (cell.sheet, cell.row, cell.column)
    }

    fn at(&self, (sheet, row, column): Place) -> CellValue {
        self.0.get_cell_value_by_index(sheet, row, column).unwrap()
    }

    fn places(&self) -> Vec<Place> {
        self.0
            .get_all_cells()
            .iter()
            .map(|cell| (cell.index, cell.row, cell.column))
            .collect()
    }

    fn formula(&self, (sheet, row, column): Place) -> Option<String> {
        self.0.get_cell_formula(sheet, row, column).unwrap()
    }

    /// Types values, as the cells hold them, and recalculates.
    fn enter(&mut self, values: &[(&str, f64)]) {
        for (id, value) in values {
            let (sheet, row, column) = self.place(&format!("in_{id}"));
            self.0
                .update_cell_with_number(sheet, row, column, *value)
                .unwrap();
        }
        self.0.evaluate();
    }

    fn enter_all(&mut self, scenario: &Scenario) {
        let inputs = scenario.inputs().iter().zip(scenario.values());
        self.enter(
            &inputs
                .map(|(input, value)| (input.id, value / input.unit.scale()))
                .collect::<Vec<_>>(),
        );
    }

    fn number(&self, name: &str) -> Option<f64> {
        match self.at(self.place(name)) {
            CellValue::Number(value) => Some(value),
            CellValue::String(word) if word == "none" => None,
            other => panic!("{name} is {other:?}"),
        }
    }

    fn words(&self, name: &str) -> String {
        match self.at(self.place(name)) {
            CellValue::String(words) => words.trim().into(),
            other => panic!("{name} is {other:?}"),
        }
    }

    fn assert_no_errors(&self, about: &str) {
        for place @ (sheet, row, column) in self.places() {
            let kind = self.0.get_cell_type(sheet, row, column).unwrap();
            assert!(
                kind != CellType::ErrorValue,
                "{about}: {:?} at {place:?}: {:?}",
                self.at(place),
                self.formula(place)
            );
        }
    }

    /// The cells to the right of the one that holds `label`, on a sheet.
    fn row(&self, sheet: &str, label: &str) -> Vec<CellValue> {
        let sheet = self
            .0
            .get_worksheets_properties()
            .iter()
            .position(|known| known.name == sheet)
            .expect(sheet) as u32;
        let is_label =
            |place: &Place| place.0 == sheet && self.at(*place) == CellValue::String(label.into());
        let (_, row, first) = self.places().into_iter().find(is_label).expect(label);
        (first + 1..first + 12)
            .map(|column| self.at((sheet, row, column)))
            .collect()
    }
}

/// Every output of the app, with its unit.
fn outputs(scenario: &Scenario) -> Vec<(&'static str, Unit, Option<f64>)> {
    let now = scenario.evaluate();
    let steps = now
        .model
        .outputs()
        .map(|step| (step.id, step.unit, now.get(step.id)));
    steps
        .chain(
            cash_outputs(&now)
                .into_iter()
                .map(|output| (output.id, output.unit, output.value)),
        )
        .collect()
}

fn assert_gives_the_apps_figures(opened: &Opened, scenario: &Scenario, about: &str) {
    opened.assert_no_errors(about);
    for (id, unit, want) in outputs(scenario) {
        let got = opened
            .number(&format!("out_{id}"))
            .map(|value| value * unit.scale());
        assert!(
            is_close(got, want),
            "{about}: {id} is {got:?}, not {want:?}"
        );
    }
    let now = scenario.evaluate();
    for step in now
        .model
        .outputs()
        .filter(|step| now.get(step.id).is_none())
    {
        assert_eq!(
            Some(opened.words(&format!("why_{}", step.id)).as_str()),
            now.why_none(step),
            "{about}: {}",
            step.id
        );
    }
}

fn takes_any_inputs(calculator: &str, changes: &[&[(&str, f64)]]) {
    let mut opened = Opened::of(&scenario(calculator, &[]));
    for case in cases()
        .iter()
        .filter(|case| case.scenario.calculator.about.id == calculator)
    {
        opened.enter_all(&case.scenario);
        for (id, unit, _) in outputs(&case.scenario) {
            let Some((_, want)) = case.outputs.iter().find(|(known, _)| known == id) else {
                continue;
            };
            let got = opened
                .number(&format!("out_{id}"))
                .map(|value| value * unit.scale());
            assert!(
                is_close(got, *want),
                "{}: {id} is {got:?}, not {want:?}",
                case.name
            );
        }
    }
    let changed = changes.iter().map(|values| scenario(calculator, values));
    for (index, changed) in changed.chain(seeded_scenarios(calculator, 12)).enumerate() {
        opened.enter_all(&changed);
        assert_gives_the_apps_figures(
            &opened,
            &changed,
            &format!("{calculator} {index} {:?}", changed.values()),
        );
    }
}

const LONGEST: &[(&str, f64)] = &[
    ("itemised", 1.0),
    ("life_months", 180.0),
    ("capital_rate", 9.0),
    ("residual", 20.0),
];
const SHORTEST_UNDISCOUNTED: &[(&str, f64)] = &[
    ("itemised", 1.0),
    ("life_months", 1.0),
    ("capital_rate", 0.0),
];

#[test]
fn the_ladder_takes_any_inputs() {
    let nones: [&[_]; 3] = [
        &[("billable", 0.0)],
        &[("variable_cost", 2.0)],
        &[("discount", 100.0)],
    ];
    takes_any_inputs(
        "ladder",
        &[&[LONGEST, SHORTEST_UNDISCOUNTED], &nones[..]].concat(),
    );
}

#[test]
fn the_fleet_takes_any_inputs() {
    takes_any_inputs(
        "fleet",
        &[
            LONGEST,
            SHORTEST_UNDISCOUNTED,
            &[("in_use", 0.0), ("rent_rate", 0.0), ("target", 0.0)],
        ],
    );
}

#[test]
fn the_fee_takes_any_inputs() {
    takes_any_inputs(
        "fee",
        &[LONGEST, SHORTEST_UNDISCOUNTED, &[("hourly_cost", 0.0)]],
    );
}

#[test]
fn inference_takes_any_inputs() {
    takes_any_inputs(
        "inference",
        &[
            LONGEST,
            SHORTEST_UNDISCOUNTED,
            &[("duty", 0.0), ("api_price", 0.0)],
        ],
    );
}

#[test]
fn what_is_stored_for_previewers_is_what_the_formulas_give() {
    for calculator in Calculator::all() {
        let presets = calculator
            .about
            .presets
            .iter()
            .map(|preset| Scenario::from_preset(calculator, preset));
        for scenario in presets.chain(seeded_scenarios(calculator.about.id, 3)) {
            let mut opened = Opened::of(&scenario);
            let stored: Vec<_> = opened
                .places()
                .into_iter()
                .map(|place| (place, opened.at(place)))
                .collect();
            opened.enter(&[]);
            for (place, stored) in stored {
                let same = match (&stored, opened.at(place)) {
                    (CellValue::Number(a), CellValue::Number(b)) => {
                        is_close(Some(*a), Some(b)) || (a - b).abs() < 1e-3
                    }
                    (stored, calculated) => *stored == calculated,
                };
                assert!(
                    same,
                    "{place:?} stores {stored:?} but gives {:?}: {:?}",
                    opened.at(place),
                    opened.formula(place)
                );
            }
        }
    }
}

#[test]
fn every_result_is_a_formula_and_every_input_a_number() {
    for calculator in Calculator::all() {
        let scenario = Scenario::new(calculator);
        let opened = Opened::of(&scenario);
        for (id, ..) in outputs(&scenario) {
            assert!(
                opened.formula(opened.place(&format!("out_{id}"))).is_some(),
                "{id}"
            );
        }
        for input in scenario.inputs() {
            assert_eq!(
                opened.formula(opened.place(&format!("in_{}", input.id))),
                None
            );
        }
    }
    assert_eq!(
        Opened::of(&scenario("ladder", &[])).number("in_billable"),
        Some(0.6)
    );
}

#[test]
fn the_verdict_follows_the_inputs() {
    let mut opened = Opened::of(&scenario("ladder", &[]));
    assert_eq!(opened.words("verdict"), "This node loses $1,894 a month.");
    assert!(opened.words("verdict_detail").contains("$2.04"));

    opened.enter(&[("rate", 2.5)]);
    assert_eq!(opened.words("verdict"), "This node earns $1,610 a month.");
    assert!(
        opened
            .words("verdict_detail")
            .starts_with("Inputs have changed")
    );
    assert_eq!(opened.words("verdict_caveats"), "");

    opened.enter(&[("price_change", -0.5)]);
    assert!(
        opened.words("verdict_caveats").starts_with("Over its life"),
        "{}",
        opened.words("verdict_caveats")
    );
    opened.enter(&[("price_change", 0.0), ("rate", 2.05)]);
    assert!(opened.words("verdict_caveats").contains("close"));
    opened.enter(&[("rate", 2.0), ("monthly_cost", 7008.0)]);
    assert_eq!(opened.words("verdict"), "This node just breaks even.");
}

#[test]
fn the_verdict_is_withheld_or_qualified_when_an_edit_could_mislead() {
    let mut opened = Opened::of(&scenario("ladder", &[]));
    opened.enter(&[("gpus", 16.0)]);
    assert_eq!(
        opened.words("verdict_caveats"),
        "“GPUs” has changed but “Fixed cost” has not: check it."
    );
    for pasted in [("billable", 60.0), ("life_months", 12.5), ("gpus", 0.0)] {
        opened.enter(&[("billable", 0.6), ("life_months", 60.0), pasted]);
        assert!(
            opened.words("verdict").starts_with("No verdict"),
            "{pasted:?}"
        );
    }
}

#[test]
fn the_sensitivity_table_follows_the_inputs() {
    let mut opened = Opened::of(&scenario("ladder", &[]));
    let flip = &opened.row("Sensitivity", "Rate")[8];
    assert!(
        matches!(flip, CellValue::Number(got) if is_close(Some(*got), Some(7150.0 / 3504.0))),
        "{flip:?}"
    );
    opened.enter(&[("rate", 2.5), ("billable", 0.5)]);
    // 2,920 billed hours at 2.20 and at 2.80, less 7,150.
    let row = opened.row("Sensitivity", "Rate");
    for (cell, want) in row[3..].iter().zip([2.2, 2.8, -726.0, 1026.0, 1752.0]) {
        assert!(
            matches!(cell, CellValue::Number(got) if is_close(Some(*got), Some(want))),
            "{cell:?} is not {want}"
        );
    }
    assert_eq!(row[8], CellValue::String("inputs changed".into()));
}

#[test]
fn the_years_follow_a_longer_life() {
    let mut opened = Opened::of(&scenario("ladder", &[]));
    opened.enter(&[("life_months", 75.0)]);
    // Three months of 5,256 in revenue and 7,150 in cost, after 72 months that each lost 1,894.
    let year = opened.row("Life", "Year 7");
    for (column, want) in [(0, 15_768.0), (2, 21_450.0), (5, -5682.0), (6, -142_050.0)] {
        assert!(
            matches!(year[column], CellValue::Number(got) if is_close(Some(got), Some(want))),
            "{year:?}"
        );
    }
}

#[test]
fn words_from_users_and_files_stay_words() {
    let hostile = [
        "=1+HOSTILE()",
        "+HOSTILE",
        "-HOSTILE",
        "@HOSTILE",
        "\"&HOSTILE&\"",
        "{=HOSTILE}",
    ];
    let mut scenario = scenario("ladder", &[]);
    scenario
        .set(
            scenario.index("busy").unwrap(),
            40.0,
            Source::Measured(hostile[4].repeat(9000)),
        )
        .unwrap();
    let cover = Cover {
        name: hostile[0].into(),
        notes: hostile[5].into(),
        date: hostile[1].into(),
        link: hostile[2].into(),
    };
    let rows = hostile
        .iter()
        .map(|&label| vec![label.into(), figure(80.0, Unit::Percent)])
        .collect();
    let months = Table {
        header: vec![hostile[3].into(), "Allocated".into()],
        rows,
    };

    let mut opened =
        Opened::read(&workbook::write(&scenario, &cover, dollars(), Some(&months)).unwrap());
    opened.enter(&[]);
    opened.assert_no_errors("hostile text");
    assert!(
        opened
            .places()
            .into_iter()
            .filter_map(|place| opened.formula(place))
            .all(|formula| !formula.contains("HOSTILE"))
    );
    for label in hostile.into_iter().filter(|label| *label != hostile[3]) {
        assert_eq!(opened.row("Measured", label)[0], CellValue::Number(0.8));
    }
    assert!(
        opened
            .places()
            .into_iter()
            .any(|place| place.0 == 0 && opened.at(place) == CellValue::String(hostile[0].into()))
    );
}

#[test]
fn figures_in_words_are_written_as_the_readers_page_writes_them() {
    for (example, loss, rate) in [
        ("1.234.567,50 €", "1.894 €", "2,04 €"),
        ("1 234 567,50 $US", "1 894 $US", "2,04 $US"),
        ("CHF 1’234’567.50", "CHF 1’894", "CHF 2.04"),
        ("Rs. 12,34,567.50", "Rs. 1,894", "Rs. 2.04"),
    ] {
        let bytes = workbook::write(
            &scenario("ladder", &[]),
            &Cover::default(),
            Notation::like(example),
            None,
        );
        let opened = Opened::read(&bytes.unwrap());
        assert_eq!(
            opened.words("verdict"),
            format!("This node loses {loss} a month.")
        );
        assert!(
            opened.words("verdict_detail").contains(rate),
            "{}",
            opened.words("verdict_detail")
        );
    }
}

#[test]
fn the_verdict_names_a_reserved_offer_only_while_it_is_known_to_win() {
    let mut opened = Opened::of(&scenario(
        "fleet",
        &[("reserved_offer", 1.0), ("reserved_rate", 2.0)],
    ));
    opened.enter(&[]);
    assert_eq!(
        opened.words("verdict"),
        "Owning costs $248,000 a year more than reserving."
    );
    opened.enter(&[("rent_rate", 1.0)]);
    assert_eq!(
        opened.words("verdict"),
        "Owning costs $1,386,800 a year more than renting."
    );
}

#[test]
fn a_notice_follows_its_figure_and_a_threshold_its_caution() {
    let mut opened = Opened::of(&scenario("inference", &[]));
    // 25,000 input tokens a second, at 50 for each output token.
    opened.enter(&[("input_ratio", 50.0)]);
    assert!(
        opened
            .words("verdict_caveats")
            .contains("this server to 500 output"),
        "{}",
        opened.words("verdict_caveats")
    );

    let mut opened = Opened::of(&scenario("fleet", &[]));
    opened.enter(&[("reserved_offer", 1.0)]);
    let caution = CellValue::String("Note: against on demand, not your offer.".into());
    assert_eq!(opened.row("Summary", "Break-even use")[1], caution);
}

#[test]
fn months_in_another_currency_do_not_take_the_workbooks_symbol() {
    let row = vec![
        "Oct 2026".into(),
        figure(5256.0, Unit::Money),
        figure(80.0, Unit::Percent),
    ];
    let months = Table {
        header: vec!["Month".into(), "Revenue".into(), "Busy".into()],
        rows: vec![row],
    };
    let months = workbook::in_another_currency(months, "EUR");
    let lines: Vec<_> = months
        .header
        .iter()
        .chain(&months.rows[0])
        .map(crate::written)
        .collect();
    assert_eq!(
        lines,
        ["Month", "Revenue, EUR", "Busy", "Oct 2026", "5,256", "80%"]
    );
}

#[test]
fn no_number_format_has_a_condition_that_would_drop_a_minus_sign() {
    let opened = Opened::of(&scenario("ladder", &[("itemised", 1.0)]));
    for (sheet, row, column) in opened.places() {
        assert!(
            !opened
                .0
                .get_style_for_cell(sheet, row, column)
                .unwrap()
                .num_fmt
                .contains(['[', ';'])
        );
    }
    let (sheet, row, column) = opened.place("out_irr");
    assert!(
        opened
            .0
            .get_formatted_cell_value(sheet, row, column)
            .unwrap()
            .starts_with('-')
    );
}
