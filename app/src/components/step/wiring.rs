//! Lanes and the wires between them.

use lanescope_viewer::clip;
use lanescope_viewer::lanes::{Cell, Wire, WiredStrip, Wiring};
use yew::prelude::*;

const WIDTH: f32 = 320.0;
const WIDEST_STRIP: f32 = 272.0;
const WIDEST_CELL: f32 = 28.0;
const CELL_HEIGHT: f32 = 18.0;
const LABEL_HEIGHT: f32 = 14.0;
const ROW_PITCH: f32 = 44.0;

pub fn diagram(title: &'static str, wiring: &Wiring) -> Html {
    let column = WIDTH / wiring.columns.max(1) as f32;
    let lanes = wiring.strips.iter().map(|strip| strip.cells.len()).max().unwrap_or(1) as f32;
    let width = (column - 10.0).min(WIDEST_STRIP).min(WIDEST_CELL * lanes.max(4.0));
    let corner = |strip: &WiredStrip| {
        ((strip.column + 0.5) * column - width / 2.0, LABEL_HEIGHT + (wiring.rows - 1 - strip.depth) as f32 * ROW_PITCH)
    };
    let wire = |wire: &Wire| {
        let (from, to) = (corner(&wiring.strips[wire.from.0]), corner(&wiring.strips[wire.to.0]));
        let (x1, y1, x2, y2) = (from.0 + wire.from.1 * width, from.1 + CELL_HEIGHT, to.0 + wire.to.1 * width, to.1);
        let middle = (y1 + y2) / 2.0;
        html! { <path class={classes!("wire", class_of(wire.cell))} d={format!("M{x1:.1} {y1}C{x1:.1} {middle} {x2:.1} {middle} {x2:.1} {y2}")} /> }
    };
    let strip = |(index, strip): (usize, &WiredStrip)| {
        let (x, y) = corner(strip);
        let step = width / strip.cells.len() as f32;
        let cell = |(lane, cell): (usize, &Cell)| {
            html! {
                <g class={classes!("cell", class_of(*cell))} transform={format!("translate({:.1} 0)", lane as f32 * step)}>
                    <rect width={format!("{:.1}", step - 1.0)} height={CELL_HEIGHT.to_string()} rx="2" />
                    if step >= 9.0 { <text x={format!("{:.1}", step / 2.0 - 0.5)} y="13" class={classes!((step < 14.0).then_some("tiny"))}>{ cell.text(step < 22.0) }</text> }
                </g>
            }
        };
        // Wires come into the top of all but the inputs, so those are named at the side.
        let is_input = wiring.wires.iter().all(|wire| wire.to.0 != index);
        let name = strip.title.split(' ').next().unwrap_or_default();
        // Neighbours in a row share the gap between them.
        let row = wiring.strips.iter().filter(|other| other.depth == strip.depth).map(|other| corner(other).0);
        let gap = |other: f32| ((other - x).abs() - width) / 2.0;
        let left = row.clone().filter(|&other| other < x).map(gap).fold(x, f32::min);
        let right = row.filter(|&other| other > x).map(gap).fold(WIDTH - x - width, f32::min);
        html! {
            <g transform={format!("translate({x:.1} {y})")}>
                <title>{ &strip.title }</title>
                if is_input {
                    <text class="strip-name" y="-4">{ clip(name, (width / 6.5).max(3.0) as usize) }</text>
                } else if left > right {
                    <text class="strip-name" x="-4" y="13" text-anchor="end">{ clip(name, (left / 6.8).max(3.0) as usize) }</text>
                } else {
                    <text class="strip-name" x={format!("{:.1}", width + 3.0)} y="13">{ clip(name, (right / 6.8).max(3.0) as usize) }</text>
                }
                { for strip.cells.iter().enumerate().map(cell) }
            </g>
        }
    };
    let height = LABEL_HEIGHT + (wiring.rows - 1) as f32 * ROW_PITCH + CELL_HEIGHT + 2.0;
    let result = wiring.strips.last().into_iter().flat_map(|strip| &strip.cells).map(|cell| cell.text(false));
    html! {
        <figure class="wiring">
            <figcaption>{ title }</figcaption>
            <svg viewBox={format!("0 0 {WIDTH} {height}")} role="img" aria-label={format!("Lanes: {}", result.collect::<Vec<_>>().join(" "))}>
                { for wiring.wires.iter().map(wire) }
                { for wiring.strips.iter().enumerate().map(strip) }
            </svg>
        </figure>
    }
}

fn class_of(cell: Cell) -> Classes {
    classes!(cell.tone.class(), (!cell.demanded).then_some("undemanded"))
}
