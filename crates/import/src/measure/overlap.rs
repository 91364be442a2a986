//! Several bills to one list of charges. A later bill may continue an earlier one, repeat it, correct it or be
//! another's, and where nothing in them says which, the user is asked.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::origin::Named;
use crate::account::Tally;
use crate::calendar::Period;
use crate::digest::digest;
use crate::doubt::{Decisions, Doubt, Kind, MATERIAL, Overlap};
use crate::records::{Bill, Charge, Job};
use crate::screen::Action;

#[derive(Default)]
pub struct Combined<'a> {
    pub charges: Vec<&'a Charge>,
    pub superseded: Tally,
    pub doubts: Vec<Doubt>,
}

/// A charge that counts so far, and where it is from.
#[derive(Clone, Copy)]
struct Kept<'a> {
    charge: &'a Charge,
    bill: &'a Bill,
    name: &'a str,
}

/// What a later bill has to do with one earlier charge.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Unrelated,
    Repeated,
    /// The same thing at the same time, with other figures.
    Restated,
}

pub fn combine<'a>(files: &[Named<'a>], decisions: &Decisions) -> Combined<'a> {
    let (mut kept, mut combined) = (Vec::<Kept>::new(), Combined::default());
    for &(name, records) in files {
        let Some(bill) = &records.bill else { continue };
        let mut later: Vec<_> = bill
            .charges
            .iter()
            .map(|charge| Kept { charge, bill, name })
            .collect();
        let relations = relate(&kept, &later);
        let way = decisions.overlap(records.file).unwrap_or_else(|| {
            let (way, other) = infer(&kept, &relations, &later);
            let doubt = other.map(|other| ask(records.file, name, other, way));
            combined.doubts.extend(doubt);
            way
        });
        let was_invoiced = kept.iter().any(|it| it.bill.invoiced == Some(true));
        if way == Overlap::Merges && was_invoiced && bill.invoiced == Some(false) {
            let relations = relate(&later, &kept);
            combined.supersede(&mut later, |at, _| relations[at] != Relation::Unrelated);
        } else {
            let dates = dates(&later);
            combined.supersede(&mut kept, |at, earlier| match way {
                Overlap::Adds => false,
                Overlap::Merges => relations[at] != Relation::Unrelated,
                Overlap::Replaces => is_within(earlier, dates),
            });
        }
        kept.extend(later);
    }
    combined.charges = kept.into_iter().map(|it| it.charge).collect();
    combined
}

/// Each file's jobs. OpenCost gives a job and a charge for each row, and the job goes when its charge is superseded.
pub fn jobs_that_count<'a>(files: &[Named<'a>], decisions: &Decisions) -> Vec<Cow<'a, [Job]>> {
    let has_both = |(_, records): &Named| !records.jobs.is_empty() && records.bill.is_some();
    let priced = Vec::from_iter(files.iter().copied().filter(has_both));
    let kept = combine(&priced, decisions).charges.into_iter();
    let kept: HashSet<*const Charge> = kept.map(std::ptr::from_ref).collect();
    let of_file = |&(_, records): &Named<'a>| match &records.bill {
        Some(bill) => {
            let rows = records.jobs.iter().zip(&bill.charges);
            let rows = rows.filter(|(_, charge)| kept.contains(&std::ptr::from_ref(*charge)));
            rows.map(|(job, _)| *job).collect()
        }
        None => Cow::Borrowed(&records.jobs[..]),
    };
    files.iter().map(of_file).collect()
}

impl Combined<'_> {
    fn supersede(&mut self, charges: &mut Vec<Kept>, goes: impl Fn(usize, &Charge) -> bool) {
        let mut position = 0;
        charges.retain(|it| {
            let is_gone = goes(position, it.charge);
            position += 1;
            if is_gone {
                self.superseded.rows += 1;
                self.superseded.money += it.charge.amount;
            }
            !is_gone
        });
    }
}

/// From the first date to the last.
fn dates(charges: &[Kept]) -> Option<Period> {
    let dates = charges.iter().filter_map(|it| it.charge.date);
    Period::covering(dates.map(|start| Period {
        start,
        end: start + 1,
    }))
}

fn is_within(charge: &Charge, dates: Option<Period>) -> bool {
    let both = charge.date.zip(dates);
    both.is_none_or(|(date, dates)| dates.holds(date))
}

