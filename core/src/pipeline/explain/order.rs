//! Why each instruction is where it is.

use super::{instruction, label, name};
use crate::graph::{Graph, NodeId, Op};
use crate::isa::Convention;
use crate::passes::schedule;
use crate::trace::Listing;

pub fn listing(graph: &Graph, convention: &Convention) -> Listing {
    let mut wanted_by = vec![None; graph.len()];
    let blocks = schedule::schedule_noting(graph, convention, &mut |id, by| wanted_by[id.index()] = by);
    let mut listing = Listing::default();
    for (block, nodes) in graph.blocks().zip(blocks) {
        if !nodes.is_empty() {
            listing.entries.push(label(&graph.block(block).name));
        }
        for id in nodes.into_iter().filter(|&id| !matches!(graph[id].op, Op::Start | Op::Join)) {
            listing.entries.push(instruction(graph, id, reason(graph, id, wanted_by[id.index()])));
        }
    }
    listing
}

/// `wanted_by` is the node that the scheduler was about to place when it found that this one must come first.
fn reason(graph: &Graph, id: NodeId, wanted_by: Option<NodeId>) -> String {
    let Some(next) = wanted_by else { return own_reason(graph, id).into() };
    let operands = || graph[next].operands.iter().filter(|operand| operand.node == id);
    if operands().any(|&operand| graph.ty(operand).is_data()) {
        format!("{} ({}) needs it", name(graph, next), super::describe::label(graph, next).0)
    } else if operands().next().is_some() {
        "the chain puts it before the next effect".into()
    } else if matches!(graph[id].op, Op::Call(_)) {
        format!("it may not return, and {} may trap", name(graph, next))
    } else {
        format!("it reads a register that {} overwrites", name(graph, next))
    }
}

fn own_reason(graph: &Graph, id: NodeId) -> &'static str {
    let node = &graph[id];
    let is_elsewhere = |user: NodeId| graph[user].block != node.block || graph[user].op.is_phi();
    match node.op {
        Op::Argument { .. } => "it is there on entry",
        Op::Phi(_) => "phis open their block",
        _ if node.is_root() => "it ends the block",
        _ if node.types.len() == 1 && node.chain_result().is_some() => "effects keep their order",
        _ if graph.uses(id).iter().any(|each| is_elsewhere(each.user)) => "a phi or a later block needs it",
        _ => "the end of the block needs it",
    }
}
