//! Operations on only some lanes, which RISC-V does with a mask and a length, or on all since nothing traps.

use super::operations::{COUNT_FLAGS, DIVISIONS, ENABLED};
use super::pieces::{self, has_legal_lanes, piece};
use super::{VECTORS, reductions};
use crate::analysis::demanded::is_safe_divisor;
use crate::rewrite::prelude::*;
use crate::text::intrinsics::reduction_name;

const BUILD: Rule =
    Rule { phases: &[Phase::Build], roots: &[Opcode::Composite], target: Target::Rvv, ..Rule::OPTIONAL };
const COMBINE: Rule = Rule { phases: &[Phase::Combine1], ..BUILD };

pub static RULES: &[Rule] = &[
    Rule {
        id: "rvv.divide-all",
        title: "Divide the lanes that are left out too",
        why: "A division never traps on RISC-V, and the lanes that are left out may hold anything. They need no mask, \
              and no harmless divisor.",
        example: "%r = call <4 x i32> @llvm.vp.udiv.v4i32(<4 x i32> %x, <4 x i32> %y, <4 x i1> splat (i1 true), i32 4)",
        apply: divide_all,
        ..BUILD
    },
    Rule {
        id: "rvv.divide-padding",
        title: "Divide a vector with its padding",
        why: "A division never traps on RISC-V, so it may as well divide whatever fills the rest of a register. A \
              vector of any length then needs no scalar divisions.",
        llvm: "DAGTypeLegalizer::WidenVecRes_BinaryCanTrap",
        roots: &[Opcode::Binary],
        example: "%r = udiv <3 x i32> %x, %y",
        apply: |cx, root| {
            let ((op, a, b), ty) = (cx.graph.any_binary(root.value())?, cx.graph[root].ty());
            if !op.can_trap() || !ty.is_vector() || cx.table().has_binary(op, ty) {
                return None;
            }
            let value = divide(cx, op, a, b)?;
            cx.replace(value, note!("{} is not a whole register, but no lane can make {} trap.", ty, root))
        },
        ..COMBINE
    },
    Rule {
        id: "rvv.length",
        title: "Give a length to the vector unit",
        why: "An instruction leaves alone the lanes from the vector unit's length on, which `vsetvli` takes from a \
              register. The length need not be turned into a mask.",
        llvm: "RISCVTargetLowering::lowerVPOp, lowerVPREDUCE",
        example: "%n = and i32 %x, 3\n\
                  %r = call i32 @llvm.vp.reduce.add.v4i32(i32 %s, <4 x i32> %v, <4 x i1> %m, i32 %n)",
        apply: use_length,
        ..BUILD
    },
    Rule {
        id: "rvv.compress",
        title: "Pack lanes in a register",
        why: "`vcompress` packs the lanes that a mask selects, and their number says where the others begin. The \
              vector need not pass through the stack.",
        llvm: "RISCVTargetLowering::lowerVectorCompress",
        example: "%r = call <4 x i32> @llvm.experimental.vector.compress.v4i32(<4 x i32> %v, <4 x i1> %m, \
                  <4 x i32> %w)",
        apply: compress,
        ..BUILD
    },
    Rule {
        id: "rvv.reduce-short",
        title: "Reduce only the lanes that there are",
        why: "A reduction stops at the vector unit's length, which may be any number. The rest of the register need \
              not be filled with the neutral element.",
        llvm: "RISCVTargetLowering::lowerVECREDUCE",
        roots: &[Opcode::Reduce],
        example: "%r = call i32 @llvm.vector.reduce.add.v3i32(<3 x i32> %v)",
        apply: reduce_short,
        ..COMBINE
    },
];

fn divide(cx: &mut Cx, op: Binary, a: Value, b: Value) -> Option<Value> {
    let (_, division) = DIVISIONS.iter().find(|each| each.0 == op)?;
    let bits = Some(cx.ty(a).bits()).filter(|bits| (2..=64).contains(bits))?;
    let extension = if matches!(op, Binary::SDiv | Binary::SRem) { Cast::SExt } else { Cast::ZExt };
    let operands = [a, b].map(|value| cx.resize(extension, value, bits.next_power_of_two().max(8)));
    let wide = cx.simd(division.simd(), cx.ty(operands[0]), &operands);
    Some(cx.resize(Cast::Trunc, wide, bits))
}

fn divide_all(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let (Op::Composite(call), &[a, b, mask, length]) = (&node.op, &node.operands[..]) else { return None };
    let &(op, _) = DIVISIONS.iter().find(|each| call.is(&["vp.", each.0.name()].concat()))?;
    let value = match () {
        () if cx.graph.is_number(mask, 0) || cx.graph.is_number(length, 0) => cx.poison(node.ty()),
        () if is_safe_divisor(cx.graph, op, b) => cx.binary(op, a, b),
        () => divide(cx, op, a, b)?,
    };
    cx.replace(value, note!("{} divides every lane, whatever its mask and its length.", root))
}

