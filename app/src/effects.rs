//! Keeps the workers and the browser in step with the state.

use crate::browser::{document, window};
use crate::engine::{Engine, Engines, Event};
use crate::program::Program;
use crate::store::{Store, use_request};
use crate::{browser, files, host, keys, shelf};
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo_timers::callback::{Interval, Timeout};
use lanescope_core::Diagnostic;
use lanescope_viewer::protocol::{Analysis, Input, Reply, Request, Study};
use lanescope_viewer::state::{Action, Job, Move};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

/// Delays, in milliseconds.
const TYPING_PAUSE: u32 = 90;
const PREVIEW_PAUSE: u32 = 5;
const CHECKING_PAUSE: u32 = 50;
const RESTING_PAUSE: u32 = 150;
const READING_PAUSE: u32 = 150;
const ADDRESS_PAUSE: u32 = 200;
const DWELLING_PAUSE: u32 = 300;
const SURVEY_PAUSE: u32 = 300;
const PLAYING_PACE: u32 = 1100;

pub fn start_engines(store: &Store) -> Engines {
    let main = store.with(|event| match event {
        Event::Progress(percent) => Action::Progress(percent),
        Event::Died(cause) => Action::Died(cause),
    });
    let store = store.clone();
    let side = Callback::from(move |event| {
        if let Event::Died(cause) = event {
            store.dispatch(Action::Notify(format!("The worker that checks and compares has stopped: {cause}")));
        }
    });
    Engines {
        main: Engine::new("main", Program::Page, main),
        side: Engine::new("side", Program::Analyst, side),
        // Its failures are shown where its answers would have been.
        prover: Engine::new("prover", Program::Analyst, Callback::noop()),
        reviewer: Engine::new("reviewer", Program::Analyst, Callback::noop()),
    }
}

/// Dispatches an action once a key has stayed the same for a while, unless it is `None`.
#[hook]
fn use_pause<K: PartialEq + 'static>(store: &Store, key: Option<K>, delay: u32, action: Action) {
    let dispatch = store.on::<()>(action);
    use_effect_with(key, move |key| {
        let timer = key.as_ref().map(|_| Timeout::new(delay, move || dispatch.emit(())));
        || drop(timer)
    });
}

async fn open(store: Store, engine: Engine, job: Rc<Job>) {
    let (number, request) = (job.number, Request::Open(Box::new(job.open.clone())));
    let asked = request.clone();
    let then = move |reply| store.dispatch(Action::Answered(number, Box::new((asked, reply))));
    match job.open.input {
        Input::File(id) if shelf::fetch(id).await.is_none() => {
            then(Reply::Failed(Diagnostic::new("the browser no longer has this file").hint("open it again")))
        }
        _ => engine.ask(job, request, then),
    }
}

#[hook]
pub fn use_engine_sync(store: &Store, engines: &Engines) {
    let (it, main) = (store.clone(), engines.main.clone());
    use_effect_with(store.job.as_ref().map(|job| job.number), move |_| {
        let timer = it.job.clone().map(|job| {
            let delay = if job.typed { TYPING_PAUSE } else { 0 };
            Timeout::new(delay, move || spawn_local(open(it, main, job)))
        });
        || drop(timer)
    });

    // Unlike an effect, this asks before the page is drawn, so that the worker is busy meanwhile. A frame that was
    // previewed is asked for too, since the worker's next layout must follow on from it.
    let last_run = use_mut_ref(|| None);
    use_memo((store.run_number(), store.query()), |(run, query)| {
        let came_with_run = last_run.replace(*run) != *run && store.is_settled();
        if !came_with_run {
            store.ask(engines, Request::Frame(query.clone()));
        }
    });

    // What the user waits for is painted before other work begins, in case there are few cores.
    use_request(store, engines, store.wanted_preview(), if store.moved { PREVIEW_PAUSE } else { CHECKING_PAUSE });
    let check = store.wanted_check();
    let is_under_way =
        matches!(check, Some(Request::Analysis(Analysis::Check { first, last })) if first > 1 && first < last);
    use_request(store, engines, check, if is_under_way { 0 } else { CHECKING_PAUSE });
    use_prover(store, engines);
    use_reviewer(store, engines);
    use_request(store, engines, store.wanted_effects(), CHECKING_PAUSE);
    use_request(store, engines, store.wanted_why_not(), 0);
    use_request(store, engines, store.wanted_names(), CHECKING_PAUSE);
    use_request(store, engines, store.wanted_matches(), 0);
    use_request(store, engines, store.wanted_roll(), 0);
    use_request(store, engines, store.wanted_comparison(), 0);
    use_request(store, engines, store.wanted_cost(), 0);
    use_request(store, engines, store.wanted_regression(), CHECKING_PAUSE);
    use_request(store, engines, store.wanted_survey(), SURVEY_PAUSE);

    let lacks_lanes = store.frame().filter(|frame| frame.lacks_lanes && store.is_settled()).map(|frame| frame.position);
    use_pause(store, lacks_lanes, RESTING_PAUSE, Action::Rest);
    use_pause(store, (store.hover != store.dwelling).then_some(store.hover), DWELLING_PAUSE, Action::Dwell);
}

