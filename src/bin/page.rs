use wasm_bindgen::prelude::*;

fn main() {}

/// Called by `src/web/boot.js`, once it has read the host's settings.
#[wasm_bindgen]
pub fn start(host: &str, on_result: js_sys::Function) {
    gpu_breakeven::ui::start(gpu_breakeven::ui::Host::read(host), on_result);
}
