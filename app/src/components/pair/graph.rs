//! The graph of one function of a pair.

use super::super::graph::{Drawing, named_by};
use super::HalfProps;
use crate::store::use_store;
use lanescope_viewer::count;
use lanescope_viewer::layout::Rect;
use lanescope_viewer::protocol::{Frame, Side, Spotlight};
use lanescope_viewer::scene::{Block, Scene, Screen};
use lanescope_viewer::state::{Action, Part};
use yew::prelude::*;

#[component]
pub fn HalfGraph(&HalfProps { index }: &HalfProps) -> Html {
    let store = use_store();
    let Some((frame, half)) = store.frame().cloned().zip(store.half(index)) else { return Html::default() };
    let (scene, name) = (&half.scene, format!("@{}", half.name));
    // The two functions number their nodes alike, so only lines are pointed at.
    let spotlight = Spotlight { node: None, line: store.spotlight().line };
    let pointed = frame.clone();
    let onmouseover = store.with(move |event: MouseEvent| {
        let node = named_by(&event, "data-node").and_then(|id| pointed.scene_of(index).node(id));
        Action::Hover(node.map(|node| (Part::Graph, Spotlight { node: None, line: node.source_line })))
    });
    let block = |block: &Block| html! { <span class={format!("block-{}", block.number % 6)}>{ format!("%{}", block.name) }</span> };
    let (view_box, style) = framing(&frame, index, store.column);
    html! {
        <div class="half" role="group" aria-label={name.clone()}>
            <div class="pane-head">
                <h2>{ &name }</h2>
                <span class="spacer" />
                <button aria-label={format!("Step through {name}")} disabled={store.is_stale()}
                    onclick={store.on(Action::StepThrough(half.name.clone()))}>{ "Step through" }</button>
            </div>
            if scene.nodes.len() < scene.total {
                <p class="message">{ format!("These are the first {} of {} nodes.", scene.nodes.len(), scene.total) }</p>
            }
            <div class="sheet" {onmouseover} onmouseleave={store.on(Action::Hover(None))}>
                <svg class="dag" role="img" aria-label={count(scene.nodes.len(), "node")} viewBox={view_box} {style}>
                    <Drawing {frame} half={index} view={None} side={Side::Both} veiled=false {spotlight} selected={None} />
                </svg>
            </div>
            if !scene.blocks.is_empty() { <p class="block-names">{ for scene.blocks.iter().map(block) }</p> }
        </div>
    }
}

fn bounds(scene: &Scene) -> Rect {
    scene.bounds().unwrap_or_default().grown(Screen::MARGIN / 2)
}

/// The picture's `viewBox`, and the numbers from which the style sheet gives it the same scale as the other.
fn framing(frame: &Frame, index: usize, screen: Screen) -> (String, String) {
    let [own, other] = [index, 1 - index].map(|index| bounds(frame.scene_of(index)));
    let view_box = format!("{} {} {} {}", own.left, own.top, own.width(), own.height());
    let width = f64::from(own.width());
    let style = format!(
        "--least:{:.1}px;--most:{:.1}px;--of-width:{:.4};--of-height:{:.4}",
        width * screen.least_scale(),
        width * screen.most_scale(),
        width / f64::from(own.width().max(other.width())),
        width / f64::from(own.height().max(other.height())),
    );
    (view_box, style)
}