/// A proof that is no longer wanted is ended, since it might run for many seconds.
#[hook]
fn use_prover(store: &Store, engines: &Engines) {
    let wanted = store.wanted_proof();
    let is_verifying = matches!(wanted, Some(Request::Analysis(Analysis::Verify(_))));
    // Steps are proved in slices, which are left to end by themselves unless the user cancels.
    let goal = (store.run_number(), wanted.clone().filter(|_| is_verifying), store.halt().is_some());
    let prover = engines.prover.clone();
    use_effect_with(goal, move |_| prover.cancel(|_| true));
    use_request(store, engines, wanted, if is_verifying { 0 } else { CHECKING_PAUSE });
}

/// The study of rules that have since been edited is ended.
#[hook]
fn use_reviewer(store: &Store, engines: &Engines) {
    let may_start = use_has_started(store);
    let (it, engines) = (store.clone(), engines.clone());
    use_effect_with(store.wanted_study().filter(|_| may_start), move |study| {
        engines.reviewer.cancel(|_| true);
        let timer = study.clone().zip(it.job.clone()).map(|(study, job)| {
            let delay = if matches!(study, Study::Read(_)) { READING_PAUSE } else { 0 };
            Timeout::new(delay, move || it.ask_about(&job, &engines, Request::Study(study)))
        });
        || drop(timer)
    });
}

/// The first picture is there, or it is known that there will be none.
#[hook]
pub fn use_has_started(store: &Store) -> bool {
    let has_started = use_mut_ref(|| false);
    *has_started.borrow_mut() |= !store.status.is_busy();
    *has_started.borrow()
}

/// The rest of the site is fetched only once the first picture is there, so as not to slow that down.
#[hook]
fn use_later_downloads(store: &Store) {
    let has_started = use_has_started(store);
    use_effect_with(has_started, |&has_started| {
        let timer = has_started.then(|| Timeout::new(CHECKING_PAUSE, || spawn_local(download_the_rest())));
        || drop(timer)
    });
}

/// In this order, the service worker finds the analyst in the browser's cache.
async fn download_the_rest() {
    // A failure is reported to whoever needs the module.
    Program::Analyst.module().await.ok();
    browser::register_service_worker().await;
}

#[hook]
pub fn use_browser_sync(store: &Store) {
    use_later_downloads(store);

    let frame = store.frame().map(|frame| (frame.position, frame.selection.as_ref().map(|selection| selection.node)));
    let job = store.job.as_ref().map(|job| job.number);
    let view = (store.view, store.document.rivals.clone());
    let recorded = (job, store.is_current(), frame, view, store.inputs().cloned(), store.query().pair);
    use_pause(store, Some(recorded), ADDRESS_PAUSE, Action::Record);

    let it = store.clone();
    use_effect_with(store.awaited(), move |&awaited| {
        if let Some(id) = awaited {
            spawn_local(async move { it.dispatch(Action::Fetched(id, shelf::fetch_text(id).await.map(Rc::from))) });
        }
    });

    let tick = store.on::<()>(Action::Move(Move::Tick));
    use_effect_with(store.playing, |&playing| {
        let timer = playing.then(|| Interval::new(PLAYING_PACE, move || tick.emit(())));
        || drop(timer)
    });

    use_effect_with(store.dark, move |&dark| {
        let theme = if dark { "dark" } else { "light" };
        document().document_element().inspect(|root| drop(root.set_attribute("data-theme", theme)));
    });
}

type Handler = fn(&Store, &web_sys::Event);

#[hook]
pub fn use_window_events(store: &Store) {
    let latest = use_mut_ref(|| store.clone());
    *latest.borrow_mut() = store.clone();
    use_effect_with((), move |()| {
        let listen = |name: &'static str, phase, handle: Handler| {
            let latest = latest.clone();
            let options = EventListenerOptions { phase, passive: false };
            EventListener::new_with_options(&window(), name, options, move |event| {
                let store = latest.borrow().clone();
                handle(&store, event);
            })
        };
        let (bubble, capture) = (EventListenerPhase::Bubble, EventListenerPhase::Capture);
        let listeners = [
            listen("keydown", bubble, |store, event| keys::handle(store, event.unchecked_ref())),
            listen("popstate", bubble, |store, _| store.dispatch(Action::Arrive(host::arrival()))),
            listen("dragover", capture, |_, event| event.prevent_default()),
            listen("drop", capture, drop_file),
        ];
        || drop(listeners)
    });
}

fn drop_file(store: &Store, event: &web_sys::Event) {
    if let Some(file) = event.unchecked_ref::<DragEvent>().data_transfer().and_then(|data| data.files()?.get(0)) {
        event.prevent_default();
        event.stop_propagation();
        files::open(store, file);
    }
}
