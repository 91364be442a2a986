//! Numbers with a decimal point, as links and page hooks hold them. Writing then reading gives the same f64.
//!
//! The page borrows the browser's conversions, since Rust's own would be a tenth of its size.

pub fn write(value: f64) -> String {
    #[cfg(all(feature = "page", target_arch = "wasm32"))]
    return js_sys::Number::from(value)
        .to_string_with_radix(10)
        .map(String::from)
        .unwrap_or_default();
    #[cfg(not(all(feature = "page", target_arch = "wasm32")))]
    value.to_string()
}

pub fn read(text: &str) -> Option<f64> {
    // This keeps out what only one of the two conversions would take, such as `inf`, `0x10` or nothing at all.
    if text.is_empty()
        || !text
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte))
    {
        return None;
    }
    #[cfg(all(feature = "page", target_arch = "wasm32"))]
    let value = wasm_bindgen::JsValue::from_str(text).unchecked_into_f64();
    #[cfg(not(all(feature = "page", target_arch = "wasm32")))]
    let value: f64 = text.parse().ok()?;
    value.is_finite().then_some(value)
}
