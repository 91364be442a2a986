//! Which measure goes into which input. The wrong pairing reverses verdicts, so each is made in one place.

use super::calendar::HOURS_A_MONTH;
use super::measure::{Billing, JobHours, Measures, Origin};
use super::settings::Settings;
use gpu_breakeven::formula::Unit::{Count, Percent};
use gpu_breakeven::report::{Text, figure, messages, text};
use gpu_breakeven::scenario::{Currency, Scenario, Source};

const HOURS_A_WEEK: f64 = 168.0;
/// A month of 31 days can bill this much of a mean month's hours.
const LONG_MONTH: f64 = 744.0 / HOURS_A_MONTH + 1e-9;

pub struct Change {
    pub input: usize,
    pub value: f64,
    /// The measure, in a few words.
    pub from: &'static str,
    /// `None` for a value that the user typed.
    pub origin: Option<String>,
}

pub struct Pairing {
    pub after: Scenario,
    pub changes: Vec<Change>,
    /// The inputs that other files could have measured.
    pub unmeasured: Vec<usize>,
    pub warnings: Vec<Text>,
}

pub fn pair(scenario: &Scenario, measures: &Measures, settings: &Settings) -> Pairing {
    let pairing = Pairing {
        after: scenario.clone(),
        changes: Vec::new(),
        unmeasured: Vec::new(),
        warnings: Vec::new(),
    };
    let mut pairer = Pairer {
        measures,
        settings,
        pairing,
    };
    let measurable: &[&str] = match scenario.calculator.about.id {
        "ladder" => pairer.ladder(),
        "fleet" => pairer.fleet(),
        "fee" => pairer.fee(),
        "inference" => pairer.inference(),
        _ => &[],
    };
    let mut pairing = pairer.pairing;
    let inputs = measurable.iter().filter_map(|id| scenario.index(id));
    pairing.unmeasured = inputs
        .filter(|&input| pairing.changes.iter().all(|change| change.input != input))
        .collect();
    pairing
}

struct Pairer<'a> {
    measures: &'a Measures,
    settings: &'a Settings<'a>,
    pairing: Pairing,
}

