use model::Preset;

use super::Inference;

pub fn all(server: &Inference) -> Vec<Preset> {
    let steady = [(server.duty, 100.0), (server.saturation, 25.0)];
    let long_prompts = [
        (server.api_price, 10.0),
        (server.input_ratio, 15.0),
        (server.input_price, 2.0),
        (server.cached, 87.0),
        (server.cached_price, 0.1),
    ];
    let faster = [
        (server.by_volume, 1.0),
        (server.tokens_per_second, 12_000.0),
    ];
    vec![
        Preset::new("An office-hours server", &[]),
        Preset::new("Steady traffic, a quarter full", &steady),
        Preset::new("Against a cheap endpoint", &[(server.api_price, 0.6)]),
        Preset::new("Batch work at night", &[(server.batch_hours, 4.0)]),
        Preset::new("Long prompts, mostly cached", &long_prompts),
        Preset::new("A faster server, the same demand", &faster),
    ]
}
