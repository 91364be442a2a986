//! Hours in use are those that a renter would pay for: time allocated, and never time busy.

use formula::text;
use model::measures::{GpuShares, Measures, Provenance};
use model::pairing::Pairing;

use super::Fleet;

pub fn pair(fleet: &Fleet, measures: &Measures, pairing: &mut Pairing) {
    let knows_size = pairing.set_gpus(fleet.cost.gpus, measures);
    if let Some(gpus) = &measures.gpus {
        pairing.set(fleet.in_use, gpus.allocated, "time allocated", &gpus.from);
    }
    if let Some(jobs) = &measures.jobs {
        if !pairing.changes(fleet.in_use) {
            let paid_hours = knows_size.then(|| pairing.value(fleet.paid_hours));
            let share = pairing.job_share(jobs, paid_hours);
            pairing.set(fleet.in_use, share, "job hours over paid hours", &jobs.from);
        }
        pairing.set(
            fleet.wasted,
            jobs.failed_share,
            "hours in failed jobs",
            &jobs.from,
        );
    }
    if let Some(gpus) = &measures.gpus {
        if !pairing.changes(fleet.in_use) {
            pair_duty(fleet, gpus, pairing);
        }
        let busy = gpus.busy.filter(|_| pairing.changes(fleet.in_use));
        let efficiency = busy.map(|busy| 100.0 * busy / pairing.value(fleet.in_use));
        let efficiency = efficiency
            .filter(|it| it.is_finite())
            .map(|it| it.min(100.0));
        pairing.set(
            fleet.efficiency,
            efficiency,
            "busy over hours in use",
            &gpus.from,
        );
    }
    pairing.set_rate_paid(fleet.rent_rate, measures);
    pairing.measurable = vec![
        fleet.cost.gpus,
        fleet.in_use,
        fleet.wasted,
        fleet.efficiency,
        fleet.rent_rate,
    ];
    pairing.rests_on(&fleet.cost, &[fleet.rent_rate]);
}

fn pair_duty(fleet: &Fleet, gpus: &GpuShares, pairing: &mut Pairing) {
    let origin = Provenance {
        account: format!("{}; a lower bound", gpus.from.account),
        ..gpus.from.clone()
    };
    if pairing.set(
        fleet.in_use,
        gpus.duty,
        "time in use, a lower bound",
        &origin,
    ) {
        pairing.warn(text!(
            "The files do not say when GPUs were held, only when they worked. A renter also pays \
             for quiet hours, so the true share is at least this."
        ));
    }
}
