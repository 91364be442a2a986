//! "What if": sensitivity, sampling, and maps from their settings to their words.

mod cpu;
mod engines;
mod extremes;
mod plan;
mod presentation;
mod sampling;
mod sensitivity;
mod settings;
mod shader;

use std::time::Instant;

use document::link;
use model::analysis::sampling::Samples;
use model::scenario::Scenario;
use model::whatif::{Choice, Settings};
use sweep::engines::{Engines, Map};
use sweep::job::Job;
use sweep::subject::Subject;
use sweep::tiles::{Host, Stopped};
use testing::{assert_near, written as words};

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
