use charges::{Books, Closed, Month, Setting, Standing, Year};
use serde_json::{Value, json};
use testing::cluster::Cluster;

use crate::{assert_owed, three_groups};

fn closed(month: &str, cost: f64) -> Closed {
    let papers = three_groups(month).with(Setting::Cost, cost).papers();
    Closed::of(&papers.charges, &papers.bill)
}

fn books_of(months: &[(&str, f64)]) -> Books {
    let mut books = Books::default();
    months
        .iter()
        .for_each(|&(month, cost)| books.close(closed(month, cost)));
    books
}

fn rename(cluster: &mut Cluster, from: &str, to: &str) {
    let group = cluster
        .charges()
        .groups
        .into_iter()
        .find(|group| group.name == from);
    cluster.books.rename("account", &group.unwrap(), to);
}

fn costs(books: &Books) -> Vec<i64> {
    books
        .closed()
        .iter()
        .map(|month| month.cost / 100)
        .collect()
}

#[test]
fn groups_of_one_name_are_merged_and_can_be_parted() {
    let mut cluster = three_groups("2026-04").with(Setting::Cost, 1000.0);
    rename(&mut cluster, "chem", " bio ");
    rename(&mut cluster, "bio", "Life sciences");
    assert_owed(&cluster, &[("physics", 60_000), ("Life sciences", 40_000)]);
    rename(&mut cluster, "Life sciences", "");
    assert_owed(
        &cluster,
        &[("physics", 60_000), ("bio", 30_000), ("chem", 10_000)],
    );
}

#[test]
fn a_new_name_moves_no_cent_and_reopens_no_month() {
    let mut cluster = Cluster::new("2026-04", &[("a", "", 1.0), ("b", "", 1.0), ("c", "", 1.0)])
        .with(Setting::Cost, 100.0);
    let closed = |cluster: &Cluster| Closed::of(&cluster.charges(), &cluster.papers().bill);
    cluster.books.close(closed(&cluster));
    rename(&mut cluster, "a", "z");
    assert_owed(&cluster, &[("z", 3334), ("b", 3333), ("c", 3333)]);
    assert_eq!(cluster.books.standing(&closed(&cluster)), Standing::Closed);
}

#[test]
fn a_merge_reopens_no_month_though_it_may_move_a_cent() {
    let mut cluster = Cluster::new("2026-04", &[("a", "", 1.0), ("b", "", 1.0), ("c", "", 1.0)])
        .with(Setting::Cost, 100.0);
    cluster
        .books
        .close(Closed::of(&cluster.charges(), &cluster.papers().bill));
    rename(&mut cluster, "c", "b");
    assert_owed(&cluster, &[("b", 6667), ("a", 3333)]);
    assert_eq!(cluster.papers().warnings(), []);
    assert!(
        cluster
            .with(Setting::Cost, 100.01)
            .papers()
            .differs_from_closed
    );
}

#[test]
fn a_month_closed_in_another_currency_is_not_said_to_count() {
    let mut cluster = three_groups("2026-04");
    cluster.books = books_of(&[("2026-04", 1000.0)]);
    cluster.books.currency = Some("EUR".into());
    let papers = cluster.with(Setting::Cost, 900.0).papers();
    assert_eq!(papers.year.charged(), 90_000);
    assert!(
        papers.warnings()[0]
            .words
            .contains("leaves those figures out")
    );
}

#[test]
fn the_year_adds_its_closed_months_to_the_open_one_under_todays_names() {
    let books = books_of(&[
        ("2025-12", 9000.0),
        ("2026-01", 1000.0),
        ("2026-03", 2000.0),
        ("2026-06", 9000.0),
    ]);
    let mut april = Cluster {
        books,
        ..three_groups("2026-04")
    }
    .with(Setting::Cost, 4000.0);
    rename(&mut april, "chem", "bio");
    let year = april.papers().year;
    assert_eq!(
        (year.charged(), year.group("bio").unwrap().charged()),
        (700_000, 280_000)
    );
    assert_eq!(year.gaps, [Month::parse("2026-02").unwrap()]);

    april.books.year_offset = 6;
    assert_eq!(april.papers().year.charged(), 1_600_000);
}

#[test]
fn months_in_another_currency_are_named_and_not_added() {
    let mut april = Cluster {
        books: books_of(&[("2026-03", 2000.0)]),
        ..three_groups("2026-04")
    }
    .with(Setting::Cost, 4000.0);
    april.books.currency = Some("EUR".into());
    let year = april.papers().year;
    assert_eq!((year.charged(), year.gaps.len()), (400_000, 1));
}

#[test]
fn closing_twice_asks_which_stands() {
    for (the_others_stand, wanted) in [(false, 1000), (true, 2000)] {
        let mut books = books_of(&[("2026-01", 1000.0), ("2026-01", 2000.0)]);
        assert_eq!(
            Year::of_closed("account", &books).unwrap().charged(),
            100_000
        );
        let (standing, other) = books.question().unwrap();
        assert_eq!((standing.cost, other.cost), (100_000, 200_000));
        books.answer(the_others_stand);
        assert_eq!((costs(&books), books.question()), (vec![wanted], None));
    }
}

#[test]
fn a_saved_file_adds_its_months_and_asks_about_those_that_differ() {
    let mut books = books_of(&[("2026-02", 2.0), ("2026-03", 3.0), ("2026-04", 4.0)]);
    books.take_in(books_of(&[
        ("2026-01", 1.0),
        ("2026-02", 2.0),
        ("2026-03", 33.0),
    ]));
    assert_eq!(costs(&books), [1, 2, 3, 4]);
    books.answer(true);
    assert_eq!((costs(&books), books.question()), (vec![1, 2, 33, 4], None));
}

#[test]
fn books_come_back_whole_and_damaged_ones_are_told() {
    let mut cluster = Cluster {
        books: books_of(&[("2026-01", 1000.0), ("2026-02", 5.0)]),
        ..three_groups("2026-04")
    }
    .with(Setting::Cost, 7.0);
    rename(&mut cluster, "chem", "bio");
    let saved = serde_json::to_value(&cluster.books).unwrap();
    let open = |saved: Value| serde_json::from_value(saved).ok().filter(Books::is_sound);
    assert_eq!(open(saved.clone()), Some(cluster.books));
    let damages = [
        ("/version", json!(2)),
        ("/subsidy", json!(101)),
        ("/year_offset", json!(12)),
        ("/currency", json!("dollars")),
        ("/costs/0/amount", json!(-1)),
        ("/closed/0/month", json!("2026-13")),
        ("/closed/0/month", json!("2026-02")),
        ("/closed/0/lines/0/charge", json!(1)),
        ("/closed/0/lines/1/charge", json!(i64::MAX)),
    ];
    for (pointer, value) in damages {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(pointer).unwrap() = value;
        assert_eq!(open(damaged), None, "{pointer}");
    }
}
