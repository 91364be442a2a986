use charges::{Setting, Warning, ledger, report};
use model::report::{Block, Section};
use testing::cluster::Cluster;

use crate::three_groups;

fn lines(section: &Section) -> Vec<String> {
    let texts = section.blocks.iter().flat_map(|block| match block {
        Block::Paragraph(text) | Block::Note(text) => vec![text],
        Block::Steps(steps) => steps.iter().collect(),
        Block::Figures(figures) => figures.iter().map(|it| &it.label).collect(),
        Block::Table(table) => table.rows.iter().flatten().collect(),
        _ => Vec::new(),
    });
    texts
        .chain([&section.title])
        .map(testing::written)
        .collect()
}

#[test]
fn the_ledger_adds_up_to_the_cost() {
    let mut cluster = three_groups("2026-04")
        .with(Setting::Cost, 5000.0)
        .with(Setting::Subsidy, 20.0)
        .with(Setting::Rate, 4.0005);
    cluster.usage.warnings.push(Warning::new("Cut off."));
    let csv = ledger::csv(&cluster.papers());
    let rows: Vec<_> = csv
        .lines()
        .skip(1)
        .map(|row| row.strip_prefix("2026-04,2026-04-01,2026-04-30,").unwrap())
        .collect();
    let wanted = [
        r#"charge,"account","physics",600,600,4.0005,2400.30,USD,"Cut off.""#,
        r#"charge,"account","bio",300,300,4.0005,1200.15,USD,"Cut off.""#,
        r#"charge,"account","chem",100,100,4.0005,400.05,USD,"Cut off.""#,
        r#"subsidy,"account","",,,,1000.00,USD,"Cut off.""#,
        r#"centre,"account","",,,,-0.50,USD,"Cut off.""#,
    ];
    assert_eq!(rows, wanted);
}

#[test]
fn no_name_becomes_a_formula_in_the_ledger() {
    let cases = [
        ("=1+1", r#""'=1+1""#),
        ("+a", r#""'+a""#),
        ("-a", r#""'-a""#),
        (" @SUM(A1)", r#"" '@SUM(A1)""#),
        ("a;=1", r#""a;'=1""#),
        (r#"a","=1"#, r#""a"",""=1""#),
        ("ml-team", r#""ml-team""#),
    ];
    for (name, written) in cases {
        let papers = Cluster::new("2026-04", &[(name, "", 1.0)])
            .with(Setting::Cost, 1.0)
            .papers();
        assert!(
            ledger::csv(&papers).contains(&format!(",{written},1,")),
            "{name}"
        );
    }
}

#[test]
fn a_statement_can_be_checked_by_hand_and_names_no_other_group() {
    let papers = three_groups("2026-04")
        .with(Setting::Cost, 5000.0)
        .with(Setting::Subsidy, 20.0)
        .papers();
    let words = report::statement(&papers, 1, '.')
        .iter()
        .flat_map(lines)
        .collect::<Vec<_>>()
        .join("\n");
    for wanted in [
        "Amount due: $1,200.00",
        "leaves $4,000.00 to recover",
        "held 1,000 GPU-hours",
        "rate of $4.00",
    ] {
        assert!(words.contains(wanted), "{wanted} is not in {words}");
    }
    assert!(
        !words.contains("physics") && !words.contains("rent"),
        "{words}"
    );
}

#[test]
fn a_statement_shows_the_weighted_hours_with_even_decimals() {
    let papers = Cluster::new(
        "2026-04",
        &[("a", "a100", 12_345.678), ("a", "h100", 200.0)],
    )
    .with(Setting::Weight("a100".into()), 0.5)
    .with(Setting::Rate, 2.0)
    .with(Setting::Cost, 1.0)
    .papers();
    let words = lines(&report::statement(&papers, 0, '.')[0]).join("|");
    let wanted = "a100|12,345.68|0.50|6,172.84|$12,345.68|h100|200.00|1.00|200.00|$400.00";
    assert!(
        words.contains("Weighted GPU-hours") && words.contains(wanted),
        "{words}"
    );
}
