//! The control-flow graph: predecessors, dominators and loops.

use super::{BlockId, Blocks, Graph};
use std::sync::{Arc, LazyLock};

/// A loop of more blocks than this counts as huge.
const HUGE_LOOP: u32 = 256;

/// Facts about the blocks that the entry reaches. Each table is indexed by block.
#[derive(Clone, Debug, Default)]
pub struct Cfg {
    /// Reverse postorder: every block after those that dominate it.
    pub order: Vec<BlockId>,
    /// Without repeats.
    pub predecessors: Vec<Blocks>,
    pub successors: Vec<Blocks>,
    /// The immediate dominator. The entry is its own.
    dominator: Vec<BlockId>,
    /// A loop runs through the block.
    pub in_loop: Vec<bool>,
    /// The nearest dominator that is in no loop, where the block's constants are made. In a huge loop it is the block
    /// itself: its many constants would not fit in registers, and each would be live in every block.
    pub outside_loops: Vec<BlockId>,
    /// The place in `order`, or `u32::MAX` if the entry does not reach the block.
    rank: Vec<u32>,
    /// When a walk of the dominator tree enters and leaves the block.
    interval: Vec<(u32, u32)>,
}

impl Cfg {
    pub fn of(graph: &Graph) -> Arc<Self> {
        let successors =
            |block| graph.terminator(BlockId(block)).map_or_else(Blocks::new, |id| graph[id].op.successors());
        Self::new((0..graph.block_count() as u32).map(successors).collect())
    }

    pub fn new(successors: Vec<Blocks>) -> Arc<Self> {
        // Most functions are one block, and share this.
        static STRAIGHT: LazyLock<Arc<Cfg>> = LazyLock::new(|| Cfg::analyse(vec![Blocks::new()]).into());
        match &successors[..] {
            [only] if only.is_empty() => STRAIGHT.clone(),
            _ => Self::analyse(successors).into(),
        }
    }

    fn analyse(mut successors: Vec<Blocks>) -> Self {
        let count = successors.len();
        let mut last_from = vec![usize::MAX; count];
        for (from, each) in successors.iter_mut().enumerate() {
            each.retain(|to| std::mem::replace(&mut last_from[to.index()], from) != from);
        }
        let order = reverse_postorder(&successors);
        let (mut rank, mut predecessors) = (vec![u32::MAX; count], vec![Blocks::new(); count]);
        for (place, &block) in (0..).zip(&order) {
            rank[block.index()] = place;
            successors[block.index()].iter().for_each(|to| predecessors[to.index()].push(block));
        }
        let mut cfg = Self { order, predecessors, successors, rank, ..Self::default() };
        cfg.find_dominators();
        cfg.find_loops();
        cfg
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.rank[block.index()] != u32::MAX
    }

    /// The last block before this one that every path to it runs through.
    pub fn dominator(&self, block: BlockId) -> Option<BlockId> {
        (block != BlockId::ENTRY && self.is_reachable(block)).then(|| self.dominator[block.index()])
    }

    /// Every path from the entry to `block` runs through `through`.
    pub fn dominates(&self, through: BlockId, block: BlockId) -> bool {
        let (outer, inner) = (self.interval[through.index()], self.interval[block.index()]);
        outer.0 <= inner.0 && inner.1 <= outer.1
    }

    /// Cooper, Harvey and Kennedy's iteration. Its first round sees no edge that goes back, and is the last if each of
    /// those goes to a dominator. Following them would take time in proportion to the depth of their loops.
    fn find_dominators(&mut self) {
        let mut dominator: Vec<Option<BlockId>> = vec![None; self.rank.len()];
        dominator[0] = Some(BlockId::ENTRY);
        self.refine(&mut dominator);
        self.build_tree(&dominator);
        let is_reducible = self.order.iter().all(|&block| {
            let is_harmless =
                |&from: &BlockId| self.rank[from.index()] < self.rank[block.index()] || self.dominates(block, from);
            self.predecessors[block.index()].iter().all(is_harmless)
        });
        if !is_reducible {
            while self.refine(&mut dominator) {}
            self.build_tree(&dominator);
        }
    }

    /// One round. True if it changes anything.
    fn refine(&self, dominator: &mut [Option<BlockId>]) -> bool {
        let mut changed = false;
        for &block in &self.order[1..] {
            let common = |mut a: BlockId, mut b: BlockId| {
                while a != b {
                    let later = if self.rank[a.index()] > self.rank[b.index()] { &mut a } else { &mut b };
                    *later = dominator[later.index()].unwrap_or(BlockId::ENTRY);
                }
                a
            };
            let known = self.predecessors[block.index()].iter().filter(|each| dominator[each.index()].is_some());
            let found = known.rev().copied().reduce(common);
            changed |= std::mem::replace(&mut dominator[block.index()], found) != found;
        }
        changed
    }

    fn build_tree(&mut self, dominator: &[Option<BlockId>]) {
        self.dominator = dominator.iter().map(|block| block.unwrap_or(BlockId::ENTRY)).collect();
        let mut size = vec![1; self.rank.len()];
        for &block in self.order[1..].iter().rev() {
            size[self.dominator[block.index()].index()] += size[block.index()];
        }
        let mut next = vec![1; self.rank.len()];
        self.interval = vec![(0, size[0]); self.rank.len()];
        for &block in &self.order[1..] {
            let parent = self.dominator[block.index()].index();
            let start = next[parent];
            next[parent] += size[block.index()];
            next[block.index()] = start + 1;
            self.interval[block.index()] = (start, start + size[block.index()]);
        }
    }

    /// Kosaraju's second pass: in reverse postorder, a walk against the edges collects one component at a time.
    fn find_loops(&mut self) {
        self.in_loop = vec![false; self.rank.len()];
        let mut component: Vec<Option<BlockId>> = vec![None; self.rank.len()];
        let mut stack = Vec::new();
        for &head in &self.order {
            stack.extend(component[head.index()].is_none().then_some(head));
            component[head.index()].get_or_insert(head);
            while let Some(block) = stack.pop() {
                for &from in &self.predecessors[block.index()] {
                    if component[from.index()].is_none() {
                        component[from.index()] = Some(head);
                        stack.push(from);
                    }
                    self.in_loop[from.index()] |= component[from.index()] == Some(head);
                }
            }
        }
        let mut sizes = vec![0; self.rank.len()];
        component.iter().flatten().for_each(|head| sizes[head.index()] += 1);
        self.outside_loops = (0..self.rank.len() as u32).map(BlockId).collect();
        for &block in self.order.iter().filter(|block| self.in_loop[block.index()]) {
            if component[block.index()].is_some_and(|head| sizes[head.index()] <= HUGE_LOOP) {
                self.outside_loops[block.index()] = self.outside_loops[self.dominator[block.index()].index()];
            }
        }
    }
}

/// Of a block's successors, the first comes first.
fn reverse_postorder(successors: &[Blocks]) -> Vec<BlockId> {
    let (mut order, mut seen, mut stack) = (Vec::new(), vec![false; successors.len()], vec![(BlockId::ENTRY, false)]);
    while let Some((block, done)) = stack.pop() {
        if done {
            order.push(block);
        } else if !std::mem::replace(&mut seen[block.index()], true) {
            stack.push((block, true));
            stack.extend(successors[block.index()].iter().map(|&next| (next, false)));
        }
    }
    order.reverse();
    order
}
