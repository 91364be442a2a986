//! "What if": sensitivity, sampling, and maps from their settings to their words.

#![cfg(feature = "sweep")]

mod cpu;
mod engines;
mod extremes;
mod presentation;
mod sampling;
mod sensitivity;
mod settings;
mod shader;

use std::time::Instant;

use gpu_breakeven::analysis::sampling::Samples;
use gpu_breakeven::report::Text;
use gpu_breakeven::report::digits::english;
use gpu_breakeven::scenario::{Scenario, link};
use gpu_breakeven::sweep::engines::{Engines, Map};
use gpu_breakeven::sweep::findings::Subject;
use gpu_breakeven::sweep::job::Job;
use gpu_breakeven::sweep::settings::{Choice, Settings};
use gpu_breakeven::sweep::tiles::{Host, Stopped};

fn open(fragment: &str) -> link::Link {
    let link = link::open(fragment).unwrap();
    assert_eq!(link.problems, [], "{fragment}");
    link
}

fn scenario(fragment: &str) -> Scenario {
    open(fragment).scenario
}

fn subject(fragment: &str) -> Subject {
    let link::Link {
        scenario, options, ..
    } = open(fragment);
    let (settings, notices) = Settings::read(&scenario, &options);
    assert_eq!(notices, [], "{fragment}");
    let job = Job::new(
        &scenario,
        &settings,
        &Samples::draw(&scenario, settings.samples),
    );
    Subject {
        scenario,
        shown: settings.shown,
        job,
    }
}

struct Patient(Instant);

impl Host for Patient {
    fn milliseconds(&self) -> f64 {
        self.0.elapsed().as_secs_f64() * 1000.0
    }

    async fn pause(&self, _: f64) -> Result<(), Stopped> {
        Ok(())
    }
}

fn map(job: &Job, choice: Choice) -> Map {
    pollster::block_on(Engines::default().map(job, choice, &Patient(Instant::now()))).unwrap()
}

fn words(text: &Text) -> String {
    text.written(&|figure| english(figure, "$"))
}

#[track_caller]
fn assert_near(got: f64, want: f64, tolerance: f64) {
    assert!(
        (got - want).abs() <= tolerance,
        "{got} is not within {tolerance} of {want}"
    );
}
