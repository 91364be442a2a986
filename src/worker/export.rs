//! The export worker's messages: a scenario goes in, and the bytes of a workbook come out.

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};

use crate::report::Table;
use crate::report::memo::Cover;

#[derive(Serialize, Deserialize)]
pub struct Request {
    /// The scenario is the one in its link.
    pub cover: Cover,
    /// An amount in the millions, with its cents, as the page writes it.
    pub money_example: String,
    /// With the currency of its amounts.
    pub measured: Option<(Table, String)>,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// A file's name and its bytes.
    Workbook(
        String,
        #[serde(with = "super::packing::attached")] Uint8Array,
    ),
    /// A whole message for the user.
    Failed(String),
}

#[cfg(feature = "workbook")]
pub fn answer(
    Request {
        cover,
        money_example,
        measured,
    }: Request,
) -> Reply {
    use crate::scenario::file::file_name;
    use crate::workbook::{Notation, in_another_currency, write};

    let failed = |why: &str| Reply::Failed(["The workbook could not be written: ", why].concat());
    let Some(scenario) = cover.scenario() else {
        return failed("its link names no calculator.");
    };
    let measured = measured.map(
        |(months, currency)| match currency == scenario.currency.code() {
            true => months,
            false => in_another_currency(months, &currency),
        },
    );
    match write(
        &scenario,
        &cover,
        Notation::like(&money_example),
        measured.as_ref(),
    ) {
        Ok(bytes) => Reply::Workbook(
            file_name(&cover.name, scenario.calculator.about.id, "xlsx"),
            bytes[..].into(),
        ),
        Err(error) => failed(&error.to_string()),
    }
}
