//! A worker, as the page sees it: one request at a time, the newest of each kind, and a new worker when it dies.
//!
//! Each request comes with the job that it is about. A worker that does not hold that job opens it first.

use crate::program::Program;
use crate::{browser, shelf};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use lanescope_core::Diagnostic;
use lanescope_viewer::protocol::{Analysis, Input, Message, Open, Reply, Request, RunNumber, decode, encode};
use lanescope_viewer::state::Job;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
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
    /// What the browser's tools call the worker.
    name: &'static str,
    /// For a recording, it is always the analyst.
    program: Program,
    worker: Option<Live>,
    queue: VecDeque<Task>,
    running: Option<Task>,
    deadline: Option<Timeout>,
    on_event: Callback<Event>,
}

struct Live {
    worker: Worker,
    program: Program,
    ready: bool,
    holds: Option<RunNumber>,
    /// It is opening the running task's job, and has yet to be asked the task's own request.
    is_catching_up: bool,
    _listeners: [EventListener; 2],
}

impl Drop for Live {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

struct Task {
    job: Rc<Job>,
    request: Request,
    then: Box<dyn FnOnce(Reply)>,
}

impl Task {
    fn opens(&self) -> bool {
        matches!(self.request, Request::Open(_))
    }

    fn is_export(&self) -> bool {
        matches!(self.request, Request::Analysis(Analysis::Export { .. }))
    }

    /// An export is always done. Anything else gives way to its like, and to a question about a later run.
    fn is_superseded_by(&self, new: &Task) -> bool {
        let is_outdated = !new.opens() && self.job.number < new.job.number;
        !self.is_export() && (self.request.is_like(&new.request) || is_outdated)
    }
}

impl Engine {
    pub fn new(name: &'static str, program: Program, on_event: Callback<Event>) -> Self {
        let inner =
            Inner { name, program, worker: None, queue: VecDeque::new(), running: None, deadline: None, on_event };
        Self(Rc::new(RefCell::new(inner)))
    }

    /// A request that is superseded is dropped unanswered.
    pub fn ask(&self, job: Rc<Job>, request: Request, then: impl FnOnce(Reply) + 'static) {
        let task = Task { job, request, then: Box::new(then) };
        let mut inner = self.0.borrow_mut();
        if inner.running.as_ref().is_some_and(|running| running.job.number < task.job.number) {
            let engine = self.clone();
            inner.deadline.get_or_insert_with(|| Timeout::new(GRACE, move || engine.restart(Task::opens)));
        }
        inner.queue.retain(|waiting| !waiting.is_superseded_by(&task));
        if task.opens() {
            inner.queue.push_front(task)
        } else {
            inner.queue.push_back(task)
        }
        drop(inner);
        self.pump();
    }

    /// Drops the requests that pass a test, even one that is running.
    pub fn cancel(&self, test: fn(&Request) -> bool) {
        let mut inner = self.0.borrow_mut();
        inner.queue.retain(|task| !test(&task.request));
        let is_running = inner.running.as_ref().is_some_and(|task| test(&task.request));
        let is_starting = inner.worker.as_ref().is_some_and(|live| !live.ready);
        drop(inner);
        if is_running || is_starting {
            self.restart(|_| true);
        }
    }

    /// Ends the worker. Its task waits for the next one, unless it is to be dropped or has been superseded.
    fn restart(&self, drops: fn(&Task) -> bool) {
        let mut inner = self.0.borrow_mut();
        inner.worker = None;
        let is_wanted =
            |task: &Task, queue: &VecDeque<Task>| !drops(task) && !queue.iter().any(|new| task.is_superseded_by(new));
        if let Some(task) = inner.running.take().filter(|task| is_wanted(task, &inner.queue)) {
            inner.queue.push_back(task);
        }
        drop(inner);
        self.pump();
    }