/// One relation for each earlier charge. A row that one bill holds twice is matched twice.
fn relate(earlier: &[Kept], later: &[Kept]) -> Vec<Relation> {
    let Some(first) = later.first().filter(|_| !earlier.is_empty()) else {
        return vec![Relation::Unrelated; earlier.len()];
    };
    // Bills with other columns describe the same charge in other words.
    let named_alike = earlier.iter().all(|it| it.bill.shape == first.bill.shape);
    let thing = |it: &Kept| {
        let name = named_alike.then_some((it.charge.subject, &it.charge.tier));
        digest((it.charge.date, name))
    };
    let row = |it: &Kept| {
        let figures = [it.charge.gpu_hours, it.charge.amount].map(|it| (it * 1e6).round() as i64);
        (thing(it), figures)
    };
    let mut unmatched = HashMap::<_, u32>::new();
    for it in later {
        *unmatched.entry(row(it)).or_default() += 1;
    }
    let repeated = |it: &Kept| match unmatched.get_mut(&row(it)) {
        Some(count @ 1..) => {
            *count -= 1;
            Relation::Repeated
        }
        _ => Relation::Unrelated,
    };
    let mut relations: Vec<_> = earlier.iter().map(repeated).collect();
    let left = unmatched.into_iter().filter(|(_, count)| *count > 0);
    let restated: HashSet<_> = left.map(|((thing, _), _)| thing).collect();
    for (relation, it) in relations.iter_mut().zip(earlier) {
        if *relation == Relation::Unrelated && restated.contains(&thing(it)) {
            *relation = Relation::Restated;
        }
    }
    relations
}

/// The likeliest way to combine, and the name of the earlier file if that way is in doubt.
fn infer<'a>(
    earlier: &[Kept<'a>],
    relations: &[Relation],
    later: &[Kept],
) -> (Overlap, Option<&'a str>) {
    let pairs = || earlier.iter().zip(relations.iter().copied());
    let related = || {
        pairs()
            .filter(|pair| pair.1 != Relation::Unrelated)
            .map(|pair| pair.0)
    };
    let Some((other, this)) = related().next().zip(later.first()) else {
        return (Overlap::Adds, None);
    };
    let repeated = pairs().filter(|pair| pair.1 == Relation::Repeated).count();
    let is_copy = repeated == later.len() && related().all(|it| it.name == this.name);
    let (before, after) = (dates(earlier), dates(later));
    // Two exports of one ledger cover different days, and agree on every day that they share.
    let continues = before != after
        && later
            .iter()
            .filter(|it| is_within(it.charge, before))
            .count()
            == repeated
        && earlier
            .iter()
            .filter(|it| is_within(it.charge, after))
            .count()
            == repeated
        && (repeated < later.len() || after.is_some_and(|dates| dates.length() > 1));
    let is_invoice = other
        .bill
        .invoiced
        .zip(this.bill.invoiced)
        .is_some_and(|(a, b)| a != b);
    let weight = |charges: &mut dyn Iterator<Item = &Kept>| {
        charges.fold([0.0; 2], |sum, it| {
            [
                sum[0] + it.charge.amount.abs(),
                sum[1] + it.charge.gpu_hours.abs(),
            ]
        })
    };
    let (shared, all) = (
        weight(&mut related()),
        weight(&mut earlier.iter().chain(later)),
    );
    let matters = (0..2).any(|side| shared[side] > MATERIAL / 2.0 * all[side]);
    let way = match repeated > 0 || this.bill.invoiced.is_some() {
        true => Overlap::Merges,
        false => Overlap::Adds,
    };
    let is_open = matters && !is_copy && !continues && !is_invoice;
    (way, is_open.then_some(other.name))
}

/// `assumed` is how the files are combined until the user says.
pub fn ask(file: u32, name: &str, earlier: &str, assumed: Overlap) -> Doubt {
    let meanwhile = match assumed {
        Overlap::Adds => "they are added",
        Overlap::Merges => "what they share counts once, as the later file has it",
        Overlap::Replaces => "the later file replaces the earlier for that time",
    };
    let words = format!(
        "{name} covers some of the same things and time as {earlier}, and nothing in them says whether it adds or \
         replaces. For now {meanwhile}."
    );
    Doubt::new(Kind::Overlap, words)
        .or(
            "It replaces the earlier file",
            Action::Combine(file, Overlap::Replaces),
        )
        .or("Add them", Action::Combine(file, Overlap::Adds))
        .or(
            "Count shared rows once",
            Action::Combine(file, Overlap::Merges),
        )
}
