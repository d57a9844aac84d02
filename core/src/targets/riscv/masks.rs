//! Masks move from whole lanes, where type legalisation leaves them, into mask registers.

use super::operations::{COUNT_FLAGS, TO_FLAGS};
use crate::passes::operations::{EXPAND, expand};
use crate::rewrite::prelude::*;
use Binary::*;

const COMBINE: Rule = Rule { phases: &[Phase::Combine2, Phase::Combine3], target: Target::Rvv, ..Rule::OPTIONAL };

pub static RULES: &[Rule] = &[
    Rule {
        id: "rvv.mask.flags",
        title: "Hold a mask as one bit for each lane",
        why: "A lane of all ones or all zeros is a choice between those two by one bit. RISC-V compares into such \
              bits, and chooses by them.",
        llvm: "RISCVTargetLowering::lowerVectorMaskExt, lowerVectorMaskTruncLike",
        phases: &[Phase::Combine2, Phase::LegaliseOps, Phase::Combine3, Phase::Select],
        roots: &[Opcode::Mask, Opcode::Blend, Opcode::Simd],
        routine: true,
        example: "%on = icmp sgt <4 x i32> %a, %b\n%r = select <4 x i1> %on, <4 x i32> %x, <4 x i32> %y",
        need: crate::rewrite::Need::Required,
        apply: to_flags,
        ..COMBINE
    },
    Rule {
        id: "rvv.mask.direct",
        title: "Work on a mask's bits directly",
        why: "The operand is one of two constants in each lane, as a mask says, so the result follows from that mask. \
              The lanes need not be made.",
        llvm: "DAGCombiner::foldBinOpIntoSelect, SimplifySetCC",
        phases: &[Phase::Combine2, Phase::LegaliseOps, Phase::Combine3],
        roots: &[Opcode::Compare, Opcode::Cast, Opcode::Binary],
        example: "%low = icmp slt <4 x i32> %a, %b\n%odd = icmp ne <4 x i32> %a, %c\n%r = and <4 x i1> %low, %odd",
        apply: use_flags,
        ..COMBINE
    },
    Rule {
        id: "rvv.mask.count",
        title: "Reduce a mask by counting",
        why: "Whether any lane is set, whether all are, and their sum all follow from how many are. `vcpop` counts them \
              in the mask register.",
        llvm: "RISCVTargetLowering::lowerVectorMaskVecReduction",
        roots: &[Opcode::Extract],
        example: "%on = icmp eq <8 x i16> %a, %b\n\
                  %each = select <8 x i1> %on, <8 x i16> splat (i16 3), <8 x i16> zeroinitializer\n\
                  %r = call i16 @llvm.vector.reduce.add.v8i16(<8 x i16> %each)",
        apply: count_flags,
        ..COMBINE
    },
    Rule {
        id: "rvv.mask.swap-arms",
        title: "Turn a choice round",
        why: "The opposite comparison, with the arms swapped, makes the same choice. Only the first arm can be a masked \
              operation or a scalar.",
        llvm: "RISC-V's performVSELECTCombine",
        phases: &[Phase::Combine3],
        roots: &[Opcode::Select],
        example: "%on = icmp sgt <4 x i32> %a, %b\n%r = select <4 x i1> %on, <4 x i32> %x, <4 x i32> splat (i32 3)",
        apply: swap_arms,
        ..COMBINE
    },
    Rule {
        id: "rvv.mask.float-compare",
        title: "Put a float comparison together",
        why: "Inverting a comparison, or joining two, gives each of the other predicates. The target has only equal, \
              not equal and the four ordered ones.",
        llvm: "TargetLowering::LegalizeSetCCCondCode",
        roots: &[Opcode::Compare],
        example: "%r = fcmp one <4 x float> %x, %y",
        target: Target::Rvv,
        apply: |cx, root| expand(cx, root, "it is put in terms of the predicates that exist", compare_floats),
        ..EXPAND
    },
];

fn compare(cx: &mut Cx, predicate: Predicate, a: Value, b: Value) -> Value {
    cx.make(Op::Compare(predicate), cx.ty(a).of(Type::FLAG), &[a, b])
}

