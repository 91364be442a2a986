//! A stand-in for the page.

use formula::{Content, Text};
use import::screen::{Action, Request, Screen};
use import::{NamedFile, Session, Source};
use model::report::digits::english;
use model::report::{Block, Section};
use model::scenario::{self, Scenario};

pub struct Visit {
    pub screen: Screen,
    pub session: Session,
    pub decimal_comma: bool,
    pub charges_by: Option<String>,
    pub came_from: Option<String>,
    files: Vec<NamedFile>,
    scenarios: Vec<Scenario>,
}

/// A visit on which one file, called `file1`, has been dropped.
pub fn import(bytes: impl AsRef<[u8]>) -> Visit {
    Visit::new().and(bytes)
}

impl Visit {
    pub fn new() -> Self {
        let scenarios = calculators::all().map(Scenario::new).into();
        Self {
            screen: Screen::default(),
            session: Session::default(),
            decimal_comma: false,
            charges_by: None,
            came_from: None,
            files: Vec::new(),
            scenarios,
        }
    }

    pub fn act(mut self, action: Action) -> Self {
        let request = Request {
            action,
            checkpoint: self.screen.checkpoint.clone(),
            remembered: self.screen.remembered.clone(),
            decimal_comma: self.decimal_comma,
            charges_by: self.charges_by.clone(),
            came_from: self.came_from.clone(),
        };
        self.screen = self.session.handle(&request, &self.scenarios, &self.files);
        self
    }

    pub fn and(self, bytes: impl AsRef<[u8]>) -> Self {
        self.and_source(bytes.as_ref().to_vec())
    }

    pub fn and_source(mut self, source: impl Source + 'static) -> Self {
        self.files.push(NamedFile(
            format!("file{}", self.files.len() + 1),
            Box::new(source),
        ));
        let last = self.files.len() as u32 - 1;
        self.act(Action::Add(last))
    }

