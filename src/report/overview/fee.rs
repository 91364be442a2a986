use super::{CashSubject, Story, words};
use crate::calculators::Calculator;
use crate::formula::Evaluation;
use crate::formula::Unit::{Count, Money, Price};
use crate::report::{Bar, Bars, Block, Section, Segment, Table, Text, Tone, figure, text};

pub static STORY: Story = Story {
    headline: |_, yes| match yes {
        true => [
            "The fee is worth it: the tool ",
            "nets {|net_value|} a year.",
            "",
        ],
        false => [
            "The fee is not worth it: the tool ",
            "loses {|net_value|} a year.",
            "",
        ],
    },
    even: "The tool just covers its fee.",
    over_its_life: [""; 2],
    cash: CashSubject {
        benefit: "",
        baseline: "",
        share: "",
    },
    caveat: |_, _| None,
    detail,
    key_figures: [
        "breakeven_points",
        "max_fee",
        "recovered_value",
        "total_fee",
    ],
    main_chart: gain_against_threshold,
    sections: |_, now| {
        vec![
            gain_against_threshold(now),
            quotes(now),
            fleet_size(now),
            from_failures(now),
        ]
    },
    left_out: |_| {
        "This is a payback test, not a forecast. Recovered hours are revenue if you sell hours, and otherwise a cost avoided, provided there is work to fill them. Figures are before tax.".into()
    },
};

fn detail(_: &Calculator, now: &Evaluation) -> Text {
    let gain = now.say(match now.is_set("estimated") {
        true => "Your failed jobs suggest *{gain}*.",
        false => "The verdict rests on an assumed gain of *{gain}*.",
    });
    now.say(match now.get("breakeven_points") {
        None => "The GPU-hours cost nothing, so recovering them is worth nothing. ",
        Some(100.0..) => {
            "To cover {total_fee} a year it would have to recover *{breakeven_points}*, which is unreachable. "
        }
        Some(_) => {
            "To cover {total_fee} a year it must recover *{breakeven_points}* (a point is one paid GPU-hour in 100). "
        }
    })
    .and(gain)
}

fn gain_against_threshold(now: &Evaluation) -> Section {
    let pays = now.number("net_value") > 0.0;
    let bar = |label: &str, id, tone, money| {
        Bar::new(
            label.into(),
            now.number(id),
            tone,
            text("*{}*", &[now.figure(id)]),
        )
        .aside(now.figure(money))
    };
    let rows = vec![
        bar("Needed", "breakeven_points", Tone::Muted, "total_fee"),
        bar("Recovered", "gain", Tone::good_if(pays), "recovered_value"),
    ];
    let title = if pays {
        "The gain of {gain} clears the threshold"
    } else {
        "The gain of {gain} does not clear the threshold"
    };
    let bars = Bars {
        rows,
        aside: "A year".into(),
        line: now.get("breakeven_points"),
    };
    Section::wide(
        now.say(title),
        vec![Block::Bars(bars), Block::Note((STORY.left_out)(now))],
    )
}

/// The same fleet with its cost as one figure and its quote as one fee, so that either can be varied alone.
fn simplified<'m>(now: &Evaluation<'m>) -> Evaluation<'m> {
    let (cost, quote) = (now.number("cost_per_hour"), now.number("quote_per_gpu"));
    now.with(&[
        ("itemised", 0.0),
        ("hourly_cost", cost),
        ("fee", quote),
        ("fee_per_gb", 0.0),
    ])
}

