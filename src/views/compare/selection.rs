//! Which scenarios are compared, and which two the bridge joins.

use document::Saved;
use leptos::prelude::*;
use model::report::compare::MOST_COMPARED;
use model::scenario::Scenario;
use workers::finance::Request;

use crate::app::use_app;
use crate::controls::{Choice, Select};
use crate::open::use_open;

/// The key that stands for the open scenario among the kept ones.
pub const ON_SCREEN: &str = "";

#[derive(Clone, Copy)]
pub struct Selection {
    /// The kept scenarios, the oldest first, and then the open one. Each has its key. One that is
    /// damaged or from a newer version has nothing else.
    pub listed: Memo<Vec<(String, Option<Scenario>)>>,
    /// The latest four of this calculator that are not left out.
    pub chosen: Memo<Vec<(String, Scenario)>>,
    /// Holding those left out lets a scenario join the comparison as soon as it is kept.
    left_out: RwSignal<Vec<String>>,
    /// The keys that the user has picked for the bridge's ends.
    picked: RwSignal<[Option<String>; 2]>,
}

impl Selection {
    pub fn new() -> Self {
        let calculator = use_open().calculator;
        let listed = use_app().after_the_verdict(move |state| {
            let kept = state.document().kept();
            let kept =
                kept.map(|(key, item)| (key.into(), item.work().map(|work| work.scenario.clone())));
            let mut on_screen = state.scenario_of(calculator);
            on_screen.name = "On screen".into();
            kept.chain([(ON_SCREEN.into(), Some(on_screen))])
                .collect::<Vec<(String, _)>>()
        });
        let left_out = RwSignal::new(Vec::new());
        let chosen = Memo::new(move |_| {
            let readable = listed
                .get()
                .into_iter()
                .filter_map(|(key, scenario)| Some((key, scenario?)));
            let mut chosen: Vec<_> = readable.collect();
            chosen.retain(|(key, scenario)| {
                scenario.calculator == calculator && !left_out.read().contains(key)
            });
            chosen.split_off(chosen.len().saturating_sub(MOST_COMPARED))
        });
        Self {
            listed,
            chosen,
            left_out,
            picked: RwSignal::default(),
        }
    }

    pub fn position(self, key: &str) -> Option<usize> {
        self.chosen
            .read()
            .iter()
            .position(|(chosen, _)| chosen == key)
    }

    pub fn toggle(self, toggled: &str) {
        let mut keys: Vec<String> = self
            .listed
            .read()
            .iter()
            .map(|(key, _)| key.clone())
            .collect();
        keys.retain(|key| self.position(key).is_some() == (key == toggled));
        self.left_out.set(keys);
    }

    /// Positions among the chosen: the first and the last, unless the user has picked others.
    fn bridge(self) -> [usize; 2] {
        let [from, to] = self.picked.get().map(|key| self.position(&key?));
        [
            from.unwrap_or(0),
            to.unwrap_or(self.chosen.read().len().saturating_sub(1)),
        ]
    }

    pub fn request(self) -> Option<Request> {
        let scenarios: Vec<_> = self
            .chosen
            .read()
            .iter()
            .map(|(_, scenario)| Saved::from(scenario))
            .collect();
        let currency = use_app().currency.read().code().into();
        (scenarios.len() > 1).then(|| Request::Compare {
            scenarios,
            bridge: self.bridge().into(),
            currency,
        })
    }
}

#[component]
pub fn BridgeEnd(selection: Selection, label: &'static str, end: usize) -> impl IntoView {
    let choices = Memo::new(move |_| {
        let choice = |(position, (key, scenario)): (usize, (String, Scenario))| Choice {
            label: scenario.name.as_str().into(),
            value: key,
            is_chosen: position == selection.bridge()[end],
        };
        selection
            .chosen
            .get()
            .into_iter()
            .enumerate()
            .map(choice)
            .collect()
    });
    let pick = move |key: String| selection.picked.write()[end] = Some(key);
    view! { <Select label choices on_choose=pick /> }
}
