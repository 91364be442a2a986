//! One fleet in `ladder`, `fleet` and `fee`.

use calculators::listing::FLEET;
use document::{Action, Control, Page, View};
use proptest::prelude::*;
use testing::{assert_near, seeded};

use crate::browser::Browser;

const THREE: [&str; 3] = ["ladder", "fleet", "fee"];

fn an_hour(browser: &Browser) -> f64 {
    match browser.state().calculator().id {
        "fee" => browser.number("cost_per_hour"),
        _ => browser.number("base_cost"),
    }
}

#[test]
fn examples_stay_apart_until_the_user_says_something() {
    let mut browser = Browser::open("#/ladder?rate=3");
    browser.go("fleet");
    assert_eq!(browser.state().address().fragment, "#/fleet");
    let mut browser = Browser::with_rent(3.0, "");
    browser.act(Action::Go(Page::Import, Vec::new()));
    browser.go("ladder");
    assert_eq!(browser.number("profit"), -1894.0);
}

#[test]
fn the_fleet_comes_along_marked_and_keeps_up_with_its_source() {
    let mut browser = Browser::open("#/ladder");
    browser.fill(&[("gpus", "4"), ("monthly_cost", "5840")]);
    browser.go("fleet");
    assert_eq!(
        ["gpus", "annual_cost"].map(|id| browser.number(id)),
        [4.0, 70_080.0]
    );
    assert_eq!(
        browser.scenario()[browser.input("gpus")].carried_from,
        Some("ladder")
    );
    browser.go("ladder");
    browser.fill(&[("monthly_cost", "2920")]);
    browser.go("fleet");
    browser.go("fee");
    assert_near(an_hour(&browser), 1.0, 1e-9);
    browser.act(Action::Undo);
    assert_eq!(an_hour(&browser), 4.0);
}

#[test]
fn a_detour_does_not_drop_the_fleet() {
    for detour in ["plan", "inference"] {
        let mut browser = Browser::open("#/ladder");
        browser.fill(&[("gpus", "4"), ("monthly_cost", "5840")]);
        browser.go(detour);
        browser.go("fleet");
        assert_eq!(browser.number("annual_cost"), 70_080.0, "{detour}");
    }
}

#[test]
fn serving_takes_the_gpu_from_the_start_page() {
    let mut browser = Browser::with_rent(3.0, "#/start?gpu=h200");
    browser.go("serving");
    assert_eq!(browser.scenario().choice("gpu"), Some("h200"));
}

#[test]
fn what_was_typed_there_stays() {
    let mut browser = Browser::with_rent(3.0, "#/fleet?gpus=10");
    browser.paste_link("#/ladder?gpus=4&monthly_cost=5840");
    browser.go("fleet");
    assert_eq!((browser.number("gpus"), an_hour(&browser)), (10.0, 2.0));

    browser.fill(&[("annual_cost", "87600")]);
    browser.go("start");
    browser.go("fleet");
    assert_eq!(an_hour(&browser), 1.0);
}

#[test]
fn the_start_page_leads_to_its_own_answer() {
    let mut browser = Browser::with_rent(3.0, "#/start?gpu=h200&gpus=24&in_use=83");
    let saving = browser.number("own_saving");
    browser.go("fleet");
    assert_eq!(browser.number("own_saving"), saving);
    assert_eq!(browser.scenario().choice("gpu"), Some("h200"));
}

#[test]
fn a_new_fleet_on_the_start_page_sets_the_earlier_one_aside() {
    let mut browser = Browser::with_rent(3.0, "#/start");
    browser.go("fleet");
    browser.fill(&[("gpus", "20"), ("in_use", "80")]);
    browser.travel(-1);
    browser.fill(&[("gpus", "200"), ("in_use", "30")]);
    let saving = browser.number("own_saving");
    browser.go("fleet");
    assert_eq!(browser.number("own_saving"), saving);
    browser.act(Action::Open(browser.state().replaced().unwrap().into()));
    assert_eq!(browser.number("gpus"), 20.0);
}

