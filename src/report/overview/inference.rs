use super::{CashSubject, Story, curve, flips_along, percent, share_axis, words};
use crate::analysis::cash::CashTable;
use crate::calculators::Calculator;
use crate::formula::Evaluation;
use crate::formula::Unit::{Months, Number, Percent, Price};
use crate::report::{
    Axis, Bar, Bars, Block, Corner, Mark, Plot, Section, Series, Shape, Table, Text, Tone, figure,
    text,
};

pub static STORY: Story = Story {
    headline: |_, yes| match yes {
        true => [
            "Self-hosting ",
            "saves {|own_saving|} a year",
            " over the API.",
        ],
        false => [
            "Self-hosting ",
            "costs {|own_saving|} a year more",
            " than the API.",
        ],
    },
    even: "Self-hosting and the API cost the same.",
    over_its_life: [
        "Over its life, as API prices move, it loses {|npv|} in today's money.",
        "Over its life, as API prices move, it saves {|npv|} in today's money.",
    ],
    cash: CashSubject {
        benefit: "API bills avoided",
        baseline: "Cash is counted against paying the API for the same tokens.",
        share: "utilization",
    },
    caveat: |_, _| None,
    detail,
    key_figures: [
        "breakeven_utilization",
        "utilization",
        "cost_per_mtok",
        "effective_price",
    ],
    main_chart: cost_curve,
    sections: |calculator, now| {
        let sections = [
            Some(usage(now)),
            Some(cost_curve(now)),
            Some(advice(calculator, now)),
            rising_threshold(now),
            Some(cost_table(now)),
        ];
        sections.into_iter().flatten().collect()
    },
    left_out: |_| {
        "Not counted: tax, a spare server for outages, and any difference in quality or speed between the two models."
            .into()
    },
};

fn detail(_: &Calculator, now: &Evaluation) -> Text {
    now.say("The server does *{utilization}* of the work it could. ")
        .and(now.say(match now.get("breakeven_utilization") {
            None => "The API is free, so no amount of use pays for it.",
            Some(needed) if needed > 100.0 => {
                "To match the API it would need *{breakeven_utilization}*, which is unreachable."
            }
            Some(_) => "It matches the API at *{breakeven_utilization}*.",
        }))
}

fn usage(now: &Evaluation) -> Section {
    let bar = |label: &str, id, tone, remark| {
        Bar::new(
            label.into(),
            now.number(id),
            tone,
            text("*{}*", &[now.figure(id)]),
        )
        .remark(now.say(remark))
    };
    let by_volume = now.is_set("by_volume");
    let mut rows = vec![Bar::new(
        "Capacity".into(),
        100.0,
        Tone::Muted,
        now.say("*{peak_mtok} million* tokens a year"),
    )];
    if !by_volume {
        rows.push(bar("In use", "duty", Tone::Soft, "of the time"));
    }
    if now.is_set("batch") {
        rows.push(bar("Live work", "live", Tone::Soft, ""));
        rows.push(bar("Batch work", "batch", Tone::Soft, "in quiet hours"));
    }
    rows.push(bar(
        "Served",
        "utilization",
        Tone::Accent,
        "{served_mtok} million tokens a year",
    ));
    let needed = now
        .get("breakeven_utilization")
        .filter(|needed| *needed <= 100.0);
    if needed.is_some() {
        rows.push(bar(
            "Needed",
            "breakeven_utilization",
            Tone::Muted,
            "to match the API",
        ));
    }
    let title = match by_volume {
        true => "Demand of {monthly_mtok} million tokens a month fills {live} of the server",
        false => "In use {duty} of the time, at {saturation} load, is {live} utilization",
    };
    let mut blocks = vec![Block::Bars(Bars {
        rows,
        aside: Text::default(),
        line: needed,
    })];
    if !by_volume {
        let note = "Check that you really have this many tokens to serve: stated as shares, a faster server assumes more demand. If you know your volume, state it under “Demand”.";
        blocks.push(Block::Note(note.into()));
    }
    Section::wide(now.say(title), blocks)
}

/// The same server with `saturation` standing for its whole utilization.
fn always_on<'m>(now: &Evaluation<'m>) -> Evaluation<'m> {
    now.with(&[("by_volume", 0.0), ("duty", 100.0), ("batch_hours", 0.0)])
}

