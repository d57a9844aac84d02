//! Vector operations in terms of simpler ones.

use super::{EXPAND, expand};
use crate::isa::patterns::{holder, vector_of};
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
    let (&Op::Mask(predicate), a, b, ty) = (&node.op, node.operands[0], node.operands[1], node.ty()) else {
        return None;
    };
    let (table, input) = (cx.table(), cx.ty(a));
    let has = |predicate: Predicate| table.has(Op::Mask(predicate), input, ty);
    let mask = |cx: &mut Cx, predicate: Predicate, a, b| cx.make(Op::Mask(predicate), ty, &[a, b]);
    let inverted = |cx: &mut Cx| {
        let opposite = mask(cx, predicate.inverse(), a, b);
        cx.not(opposite)
    };
    let either = |cx: &mut Cx, first: Predicate, second: Predicate| {
        let (x, y) = (mask(cx, first, a, b), mask(cx, second, a, b));
        cx.binary(Or, x, y)
    };
    let with_equal = predicate.accepts(Some(std::cmp::Ordering::Equal));
    let bound = if predicate.accepts(Some(std::cmp::Ordering::Less)) { UMin } else { UMax };
    let unsigned = !predicate.is_float() && !predicate.is_signed() && !predicate.is_equality();
    Some(match predicate.name() {
        _ if has(predicate.swapped()) => mask(cx, predicate.swapped(), b, a),
        "false" => cx.int(ty, 0),
        _ if unsigned && with_equal && table.has_binary(bound, ty) => {
            let bounded = cx.binary(bound, a, b);
            mask(cx, Predicate::EQ, bounded, a)
        }
        _ if unsigned && with_equal && table.has_binary(USubSat, ty) => {
            let (excess, zero) =
                (if bound == UMin { cx.binary(USubSat, a, b) } else { cx.binary(USubSat, b, a) }, cx.int(ty, 0));
            mask(cx, Predicate::EQ, excess, zero)
        }
        _ if unsigned && table.has_binary(UMin, ty) => inverted(cx),
        _ if unsigned => {
            let [a, b] = [a, b].map(|value| cx.binary_with(Xor, value, sign_bit(ty.bits())));
            mask(cx, predicate.with_sign(true), a, b)
        }
        _ if predicate == Predicate::ONE && !has(Predicate::UEQ) => either(cx, Predicate::OLT, Predicate::OGT),
        _ if predicate == Predicate::ORD => either(cx, Predicate::OLT, Predicate::OGE),
        _ if predicate == Predicate::UEQ && has(Predicate::UNO) => either(cx, Predicate::OEQ, Predicate::UNO),
        _ if predicate == Predicate::SLT => mask(cx, Predicate::SGT, b, a),
        _ if predicate == Predicate::SGT || predicate == Predicate::EQ => return None,
        _ => inverted(cx),
    })
}

/// `mask ? a : b`, bit by bit.
pub fn pick_bits(cx: &mut Cx, mask: Value, a: Value, b: Value) -> Value {
    let mask = cx.bitcast(mask, cx.ty(a));
    let inverse = cx.not(mask);
    let (from_a, from_b) = (cx.binary(And, a, mask), cx.binary(And, inverse, b));
    cx.binary(Or, from_b, from_a)
}

fn select(cx: &mut Cx, node: &Node) -> Option<Value> {
    let ([condition, a, b], ty) = (node.operands[..].try_into().ok()?, node.ty());
    if node.op == Op::Blend {
        return Some(pick_bits(cx, condition, a, b));
    }
    let compared = cx.graph.comparison(condition).filter(|&(_, x, _)| cx.ty(x) == ty);
    if let Some((predicate, x, y)) = compared.filter(|_| !ty.is_vector()) {
        let mask = cx.make(Op::Mask(predicate), ty, &[x, y]);
        return Some(pick_bits(cx, mask, a, b));
    }
    let wide = cx.resize(Cast::ZExt, condition, if ty.is_vector() { 32 } else { ty.bits() });
    let mask = cx.negate(wide);
    if !ty.is_vector() {
        return Some(pick_bits(cx, mask, a, b));
    }
    let mask = cx.make(Op::Splat, vector_of(Type::I32), &[mask]);
    let mask = cx.bitcast(mask, ty.as_int());
    Some(cx.make(Op::Blend, ty, &[mask, a, b]))
}

fn reduce(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (&Op::Simd(Simd::ReduceLow(op, count)), x, ty) = (&node.op, node.operands[0], node.ty()) else { return None };
    let half = i32::from(count / 2);
    let combined = if cx.table().has(Op::Simd(Simd::Pairwise(op)), ty, ty) {
        cx.simd(Simd::Pairwise(op), ty, &[x, x])
    } else {
        let upper = cx.permute(x, (0..ty.lanes() as i32).map(|lane| if lane < half { half + lane } else { NO_LANE }));
        cx.binary_flagged(op, node.flags, x, upper)
    };
    Some(if half == 1 {
        combined
    } else {
        cx.make_with(Op::Simd(Simd::ReduceLow(op, count / 2)), node.flags, ty, &[combined])
    })
}

