//! Writes workbooks, off the page's thread.

use gpu_breakeven::worker::{export, reply, serve};

fn main() {
    serve(|request| reply(&export::answer(request)));
}
