//! The drawn DAG.

mod blocks;
mod camera;
pub mod image;
mod inspector;
mod node;
mod values;

pub use inspector::Inspector;
pub use values::ValuesBar;

use super::widgets::{button, icon, icon_button, icons};
use crate::state::{Action, CameraCommand, Dialog, Side, Spotlight, Store, use_store};
use lanescope_core::trace::NodeId;
use lanescope_viewer::protocol::Frame;
use lanescope_viewer::scene::{Edge, Life, Rect, Scene, WIDEST};
use node::NodeBox;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// Of a scene with more nodes than this, only what is in view is drawn.
const DRAWN_WHOLE: usize = 40;
/// A scene with more nodes than this is not animated, which would delay its first frame.
const ANIMATED: usize = 100;

fn life_class(life: Life) -> Option<&'static str> {
    match life {
        Life::Stays => None,
        Life::New => Some("new"),
        Life::Dying => Some("dying"),
    }
}

fn is_on(side: Side, life: Life) -> bool {
    !matches!((side, life), (Side::Before, Life::New) | (Side::After, Life::Dying))
}

fn node_under(event: &MouseEvent) -> Option<NodeId> {
    event.target_dyn_into::<Element>()?.closest("[data-node]").ok()??.get_attribute("data-node")?.parse().ok()
}

#[component]
pub fn Graph() -> Html {
    let store = use_store();
    let canvas = use_node_ref();
    let controls = camera::use_camera(&store, &canvas);
    let empty = Scene::default();
    let scene = store.frame.as_ref().map_or(&empty, |frame| &frame.scene);
    let (side, spotlight) = (store.view.side, store.spotlight());
    let selected = store.selection().map(|selection| selection.node);
    // A picture is saved from what is drawn.
    let view = (scene.nodes.len() > DRAWN_WHOLE && store.dialog != Some(Dialog::Share)).then_some(controls.view);

    let (it, dragged) = (store.clone(), controls.dragged.clone());
    let onclick = move |event: MouseEvent| {
        if !*dragged.borrow() {
            it.dispatch(Action::Select(node_under(&event)));
        }
    };
    let frame = store.frame.clone();
    let onmouseover = store.with(move |event: MouseEvent| {
        let id = node_under(&event);
        let node = frame.iter().flat_map(|frame| &frame.scene.nodes).find(|node| Some(node.id) == id);
        Action::Hover(node.map(|node| Spotlight { node: id, line: node.source_line }))
    });
    let count = |life| scene.nodes.iter().filter(|node| node.life == life).count();
    let summary = format!("{} nodes: {} new, {} removed", scene.nodes.len(), count(Life::New), count(Life::Dying));
    html! {
        <div class={classes!("graph", "result", (scene.nodes.len() > ANIMATED).then_some("dense"))}>
            { blocks::map(&store, &scene.blocks) }
            <div ref={canvas} class="canvas" {onclick} {onmouseover} onmouseleave={store.on(Action::Hover(None))}>
                <svg id="dag" class="dag" role="img" aria-label={summary}>
                    <g class={classes!("camera", controls.gliding.then_some("gliding"), view.map(|_| "cropped"))} style={controls.transform}>
                        if let Some(frame) = store.frame.clone() { <Drawing {frame} {view} {side} {spotlight} {selected} /> }
                    </g>
                </svg>
            </div>
            { neighbourhood(&store, scene) }
            <div class="legend" aria-hidden="true">
                <span class="matched">{ "matched" }</span><span class="new">{ "+ new" }</span><span class="dying">{ "− removed" }</span>
                if scene.edges.iter().any(|edge| edge.chain) { <span class="chain">{ "chain" }</span> }
            </div>
            <div class="camera-tools">
                { icon_button("Zoom in", icons::PLUS, store.on(Action::Camera(CameraCommand::Zoom(1.25)))) }
                { icon_button("Zoom out", icons::MINUS, store.on(Action::Camera(CameraCommand::Zoom(0.8)))) }
                { icon_button("Fit", icons::FIT, store.on(Action::Camera(CameraCommand::Fit))) }
                { icon_button("Lay out afresh", icons::TIDY, store.on(Action::Tidy)) }
                <button class="icon-button" aria-label="Follow the change" title="Follow the change" aria-pressed={(!store.view.free_camera).to_string()}
                    onclick={store.viewing(|view| view.free_camera = !view.free_camera)}>{ icon(icons::FOLLOW) }</button>
            </div>
        </div>
    }
}

#[derive(Properties)]
struct DrawingProps {
    frame: Rc<Frame>,
    view: Option<Rect>,
    side: Side,
    spotlight: Spotlight,
    selected: Option<NodeId>,
}

impl PartialEq for DrawingProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.frame, &other.frame)
            && self.view == other.view
            && (self.side, self.spotlight, self.selected) == (other.side, other.spotlight, other.selected)
    }
}

/// It is apart from `Graph` so that typing and panning do not draw it again.
#[component]
fn Drawing(&DrawingProps { ref frame, view, side, spotlight, selected }: &DrawingProps) -> Html {
    let scene = &frame.scene;
    let crowded = scene.edges.len() > 24 && scene.nodes.iter().any(|node| node.is_touched());
    let edge = |edge: &Edge| {
        let shaft = Some(edge.path.svg(view)).filter(|data| !data.is_empty())?;
        let lit = spotlight.node.is_some_and(|id| id == edge.from || id == edge.to);
        let class = classes!(
            "edge",
            life_class(edge.life),
            edge.chain.then_some("chain"),
            edge.on_path.then_some("on-path"),
            lit.then_some("lit")
        );
        let (x, y) = edge.path.end();
        Some(html! {
            <g key={format!("{}-{}-{}-{}", edge.from, edge.to, edge.port, edge.life == Life::Dying)} {class}>
                <path class="shaft" d={shaft} />
                if view.is_none_or(|view| view.meets(Rect::at((x, y)))) { <path class="head" d={format!("M{x} {y}l-3.5-6h7z")} /> }
            </g>
        })
    };
    let is_seen = |rect: Rect| view.is_none_or(|view| view.meets(rect));
    let nodes = scene.nodes.iter().filter(|node| is_on(side, node.life) && is_seen(node.rect)).map(|node| html! {
        <NodeBox key={node.id} node={node.clone()} before={side == Side::Before} selected={selected == Some(node.id)}
            lit={spotlight.covers(Some(node.id), node.source_line)} />
    });
    html! {
        <>
            <g class={classes!(crowded.then_some("crowded"))}>{ for scene.edges.iter().filter(|edge| is_on(side, edge.life)).filter_map(edge) }</g>
            <g>{ for nodes }</g>
        </>
    }
}

fn neighbourhood(store: &Store, scene: &Scene) -> Html {
    let (shown, widened) = (scene.nodes.len(), store.widened);
    html! {
        if scene.hidden > 0 || widened > 0 {
            <div class="pill neighbourhood">
                { format!("{shown} of {} nodes", shown + scene.hidden) }
                if scene.hidden > 0 && widened < WIDEST { { button("Widen", store.on(Action::Widen(widened + 1))) } }
                if widened > 0 { { button("Narrow", store.on(Action::Widen(widened - 1))) } }
            </div>
        }
    }
}
