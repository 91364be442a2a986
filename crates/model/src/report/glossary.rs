use formula::text;

use super::{Block, Section};

pub fn utilization() -> Section {
    let meanings = vec![
        text!(
            "*GPU utilization,* as nvidia-smi reports it: the share of time in which anything at all runs. Here it is called busy."
        ),
        text!(
            "*SM activity:* the share of the GPU's processor cores (streaming multiprocessors) that have work."
        ),
        text!("*CUDA occupancy:* how full those cores' slots for threads are."),
        text!(
            "*Rental occupancy:* the share of hours that a customer or a job holds. Here it is called allocated, or in use."
        ),
        text!(
            "*Memory-bandwidth use:* the share of time spent moving data. It is often the limit when serving long prompts."
        ),
        text!("*Model FLOPs utilization:* a model's useful arithmetic, over the chip's peak."),
        text!(
            "*Economic utilization:* the share of paid hours that yield work worth keeping. It sets the cost of a useful hour."
        ),
    ];
    Section::folded(
        "“Utilization” has seven meanings".into(),
        vec![Block::List(meanings)],
    )
}
