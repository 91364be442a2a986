//! Words with figures in them. Figures stay unrounded until a renderer writes them in the reader's
//! locale.

use serde::{Deserialize, Serialize};

use crate::Unit;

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
    /// With two decimals.
    Hundredths,
    /// The same, rounded down, for a figure that must not seem to reach a limit.
    HundredthsDown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// In the shown unit.
    pub value: Option<f64>,
    pub unit: Unit,
    pub style: Style,
    /// The step of the open calculator that it is the value of. Such a figure opens its working.
    pub step: Option<String>,
    /// Whether `step` is public, and so has a page hook.
    pub is_output: bool,
}

impl Figure {
    pub fn new(value: Option<f64>, unit: Unit) -> Self {
        Self {
            value,
            unit,
            style: Style::Rounded,
            step: None,
            is_output: false,
        }
    }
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

impl Span {
    pub fn figure(&self) -> Option<&Figure> {
        match &self.content {
            Content::Figure(figure) => Some(figure),
            Content::Words(_) => None,
        }
    }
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

impl From<Figure> for Text {
    fn from(figure: Figure) -> Self {
        Text(vec![Span {
            content: Content::Figure(figure),
            tone: Tone::Plain,
        }])
    }
}

pub fn figure(value: impl Into<Option<f64>>, unit: Unit) -> Text {
    Figure::new(value.into(), unit).into()
}

/// What can fill a gap in [`text!`](crate::text!).
pub trait Words {
    fn words(&self) -> Text;
}

impl Words for Text {
    fn words(&self) -> Text {
        self.clone()
    }
}

impl Words for str {
    fn words(&self) -> Text {
        self.into()
    }
}

impl Words for String {
    fn words(&self) -> Text {
        self.as_str().into()
    }
}

impl<T: Words + ?Sized> Words for &T {
    fn words(&self) -> Text {
        (**self).words()
    }
}

#[doc(hidden)]
pub fn fill(template: &str, gaps: &[&dyn Words]) -> Text {
    weave(template, &mut gaps.iter().map(|gap| gap.words()))
}

/// The macros have checked that there is one filling for each `{}`.
pub(crate) fn weave(template: &str, fillings: &mut dyn Iterator<Item = Text>) -> Text {
    let mut woven = Text::default();
    for (index, run) in template.split('*').enumerate() {
        let tone = if index % 2 == 1 {
            Tone::Strong
        } else {
            Tone::Plain
        };
        for piece in run.split('{') {
            let words = piece.strip_prefix('}');
            if let Some(filling) = words.and_then(|_| fillings.next()) {
                woven = woven.and(filling.toned(tone));
            }
            woven.push_words(words.unwrap_or(piece), tone);
        }
    }
    woven
}

impl Text {
    fn push_words(&mut self, words: &str, tone: Tone) {
        if !words.is_empty() {
            self.0.push(Span {
                content: Content::Words(words.into()),
                tone,
            });
        }
    }

    /// "a", "a and b", "a, b and c".
    pub fn list(items: Vec<Text>) -> Self {
        let count = items.len();
        let mut list = Text::default();
        for (index, item) in items.into_iter().enumerate() {
            let joint = match index {
                0 => "",
                _ if index + 1 == count => " and ",
                _ => ", ",
            };
            list = list.and(joint.into()).and(item);
        }
        list
    }

    /// Sentences, with a space between each and the next.
    pub fn sentences(sentences: Vec<Text>) -> Self {
        let said = sentences
            .into_iter()
            .filter(|sentence| !sentence.is_empty());
        said.fold(Text::default(), |all, next| match all.is_empty() {
            true => next,
            false => all.and(" ".into()).and(next),
        })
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

    /// The same words, with figures that open no step: for values that are not the open scenario's.
    pub fn detached(mut self) -> Self {
        for span in &mut self.0 {
            if let Content::Figure(figure) = &mut span.content {
                (figure.step, figure.is_output) = (None, false);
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

impl Tone {
    /// Its name in the stylesheet.
    pub fn class(self) -> &'static str {
        match self {
            Tone::Plain => "plain",
            Tone::Strong => "strong",
            Tone::Good => "good",
            Tone::Bad => "bad",
            Tone::Accent => "accent",
            Tone::Soft => "soft",
            Tone::Muted => "muted",
        }
    }
}
