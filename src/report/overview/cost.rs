//! The itemised cost, line by line.

use crate::formula::Evaluation;
use crate::report::{Bar, Bars, Block, Section, Tone};

const LINES: [(&str, &str); 5] = [
    ("Hardware", "hardware_cost"),
    ("Power", "power_cost"),
    ("Space", "space_cost"),
    ("Staff", "people_cost"),
    ("Other", "other_cost"),
];

pub fn by_line(now: &Evaluation) -> Option<Section> {
    if !now.is_set("itemised") {
        return None;
    }
    let largest = LINES.into_iter().reduce(|a, b| {
        if now.number(b.1) > now.number(a.1) {
            b
        } else {
            a
        }
    })?;
    let tone = |id| {
        if id == largest.1 {
            Tone::Accent
        } else {
            Tone::Soft
        }
    };
    let rows = LINES
        .iter()
        .map(|&(name, id)| Bar::new(name.into(), now.number(id), tone(id), now.figure(id)))
        .collect();
    let mut blocks = vec![Block::Bars(Bars {
        rows,
        ..Bars::default()
    })];
    if !now.is_set("people_cost") {
        blocks.push(Block::Warning(
            "Staff is zero. It is often the largest line, and the one that gets left out.".into(),
        ));
    }
    Some(Section::wide(
        now.say_with(
            "{} is the largest part of the {annual} a year",
            &[largest.0.into()],
        ),
        blocks,
    ))
}
