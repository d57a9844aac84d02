//! The state, as components get it.

use crate::engine::Engines;
use lanescope_viewer::protocol::{Reply, Request};
use lanescope_viewer::state::{Action, Job, State, View};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone)]
pub struct Revised {
    state: State,
    /// Counts the changes that can be seen, which makes states quick to compare.
    revision: u32,
}

impl Revised {
    pub fn new(state: State) -> Self {
        Self { state, revision: 0 }
    }
}

impl Reducible for Revised {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let is_visible = self.state.is_visible(&action);
        if !is_visible && matches!(action, Action::Hover(_) | Action::Screen(_)) {
            return self;
        }
        let mut next = Rc::unwrap_or_clone(self);
        next.revision += u32::from(is_visible);
        next.state.apply(action);
        Rc::new(next)
    }
}

/// The state as it was at the last render, and the way to change it.
#[derive(Clone)]
pub struct Store {
    revised: Rc<Revised>,
    dispatcher: UseReducerDispatcher<Revised>,
}

impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        self.revised.revision == other.revised.revision
    }
}

impl std::ops::Deref for Store {
    type Target = State;

    fn deref(&self) -> &State {
        &self.revised.state
    }
}

impl Store {
    pub fn of(handle: &UseReducerHandle<Revised>) -> Self {
        Self { revised: Rc::new(Revised::clone(handle)), dispatcher: handle.dispatcher() }
    }

    pub fn dispatch(&self, action: Action) {
        self.dispatcher.dispatch(action);
    }

    /// A callback that dispatches the action.
    pub fn on<E>(&self, action: Action) -> Callback<E> {
        let dispatcher = self.dispatcher.clone();
        Callback::from(move |_| dispatcher.dispatch(action.clone()))
    }

    /// A callback that makes an action of its argument.
    pub fn with<E>(&self, action: impl Fn(E) -> Action + 'static) -> Callback<E> {
        let dispatcher = self.dispatcher.clone();
        Callback::from(move |event| dispatcher.dispatch(action(event)))
    }

    /// A callback that dispatches the current view, changed.
    pub fn viewing<E>(&self, change: impl Fn(&mut View)) -> Callback<E> {
        let mut view = self.view;
        change(&mut view);
        self.on(Action::View(view))
    }

    /// Asks about the run on screen. The reply goes to the state, which keeps it only while that run is shown.
    pub fn ask(&self, engines: &Engines, request: Request) {
        if let Some(run) = self.run() {
            self.ask_about(&run.job, engines, request);
        }
    }

    pub fn ask_about(&self, job: &Rc<Job>, engines: &Engines, request: Request) {
        let (dispatcher, number, asked) = (self.dispatcher.clone(), job.number, request.clone());
        let then = move |reply: Reply| dispatcher.dispatch(Action::Answered(number, Box::new((asked, reply))));
        engines.choose(&request).ask(job.clone(), request, then);
    }
}

#[hook]
pub fn use_store() -> Store {
    use_context().expect("App provides the store")
}

#[hook]
pub fn use_engines() -> Engines {
    use_context().expect("App provides the engines")
}

/// Asks whenever the request or the run changes, after a delay in milliseconds. Read the reply with `answer`.
#[hook]
pub fn use_request(store: &Store, engines: &Engines, request: Option<Request>, delay: u32) {
    let (store, engines) = (store.clone(), engines.clone());
    use_effect_with((store.run_number(), request), move |(_, request)| {
        let ask = request.clone().map(|request| move || store.ask(&engines, request));
        let timer = match ask {
            Some(ask) if delay > 0 => Some(gloo_timers::callback::Timeout::new(delay, ask)),
            Some(ask) => {
                ask();
                None
            }
            None => None,
        };
        || drop(timer)
    });
}
