use wasm_bindgen::prelude::*;

fn main() {}

/// Called by `src/web/boot.js`, once it has read the host's settings.
#[wasm_bindgen]
pub fn start(host: JsValue, on_result: js_sys::Function) -> Result<(), JsValue> {
    gpu_breakeven::ui::start(serde_wasm_bindgen::from_value(host)?, on_result);
    Ok(())
}
