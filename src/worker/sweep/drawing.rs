//! Gathers all that the page, or a PNG, shows of a map.

use js_sys::Uint8ClampedArray;

use super::{Drawn, Label};
use crate::report::{Style, Text, figure};
use crate::sweep::contour::{self, Point};
use crate::sweep::engines::Map;
use crate::sweep::findings::Subject;
use crate::sweep::picture::Scale;

pub fn label([across, up]: Point, text: Text) -> Label {
    Label {
        text,
        across: 100.0 * across,
        up: 100.0 * up,
    }
}

pub fn draw(subject: &Subject, map: &Map, line: &[[Point; 2]]) -> Drawn {
    let scale = Scale::new(map, subject.shown, subject.is_decision());
    let (side, pixels) = scale.paint(map);
    let band = |(band, [red, green, blue]): (usize, &[u8; 3])| {
        let limit = scale
            .limits
            .get(band)
            .map(|limit| figure(*limit, subject.shown.unit).styled(Style::Short));
        (
            format!("rgb({red} {green} {blue})"),
            limit.unwrap_or_default(),
        )
    };
    let [x, y] =
        [subject.job.x, subject.job.y].map(|side| (side.input, side.axis(&subject.scenario)));
    Drawn {
        title: subject.title(map),
        caveat: subject.caveat(),
        x,
        y,
        pixels: Uint8ClampedArray::from(pixels.as_slice()),
        side: side as u32,
        line: contour::svg_path(line),
        labels: subject
            .labels(map, line)
            .into_iter()
            .map(|(point, words)| label(point, words.into()))
            .collect(),
        you: subject.own_point().map(|point| label(point, "You".into())),
        shown: subject.shown.label.into(),
        legend: scale.colours.iter().enumerate().map(band).collect(),
        has_none: map.count(f32::is_nan) > 0,
        finished: Some((subject.summary(map), map.ran.id().into())),
        account: subject.engine(map),
    }
}

impl Drawn {
    pub fn into_draft(self) -> Self {
        Self {
            finished: None,
            account: "This is a coarse draft. The map is being sharpened.".into(),
            ..self
        }
    }
}
