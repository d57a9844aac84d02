//! Why no rule fired on the selected node: what is known of it, and where each rule stopped.

use super::super::widgets::{highlighted, icon_button, icons, pattern, pointing, prose};
use crate::store::{Store, use_store};
use lanescope_core::trace::{Miss, WhyNot};
use lanescope_viewer::count;
use lanescope_viewer::protocol::{Reply, Spotlight};
use lanescope_viewer::state::{Action, Part};
use yew::prelude::*;

/// So many misses are shown at once, and the rest are folded.
const NEAREST: usize = 4;

#[component]
pub fn WhyNotPane() -> Html {
    let store = use_store();
    let Some((request, selection)) = store.wanted_why_not().zip(store.selection()) else { return Html::default() };
    let body = match store.answer(&request) {
        Some(Reply::WhyNot(answer)) => account(&store, answer),
        Some(Reply::Failed(error)) => html! { <p role="alert">{ "There is no answer: " }{ prose(&error.message) }</p> },
        _ => html! { <progress aria-label="Trying the rules" /> },
    };
    html! {
        <section class="pane why-not result" aria-label="Why did nothing fire here?">
            <div class="pane-head">
                <h2>{ "Why did nothing fire here?" }</h2>
                <span class="spacer" />
                { icon_button("Close the answer", icons::CLOSE, store.on(Action::AskWhyNot(false))) }
            </div>
            <div class="why-not-body" tabindex="0"><code>{ highlighted(&selection.text) }</code>{ body }</div>
        </section>
    }
}

fn account(store: &Store, WhyNot { facts, misses, .. }: &WhyNot) -> Html {
    let fact = |(label, value): &(String, String)| html! { <><dt>{ label }</dt><dd>{ value }</dd></> };
    let (nearest, rest) = misses.split_at(NEAREST.min(misses.len()));
    html! {
        <>
            if !facts.is_empty() { <dl>{ for facts.iter().map(fact) }</dl> }
            if misses.is_empty() { <p class="quiet">{ "No rule starts from this node." }</p> }
            { for nearest.iter().map(|it| miss(store, it)) }
            if !rest.is_empty() {
                <details><summary>{ count(rest.len(), "further rule") }</summary>{ for rest.iter().map(|it| miss(store, it)) }</details>
            }
        </>
    }
}

fn miss(store: &Store, miss: &Miss) -> Html {
    let (onmouseenter, onmouseleave) = pointing(store, Part::Step, Spotlight { node: miss.node, line: None });
    html! {
        <div class="miss" role="group" aria-label={miss.rule.clone()} {onmouseenter} {onmouseleave}>
            <p>
                <strong>{ &miss.title }</strong>{ " " }<code class="quiet">{ &miss.rule }</code>
                if miss.fires { { " " }<span class="badge">{ "would fire" }</span> }
            </p>
            <p>{ prose(&miss.reason) }</p>
            { for miss.pattern.as_deref().map(pattern) }
        </div>
    }
}
