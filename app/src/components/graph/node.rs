//! One node.

use lanescope_viewer::lanes::{Cell, Tone};
use lanescope_viewer::scene::{BODY_HEIGHT, Life, PADDING, PORTS_HEIGHT, Port, SceneNode, mask_cell_width, text_width};
use yew::prelude::*;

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
    let marks = [(node.matched, "matched"), (node.on_path, "on-path"), (selected, "selected"), (lit, "lit")];
    let class = classes!(
        "node",
        super::life_class(node.life),
        marks.into_iter().filter_map(|(on, class)| on.then_some(class)).collect::<Classes>()
    );

    let port = |(index, port): (u32, &Port)| {
        let text = if before { &port.before } else { &port.after };
        let tone = (!node.mask.is_empty() && !port.constant).then(|| Tone::Source(index).class());
        html! {
            <g class={classes!("port", port.constant.then_some("constant"), tone, (port.before != port.after).then_some("edited"))}>
                if index > 0 { <path d={format!("M{} 0v{PORTS_HEIGHT}", port.left)} /> }
                if !text.is_empty() { <text x={px(port.left + port.width / 2)} y="12">{ text }</text> }
            </g>
        }
    };
    let detail = match node.mask.is_empty() {
        true => (width - PADDING - text_width(&node.detail, 11), 31),
        false => (PADDING * 2 + text_width(&node.label, 13), 15),
    };
    let cell_width = mask_cell_width(node.mask.len());
    let mask_left = width - PADDING + 1 - cell_width * node.mask.len() as i32;
    let cell = |(lane, cell): (i32, &Cell)| {
        html! {
            <g class={classes!("cell", cell.tone.class())}>
                <rect x={px(mask_left + lane * cell_width)} y={px(body + 20)} width={px(cell_width - 1)} height="14" rx="2" />
                if cell_width > 10 { <text x={px(mask_left + lane * cell_width + cell_width / 2)} y={px(body + 31)}>{ cell.text(cell_width < 20) }</text> }
            </g>
        }
    };
    html! {
        <g {class} data-node={node.id.to_string()} style={format!("transform:translate({}px,{}px)", node.rect.left, node.rect.top)}>
            <title>{ &node.text }</title>
            if selected || lit { <rect class="halo" x="-5" y="-5" width={px(width + 10)} height={px(height + 10)} rx="10" /> }
            <rect class="box" width={px(width)} height={px(height)} rx="6" />
            if body > 0 { <path class="rule" d={format!("M0 {body}h{width}")} /> }
            if let Some(block) = node.block { <path class={format!("block-mark block-{}", block % 6)} d={format!("M3 {}v{}", body + 6, BODY_HEIGHT - 12)} /> }
            { for (0..).zip(&node.ports).map(port) }
            <text class="label" x={px(PADDING)} y={px(body + 15)}>{ &node.label }</text>
            if !node.detail.is_empty() { <text class="detail" x={px(detail.0)} y={px(body + detail.1)}>{ &node.detail }</text> }
            <text class="name" x={px(width - PADDING)} y={px(body + 15)}>{ &node.name }</text>
            <text class="type" x={px(PADDING)} y={px(body + 31)}>{ &node.types }</text>
            { for (0..).zip(&node.mask).map(cell) }
            if let Some(value) = &node.value { <text class="value" x={px(PADDING)} y={px(body + BODY_HEIGHT + 10)}>{ value }</text> }
            if node.life != Life::Stays {
                <g class="mark"><circle r="7" /><path d={if node.life == Life::New { "M-3.5 0h7M0-3.5v7" } else { "M-3.5 0h7" }} /></g>
            }
        </g>
    }
}
