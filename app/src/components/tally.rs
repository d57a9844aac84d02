//! How many steps are proved, and how many only held on samples.

use super::widgets::proving_switch;
use crate::store::{Store, use_store};
use lanescope_viewer::protocol::CHECKED_WHOLE;
use yew::prelude::*;

#[component]
pub fn Tally() -> Html {
    let store = use_store();
    let is_busy = store.wanted_proof().is_some() || store.wanted_check().is_some();
    html! {
        <span class="quiet checks" role="group" aria-label="Proofs and checks" aria-busy={is_busy.to_string()}>
            if store.has_engine() { <span>{ counts(&store) }</span> }
            { proving_switch(&store) }
        </span>
    }
}

fn counts(store: &Store) -> String {
    let last = store.overview().map_or(0, |overview| overview.last_step());
    let tally = store.tally();
    if tally.failed > 0 {
        return format!("{} of {last} failed", tally.failed);
    }
    let counts = format!("{} proved, {} held", tally.proved, tally.held);
    match tally.not_checked {
        _ if last > CHECKED_WHOLE => format!("{counts} as you go"),
        0 => counts,
        rest => format!("{counts}, {rest} not checked"),
    }
}
