//! The blocks and the loops of a listing.

use super::line::{Line, is_local};
use super::processors::{Control, Decoder, Work};
use rustc_hash::FxHashMap;

pub struct Block<'a> {
    /// A block that follows a branch may have none.
    pub labels: Vec<&'a str>,
    pub work: Vec<Work>,
    jump: Option<&'a str>,
    falls_through: bool,
}

impl Block<'_> {
    fn new() -> Self {
        Self { labels: Vec::new(), work: Vec::new(), jump: None, falls_through: true }
    }
}

pub fn blocks<'a>(lines: &[Line<'a>], decoder: &mut Decoder) -> Vec<Block<'a>> {
    let (mut blocks, mut block) = (Vec::new(), Block::new());
    for line in lines {
        match line {
            Line::Label(label) if is_inside_block(label) => {}
            Line::Label(label) => {
                if !block.work.is_empty() {
                    blocks.push(std::mem::replace(&mut block, Block::new()));
                }
                block.labels.push(label);
            }
            Line::Instruction(instruction) => {
                let work = decoder.decode(instruction);
                let control = work.control;
                block.work.push(work);
                if control != Control::GoesOn {
                    block.jump = instruction.operands.last().copied();
                    block.falls_through = control == Control::Branches;
                    blocks.push(std::mem::replace(&mut block, Block::new()));
                }
            }
            Line::Other => {}
        }
    }
    blocks.extend((!block.work.is_empty()).then_some(block));
    blocks
}

/// A label for debug information or for a relocation, to which nothing jumps.
fn is_inside_block(label: &str) -> bool {
    is_local(label) && ["Ltmp", "Lpcrel", "Lloh", "Lfunc"].iter().any(|word| label.contains(word))
}

fn successors(blocks: &[Block]) -> Vec<Vec<usize>> {
    let mut places = FxHashMap::<&str, Vec<usize>>::default();
    for (place, block) in blocks.iter().enumerate() {
        for label in &block.labels {
            places.entry(label).or_default().push(place);
        }
    }
    // `1f` is the next `1:`, and `1b` the last.
    let target = |from: usize, label: &str| match (places.get(label), label.split_at_checked(label.len() - 1)?) {
        (Some(all), _) => all.first().copied(),
        (None, (number, "f")) => places.get(number)?.iter().copied().find(|&place| place > from),
        (None, (number, "b")) => places.get(number)?.iter().copied().rfind(|&place| place <= from),
        _ => None,
    };
    let of_block = |(place, block): (usize, &Block)| {
        let next = Some(place + 1).filter(|&next| block.falls_through && next < blocks.len());
        next.into_iter().chain(block.jump.and_then(|label| target(place, label))).collect()
    };
    blocks.iter().enumerate().map(of_block).collect()
}

/// For each block that begins a loop, the blocks of that loop, from itself on.
pub fn loops(blocks: &[Block]) -> FxHashMap<usize, Vec<usize>> {
    let successors = successors(blocks);
    let mut predecessors = vec![Vec::new(); blocks.len()];
    for (from, targets) in successors.iter().enumerate() {
        targets.iter().for_each(|&to| predecessors[to].push(from));
    }
    let spans = walk(&successors);
    let mut loops = FxHashMap::default();
    for header in 0..blocks.len() {
        let is_below = |block: &usize| spans[header].contains(&spans[*block].start);
        let mut waiting: Vec<usize> = predecessors[header].iter().copied().filter(is_below).collect();
        if waiting.is_empty() {
            continue;
        }
        let mut body = std::collections::BTreeSet::from([header]);
        while let Some(block) = waiting.pop() {
            if body.insert(block) {
                waiting.extend(predecessors[block].iter().copied().filter(is_below));
            }
        }
        loops.insert(header, body.range(header..).chain(body.range(..header)).copied().collect());
    }
    loops
}

/// For each block, the numbers that a depth-first walk gives to it and to those below it. A block that only a table of
/// jumps leads to begins a walk of its own.
fn walk(successors: &[Vec<usize>]) -> Vec<std::ops::Range<usize>> {
    let mut spans: Vec<Option<std::ops::Range<usize>>> = vec![None; successors.len()];
    let mut stack: Vec<(usize, bool)> = (0..successors.len()).rev().map(|block| (block, false)).collect();
    let mut count = 0;
    while let Some((block, is_leaving)) = stack.pop() {
        match &mut spans[block] {
            Some(span) if is_leaving => span.end = count,
            Some(_) => {}
            unseen => {
                *unseen = Some(count..count);
                count += 1;
                stack.push((block, true));
                stack.extend(successors[block].iter().map(|&next| (next, false)));
            }
        }
    }
    spans.into_iter().flatten().collect()
}
