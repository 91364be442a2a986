use super::{CashSubject, Story, curve, flips_along, percent, share_axis, words};
use crate::calculators::Calculator;
use crate::formula::Evaluation;
use crate::formula::Unit::{Money, Price};
use crate::report::verdict::remark;
use crate::report::{
    Axis, Bar, Bars, Block, Corner, Mark, Plot, Section, Series, Shape, Table, Text, Tone, figure,
    text,
};

pub static STORY: Story = Story {
    headline: |now, yes| match yes {
        true => ["Owning ", "saves {|own_saving|} a year", " over renting."],
        false if reserving_wins(now) => [
            "Owning ",
            "costs {|own_saving|} a year more",
            " than reserving.",
        ],
        false => [
            "Owning ",
            "costs {|own_saving|} a year more",
            " than renting.",
        ],
    },
    even: "Owning and renting cost the same.",
    over_its_life: [
        "Over its life, as rents move, owning loses {|npv|} in today's money.",
        "Over its life, as rents move, owning saves {|npv|} in today's money.",
    ],
    cash: CashSubject {
        benefit: "Rent avoided, and resale",
        baseline: "Cash is counted against renting the same hours.",
        share: "in_use",
    },
    caveat: |calculator, now| {
        now.is_set("reserved_offer").then(|| {
            text(
                "With the reserved offer, {}.",
                &[where_owning_wins(calculator, now)],
            )
        })
    },
    detail,
    key_figures: [
        "cost_per_useful_hour",
        "breakeven_use_with_resale",
        "utilization",
        "idle_cost",
    ],
    main_chart: cost_lines,
    sections: |_, now| {
        vec![
            cost_lines(now),
            thresholds(now),
            hours(now),
            useful_hour(now),
            target(now),
        ]
    },
    left_out: |_| {
        "Not counted: tax, moving data and work, and whether GPUs can be rented when you need them."
            .into()
    },
};

fn reserving_wins(now: &Evaluation) -> bool {
    now.get("reserved_cost")
        .is_some_and(|reserved| reserved < now.number("on_demand_cost"))
}

fn where_owning_wins(calculator: &Calculator, now: &Evaluation) -> Text {
    let flips = flips_along(calculator, now, "in_use");
    let template = match (flips.starts_yes, flips.points.len()) {
        (true, 0) => "owning wins at any level of use",
        (false, 0) => "owning wins at no level of use",
        (true, _) => "owning wins only below *{}* use",
        (false, 1) => "owning wins above *{}* use",
        (false, _) => "owning wins only between *{}* and *{}* use",
    };
    text(
        template,
        &flips
            .points
            .iter()
            .map(|&point| percent(point))
            .collect::<Vec<_>>(),
    )
}

fn detail(calculator: &Calculator, now: &Evaluation) -> Text {
    let usage = match now.is_set("reserved_offer") {
        true => now.say("Work holds {in_use} of the fleet's hours. "),
        false => now.say_with(
            "Work holds {in_use} of the fleet's hours, and {}. ",
            &[where_owning_wins(calculator, now)],
        ),
    };
    usage.and(match now.get("cost_per_useful_hour") {
        Some(_) => now.say("Owned, it costs *{cost_per_useful_hour}* a useful hour."),
        None => "It does no useful work of its own.".into(),
    })
}

