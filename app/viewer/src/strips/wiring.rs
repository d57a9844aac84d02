//! The shuffles that a step replaces and those that it puts in their place, as strips with wires between them.

use super::tree::{MOST_LANES, middle, tree};
use super::{Lettering, shape, short_name};
use crate::lanes::{Cell, Wire, WiredStrip, Wiring};
use crate::run::Run;
use lanescope_core::trace::{NodeId, Step};

/// So many of a step's replacements are tried for one that can be drawn.
const MOST_TRIED: usize = 8;

/// The letters of a step, and its lanes before and after if they can be drawn.
pub fn wiring(run: &Run, number: u32, step: &Step) -> (Lettering, Option<(Wiring, Wiring)>) {
    let mut named = Lettering::default();
    for &id in &step.lettered {
        named.tone(run, id, number - 1);
    }
    let mut nodes = [&step.matched, &step.removed, &step.created].into_iter().flatten();
    if nodes.all(|&id| run.node(id).mask.is_none()) {
        return (named, None);
    }
    for &(old, new) in step.replaced.iter().take(MOST_TRIED) {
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
    let mut before = tree(run, number - 1, old, &was_taken, lettering)?;
    let result = run.through_bitcasts(new, number);
    let is_input = |id| before.strips.iter().any(|strip| strip.is_input && strip.node == id);
    let is_new = |id| step.created.contains(&id) || id == result && !is_input(id);
    let mut after = match tree(run, number, new, &is_new, lettering) {
        Some(after) if !after.wires.is_empty() => after,
        _ => straight(run, &before, new, number)?,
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
    let Some(result) = wiring.strips.last() else { return };
    let lane_bits = bits(result) / result.cells.len();
    if lane_bits == 0 {
        return;
    }
    for strip in wiring.strips.iter_mut().filter(|strip| strip.is_input) {
        let lanes = bits(strip) / lane_bits;
        if (1..=MOST_LANES).contains(&lanes) {
            strip.cells = (0..lanes).map(|lane| recut(&strip.cells, lane, lanes)).collect();
        }
    }
}

/// One lane of a strip that is cut into `lanes`. Of 8 cells, lane 1 of 4 covers cells 2 and 3.
fn recut(cells: &[Cell], lane: usize, lanes: usize) -> Cell {
    let start = lane * cells.len() / lanes;
    let end = ((lane + 1) * cells.len()).div_ceil(lanes);
    let demanded = cells[start..end].iter().any(|cell| cell.demanded);
    Cell { lane: lane as u32, demanded, ..cells[start] }
}

/// Inputs have the first letters. These are for the shuffles between them and the result.
fn letter_the_rest(run: &Run, wiring: &mut Wiring, state: u32, lettering: &mut Lettering) {
    let Some((_result, others)) = wiring.strips.split_last_mut() else { return };
    for strip in others {
        strip.tone = Some(lettering.tone(run, strip.node, state));
    }
}

/// Both sides of a step have the same lanes. So a side that is not made of shuffles is drawn as the other side's
/// result, wired straight to its inputs.
fn straight(run: &Run, other: &Wiring, root: NodeId, state: u32) -> Option<Wiring> {
    let result = other.strips.last()?;
    if result.is_input {
        return None;
    }
    let is_read = |strip: &&WiredStrip| strip.is_input && result.cells.iter().any(|cell| Some(cell.tone) == strip.tone);
    let mut strips: Vec<WiredStrip> = other.strips.iter().filter(is_read).cloned().collect();
    if strips.iter().any(|strip| !run.node(strip.node).exists_in(state)) {
        return None;
    }
    let columns = strips.len() as u32;
    for (column, strip) in (0u8..).zip(&mut strips) {
        strip.column = column.into();
        strip.depth = 1;
    }
    let lanes = result.cells.len();
    let lane_bits = shape(run, result.node)?.bits() as f32 / lanes as f32;
    let mut wires = Vec::new();
    for (lane, &cell) in result.cells.iter().enumerate() {
        let Some(input) = strips.iter().position(|strip| strip.tone == Some(cell.tone)) else { continue };
        let share = (cell.lane as f32 + 0.5) * lane_bits / shape(run, strips[input].node)?.bits() as f32;
        wires.push(Wire { from: (input, share), to: (strips.len(), middle(lane, lanes)), cell });
    }
    if wires.is_empty() {
        return None;
    }
    let column = (columns as f32 - 1.0) / 2.0;
    strips.push(WiredStrip { node: root, name: short_name(run, root), column, ..result.clone() });
    Some(Wiring { strips, wires, columns, rows: 2 })
}
