//! Vector operations in terms of simpler ones.

use super::lanes::lane_access;
use super::resize::resize;
use super::{EXPAND, expand};
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "expand.compare",
        title: "Turn a comparison round",
        why: "Swapping the operands, inverting the result or joining two comparisons gives the same mask. The target \
              has only some of the predicates.",
        llvm: "TargetLowering::LegalizeSetCCCondCode",
        roots: &[Opcode::Mask],
        example: "%less = icmp sle <4 x i32> %x, %y\n%r = sext <4 x i1> %less to <4 x i32>",
        apply: |cx, root| expand(cx, root, "it is put in terms of the predicates that exist", compare),
        ..EXPAND
    },
    Rule {
        id: "expand.select",
        title: "Choose with a mask",
        why: "With a mask of all ones or all zeros per lane, `and`, `and not` and `or` pick each lane from one arm. A \
              scalar condition is first spread into such a mask.",
        llvm: "VectorLegalizer::ExpandVSELECT, ExpandSELECT",
        roots: &[Opcode::Select, Opcode::Blend],
        example: "%r = select i1 %c, <4 x i32> %x, <4 x i32> %y",
        apply: |cx, root| expand(cx, root, "a mask picks the bits", select),
        ..EXPAND
    },
    Rule {
        id: "expand.reduce",
        title: "Reduce by halving",
        why: "Combining the upper half of the lanes with the lower half leaves half as many to reduce. A few rounds \
              end with the result in lane 0.",
        llvm: "ExpandReductions",
        roots: &[Opcode::Simd],
        example: "%r = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %v)",
        apply: |cx, root| expand(cx, root, "its halves are combined until one lane is left", reduce),
        ..EXPAND
    },
    Rule {
        id: "expand.lane-access",
        title: "Reach a lane through lane 0",
        why: "Scalars move in and out of lane 0, and a shuffle carries them between there and any other lane. Bytes \
              travel inside the word that holds them.",
        llvm: "X86's LowerINSERT_VECTOR_ELT, LowerEXTRACT_VECTOR_ELT, LowerBUILD_VECTOR",
        roots: &[Opcode::Insert, Opcode::Extract, Opcode::Splat, Opcode::Build],
        example: "%r = extractelement <4 x float> %v, i64 2",
        apply: |cx, root| {
            expand(cx, root, "scalars go in and out where they can, and are moved from there", lane_access)
        },
        ..EXPAND
    },
    Rule {
        id: "expand.resize",
        title: "Change the width of lanes in stages",
        why: "Doubling or halving the width, one stage at a time, gives the same lanes. Zero extension and truncation \
              are merely shuffles.",
        llvm: "VectorLegalizer::ExpandZERO_EXTEND_VECTOR_INREG",
        roots: &[Opcode::Simd],
        example: "%r = zext <16 x i8> %x to <16 x i32>",
        target: Target::Neon,
        apply: |cx, root| expand(cx, root, "the lanes change width in stages or by a shuffle", resize),
        ..EXPAND
    },
    Rule {
        id: "expand.gather",
        title: "Look lanes up as bytes",
        why: "The bytes of lane n are at n times the size of a lane, and at the places after it. The target looks up \
              only bytes by variable indices.",
        llvm: "X86's createVariablePermute",
        roots: &[Opcode::Simd],
        example: "%i = extractelement <2 x i64> %at, i64 0\n%j = extractelement <2 x i64> %at, i64 1\n\
                  %a = extractelement <2 x i64> %v, i64 %i\n%b = extractelement <2 x i64> %v, i64 %j\n\
                  %one = insertelement <2 x i64> poison, i64 %a, i64 0\n%r = insertelement <2 x i64> %one, i64 %b, i64 1",
        apply: |cx, root| expand(cx, root, "its bytes are looked up", gather),
        ..EXPAND
    },
    Rule {
        id: "expand.scalarise",
        title: "Do a vector operation lane by lane",
        why: "Each lane's result depends on that lane alone, so scalar instructions give the same. It is the last \
              resort, when no vector sequence is known.",
        llvm: "SelectionDAG::UnrollVectorOp",
        roots: &[Opcode::Binary, Opcode::Unary, Opcode::Ternary, Opcode::Cast, Opcode::Simd],
        example: "%r = mul <2 x i64> %x, %y",
        target: Target::Neon,
        apply: |cx, root| expand(cx, root, "each lane is done on its own", scalarise),
        ..EXPAND
    },
];

