use model::Preset;

use super::Fleet;

pub fn all(fleet: &Fleet) -> Vec<Preset> {
    let [offer, at_two] = [(fleet.reserved_offer, 1.0), (fleet.reserved_rate, 2.0)];
    let falling = [
        (fleet.cost.itemised, 1.0),
        (fleet.life.prices.price_change, -25.0),
    ];
    vec![
        Preset::new("100 GPUs, 70% in use", &[]),
        Preset::new(
            "Half idle, aiming at 70%",
            &[(fleet.in_use, 50.0), (fleet.target, 70.0)],
        ),
        Preset::new("Every idle hour sold", &[(fleet.resale_fill, 100.0)]),
        Preset::new(
            "A cheap reserved offer",
            &[offer, at_two, (fleet.in_use, 90.0)],
        ),
        Preset::new(
            "Owning wins only in a band",
            &[offer, at_two, (fleet.resale_fill, 80.0)],
        ),
        Preset::new("Pays today, not over its life", &falling),
    ]
}
