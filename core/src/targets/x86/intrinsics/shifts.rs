//! Shifts of every lane by one count, and of each by its own.

use super::super::operations::{shift_all, shift_each, shift_of};
use super::entry::*;
use crate::rewrite::prelude::*;
use Binary::*;

const NOT_THE_COUNT: u8 = THE_RESULT | THE_ARGUMENT;

pub static INTRINSICS: &[Entry] = &[
    shift("sse2.psll.w", Shl, &[W, W]).wide_in("avx2.psll.w", NOT_THE_COUNT),
    shift("sse2.psll.d", Shl, &[D, D]).wide_in("avx2.psll.d", NOT_THE_COUNT),
    shift("sse2.psll.q", Shl, &[Q, Q]).wide_in("avx2.psll.q", NOT_THE_COUNT),
    shift("sse2.pslli.w", Shl, &[W, I32]).wide("avx2.pslli.w"),
    shift("sse2.pslli.d", Shl, &[D, I32]).wide("avx2.pslli.d"),
    shift("sse2.pslli.q", Shl, &[Q, I32]).wide("avx2.pslli.q"),
    shift("sse2.psrl.w", LShr, &[W, W]).wide_in("avx2.psrl.w", NOT_THE_COUNT),
    shift("sse2.psrl.d", LShr, &[D, D]).wide_in("avx2.psrl.d", NOT_THE_COUNT),
    shift("sse2.psrl.q", LShr, &[Q, Q]).wide_in("avx2.psrl.q", NOT_THE_COUNT),
    shift("sse2.psrli.w", LShr, &[W, I32]).wide("avx2.psrli.w"),
    shift("sse2.psrli.d", LShr, &[D, I32]).wide("avx2.psrli.d"),
    shift("sse2.psrli.q", LShr, &[Q, I32]).wide("avx2.psrli.q"),
    shift("sse2.psra.w", AShr, &[W, W]).wide_in("avx2.psra.w", NOT_THE_COUNT),
    shift("sse2.psra.d", AShr, &[D, D]).wide_in("avx2.psra.d", NOT_THE_COUNT),
    shift("sse2.psrai.w", AShr, &[W, I32]).wide("avx2.psrai.w"),
    shift("sse2.psrai.d", AShr, &[D, I32]).wide("avx2.psrai.d"),
    by_lane("avx2.psllv.d", Shl, &[D; 2]).wide("avx2.psllv.d.256"),
    by_lane("avx2.psllv.q", Shl, &[Q; 2]).wide("avx2.psllv.q.256"),
    by_lane("avx2.psrlv.d", LShr, &[D; 2]).wide("avx2.psrlv.d.256"),
    by_lane("avx2.psrlv.q", LShr, &[Q; 2]).wide("avx2.psrlv.q.256"),
    by_lane("avx2.psrav.d", AShr, &[D; 2]).wide("avx2.psrav.d.256"),
];

const fn shift(name: &'static str, op: Binary, params: &'static [Type; 2]) -> Entry {
    crossing(name, shift_all(op), params[0], params).opened(open)
}

/// By a constant it is a plain shift, and any other count goes into a vector register.
fn open(cx: &mut Cx, node: &Node) -> Option<Value> {
    let op = shift_of(node.op.meaning().own()?)?;
    let (vector, count, ty) = (node.operands[0], node.operands[1], node.ty());
    let held = cx.ty(count);
    let low_bits = |lanes: &[Lane]| regroup(lanes, held.bits(), held.size().min(64))[0].bits();
    Some(match cx.graph.lanes(count).and_then(low_bits) {
        Some(by) if by < ty.bits().into() || op == AShr => cx.binary_with(op, vector, by.min((ty.bits() - 1).into())),
        Some(_) => cx.int(ty, 0),
        None => {
            let zero = cx.int(D, 0);
            let count = if held.is_vector() { count } else { cx.insert(zero, count, 0) };
            let count = cx.bitcast(count, Q);
            cx.simd(shift_all(op), ty, &[vector, count])
        }
    })
}

const fn by_lane(name: &'static str, op: Binary, params: &'static [Type; 2]) -> Entry {
    crossing(name, shift_each(op), params[0], params).opened(open_by_lane)
}

/// If no count can be too large, it is a plain shift.
fn open_by_lane(cx: &mut Cx, node: &Node) -> Option<Value> {
    let op = shift_of(node.op.meaning().own()?)?;
    let (vector, counts, width) = (node.operands[0], node.operands[1], node.ty().bits());
    let fit = crate::analysis::bits::known(cx.graph, counts).max(width) < width.into();
    fit.then(|| cx.binary(op, vector, counts))
}
