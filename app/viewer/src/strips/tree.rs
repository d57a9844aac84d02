//! One tree of shuffles in one state, as strips with wires between them.

use super::{Lettering, constant_cell, facts_for, shape, short_name};
use crate::lanes::{Cell, Tone, Wire, WiredStrip, Wiring};
use crate::run::Run;
use lanescope_core::trace::{MaskLane, NodeId};

pub const MOST_LANES: usize = 32;
const MOST_COLUMNS: u32 = 4;
const DEEPEST: u32 = 3;

/// The tree above `root`, through the shuffles that it `opens`.
pub fn tree(
    run: &Run,
    state: u32,
    root: NodeId,
    opens: &dyn Fn(NodeId) -> bool,
    lettering: &mut Lettering,
) -> Option<Wiring> {
    // A drawing that comes to nothing uses up no letters.
    let mut drawing = Drawing { run, state, opens, lettering: lettering.clone(), wiring: Wiring::default() };
    drawing.add(root, 0)?;
    let mut wiring = drawing.wiring;
    if wiring.columns > MOST_COLUMNS {
        return None;
    }
    lift_shared(&mut wiring);
    wiring.rows = wiring.strips.iter().map(|strip| strip.depth + 1).max()?;
    if !wiring.wires.is_empty() {
        *lettering = drawing.lettering;
    }
    Some(wiring)
}

/// A strip with two users belongs above both.
fn lift_shared(wiring: &mut Wiring) {
    for _ in 0..=DEEPEST {
        for &Wire { from: (input, _), to: (user, _), .. } in &wiring.wires {
            let lowest = wiring.strips[user].depth + 1;
            wiring.strips[input].depth = wiring.strips[input].depth.max(lowest);
        }
    }
}

/// The middle of a lane, as a share of its strip's width: 0.375 for lane 1 of 4.
pub fn middle(lane: usize, lanes: usize) -> f32 {
    (lane as f32 + 0.5) / lanes as f32
}

/// The tone of cells that are neighbours in one value, or all zero or all undefined. Any others are mixed.
fn common_tone(cells: &[Cell]) -> Tone {
    let first = cells[0];
    for (offset, cell) in (0..).zip(cells) {
        let is_in_order = cell.lane == first.lane.wrapping_add(offset) || cell.tone.letter().is_none();
        if cell.tone != first.tone || !is_in_order {
            return Tone::Mixed;
        }
    }
    first.tone
}

struct Drawing<'a> {
    run: &'a Run,
    state: u32,
    /// Whether a node's mask is opened up.
    opens: &'a dyn Fn(NodeId) -> bool,
    lettering: Lettering,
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
        for (cell, fact) in strip.cells.iter_mut().zip(facts_for(self.run, self.state, id, lanes)) {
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
        let (name, has_halves) = (short_name(self.run, id), self.run.has_halves(id));
        WiredStrip { node: id, name, tone: None, is_input: false, cells, has_halves, column, depth }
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
        let facts = facts_for(self.run, self.state, id, mask.len());
        let lane_bits = shape(self.run, id)?.bits() as f32 / mask.len() as f32;
        let (mut cells, mut reads) = (Vec::new(), Vec::new());
        for (index, entry) in mask.iter().enumerate() {
            let &MaskLane::From { operand, lane } = entry else {
                cells.push(Cell::of_mask(entry));
                continue;
            };
            let operand = operands.get(operand as usize)?.node;
            if let Some(cell) = constant_cell(self.run, operand, facts.get(index)) {
                cells.push(cell);
                continue;
            }
            let read = self.read(operand, lane, lane_bits, depth)?;
            cells.push(read.cell);
            reads.push((index, read));
        }
        let own = self.wiring.strips.len();
        let mut inputs = Vec::new();
        for (index, Read { strip, share, cell }) in reads {
            let to = (own, middle(index, mask.len()));
            self.wiring.wires.push(Wire { from: (strip, share), to, cell });
            inputs.push(strip);
        }
        let column = self.column_below(inputs);
        Some(self.strip(id, cells, column, depth))
    }

    /// Midway between these strips, or a new column if there are none.
    fn column_below(&mut self, mut inputs: Vec<usize>) -> f32 {
        if inputs.is_empty() {
            return self.next_column();
        }
        inputs.sort_unstable();
        inputs.dedup();
        let sum: f32 = inputs.iter().map(|&input| self.wiring.strips[input].column).sum();
        sum / inputs.len() as f32
    }

    /// What a lane of `lane_bits` bits finds in an operand, whose own lanes may be wider or narrower.
    fn read(&mut self, operand: NodeId, lane: u32, lane_bits: f32, depth: u32) -> Option<Read> {
        let length = lane_bits / shape(self.run, operand)?.bits() as f32;
        let strip = self.add(operand, depth + 1)?;
        let cells = &self.wiring.strips[strip].cells;
        // How many of the strip's cells make one lane of the reader.
        let ratio = length * cells.len() as f32;
        let start = lane as f32 * ratio;
        // Rounding may have left a whole number just short, as 2.9999.
        let first = (start + 0.01) as usize;
        let count = (ratio.round() as usize).max(1);
        let read = cells.get(first..)?.get(..count)?;
        let tone = common_tone(read);
        // The source's lane is counted again at the reader's width: bytes 4 and 5 are the third lane of 16 bits.
        let source_lane = (read[0].lane as f32 + start - first as f32) / ratio;
        Some(Read { strip, share: (lane as f32 + 0.5) * length, cell: Cell::new(tone, source_lane.round() as u32) })
    }
}
