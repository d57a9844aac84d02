//! The shuffles that a step replaces and those that it puts in their place, as strips with wires between them.

use super::{Cell, Lettering, Shape, Tone, facts, short_name};
use crate::run::Run;
use lanescope_core::trace::{MaskLane, NodeId, Step};
use serde::{Deserialize, Serialize};

const MOST_LANES: usize = 32;
const MOST_COLUMNS: u32 = 4;
const DEEPEST: u32 = 3;

/// A tree of shuffles, its inputs at the top. Positions are in columns and rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wiring {
    /// The result is the last.
    pub strips: Vec<WiredStrip>,
    pub wires: Vec<Wire>,
    pub columns: u32,
    pub rows: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WiredStrip {
    pub node: NodeId,
    pub name: String,
    /// The letter of a strip that others read.
    pub tone: Option<Tone>,
    /// No wire leads into it.
    pub is_input: bool,
    pub cells: Vec<Cell>,
    pub column: f32,
    /// Counted up from the result.
    pub depth: u32,
}

/// Each end is a strip, and a share of its width.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wire {
    pub from: (usize, f32),
    pub to: (usize, f32),
    pub cell: Cell,
}

/// The letters of a step, and its lanes before and after if they can be drawn.
pub(crate) fn wiring(run: &Run, number: u32, step: &Step) -> (Lettering, Option<(Wiring, Wiring)>) {
    let mut named = Lettering::default();
    for &id in &step.lettered {
        named.tone(run, id, number - 1);
    }
    let mut nodes = [&step.matched, &step.removed, &step.created].into_iter().flatten();
    if nodes.all(|&id| run.node(id).mask.is_none()) {
        return (named, None);
    }
    for &(old, new) in step.replaced.iter().take(8) {
        let mut lettering = named.clone();
        if let Some(pair) = both_sides(run, number, step, (old, new), &mut lettering) {
            return (lettering, Some(pair));
        }
    }
    (named, None)
}

fn both_sides(
    run: &Run,
    number: u32,
    step: &Step,
    (old, new): (NodeId, NodeId),
    lettering: &mut Lettering,
) -> Option<(Wiring, Wiring)> {
    let named: Vec<NodeId> = lettering.values().map(|(_, id)| id).collect();
    let was_taken =
        |id| !named.contains(&id) && (id == old || step.matched.contains(&id) || step.removed.contains(&id));
    let mut before = Drawing::of(run, number - 1, old, &was_taken, lettering)?;
    let result = run.through_bitcasts(new, number);
    let is_input = |id| before.strips.iter().any(|strip| strip.is_input && strip.node == id);
    let is_new = |id| step.created.contains(&id) || id == result && !is_input(id);
    let after = Drawing::of(run, number, new, &is_new, lettering);
    let mut after = match after.filter(|after| !after.wires.is_empty()) {
        Some(after) => after,
        None => straight(run, &before, new, number)?,
    };
    if before.wires.is_empty() {
        before = straight(run, &after, old, number - 1)?;
    }
    recut_inputs(run, &mut before);
    recut_inputs(run, &mut after);
    letter_the_rest(run, &mut before, number - 1, lettering);
    letter_the_rest(run, &mut after, number, lettering);
    Some((before, after))
}

/// Cuts each input into lanes as wide as those of the result, so that a lane has one number at both ends of its wire.
fn recut_inputs(run: &Run, wiring: &mut Wiring) {
    let bits = |strip: &WiredStrip| shape(run, strip.node).map_or(0, |shape| shape.bits() as usize);
    let lane_bits = wiring.strips.last().map_or(0, |result| bits(result) / result.cells.len());
    for strip in wiring.strips.iter_mut().filter(|strip| strip.is_input) {
        let (old, lanes) = (strip.cells.len(), bits(strip).checked_div(lane_bits).unwrap_or(0));
        if (1..=MOST_LANES).contains(&lanes) {
            let cell = |lane: usize| {
                let covered = &strip.cells[lane * old / lanes..((lane + 1) * old).div_ceil(lanes)];
                Cell { lane: lane as u32, demanded: covered.iter().any(|cell| cell.demanded), ..covered[0] }
            };
            strip.cells = (0..lanes).map(cell).collect();
        }
    }
}

