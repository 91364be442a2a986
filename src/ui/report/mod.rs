//! Draws the sections of a report, whichever part of the app wrote them.

mod bars;
mod plot;
mod table;
mod text;

use leptos::prelude::*;

use super::{App, browser};
use crate::report::{Block, KeyFigure, Layout, Section, Text};
use crate::scenario::{Currency, decimal};

#[derive(Clone)]
pub struct Renderer {
    pub app: App,
    pub currency: Currency,
}

fn percent(share: f64) -> String {
    decimal::write((share * 100.0).round() / 100.0) + "%"
}

fn hook_value(value: Option<f64>) -> String {
    value.map_or("none".into(), decimal::write)
}

impl Renderer {
    pub fn sections(&self, sections: &[Section]) -> AnyView {
        let sections: Vec<_> = sections.iter().map(|section| self.section(section)).collect();
        view! { <div class="sections">{sections}</div> }.into_any()
    }

    pub fn section(&self, section: &Section) -> AnyView {
        let blocks = self.blocks(&section.blocks);
        if section.layout == Layout::Folded {
            let title = self.plain(&section.title);
            return view! { <details class="wide"><summary>{title}</summary> <div class="stack">{blocks}</div></details> }
                .into_any();
        }
        let class = if section.layout == Layout::Wide { "stack wide" } else { "stack" };
        view! { <section class=class><h2>{self.text(&section.title)}</h2> {blocks}</section> }.into_any()
    }

    pub fn blocks(&self, blocks: &[Block]) -> AnyView {
        blocks.iter().map(|block| self.block(block)).collect::<Vec<_>>().into_any()
    }

    pub fn block(&self, block: &Block) -> AnyView {
        let paragraph = |class: &'static str, words| view! { <p class=class>{self.text(words)}</p> }.into_any();
        let items = |items: &[Text]| -> Vec<_> {
            items.iter().map(|item| view! { <li>{self.text(item)}</li> }.into_any()).collect()
        };
        match block {
            Block::Paragraph(words) => paragraph("", words),
            Block::Note(words) => paragraph("note", words),
            Block::Warning(words) => paragraph("warning", words),
            Block::List(list) => view! { <ul>{items(list)}</ul> }.into_any(),
            Block::Steps(steps) => view! { <ol>{items(steps)}</ol> }.into_any(),
            Block::Figures(figures) => {
                let figures: Vec<_> = figures.iter().map(|figure| self.key_figure(figure)).collect();
                view! { <dl class="figures">{figures}</dl> }.into_any()
            }
            Block::Table(table) => self.table(table),
            Block::Bars(bars) => self.bars(bars),
            Block::Plot(plot) => self.plot(plot),
            Block::Heat(heat) => self.heat(heat),
            Block::Command(command) => {
                let (app, copied) = (self.app, command.clone());
                view! {
                    <div class="command">
                        <pre>{command.clone()}</pre>
                        <button class="button" on:click=move |_| browser::copy(app, copied.clone(), "Copied")>"Copy"</button>
                    </div>
                }
                .into_any()
            }
        }
    }

    fn key_figure(&self, figure: &KeyFigure) -> AnyView {
        let measured =
            figure.measure.as_ref().map(|_| hook_value(figure.value.first_figure().and_then(|first| first.value)));
        view! {
            <div>
                <dt>{self.text(&figure.label)}</dt>
                <dd data-measure=figure.measure.clone() data-value=measured>{self.text(&figure.value)}</dd>
                <dd class="note">{self.text(&figure.remark)}</dd>
            </div>
        }
        .into_any()
    }
}
