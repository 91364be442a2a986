use charges::{Missing, Policy, Setting};
use proptest::prelude::*;
use testing::cluster::{Cluster, any_cluster};

use crate::{assert_owed, three_groups};

#[test]
fn the_groups_share_what_the_subsidy_leaves() {
    let cluster = three_groups("2026-04")
        .with(Setting::Cost, 5000.0)
        .with(Setting::Subsidy, 20.0);
    assert_owed(
        &cluster,
        &[("physics", 240_000), ("bio", 120_000), ("chem", 40_000)],
    );
    let bill = cluster.papers().bill;
    assert_eq!((bill.rate, bill.subsidy, bill.centre), (4.0, 100_000, 0));
}

#[test]
fn a_spare_cent_goes_to_the_largest_remainder() {
    // 14.2857…, 28.5714… and 57.1428…
    let sevenths = Cluster::new("2026-04", &[("a", "", 1.0), ("b", "", 2.0), ("c", "", 4.0)]);
    assert_owed(
        &sevenths.with(Setting::Cost, 100.0),
        &[("c", 5714), ("b", 2857), ("a", 1429)],
    );
    let thirds = Cluster::new("2026-04", &[("a", "", 1.0), ("b", "", 1.0), ("c", "", 1.0)]);
    assert_owed(
        &thirds.with(Setting::Cost, 100.0),
        &[("a", 3334), ("b", 3333), ("c", 3333)],
    );
}

#[test]
fn the_centre_keeps_idle_hours_of_a_fleet_that_is_large_enough() {
    let cluster = three_groups("2026-04")
        .with(Setting::Cost, 2880.0)
        .keeping_idle();
    assert_eq!(cluster.charges().bill(), Err(Missing::FleetSize));
    let one_gpu = cluster.clone().with(Setting::FleetSize, 1.0);
    assert_eq!(one_gpu.charges().bill(), Err(Missing::LargerFleet));
    // 1,440 paid hours at 2.00, of which 440 are idle.
    let cluster = cluster.with(Setting::FleetSize, 2.0);
    assert_owed(
        &cluster,
        &[("physics", 120_000), ("bio", 60_000), ("chem", 20_000)],
    );
    assert_eq!(cluster.papers().bill.centre, 88_000);
}

#[test]
fn weights_count_in_hours_held_and_in_hours_paid_for() {
    let cluster = Cluster::new("2026-04", &[("a", "a100", 400.0), ("b", "h100", 200.0)])
        .with(Setting::Weight("h100".into()), 3.0)
        .with(Setting::Cost, 3600.0);
    assert_owed(&cluster, &[("a", 144_000), ("b", 216_000)]);

    let cluster = cluster.keeping_idle().with(Setting::FleetSize, 3.0);
    assert_eq!(cluster.charges().bill(), Err(Missing::Counts));
    // (2 × 1 + 1 × 3) × 720 = 3,600 weighted hours.
    let cluster = cluster
        .with(Setting::Count("a100".into()), 2.0)
        .with(Setting::Count("h100".into()), 1.0);
    assert_owed(&cluster, &[("a", 40_000), ("b", 60_000)]);
    assert_eq!(cluster.charges().warnings, []);

    let too_many = cluster
        .clone()
        .with(Setting::Count("h100".into()), 10.0)
        .charges();
    assert_eq!(too_many.bill(), Err(Missing::FewerGpus));
    let words = testing::written(&charges::report::what_is_missing(
        &too_many,
        Missing::FewerGpus,
    ));
    assert!(words.contains("add up to 12, not the 3"), "{words}");
    let too_few = cluster.with(Setting::FleetSize, 8.0).charges();
    assert!(
        too_few.warnings[0]
            .words
            .contains("add up to 3, not the fleet’s 8")
    );
}

#[test]
fn a_fixed_rate_leaves_the_centre_the_difference() {
    let cluster = three_groups("2026-04")
        .with(Setting::Cost, 5000.0)
        .with(Setting::Subsidy, 20.0);
    for (rate, centre) in [(3.5, 50_000), (4.25, -25_000)] {
        let papers = cluster.clone().with(Setting::Rate, rate).papers();
        assert_eq!(papers.bill.centre, centre);
        assert_eq!(papers.year.breakeven_rate(), Some(4.0));
    }
}

#[test]
fn a_month_that_nobody_used_is_the_centres() {
    let bill = Cluster::new("2026-04", &[])
        .with(Setting::Cost, 99.99)
        .papers()
        .bill;
    assert_eq!((bill.centre, bill.rate), (9999, 0.0));
}

#[test]
fn the_most_groups_share_the_largest_cost_to_the_cent() {
    let names: Vec<_> = (0..10_000).map(|number| number.to_string()).collect();
    let held: Vec<_> = (1..)
        .zip(&names)
        .map(|(hours, name)| (name.as_str(), "", f64::from(hours) / 7.0))
        .collect();
    let bill = Cluster::new("2026-04", &held)
        .with(Setting::Cost, 99_999_999_999.99)
        .papers()
        .bill;
    assert_eq!((bill.charged(), bill.centre), (9_999_999_999_999, 0));
}

proptest! {
    #![proptest_config(testing::seeded(1000))]

    #[test]
    fn the_parts_add_up_to_the_cent_under_every_policy(cluster in any_cluster(30, 10_000_000_000_000)) {
        let (books, period) = (&cluster.books, &cluster.usage.periods[0]);
        let typed = |setting| books.typed(&setting, period).unwrap();
        let papers = cluster.papers();
        let (charges, bill) = (&papers.charges, &papers.bill);
        let cost = (typed(Setting::Cost) * 100.0).round();
        prop_assert_eq!(bill.charges.iter().sum::<i64>() + bill.subsidy + bill.centre, cost as i64);

        let weighted = |group: Option<&str>| -> f64 {
            let own = period.held.iter().filter(|held| group.is_none_or(|name| name == held.group));
            own.map(|held| held.hours * typed(Setting::Weight(held.gpu_type.clone()))).sum()
        };
        let to_recover = cost * (1.0 - typed(Setting::Subsidy) / 100.0);
        let (cents_an_hour, most_error) = match charges.policy {
            Policy::Fixed(rate) => (100.0 * rate, 0.501),
            Policy::Shared => (to_recover / weighted(None), 1.01),
            Policy::Centre => (to_recover / charges.weighted_hours_paid_for().unwrap(), 1.01),
        };
        for (group, &charge) in charges.groups.iter().zip(&bill.charges) {
            let hours = weighted(Some(&group.name));
            let exact = if hours == 0.0 { 0.0 } else { cents_an_hour * hours };
            prop_assert!((charge as f64 - exact).abs() < most_error && (exact > 0.0 || charge == 0), "{charge} for {exact}");
        }
        if charges.policy == Policy::Shared && weighted(None) > 0.0 {
            prop_assert_eq!(bill.centre, 0);
        }
    }
}