#[test]
fn the_start_pages_memo_is_of_its_own_answer() {
    let mut browser = Browser::with_rent(3.0, "#/start");
    let saving = browser.number("own_saving");
    browser.go("fleet");
    browser.fill(&[("price_per_gpu", "25000")]);
    browser.travel(-1);
    browser.act(Action::Ask(&FLEET, View::Memo.among(&Vec::new())));
    assert_eq!(browser.number("own_saving"), saving);
    assert!(browser.state().replaced().is_some());
    browser.travel(-1);
    browser.go("fleet");
    assert_eq!(browser.number("price_per_gpu"), 25_000.0);
}

#[test]
fn a_cost_is_scaled_when_its_size_does_not_come_with_it() {
    let mut browser = Browser::open("#/fleet?gpus=40");
    browser.go("ladder");
    browser.fill(&[("monthly_cost", "58400")]);
    browser.paste_link("#/fleet?rent_rate=3");
    browser.go("ladder");
    browser.go("fleet");
    assert_near(an_hour(&browser), 2.0, 1e-9);
}

#[test]
fn prices_typed_for_one_gpu_are_set_aside_for_another() {
    let mut browser = Browser::with_rent(3.0, "#/start");
    browser.go("fleet");
    browser.fill(&[("price_per_gpu", "25000")]);
    browser.go("start");
    browser.pick("gpu", "l4");
    let saving = browser.number("own_saving");
    browser.go("fleet");
    assert_eq!(browser.number("own_saving"), saving);
    assert!(browser.state().replaced().is_some());
}

#[test]
fn typed_costs_outlast_a_pass_through_the_start_page() {
    for (has_been_there, gpus) in [(false, ""), (true, ""), (false, "128"), (true, "128")] {
        let mut browser = Browser::with_rent(3.0, "#/start");
        browser.go("fleet");
        browser.fill(&[("price_per_gpu", "25000"), ("life_months", "60")]);
        let cost = an_hour(&browser);
        if has_been_there {
            browser.go("fee");
            browser.fill(&[("fee", "1500")]);
        }
        browser.go("start");
        if !gpus.is_empty() {
            browser.fill(&[("gpus", gpus)]);
        }
        browser.go("fee");
        assert_near(an_hour(&browser), cost, 1e-9);
        assert_eq!(browser.number("gpus"), gpus.parse().unwrap_or(64.0));
    }
}

#[test]
fn a_currency_and_its_rate_hold_past_the_start_page_and_in_every_question() {
    let mut browser =
        Browser::with_rent(3.0, "#/fleet?gpu=h100-sxm&currency=EUR&exchange_rate=0.9");
    browser.go("start");
    browser.go("ladder");
    assert_eq!(browser.scenario().currency.code(), "EUR");
    assert_near(browser.number("price_per_gpu"), 32_400.0, 1e-6);
    browser.go("serving");
    assert_near(browser.number("rent_rate"), 2.7, 1e-9);
    browser.type_in(Control::ExchangeRate, "0.8");
    browser.go("fleet");
    assert_near(browser.number("rent_rate"), 2.4, 1e-9);
}

#[test]
fn the_start_page_puts_no_dollars_into_a_site_in_euros() {
    let mut browser = Browser::hosted("currency=EUR&calculators=start&calculators=fleet", "");
    browser.go("fleet");
    assert_eq!(browser.scenario().currency.code(), "EUR");
    assert_eq!(
        ["gpus", "rent_rate"].map(|id| browser.number(id)),
        [64.0, 3.99]
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_hour_costs_the_same_everywhere_and_each_address_reopens_its_page(
        first in prop::sample::select(vec!["start", "ladder", "fleet", "fee"]),
        gpus in 1..5000u32,
        gpu in prop::sample::select(vec!["", "h100-sxm", "l4"]),
        route in prop::collection::vec(prop::sample::select(THREE.to_vec()), 1..6),
    ) {
        let mut browser = Browser::with_rent(3.0, &format!("#/{first}"));
        browser.fill(&[("gpus", &gpus.to_string())]);
        if !gpu.is_empty() {
            browser.pick("gpu", gpu);
        }
        let cost = an_hour(&browser);
        for calculator in route {
            browser.go(calculator);
            prop_assert!(testing::is_close(Some(an_hour(&browser)), Some(cost)), "{calculator}");
            let reopened = Browser::with_rent(3.0, &browser.state().address().fragment);
            prop_assert_eq!(reopened.scenario(), browser.scenario());
        }
    }
}
