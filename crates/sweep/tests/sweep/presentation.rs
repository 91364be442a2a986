//! A map's colours, line, words and file.

use model::analysis::sampling::Samples;
use model::report::Block;
use model::whatif::{Chance, Choice, Settings};
use sweep::picture::Scale;
use sweep::{contour, csv};

use crate::{assert_near, map, open, subject, words};

fn chance(fragment: &str) -> Chance {
    let link = open(fragment);
    let (settings, _) = Settings::read(&link.scenario, &link.options);
    Chance::new(
        &link.scenario,
        &settings,
        &Samples::draw(&link.scenario, settings.samples),
    )
}

#[test]
fn the_line_lies_where_revenue_meets_cost() {
    let job = subject("/ladder?x=rate:1:4&y=billable:20:100&grid=100").job;
    let line = contour::zero_line(&map(&job, Choice::Cpu));
    assert!(line.len() > 100);
    for [across, up] in line.into_iter().flatten() {
        assert_near(58.4 * job.x.at(across) * job.y.at(up), 7150.0, 0.01);
    }
}

#[test]
fn losses_are_orange_gains_are_teal_and_the_top_row_comes_first() {
    let subject = subject("/ladder?x=rate:1:4&y=billable:20:100&grid=50");
    let map = map(&subject.job, Choice::Cpu);
    let scale = Scale::new(&map, subject.shown, Some(0.0));
    assert!(scale.limits.contains(&0.0) && scale.limits.is_sorted());
    let (side, pixels) = scale.paint(&map);
    for (index, [red, _, blue, _]) in pixels.as_chunks::<4>().0.iter().enumerate() {
        let (rate, billable) = (
            subject.job.x.centre(index % side, 50),
            subject.job.y.centre(49 - index / side, 50),
        );
        assert_eq!(blue > red, 58.4 * rate * billable > 7150.0);
    }
}

#[test]
fn a_cell_with_no_result_is_clear_and_its_reading_says_why() {
    let subject = subject("/ladder?x=rate:0:2&y=variable_cost:0:1.9&z=breakeven_billable&grid=2");
    let map = map(&subject.job, Choice::Cpu);
    let (_, pixels) = Scale::new(&map, subject.shown, None).paint(&map);
    assert_eq!(
        pixels.iter().skip(3).step_by(4).collect::<Vec<_>>(),
        [&0, &255, &255, &255]
    );
    assert!(
        words(&subject.reading(0.5, 1.0))
            .contains("none, as the rate does not exceed the variable cost")
    );
}

#[test]
fn a_title_states_the_finding() {
    for (fragment, title) in [
        (
            "/ladder?",
            "It breaks even with Rate at $2.04 / GPU-h, or Billable hours at 81.6%",
        ),
        (
            "/ladder?rate=2.5",
            "It breaks even with Rate at $2.04 / GPU-h, or Billable hours at 49%",
        ),
        ("/ladder?x=rate:0:1", "It pays nowhere on this map"),
        (
            "/ladder?x=rate:3:4&y=billable:50:60",
            "It pays everywhere on this map",
        ),
        (
            "/ladder?z=revenue&x=rate:0:4&y=billable:0:100",
            "Revenue a month runs from $58 to $21,082 on this map",
        ),
        (
            "/fleet?z=reserved_cost",
            "Reserving, a year has no result on this map: there is no reserved offer",
        ),
    ] {
        let subject = subject(&format!("{fragment}&grid=10"));
        assert_eq!(
            words(&subject.title(&map(&subject.job, Choice::Cpu))),
            title
        );
    }
}

#[test]
fn a_reading_keeps_digits_that_f32_loses() {
    let subject = subject("/ladder?gpus=10000000&monthly_cost=8760000001");
    assert_eq!(
        words(&subject.reading(2.0, 60.0)),
        "Profit a month: -$1, with Rate at $2.00 / GPU-h and Billable hours at 60%."
    );
}

#[test]
fn the_csv_has_centres_and_exact_values_with_none_left_empty() {
    let file = |fragment: &str| {
        let subject = subject(fragment);
        csv::lines(&subject.job, subject.shown, &map(&subject.job, Choice::Cpu)).collect::<String>()
    };
    assert_eq!(
        file("/ladder?x=rate:0:4&y=billable:0:100&grid=2"),
        "profit by billable (down) and rate (across),1,3\r\n25,-5690,-2770\r\n75,-2770,5990\r\n"
    );
    assert!(file("/fleet?z=reserved_cost&y=in_use:0:100&grid=2").ends_with("\r\n25,,\r\n75,,\r\n"));
}