fn cost_curve(now: &Evaluation) -> Section {
    let (price, floor) = (
        now.number("effective_price"),
        now.number("floor_cost_per_mtok"),
    );
    // The curve rises without bound, so the axis follows the user's point only so far.
    let yours = now.number("cost_per_mtok").min(floor * 40.0);
    let y = Axis::around(
        "Cost per million tokens",
        Price,
        &[price * 1.6, floor * 2.5, yours * 1.12],
    );
    let pays = now.number("own_saving") > 0.0;
    let mut marks = vec![Mark::label(
        100.0,
        price,
        now.say("API: {effective_price}"),
        Tone::Bad,
        Corner::AboveLeft,
    )];
    if let Some(cost) = now.get("cost_per_mtok") {
        let you = now.say("You: {cost_per_mtok} at {utilization}");
        marks.push(Mark::dot(
            now.number("utilization"),
            cost.min(y.max),
            you,
            Tone::good_if(pays),
            Corner::AboveRight,
        ));
    }
    if let Some(needed) = now.get("breakeven_utilization") {
        marks.push(Mark::dot(
            needed,
            price,
            now.say("Break-even: {breakeven_utilization}"),
            Tone::Plain,
            Corner::AboveRight,
        ));
    }
    marks.push(Mark::label(
        100.0,
        floor,
        "Self-hosted".into(),
        Tone::Accent,
        Corner::AboveLeft,
    ));
    let own = curve(&always_on(now), "saturation", "cost_per_mtok");
    let api = own.iter().map(|&(x, _)| (x, Some(price))).collect();
    let series = vec![
        Series::new("Self-hosted", Shape::Line, Tone::Accent, own),
        Series::new("API", Shape::Dashed, Tone::Bad, api),
    ];
    let plot = Plot {
        x: share_axis("Utilization"),
        y,
        series,
        marks,
    };
    Section::half(
        "The fuller the server, the cheaper each token".into(),
        vec![Block::Plot(plot)],
    )
}

fn cost_table(now: &Evaluation) -> Section {
    let row = |&share: &f64| {
        let then = always_on(now).with(&[("saturation", share)]);
        vec![
            percent(share),
            then.figure("served_mtok").detached(),
            then.figure("cost_per_mtok").detached(),
        ]
    };
    let mut rows: Vec<_> = [100.0, 25.0, 10.0].iter().map(row).collect();
    rows.push(
        ["You: {utilization}", "{served_mtok}", "{cost_per_mtok}"]
            .map(|cell| now.say(cell).toned(Tone::Accent))
            .into(),
    );
    let table = Table {
        header: words(&["Utilization", "Million tokens a year", "Cost per million"]),
        rows,
    };
    Section::half(
        now.say("A million tokens cost at least {floor_cost_per_mtok}"),
        vec![Block::Table(table)],
    )
}

fn rising_threshold(now: &Evaluation) -> Option<Section> {
    let today = now.get("breakeven_utilization")?;
    // The threshold at any price level is next year's, with that level as the year's change.
    let at_level = |level: f64| {
        now.with(&[("price_change", 100.0 * (level - 1.0))])
            .get("breakeven_next_year")
    };
    let months = CashTable::new(now)?.months;
    let needed: Vec<_> = months
        .iter()
        .map(|month| {
            (
                month.figures.number("month"),
                at_level(month.figures.number("level")),
            )
        })
        .collect();
    let (life, last) = *needed.last()?;
    let utilization = now.number("utilization");
    let y = Axis::around(
        "Utilization",
        Percent,
        &[
            utilization * 1.15,
            today * 1.15,
            last.unwrap_or(0.0).min(150.0),
        ],
    );
    let yours = needed
        .iter()
        .map(|&(month, _)| (month, Some(utilization)))
        .collect();
    let marks = vec![
        Mark::label(
            life,
            utilization,
            now.say("You: {utilization}"),
            Tone::Accent,
            Corner::AboveLeft,
        ),
        Mark::dot(
            0.0,
            today,
            now.say("Needed: {breakeven_utilization}"),
            Tone::Plain,
            Corner::AboveRight,
        ),
    ];
    let series = vec![
        Series::new("Needed", Shape::Line, Tone::Strong, needed),
        Series::new("You", Shape::Dashed, Tone::Accent, yours),
    ];
    let title = match now.number("price_factor") {
        ..0.999_999 => "As API prices fall, the utilization needed climbs",
        1.000_001.. => "As API prices rise, the utilization needed falls",
        _ => "While API prices hold, so does the utilization needed",
    };
    let note = now.say(
        "If prices change by {price_change} a year, it is {breakeven_next_year} after a year's change, and {lifetime_breakeven} over the whole life. Anything above 100% is unreachable.",
    );
    let plot = Plot {
        x: Axis::new("Month", Months, 0.0, life),
        y,
        series,
        marks,
    };
    Some(Section::half(
        title.into(),
        vec![Block::Plot(plot), Block::Note(note)],
    ))
}

fn advice(calculator: &Calculator, now: &Evaluation) -> Section {
    let mut steps = Vec::new();
    let costs_more = now.is_set("control_premium");
    if costs_more {
        steps.push(now.say(
            "*Treat {control_premium} a year as a control premium.* It is the price of data residency, a contract term or a latency floor. Pay it only if you need one.",
        ));
        let flips = flips_along(calculator, now, "batch_hours");
        steps.push(match flips.points.iter().find(|hours| **hours > now.number("batch_hours")) {
            Some(&hours) => text(
                "*Run {} hours of batch work a night.* That closes the gap, provided the work exists.",
                &[figure(hours, Number)],
            ),
            None => text("*Batch work cannot close the gap,* even if it fills every quiet hour.", &[]),
        });
    }
    steps.push(text(
        "*Rent before you buy.* Rent the same GPU for a month, and measure at least a week of real traffic on it.",
        &[],
    ));
    let title = if costs_more {
        "What to do about the gap"
    } else {
        "Before you buy"
    };
    Section::half(
        title.into(),
        vec![Block::Steps(steps), Block::Note((STORY.left_out)(now))],
    )
}
