//! Jobs that reach beyond the window that they were listed for.

use crate::pairing::holds;
use crate::visit::{Visit, import};
use crate::{START, UTIL, matrix, series};

/// In hours since the start of January.
type Window = std::ops::Range<i64>;
const JANUARY: Window = 0..744;
const FEBRUARY: Window = 744..1416;

/// A job of 40 hours on one GPU starts every two hours, so 20 GPUs are held at every moment.
pub fn listed(window: Window, is_cut: bool) -> String {
    let spans = (-50..1500).map(|id| (id + 50, 2 * id + 1, 2 * id + 41));
    let rows = spans
        .filter(|(_, start, end)| *start < window.end && *end > window.start)
        .map(|(id, start, end)| {
            let hours = match is_cut {
                true => [start.max(window.start), end.min(window.end)],
                false => [start, end],
            };
            let [start, end] = hours.map(|hour| START + 3600 * hour);
            format!("{id}|lab|COMPLETED|{start}|{end}|gres/gpu=1\n")
        });
    format!(
        "JobID|Account|State|Start|End|AllocTRES\n{}",
        rows.collect::<String>()
    )
}

#[track_caller]
fn is_half_used(visit: Visit) -> Visit {
    let visit = visit.set("fleet_size", "40");
    holds(&visit.applied("fleet"), &[("in_use", 50.0)]);
    visit
}

#[test]
fn the_thin_ends_of_a_list_are_unknown_and_not_idle() {
    let (a_week, from_noon_to_noon) = (96..264, 108..276);
    for window in [JANUARY, a_week, from_noon_to_noon] {
        let visit = is_half_used(import(listed(window.clone(), false)));
        visit.warns("period");
        is_half_used(visit.choose("Use")).is_quiet();
        is_half_used(import(listed(window, true))).is_quiet();
    }
    let visit = import(listed(JANUARY, false));
    assert_eq!(visit.screen.periods[0].label, "Jobs: 1 to 31 Jan 2026");
}

#[test]
fn the_period_that_is_offered_holds_every_list() {
    let visit = import(listed(JANUARY, false)).and(listed(FEBRUARY, false));
    let visit = is_half_used(visit.choose("Use 1 Jan 2026 to 28 Feb 2026"));
    visit.gives(&[("job_gpu_hours", 20.0 * 1416.0)]);

    let april = 2160..2880;
    let apart = import(listed(JANUARY, false)).and(listed(april, false));
    is_half_used(apart.choose("Leave it out")).is_quiet();
}

#[test]
fn jobs_and_readings_of_different_periods_say_so() {
    let readings = matrix(&[series(UTIL, "UUID=a", JANUARY.map(|hour| (60 * hour, 50)))]);
    let together = |window| import(&readings).and(listed(window, true));
    assert!(!together(JANUARY).words().contains("different periods"));
    let visit = together(FEBRUARY);
    visit.says("the jobs cover different periods: 1 to 31 Jan 2026 against 1 to 28 Feb 2026");
    assert!(visit.doubts_in("fee").contains("different periods"));
}
