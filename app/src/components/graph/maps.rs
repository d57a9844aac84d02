//! The rail beside a picture: a map of the control flow, and one of the whole graph.

use super::super::widgets::classes_of;
use crate::store::Store;
use lanescope_viewer::scene::{Block, Extent, Map, Scene};
use lanescope_viewer::state::Action;
use yew::prelude::*;

/// From one block to the next, in pixels, and the left and right of a block. They must match `stage.css`.
const PITCH: usize = 24;
const LEFT: i32 = 16;
const RIGHT: i32 = 84;

pub fn rail(store: &Store, scene: &Scene) -> Html {
    html! {
        <div class="rail">
            if !scene.blocks.is_empty() { { control_flow(store, &scene.blocks) } }
            if scene.extent != Extent::Fitting { { whole_graph(store, scene) } }
        </div>
    }
}

fn control_flow(store: &Store, blocks: &[Block]) -> Html {
    let mut jumps = String::new();
    for (from, block) in blocks.iter().enumerate() {
        let targets = block.successors.iter().filter_map(|&to| blocks.iter().position(|block| block.number == to));
        jumps.extend(targets.map(|to| jump(from, to)));
    }
    let block = |block: &Block| {
        let roles = [(block.has_step, ": the step is here"), (block.has_selection, ": the selection is here")];
        let title = roles.iter().filter(|role| role.0).fold(block.name.clone(), |title, role| title + role.1);
        let class =
            classes!(format!("block-{}", block.number % 6), classes_of("", &[(block.has_selection, "selected")]));
        html! {
            <button {class} aria-current={block.has_step.then_some("step")} {title} onclick={store.on(Action::Select(block.first_node))}>{ &block.name }</button>
        }
    };
    html! {
        <nav class="flow-map" aria-label="Control flow">
            <svg width="103" height={(blocks.len() * PITCH).to_string()} aria-hidden="true"><path d={jumps} /></svg>
            { for blocks.iter().map(block) }
        </nav>
    }
}

/// Jumps forward arc on the right, and jumps back on the left.
fn jump(from: usize, to: usize) -> String {
    let (start, end) = (from * PITCH + 13, to * PITCH + 8);
    let reach = 8 + 3 * from.abs_diff(to).min(4) as i32;
    if to == from + 1 {
        format!("M{} {}v5", (LEFT + RIGHT) / 2, start + 6)
    } else if to > from {
        format!("M{RIGHT} {start}C{0} {start} {0} {end} {RIGHT} {end}m4-3-4 3 4 3", RIGHT + reach)
    } else {
        format!("M{LEFT} {0}C{1} {0} {1} {2} {LEFT} {2}m-4-3 4 3-4 3", start + 2, LEFT - 2 - reach, end - 3)
    }
}

fn whole_graph(store: &Store, scene: &Scene) -> Html {
    let view_box = format!("-10 -10 {0} {0}", Map::SIDE + 20);
    html! {
        <button class="graph-map" title="Switch between the whole graph and the step (w)" onclick={store.viewing(|view| view.whole = !view.whole)}>
            if let Some(map) = &scene.map {
                <svg viewBox={view_box} preserveAspectRatio="none" aria-hidden="true">
                    <path class="links" d={map.edges.clone()} />
                    <path class="outside" d={map.outside.clone()} />
                    <path class="drawn" d={map.drawn.clone()} />
                    <path class="touched" d={map.touched.clone()} />
                </svg>
            }
            <span>{ format!("{} of {} nodes", scene.nodes.len(), scene.total) }</span>
        </button>
    }
}
