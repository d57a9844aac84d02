//! Products of integers: long ones, doubled ones for fixed-point numbers, dot products, and those of polynomials.

use super::super::features::{AES, DOTPROD, RDM};
use super::super::vector::{half, whole};
use super::entry::*;
use super::integers::doubled;
use super::shape::Shape::*;
use super::shifts::SIGNED_SATURATING;
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::targets::meanings::carryless;
use crate::targets::shorthand::*;

const FRACTIONS: &[Type] = &[V8I16, V4I32];
const DOT: &str = "Multiplies bytes, and adds each four products to a lane";
const POLYNOMIAL: &str = "Multiplies without carries, into twice the width";

pub static INTRINSICS: &[Entry] = &[
    spelt("smull", Long, FROM_16, |_, x| long_product(Cast::SExt, x)),
    spelt("umull", Long, FROM_16, |_, x| long_product(Cast::ZExt, x)),
    spelt("sqdmull", Long, FROM_32, |_, x| twice(long_product(Cast::SExt, x))),
    spelt("sqdmulls.scalar", Exactly(Type::I64, &[Type::I32; 2]), &[], |_, x| twice(long_product(Cast::SExt, x))),
    entry("sqdmulh", Alike(2), FRACTIONS, Does::Simd(HIGH.simd()))
        .is("Keeps the high half of twice the product, stopping at the limit"),
    entry("sqrdmulh", Alike(2), FRACTIONS, Does::Simd(ROUNDED_HIGH.simd()))
        .is("Keeps the high half of twice the product, rounded, stopping at the limit"),
    spelt("sqdmulh.lane", ByLane(64), FRACTIONS, |ty, x| by_lane(&HIGH, ty, x)),
    spelt("sqdmulh.laneq", ByLane(128), FRACTIONS, |ty, x| by_lane(&HIGH, ty, x)),
    spelt("sqrdmulh.lane", ByLane(64), FRACTIONS, |ty, x| by_lane(&ROUNDED_HIGH, ty, x)),
    spelt("sqrdmulh.laneq", ByLane(128), FRACTIONS, |ty, x| by_lane(&ROUNDED_HIGH, ty, x)),
    opaque("sqrdmlah", Accumulating(3), FRACTIONS, |ty, x| accumulated(Add, ty, x))
        .is("Adds the high half of twice the product, rounded, stopping at the limits")
        .needs(RDM),
    opaque("sqrdmlsh", Accumulating(3), FRACTIONS, |ty, x| accumulated(Sub, ty, x))
        .is("Subtracts the high half of twice the product, rounded, stopping at the limits")
        .needs(RDM),
    entry("sdot", Dot, &[V4I32], Does::Simd(SIGNED_DOT.simd())).is(DOT).needs(DOTPROD),
    entry("udot", Dot, &[V4I32], Does::Simd(UNSIGNED_DOT.simd())).is(DOT).needs(DOTPROD),
    opaque("pmul", Alike(2), &[V16I8], |_, x| carryless(unpack(x), 8)).is("Multiplies without carries"),
    opaque("pmull", Long, &[V8I16], long_carryless).is(POLYNOMIAL),
    opaque("pmull64", Exactly(V16I8, &[Type::I64; 2]), &[], |ty, x| view(long_carryless(Type::int(128), x), ty))
        .by("pmull $d.1q, $0.1d, $1.1d", POLYNOMIAL)
        .needs(AES),
];

static SIGNED_DOT: Operation = operation("sdot", Dot, |_, x| dot(Cast::SExt, x));
static UNSIGNED_DOT: Operation = operation("udot", Dot, |_, x| dot(Cast::ZExt, x));

/// `[sums, a, b]`: each four products of bytes, added to a lane.
pub fn dot_product(extension: Cast) -> Simd {
    if extension == Cast::SExt { SIGNED_DOT.simd() } else { UNSIGNED_DOT.simd() }
}

static HIGH: Operation = operation("sqdmulh", Alike(2), |ty, x| {
    let product = long_product(Cast::SExt, x);
    cast(Cast::SSat, binary_with(AShr, product, (ty.bits() - 1).into()), ty)
});

static ROUNDED_HIGH: Operation =
    operation("sqrdmulh", Alike(2), |ty, x| cast(Cast::SSat, rounded_high(long_product(Cast::SExt, x)), ty));

fn long_product(extension: Cast, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands).map(|narrow| doubled(extension, narrow));
    binary(Mul, a, b)
}

/// It stops at the limits.
fn twice(a: Pattern) -> Pattern {
    let ty = a.ty();
    own(&SIGNED_SATURATING, ty, [a, num(ty, 1)])
}

/// (2 product + 2^(width - 1)) >> width, where the width is the factors'. Both sides are halved, so that it fits.
fn rounded_high(product: Pattern) -> Pattern {
    let width = product.ty().bits() / 2;
    binary_with(AShr, binary_with(Add, product, 1 << (width - 2)), (width - 1).into())
}

/// The product gets its sign before it is rounded, and only the sum saturates.
fn accumulated(op: Binary, ty: Type, operands: &[Pattern]) -> Pattern {
    let sum = doubled(Cast::SExt, operands[0].clone());
    let product = binary(op, num(sum.ty(), 0), long_product(Cast::SExt, &operands[1..]));
    cast(Cast::SSat, binary(Add, sum, rounded_high(product)), ty)
}

fn by_lane(operation: &'static Operation, ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, vector, lane] = unpack(operands);
    own(operation, ty, [a, simd(Simd::Gather, ty, [vector, lane])])
}

fn dot(extension: Cast, operands: &[Pattern]) -> Pattern {
    let products = long_product(extension, &operands[1..]);
    let pairs = products.ty().recut(Type::I32);
    let [even, odd] = deal(&simd(Simd::AddPairsLong(extension), pairs, [products]));
    binary(Add, operands[0].clone(), binary(Add, even, odd))
}

/// Of the low lanes of the operands.
fn long_carryless(ty: Type, operands: &[Pattern]) -> Pattern {
    let narrow = ty.with_bits(ty.bits() / 2);
    carryless(unpack(operands).map(|whole| doubled(Cast::ZExt, view(whole, narrow))), narrow.bits())
}

/// `sqdmull`, alone and with a saturating sum.
pub fn rows(table: &mut Table) {
    for (&narrow, &wide) in FRACTIONS.iter().zip(FROM_32) {
        let to = whole(wide);
        for (high, from, first) in [("", half(narrow), 0), ("2", whole(narrow), wide.lanes() as u8)] {
            let long = |slot| simd(Simd::Extend(Cast::SExt, first), wide, [reg(slot, narrow)]);
            let product = |slot| twice(binary(Mul, long(slot), long(slot + 1)));
            table.add(format!("sqdmull{high} $d{to}, $0{from}, $1{from}"), product(0));
            for (op, name) in [(SAddSat, "sqdmlal"), (SSubSat, "sqdmlsl")] {
                let text = format!("{name}{high} $d{to}, $1{from}, $2{from}");
                table.add(text, binary(op, reg(0, wide), product(1))).tied(0);
            }
        }
    }
}