/// Inputs have the first letters. These are for the shuffles between them and the result.
fn letter_the_rest(run: &Run, wiring: &mut Wiring, state: u32, lettering: &mut Lettering) {
    for strip in wiring.strips.iter_mut().rev().skip(1).rev() {
        strip.tone = Some(lettering.tone(run, strip.node, state));
    }
}

/// Both sides of a step have the same lanes. So a side that is not made of shuffles is drawn as the other side's
/// result, wired straight to its inputs.
fn straight(run: &Run, other: &Wiring, root: NodeId, state: u32) -> Option<Wiring> {
    let result = other.strips.last().filter(|result| !result.is_input)?;
    let is_read = |strip: &&WiredStrip| strip.is_input && result.cells.iter().any(|cell| Some(cell.tone) == strip.tone);
    let mut strips: Vec<WiredStrip> = other.strips.iter().filter(is_read).cloned().collect();
    if strips.iter().any(|strip| !run.node(strip.node).exists_in(state)) {
        return None;
    }
    let columns = strips.len() as u32;
    for (column, strip) in (0u8..).zip(&mut strips) {
        (strip.column, strip.depth) = (column.into(), 1);
    }
    let lanes = result.cells.len() as f32;
    let lane_bits = shape(run, result.node)?.bits() as f32 / lanes;
    let mut wires = Vec::new();
    for (lane, &cell) in (0u8..).zip(&result.cells) {
        let Some(input) = strips.iter().position(|strip| strip.tone == Some(cell.tone)) else { continue };
        let share = (cell.lane as f32 + 0.5) * lane_bits / shape(run, strips[input].node)?.bits() as f32;
        wires.push(Wire { from: (input, share), to: (strips.len(), (f32::from(lane) + 0.5) / lanes), cell });
    }
    let column = (columns as f32 - 1.0) / 2.0;
    strips.push(WiredStrip { node: root, name: short_name(run, root), column, ..result.clone() });
    Some(Wiring { strips, wires, columns, rows: 2 }).filter(|wiring| !wiring.wires.is_empty())
}

fn shape(run: &Run, id: NodeId) -> Option<Shape> {
    Shape::of(run.node(id).types.first()?)
}

struct Drawing<'a> {
    run: &'a Run,
    state: u32,
    /// Whether a node's mask is opened up.
    opens: &'a dyn Fn(NodeId) -> bool,
    lettering: &'a mut Lettering,
    wiring: Wiring,
}

/// The part of a strip that a lane reads.
struct Read {
    strip: usize,
    /// Its middle, as a share of the strip's width.
    share: f32,
    cell: Cell,
}