fn compare(cx: &mut Cx, node: &Node) -> Option<Value> {
    use Predicate as P;
    let Op::Mask(predicate) = node.op else { return None };
    let (a, b, ty) = (node.operands[0], node.operands[1], node.ty());
    let (table, input) = (cx.table(), cx.ty(a));
    let has = |predicate: Predicate| table.has(Op::Mask(predicate), input, ty);
    Some(match predicate {
        // a < b → b > a
        _ if has(predicate.swapped()) => cx.make(Op::Mask(predicate.swapped()), ty, &[b, a]),
        P::FALSE => cx.int(ty, 0),
        P::UGT | P::UGE | P::ULT | P::ULE => compare_unsigned(cx, predicate, node),
        P::ONE if !has(P::UEQ) => either(cx, [P::OLT, P::OGT], node),
        P::ORD => either(cx, [P::OLT, P::OGE], node),
        P::UEQ if has(P::UNO) => either(cx, [P::OEQ, P::UNO], node),
        P::SLT => cx.make(Op::Mask(P::SGT), ty, &[b, a]),
        // The others are put in terms of these two.
        P::SGT | P::EQ => return None,
        _ => inverted(cx, predicate, node),
    })
}

/// a ≤ b → !(a > b)
fn inverted(cx: &mut Cx, predicate: Predicate, node: &Node) -> Value {
    let opposite = cx.make(Op::Mask(predicate.inverse()), node.ty(), &node.operands);
    cx.not(opposite)
}

/// a ≠ b → (a < b) | (a > b)
fn either(cx: &mut Cx, predicates: [Predicate; 2], node: &Node) -> Value {
    let [first, second] = predicates.map(|predicate| cx.make(Op::Mask(predicate), node.ty(), &node.operands));
    cx.binary(Or, first, second)
}

fn compare_unsigned(cx: &mut Cx, predicate: Predicate, node: &Node) -> Value {
    let (a, b, ty) = (node.operands[0], node.operands[1], node.ty());
    let allows_equal = matches!(predicate, Predicate::ULE | Predicate::UGE);
    let (bound, lesser, greater) = if predicate == Predicate::ULE { (UMin, a, b) } else { (UMax, b, a) };
    if allows_equal && cx.table().has_binary(bound, ty) {
        // a ≤ b → min(a, b) == a
        let bounded = cx.binary(bound, a, b);
        return cx.make(Op::Mask(Predicate::EQ), ty, &[bounded, a]);
    }
    if allows_equal && cx.table().has_binary(USubSat, ty) {
        // a ≤ b → usub.sat(a, b) == 0
        let excess = cx.binary(USubSat, lesser, greater);
        let zero = cx.int(ty, 0);
        return cx.make(Op::Mask(Predicate::EQ), ty, &[excess, zero]);
    }
    if cx.table().has_binary(UMin, ty) {
        return inverted(cx, predicate, node);
    }
    // a <u b → (a ^ sign) <s (b ^ sign)
    let flipped = [a, b].map(|value| cx.binary_with(Xor, value, sign_bit(ty.bits())));
    cx.make(Op::Mask(predicate.with_sign(true)), ty, &flipped)
}

/// `mask ? a : b`, bit by bit.
pub fn pick_bits(cx: &mut Cx, mask: Value, a: Value, b: Value) -> Value {
    let mask = cx.bitcast(mask, cx.ty(a));
    let inverse = cx.not(mask);
    let from_a = cx.binary(And, a, mask);
    let from_b = cx.binary(And, inverse, b);
    cx.binary(Or, from_b, from_a)
}

