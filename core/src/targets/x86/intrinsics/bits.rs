//! The fields of bits that BMI and BMI2 cut out and put in.

use super::entry::*;
use crate::graph::{Binary::*, *};
use crate::targets::shorthand::*;

const FIELD: &str = "Cuts out the field of bits whose start and length are the two low bytes of an operand";
const LOW_BITS: &str = "Clears the bits from an index on";
const DEPOSIT: &str = "Deals the low bits out to the places that a mask has set";
const EXTRACT: &str = "Gathers the bits that a mask has set at the low end";

pub static INTRINSICS: &[Entry] = &[
    opaque("bmi.bextr.32", I32, &[I32; 2], field).by("bextr_l $d, $0, $1", of_one, FIELD),
    opaque("bmi.bextr.64", I64, &[I64; 2], field).by("bextr_q $d, $0, $1", of_one, FIELD),
    opaque("bmi.bzhi.32", I32, &[I32; 2], |_, x| low_bits(unpack(x))).by("bzhi_l $d, $0, $1", of_one, LOW_BITS),
    opaque("bmi.bzhi.64", I64, &[I64; 2], |_, x| low_bits(unpack(x))).by("bzhi_q $d, $0, $1", of_one, LOW_BITS),
    opaque("bmi.pdep.32", I32, &[I32; 2], deposit).by("pdep_l $d, $0, $1", of_two, DEPOSIT),
    opaque("bmi.pdep.64", I64, &[I64; 2], deposit).by("pdep_q $d, $0, $1", of_two, DEPOSIT),
    opaque("bmi.pext.32", I32, &[I32; 2], gather).by("pext_l $d, $0, $1", of_two, EXTRACT),
    opaque("bmi.pext.64", I64, &[I64; 2], gather).by("pext_q $d, $0, $1", of_two, EXTRACT),
];

/// A shift by the low byte of `count`. No count is too large.
fn shifted(op: Binary, value: Pattern, count: Pattern) -> Pattern {
    let (ty, count) = (value.ty(), binary_with(And, count, 0xff));
    let greatest = num(ty, (ty.bits() - 1).into());
    let within = binary(op, value, binary(UMin, count.clone(), greatest.clone()));
    select(compare(Predicate::UGT, count, greatest), num(ty, 0), within)
}

fn low_bits([value, count]: [Pattern; 2]) -> Pattern {
    let ones = num(value.ty(), -1);
    binary(And, value, not(shifted(Shl, ones, count)))
}

fn field(_: Type, operands: &[Pattern]) -> Pattern {
    let [value, control] = unpack(operands);
    low_bits([shifted(LShr, value, control.clone()), binary_with(LShr, control, 8)])
}

/// A lane for each bit of a mask. It has the bit's place, and how many of the bits below it are set.
fn places(mask: &Pattern) -> [Pattern; 2] {
    let each = mask.ty().times(mask.ty().bits() as usize);
    let below = binary(And, splat(each, mask.clone()), numbers(each, |bit| ones(bit as u32)));
    [numbers(each, |bit| bit as u128), unary(Unary::CtPop, below)]
}

/// For each lane, the bit of `value` at `from`, moved to `to`; all of them joined.
fn moved(value: Pattern, from: Pattern, to: Pattern) -> Pattern {
    let (ty, each) = (value.ty(), from.ty());
    let bits = binary_with(And, binary(LShr, splat(each, value), from), 1);
    node(Op::Reduce(Or), ty, [binary(Shl, bits, to)])
}

fn deposit(_: Type, operands: &[Pattern]) -> Pattern {
    let [value, mask] = unpack(operands);
    let [place, rank] = places(&mask);
    binary(And, moved(value, rank, place), mask)
}

fn gather(_: Type, operands: &[Pattern]) -> Pattern {
    let [value, mask] = unpack(operands);
    let [place, rank] = places(&mask);
    moved(binary(And, value, mask), place, rank)
}
