use calculators::plan::editing::{Sheet, Table};
use calculators::plan::paste::is_a_table;
use calculators::plan::typed::number_for;
use model::measures::{Measures, Provenance, Sold};
use model::scenario::Source;
use testing::{assert_near, handle, number, scenario, written};

fn sheet(values: &[(&str, f64)]) -> Sheet {
    Sheet {
        scenario: scenario("plan", values),
        texts: Vec::new(),
    }
}

fn value(sheet: &Sheet, id: &str) -> f64 {
    sheet.scenario[handle(&sheet.scenario, id)].value
}

fn texts(sheet: &Sheet) -> String {
    let each = sheet
        .texts
        .iter()
        .map(|(input, text)| format!("{}={text}", sheet.scenario.input(*input).id));
    Vec::from_iter(each).join(" ")
}

fn name(sheet: &Sheet, table: Table, index: usize) -> &str {
    sheet.scenario.row_name(table.row(index).handle)
}

#[test]
fn removing_a_batch_takes_its_contracts_and_moves_the_rest_up_with_their_faults() {
    let mut plan = sheet(&[
        ("contracts", 2.0),
        ("contract2_batch", 2.0),
        ("contract2_rate", 5.0),
    ]);
    plan.scenario
        .name_row(Table::Batches.row(1).handle, "Oslo".into());
    plan.texts
        .push((handle(&plan.scenario, "batch2_rate"), "6..5".into()));
    plan.remove(Table::Batches, 0);
    let left = [
        "batches",
        "batch1_price_per_gpu",
        "contracts",
        "contract1_batch",
        "contract1_rate",
    ];
    assert_eq!(
        left.map(|id| value(&plan, id)),
        [1.0, 55_000.0, 1.0, 1.0, 5.0]
    );
    assert_eq!(
        [
            name(&plan, Table::Batches, 0),
            name(&plan, Table::Batches, 1)
        ],
        ["Oslo", ""]
    );
    assert_eq!(texts(&plan), "batch1_rate=6..5");
    assert!(
        plan.scenario
            .entries_to_write()
            .all(|(input, _)| plan.scenario.has(input.row))
    );

    let alone = plan.clone();
    plan.remove(Table::Batches, 0);
    assert_eq!(plan, alone);
}

#[test]
fn a_copy_doubles_a_batch_until_the_table_is_full() {
    let mut plan = sheet(&[
        ("batches", 1.0),
        ("contracts", 0.0),
        ("overhead", 0.0),
        ("batch1_rate", 4.0),
    ]);
    let one = number(&plan.scenario.evaluate(), "npv");
    while plan.copy(Table::Batches, 0).is_some() {}
    assert_near(number(&plan.scenario.evaluate(), "npv"), 8.0 * one, 1e-3);
    assert_eq!(
        plan.scenario[handle(&plan.scenario, "batch8_rate")].source,
        Source::Typed
    );
}

#[test]
fn a_block_of_cells_fills_from_the_one_pasted_into_and_adds_rows() {
    let mut plan = sheet(&[]);
    let notices = plan.paste(
        Table::Batches,
        (1, 0),
        "Oslo\t64\t$30,000\r\n\"The \"\"B\"\"\nhall\"\t\t41k\t1.2\tMar-28\r\n\r\n",
    );
    assert!(notices.is_empty());
    assert_eq!(value(&plan, "batches"), 3.0);
    assert_eq!(
        [1, 2].map(|row| name(&plan, Table::Batches, row)),
        ["Oslo", "The \"B\" hall"]
    );
    assert_eq!(
        texts(&plan),
        "batch2_gpus=64 batch2_price_per_gpu=$30,000 batch3_price_per_gpu=41k batch3_kw_per_gpu=1.2 batch3_start=15"
    );
    assert!(is_a_table("1\n2") && is_a_table("1\t2") && !is_a_table("1,200\r\n"));
}

#[test]
fn headings_put_columns_in_their_place_and_words_become_numbers() {
    let mut plan = sheet(&[]);
    plan.scenario
        .name_row(Table::Batches.row(1).handle, "Oslo".into());
    let pasted = "Customer\tRate ($/h)\tbatch\tstart\tSalesperson\tCredited last\nAcme\t(2.1)\toslo\t2026-10-01\tKim\tYes";
    let notices = plan.paste(Table::Contracts, (0, 4), pasted);
    assert_eq!(
        written(&notices[0]),
        "No column is headed “Salesperson”, so that was left out."
    );
    assert_eq!(name(&plan, Table::Contracts, 0), "Acme");
    assert_eq!(
        texts(&plan),
        "contract1_rate=-2.1 contract1_batch=2 contract1_start=-2 contract1_credit_last=1"
    );
}

