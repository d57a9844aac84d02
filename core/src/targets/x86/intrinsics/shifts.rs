//! Shifts of every lane by one count.

use super::super::operations::{shift_all, shift_of};
use super::entry::*;
use crate::rewrite::prelude::*;
use Binary::*;

pub static INTRINSICS: &[Entry] = &[
    shift("sse2.psll.w", Shl, &[W, W]),
    shift("sse2.psll.d", Shl, &[D, D]),
    shift("sse2.psll.q", Shl, &[Q, Q]),
    shift("sse2.pslli.w", Shl, &[W, I32]),
    shift("sse2.pslli.d", Shl, &[D, I32]),
    shift("sse2.pslli.q", Shl, &[Q, I32]),
    shift("sse2.psrl.w", LShr, &[W, W]),
    shift("sse2.psrl.d", LShr, &[D, D]),
    shift("sse2.psrl.q", LShr, &[Q, Q]),
    shift("sse2.psrli.w", LShr, &[W, I32]),
    shift("sse2.psrli.d", LShr, &[D, I32]),
    shift("sse2.psrli.q", LShr, &[Q, I32]),
    shift("sse2.psra.w", AShr, &[W, W]),
    shift("sse2.psra.d", AShr, &[D, D]),
    shift("sse2.psrai.w", AShr, &[W, I32]),
    shift("sse2.psrai.d", AShr, &[D, I32]),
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
