//! How an [`Element`] goes onto the page, and how a later one takes its place by changing only what differs.
//!
//! Leptos's own elements, once their types are erased, remove and set every attribute each time they are drawn. The
//! browser then styles and lays out the whole report at each keystroke.

use leptos::attr::Attribute;
use leptos::attr::any_attribute::AnyAttribute;
use leptos::prelude::*;
use leptos::tachys::hydration::Cursor;
use leptos::tachys::renderer::dom::Dom;
use leptos::tachys::view::any_view::AnyViewState;
use leptos::tachys::view::{Position, PositionState};

use super::{Element, Name, Parts};

const SVG: &str = "http://www.w3.org/2000/svg";

pub struct Drawn {
    element: web_sys::Element,
    tag: &'static str,
    fixed: Vec<(Name, String)>,
    bound: <Vec<AnyAttribute> as Attribute>::State,
    children: Vec<AnyViewState>,
}

impl Drawn {
    fn set(&self, name: Name, value: Option<&str>) {
        match (name, value) {
            (Name::Attribute(name), Some(value)) => Dom::set_attribute(&self.element, name, value),
            (Name::Attribute(name), None) => Dom::remove_attribute(&self.element, name),
            (Name::Style(name), _) => {
                Dom::set_css_property(&Dom::style(&self.element), name, value.unwrap_or(""))
            }
        }
    }

    fn patch(
        &mut self,
        Parts {
            fixed,
            bound,
            children,
            ..
        }: Parts,
    ) {
        // Ending a binding removes its attribute, so that comes before any is set.
        Vec::<AnyAttribute>::new().rebuild(&mut self.bound);
        for (gone, _) in self
            .fixed
            .iter()
            .filter(|old| fixed.iter().all(|new| new.0 != old.0))
        {
            self.set(*gone, None);
        }
        for (name, value) in fixed.iter().filter(|new| !self.fixed.contains(new)) {
            self.set(*name, Some(value));
        }
        self.fixed = fixed;
        bound.rebuild(&mut self.bound);

        while self.children.len() > children.len() {
            self.children.pop().unmount();
        }
        for (index, child) in children.into_iter().enumerate() {
            if let Some(drawn) = self.children.get_mut(index) {
                child.rebuild(drawn);
            } else {
                let mut drawn = child.build();
                drawn.mount(&self.element, None);
                self.children.push(drawn);
            }
        }
    }
}

impl Render for Element {
    type State = Drawn;

    fn build(self) -> Drawn {
        let tag = self.0.tag;
        let element = Dom::create_element(tag, matches!(tag, "svg" | "path").then_some(SVG));
        let bound = (element.clone(), Vec::new());
        let mut drawn = Drawn {
            element,
            tag,
            fixed: Vec::new(),
            bound,
            children: Vec::new(),
        };
        drawn.patch(*self.0);
        drawn
    }

    fn rebuild(self, drawn: &mut Drawn) {
        if self.0.tag == drawn.tag {
            return drawn.patch(*self.0);
        }
        let mut other = self.build();
        drawn.insert_before_this(&mut other);
        drawn.unmount();
        *drawn = other;
    }
}

impl Mountable for Drawn {
    fn unmount(&mut self) {
        self.element.unmount();
    }

    fn mount(&mut self, parent: &web_sys::Element, marker: Option<&web_sys::Node>) {
        self.element.mount(parent, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.element.insert_before_this(child)
    }

    fn elements(&self) -> Vec<web_sys::Element> {
        self.element.elements()
    }
}

leptos::tachys::no_attrs!(Element);

/// Leptos asks this of every view, though a static site is never rendered on a server.
impl RenderHtml for Element {
    type AsyncOutput = Self;
    type Owned = Self;
    const MIN_LENGTH: usize = 0;

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }

    fn to_html_with_buf(
        self,
        _: &mut String,
        _: &mut Position,
        _: bool,
        _: bool,
        _: Vec<AnyAttribute>,
    ) {
    }

    fn hydrate<const FROM_SERVER: bool>(self, _: &Cursor, _: &PositionState) -> Drawn {
        self.build()
    }

    fn into_owned(self) -> Self {
        self
    }
}
