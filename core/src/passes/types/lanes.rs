//! Vector operations that are taken apart lane by lane, or in halves, before their types are dealt with.

use super::promote::{is_odd, is_ready, widen, working_width};
use super::{LEGALISE, find_type, incoming, is_huge, regroup};
use crate::analysis::neutral;
use crate::isa::patterns::holder;
use crate::rewrite::prelude::*;
use std::sync::Arc;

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

fn fold_reduction(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (&Op::Reduce(op), &source, flags) = (&node.op, node.operands.last()?, node.flags) else { return None };
    let (ty, start) = (graph.ty(source), (node.operands.len() == 2).then(|| node.operands[0]));
    let is_neutral = |value| {
        graph.number(value).is_some_and(|bits| neutral::is_neutral(op, flags, ty, bits, neutral::Side::Left, false))
    };
    let start = start.filter(|&start| !is_neutral(start));
    let (vectors, in_order) =
        (cx.target().vectors(), matches!(op, Binary::FAdd | Binary::FMul) && !flags.has(Flags::REASSOC));
    let from_start = if in_order && op == Binary::FAdd { Simd::SumInOrder } else { Simd::ReduceFrom(op) };
    let (table, holds) = (cx.table(), |ty: Type| ty.size() <= vectors.most);
    let takes_start = |register: Type| table.has(Op::Simd(from_start), register, register);
    if ty.bits() > 64 || (in_order && !(holds(ty) && takes_start(vectors.register(ty)))) {
        let lanes: Vec<Value> = (0..ty.lanes()).map(|lane| cx.extract(source, lane)).collect();
        let total = start.into_iter().chain(lanes).reduce(|a, b| cx.binary_flagged(op, flags, a, b))?;
        return cx.replace(total, note!("The {} lanes of {} are taken in order.", ty.lanes(), source));
    }
    is_ready(graph, source).then_some(())?;
    // Copies of the sign keep both the signed and the unsigned order.
    let mut vector =
        if is_odd(ty) { widen(cx, Cast::SExt, source, working_width(graph, ty, &[source])) } else { source };
    let (lane, mut count) = (cx.ty(vector).lane(), ty.lanes().next_power_of_two() as i32);
    if count != ty.lanes() as i32 {
        let padding = cx.bits(cx.ty(vector), neutral::value(op, flags, lane)?);
        vector = cx.shuffle(vector, padding, (0..count).map(|lane| lane.min(ty.lanes() as i32)));
    }
    while !holds(cx.ty(vector)) {
        count /= 2;
        let [low, high] = [0, count].map(|first| cx.permute(vector, first..first + count));
        vector = cx.binary_flagged(op, flags, low, high);
    }
    let register = vectors.register(cx.ty(vector));
    if count > 1 && takes_start(register) {
        let nothing = cx.poison(register);
        let first = match start {
            Some(start) => {
                let start = cx.resize(Cast::SExt, start, lane.bits());
                cx.insert(nothing, start, 0)
            }
            // Taking a lane in twice changes nothing.
            None if !matches!(op, Binary::Add | Binary::Xor | Binary::FAdd) => vector,
            None if op == Binary::FAdd && flags.has(Flags::NSZ) => cx.int(register, 0),
            None => cx.bits(register, neutral::value(op, flags, lane)?),
        };
        let total = cx.make_with(Op::Simd(from_start), flags, register, &[vector, first]);
        let total = cx.extract_as(total, 0, holder(lane));
        let total = cx.resize(Cast::ZExt, total, ty.bits());
        return cx.replace(total, note!("One instruction reduces {}, starting from lane 0 of {}.", source, first));
    }
    if cx.ty(vector) != register {
        vector = cx.permute(vector, (0..register.lanes() as i32).map(|lane| if lane < count { lane } else { NO_LANE }));
    }
    if count > 1 {
        vector = cx.make_with(Op::Simd(Simd::ReduceLow(op, count as u8)), flags, register, &[vector]);
    }
    let total = cx.extract_as(vector, 0, holder(lane));
    let total = cx.resize(Cast::ZExt, total, ty.bits());
    let total = start.map_or(total, |start| cx.binary_flagged(op, flags, start, total));
    cx.replace(total, note!("The {} lanes of {} come down to {} in one register.", ty.lanes(), source, count as u32))
}

/// Room on the stack for the work of one node.
pub(super) fn scratch_slot(cx: &mut Cx, root: NodeId, bytes: u32) -> Value {
    // Interpreted, each slot has an address of its own, which its number decides.
    let number = 1 << 19 | root.0 & ((1 << 19) - 1);
    let slot = StackSlot { number, size: bytes.into(), align: 16, text: String::new() };
    cx.in_block(BlockId::ENTRY);
    let address = cx.make(Op::Alloca(Arc::new(slot)), Type::I64, &[]);
    cx.at(root);
    address
}

fn through_stack(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (vector, index, ty) = (node.operands[0], *node.operands.last()?, graph.ty(node.operands[0]));
    if let Some(lane) = graph.number(index).filter(|&lane| lane < ty.lanes() as u128) {
        let index = cx.int(Type::I64, lane as i64);
        let operands = [&node.operands[..node.operands.len() - 1], &[index]].concat();
        let same = cx.rebuild(root, &operands);
        return (graph.ty(node.operands[operands.len() - 1]).bits() > 64)
            .then(|| cx.replace_node(same, note!("The lane number of {} is constant; it becomes an i64.", root)))?;
    }
    (!is_odd(ty)).then_some(())?;
    let (lanes, size) = (ty.lanes().next_power_of_two() as u32, ty.bits() / 8);
    let slot = scratch_slot(cx, root, lanes * size);
    let lane = cx.resize(Cast::ZExt, index, 64);
    let lane = cx.binary_with(Binary::And, lane, lanes - 1);
    let offset = cx.binary_with(Binary::Shl, lane, size.ilog2());
    let (address, start) = (cx.binary(Binary::Add, slot, offset), cx.make(Op::Start, Type::CHAIN, &[]));
    let chain = cx.store(Access::aligned(16), start, vector, slot);
    let scalar = if node.op == Op::Insert { graph.ty(node.operands[1]) } else { node.ty() };
    let access =
        Access { narrow: if scalar.bits() > ty.bits() { ty.bits() as u8 } else { 0 }, ..Access::aligned(size) };
    let (value, _) = match node.op {
        Op::Insert => {
            let chain = cx.store(access, chain, node.operands[1], address);
            cx.load(Access::aligned(16), ty, chain, slot)
        }
        _ => cx.load(access, scalar, chain, address),
    };
    cx.replace(value, note!("{} is stored, so that lane {} has an address.", vector, index))
}

