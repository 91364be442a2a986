//! The Working sheet: one named step to a row, in the order that they are computed.

use super::Book;
use super::formula::quoted;
use super::sheet::{Look, Sheet, Written, live, live_words, note, words};
use crate::formula::words::{Token, print};
use crate::formula::{Node, NodeId, Step};

pub fn sheet(book: &Book) -> Written<Sheet> {
    let mut sheet = book.sheet("Working", &[36.0, 16.0, 62.0, 30.0, 26.0])?;
    sheet.page.set_landscape();
    sheet.introduce(
        "The working",
        "Each value is a formula over the inputs and the rows above it. “none” means that there is no such figure, and \
         the row says why. Nothing is rounded before it is shown.",
    )?;
    sheet.header(&["Step", ">Value", "In words", "Name", "Why there is none"])?;
    sheet.freeze()?;
    for topic in book.model.steps.chunk_by(|a, b| a.topic == b.topic) {
        sheet.topic(topic[0].topic)?;
        topic
            .iter()
            .try_for_each(|step| row(book, &mut sheet, step))?;
    }
    Ok(sheet)
}

fn row(book: &Book, sheet: &mut Sheet, step: &Step) -> Written {
    let name = book.name(step.id);
    let look = if step.id == book.calculator.about.decision {
        Look::Total
    } else {
        Look::Plain
    };
    let value = live(
        book.print(|printer| printer.result(step.formula)),
        book.now.values[step.node],
        step.unit,
    );
    let about = [
        Some(in_words(book, step)),
        book.mark_switched(sheet, step.node)?,
    ];
    let about = about.into_iter().flatten().collect::<Vec<_>>().join(". ");
    let mut cells = vec![
        words(step.label).look(look),
        value.look(look).named(&name),
        note(&about),
        note(&name),
    ];
    if let Some(why) = why_name(book, step) {
        let own = quoted(step.why_none.unwrap_or_default());
        let reason = earlier_nones(book, step.formula)
            .iter()
            .rev()
            .fold(own, |later, earlier| {
                format!(
                    "IF(ISNUMBER({}),{later},why_{})",
                    book.name(earlier.id),
                    earlier.id
                )
            });
        let reason = live_words(reason, book.now.why_none(step).unwrap_or_default());
        cells.push(
            reason
                .blank_if(&format!("ISNUMBER({name})"), false)
                .named(why),
        );
    }
    sheet.line(cells)
}

/// The name of the cell that says why a step is none, if it ever can be.
pub fn why_name(book: &Book, step: &Step) -> Option<String> {
    book.print(|printer| printer.may_be_none(step.node))
        .then(|| format!("why_{}", step.id))
}

/// The steps in a formula that may be none, in the order that they appear.
fn earlier_nones(book: &Book, node: NodeId) -> Vec<&'static Step> {
    match book.model.nodes[node] {
        Node::Step { step, .. } => {
            Vec::from_iter(why_name(book, &book.model.steps[step]).map(|_| &book.model.steps[step]))
        }
        other => other
            .operands()
            .flat_map(|operand| earlier_nones(book, operand))
            .collect(),
    }
}

/// The formula in words. Where a switch chooses it, both choices are given, since the switch can still be changed.
fn in_words(book: &Book, step: &Step) -> String {
    let written = |changes: &[(&str, f64)]| -> String {
        let token = |token: Token| match token {
            Token::Symbol(symbol) => symbol.into(),
            Token::Constant(value) => value.to_string(),
            Token::Name { label, .. } => label.into(),
        };
        print(&book.now.with(changes), step)
            .into_iter()
            .map(token)
            .collect()
    };
    let switch = match book.model.nodes[step.formula] {
        Node::Select { condition, .. } => book
            .model
            .inputs
            .iter()
            .find(|input| input.node == condition),
        _ => None,
    };
    match switch {
        Some(switch) => {
            let (on, off) = (written(&[(switch.id, 1.0)]), written(&[(switch.id, 0.0)]));
            format!("If “{}” is 1: {on}. Otherwise: {off}", switch.label)
        }
        None => written(&[]),
    }
}
