//! The Summary sheet. Its verdict is a formula that chooses among the page's own sentences, so it
//! stays true when the inputs change. What cannot be worked out again here is shown only while they
//! have not.

use formula::{Evaluation, PartialRef, Text, Tone, Unit, text};
use model::Lifetime;
use model::report::memo::{Cover, chance, provenance};
use model::report::{
    CLOSE, CLOSE_CALL, Finding, HALF_A_CENT, Sign, Standing, but_over_its_life, doubts,
    rests_on_examples,
};
use model::scenario::Scenario;

use crate::book::Book;
use crate::cell::{BAD, Cell, GOOD, Look, note, words};
use crate::inputs::{CHANGED, FAULTY, exported};
use crate::sentence::Sentence;
use crate::sheet::{Sheet, Written};
use crate::{charts, working};

const NAME: &str = "Summary";

/// The sheet, as far as its verdict.
pub fn opening(book: &Book, cover: &Cover) -> Written<Sheet> {
    let mut sheet = book.sheet(NAME, &[38.0, 17.0, 64.0])?;
    sheet.page.set_print_fit_to_pages(1, 1);
    sheet.paragraph(words(book.calculator.question).look(Look::Title))?;
    sheet.passage(book.scenario.name.trim(), Look::Plain)?;
    sheet.passage(book.scenario.notes.trim(), Look::Plain)?;
    sheet.paragraph(note(&book.words(&provenance(book.scenario, cover))))?;
    sheet.row += 1;
    Ok(sheet)
}

pub fn sheet(book: &Book, cover: &Cover) -> Written<Sheet> {
    let calculator = book.calculator;
    let mut sheet = opening(book, cover)?;
    // A verdict that is one thing today and another over its life takes neither colour.
    let decision = book.name(calculator.decision.node());
    let npv = calculator
        .npv()
        .map_or(decision.clone(), |npv| book.name(npv.node()));
    sheet.ink_if(
        1,
        &format!("=IF({FAULTY}=0,AND({decision}>0,{npv}>0),FALSE)"),
        GOOD,
    )?;
    sheet.ink_if(
        1,
        &format!("=IF({FAULTY}=0,AND({decision}<0,{npv}<0),TRUE)"),
        BAD,
    )?;
    sheet.paragraph(
        headline(book)
            .cell()
            .look(Look::Verdict)
            .room_for(2)
            .named("verdict"),
    )?;
    let is_faulty = format!("{FAULTY}>0");
    sheet.paragraph(
        detail(Sentence::fixed(&explanation(book)))
            .cell()
            .blank_if(&is_faulty, false)
            .room_for(2)
            .named("verdict_detail"),
    )?;
    let caveats = caveats(book).cell().blank_if(&is_faulty, false);
    sheet.paragraph(
        caveats
            .look(Look::Strong)
            .room_for(3)
            .named("verdict_caveats"),
    )?;

    sheet.topic("Key figures")?;
    let first_figure = sheet.row;
    let weighed: [PartialRef; 2] = [calculator.decision.into(), calculator.stake.into()];
    let tabled = calculator.tabled_figures();
    let others = tabled.iter().filter(|key| !weighed.contains(key));
    for &key in weighed.iter().chain(others) {
        sheet.line(figure(book, key))?;
    }
    let chart = match &calculator.lifetime {
        Some(lifetime) => {
            over_its_life(book, &mut sheet, lifetime)?;
            charts::cumulative_cash(book)
        }
        None => charts::decision_and_stake(book, NAME, first_figure),
    };
    sheet.page.insert_chart(sheet.row + 1, 0, &chart)?;
    sheet.row += charts::ROWS + 2;

    let guide = "Change the yellow cells on the Inputs sheet. The Working sheet shows every step from \
                 them to these figures.";
    about(book, &mut sheet, guide, cover)?;
    Ok(sheet)
}

