//! Putting each block's nodes in order.

use crate::graph::Sorting;
use crate::graph::{Graph, Location, NodeId, Op, RegisterSet, Value, WIDE};
use crate::isa::Convention;
use crate::rewrite::prelude::{Phase, Rule};
use rustc_hash::FxHashMap;

pub static RULE: Rule = Rule {
    id: "schedule",
    title: "Put the instructions in order",
    why: "Any order is right in which every node follows its operands, chains included, and no division moves before a \
          call. Computing each value just before it is needed, and reading a register before it is overwritten, saves \
          registers and copies.",
    llvm: "ScheduleDAGRRList",
    phases: &[Phase::Schedule],
    example: "%r = add i32 %x, %y",
    ..Rule::REQUIRED
};

/// The nodes of each block: phis first, the terminator last.
pub fn schedule(graph: &Graph, convention: &Convention) -> Vec<Vec<NodeId>> {
    schedule_noting(graph, convention, &mut |_, _| {})
}

/// It is told of each node as it is placed, and of the node that was waiting for it.
type Observer<'a> = &'a mut dyn FnMut(NodeId, Option<NodeId>);

pub fn schedule_noting(graph: &Graph, convention: &Convention, observer: Observer) -> Vec<Vec<NodeId>> {
    let sorted = graph.sorted();
    let results = result_order(graph, &sorted, convention);
    let mut need = vec![0; graph.len()];
    for &id in &sorted {
        let mut operands: smallvec::SmallVec<[u32; 4]> =
            data(graph, id).map(|value| need[value.node.index()]).collect();
        operands.sort_unstable();
        let most = (0..).zip(operands.iter().rev()).map(|(held, need)| held + need).max();
        need[id.index()] = if graph[id].block.is_none() || matches!(graph[id].op, Op::Argument { .. }) {
            0
        } else {
            most.unwrap_or(0).max(1)
        };
    }
    let mut scheduler = Scheduler {
        graph,
        need,
        barriers: barriers(graph),
        done: vec![false; graph.len()],
        order: Vec::with_capacity(sorted.len()),
        observer,
    };
    let mut stack = Vec::new();
    for nodes in graph.by_block(sorted) {
        // Stores and calls keep their order, and pull in what they need. The rest is used by other blocks.
        let leaves = |&&id: &&NodeId| {
            graph.uses(id).iter().any(|each| graph[each.user].block != graph[id].block || graph[each.user].op.is_phi())
        };
        let is_effect = |&&id: &&NodeId| {
            graph[id].types.len() == 1 && graph[id].chain_result().is_some() && graph[id].op != Op::Join
        };
        let is_in_register = |id: NodeId| convention.location_of(&graph[id].op).and_then(Location::register).is_some();
        let pinned = nodes.iter().filter(|&&id| graph[id].op.is_phi() || is_in_register(id));
        let (steps, others): (Vec<&NodeId>, Vec<&NodeId>) =
            nodes.iter().filter(leaves).partition(|&&id| is_step(graph, id));
        let tested = if steps.is_empty() { Vec::new() } else { tested(graph, &nodes) };
        pinned
            .chain(nodes.iter().filter(is_effect))
            .chain(others)
            .chain(&tested)
            .chain(steps)
            .chain(results.iter().filter(|&&id| nodes.last().is_some_and(|&last| graph[last].block == graph[id].block)))
            .chain(nodes.iter().rev())
            .for_each(|&id| scheduler.place(id, &mut stack));
    }
    graph.by_block(scheduler.order)
}

/// It steps a loop's variable by something from outside its block. If it comes after the variable's other readers, the
/// two can share a register, and the back edge needs no copy.
fn is_step(graph: &Graph, id: NodeId) -> bool {
    let is_stepped = |value: Value| {
        let phi = &graph[value.node];
        phi.op.is_phi() && phi.operands.len() <= 4 && phi.operands.contains(&id.value())
    };
    let is_ready = |value: Value| is_stepped(value) || graph[value.node].block != graph[id].block;
    data(graph, id).any(is_stepped) && data(graph, id).all(is_ready)
}

/// The operands of the node that ends a block, if they are made in it and are not steps.
fn tested(graph: &Graph, nodes: &[NodeId]) -> Vec<NodeId> {
    let Some(&last) = nodes.last() else { return Vec::new() };
    let is_own = |&id: &NodeId| graph[id].block == graph[last].block && !is_step(graph, id);
    data(graph, last).map(|value| value.node).filter(is_own).collect()
}

/// For each node that may trap, the last call before it in its block. No edge ties the two, but the call may never
/// return, and the program may count on that.
fn barriers(graph: &Graph) -> FxHashMap<NodeId, NodeId> {
    let is_call = |id: NodeId| graph[id].op.may_not_return();
    let mut barriers = FxHashMap::default();
    if !graph.nodes().any(is_call) {
        return barriers;
    }
    for nodes in graph.listing() {
        let mut last_call = None;
        for id in nodes {
            if is_call(id) {
                last_call = Some(id);
            } else if graph[id].op.can_trap() {
                barriers.extend(last_call.map(|call| (id, call)));
            }
        }
    }
    barriers
}

