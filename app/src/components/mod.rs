//! The parts of the page.

mod assembly;
mod banners;
mod compare;
mod cost;
mod dialogs;
mod editor;
mod graph;
mod header;
mod lesson;
mod long_list;
mod pair;
mod recording;
mod rules;
mod source;
mod splitter;
mod stage;
mod step;
mod step_list;
mod tally;
mod timeline;
mod transport;
mod widgets;

use crate::codemirror::{self, Script};
use crate::engine::Engines;
use crate::host::{self, Browser};
use crate::store::{Revised, Store};
use crate::{browser, effects};
use lanescope_viewer::state::{Guest, Host, Preference, State};
use splitter::{Edge, Splitter};
use std::rc::Rc;
use yew::prelude::*;

fn start() -> Revised {
    let dark = Browser.stored("theme").map_or_else(browser::prefers_dark, |theme| theme == "dark");
    let embedded = host::is_embedded();
    let host: Rc<dyn Host> = if embedded { Rc::new(Guest(Browser)) } else { Rc::new(Browser) };
    Revised::new(State::new(host, embedded, dark, host::first_arrival()))
}

/// Whether a part that presentation mode leaves out is wanted: by the lesson's page, or as the code at the end, or as
/// the text of a pair.
fn presents(state: &State, part: &str) -> bool {
    if state.document.lesson_page().is_some_and(|page| page.setup.shows().contains(&part)) {
        return true;
    }
    if state.is_laid_out_for_pair() {
        return part == "source";
    }
    let is_at_end = state.overview().is_some_and(|it| !it.assembly.is_empty() && state.position.step == it.last_step());
    part == "assembly" && is_at_end
}

fn shows_source(state: &State) -> bool {
    let is_there = if state.presenting { presents(state, "source") } else { !state.prefers(Preference::FoldLeft) };
    is_there && !state.embedded
}

fn modes(state: &State) -> Classes {
    let modes = [
        (state.presenting, "presenting"),
        (state.embedded, "embedded"),
        (state.is_stale(), "stale"),
        (state.is_imported(), "imported"),
        (state.is_laid_out_for_pair(), "paired"),
        (state.prefers(Preference::FoldLeft) && !state.presenting, "folded-left"),
        (state.prefers(Preference::FoldRight) && !state.presenting, "folded-right"),
        (presents(state, "source"), "presents-source"),
        (presents(state, "assembly"), "presents-assembly"),
        (presents(state, "steps"), "presents-steps"),
    ];
    widgets::classes_of("app", &modes)
}

#[component]
pub fn App() -> Html {
    let store = Store::of(&use_reducer(start));
    let engines = Engines::clone(&use_memo((), |()| effects::start_engines(&store)));
    effects::use_engine_sync(&store, &engines);
    effects::use_browser_sync(&store);
    effects::use_window_events(&store);
    let has_started = effects::use_has_started(&store);
    let script = codemirror::use_script(has_started);
    let is_settled = store.is_settled() && script != Script::Awaited;
    let is_paired = store.is_laid_out_for_pair();

    html! {
        <ContextProvider<Engines> context={engines}>
        <ContextProvider<Script> context={script}>
        <ContextProvider<Store> context={store.clone()}>
            <div class={modes(&store)} data-settled={is_settled.then(|| store.run_number().unwrap_or(0).to_string())}>
                <header::Header />
                <main>
                    <div class="column left">
                        <lesson::LessonCard />
                        <source::Source />
                        if !is_paired {
                            <Splitter name="assembly" label="Height of the code" edge={Edge::Bottom} initial={42.0} />
                            <assembly::Assembly />
                        }
                    </div>
                    <Splitter name="left" label="Width of the left column" edge={Edge::Left} initial={25.0} />
                    { splitter::fold_button(&store, Preference::FoldLeft) }
                    <div class="column centre">
                        if is_paired { <pair::PairView /> } else { <stage::Stage /> }
                        <rules::OwnRules />
                    </div>
                    if !is_paired { { steps(&store) } }
                </main>
                if !is_paired { <transport::Transport /> }
                <dialogs::Dialogs />
            </div>
        </ContextProvider<Store>>
        </ContextProvider<Script>>
        </ContextProvider<Engines>>
    }
}

fn steps(store: &Store) -> Html {
    html! {
        <>
            { splitter::fold_button(store, Preference::FoldRight) }
            <Splitter name="right" label="Width of the right column" edge={Edge::Right} initial={25.0} />
            <div class="column right">
                <step::StepPanel />
                <rules::WhyNotPane />
                <Splitter name="steps" label="Height of the list" edge={Edge::Bottom} initial={34.0} />
                <step_list::StepList />
            </div>
        </>
    }
}
