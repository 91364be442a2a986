//! Takes in the charges of a saved file.

use document::Action;
use document::file::FileFault;
use leptos::prelude::*;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::stored;
use crate::app::App;

/// The document's books with a saved file's in them. Nothing, if the file's cannot be read.
#[wasm_split(charges, fallible)]
fn merged(own: &str, saved: &str) -> Result<Option<String>, SplitLoaderError> {
    Ok(stored::read(saved).map(|saved| {
        let mut books = stored::read(own).unwrap_or_default();
        books.take_in(saved);
        stored::write(&books)
    }))
}

/// The action that takes in a saved file's charges.
pub async fn opening(app: App, saved: &str) -> Result<Action, FileFault> {
    let own = app.state().read_untracked().charges().to_owned();
    let merged = merged(&own, saved)
        .await
        .map_err(|_| FileFault::NotLoaded)?;
    let text = merged.ok_or(FileFault::Misshapen)?;
    Ok(Action::SetCharges {
        text,
        goes_on: false,
    })
}
