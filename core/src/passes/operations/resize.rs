//! Extensions and truncations of lanes that no one instruction does.

use crate::rewrite::prelude::*;
use Cast::*;

pub(super) fn resize(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (x, ty) = (node.operands[0], node.ty());
    let source = cx.ty(x);
    match node.op {
        Op::Simd(Simd::Extend(cast, first)) => extend(cx, cast, first, x, ty),
        // fptosi to half the width → trunc(fptosi to the same width)
        Op::Simd(Simd::Narrow(cast @ (FpToSi | FpToUi))) if cx.table().has(Op::Cast(cast), source, source.as_int()) => {
            let wide = cx.cast(cast, x, source.as_int());
            let zero = cx.int(source.as_int(), 0);
            Some(cx.simd(Simd::Pack(Trunc), ty, &[wide, zero]))
        }
        // The low half of each wide lane is an even one of the narrow lanes.
        Op::Simd(Simd::Pack(Trunc)) => {
            let [low, high] = [x, node.operands[1]].map(|half| cx.bitcast(half, ty));
            let from = |(operand, lane): (usize, usize)| (operand * ty.lanes() + 2 * lane) as i32;
            Some(cx.shuffle(low, high, (0..ty.lanes()).map(|lane| from(counted_together(source, lane)))))
        }
        _ => None,
    }
}

/// The lanes of `x` from `first` on, converted to those of `ty`.
fn extend(cx: &mut Cx, cast: Cast, first: u8, x: Value, ty: Type) -> Option<Value> {
    let (table, source) = (cx.table(), cx.ty(x));
    let ratio = ty.bits() / source.bits();
    let has = |cast, ty| table.has(Op::Simd(Simd::Extend(cast, 0)), source, ty);
    Some(match cast {
        AnyExt if has(ZExt, source.recut(Type::int(2 * source.bits()))) => cx.simd(Simd::Extend(ZExt, first), ty, &[x]),
        // The lanes move down to where an instruction reads them.
        _ if first > 0 && has(cast, ty) => {
            let from = |lane: usize| if lane < ty.lanes() { i32::from(first) + lane as i32 } else { NO_LANE };
            let moved = cx.permute(x, (0..source.lanes()).map(from));
            cx.simd(Simd::Extend(cast, 0), ty, &[moved])
        }
        AnyExt => interleave(cx, cast, x, first, ty),
        // It is done at once where one instruction can do that.
        ZExt if ratio == 2 || has(SExt, ty) => interleave(cx, cast, x, first, ty),
        // i8 to i32 → i8 to i16, then i16 to i32
        ZExt | SExt if ratio > 2 => {
            let middle = ty.recut(Type::int(ty.bits() / 2));
            let within = first % middle.lanes() as u8;
            let half = cx.simd(Simd::Extend(cast, first - within), middle, &[x]);
            cx.simd(Simd::Extend(cast, within), ty, &[half])
        }
        // sitofp to twice the width → sitofp(sext)
        SiToFp => {
            let wide = cx.simd(Simd::Extend(SExt, first), ty.as_int(), &[x]);
            cx.cast(SiToFp, wide, ty)
        }
        _ => return None,
    })
}

/// An extension as a shuffle with zeros: `<x0, filler, x1, filler, …>`.
fn interleave(cx: &mut Cx, cast: Cast, x: Value, first: u8, ty: Type) -> Value {
    let source = ty.recut(cx.ty(x));
    let x = cx.view(x, source);
    let ratio = (ty.bits() / source.bits()) as i32;
    let filler = if cast == ZExt { source.lanes() as i32 } else { NO_LANE };
    let from = |lane: i32| if lane % ratio == 0 { i32::from(first) + lane / ratio } else { filler };
    let zero = cx.int(source, 0);
    let spread = cx.shuffle(x, zero, (0..source.lanes() as i32).map(from));
    cx.bitcast(spread, ty)
}
