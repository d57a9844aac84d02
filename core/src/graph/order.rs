//! The topological order, kept up to date as the graph changes.
//!
//! Every node has a position above those of its operands, phis apart. Positions are sparse and need not be distinct,
//! so a new node fits between its operands and its users without moving anything. When an edge goes against the order,
//! only the nodes between its two ends are searched and moved, as in Pearce and Kelly's method.

use super::Sorting;
use super::{BlockId, Graph, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// The distance between neighbours after renumbering.
pub(super) const GAP: u64 = 1 << 36;

/// How many uses a search follows forwards, in the hope of running out of them, before it searches backwards.
const GLANCE: usize = 32;

impl Graph {
    pub fn position(&self, id: NodeId) -> u64 {
        self.positions[id.index()]
    }

    /// The nodes that must come before this one.
    fn inputs(&self, id: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
        let operands = if self[id].op.is_phi() { &[][..] } else { &self[id].operands };
        operands.iter().map(|value| value.node)
    }

    /// The nodes that must come after this one.
    pub(super) fn followers(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.uses(id).iter().map(|each| each.user).filter(|&user| !self[user].op.is_phi())
    }

    /// A path along which `to` depends on `from`, with both ends, if there is one that does not run through `avoid`.
    ///
    /// The answer is exact. Only nodes positioned between the two are visited.
    pub fn path(&self, from: NodeId, to: NodeId, avoid: Option<NodeId>) -> Option<Vec<NodeId>> {
        let floor = self.position(from);
        if self.position(to) <= floor {
            return (from == to).then(|| vec![from]);
        }
        if self.soon_passes(from, to) {
            return None;
        }
        let mut reached_by: FxHashMap<NodeId, NodeId> = FxHashMap::default();
        let mut stack = vec![to];
        while let Some(id) = stack.pop() {
            for input in self.inputs(id).filter(|_| Some(id) != avoid) {
                if input == from {
                    let rest = std::iter::successors(Some(id), |id| reached_by.get(id).copied());
                    return Some(std::iter::once(from).chain(rest).collect());
                }
                if self.position(input) > floor && !reached_by.contains_key(&input) {
                    reached_by.insert(input, id);
                    stack.push(input);
                }
            }
        }
        None
    }

    /// Whether a short search shows that all that depends on `from` lies beyond `to`, or ends before it. That is usual
    /// for a load, however much lies between it and its user.
    fn soon_passes(&self, from: NodeId, to: NodeId) -> bool {
        let (mut waiting, mut followed) = (SmallVec::<[NodeId; 8]>::from_slice(&[from]), 0);
        while let Some(id) = waiting.pop() {
            followed += self.uses(id).len();
            if followed > GLANCE || id == to {
                return false;
            }
            waiting.extend(self.followers(id).filter(|&follower| self.position(follower) <= self.position(to)));
        }
        true
    }

    /// Mends the order for a new edge from `operand` to `user`, or gives the cycle that the edge closes.
    pub(super) fn order_edge(&mut self, operand: NodeId, user: NodeId) -> Result<(), Vec<NodeId>> {
        let floor = self.position(operand);
        if self.position(user) > floor || self[user].op.is_phi() {
            return Ok(());
        }
        if let Some(cycle) = self.path(user, operand, None) {
            return Err(cycle);
        }
        // Where the positions just above the operand are used up, their nodes move along too.
        let mut margin = 0;
        while !self.lift(user, floor + margin) {
            margin = (16 * margin).max(GAP >> 16);
        }
        Ok(())
    }

    /// Moves a node above `floor`, with all that must follow it, unless there is no room below their other followers.
    fn lift(&mut self, first: NodeId, floor: u64) -> bool {
        let (mut moved, mut seen, mut ceiling) = (vec![first], FxHashSet::from_iter([first]), floor + GAP);
        let mut next = 0;
        while let Some(&id) = moved.get(next) {
            next += 1;
            for follower in self.followers(id) {
                if self.position(follower) > floor {
                    ceiling = ceiling.min(self.position(follower));
                } else if seen.insert(follower) {
                    moved.push(follower);
                }
            }
        }
        let stride = (ceiling - floor) / (moved.len() as u64 + 1);
        if stride == 0 {
            return false;
        }
        moved.order_by(|&id| self.position(id));
        for (rank, id) in (1..).zip(moved) {
            self.positions[id.index()] = floor + rank * stride;
        }
        true
    }

    /// Spreads the positions out evenly again, and lists them in `order` with their nodes.
    pub fn renumber(&mut self, order: &mut Vec<(u64, NodeId)>) {
        order.clear();
        for (id, (&alive, &position)) in self.alive.iter().zip(&self.positions).enumerate() {
            if alive && position != 0 {
                order.push((position, NodeId(id as u32)));
            }
        }
        order.sort_unstable();
        for (rank, (position, id)) in (1..).zip(order) {
            *position = rank * GAP;
            self.positions[id.index()] = *position;
        }
    }

    /// The live nodes, operands first and otherwise as in the source. It does not rely on positions, so it works in
    /// any state, and it ends even on a cyclic graph.
    pub fn sorted(&self) -> Vec<NodeId> {
        self.operands_first(self.as_in_source(), |_, _| true)
    }

    /// The nodes of each block in an order in which they can run: phis first, the terminator last. A node that may
    /// trap stays after the calls that come before it in the source, whichever block uses it.
    pub fn listing(&self) -> Vec<Vec<NodeId>> {
        self.by_block(self.operands_first(self.as_in_source(), |user, input| self[user].block == self[input].block))
    }

    fn as_in_source(&self) -> Vec<NodeId> {
        let mut nodes: Vec<NodeId> = self.nodes().collect();
        nodes.order_by(|&id| {
            let node = &self[id];
            let stage = if node.op.is_phi() { 0 } else { 1 + u8::from(node.op.is_terminator()) };
            (node.block, stage, node.origin.span.map(|span| span.start))
        });
        nodes
    }

    /// `roots`, each after those of its operands that it `follows`.
    fn operands_first(&self, roots: Vec<NodeId>, follows: impl Fn(NodeId, NodeId) -> bool) -> Vec<NodeId> {
        let (mut order, mut seen, mut stack) = (Vec::with_capacity(self.live), vec![false; self.len()], Vec::new());
        for root in roots {
            stack.push((root, false));
            while let Some((id, done)) = stack.pop() {
                if done {
                    order.push(id);
                } else if !std::mem::replace(&mut seen[id.index()], true) {
                    stack.push((id, true));
                    let inputs = self.inputs(id).rev().filter(|&input| !seen[input.index()] && follows(id, input));
                    stack.extend(inputs.map(|input| (input, false)));
                }
            }
        }
        order
    }

    /// Deals nodes out to their blocks, keeping their order apart from phis and terminators.
    pub fn by_block(&self, nodes: Vec<NodeId>) -> Vec<Vec<NodeId>> {
        let share = nodes.len() / self.block_count().max(1);
        let mut blocks: Vec<Vec<NodeId>> = (0..self.block_count()).map(|_| Vec::with_capacity(share)).collect();
        for id in nodes {
            if let Some(BlockId(block)) = self[id].block {
                blocks[block as usize].push(id);
            }
        }
        for block in &mut blocks {
            let stage = |&id: &NodeId| (!self[id].op.is_phi(), self[id].op.is_terminator());
            if !block.is_sorted_by_key(stage) {
                block.order_by(stage);
            }
        }
        blocks
    }
}
