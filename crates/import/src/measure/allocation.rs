//! Whether a GPU with no workload label is free, or whether nothing is known. It is free only on a host that would
//! have named a workload.

use std::collections::{BTreeMap, HashSet};

use super::cards::series_of_gpus;
use super::origin::Named;
use super::timeline::Use;
use crate::doubt::{Doubt, Kind, MATERIAL, Unlabelled};
use crate::records::{Holder, Series};
use crate::screen::Action;

const HOSTS_NAMED: usize = 3;

pub struct Allocation<'a> {
    any_workload: bool,
    /// By the position of the file, since another exporter on the same host may name no workloads.
    labelled_hosts: HashSet<(usize, &'a str)>,
    /// The series on those hosts. They are as free in another export, in which the host happens to be idle.
    labelled_series: HashSet<u64>,
    decided: Option<Unlabelled>,
}

impl<'a> Allocation<'a> {
    pub fn of(files: &[Named<'a>], decided: Option<Unlabelled>) -> Self {
        let all = || {
            let numbered = files.iter().enumerate();
            numbered
                .flat_map(|(file, (_, records))| series_of_gpus(records).map(move |it| (file, it)))
        };
        let labelled_hosts: HashSet<_> = all()
            .filter(|(_, series)| series.holder != Holder::Unsaid)
            .map(|(file, series)| (file, series.subject.host.as_str()))
            .collect();
        let labelled_series = all()
            .filter(|(file, series)| labelled_hosts.contains(&(*file, &series.subject.host)))
            .map(|(_, series)| series.key)
            .collect();
        Self {
            any_workload: all().any(|(_, series)| series.holder == Holder::Workload),
            labelled_hosts,
            labelled_series,
            decided,
        }
    }

    pub fn is_held(&self, file: usize, series: &Series) -> Option<bool> {
        let is_labelled = self.labelled_hosts.contains(&(file, &series.subject.host))
            || self.labelled_series.contains(&series.key);
        match self.decided {
            _ if !self.any_workload => None,
            _ if is_labelled => Some(series.holder == Holder::Workload),
            Some(Unlabelled::Allocated) => Some(true),
            Some(Unlabelled::Unallocated) => Some(false),
            Some(Unlabelled::Unknown) | None => None,
        }
    }

    pub fn doubt(&self, total: &Use, by_host: &BTreeMap<String, Use>) -> Option<Doubt> {
        let unknown = 1.0 - total.allocated.time / total.observed;
        if !self.any_workload || self.decided.is_some() || unknown <= MATERIAL {
            return None;
        }
        let mut hosts: Vec<_> = by_host
            .iter()
            .filter(|(_, used)| used.allocated.time < used.observed)
            .map(|(host, _)| {
                if host.is_empty() {
                    "one with no name"
                } else {
                    host
                }
            })
            .collect();
        if hosts.len() > HOSTS_NAMED {
            hosts.truncate(HOSTS_NAMED);
            hosts.push("and more");
        }
        let words = format!(
            "Some hosts never name a workload ({}), so allocation is unknown for {:.0}% of the GPU time. The share \
             allocated is that of the other hosts.",
            hosts.join(", "),
            100.0 * unknown
        );
        let doubt = Doubt::new(Kind::Unlabelled, words)
            .or(
                "Leave as unknown",
                Action::CountUnlabelled(Unlabelled::Unknown),
            )
            .or(
                "Count as allocated",
                Action::CountUnlabelled(Unlabelled::Allocated),
            )
            .or(
                "Count as free",
                Action::CountUnlabelled(Unlabelled::Unallocated),
            );
        Some(doubt)
    }
}
