//! The row that a selection step took, and its rivals.

use super::describe;
use crate::graph::{Change, Graph, Instruction, NodeId, Op, Pattern, SlotKind};
use crate::isa::{Backend, Filled, Match};
use crate::passes::select;
use crate::trace::Candidate;

const MOST_RIVALS: usize = 6;

/// The graph must be in the state after the step, and is left in the one before.
pub fn candidates(graph: &mut Graph, step: u32, root: NodeId, target: &dyn Backend) -> Option<Vec<Candidate>> {
    let taken = graph.changes(step).iter().rev().find_map(|change| match *change {
        Change::Add(id) if let Op::Machine(machine) = &graph[id].op => Some(machine.instruction),
        _ => None,
    })?;
    graph.seek(step - 1);
    let graph = &*graph;
    let mut fits: Vec<Match> = select::fits(graph, target, root).map(|(found, _)| found).collect();
    let chosen = fits.iter().position(|found| found.instruction == taken)?;
    fits[..=chosen].rotate_right(1);
    let scope: Vec<NodeId> = fits.iter().flat_map(|found| found.covered.iter().copied()).collect();
    let candidate = |found: &Match| Candidate {
        template: describe::first_form(&found.instruction.text).into(),
        pattern: pattern(graph, &found.instruction.meaning),
        nodes: found.covered.len() as u32,
        cost: cost(graph, target, found, &scope),
    };
    Some(fits.iter().take(1 + MOST_RIVALS).map(candidate).collect())
}

/// The instructions that it takes to compute the nodes of `scope`, starting with this row.
fn cost(graph: &Graph, target: &dyn Backend, found: &Match, scope: &[NodeId]) -> u32 {
    let mut total = length(found.instruction);
    for (filled, slot) in found.slots.iter().zip(&found.instruction.slots) {
        let is_register = matches!(slot.kind, SlotKind::Register);
        total += match *filled {
            Filled::Bits(_) => u32::from(is_register),
            Filled::Value(value) if graph.is_constant(value) => u32::from(is_register && !graph.is_undefined(value)),
            Filled::Value(value) => cost_of_rest(graph, target, graph.through_bitcasts(value).node, scope),
        };
    }
    total
}

fn cost_of_rest(graph: &Graph, target: &dyn Backend, id: NodeId, scope: &[NodeId]) -> u32 {
    if !scope.contains(&id) {
        return 0;
    }
    let best = select::fits(graph, target, id).next();
    best.map_or(1, |(found, _)| cost(graph, target, &found, scope))
}

fn length(instruction: &Instruction) -> u32 {
    let form = describe::first_form(&instruction.text);
    form.split("; ").filter(|line| !line.is_empty() && !line.ends_with(':')).count() as u32
}

fn pattern(graph: &Graph, meaning: &Pattern) -> String {
    match meaning {
        Pattern::Slot(index, slot) => match slot.kind {
            SlotKind::Register => format!("${index}"),
            SlotKind::Immediate(_) => format!("immediate ${index}"),
            SlotKind::Pooled => format!("constant ${index}"),
            SlotKind::Symbol { .. } | SlotKind::ThreadLocal => format!("symbol ${index}"),
            SlotKind::Frame => format!("stack slot ${index}"),
        },
        Pattern::Number(_, number) => number.to_string(),
        Pattern::Undefined(_) => "undef".into(),
        Pattern::Address => "$a".into(),
        Pattern::Shuffle(_) => "shuffle".into(),
        Pattern::Node(op, ty, operands) => {
            let name = match (op, describe::operation(graph, op, *ty)) {
                (Op::Compare(_) | Op::Mask(_), (name, predicate)) => format!("{name} {predicate}"),
                (_, (name, _)) => name,
            };
            let operands: Vec<String> = operands.iter().map(|operand| pattern(graph, operand)).collect();
            format!("{name}({})", operands.join(", "))
        }
    }
}
