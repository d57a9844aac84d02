//! Casts that change the width of lanes, on a target that extends part of a register or packs two.

use super::split::{Picks, gather, parts};
use crate::rewrite::prelude::*;

/// A cast that no instruction does at once, as two casts.
pub(super) fn in_stages(cx: &mut Cx, cast: Cast, x: Value, ty: Type) -> Option<Value> {
    use Cast::*;
    let (from, to) = (cx.ty(x).bits(), ty.bits());
    let (first, middle, second) = match cast {
        Trunc if from > 2 * to => (Trunc, ty.with_bits(from / 2), Trunc),
        SiToFp if from < 32 => (SExt, ty.with_bits(32), SiToFp),
        UiToFp if from < 32 => (ZExt, ty.with_bits(32), SiToFp),
        UiToFp if from < to => (ZExt, ty.with_bits(to), UiToFp),
        FpToSi | FpToUi if to < 32 => (FpToSi, ty.with_bits(32), Trunc),
        FpToSi | FpToUi if from < to => (FpExt, ty.of(Type::F64), cast),
        _ => return None,
    };
    let middle = cx.cast(first, x, middle);
    Some(cx.cast(second, middle, ty))
}

/// The registers of `x`, converted to those of `ty`.
pub(super) fn convert(cx: &mut Cx, cast: Cast, x: Value, ty: Type) -> Vec<Value> {
    let (register, source) = (cx.target().vectors().register(ty), cx.ty(x));
    let parts = parts(cx, x);
    if ty.bits() > source.bits() {
        return (0..ty.lanes())
            .step_by(register.lanes())
            .map(|first| extend(cx, cast, &parts, first, register))
            .collect();
    }
    let narrow = if source.is_int() && ty.is_int() { pack } else { narrow };
    parts.chunks(2).map(|pair| narrow(cx, cast, pair, register)).collect()
}

/// A register of the lanes of `parts` from `first` on. They are read from a register that has no halves.
fn extend(cx: &mut Cx, cast: Cast, parts: &[Value], first: usize, register: Type) -> Value {
    let source = cx.ty(parts[0]);
    let (mut part, mut first) = (parts[first / source.lanes()], first % source.lanes());
    if cx.target().vectors().has_halves(source) {
        let count = source.lanes() / 2;
        (part, first) = (cx.half(part, first / count), first % count);
    }
    cx.simd(Simd::Extend(cast, first as u8), register, &[part])
}

fn pack(cx: &mut Cx, cast: Cast, pair: &[Value], register: Type) -> Value {
    let (vectors, low) = (cx.target().vectors(), pair[0]);
    let source = cx.ty(low);
    if source.size() > register.size() {
        let halves = [0, 1].map(|index| cx.half(low, index));
        return cx.simd(Simd::Pack(cast), register, &halves);
    }
    let high = pair.get(1).copied().unwrap_or_else(|| cx.poison(source));
    let packed = cx.simd(Simd::Pack(cast), register, &[low, high]);
    if !vectors.has_halves(register) {
        return packed;
    }
    // Packed half by half, the middle quarters have traded places.
    let quarter = register.lanes() as i32 / 4;
    cx.permute(packed, [0, 2, 1, 3].into_iter().flat_map(|from| from * quarter..(from + 1) * quarter))
}

fn narrow(cx: &mut Cx, cast: Cast, pair: &[Value], register: Type) -> Value {
    let (least, count) = (cx.target().vectors().shortest(register), cx.ty(pair[0]).lanes());
    let mut picks = Picks::new();
    for &part in pair {
        let narrowed = cx.simd(Simd::Narrow(cast), least, &[part]);
        picks.extend((0..count as i32).map(|lane| Some((narrowed, lane))));
    }
    gather(cx, register, &picks)
}
