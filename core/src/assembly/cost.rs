//! An estimate of the cycles that each block and loop takes.

use super::bounds::{carried_chain, longest_chain, pressure};
use super::flow::{self, Block};
use super::line::Line;
use super::processors::{self, Decoder, Processor, Work};
use crate::{Diagnostic, Target};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Loops within loops are each gone through, so their instructions together have a bound.
const MOST_IN_LOOPS: usize = 200_000;
const MOST_BLOCKS: usize = 5000;

/// It takes every load to hit the cache and every branch to be foreseen, and knows no dependency through memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    pub processor: String,
    /// In the order of the listing. A loop of several blocks comes before its first.
    pub parts: Vec<Part>,
    /// The mnemonics that the processor's table lacks. Each is counted as a simple instruction.
    pub guessed: Vec<String>,
}

/// A block, or a loop. One iteration of a loop is taken to go through each of its blocks once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    /// Its label. A block without one is counted on from the last, as in `.LBB0_2+1`.
    pub label: String,
    pub is_loop: bool,
    pub blocks: u32,
    /// How many other loops it is in.
    pub depth: u32,
    pub instructions: u32,
    /// For each iteration, or for each run of a block, where those overlap as far as they can.
    pub cycles: f32,
    /// The cycles along the longest chain of dependencies in one iteration or run.
    pub chain: u32,
    /// What decides `cycles`, in words.
    pub limit: String,
}

impl Estimate {
    /// Of the loops with none inside, the one with the most instructions.
    pub fn main_loop(&self) -> Option<&Part> {
        let loops = || self.parts.iter().filter(|part| part.is_loop);
        let next_depths = loops().skip(1).map(|next| next.depth).chain([0]);
        let innermost = loops().zip(next_depths).filter(|(part, next)| *next <= part.depth);
        innermost.map(|(part, _)| part).max_by_key(|part| part.instructions)
    }
}

/// The cost of one function's assembly, for x86-64, AArch64 or RISC-V. Without a target, the text says which it is.
pub fn estimate(text: &str, target: Option<Target>) -> Result<Estimate, Diagnostic> {
    let lines: Vec<Line> = text.lines().map(Line::read).collect();
    let processor = processors::choose(&lines, target.map(Target::architecture))?;
    let blocks = flow::blocks(&lines, &mut Decoder::new(processor, &lines));
    let too_large = || Diagnostic::new("the function has too many blocks or loops for an estimate");
    if blocks.len() > MOST_BLOCKS {
        return Err(too_large());
    }
    let loops = flow::loops(&blocks);
    let mut depths = vec![0; blocks.len()];
    for &block in loops.values().flatten() {
        depths[block] += 1;
    }
    if blocks.iter().zip(&depths).map(|(block, &depth)| block.work.len() * depth as usize).sum::<usize>()
        > MOST_IN_LOOPS
    {
        return Err(too_large());
    }
    let mut parts = Vec::new();
    for (place, label) in labels(&blocks).into_iter().enumerate() {
        let body = loops.get(&place);
        if let Some(body) = body {
            let work: Vec<&Work> = body.iter().flat_map(|&block| &blocks[block].work).collect();
            let (label, blocks, depth) = (label.clone(), body.len() as u32, depths[place] - 1);
            parts.push(Part { label, blocks, depth, ..part(processor, &work, true) });
        }
        if body.is_none_or(|body| body.len() > 1) {
            let work: Vec<&Work> = blocks[place].work.iter().collect();
            parts.push(Part { label, blocks: 1, depth: depths[place], ..part(processor, &work, false) });
        }
    }
    let guessed: BTreeSet<String> =
        blocks.iter().flat_map(|block| &block.work).filter_map(|work| work.guessed.clone()).collect();
    Ok(Estimate { processor: processor.name.into(), parts, guessed: guessed.into_iter().collect() })
}

fn labels(blocks: &[Block]) -> Vec<String> {
    let (mut labels, mut last) = (Vec::new(), ("entry", 0));
    for (place, block) in blocks.iter().enumerate() {
        if let Some(label) = block.labels.first() {
            last = (label, place);
        }
        labels.push(if last.1 == place { last.0.into() } else { format!("{}+{}", last.0, place - last.1) });
    }
    labels
}

/// The slowest of three things sets the pace.
fn part(processor: &Processor, work: &[&Work], is_loop: bool) -> Part {
    let operations: u32 = work.iter().map(|work| work.operations).sum();
    let (busy, ports) = pressure(work);
    let bounds = [
        (operations as f32 / processor.width as f32, format!("issuing {} operations a cycle", processor.width)),
        (busy, processor.describe(ports)),
        (if is_loop { carried_chain(work) } else { 0.0 }, "a chain from one iteration to the next".into()),
    ];
    let (cycles, limit) = bounds.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    Part { is_loop, instructions: work.len() as u32, cycles, chain: longest_chain(work), limit, ..Part::default() }
}
