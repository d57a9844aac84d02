//! The switches for the machine that the code is for.

use crate::store::Store;
use lanescope_core::Options;
use lanescope_core::trace::Extension;
use lanescope_viewer::machine;
use lanescope_viewer::state::Action;
use yew::prelude::*;

pub fn switches(store: &Store) -> Html {
    let options = &store.document.options;
    let overview = store.overview();
    let target = overview.and_then(|overview| overview.options.target);
    let extensions = overview.map_or(&[][..], |overview| &overview.extensions);

    let follows = options.target.is_none();
    let mut other_source = options.clone();
    other_source.target = None;
    if let Some(overview) = overview.filter(|_| follows) {
        (other_source.target, other_source.mattr) = (target, overview.options.mattr.clone());
    }
    let mut other_start = options.clone();
    other_start.skip_instcombine = !options.skip_instcombine;
    let extension = |it: &Extension| {
        let it = if store.is_current() { it.clone() } else { machine::foreseen(options, it) };
        let name = html! { <code>{ &it.name }</code> };
        switch(store, name, &format!("{}.", it.summary), it.is_on, machine::with_switched(options, &it))
    };
    html! {
        <>
            <h3>{ "Compiling" }</h3>
            <div class="switches">
                { switch(store, "Follow the input".into(), "Its commands, triple and attributes pick the target.", follows, other_source) }
                { switch(store, "Skip InstCombine".into(), "The DAG is built from the IR as written, as in llc.", options.skip_instcombine, other_start) }
            </div>
            if let Some(target) = target.filter(|_| !extensions.is_empty()) {
                <h3>{ format!("Extensions of {}", target.name()) }</h3>
                <div class="switches" role="group" aria-label="Extensions">{ for extensions.iter().map(extension) }</div>
            }
        </>
    }
}

fn switch(store: &Store, name: Html, summary: &str, checked: bool, switched: Options) -> Html {
    html! {
        <label class="switch">
            <input type="checkbox" {checked} onchange={store.on(Action::Options(switched))} />
            <span class="name">{ name }</span><span class="quiet">{ summary }</span>
        </label>
    }
}
