//! Reducing a vector of flags that is held as a mask.

use super::promote::{widen, working_width};
use crate::isa::patterns::holder;
use crate::rewrite::prelude::*;
use Binary::*;

/// The `or`, `and` or `xor` of at least two flags, as a flag.
pub(super) fn reduce(cx: &mut Cx, op: Binary, flags: Value) -> Value {
    let ty = cx.ty(flags);
    let mut mask = widen(cx, Cast::SExt, flags, working_width(cx, ty, &[flags]));
    let count = ty.lanes().next_power_of_two() as i32;
    if count as usize != ty.lanes() {
        let neutral = cx.int(cx.ty(mask), -i64::from(op == And));
        mask = cx.shuffle(mask, neutral, (0..count).map(|lane| lane.min(ty.lanes() as i32)));
    }
    let mask = cx.fold_halves(op, mask, cx.target().vectors().most);
    let bytes = cx.target().vectors().shortest(Type::I8);
    if cx.table().has(Op::Simd(Simd::SignMask), bytes, Type::I32) {
        by_signs(cx, op, mask)
    } else {
        across(cx, op, mask)
    }
}

/// The signs go to a general register, and are tested there.
fn by_signs(cx: &mut Cx, op: Binary, mut mask: Value) -> Value {
    if cx.ty(mask).bits() == 16 && op != Xor {
        mask = cx.as_lanes(mask, 8);
    }
    let signs = cx.simd(Simd::SignMask, Type::I32, &[mask]);
    if op == Xor {
        let count = cx.unary(Unary::CtPop, signs);
        return cx.resize(Cast::Trunc, count, 1);
    }
    let (predicate, bound) =
        if op == Or { (Predicate::NE, 0) } else { (Predicate::EQ, ones(cx.ty(mask).lanes() as u32)) };
    let bound = cx.bits(Type::I32, bound);
    cx.compare(predicate, signs, bound)
}

/// Of masks, the greatest is their `or`, the least their `and`, and the lowest bit of the sum their `xor`.
fn across(cx: &mut Cx, op: Binary, mut mask: Value) -> Value {
    let op = match op {
        Or => UMax,
        And => UMin,
        _ => Add,
    };
    if cx.ty(mask).bits() == 64 && op != Add {
        mask = cx.as_lanes(mask, 32);
    }
    let ty = cx.ty(mask);
    let reduced = cx.make(Op::Reduce(op), ty.lane(), &[mask]);
    let held = cx.resize(Cast::AnyExt, reduced, holder(ty).bits());
    cx.resize(Cast::Trunc, held, 1)
}