/// The parts of a result, so ordered that each one's register is free by then of any argument that the others need.
fn result_order(graph: &Graph, sorted: &[NodeId], convention: &Convention) -> Vec<NodeId> {
    let mut returns = sorted.iter().filter(|&&id| matches!(graph[id].op, Op::Return(_)));
    let (Some(&exit), None) = (returns.next(), returns.next()) else { return Vec::new() };
    if convention.results.len() <= 1 {
        return data(graph, exit).take(convention.results.len()).map(|value| value.node).collect();
    }
    let mut needs = vec![0; graph.len()];
    for &id in sorted {
        needs[id.index()] = match convention.location_of(&graph[id].op) {
            Some(location) => location.set(),
            None => data(graph, id).fold(0, |all, value| all | needs[value.node.index()]),
        };
    }
    let mut left: Vec<(NodeId, RegisterSet)> =
        data(graph, exit).zip(&convention.results).map(|(value, &location)| (value.node, location.set())).collect();
    let mut order = Vec::new();
    while !left.is_empty() {
        let is_free = |&(own, register): &(NodeId, RegisterSet)| {
            left.iter().all(|&(other, _)| other == own || needs[other.index()] & register == 0)
        };
        order.push(left.remove(left.iter().position(is_free).unwrap_or(left.len() - 1)).0);
    }
    order
}

/// The operands that are values.
fn data(graph: &Graph, id: NodeId) -> impl Iterator<Item = Value> {
    graph[id].operands.iter().copied().filter(move |&value| graph.ty(value).is_data() && !graph[id].op.is_phi())
}

struct Scheduler<'a> {
    graph: &'a Graph,
    /// How many registers it takes to compute each node (its Sethi-Ullman number).
    need: Vec<u32>,
    barriers: FxHashMap<NodeId, NodeId>,
    done: Vec<bool>,
    order: Vec<NodeId>,
    observer: Observer<'a>,
}

impl Scheduler<'_> {
    fn is_waiting(&self, value: Value, user: NodeId) -> bool {
        !self.done[value.node.index()] && self.graph[value.node].block == self.graph[user].block
    }

    /// The call that a node must still wait for.
    fn barrier(&self, id: NodeId) -> Option<NodeId> {
        self.barriers.get(&id).copied().filter(|call| !self.done[call.index()])
    }

    fn place(&mut self, root: NodeId, stack: &mut Vec<NodeId>) {
        let graph = self.graph;
        // For each wide node on the stack, the operands that it has not asked for yet, the next one last.
        let mut queues = FxHashMap::<NodeId, Vec<Value>>::default();
        stack.extend((!self.done[root.index()]).then_some(root));
        while let Some(&id) = stack.last() {
            let operands = if graph[id].op.is_phi() { &[][..] } else { &graph[id].operands };
            let waiting = operands.iter().rev().copied().filter(|&value| self.is_waiting(value, id));
            // Values come before the chain, so that a load is placed where its value is wanted.
            let urgency = |value: &Value| (graph.ty(*value).is_data(), self.need[value.node.index()]);
            let operand = if operands.len() > WIDE {
                let queue = queues.entry(id).or_insert_with(|| {
                    let mut queue: Vec<Value> = waiting.collect();
                    queue.order_by(urgency);
                    queue
                });
                queue.pop()
            } else {
                waiting.max_by_key(urgency)
            };
            let next = operand.map(|value| value.node).or_else(|| self.barrier(id));
            match next.or_else(|| self.reader_of_overwritten(id, stack)) {
                _ if self.done[id.index()] => drop(stack.pop()),
                Some(first) => stack.push(first),
                None => {
                    self.done[id.index()] = true;
                    self.order.push(id);
                    (self.observer)(id, stack.iter().rev().nth(1).copied());
                }
            }
        }
    }

    /// Another user of a register that `id` overwrites, which could run now.
    fn reader_of_overwritten(&self, id: NodeId, stack: &[NodeId]) -> Option<NodeId> {
        let graph = self.graph;
        let overwritten = |id: NodeId| {
            let Op::Machine(machine) = &graph[id].op else { return None };
            let stepped = machine.address.filter(|address| address.is_post_indexed()).map(|_| machine.base_operand());
            Some(graph[id].operands[stepped.or_else(|| machine.operand_of(machine.instruction.registers.tied?))?])
        };
        let value = overwritten(id).filter(|value| graph.uses(value.node).len() <= 8)?;
        let is_ready = |&user: &NodeId| {
            let node = &graph[user];
            let is_free = self.is_waiting(user.value(), id)
                && !node.is_root()
                && self.barrier(user).is_none()
                && !node.op.is_phi()
                && !stack.iter().rev().take(8).any(|&each| each == user);
            is_free
                && overwritten(user) != Some(value)
                && node.operands.iter().all(|&operand| !self.is_waiting(operand, user))
        };
        graph.uses_of(value).map(|each| each.user).find(is_ready)
    }
}
