//! Proving a schedule: it has each node once, after its operands, and no division before a call that came first.

use super::step::form::is_in_order;
use super::world::Obstacle;
use crate::graph::{BlockId, Graph, NodeId};
use rustc_hash::FxHashMap;

pub fn prove_schedule(graph: &Graph, schedule: &[Vec<NodeId>]) -> Result<(), Obstacle> {
    let listing = graph.listing();
    let is_right = |block: BlockId| {
        let (old, new) = (&listing[block.index()], &schedule[block.index()]);
        is_in_order(graph, block) && is_reordering(graph, old, new)
    };
    if graph.blocks().all(is_right) { Ok(()) } else { Err("the order does not follow from the edges".into()) }
}

fn is_reordering(graph: &Graph, old: &[NodeId], new: &[NodeId]) -> bool {
    let places: FxHashMap<NodeId, usize> = new.iter().copied().zip(0..).collect();
    if new.len() != old.len() || new.last() != old.last() || !old.iter().all(|id| places.contains_key(id)) {
        return false;
    }
    let phis = old.partition_point(|&id| graph[id].op.is_phi());
    let comes_after = |id: NodeId, earlier: NodeId| places.get(&earlier).is_none_or(|&place| place < places[&id]);
    let mut last_call = None;
    for &id in &old[phis..] {
        let node = &graph[id];
        let follows_operands = node.operands.iter().all(|operand| comes_after(id, operand.node));
        let is_guarded = !node.op.can_trap() || last_call.is_none_or(|call| comes_after(id, call));
        if places[&id] < phis || !follows_operands || !is_guarded {
            return false;
        }
        if node.op.may_not_return() {
            last_call = Some(id);
        }
    }
    true
}