impl Pairer<'_> {
    fn value(&self, id: &str) -> f64 {
        self.pairing.after.evaluate().number(id)
    }

    fn warn(&mut self, warning: Text) {
        if !self.pairing.warnings.contains(&warning) {
            self.pairing.warnings.push(warning);
        }
    }

    fn edit(&mut self, id: &str, value: f64, from: &'static str, origin: Option<String>) -> bool {
        let after = &mut self.pairing.after;
        let Some(input) = after.index(id) else {
            return false;
        };
        // A mean of readings at full scale can round to just above it.
        let most = after.inputs()[input].max;
        let value = if value > most && value < most * (1.0 + 1e-9) {
            most
        } else {
            value
        };
        if let Err((refused, fault)) = after.edit(input, value, Source::Typed) {
            let (declared, refused) = (&after.inputs()[input], &after.inputs()[refused]);
            let parts = [
                declared.label.into(),
                figure(value, declared.unit),
                refused.label.into(),
            ];
            self.warn(
                text("“{}” would be {}, so it is not changed. “{}”: ", &parts)
                    .and(messages::fault(refused, fault)),
            );
            return false;
        }
        self.pairing.changes.push(Change {
            input,
            value,
            from,
            origin,
        });
        true
    }

    /// Whether there was a value, and the input took it.
    fn set(&mut self, id: &str, value: Option<f64>, from: &'static str, origin: &Origin) -> bool {
        let taken = value.is_some_and(|value| {
            value.is_finite() && self.edit(id, value, from, Some(origin.words()))
        });
        if taken
            && origin
                .hours()
                .is_some_and(|hours| hours < HOURS_A_WEEK * 0.99)
        {
            let words = "{} covers less than a week. Use differs by hour and by day, so scaling it up may mislead.";
            self.warn(text(words, &[origin.files.as_str().into()]));
        }
        if taken && origin.missing_hours > 0.0 {
            let words = "There is no data for {} days within the period of {}. They are left out as unknown, not counted as idle.";
            self.warn(text(
                words,
                &[
                    figure((origin.missing_hours / 24.0).round(), Count),
                    origin.files.as_str().into(),
                ],
            ));
        }
        taken
    }

    /// Whether the fleet's size is known.
    fn gpus(&mut self) -> bool {
        match (&self.measures.gpus, self.settings.number("fleet_size")) {
            (Some(gpus), _) => self.set("gpus", Some(gpus.count as f64), "GPUs seen", &gpus.origin),
            (None, Some(size)) => self.edit("gpus", size, "as you typed", None),
            (None, None) => false,
        }
    }

    fn adopt_currency(&mut self, bill: &Billing) {
        let before = self.pairing.after.currency.clone();
        if let Some(currency) = bill
            .currency
            .as_deref()
            .and_then(Currency::parse)
            .filter(|theirs| *theirs != before)
        {
            let words = "The currency becomes {}, as in the file. Amounts that are now in {} are not converted: check them.";
            self.warn(text(words, &[currency.code().into(), before.code().into()]));
            self.pairing.after.currency = currency;
        }
    }

    fn rate_paid(&mut self, id: &str) -> bool {
        let Some(bill) = &self.measures.costs else {
            return false;
        };
        let taken = self.set(
            id,
            bill.total.rate(),
            "the rate that you paid",
            &bill.origin,
        );
        if taken {
            self.adopt_currency(bill);
        }
        taken
    }

    fn ladder(&mut self) -> &'static [&'static str] {
        let knows_size = self.gpus();
        if let Some(gpus) = &self.measures.gpus {
            self.set(
                "allocated",
                gpus.total.allocated.value(),
                "time allocated",
                &gpus.origin,
            );
            self.set(
                "busy",
                gpus.total.busy.value(),
                "mean utilization",
                &gpus.origin,
            );
            self.set(
                "sm_active",
                gpus.total.sm_active.value(),
                "mean SM activity",
                &gpus.origin,
            );
        }
        if let Some(sales) = &self.measures.sales {
            if !knows_size {
                let words = "Billable hours are a share of the calculator's {} GPUs. If that is not your fleet, type its \
                             size under “GPUs in the fleet”.";
                self.warn(text(words, &[figure(self.value("gpus"), Count)]));
            }
            self.sales(sales);
        }
        if let Some(mismatch) = self.measures.period_mismatch() {
            self.warn(mismatch.as_str().into());
        }
        &["gpus", "allocated", "busy", "sm_active", "billable", "rate"]
    }

    /// Hours and rates are set together, so that the calculator's revenue is the file's.
    fn sales(&mut self, sales: &Billing) {
        let (all, origin) = (&sales.total, &sales.origin);
        let share = all.billed_hours / sales.months() / self.value("total_hours");
        if share > LONG_MONTH {
            let words = "The bill has {} of the fleet's hours, so its hours and rates are not used. Check the number of \
                         GPUs and the period.";
            return self.warn(text(words, &[figure(100.0 * share, Percent)]));
        } else if all.credits > all.gross {
            return self.warn(
                "Credits exceed the amounts billed, so the bill's hours and rates are not used."
                    .into(),
            );
        } else if share > 1.0 {
            self.warn(
                "A long month bills more than the paid hours. The rates carry the difference."
                    .into(),
            );
        }
        self.set(
            "billable",
            Some(100.0 * share.min(1.0)),
            "billed over paid hours",
            origin,
        );
        if all.billed_hours <= 0.0 {
            return;
        }
        let committed_hours = sales.committed.billed_hours.clamp(0.0, all.billed_hours);
        let other_hours = all.billed_hours - committed_hours;
        // An amount with no hours of its kind, such as a set-up fee, is carried by the hours that there are.
        let committed_gross = match (committed_hours > 0.0, other_hours > 0.0) {
            (true, true) => sales.committed.gross,
            (true, false) => all.gross,
            (false, _) => 0.0,
        };
        let scale = share.max(1.0) / self.value("slices");
        let rate = |gross: f64, hours: f64| (hours > 0.0).then(|| scale * gross / hours);
        self.set(
            "rate",
            rate(all.gross - committed_gross, other_hours),
            "before credits",
            origin,
        );
        self.set(
            "committed_rate",
            rate(committed_gross, committed_hours),
            "before credits",
            origin,
        );
        self.set(
            "committed_share",
            Some(100.0 * committed_hours / all.billed_hours),
            "hours in committed tiers",
            origin,
        );
        self.set(
            "discount",
            Some(100.0 * all.credits / all.gross),
            "credits over amounts billed",
            origin,
        );
        self.adopt_currency(sales);
    }

    /// Job hours a year, as % of the paid hours.
    fn job_share(&mut self, jobs: &JobHours, knows_size: bool) -> Option<f64> {
        let hours = jobs.origin.hours();
        if !knows_size {
            self.warn(
                "The share of paid hours that jobs hold needs the fleet's size: type it under “GPUs in the fleet”."
                    .into(),
            );
        }
        if hours.is_none() {
            self.warn("The jobs have no dates: set the period that the list covers.".into());
        }
        let yearly = jobs.total() / hours.filter(|_| knows_size)? * 12.0 * HOURS_A_MONTH;
        Some(100.0 * yearly / (self.value("gpus") * self.value("hours")))
    }

    fn fleet(&mut self) -> &'static [&'static str] {
        let knows_size = self.gpus();
        let Measures { gpus, jobs, .. } = self.measures;
        let mut measured = gpus.as_ref().is_some_and(|gpus| {
            self.set(
                "in_use",
                gpus.total.allocated.value(),
                "time allocated",
                &gpus.origin,
            )
        });
        if let Some(jobs) = jobs {
            if !measured {
                let share = self.job_share(jobs, knows_size);
                measured = self.set("in_use", share, "job hours over paid hours", &jobs.origin);
            }
            self.set(
                "wasted",
                jobs.share(self.settings.failures()),
                "hours in failed jobs",
                &jobs.origin,
            );
        }
        if let Some(gpus) = gpus {
            if !measured {
                let origin = Origin {
                    remark: "a lower bound",
                    ..gpus.origin.clone()
                };
                measured = self.set(
                    "in_use",
                    gpus.total.duty.value(),
                    "time in use, a lower bound",
                    &origin,
                );
                if measured {
                    self.warn(
                        "The files do not say when GPUs were held, only when they worked. A renter also pays for \
                               quiet hours, so the true share is at least this."
                            .into(),
                    );
                }
            }
            let efficiency = gpus
                .total
                .busy
                .value()
                .filter(|_| measured)
                .map(|busy| 100.0 * busy / self.value("in_use"));
            let efficiency = efficiency
                .filter(|share| share.is_finite())
                .map(|share| share.min(100.0));
            self.set(
                "efficiency",
                efficiency,
                "busy over hours in use",
                &gpus.origin,
            );
        }
        self.rate_paid("rent_rate");
        &["gpus", "in_use", "wasted", "efficiency", "rent_rate"]
    }

    fn fee(&mut self) -> &'static [&'static str] {
        let knows_size = self.gpus();
        if let Some(jobs) = &self.measures.jobs {
            let (failures, origin) = (self.settings.failures(), &jobs.origin);
            let share = self.job_share(jobs, knows_size);
            self.set("job_share", share, "job hours over paid hours", origin);
            if self.set(
                "failed_share",
                jobs.share(failures),
                "hours in failed jobs",
                origin,
            ) {
                self.set(
                    "hours_before_failure",
                    jobs.hours_before_failure(
                        failures,
                        (self.value("checkpoint_minutes") / 2.0 + self.value("restore_minutes"))
                            / 60.0,
                    ),
                    "their mean run, by GPUs",
                    origin,
                );
                self.set("estimated", Some(1.0), "so that these count", origin);
            }
        }
        if self.rate_paid("hourly_cost") && self.value("itemised") != 0.0 {
            self.warn("The cost is itemised, so the rate that you paid counts only once you switch that off.".into());
        }
        &[
            "gpus",
            "job_share",
            "failed_share",
            "hours_before_failure",
            "hourly_cost",
        ]
    }

    fn inference(&mut self) -> &'static [&'static str] {
        let Measures { serving, gpus, .. } = self.measures;
        let served = serving.as_ref().is_some_and(|serving| {
            self.set(
                "duty",
                serving.total.duty.value(),
                "time with a request in flight",
                &serving.origin,
            )
        });
        if let Some(gpus) = gpus.as_ref().filter(|_| !served) {
            self.set(
                "duty",
                gpus.total.duty.value(),
                "time the GPUs are in use",
                &gpus.origin,
            );
        }
        if let Some(tokens) = self.measures.tokens() {
            let (output, origin) = (tokens.output, &tokens.origin);
            let monthly = output
                .zip(origin.hours())
                .map(|(output, hours)| output / 1e6 * HOURS_A_MONTH / hours);
            if self.set(
                "monthly_mtok",
                monthly,
                "output tokens, scaled to a month",
                origin,
            ) {
                self.set("by_volume", Some(1.0), "so that tokens count", origin);
                let ratio = tokens
                    .input
                    .zip(output)
                    .map(|(input, output)| input / output);
                self.set("input_ratio", ratio, "input over output tokens", origin);
                return &["duty", "input_ratio"];
            }
        }
        if let Some(serving) = serving {
            let fill = serving
                .mean_running()
                .zip(self.settings.number("largest_batch"));
            let fill = fill.map(|(running, batch)| 100.0 * running / batch);
            if self.set(
                "saturation",
                fill,
                "requests in flight over the largest batch",
                &serving.origin,
            ) {
                self.set(
                    "by_volume",
                    Some(0.0),
                    "so that these count",
                    &serving.origin,
                );
                self.warn(
                    "A batch's fill is not its share of throughput. Export the token counters if you can.".into(),
                );
            } else if fill.is_none() {
                self.warn(
                    "Without tokens, the load needs your server's batch size: type it under “Largest batch”.".into(),
                );
            }
        }
        &["duty", "saturation", "monthly_mtok", "input_ratio"]
    }
}
