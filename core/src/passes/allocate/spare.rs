//! The registers beside the mask register, which no group can use.
//!
//! Where groups are wide there are few of them, and a mask or a short vector would take a whole one. So such a value is
//! given spare registers beforehand if it lives within one block, and `regalloc2` never sees it.

use super::groups::Groups;
use crate::graph::{Graph, NodeId, Op, Register, RegisterSet, Value};
use rustc_hash::FxHashMap;

/// With narrower groups there are enough of them.
const LEAST_WIDTH: u8 = 4;

/// Whether an instruction may write its result over an operand.
fn overwrites(graph: &Graph, id: NodeId, operand: usize) -> bool {
    let Op::Machine(machine) = &graph[id].op else { return true };
    let (wants, slots) = (&machine.instruction.registers, machine.instruction.slots.len() as u8);
    let has_choice = wants.any_tie || machine.instruction.commutes();
    let mut tied = wants.tied.map_or(0..0, |first| first..if has_choice { slots } else { first + 1 });
    wants.run.is_some() || tied.any(|slot| machine.operand_of(slot) == Some(operand))
}

/// For each value that could live in spare registers, the place in its block of its last reader.
fn lives(graph: &Graph, schedule: &[Vec<NodeId>], groups: &Groups) -> FxHashMap<Value, usize> {
    let mut lives = FxHashMap::default();
    let mut barred = Vec::new();
    for nodes in schedule {
        // The values that were made since the last call.
        let mut fresh = rustc_hash::FxHashSet::default();
        for (now, &id) in nodes.iter().enumerate() {
            let node = &graph[id];
            if !node.types.is_empty() && graph.holder(id.value()) != id.value() {
                continue;
            }
            for (index, &seen) in node.operands.iter().enumerate().filter(|(_, seen)| graph.ty(**seen).is_vector()) {
                let value = graph.holder(seen);
                let is_wider = groups.count(graph.ty(seen)) > groups.count(graph.ty(value));
                if is_wider || !fresh.contains(&value) || overwrites(graph, id, index) {
                    barred.push(value);
                }
                lives.insert(value, now);
            }
            let is_free_to_place = match &node.op {
                Op::Machine(machine) => {
                    machine.instruction.registers.tied.is_none() && machine.instruction.registers.run.is_none()
                }
                Op::Call(_) => {
                    fresh = Default::default();
                    false
                }
                op => matches!(op, Op::Argument { .. }),
            };
            fresh.extend(is_free_to_place.then(|| id.value()));
        }
    }
    barred.iter().for_each(|value| _ = lives.remove(value));
    lives
}

/// The values that get spare registers, first come, first served.
pub fn assign(graph: &Graph, schedule: &[Vec<NodeId>], groups: &Groups) -> FxHashMap<Value, Register> {
    let mut homes = FxHashMap::default();
    if groups.width < LEAST_WIDTH || groups.stages_runs {
        return homes;
    }
    let lives = lives(graph, schedule, groups);
    for nodes in schedule {
        let mut taken: Vec<(RegisterSet, usize)> = Vec::new();
        for (now, &id) in nodes.iter().enumerate() {
            let Some(&end) = lives.get(&id.value()) else { continue };
            // A result never shares with an operand, so every rule on overlapping is kept.
            taken.retain(|&(_, until)| until >= now);
            let width = groups.count(graph[id].ty());
            let mut places = (width..groups.width).step_by(width.into()).map(|first| Register::group(first, width));
            if let Some(home) = places.find(|place| taken.iter().all(|(set, _)| set & place.set() == 0)) {
                taken.push((home.set(), end));
                homes.insert(id.value(), home);
            }
        }
    }
    homes
}
