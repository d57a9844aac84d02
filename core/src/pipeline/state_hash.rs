//! The hashes by which links name states. They must outlast this engine, so they are made of names and mnemonics, and
//! never of the place of a variant in its enum or of a row in its table.

use super::describe;
use crate::graph::{Change, Graph, Lane, NodeId, Op, mix, stable_hash};

/// A function that has had more nodes than this is hashed by its journal, which takes no travel.
const HASHED_WHOLE: usize = 4000;

pub struct StateHashes {
    /// A hash of each node without its operands.
    nodes: Vec<u64>,
    /// For a large function, each state's hash.
    by_journal: Option<Vec<u64>>,
}

impl StateHashes {
    /// `last` is the number of the last state.
    pub fn new(graph: &Graph, last: u32) -> Self {
        let nodes: Vec<u64> = (0..graph.len() as u32).map(|id| node_hash(graph, NodeId(id))).collect();
        let by_journal = (graph.len() > HASHED_WHOLE).then(|| by_journal(graph, &nodes, last));
        Self { nodes, by_journal }
    }

    pub fn recorded(&self, state: u32) -> Option<u64> {
        Some(self.by_journal.as_ref()?[state as usize])
    }

    /// The hash of the state that the graph is in.
    pub fn whole(&self, graph: &Graph) -> u64 {
        graph.structure(|id| self.nodes[id.index()])
    }
}

/// Sums of what has come and gone since the input, so that steps in another order lead to the same hash.
fn by_journal(graph: &Graph, nodes: &[u64], last: u32) -> Vec<u64> {
    let mut sums = vec![0u64];
    for step in 1..=last {
        let term = |change: &Change| match *change {
            Change::Add(id) => mix(nodes[id.index()]),
            Change::Remove(id) => mix(nodes[id.index()]).wrapping_neg(),
            Change::Point { at, from, to } => {
                let edge = |source: NodeId| stable_hash((nodes[at.user.index()], at.operand, nodes[source.index()]));
                edge(to.node).wrapping_sub(edge(from.node))
            }
        };
        sums.push(graph.changes(step).iter().map(term).fold(sums[step as usize - 1], u64::wrapping_add));
    }
    sums
}

fn node_hash(graph: &Graph, id: NodeId) -> u64 {
    let node = &graph[id];
    let lane = |lane: &Lane| match lane {
        Lane::Bits(bits) => bits.to_string(),
        Lane::Undef => "undef".into(),
        Lane::Poison => "poison".into(),
    };
    // What tells nodes of one name apart.
    let particulars = match &node.op {
        Op::Const(lanes) => lanes.iter().map(lane).collect::<Vec<_>>().join(","),
        Op::Param(param) | Op::Argument { param, .. } => param.to_string(),
        Op::Shuffle(mask) => format!("{mask:?}"),
        Op::Machine(machine) => machine.immediate.to_string(),
        _ => String::new(),
    };
    let label = if matches!(node.op, Op::Const(_)) { Default::default() } else { describe::label(graph, id) };
    let types: Vec<String> = node.types.iter().map(ToString::to_string).collect();
    stable_hash((label, particulars, types, node.block.map(|block| block.0).unwrap_or(u32::MAX)))
}
