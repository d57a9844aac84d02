//! A small map of the control flow. Jumps forward arc on the right, and jumps back on the left.

use crate::state::{Action, Store};
use lanescope_viewer::scene::Block;
use yew::prelude::*;

const PITCH: usize = 24;

pub fn map(store: &Store, shown: &[Block]) -> Html {
    let Some(first) = shown.first().map(|block| block.number as usize) else { return Html::default() };
    let jumps = shown.iter().enumerate().flat_map(|(from, block)| {
        let targets =
            block.successors.iter().filter_map(|&to| (to as usize).checked_sub(first).filter(|&to| to < shown.len()));
        targets.map(move |to| {
            let (y1, y2, reach) = (from * PITCH + 13, to * PITCH + 8, 8 + 3 * from.abs_diff(to).min(5));
            let d = match to {
                _ if to == from + 1 => format!("M60 {}v5", y1 + 6),
                _ if to > from => format!("M102 {y1}C{0} {y1} {0} {y2} 102 {y2}m4-3-4 3 4 3", 102 + reach),
                _ => format!("M18 {}C{1} {0} {1} {2} 18 {2}m-4-3 4 3-4 3", y1 + 2, 14 - reach as i32, y2 - 3),
            };
            html! { <path {d} /> }
        })
    });
    let block = |block: &Block| {
        html! {
            <button class={format!("block-{}", block.number % 6)} aria-current={block.current.then_some("true")} title={block.name.clone()}
                onclick={store.on(Action::Select(block.first_node))}>{ &block.name }</button>
        }
    };
    html! {
        <nav class="flow-map" aria-label="Control flow">
            <svg width="124" height={(shown.len() * PITCH).to_string()} aria-hidden="true">{ for jumps }</svg>
            { for shown.iter().map(block) }
        </nav>
    }
}