fn quotes(now: &Evaluation) -> Section {
    let plain = simplified(now);
    let around = |id, fallback: f64, multiples: [f64; 3]| {
        multiples.map(|times| times * plain.get(id).filter(|own| *own > 0.0).unwrap_or(fallback))
    };
    let (fees, costs) = (
        around("fee", 2000.0, [0.5, 1.0, 2.0]),
        around("hourly_cost", 4.0, [0.5, 1.0, 1.25]),
    );
    let cell = |fee, cost| {
        let then = plain.with(&[("fee", fee), ("hourly_cost", cost)]);
        let clears = then.number("net_value") > 0.0;
        then.say(if clears {
            "✓ {breakeven_points}"
        } else {
            "{breakeven_points}"
        })
        .detached()
        .toned(if clears { Tone::Good } else { Tone::Plain })
    };
    let header = ["Fee per GPU".into()]
        .into_iter()
        .chain(costs.map(|cost| text("{}/h", &[figure(cost, Price)])))
        .collect();
    let rows = fees
        .iter()
        .map(|&fee| {
            [figure(fee, Money)]
                .into_iter()
                .chain(costs.map(|cost| cell(fee, cost)))
                .collect()
        })
        .collect();
    let note = now
        .say("The gain needed at each fee and hourly cost. ✓ marks those that your {gain} clears.");
    Section::half(
        "The dearer the hour, the sooner a fee pays".into(),
        vec![Block::Table(Table { header, rows }), Block::Note(note)],
    )
}

fn fleet_size(now: &Evaluation) -> Section {
    let (plain, gpus) = (simplified(now), now.number("gpus"));
    let row = |&times: &f64| {
        let then = plain.with(&[("gpus", gpus * times)]);
        vec![
            figure(gpus * times, Count),
            then.figure("total_fee").detached(),
            then.figure("breakeven_points").detached(),
        ]
    };
    let table = Table {
        header: words(&["GPUs", "Total fee", "Gain needed"]),
        rows: [1.0, 10.0, 100.0].iter().map(row).collect(),
    };
    let (title, note) = match now.is_set("engineering_cost") {
        true => (
            "A larger fleet spreads your engineering cost",
            "At the same cost per hour. A volume price would lower it further.",
        ),
        false => (
            "Fleet size cancels out",
            "At the same cost per hour. Only an engineering cost or a volume price changes that.",
        ),
    };
    Section::half(
        title.into(),
        vec![Block::Table(table), Block::Note(note.into())],
    )
}

fn from_failures(now: &Evaluation) -> Section {
    let is_used = now.is_set("estimated");
    let then = now.with(&[("estimated", 1.0)]);
    let say = |template| {
        if is_used {
            then.say(template)
        } else {
            then.say(template).detached()
        }
    };
    let bar = |label: &str, id, tone, value, remark| {
        Bar::new(label.into(), then.number(id), tone, say(value)).remark(say(remark))
    };
    let mut rows = vec![
        bar(
            "In failed jobs",
            "failed_points",
            Tone::Muted,
            "*{failed_points}*",
            "",
        ),
        bar(
            "Restorable",
            "restorable_points",
            Tone::Soft,
            "*{restorable_points}*",
            "{eligible} of those jobs",
        ),
        bar(
            "Kept",
            "saved_points",
            Tone::Soft,
            "*{saved_points}*",
            "{kept} survives a restart",
        ),
    ];
    let (saved, gain, other) = (
        then.number("saved_points"),
        then.number("gain"),
        then.number("other_gain"),
    );
    for (label, id, from, to, tone) in [
        (
            "Overhead",
            "overhead_points",
            gain - other,
            saved,
            Tone::Bad,
        ),
        ("Other gains", "other_gain", gain - other, gain, Tone::Good),
    ] {
        if then.is_set(id) {
            rows.push(Bar {
                label: label.into(),
                segments: vec![Segment { from, to, tone }],
                value: then.figure(id),
                ..Bar::default()
            });
        }
    }
    rows.push(bar(
        "Recovered",
        "gain",
        Tone::Accent,
        "*{gain}*",
        "{recovered_hours} GPU-hours a year",
    ));
    let mut blocks = vec![Block::Bars(Bars {
        rows,
        ..Bars::default()
    })];
    if is_used {
        return Section::wide(
            say("Of {failed_points} lost to failures, the tool recovers {saved_points}"),
            blocks,
        );
    }
    blocks.push(Block::Note(
        "The verdict does not use this. Open “Estimate the gain” to put in your own failures."
            .into(),
    ));
    let title = match then.number("net_value") > 0.0 {
        true => {
            "A cross-check: at {failed_share} failed hours, checkpoints would give {gain}, which is enough"
        }
        false => {
            "A cross-check: at {failed_share} failed hours, checkpoints would give {gain}, which is not enough"
        }
    };
    Section::wide(say(title), blocks)
}