    pub fn and_all<'a>(mut self, files: impl IntoIterator<Item = (&'a str, Vec<u8>)>) -> Self {
        let first = self.files.len() as u32;
        for (name, bytes) in files {
            self.files.push(NamedFile(name.into(), Box::new(bytes)));
        }
        self.act(Action::Add(first))
    }

    /// Gives up on a question that keeps coming back.
    pub fn accept_proposals(mut self) -> Self {
        for _ in 0..8 {
            if self.screen.stage.hook() == "asking" {
                self = self.answer(&[]);
            }
        }
        self
    }

    /// The kind of each warning.
    pub fn warnings(&self) -> Vec<&'static str> {
        let warnings = self.screen.warnings.iter();
        warnings.map(|doubt| doubt.kind.hook()).collect()
    }

    #[track_caller]
    pub fn warns(&self, kind: &str) -> &Self {
        assert!(
            self.warnings().contains(&kind),
            "no {kind} warning:\n{}",
            self.words()
        );
        self
    }

    #[track_caller]
    pub fn is_quiet(&self) -> &Self {
        assert_eq!(self.screen.warnings, []);
        self
    }

    /// Presses the first button of a warning whose label starts so.
    #[track_caller]
    pub fn choose(self, label: &str) -> Self {
        let mut choices = self.screen.warnings.iter().flat_map(|doubt| &doubt.choices);
        let Some(choice) = choices.find(|choice| choice.label.starts_with(label)) else {
            panic!("no choice \"{label}\" in {:#?}", self.screen.warnings);
        };
        let action = choice.action.clone();
        self.act(action)
    }

    #[track_caller]
    pub fn answer(self, corrections: &[(&str, &str)]) -> Self {
        self.is("asking");
        self.act(Action::Confirm(
            corrections
                .iter()
                .map(|&(id, value)| (id.into(), value.into()))
                .collect(),
        ))
    }

    pub fn set(self, id: &str, value: &str) -> Self {
        self.act(Action::Set(id.into(), value.into()))
    }

    fn place(calculator: &str) -> usize {
        calculators::all()
            .iter()
            .position(|each| each.id == calculator)
            .unwrap()
    }

    pub fn typed(mut self, calculator: &str, values: &[(&str, f64)]) -> Self {
        let scenario = &mut self.scenarios[Self::place(calculator)];
        for &(id, value) in values {
            scenario
                .set(input(scenario, id), value, scenario::Source::Typed)
                .unwrap();
        }
        self.act(Action::Show)
    }

    pub fn applied(&self, calculator: &str) -> Scenario {
        let mut proposals = self.screen.offers.iter().flat_map(|offer| &offer.proposal);
        let proposal = proposals.find(|it| it.calculator == calculator);
        let before = &self.scenarios[Self::place(calculator)];
        proposal.map_or(before.clone(), |it| it.applied_to(before))
    }

    /// The doubts that stand under a calculator's verdict and in its memo, once the measures are in it.
    pub fn doubts_in(&self, calculator: &str) -> String {
        let scenario = self.applied(calculator);
        let doubts = model::report::doubts(&scenario, &scenario.evaluate());
        doubts.iter().map(written).collect()
    }

    pub fn measures(&self) -> Vec<(String, f64)> {
        let blocks = self
            .screen
            .summary
            .iter()
            .flat_map(|section| &section.blocks);
        let figures = blocks.flat_map(|block| {
            if let Block::Figures(figures) = block {
                figures.as_slice()
            } else {
                &[]
            }
        });
        let value = |text: &Text| {
            if let Content::Figure(figure) = &text.0[0].content {
                figure.value
            } else {
                None
            }
        };
        figures
            .map(|figure| {
                (
                    figure.measure.clone().unwrap(),
                    value(&figure.value).unwrap(),
                )
            })
            .collect()
    }

    pub fn measure(&self, id: &str) -> Option<f64> {
        self.measures()
            .into_iter()
            .find(|(name, _)| name == id)
            .map(|(_, value)| value)
    }

    /// Everything on the screen but the help, in English, a line for each sentence or row.
    pub fn words(&self) -> String {
        let screen = &self.screen;
        let asked = screen
            .question
            .iter()
            .flat_map(|question| &question.sections);
        let previews = screen.offers.iter().flat_map(|offer| &offer.preview);
        let sections = screen
            .errors
            .iter()
            .chain(asked)
            .chain(&screen.summary)
            .chain(previews)
            .chain(&screen.details);
        [written(&screen.headline)]
            .into_iter()
            .chain(screen.warnings.iter().map(|doubt| doubt.words.clone()))
            .chain(
                screen
                    .offers
                    .iter()
                    .flat_map(|it| it.cautions.iter().chain([&it.lead]))
                    .map(written),
            )
            .chain(sections.flat_map(lines))
            .collect::<Vec<_>>()
            .join("\n")
    }

    #[track_caller]
    pub fn is(&self, stage: &str) -> &Self {
        assert_eq!(self.screen.stage.hook(), stage, "{}", self.words());
        self
    }

    #[track_caller]
    pub fn gives(&self, wanted: &[(&str, f64)]) -> &Self {
        self.is("done");
        for &(id, want) in wanted {
            let got = self.measure(id).unwrap_or(f64::NAN);
            assert!(
                (got - want).abs() <= 1e-6 * want.abs().max(1.0),
                "{id} is {got}, not {want}\n{}",
                self.words()
            );
        }
        self
    }

    #[track_caller]
    pub fn lacks(&self, id: &str) -> &Self {
        assert_eq!(self.measure(id), None, "{id}");
        self
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(
            self.words().contains(words),
            "\"{words}\" is not in:\n{}",
            self.words()
        );
        self
    }

    #[track_caller]
    pub fn fails(&self, words: &str) -> &Self {
        self.is("error").says(words)
    }
}

pub fn input(scenario: &Scenario, id: &str) -> formula::InputRef {
    let mut inputs = scenario.entries().map(|(input, _)| input);
    inputs.find(|input| input.id == id).unwrap().handle
}

pub trait Numbers {
    /// An input or a result, by its public id.
    fn number(&self, id: &str) -> f64;
}

impl Numbers for Scenario {
    fn number(&self, id: &str) -> f64 {
        match self
            .calculator
            .model
            .steps
            .iter()
            .find(|step| step.id == id)
        {
            Some(step) => self.evaluate().get(step.handle()).unwrap(),
            None => self[input(self, id)].value,
        }
    }
}

pub fn written(text: &Text) -> String {
    text.written(&|figure| english(figure, "$"))
}

fn lines(section: &Section) -> Vec<String> {
    let row = |cells: &[Text]| cells.iter().map(written).collect::<Vec<_>>().join(" | ");
    let block = |block: &Block| match block {
        Block::Paragraph(text) | Block::Note(text) | Block::Warning(text) => vec![written(text)],
        Block::List(items) => items.iter().map(written).collect(),
        Block::Table(table) => [&table.header]
            .into_iter()
            .chain(&table.rows)
            .map(|cells| row(cells))
            .collect(),
        Block::Bars(bars) => bars
            .rows
            .iter()
            .map(|bar| row(&[bar.label.clone(), bar.value.clone(), bar.remark.clone()]))
            .collect(),
        Block::Command(command) => vec![command.clone()],
        _ => Vec::new(),
    };
    [written(&section.title)]
        .into_iter()
        .chain(section.blocks.iter().flat_map(block))
        .collect()
}
