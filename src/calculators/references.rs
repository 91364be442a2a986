//! Published figures, offered beside the inputs that they inform. None is a target.

const HALF_A_YEAR_IN_DAYS: i32 = 183;

/// Days since 1970.
pub type Day = i32;

pub const fn day(year: i32, month: i32, day: i32) -> Day {
    // Years start in March, so that the leap day comes last.
    let (year, month) = if month > 2 {
        (year, month - 3)
    } else {
        (year - 1, month + 9)
    };
    year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day - 719_469
}

/// When a figure stops being current.
#[derive(Clone, Copy, Debug)]
pub enum Shelf {
    /// It is not a price.
    Lasting,
    Price {
        quoted: Option<Day>,
        ends: Option<Day>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Reference<'a> {
    /// The ids of the inputs that it informs.
    pub inputs: &'static [&'static str],
    pub topic: &'a str,
    pub value: &'a str,
    /// Who reported it, and when.
    pub source: &'a str,
    pub shelf: Shelf,
}

impl Shelf {
    /// A warning for a price that is no longer current.
    pub fn warning(self, today: Day) -> Option<&'static str> {
        match self {
            Shelf::Price {
                ends: Some(end), ..
            } if today > end => Some("This price has ended."),
            Shelf::Price { quoted: None, .. } => Some("This price has no date."),
            Shelf::Price {
                quoted: Some(quoted),
                ..
            } if today - quoted > HALF_A_YEAR_IN_DAYS => Some("This price is over six months old."),
            _ => None,
        }
    }
}

const MERCATUS: &str = "Mercatus, a vendor's estimate, May 2026";
const PACKET: &str = "packet.ai's guide, October 2026";
const CEDANA: &str = "Cedana, September 2026";
const SEPTEMBER: Option<Day> = Some(day(2026, 9, 1));
const RENTS: &[&str] = &["rate", "rent_rate", "hourly_cost"];

const fn lasting(
    inputs: &'static [&'static str],
    topic: &'static str,
    value: &'static str,
    source: &'static str,
) -> Reference<'static> {
    Reference {
        inputs,
        topic,
        value,
        source,
        shelf: Shelf::Lasting,
    }
}

pub static REFERENCES: &[Reference] = &[
    Reference {
        inputs: RENTS,
        topic: "Rent per GPU-hour, in US dollars",
        value: "GMI Cloud: H100 from $2.00, B200 from $4.00. Lambda: H100 $3.99. Together AI: H100 $5.49 list.",
        source: CEDANA,
        shelf: Shelf::Price {
            quoted: SEPTEMBER,
            ends: None,
        },
    },
    Reference {
        inputs: RENTS,
        topic: "A promotion",
        value: "Together AI: H100 $3.99 until 30 September 2026.",
        source: CEDANA,
        shelf: Shelf::Price {
            quoted: SEPTEMBER,
            ends: Some(day(2026, 9, 30)),
        },
    },
    Reference {
        inputs: &["hourly_cost", "monthly_cost", "annual_cost"],
        topic: "All-in cost of an owned GPU-hour, in US dollars",
        value: "Hyperscalers $1.40–1.50, enterprises $3–5.",
        source: "Cedana, a vendor's estimate",
        shelf: Shelf::Price {
            quoted: None,
            ends: None,
        },
    },
    lasting(
        &["target", "saturation"],
        "Economic utilization by workload",
        "Frontier training 50–65% (over 70% is good), fine-tuning 60–80%, tuned inference 60–75%, typical inference 30–50%, research 20–40%, mixed 40–60%.",
        MERCATUS,
    ),
    lasting(
        &["in_use", "target"],
        "Institutional clusters",
        "Bottom quartile 30–40%, median 50–60%, top quartile 70–80%.",
        MERCATUS,
    ),
    lasting(
        &["in_use"],
        "Rules of thumb",
        "Own above 75% use, or above 60% with resale; rent below 50%; do not buy for cost below 40%. Each holds only at certain prices, so trust your own break-even.",
        "Widely quoted",
    ),
    lasting(
        &["efficiency", "target", "tokens_per_second"],
        "Levers, largest first",
        "Continuous batching (30–50% more), mixing and scheduling (10–20% more), scaling ahead of demand, admission control, right-sizing.",
        MERCATUS,
    ),
    lasting(
        &["sm_active", "efficiency"],
        "SM occupancy",
        "Often 30–50% of what nvidia-smi shows; 60% is good for training. With long contexts, watch memory bandwidth.",
        MERCATUS,
    ),
    lasting(
        &["api_price"],
        "Token prices",
        "A provider at 70% utilization can charge 20–30% less than one at 40%.",
        MERCATUS,
    ),
    lasting(
        &["allocated", "busy", "in_use"],
        "Research clusters, older GPUs",
        "Philly: GPUs in use were 52% busy, and 28% across eight servers (ATC 2019). Alibaba PAI: 74% allocated, 18% busy (NSDI 2022). Acme LLM training: a median of 97–99% busy (NSDI 2024).",
        PACKET,
    ),
    lasting(
        &["slices"],
        "Sharing at Alibaba PAI",
        "It halved the GPUs needed, with heavy load in 7% of cases. Reserving and packing cut queueing by 45% (NSDI 2022).",
        PACKET,
    ),
    lasting(
        &["api_price", "price_change"],
        "API prices at fixed capability",
        "They have fallen 9 to 900 times a year.",
        "Epoch AI, at second hand, undated",
    ),
    lasting(
        &["failed_share", "wasted", "expected_gain"],
        "GPU time completed / cancelled / failed",
        "Seren 21/66/12%, Kalos 31/61/8%, Philly 32/29/39%, Helios 51/39/9%.",
        "InternLM AcmeTrace summary, CC BY 4.0, undated",
    ),
];
