//! Operations on neighbouring lanes, and across all the lanes of a vector.

use super::super::VECTOR_BITS;
use super::entry::*;
use super::integers::doubled;
use super::open::{low_part, padded};
use super::shape::Shape::*;
use crate::graph::Binary::*;
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;

pub static INTRINSICS: &[Entry] = &[
    on_pairs("addp", Add),
    on_pairs("faddp", FAdd),
    on_pairs("smaxp", SMax),
    on_pairs("sminp", SMin),
    on_pairs("umaxp", UMax),
    on_pairs("uminp", UMin),
    on_pairs("fmaxp", Maximum),
    on_pairs("fminp", Minimum),
    on_pairs("fmaxnmp", MaxNum),
    on_pairs("fminnmp", MinNum),
    across("saddv", Add),
    across("uaddv", Add),
    across("faddv", FAdd),
    across("smaxv", SMax),
    across("sminv", SMin),
    across("umaxv", UMax),
    across("uminv", UMin),
    across("fmaxv", Maximum),
    across("fminv", Minimum),
    across("fmaxnmv", MaxNum),
    across("fminnmv", MinNum),
    entry("saddlv", AcrossLong, UP_TO_32, Does::Simd(SIGNED_SUM.simd())),
    entry("uaddlv", AcrossLong, UP_TO_32, Does::Simd(UNSIGNED_SUM.simd())),
    entry("saddlp", PairsLong, FROM_16, Does::Simd(Simd::AddPairsLong(Cast::SExt))),
    entry("uaddlp", PairsLong, FROM_16, Does::Simd(Simd::AddPairsLong(Cast::ZExt))),
];

const fn on_pairs(name: &'static str, op: Binary) -> Entry {
    let types = match op {
        _ if op.is_float() => FLOATS,
        Add => INTEGERS,
        _ => UP_TO_32,
    };
    entry(name, OnPairs, types, Does::Simd(Simd::Pairwise(op)))
}

const fn across(name: &'static str, op: Binary) -> Entry {
    entry(name, Across, if op.is_float() { FLOATS } else { INTEGERS }, Does::Reduce(op))
}

static SIGNED_SUM: Operation = Operation::new("add_across", "sext", |ty, x| long_sum(Cast::SExt, ty, x));
static UNSIGNED_SUM: Operation = Operation::new("add_across", "zext", |ty, x| long_sum(Cast::ZExt, ty, x));

/// The sum of the lanes, each extended by `ZExt` or `SExt` to twice its width, in lane 0. Any further bits are zero.
pub fn add_across_long(extension: Cast) -> Simd {
    if extension == Cast::SExt { SIGNED_SUM.simd() } else { UNSIGNED_SUM.simd() }
}

fn long_sum(extension: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    let count = operands[0].ty().lanes() as u8;
    simd(Simd::ReduceLow(Add, count), ty, [doubled(extension, operands[0].clone())])
}

pub fn open(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (ty, a) = (node.ty(), node.operands[0]);
    let &Op::Simd(simd) = node.op.meaning() else { return None };
    Some(match simd {
        Simd::Pairwise(_) if ty.size() == VECTOR_BITS => return None,
        Simd::Pairwise(_) => {
            let both = cx.shuffle(a, node.operands[1], 0..2 * ty.lanes() as i32);
            let pairs = cx.simd(simd, vector_of(ty), &[both, both]);
            low_part(cx, pairs, ty)
        }
        Simd::ReduceLow(op, count) if op.is_float() => {
            let mut vector = padded(cx, a, vector_of(ty));
            for _ in 0..count.ilog2() {
                vector = cx.simd(Simd::Pairwise(op), cx.ty(vector), &[vector, vector]);
            }
            cx.extract(vector, 0)
        }
        Simd::ReduceLow(op, _) => reduce(cx, op, a, ty),
        _ => {
            let extension = if simd == SIGNED_SUM.simd() { Cast::SExt } else { Cast::ZExt };
            let lanes = cx.resize(extension, a, 2 * cx.ty(a).bits());
            reduce(cx, Add, lanes, ty)
        }
    })
}

fn reduce(cx: &mut Cx, op: Binary, vector: Value, ty: Type) -> Value {
    let total = cx.make(Op::Reduce(op), cx.ty(vector).lane(), &[vector]);
    cx.resize(Cast::ZExt, total, ty.bits())
}