fn against_zero(cx: &mut Cx, predicate: Predicate, a: Value) -> Value {
    let zero = cx.int(cx.ty(a), 0);
    compare(cx, predicate, a, zero)
}

fn to_flags(cx: &mut Cx, root: NodeId) -> Answer {
    let (node, ty) = (&cx.graph[root], cx.graph[root].ty());
    let value = match (&node.op, &node.operands[..]) {
        (&Op::Mask(predicate), &[a, b]) => {
            let flags = cx.make_with(Op::Compare(predicate), node.flags, ty.of(Type::FLAG), &[a, b]);
            cx.widen_flags(flags, ty)
        }
        (Op::Blend, &[mask, a, b]) => {
            let flags = against_zero(cx, Predicate::NE, mask);
            cx.select(flags, a, b)
        }
        (&Op::Simd(op), &[x]) if op == TO_FLAGS.simd() => against_zero(cx, Predicate::NE, x),
        (Op::Simd(Simd::SignMask), &[x]) => {
            let (flags, count) = (against_zero(cx, Predicate::SLT, x), cx.ty(x).lanes() as u32);
            let word = cx.simd(Simd::View, Type::int(count.max(8)).times(1), &[flags]);
            let word = cx.extract_as(word, 0, Type::int(count.max(32)));
            let word = cx.resize(Cast::ZExt, word, ty.bits());
            cx.binary_with(And, word, ones(count))
        }
        _ => return None,
    };
    cx.replace(value, note!("The mask of {} is held in a mask register.", root))
}

/// The flags that choose between two numbers, and those numbers.
fn chosen(graph: &Graph, value: Value) -> Option<(Value, u128, u128)> {
    let [flags, set, clear] = graph.select(value).filter(|found| graph.ty(found[0]).is_flags())?;
    Some((flags, graph.number(set)?, graph.number(clear)?))
}

/// The flags that a mask of whole lanes stands for.
fn behind(cx: &mut Cx, value: Value) -> Option<Value> {
    let ((flags, set, clear), all) = (chosen(cx.graph, value)?, ones(cx.ty(value).bits()));
    match (set, clear) {
        (_, 0) if set == all => Some(flags),
        (0, _) if clear == all => Some(cx.not(flags)),
        _ => None,
    }
}

fn use_flags(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (ty, a, b) = (node.ty(), node.operands[0], *node.operands.last()?);
    let width = graph.ty(a).bits();
    let value = match node.op {
        Op::Compare(Predicate::NE)
            if ty.is_flags()
                && graph.is_number(b, 0)
                && let Some((x, _)) = graph.binary_with(a, AShr).filter(|found| found.1 + 1 == width.into()) =>
        {
            against_zero(cx, Predicate::SLT, x)
        }
        // (trunc(x) << top) < 0 → (x & 1) != 0
        Op::Compare(Predicate::SLT)
            if ty.is_flags()
                && graph.is_number(b, 0)
                && let Some((low, _)) = graph.binary_with(a, Shl).filter(|found| found.1 + 1 == width.into())
                && let Some(x) = graph.cast(low, Cast::Trunc).filter(|_| graph.one_use(low)) =>
        {
            let bit = cx.binary_with(And, x, 1u8);
            against_zero(cx, Predicate::NE, bit)
        }
        Op::Compare(predicate) if !predicate.is_float() => {
            let ((flags, set, clear), other) = (chosen(graph, a)?, graph.number(b)?);
            let order = |x: u128| {
                if predicate.is_signed() { signed(x, width).cmp(&signed(other, width)) } else { x.cmp(&other) }
            };
            match [set, clear].map(|x| predicate.accepts(Some(order(x)))) {
                [true, false] => flags,
                [false, true] => cx.not(flags),
                [always, _] => cx.bits(ty, always.into()),
            }
        }
        Op::Cast(cast) => {
            let ((flags, set, clear), from) = (chosen(graph, a)?, graph.ty(a));
            // A mask stays a mask, which makes more of what follows fold.
            let cast = if cast == Cast::AnyExt { Cast::SExt } else { cast };
            let [set, clear] = [set, clear].map(|bits| {
                let arm = cx.bits(from, bits);
                cx.cast(cast, arm, ty)
            });
            cx.select(flags, set, clear)
        }
        Op::Binary(op) if op.is_bitwise() => {
            let (flags, other) = [(a, b), (b, a)].into_iter().find_map(|(x, y)| Some((behind(cx, x)?, y)))?;
            let [set, clear] = [-1, 0].map(|number| cx.int(ty, number));
            match behind(cx, other).or(graph.is_number(other, -1).then(|| cx.int(ty.of(Type::FLAG), 1))) {
                Some(second) => {
                    let both = cx.binary(op, flags, second);
                    cx.widen_flags(both, ty)
                }
                None if op == And => cx.select(flags, other, clear),
                None if op == Or => cx.select(flags, set, other),
                None => return None,
            }
        }
        _ => return None,
    };
    cx.replace(value, note!("{} follows from the bits of a mask, with no lanes in between.", root))
}

