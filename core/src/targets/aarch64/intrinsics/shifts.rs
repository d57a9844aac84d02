//! Shifts that round, saturate, narrow or insert. A count in a register is its signed low byte, and a negative one
//! shifts right.

use super::super::immediates::{negated_count, up_to_half};
use super::super::vector::{half, whole};
use super::entry::*;
use super::integers::{halved, of_two};
use super::shape::Shape::*;
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::targets::shorthand::*;
use Cast::{SSat, SUSat, Trunc, USat};

const ROUNDS: &str = "Shifts each lane left by its own count, or right with rounding if that is negative";
const SATURATES: &str = "Shifts left, stopping at the limits, or right if the count is negative";
const DOES_BOTH: &str = "Shifts left, stopping at the limits, or right with rounding if the count is negative";
const NARROWS: &str = "Shifts right with rounding, and narrows each lane, stopping at the limits";
const INSERTS: &str = "Shifts, and keeps the destination's bits in the gap";

pub static INTRINSICS: &[Entry] = &[
    of_two("sshl", SShift),
    of_two("ushl", UShift),
    entry("srshl", Alike(2), INTEGERS, Does::Simd(SIGNED_ROUNDING.simd())).is(ROUNDS),
    entry("urshl", Alike(2), INTEGERS, Does::Simd(UNSIGNED_ROUNDING.simd())).is(ROUNDS),
    entry("sqshl", Alike(2), INTEGERS, Does::Simd(SIGNED_SATURATING.simd())).is(SATURATES),
    entry("uqshl", Alike(2), INTEGERS, Does::Simd(UNSIGNED_SATURATING.simd())).is(SATURATES),
    opaque("sqrshl", Alike(2), INTEGERS, |_, x| either_way(x, SShift, saturated_left, rounded_right)).is(DOES_BOTH),
    opaque("uqrshl", Alike(2), INTEGERS, |_, x| either_way(x, UShift, saturated_left, rounded_right)).is(DOES_BOTH),
    opaque("sqshlu", ShiftingLeft, INTEGERS, left_to_unsigned)
        .is("Shifts a signed number left, stopping at the unsigned limits"),
    spelt("sqshrn", NarrowingShift, UP_TO_32, |ty, x| narrowed(AShr, SSat, ty, x)),
    spelt("sqshrun", NarrowingShift, UP_TO_32, |ty, x| narrowed(AShr, SUSat, ty, x)),
    spelt("uqshrn", NarrowingShift, UP_TO_32, |ty, x| narrowed(LShr, USat, ty, x)),
    opaque("rshrn", NarrowingShift, UP_TO_32, |ty, x| rounded_and_narrowed(UShift, Trunc, ty, x))
        .is("Shifts right with rounding, and keeps the low half of each lane"),
    opaque("sqrshrn", NarrowingShift, UP_TO_32, |ty, x| rounded_and_narrowed(SShift, SSat, ty, x)).is(NARROWS),
    opaque("sqrshrun", NarrowingShift, UP_TO_32, |ty, x| rounded_and_narrowed(SShift, SUSat, ty, x)).is(NARROWS),
    opaque("uqrshrn", NarrowingShift, UP_TO_32, |ty, x| rounded_and_narrowed(UShift, USat, ty, x)).is(NARROWS),
    opaque("vsli", Inserting(0), INTEGERS, |ty, x| inserted(splat(ty, x[2].clone()), x)).by("sli", INSERTS),
    opaque("vsri", Inserting(1), INTEGERS, |ty, x| inserted(negative(splat(ty, x[2].clone())), x)).by("sri", INSERTS),
];

static SIGNED_ROUNDING: Operation = operation("srshl", Alike(2), |_, x| either_way(x, SShift, binary, rounded_right));
static UNSIGNED_ROUNDING: Operation = operation("urshl", Alike(2), |_, x| either_way(x, UShift, binary, rounded_right));
pub static SIGNED_SATURATING: Operation =
    operation("sqshl", Alike(2), |_, x| either_way(x, SShift, saturated_left, binary));
static UNSIGNED_SATURATING: Operation =
    operation("uqshl", Alike(2), |_, x| either_way(x, UShift, saturated_left, binary));

