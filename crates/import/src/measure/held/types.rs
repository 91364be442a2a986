//! The GPUs that readings saw, counted by the types that a scheduler names: its `h100` is their `NVIDIA H100 80GB HBM3`.

use std::collections::{BTreeMap, BTreeSet};

use charges::Held;

/// Nothing, unless each type held is some model and no model is two types. A model that no job held keeps its name.
pub fn counts(held: &[Held], by_model: &BTreeMap<String, usize>) -> Option<Vec<(String, f64)>> {
    let types: BTreeSet<_> = held.iter().map(|it| it.gpu_type.as_str()).collect();
    let mut counts = BTreeMap::<&str, f64>::new();
    for (model, &count) in by_model {
        let mut matching = types.iter().filter(|gpu_type| names(gpu_type, model));
        let name = matching.next().copied().unwrap_or(model);
        if matching.next().is_some() {
            return None;
        }
        *counts.entry(name).or_default() += count as f64;
    }
    let are_all_found = types.iter().all(|name| counts.contains_key(name));
    let owned = counts.into_iter().map(|(name, count)| (name.into(), count));
    are_all_found.then(|| owned.collect())
}

/// Whether each word of the type is a word of the model, or two run together, as in `rtx4090`.
fn names(gpu_type: &str, model: &str) -> bool {
    let (wanted, known) = (words(gpu_type), words(model));
    let is_known =
        |word: &String| known.contains(word) || known.windows(2).any(|pair| pair.concat() == *word);
    !wanted.is_empty() && wanted.iter().all(is_known)
}

fn words(name: &str) -> Vec<String> {
    let parts = name.split(|letter: char| !letter.is_alphanumeric());
    parts
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
