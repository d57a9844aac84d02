//! One letter for each value that a step's lanes come from, for its text, its nodes and its wires alike.

use super::{constant_cell, facts_for};
use crate::lanes::{Cell, Tone};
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
        if let Some(index) = self.0.iter().position(|&known| known == id) {
            return Tone::Source(index as u32);
        }
        self.0.push(id);
        Tone::Source(self.0.len() as u32 - 1)
    }

    /// A node's mask, in the letters of its operands. Zero and undefined lanes of a constant need no letter.
    pub fn mask(&mut self, run: &Run, id: NodeId, state: u32) -> Option<Vec<Cell>> {
        let node = run.node(id);
        let mask = node.mask.as_ref()?;
        let operands = node.operands_in(state);
        let facts = facts_for(run, state, id, mask.len());
        let mut cells = Vec::new();
        for (index, entry) in mask.iter().enumerate() {
            let &MaskLane::From { operand, lane } = entry else {
                cells.push(Cell::of_mask(entry));
                continue;
            };
            let Some(operand) = operands.get(operand as usize) else {
                cells.push(Cell::new(Tone::Mixed, 0));
                continue;
            };
            let constant = constant_cell(run, operand.node, facts.get(index));
            cells.push(constant.unwrap_or_else(|| Cell::new(self.tone(run, operand.node, state), lane)));
        }
        Some(cells)
    }
}