#[test]
fn the_distributions_paying_columns_add_up_to_the_chance() {
    let blocks = chance("/ladder?rate=2&rate.low=1&rate.high=4").blocks;
    let Block::Plot(plot) = &blocks[0] else {
        panic!("no plot")
    };
    let totals: Vec<f64> = plot
        .series
        .iter()
        .map(|series| series.points.iter().filter_map(|point| point.1).sum())
        .collect();
    let chance = 100.0 * (4.0 - 7150.0 / 3504.0f64).powi(2) / 6.0;
    assert_near(totals[0], 100.0 - chance, 0.02);
    assert_near(totals[1], chance, 0.02);
}

#[test]
fn a_range_that_changes_nothing_is_pointed_out() {
    let [warning] = &chance("/ladder?itemised=1&monthly_cost.low=5000&rate.low=1").warnings[..]
    else {
        panic!("not one warning")
    };
    assert_eq!(
        words(warning),
        "The range on “Fixed cost” changes nothing here, since “Profit a month” does not use it."
    );
}

#[test]
fn a_ratio_with_a_pole_has_bands_where_most_of_its_cells_are() {
    let subject = subject("/ladder?x=rate:0:3&y=variable_cost:0:2&z=breakeven_billable&grid=101");
    let scale = Scale::new(&map(&subject.job, Choice::Cpu), subject.shown, None);
    // Only 4% of the cells are below 50%, which is too few for a band of their own.
    assert_eq!(scale.limits[..4], [100.0, 200.0, 500.0, 1000.0]);
}

#[test]
fn labels_keep_off_the_users_point() {
    let subject = subject("/inference?grid=40");
    let (map, [across, up]) = (map(&subject.job, Choice::Cpu), subject.own_point().unwrap());
    let labels = subject.labels(&map, &contour::zero_line(&map));
    assert_eq!(labels.len(), 3);
    assert!(
        labels
            .iter()
            .all(|([x, y], _)| (x - across).abs() > 0.3 || (y - up).abs() > 0.15),
        "{labels:?}"
    );
}

#[test]
fn each_calculator_opens_with_both_sides_and_the_line_labelled() {
    for fragment in [
        "/ladder?grid=200",
        "/fleet?grid=200",
        "/fee?grid=200",
        "/inference?grid=200",
    ] {
        let subject = subject(fragment);
        let map = map(&subject.job, Choice::Cpu);
        let labels = subject
            .labels(&map, &contour::zero_line(&map))
            .into_iter()
            .map(|(_, words)| words);
        assert_eq!(
            labels.collect::<Vec<_>>(),
            ["Pays", "Does not pay", "Break-even"],
            "{fragment}"
        );
    }
}

#[test]
fn a_range_with_nothing_to_oppose_is_pointed_out() {
    let alone = chance("/ladder?rate.low=1&rate.moves=opposite&billable.low=50");
    assert!(
        words(&alone.warnings[0]).starts_with("“Rate” has no other range to move with or against")
    );
    let paired =
        chance("/ladder?rate.low=1&rate.moves=opposite&billable.low=50&billable.moves=together");
    assert_eq!(paired.warnings, []);
}

#[test]
fn the_chance_is_withheld_while_a_value_is_outside_its_range() {
    let outside = chance("/ladder?rate=21&rate.low=1.8&rate.high=2.4");
    assert_eq!(
        words(&outside.title),
        "There is no chance to give while a value lies outside its range"
    );
    assert_eq!(outside.figures, []);
}

#[test]
fn on_a_map_of_chances_the_title_is_the_cells() {
    // Revenue is 7,008, in the middle of the cost's range. The rate's own range is mostly above 2.
    let link = "/ladder?z=chance&rate=2&rate.low=2&rate.high=9&monthly_cost=7008&monthly_cost.low=6008&monthly_cost.high=8008";
    assert_eq!(
        words(&chance(link).title),
        "At your point on the map, the chance that it pays is 50%"
    );
    assert!(words(&subject(link).reading(2.0, 60.0)).starts_with("Chance of paying: 50%"));
}