#[test]
fn what_does_not_fit_is_said() {
    let mut plan = sheet(&[]);
    let notices = Vec::from_iter(
        plan.paste(Table::Batches, (0, 16), &"5\t6\n".repeat(10))
            .iter()
            .map(written),
    );
    assert!(
        notices[0].contains("past the last column") && notices[1].contains("the last 2 of those")
    );
    assert_eq!(value(&plan, "batches"), 8.0);
}

#[test]
fn a_copied_table_pastes_back_and_its_names_stay_text() {
    let mut plan = sheet(&[]);
    plan.scenario
        .name_row(Table::Contracts.row(0).handle, "=1+1".into());
    let copied = plan.copied(Table::Contracts, |input| {
        plan.scenario[input].value.to_string()
    });
    assert_eq!(
        copied,
        "Name\tBatch\tGPUs\tRate\tFirst month\tTerm\tPrepaid\tCredited last\n =1+1\t1\t192\t2.6\t1\t24\t10\t0"
    );
    for table in [Table::Batches, Table::Contracts] {
        let mut blank = sheet(&[]);
        let copied = plan.copied(table, |input| input.index().to_string());
        assert!(blank.paste(table, (0, 0), &copied).is_empty());
        assert_eq!(
            blank.texts.len(),
            table.cells(0).len() * table.rows_in(&plan.scenario)
        );
        assert!(
            blank
                .texts
                .iter()
                .all(|(input, text)| *text == input.index().to_string())
        );
        assert_eq!(name(&blank, table, 0), name(&plan, table, 0));
    }
}

#[test]
fn a_bill_fills_the_rate_and_the_share_of_the_batch_of_its_size() {
    // Of 128 GPUs, 28 are under contract and the other 100 sell 60% of a month at $3, less a tenth in credits.
    let (committed_hours, hours) = (28.0 * 730.0, 43_800.0);
    let gross = 2.0 * committed_hours + 3.0 * hours;
    let sales = Sold {
        months: 1.0,
        hours: committed_hours + hours,
        gross,
        credits: gross / 10.0,
        committed_hours,
        committed_gross: 2.0 * committed_hours,
        currency: None,
        from: Provenance::default(),
    };
    let measures = Measures {
        sales: Some(sales),
        fleet_size: Some(128.0),
        ..Measures::default()
    };
    let pairing = calculators::pair(&scenario("plan", &[]), &measures);
    let now = pairing.after.evaluate();
    assert_near(number(&now, "batch2_rate"), 2.7, 1e-9);
    assert_near(number(&now, "batch2_billable"), 60.0, 1e-9);
    assert_eq!(pairing.changes.len(), 2);
    assert!(written(&pairing.warnings[0]).contains("about 28 GPUs under contract"));
}

#[test]
fn a_cell_takes_a_date_or_a_batchs_name() {
    let mut plan = scenario("plan", &[]);
    plan.name_row(Table::Batches.row(0).handle, "2".into());
    plan.name_row(Table::Batches.row(1).handle, "Oslo ".into());
    // Month 1 is January 2027.
    for (id, text, want) in [
        ("batch1_start", "Jan 2026", Some("-11")),
        ("batch1_start", " sept. 27", Some("9")),
        ("contract1_start", "03/2028", Some("15")),
        ("covenant_from", "2027/07", Some("7")),
        ("batch1_start", "-11", None),
        ("batch1_start", "Okt. 2027", Some("10")),
        ("batch1_start", "März 2027", Some("3")),
        ("batch1_start", "10.2027", Some("10")),
        ("batch1_start", "01.10.2027", Some("10")),
        ("batch1_start", "01/10/2027", None),
        ("batch1_start", "1.5", None),
        ("batch1_start", "13/2027", None),
        ("batch1_start", "1/2/2027", None),
        ("batch1_gpus", "Jan 2026", None),
        ("contract1_batch", "oslo", Some("2")),
        ("contract1_batch", "Batch 2 (Oslo)", Some("2")),
        ("contract1_batch", "2", Some("2")),
        ("contract1_batch", "Batch 3", None),
        ("contract1_batch", "", None),
    ] {
        assert_eq!(
            number_for(&plan, handle(&plan, id), text).as_deref(),
            want,
            "{text}"
        );
    }
    let covenant = plan.input(handle(&plan, "covenant"));
    for text in ["1.2x", "1.2 X", "1.2×"] {
        assert_eq!(
            model::scenario::typed::read(covenant, text, '.', &[]),
            Ok(1.2)
        );
    }
}