/// The number of lanes of the one register that holds a vector.
fn lanes_in_register(ty: Type) -> Option<usize> {
    (has_legal_lanes(ty) && ty.size() <= VECTORS.most).then(|| VECTORS.register(ty).lanes())
}

/// `vector` where the mask is set below the length, and `rest`, which is a whole register, elsewhere.
fn enabled(cx: &mut Cx, rest: Value, vector: Value, mask: Value, length: Value) -> Value {
    let ty = cx.ty(rest);
    let (vector, flags) = (piece(cx, vector, 0, ty.lanes()), pieces::flags(cx, mask, 0, ty.lanes(), false));
    let length = pieces::length(cx, length);
    cx.simd(ENABLED.simd(), ty, &[rest, vector, flags, length])
}

/// The reduction of the lanes of one register that are enabled.
fn reduce(cx: &mut Cx, op: Binary, start: Option<Value>, vector: Value, mask: Value, length: Value) -> Option<Value> {
    let register = VECTORS.register(cx.ty(vector));
    let (reduction, idle) = reductions::of_some_lanes(op, register)?;
    let start = start.unwrap_or_else(|| cx.bits(register.lane(), idle));
    let (idle, nothing) = (cx.bits(register, idle), cx.poison(register));
    let operands = [enabled(cx, idle, vector, mask, length), cx.insert(nothing, start, 0)];
    let total = cx.simd(reduction, register, &operands);
    Some(cx.extract(total, 0))
}

fn reduce_short(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let (&Op::Reduce(op), (&vector, start)) = (&node.op, node.operands.split_last()?) else { return None };
    let ty = cx.ty(vector);
    // A sum that may go in any order is faster so.
    if lanes_in_register(ty)? == ty.lanes() || node.flags.has(Flags::REASSOC) || node.ty() != ty.lane() {
        return None;
    }
    let (all, length) = (cx.int(ty.of(Type::I1), 1), cx.int(Type::I64, ty.lanes() as i64));
    let total = reduce(cx, op, start.first().copied(), vector, all, length)?;
    cx.replace(total, note!("{} stops after {} lanes.", root, ty.lanes()))
}

fn use_length(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let (Op::Composite(call), &[first, vector, third, length]) = (&node.op, &node.operands[..]) else { return None };
    let is_idle = [third, length].iter().any(|&value| cx.graph.is_number(value, 0));
    if call.is("vp.reduce") && is_idle {
        return cx.replace(first, note!("{} takes in no lane, and leaves its start as it is.", root));
    }
    let ty = cx.ty(vector);
    let lanes = lanes_in_register(ty)?;
    let value = if call.is("vp.merge") && !cx.graph.is_constant(length) {
        let rest = piece(cx, third, 0, lanes);
        let merged = enabled(cx, rest, vector, first, length);
        piece(cx, merged, 0, ty.lanes())
    } else {
        let is_named = |op: &Binary| call.is(&["vp.reduce.", reduction_name(*op)].concat());
        let op = Binary::NAMES.iter().map(|each| each.0).find(is_named)?;
        reduce(cx, op, Some(first), vector, third, length)?
    };
    cx.replace(value, note!("{} works on as many lanes as {} says.", root, length))
}

fn compress(cx: &mut Cx, root: NodeId) -> Answer {
    let (node, ty) = (&cx.graph[root], cx.graph[root].ty());
    let (Op::Composite(call), &[vector, mask, rest]) = (&node.op, &node.operands[..]) else { return None };
    let lanes =
        lanes_in_register(ty).filter(|_| call.is("experimental.vector.compress") || call.is("vector.compress"))?;
    let (vector, flags) = (piece(cx, vector, 0, lanes), pieces::flags(cx, mask, 0, lanes, true));
    let mut value = cx.simd(Simd::Compress, ty.times(lanes), &[vector, flags]);
    if !cx.graph.is_undefined(rest) {
        let count = cx.simd(COUNT_FLAGS.simd(), Type::I32, &[flags]);
        let operands = [piece(cx, rest, 0, lanes), value, cx.int(cx.ty(flags), 1), pieces::length(cx, count)];
        value = cx.simd(ENABLED.simd(), ty.times(lanes), &operands);
    }
    let value = piece(cx, value, 0, ty.lanes());
    cx.replace(value, note!("One instruction packs the lanes that {} selects.", mask))
}
