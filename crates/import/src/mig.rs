//! The share of a card that a MIG profile holds. Parts are from NVIDIA's MIG user guide, "Supported GPUs".

/// Every data-centre card from the A100 on has this many, but for those below.
const USUAL_PARTS: u32 = 7;

/// Cards with fewer parts, by a word of their name.
const CARDS: &[(&str, u32)] = &[
    ("a30", 4),
    ("6000", 4),
    ("6000d", 4),
    ("5000", 2),
    ("4500", 2),
    ("thor", 2),
];
const CARDS_WITH_USUAL_PARTS: &[&str] = &["h100", "h200", "gh200", "h20", "b200", "gb200"];

/// Profiles that tell their card where nothing names it, as in Slurm and Kubernetes.
const PROFILES: &[(&str, u32)] = &[
    ("1g.6gb", 4),
    ("2g.12gb", 4),
    ("4g.24gb", 4),
    ("2g.48gb", 4),
    ("4g.96gb", 4),
    ("2g.32gb", 2),
];

/// For a profile such as `3g.40gb`, wherever it stands in `name`. The card may be named there or in `model`.
pub fn share(name: &str, model: &str) -> Option<f64> {
    let name = name.to_ascii_lowercase();
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (mark, _) = name
        .match_indices("g.")
        .find(|(at, _)| name[..*at].ends_with(is_digit) && name[at + 2..].starts_with(is_digit))?;
    let profile = &name[mark - 1..];
    let held = profile.chars().next()?.to_digit(10)?;
    let card = format!("{} {}", &name[..mark - 1], model.to_ascii_lowercase());
    Some((f64::from(held) / f64::from(parts(&card, profile))).min(1.0))
}

fn parts(card: &str, profile: &str) -> u32 {
    let words: Vec<_> = card
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .map(|word| word.trim_start_matches("rtx").trim_start_matches("pro"))
        .collect();
    if words
        .iter()
        .any(|word| CARDS_WITH_USUAL_PARTS.contains(word))
    {
        return USUAL_PARTS;
    }
    let by_card = CARDS.iter().find(|(word, _)| words.contains(word));
    let by_profile = || {
        PROFILES
            .iter()
            .find(|(known, _)| profile.starts_with(known))
    };
    by_card
        .or_else(by_profile)
        .map_or(USUAL_PARTS, |found| found.1)
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    #[derive(Deserialize)]
    struct Gpu {
        name: String,
        reported_as: Vec<String>,
        mig_parts: f64,
    }

    /// The import needs no catalogue, and knows cards that it lacks, so both list the parts.
    #[test]
    fn a_card_has_the_parts_that_the_catalogue_gives_it() {
        let mut gpus: Vec<Gpu> =
            serde_json::from_str(include_str!("../../../catalogue/gpus.json")).unwrap();
        gpus.retain(|gpu| gpu.mig_parts > 0.0);
        assert!(!gpus.is_empty());
        for gpu in gpus {
            for name in gpu.reported_as.iter().chain([&gpu.name]) {
                assert_eq!(
                    super::share("1g.10gb", name),
                    Some(1.0 / gpu.mig_parts),
                    "{name}"
                );
            }
        }
    }
}
