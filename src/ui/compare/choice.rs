//! Which scenarios are compared, and which two the bridge joins.

use leptos::prelude::*;

use super::label;
use super::shelf::{self, Kept};
use crate::report::compare::MOST_COMPARED;
use crate::scenario::file::Named;
use crate::ui::App;
use crate::ui::html::{Content, el, node, option};
use crate::worker::finance::Request;

#[derive(Default)]
pub struct State {
    /// Keys. Holding those left out lets a scenario join the comparison as soon as it is kept.
    left_out: Vec<String>,
    bridge: [Option<String>; 2],
    /// What the last deletion or erasure took, until it is undone or the view is left.
    pub removed: Vec<Kept>,
}

#[derive(Clone, Copy)]
pub struct Choice {
    app: App,
    pub state: RwSignal<State>,
}

impl Kept {
    pub fn name(&self) -> &str {
        self.named
            .as_ref()
            .map_or("Damaged, or from a newer version", |named| &named.name)
    }
}

impl Choice {
    pub fn new(app: App) -> Self {
        Self {
            app,
            state: RwSignal::default(),
        }
    }

    /// The open scenario, as if it were kept under an empty key.
    pub fn on_screen(self) -> Kept {
        let named = Named {
            name: "On screen".into(),
            ..label::on_screen(self.app)
        };
        Kept {
            key: String::new(),
            stored: named.stored(),
            named: Some(named),
        }
    }

    pub fn can_compare(self, kept: &Kept) -> bool {
        kept.named
            .as_ref()
            .is_some_and(|named| named.scenario.calculator == self.app.calculator.get())
    }

    fn candidates(self) -> Vec<Kept> {
        let mut candidates = shelf::all();
        candidates.retain(|kept| self.can_compare(kept));
        candidates.push(self.on_screen());
        candidates
    }

    /// The latest four that are not left out, the oldest first.
    pub fn chosen(self) -> Vec<Kept> {
        let mut chosen = self.candidates();
        chosen.retain(|kept| !self.state.read().left_out.contains(&kept.key));
        chosen.split_off(chosen.len().saturating_sub(MOST_COMPARED))
    }

    pub fn toggle(self, key: &str) {
        let chosen = self.chosen();
        let keys = self.candidates().into_iter().map(|kept| kept.key);
        let left_out = keys
            .filter(|other| chosen.iter().any(|kept| kept.key == *other) == (other == key))
            .collect();
        self.state.write().left_out = left_out;
    }

    /// Positions among the chosen: the first and the last, unless the user has picked others.
    fn bridge(self, chosen: &[Kept]) -> [usize; 2] {
        let picked = |end: usize| {
            chosen
                .iter()
                .position(|kept| self.state.read().bridge[end].as_ref() == Some(&kept.key))
        };
        [
            picked(0).unwrap_or(0),
            picked(1).unwrap_or(chosen.len().saturating_sub(1)),
        ]
    }

    pub fn request(self) -> Option<Request> {
        let chosen = self.chosen();
        let (bridge, currency) = (
            self.bridge(&chosen),
            self.app.scenario.read().currency.code().into(),
        );
        let scenarios: Vec<_> = chosen.into_iter().map(|kept| kept.stored).collect();
        (scenarios.len() > 1).then_some(Request::Compare {
            scenarios,
            from: bridge[0],
            to: bridge[1],
            currency,
        })
    }

    pub fn bridge_ends(self) -> AnyView {
        let chosen = self.chosen();
        let picker = |end: usize, words: &'static str| {
            let picked = chosen.get(self.bridge(&chosen)[end]).map(|kept| &kept.key);
            let choice = |kept: &Kept| option(&kept.key, kept.name(), picked == Some(&kept.key));
            let options: Vec<_> = chosen.iter().map(choice).collect();
            let pick = move |key| self.state.write().bridge[end] = Some(key);
            el("label")
                .child(words)
                .child(el("select").on_value("change", pick).child(options))
                .done()
        };
        node(
            "div.row",
            vec![picker(0, "Bridge from"), picker(1, "Bridge to")],
        )
    }
}
