//! The sweep worker's messages.

use serde::{Deserialize, Serialize};
use web_sys::{Blob, ImageData};

use crate::report::{Block, Section, Text};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Cancels whatever was being shown. Each answer to it carries its ticket.
    Show { ticket: u32, link: String },
    /// Cancels whatever was being shown.
    Rest,
    /// The exact figures at a point of the map.
    Read(f64, f64),
    /// The last map that was finished.
    Csv,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Findings(Section, Option<Chance>),
    /// Any drafts, and then the map itself.
    Map(Box<Drawn>),
    /// The % that is done of the map being made.
    Progress(f64),
    /// The finished map's table.
    Table(Section),
    Reading(Text),
    Csv(#[serde(with = "serde_wasm_bindgen::preserve")] Blob),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Chance {
    pub title: Text,
    /// The chance in %, P10, P50 and P90.
    pub figures: Vec<f64>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Drawn {
    pub ticket: u32,
    pub is_draft: bool,
    pub title: Text,
    pub caveat: Text,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub pixels: ImageData,
    /// The break-even line, as [`crate::sweep::contour::svg_path`] writes it.
    pub line: String,
    /// Words, with how far across and up they stand, in %.
    pub labels: Vec<(String, f64, f64)>,
    /// Each band's CSS colour, and the value at which it ends.
    pub legend: Vec<(String, Text)>,
    pub has_none: bool,
    pub summary: f64,
    pub engine: String,
    pub account: Text,
}
