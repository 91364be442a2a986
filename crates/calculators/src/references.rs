//! Published figures. Each calculator says which of its inputs they inform.

use model::reference::{Day, PriceDates, Reference, day};

const MERCATUS: &str = "Mercatus, a vendor's estimate, May 2026";
const PACKET: &str = "packet.ai's guide, October 2026";
const CEDANA: &str = "Cedana, September 2026";
const SEPTEMBER: Option<Day> = Some(day(2026, 9, 1));

pub static RENTS: Reference = Reference {
    topic: "Rent per GPU-hour, in US dollars",
    value: "GMI Cloud: H100 from $2.00, B200 from $4.00. Lambda: H100 $3.99. Together AI: H100 \
        $5.49 list.",
    source: CEDANA,
    price: Some(PriceDates {
        quoted: SEPTEMBER,
        ends: None,
    }),
};

pub static PROMOTION: Reference = Reference {
    topic: "A promotion",
    value: "Together AI: H100 $3.99 until 30 September 2026.",
    source: CEDANA,
    price: Some(PriceDates {
        quoted: SEPTEMBER,
        ends: Some(day(2026, 9, 30)),
    }),
};

pub static OWNED_HOUR: Reference = Reference {
    topic: "All-in cost of an owned GPU-hour, in US dollars",
    value: "Hyperscalers $1.40–1.50, enterprises $3–5.",
    source: "Cedana, a vendor's estimate",
    price: Some(PriceDates {
        quoted: None,
        ends: None,
    }),
};

pub static BY_WORKLOAD: Reference = Reference {
    topic: "Economic utilization by workload",
    value: "Frontier training 50–65% (over 70% is good), fine-tuning 60–80%, tuned inference \
        60–75%, typical inference 30–50%, research 20–40%, mixed 40–60%.",
    source: MERCATUS,
    price: None,
};

pub static INSTITUTIONS: Reference = Reference {
    topic: "Institutional clusters",
    value: "Bottom quartile 30–40%, median 50–60%, top quartile 70–80%.",
    source: MERCATUS,
    price: None,
};

pub static RULES_OF_THUMB: Reference = Reference {
    topic: "Rules of thumb",
    value: "Own above 75% use, or above 60% with resale; rent below 50%; do not buy for cost \
        below 40%. Each holds only at certain prices, so trust your own break-even.",
    source: "Widely quoted",
    price: None,
};

pub static LEVERS: Reference = Reference {
    topic: "Levers, largest first",
    value: "Continuous batching (30–50% more), mixing and scheduling (10–20% more), scaling \
        ahead of demand, admission control, right-sizing.",
    source: MERCATUS,
    price: None,
};

pub static SM_OCCUPANCY: Reference = Reference {
    topic: "SM occupancy",
    value: "Often 30–50% of what nvidia-smi shows; 60% is good for training. With long \
        contexts, watch memory bandwidth.",
    source: MERCATUS,
    price: None,
};

pub static TOKEN_PRICES: Reference = Reference {
    topic: "Token prices",
    value: "A provider at 70% utilization can charge 20–30% less than one at 40%.",
    source: MERCATUS,
    price: None,
};

pub static RESEARCH_CLUSTERS: Reference = Reference {
    topic: "Research clusters, older GPUs",
    value: "Philly: GPUs in use were 52% busy, and 28% across eight servers (ATC 2019). Alibaba \
        PAI: 74% allocated, 18% busy (NSDI 2022). Acme LLM training: a median of 97–99% busy \
        (NSDI 2024).",
    source: PACKET,
    price: None,
};

pub static SHARING: Reference = Reference {
    topic: "Sharing at Alibaba PAI",
    value: "It halved the GPUs needed, with heavy load in 7% of cases. Reserving and packing \
        cut queueing by 45% (NSDI 2022).",
    source: PACKET,
    price: None,
};

pub static API_PRICE_FALL: Reference = Reference {
    topic: "API prices at fixed capability",
    value: "They have fallen 9 to 900 times a year.",
    source: "Epoch AI, at second hand, undated",
    price: None,
};

pub static JOB_ENDINGS: Reference = Reference {
    topic: "GPU time completed / cancelled / failed",
    value: "Seren 21/66/12%, Kalos 31/61/8%, Philly 32/29/39%, Helios 51/39/9%.",
    source: "InternLM AcmeTrace summary, CC BY 4.0, undated",
    price: None,
};
