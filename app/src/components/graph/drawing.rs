//! A scene's edges and nodes.

use super::super::widgets::classes_of;
use super::node::NodeBox;
use lanescope_core::trace::NodeId;
use lanescope_viewer::layout::Rect;
use lanescope_viewer::protocol::{Frame, Side, Spotlight};
use lanescope_viewer::scene::{Edge, Life, SceneNode};
use std::rc::Rc;
use yew::prelude::*;

/// Among more edges than this, those that the step leaves alone stand back.
const CROWD: usize = 24;

#[derive(Properties)]
pub struct Props {
    pub frame: Rc<Frame>,
    /// In a frame of a pair, the index of the function that is drawn.
    #[prop_or_default]
    pub half: usize,
    pub view: Option<Rect>,
    pub side: Side,
    /// What the step does is not given away: all that it removes is only marked as matched.
    pub veiled: bool,
    pub spotlight: Spotlight,
    pub selected: Option<NodeId>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        let plain = |it: &Self| (it.half, it.view, it.side, it.veiled, it.spotlight, it.selected);
        Rc::ptr_eq(&self.frame, &other.frame) && plain(self) == plain(other)
    }
}

/// It is apart from `Graph` so that typing and panning do not draw it again.
#[component]
pub fn Drawing(props: &Props) -> Html {
    let scene = props.frame.scene_of(props.half);
    let crowded = scene.edges.len() > CROWD && scene.nodes.iter().any(SceneNode::is_touched);
    let edges = scene.edges.iter().filter(|edge| props.side.shows(edge.life));
    let is_seen =
        |node: &&SceneNode| props.side.shows(node.life) && props.view.is_none_or(|view| view.meets(node.rect));
    html! {
        <>
            <g class={classes!(crowded.then_some("crowded"))}>{ for edges.filter_map(|it| edge(props, it)) }</g>
            <g>{ for scene.nodes.iter().filter(is_seen).map(|it| node(props, it)) }</g>
        </>
    }
}

fn edge(props: &Props, edge: &Edge) -> Option<Html> {
    let shaft = Some(edge.path.svg(props.view)).filter(|data| !data.is_empty())?;
    let marks = [
        (edge.life == Life::New, "new"),
        (edge.life == Life::Dying && !props.veiled, "dying"),
        (edge.chain, "chain"),
        (edge.on_path && !props.veiled, "on-path"),
        (props.spotlight.node.is_some_and(|id| id == edge.from || id == edge.to), "lit"),
    ];
    let (x, y) = edge.path.end();
    Some(html! {
        <g key={format!("{}-{}-{}-{}", edge.from, edge.to, edge.port, edge.life == Life::Dying)} class={classes_of("edge", &marks)}>
            <path class="shaft" d={shaft} />
            if props.view.is_none_or(|view| view.meets(Rect::at((x, y)))) { <path class="head" d={format!("M{x} {y}l-3.5-6h7z")} /> }
        </g>
    })
}

fn node(props: &Props, node: &SceneNode) -> Html {
    let mut shown = node.clone();
    if props.veiled {
        (shown.matched, shown.life, shown.on_path) = (node.is_touched(), Life::Stays, false);
        shown.ports.iter_mut().for_each(|port| port.after = port.before.clone());
    }
    html! {
        <NodeBox key={node.id} node={shown} before={props.side == Side::Before} selected={props.selected == Some(node.id)}
            lit={props.spotlight.covers(Some(node.id), node.source_line)} />
    }
}
