//! One input of the plan. There can be hundreds, so each follows the state after the verdict does:
//! the one being typed in already shows its text.

use calculators::plan::PLAN;
use calculators::plan::typed::{number_for, what_to_type};
use document::{Action, Control};
use formula::{Input, Text, Tone, Unit, text};
use leptos::prelude::*;

use crate::app::use_app;
use crate::inputs::{NumberInput, Typed};
use crate::open::use_open;
use crate::report::{plain_words, words};

#[derive(Clone, Copy)]
pub struct Cell {
    input: &'static Input,
    value: Memo<f64>,
    typed: Typed,
    /// What is wrong with its text, or with its value given the others.
    pub fault: Memo<Option<Text>>,
}

impl Cell {
    pub fn new(input: &'static Input) -> Self {
        let (app, open) = (use_app(), use_open());
        let control = Control::Value(input.handle);
        let value = Memo::new(move |_| open.later.scenario.read()[input.handle].value);
        // The words last typed, and the number that the document was given for them.
        let in_words = StoredValue::new(None::<(String, String)>);
        let typing = app.after_the_verdict(move |state| {
            let typing = state
                .typing(control)
                .filter(|_| state.calculator() == open.calculator)?;
            let advice = || what_to_type(&state.scenario(), input.handle);
            let mut shown = typing.clone();
            shown.fault = shown.fault.map(|fault| advice().unwrap_or(fault));
            if let Some((words, _)) = in_words
                .get_value()
                .filter(|(_, number)| *number == typing.text)
            {
                shown.text = words;
            }
            Some(shown)
        });
        let as_a_number = Typed::following(typing, control, input, value);
        let on_type = Callback::new(move |text: String| {
            let number = number_for(&open.live.scenario.read_untracked(), input.handle, &text);
            in_words.set_value(number.clone().map(|number| (text.clone(), number)));
            as_a_number.on_type.run(number.unwrap_or(text));
        });
        let typed = Typed {
            on_type,
            ..as_a_number
        };
        let can_conflict = PLAN
            .1
            .model
            .conflicts
            .iter()
            .any(|(ruled, _)| *ruled == input.handle);
        let conflict = move || {
            let now = can_conflict.then(|| open.later.now.read())?;
            let (_, why) = now.conflicts().find(|(ruled, _)| *ruled == input.handle)?;
            Some(why.detached())
        };
        let fault = Memo::new(move |_| typed.fault.get().or_else(conflict));
        Self {
            input,
            value,
            typed,
            fault,
        }
    }

    pub fn heading(self) -> &'static str {
        PLAN.1.model.heading(self.input.label, self.input.row)
    }

    /// Its fault. The style sheet sets it under the line of cells.
    pub fn message(self) -> AnyView {
        let message = move |fault: Text| {
            view! {
                <p class="fault" role="alert" id=format!("fault-{}", self.input.id)>
                    {self.heading()} ": " {words(&fault)}
                </p>
            }
        };
        (move || self.fault.get().map(message)).into_any()
    }

    pub fn with_message(&self) -> AnyView {
        (self.field(), self.message()).into_any()
    }

    pub fn field(self) -> AnyView {
        let (app, later, input) = (use_app(), use_open().later, self.input);
        let source = Memo::new(move |_| later.scenario.read()[input.handle].source.clone());
        let meaning =
            Memo::new(move |_| PLAN.1.story.meaning(&later.scenario.read(), input.handle));
        let help = move || {
            let source = source.read();
            let origin = match source.account() {
                Some(account) => text!("Source: {account}."),
                None => text!("({})", source.word()),
            };
            let meaning = meaning
                .get()
                .filter(|_| self.fault.read().is_none())
                .map(|meaning| text!("{meaning}.").toned(Tone::Strong));
            plain_words(&Text::sentences(
                meaning
                    .into_iter()
                    .chain([text!("{input.help}."), origin])
                    .collect(),
            ))
        };
        let class = move || {
            let state = if self.fault.read().is_some() {
                "faulty"
            } else {
                ""
            };
            ["cell", source.read().word(), state].join(" ")
        };
        let toggle = move |event| {
            app.dispatch(Action::Choose(vec![(
                input.handle,
                event_target_checked(&event).into(),
            )]))
        };
        let control = match input.unit {
            Unit::Switch => view! {
                <input
                    type="checkbox"
                    id=format!("input-{}", input.id)
                    name=input.id
                    aria-describedby=format!("help-{}", input.id)
                    prop:checked=move || self.value.get() != 0.0
                    on:change=toggle
                />
            }
            .into_any(),
            _ => view! { <NumberInput input name=input.id.into() typed=self.typed /> }.into_any(),
        };
        let row = input
            .row
            .map(|row| [PLAN.1.model.row(row).label, ": "].concat());
        view! {
            <div class=class>
                <label for=format!("input-{}", input.id)>
                    <span class="unseen">{row}</span>
                    {self.heading()}
                </label>
                <span class="unit" id=format!("unit-{}", input.id)>{unit(input)}</span>
                {control}
                <p class="help" id=format!("help-{}", input.id)>{help}</p>
            </div>
        }
        .into_any()
    }
}

/// Such as "$ / GPU-h".
pub fn unit(input: &'static Input) -> AnyView {
    let currency = use_app().currency;
    let symbol = move || {
        input
            .unit
            .is_money()
            .then(|| locale::symbol(&currency.read()) + " ")
    };
    view! { {symbol} {input.suffix} }.into_any()
}
