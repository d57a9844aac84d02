//! x86's own combines: the recursive shuffle combiner, and memory operands.

use crate::passes::select::{addresses, closing_path};
use crate::passes::shuffle;
use crate::rewrite::prelude::*;
use crate::targets::shorthand::V16I8;

pub static RULES: &[Rule] = &[
    Rule { id: "x86.shuffle.merge", llvm: "combineX86ShufflesRecursively", ..shuffle::MERGE },
    Rule {
        id: "x86.memory-operand",
        title: "Read an operand from memory",
        why: "The instruction can read this operand from memory itself, and reads no byte that the load did not. That \
              saves the load and a register.",
        llvm: "X86DAGToDAGISel::tryFoldLoad",
        phases: &[Phase::Select],
        roots: &[Opcode::Machine],
        example: "%v = load <4 x i32>, ptr %p, align 16\n%r = add <4 x i32> %v, %x",
        near_miss: "%v = load <4 x i32>, ptr %p, align 4\n%r = add <4 x i32> %v, %x",
        apply: fold_memory,
        ..Rule::OPTIONAL
    },
];

/// The load that gives the low bytes of `value` and has no other use, with its size.
fn sole_load(graph: &Graph, mut value: Value) -> Option<(Value, u32)> {
    loop {
        if !graph.one_use(value) {
            return None;
        }
        value = match (graph.plain_load(value), graph.insert_of(value)) {
            (Some((.., access)), _) => {
                return Some((value, access.memory(graph.ty(value)).bytes()))
                    .filter(|_| access.narrow == 0 || !access.signed);
            }
            (_, Some((rest, scalar, 0)))
                if graph.is_constant(rest)
                    && graph
                        .plain_load(scalar)
                        .is_some_and(|load| load.2.memory(graph.ty(scalar)).bits() <= graph.ty(value).bits()) =>
            {
                scalar
            }
            _ if let Some(inner) = graph.viewed(value) => inner,
            _ => graph.bitcast(value).filter(|&inner| graph.ty(inner).is_vector() && graph.ty(value).is_vector())?,
        };
    }
}

fn fold_memory(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let Op::Machine(machine @ Machine { address: None, folded: false, instruction, .. }) = node.op else { return None };
    let form = instruction.memory.as_ref()?;
    let slot = usize::from(form.slot);
    let mut misaligned = None;
    for from in [slot, 0].into_iter().take(1 + usize::from(instruction.commutes())) {
        let value = node.operands[from];
        if !graph.is_constant(graph.through_bitcasts(value)) && sole_load(graph, value).is_none() {
            continue;
        }
        let mut operands = node.operands.clone();
        operands.swap(from, slot);
        let Some((skip, machine)) = in_memory_terms(machine, form) else { continue };
        let constant = graph.through_bitcasts(value);
        let is_cheap = graph
            .lanes_as(constant, V16I8)
            .is_none_or(|bytes| matches!(common_bits(&bytes), Some(0 | 255)) || graph.is_undefined(constant));
        if !is_cheap
            && skip == 0
            && (graph.ty(value).is_float() || graph.ty(value).is_vector())
            && graph.uses(constant.node).len() == 1
            && !cx.setting.cfg.in_loop[node.block?.index()]
        {
            operands[slot] = constant;
            let folded = cx.make(Op::Machine(Machine { folded: true, ..machine }), node.ty(), &operands);
            return cx.replace(folded, note!("{} reads {} straight from the constant pool.", root, constant));
        }
        let Some((load, bytes)) = sole_load(graph, value)
            .filter(|&(load, bytes)| bytes >= u32::from(skip + form.bytes) && graph[load.node].block == node.block)
        else {
            continue;
        };
        let (chain, address, access) = graph.plain_load(load)?;
        if !form.is_unaligned && u32::from(form.bytes) > cx.target().widest_operand(access.align) {
            misaligned = Some(load);
            continue;
        }
        operands.remove(slot);
        if let Some(path) = closing_path(graph, &[load.node], operands.iter().copied(), None) {
            return cx.decline(note!("The other operand comes after the load ({}), so one node cannot be both.", path));
        }
        let mut located =
            addresses(graph, address).into_iter().find(|each| cx.target().accepts(instruction, each.address, bytes))?;
        if let Address::Offset(offset) | Address::Indexed { offset, .. } = &mut located.address {
            *offset += i32::from(skip);
        }
        let operands: Values = [chain].into_iter().chain(operands).chain([located.base]).chain(located.index).collect();
        let op = Op::Machine(Machine { folded: true, address: Some(located.address), ..machine });
        let folded = cx.draft(op, Flags::NONE, &[node.ty(), Type::CHAIN], &operands);
        cx.redirect(load.node.result(1), folded.result(1));
        return cx.replace(folded.value(), note!("{} is the only user of {}, and can do the load itself.", root, load));
    }
    cx.decline(note!("{} is not known to be aligned to 16 bytes, as a memory operand of SSE must be.", misaligned?))
}

/// A shuffle may read fewer bytes from memory than from a register. This gives the offset of the bytes that it wants,
/// and the shuffle that takes them from there.
fn in_memory_terms(machine: Machine, form: &MemoryForm) -> Option<(u8, Machine)> {
    let Pattern::Shuffle(shuffle) = &machine.instruction.meaning else { return Some((0, machine)) };
    let (mask, slot, bytes) = (shuffle.mask(machine.immediate), usize::from(form.slot), usize::from(form.bytes));
    if bytes >= machine.instruction.slots[slot].ty.bytes() as usize {
        return Some((0, machine));
    }
    let byte_read = |pick| match pick {
        Pick::From(input, byte) if input == slot => Some(byte),
        _ => None,
    };
    let skip = mask.picks().find_map(byte_read)? / bytes * bytes;
    if !mask.picks().filter_map(byte_read).all(|byte| (skip..skip + bytes).contains(&byte)) {
        return None;
    }
    let moved = mask.map(|_, pick| byte_read(pick).map_or(pick, |byte| Pick::From(slot, byte - skip)));
    let (immediate, _) = *shuffle.masks.iter().find(|(_, mask)| *mask == moved)?;
    Some((skip as u8, Machine { immediate, ..machine }))
}
