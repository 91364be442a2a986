//! Reads the user's files, off the page's thread.

mod upload;

use import::Session;
use upload::Dropped;
use wasm_bindgen::JsCast;
use workers::import::{Message, Reply};
use workers::{open, reply, serve};

fn main() {
    let mut session = Session::default();
    serve(move |message: Message| {
        let files = message
            .files
            .iter()
            .map(|file| Dropped(file.unchecked_into()));
        let scenarios: Vec<_> = message.scenarios.iter().map(open).collect();
        let screen = session.handle(&message.request, &scenarios, &files.collect::<Vec<_>>());
        reply(&Reply::Done(Box::new(screen)));
    });
}
