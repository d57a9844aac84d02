//! Integer arithmetic on one lane.

use super::{Bits, Exact};
use crate::graph::{Binary, Cast, Flags, Predicate, Ternary, Unary, ones, sign_bit};
use std::cmp::Ordering;

/// Whether the operation is undefined behaviour. So it is, too, if it can trap and `b` is poison.
pub fn traps<B: Bits>(op: Binary, a: B, b: B) -> B {
    match op {
        Binary::UDiv | Binary::URem => b.is(0),
        // The least value divided by -1 does not fit.
        Binary::SDiv | Binary::SRem => b.is(0) | (a.is(sign_bit(a.width())) & b.is(u128::MAX)),
        _ => a.truth(false),
    }
}

pub fn binary<B: Bits>(op: Binary, flags: Flags, a: B, b: B) -> Exact<B> {
    use Binary::*;
    let with_sign =
        matches!(op, AShr | SDiv | SRem | SMin | SMax | SAverage | SAverageUp | SHalfSub | SDistance | SShift);
    // a + b = (a ^ b) + 2 (a & b), so half of a sum or a difference needs no extra bit.
    let half_xor = || (a ^ b).shift_right(a.like(1), with_sign);
    Exact::of(match op {
        Add => return wrapping(a + b, flags, |with_sign| sum_overflows(a, b, with_sign)),
        Sub => return wrapping(a - b, flags, |with_sign| difference_overflows(a, b, with_sign)),
        Mul => return wrapping(a * b, flags, |with_sign| product_overflows(a, b, with_sign)),
        Shl | LShr | AShr => return shift(op, flags, a, b),
        UDiv | SDiv => {
            let leaves_rest = || !remainder(a, b, with_sign).is(0);
            return Exact::of(divide(a, b, with_sign)).promising(flags, Flags::EXACT, leaves_rest);
        }
        Or => return Exact::of(a | b).promising(flags, Flags::DISJOINT, || !(a & b).is(0)),
        URem | SRem => remainder(a, b, with_sign),
        And => a & b,
        Xor => a ^ b,
        SMin | UMin => a.min(b, with_sign),
        SMax | UMax => a.max(b, with_sign),
        SAddSat => sum_overflows(a, b, true).choose(limit_beside(a), a + b),
        SSubSat => difference_overflows(a, b, true).choose(limit_beside(a), a - b),
        UAddSat => sum_overflows(a, b, false).choose(a.like(u128::MAX), a + b),
        USubSat => a.less(b, false).choose(a.like(0), a - b),
        SMulHigh => a.mul_high(b, true),
        UMulHigh => a.mul_high(b, false),
        SAverage | UAverage => (a & b) + half_xor(),
        SAverageUp | UAverageUp => (a | b) - half_xor(),
        SHalfSub | UHalfSub => half_xor() - (!a & b),
        SDistance | UDistance => a.less(b, with_sign).choose(b - a, a - b),
        SShift | UShift => {
            let count = b.resize(8, false);
            let right = a.shift_right((-count).resize(a.width(), false), with_sign);
            count.sign().choose(right, a.shift_left(count.resize(a.width(), false)))
        }
        FAdd | FSub | FMul | FDiv | FRem | MinNum | MaxNum | Minimum | Maximum | CopySign | Lesser | Greater => {
            unreachable!("{op:?} works on floats")
        }
    })
}

/// A result under `nuw` and `nsw`. `overflows` is told whether to read the operands with their signs.
fn wrapping<B: Bits>(bits: B, flags: Flags, overflows: impl Fn(bool) -> B) -> Exact<B> {
    Exact::of(bits).promising(flags, Flags::NUW, || overflows(false)).promising(flags, Flags::NSW, || overflows(true))
}

/// Signed, the sum has another sign than both operands.
fn sum_overflows<B: Bits>(a: B, b: B, with_sign: bool) -> B {
    let sum = a + b;
    if with_sign { ((a ^ sum) & (b ^ sum)).sign() } else { sum.less(a, false) }
}

/// Signed, both `b` and the difference have another sign than `a`.
fn difference_overflows<B: Bits>(a: B, b: B, with_sign: bool) -> B {
    if with_sign { ((a ^ b) & (a ^ (a - b))).sign() } else { a.less(b, false) }
}

/// The high half is more than the extension of the low half.
fn product_overflows<B: Bits>(a: B, b: B, with_sign: bool) -> B {
    let extension = if with_sign { (a * b).sign().resize(a.width(), true) } else { a.like(0) };
    !a.mul_high(b, with_sign).equals(extension)
}

