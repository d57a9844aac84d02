//! Vectors of `i1` before types are legal: forms in which they will never need whole lanes.

use super::VECTORS;
use super::operations::COUNT_FLAGS;
use super::pieces::{flags, joined};
use crate::rewrite::prelude::*;
use Binary::*;

const COMBINE: Rule = Rule { phases: &[Phase::Combine1], target: Target::Rvv, ..Rule::OPTIONAL };

pub static RULES: &[Rule] = &[
    Rule {
        id: "rvv.mask.logic",
        title: "Do arithmetic on a mask as logic",
        why: "On single bits, sums, products, extremes and choices are all `and`, `or` and `xor`. Those are what mask \
              registers have.",
        llvm: "RISCVTargetLowering::LowerOperation, VectorLegalizer::ExpandVSELECT",
        roots: &[Opcode::Binary, Opcode::Select],
        example: "%r = select <4 x i1> %on, <4 x i1> %a, <4 x i1> %b",
        apply: use_logic,
        ..COMBINE
    },
    Rule {
        id: "rvv.mask.popcount",
        title: "Count a mask's bits where they are",
        why: "How many bits of a mask are set, and so whether any, all or an odd number are, is what `vcpop` says. The \
              bits stay in the mask register.",
        llvm: "RISC-V's combineScalarCTPOPToVCPOP, lowerVectorMaskVecReduction",
        roots: &[Opcode::Unary, Opcode::Reduce],
        example: "%on = icmp eq <8 x i16> %a, %b\n%bits = bitcast <8 x i1> %on to i8\n\
                  %r = call i8 @llvm.ctpop.i8(i8 %bits)",
        apply: |cx, root| count_bits(cx, root).or_else(|| reduce(cx, root)),
        ..COMBINE
    },
    Rule {
        id: "rvv.mask.access",
        title: "Move a mask straight to or from memory",
        why: "A mask register holds lane n's bit at bit n, just as memory does. `vlm` and `vsm` need no general \
              register in between.",
        llvm: "RISCVTargetLowering::lowerFixedLengthVectorLoadToRVV",
        roots: &[Opcode::Load, Opcode::Store],
        example: "%on = load <8 x i1>, ptr %p\n%r = select <8 x i1> %on, <8 x i16> %a, <8 x i16> %b",
        apply: access,
        ..COMBINE
    },
];

/// As many as a group has bytes.
const MOST_FLAGS: usize = VECTORS.most as usize / 8;

fn is_mask(ty: Type) -> bool {
    ty.is_vector() && ty.lane() == Type::I1
}

fn use_logic(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let value = match (&node.op, &node.operands[..]) {
        _ if !is_mask(node.ty()) => return None,
        (&Op::Binary(op), &[a, b]) if !op.is_bitwise() => cx.binary(op.on_one_bit()?, a, b),
        // c ? a : b → (a & c) | (b & ~c)
        (Op::Select, &[condition, a, b]) if is_mask(cx.ty(condition)) => {
            let opposite = cx.not(condition);
            let (on, off) = (cx.binary(And, a, condition), cx.binary(And, b, opposite));
            cx.binary(Or, on, off)
        }
        _ => return None,
    };
    cx.replace(value, note!("{} works on single bits.", root))
}

/// How many lanes of a mask are set.
fn count(cx: &mut Cx, mask: Value) -> Option<Value> {
    let lanes = cx.ty(mask).lanes();
    let each = lanes.next_power_of_two().min(MOST_FLAGS);
    let mut total = None;
    for first in (0..lanes).step_by(each) {
        let own = flags(cx, mask, first, each, true);
        let count = cx.simd(COUNT_FLAGS.simd(), Type::I32, &[own]);
        total = Some(total.map_or(count, |total| cx.binary(Add, total, count)));
    }
    total
}

fn count_bits(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let [bits] = graph.operands_of(root.value(), &Op::Unary(Unary::CtPop)).filter(|_| !ty.is_vector())?;
    let mask = graph.bitcast(graph.cast(bits, Cast::ZExt).unwrap_or(bits)).filter(|&mask| is_mask(graph.ty(mask)))?;
    let count = count(cx, mask)?;
    let count = cx.resize(Cast::ZExt, count, ty.bits());
    cx.replace(count, note!("{} is the number of lanes in which {} is set.", root, mask))
}

fn reduce(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let (&Op::Reduce(op), (&mask, start)) = (&node.op, node.operands.split_last()?) else { return None };
    let logic = op.on_one_bit().filter(|_| is_mask(cx.ty(mask)) && node.ty() == Type::I1)?;
    let counted = if logic == And { cx.not(mask) } else { mask };
    let (count, zero) = (count(cx, counted)?, cx.int(Type::I32, 0));
    let total = match logic {
        Xor => cx.resize(Cast::Trunc, count, 1),
        And => cx.compare(Predicate::EQ, count, zero),
        _ => cx.compare(Predicate::NE, count, zero),
    };
    let total = start.first().map_or(total, |&start| cx.binary(logic, start, total));
    cx.replace(total, note!("{} depends only on how many bits of {} are set.", root, mask))
}

fn access(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let (&(Op::Load(access) | Op::Store(access)), is_load) = (&node.op, node.types.len() > 1) else { return None };
    let ty = if is_load { node.ty() } else { cx.ty(node.operands[1]) };
    // A store of fewer bits must clear the rest of its byte, and a constant is best stored as a number.
    let suits = is_load || (ty.lanes() >= 8 && !cx.graph.is_constant(node.operands[1]));
    if !is_mask(ty) || !ty.lanes().is_power_of_two() || !suits || access.volatile {
        return None;
    }
    let (each, mut chain, mut loaded) = (ty.lanes().min(MOST_FLAGS), node.operands[0], Vec::new());
    for first in (0..ty.lanes()).step_by(each) {
        let (access, address) = (access.offset(first as u32 / 8), cx.offset(*node.operands.last()?, first as i64 / 8));
        if is_load {
            let (own, after) = cx.load(access, Type::FLAG.times(each), chain, address);
            loaded.push(cx.widen_flags(own, Type::I8.times(each)));
            chain = after;
        } else {
            let own = flags(cx, node.operands[1], first, each, false);
            chain = cx.store(access, chain, own, address);
        }
    }
    cx.redirect(root.result(node.types.len() - 1), chain);
    if is_load {
        let bytes = joined(cx, loaded, ty.lanes());
        let mask = cx.cast(Cast::Trunc, bytes, ty);
        cx.redirect(root.value(), mask);
    }
    cx.finish(note!("{} moves the bits of a mask register.", root))
}
