//! Applying a rewrite: the only way in which the graph changes once it has been read.

use super::{Change, Graph, Node, NodeId, Use, Value, Values, order::GAP};
use smallvec::SmallVec;

/// A change that has been worked out but not made.
#[derive(Debug, Default)]
pub struct Edit {
    /// New nodes, each with the existing node that it stands in for. They are numbered from [`Graph::len`] on, and
    /// each but a phi comes after its operands. One that nothing needs is dropped, and one that exists already is shared.
    pub drafts: Vec<(Node, NodeId)>,
    /// Every use of the first value, in the drafts too, goes to the second.
    pub replace: SmallVec<[(Value, Value); 2]>,
    /// Terminators and dead nodes to take out.
    pub remove: SmallVec<[NodeId; 1]>,
    /// The names of new blocks, which are numbered from [`Graph::block_count`] on.
    pub blocks: Vec<String>,
}

impl Edit {
    #[inline(always)]
    pub fn clear(&mut self) {
        if self.drafts.len() | self.replace.len() | self.remove.len() | self.blocks.len() != 0 {
            self.drafts.clear();
            self.replace.clear();
            self.remove.clear();
            self.blocks.clear();
        }
    }
}

#[derive(Debug, Default)]
pub struct Committed {
    /// What became of each draft.
    pub drafts: SmallVec<[Option<NodeId>; 8]>,
    /// The edit closed this cycle. Each node is an operand of the next, and the last of the first.
    pub cycle: Option<Vec<NodeId>>,
}

impl Committed {
    /// The value that `value` became, where `first` is the number of the first draft.
    pub fn resolve(&self, value: Value, first: usize) -> Option<Value> {
        match value.node.index().checked_sub(first) {
            Some(draft) => Some(Value { node: self.drafts[draft]?, ..value }),
            None => Some(value),
        }
    }
}

impl Graph {
    /// Makes an edit as one step, and removes the nodes that it leaves unused. `None` means that it changes nothing.
    pub fn commit(&mut self, edit: &mut Edit) -> Option<Committed> {
        let first = self.len();
        for name in edit.blocks.drain(..) {
            self.add_block(name);
        }
        let mut done = self.add_drafts(edit);
        for (_, new) in &mut edit.replace {
            *new = done.resolve(*new, first).expect("a replacement is always needed");
        }
        edit.replace.retain(|(old, new)| old != new);
        if edit.replace.is_empty() && edit.remove.is_empty() {
            debug_assert_eq!(first, self.len());
            return None;
        }
        for index in 0..edit.replace.len() {
            let (from, mut to) = edit.replace[index];
            // The new value may be an old one that this edit has replaced already.
            if to.node.index() < first {
                to = edit.replace[..index].iter().fold(to, |to, &(old, new)| if old == to { new } else { to });
                // A later replacement may lead here, and must then go on to the end too.
                edit.replace[index].1 = to;
            }
            let mut uses = SmallVec::<[Use; 8]>::new();
            self.uses_of(from).for_each(|at| uses.push(at));
            for &at in &uses {
                if done.cycle.is_none() {
                    done.cycle = self.order_edge(to.node, at.user).err();
                }
                self.change(Change::Point { at, from, to });
            }
        }
        let mut unused = SmallVec::<[NodeId; 16]>::new();
        for (old, new) in &edit.replace {
            unused.push(old.node);
            unused.push(new.node);
        }
        for &id in &edit.remove {
            self[id].operands.iter().for_each(|value| unused.push(value.node));
            self.change(Change::Remove(id));
        }
        while let Some(id) = unused.pop() {
            if self.is_alive(id) && self.uses(id).is_empty() && !self[id].is_root() {
                self[id].operands.iter().for_each(|value| unused.push(value.node));
                self.change(Change::Remove(id));
            }
        }
        self.end_step();
        Some(done)
    }

    fn add_drafts(&mut self, edit: &mut Edit) -> Committed {
        let first = self.len();
        let heights = heights(edit, first);
        let mut done = Committed { drafts: SmallVec::with_capacity(heights.len()), cycle: None };
        let resolve = |done: &Committed, operands: &mut Values| {
            for value in operands {
                *value = done.resolve(*value, first).expect("the operands of a needed draft are needed");
            }
        };
        let mut phis = Vec::new();
        for ((mut node, anchor), &height) in edit.drafts.drain(..).zip(&heights) {
            let id = height.map(|height| {
                let looks_ahead = node.operands.iter().any(|value| value.node.index() >= first + done.drafts.len());
                let later = looks_ahead.then(|| std::mem::take(&mut node.operands));
                resolve(&done, &mut node.operands);
                let shape = node.shape();
                self.find_shaped(&node, shape).filter(|_| !looks_ahead).unwrap_or_else(|| {
                    let position = self.place(&node, anchor, height);
                    let id = self.insert(node, shape, position);
                    self.record(Change::Add(id));
                    phis.extend(later.map(|operands| (id, operands)));
                    id
                })
            });
            done.drafts.push(id);
        }
        for (phi, mut operands) in phis {
            resolve(&done, &mut operands);
            self.fill_phi(phi, &operands);
        }
        done
    }

    /// A position just below `anchor`'s that leaves room for `height` more nodes in between.
    fn place(&self, node: &Node, anchor: NodeId, height: u32) -> u64 {
        if node.block.is_none() {
            return 0;
        }
        let ceiling = self.position(anchor);
        let operands = node.operands.iter().filter(|_| !node.op.is_phi());
        let floor = operands.map(|value| self.position(value.node)).fold(ceiling.saturating_sub(GAP), u64::max);
        floor + if ceiling > floor { ((ceiling - floor) / (u64::from(height) + 1)).max(1) } else { GAP >> 16 }
    }
}

/// For each draft that is needed, the length of its longest chain of drafted users.
fn heights(edit: &Edit, first: usize) -> SmallVec<[Option<u32>; 8]> {
    let mut heights = SmallVec::<[Option<u32>; 8]>::new();
    edit.drafts.iter().for_each(|(node, _)| heights.push(node.is_root().then_some(0)));
    let draft = |value: &Value| value.node.index().checked_sub(first);
    for index in edit.replace.iter().filter_map(|(_, new)| draft(new)) {
        heights[index] = Some(0);
    }
    // A phi may need later drafts, so what is needed is found first.
    let has_phi = edit.drafts.iter().any(|(node, _)| node.op.is_phi());
    let mut waiting: Vec<usize> =
        if has_phi { (0..heights.len()).filter(|&index| heights[index].is_some()).collect() } else { Vec::new() };
    while let Some(index) = waiting.pop() {
        let operands = edit.drafts[index].0.operands.iter().filter_map(draft);
        waiting.extend(operands.filter(|&operand| heights[operand].replace(0).is_none()));
    }
    for (index, (node, _)) in edit.drafts.iter().enumerate().rev() {
        if let Some(height) = heights[index] {
            for operand in node.operands.iter().filter_map(draft).filter(|&operand| operand < index) {
                heights[operand] = heights[operand].max(Some(height + 1));
            }
        }
    }
    heights
}
