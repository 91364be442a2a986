//! Draws the sections of a report, whichever part of the app wrote them.

mod bars;
mod plot;
mod table;
mod text;

use leptos::prelude::*;

use super::{App, browser};
use crate::report::{Block, KeyFigure, Layout, Section, Text};
use crate::scenario::{Currency, decimal};
use crate::ui::html::{Content, button, el, folded, node};

#[derive(Clone)]
pub struct Renderer {
    pub app: App,
    pub currency: Currency,
}

pub fn percent(share: f64) -> String {
    decimal::write((share * 100.0).round() / 100.0) + "%"
}

fn hook_value(value: Option<f64>) -> String {
    value.map_or("none".into(), decimal::write)
}

impl Renderer {
    pub fn sections(&self, sections: &[Section]) -> AnyView {
        let sections: Vec<_> = sections
            .iter()
            .map(|section| self.section(section))
            .collect();
        node("div.sections", sections)
    }

    pub fn section(&self, section: &Section) -> AnyView {
        let blocks = self.blocks(&section.blocks);
        if section.layout == Layout::Folded {
            let title = self.plain(&section.title);
            return folded(title, blocks);
        }
        let selector = if section.layout == Layout::Wide {
            "section.stack.wide"
        } else {
            "section.stack"
        };
        el(selector)
            .child(node("h2", self.text(&section.title)))
            .child(blocks)
            .done()
    }

    pub fn blocks(&self, blocks: &[Block]) -> AnyView {
        blocks
            .iter()
            .map(|block| self.block(block))
            .collect::<Vec<_>>()
            .done()
    }

    pub fn block(&self, block: &Block) -> AnyView {
        let paragraph = |selector, words| node(selector, self.text(words));
        let items = |items: &[Text]| -> Vec<_> {
            items
                .iter()
                .map(|item| node("li", self.text(item)))
                .collect()
        };
        match block {
            Block::Paragraph(words) => paragraph("p", words),
            Block::Note(words) => paragraph("p.note", words),
            Block::Warning(words) => paragraph("p.warning", words),
            Block::List(list) => node("ul", items(list)),
            Block::Steps(steps) => node("ol", items(steps)),
            Block::Figures(figures) => {
                let figures: Vec<_> = figures
                    .iter()
                    .map(|figure| self.key_figure(figure))
                    .collect();
                node("dl.figures", figures)
            }
            Block::Table(table) => self.table(table),
            Block::Bars(bars) => self.bars(bars),
            Block::Plot(plot) => self.plot(plot),
            Block::Heat(heat) => self.heat(heat),
            Block::Command(command) => {
                let (app, copied) = (self.app, command.clone());
                let copy = button("button.button", "Copy", move || {
                    browser::copy(app, copied.clone(), "Copied")
                });
                el("div.command")
                    .child(node("pre", command.clone()))
                    .child(copy)
                    .done()
            }
        }
    }

    fn key_figure(&self, figure: &KeyFigure) -> AnyView {
        let measured = figure
            .measure
            .as_ref()
            .map(|_| hook_value(figure.value.first_figure().and_then(|first| first.value)));
        let length = self.written(&figure.value).chars().count().to_string();
        let value = el("dd")
            .style("--length", length)
            .maybe("data-measure", figure.measure.clone())
            .maybe("data-value", measured);
        el("div")
            .child(node("dt", self.text(&figure.label)))
            .child(value.child(self.text(&figure.value)))
            .child(node("dd.note", self.text(&figure.remark)))
            .done()
    }
}
