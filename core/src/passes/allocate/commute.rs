//! Choosing which operand a two-address instruction overwrites, where its operands can trade places.

use crate::graph::{Graph, Location, Machine, NodeId, Op, Value};
use crate::isa::Convention;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

/// A register that is spoken for.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    Fixed(Location),
    Phi(NodeId),
}

/// The slot that each instruction with a choice had better overwrite.
pub fn choose(graph: &Graph, schedule: &[Vec<NodeId>], convention: &Convention) -> FxHashMap<NodeId, u8> {
    let mut choices = FxHashMap::default();
    let has_choice = |machine: &Machine| {
        machine.instruction.registers.any_tie || (machine.instruction.commutes() && !machine.folded)
    };
    let is_open = |&id: &NodeId| matches!(&graph[id].op, Op::Machine(machine) if machine.instruction.registers.tied.is_some() && has_choice(machine));
    if !schedule.iter().flatten().any(is_open) {
        return choices;
    }
    let mut last_use: FxHashMap<Value, Option<NodeId>> = FxHashMap::default();
    let mut wanted: FxHashMap<Value, Home> = FxHashMap::default();
    for &id in
        schedule.iter().flatten().filter(|&&id| graph[id].types.is_empty() || graph.holder(id.value()) == id.value())
    {
        let node = &graph[id];
        for (index, value) in node.operands.iter().map(|&value| graph.holder(value)).enumerate() {
            // A value that another block uses is taken to live throughout.
            let is_local =
                graph[value.node].block == node.block && !node.op.is_phi() && last_use.get(&value) != Some(&None);
            last_use.insert(value, is_local.then_some(id));
            let home = match node.op {
                Op::Phi(_) => Home::Phi(id),
                Op::Return(_) if index > 0 => Home::Fixed(convention.results[index - 1]),
                _ => continue,
            };
            wanted.insert(value, home);
        }
    }
    // The operands that an instruction could overwrite with no copy.
    let dying = |id: NodeId| -> SmallVec<[(u8, Value); 3]> {
        let Op::Machine(machine) = &graph[id].op else { return SmallVec::new() };
        let instruction = machine.instruction;
        let slots = instruction
            .registers
            .tied
            .map_or(0..0, |first| first..if has_choice(machine) { instruction.slots.len() as u8 } else { first + 1 });
        let values = slots.filter_map(|slot| Some((slot, graph.holder(graph[id].operands[machine.operand_of(slot)?]))));
        values.filter(|(_, value)| last_use.get(value) == Some(&Some(id))).collect()
    };
    let mut homes: FxHashMap<Value, SmallVec<[Home; 4]>> = FxHashMap::default();
    for &id in schedule.iter().flatten() {
        let own = match graph[id].op {
            Op::Argument { param, part, .. } => {
                smallvec![Home::Fixed(convention.params[param as usize].locations[usize::from(part)])]
            }
            Op::Phi(_) => smallvec![Home::Phi(id)],
            _ => dying(id).iter().filter_map(|(_, value)| homes.get(value)).flatten().copied().take(16).collect(),
        };
        if !own.is_empty() {
            homes.insert(id.value(), own);
        }
    }
    for &id in schedule.iter().flatten().rev() {
        let (candidates, home) = (dying(id), wanted.get(&id.value()).copied());
        let arrives_there = |(_, value): &&(u8, Value)| {
            home.is_some_and(|home| homes.get(value).is_some_and(|homes| homes.contains(&home)))
        };
        let is_unbound = |(_, value): &&(u8, Value)| !homes.contains_key(value);
        let Some(&(slot, chosen)) =
            candidates.iter().find(arrives_there).or(candidates.iter().find(is_unbound)).or(candidates.first())
        else {
            continue;
        };
        wanted.extend(home.map(|home| (chosen, home)));
        choices.insert(id, slot);
    }
    choices
}
