//! Words the life view, comparisons and the memo, and reads and writes scenario files, to keep the page small.

use gpu_breakeven::worker::finance::{Reply, answer};
use gpu_breakeven::worker::{reply, serve};

fn main() {
    serve(|request| {
        reply(
            &answer(request)
                .unwrap_or_else(|| Reply::Refused("The scenario could not be read.".into())),
        )
    });
}
