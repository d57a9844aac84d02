//! The order of the blocks, chosen so that most edges fall through.

use crate::graph::Sorting;
use crate::graph::{CodeBlock, Graph, Item, Location, Op};

/// An edge to an empty block goes straight to where that leads.
fn skip_empty(blocks: &mut [CodeBlock]) {
    for from in 0..blocks.len() {
        for index in 0..blocks[from].successors.len() {
            let next = |&block: &usize| blocks[block].items.is_empty().then(|| blocks[block].successors[0]);
            let end = std::iter::successors(Some(blocks[from].successors[index]), next).take(16).last();
            blocks[from].successors[index] = end.unwrap_or_default();
        }
    }
}

/// A return that needs no epilogue is shorter than a jump to one, and lets the result be computed in place.
pub fn copy_returns(graph: &Graph, blocks: &mut [CodeBlock]) {
    skip_empty(blocks);
    let needs_frame = |item: &Item| match item {
        Item::Node { id, .. } => matches!(graph[*id].op, Op::Call(_)),
        Item::Move { to, .. } => !matches!(to, Location::Register(_)),
        Item::Mode { .. } => false,
    };
    if !blocks.iter().flat_map(|block| &block.items).any(needs_frame) {
        for from in 0..blocks.len() {
            if let [to] = blocks[from].successors[..]
                && blocks[to].successors.is_empty()
                && !blocks[from].items.is_empty()
                && blocks[to].items.len() <= 2
            {
                let items = blocks[to].items.clone();
                blocks[from].items.extend(items);
                blocks[from].successors.clear();
            }
        }
    }
}

/// `blocks` are in reverse postorder.
pub fn arrange(mut blocks: Vec<CodeBlock>) -> Vec<CodeBlock> {
    if blocks.len() == 1 {
        return blocks;
    }
    skip_empty(&mut blocks);
    let order = order(&blocks);
    let mut numbers = vec![0; blocks.len()];
    order.iter().enumerate().for_each(|(number, &block)| numbers[block] = number);
    let renumbered = |&block: &usize| {
        let mut block = std::mem::take(&mut blocks[block]);
        block.successors.iter_mut().for_each(|next| *next = numbers[*next]);
        block
    };
    order.iter().map(renumbered).collect()
}

/// Joins blocks into chains that fall through, the edges whose loss costs a jump first, and lines the chains up.
fn order(blocks: &[CodeBlock]) -> Vec<usize> {
    let mut reached = vec![false; blocks.len()];
    let mut stack = vec![0];
    while let Some(block) = stack.pop() {
        if !std::mem::replace(&mut reached[block], true) {
            stack.extend(&blocks[block].successors);
        }
    }
    let (mut next, mut previous) = (vec![None; blocks.len()], vec![None; blocks.len()]);
    // For the first and the last block of a chain, the block at its other end.
    let mut other_end: Vec<usize> = (0..blocks.len()).collect();
    let mut entries = vec![0; blocks.len()];
    let live = || (0..blocks.len()).filter(|&block| reached[block]);
    live().flat_map(|block| &blocks[block].successors).for_each(|&to| entries[to] += 1);
    let mut edges: Vec<(usize, usize)> =
        live().flat_map(|from| blocks[from].successors.iter().map(move |&to| (from, to))).collect();
    // An edge that is the only way out of a block, or into one, has no rival on that side.
    edges.order_by(|&(from, to)| {
        (
            to <= from,
            !blocks[from].successors.iter().any(|&next| next <= from) && entries[to] > 1,
            blocks[from].successors.len(),
            entries[to],
        )
    });
    for (from, to) in edges {
        if to != 0 && next[from].is_none() && previous[to].is_none() && other_end[from] != to {
            (next[from], previous[to]) = (Some(to), Some(from));
            let (head, tail) = (other_end[from], other_end[to]);
            (other_end[head], other_end[tail]) = (tail, head);
        }
    }
    live()
        .filter(|&block| previous[block].is_none())
        .flat_map(|head| std::iter::successors(Some(head), |&block| next[block]))
        .collect()
}
