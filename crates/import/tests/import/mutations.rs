//! No damaged file causes a panic, a hang or a figure that is not a number.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::visit::import;
use crate::{
    billing, gzip, jobs, kubernetes, logs, pbs, prometheus, saving, serving, slurm, tables,
};

const INSERTS: &[&str] = &[
    ",",
    ";",
    "|",
    "\t",
    "\n",
    "\r",
    "\"",
    "{",
    "}",
    "[",
    "]",
    ":",
    "-",
    ".",
    "/",
    " ",
    "\\",
    "é",
    "€",
    "\0",
    "0",
    "9",
    "e308",
    "99999999999999999999",
    "NaN",
    "Total",
    "%",
    "(",
    "=",
];

fn originals() -> Vec<Vec<u8>> {
    let dated_jobs =
        "job,gpus,start,end,state\na,1,13/01/2026 00:00,1 Feb 2026 10:00 PM +01:00,failed\n";
    let fixed_width = "JobID  State  Elapsed  AllocTRES \n----- ------ -------- ---------- \n1     FAILED 02:00:00 gres/gpu=1 \n";
    let texts = [
        billing::BILL,
        billing::FOCUS,
        tables::SMI,
        tables::GRAFANA,
        serving::LOG,
        dated_jobs,
        fixed_width,
    ];
    let texts = texts.into_iter().chain(prometheus::FORMS).map(Vec::from);
    texts
        .chain([
            jobs::UNRULY.into(),
            kubernetes::SCRAPE.into(),
            logs::screen("09:00:00").into(),
            logs::dmon().into(),
            pbs::log().into(),
            pbs::QSTAT.into(),
            pbs::QSTAT_JSON.into(),
            slurm::LATER_JSON.into(),
            slurm::SREPORT.into(),
            saving::workbook(),
            gzip(tables::SMI.as_bytes()),
        ])
        .collect()
}

fn damage(bytes: &mut Vec<u8>, (kind, at, length, insert): (u8, Index, usize, &str)) {
    let start = at.index(bytes.len() + 1);
    let end = bytes.len().min(start + length);
    let (replaced, with) = match kind {
        0 => (start..bytes.len(), Vec::new()),
        1 | 2 => (start..end, Vec::new()),
        3 => (start..start, bytes[start..end].to_vec()),
        4 | 5 => (start..bytes.len().min(start + 1), insert.into()),
        _ => (start..start, insert.into()),
    };
    bytes.splice(replaced, with);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_ends_in_a_state_with_finite_figures(
        originals in Just(originals()),
        damages in prop::collection::vec((0..9u8, any::<Index>(), 1..24usize, select(INSERTS)), 1..4),
    ) {
        for mut bytes in originals {
            damages.iter().for_each(|&each| damage(&mut bytes, each));
            let mut visit = import(&bytes);
            if visit.screen.stage.hook() == "asking" {
                visit = visit.answer(&[]);
            }
            let file = String::from_utf8_lossy(&bytes);
            prop_assert!(visit.screen.stage.hook() != "done" || !visit.measures().is_empty(), "{file}");
            let screen = format!("{:?}", visit.screen.details);
            prop_assert!(!screen.contains("Some(NaN)") && !screen.contains("Some(inf)"), "{file}");
            prop_assert!(visit.measures().iter().all(|(_, value)| value.is_finite()), "{file}");
        }
    }
}
