//! The bar at the bottom: the step buttons, the timeline and the tally of proofs and checks.

use super::tally::Tally;
use super::timeline::Timeline;
use super::widgets::{icon, icon_button, icons};
use crate::store::use_store;
use lanescope_viewer::state::{Action, Move};
use yew::prelude::*;

#[component]
pub fn Transport() -> Html {
    let store = use_store();
    let button = |label: &'static str, path, movement| {
        let reveals = movement == Move::Next && store.is_veiled();
        let disabled = !reveals && store.destination(movement).is_none_or(|position| position == store.position);
        html! {
            <button class="icon-button" aria-label={label} title={label} {disabled} onclick={store.on(Action::Move(movement))}>{ icon(path) }</button>
        }
    };
    html! {
        <footer>
            <span class="transport">
                { button("To the input", icons::FIRST, Move::First) }
                { button("Previous step", icons::PREVIOUS, Move::Previous) }
                { button("Next step", icons::NEXT, Move::Next) }
                { button("To the end", icons::LAST, Move::Last) }
                if store.playing {
                    { icon_button("Pause", icons::PAUSE, store.on(Action::TogglePlay)) }
                } else {
                    { icon_button("Play", icons::PLAY, store.on(Action::TogglePlay)) }
                }
            </span>
            <Timeline />
            <Tally />
        </footer>
    }
}
