use super::{CashSubject, Story, curve, share_axis, words};
use crate::analysis::span::round_up;
use crate::calculators::Calculator;
use crate::formula::Evaluation;
use crate::formula::Unit::{Count, Money, Price};
use crate::report::verdict::HALF_A_CENT;
use crate::report::{
    Axis, Bar, Bars, Block, Corner, Mark, Plot, Section, Series, Shape, Table, Text, Tone, figure,
    text,
};

pub static STORY: Story = Story {
    headline: |_, yes| {
        [
            "This node ",
            if yes {
                "earns {|profit|} a month."
            } else {
                "loses {|profit|} a month."
            },
            "",
        ]
    },
    even: "This node just breaks even.",
    over_its_life: [
        "Over its life, as rates move, it loses {|npv|} in today's money.",
        "Over its life, as rates move, it earns {|npv|} in today's money.",
    ],
    cash: CashSubject {
        benefit: "Revenue",
        baseline: "Cash is revenue less what you pay out.",
        share: "billable",
    },
    caveat: |_, _| None,
    detail,
    key_figures: [
        "breakeven_list_rate",
        "breakeven_billable",
        "revenue",
        "base_cost",
    ],
    main_chart: breakeven_curve,
    sections,
    left_out,
};

fn detail(_: &Calculator, now: &Evaluation) -> Text {
    let hours = match now.is_set("unbilled_share") {
        true => "It is {allocated} allocated, but only {billable} of its hours bill. ",
        false => "It bills {billable} of its hours. ",
    };
    let can_charge = now.get("breakeven_list_rate").is_some();
    let can_bill = now.get("breakeven_billable").map(|share| share <= 100.0);
    let (pays, rate) = (now.number("profit") > 0.0, now.number("rate"));
    // Someone who types the rounded break-even must not be told to type it again.
    let is_rounding = |floor: f64| floor - rate < HALF_A_CENT * rate.min(1.0);
    if !pays && now.get("breakeven_list_rate").is_some_and(is_rounding) {
        return now
            .say(hours)
            .and("Its rate is within rounding of the one that covers its cost.".into());
    }
    let remedy = match (pays, can_charge, can_bill) {
        (true, true, _) if !now.is_set("breakeven_list_rate") && now.is_set("committed_share") => {
            "Committed hours alone cover its cost. It breaks even at *{breakeven_billable}* billable."
        }
        (true, true, _) => {
            "It breaks even at a rate of *{breakeven_list_rate}*, or at *{breakeven_billable}* billable."
        }
        (true, false, _) => "It breaks even at *{breakeven_billable}* billable.",
        (false, true, Some(true)) => {
            "To cover its cost, charge *{breakeven_list_rate}* or bill *{breakeven_billable}*."
        }
        (false, true, Some(false)) => {
            "To cover its cost, charge *{breakeven_list_rate}*: at today's rate even billing every hour falls short."
        }
        (false, true, None) => {
            "To cover its cost, charge *{breakeven_list_rate}*: today's rate does not exceed the variable cost."
        }
        (false, false, Some(true)) => "To cover its cost, bill *{breakeven_billable}*.",
        (false, false, _) => {
            "Neither a higher list rate nor more billed hours can make it pay alone."
        }
    };
    let is_blended =
        !pays && can_charge && (now.is_set("committed_share") || now.is_set("discount"));
    let average = " The rate is your list price: after contracts and discounts, an hour must average *{breakeven_rate}*.";
    now.say(hours)
        .and(now.say(remedy))
        .and(now.say(if is_blended { average } else { "" }))
}

fn sections(_: &Calculator, now: &Evaluation) -> Vec<Section> {
    let mut sections = vec![ladder(now), breakeven_curve(now), advice(now)];
    if let Some(floor) = now.get("breakeven_rate") {
        sections.extend([profit_by_rate(now), tiers(now, floor)]);
    }
    if now.number("slices") > 1.0 {
        sections.push(slices(now));
    }
    sections.push(gaps());
    sections
}

