//! One node.

use super::super::widgets::classes_of;
use lanescope_viewer::lanes::{Cell, Tone};
use lanescope_viewer::radix::LanePlace;
use lanescope_viewer::scene::{
    LINE_HEIGHT, Life, MASK_ROW_HEIGHT, Outcome, PADDING, PORTS_HEIGHT, Port, SceneNode, text_width,
};
use yew::prelude::*;

/// The length of the line that stands for edges to or from outside the picture.
const STUB: i32 = 8;
/// The width of a character of a value.
const VALUE_CHARACTER: f64 = 6.6;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub node: SceneNode,
    /// Show the operands from before the step.
    pub before: bool,
    pub selected: bool,
    pub lit: bool,
}

fn px(value: i32) -> String {
    value.to_string()
}

#[component]
pub fn NodeBox(&Props { ref node, before, selected, lit }: &Props) -> Html {
    let (width, height) = (node.rect.width(), node.rect.height());
    let body = if node.ports.is_empty() { 0 } else { PORTS_HEIGHT };
    let marks = [
        (node.life == Life::New, "new"),
        (node.life == Life::Dying, "dying"),
        (node.matched, "matched"),
        (node.on_path, "on-path"),
        (node.outcome == Outcome::Unreached, "unreached"),
        (node.outcome == Outcome::Wrong, "wrong"),
        (selected, "selected"),
        (lit, "lit"),
    ];
    let detail = match node.mask.is_empty() {
        true => (width - PADDING - text_width(&node.detail, 11), 31),
        false => (PADDING * 2 + text_width(&node.label, 13), 15),
    };
    let lines =
        node.location.iter().map(|text| ("location", text)).chain(node.value.iter().map(|text| ("value", text)));
    let line = |(index, (class, text)): (i32, (&'static str, &String))| {
        html! { <text {class} x={px(PADDING)} y={px(body + node.body_height() + 7 + index * LINE_HEIGHT)}>{ text }</text> }
    };
    html! {
        <g class={classes_of("node", &marks)} data-node={node.id.to_string()} style={format!("transform:translate({}px,{}px)", node.rect.left, node.rect.top)}>
            <title>{ &node.text }</title>
            if selected || lit { <rect class="halo" x="-5" y="-5" width={px(width + 10)} height={px(height + 10)} rx="10" /> }
            <rect class="box" width={px(width)} height={px(height)} rx="6" />
            if body > 0 { <path class="rule" d={format!("M0 {body}h{width}")} /> }
            if let Some(block) = node.block { <path class={format!("block-mark block-{}", block % 6)} d={format!("M3 {}v{}", body + 6, node.body_height() - 12)} /> }
            { for node.ports.iter().map(|it| port(it, before)) }
            <text class="label" x={px(PADDING)} y={px(body + 15)}>{ &node.label }</text>
            if !node.detail.is_empty() { <text class="detail" x={px(detail.0)} y={px(body + detail.1)}>{ &node.detail }</text> }
            <text class="name" x={px(width - PADDING)} y={px(body + 15)}>{ &node.name }</text>
            <text class="type" x={px(PADDING)} y={px(body + 31)}>{ &node.types }</text>
            { mask(node, body) }
            if let Some(place) = node.marked_lane { { lane_mark(node, place, body) } }
            { for (0..).zip(lines).map(line) }
            if node.users_outside > 0 { { users_stub(node) } }
            if node.life != Life::Stays {
                <g class="mark"><circle r="7" /><path d={if node.life == Life::New { "M-3.5 0h7M0-3.5v7" } else { "M-3.5 0h7" }} /></g>
            }
        </g>
    }
}

/// It lies behind the text of the lane.
fn lane_mark(node: &SceneNode, place: LanePlace, body: i32) -> Html {
    let line = place.line as i32 + i32::from(node.location.is_some());
    let top = body + node.body_height() - 4 + line * LINE_HEIGHT;
    let left = f64::from(PADDING - 2) + place.column as f64 * VALUE_CHARACTER;
    let width = place.length as f64 * VALUE_CHARACTER + 4.0;
    html! { <rect class="lane-mark" x={format!("{left:.1}")} y={px(top)} width={format!("{width:.1}")} height={px(LINE_HEIGHT)} rx="3" /> }
}

fn port(port: &Port, before: bool) -> Html {
    let socket = if before { &port.before } else { &port.after };
    let marks = [(socket.operand.is_none(), "constant"), (port.before.text != port.after.text, "edited")];
    let tone = socket.tone.filter(|_| socket.operand.is_some()).map(Tone::class);
    let middle = port.left + port.width / 2;
    html! {
        <g class={classes!(classes_of("port", &marks), tone)} data-operand={socket.operand.map(|id| id.to_string())}>
            if socket.operand.is_some() { <rect x={px(port.left)} width={px(port.width)} height={px(PORTS_HEIGHT)} rx="5" /> }
            if port.left > 0 { <path d={format!("M{} 0v{PORTS_HEIGHT}", port.left)} /> }
            if socket.has_stub { <path class="stub" d={format!("M{middle} -{STUB}V0m-2.5-3.5 2.5 3.5 2.5-3.5")} /> }
            if !socket.text.is_empty() { <text x={px(middle)} y="12">{ &socket.text }</text> }
        </g>
    }
}

fn mask(node: &SceneNode, body: i32) -> Html {
    let (width, columns) = (node.cell_width, node.mask_columns() as i32);
    let (left, top) = (node.rect.width() - PADDING + 1 - width * columns, body + 20);
    let is_narrow = node.mask.iter().any(|cell| text_width(&cell.text(false), 11) >= width);
    let cell = |(lane, cell): (i32, &Cell)| {
        let (x, y) = (left + lane % columns * width, top + lane / columns * MASK_ROW_HEIGHT);
        html! {
            <g class={classes!("cell", cell.tone.class())}>
                <rect x={px(x)} y={px(y)} width={px(width - 1)} height="14" rx="2" />
                if width > 12 { <text x={px(x + width / 2)} y={px(y + 11)}>{ cell.text(is_narrow) }</text> }
            </g>
        }
    };
    let seam = match node.mask.len() as i32 {
        0 => None,
        lanes if lanes > columns => Some(format!("M{left} {}.5h{}", top + 15, width * columns - 1)),
        lanes => Some(format!("M{}.5 {}v18", left + lanes / 2 * width - 1, top - 2)),
    };
    html! {
        <>
            { for (0..).zip(&node.mask).map(cell) }
            if let Some(seam) = seam.filter(|_| node.has_halves) { <path class="seam" d={seam} /> }
        </>
    }
}

/// It leaves near the right corner, clear of the edges that are drawn.
fn users_stub(node: &SceneNode) -> Html {
    let (x, y) = (node.rect.width() - 22, node.rect.height());
    html! {
        <g class="users">
            <title>{ format!("{} outside this picture", lanescope_viewer::count(node.users_outside as usize, "user")) }</title>
            <path class="stub" d={format!("M{x} {y}v{STUB}m-2.5-3.5 2.5 3.5 2.5-3.5")} />
            <text x={px(x + 5)} y={px(y + 10)}>{ node.users_outside }</text>
        </g>
    }
}