/// From `SShift` or `UShift`, a number and a count.
type Shift = fn(Binary, Pattern, Pattern) -> Pattern;

fn either_way(operands: &[Pattern], op: Binary, left: Shift, right: Shift) -> Pattern {
    let [a, count] = unpack(operands);
    let goes_left = compare(Predicate::EQ, binary_with(And, count.clone(), 0x80), num(a.ty(), 0));
    select(goes_left, left(op, a.clone(), count.clone()), right(op, a, count))
}

fn negative(a: Pattern) -> Pattern {
    binary(Sub, num(a.ty(), 0), a)
}

/// The last bit to leave is added: 10110 by -2 is 1011 by -1, which is 101 + 1.
fn rounded_right(op: Binary, a: Pattern, count: Pattern) -> Pattern {
    let all_but_one = binary(op, a, binary_with(Add, count, 1));
    binary(Add, binary_with(op, all_but_one.clone(), -1), binary_with(And, all_but_one, 1))
}

/// The result fits if shifting it back gives the number again.
fn saturated_left(op: Binary, a: Pattern, count: Pattern) -> Pattern {
    let ty = a.ty();
    let shifted = binary(op, a.clone(), count.clone());
    let fits = compare(Predicate::EQ, binary(op, shifted.clone(), negative(count)), a.clone());
    if op == UShift {
        return select(fits, shifted, num(ty, -1));
    }
    // 0111… for a positive number, and its inverse for a negative one.
    let signs = binary_with(AShr, a, (ty.bits() - 1).into());
    select(fits, shifted, binary_with(Xor, signs, ones(ty.bits() - 1) as i128))
}

fn left_to_unsigned(_: Type, operands: &[Pattern]) -> Pattern {
    let [a, count] = unpack(operands);
    saturated_left(UShift, binary_with(SMax, a, 0), count)
}

fn narrowed(op: Binary, narrowing: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, count] = unpack(operands);
    let counts = splat(a.ty(), count);
    cast(narrowing, binary(op, a, counts), ty)
}

fn rounded_and_narrowed(op: Binary, narrowing: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, count] = unpack(operands);
    let counts = negative(splat(a.ty(), count));
    halved(narrowing, rounded_right(op, a, counts), ty)
}

/// (b << count) | (a & !(ones << count))
fn inserted(count: Pattern, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    let gap = not(binary(UShift, num(a.ty(), -1), count.clone()));
    binary(Or, binary(UShift, b, count), binary(And, a, gap))
}

/// The forms whose count is an immediate.
pub fn rows(table: &mut Table) {
    let signs = [('s', &SIGNED_ROUNDING, &SIGNED_SATURATING), ('u', &UNSIGNED_ROUNDING, &UNSIGNED_SATURATING)];
    for (sign, rounding, saturating) in signs {
        for &ty in INTEGERS {
            let all = whole(ty);
            let right = |slot| own(rounding, ty, [reg(slot, ty), imm(slot + 1, ty, negated_count)]);
            table.add(format!("{sign}qshl $d{all}, $0{all}, $1"), own(saturating, ty, [reg(0, ty), count(1, ty)]));
            table.add(format!("{sign}rshr $d{all}, $0{all}, $1"), right(0));
            table.add(format!("{sign}rsra $d{all}, $1{all}, $2"), binary(Add, reg(0, ty), right(1))).tied(0);
        }
    }
    for (name, op, narrowing) in [("sqshrn", AShr, SSat), ("sqshrun", AShr, SUSat), ("uqshrn", LShr, USat)] {
        for (&narrow, &wide) in UP_TO_32.iter().zip(FROM_16) {
            let shifted = |slot| binary(op, reg(slot, wide), imm(slot + 1, wide, up_to_half));
            let low = format!("{name} $d{}, $0{}, $1", half(narrow), whole(wide));
            let both = format!("{low}; {name}2 $d{}, $2{}, $3", whole(narrow), whole(wide));
            table.add(low, simd(Simd::Pack(narrowing), narrow, [shifted(0), Pattern::Undefined(wide)]));
            table.add(both, simd(Simd::Pack(narrowing), narrow, [shifted(0), shifted(2)])).early();
        }
    }
}
