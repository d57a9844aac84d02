//! The difference between two states as one rewrite of a graph, which can be proved where it stands. That reaches into
//! loops and memory, which the proof of a pair does not.

use super::identity::{Identity, has_same_branches};
use crate::graph::{BlockId, Edit, Graph, NodeId, Op, Value};
use rustc_hash::FxHashSet;

/// `before`, with one step that leads to `after`. The guesses that make the step need no trust, since its result is
/// compared with `after` node by node.
pub fn as_one_step(before: &Graph, after: &Graph) -> Option<Graph> {
    if !has_same_branches(before, after) {
        return None;
    }
    let is_same = |old: NodeId, new: NodeId| before[old].op == after[new].op && before[old].block == after[new].block;
    let identity = Identity::of(before, after);
    let kept: Vec<Option<NodeId>> =
        after.nodes().map(|new| identity.nodes[new.index()].filter(|&old| is_same(old, new))).collect();
    let mut drafts = (before.len() as u32..).map(NodeId);
    let planned: Vec<NodeId> = kept.iter().map(|old| old.or_else(|| drafts.next())).collect::<Option<_>>()?;
    let place = |value: &Value| Value { node: planned[value.node.index()], ..*value };

    let mut edit = Edit::default();
    for new in after.nodes() {
        let mut node = after[new].clone();
        node.operands = node.operands.iter().map(place).collect();
        node.origin = Default::default();
        let Some(old) = kept[new.index()] else {
            let end = before.terminator(node.block.unwrap_or(BlockId::ENTRY))?;
            edit.remove.extend(node.is_root().then_some(end));
            edit.drafts.push((node, end));
            continue;
        };
        for change in before[old].operands.iter().copied().zip(node.operands).filter(|(from, to)| from != to) {
            if edit.replace.iter().all(|(from, _)| *from != change.0) {
                edit.replace.push(change);
            }
        }
    }
    let mut graph = before.clone();
    let Some(done) = graph.commit(&mut edit) else {
        graph.end_step();
        return holds(&graph, after, &kept).then_some(graph);
    };
    let made: Vec<_> = planned.iter().map(|id| done.resolve(id.value(), before.len()).map(|it| it.node)).collect();
    (done.cycle.is_none() && holds(&graph, after, &made)).then_some(graph)
}

/// Whether all that matters of `wanted` is in `graph`, at these places.
fn holds(graph: &Graph, wanted: &Graph, places: &[Option<NodeId>]) -> bool {
    let place = |value: &Value| places[value.node.index()].map(|node| Value { node, ..*value });
    let mut waiting: Vec<NodeId> = wanted.nodes().filter(|&id| wanted[id].is_root()).collect();
    let (mut seen, mut taken) = (FxHashSet::default(), FxHashSet::default());
    while let Some(id) = waiting.pop() {
        if !seen.insert(id) {
            continue;
        }
        let Some(own) = places[id.index()].filter(|&own| graph.is_alive(own) && taken.insert(own)) else {
            return false;
        };
        let (node, other) = (&graph[own], &wanted[id]);
        let is_same =
            (&node.op, node.flags, &node.types, node.block) == (&other.op, other.flags, &other.types, other.block);
        if !is_same || !node.operands.iter().copied().map(Some).eq(other.operands.iter().map(place)) {
            return false;
        }
        waiting.extend(other.operands.iter().map(|value| value.node));
    }
    // What nothing uses may still be undefined behaviour, and no proof would look at it.
    let may_trap = |id: &NodeId| wanted[*id].op.can_trap() || wanted[*id].op == Op::NoUndef;
    let is_old_parameter = |id: NodeId| matches!(wanted[wanted[id].operands[0].node].op, Op::Param(_));
    let is_harmless = |id: NodeId| wanted[id].op == Op::NoUndef && is_old_parameter(id);
    wanted.nodes().filter(may_trap).all(|id| seen.contains(&id) || is_harmless(id))
}
