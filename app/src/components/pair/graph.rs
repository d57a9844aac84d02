//! The graph of one function of a pair.

use super::super::graph::{Drawing, named_by};
use super::super::widgets::prose;
use super::HalfProps;
use crate::store::use_store;
use lanescope_viewer::count;
use lanescope_viewer::protocol::{Side, Spotlight};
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
    let (view_box, style) = framing(scene, store.screen);
    html! {
        <div class="half" role="group" aria-label={name.clone()}>
            <div class="pane-head">
                <h2>{ &name }</h2>
                <span class="spacer" />
                <button aria-label={format!("Step through {name}")} disabled={store.is_stale()}
                    onclick={store.on(Action::StepThrough(half.name.clone()))}>{ "Step through" }</button>
            </div>
            if let Some(why) = &half.stopped { <p class="message stopped">{ prose(&format!("On these values, {why}.")) }</p> }
            if scene.nodes.len() < scene.total {
                <p class="message">{ format!("These are the first {} of {} nodes.", scene.nodes.len(), scene.total) }</p>
            }
            <div class="sheet" tabindex="0" {onmouseover} onmouseleave={store.on(Action::Hover(None))}>
                <svg class="dag" role="img" aria-label={count(scene.nodes.len(), "node")} viewBox={view_box} {style}>
                    <Drawing {frame} half={index} view={None} side={Side::Both} veiled=false {spotlight} selected={None} />
                </svg>
            </div>
            if !scene.blocks.is_empty() { <p class="block-names">{ for scene.blocks.iter().map(block) }</p> }
        </div>
    }
}

/// The picture's `viewBox`, and the sizes between which the style sheet may scale it.
fn framing(scene: &Scene, screen: Screen) -> (String, String) {
    let bounds = scene.bounds().unwrap_or_default().grown(Screen::MARGIN / 2);
    let (width, height) = (bounds.width(), bounds.height());
    let view_box = format!("{} {} {width} {height}", bounds.left, bounds.top);
    let style = format!(
        "--width:{width}px;--height:{height}px;--least:{:.3};--most:{}",
        screen.least_scale(),
        screen.most_scale()
    );
    (view_box, style)
}
