//! The loops of a function's control flow.

use super::Run;
use crate::protocol::Scope;
use lanescope_core::trace::{NodeId, Trace};

/// Each table is indexed by block. Rewrites only add blocks, so one table serves every state.
pub struct Flow {
    /// The header of the nearest loop around the block, other than a loop that the block itself begins.
    parent: Vec<Option<u32>>,
    is_header: Vec<bool>,
    /// The header of the loop that does the function's work: of those with no loop inside, the one with most vectors.
    pub main_loop: Option<u32>,
}

impl Flow {
    pub fn of(trace: &Trace) -> Self {
        let count = trace.blocks.len();
        let mut flow = Self { parent: vec![None; count], is_header: vec![false; count], main_loop: None };
        if count > 0 {
            flow.find_loops(&successors(trace));
            flow.main_loop = flow.busiest_loop(trace);
        }
        flow
    }

    /// An edge to an ancestor in a depth-first walk closes a loop. Inner loops are found first, and then count as their
    /// header.
    fn find_loops(&mut self, successors: &[Vec<u32>]) {
        let mut predecessors = vec![Vec::new(); successors.len()];
        for (from, targets) in (0..).zip(successors) {
            targets.iter().for_each(|&to| predecessors[to as usize].push(from));
        }
        let walk = Walk::of(successors);
        let mut outermost: Vec<u32> = (0..successors.len() as u32).collect();
        for &header in walk.order.iter().rev() {
            let is_inside = |block: &u32| walk.descends(*block, header);
            let mut pending: Vec<u32> = predecessors[header as usize].iter().copied().filter(is_inside).collect();
            self.is_header[header as usize] = !pending.is_empty();
            while let Some(block) = pending.pop() {
                let block = representative(&mut outermost, block);
                if block != header {
                    self.parent[block as usize] = Some(header);
                    outermost[block as usize] = header;
                    pending.extend(predecessors[block as usize].iter().copied().filter(is_inside));
                }
            }
        }
    }

    fn busiest_loop(&self, trace: &Trace) -> Option<u32> {
        let mut work = vec![(0, 0); self.parent.len()];
        for node in trace.nodes.iter().filter(|node| node.died.is_none()) {
            if let Some(header) = node.block.and_then(|block| self.loop_around(block)) {
                let (vectors, all) = &mut work[header as usize];
                *vectors += usize::from(node.types.first().is_some_and(|ty| ty.starts_with('<')));
                *all += 1;
            }
        }
        let mut is_innermost = self.is_header.clone();
        for outer in self.headers().filter_map(|header| self.parent[header as usize]) {
            is_innermost[outer as usize] = false;
        }
        self.headers().filter(|&header| is_innermost[header as usize]).max_by_key(|&header| work[header as usize])
    }

    pub fn headers(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.is_header).filter(|(_, is_header)| **is_header).map(|(block, _)| block)
    }

    /// The header of the innermost loop that holds a block.
    pub fn loop_around(&self, block: u32) -> Option<u32> {
        if self.is_header[block as usize] { Some(block) } else { self.parent[block as usize] }
    }

    pub fn is_in_loop(&self, block: u32, header: u32) -> bool {
        std::iter::successors(Some(block), |&block| self.parent[block as usize]).any(|outer| outer == header)
    }
}

fn successors(trace: &Trace) -> Vec<Vec<u32>> {
    let mut successors = vec![Vec::new(); trace.blocks.len()];
    for node in trace.nodes.iter().filter(|node| node.died.is_none()) {
        if let Some(block) = node.block {
            successors[block as usize].extend(&node.successors);
        }
    }
    successors
}

/// The outermost header so far that a block belongs to. The way there is halved for the next time.
fn representative(outermost: &mut [u32], mut block: u32) -> u32 {
    while outermost[block as usize] != block {
        outermost[block as usize] = outermost[outermost[block as usize] as usize];
        block = outermost[block as usize];
    }
    block
}

/// A depth-first walk from the entry.
struct Walk {
    order: Vec<u32>,
    /// For each block, the places in `order` of itself and of all below it.
    spans: Vec<Option<std::ops::Range<usize>>>,
}

impl Walk {
    fn of(successors: &[Vec<u32>]) -> Self {
        let mut walk = Self { order: Vec::new(), spans: vec![None; successors.len()] };
        let mut stack = vec![(0, false)];
        while let Some((block, is_leaving)) = stack.pop() {
            match &mut walk.spans[block as usize] {
                Some(span) if is_leaving => span.end = walk.order.len(),
                Some(_) => {}
                unseen => {
                    *unseen = Some(walk.order.len()..walk.order.len());
                    walk.order.push(block);
                    stack.push((block, true));
                    stack.extend(successors[block as usize].iter().map(|&next| (next, false)));
                }
            }
        }
        walk
    }

    fn descends(&self, block: u32, ancestor: u32) -> bool {
        match (&self.spans[block as usize], &self.spans[ancestor as usize]) {
            (Some(own), Some(span)) => span.contains(&own.start),
            _ => false,
        }
    }
}

impl Run {
    pub fn scope(&self, block: u32, is_loop: bool) -> Scope {
        Scope { block, name: crate::clip(&self.trace.blocks[block as usize], 40), is_loop }
    }

    /// A node's block, then the innermost loop around it. A function of one block has neither.
    pub fn scopes(&self, id: NodeId) -> Vec<Scope> {
        let Some(block) = self.node(id).block.filter(|_| self.trace.blocks.len() > 1) else { return Vec::new() };
        let around = self.flow.loop_around(block).map(|header| self.scope(header, true));
        std::iter::once(self.scope(block, false)).chain(around).collect()
    }

    pub fn is_in_scope(&self, id: NodeId, scope: &Scope) -> bool {
        let holds = |block| block == scope.block || scope.is_loop && self.flow.is_in_loop(block, scope.block);
        self.node(id).block.is_some_and(holds)
    }
}
