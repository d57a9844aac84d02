//! What a step must keep of the graph's form, for the meanings of its nodes to be all that matters.

use super::region::Delta;
use crate::graph::{BlockId, Cfg, Effect, Graph, NodeId, Op, Type, Use, Value};
use crate::prove::world::Obstacle;
use rustc_hash::FxHashSet;

pub const NOT_IN_ORDER: &str = "the prover does not model stores that stand side by side";
pub const NEW_CONTROL_FLOW: &str = "the step changes the control flow";
const NOT_DOMINATED: &str = "a value is used where it may not have been computed";

fn demand(holds: bool, otherwise: &str) -> Result<(), Obstacle> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// The graph is in the state after the step. The control flow is given for the states before and after it.
pub fn check(graph: &Graph, [old, new]: [&Cfg; 2], delta: &Delta) -> Result<(), Obstacle> {
    let blocks_of = |nodes: &[NodeId], test: fn(&Op) -> bool| -> FxHashSet<_> {
        nodes.iter().filter(|&&id| test(&graph[id].op)).map(|&id| graph[id].block).collect()
    };
    let keeps_ends = blocks_of(&delta.added, Op::is_terminator) == blocks_of(&delta.removed, Op::is_terminator);
    demand(keeps_ends && has_edges_of(old, new) && has_edges_of(new, old), NEW_CONTROL_FLOW)?;
    let of_added = delta.added.iter().flat_map(|&id| uses_by(graph, id));
    let mut edges = of_added.chain(delta.pointed.iter().map(|&(at, _)| at));
    demand(edges.all(|at| is_dominated(graph, new, at)), NOT_DOMINATED)?;
    let keeps_types = delta.pointed.iter().all(|&(at, before)| keeps_type(graph, at, before));
    demand(keeps_types, "the step changes the type of an operand")?;
    let traps_stay = blocks_of(&delta.added, Op::can_trap).is_subset(&blocks_of(&delta.removed, Op::can_trap));
    demand(traps_stay, "the step puts a division into a block that had none")?;
    demand(blocks_with_new_chains(graph, delta).into_iter().all(|block| is_in_order(graph, block)), NOT_IN_ORDER)
}

pub fn check_whole(graph: &Graph) -> Result<(), Obstacle> {
    let cfg = Cfg::of(graph);
    let reached = graph.nodes().filter(|&id| graph[id].block.is_some_and(|block| cfg.is_reachable(block)));
    demand(reached.flat_map(|id| uses_by(graph, id)).all(|at| is_dominated(graph, &cfg, at)), NOT_DOMINATED)?;
    demand(cfg.order.iter().all(|&block| is_in_order(graph, block)), NOT_IN_ORDER)
}

fn has_edges_of(cfg: &Cfg, other: &Cfg) -> bool {
    let has_all = |(own, others): (&[BlockId], &[BlockId])| own == others || others.iter().all(|it| own.contains(it));
    cfg.successors.iter().zip(&other.successors).map(|(own, others)| (&own[..], &others[..])).all(has_all)
}

fn uses_by(graph: &Graph, user: NodeId) -> impl Iterator<Item = Use> + use<> {
    (0..graph[user].operands.len() as u32).map(move |operand| Use { user, operand })
}

fn is_dominated(graph: &Graph, cfg: &Cfg, at: Use) -> bool {
    let user = &graph[at.user];
    let place = user.op.predecessors().map_or(user.block, |from| Some(from[at.operand as usize]));
    match (graph[graph.used(at).node].block, place) {
        (Some(made), Some(used)) => made == used || cfg.dominates(made, used),
        (made, _) => made.is_none(),
    }
}

/// A node that takes whole registers does not mind how they are cut into lanes.
fn keeps_type(graph: &Graph, at: Use, before: Value) -> bool {
    let takes_registers =
        matches!(graph[at.user].op, Op::Machine(_) | Op::Return(Some(_)) | Op::Phi(_) | Op::Call(_) | Op::Bitcast);
    takes_registers || graph.ty(before).without_pointers() == graph.ty(graph.used(at)).without_pointers()
}

fn blocks_with_new_chains(graph: &Graph, delta: &Delta) -> FxHashSet<BlockId> {
    let has_chain = |id: &NodeId| graph.types_around(*id).any(|ty| ty == Type::CHAIN);
    let replaced = delta.added.iter().chain(&delta.removed).copied().filter(has_chain);
    let pointed = delta.pointed.iter().filter(|(_, before)| graph.ty(*before) == Type::CHAIN).map(|(at, _)| at.user);
    replaced.chain(pointed).filter_map(|id| graph[id].block).collect()
}

/// Each effect follows one other, and each read lies between two neighbours. Then a chain stands for one memory.
pub fn is_in_order(graph: &Graph, block: BlockId) -> bool {
    let mut effect = graph.terminator(block);
    while let Some(later) = effect {
        if graph[later].op == Op::Start {
            return true;
        }
        effect = effect_before(graph, later);
    }
    false
}

/// The one effect that another follows, if nothing else hangs on that but reads and joins that lead to the other.
fn effect_before(graph: &Graph, effect: NodeId) -> Option<NodeId> {
    let is_chain = |value: &Value| graph.ty(*value) == Type::CHAIN;
    let chains = |id: NodeId| graph[id].operands.iter().copied().filter(is_chain).map(|chain| chain.node);
    let (mut between, mut earlier, mut waiting) = (FxHashSet::default(), None, Vec::from_iter(chains(effect)));
    while let Some(id) = waiting.pop() {
        let is_effect = graph.effect(id) == Effect::Ordered || graph[id].op == Op::Start;
        if is_effect && *earlier.get_or_insert(id) != id {
            return None;
        }
        if !is_effect && between.insert(id) {
            waiting.extend(chains(id));
        }
    }
    let followers = |id: NodeId| graph.uses(id).iter().filter(|&&at| is_chain(&graph.used(at))).map(|at| at.user);
    let mut all = between.iter().copied().chain(earlier).flat_map(followers);
    earlier.filter(|_| all.all(|id| id == effect || between.contains(&id)))
}
