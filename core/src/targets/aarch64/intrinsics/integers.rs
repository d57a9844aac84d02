//! Sums, differences, extremes and estimates of integers, lane by lane.

use super::entry::*;
use super::shape::Shape::*;
use crate::graph::{Binary::*, *};
use crate::targets::shorthand::*;

const HALVES: &str = "Takes half of the exact sum or difference";
const ROUNDED_HALF: &str = "Adds or subtracts, and keeps the high half of each lane, rounded";

pub static INTRINSICS: &[Entry] = &[
    entry("abs", Alike(1), INTEGERS, Does::Unary(Unary::Abs)),
    entry("shsub", Alike(2), UP_TO_32, Does::Binary(SHalfSub)).is(HALVES),
    entry("uhsub", Alike(2), UP_TO_32, Does::Binary(UHalfSub)).is(HALVES),
    of_two("shadd", SAverage),
    of_two("uhadd", UAverage),
    of_two("srhadd", SAverageUp),
    of_two("urhadd", UAverageUp),
    of_two("sqadd", SAddSat),
    of_two("uqadd", UAddSat),
    of_two("sqsub", SSubSat),
    of_two("uqsub", USubSat),
    of_two("sabd", SDistance),
    of_two("uabd", UDistance),
    of_two("smax", SMax),
    of_two("smin", SMin),
    of_two("umax", UMax),
    of_two("umin", UMin),
    spelt("sqneg", Alike(1), INTEGERS, negated).is("Negates, stopping at the greatest value"),
    opaque("sqabs", Alike(1), INTEGERS, magnitude).is("Takes the absolute value, stopping at the greatest value"),
    opaque("suqadd", Accumulating(2), INTEGERS, |ty, x| mixed_sum([Cast::SExt, Cast::ZExt], Cast::SSat, ty, x))
        .is("Adds an unsigned number to a signed one, stopping at the limit"),
    opaque("usqadd", Accumulating(2), INTEGERS, |ty, x| mixed_sum([Cast::ZExt, Cast::SExt], Cast::SUSat, ty, x))
        .is("Adds a signed number to an unsigned one, stopping at the limits"),
    opaque("cls", Alike(1), UP_TO_32, leading_signs).is("Counts the bits after the sign that are the same as it"),
    opaque("raddhn", Narrowing(2), UP_TO_32, |ty, x| rounded_high_half(Add, ty, x)).is(ROUNDED_HALF),
    opaque("rsubhn", Narrowing(2), UP_TO_32, |ty, x| rounded_high_half(Sub, ty, x)).is(ROUNDED_HALF),
    entry("sqxtn", Narrowing(1), UP_TO_32, Does::Cast(Cast::SSat)),
    entry("sqxtun", Narrowing(1), UP_TO_32, Does::Cast(Cast::SUSat)),
    entry("uqxtn", Narrowing(1), UP_TO_32, Does::Cast(Cast::USat)),
    scalar_narrowing("scalar.sqxtn.i32.i64", |ty, x| cast(Cast::SSat, x[0].clone(), ty)),
    scalar_narrowing("scalar.sqxtun.i32.i64", |ty, x| cast(Cast::SUSat, x[0].clone(), ty)),
    scalar_narrowing("scalar.uqxtn.i32.i64", |ty, x| cast(Cast::USat, x[0].clone(), ty)),
    opaque("urecpe", Alike(1), &[V4I32], |ty, x| unknown::<1>("urecpe", ty, unpack(x)))
        .is("Estimates the reciprocal of a fixed-point fraction"),
    opaque("ursqrte", Alike(1), &[V4I32], |ty, x| unknown::<1>("ursqrte", ty, unpack(x)))
        .is("Estimates the reciprocal of the square root of a fixed-point fraction"),
];

pub const fn of_two(name: &'static str, op: Binary) -> Entry {
    entry(name, Alike(2), if op.is_float() { FLOATS } else { INTEGERS }, Does::Binary(op))
}

const fn scalar_narrowing(name: &'static str, meaning: Definition) -> Entry {
    spelt(name, Exactly(Type::I32, &[Type::I64]), &[], meaning)
}

/// Each lane at twice its width.
pub fn doubled(extension: Cast, a: Pattern) -> Pattern {
    let wide = a.ty().with_bits(2 * a.ty().bits());
    cast(extension, a, wide)
}

/// Each lane at half its width, in the low lanes of `ty`.
pub fn halved(narrowing: Cast, a: Pattern, ty: Type) -> Pattern {
    let narrow = a.ty().with_bits(ty.bits());
    view(cast(narrowing, a, narrow), ty)
}

fn negated(ty: Type, operands: &[Pattern]) -> Pattern {
    binary(SSubSat, num(ty, 0), operands[0].clone())
}

fn magnitude(ty: Type, operands: &[Pattern]) -> Pattern {
    binary(SMax, operands[0].clone(), negated(ty, operands))
}

fn mixed_sum(extensions: [Cast; 2], narrowing: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = [0, 1].map(|index| doubled(extensions[index], operands[index].clone()));
    cast(narrowing, binary(Add, a, b), ty)
}

/// A negative number is inverted: 11101001 → 00010110, which has three leading zeros, and one of them is the sign.
fn leading_signs(ty: Type, operands: &[Pattern]) -> Pattern {
    let signs = binary_with(AShr, operands[0].clone(), (ty.bits() - 1).into());
    let zeros = unary(Unary::Ctlz, binary(Xor, operands[0].clone(), signs));
    binary_with(Sub, zeros, 1)
}

/// (a op b + 2^(width - 1)) >> width, where the width is the result's.
fn rounded_high_half(op: Binary, ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    let rounded = binary_with(Add, binary(op, a, b), 1 << (ty.bits() - 1));
    halved(Cast::Trunc, binary_with(LShr, rounded, ty.bits().into()), ty)
}