fn ladder(now: &Evaluation) -> Section {
    let rung = |label: &str, share: &str, tone, value| {
        Bar::new(label.into(), now.number(share), tone, now.say(value))
    };
    let remark = |is_gap: bool, words| {
        if is_gap {
            now.say(words)
        } else {
            Text::default()
        }
    };
    let rows = vec![
        Bar::new(
            "Paid for".into(),
            100.0,
            Tone::Muted,
            now.say_with("*{}* {total_hours} h", &[super::percent(100.0)]),
        )
        .aside(now.figure("base_cost")),
        rung(
            "Allocated",
            "allocated",
            Tone::Soft,
            "*{allocated}* {allocated_hours} h",
        )
        .remark(remark(
            now.is_set("idle_share"),
            "Idle hours cost {idle_cost}",
        ))
        .aside(now.figure("cost_per_allocated_hour")),
        rung(
            "Billable",
            "billable",
            Tone::Accent,
            "*{billable}* {billable_hours} h",
        )
        .remark(remark(
            now.is_set("unbilled_share"),
            "Trials and internal use cost {unbilled_cost}",
        ))
        .aside(now.figure("cost_per_billable_hour")),
        rung("Busy", "busy", Tone::Soft, "*{busy}* {busy_hours} h")
            .remark(remark(
                now.number("busy") < now.number("billable"),
                "Billed but quiet: a renewal risk",
            ))
            .aside(now.figure("cost_per_busy_hour")),
        rung(
            "SM active",
            "sm_active",
            Tone::Muted,
            "*{sm_active}* {sm_active_hours} h",
        )
        .remark("Cores at work: the customer's efficiency".into()),
    ];
    let title = now.say("Of the month's {total_hours} GPU-hours, {billable_hours} earn money");
    let mut blocks = vec![Block::Bars(Bars {
        rows,
        aside: "Cost per hour".into(),
        line: None,
    })];
    if now.is_set("idle_cost") && now.is_set("unbilled_cost") {
        blocks.push(Block::Note(Text::from(
            match now.number("idle_share") - now.number("unbilled_share") {
                0.05.. => "The idle hours are the costliest gap.",
                ..-0.05 => "The unbilled hours are the costliest gap.",
                _ => "The idle hours and the unbilled hours cost about the same.",
            },
        )));
    }
    Section::wide(title, blocks)
}

fn breakeven_curve(now: &Evaluation) -> Section {
    let list_rate_counts = now
        .with(&[("billable", 100.0)])
        .get("breakeven_list_rate")
        .is_some();
    let (label, rate_id, floor_id) = match list_rate_counts {
        true => ("Rate", "rate", "breakeven_list_rate"),
        false => ("Realized rate", "realized_rate", "breakeven_rate"),
    };
    let (billable, rate, pays) = (
        now.number("billable"),
        now.number(rate_id),
        now.number("profit") > 0.0,
    );
    let floor = curve(now, "billable", floor_id);
    let lowest_floor = floor.last().and_then(|point| point.1).unwrap_or(0.0);
    let y = Axis::around(label, Price, &[rate * 1.5, lowest_floor * 4.0]);
    let tone = Tone::good_if(pays);

    let you = text(
        "You: {} at {}",
        &[now.figure(rate_id), now.figure("billable")],
    );
    let mut marks = vec![
        Mark::label(
            98.0,
            y.max * 0.98,
            "Pays".into(),
            Tone::Good,
            Corner::BelowLeft,
        ),
        Mark::label(
            1.0,
            y.max * 0.01,
            "Loses".into(),
            Tone::Bad,
            Corner::AboveRight,
        ),
        Mark::dot(
            billable,
            rate,
            you,
            tone,
            if pays {
                Corner::AboveRight
            } else {
                Corner::BelowLeft
            },
        ),
    ];
    let mut series = vec![
        Series::new("", Shape::Above, Tone::Good, floor.clone()),
        Series::new(
            "",
            Shape::Below,
            Tone::Bad,
            [(0.0, Some(y.max))]
                .into_iter()
                .chain(floor[1..].iter().copied())
                .collect(),
        ),
        Series::new("Break-even rate", Shape::Line, Tone::Strong, floor),
    ];
    // The two ways to the line: straight up or down in rate, and sideways in hours.
    let away = if pays {
        Corner::BelowLeft
    } else {
        Corner::AboveRight
    };
    let needed_share = now
        .get("breakeven_billable")
        .filter(|share| *share <= 100.0);
    let ways = [
        now.get(floor_id).map(|floor| (billable, floor, floor_id)),
        needed_share.map(|share| (share, rate, "breakeven_billable")),
    ];
    for (to_x, to_y, id) in ways.into_iter().flatten() {
        series.push(Series::new(
            "",
            Shape::Dashed,
            tone,
            vec![(billable, Some(rate)), (to_x, Some(to_y))],
        ));
        marks.push(Mark::label(to_x, to_y, now.figure(id), Tone::Plain, away));
    }
    let plot = Plot {
        x: share_axis("Billable hours"),
        y,
        series,
        marks,
    };
    Section::half(
        "The fewer hours bill, the more each must earn".into(),
        vec![Block::Plot(plot)],
    )
}

