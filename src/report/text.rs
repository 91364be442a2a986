//! Words with figures in them. Figures stay unrounded until a renderer writes them in the reader's locale.

use serde::{Deserialize, Serialize};

use crate::formula::{Evaluation, Unit};

/// What a piece of text or a shape stands for. The style sheet picks the colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Good,
    Bad,
    Accent,
    Soft,
    Muted,
}

impl Tone {
    pub fn good_if(good: bool) -> Self {
        if good { Tone::Good } else { Tone::Bad }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    #[default]
    Rounded,
    /// Without its sign, for use after a word such as "loses".
    Magnitude,
    /// With enough digits to check a calculation by hand.
    Exact,
    /// As short as it can be, for an axis.
    Short,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// In the shown unit.
    pub value: Option<f64>,
    pub unit: Unit,
    pub style: Style,
    /// The step of the open calculator that it is the value of. Such a figure opens its working.
    pub step: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    Words(String),
    Figure(Figure),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub content: Content,
    pub tone: Tone,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text(pub Vec<Span>);

/// Words taken as they are, never as a template. Anything from a user or a file comes in this way.
impl From<&str> for Text {
    fn from(words: &str) -> Self {
        let mut text = Text::default();
        text.push_words(words, Tone::Plain);
        text
    }
}

pub fn figure(value: impl Into<Option<f64>>, unit: Unit) -> Text {
    Text::of(Figure {
        value: value.into(),
        unit,
        style: Style::Rounded,
        step: None,
    })
}

/// Fills a template: `{}` takes the next argument, and `*` starts and ends strong words.
pub fn text(template: &'static str, arguments: &[Text]) -> Text {
    fill(template, arguments, None)
}

impl Evaluation<'_> {
    /// The figure of an input or a step.
    pub fn figure(&self, id: &str) -> Text {
        let unit = self.model.named(id).map_or(Unit::Number, |(_, unit)| unit);
        let step = self.model.step(id).map(|step| step.id.into());
        Text::of(Figure {
            value: self.get(id),
            unit,
            style: Style::Rounded,
            step,
        })
    }

    /// Fills a template in which `{id}` is the figure of an input or a step, and `{|id|}` its magnitude.
    pub fn say(&self, template: &'static str) -> Text {
        self.say_with(template, &[])
    }

    /// As [`Evaluation::say`], with an argument for each `{}`.
    pub fn say_with(&self, template: &'static str, arguments: &[Text]) -> Text {
        fill(template, arguments, Some(self))
    }
}

fn fill(template: &str, arguments: &[Text], now: Option<&Evaluation>) -> Text {
    let (mut filled, mut arguments) = (Text::default(), arguments.iter());
    for (index, run) in template.split('*').enumerate() {
        let tone = if index % 2 == 1 {
            Tone::Strong
        } else {
            Tone::Plain
        };
        for piece in run.split('{') {
            let Some((id, words)) = piece.split_once('}') else {
                filled.push_words(piece, tone);
                continue;
            };
            let value = match (id.strip_prefix('|'), now) {
                _ if id.is_empty() => arguments.next().cloned(),
                (Some(id), Some(now)) => Some(
                    now.figure(id.trim_end_matches('|'))
                        .styled(Style::Magnitude),
                ),
                (_, now) => now.map(|now| now.figure(id)),
            };
            debug_assert!(value.is_some(), "nothing fills a gap in: {template}");
            filled = filled.and(value.unwrap_or_default().toned(tone));
            filled.push_words(words, tone);
        }
    }
    filled
}

impl Text {
    fn of(figure: Figure) -> Self {
        Text(vec![Span {
            content: Content::Figure(figure),
            tone: Tone::Plain,
        }])
    }

    fn push_words(&mut self, words: &str, tone: Tone) {
        if !words.is_empty() {
            self.0.push(Span {
                content: Content::Words(words.into()),
                tone,
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn first_figure(&self) -> Option<&Figure> {
        self.0.iter().find_map(|span| match &span.content {
            Content::Figure(figure) => Some(figure),
            Content::Words(_) => None,
        })
    }

    pub fn and(mut self, more: Text) -> Self {
        self.0.extend(more.0);
        self
    }

    /// Gives a tone to the spans that have none.
    pub fn toned(mut self, tone: Tone) -> Self {
        self.0
            .iter_mut()
            .filter(|span| span.tone == Tone::Plain)
            .for_each(|span| span.tone = tone);
        self
    }

    pub fn styled(mut self, style: Style) -> Self {
        for span in &mut self.0 {
            if let Content::Figure(figure) = &mut span.content {
                figure.style = style;
            }
        }
        self
    }

    /// The same words, with figures that no longer open a step: for values that are not the open scenario's.
    pub fn detached(mut self) -> Self {
        for span in &mut self.0 {
            if let Content::Figure(figure) = &mut span.content {
                figure.step = None;
            }
        }
        self
    }

    pub fn written(&self, write: &dyn Fn(&Figure) -> String) -> String {
        let mut written = String::new();
        for span in &self.0 {
            match &span.content {
                Content::Words(words) => written.push_str(words),
                Content::Figure(figure) => written.push_str(&write(figure)),
            }
        }
        written
    }
}
