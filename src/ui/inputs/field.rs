//! One input: its text field, its slider, and the words under them.

use leptos::prelude::*;
use web_sys::Event;

use super::{extras, slider};
use crate::formula::{Input, Unit};
use crate::locale;
use crate::report::Text;
use crate::report::field::{breaks_even, flips_of};
use crate::scenario::{Entry, Source};
use crate::ui::App;
use crate::ui::html::{Content, Element, el, live, node};

/// A text field for a number in `input`'s unit.
pub fn number_input(input: &Input, name: &str) -> Element {
    // A phone's decimal keypad may have no minus sign.
    let keypad = if input.min < 0.0 { "text" } else { "decimal" };
    el("input")
        .attr("type", "text")
        .attr("name", name)
        .attr("inputmode", keypad)
        .attr("autocomplete", "off")
}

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
        let entry = Memo::new(move |_| {
            app.scenario
                .read()
                .entries()
                .get(index)
                .unwrap_or(&first)
                .clone()
        });
        Self {
            app,
            index,
            input,
            entry,
            is_locked: app.host.all("lock").contains(&input.id),
        }
    }

    pub fn value(self) -> f64 {
        self.entry.read().value
    }

    /// A locked input stays in sight whatever the switches say.
    pub fn is_shown(self) -> bool {
        self.is_locked || self.app.shown.read().get(self.index) == Some(&true)
    }

    /// While a field is folded away it has no slider or help, which would slow the first verdict and each keystroke.
    pub fn view(self, is_unfolded: RwSignal<bool>) -> AnyView {
        let control = if self.input.unit == Unit::Switch {
            self.switch()
        } else {
            self.number(is_unfolded)
        };
        el("div.field")
            .bind_flag("hidden", move || !self.is_shown())
            .child(control)
            .done()
    }

    pub fn id(self, part: &str) -> String {
        [part, "-", self.input.id].concat()
    }

    fn would_set_a_lock_aside(self) -> bool {
        let now = self.app.now();
        let (used, then_used) = (
            now.in_use(),
            now.with(&[(self.input.id, 1.0 - self.value())]).in_use(),
        );
        let mut locked = self
            .app
            .host
            .all("lock")
            .into_iter()
            .filter_map(|id| now.model.named(id));
        locked.any(|(node, _)| used[node] && !then_used[node])
    }

    fn switch(self) -> AnyView {
        let toggle = move |event: Event| {
            self.app
                .drafts
                .choose(self.index, event_target_checked(&event).into())
        };
        let checkbox = el("input")
            .attr("type", "checkbox")
            .attr("name", self.input.id)
            .attr("aria-describedby", &self.id("help"))
            .flag(
                "disabled",
                self.is_locked || untrack(|| self.would_set_a_lock_aside()),
            )
            .property("checked", move || self.value() != 0.0)
            .on("change", toggle);
        let help = el("p.help")
            .attr("id", &self.id("help"))
            .child(self.input.help);
        vec![
            el("label.switch")
                .child(checkbox)
                .child(self.input.label)
                .done(),
            help.done(),
        ]
        .done()
    }

    fn number(self, is_unfolded: RwSignal<bool>) -> AnyView {
        let Self {
            app,
            index,
            input,
            entry,
            is_locked,
        } = self;
        let draft = Memo::new(move |_| app.drafts.get(index));
        let text = move || {
            draft.get().map_or_else(
                || locale::write_for_field(input, self.value()),
                |draft| draft.typed,
            )
        };
        let fault = move || draft.get().and_then(|draft| draft.fault);
        let message = move || {
            fault().map(|fault| {
                el("p.fault")
                    .attr("role", "alert")
                    .attr("id", &self.id("fault"))
                    .child(app.renderer().text(&fault))
            })
        };
        let symbol = move || {
            input
                .unit
                .is_money()
                .then(|| node("span", locale::symbol(&app.renderer().currency)))
        };
        let source = move || {
            if is_locked {
                "fixed"
            } else {
                entry.read().source.word()
            }
        };
        let name = el("p.name")
            .child(
                el("label")
                    .attr("for", &self.id("input"))
                    .child(input.label),
            )
            .child(" ")
            .child(live(move || {
                el("span")
                    .attr("class", &["source ", source()].concat())
                    .child(source())
            }));
        let typed_in = number_input(input, input.id)
            .attr("id", &self.id("input"))
            .attr(
                "aria-describedby",
                &[self.id("unit"), self.id("fault"), self.id("help")].join(" "),
            )
            .flag("readonly", is_locked)
            .bind("aria-invalid", move || fault().map(|_| "true".into()))
            .property("value", text)
            .on_value("input", move |typed| app.drafts.type_in(index, typed))
            .on("blur", move |_| app.drafts.settle(index))
            .on_escape(move || app.drafts.discard(index));
        let unit = el("span").attr("id", &self.id("unit")).child(input.suffix);
        vec![
            name.done(),
            el("p.box")
                .child(live(symbol))
                .child(typed_in)
                .child(unit)
                .done(),
            live(message),
            live(move || {
                is_unfolded
                    .get()
                    .then(|| untrack(|| self.slider_and_help()))
            }),
        ]
        .done()
    }

    fn slider_and_help(self) -> Vec<AnyView> {
        let Self {
            app,
            index,
            input,
            entry,
            is_locked,
        } = self;
        let flips = Memo::new(move |_| flips_of(app.calculator.get(), &app.now(), index));
        let figures = move || {
            let bold = |words: Text, ending| node("b", app.renderer().written(&words) + ending);
            let total = input
                .total
                .map(|step| bold(app.now().figure(step), " in all. "));
            vec![
                total.done(),
                flips
                    .read()
                    .as_ref()
                    .map(|flips| bold(breaks_even(input, flips), ". "))
                    .done(),
            ]
        };
        let help = move || match &entry.read().source {
            Source::Measured(account) => [input.help, ". From ", account, ". "].concat(),
            _ => [input.help, ". "].concat(),
        };
        let words = vec![live(figures), live(help), extras::view(self).done()];
        vec![
            (!is_locked).then(|| slider::view(self, flips)).done(),
            el("p.help")
                .attr("id", &self.id("help"))
                .child(words)
                .done(),
        ]
    }
}
