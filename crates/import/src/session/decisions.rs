//! What the user decides about the files together, and when such a decision lapses.

use super::{Session, Upload};
use crate::calendar::Period;
use crate::doubt::{Decisions, Topic};

impl Session {
    /// Each usable file with each of its topics.
    pub(super) fn topics(&self) -> Vec<(u32, Topic)> {
        let usable = self
            .files()
            .filter_map(|file| Some((file.id, file.outcome.as_ref().ok()?)));
        usable
            .flat_map(|(id, records)| records.topics().map(move |topic| (id, topic)))
            .collect()
    }

    /// What was decided for some files does not hold for others.
    pub(super) fn reopen_changed_topics(&mut self, before: &[(u32, Topic)]) {
        let after = self.topics();
        let gone: Vec<_> = before.iter().filter(|it| !after.contains(it)).collect();
        let new = after.iter().filter(|it| !before.contains(it));
        for &(_, topic) in new.chain(gone.iter().copied()) {
            self.set_period(topic, None);
        }
        let decisions = &mut self.kept.decisions;
        for (_, topic) in gone {
            let keeps = |file: u32| !before.contains(&(file, *topic));
            decisions.overlaps.retain(|(file, _)| keeps(*file));
        }
        if after.iter().all(|(_, topic)| *topic != Topic::Readings) {
            decisions.unlabelled = None;
        }
    }

    /// Readers leave out what is outside the period, so the topic's files are read again.
    fn set_period(&mut self, topic: Topic, period: Option<Period>) {
        let decisions = &mut self.kept.decisions;
        decisions.accepted_periods.retain(|other| *other != topic);
        self.measures = None;
        if decisions.period(topic) == period {
            return;
        }
        decisions.periods.retain(|(other, _)| *other != topic);
        decisions
            .periods
            .extend(period.map(|period| (topic, period)));
        for (id, _) in self.topics().into_iter().filter(|it| it.1 == topic) {
            self.forget(id);
        }
    }

    /// A period that would leave a file with nothing is refused.
    pub(super) fn try_period(
        &mut self,
        topic: Topic,
        period: Option<Period>,
        uploads: &[impl Upload],
    ) {
        let (before, earlier) = (self.topics(), self.kept.decisions.period(topic));
        self.set_period(topic, period);
        self.read_the_rest(uploads);
        if self.topics() != before {
            self.set_period(topic, earlier);
            for (id, _) in before.into_iter().filter(|it| it.1 == topic) {
                self.forget(id);
            }
            self.refused_period = Some(topic);
        }
    }

    pub(super) fn decide(&mut self, change: impl FnOnce(&mut Decisions)) {
        change(&mut self.kept.decisions);
        self.measures = None;
    }

    pub(super) fn reopen(&mut self) {
        self.decide(|decisions| {
            *decisions = Decisions {
                periods: std::mem::take(&mut decisions.periods),
                ..Decisions::default()
            }
        });
        for file in &mut self.kept.files {
            file.accepted.clear();
            if !std::mem::take(&mut file.amendments).is_empty() {
                self.readings.remove(&file.id);
            }
        }
    }
}
