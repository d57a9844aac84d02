//! A pair of functions: the verdict, then their graphs and their code side by side.

mod choice;
mod code;
mod counterexample;
mod graph;
mod verdict;

pub use choice::PairChoice;

use super::banners::Banners;
use super::splitter::{Edge, Splitter};
use super::widgets::{use_screen, use_size};
use crate::browser;
use crate::store::use_store;
use lanescope_viewer::state::Action;
use yew::prelude::*;

/// Kept free beside a graph, in pixels.
const SCROLL_BAR: f64 = 12.0;

#[component]
pub fn PairView() -> Html {
    let store = use_store();
    let pane = use_node_ref();
    let (width, _) = use_size(&pane);
    let columns = if browser::is_phone() { 1.0 } else { 2.0 };
    use_screen(&store, (width / columns - SCROLL_BAR, 0.0), Action::Column);
    html! {
        <div ref={pane} class="pane stage pair" id="stage" tabindex="-1">
            <Banners />
            <verdict::Verdict />
            if store.half(0).is_some() {
                <section class="halves graphs result" aria-label="Graph" tabindex="0">
                    <graph::HalfGraph index={0} />
                    <graph::HalfGraph index={1} />
                </section>
                <Splitter name="listings" label="Height of the code" edge={Edge::Bottom} initial={21.0} />
                <section class="halves listings result" aria-label="Assembly">
                    <code::HalfCode index={0} />
                    <code::HalfCode index={1} />
                </section>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct HalfProps {
    /// 0 for the source, and 1 for the target.
    pub index: usize,
}
