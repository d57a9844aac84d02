//! Which blocks and nodes of one state are those of the state before it.
//!
//! LLVM numbers unnamed values anew for each dump, so a name counts only if it is no number. The rest is told by
//! structure: from the operands down, and from the users up. A wrong guess shows more change than there was, and
//! never less, since a node that is kept has its operands brought up to date.

use super::listing::is_numbered;
use crate::graph::{BlockId, Graph, NodeId, Op, Type, Value, stable_hash};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, VecDeque};
use std::hash::Hash;

/// For each block and node of the later graph, what it was in the earlier.
pub struct Identity {
    pub blocks: Vec<Option<BlockId>>,
    pub nodes: Vec<Option<NodeId>>,
    /// Old nodes that were given other operands, each with what it became. Such a node is not kept.
    pub rewritten: Vec<(NodeId, NodeId)>,
}

impl Identity {
    pub fn of(before: &Graph, after: &Graph) -> Self {
        let blocks = match_blocks(before, after);
        let old_keys = keys(before, Some);
        let new_keys = keys(after, |block| blocks[block.index()]);
        let (nodes, taken) = (vec![None; after.len()], vec![false; before.len()]);
        let mut matcher = Matcher { graphs: [before, after], keys: [old_keys, new_keys], nodes, taken };
        matcher.in_order(is_landmark, Care::OnlyIfSure);
        matcher.by_operands(Care::OnlyIfSure);
        matcher.by_users();
        matcher.by_operands(Care::FirstThatFits);
        matcher.in_order(|_, _| true, Care::FirstThatFits);
        let rewritten = matcher.rewritten();
        let mut nodes = matcher.nodes;
        for (_, new) in &rewritten {
            nodes[new.index()] = None;
        }
        Self { blocks, nodes, rewritten }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Care {
    OnlyIfSure,
    FirstThatFits,
}

/// It can be told without its operands.
fn is_landmark(graph: &Graph, id: NodeId) -> bool {
    graph[id].op.is_phi() || graph[id].is_root() || lasting_name(graph, id).is_some()
}

/// A name that stays with its value. That of a member of an aggregate may be `%7.1`.
pub fn lasting_name(graph: &Graph, id: NodeId) -> Option<&str> {
    graph.name(id).filter(|name| !is_numbered(name.split('.').next().unwrap_or_default()))
}

/// A hash of a node without its operands, and without the numbers of blocks, stack slots and attributes.
fn shape(graph: &Graph, id: NodeId) -> u64 {
    let node = &graph[id];
    let operation = match &node.op {
        Op::Phi(_) | Op::Jump(_) | Op::Branch(_) => 0,
        Op::Switch(switch) => stable_hash(switch.cases.iter().map(|case| case.0).collect::<Vec<_>>()),
        Op::Alloca(slot) => stable_hash((&slot.text, slot.align)),
        Op::Call(call) => stable_hash(&call.callee),
        Op::Opaque(opaque) => stable_hash((&opaque.label, &opaque.construct)),
        op => stable_hash(op),
    };
    stable_hash((
        node.op.opcode(),
        operation,
        node.flags,
        &node.types[..],
        node.operands.len(),
        lasting_name(graph, id),
    ))
}

/// What two nodes must share to be one. `earlier` gives a block's number in the earlier graph.
fn keys(graph: &Graph, earlier: impl Fn(BlockId) -> Option<BlockId>) -> Vec<u64> {
    let key = |id: NodeId| {
        let node = &graph[id];
        let others = node.op.successors().into_iter().chain(node.op.predecessors().unwrap_or_default().iter().copied());
        let blocks: Vec<_> = node.block.into_iter().chain(others).map(&earlier).collect();
        stable_hash((shape(graph, id), blocks))
    };
    graph.nodes().map(key).collect()
}

fn group<K: Hash + Eq>(nodes: impl Iterator<Item = (K, NodeId)>) -> FxHashMap<K, VecDeque<NodeId>> {
    let mut groups = FxHashMap::<K, VecDeque<NodeId>>::default();
    for (key, id) in nodes {
        groups.entry(key).or_default().push_back(id);
    }
    groups
}

struct Matcher<'g> {
    graphs: [&'g Graph; 2],
    keys: [Vec<u64>; 2],
    nodes: Vec<Option<NodeId>>,
    taken: Vec<bool>,
}

impl Matcher<'_> {
    fn pair(&mut self, old: NodeId, new: NodeId) {
        self.nodes[new.index()] = Some(old);
        self.taken[old.index()] = true;
    }

    fn free_old(&self) -> impl Iterator<Item = NodeId> {
        self.graphs[0].nodes().filter(|id| !self.taken[id.index()])
    }

    fn free_new(&self) -> Vec<NodeId> {
        self.graphs[1].nodes().filter(|id| self.nodes[id.index()].is_none()).collect()
    }

    fn as_before(&self, value: Value) -> Option<Value> {
        Some(Value { node: self.nodes[value.node.index()]?, ..value })
    }

    /// Pairs like nodes in the order in which they stand. That is sure if both states have as many.
    fn in_order(&mut self, test: fn(&Graph, NodeId) -> bool, care: Care) {
        let [before, after] = self.graphs;
        let old = self.free_old().filter(|&id| test(before, id));
        let old = group(old.map(|id| (self.keys[0][id.index()], id)));
        let new = self.free_new().into_iter().filter(|&id| test(after, id));
        for (key, new) in group(new.map(|id| (self.keys[1][id.index()], id))) {
            let Some(old) = old.get(&key).filter(|old| care == Care::FirstThatFits || old.len() == new.len()) else {
                continue;
            };
            for (&old, new) in old.iter().zip(new) {
                self.pair(old, new);
            }
        }
    }

    /// Pairs like nodes that have the same operands. That is sure if their chains agree too, and there is no choice.
    fn by_operands(&mut self, care: Care) {
        let with_chains = care == Care::OnlyIfSure;
        let [before, after] = self.graphs;
        let operands = |graph: &Graph, id: NodeId| -> Vec<Value> {
            graph[id].operands.iter().copied().filter(|&it| with_chains || graph.ty(it) != Type::CHAIN).collect()
        };
        let mut waiting = group(self.free_old().map(|id| ((self.keys[0][id.index()], operands(before, id)), id)));
        for new in self.free_new() {
            let earlier: Option<Vec<Value>> = operands(after, new).into_iter().map(|it| self.as_before(it)).collect();
            let Some(earlier) = earlier else { continue };
            let candidates = waiting.get_mut(&(self.keys[1][new.index()], earlier));
            let candidates = candidates.filter(|all| care == Care::FirstThatFits || all.len() == 1);
            if let Some(old) = candidates.and_then(VecDeque::pop_front) {
                self.pair(old, new);
            }
        }
    }

    /// Pairs like nodes that are the same operand of one node.
    fn by_users(&mut self) {
        let [before, after] = self.graphs;
        let mut users: Vec<_> = after.nodes().filter_map(|new| Some((self.nodes[new.index()]?, new))).collect();
        while let Some((old_user, new_user)) = users.pop() {
            for (old, new) in before[old_user].operands.iter().zip(&after[new_user].operands) {
                let (old, new) = (old.node, new.node);
                let are_free = !self.taken[old.index()] && self.nodes[new.index()].is_none();
                if are_free && self.keys[0][old.index()] == self.keys[1][new.index()] {
                    self.pair(old, new);
                    users.push((old, new));
                }
            }
        }
    }

    /// A node whose operand was replaced is still itself. One that has let go of a constant, or of a value that
    /// lives on, is what the step is about.
    fn rewritten(&self) -> Vec<(NodeId, NodeId)> {
        let [before, after] = self.graphs;
        let is_let_go = |(&old, &new): (&Value, &Value)| {
            let stays = self.taken[old.node.index()] || before[old.node].block.is_none();
            stays && before.ty(old) != Type::CHAIN && self.as_before(new) != Some(old)
        };
        let pairs = after.nodes().filter_map(|new| Some((self.nodes[new.index()]?, new)));
        pairs.filter(|&(old, new)| before[old].operands.iter().zip(&after[new].operands).any(is_let_go)).collect()
    }
}

/// By name; then by the nodes that they hold; then by the branches that lead to them.
fn match_blocks(before: &Graph, after: &Graph) -> Vec<Option<BlockId>> {
    let mut blocks = vec![None; after.block_count()];
    if before.block_count() == 0 {
        return blocks;
    }
    let mut taken = FxHashSet::default();
    let mut pair = |blocks: &mut [Option<BlockId>], old: BlockId, new: BlockId| {
        if blocks[new.index()].is_none() && taken.insert(old) {
            blocks[new.index()] = Some(old);
        }
    };
    pair(&mut blocks, BlockId::ENTRY, BlockId::ENTRY);
    let named: FxHashMap<&str, BlockId> = before.blocks().map(|block| (&*before.block(block).name, block)).collect();
    for new in after.blocks().filter(|&block| !has_number(after, block)) {
        if let Some(&old) = named.get(&*after.block(new).name) {
            pair(&mut blocks, old, new);
        }
    }
    let same_places = after.blocks().map(|block| (block, block)).filter(|_| has_same_branches(before, after));
    let are_numbered = |&(old, new): &(BlockId, BlockId)| has_number(before, old) && has_number(after, new);
    for (old, new) in same_places.chain(by_content(before, after)).filter(are_numbered) {
        pair(&mut blocks, old, new);
    }
    for new in after.blocks() {
        let Some(old) = blocks[new.index()] else { continue };
        for (old, new) in successors(before, old).into_iter().zip(successors(after, new)).filter(are_numbered) {
            pair(&mut blocks, old, new);
        }
    }
    blocks
}

fn has_number(graph: &Graph, block: BlockId) -> bool {
    graph.block(block).name.bytes().all(|byte| byte.is_ascii_digit())
}

fn successors(graph: &Graph, block: BlockId) -> Vec<BlockId> {
    graph.terminator(block).map(|id| graph[id].op.successors().into_vec()).unwrap_or_default()
}

/// The blocks stand in the same order, and each leads to the same others. A branch may have been turned round.
pub fn has_same_branches(before: &Graph, after: &Graph) -> bool {
    let targets = |graph, block| successors(graph, block).into_iter().collect::<FxHashSet<_>>();
    before.blocks().eq(after.blocks()) && before.blocks().all(|block| targets(before, block) == targets(after, block))
}

/// Pairs of blocks that hold a node whose like is nowhere else. Those with the most such nodes come first.
fn by_content(before: &Graph, after: &Graph) -> Vec<(BlockId, BlockId)> {
    let with_operands = |graph: &Graph| {
        let key = |id: NodeId| {
            let operands: Vec<u64> = graph[id].operands.iter().map(|value| shape(graph, value.node)).collect();
            (stable_hash((shape(graph, id), operands)), id)
        };
        group(graph.nodes().map(key))
    };
    let (old, mut votes) = (with_operands(before), BTreeMap::<_, u32>::new());
    for (key, new) in with_operands(after) {
        let Some(old) = old.get(&key).filter(|old| old.len() == 1 && new.len() == 1) else { continue };
        if let Some(blocks) = before[old[0]].block.zip(after[new[0]].block) {
            *votes.entry(blocks).or_default() += 1;
        }
    }
    let mut pairs: Vec<_> = votes.into_iter().collect();
    pairs.sort_by_key(|&(_, votes)| std::cmp::Reverse(votes));
    pairs.into_iter().map(|(blocks, _)| blocks).collect()
}