impl Drawing<'_> {
    fn of(
        run: &Run,
        state: u32,
        root: NodeId,
        opens: &dyn Fn(NodeId) -> bool,
        lettering: &mut Lettering,
    ) -> Option<Wiring> {
        // A drawing that comes to nothing uses up no letters.
        let mut letters = lettering.clone();
        let mut drawing = Drawing { run, state, opens, lettering: &mut letters, wiring: Wiring::default() };
        drawing.add(root, 0)?;
        let mut wiring = Some(drawing.wiring).filter(|wiring| wiring.columns <= MOST_COLUMNS)?;
        // A strip with two users belongs above both.
        for _ in 0..=DEEPEST {
            for wire in &wiring.wires {
                let lowest = wiring.strips[wire.to.0].depth + 1;
                wiring.strips[wire.from.0].depth = wiring.strips[wire.from.0].depth.max(lowest);
            }
        }
        wiring.rows = wiring.strips.iter().map(|strip| strip.depth + 1).max()?;
        if !wiring.wires.is_empty() {
            *lettering = letters;
        }
        Some(wiring)
    }

    /// Adds a node's strip after those of its inputs, and returns its index.
    fn add(&mut self, id: NodeId, depth: u32) -> Option<usize> {
        let id = self.run.through_bitcasts(id, self.state);
        if let Some(index) = self.wiring.strips.iter().position(|strip| strip.node == id) {
            return Some(index);
        }
        let mask = self.run.node(id).mask.as_deref().filter(|_| depth < DEEPEST && (self.opens)(id));
        let lanes = mask.map_or(shape(self.run, id)?.lanes as usize, <[_]>::len);
        if lanes > MOST_LANES || lanes == 0 {
            return None;
        }
        let mut strip = match mask {
            Some(mask) => self.shuffle(id, mask, depth)?,
            None => self.input(id, lanes, depth),
        };
        let facts = facts(self.run, self.state, id);
        for (cell, fact) in strip.cells.iter_mut().zip(facts.iter().filter(|_| facts.len() == lanes)) {
            cell.demanded = fact.demanded;
        }
        let own = self.wiring.strips.len();
        for wire in self.wiring.wires.iter_mut().filter(|wire| wire.to.0 == own) {
            wire.cell = strip.cells[(wire.to.1 * lanes as f32) as usize];
        }
        self.wiring.strips.push(strip);
        Some(own)
    }

    fn strip(&self, id: NodeId, cells: Vec<Cell>, column: f32, depth: u32) -> WiredStrip {
        WiredStrip { node: id, name: short_name(self.run, id), tone: None, is_input: false, cells, column, depth }
    }

    fn next_column(&mut self) -> f32 {
        self.wiring.columns += 1;
        self.wiring.columns as f32 - 1.0
    }

    fn input(&mut self, id: NodeId, lanes: usize, depth: u32) -> WiredStrip {
        let tone = self.lettering.tone(self.run, id, self.state);
        let cells = (0..lanes as u32).map(|lane| Cell::new(tone, lane)).collect();
        let column = self.next_column();
        WiredStrip { tone: Some(tone), is_input: true, ..self.strip(id, cells, column, depth) }
    }

    fn shuffle(&mut self, id: NodeId, mask: &[MaskLane], depth: u32) -> Option<WiredStrip> {
        let operands = self.run.node(id).operands_in(self.state);
        let facts = Some(facts(self.run, self.state, id)).filter(|facts| facts.len() == mask.len()).unwrap_or_default();
        let lane_bits = shape(self.run, id)?.bits() as f32 / mask.len() as f32;
        let (mut cells, mut reads) = (Vec::new(), Vec::new());
        for (index, entry) in mask.iter().enumerate() {
            let &MaskLane::From { operand, lane } = entry else {
                cells.push(Cell::of_mask(entry));
                continue;
            };
            let operand = operands.get(operand as usize)?.node;
            match facts.get(index).and_then(Cell::of_constant).filter(|_| self.run.node(operand).inline) {
                Some(cell) => cells.push(cell),
                None => {
                    let read = self.read(operand, lane, lane_bits, depth)?;
                    cells.push(read.cell);
                    reads.push((index, read));
                }
            }
        }
        let own = self.wiring.strips.len();
        let mut inputs = Vec::new();
        for (index, Read { strip, share, cell }) in reads {
            let to = (own, (index as f32 + 0.5) / mask.len() as f32);
            self.wiring.wires.push(Wire { from: (strip, share), to, cell });
            inputs.push(strip);
        }
        inputs.sort_unstable();
        inputs.dedup();
        let column = match inputs.len() {
            0 => self.next_column(),
            count => inputs.iter().map(|&input| self.wiring.strips[input].column).sum::<f32>() / count as f32,
        };
        Some(self.strip(id, cells, column, depth))
    }

    /// What a lane of `lane_bits` bits finds in an operand, whose own lanes may be wider or narrower.
    fn read(&mut self, operand: NodeId, lane: u32, lane_bits: f32, depth: u32) -> Option<Read> {
        let length = lane_bits / shape(self.run, operand)?.bits() as f32;
        let strip = self.add(operand, depth + 1)?;
        let cells = &self.wiring.strips[strip].cells;
        // How many of the strip's cells make one lane of the reader.
        let ratio = length * cells.len() as f32;
        let start = lane as f32 * ratio;
        let first = (start + 0.01) as usize;
        let read = cells.get(first..)?.get(..(ratio.round() as usize).max(1))?;
        let follows_first = |(offset, cell): (u32, &Cell)| {
            cell.tone == read[0].tone
                && (cell.lane == read[0].lane.wrapping_add(offset) || cell.tone.letter().is_none())
        };
        let tone = if (0..).zip(read).all(follows_first) { read[0].tone } else { Tone::Mixed };
        // The source's lane is counted again at the reader's width: bytes 4 and 5 are the third lane of 16 bits.
        let source_lane = (read[0].lane as f32 + start - first as f32) / ratio;
        Some(Read { strip, share: (lane as f32 + 0.5) * length, cell: Cell::new(tone, source_lane.round() as u32) })
    }
}
