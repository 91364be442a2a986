//! The page's end of a worker. It starts the worker at the first request, and again after a stop or
//! a crash.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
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
                "This part of the app could not be loaded. Check your connection, then try again or \
                 reload the page."
            }
            Failure::Crashed => {
                "The work stopped unexpectedly, perhaps for lack of memory. You can try again."
            }
        }
    }
}

/// A reply, and the browser object that came with it, such as a blob. After a failure the worker is
/// gone, with all that it held.
pub type Answer<Reply> = Result<(Reply, JsValue), Failure>;

type Listener = Rc<dyn Fn(Answer<Vec<u8>>)>;

struct Running {
    worker: Worker,
    /// The requests that wait for it to load. None once it has.
    waiting: Option<Vec<JsValue>>,
    _events: [EventListener; 2],
}

#[derive(Clone)]
pub struct Bridge {
    name: &'static str,
    running: Rc<RefCell<Option<Running>>>,
    listener: Rc<RefCell<Option<Listener>>>,
    tickets: Rc<Cell<u32>>,
}

impl Bridge {
    /// `name` is the worker's binary. Nothing is loaded yet.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            running: Rc::default(),
            listener: Rc::default(),
            tickets: Rc::default(),
        }
    }

    /// Takes the place of the last listener.
    pub fn listen<Reply: DeserializeOwned>(&self, listener: impl Fn(Answer<Reply>) + 'static) {
        let decode = |(bytes, attached): (Vec<u8>, JsValue)| {
            let reply = postcard::from_bytes(&bytes).map_err(|_| Failure::Crashed)?;
            Ok((reply, attached))
        };
        self.listener.replace(Some(Rc::new(move |answer| {
            listener(answer.and_then(decode))
        })));
    }

    /// A number above all that it gave before, by which a reply can name its request.
    pub fn next_ticket(&self) -> u32 {
        self.tickets.set(self.tickets.get() + 1);
        self.tickets.get()
    }

    pub fn is_latest(&self, ticket: u32) -> bool {
        self.tickets.get() == ticket
    }

    /// A file in a request is marked with `serde_wasm_bindgen::preserve`.
    pub fn send(&self, request: &impl Serialize) {
        match serde_wasm_bindgen::to_value(request) {
            Ok(request) => self.post(request),
            Err(_) => self.fail(),
        }
    }

    /// Ends whatever the worker is doing, at once. No more replies come from it.
    pub fn stop(&self) {
        if let Some(running) = self.running.take() {
            running.worker.terminate();
        }
    }

    fn post(&self, request: JsValue) {
        if self.running.borrow().is_none() {
            self.running.replace(self.start());
        }
        let is_sent = match &mut *self.running.borrow_mut() {
            Some(Running {
                waiting: Some(waiting),
                ..
            }) => {
                waiting.push(request);
                true
            }
            Some(Running { worker, .. }) => worker.post_message(&request).is_ok(),
            None => false,
        };
        if !is_sent {
            self.fail();
        }
    }

    fn tell(&self, answer: Answer<Vec<u8>>) {
        let listener = self.listener.borrow().clone();
        if let Some(listener) = listener {
            listener(answer);
        }
    }

    fn fail(&self) {
        let failure = match &*self.running.borrow() {
            Some(Running { waiting: None, .. }) => Failure::Crashed,
            _ => Failure::NotLoaded,
        };
        self.stop();
        self.tell(Err(failure));
    }

    /// The first message says only that the worker has loaded.
    fn receive(&self, message: JsValue) {
        let waiting = self
            .running
            .borrow_mut()
            .as_mut()
            .and_then(|running| running.waiting.take());
        match waiting {
            Some(requests) => requests.into_iter().for_each(|request| self.post(request)),
            None => {
                let message: Array = message.unchecked_into();
                let bytes: Uint8Array = message.get(0).unchecked_into();
                self.tell(Ok((bytes.to_vec(), message.get(1))));
            }
        }
    }

    fn start(&self) -> Option<Running> {
        // The page names its own release's folder, so it never meets another release's worker.
        let root = web_sys::window()?.document()?.document_element()?;
        let folder = root.get_attribute("data-release")?;
        let worker = Worker::new(&format!("{folder}/{}.js", self.name)).ok()?;
        let (on_message, on_error) = (self.clone(), self.clone());
        let events = [
            EventListener::new(&worker, "message", move |event| {
                on_message.receive(event.unchecked_ref::<MessageEvent>().data())
            }),
            EventListener::new(&worker, "error", move |_| on_error.fail()),
        ];
        Some(Running {
            worker,
            waiting: Some(Vec::new()),
            _events: events,
        })
    }
}
