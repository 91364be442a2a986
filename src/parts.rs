//! The full page's calculators and catalogue. Each is a wasm file of its own, which may bring views of its own.

use calculators::{Listing, listing, plan, serving, start};
use leptos::prelude::*;
use model::Calculator;
use model::catalogue::Catalogue;
use wasm_bindgen::JsValue;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use crate::inputs::bring_the_menu;
use crate::loading::{Loading, Parts, read_catalogue, small};
use crate::own_views::{self, Draw, OwnViews};
use crate::plan::{PlanOverview, PlanPage, Statements};
use crate::start::StartPage;
use crate::when_loaded::when_loaded;

type Loaded = Result<(&'static Calculator, OwnViews), SplitLoaderError>;

pub static PARTS: Parts = Parts {
    calculator: load,
    catalogue: |parsed| Box::pin(async { load_catalogue(parsed).await.ok() }),
};

/// The menu's code comes with it, so that a first verdict pays for neither.
#[wasm_split(catalogue, fallible)]
fn load_catalogue(parsed: JsValue) -> Result<Option<Catalogue>, SplitLoaderError> {
    bring_the_menu();
    Ok(read_catalogue(parsed))
}

#[wasm_split(start, fallible)]
fn load_start() -> Loaded {
    let views = OwnViews {
        page: Some(|| view! { <StartPage /> }.into_any()),
        ..OwnViews::default()
    };
    Ok((&start::START.1, views))
}

#[wasm_split(serving, fallible)]
fn load_serving() -> Loaded {
    let views = OwnViews {
        form: Some(crate::serving::form),
        overview: Some(|| when_loaded(async || serving_overview().await.ok())),
        ..OwnViews::default()
    };
    Ok((&serving::SERVING.1, views))
}

#[wasm_split(serving_views, fallible)]
fn serving_overview() -> Result<Draw, SplitLoaderError> {
    Ok(crate::serving::overview)
}

#[wasm_split(plan, fallible)]
fn load_plan() -> Loaded {
    let views = OwnViews {
        page: Some(|| view! { <PlanPage /> }.into_any()),
        overview: Some(|| when_loaded(async || plan_overview().await.ok())),
        life: Some(|| when_loaded(async || plan_statements().await.ok())),
        ..OwnViews::default()
    };
    Ok((&plan::PLAN.1, views))
}

#[wasm_split(plan_views, fallible)]
fn plan_overview() -> Result<Draw, SplitLoaderError> {
    Ok(|| view! { <PlanOverview /> }.into_any())
}

#[wasm_split(plan_views, fallible)]
fn plan_statements() -> Result<Draw, SplitLoaderError> {
    Ok(|| view! { <Statements /> }.into_any())
}

fn load(wanted: &'static Listing) -> Loading<()> {
    Box::pin(async move {
        let (calculator, views) = match wanted {
            _ if *wanted == listing::START => {
                // Its links hold what each question would make of its fleet.
                small::load_all().await?;
                load_start().await.ok()?
            }
            _ if *wanted == listing::SERVING => load_serving().await.ok()?,
            _ if *wanted == listing::PLAN => load_plan().await.ok()?,
            _ => return small::load(wanted).await,
        };
        calculators::load(calculator);
        own_views::add(calculator, views);
        Some(())
    })
}
