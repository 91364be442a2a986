//! Reads the user's files, off the page's thread.

mod upload;

use import::Session;
use upload::Dropped;
use wasm_bindgen::JsCast;
use workers::import::{Message, Reply};
use workers::{open, reply, serve};

/// Memory otherwise grows 64 KB at a time, and the browser pauses at each. What is not touched takes none.
const ROOM_BYTES: usize = 24 << 20;

fn main() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(ROOM_BYTES)));
    let mut session = Session::default();
    serve(move |message: Message| {
        let files = message
            .files
            .iter()
            .map(|file| Dropped::new(file.unchecked_into()));
        let scenarios: Vec<_> = message.scenarios.iter().map(open).collect();
        let screen = session.handle(&message.request, &scenarios, &files.collect::<Vec<_>>());
        reply(&Reply::Done(Box::new(screen)));
    });
}
