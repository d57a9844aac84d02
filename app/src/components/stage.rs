//! The middle of the page: the graph, the text diff or the comparison.

use super::banners::Banners;
use super::compare::Compare;
use super::graph::{Graph, Inspector, ValuesBar};
use super::widgets::{diff_lines, toggle, value_of};
use crate::browser;
use crate::store::{use_engines, use_store};
use lanescope_viewer::protocol::{Reply, Request, Side, Wanted};
use lanescope_viewer::state::{Action, Pane};
use yew::prelude::*;

#[component]
pub fn Stage() -> Html {
    let store = use_store();
    let pane = store.pane();
    let tab = |label, it: Pane| toggle(label, pane == it, store.viewing(|view| view.pane = it));
    let side = |label, it: Side| toggle(label, store.view.side == it, store.viewing(|view| view.side = it));
    html! {
        <section class="pane stage" aria-label="Graph" id="stage" tabindex="-1">
            <div class="pane-head">
                <span class="tabs">
                    { tab("Graph", Pane::Graph) }
                    { tab("Text diff", Pane::Diff) }
                    if store.is_live() { { tab("Compare", Pane::Compare) } }
                </span>
                <span class="spacer" />
                if pane == Pane::Graph {
                    <NodeSearch />
                    if store.has_engine() { { toggle("Values", store.shows_values, store.on(Action::ToggleValues)) } }
                    <span class="segments">{ side("Before", Side::Before) }{ side("Change", Side::Both) }{ side("After", Side::After) }</span>
                }
            </div>
            <Banners />
            if pane == Pane::Graph {
                <ValuesBar />
                <Graph />
                <Inspector />
            } else if pane == Pane::Diff {
                <TextDiff />
            } else {
                <Compare />
            }
        </section>
    }
}

#[component]
fn TextDiff() -> Html {
    let store = use_store();
    let lines = store.frame().and_then(|frame| frame.diff.as_deref());
    use_effect_with(lines.and(store.frame().map(|frame| frame.position)), |_| {
        if let Some((list, change)) = browser::element(".diff").zip(browser::element(".diff del, .diff ins")) {
            list.set_scroll_top(change.offset_top() - list.client_height() / 3);
        }
    });
    html! { <div class="code diff result" tabindex="0">{ diff_lines(lines.unwrap_or_default()) }</div> }
}

#[component]
fn NodeSearch() -> Html {
    let (store, engines) = (use_store(), use_engines());
    let asked = use_state(|| None);
    let missing = asked.as_ref().is_some_and(|request| store.answer(request) == Some(&Reply::Found(None)));
    let find = Callback::from(move |(text, again): (String, bool)| {
        if text.trim().is_empty() {
            return asked.set(None);
        }
        let after = store.selection().map(|selection| selection.node).filter(|_| again);
        let request = Request::Find { step: store.position.step, wanted: Wanted::Text(text), after };
        asked.set(Some(request.clone()));
        store.ask(&engines, request);
    });
    let oninput = find.reform(|event: InputEvent| (value_of(&event), false));
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            find.emit((value_of(&event), true));
        }
    };
    html! { <input id="node-search" type="search" placeholder="Find" aria-label="Find a node" aria-invalid={missing.to_string()} {oninput} {onkeydown} /> }
}