fn cost_lines(now: &Evaluation) -> Section {
    let owning = if now.is_set("resale_yield") {
        "Owning, after resale"
    } else {
        "Owning"
    };
    let options = [
        (owning, "net_owned_cost", Tone::Accent),
        ("On demand", "on_demand_cost", Tone::Bad),
        ("Reserving", "reserved_cost", Tone::Good),
    ];
    let (mut series, mut marks, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    let reserved_is_higher =
        now.number("reserved_cost") > now.with(&[("in_use", 0.0)]).number("net_owned_cost");
    for (name, id, tone) in options
        .into_iter()
        .filter(|option| now.get(option.1).is_some())
    {
        let points = curve(now, "in_use", id);
        let (start, end) = (
            points[0].1.unwrap_or(0.0),
            points[points.len() - 1].1.unwrap_or(0.0),
        );
        ends.extend([start, end * 1.08]);
        // On demand starts at zero, so it is named at its far end. The other two are named on their outer sides.
        marks.push(match id {
            "on_demand_cost" => Mark::label(96.0, end, name.into(), tone, Corner::AboveLeft),
            _ if (id == "reserved_cost") == reserved_is_higher => {
                Mark::label(0.0, start, name.into(), tone, Corner::AboveRight)
            }
            _ => Mark::label(0.0, start, name.into(), tone, Corner::BelowRight),
        });
        series.push(Series::new(
            name,
            if id == "reserved_cost" {
                Shape::Dashed
            } else {
                Shape::Line
            },
            tone,
            points,
        ));
    }
    let (cheapest, id) = match now.number("own_saving") > 0.0 {
        true => ("owning", "net_owned_cost"),
        false if reserving_wins(now) => ("reserving", "reserved_cost"),
        false => ("renting on demand", "on_demand_cost"),
    };
    marks.push(Mark::dot(
        now.number("in_use"),
        now.number(id),
        text("You: {}", &[now.figure(id)]),
        Tone::Strong,
        Corner::BelowRight,
    ));
    let plot = Plot {
        x: share_axis("Hours in use"),
        y: Axis::around("Cost a year", Money, &ends),
        series,
        marks,
    };
    Section::half(
        now.say_with("At {in_use} use, {} is cheapest", &[cheapest.into()]),
        vec![Block::Plot(plot)],
    )
}

fn thresholds(now: &Evaluation) -> Section {
    let readings = [
        ("At today's rent", "breakeven_use"),
        ("With idle hours resold", "breakeven_use_with_resale"),
        ("Over its life, as rents move", "lifetime_breakeven"),
    ];
    let row = |&(label, id): &(&str, &str)| {
        let remark = now
            .model
            .step(id)
            .map(|step| remark(now, step))
            .filter(|remark| !remark.is_empty());
        vec![
            label.into(),
            now.figure(id).and(
                remark
                    .map(|remark| text(" ({})", &[remark]))
                    .unwrap_or_default(),
            ),
        ]
    };
    let table = Table {
        header: words(&["Reading", "Break-even use"]),
        rows: readings.iter().map(row).collect(),
    };
    let note = "A renter pays for wasted hours too, so waste does not move these. Only idle hours can be resold. Rules of thumb such as “own above 75%” hold only at certain prices.";
    let title = now.say("An owned hour costs {base_cost} at full use; a rented one {rent_rate}");
    Section::half(
        title,
        vec![
            Block::Table(table),
            Block::Note(note.into()),
            Block::Note((STORY.left_out)(now)),
        ],
    )
}

fn hours(now: &Evaluation) -> Section {
    let part = |label: &str, share: &str, tone, cost: &str| {
        Bar::new(
            label.into(),
            now.number(share),
            tone,
            text("*{}*", &[now.figure(share)]),
        )
        .aside(now.figure(cost))
    };
    let rows = vec![
        Bar::new(
            "Paid for".into(),
            100.0,
            Tone::Muted,
            now.say("{paid_hours} GPU-hours"),
        )
        .aside(now.figure("owned_cost")),
        part("Useful", "utilization", Tone::Accent, "useful_cost"),
        part("Wasted", "wasted_share", Tone::Bad, "wasted_cost"),
        part("Idle", "idle_share", Tone::Soft, "idle_cost"),
    ];
    let title = now.say("{utilization} of paid hours do useful work");
    Section::wide(
        title,
        vec![Block::Bars(Bars {
            rows,
            aside: "Cost a year".into(),
            line: None,
        })],
    )
}

fn useful_hour(now: &Evaluation) -> Section {
    let bar = |&share: &f64| {
        let cost = now
            .with(&[("in_use", share), ("wasted", 0.0), ("efficiency", 100.0)])
            .number("cost_per_useful_hour");
        Bar::new(
            text("{} useful", &[percent(share)]),
            cost,
            Tone::Soft,
            text("*{}*", &[figure(cost, Price)]),
        )
    };
    let shares = [30.0, 50.0, 70.0, 90.0];
    let utilization = now.number("utilization");
    let mut rows: Vec<Bar> = shares
        .iter()
        .filter(|share| (*share - utilization).abs() > 1e-9)
        .map(bar)
        .collect();
    if let Some(cost) = now.get("cost_per_useful_hour") {
        let place = shares
            .iter()
            .filter(|share| **share < utilization - 1e-9)
            .count();
        rows.insert(
            place,
            Bar::new(
                now.say("*You: {utilization}*"),
                cost,
                Tone::Accent,
                now.say("*{cost_per_useful_hour}*"),
            ),
        );
    }
    Section::half(
        "The more hours are useful, the less each costs".into(),
        vec![Block::Bars(Bars {
            rows,
            ..Bars::default()
        })],
    )
}

fn target(now: &Evaluation) -> Section {
    if now.number("utilization") >= now.number("target") - 1e-9 {
        let words =
            now.say("{utilization} of paid hours are useful, against a target of {target}.");
        return Section::half(
            "The fleet already meets its target".into(),
            vec![Block::Paragraph(words)],
        );
    }
    let readings = [
        (
            "recovered_value",
            "*{recovered_value}*: the hours gained, at what an hour costs.",
        ),
        (
            "same_work_saving",
            "*{same_work_saving}*: the saving if today's work ran on a smaller fleet.",
        ),
        (
            "extra_work_value",
            "*{extra_work_value}*: the extra work, at today's cost per useful hour.",
        ),
    ];
    let readings = readings
        .iter()
        .take(if now.is_set("utilization") { 3 } else { 1 })
        .map(|(_, words)| now.say(words))
        .collect();
    let blocks = vec![
        Block::List(readings),
        Block::Note("These are readings of one gain. Do not add them up.".into()),
    ];
    Section::half(
        now.say("Reaching {target} is worth {recovered_value} a year"),
        blocks,
    )
}
