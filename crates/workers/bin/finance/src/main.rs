//! Words the life view, comparisons and the memo, which keeps their code out of the page.

use gloo::timers::callback::Timeout;
use model::report::{Section, compare, life, memo};
use model::scenario::Currency;
use workers::finance::Request;
use workers::{open, reply, serve};

fn main() {
    let mut latest = None;
    serve(move |(ticket, request): (u32, Request)| {
        // Dropping the timer of the request before cancels it.
        latest.replace(Timeout::new(0, move || reply(&(ticket, sections(request)))));
    });
}

fn sections(request: Request) -> Vec<Section> {
    match request {
        Request::Life(saved) => {
            let scenario = open(&saved);
            let lifetime = scenario.calculator.lifetime.as_ref();
            life::sections(lifetime.expect("the view is offered"), &scenario.evaluate())
        }
        Request::Compare {
            scenarios,
            bridge: (from, to),
            currency,
        } => {
            let scenarios: Vec<_> = scenarios.iter().map(open).collect();
            let currency = Currency::parse(&currency).expect("it is a scenario's currency");
            let mut sections = compare::side_by_side(&scenarios, &currency);
            sections.push(compare::bridge_between(
                &scenarios[from],
                &scenarios[to],
                &currency,
            ));
            sections
        }
        Request::Memo(saved, cover) => memo::sections(&open(&saved), &cover),
    }
}
