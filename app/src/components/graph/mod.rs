//! The drawn DAG.

mod camera;
mod chart;
mod drawing;
pub mod image;
mod inspector;
mod maps;
mod node;
mod tools;
mod values;

pub use drawing::Drawing;
pub use inspector::Inspector;
pub use values::ValuesBar;

use super::widgets::{classes_of, prose};
use crate::store::use_store;
use lanescope_core::trace::NodeId;
use lanescope_viewer::protocol::{Side, Spotlight};
use lanescope_viewer::scene::{Life, Scene};
use lanescope_viewer::state::{Action, Dialog, Part};
use web_sys::Element;
use yew::prelude::*;

/// Of a scene with more nodes than this, only what is in view is drawn.
const DRAWN_WHOLE: usize = 40;
/// A scene with more nodes than this is not animated, which would delay its first frame.
const ANIMATED: usize = 100;

/// The node that an attribute of the element under the pointer, or of one around it, names.
pub fn named_by(event: &MouseEvent, attribute: &str) -> Option<NodeId> {
    let element = event.target_dyn_into::<Element>()?.closest(&format!("[{attribute}]")).ok()??;
    element.get_attribute(attribute)?.parse().ok()
}

#[component]
pub fn Graph() -> Html {
    let store = use_store();
    let canvas = use_node_ref();
    let controls = camera::use_camera(&store, &canvas);
    let empty = Scene::default();
    let scene = store.frame().map_or(&empty, |frame| &frame.scene);
    let veiled = store.is_veiled();
    let side = if veiled { Side::Before } else { store.view.side };
    let selected = store.selection().map(|selection| selection.node);
    let pointed = store.frame().and_then(|frame| frame.pointed).filter(|_| store.hover == store.dwelling);
    let spotlight = Spotlight { node: pointed.or(store.spotlight().node), ..store.spotlight() };
    // A picture is saved from what is drawn.
    let view = (scene.nodes.len() > DRAWN_WHOLE && store.dialog != Some(Dialog::Share)).then(|| controls.camera.view());

    let (it, dragged) = (store.clone(), controls.dragged.clone());
    let onclick = move |event: MouseEvent| {
        if !*dragged.borrow() {
            it.dispatch(Action::Select(named_by(&event, "data-operand").or_else(|| named_by(&event, "data-node"))));
        }
    };
    let frame = store.frame().cloned();
    let onmouseover = store.with(move |event: MouseEvent| {
        let node = named_by(&event, "data-node").and_then(|id| frame.as_ref()?.scene.node(id));
        Action::Hover(node.map(|node| (Part::Graph, Spotlight { node: Some(node.id), line: node.source_line })))
    });
    let count = |life| scene.nodes.iter().filter(|node| node.life == life).count();
    let summary = format!("{} nodes: {} new, {} removed", scene.nodes.len(), count(Life::New), count(Life::Dying));
    let has_chart = chart::listing(&store).is_some() && !store.view.whole;
    let camera = controls.camera;
    let transform =
        format!("transform:translate({:.1}px,{:.1}px) scale({:.4})", camera.offset.0, camera.offset.1, camera.scale);
    let has_rail = scene.has_maps() && store.screen.has_rail() && !has_chart;
    let marks = [(scene.nodes.len() > ANIMATED, "dense"), (has_rail, "has-rail"), (has_chart, "has-chart")];
    html! {
        <div class={classes_of("graph result", &marks)} style={format!("--foot:{}px", store.screen.foot())}>
            <div ref={canvas} class="canvas" {onclick} {onmouseover} onmouseleave={store.on(Action::Hover(None))}>
                <svg id="dag" class="dag" role="img" aria-label={summary}>
                    <g class={classes_of("camera", &[(controls.gliding, "gliding"), (view.is_some(), "cropped")])} style={transform}>
                        if let Some(frame) = store.frame().cloned() { <Drawing {frame} {view} {side} {veiled} {spotlight} {selected} /> }
                    </g>
                </svg>
            </div>
            if has_chart {
                <chart::Chart />
            } else {
                if has_rail { { maps::rail(&store, scene) } }
                if !veiled { { tools::outside_marks(&store, scene, &camera) } }
            }
            <div class="graph-foot">
                if has_chart {
                    <span class="spacer" />
                } else if let Some(caption) = &scene.caption {
                    <p class="caption spacer">{ prose(caption) }</p>
                } else {
                    { tools::legend(scene, veiled) }
                }
                { tools::buttons(&store, scene, has_chart) }
            </div>
        </div>
    }
}
