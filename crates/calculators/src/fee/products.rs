//! Kinds of tool, as starting points for a vendor's embed.

use formula::InputRef;

use super::Fee;

pub struct Product {
    /// What it does.
    pub name: &'static str,
    pub values: Vec<(InputRef, f64)>,
    /// What the vendor states, and the prospect cannot change.
    pub claims: Vec<InputRef>,
    /// What has nothing to do with it.
    pub beside_the_point: Vec<InputRef>,
}

impl Fee {
    pub fn products(&self) -> [Product; 3] {
        let failures = super::FEE.1.model[self.failed_share].default;
        [
            Product {
                name: "Frees idle GPUs",
                values: self.scheduler().into(),
                claims: vec![self.fee, self.reclaimed],
                beside_the_point: vec![self.failed_share],
            },
            Product {
                name: "Rescues failed jobs",
                values: vec![
                    (self.estimated, 1.0),
                    (self.failed_share, failures),
                    (self.idle_share, 0.0),
                    (self.reclaimed, 0.0),
                ],
                claims: vec![self.fee, self.eligible],
                beside_the_point: Vec::new(),
            },
            Product {
                name: "Gives a gain that I can state",
                values: vec![(self.estimated, 0.0)],
                claims: vec![self.fee, self.expected_gain],
                beside_the_point: Vec::new(),
            },
        ]
    }
}
