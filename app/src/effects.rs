//! Keeps the workers, the address bar and the stored draft in step with the state.

use crate::browser::{self, document, window};
use crate::drafts::{self, Draft};
use crate::engine::{Engine, Engines, Event};
use crate::state::{Action, Move, Run, Store};
use crate::{address, files, keys};
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo_timers::callback::{Interval, Timeout};
use lanescope_viewer::protocol::{Reply, Request};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use yew::prelude::*;

/// Delays, in milliseconds.
const TYPING_PAUSE: u32 = 90;
const PREVIEW_PAUSE: u32 = 5;
const CHECKING_PAUSE: u32 = 50;
const RESTING_PAUSE: u32 = 150;
const ADDRESS_PAUSE: u32 = 200;
const PLAYING_PACE: u32 = 1100;

/// A run of up to this many steps is checked whole. Of a longer one, only the steps that are looked at.
pub const CHECKED_WHOLE: u32 = 3000;
const CHECKED_AT_ONCE: u32 = 16;

pub fn start_engines(store: &Store) -> Engines {
    let main = store.with(|event| match event {
        Event::Progress(percent) => Action::Progress(percent),
        Event::Died(cause) => Action::Died(cause),
    });
    let store = store.clone();
    let side = Callback::from(move |event| {
        if let Event::Died(cause) = event {
            store.dispatch(Action::Notify(format!(
                "The worker that checks and compares stopped, and will be restarted. The cause: {cause}"
            )));
        }
    });
    Engines { main: Engine::new(main), side: Engine::new(side) }
}

#[hook]
pub fn use_engine_sync(store: &Store, engines: &Engines) {
    let (it, main) = (store.clone(), engines.main.clone());
    use_effect_with(store.job.as_ref().map(|job| job.number), move |_| {
        let timer = it.job.clone().map(|job| {
            let delay = if job.typed { TYPING_PAUSE } else { 0 };
            Timeout::new(delay, move || {
                main.open(job.clone(), move |reply| match reply {
                    Reply::Opened(overview) => it.dispatch(Action::Opened(Rc::new(Run { job, overview: *overview }))),
                    Reply::Failed(error) => it.dispatch(Action::Failed(job.number, error)),
                    _ => {}
                });
            })
        });
        || drop(timer)
    });

    let (it, main) = (store.clone(), engines.main.clone());
    // Unlike an effect, this asks before the page is drawn, so that the worker is busy meanwhile.
    use_memo((store.run_number(), store.query()), move |(run, query)| {
        let Some(run) = *run else { return };
        let query = query.clone();
        main.ask(Request::Frame(query.clone()), move |reply| {
            if let Reply::Frame(frame) = reply {
                it.dispatch(Action::Framed(run, query, frame.into()));
            }
        });
    });

    let (it, main) = (store.clone(), engines.main.clone());
    use_effect_with((store.run_number(), store.query(), store.missing_preview()), move |(run, shown, missing)| {
        let timer = run.zip(missing.clone()).map(|(run, query)| {
            let queries = Box::new([shown.clone(), query.clone()]);
            // A new run is painted first.
            Timeout::new(if it.moved { PREVIEW_PAUSE } else { CHECKING_PAUSE }, move || {
                main.ask(Request::Preview(query), move |reply| {
                    if let Reply::Frame(frame) = reply {
                        it.dispatch(Action::Previewed(run, queries, frame.into()));
                    }
                });
            })
        });
        || drop(timer)
    });

    let rest = store.on::<()>(Action::Rest);
    let lacks_lanes = store.is_settled() && store.frame.as_ref().is_some_and(|frame| frame.lacks_lanes);
    use_effect_with(lacks_lanes, move |&lacks_lanes| {
        let timer = lacks_lanes.then(|| Timeout::new(RESTING_PAUSE, move || rest.emit(())));
        || drop(timer)
    });

    let (it, side) = (store.clone(), engines.side.clone());
    use_effect_with(store.run_number(), move |_| it.run.iter().for_each(|run| side.adopt(run.job.clone())));

    let (it, side) = (store.clone(), engines.side.clone());
    use_effect_with((store.run_number(), unchecked(store), store.dialog.is_some()), move |&(run, steps, _)| {
        let timer = run.zip(steps).and_then(|(run, (first, last))| {
            let ask = move || {
                side.ask(Request::Check { first, last }, move |reply| {
                    if let Reply::Verdicts(verdicts) = reply {
                        it.dispatch(Action::Checked(run, verdicts));
                    }
                });
            };
            // What the user waits for is painted before checking begins, in case there are few cores.
            if first == last || first == 1 {
                return Some(Timeout::new(CHECKING_PAUSE, ask));
            }
            ask();
            None
        });
        || drop(timer)
    });
}

