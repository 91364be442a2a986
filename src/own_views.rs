//! The views that a calculator has brought with it.

use std::cell::RefCell;

use leptos::prelude::*;
use model::Calculator;

pub type Draw = fn() -> AnyView;

/// Each takes the place of the standard one.
#[derive(Clone, Copy, Default)]
pub struct OwnViews {
    pub page: Option<Draw>,
    pub form: Option<Draw>,
    pub overview: Option<Draw>,
    pub life: Option<Draw>,
}

thread_local! {
    static OWN_VIEWS: RefCell<Vec<(&'static Calculator, OwnViews)>> = RefCell::default();
}

pub fn add(calculator: &'static Calculator, views: OwnViews) {
    OWN_VIEWS.with_borrow_mut(|all| all.push((calculator, views)));
}

pub fn own_views(calculator: &Calculator) -> OwnViews {
    OWN_VIEWS.with_borrow(|all| {
        let own = all.iter().find(|(known, _)| *known == calculator);
        own.map(|(_, views)| *views).unwrap_or_default()
    })
}
