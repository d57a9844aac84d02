//! The middle of the page: the graph, the text diff or the comparison.

use super::banners::Banners;
use super::compare::Compare;
use super::graph::{Graph, Inspector, ValuesBar};
use super::widgets::{diff_lines, toggle, value_of};
use crate::state::{Action, Pane, Side, use_engines, use_store};
use crate::{browser, keys};
use lanescope_viewer::protocol::{Reply, Request, Wanted};
use yew::prelude::*;

#[component]
pub fn Stage() -> Html {
    let (store, engines) = (use_store(), use_engines());
    let pane = if store.view.pane == Pane::Compare && !store.is_live() { Pane::Graph } else { store.view.pane };
    let tab = |label, it: Pane| toggle(label, pane == it, store.viewing(|view| view.pane = it));
    let side = |label, it: Side| toggle(label, store.view.side == it, store.viewing(|view| view.side = it));
    let it = store.clone();
    let values =
        Callback::from(
            move |_| if it.inputs.is_some() { it.dispatch(Action::Inputs(None)) } else { keys::roll(&it, &engines) },
        );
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
                    if store.is_live() { { toggle("Values", store.inputs.is_some(), values) } }
                    <span class="segments">{ side("Before", Side::Before) }{ side("Change", Side::Both) }{ side("After", Side::After) }</span>
                }
            </div>
            <Banners />
            if pane == Pane::Graph {
                if store.is_live() { <ValuesBar /> }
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
    let lines = store.frame.as_ref().and_then(|frame| frame.diff.as_deref());
    use_effect_with(lines.and(store.frame.as_ref().map(|frame| frame.step)), |_| {
        if let Some((list, change)) = browser::element(".diff").zip(browser::element(".diff del, .diff ins")) {
            list.set_scroll_top(change.offset_top() - list.client_height() / 3);
        }
    });
    html! { <div class="code diff result" tabindex="0">{ diff_lines(lines.unwrap_or_default()) }</div> }
}

#[component]
fn NodeSearch() -> Html {
    let (store, engines) = (use_store(), use_engines());
    let missing = use_state(|| false);
    let report = missing.setter();
    let find = Callback::from(move |(text, again): (String, bool)| {
        if text.trim().is_empty() {
            return report.set(false);
        }
        let after = store.selection().map(|selection| selection.node).filter(|_| again);
        let (store, report) = (store.clone(), report.clone());
        engines.main.ask(
            Request::Find { step: store.position.step, wanted: Wanted::Text(text), after },
            move |reply| {
                if let Reply::Found(node) = reply {
                    report.set(node.is_none());
                    store.dispatch(Action::Select(node));
                }
            },
        );
    });
    let oninput = find.reform(|event: InputEvent| (value_of(&event), false));
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            find.emit((value_of(&event), true));
        }
    };
    html! { <input id="node-search" type="search" placeholder="Find" aria-label="Find a node" aria-invalid={missing.to_string()} {oninput} {onkeydown} /> }
}
