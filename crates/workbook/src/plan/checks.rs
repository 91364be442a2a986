//! The Checks sheet: whether the books balance, and each conflict and notice of the rows in use.

use calculators::plan::PLAN;
use formula::{Node, Notice, Unit};

use crate::book::Book;
use crate::cell::{BAD, Look, live, note, words};
use crate::sheet::{Sheet, Written};
use crate::summary::explanation;

/// The names of the cells that count the checks that stop the verdict, and the notices.
pub const FAILED: &str = "checks_failed";
pub const NOTICES: &str = "notices";
pub const IMBALANCE: &str = "balance_check";
/// It holds the user's names for rows, which stay out of formulas.
pub const EXPLANATION: &str = "exported_explanation";

/// What it says, its formula, and whether that now holds.
type Check = (String, String, bool);

pub fn sheet(book: &Book) -> Written<Sheet> {
    let mut sheet = book.sheet("Checks", &[100.0, 12.0])?;
    sheet.introduce(
        "Checks",
        "A row is 1 while what it says is true. All should be 0.",
    )?;
    let difference = book.name(PLAN.0.balance_sheet.difference.node());
    let widest = format!("ROUND(MAX(MAX({difference}),-MIN({difference})),0)");
    sheet.line([
        words("The widest gap, in any month, between assets and liabilities with equity"),
        live(widest, 0.0, Unit::Money).named(IMBALANCE),
    ])?;

    let room = book.room.unwrap_or_default();
    let mut stops = vec![
        (
            "The balance sheet does not balance.".into(),
            format!("{IMBALANCE}>0"),
            false,
        ),
        (
            format!("The plan runs past month {room}, the last that this workbook has room for."),
            book.is_outgrown(),
            false,
        ),
    ];
    for (input, conflict) in &book.model.conflicts {
        let words = format!(
            "“{}” does not fit the rest of the plan.",
            book.scenario.label(*input)
        );
        stops.extend(check(book, conflict, words));
    }
    list(&mut sheet, "These withhold the verdict", &stops, FAILED)?;
    let notices = book.model.notices.iter();
    let notices =
        notices.filter_map(|notice| check(book, notice, book.words(&(notice.words)(&book.now))));
    list(
        &mut sheet,
        "These are odd, but possible",
        &Vec::from_iter(notices),
        NOTICES,
    )?;
    sheet.row += 1;
    sheet.topic("The verdict’s explanation, with the exported inputs")?;
    sheet.paragraph(note(&explanation(book)).named(EXPLANATION))?;
    Ok(sheet)
}

/// Nothing, for one of a row that is not in use.
fn check(book: &Book, notice: &Notice, words: String) -> Option<Check> {
    let node = book.now.through_rows(notice.condition.node());
    let is_live = !matches!(book.model.nodes[node], Node::Constant(_));
    is_live.then(|| {
        (
            words,
            book.print(|printer| printer.holds(node)),
            book.now.holds(notice.condition),
        )
    })
}

fn list(sheet: &mut Sheet, topic: &str, checks: &[Check], name: &str) -> Written {
    sheet.row += 1;
    sheet.topic(topic)?;
    let first = sheet.at(1);
    let mut last = first.clone();
    for (about, condition, holds) in checks {
        last = sheet.at(1);
        sheet.ink_if(2, &format!("=${last}=1"), BAD)?;
        sheet.line([
            note(about),
            live(
                format!("IF({condition},1,0)"),
                f64::from(*holds),
                Unit::Count,
            ),
        ])?;
    }
    let count = checks.iter().filter(|(.., holds)| *holds).count();
    let total = live(format!("SUM({first}:{last})"), count as f64, Unit::Count);
    sheet.line([
        words("In all").look(Look::Total),
        total.look(Look::Total).named(name),
    ])
}
