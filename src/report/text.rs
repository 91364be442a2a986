//! Words and figures. These are functions and not components, so that a closure that calls one
//! follows the currency.

use formula::{Content, Figure, Span, Text, Tone};
use leptos::attr::AttributeValue;
use leptos::prelude::*;
use model::Calculator;
use model::scenario::{Currency, decimal};

use super::direction::split_at_a_run;

/// How figures are read in this part of the page. It is a context.
#[derive(Clone, Copy)]
pub struct Reading {
    pub currency: Signal<Currency>,
    /// The calculator whose figures open their working.
    pub calculator: Option<Memo<&'static Calculator>>,
}

pub fn written(text: &Text) -> String {
    locale::write(text, &expect_context::<Reading>().currency.read())
}

/// Text in which each figure of the open scenario is a button that opens its working.
pub fn words(text: &Text) -> AnyView {
    spans(text, expect_context())
}

/// Text with no buttons, for where none may stand.
pub fn plain_words(text: &Text) -> AnyView {
    spans(
        text,
        Reading {
            calculator: None,
            ..expect_context()
        },
    )
}

/// For words that change at every key. While only their figures move, nothing else is drawn again.
pub fn live_words(text: Memo<Text>) -> impl IntoView {
    let reading: Reading = expect_context();
    let without_values = Memo::new(move |_| {
        let mut text = text.get();
        for span in &mut text.0 {
            if let Content::Figure(figure) = &mut span.content {
                figure.value = None;
            }
        }
        text
    });
    let draw = move |place: usize, span: &Span| {
        let Some(shown) = span.figure() else {
            return fixed(span, reading);
        };
        let now = move || text.read().0.get(place)?.figure().cloned();
        let digits = move || Some(locale::write_figure(&now()?, &reading.currency.read()));
        figure(shown, span.tone, reading, digits.into_any(), move || {
            hooked_value(&now()?)
        })
    };
    move || in_a_line(&without_values.read(), &draw)
}

fn spans(text: &Text, reading: Reading) -> AnyView {
    in_a_line(text, &|_, span| fixed(span, reading))
}

/// Browsers break a line after a button even before a full stop, unless the button is in a span that does not wrap.
fn in_a_line(Text(spans): &Text, draw: &dyn Fn(usize, &Span) -> AnyView) -> AnyView {
    let is_punctuation =
        |span: &Span| matches!(&span.content, Content::Words(words) if !words.starts_with(' '));
    let drawn = spans.iter().enumerate().map(|(place, span)| {
        let drawn = draw(place, span);
        match span.figure().is_some() && spans.get(place + 1).is_some_and(is_punctuation) {
            true => view! { <span class="unbroken">{drawn}</span> }.into_any(),
            false => drawn,
        }
    });
    drawn.collect_view().into_any()
}

fn fixed(Span { content, tone }: &Span, reading: Reading) -> AnyView {
    match content {
        Content::Words(words) if *tone == Tone::Plain => isolated(words),
        Content::Words(words) => {
            view! { <span class=tone.class()>{isolated(words)}</span> }.into_any()
        }
        Content::Figure(shown) => {
            let digits = locale::write_figure(shown, &reading.currency.read());
            figure(
                shown,
                *tone,
                reading,
                digits.into_any(),
                hooked_value(shown),
            )
        }
    }
}

fn hooked_value(figure: &Figure) -> Option<String> {
    (figure.is_output && figure.step.is_some()).then(|| hook_value(figure.value))
}

fn isolated(mut words: &str) -> AnyView {
    let mut parts = Vec::new();
    while let Some((before, run, rest)) = split_at_a_run(words) {
        parts.push(view! { {before.to_owned()} <bdi>{run.to_owned()}</bdi> });
        words = rest;
    }
    match parts.is_empty() {
        true => words.to_owned().into_any(),
        false => (parts, words.to_owned()).into_any(),
    }
}

fn figure(
    figure: &Figure,
    tone: Tone,
    reading: Reading,
    written: AnyView,
    value: impl AttributeValue + 'static,
) -> AnyView {
    let class = format!("figure {}", tone.class());
    let output = figure.step.clone().filter(|_| figure.is_output);
    let model = reading
        .calculator
        .map(|calculator| &calculator.get_untracked().model);
    match figure.step.as_ref().and_then(|id| model?.find_step(id)) {
        Some(step) => view! {
            <button type="button" class=class title="Show the working" data-step=step.id data-output=output data-value=value>
                {written}
            </button>
        }
        .into_any(),
        None => view! { <span class=class data-output=output data-value=value>{written}</span> }.into_any(),
    }
}

/// A length for CSS.
pub fn percent(share: f64) -> String {
    decimal::write((share * 100.0).round() / 100.0) + "%"
}

pub fn hook_value(value: Option<f64>) -> String {
    value.map_or("none".into(), decimal::write)
}
