//! Lets messages in between a map's tiles, so that a newer request can cancel it.

use std::cell::Cell;

use js_sys::Promise;
use sweep::tiles::{Host, Stopped};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageChannel, Performance, WorkerGlobalScope};

/// How long messages may wait. A plain map ends sooner, so a slider on the move cannot starve it.
const BUSY_MILLISECONDS: f64 = 25.0;

pub struct Pacer {
    clock: Performance,
    channel: MessageChannel,
    listened_at: Cell<f64>,
    pub is_cancelled: Cell<bool>,
}

impl Pacer {
    pub fn new() -> Self {
        let scope: WorkerGlobalScope = js_sys::global().unchecked_into();
        Self {
            clock: scope.performance().unwrap_throw(),
            channel: MessageChannel::new().unwrap_throw(),
            listened_at: Cell::default(),
            is_cancelled: Cell::default(),
        }
    }

    /// Lets in the messages that wait. A timer would do too, but browsers slow down a chain of those.
    pub async fn listen(&self) {
        let turn =
            Promise::new(&mut |resolve, _| self.channel.port1().set_onmessage(Some(&resolve)));
        _ = self.channel.port2().post_message(&JsValue::NULL);
        _ = JsFuture::from(turn).await;
        self.start_a_spell();
    }

    /// Messages wait from now.
    pub fn start_a_spell(&self) {
        self.listened_at.set(self.milliseconds());
    }

    fn has_been_busy(&self) -> bool {
        self.milliseconds() - self.listened_at.get() > BUSY_MILLISECONDS
    }
}

impl Host for Pacer {
    fn milliseconds(&self) -> f64 {
        self.clock.now()
    }

    async fn pause(&self, _: f64) -> Result<(), Stopped> {
        if self.has_been_busy() {
            self.listen().await;
        }
        match self.is_cancelled.get() {
            true => Err(Stopped::Cancelled),
            false => Ok(()),
        }
    }
}

/// A pacer that also tells what share is done.
pub struct Reporting<'p>(pub &'p Pacer, pub &'p dyn Fn(f64));

impl Host for Reporting<'_> {
    fn milliseconds(&self) -> f64 {
        self.0.milliseconds()
    }

    async fn pause(&self, done: f64) -> Result<(), Stopped> {
        let Self(pacer, report) = self;
        if pacer.has_been_busy() {
            report(done);
        }
        pacer.pause(done).await
    }
}
