//! Which of owning, reserving and renting costs least, and at what use.

use formula::{Evaluation, Text, text};
use model::analysis::flips::{Flips, flips};
use model::report::percent;

use super::Fleet;

impl Fleet {
    pub(super) fn reserving_wins(&self, now: &Evaluation) -> bool {
        let on_demand = now.value(self.on_demand_cost);
        now.get(self.reserved_cost)
            .is_some_and(|reserved| reserved < on_demand)
    }

    pub(super) fn flips_along_use(&self, now: &Evaluation) -> Flips {
        flips(now, self.in_use, self.own_saving)
    }

    pub(crate) fn where_owning_wins(&self, now: &Evaluation) -> Text {
        let Flips { starts_yes, points } = self.flips_along_use(now);
        match (starts_yes, &points[..]) {
            (true, []) => "at any level of use".into(),
            (false, []) => "at no level of use".into(),
            (true, [end, ..]) => text!("only below *{}* use", percent(*end)),
            (false, [start]) => text!("above *{}* use", percent(*start)),
            (false, [start, end, ..]) => text!(
                "only between *{}* and *{}* use",
                percent(*start),
                percent(*end)
            ),
        }
    }
}
