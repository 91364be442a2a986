//! What a charge's description suggests that it is. The user confirms it.

/// Instance types and their GPUs, where that is not one. The first match counts.
#[rustfmt::skip]
const SIZES: &[(&str, f64)] = &[
    ("g3.8x", 2.0), ("g3.16x", 4.0), ("g4dn.12x", 4.0), ("g4dn.metal", 8.0), ("g4ad.8x", 2.0), ("g4ad.16x", 4.0),
    ("g5.12x", 4.0), ("g5.24x", 4.0), ("g5g.16x", 2.0), ("g5g.metal", 2.0), ("g6.12x", 4.0), ("g6.24x", 4.0),
    ("g6e.12x", 4.0), ("g6e.24x", 4.0), ("p2.8x", 8.0), ("p2.16x", 16.0), ("p3.8x", 4.0), ("p3.16x", 8.0),
    ("p3dn.", 8.0), ("p4d.", 8.0), ("p4de.", 8.0),
    ("nd96", 8.0), ("nd40", 8.0), ("nc96ads", 4.0), ("nc48ads", 2.0), ("nc80adis", 2.0), ("nc64as", 4.0),
    ("nc24ads", 1.0), ("nc24", 4.0), ("nc12", 2.0),
];
/// For AWS families that are not listed, by the size alone.
const AWS_SIZES: [(&str, f64); 3] = [("48x", 8.0), ("24x", 4.0), ("12x", 2.0)];
/// Clouds list these under an instance's name, for the same hours.
const SURCHARGES: [&str; 5] = [
    "emr",
    "elasticmapreduce",
    "licens",
    "commitment v",
    "ebsoptimized",
];
const UNRELATED: [&str; 2] = ["mbps", "marketplace"];
#[rustfmt::skip]
const OTHER_SERVICES: [&str; 11] = [
    "gateway", "balancer", "firewall", "endpoint", "vpn", "sql", "database", "cluster", "cpu", "vcore", "instance core",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Other,
    /// Part of what the GPUs cost, with no GPU-hours of its own.
    Surcharge,
    Gpus(f64),
}

#[rustfmt::skip]
pub const OPTIONS: &[(Content, &str, &str)] = &[
    (Content::Other, "0", "Not a GPU"), (Content::Surcharge, "surcharge", "Adds to the GPUs' cost, with no hours"),
    (Content::Gpus(0.125), "0.125", "An eighth of a GPU"), (Content::Gpus(0.25), "0.25", "A quarter of a GPU"),
    (Content::Gpus(0.5), "0.5", "Half a GPU"), (Content::Gpus(1.0), "1", "1 GPU"), (Content::Gpus(2.0), "2", "2 GPUs"),
    (Content::Gpus(4.0), "4", "4 GPUs"), (Content::Gpus(8.0), "8", "8 GPUs"), (Content::Gpus(16.0), "16", "16 GPUs"),
];

/// `stated` is the number of GPUs that the bill itself gives for the charge.
pub fn propose(description: &str, stated: Option<f64>) -> Content {
    let text = description.to_lowercase();
    let words = || text.split(|letter: char| !letter.is_alphanumeric() && !".-".contains(letter));
    let named = words().find_map(gpus_of_instance);
    let says_gpu = words().any(|word| word.starts_with("gpu") || word.starts_with("nvidia"));
    let says = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    match stated.or(named).or(says_gpu.then_some(1.0)) {
        Some(_) if says(&UNRELATED) => Content::Other,
        Some(_) if says(&SURCHARGES) => Content::Surcharge,
        Some(gpus) => Content::Gpus(gpus),
        None => Content::Other,
    }
}

/// Whether the description names a machine or a service that is known to have no GPU.
pub fn is_no_gpu(description: &str) -> bool {
    let text = description.to_lowercase();
    let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '.');
    let is_azure_version = |word: &str| matches!(word.as_bytes(), [b'v', b'2'..=b'9']);
    let is_aws_size = |word: &str| {
        let size = word.rsplit_once('.').map_or("", |(_, size)| size);
        size.ends_with("large") || ["metal", "medium", "small", "micro", "nano"].contains(&size)
    };
    let mut marks = UNRELATED.iter().chain(&OTHER_SERVICES);
    marks.any(|mark| text.contains(mark)) || words.any(|it| is_aws_size(it) || is_azure_version(it))
}

/// Google Cloud bills the cores and memory of a GPU machine apart, and the user may want to add them.
pub fn is_beside_gpus(description: &str) -> bool {
    let text = description.to_lowercase();
    let mut families = ["a2", "a3", "a3plus", "a3ultra", "a4", "g2", "g4"].into_iter();
    families.any(|family| text.contains(&format!("{family} instance ")))
}

/// AWS's g and p families, such as `g7e.48xlarge`, and Azure's N families, such as `NC24s`.
fn gpus_of_instance(word: &str) -> Option<f64> {
    let word = word.strip_prefix("ml.").unwrap_or(word);
    let is_of = |families: &[&str]| {
        let mut numbers = families
            .iter()
            .filter_map(|family| word.strip_prefix(family));
        numbers.any(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
    };
    let size = word.split_once('.').map(|(_, size)| size);
    let aws_size = size.filter(|size| {
        is_of(&["g", "gr", "p"]) && (size.contains("large") || size.starts_with("metal"))
    });
    if aws_size.is_none() && !is_of(&["nc", "ncc", "nd", "nv", "ng"]) {
        return None;
    }
    let starting = |text: &str, table: &[(&str, f64)]| {
        let found = table.iter().find(|(start, _)| text.starts_with(start));
        found.map(|(_, gpus)| *gpus)
    };
    let by_size = aws_size.and_then(|size| starting(size, &AWS_SIZES));
    Some(starting(word, SIZES).or(by_size).unwrap_or(1.0))
}
