//! The shapes that a report is made of. They say what to show, and the page decides how.

use formula::{InputRef, Text, Tone, Unit, figure};
use serde::{Deserialize, Serialize};

/// A title that states a finding, and what backs it. Sections flow in two columns where there is room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: Text,
    pub layout: Layout,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    Half,
    Wide,
    /// Wide, and closed until its title is pressed.
    Folded,
}

impl Section {
    pub fn half(title: Text, blocks: Vec<Block>) -> Self {
        Self {
            title,
            layout: Layout::Half,
            blocks,
        }
    }

    pub fn wide(title: Text, blocks: Vec<Block>) -> Self {
        Self {
            title,
            layout: Layout::Wide,
            blocks,
        }
    }

    pub fn folded(title: Text, blocks: Vec<Block>) -> Self {
        Self {
            title,
            layout: Layout::Folded,
            blocks,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Paragraph(Text),
    /// Small print.
    Note(Text),
    Warning(Text),
    List(Vec<Text>),
    /// A numbered list.
    Steps(Vec<Text>),
    /// A numbered list of things to do.
    Advice(Vec<Advice>),
    Figures(Vec<KeyFigure>),
    Table(Table),
    Bars(Bars),
    Plot(Plot),
    Heat(Heat),
    /// Shown as typed, with a button that copies it.
    Command(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub words: Text,
    /// What following it does to the inputs, where one click can do that.
    pub changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub input: InputRef,
    pub value: f64,
}

/// A large figure under its label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeyFigure {
    pub label: Text,
    pub value: Text,
    /// A few words under it, such as why it is none.
    pub remark: Text,
    /// The id for its `data-measure` hook, if it is a measure of an import.
    pub measure: Option<String>,
}

impl KeyFigure {
    pub fn new(label: &str, value: Text, remark: Text) -> Self {
        Self {
            label: label.into(),
            value,
            remark,
            measure: None,
        }
    }
}

/// The first cell of a row is its heading. A column of figures is set flush right. A cell that starts in
/// [`Tone::Good`], [`Tone::Bad`] or [`Tone::Accent`] is tinted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub header: Vec<Text>,
    pub rows: Vec<Vec<Text>>,
}

/// Horizontal bars on one scale, which runs from the least end of any of them, or zero, to the greatest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bars {
    pub rows: Vec<Bar>,
    /// The heading over the `aside` column.
    pub aside: Text,
    /// A value marked by a line across every row.
    pub line: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub label: Text,
    pub segments: Vec<Segment>,
    /// The figure that the bar draws.
    pub value: Text,
    /// What it means, in a few words.
    pub remark: Text,
    pub aside: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub from: f64,
    pub to: f64,
    pub tone: Tone,
}

impl Bars {
    pub fn new(rows: Vec<Bar>) -> Self {
        Self {
            rows,
            ..Self::default()
        }
    }
}

impl Bar {
    /// A bar from zero.
    pub fn new(label: Text, length: f64, tone: Tone, value: Text) -> Self {
        Self {
            label,
            segments: vec![Segment {
                from: 0.0,
                to: length,
                tone,
            }],
            value,
            ..Self::default()
        }
    }

    pub fn remark(self, remark: Text) -> Self {
        Self { remark, ..self }
    }

    pub fn aside(self, aside: Text) -> Self {
        Self { aside, ..self }
    }
}

/// Lines and columns over two axes. What falls outside the axes is clipped. Named series are also offered as a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub label: String,
    pub unit: Unit,
    pub min: f64,
    pub max: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// Its heading in the table. A series with no name is decoration. Label it in place with a [`Mark`].
    pub name: String,
    pub shape: Shape,
    pub tone: Tone,
    /// In rising order of x. A line breaks where y is none.
    pub points: Vec<(f64, Option<f64>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Line,
    Dashed,
    /// A tint from the line down to the foot of the plot.
    Below,
    /// A tint from the line up to the top of the plot.
    Above,
    /// A column from zero, centred on each point.
    Columns,
}

/// Words at a point of a plot. They turn to the other side rather than leave it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub x: f64,
    pub y: f64,
    pub text: Text,
    pub tone: Tone,
    pub corner: Corner,
    pub dot: bool,
}

/// Where a mark's words stand, seen from its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Corner {
    AboveLeft,
    AboveRight,
    BelowLeft,
    BelowRight,
}

impl Plot {
    /// Its named series, with a row for each x that any of them has.
    pub fn table(&self) -> Table {
        let named: Vec<&Series> = self
            .series
            .iter()
            .filter(|series| !series.name.is_empty())
            .collect();
        let xs = || {
            named
                .iter()
                .flat_map(|series| &series.points)
                .map(|point| point.0)
        };
        let after = |last: f64| xs().filter(|x| *x > last).reduce(f64::min);
        let row = |x: f64| {
            let cell = |series: &&Series| {
                let point = series.points.iter().find(|point| point.0 == x);
                point.map_or(Text::default(), |point| figure(point.1, self.y.unit))
            };
            [figure(x, self.x.unit)]
                .into_iter()
                .chain(named.iter().map(cell))
                .collect()
        };
        let names = named.iter().map(|series| &series.name);
        Table {
            header: [&self.x.label]
                .into_iter()
                .chain(names)
                .map(|name| name.as_str().into())
                .collect(),
            rows: std::iter::successors(after(f64::NEG_INFINITY), |x| after(*x))
                .map(row)
                .collect(),
        }
    }
}

impl Series {
    pub fn new(name: &str, shape: Shape, tone: Tone, points: Vec<(f64, Option<f64>)>) -> Self {
        Self {
            name: name.into(),
            shape,
            tone,
            points,
        }
    }
}

impl Mark {
    pub fn label(x: f64, y: f64, text: Text, tone: Tone, corner: Corner) -> Self {
        Self {
            x,
            y,
            text,
            tone,
            corner,
            dot: false,
        }
    }

    pub fn dot(x: f64, y: f64, text: Text, tone: Tone, corner: Corner) -> Self {
        Self {
            x,
            y,
            text,
            tone,
            corner,
            dot: true,
        }
    }
}

/// A grid of shares, shaded from 0 to 100.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heat {
    pub columns: Vec<String>,
    pub rows: Vec<(String, Vec<Option<f64>>)>,
}
