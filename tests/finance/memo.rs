use gpu_breakeven::report::memo::sections;
use gpu_breakeven::report::{Block, Section};
use gpu_breakeven::scenario::{Moves, Range, Source};

use crate::{rows, scenario, written};

fn prose(section: &Section) -> Vec<String> {
    let lines = section.blocks.iter().flat_map(|block| match block {
        Block::Paragraph(text) | Block::Note(text) => vec![written(text)],
        Block::List(items) => items.iter().map(written).collect(),
        _ => Vec::new(),
    });
    lines.collect()
}

#[test]
fn three_inputs_come_with_their_flip_points() {
    let memo = sections(&scenario("ladder", &[]));
    assert_eq!(
        rows(&memo[1])[1..],
        ["Fixed cost | $7,150 | $5,256", "Billable hours | 60% | 81.6%", "Rate | $1.50 | $2.04"]
    );
    assert_eq!(
        prose(&memo[1]),
        ["Over 60 months, the net present value is -$113,640 at 0% a year, with the cost treated as a lease."]
    );
}

#[test]
fn a_range_brings_the_chance_of_paying() {
    // The range is symmetric about the break-even cost.
    let mut node = scenario("ladder", &[("monthly_cost", 5256.0)]);
    let range = Range { low: 4256.0, high: 6256.0, moves: Moves::Alone };
    node.set_range(node.index("monthly_cost").unwrap(), Some(range)).unwrap();
    let memo = sections(&node);
    assert!(
        prose(&memo[1])[0].starts_with("Over the ranges given, the chance of a yes is 50%."),
        "{:?}",
        prose(&memo[1])
    );
    assert!(prose(&memo[2]).contains(&"Fixed cost: $5,256 / month, from $4,256 to $6,256 typed".into()));
}

#[test]
fn assumptions_name_their_sources_and_leave_out_what_is_switched_off() {
    let mut node = scenario("ladder", &[]);
    for id in ["allocated", "billable"] {
        node.set(node.index(id).unwrap(), 70.0, Source::Measured("*october*.csv, {all} covered".into())).unwrap();
    }
    let lines = prose(&sections(&node)[2]);
    for line in ["GPUs: 8 example", "Allocated hours: 70% measured [1]", "Billable hours: 70% measured [1]"] {
        assert!(lines.contains(&line.into()), "{line} is not in {lines:?}");
    }
    assert!(lines.last().unwrap().starts_with("[1] *october*.csv, {all} covered. Left at zero: Committed share"));
    assert!(!lines.concat().contains("Price per GPU"));
}
