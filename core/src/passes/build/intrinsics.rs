//! Target intrinsics become the generic operations that mean the same.

use crate::isa::VECTOR_BITS;
use crate::isa::patterns::{V2I64, V4I32, vector_of};
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "build.intrinsic",
    title: "Open up an intrinsic",
    why: "The intrinsic means exactly these generic operations. In that form the combiner can see through it, and \
          selection finds the instruction again.",
    llvm: "TargetLowering::LowerOperation for INTRINSIC_WO_CHAIN",
    phases: &[Phase::Build],
    roots: &[Opcode::Intrinsic],
    routine: true,
    example: "%r = call <16 x i8> @llvm.x86.sse2.pavg.b(<16 x i8> %a, <16 x i8> %b)",
    apply: open,
    ..Rule::REQUIRED
}];

/// A vector at the low end of a whole register.
fn widened(cx: &mut Cx, value: Value) -> Value {
    let ty = cx.ty(value);
    let lanes = (0..vector_of(ty).lanes() as i32).map(|lane| if lane < ty.lanes() as i32 { lane } else { NO_LANE });
    if ty.size() == VECTOR_BITS { value } else { cx.permute(value, lanes) }
}

fn low_lanes(cx: &mut Cx, value: Value, ty: Type) -> Value {
    if cx.ty(value) == ty { value } else { cx.permute(value, 0..ty.lanes() as i32) }
}

fn open(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (op, ty, operands) = (node.op.meaning().clone(), node.ty(), &node.operands[..]);
    let (a, last) = (operands[0], operands[operands.len() - 1]);
    let why = note!("{} is spelt out in generic operations.", root);
    let value = match op {
        Op::Simd(Simd::LoadInterleaved) if ty.size() < VECTOR_BITS => return load_halves(cx, root, why),
        Op::Simd(Simd::StoreInterleaved) if graph.ty(operands[1]).size() < VECTOR_BITS => store_halves(cx, operands),
        Op::Simd(Simd::Convert(cast)) => cx.cast(cast, a, ty),
        Op::Simd(Simd::MultiplyLong(cast)) => {
            let [x, y] = [a, last].map(|value| cx.cast(cast, value, ty));
            cx.binary(Binary::Mul, x, y)
        }
        Op::Simd(Simd::Across(op, _)) if op.is_float() => {
            let vector = widened(cx, a);
            let halve = |vector, _| cx.simd(Simd::Pairwise(op), cx.ty(vector), &[vector, vector]);
            let total = (0..graph.ty(a).lanes().ilog2()).fold(vector, halve);
            cx.extract(total, 0)
        }
        Op::Simd(Simd::Across(op, cast)) => {
            let total = cx.make(Op::Reduce(op), graph.ty(a).lane(), &[a]);
            cx.resize(cast, total, ty.bits())
        }
        Op::Simd(Simd::AddAcrossLong(cast)) => {
            let lanes = cx.resize(cast, a, 2 * graph.ty(a).bits());
            let total = cx.make(Op::Reduce(Binary::Add), cx.ty(lanes).lane(), &[lanes]);
            cx.resize(Cast::ZExt, total, ty.bits())
        }
        Op::Simd(pairwise @ Simd::Pairwise(_)) if ty.size() < VECTOR_BITS => {
            let both = cx.shuffle(a, last, 0..2 * ty.lanes() as i32);
            let pairs = cx.simd(pairwise, vector_of(ty), &[both, both]);
            low_lanes(cx, pairs, ty)
        }
        Op::Simd(simd @ (Simd::AddPairsLong(_) | Simd::Table)) => {
            let operands: Values = operands.iter().map(|&value| widened(cx, value)).collect();
            let whole = cx.simd(simd, vector_of(ty), &operands);
            low_lanes(cx, whole, ty)
        }
        Op::Simd(Simd::InsertPs) => {
            let immediate = graph.number(last).unwrap_or(0) as i32;
            let moved = cx.shuffle(
                a,
                operands[1],
                (0..4).map(|lane| if immediate >> 4 & 3 == lane { 4 + (immediate >> 6 & 3) } else { lane }),
            );
            let zero = cx.int(ty, 0);
            cx.shuffle(moved, zero, (0..4).map(|lane| lane + 4 * (immediate >> lane & 1)))
        }
        Op::Simd(simd @ Simd::ShiftAll(op)) => {
            let low_count =
                |lanes: &[Lane]| regroup(lanes, graph.ty(last).bits(), graph.ty(last).size().min(64))[0].bits();
            match graph.lanes(last).and_then(low_count) {
                Some(by) if by < ty.bits().into() || op == Binary::AShr => {
                    cx.binary_with(op, a, by.min((ty.bits() - 1).into()))
                }
                Some(_) => cx.int(ty, 0),
                None => {
                    let zero = cx.int(V4I32, 0);
                    let count = if graph.ty(last).is_vector() { last } else { cx.insert(zero, last, 0) };
                    let count = cx.bitcast(count, V2I64);
                    cx.simd(simd, ty, &[a, count])
                }
            }
        }
        op => {
            let plain = cx.draft(op, node.flags, &node.types, operands);
            return cx.replace_node(plain, why);
        }
    };
    cx.replace(value, why)
}

/// An interleaved load of half registers, as one load and a shuffle for each.
fn load_halves(cx: &mut Cx, root: NodeId, why: crate::rewrite::Note) -> Answer {
    let node = &cx.graph[root];
    let (count, lanes) = (node.types.len() - 1, node.ty().lanes());
    let (all, chain) = cx.load(Access::aligned(1), node.ty().times(count * lanes), node.operands[0], node.operands[1]);
    for vector in 0..count {
        let picked = cx.permute(all, (0..lanes).map(|lane| (lane * count + vector) as i32));
        cx.redirect(root.result(vector), picked);
    }
    cx.redirect(root.result(count), chain);
    cx.finish(why)
}

fn store_halves(cx: &mut Cx, operands: &[Value]) -> Value {
    let vectors = &operands[1..operands.len() - 1];
    let (count, lanes) = (vectors.len(), cx.ty(vectors[0]).lanes());
    let [low, high] = [0, 2].map(|first| {
        cx.shuffle(vectors[first.min(count - 1)], vectors[(first + 1).min(count - 1)], 0..2 * lanes as i32)
    });
    let all = cx.shuffle(low, high, (0..count * lanes).map(|lane| (lane % count * lanes + lane / count) as i32));
    cx.store(Access::aligned(1), operands[0], all, operands[operands.len() - 1])
}
