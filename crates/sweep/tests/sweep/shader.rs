use std::collections::BTreeSet;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use sweep::plan::Plan;
use sweep::wgsl::print;

use crate::cpu::jobs;
use crate::subject;

#[test]
fn shaders_are_valid_and_between_them_use_every_operation() {
    let sources: BTreeSet<String> = jobs(3, 5)
        .step_by(11)
        .map(|job| print(&Plan::new(&job).unwrap()).source)
        .collect();
    let with_input = subject(
        "/inference?x=input_ratio:0:100&y=cached:0:100&z=chance&batch_hours.high=4&samples=8",
    );
    let tiers = subject("/ladder?z=below_breakeven_share");
    let life = subject("/fleet?z=npv&x=capital_rate&y=life_months&itemised=1");
    let gap = subject("/ladder?z=idle_cost&x=allocated&y=billable");
    let chosen = [with_input, tiers, life, gap]
        .map(|subject| print(&Plan::new(&subject.job).unwrap()).source);
    for source in sources.iter().chain(&chosen) {
        let module = naga::front::wgsl::parse_str(source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        Validator::new(ValidationFlags::all(), Capabilities::empty())
            .validate(&module)
            .unwrap();
    }
    for function in
        "add subtract multiply divide lesser greater power series below otherwise choose".split(' ')
    {
        assert!(
            sources
                .iter()
                .chain(&chosen)
                .any(|source| source.contains(&format!("= {function}(v"))),
            "{function}"
        );
    }
}

#[test]
fn a_moved_slider_changes_the_tables_and_not_the_shader() {
    let kernel = |cost: u32| {
        print(&Plan::new(&subject(&format!("/ladder?monthly_cost={cost}")).job).unwrap())
    };
    assert_eq!(kernel(7000).source, kernel(8000).source);
    assert_ne!(kernel(7000).tables, kernel(8000).tables);
}
