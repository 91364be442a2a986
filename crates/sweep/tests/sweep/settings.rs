use document::link::Link;
use model::whatif::{Choice, Menus, Settings, Side};

use crate::{open, scenario, subject, words};

fn read(fragment: &str) -> (Settings, [&'static str; 2], Vec<String>) {
    let link = open(fragment);
    let (settings, notices) = Settings::read(&link.scenario, &link.options);
    let axes = [settings.x, settings.y].map(|side| link.scenario.input(side.input).id);
    (settings, axes, notices.iter().map(words).collect())
}

#[test]
fn each_calculator_opens_on_a_pair_that_moves_what_is_shown() {
    for (fragment, pair) in [
        ("/ladder", ["rate", "billable"]),
        ("/ladder?y=rate", ["billable", "rate"]),
        ("/ladder?z=cost_per_busy_hour", ["monthly_cost", "busy"]),
        ("/fleet", ["in_use", "rent_rate"]),
        ("/fee", ["fee", "expected_gain"]),
        ("/inference", ["duty", "api_price"]),
        ("/ladder?z=sm_while_busy", ["busy", "sm_active"]),
    ] {
        assert_eq!(read(fragment).1, pair, "{fragment}");
    }
}

#[test]
fn a_full_link_is_taken_as_written() {
    let (settings, axes, notices) =
        read("/ladder?x=rate:1:4&y=price_change:-50:20&z=npv&grid=4096&samples=1048576&engine=gpu");
    assert_eq!((axes, notices.len()), (["rate", "price_change"], 0));
    assert_eq!(
        (
            settings.x.from,
            settings.x.to,
            settings.y.from,
            settings.y.to
        ),
        (1.0, 4.0, -50.0, 20.0)
    );
    assert_eq!(
        (
            settings.shown.name().id,
            settings.grid,
            settings.samples,
            settings.engine
        ),
        ("npv", 4096, 1 << 20, Choice::Gpu)
    );
}

#[test]
fn a_bad_option_is_quoted_and_the_rest_loads() {
    for (option, why) in [
        ("grid=4097", "from 1 to 4,096"),
        ("grid=0", "from 1 to 4,096"),
        ("grid=2.5", "a whole number"),
        ("samples=1048577", "from 1 to 1,048,576"),
        ("samples=1e99", "from 1 to 1,048,576"),
        ("engine=tpu", "auto, cpu or gpu"),
        ("z=rate", "no such result"),
        ("y=speed:1:2", "no input “speed”"),
        ("y=gpus:1:64", "cannot be an axis"),
        ("y=itemised:0:1", "cannot be an axis"),
        ("y=billable:0:120", "only from 0% to 100%"),
        ("y=billable:80:20", "must end above"),
        ("y=billable:20", "two numbers"),
        ("y=billable:NaN:1", "two numbers"),
        ("y=rate:1:2", "two different inputs"),
    ] {
        let (settings, _, notices) = read(&format!("/ladder?x=rate:1:4&{option}"));
        assert!(
            matches!(&notices[..], [notice] if notice.contains(option) && notice.contains(why)),
            "{notices:?}"
        );
        assert_eq!(settings, read("/ladder?x=rate:1:4").0);
    }
}

#[test]
fn a_pointer_rests_on_round_values_that_the_input_can_take() {
    let stop = |fragment: &str, axis: &str, value: f64, stops: f64| {
        let scenario = scenario(fragment);
        let side = Side::read(&scenario, axis).unwrap();
        side.stop(scenario.input(side.input), value, stops)
    };
    assert_eq!(stop("/ladder", "rate:1:4", 2.0519, 0.0), 2.05);
    assert_eq!(stop("/ladder", "rate:1:4", 3.99, 10.0), 4.0);
    assert_eq!(stop("/ladder", "life_months:12:60", 35.7, -1.0), 35.0);
    assert!(stop("/fee", "hours_before_failure:0:48", 0.0, 0.0) > 0.0);
}

#[test]
fn arrow_keys_start_from_the_users_point_and_move_one_input() {
    let subject = subject("/ladder?rate=1.537&billable=61.23&x=rate:1:4&y=billable:20:100");
    assert_eq!(subject.stepped(None, [1.0, 0.0]), [1.55, 61.23]);
    assert_eq!(subject.stepped(Some([2.0, 50.0]), [0.0, -5.0]), [2.0, 49.0]);
    assert_eq!(subject.nearest([0.5001, 1.2]), [2.5, 100.0]);
}

#[test]
fn every_choice_of_every_menu_is_a_link_that_is_taken() {
    for fragment in [
        "/ladder?grid=4096&x=rate:1:4",
        "/fleet?z=chance",
        "/fee?samples=77",
        "/inference?by_volume=1",
    ] {
        let link = open(fragment);
        let offered = |link: &Link| {
            let menus = Menus::new(
                &link.scenario,
                &Settings::read(&link.scenario, &link.options).0,
            );
            [
                menus.z,
                menus.x,
                menus.y,
                menus.grid,
                menus.samples,
                menus.engine,
            ]
        };
        for (index, menu) in offered(&link).into_iter().enumerate() {
            for (label, change) in menu.choices {
                let changed = open(&format!("{fragment}&{change}"));
                assert_eq!(
                    Settings::read(&changed.scenario, &changed.options).1,
                    [],
                    "{fragment}&{change}"
                );
                let menu = &offered(&changed)[index];
                assert_eq!(menu.choices[menu.chosen.unwrap()].0, label);
            }
        }
    }
}