fn count_flags(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (total, 0) = graph.extract(root.value())? else { return None };
    let (&Op::Simd(Simd::ReduceFrom(op)), &[vector, start]) = (&graph[total.node].op, &graph[total.node].operands[..])
    else {
        return None;
    };
    let ((flags, set, 0), ty) = (chosen(graph, vector)?, graph.ty(vector)) else { return None };
    if start != vector && (!graph.is_number(start, 0) || !matches!(op, Add | Xor)) {
        return None;
    }
    let (all, negative) = (matches!(op, And | UMin), set >= sign_bit(ty.bits()));
    let all = all || (op == SMax && negative) || (op == SMin && !negative);
    let counted = if all { cx.not(flags) } else { flags };
    let (count, zero) = (cx.simd(COUNT_FLAGS.simd(), Type::I32, &[counted]), cx.int(Type::I32, 0));
    let times = match op {
        Add | Xor if start == vector => return None,
        Add => count,
        Xor => cx.binary_with(And, count, 1u8),
        _ if op.is_float() => return None,
        _ => cx.make(Op::Compare(if all { Predicate::EQ } else { Predicate::NE }), Type::I32, &[count, zero]),
    };
    let times = cx.resize(Cast::ZExt, times, graph[root].ty().bits());
    let value = cx.binary_with(Mul, times, signed(set, ty.bits()) as u128);
    let value = cx.binary_with(And, value, ones(ty.bits()));
    cx.replace(
        value,
        note!("`{}` over the lanes of {} depends only on how many bits of {} are set.", op, vector, flags),
    )
}

fn swap_arms(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let [flags, a, b] =
        graph.select(root.value()).filter(|found| graph.ty(found[0]).is_flags() && graph.one_use(found[0]))?;
    let gain = |arm: Value| match graph[arm.node].op {
        Op::Binary(_) | Op::Unary(_) if graph.one_use(arm) && graph[arm.node].block == graph[root].block => 2,
        Op::Splat => 1,
        _ => u8::from(graph.number(arm).is_some()),
    };
    let (predicate, x, y) = graph.comparison(flags).filter(|_| gain(b) > gain(a))?;
    if !cx.table().has(Op::Compare(predicate.inverse()), graph.ty(x), graph.ty(flags)) {
        return None;
    }
    let opposite = compare(cx, predicate.inverse(), x, y);
    let value = cx.select(opposite, b, a);
    cx.replace(value, note!("{} can take in {} as its first arm, under `{}`.", root, b, predicate.inverse().name()))
}

fn compare_floats(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (&Op::Compare(predicate), &[a, b], true) = (&node.op, &node.operands[..], node.ty().is_flags()) else {
        return None;
    };
    let (op, first, second) = match predicate {
        Predicate::ONE => (Or, compare(cx, Predicate::OLT, a, b), compare(cx, Predicate::OGT, a, b)),
        Predicate::ORD => (And, compare(cx, Predicate::OEQ, a, a), compare(cx, Predicate::OEQ, b, b)),
        Predicate::UNO => (Or, compare(cx, Predicate::UNE, a, a), compare(cx, Predicate::UNE, b, b)),
        _ => (Xor, compare(cx, predicate.inverse(), a, b), cx.int(node.ty(), 1)),
    };
    Some(cx.binary(op, first, second))
}
