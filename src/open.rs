//! The calculator that a form and its views are built for.

use document::{Control, link};
use formula::{Evaluation, InputRef};
use leptos::prelude::*;
use model::Calculator;
use model::scenario::Scenario;

use crate::app::{App, use_app};
use crate::browser::address;

/// It reads its own calculator's work, and so holds good for the moment between another calculator's
/// opening and its own views being taken down.
#[derive(Clone, Copy)]
pub struct Open {
    pub calculator: &'static Calculator,
    /// For the verdict's sentence.
    pub live: Worked,
    /// For all else. See [`App::after_the_verdict`].
    pub later: Worked,
    /// The fields that show what was typed, and not their value. It follows the verdict.
    pub typed_in: Memo<Vec<Control>>,
    /// The inputs that the form offers.
    pub shown: Memo<Vec<InputRef>>,
    /// While a field holds no usable value, no result is current.
    pub at_fault: Memo<Option<InputRef>>,
}

#[derive(Clone, Copy)]
pub struct Worked {
    pub scenario: Memo<Scenario>,
    pub now: Memo<Evaluation<'static>>,
}

pub fn use_open() -> Open {
    expect_context()
}

impl Worked {
    fn new(scenario: Memo<Scenario>) -> Self {
        let evaluate = move |earlier: Option<Evaluation<'static>>| {
            let mut now = scenario.read().evaluate();
            let has_changed = earlier.as_ref() != Some(&now);
            if let Some(earlier) = earlier {
                now.carry_on_from(earlier);
            }
            (now, has_changed)
        };
        Self {
            scenario,
            now: Memo::new_owning(evaluate),
        }
    }
}

impl Open {
    pub fn provide(calculator: &'static Calculator) -> Self {
        let app = use_app();
        let live = Worked::new(Memo::new(move |_| {
            app.state().read().scenario_of(calculator)
        }));
        let later = Worked::new(app.after_the_verdict(move |state| state.scenario_of(calculator)));
        let open = Self {
            calculator,
            live,
            later,
            typed_in: app.after_the_verdict(move |state| {
                let typed_in = state
                    .typed_in()
                    .filter(|_| state.calculator() == calculator);
                typed_in.collect()
            }),
            shown: Memo::new(move |_| calculator.shown_inputs(&later.now.read())),
            at_fault: Memo::new(move |_| {
                let state = app.state().read();
                (state.calculator() == calculator)
                    .then(|| state.input_at_fault(&live.now.read()))?
            }),
        };
        provide_context(open);
        open
    }
}

/// The whole address of a scenario on the full page, with every input.
pub fn share_link(app: App, scenario: &Scenario, options: &[(String, String)]) -> String {
    let page = if app.host.embedded.is_some() {
        "index.html"
    } else {
        ""
    };
    format!(
        "{}#{}",
        address::resolve(page),
        link::write(scenario, options)
    )
}
