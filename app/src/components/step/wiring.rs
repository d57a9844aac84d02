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

/// A strip of more lanes is as wide as its row allows, and may set its numbers on two lines.
const FEW_LANES: usize = 16;

/// In pixels.
struct Metrics<'a> {
    wiring: &'a Wiring,
    font: f32,
    smallest_font: f32,
    width: f32,
    /// Of a strip that shares its row.
    strip_width: f32,
}

impl Metrics<'_> {
    fn has_many_lanes(&self) -> bool {
        self.wiring.strips.iter().any(|strip| strip.cells.len() > FEW_LANES)
    }

    fn fills_row(&self, strip: &WiredStrip) -> bool {
        let in_row = self.wiring.strips.iter().filter(|other| other.depth == strip.depth).count();
        self.has_many_lanes() && in_row == 1 && (strip.depth == 0 || self.wiring.columns == 1)
    }

    fn width_of(&self, strip: &WiredStrip) -> f32 {
        if self.fills_row(strip) { self.width } else { self.strip_width }
    }

    /// Neighbours' numbers would touch, so they take turns on two lines.
    fn is_staggered(&self, strip: &WiredStrip) -> bool {
        self.fills_row(strip) && !strip.is_input && self.width < 1.22 * self.font * strip.cells.len() as f32
    }

    fn height_of(&self, strip: &WiredStrip) -> f32 {
        self.font + 7.0 + if self.is_staggered(strip) { self.font + 1.0 } else { 0.0 }
    }

    fn corner(&self, strip: &WiredStrip) -> (f32, f32) {
        let column = self.width / self.wiring.columns.max(1) as f32;
        let x = if self.fills_row(strip) { 0.0 } else { (strip.column + 0.5) * column - self.strip_width / 2.0 };
        let row = (self.wiring.rows - 1 - strip.depth) as f32;
        let between = if self.has_many_lanes() { 44.0 } else { 24.0 };
        (x, self.font + 3.0 + row * (self.font + 7.0 + between))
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
    let height = metrics.corner(result).1 + metrics.height_of(result) + font + 4.0;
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
    let [from, to] = [wire.from, wire.to].map(|(strip, _)| &metrics.wiring.strips[strip]);
    let (start, end) = (metrics.corner(from), metrics.corner(to));
    let (x1, y1) = (start.0 + wire.from.1 * metrics.width_of(from), start.1 + metrics.height_of(from));
    let (x2, y2) = (end.0 + wire.to.1 * metrics.width_of(to), end.1);
    let middle = (y1 + y2) / 2.0;
    html! { <path class={classes!("wire", class_of(wire.cell))} d={format!("M{x1:.1} {y1}C{x1:.1} {middle} {x2:.1} {middle} {x2:.1} {y2}")} /> }
}

fn strip(metrics: &Metrics, strip: &WiredStrip) -> Html {
    let (x, y) = metrics.corner(strip);
    let (width, height) = (metrics.width_of(strip), metrics.height_of(strip));
    let step = width / strip.cells.len() as f32;
    let is_staggered = metrics.is_staggered(strip);
    // Two digits must fit, and three characters if the letter is to be there.
    let room = |every: usize| step * every as f32 / 1.22;
    // An input's lanes are in order, so a number now and then will do.
    let every = match [1, 2, 4, 8].into_iter().find(|&every| room(every) >= metrics.font) {
        Some(every) if strip.is_input && metrics.has_many_lanes() => every,
        _ => 1,
    };
    let font = metrics.font.min(room(if is_staggered { 2 } else { every }));
    let narrow = step < font * 1.9;
    let cell = |(lane, cell): (usize, &Cell)| {
        html! { <rect class={classes!("cell", class_of(*cell))} x={format!("{:.1}", lane as f32 * step)} width={format!("{:.1}", step - 1.0)} height={height.to_string()} rx="2" /> }
    };
    let number = |(lane, cell): (usize, &Cell)| {
        let line = if is_staggered { (lane % 2) as f32 } else { 0.0 };
        let middle = ((lane as f32 + 0.5) * step - 0.5).clamp(0.31 * font, width - 0.62 * font);
        let (x, anchor) = if every > 1 { (lane as f32 * step + 1.0, "text-anchor:start") } else { (middle, "") };
        html! { <text class={classes!("cell", class_of(*cell))} style={anchor} x={format!("{x:.1}")} y={(metrics.font + 2.0 + line * (metrics.font + 1.0)).to_string()}>{ cell.text(narrow) }</text> }
    };
    html! {
        <g transform={format!("translate({x:.1} {y})")}>
            { name(metrics, strip) }
            { for strip.cells.iter().enumerate().map(cell) }
            if font >= metrics.smallest_font {
                <g style={format!("font-size:{font:.1}px")}>{ for strip.cells.iter().enumerate().step_by(every).map(number) }</g>
            }
            if strip.has_halves { <path class="seam" d={format!("M{:.1} -3v{}", width / 2.0 - 0.5, height + 6.0)} /> }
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
        _ if strip.is_input => (0.0, -4.0, "start", metrics.width_of(strip)),
        0 => (0.0, metrics.height_of(strip) + metrics.font + 1.0, "start", metrics.width_of(strip)),
        _ if metrics.fills_row(strip) => (0.0, -4.0, "start", metrics.width),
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
