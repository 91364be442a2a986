//! Gathers all that the page, or a PNG, shows of a map.

use formula::{Style, Text, figure};
use js_sys::Uint8ClampedArray;
use sweep::contour::{self, Point};
use sweep::engines::Map;
use sweep::picture::Scale;
use sweep::subject::Subject;
use workers::sweep::{Drawn, Hooks, Label};

pub fn label([across, up]: Point, text: Text) -> Label {
    Label {
        text,
        across: 100.0 * across,
        up: 100.0 * up,
    }
}

pub fn draw(subject: &Subject, map: &Map, line: &[[Point; 2]]) -> (Drawn, Uint8ClampedArray) {
    let shown = subject.shown.name();
    let scale = Scale::new(map, subject.shown, subject.level());
    let (side, pixels) = scale.paint(map);
    let band = |(band, [red, green, blue]): (usize, &[u8; 3])| {
        let end = match scale.limits.get(band) {
            Some(limit) => figure(*limit, shown.unit).styled(Style::Short),
            None => Text::default(),
        };
        (format!("rgb({red} {green} {blue})"), end)
    };
    let [x, y] =
        [subject.job.x, subject.job.y].map(|side| (side.input, side.axis(&subject.scenario)));
    let labels = subject.labels(map, line).into_iter();
    let drawn = Drawn {
        title: subject.title(map),
        caveat: subject.caveat(),
        x,
        y,
        side: side as u32,
        line: contour::svg_path(line),
        labels: labels
            .map(|(point, words)| label(point, words.into()))
            .collect(),
        you: subject.own_point().map(|point| label(point, "You".into())),
        shown: shown.label.into(),
        legend: scale.colours.iter().enumerate().map(band).collect(),
        has_none: map.count(f32::is_nan) > 0,
        hooks: Some(Hooks {
            value: subject.summary(map),
            engine: map.ran.id().into(),
        }),
        account: subject.engine(map),
    };
    (drawn, pixels.as_slice().into())
}

pub fn as_draft(drawn: Drawn) -> Drawn {
    let account = "This is a coarse draft. The map is being sharpened.".into();
    Drawn {
        hooks: None,
        account,
        ..drawn
    }
}
