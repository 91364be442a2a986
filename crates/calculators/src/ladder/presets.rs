use model::Preset;

use super::Ladder;

pub fn all(node: &Ladder) -> Vec<Preset> {
    let tiered = [
        (node.rate, 3.0),
        (node.committed_share, 40.0),
        (node.committed_rate, 1.8),
        (node.discount, 5.0),
        (node.channel_fill, 50.0),
    ];
    let financed = [
        (node.cost.itemised, 1.0),
        (node.rate, 3.2),
        (node.billable, 75.0),
        (node.cost.capital_rate, 10.0),
        (node.cost.residual, 10.0),
        (node.life.prices.price_change, -12.0),
    ];
    vec![
        Preset::new("One node, 60% billable", &[]),
        Preset::new("The same node at a higher rate", &[(node.rate, 2.5)]),
        Preset::new("Only 40% billable", &[(node.billable, 40.0)]),
        Preset::new("Tiers, a discount and a marketplace", &tiered),
        Preset::new(
            "Seven slices a GPU",
            &[(node.slices, 7.0), (node.rate, 0.4)],
        ),
        Preset::new("A financed node, falling rates", &financed),
    ]
}
