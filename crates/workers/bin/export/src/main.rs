//! Writes workbooks, off the page's thread.

use document::file;
use js_sys::Uint8Array;
use workbook::Notation;
use workers::export::{Reply, Request};
use workers::{open, reply, reply_with, serve};

fn main() {
    serve(|request: Request| {
        let scenario = open(&request.scenario);
        let notation = Notation::like(&request.money_example);
        match workbook::write(&scenario, &request.cover, notation) {
            Ok(bytes) => {
                let name = file::name_for(&[scenario], "xlsx");
                reply_with(&Reply::Workbook(name), &Uint8Array::from(&bytes[..]));
            }
            Err(error) => reply(&Reply::Failed(format!(
                "The workbook could not be written: {error}"
            ))),
        }
    });
}