/// The least signed value if `a` is negative, and else the greatest.
fn limit_beside<B: Bits>(a: B) -> B {
    a.sign().choose(!a.greatest(), a.greatest())
}

/// Rounds towards zero.
fn divide<B: Bits>(a: B, b: B, with_sign: bool) -> B {
    if !with_sign {
        return a.quotient(b);
    }
    let magnitude = a.magnitude().quotient(b.magnitude());
    (a ^ b).sign().choose(-magnitude, magnitude)
}

/// It has the sign of `a`.
fn remainder<B: Bits>(a: B, b: B, with_sign: bool) -> B {
    if !with_sign {
        return a.remainder(b);
    }
    let magnitude = a.magnitude().remainder(b.magnitude());
    a.sign().choose(-magnitude, magnitude)
}

fn shift<B: Bits>(op: Binary, flags: Flags, a: B, count: B) -> Exact<B> {
    let is_too_far = count.like((a.width() - 1).into()).less(count, false);
    let shifted = if op == Binary::Shl { a.shift_left(count) } else { a.shift_right(count, op == Binary::AShr) };
    let bits = is_too_far.choose(a.like(0), shifted);
    // A promise holds if shifting back gives the operand again.
    let promised = if op == Binary::Shl {
        wrapping(bits, flags, |with_sign| !bits.shift_right(count, with_sign).equals(a))
    } else {
        Exact::of(bits).promising(flags, Flags::EXACT, || !bits.shift_left(count).equals(a))
    };
    promised.poison_if(is_too_far)
}

pub fn unary<B: Bits>(op: Unary, flags: Flags, a: B) -> Exact<B> {
    let (bits, edge) = match op {
        Unary::Abs => (a.magnitude(), sign_bit(a.width())),
        Unary::Ctlz => (a.leading_zeros(), 0),
        Unary::Cttz => (a.reverse().leading_zeros(), 0),
        Unary::CtPop => return Exact::of(a.count_ones()),
        Unary::BSwap => return Exact::of(swap_bytes(a)),
        Unary::BitReverse => return Exact::of(a.reverse()),
        _ => unreachable!("{op:?} works on floats"),
    };
    Exact::of(bits).promising(flags, Flags::EDGE_IS_POISON, || a.is(edge))
}

fn swap_bytes<B: Bits>(a: B) -> B {
    let mut swapped = a.like(0);
    for low in (0..a.width()).step_by(8) {
        let byte = a.shift_right(a.like(low.into()), false) & a.like(255);
        swapped = swapped.shift_left(a.like(8)) | byte;
    }
    swapped
}

/// `high` and `low` side by side, shifted by the count modulo the width. `fshl` keeps the high half, `fshr` the low.
pub fn funnel<B: Bits>(op: Ternary, high: B, low: B, count: B) -> B {
    let width = count.like(count.width().into());
    let by = count.remainder(width);
    let left = if op == Ternary::FShl { by } else { width - by };
    high.shift_left(left) | low.shift_right(width - left, false)
}

pub fn compare<B: Bits>(predicate: Predicate, flags: Flags, a: B, b: B) -> Exact<B> {
    let with_sign = predicate.is_signed();
    let holds = accepts(predicate, [a.less(b, with_sign), a.equals(b), b.less(a, with_sign)]);
    Exact::of(holds).promising(flags, Flags::SAMESIGN, || (a ^ b).sign())
}

/// Whether a predicate holds of ordered operands, from whether the first is less, equal or greater.
pub fn accepts<B: Bits>(predicate: Predicate, truths: [B; 3]) -> B {
    let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter().zip(truths);
    let accepted = orders.filter(|&(order, _)| predicate.accepts(Some(order)));
    accepted.fold(truths[0].truth(false), |any, (_, truth)| any | truth)
}

pub fn resize<B: Bits>(cast: Cast, flags: Flags, a: B, to: u32) -> Exact<B> {
    let clamped = match cast {
        Cast::SSat => a.min(a.like(ones(to - 1)), true).max(a.like(!ones(to - 1)), true),
        Cast::SUSat => a.min(a.like(ones(to)), true).max(a.like(0), true),
        Cast::USat => a.min(a.like(ones(to)), false),
        _ => a,
    };
    let bits = clamped.resize(to, cast == Cast::SExt);
    let loses_bits = |with_sign| !bits.resize(a.width(), with_sign).equals(a);
    wrapping(bits, flags, loses_bits).promising(flags, Flags::NNEG, || a.sign())
}
