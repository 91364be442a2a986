//! The sweep worker's messages. Each reply comes with the ticket of the [`Request::Show`] that it belongs to.

#[cfg(feature = "sweep")]
mod drawing;
#[cfg(feature = "sweep")]
mod png;
#[cfg(feature = "sweep")]
pub mod run;

use js_sys::Uint8ClampedArray;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use web_sys::{Blob, ImageData};

use crate::report::{Axis, Section, Style, Text, figure};
use crate::sweep::menus::Menu;
use crate::sweep::spread::Chance;

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// A ticket and a link. It cancels whatever was being shown.
    Show(u32, String),
    /// Cancels whatever was being shown, and frees its memory.
    Rest,
    /// Puts the cursor at these shares of the way across and up.
    Point(f64, f64),
    /// Moves the cursor by so many stops across and up. It starts at the user's own point.
    Step(f64, f64),
    /// Takes the cursor away.
    Leave,
    /// Asks for the values under the cursor.
    Adopt,
    /// The finished map as a file.
    Save(Format),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Format {
    Png,
    Csv,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Findings(Box<Findings>),
    /// Any drafts, and then the map itself.
    Map(Box<Drawn>),
    /// The % that is done of the map being made.
    Progress(f64),
    /// The finished map's table.
    Table(Section),
    /// The exact figures under the cursor, if there is one.
    Reading(Option<Label>),
    /// Each axis's input, with its value under the cursor.
    Adopt(Vec<(usize, f64)>),
    File(#[serde(with = "super::packing::attached")] Blob, String),
}

/// All that is known before the map is made.
#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    pub menus: Vec<Menu>,
    /// One for each option of the link that was refused.
    pub notices: Vec<Text>,
    pub tornado: Vec<Section>,
    pub chance: Chance,
}

/// Words that belong to a point of the map, which is so many % across and up.
#[derive(Clone, Serialize, Deserialize)]
pub struct Label {
    pub text: Text,
    pub across: f64,
    pub up: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Drawn {
    pub title: Text,
    pub caveat: Text,
    /// Each axis, with its input.
    pub x: (usize, Axis),
    pub y: (usize, Axis),
    /// RGBA, in a square of `side`.
    #[serde(with = "super::packing::attached")]
    pub pixels: Uint8ClampedArray,
    pub side: u32,
    /// The break-even line, as [`crate::sweep::contour::svg_path`] writes it.
    pub line: String,
    pub labels: Vec<Label>,
    /// The user's own point, if it is on the map.
    pub you: Option<Label>,
    /// What the colours stand for.
    pub shown: String,
    /// Each band's CSS colour, and the value at which it ends.
    pub legend: Vec<(String, Text)>,
    pub has_none: bool,
    /// The `data-value` and `data-engine` hooks. A draft has neither.
    pub finished: Option<(f64, String)>,
    /// Its size, and what made it.
    pub account: Text,
}

impl Drawn {
    pub fn image(&self) -> Result<ImageData, JsValue> {
        ImageData::new_with_js_u8_clamped_array(&self.pixels, self.side)
    }
}

pub fn tick(axis: &Axis, at: f64) -> Text {
    figure(at, axis.unit).styled(Style::Short)
}
