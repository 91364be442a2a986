//! What picking a GPU from the catalogue fills in a cost.

use formula::InputRef;

use super::Cost;
use crate::catalogue::Gpu;
use crate::choice::{Choice, Fill, Options, Picked};
use crate::scenario::Source;

impl Cost {
    /// The choice of GPU. `more` gives what else it fills in this calculator.
    pub fn gpu_choice(
        self,
        beside: InputRef,
        more: impl Fn(&Gpu, &Picked) -> Fill + Send + Sync + 'static,
    ) -> Choice {
        let fill = move |picked: &Picked| {
            let Some(gpu) = picked.gpu() else {
                return Vec::new();
            };
            let mut fills = vec![
                Fill::listed(self.price_per_gpu, &gpu.price),
                Fill::listed(self.kw_per_gpu, &gpu.kw),
                more(gpu, picked),
            ];
            // Its price counts only in an itemised cost, but must not set aside the user's own.
            let scenario = picked.scenario;
            if scenario[self.one_figure].source == Source::Example
                && scenario[self.itemised].value == 0.0
                && scenario.per_dollar().is_some()
            {
                fills.push(Fill::stated(self.itemised, 1.0, "The choice of GPU"));
            }
            fills
        };
        Choice {
            id: "gpu",
            label: "GPU",
            options: Options::Gpus,
            default: None,
            beside,
            fill: Box::new(fill),
        }
    }
}
