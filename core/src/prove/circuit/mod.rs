//! Deciding whether a term of one bit can be set.
//!
//! Large operations first stand as free inputs, tied only by a few facts and by "the same operands give the same
//! result". That settles most proofs. They are built from gates only if the values that are found do not hold with their true results.

mod blast;
mod facts;
mod gates;
mod sat;
pub mod soft_float;
#[cfg(test)]
mod tests;
mod words;

use super::terms::{Assignment, Kind, Term};
use crate::eval::exact::Bits;
use blast::{Blaster, Block, Detail, detail_of};
use gates::{Gates, Wire};
use rustc_hash::FxHashMap;

/// Blocks that are built are tied to their likes from the start, if there are at most this many.
const MOST_TIED: usize = 12;
/// A larger circuit would take hundreds of megabytes.
const MOST_GATES: u64 = 400_000;

pub enum Answer<T> {
    Impossible,
    Possible(T),
    GaveUp,
}

/// What a proof may still spend, in propagations of the solver. No clock is read, so every run gives the same answer.
pub struct Effort {
    pub left: u64,
}

impl Effort {
    pub fn spend(&mut self, amount: u64) {
        self.left = self.left.saturating_sub(amount);
    }

    /// Does some work with at most so much of it.
    pub fn within<T>(&mut self, most: u64, work: impl FnOnce(&mut Effort) -> T) -> T {
        let given = most.min(self.left);
        let mut share = Effort { left: given };
        let result = work(&mut share);
        self.spend(given - share.left);
        result
    }
}

/// If the goal can be set, values for its variables and unknown functions that set it.
pub fn solve<'a>(goal: Term<'a>, effort: &mut Effort) -> Answer<Assignment<'a>> {
    let large = goal.parts().into_iter().filter(|&part| detail_of(part) > Some(Detail::Small));
    let with_facts = goal & goal.terms.all(large.flat_map(facts::about));
    let mut detail = Detail::Small;
    loop {
        let mut blaster = Blaster::new(detail, effort.left.min(MOST_GATES) as usize);
        let Some(word) = blaster.word(with_facts) else { return Answer::GaveUp };
        effort.spend(blaster.gates.all.len() as u64);
        let coarse = blaster.blocks.iter().filter(|block| !block.is_built);
        let finer = coarse.filter_map(|block| detail_of(block.term)).min();
        let share = if finer.is_some() { effort.left / 2 } else { effort.left };
        match (effort.within(share, |effort| solve_circuit(blaster, goal, word[0], effort)), finer) {
            (Answer::GaveUp, Some(finer)) if effort.left > 0 => detail = finer,
            (answer, _) => return answer,
        }
    }
}

/// It also gives up if the circuit is too coarse to tell.
fn solve_circuit<'a>(
    mut blaster: Blaster<'a>,
    goal: Term<'a>,
    mut wire: Wire,
    effort: &mut Effort,
) -> Answer<Assignment<'a>> {
    let mut ties = likes_that_are_built(&blaster.blocks);
    while effort.left > 0 {
        for (a, b) in ties {
            let tie = tie(&mut blaster.gates, &blaster.blocks[a], &blaster.blocks[b]);
            wire = blaster.gates.and(wire, tie);
        }
        let values = match sat::satisfy(&blaster.gates, wire, effort) {
            Answer::Possible(values) => values,
            Answer::Impossible => return Answer::Impossible,
            Answer::GaveUp => break,
        };
        ties = contradictions(&blaster.blocks, &values);
        let has_unknown_tie = ties.iter().any(|&(a, _)| detail_of(blaster.blocks[a].term).is_none());
        let leaves =
            blaster.words.iter().filter(|(term, _)| matches!(term.kind(), Kind::Variable(..) | Kind::Unknown(_)));
        let model: Assignment = leaves.map(|(&term, word)| (term, term.like(read(word, &values)))).collect();
        if !has_unknown_tie && goal.evaluate(&mut model.clone()) != 0 {
            return Answer::Possible(model);
        } else if ties.is_empty() {
            break;
        }
    }
    Answer::GaveUp
}

fn read(word: &[Wire], values: &[u64]) -> u128 {
    word.iter().rev().fold(0, |high, wire| high << 1 | u128::from(wire.read(values) & 1))
}

/// What two blocks must share to be the same operation.
fn operation(block: &Block) -> (Kind, usize, Vec<usize>) {
    (block.term.kind(), block.result.len(), block.operands.iter().map(Vec::len).collect())
}

/// Pairs of blocks that have the same operands and yet different results.
fn contradictions(blocks: &[Block], values: &[u64]) -> Vec<(usize, usize)> {
    let (mut first, mut pairs) = (FxHashMap::default(), Vec::new());
    for (index, block) in blocks.iter().enumerate() {
        let mut operands: Vec<u128> = block.operands.iter().map(|word| read(word, values)).collect();
        if block.term.kind().commutes() {
            operands[..2].sort_unstable();
        }
        let earlier = *first.entry((operation(block), operands)).or_insert(index);
        if read(&blocks[earlier].result, values) != read(&block.result, values) {
            pairs.push((earlier, index));
        }
    }
    pairs
}

/// The solver would take long to find out by itself that two multipliers agree where their operands do.
fn likes_that_are_built(blocks: &[Block]) -> Vec<(usize, usize)> {
    let built: Vec<usize> = (0..blocks.len()).filter(|&index| blocks[index].is_built).collect();
    if built.len() > MOST_TIED {
        return Vec::new();
    }
    let pairs = built.iter().flat_map(|&a| built.iter().map(move |&b| (a, b)));
    pairs.filter(|&(a, b)| a < b && operation(&blocks[a]) == operation(&blocks[b])).collect()
}

/// Set unless two blocks of one operation have the same operands and different results.
fn tie(gates: &mut Gates, a: &Block, b: &Block) -> Wire {
    let own = a.operands.concat();
    let mut are_alike = gates.equal(&own, &b.operands.concat());
    if a.term.kind().commutes() {
        let mut swapped = b.operands.clone();
        swapped.swap(0, 1);
        let are_crossed = gates.equal(&own, &swapped.concat());
        are_alike = gates.or(are_alike, are_crossed);
    }
    let agree = gates.equal(&a.result, &b.result);
    gates.or(!are_alike, agree)
}