/// The sheet's end. The link is for copying, so it is not printed.
pub fn about(book: &Book, sheet: &mut Sheet, guide: &str, cover: &Cover) -> Written {
    sheet.topic("About these figures")?;
    let left_out = Sentence::fixed(&book.words(&book.calculator.story.left_out(&book.now)));
    let as_exported = while_unchanged(
        Sentence::fixed(""),
        Sentence::fixed("With the exported inputs: "),
    );
    sheet.paragraph(
        as_exported
            .and(left_out)
            .cell()
            .look(Look::Note)
            .room_for(2),
    )?;
    sheet.paragraph(note(guide))?;
    sheet.page.set_print_area(0, 0, sheet.row - 1, 2)?;
    sheet.paragraph(note(
        "To reopen the exported scenario in the app, paste this link into a browser:",
    ))?;
    sheet.paragraph(note(&cover.link))
}

fn while_unchanged(as_exported: Sentence, otherwise: Sentence) -> Sentence {
    as_exported.when(&format!("{CHANGED}=0"), true, otherwise)
}

fn headline(book: &Book) -> Sentence {
    let calculator = book.calculator;
    let following = |finding: Finding| Sentence::following(book, &finding.toned(Tone::Plain));
    let finding = |now: &Evaluation, sign| {
        let exported = following(calculator.story.finding(now, sign));
        match calculator.story.general_finding(now, sign) {
            Some(general) => while_unchanged(exported, following(general)),
            None => exported,
        }
    };
    let [gain, even, mut loss] =
        [Sign::Gain, Sign::Even, Sign::Loss].map(|sign| finding(&book.now, sign));
    // The exported sentence may name what is cheapest, which other inputs could change. The
    // example's names nothing.
    let general = finding(&Scenario::new(calculator).evaluate(), Sign::Loss);
    if general.formula != loss.formula {
        loss = while_unchanged(loss, general);
    }
    let decision = book.name(calculator.decision.node());
    let standing = Standing::of(calculator, &book.now);
    let loss_or_even = loss.when(
        &format!("{decision}<=-{HALF_A_CENT}"),
        standing.today == Sign::Loss,
        even,
    );
    let today = gain.when(
        &format!("{decision}>={HALF_A_CENT}"),
        standing.today == Sign::Gain,
        loss_or_even,
    );

    let mut ending = Sentence::fixed(".");
    if let Some(lifetime) = &calculator.lifetime {
        let npv = book.name(lifetime.life.prices.npv.node());
        let moves = format!(
            "ABS({}-1)>1E-12",
            book.name(lifetime.life.prices.price_factor.node())
        );
        let turns = [
            (
                Sign::Loss,
                format!("AND({moves},{npv}<=-{HALF_A_CENT},{decision}>-{HALF_A_CENT})"),
            ),
            (
                Sign::Gain,
                format!("AND({moves},{npv}>={HALF_A_CENT},{decision}<{HALF_A_CENT})"),
            ),
        ];
        for (sign, condition) in turns {
            let but = Sentence::following(book, &but_over_its_life(lifetime, &book.now, sign));
            ending = but.when(&condition, standing.but_over_its_life == Some(sign), ending);
        }
    }
    let withheld = Sentence::fixed("No verdict: an input is not allowed. See the Inputs sheet.");
    withheld.when(&format!("{FAULTY}>0"), false, today.and(ending))
}

/// The page's explanation and its chance of paying, which take solvers and samples.
pub fn explanation(book: &Book) -> String {
    let (scenario, now) = (book.scenario, &book.now);
    let explanation = book.calculator.story.explanation(book.calculator, now);
    let mut sentences = vec![explanation.words];
    sentences.extend(explanation.caveat.into_iter().chain(chance(scenario)));
    sentences.extend(rests_on_examples(scenario, now, &[]));
    if !doubts(scenario, now).is_empty() {
        sentences.push("A measured input is in doubt: see the Inputs sheet.".into());
    }
    book.words(&Text::sentences(sentences))
}

