//! Vector operations that are taken apart lane by lane, or in halves, before their types are dealt with.

use super::LEGALISE;
use super::promote::is_odd;
use super::reduce::fold_reduction;
use super::scalarise::scalarise;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "types.reduce",
        title: "Fold a reduction into one register",
        why: "An associative operation may combine the halves of its vector first, and the neutral element may pad it \
              to a power of two. A sum of floats without `reassoc` must go lane by lane instead.",
        llvm: "DAGTypeLegalizer::SplitVecOp_VECREDUCE, WidenVecOp_VECREDUCE",
        roots: &[Opcode::Reduce],
        example: "%r = call i32 @llvm.vector.reduce.smax.v7i32(<7 x i32> %v)",
        apply: fold_reduction,
        ..LEGALISE
    },
    Rule {
        id: "types.variable-lane",
        title: "Reach a variable lane through the stack",
        why: "In memory, a lane is at its index times its size, and masking the index keeps a poison one inside the \
              slot. No instruction takes a lane number from a register.",
        llvm: "SelectionDAGLegalize::ExpandExtractFromVectorThroughStack",
        roots: &[Opcode::Extract, Opcode::Insert],
        example: "%r = extractelement <4 x i32> %v, i32 %lane",
        apply: through_stack,
        ..LEGALISE
    },
    Rule {
        id: "types.scalarise",
        title: "Take a vector apart",
        why: "Each lane's result depends on that lane alone, so scalar operations give the same. The target has no \
              vector instruction for this division, or for lanes wider than 64 bits.",
        llvm: "SelectionDAG::UnrollVectorOp",
        example: "%r = udiv <2 x i32> %x, %y",
        apply: scalarise,
        ..LEGALISE
    },
];

fn through_stack(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (vector, index) = (node.operands[0], *node.operands.last()?);
    let ty = graph.ty(vector);
    if let Some(lane) = graph.number(index).filter(|&lane| lane < ty.lanes() as u128) {
        return narrow_index(cx, root, lane);
    }
    if is_odd(ty) {
        return None;
    }
    let lanes = ty.lanes().next_power_of_two() as u32;
    let size = ty.lane().bytes();
    // All extracts from one vector share a slot, and so a store.
    let owner = if node.op == Op::Extract && vector.result == 0 { vector.node } else { root };
    let slot = cx.stack_slot(StackSlot::added(owner.0, lanes * size, String::new()));

    // address = slot + (index % lanes) * size
    let lane = cx.resize(Cast::ZExt, index, 64);
    let lane = cx.binary_with(Binary::And, lane, lanes - 1);
    let offset = cx.binary_with(Binary::Shl, lane, size.ilog2());
    let address = cx.binary(Binary::Add, slot, offset);

    let scalar = if node.op == Op::Insert { graph.ty(node.operands[1]) } else { node.ty() };
    let narrow = if scalar.bits() > ty.bits() { ty.bits() as u8 } else { 0 };
    let one_lane = Access { narrow, ..Access::aligned(size) };
    let all_lanes = Access::aligned(StackSlot::ALIGN);
    let start = cx.make(Op::Start, Type::CHAIN, &[]);
    let stored = cx.store(all_lanes, start, vector, slot);
    let (value, _) = if node.op == Op::Insert {
        let changed = cx.store(one_lane, stored, node.operands[1], address);
        cx.load(all_lanes, ty, changed, slot)
    } else {
        cx.load(one_lane, scalar, stored, address)
    };
    cx.replace(value, note!("{} is stored, so that lane {} has an address.", vector, index))
}

/// A constant index needs no stack, but it must be of a legal type.
fn narrow_index(cx: &mut Cx, root: NodeId, lane: u128) -> Answer {
    let mut operands = cx.graph[root].operands.clone();
    let index = operands.last_mut()?;
    if cx.ty(*index).bits() <= 64 {
        return None;
    }
    *index = cx.bits(Type::I64, lane);
    let same = cx.rebuild(root, &operands);
    cx.replace_node(same, note!("The lane number of {} is constant; it becomes an i64.", root))
}