fn select(cx: &mut Cx, node: &Node) -> Option<Value> {
    let [condition, a, b] = node.operands[..] else { return None };
    let ty = node.ty();
    if node.op == Op::Blend {
        return Some(pick_bits(cx, condition, a, b));
    }
    let compared = cx.graph.comparison(condition).filter(|&(_, x, _)| cx.ty(x) == ty);
    if let Some((predicate, x, y)) = compared.filter(|_| !ty.is_vector()) {
        let mask = cx.make(Op::Mask(predicate), ty, &[x, y]);
        return Some(pick_bits(cx, mask, a, b));
    }
    let is_at_hand = ty.is_vector() && cx.target().decisions().floats_are_lanes;
    // Floats are compared where they are, in the first lanes of two registers.
    if let Some((predicate, x, y)) = cx.graph.comparison(condition).filter(|found| found.0.is_float() && is_at_hand) {
        let register = cx.target().vectors().shortest(cx.ty(x));
        let operands = [x, y].map(|scalar| cx.in_first_lane(scalar, register));
        let first = cx.make(Op::Mask(predicate), register.as_int(), &operands);
        let first = cx.view(first, ty.recut(register.as_int()));
        let mask = cx.permute(first, vec![0; cx.ty(first).lanes()]);
        let mask = cx.bitcast(mask, ty.as_int());
        return Some(cx.make(Op::Blend, ty, &[mask, a, b]));
    }
    let wide = cx.resize(Cast::ZExt, condition, if ty.is_vector() { 32 } else { ty.bits() });
    let mask = cx.negate(wide);
    if !ty.is_vector() {
        return Some(pick_bits(cx, mask, a, b));
    }
    let mask = cx.make(Op::Splat, ty.recut(Type::I32), &[mask]);
    let mask = cx.bitcast(mask, ty.as_int());
    Some(cx.make(Op::Blend, ty, &[mask, a, b]))
}

fn reduce(cx: &mut Cx, node: &Node) -> Option<Value> {
    let Op::Simd(Simd::ReduceLow(op, count)) = node.op else { return None };
    let (x, ty) = (node.operands[0], node.ty());
    let half = i32::from(count / 2);
    let combined = if cx.target().decisions().pairs_are_cheap && cx.table().has(Op::Simd(Simd::Pairwise(op)), ty, ty) {
        cx.simd(Simd::Pairwise(op), ty, &[x, x])
    } else {
        let upper = cx.permute(x, (0..ty.lanes() as i32).map(|lane| if lane < half { half + lane } else { NO_LANE }));
        cx.binary_flagged(op, node.flags, x, upper)
    };
    if half == 1 {
        return Some(combined);
    }
    Some(cx.make_with(Op::Simd(Simd::ReduceLow(op, count / 2)), node.flags, ty, &[combined]))
}

fn gather(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (Op::Simd(Simd::Gather), &[vector, indices]) = (&node.op, &node.operands[..]) else { return None };
    let (lookup, ty) = (cx.target().lookup()?, node.ty());
    let (bytes, size) = (ty.recut(Type::I8), ty.lane().bytes());
    // For four bytes: n × 0x0404_0404 + 0x0302_0100
    let starts = if cx.table().has_binary(Mul, ty.as_int()) {
        let starts = cx.binary_with(Mul, indices, u128::MAX / 255 * u128::from(size));
        cx.bitcast(starts, bytes)
    } else {
        let scaled = cx.binary_with(Shl, indices, size.ilog2());
        let scaled = cx.bitcast(scaled, bytes);
        cx.permute(scaled, (0..bytes.lanes() as u32).map(|byte| (byte - byte % size) as i32))
    };
    let within = cx.constant(bytes, (0..bytes.lanes() as u32).map(|byte| Lane::Bits((byte % size).into())));
    let operands = [cx.bitcast(vector, bytes), cx.binary(Add, starts, within)];
    let found = cx.simd(lookup.op, bytes, &operands);
    Some(cx.bitcast(found, ty))
}

fn scalarise(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (ty, count) = (node.ty(), cx.ty(node.operands[0]).lanes());
    let (op, first) = match node.op {
        Op::Simd(Simd::Narrow(cast)) => (Op::Cast(cast), 0),
        Op::Simd(Simd::Extend(cast, first)) => (Op::Cast(cast), usize::from(first)),
        Op::Simd(_) => return None,
        _ => (node.op.clone(), 0),
    };
    if !ty.is_vector() || ty.bits() < 32 {
        return None;
    }
    let lane = |lane: usize| {
        let operands: Values = node.operands.iter().map(|&value| cx.extract(value, (first + lane) % count)).collect();
        if lane < count { cx.make_with(op.clone(), node.flags, ty.lane(), &operands) } else { cx.int(ty.lane(), 0) }
    };
    let lanes: Values = (0..ty.lanes()).map(lane).collect();
    Some(cx.make(Op::Build, ty, &lanes))
}
