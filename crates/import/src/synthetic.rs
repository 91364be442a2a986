//! The sample data: two made-up months on two made-up nodes, written as the exports that a user would bring.

use super::calendar::{self, DAY, HOUR, MINUTE, Month, SECOND, hour_of_week};

type Writer = fn() -> String;

/// Each file's name, and what writes it.
pub const FILES: [(&str, Writer); 3] = [
    ("synthetic-gpu-metrics.json", metrics),
    ("synthetic-billing.csv", billing),
    ("synthetic-jobs.txt", jobs),
];

/// 1 August 2026.
const START: i64 = 1_785_542_400 * SECOND;
const END: i64 = START + 61 * DAY;
const STEP: i64 = 30 * MINUTE;
const GPUS: u64 = 16;
const COMMITTED_GPUS: u64 = 5;

#[derive(Clone, Copy, PartialEq)]
struct Tier {
    name: &'static str,
    namespace: &'static str,
    rate: f64,
    usual_busy: f64,
}

const TIERS: [Tier; 4] = [
    Tier {
        name: "committed",
        namespace: "training",
        rate: 1.55,
        usual_busy: 80.0,
    },
    Tier {
        name: "on-demand",
        namespace: "fine-tuning",
        rate: 2.6,
        usual_busy: 60.0,
    },
    Tier {
        name: "spot",
        namespace: "batch",
        rate: 1.1,
        usual_busy: 70.0,
    },
    Tier {
        name: "trial",
        namespace: "notebooks",
        rate: 0.0,
        usual_busy: 15.0,
    },
];

/// One workload's hold on one GPU.
struct Booking {
    gpu: u64,
    start: i64,
    end: i64,
    tier: Tier,
}

/// From 0 to 1, and always the same for one GPU, time and purpose.
fn chance(gpu: u64, time: i64, purpose: u64) -> f64 {
    let mix = |bits: u64| (bits ^ (bits >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mix(mix(time as u64 ^ (gpu << 48) ^ (purpose << 56))) >> 11) as f64 / (1u64 << 53) as f64
}

fn bookings() -> Vec<Booking> {
    let mut bookings = Vec::new();
    for gpu in 0..GPUS {
        let mut start = START;
        while start < END {
            let hour = hour_of_week(start);
            let office_hours = hour < 5 * 24 && (7..17).contains(&(hour % 24));
            let (tier, longest, demand) = match (chance(gpu, start, 1) * 10.0) as u32 {
                _ if gpu < COMMITTED_GPUS => (TIERS[0], 60.0, 1.0),
                0..=5 => (TIERS[1], 12.0, if office_hours { 0.9 } else { 0.03 }),
                6 | 7 => (TIERS[2], 9.0, 0.3),
                _ => (TIERS[3], 6.0, if office_hours { 0.7 } else { 0.02 }),
            };
            let end = END.min(start + HOUR * (1 + (chance(gpu, start, 2) * longest) as i64));
            let booked = chance(gpu, start, 3) < demand;
            bookings.extend(booked.then_some(Booking {
                gpu,
                start,
                end,
                tier,
            }));
            start = if booked { end } else { start + HOUR };
        }
    }
    bookings
}

fn metrics() -> String {
    let (bookings, mut series) = (bookings(), Vec::new());
    for gpu in 0..GPUS {
        let own: Vec<_> = bookings
            .iter()
            .filter(|booking| booking.gpu == gpu)
            .collect();
        let holder = |time: &i64| {
            own.iter()
                .find(|booking| (booking.start..booking.end).contains(time))
        };
        let times: Vec<_> = (START..END)
            .step_by(STEP as usize)
            .map(|time| (time, holder(&time).map(|booking| booking.tier)))
            .collect();
        for tier in TIERS.map(Some).into_iter().chain([None]) {
            let workload = tier.map_or(String::new(), |Tier { namespace, .. }| {
                format!(r#","exported_pod":"{namespace}-{gpu}","exported_namespace":"{namespace}""#)
            });
            let busy = |time| {
                tier.map_or(0.0, |tier| {
                    (tier.usual_busy + 40.0 * (chance(gpu, time, 4) - 0.5)).max(0.0)
                })
            };
            for (name, scale) in [
                ("DCGM_FI_DEV_GPU_UTIL", 1.0),
                ("DCGM_FI_PROF_SM_ACTIVE", 0.0064),
            ] {
                let held = times.iter().filter(|(_, holder)| *holder == tier);
                let values: Vec<_> = held
                    .map(|&(time, _)| format!(r#"[{},"{:.2}"]"#, time / SECOND, busy(time) * scale))
                    .collect();
                let (node, model) = if gpu < 8 {
                    ("node-a", "H100 80GB")
                } else {
                    ("node-b", "H200 141GB")
                };
                series.push(format!(
                    r#"{{"metric":{{"__name__":"{name}","UUID":"GPU-{gpu}","Hostname":"{node}","modelName":"{model}"{workload}}},"values":[{}]}}"#,
                    values.join(",")
                ));
            }
        }
    }
    format!(
        r#"{{"status":"success","data":{{"resultType":"matrix","result":[{}]}}}}"#,
        series.join(",")
    )
}

fn billing() -> String {
    let (bookings, mut table) = (bookings(), String::from("Date,Tier,GPU hours,Amount\n"));
    for month in [Month::of(START).period(), Month::of(END - 1).period()] {
        let date = calendar::format(month.end - DAY, "%Y-%m-%d");
        for tier in TIERS {
            let held = bookings.iter().filter(|booking| booking.tier == tier);
            let hours = held.map(|booking| {
                month.overlap(calendar::Period {
                    start: booking.start,
                    end: booking.end,
                })
            });
            let hours = hours.sum::<i64>() / HOUR;
            table += &format!(
                "{date},{},{hours},{:.2}\n",
                tier.name,
                hours as f64 * tier.rate
            );
        }
        table += &format!("{date},on-demand,0,-150.00\n");
    }
    table
}

fn jobs() -> String {
    let mut table = String::from("JobID|State|Start|End|AllocTRES\n");
    for (
        id,
        Booking {
            gpu, start, end, ..
        },
    ) in (1000..).zip(bookings())
    {
        let state = match (chance(gpu, start, 5) * 100.0) as u32 {
            _ if end == END => "RUNNING",
            0..11 => "FAILED",
            11..17 => "TIMEOUT",
            17..31 => "CANCELLED",
            _ => "COMPLETED",
        };
        let [start, end] = [start, end].map(|time| calendar::format(time, "%Y-%m-%dT%H:%M:%SZ"));
        table += &format!("{id}|{state}|{start}|{end}|cpu=8,gres/gpu=1\n");
    }
    table
}
