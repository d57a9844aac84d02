//! One letter for each value that a step's lanes come from, for its text, its nodes and its wires alike.

use super::{Cell, Tone, facts};
use crate::run::Run;
use lanescope_core::trace::{MaskLane, NodeId};

/// The values in the order of their letters. A bitcast shares the letter of its operand.
#[derive(Clone, Default)]
pub struct Lettering(Vec<NodeId>);

impl Lettering {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn values(&self) -> impl Iterator<Item = (Tone, NodeId)> {
        (0..).map(Tone::Source).zip(self.0.iter().copied())
    }

    /// A value that has no letter yet gets the next.
    pub fn tone(&mut self, run: &Run, id: NodeId, state: u32) -> Tone {
        let id = run.through_bitcasts(id, state);
        let index = self.0.iter().position(|&known| known == id).unwrap_or(self.0.len());
        if index == self.0.len() {
            self.0.push(id);
        }
        Tone::Source(index as u32)
    }

    /// A node's mask, in the letters of its operands. Zero and undefined lanes of a constant need no letter.
    pub fn mask(&mut self, run: &Run, id: NodeId, state: u32) -> Option<Vec<Cell>> {
        let node = run.node(id);
        let operands = node.operands_in(state);
        let facts = facts(run, state, id);
        let mask = node.mask.as_ref()?;
        let cell = |(index, lane): (usize, &MaskLane)| {
            let &MaskLane::From { operand, lane: read } = lane else { return Cell::of_mask(lane) };
            let Some(operand) = operands.get(operand as usize) else { return Cell::new(Tone::Mixed, 0) };
            let fact = facts.get(index).filter(|_| facts.len() == mask.len() && run.node(operand.node).inline);
            fact.and_then(Cell::of_constant).unwrap_or_else(|| Cell::new(self.tone(run, operand.node, state), read))
        };
        Some(mask.iter().enumerate().map(cell).collect())
    }
}