fn advice(now: &Evaluation) -> Section {
    let (profit, billable) = (now.number("profit"), now.number("billable"));
    let loses = profit < 0.0;
    let mut steps = Vec::new();
    if loses && let Some(floor) = now.get("breakeven_list_rate") {
        steps.push(text(
            "*Raise the rate by {}.* That alone breaks even.",
            &[figure(floor - now.number("rate"), Price)],
        ));
    }
    let gaps = [
        (
            "unbilled_share",
            "*Bill the {unbilled_hours} unbilled hours.* They would earn {} a month",
        ),
        (
            "idle_share",
            "*Sell the {idle_hours} idle hours.* They would earn up to {} a month",
        ),
    ];
    for (gap, words) in gaps {
        let then = now
            .with(&[("billable", billable + now.number(gap))])
            .number("profit");
        let ending = match then {
            _ if !loses => ".".into(),
            ..0.0 => text(", which leaves it {} short.", &[figure(-then, Money)]),
            _ => ", enough to break even.".into(),
        };
        if then > profit {
            steps.push(
                now.say_with(words, &[figure(then - profit, Money)])
                    .and(ending),
            );
        }
    }
    if loses {
        steps.push(now.say("*Cut costs by {|profit|} a month.* That alone breaks even."));
    }

    let mut blocks = vec![match steps.is_empty() {
        true => Block::Paragraph(
            "No more hours can be billed at a gain. What is left is the rate and the cost.".into(),
        ),
        false => Block::Steps(steps),
    }];
    if now.is_set("channel_fill") {
        let words = "Selling {channel_fill} of idle hours through a marketplace brings *{channel_profit}* a month. The verdict does not count it.";
        blocks.push(Block::Paragraph(now.say(words)));
    }
    blocks.push(Block::Note(left_out(now)));
    Section::half(
        if loses {
            "What closes the gap"
        } else {
            "What would earn more"
        }
        .into(),
        blocks,
    )
}

fn left_out(now: &Evaluation) -> Text {
    let itemised = now.is_set("itemised");
    let metered = now.is_set("variable_cost");
    let items = [
        (
            "metered power",
            metered || (itemised && now.is_set("power_cost")),
        ),
        ("network", metered || (itemised && now.is_set("other_cost"))),
        ("financing", itemised && now.is_set("capital_rate")),
    ];
    let missing: Vec<&str> = items
        .iter()
        .filter(|(_, entered)| !entered)
        .map(|(item, _)| *item)
        .collect();
    match missing.is_empty() {
        true => "Figures are before tax.".into(),
        false => text(
            "Left out until you enter them: {}. Figures are before tax.",
            &[missing.join(", ").as_str().into()],
        ),
    }
}