pub fn detail(explanation: Sentence) -> Sentence {
    let changed =
        "Inputs have changed since the export. The verdict, the figures and the chart follow them.";
    while_unchanged(explanation, Sentence::fixed(changed))
}

pub fn close_call(book: &Book) -> Sentence {
    let (calculator, now) = (book.calculator, &book.now);
    let [decision, stake] =
        [calculator.decision, calculator.stake].map(|step| book.name(step.node()));
    Sentence::fixed(&format!("{CLOSE_CALL} ")).when(
        &format!("ABS({decision})<={CLOSE}*{stake}"),
        now.value(calculator.decision).abs() <= CLOSE * now.value(calculator.stake),
        Sentence::fixed(""),
    )
}

/// Each sentence that must be heard with the verdict, while its condition holds.
fn caveats(book: &Book) -> Sentence {
    let now = &book.now;
    let mut caveats = Vec::new();
    for notice in &book.model.notices {
        let condition = book.print(|printer| printer.holds(notice.condition.node()));
        caveats.push((condition, now.holds(notice.condition), (notice.words)(now)));
    }
    for leader in &book.model.inputs {
        let Some(follower) = book.scenario.followers(leader.handle).first().copied() else {
            continue;
        };
        let [moved, kept] = [leader, follower].map(|input| book.name(input.handle.node()));
        let mut tests = vec![
            format!("{moved}<>{}", exported(leader)),
            format!("{kept}={}", exported(follower)),
        ];
        if let Some((switch, position)) = book.needs_switch(follower.handle.node()) {
            tests.push(format!("{}={position}", book.name(switch.handle.node())));
        }
        let warning =
            text!("“{leader.label}” has changed but “{follower.label}” has not: check it.");
        caveats.push((format!("AND({})", tests.join(",")), false, warning));
    }
    let each = caveats.into_iter().map(|(condition, holds, text)| {
        Sentence::following(book, &text.and(" ".into())).when(
            &condition,
            holds,
            Sentence::fixed(""),
        )
    });
    each.fold(close_call(book), Sentence::and)
}

/// A figure's label, its value, and how to read it.
pub fn figure(book: &Book, handle: PartialRef) -> [Cell; 3] {
    let (node, now) = (handle.node(), &book.now);
    let (name, declared) = (book.name(node), book.model.name(node));
    let mut remark = Sentence::fixed("");
    let mut lines = 1;
    if let Some(step) = book.model.step_at(node) {
        remark = working::first_that_holds(book, &step.cautions, |words| format!("Note: {words}."));
        if step.is_share_threshold() {
            let unreachable = Sentence::fixed("Unreachable: it is above 100%.");
            remark = unreachable.when(&format!("{name}>1"), now.raw(node) > Some(1.0), remark);
        }
        if step.may_be_none {
            let because = Sentence::fixed("None, because ")
                .and(working::reason(book, step))
                .and(Sentence::fixed("."));
            remark = remark.when(
                &format!("ISNUMBER({name})"),
                now.raw(node).is_some(),
                because,
            );
            lines = 2;
        }
    }
    let label = match declared.unit {
        Unit::Points => format!("{}, in points", declared.label),
        Unit::Months => format!("{}, in months", declared.label),
        _ => declared.label.into(),
    };
    [
        words(&label),
        book.shown(node).look(Look::Strong),
        remark.cell().look(Look::Note).room_for(lines),
    ]
}

fn over_its_life(book: &Book, sheet: &mut Sheet, lifetime: &Lifetime) -> Written {
    let life = &lifetime.life;
    sheet.row += 1;
    sheet.topic("Over its life")?;
    let basis = [
        life.cost.life_months.into(),
        life.prices.price_change.into(),
        life.cost.outlay.into(),
        lifetime.breakeven,
        life.prices.npv.into(),
    ];
    for handle in basis.into_iter().chain(life.results()) {
        sheet.line(figure(book, handle))?;
    }
    Ok(())
}
