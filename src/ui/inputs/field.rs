//! One input: its text field, its slider, and the words under them.

use leptos::prelude::*;
use web_sys::{Event, KeyboardEvent};

use super::{extras, slider};
use crate::formula::{Input, Unit};
use crate::locale;
use crate::report::field::{breaks_even, flips_of};
use crate::scenario::{Entry, Source};
use crate::ui::App;

/// An input of the calculator that a form was built for.
#[derive(Clone, Copy)]
pub struct Field {
    pub app: App,
    pub index: usize,
    pub input: &'static Input,
    pub entry: Memo<Entry>,
    pub is_locked: bool,
}

impl Field {
    pub fn new(app: App, index: usize, input: &'static Input) -> Self {
        let first = app.scenario.read().entries()[index].clone();
        // Another calculator may open just before this form is taken down.
        let entry = Memo::new(move |_| app.scenario.read().entries().get(index).unwrap_or(&first).clone());
        Self { app, index, input, entry, is_locked: app.host.locks(input.id) }
    }

    pub fn value(self) -> f64 {
        self.entry.read().value
    }

    /// A locked input stays in sight whatever the switches say.
    pub fn is_shown(self) -> bool {
        let now = self.app.now();
        self.is_locked || now.model.inputs.get(self.index).is_some_and(|input| now.shows(input))
    }

    pub fn view(self) -> AnyView {
        let is_shown = Memo::new(move |_| self.is_shown());
        let control = if self.input.unit == Unit::Switch { self.switch() } else { self.number() };
        view! { <div class="field" hidden=move || !is_shown.get()>{control}</div> }.into_any()
    }

    fn id(self, part: &str) -> String {
        [part, "-", self.input.id].concat()
    }

    fn switch(self) -> AnyView {
        let toggle = move |event: Event| self.app.drafts.choose(self.index, event_target_checked(&event).into());
        view! {
            <label class="switch">
                <input
                    type="checkbox"
                    name=self.input.id
                    aria-describedby=self.id("help")
                    disabled=self.is_locked
                    prop:checked=move || self.value() != 0.0
                    on:change=toggle
                />
                {self.input.label}
            </label>
            <p class="help" id=self.id("help")>{self.input.help}</p>
        }
        .into_any()
    }

    fn number(self) -> AnyView {
        let Self { app, index, input, entry, is_locked } = self;
        let draft = Memo::new(move |_| app.drafts.get(index));
        let text =
            move || draft.get().map_or_else(|| locale::write_for_field(input, self.value()), |draft| draft.typed);
        let fault = move || draft.get().and_then(|draft| draft.fault);
        let message = move || {
            fault().map(|fault| {
                view! { <p class="fault" role="alert" id=self.id("fault")>{app.renderer().text(&fault)}</p> }.into_any()
            })
        };
        let restore = move |event: KeyboardEvent| {
            if event.key() == "Escape" {
                app.drafts.discard(index);
            }
        };
        let symbol =
            move || if input.unit.is_money() { locale::symbol(&app.renderer().currency) } else { String::new() };
        let source = move || if is_locked { "fixed" } else { entry.read().source.word() };
        let help = move || match &entry.read().source {
            Source::Measured(account) => ["From ", account].concat(),
            _ => input.help.into(),
        };

        let flips = Memo::new(move |_| flips_of(app.calculator.get(), &app.now(), index));
        let flip_words = move || flips.read().as_ref().map(|flips| app.renderer().written(&breaks_even(input, flips)));
        view! {
            <p class="name">
                <label for=self.id("input")>{input.label}</label>
                " "
                <span class=move || ["source ", source()].concat()>{source}</span>
            </p>
            <p class="box">
                <span>{symbol}</span>
                <input
                    type="text"
                    id=self.id("input")
                    name=input.id
                    // A phone's decimal keypad may have no minus sign.
                    inputmode=if input.min < 0.0 { "text" } else { "decimal" }
                    autocomplete="off"
                    spellcheck="false"
                    readonly=is_locked
                    aria-describedby=[self.id("unit"), self.id("fault"), self.id("help")].join(" ")
                    aria-invalid=move || fault().map(|_| "true")
                    prop:value=text
                    on:input=move |event| app.drafts.type_in(index, event_target_value(&event))
                    on:blur=move |_| app.drafts.settle(index)
                    on:keydown=restore
                />
                <span id=self.id("unit")>{input.suffix}</span>
            </p>
            {message}
            {(!is_locked).then(|| slider::view(self, flips))}
            <p class="help" id=self.id("help")><b>{flip_words}</b> " " {help} " " {extras::view(self)}</p>
        }
        .into_any()
    }
}
