//! Builds Leptos views out of one type of element, one type of live part, and a few types of attribute.
//!
//! Leptos's `view!` compiles new code for each tag, attribute and closure that it meets, which takes the page well past
//! its size budget.
//!
//! When a [`live`] part runs again, its elements stay, but their bindings and listeners are made afresh. That suits text
//! and charts. A field would lose its caret, so fields are built once, and bind what changes.

mod patch;

use leptos::attr::any_attribute::{AnyAttribute, IntoAnyAttribute};
use leptos::attr::custom::custom_attribute;
use leptos::prelude::*;
use leptos::tachys::html::{event, property, style};
use leptos::tachys::view::iterators::StaticVec;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, HtmlElement};

type Source<T> = Box<dyn FnMut() -> T + Send>;

/// Whatever can stand inside an element. Words always stay text.
pub trait Content {
    fn done(self) -> AnyView;
}

impl Content for AnyView {
    fn done(self) -> AnyView {
        self
    }
}

impl Content for String {
    fn done(self) -> AnyView {
        self.into_any()
    }
}

impl Content for &str {
    fn done(self) -> AnyView {
        String::from(self).done()
    }
}

impl Content for Vec<AnyView> {
    fn done(self) -> AnyView {
        StaticVec::from(self).into_any()
    }
}

impl<T: Content> Content for Option<T> {
    fn done(self) -> AnyView {
        self.map_or_else(nothing, Content::done)
    }
}

pub fn nothing() -> AnyView {
    ().into_any()
}

/// Boxed, so that each step of building it moves only a pointer.
pub struct Element(Box<Parts>);

struct Parts {
    tag: &'static str,
    fixed: Vec<(Name, String)>,
    /// Listeners, and values that follow a signal.
    bound: Vec<AnyAttribute>,
    children: Vec<AnyView>,
}

