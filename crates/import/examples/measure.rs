//! Prints what some files measure, accepting every proposal:
//! `cargo run -p import --example measure -- FILE...`

use std::process::ExitCode;

use formula::Text;
use import::screen::{Action, Request, Screen, Stage};
use import::{NamedFile, Session};
use model::report::digits::english;
use model::report::{Block, Section};
use model::scenario::Scenario;

/// A question that comes back this often has no proposal that works.
const MOST_QUESTIONS: usize = 4;

fn written(text: &Text) -> String {
    text.written(&|figure| english(figure, ""))
}

fn blocks(sections: &[Section]) -> impl Iterator<Item = &Block> {
    sections.iter().flat_map(|section| &section.blocks)
}

fn print(screen: &Screen) {
    let asked = screen.question.iter().flat_map(|it| blocks(&it.sections));
    for block in blocks(&screen.errors)
        .chain(asked)
        .chain(blocks(&screen.summary))
    {
        match block {
            Block::Paragraph(text) if screen.stage != Stage::Done => eprintln!("{}", written(text)),
            Block::Figures(figures) => {
                for figure in figures {
                    let value = figure.value.first_figure().and_then(|it| it.value);
                    if let Some((id, value)) = figure.measure.as_ref().zip(value) {
                        println!("{id} {value:.4}");
                    }
                }
            }
            _ => {}
        }
    }
    screen
        .periods
        .iter()
        .for_each(|it| println!("{}", it.label));
    for doubt in &screen.warnings {
        println!("warning {}", doubt.kind.hook());
        eprintln!("{}", doubt.words);
    }
}

fn main() -> std::io::Result<ExitCode> {
    let read = |path: String| std::fs::read(&path).map(|bytes| NamedFile(path, Box::new(bytes)));
    let files: Vec<_> = std::env::args()
        .skip(1)
        .map(read)
        .collect::<Result<_, _>>()?;
    let (mut session, scenarios) = (Session::default(), calculators::all().map(Scenario::new));
    let mut send = |action, last: &Screen| {
        let request = Request {
            action,
            checkpoint: last.checkpoint.clone(),
            remembered: last.remembered.clone(),
            decimal_comma: false,
            charges_by: None,
            came_from: None,
        };
        session.handle(&request, &scenarios, &files)
    };
    let mut screen = send(Action::Add(0), &Screen::default());
    for _ in 0..MOST_QUESTIONS * files.len() {
        if screen.stage == Stage::Asking {
            screen = send(Action::Confirm(Vec::new()), &screen);
        }
    }
    print(&screen);
    Ok(if screen.stage == Stage::Done {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