fn profit_by_rate(now: &Evaluation) -> Section {
    let rate = now.number("rate");
    let interval = round_up(rate.max(now.number("breakeven_list_rate")).max(0.01) / 5.0);
    let first = if rate > interval { -1.0 } else { 0.0 };
    let row = |index: u8| {
        let at = rate + (first + f64::from(index)) * interval;
        let profit = now.with(&[("rate", at)]).number("profit");
        let label = if at == rate {
            text("*{} now*", &[figure(at, Price)])
        } else {
            figure(at, Price)
        };
        Bar {
            label,
            aside: figure(profit, Money),
            ..Bar::new(
                Text::default(),
                profit,
                Tone::good_if(profit > 0.0),
                Text::default(),
            )
        }
    };
    let gain = now.with(&[("rate", rate + interval)]).number("profit") - now.number("profit");
    let title = text(
        "Each {} on the rate is worth {} a month",
        &[figure(interval, Price), figure(gain, Money)],
    );
    let bars = Bars {
        rows: (0..5).map(row).collect(),
        aside: "Profit".into(),
        line: Some(0.0),
    };
    Section::half(title, vec![Block::Bars(bars)])
}

fn tiers(now: &Evaluation, floor: f64) -> Section {
    let committed = now.number("committed_share");
    let tiers = [
        ("On demand", "on_demand_net", 100.0 - committed),
        ("Committed", "committed_net", committed),
    ];
    let tier = |&(name, id, share): &(&str, &str, f64)| {
        Bar::new(
            name.into(),
            now.number(id),
            Tone::good_if(now.number(id) >= floor),
            text("*{}*", &[now.figure(id)]),
        )
        .aside(super::percent(share))
    };
    let mut rows: Vec<Bar> = tiers.iter().filter(|tier| tier.2 > 0.0).map(tier).collect();
    rows.push(Bar::new(
        "Floor".into(),
        floor,
        Tone::Muted,
        now.say("*{breakeven_rate}*"),
    ));
    let title = now.say("{below_breakeven_share} of billed hours sell below the floor");
    let note = "The floor is the rate that covers all cost, with discounts spread over every tier. An hour sold under it still beats an idle one if it covers its variable cost.";
    Section::half(
        title,
        vec![
            Block::Bars(Bars {
                rows,
                aside: "Of hours".into(),
                line: Some(floor),
            }),
            Block::Note(note.into()),
        ],
    )
}

fn slices(now: &Evaluation) -> Section {
    let title = text(
        "Each GPU is sold as {} slices",
        &[figure(now.number("slices"), Count)],
    );
    let notes = words(&[
        "Rates here are for one slice. Measure that slices really fill before you count on more revenue per GPU.",
        "MIG partitions isolate memory. MPS does not isolate faults. Time-slicing pays for context switches.",
    ]);
    Section::wide(title, vec![Block::List(notes)])
}

fn gaps() -> Section {
    let rows = [
        [
            "Paid to allocated",
            "Demand or scheduling",
            "Nights, weekends, reserves and fragments. Pack jobs, or add a sales channel.",
        ],
        [
            "Allocated to billable",
            "Commercial",
            "Trials, credits, internal use and failed provisioning.",
        ],
        [
            "Billable to busy",
            "A renewal risk, not a loss today",
            "Customers book more than they use, or wait on CPU and data.",
        ],
        [
            "Busy to SM active",
            "The customer's efficiency",
            "By NVIDIA's guidance, under 50% suggests poor use. Good use needs 80%, though 80% does not prove it.",
        ],
    ];
    let table = Table {
        header: words(&["Gap", "Whose problem", "Where to look"]),
        rows: rows.iter().map(|row| words(row)).collect(),
    };
    Section::folded(
        "Each gap is a different person's problem".into(),
        vec![Block::Table(table)],
    )
}
