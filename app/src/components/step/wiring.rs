//! Lanes and the wires between them, drawn at their true size so that their text is too.

use super::super::widgets::use_size;
use lanescope_viewer::clip;
use lanescope_viewer::lanes::{Cell, Tone, Wire, WiredStrip, Wiring};
use yew::prelude::*;

/// Text that would have to be smaller than this share of its usual size is left out.
const SMALLEST: f32 = 0.68;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: &'static str,
    pub wiring: Wiring,
    pub large: bool,
}

/// In pixels.
struct Metrics<'a> {
    wiring: &'a Wiring,
    font: f32,
    smallest_font: f32,
    width: f32,
    strip_width: f32,
}

impl Metrics<'_> {
    fn cell_height(&self) -> f32 {
        self.font + 7.0
    }

    fn corner(&self, strip: &WiredStrip) -> (f32, f32) {
        let column = self.width / self.wiring.columns.max(1) as f32;
        let row = (self.wiring.rows - 1 - strip.depth) as f32;
        ((strip.column + 0.5) * column - self.strip_width / 2.0, self.font + 3.0 + row * (self.cell_height() + 24.0))
    }

    fn characters(&self, width: f32) -> usize {
        (width / (self.font * 0.61)).max(3.0) as usize
    }

    /// The free width to the left and right of a strip. Neighbours in a row share the gap between them.
    fn margins(&self, strip: &WiredStrip) -> (f32, f32) {
        let x = self.corner(strip).0;
        let row =
            self.wiring.strips.iter().filter(|other| other.depth == strip.depth).map(|other| self.corner(other).0);
        let gap = |other: f32| ((other - x).abs() - self.strip_width) / 2.0;
        let left = row.clone().filter(|&other| other < x).map(gap).fold(x, f32::min);
        (left, row.filter(|&other| other > x).map(gap).fold(self.width - x - self.strip_width, f32::min))
    }
}

#[component]
pub fn Diagram(Props { title, wiring, large }: &Props) -> Html {
    let holder = use_node_ref();
    let measured = use_size(&holder).0 as f32;
    let width = if measured > 0.0 { measured } else { 280.0 };
    let font = if *large { 14.0 } else { 11.0 };
    let lanes = wiring.strips.iter().map(|strip| strip.cells.len()).max().unwrap_or(1).max(4) as f32;
    let column = width / wiring.columns.max(1) as f32;
    let strip_width = (column - 8.0).min(2.5 * font * lanes).min((0.8 * width).max(1.25 * font * lanes));
    let smallest_font = if *large { font } else { SMALLEST * font };
    let metrics = Metrics { wiring, font, smallest_font, width, strip_width };
    let Some(result) = wiring.strips.last() else { return html! { <div ref={holder} /> } };
    let height = metrics.corner(result).1 + metrics.cell_height() + font + 4.0;
    let lanes: Vec<String> = result.cells.iter().map(|cell| cell.text(false)).collect();
    html! {
        <figure class="wiring">
            <figcaption>{ *title }</figcaption>
            <div ref={holder}>
                <svg height={height.to_string()} style={format!("font-size:{font}px")} role="img" aria-label={format!("Lanes: {}", lanes.join(" "))}>
                    { for wiring.wires.iter().map(|it| wire(&metrics, it)) }
                    { for wiring.strips.iter().map(|it| strip(&metrics, it)) }
                </svg>
            </div>
        </figure>
    }
}

fn wire(metrics: &Metrics, wire: &Wire) -> Html {
    let (from, to) =
        (metrics.corner(&metrics.wiring.strips[wire.from.0]), metrics.corner(&metrics.wiring.strips[wire.to.0]));
    let (x1, y1) = (from.0 + wire.from.1 * metrics.strip_width, from.1 + metrics.cell_height());
    let (x2, y2) = (to.0 + wire.to.1 * metrics.strip_width, to.1);
    let middle = (y1 + y2) / 2.0;
    html! { <path class={classes!("wire", class_of(wire.cell))} d={format!("M{x1:.1} {y1}C{x1:.1} {middle} {x2:.1} {middle} {x2:.1} {y2}")} /> }
}

fn strip(metrics: &Metrics, strip: &WiredStrip) -> Html {
    let (x, y) = metrics.corner(strip);
    let step = metrics.strip_width / strip.cells.len() as f32;
    let baseline = (metrics.font + 2.0).to_string();
    // Two digits must fit, and three characters if the letter is to be there.
    let font = metrics.font.min(step / 1.22);
    let narrow = step < font * 1.9;
    let cell = |(lane, cell): (usize, &Cell)| {
        html! {
            <g class={classes!("cell", class_of(*cell))} transform={format!("translate({:.1} 0)", lane as f32 * step)}>
                <rect width={format!("{:.1}", step - 1.0)} height={metrics.cell_height().to_string()} rx="2" />
                if font >= metrics.smallest_font { <text x={format!("{:.1}", step / 2.0 - 0.5)} y={baseline.clone()}>{ cell.text(narrow) }</text> }
            </g>
        }
    };
    html! {
        <g transform={format!("translate({x:.1} {y})")}>
            { name(metrics, strip) }
            <g style={format!("font-size:{font:.1}px")}>{ for strip.cells.iter().enumerate().map(cell) }</g>
        </g>
    }
}

/// An input is named above, the result below, and the others at the side, since wires are above and below them.
fn name(metrics: &Metrics, strip: &WiredStrip) -> Html {
    let letter = strip.tone.and_then(Tone::letter);
    let text = letter.map_or_else(|| strip.name.clone(), |letter| format!("{letter} = {}", strip.name));
    let (left, right) = metrics.margins(strip);
    let beside = metrics.font + 2.0;
    let (x, y, anchor, room) = match strip.depth {
        _ if strip.is_input => (0.0, -4.0, "start", metrics.strip_width),
        0 => (0.0, metrics.cell_height() + metrics.font + 1.0, "start", metrics.strip_width),
        _ if left > right => (-4.0, beside, "end", left - 4.0),
        _ => (metrics.strip_width + 3.0, beside, "start", right - 3.0),
    };
    let shown = match letter.filter(|_| metrics.characters(room) < 6) {
        Some(letter) => letter.into(),
        None => clip(&text, metrics.characters(room)),
    };
    html! { <text class="strip-name" x={x.to_string()} y={y.to_string()} text-anchor={anchor}><title>{ text }</title>{ shown }</text> }
}

fn class_of(cell: Cell) -> Classes {
    classes!(cell.tone.class(), (!cell.demanded).then_some("undemanded"))
}
