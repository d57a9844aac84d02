//! The parts of the page.

mod assembly;
mod banners;
mod compare;
mod dialogs;
mod graph;
mod header;
mod lesson;
mod long_list;
mod recording;
mod source;
mod splitter;
mod stage;
mod step;
mod step_list;
mod transport;
mod widgets;

use crate::engine::Engines;
use crate::state::{State, Store};
use crate::{address, browser, effects};
use splitter::{Edge, Splitter};
use yew::prelude::*;

#[component]
pub fn App() -> Html {
    let store = Store::of(&use_reducer(|| {
        let dark = browser::stored("theme").map_or_else(browser::prefers_dark, |theme| theme == "dark");
        State::new(address::is_embedded(), dark, address::arrive())
    }));
    let engines = Engines::clone(&use_memo((), |()| effects::start_engines(&store)));
    effects::use_engine_sync(&store, &engines);
    effects::use_browser_sync(&store);
    effects::use_window_events(&store, &engines);

    let modes = [
        (store.presenting, "presenting"),
        (store.embedded, "embedded"),
        (store.is_stale(), "stale"),
        (store.is_imported(), "imported"),
    ];
    let class = classes!("app", modes.into_iter().filter_map(|(on, class)| on.then_some(class)).collect::<Classes>());

    html! {
        <ContextProvider<Engines> context={engines}>
        <ContextProvider<Store> context={store.clone()}>
            <div {class} data-settled={store.is_settled().then(|| store.run_number().unwrap_or(0).to_string())}>
                <header::Header />
                <main>
                    <div class="column left">
                        <lesson::LessonCard />
                        <source::Source />
                        <Splitter name="assembly" label="Height of the code" edge={Edge::Bottom} initial={42.0} />
                        <assembly::Assembly />
                    </div>
                    <Splitter name="left" label="Width of the left column" edge={Edge::Left} initial={28.0} />
                    <stage::Stage />
                    <Splitter name="right" label="Width of the right column" edge={Edge::Right} initial={25.0} />
                    <div class="column right">
                        <step::StepPanel />
                        <Splitter name="steps" label="Height of the list" edge={Edge::Bottom} initial={34.0} />
                        <step_list::StepList />
                    </div>
                </main>
                <transport::Transport />
                <dialogs::Dialogs />
            </div>
        </ContextProvider<Store>>
        </ContextProvider<Engines>>
    }
}
