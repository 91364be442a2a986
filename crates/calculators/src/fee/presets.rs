use formula::InputRef;
use model::Preset;

use super::Fee;

pub fn all(tool: &Fee) -> Vec<Preset> {
    let estimated = [(tool.estimated, 1.0), (tool.engineering_cost, 45_000.0)];
    let by_memory = [
        (tool.fee, 0.0),
        (tool.fee_per_gb, 25.0),
        (tool.hours, 6000.0),
    ];
    vec![
        Preset::new("50 GPUs, ten points gained", &[]),
        Preset::new("Ten times the fleet", &[(tool.cost.gpus, 500.0)]),
        Preset::new(
            "Cheap hours, a high fee",
            &[(tool.fee, 4000.0), (tool.cost.one_figure, 2.0)],
        ),
        Preset::new("Gain estimated from failures", &estimated),
        Preset::new("A scheduler frees idle hours", &tool.scheduler()),
        Preset::new("Priced by memory", &by_memory),
    ]
}

impl Fee {
    pub(super) fn scheduler(&self) -> [(InputRef, f64); 5] {
        [
            (self.estimated, 1.0),
            (self.failed_share, 0.0),
            (self.utilization, 45.0),
            (self.idle_share, 25.0),
            (self.reclaimed, 40.0),
        ]
    }
}
