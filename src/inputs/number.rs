//! A text field for a number.

use document::{Action, Control, Notation, Typing};
use formula::{Input, Text};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use crate::app::{App, use_app};
use crate::open::use_open;
use crate::report::words;

/// What a field shows, and where its keys go.
#[derive(Clone, Copy)]
pub struct Typed {
    pub text: Memo<String>,
    /// Why the text is not in use.
    pub fault: Memo<Option<Text>>,
    pub on_type: Callback<String>,
    pub on_leave: Callback<()>,
    pub on_escape: Callback<()>,
}

pub fn notation(app: App) -> Notation {
    Notation {
        decimal_mark: locale::decimal_mark(),
        symbol: locale::symbol(&app.currency.read_untracked()),
    }
}

impl Typed {
    /// A field of the document. It shows `value`, or nothing for NaN, unless it is being typed in or
    /// is at fault.
    pub fn of(control: Control, input: &'static Input, value: Memo<f64>) -> Self {
        let (app, typed_in) = (use_app(), use_open().typed_in);
        // Only a field that has been typed in hears of each key.
        let has_had_a_key = RwSignal::new(false);
        let typing = Memo::new(move |_| {
            let is_typed_in = has_had_a_key.get() || typed_in.read().contains(&control);
            is_typed_in.then(|| app.state().read().typing(control).cloned())?
        });
        let typed = Self::following(typing, control, input, value);
        let on_type = Callback::new(move |text| {
            has_had_a_key.set(true);
            typed.on_type.run(text);
        });
        Self { on_type, ..typed }
    }

    /// The same, given what is being typed in it.
    pub fn following(
        typing: Memo<Option<Typing>>,
        control: Control,
        input: &'static Input,
        value: Memo<f64>,
    ) -> Self {
        let app = use_app();
        Self {
            text: Memo::new(move |_| match &*typing.read() {
                Some(typing) => typing.text.clone(),
                None if value.get().is_nan() => String::new(),
                None => locale::write_for_field(input, value.get()),
            }),
            fault: Memo::new(move |_| typing.read().as_ref()?.fault.clone()),
            on_type: Callback::new(move |text| {
                app.dispatch(Action::Type(control, text, notation(app)))
            }),
            on_leave: Callback::new(move |()| app.dispatch(Action::Settle)),
            on_escape: Callback::new(move |()| app.dispatch(Action::Abandon(control))),
        }
    }
}

/// Its id is `input-NAME`, and `unit-NAME`, `fault-NAME` and `help-NAME` describe it.
#[component]
pub fn NumberInput(
    input: &'static Input,
    name: String,
    typed: Typed,
    #[prop(optional)] readonly: bool,
) -> impl IntoView {
    let app = use_app();
    let on_key = move |event: KeyboardEvent| {
        let is_undo = event.key() == "z" && (event.ctrl_key() || event.meta_key());
        if is_undo {
            // The fault may still be that of the key before last.
            app.catch_up();
        }
        // A refused text is no step of the document's, so undoing it must not undo the step before.
        if event.key() == "Escape" || (is_undo && typed.fault.read().is_some()) {
            event.prevent_default();
            event.stop_propagation();
            typed.on_escape.run(());
        }
    };
    // A phone's decimal keypad may have no minus sign.
    let keypad = if input.min < 0.0 { "text" } else { "decimal" };
    view! {
        <input
            type="text"
            id=format!("input-{name}")
            aria-describedby=format!("unit-{name} fault-{name} help-{name}")
            name=name.clone()
            inputmode=keypad
            autocomplete="off"
            readonly=readonly
            aria-invalid=move || typed.fault.read().is_some().then_some("true")
            prop:value=move || typed.text.get()
            on:input=move |event| typed.on_type.run(event_target_value(&event))
            // A field that is taken down with the focus in it is left after its handlers have gone.
            on:blur=move |_| _ = typed.on_leave.try_run(())
            on:keydown=on_key
        />
    }
    .into_any()
}

#[component]
pub fn FaultMessage(name: String, typed: Typed) -> impl IntoView {
    let message = move |fault: Text| view! { <p class="fault" role="alert" id=format!("fault-{name}")>{words(&fault)}</p> };
    (move || typed.fault.get().map(&message)).into_any()
}