/// The steps to check next: the one on screen, then all in order.
fn unchecked(store: &Store) -> Option<(u32, u32)> {
    let last = store.overview().filter(|_| store.is_live() && store.is_framed())?.last_step();
    match store.position.step {
        step if step > 0 && !store.verdicts.contains_key(&step) => Some((step, step)),
        _ => (store.checked < last && last <= CHECKED_WHOLE)
            .then_some((store.checked + 1, store.checked + CHECKED_AT_ONCE)),
    }
}

#[hook]
pub fn use_browser_sync(store: &Store) {
    let it = store.clone();
    let frame = store
        .frame
        .as_ref()
        .map(|frame| (frame.name.clone(), frame.selection.as_ref().map(|selection| selection.node)));
    use_effect_with(
        (store.run_number(), store.is_current(), frame, store.position, store.view, store.inputs.clone()),
        move |_| {
            let timer = (!it.embedded && it.is_current())
                .then(|| Timeout::new(ADDRESS_PAUSE, move || address::replace(&address::current(&it))));
            || drop(timer)
        },
    );

    let it = store.clone();
    use_effect_with(store.job.as_ref().map(|job| job.number), move |_| {
        let Some(id) = it.draft.filter(|_| it.file.is_none() && !it.embedded) else { return };
        if it.job.as_ref().is_some_and(|job| job.typed) && window().location().hash().is_ok_and(|hash| !hash.is_empty())
        {
            // A reload must not bring back the text from before this edit.
            address::replace(&address::base());
        }
        if !drafts::save(Draft { id, source: it.source.to_string(), options: it.options.clone() }) {
            it.dispatch(Action::Notify(
                "The browser has no room for this draft, so it will not survive a reload.".into(),
            ));
        }
    });

    let tick = store.on::<()>(Action::Move(Move::Tick));
    use_effect_with(store.playing, |&playing| {
        let timer = playing.then(|| Interval::new(PLAYING_PACE, move || tick.emit(())));
        || drop(timer)
    });

    let chosen = use_mut_ref(|| false);
    use_effect_with(store.dark, move |&dark| {
        let theme = if dark { "dark" } else { "light" };
        document().document_element().inspect(|root| drop(root.set_attribute("data-theme", theme)));
        if chosen.replace(true) {
            browser::store("theme", theme);
        }
    });
}

type Handler = Box<dyn Fn(&Store, &web_sys::Event)>;

#[hook]
pub fn use_window_events(store: &Store, engines: &Engines) {
    let latest = use_mut_ref(|| store.clone());
    *latest.borrow_mut() = store.clone();
    let engines = engines.clone();
    use_effect_with((), move |()| {
        let listen = |name: &'static str, phase, handle: Handler| {
            let latest = latest.clone();
            EventListener::new_with_options(
                &window(),
                name,
                EventListenerOptions { phase, passive: false },
                move |event| {
                    let store = latest.borrow().clone();
                    handle(&store, event);
                },
            )
        };
        let (bubble, capture) = (EventListenerPhase::Bubble, EventListenerPhase::Capture);
        let listeners = [
            listen(
                "keydown",
                bubble,
                Box::new(move |store, event| keys::handle(store, &engines, event.unchecked_ref())),
            ),
            listen(
                "popstate",
                bubble,
                Box::new(|store, _| address::arrive().into_iter().for_each(|action| store.dispatch(action))),
            ),
            listen("dragover", capture, Box::new(|_, event| event.prevent_default())),
            listen("drop", capture, Box::new(drop_file)),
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