#[derive(Clone, Copy, PartialEq)]
enum Name {
    Attribute(&'static str),
    Style(&'static str),
}

impl Content for Element {
    fn done(self) -> AnyView {
        self.into_any()
    }
}

/// `selector` is a tag and its classes, such as `div.card.stack`.
pub fn el(selector: &'static str) -> Element {
    let (tag, classes) = selector.split_once('.').unwrap_or((selector, ""));
    let element = Element(Box::new(Parts {
        tag,
        fixed: Vec::new(),
        bound: Vec::new(),
        children: Vec::new(),
    }));
    element.maybe(
        "class",
        (!classes.is_empty()).then(|| classes.replace('.', " ")),
    )
}

/// An element that has only its classes and its content.
pub fn node(selector: &'static str, content: impl Content) -> AnyView {
    el(selector).child(content).done()
}

pub fn button(
    selector: &'static str,
    content: impl Content,
    press: impl Fn() + 'static,
) -> Element {
    el(selector).on("click", move |_| press()).child(content)
}

/// A button with a `data-action` hook.
pub fn action(words: &'static str, hook: &'static str, press: impl Fn() + 'static) -> AnyView {
    button("button.button", words, press)
        .attr("data-action", hook)
        .done()
}

/// A message that a screen reader says at once.
pub fn alert(selector: &'static str, content: impl Content) -> AnyView {
    el(selector).attr("role", "alert").child(content).done()
}

pub fn option(value: &str, words: &str, is_selected: bool) -> AnyView {
    el("option")
        .attr("value", value)
        .property("selected", move || is_selected)
        .child(words)
        .done()
}

pub fn folded(title: impl Content, content: impl Content) -> AnyView {
    el("details.wide")
        .child(node("summary", title))
        .child(node("div.stack", content))
        .done()
}

/// Paths, each with its class, on a square of 10,000 units that stretches to any box.
pub fn drawing(paths: Vec<(String, String)>) -> AnyView {
    let path = |(class, d): &(String, String)| el("path").attr("class", class).attr("d", d).done();
    let square = el("svg")
        .attr("viewBox", "0 0 10000 10000")
        .attr("preserveAspectRatio", "none");
    square
        .child(paths.iter().map(path).collect::<Vec<_>>())
        .done()
}

/// A part of the page that is drawn again when what it reads changes.
pub fn live<C: Content>(mut draw: impl FnMut() -> C + Send + 'static) -> AnyView {
    let source: Source<AnyView> = Box::new(move || draw().done());
    source.into_any()
}

/// A [`live`] part that is built anew each time, where Leptos would reuse the last one's elements with their state.
pub fn afresh(build: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    live(move || {
        let mut built = Some(build());
        live(move || built.take())
    })
}

/// Runs once the view is on the page, and again when what it reads changes.
pub fn effect(run: impl FnMut() + 'static) {
    let run: Box<dyn FnMut()> = Box::new(run);
    Effect::new(run);
}

pub fn find<T: JsCast>(selector: &str) -> Option<T> {
    document()
        .query_selector(selector)
        .ok()?
        .map(JsCast::unchecked_into)
}

pub fn focus(selector: &str) {
    _ = find::<HtmlElement>(selector).map(|element| element.focus());
}

impl Element {
    fn with(mut self, attribute: impl IntoAnyAttribute) -> Self {
        self.0.bound.push(attribute.into_any_attr());
        self
    }

    pub fn child(mut self, content: impl Content) -> Self {
        self.0.children.push(content.done());
        self
    }

    pub fn attr(self, name: &'static str, value: &str) -> Self {
        self.maybe(name, Some(value.into()))
    }

    pub fn maybe(mut self, name: &'static str, value: Option<String>) -> Self {
        self.0
            .fixed
            .extend(value.map(|value| (Name::Attribute(name), value)));
        self
    }

    pub fn flag(self, name: &'static str, is_on: bool) -> Self {
        self.maybe(name, is_on.then(String::new))
    }

    pub fn bind(
        self,
        name: &'static str,
        value: impl FnMut() -> Option<String> + Send + 'static,
    ) -> Self {
        self.with(custom_attribute(name, Box::new(value) as Source<_>))
    }

    pub fn bind_flag(self, name: &'static str, is_on: impl Fn() -> bool + Send + 'static) -> Self {
        self.bind(name, move || is_on().then(String::new))
    }

    /// A property of the element's object, such as a field's `value`.
    pub fn property<V: Into<JsValue>>(
        self,
        name: &'static str,
        value: impl Fn() -> V + Send + 'static,
    ) -> Self {
        self.with(property::prop(
            name,
            Box::new(move || value().into()) as Source<JsValue>,
        ))
    }

    /// Set through the CSS object model, since the content security policy forbids a `style` attribute.
    pub fn style(mut self, name: &'static str, value: String) -> Self {
        self.0.fixed.push((Name::Style(name), value));
        self
    }

    pub fn bind_style(
        self,
        name: &'static str,
        value: impl FnMut() -> String + Send + 'static,
    ) -> Self {
        self.with(style::style((name, Box::new(value) as Source<_>)))
    }

    pub fn on(self, name: &'static str, handle: impl FnMut(Event) + 'static) -> Self {
        self.with(event::on(
            event::Custom::<Event>::new(name),
            Box::new(handle) as Box<dyn FnMut(Event)>,
        ))
    }

    /// Hands over a field's value at each `name` event.
    pub fn on_value(self, name: &'static str, take: impl Fn(String) + 'static) -> Self {
        self.on(name, move |event| take(event_target_value(&event)))
    }

    pub fn on_escape(self, press: impl Fn() + 'static) -> Self {
        self.on("keydown", move |event| {
            // A browser that fills a field in sends a plain event, which has no key.
            if event
                .dyn_ref::<web_sys::KeyboardEvent>()
                .is_some_and(|event| event.key() == "Escape")
            {
                press();
            }
        })
    }
}
