//! Words and figures as HTML, in English and dollars.

use document::embedding::escaped;
use formula::{Content, Span, Text, Tone};
use model::report::digits::english;
use model::scenario::decimal;

/// Without the page hooks, which promise a page that answers to keys.
pub fn unhooked(text: &Text) -> String {
    let mut text = text.clone();
    for span in &mut text.0 {
        if let Content::Figure(figure) = &mut span.content {
            figure.is_output = false;
        }
    }
    html(&text)
}

pub fn html(text: &Text) -> String {
    let span = |Span { content, tone }: &Span| match content {
        Content::Words(words) if *tone == Tone::Plain => escaped(words),
        Content::Words(words) => {
            format!("<span class=\"{}\">{}</span>", tone.class(), escaped(words))
        }
        Content::Figure(figure) => {
            let hooks = match (&figure.step, figure.value) {
                (Some(id), Some(value)) if figure.is_output => {
                    format!(
                        " data-output=\"{id}\" data-value=\"{}\"",
                        decimal::write(value)
                    )
                }
                _ => String::new(),
            };
            format!(
                "<span class=\"figure {}\"{hooks}>{}</span>",
                tone.class(),
                english(figure, "$")
            )
        }
    };
    text.0.iter().map(span).collect()
}
