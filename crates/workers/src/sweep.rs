//! The sweep worker's messages. Each reply comes after the ticket of the [`Request::Show`] that it
//! belongs to.

use document::Saved;
use document::link::Pairs;
use formula::{InputRef, Text};
use model::report::{Axis, Section};
use model::whatif::{Chance, Menus};
use serde::{Deserialize, Serialize};

pub const NAME: &str = "sweep_worker";

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Cancels whatever was being shown.
    Show(Box<Show>),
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

#[derive(Serialize, Deserialize)]
pub struct Show {
    pub ticket: u32,
    pub scenario: Saved,
    pub options: Pairs,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Format {
    Png,
    Csv,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Findings(Box<Findings>),
    /// Any drafts, and then the map itself. Its pixels are attached, as RGBA.
    Map(Box<Drawn>),
    Tornadoes(Vec<Section>),
    /// The % that is done of the map being made.
    Progress(f64),
    /// The finished map's table.
    Table(Section),
    /// The exact figures under the cursor, if there is one.
    Reading(Option<Label>),
    Adopt {
        /// Each axis's input with its value under the cursor, unless it has that value already.
        values: Vec<(InputRef, f64)>,
        /// The options that keep the axes where they are.
        axes: Pairs,
    },
    /// A file's name. Its blob is attached.
    File(String),
}

/// All that is known before the map is made.
#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    pub menus: Menus,
    /// One for each option of the link that was refused.
    pub notices: Vec<Text>,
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
    pub x: (InputRef, Axis),
    pub y: (InputRef, Axis),
    /// Pixels a side.
    pub side: u32,
    /// The break-even line, as an SVG path.
    pub line: String,
    pub labels: Vec<Label>,
    /// The user's own point, if it is on the map.
    pub you: Option<Label>,
    /// What the colours stand for.
    pub shown: String,
    /// Each band's CSS colour, and the value at which it ends.
    pub legend: Vec<(String, Text)>,
    pub has_none: bool,
    /// A draft has none.
    pub hooks: Option<Hooks>,
    /// Its size, and what made it.
    pub account: Text,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hooks {
    pub value: f64,
    pub engine: String,
}