fn scalarise(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let is_missing = |op: Binary| (op.can_trap() || op == Binary::FRem) && !cx.table().has_binary(op, node.ty());
    let divides = node.ty().is_vector() && matches!(node.op, Op::Binary(op) if is_missing(op));
    let (shown, ty) = (find_type(cx, node, |ty| if divides { true } else { is_huge(ty) })?, node.ty());
    let lane_of = |cx: &mut Cx, value: Value, lane: usize| match &graph[value.node] {
        _ if !graph.ty(value).is_vector() => value,
        Node { op: Op::Const(lanes), .. } => cx.constant(graph.ty(value).lane(), [lanes[lane]]),
        Node { op: Op::Build, operands, .. } if is_huge(graph.ty(value)) => operands[lane],
        _ => cx.extract(value, lane),
    };
    let is_lane = |cx: &mut Cx, lane: usize| {
        let (index, lane) =
            (cx.resize(Cast::ZExt, node.operands[node.operands.len() - 1], 64), cx.int(Type::I64, lane as i64));
        cx.compare(Predicate::EQ, index, lane)
    };
    let why = note!("{} on {} is done one lane at a time.", root, shown);
    let address = |cx: &mut Cx, lane: usize| cx.offset(node.operands[node.operands.len() - 1], 16 * lane as i64);
    let lanes: Vec<Value> = match node.op {
        Op::Build => return None,
        Op::Extract if graph.extract(root.value()).is_none() => {
            let first = lane_of(cx, node.operands[0], 0);
            let value = (1..shown.lanes()).fold(first, |others, lane| {
                let (chosen, own) = (is_lane(cx, lane), lane_of(cx, node.operands[0], lane));
                cx.select(chosen, own, others)
            });
            return cx.replace(value, why);
        }
        Op::Insert if graph.insert_of(root.value()).is_none() => {
            let lane = |lane| {
                let (chosen, own) = (is_lane(cx, lane), lane_of(cx, node.operands[0], lane));
                cx.select(chosen, node.operands[1], own)
            };
            (0..ty.lanes()).map(lane).collect()
        }
        Op::Extract => {
            let (vector, lane) = graph.extract(root.value())?;
            let value = lane_of(cx, vector, lane);
            return cx.replace(value, why);
        }
        Op::Bitcast => {
            let value = regroup::repack(cx, node.operands[0], ty);
            return cx.replace(value, why);
        }
        Op::Store(access) if shown.bits() != 128 => {
            let bytes = regroup::repack(cx, node.operands[1], Type::I8.times(shown.bytes() as usize));
            let chain = cx.store(access, node.operands[0], bytes, node.operands[2]);
            return cx.replace(chain, why);
        }
        Op::Load(access) if shown.bits() != 128 => {
            let value = regroup::load(cx, root, access);
            return cx.replace(value, why);
        }
        Op::Store(access) => {
            let chain = (0..shown.lanes()).fold(node.operands[0], |chain, lane| {
                let (value, address) = (lane_of(cx, node.operands[1], lane), address(cx, lane));
                cx.store(access.offset(16), chain, value, address)
            });
            return cx.replace(chain, why);
        }
        Op::Load(access) => {
            let mut chains = Vec::new();
            let load = |lane| {
                let address = address(cx, lane);
                let before = chains.last().copied().filter(|_| access.volatile).unwrap_or(node.operands[0]);
                let (value, after) = cx.load(access.offset(16), ty.lane(), before, address);
                chains.push(after);
                value
            };
            let lanes = (0..ty.lanes()).map(load).collect();
            let chain = cx.join(&chains);
            cx.redirect(root.result(1), chain);
            lanes
        }
        Op::Splat => vec![node.operands[0]; ty.lanes()],
        Op::Insert => {
            let (vector, scalar, at) = graph.insert_of(root.value())?;
            (0..ty.lanes()).map(|lane| if lane == at { scalar } else { lane_of(cx, vector, lane) }).collect()
        }
        Op::Shuffle(ref mask) => {
            let count = graph.ty(node.operands[0]).lanes();
            let pick = |&lane: &i32| {
                if lane == NO_LANE {
                    cx.poison(ty.lane())
                } else {
                    lane_of(cx, node.operands[lane as usize / count], lane as usize % count)
                }
            };
            mask.iter().map(pick).collect()
        }
        _ => {
            let lane = |lane| {
                let operands = match node.op.is_phi() {
                    true => incoming(cx, root, |cx, value| lane_of(cx, value, lane))?,
                    false => node.operands.iter().map(|&value| lane_of(cx, value, lane)).collect(),
                };
                Some(cx.make_with(node.op.clone(), node.flags, ty.lane(), &operands))
            };
            (0..ty.lanes()).map(lane).collect::<Option<_>>()?
        }
    };
    let vector = cx.make(Op::Build, ty, &lanes);
    cx.replace(vector, why)
}
