//! The lowest renewal rates and the most that can be borrowed, above the charts. They are worked out
//! once typing has paused, one at a time, so that no key waits for them all.

use calculators::plan::editing::Table;
use calculators::plan::solvers::{Answer, Question, questions};
use document::{Action, View};
use formula::Text;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use model::scenario::{Scenario, decimal};

use super::revision::revise;
use crate::app::use_app;
use crate::browser::{TYPING_PAUSE_MS, focus};
use crate::controls::Button;
use crate::open::use_open;
use crate::report::{words, written};
use crate::views::Overview;

#[derive(Clone)]
struct Solved {
    scenario: Scenario,
    answers: Vec<Answer>,
}

#[derive(Clone, Copy)]
struct Solver {
    solved: RwSignal<Option<Solved>>,
    /// Dropping it cancels the work under way.
    next: StoredValue<Option<Timeout>, LocalStorage>,
}

impl Solver {
    fn answer_after(self, milliseconds: u32, mut so_far: Solved, all: Vec<Question>) {
        let answer_one = move || match all.get(so_far.answers.len()) {
            Some(question) => {
                so_far.answers.push(question.answer(&so_far.scenario));
                self.answer_after(0, so_far, all);
            }
            None => self.solved.set(Some(so_far)),
        };
        self.next
            .set_value(Some(Timeout::new(milliseconds, answer_one)));
    }
}

#[component]
pub fn PlanOverview() -> impl IntoView {
    let later = use_open().later;
    let solver = Solver {
        solved: RwSignal::default(),
        next: StoredValue::new_local(None),
    };
    Effect::new(move |has_run: Option<()>| {
        let so_far = Solved {
            scenario: later.scenario.get(),
            answers: Vec::new(),
        };
        solver.answer_after(
            has_run.map_or(0, |()| TYPING_PAUSE_MS),
            so_far,
            questions(&later.now.read()),
        );
    });
    let is_stale = Memo::new(move |_| {
        solver
            .solved
            .read()
            .as_ref()
            .is_none_or(|solved| solved.scenario != *later.scenario.read())
    });
    let groups = move || {
        let Solved { scenario, answers } = solver.solved.get()?;
        let now = scenario.evaluate();
        let subjects = answers
            .iter()
            .map(|answer| (answer.subject(&scenario, &now), answer));
        let group = |same: &[(Text, &Answer)]| {
            let lines = same
                .iter()
                .map(|(_, answer)| line(&scenario, answer, answer.worth_trying(&answers, &now)));
            view! { <section><h2>{words(&same[0].0)}</h2> <ul>{lines.collect_view()}</ul></section> }
        };
        Some(
            Vec::from_iter(subjects)
                .chunk_by(|a, b| a.0 == b.0)
                .map(group)
                .collect_view(),
        )
    };
    view! {
        <div class="solvers" tabindex="-1" data-solvers=move || if is_stale.get() { "running" } else { "done" }>
            <div inert=move || is_stale.get()>{groups}</div>
        </div>
        <Overview />
    }
}

/// They lie under the editor, out of sight of the verdict.
#[component]
pub fn ToTheSolvers() -> impl IntoView {
    let app = use_app();
    let go = move || {
        let options = View::Overview.among(app.state().read_untracked().options());
        app.dispatch(Action::Go(app.page.get_untracked(), options));
        request_animation_frame(|| focus(".solvers"));
    };
    view! { <p><Button class="link" label="See renewal rates and borrowing limits" on_press=go /></p> }
}

fn line(scenario: &Scenario, answer: &Answer, to_try: Option<f64>) -> AnyView {
    let (app, said) = (use_app(), answer.words(scenario));
    let action = |value: f64| -> Option<(&str, Callback<()>)> {
        match answer.question {
            Question::RenewalForCovenant(index) | Question::RenewalForValue(index) => {
                let has_room = Table::Contracts.rows_in(scenario) < Table::Contracts.most();
                let renew = move |()| {
                    _ = revise(app, "The renewal is among the contracts", |sheet| {
                        sheet.renew(index, value)
                    })
                };
                has_room.then(|| ("Add this renewal", Callback::new(renew)))
            }
            question => {
                let shares = Vec::from_iter(
                    question
                        .shares(&scenario.evaluate())
                        .into_iter()
                        .map(|share| (share, value)),
                );
                let choose = move |()| app.dispatch(Action::Choose(shares.clone()));
                Some(("Try it", Callback::new(choose)))
            }
        }
    };
    let button = to_try.and_then(action).map(|(label, on_press)| {
        let described = [label, ": ", &written(&said)].concat();
        view! { " " <Button class="link" hook="follow" label described on_press /> }
    });
    let value = answer.value.map_or("none".into(), decimal::write);
    view! {
        <li data-solved=answer.question.id() data-value=value hidden=!answer.is_worth_saying()>
            {words(&said)} {button}
        </li>
    }
    .into_any()
}
