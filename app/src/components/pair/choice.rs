//! The pairs of the input, and how each has fared.

use super::super::widgets::{Choice, proving_switch, value_of};
use crate::store::{Store, use_store};
use lanescope_core::trace::{Pair, Proof};
use lanescope_viewer::state::Action;
use std::rc::Rc;
use yew::prelude::*;

const PROVED: &str = "proved";
const WRONG: &str = "wrong";
const UNKNOWN: &str = "not proved";
const REFUSED: &str = "mismatched";

/// `None` while there is no answer.
fn finding(store: &Store, pair: &Pair) -> Option<&'static str> {
    Some(match store.verified(pair)?.as_ref().map(|verification| &verification.proof) {
        Ok(Proof::Proved) => PROVED,
        Ok(Proof::Wrong(_)) => WRONG,
        Ok(_) => UNKNOWN,
        Err(_) => REFUSED,
    })
}

#[component]
pub fn PairChoice() -> Html {
    let store = use_store();
    let has_several = store.pairs().len() > 1;
    let option = |pair: &Pair| match finding(&store, pair).filter(|_| has_several) {
        Some(finding) => (pair.source.clone(), format!("{} ({finding})", pair.source)),
        None => (pair.source.clone(), pair.source.clone()),
    };
    let options = Rc::new(store.pairs().iter().map(option).collect::<Vec<_>>());
    let current = store.pair().map(|picture| picture.pair.source.clone()).unwrap_or_default();
    let onchange = store.with(|event: Event| Action::ShowPair(value_of(&event)));
    html! { <Choice label="Pair" {options} {current} {onchange} /> }
}

/// For an input with several pairs, so that the verdict on one is not taken for that on all.
pub fn summary(store: &Store) -> Html {
    let pairs = store.pairs();
    if pairs.len() < 2 || store.is_stale() {
        return Html::default();
    }
    let shown = pairs.iter().position(|pair| store.pair().is_some_and(|it| it.pair == *pair)).unwrap_or(0);
    let group = |wanted: Option<&'static str>| {
        let onwards = pairs[shown + 1..].iter().chain(&pairs[..=shown]);
        let members: Vec<&Pair> = onwards.filter(|pair| finding(store, pair) == wanted).collect();
        let next = store.on(Action::ShowPair(members.first()?.source.clone()));
        let label = format!("{} {}", members.len(), wanted.unwrap_or("to go"));
        let class = classes!("chip", (wanted == Some(WRONG)).then_some("wrong"));
        Some(html! { <button {class} title="Show the next of these" onclick={next}>{ label }</button> })
    };
    let groups = [Some(WRONG), Some(REFUSED), Some(UNKNOWN), Some(PROVED), None];
    html! {
        <p class="actions all-pairs">
            <span class="quiet">{ format!("Pair {} of {}", shown + 1, pairs.len()) }</span>
            { for groups.into_iter().filter_map(group) }
            // Until then, the verdict has these buttons itself.
            if finding(store, &pairs[shown]).is_some() { { proving_switch(store) } }
        </p>
    }
}
