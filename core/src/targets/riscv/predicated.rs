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
            if !op.can_trap() || !has_legal_lanes(ty) || VECTORS.register(ty) == ty {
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
        example: "%n = and i32 %x, 3\n%r = call i32 @llvm.vp.reduce.add.v4i32(i32 %s, <4 x i32> %v, <4 x i1> %m, i32 %n)",
        apply: use_length,
        ..BUILD
    },
    Rule {
        id: "rvv.compress",
        title: "Pack lanes in a register",
        why: "`vcompress` packs the lanes that a mask selects, and their number says where the others begin. The \
              vector need not pass through the stack.",
        llvm: "RISCVTargetLowering::lowerVectorCompress",
        example: "%r = call <4 x i32> @llvm.experimental.vector.compress.v4i32(<4 x i32> %v, <4 x i1> %m, <4 x i32> %w)",
        apply: compress,
        ..BUILD
    },
    Rule {
        id: "rvv.mask.popcount",
        title: "Count a mask's bits where they are",
        why: "The integer has one bit for each lane of the mask, so it has as many set. `vcpop` counts them in the \
              mask register.",
        llvm: "RISC-V's combineScalarCTPOPToVCPOP",
        roots: &[Opcode::Unary],
        example: "%on = icmp eq <8 x i16> %a, %b\n%bits = bitcast <8 x i1> %on to i8\n%r = call i8 @llvm.ctpop.i8(i8 %bits)",
        apply: count_bits,
        ..COMBINE
    },
];

fn divide(cx: &mut Cx, op: Binary, a: Value, b: Value) -> Option<Value> {
    let (_, division) = DIVISIONS.iter().find(|each| each.0 == op)?;
    Some(cx.simd(division.simd(), cx.ty(a), &[a, b]))
}

fn divide_all(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let (Op::Composite(call), &[a, b, _, _]) = (&node.op, &node.operands[..]) else { return None };
    let &(op, _) = DIVISIONS.iter().find(|each| call.is(&["vp.", each.0.name()].concat()))?;
    if !has_legal_lanes(node.ty()) {
        return None;
    }
    let value = if is_safe_divisor(cx.graph, op, b) { cx.binary(op, a, b) } else { divide(cx, op, a, b)? };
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

fn use_length(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let (Op::Composite(call), &[first, vector, third, length]) = (&node.op, &node.operands[..]) else { return None };
    let ty = cx.ty(vector);
    let lanes = lanes_in_register(ty)?;
    let value = if call.is("vp.merge") && !cx.graph.is_constant(length) {
        let rest = piece(cx, third, 0, lanes);
        let merged = enabled(cx, rest, vector, first, length);
        piece(cx, merged, 0, ty.lanes())
    } else {
        let is_named = |op: &Binary| call.is(&["vp.reduce.", reduction_name(*op)].concat());
        let op = Binary::NAMES.iter().map(|each| each.0).find(is_named)?;
        if [third, length].iter().any(|&value| cx.graph.is_number(value, 0)) {
            return None;
        }
        let ((reduction, idle), register) = (reductions::of_some_lanes(op, ty)?, ty.times(lanes));
        let (idle, nothing) = (cx.bits(register, idle), cx.poison(register));
        let operands = [enabled(cx, idle, vector, third, length), cx.insert(nothing, first, 0)];
        let total = cx.simd(reduction, register, &operands);
        cx.extract(total, 0)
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

fn count_bits(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let [bits] = graph.operands_of(root.value(), &Op::Unary(Unary::CtPop)).filter(|_| !ty.is_vector())?;
    let mask = graph.bitcast(graph.cast(bits, Cast::ZExt).unwrap_or(bits))?;
    let lanes = graph.ty(mask).lanes();
    if graph.ty(mask) != Type::I1.times(lanes) {
        return None;
    }
    let flags = pieces::flags(cx, mask, 0, lanes.next_power_of_two(), true);
    let count = cx.simd(COUNT_FLAGS.simd(), Type::I32, &[flags]);
    let count = cx.resize(Cast::ZExt, count, ty.bits());
    cx.replace(count, note!("{} is the number of lanes in which {} is set.", root, mask))
}