/// A vector of type `ty` with the scalar in lane 0.
fn in_lane_zero(cx: &mut Cx, scalar: Value, ty: Type) -> Value {
    let nothing = cx.poison(vector_of(holder(ty)));
    let scalar = cx.resize(Cast::AnyExt, scalar, holder(ty).bits());
    let vector = cx.insert(nothing, scalar, 0);
    cx.bitcast(vector, ty)
}

/// Whether an instruction inserts a scalar into any lane of this type.
fn has_insert(cx: &Cx, ty: Type) -> bool {
    cx.table().rows(&Op::Insert, ty).any(|row| row.slots.len() == 3 && row.slots[1].ty == holder(ty))
}

fn lane_access(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (graph, ty, first) = (cx.graph, node.ty(), node.operands[0]);
    let lanes = 0..cx.ty(first).lanes().max(ty.lanes()) as i32;
    let index = || graph.number(*node.operands.last()?).map(|lane| lane as usize);
    Some(match node.op {
        Op::Splat => {
            let vector = in_lane_zero(cx, first, ty);
            cx.permute(vector, lanes.map(|_| 0))
        }
        Op::Build => build(cx, ty, &node.operands),
        Op::Extract if cx.ty(first).bits() == 8 => {
            let words = cx.as_lanes(first, 16);
            let word = cx.extract_as(words, index()? / 2, ty);
            if index()? % 2 == 0 { cx.binary_with(And, word, 255u8) } else { cx.binary_with(LShr, word, 8u8) }
        }
        Op::Extract => {
            let at = index().filter(|&lane| lane > 0)? as i32;
            let moved = cx.permute(first, lanes.map(|lane| if lane == 0 { at } else { NO_LANE }));
            cx.extract_as(moved, 0, ty)
        }
        _ if graph.is_undefined(first) && index()? == 0 => in_lane_zero(cx, node.operands[1], ty),
        _ if ty.bits() == 8 => {
            let (words, at) = (cx.as_lanes(first, 16), index()?);
            let (word, byte) = (cx.extract_as(words, at / 2, Type::I32), cx.binary_with(And, node.operands[1], 255u8));
            let (kept, byte) =
                (cx.binary_with(And, word, 0xff00u32 >> (at % 2 * 8)), cx.binary_with(Shl, byte, at as u32 % 2 * 8));
            let word = cx.binary(Or, kept, byte);
            let words = cx.insert(words, word, at / 2);
            cx.bitcast(words, ty)
        }
        _ => {
            let (at, vector) = (index()? as i32, in_lane_zero(cx, node.operands[1], ty));
            cx.shuffle(first, vector, lanes.clone().map(|lane| if lane == at { lanes.end } else { lane }))
        }
    })
}

fn build(cx: &mut Cx, ty: Type, scalars: &[Value]) -> Value {
    let graph = cx.graph;
    let constant = |&value: &Value| {
        graph.lanes(value).map(|lanes| lanes[0].bits().map_or(Lane::Poison, |bits| Lane::Bits(bits & ones(ty.bits()))))
    };
    let base = cx.constant(ty, scalars.iter().map(|value| constant(value).unwrap_or(Lane::Poison)));
    if has_insert(cx, ty) && !(ty.is_float() && scalars.iter().any(|&value| graph.extract(value).is_some())) {
        let variable = scalars.iter().enumerate().filter(|(_, value)| constant(value).is_none());
        return variable.fold(base, |vector, (lane, &scalar)| cx.insert(vector, scalar, lane));
    }
    // Runs of lanes are joined in pairs, each run at the low end of its register.
    let start = |value: &Value| match graph.extract(*value) {
        _ if constant(value).is_some() => None,
        Some((vector, lane)) if graph.ty(vector) == ty => Some((vector, vec![lane as i32])),
        _ => Some((in_lane_zero(cx, *value, ty), vec![0])),
    };
    let mut runs: Vec<Option<(Value, Vec<i32>)>> = scalars.iter().map(start).collect();
    let (count, mut length) = (ty.lanes() as i32, 1);
    while runs.len() > 1 {
        let none = || vec![NO_LANE; length];
        let join = |pair: &[Option<(Value, Vec<i32>)>]| match pair {
            [Some((a, low)), Some((b, high))] if a == b => Some((*a, [&low[..], high].concat())),
            [Some((a, low)), Some((b, high))] => {
                let mask: Vec<i32> = low
                    .iter()
                    .copied()
                    .chain(high.iter().map(|&lane| if lane == NO_LANE { lane } else { lane + count }))
                    .collect();
                let joined = cx.shuffle(*a, *b, (0..ty.lanes()).map(|lane| mask.get(lane).copied().unwrap_or(NO_LANE)));
                Some((joined, (0..).zip(mask).map(|(lane, from)| if from == NO_LANE { from } else { lane }).collect()))
            }
            [Some((a, low)), _] => Some((*a, [low.clone(), none()].concat())),
            [_, Some((b, high))] => Some((*b, [none(), high.clone()].concat())),
            _ => None,
        };
        runs = runs.chunks(2).map(join).collect();
        length *= 2;
    }
    let Some((vector, mask)) = runs.swap_remove(0) else { return base };
    let is_set = |lane: i32| constant(&scalars[lane as usize]).is_some_and(|lane| lane != Lane::Poison);
    cx.shuffle(vector, base, (0..count).map(|lane| if is_set(lane) { count + lane } else { mask[lane as usize] }))
}

