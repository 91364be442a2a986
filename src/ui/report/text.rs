use leptos::prelude::*;

use super::{Renderer, hook_value};
use crate::locale;
use crate::report::{Content as Piece, Figure, Span, Text, Tone};
use crate::ui::html::{Content, button, el};
use crate::ui::working;

pub fn class_of(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "plain",
        Tone::Strong => "strong",
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Accent => "accent",
        Tone::Soft => "soft",
        Tone::Muted => "muted",
    }
}

impl Renderer {
    pub fn written(&self, text: &Text) -> String {
        text.written(&|figure| locale::write(figure, &self.currency))
    }

    /// Text in which each figure of the open scenario is a button that opens its working.
    pub fn text(&self, text: &Text) -> AnyView {
        self.spans(text, true)
    }

    /// Text with no buttons, for where none may stand.
    pub fn plain(&self, text: &Text) -> AnyView {
        self.spans(text, false)
    }

    fn spans(&self, text: &Text, with_buttons: bool) -> AnyView {
        let span = |Span { content, tone }: &Span| match content {
            Piece::Words(words) if *tone == Tone::Plain => words.clone().done(),
            Piece::Words(words) => el("span")
                .attr("class", class_of(*tone))
                .child(words.clone())
                .done(),
            Piece::Figure(figure) => self.figure(figure, *tone, with_buttons),
        };
        text.0.iter().map(span).collect::<Vec<_>>().done()
    }

    fn figure(&self, figure: &Figure, tone: Tone, as_button: bool) -> AnyView {
        let (app, written) = (self.app, locale::write(figure, &self.currency));
        let class = ["figure ", class_of(tone)].concat();
        let model = &app.calculator.get_untracked().model;
        // A named figure that is no step of the graph, such as one from the cash table, is always an output.
        let output = figure
            .step
            .clone()
            .filter(|id| model.step(id).is_none_or(|step| step.is_output));
        let value = output.as_ref().map(|_| hook_value(figure.value));
        let element = match figure.step.clone().filter(|_| as_button) {
            Some(step) => button("button", written, move || working::open(app, &step))
                .attr("title", "Show the working"),
            None => el("span").child(written),
        };
        element
            .attr("class", &class)
            .maybe("data-output", output)
            .maybe("data-value", value)
            .done()
    }
}
