use super::{Block, Section, text};

const MEANINGS: [&str; 7] = [
    "*GPU utilization,* as nvidia-smi reports it: the share of time in which anything at all runs. Here it is called busy.",
    "*SM activity:* the share of the GPU's processor cores (streaming multiprocessors) that have work.",
    "*CUDA occupancy:* how full those cores' slots for threads are.",
    "*Rental occupancy:* the share of hours that a customer or a job holds. Here it is called allocated, or in use.",
    "*Memory-bandwidth use:* the share of time spent moving data. It is often the limit when serving long prompts.",
    "*Model FLOPs utilization:* a model's useful arithmetic, over the chip's peak.",
    "*Economic utilization:* the share of paid hours that yield work worth keeping. It sets the cost of a useful hour.",
];

pub fn utilization() -> Section {
    let meanings = MEANINGS.iter().map(|meaning| text(meaning, &[])).collect();
    Section::folded(
        "“Utilization” has seven meanings".into(),
        vec![Block::List(meanings)],
    )
}
