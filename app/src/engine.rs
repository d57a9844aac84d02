//! A worker, as the page sees it: one request at a time, the newest of each kind, and a new worker when it dies.

use crate::browser;
use crate::state::Job;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use lanescope_viewer::protocol::{Message, Reply, Request, decode, encode};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::mem::discriminant;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

/// How long superseded work may go on, in milliseconds. Most is done sooner than a new worker could start.
const GRACE: u32 = 250;

pub enum Event {
    Progress(u32),
    Died(String),
}

#[derive(Clone)]
pub struct Engine(Rc<RefCell<Inner>>);

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

struct Inner {
    worker: Option<Live>,
    queue: VecDeque<Task>,
    running: Option<Task>,
    /// The job that requests are about. A worker that does not hold it opens it first.
    subject: Option<Rc<Job>>,
    holds_subject: bool,
    deadline: Option<Timeout>,
    on_event: Callback<Event>,
}

struct Live {
    worker: Worker,
    ready: bool,
    _listeners: [EventListener; 2],
}

impl Drop for Live {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

struct Task {
    request: Request,
    opens: Option<Rc<Job>>,
    then: Box<dyn FnOnce(Reply)>,
}

impl Task {
    fn open(job: Rc<Job>, then: impl FnOnce(Reply) + 'static) -> Self {
        Self { request: Request::Open(job.open.clone()), opens: Some(job), then: Box::new(then) }
    }
}

impl Engine {
    pub fn new(on_event: Callback<Event>) -> Self {
        let inner = Inner {
            worker: None,
            queue: VecDeque::new(),
            running: None,
            subject: None,
            holds_subject: false,
            deadline: None,
            on_event,
        };
        Self(Rc::new(RefCell::new(inner)))
    }

    /// A waiting request of the same kind is dropped unanswered, unless it is an export.
    pub fn ask(&self, request: Request, then: impl FnOnce(Reply) + 'static) {
        self.enqueue(Task { request, opens: None, then: Box::new(then) });
    }

    pub fn open(&self, job: Rc<Job>, then: impl FnOnce(Reply) + 'static) {
        self.limit_running_work();
        self.enqueue(Task::open(job, then));
    }

    /// Makes later requests be about a job that another worker has opened.
    pub fn adopt(&self, job: Rc<Job>) {
        self.limit_running_work();
        let mut inner = self.0.borrow_mut();
        inner.queue.clear();
        (inner.subject, inner.holds_subject) = (Some(job), false);
        if let Some(task) = &mut inner.running {
            task.opens = None;
        }
    }

    /// Drops all work. The last job that opened can still be asked about.
    pub fn cancel(&self) {
        self.0.borrow_mut().queue.clear();
        self.discard_worker();
    }

    fn discard_worker(&self) {
        let mut inner = self.0.borrow_mut();
        (inner.worker, inner.running, inner.holds_subject) = (None, None, false);
    }

    fn limit_running_work(&self) {
        let engine = self.clone();
        let mut inner = self.0.borrow_mut();
        if inner.running.is_some() {
            inner.deadline.get_or_insert_with(|| {
                Timeout::new(GRACE, move || {
                    engine.discard_worker();
                    engine.pump();
                })
            });
        }
    }

    fn enqueue(&self, task: Task) {
        let mut inner = self.0.borrow_mut();
        if !matches!(task.request, Request::Export { .. }) {
            inner.queue.retain(|waiting| discriminant(&waiting.request) != discriminant(&task.request));
        }
        if task.opens.is_some() {
            inner.queue.push_front(task)
        } else {
            inner.queue.push_back(task)
        }
        drop(inner);
        self.pump();
    }

    fn pump(&self) {
        let inner = &mut *self.0.borrow_mut();
        let Some(next) = inner.queue.front().filter(|_| inner.running.is_none()) else { return };
        inner.deadline = None;
        if inner.worker.is_none() {
            inner.worker = self.spawn();
        }
        let Some(live) = inner.worker.as_ref().filter(|live| live.ready) else { return };
        let missing = inner.subject.clone().filter(|_| !inner.holds_subject && next.opens.is_none());
        let Some(task) = missing.map(|job| Task::open(job, drop)).or_else(|| inner.queue.pop_front()) else { return };
        let bytes = Uint8Array::from(&encode(&task.request)[..]);
        let file = task
            .opens
            .as_ref()
            .and_then(|job| job.file.as_ref())
            .map_or(JsValue::NULL, |file| file.blob.clone().into());
        live.worker.post_message(&Array::of2(&bytes, &file)).ok();
        inner.running = Some(task);
    }

    fn spawn(&self) -> Option<Live> {
        // The build names the worker by its content, so a page only ever meets its own.
        let script = browser::element("meta[name=lanescope-worker]")?.get_attribute("content")?;
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&script, &options).ok()?;
        worker.post_message(&wasm_bindgen::module()).ok()?;
        let engine = self.clone();
        let on_message = EventListener::new(&worker, "message", move |event| {
            let bytes = Uint8Array::new(&event.unchecked_ref::<MessageEvent>().data()).to_vec();
            engine.receive(decode(&bytes).unwrap_or_else(Message::Panicked));
        });
        let engine = self.clone();
        let on_error = EventListener::new_with_options(
            &worker,
            "error",
            gloo_events::EventListenerOptions::enable_prevent_default(),
            move |event| {
                event.prevent_default();
                let cause =
                    event.dyn_ref::<ErrorEvent>().map_or("its script could not be loaded".into(), ErrorEvent::message);
                engine.receive(Message::Panicked(cause));
            },
        );
        Some(Live { worker, ready: false, _listeners: [on_message, on_error] })
    }

    fn receive(&self, message: Message) {
        let on_event = self.0.borrow().on_event.clone();
        match message {
            Message::Ready => self.0.borrow_mut().worker.iter_mut().for_each(|live| live.ready = true),
            Message::Progress(percent) => on_event.emit(Event::Progress(percent)),
            Message::Panicked(cause) => {
                self.cancel();
                on_event.emit(Event::Died(cause));
            }
            Message::Reply(reply) => {
                let mut inner = self.0.borrow_mut();
                inner.deadline = None;
                let Some(task) = inner.running.take() else { return };
                let reopened = |job: &Rc<Job>| inner.subject.as_ref().is_some_and(|subject| Rc::ptr_eq(subject, job));
                if let Some(job) = task.opens.filter(|job| matches!(reply, Reply::Opened(_)) || reopened(job)) {
                    (inner.subject, inner.holds_subject) = (Some(job), true);
                }
                drop(inner);
                (task.then)(reply);
            }
        }
        self.pump();
    }
}

/// The first worker answers what the user waits for. The second checks, compares and reduces, which can take long.
#[derive(Clone, PartialEq)]
pub struct Engines {
    pub main: Engine,
    pub side: Engine,
}
