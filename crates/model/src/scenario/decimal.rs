//! Numbers with a decimal point, as links and page hooks hold them. Writing then reading gives the
//! same f64.
//!
//! In a browser these are its own conversions, since Rust's would be a tenth of the page's size.

#[cfg(target_arch = "wasm32")]
mod convert {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = String)]
        pub fn print(value: f64) -> String;
        #[wasm_bindgen(js_name = Number)]
        pub fn parse(text: &str) -> f64;
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod convert {
    pub fn print(value: f64) -> String {
        value.to_string()
    }

    pub fn parse(text: &str) -> f64 {
        text.parse().unwrap_or(f64::NAN)
    }
}

pub fn write(value: f64) -> String {
    convert::print(value)
}

pub fn read(text: &str) -> Option<f64> {
    // This keeps out what only one of the two conversions takes, such as `0x10` or nothing at all.
    let is_allowed = |byte: u8| byte.is_ascii_digit() || b"+-.eE".contains(&byte);
    let is_plain = !text.is_empty() && text.bytes().all(is_allowed);
    is_plain
        .then(|| convert::parse(text))
        .filter(|value| value.is_finite())
}
