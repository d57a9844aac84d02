//! What lies over a picture: the legend, the buttons, and marks for what is out of view.

use super::super::widgets::{button, icon, icon_button, icon_toggle, icons};
use crate::store::Store;
use lanescope_viewer::camera::{Camera, Command};
use lanescope_viewer::protocol::Hidden;
use lanescope_viewer::scene::{Extent, Life, Scene, WIDEST};
use lanescope_viewer::state::Action;
use yew::prelude::*;

/// It explains the marks that the scene has.
pub fn legend(scene: &Scene, veiled: bool) -> Html {
    let has = |life| scene.nodes.iter().any(|node| node.life == life) && !veiled;
    let is_cycle = scene.nodes.iter().any(|node| node.is_changed());
    let path = if is_cycle { "on the cycle" } else { "why it declined" };
    let entries = [
        (veiled || scene.nodes.iter().any(|node| node.matched && node.life == Life::Stays), "matched", "matched"),
        (has(Life::New), "new", "+ new"),
        (has(Life::Dying), "dying", "− removed"),
        (scene.nodes.iter().any(|node| node.on_path) && !veiled, "on-path", path),
        (scene.edges.iter().any(|edge| edge.chain), "chain", "chain"),
    ];
    let entry = |(_, class, text): (bool, &'static str, &'static str)| html! { <span {class}>{ text }</span> };
    html! { <div class="legend spacer">{ for entries.into_iter().filter(|entry| entry.0).map(entry) }</div> }
}

pub fn buttons(store: &Store, scene: &Scene, has_chart: bool) -> Html {
    let view = store.view;
    let whole = store.viewing(|view| view.whole = !view.whole);
    if has_chart {
        return html! { <div class="camera-tools">{ icon_toggle("Whole graph", icons::WHOLE, false, whole) }</div> };
    }
    let command = |label, path, command| icon_button(label, path, store.on(Action::Camera(command)));
    let is_cut = scene.extent == Extent::Whole && scene.nodes.len() < scene.total;
    html! {
        <>
            if is_cut && view.widened < WIDEST { { button("Widen", store.viewing(|view| view.widened += 1)) } }
            if view.whole && view.widened > 0 { { button("Narrow", store.viewing(|view| view.widened -= 1)) } }
            <div class="camera-tools">
                if view.whole || scene.extent == Extent::Part { { icon_toggle("Whole graph", icons::WHOLE, view.whole, whole) } }
                { hide_menu(store) }
                <span class="fine-tools">
                    { command("Zoom in", icons::PLUS, Command::Zoom(1.25)) }
                    { command("Zoom out", icons::MINUS, Command::Zoom(0.8)) }
                    if scene.extent != Extent::Part { { icon_button("Lay out afresh", icons::TIDY, store.on(Action::Tidy)) } }
                    { icon_toggle("Follow the change", icons::FOLLOW, !view.free_camera, store.viewing(|view| view.free_camera = !view.free_camera)) }
                </span>
                { command("Fit", icons::FIT, Command::Fit) }
            </div>
        </>
    }
}

fn hide_menu(store: &Store) -> Html {
    let hidden = store.view.hidden;
    let switch = |label: &'static str, checked: bool, flipped: Hidden| {
        html! { <label class="switch"><input type="checkbox" {checked} onchange={store.viewing(|view| view.hidden = flipped)} />{ label }</label> }
    };
    html! {
        <details class={classes!("hide-menu", (hidden != Hidden::default()).then_some("on"))}>
            <summary class="icon-button" aria-label="Hide kinds of node" title="Hide kinds of node">{ icon(icons::HIDE) }</summary>
            <div class="pill">
                { switch("Hide bitcasts", hidden.bitcasts, Hidden { bitcasts: !hidden.bitcasts, ..hidden }) }
                { switch("Hide address arithmetic", hidden.addresses, Hidden { addresses: !hidden.addresses, ..hidden }) }
                { switch("Hide chains", hidden.chains, Hidden { chains: !hidden.chains, ..hidden }) }
            </div>
        </details>
    }
}

/// A button on each side beyond which there are nodes. It pans by most of a screen.
pub fn outside_marks(store: &Store, scene: &Scene, camera: &Camera) -> Html {
    let outside = camera.outside(scene);
    if camera.scale == 0.0 || !outside.counts_changes && scene.extent != Extent::Part {
        return Html::default();
    }
    let (across, down) = (f64::from(store.screen.width) * 0.6, f64::from(store.screen.height) * 0.7);
    let noun = if outside.counts_changes { "more changed" } else { "more" };
    let mark = |(count, class, arrow, (x, y)): (usize, &'static str, char, (f64, f64))| {
        html! { <button class={classes!("outside-mark", class)} onclick={store.on(Action::Camera(Command::Pan(x, y)))}>{ format!("{arrow} {count} {noun}") }</button> }
    };
    let sides = [
        (outside.above, "above", '↑', (0.0, down)),
        (outside.below, "below", '↓', (0.0, -down)),
        (outside.left, "before", '←', (across, 0.0)),
        (outside.right, "after", '→', (-across, 0.0)),
    ];
    html! {
        <div class="outside-marks">
            { for sides.into_iter().filter(|side| side.0 > 0).map(mark) }
            if scene.changes_left_out > 0 { <span class="outside-mark undrawn">{ format!("{} more changed, not drawn", scene.changes_left_out) }</span> }
        </div>
    }
}