fn resize(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (x, ty, source) = (node.operands[0], node.ty(), cx.ty(node.operands[0]));
    let (table, ratio) = (cx.table(), (ty.bits() / source.bits()) as i32);
    let has_extend = |cast, ty| table.has(Op::Simd(Simd::Extend(cast, 0)), source, ty);
    Some(match node.op {
        Op::Simd(Simd::Extend(Cast::AnyExt, first))
            if has_extend(Cast::ZExt, vector_of(Type::int(2 * source.bits()))) =>
        {
            cx.simd(Simd::Extend(Cast::ZExt, first), ty, &[x])
        }
        Op::Simd(Simd::Extend(cast, first @ 1..)) if has_extend(cast, ty) => {
            let lanes = (0..source.lanes())
                .map(|lane| if lane < ty.lanes() { (usize::from(first) + lane) as i32 } else { NO_LANE });
            let moved = cx.permute(x, lanes);
            cx.simd(Simd::Extend(cast, 0), ty, &[moved])
        }
        // Interleaving with zeros is a shuffle. It is done at once where one instruction can do that.
        Op::Simd(Simd::Extend(cast @ (Cast::ZExt | Cast::AnyExt), first))
            if ratio == 2 || (has_extend(Cast::SExt, ty) || cast == Cast::AnyExt) =>
        {
            let (zero, count) = (cx.int(source, 0), source.lanes() as i32);
            let filler = if cast == Cast::ZExt { count } else { NO_LANE };
            let spread = cx.shuffle(
                x,
                zero,
                (0..count).map(|lane| if lane % ratio == 0 { i32::from(first) + lane / ratio } else { filler }),
            );
            cx.bitcast(spread, ty)
        }
        Op::Simd(Simd::Extend(cast @ (Cast::ZExt | Cast::SExt), first)) if ratio > 2 => {
            let middle = vector_of(Type::int(ty.bits() / 2));
            let within = first % middle.lanes() as u8;
            let half = cx.simd(Simd::Extend(cast, first - within), middle, &[x]);
            cx.simd(Simd::Extend(cast, within), ty, &[half])
        }
        Op::Simd(Simd::Extend(Cast::SiToFp, first)) => {
            let wide = cx.simd(Simd::Extend(Cast::SExt, first), ty.as_int(), &[x]);
            cx.cast(Cast::SiToFp, wide, ty)
        }
        Op::Simd(Simd::Narrow(cast @ (Cast::FpToSi | Cast::FpToUi)))
            if table.has(Op::Cast(cast), source, source.as_int()) =>
        {
            let operands = [cx.cast(cast, x, source.as_int()), cx.int(source.as_int(), 0)];
            cx.simd(Simd::Pack(Cast::Trunc), ty, &operands)
        }
        Op::Simd(Simd::Pack(Cast::Trunc)) => {
            let [low, high] = [x, node.operands[1]].map(|half| cx.bitcast(half, ty));
            cx.shuffle(low, high, (0..ty.lanes() as i32).map(|lane| 2 * lane))
        }
        _ => return None,
    })
}

fn scalarise(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (ty, count) = (node.ty(), cx.ty(node.operands[0]).lanes());
    let (op, first) = match node.op {
        Op::Simd(Simd::Narrow(cast)) => (Op::Cast(cast), 0),
        Op::Simd(Simd::Extend(cast, first)) => (Op::Cast(cast), usize::from(first)),
        Op::Simd(_) => return None,
        _ => (node.op.clone(), 0),
    };
    (ty.is_vector() && ty.bits() >= 32).then_some(())?;
    let lane = |lane: usize| {
        let operands: Values = node.operands.iter().map(|&value| cx.extract(value, (first + lane) % count)).collect();
        if lane < count { cx.make_with(op.clone(), node.flags, ty.lane(), &operands) } else { cx.int(ty.lane(), 0) }
    };
    let lanes: Values = (0..ty.lanes()).map(lane).collect();
    Some(cx.make(Op::Build, ty, &lanes))
}