    fn pump(&self) {
        let mut guard = self.0.borrow_mut();
        let inner = &mut *guard;
        if inner.running.is_some() || inner.queue.is_empty() {
            return;
        }
        inner.deadline = None;
        let program = if inner.queue[0].job.is_recording { Program::Analyst } else { inner.program };
        inner.worker.take_if(|live| live.program != program);
        if inner.worker.is_none() {
            match self.spawn(inner.name, program) {
                Ok(live) => inner.worker = Some(live),
                Err(error) => {
                    drop(guard);
                    return self.die(format!("the browser does not start a worker: {}", browser::reason(&error)));
                }
            }
        }
        let Some(live) = inner.worker.as_mut().filter(|live| live.ready) else { return };
        let Some(task) = inner.queue.pop_front() else { return };
        live.is_catching_up = task.request.needs_run() && live.holds != Some(task.job.number);
        let reopening = || Request::Open(Box::new(Open { look: None, ..task.job.open.clone() }));
        let request = if live.is_catching_up { &reopening() } else { &task.request };
        let file = match task.job.open.input {
            Input::File(id) => shelf::held(id).map(JsValue::from),
            Input::Text(_) => None,
        };
        let bytes = Uint8Array::from(&encode(&(task.job.number, request))[..]);
        live.worker.post_message(&Array::of2(&bytes, &file.unwrap_or_default())).ok();
        inner.running = Some(task);
    }

    fn spawn(&self, name: &str, program: Program) -> Result<Live, JsValue> {
        let options = WorkerOptions::new();
        options.set_name(name);
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&program.script()?, &options)?;
        spawn_local(self.clone().start(worker.clone(), program));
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
                let cause = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
                engine.die(cause.unwrap_or("the worker's script could not be loaded".into()));
            },
        );
        Ok(Live {
            worker,
            program,
            ready: false,
            holds: None,
            is_catching_up: false,
            _listeners: [on_message, on_error],
        })
    }

    /// Hands a worker its module, once that is there.
    async fn start(self, worker: Worker, program: Program) {
        let Err(error) = program.module().await.and_then(|module| worker.post_message(&module)) else { return };
        let is_still_wanted = self.0.borrow().worker.as_ref().is_some_and(|live| live.worker == worker);
        if is_still_wanted {
            self.die(format!("its module could not be loaded: {}", browser::reason(&error)));
        }
    }

    fn receive(&self, message: Message) {
        match message {
            Message::Ready => self.0.borrow_mut().worker.iter_mut().for_each(|live| live.ready = true),
            Message::Progress(percent) => self.emit(Event::Progress(percent)),
            Message::Panicked(cause) => return self.die(cause),
            Message::Reply(run, reply) => self.finish(run, reply),
        }
        self.pump();
    }

    fn finish(&self, run: RunNumber, reply: Reply) {
        let mut guard = self.0.borrow_mut();
        let inner = &mut *guard;
        let Some(live) = &mut inner.worker else { return };
        let Some(task) = inner.running.take_if(|task| task.job.number == run) else { return };
        inner.deadline = None;
        if matches!(reply, Reply::Opened(..) | Reply::Held) {
            live.holds = Some(run);
            if live.is_catching_up {
                return inner.queue.push_front(task);
            }
            inner.queue.retain(|waiting| waiting.is_export() || waiting.job.number >= run);
        }
        drop(guard);
        (task.then)(reply);
    }

    /// The task that it died of fails. If it never started, they all do.
    fn die(&self, cause: String) {
        let mut inner = self.0.borrow_mut();
        let had_started = inner.worker.take().is_some_and(|live| live.ready);
        let mut failed: Vec<Task> = inner.running.take().into_iter().collect();
        if !had_started {
            failed.extend(inner.queue.drain(..));
        }
        drop(inner);
        for task in failed {
            (task.then)(Reply::Failed(Diagnostic::new(cause.clone())));
        }
        self.emit(Event::Died(cause));
        self.pump();
    }

    fn emit(&self, event: Event) {
        let on_event = self.0.borrow().on_event.clone();
        on_event.emit(event);
    }
}

#[derive(Clone, PartialEq)]
pub struct Engines {
    /// It answers what the user waits for.
    pub main: Engine,
    /// It checks, compares, reduces and exports, which can take long.
    pub side: Engine,
    /// A proof can take longer still, and must hold up neither of the others.
    pub prover: Engine,
    /// It proves the user's rules, and is ended when they change.
    pub reviewer: Engine,
}

impl Engines {
    pub fn choose(&self, request: &Request) -> &Engine {
        if matches!(request, Request::Study(_)) {
            &self.reviewer
        } else if request.is_for_prover() {
            &self.prover
        } else if request.is_for_analyst() {
            &self.side
        } else {
            &self.main
        }
    }
}
