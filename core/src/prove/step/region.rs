//! The part of the graph that the proof of a step looks at.
//!
//! Any region will do that holds what the step added and removed. A value from outside is free, and each value that
//! leaves it must refine what it was. Then, one node after the other, so does everything outside.

use crate::graph::{Change, Flags, Graph, NodeId, Op, Use, Value};
use crate::prove::world::beyond_reach;
use rustc_hash::{FxHashMap, FxHashSet};

/// No more nodes than this are looked at besides those that the step made or removed.
const MOST_NODES: usize = 400;

/// How far a region reaches from the nodes of the step.
#[derive(Clone, Copy)]
pub struct Reach {
    /// For a rule that rests on what is known of its operands.
    pub operands: u32,
    /// For a rule that rests on what its users read.
    pub users: u32,
}

/// What one step did.
#[derive(Default)]
pub struct Delta {
    pub added: Vec<NodeId>,
    pub removed: Vec<NodeId>,
    /// The operands of the other nodes that it changed, with what they were.
    pub pointed: Vec<(Use, Value)>,
}

impl Delta {
    pub fn of(graph: &Graph, step: u32) -> Self {
        let (mut delta, mut seen) = (Self::default(), FxHashSet::default());
        for &change in graph.changes(step) {
            match change {
                Change::Add(id) => delta.added.push(id),
                Change::Remove(id) => delta.removed.push(id),
                Change::Point { at, from, .. } if seen.insert((at.user, at.operand)) => delta.pointed.push((at, from)),
                Change::Point { .. } => {}
            }
        }
        let [added, removed]: [FxHashSet<NodeId>; 2] =
            [&delta.added, &delta.removed].map(|nodes| nodes.iter().copied().collect());
        delta.pointed.retain(|(at, _)| !added.contains(&at.user) && !removed.contains(&at.user));
        delta.added.retain(|id| !removed.contains(id));
        delta.removed.retain(|id| !added.contains(id));
        delta
    }
}

/// A value that leaves the region, or the end of a block that is in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Exit {
    pub before: Value,
    pub after: Value,
}

pub struct Region {
    /// The nodes that are run. The values of others are free.
    pub open: FxHashSet<NodeId>,
    /// Those among them that may give something else after the step.
    pub changed: FxHashSet<NodeId>,
    pub exits: Vec<Exit>,
}

impl Region {
    /// The graph is in the state after the step.
    pub fn new(graph: &Graph, delta: &Delta, reach: Reach) -> Self {
        let mut changed: FxHashSet<NodeId> = delta.added.iter().chain(&delta.removed).copied().collect();
        let most = changed.len() + MOST_NODES;
        let mut leaving: Vec<(Use, Value)> = delta.pointed.clone();
        let mut ends = Vec::new();
        for _ in 0..reach.users {
            for (Use { user, .. }, _) in leaving.clone() {
                if changed.len() < most && can_open(graph, user) && changed.insert(user) {
                    leaving.extend(graph.uses(user).iter().map(|&at| (at, graph.used(at))));
                    ends.extend(Some(user).filter(|&id| graph[id].is_root()));
                }
            }
            leaving.retain(|(at, _)| !changed.contains(&at.user));
        }
        let mut exits: Vec<Exit> = leaving.iter().map(|&(at, before)| Exit { before, after: graph.used(at) }).collect();
        for old in delta.removed.iter().copied().filter(|&id| graph[id].is_root()).chain(ends) {
            let new = graph[old].block.and_then(|block| graph.terminator(block));
            exits.extend(new.map(|new| Exit { before: old.value(), after: new.value() }));
        }
        let mut seen = FxHashSet::default();
        exits.retain(|&exit| seen.insert(exit));
        let open = with_operands(graph, delta, &changed, &exits, reach.operands);
        Self { open, changed, exits }
    }
}

/// A node that the step left alone is run only if that can be done, and exactly.
fn can_open(graph: &Graph, id: NodeId) -> bool {
    let node = &graph[id];
    let is_exact = node.flags & Flags::LOOSE == Flags::NONE && !crate::eval::ignores_flags(node);
    is_exact && !matches!(node.op, Op::Phi(_) | Op::Call(_) | Op::Start) && beyond_reach(node).is_none()
}

/// It costs nothing to see through.
fn is_transparent(op: &Op) -> bool {
    matches!(op, Op::Const(_) | Op::Symbol(..) | Op::Alloca(_) | Op::Param(_) | Op::Materialise | Op::Bitcast)
        || matches!(op, Op::Parts | Op::Part(_))
}

fn with_operands(
    graph: &Graph,
    delta: &Delta,
    changed: &FxHashSet<NodeId>,
    exits: &[Exit],
    depth: u32,
) -> FxHashSet<NodeId> {
    let mut former: FxHashMap<NodeId, Vec<Value>> = FxHashMap::default();
    delta.pointed.iter().for_each(|&(at, before)| former.entry(at.user).or_default().push(before));
    let operands =
        |id: NodeId| graph[id].operands.iter().chain(former.get(&id).into_iter().flatten()).map(|it| it.node);
    let mut first: Vec<NodeId> = changed.iter().copied().collect();
    first.sort_unstable();
    let ends = exits.iter().flat_map(|exit| [exit.before.node, exit.after.node]);
    let mut layer: Vec<NodeId> = first.into_iter().flat_map(operands).chain(ends).collect();
    let mut open = changed.clone();
    for distance in 0..=depth {
        let mut next = Vec::new();
        while let Some(id) = layer.pop() {
            let is_free = is_transparent(&graph[id].op);
            let is_near = distance < depth && open.len() < changed.len() + MOST_NODES;
            if (is_free || is_near) && can_open(graph, id) && open.insert(id) {
                if is_free { &mut layer } else { &mut next }.extend(operands(id));
            }
        }
        layer = next;
    }
    open
}
