//! The page's end of a worker. It starts the worker at the first request, and again after a stop or a crash.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Worker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Its files could not be fetched: the user is offline, or a newer release has replaced them.
    NotLoaded,
    Crashed,
}

impl Failure {
    pub fn words(self) -> &'static str {
        match self {
            Failure::NotLoaded => {
                "This part of the app could not be loaded. Check your connection, then reload the page."
            }
            Failure::Crashed => {
                "The work stopped unexpectedly, perhaps for lack of memory. You can try again."
            }
        }
    }
}

struct Running {
    worker: Worker,
    /// The requests that wait for it to load. None once it has.
    waiting: Option<Vec<JsValue>>,
    _listeners: [EventListener; 2],
}

type Listener = dyn Fn(Result<JsValue, Failure>);

#[derive(Clone)]
pub struct Bridge {
    name: &'static str,
    running: Rc<RefCell<Option<Running>>>,
    listener: Rc<Listener>,
}

impl Bridge {
    /// `name` is the worker's binary. After a failure the worker is gone, with all that it held.
    pub fn new<Reply: DeserializeOwned>(
        name: &'static str,
        on_reply: impl Fn(Result<Reply, Failure>) + 'static,
    ) -> Self {
        let listener = move |message: Result<JsValue, Failure>| {
            on_reply(message.and_then(|data| super::packing::unpack(data).ok_or(Failure::Crashed)));
        };
        Self {
            name,
            running: Rc::default(),
            listener: Rc::new(listener),
        }
    }

    /// A file in a request is marked with `serde_wasm_bindgen::preserve`.
    pub fn send(&self, request: &impl Serialize) {
        match serde_wasm_bindgen::to_value(request) {
            Ok(request) => self.post(request),
            Err(_) => self.fail(),
        }
    }

    /// Loads the worker ahead of a request that is about to come.
    pub fn warm(&self) {
        if self.running.borrow().is_none() {
            self.running.replace(self.start());
        }
    }

    /// Ends whatever the worker is doing, at once. No more replies come from it.
    pub fn stop(&self) {
        if let Some(running) = self.running.take() {
            running.worker.terminate();
        }
    }

    fn post(&self, request: JsValue) {
        self.warm();
        let sent =
            self.running
                .borrow_mut()
                .as_mut()
                .is_some_and(|running| match &mut running.waiting {
                    Some(waiting) => {
                        waiting.push(request);
                        true
                    }
                    None => running.worker.post_message(&request).is_ok(),
                });
        if !sent {
            self.fail();
        }
    }

    fn fail(&self) {
        let had_loaded = self
            .running
            .borrow()
            .as_ref()
            .is_some_and(|running| running.waiting.is_none());
        self.stop();
        (self.listener)(Err(if had_loaded {
            Failure::Crashed
        } else {
            Failure::NotLoaded
        }));
    }

    fn receive(&self, data: JsValue) {
        let waiting = self
            .running
            .borrow_mut()
            .as_mut()
            .and_then(|running| running.waiting.take());
        match waiting {
            Some(requests) => requests.into_iter().for_each(|request| self.post(request)),
            None => (self.listener)(Ok(data)),
        }
    }

    fn start(&self) -> Option<Running> {
        // The page names its own release's folder, so it never meets another release's worker.
        let folder = web_sys::window()?
            .document()?
            .document_element()?
            .get_attribute("data-release")?;
        let worker = Worker::new(&[&folder, "/", self.name, ".js"].concat()).ok()?;
        let (on_message, on_error) = (self.clone(), self.clone());
        let listeners = [
            EventListener::new(&worker, "message", move |event| {
                on_message.receive(event.unchecked_ref::<MessageEvent>().data())
            }),
            EventListener::new(&worker, "error", move |_| on_error.fail()),
        ];
        Some(Running {
            worker,
            waiting: Some(Vec::new()),
            _listeners: listeners,
        })
    }
}
