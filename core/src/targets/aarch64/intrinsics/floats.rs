//! Floats: extremes, estimates and the steps that refine them, rounding, and conversions.

use super::super::immediates::fixed_point;
use super::super::scalar;
use super::super::vector::{three, whole};
use super::entry::*;
use super::integers::of_two;
use super::shape::Shape::*;
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::targets::shorthand::*;
use Cast::{FpToSiSat, FpToUiSat, SiToFp, UiToFp};
use Unary::{Ceil, FAbs, FNeg, Floor, Round, RoundEven};

const MAGNITUDES: &str = "Gives all ones in each lane where the condition holds of the absolute values";
const TO_INTEGER: &str = "Converts a float to an integer, rounding towards zero";
const TO_FLOAT: &str = "Converts an integer to a float";
const FOUR_HALVES: Type = Type::I16.times(4);

pub static INTRINSICS: &[Entry] = &[
    of_two("fmax", Maximum),
    of_two("fmin", Minimum),
    of_two("fmaxnm", MaxNum),
    of_two("fminnm", MinNum),
    spelt("fabd", Alike(2), FLOATS, distance).keeping_scalars(),
    opaque("facge", Comparing, FROM_32, |ty, x| compare_magnitudes(Predicate::OGE, ty, x)).is(MAGNITUDES),
    opaque("facgt", Comparing, FROM_32, |ty, x| compare_magnitudes(Predicate::OGT, ty, x)).is(MAGNITUDES),
    opaque("fmulx", Alike(2), FLOATS, extended_product).is("Multiplies, but zero times infinity gives 2"),
    opaque("frecpe", Alike(1), FLOATS, |ty, x| unknown::<1>("frecpe", ty, unpack(x))).is("Estimates the reciprocal"),
    opaque("frsqrte", Alike(1), FLOATS, |ty, x| unknown::<1>("frsqrte", ty, unpack(x)))
        .is("Estimates the reciprocal of the square root"),
    opaque("frecps", Alike(2), FLOATS, reciprocal_step).is("Gives 2 - a × b, which refines a reciprocal"),
    opaque("frsqrts", Alike(2), FLOATS, root_step)
        .is("Gives (3 - a × b) / 2, which refines the reciprocal of a square root"),
    opaque("frecpx", Alike(1), &scalar::FLOATS, inverted_exponent)
        .is("Inverts the exponent and clears the fraction")
        .keeping_scalars(),
    // LLVM 12 and those before it have this for `roundeven`.
    entry("frintn", Alike(1), FLOATS, Does::Unary(RoundEven)),
    to_integer("fcvtas", |ty, x| rounded(Round, FpToSiSat, ty, x)),
    to_integer("fcvtau", |ty, x| rounded(Round, FpToUiSat, ty, x)),
    to_integer("fcvtms", |ty, x| rounded(Floor, FpToSiSat, ty, x)),
    to_integer("fcvtmu", |ty, x| rounded(Floor, FpToUiSat, ty, x)),
    to_integer("fcvtns", |ty, x| rounded(RoundEven, FpToSiSat, ty, x)),
    to_integer("fcvtnu", |ty, x| rounded(RoundEven, FpToUiSat, ty, x)),
    to_integer("fcvtps", |ty, x| rounded(Ceil, FpToSiSat, ty, x)),
    to_integer("fcvtpu", |ty, x| rounded(Ceil, FpToUiSat, ty, x)),
    to_integer("fcvtzs", |ty, x| cast(FpToSiSat, x[0].clone(), ty)),
    to_integer("fcvtzu", |ty, x| cast(FpToUiSat, x[0].clone(), ty)),
    opaque("vcvtfp2fxs", FixedPoint, FROM_32, |ty, x| to_fixed(FpToSiSat, ty, x)).by("fcvtzs", TO_INTEGER),
    opaque("vcvtfp2fxu", FixedPoint, FROM_32, |ty, x| to_fixed(FpToUiSat, ty, x)).by("fcvtzu", TO_INTEGER),
    opaque("vcvtfxs2fp", FixedPoint, FLOATS, |ty, x| from_fixed(SiToFp, ty, x)).by("scvtf", TO_FLOAT),
    opaque("vcvtfxu2fp", FixedPoint, FLOATS, |ty, x| from_fixed(UiToFp, ty, x)).by("ucvtf", TO_FLOAT),
    entry("vcvtfp2hf", Exactly(FOUR_HALVES, &[V4F32]), &[], Does::Simd(Simd::Narrow(Cast::ToHalf))),
    entry("vcvthf2fp", Exactly(V4F32, &[FOUR_HALVES]), &[], Does::Simd(Simd::Extend(Cast::FromHalf, 0))),
    entry("fcvtxn.v2f32.v2f64", Exactly(Type::F32.times(2), &[V2F64]), &[], Does::Simd(TO_ODD.simd()))
        .by("fcvtxn $d.2s, $0.2d", "Converts a double to a float, whose last bit is set if it is not exact"),
];

pub static SCALAR_INTRINSICS: &[Entry] = &[
    spelt("fabd", Alike(2), &scalar::FLOATS, distance).keeping_scalars(),
    entry("fcvtxn", Exactly(Type::F32, &[Type::F64]), &[], Does::Simd(TO_ODD.simd())),
];

pub static TO_ODD: Operation = Operation::new("fcvtxn", "", round_to_odd);

const fn to_integer(name: &'static str, meaning: Definition) -> Entry {
    spelt(name, ToInteger, FROM_32, meaning).keeping_scalars()
}

fn format_of(ty: Type) -> Format {
    ty.format().expect("the shape makes it a float")
}

fn float(ty: Type, number: f64) -> Pattern {
    num(ty, format_of(ty).nearest(number) as i128)
}

fn distance(_: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    unary(FAbs, binary(FSub, a, b))
}

fn compare_magnitudes(predicate: Predicate, ty: Type, operands: &[Pattern]) -> Pattern {
    node(Op::Mask(predicate), ty, unpack::<2>(operands).map(|each| unary(FAbs, each)))
}

/// `special` for zero times infinity, which is the only product of two numbers that is a NaN.
fn unless_zero_times_infinity(operands: &[Pattern], usual: Pattern, special: Pattern) -> Pattern {
    let [a, b] = unpack(operands);
    let product = binary(FMul, a.clone(), b.clone());
    let has_no_product = compare(Predicate::UNO, product.clone(), product);
    select(binary(And, compare(Predicate::ORD, a, b), has_no_product), special, usual)
}

fn extended_product(ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    let signs = [a.clone(), b.clone()].map(|each| binary(CopySign, float(ty, 1.0), each));
    let signed_two = signs.into_iter().fold(float(ty, 2.0), |product, sign| binary(FMul, product, sign));
    unless_zero_times_infinity(operands, binary(FMul, a, b), signed_two)
}

/// number - a × b, rounded once.
fn less_product(number: f64, a: Pattern, b: Pattern) -> Pattern {
    let ty = a.ty();
    node(Op::Ternary(Ternary::Fma), ty, [unary(FNeg, a), b, float(ty, number)])
}

fn reciprocal_step(ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    unless_zero_times_infinity(operands, less_product(2.0, a, b), float(ty, 2.0))
}

/// 1.5 - (a / 2) × b, where `a` is the larger. Halving that is exact, unless the product is too small to matter.
fn root_step(ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    let is_larger = compare(Predicate::OGT, unary(FAbs, a.clone()), unary(FAbs, b.clone()));
    let larger = select(is_larger.clone(), a.clone(), b.clone());
    let smaller = select(is_larger, b, a);
    let step = less_product(1.5, binary(FMul, larger, float(ty, 0.5)), smaller);
    unless_zero_times_infinity(operands, step, float(ty, 1.5))
}

/// An exponent of zero would become that of infinity, so it gives the one below.
fn inverted_exponent(ty: Type, operands: &[Pattern]) -> Pattern {
    let (format, a) = (format_of(ty), operands[0].clone());
    let all_ones = format.infinity() as i128;
    let inverted = binary_with(And, not(view(a.clone(), ty.as_int())), all_ones);
    let finite = binary_with(UMin, inverted, all_ones - (1 << format.fraction_bits()));
    let is_nan = compare(Predicate::UNO, a.clone(), a.clone());
    select(is_nan, binary(FAdd, a.clone(), a.clone()), binary(CopySign, view(finite, ty), a))
}

fn rounded(how: Unary, conversion: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    cast(conversion, unary(how, operands[0].clone()), ty)
}

/// 2^count with `Add`, and 2^-count with `Sub`: the count goes into the exponent of 1.0.
fn scale(op: Binary, ty: Type, count: Pattern) -> Pattern {
    let exponent = binary_with(Shl, splat(ty.as_int(), count), format_of(ty).fraction_bits().into());
    view(binary(op, view(float(ty, 1.0), ty.as_int()), exponent), ty)
}

fn to_fixed(conversion: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, count] = unpack(operands);
    let factor = scale(Add, a.ty(), count);
    cast(conversion, binary(FMul, a, factor), ty)
}

fn from_fixed(conversion: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, count] = unpack(operands);
    binary(FMul, cast(conversion, a, ty), scale(Sub, ty, count))
}

/// The nearest float if that is exact. Else the one towards zero, with its last bit set.
fn round_to_odd(ty: Type, operands: &[Pattern]) -> Pattern {
    let a = operands[0].clone();
    let (narrow, bits) = (a.ty().of(Type::F32), a.ty().of(Type::I32));
    let nearest = cast(Cast::FpTrunc, a.clone(), narrow);
    let back = cast(Cast::FpExt, nearest.clone(), a.ty());
    let minus_one_if_further = compare_magnitudes(Predicate::OGT, bits, &[back.clone(), a.clone()]);
    let odd = binary_with(Or, binary(Add, view(nearest.clone(), bits), minus_one_if_further), 1);
    view(select(compare(Predicate::ONE, back, a), view(odd, narrow), nearest), ty)
}

/// Rounding, and the conversions that saturate or hold halves. Each way to round has a letter.
pub fn rows(table: &mut Table) {
    let ways = [(Round, 'a'), (Floor, 'm'), (RoundEven, 'n'), (Ceil, 'p'), (Unary::Trunc, 'z')];
    for ty in scalar::FLOATS.into_iter().chain(FLOATS.iter().copied()) {
        let all = if ty.is_vector() { whole(ty) } else { String::new() };
        let integers = if ty.is_vector() { vec![ty.as_int()] } else { scalar::INTEGERS.to_vec() };
        for (how, way) in ways {
            table.add(format!("frint{way} $d{all}, $0{all}"), unary(how, reg(0, ty)));
        }
        for (&int, sign) in integers.iter().flat_map(|int| [(int, 's'), (int, 'u')]) {
            fixed_point_rows(table, ty, int, sign);
        }
        for (conversion, sign) in [(FpToSiSat, 's'), (FpToUiSat, 'u')] {
            for &int in &integers {
                table.add(format!("fcvtz{sign} $d{all}, $0{all}"), cast(conversion, reg(0, ty), int));
                for (how, way) in ways {
                    table
                        .add(format!("fcvt{way}{sign} $d{all}, $0{all}"), rounded(how, conversion, int, &[reg(0, ty)]));
                }
            }
        }
    }
    for &ty in FLOATS {
        let magnitudes = [0, 1].map(|slot| reg(slot, ty));
        for (predicate, name) in [(Predicate::OGT, "facgt"), (Predicate::OGE, "facge")] {
            table.add(three(name, &whole(ty)), compare_magnitudes(predicate, ty.as_int(), &magnitudes));
        }
    }
    table.add("fcvtxn $d.2s, $0.2d; fcvtn $d.4h, $d.4s", simd(Simd::Narrow(Cast::ToHalf), V8I16, [reg(0, V2F64)]));
    table.add("fcvtl $d.4s, $0.4h", simd(Simd::Extend(Cast::FromHalf, 0), V4F32, [reg(0, V8I16)]));
    table.add("fcvtl2 $d.4s, $0.8h", simd(Simd::Extend(Cast::FromHalf, 4), V4F32, [reg(0, V8I16)]));
    table.add("fcvtn $d.4h, $0.4s", simd(Simd::Narrow(Cast::ToHalf), V8I16, [reg(0, V4F32)]));
}

/// A conversion can scale by a power of two on the way.
fn fixed_point_rows(table: &mut Table, ty: Type, int: Type, sign: char) {
    let all = if ty.is_vector() { whole(ty) } else { String::new() };
    let (to_int, to_float) =
        if sign == 's' { ([Cast::FpToSi, FpToSiSat], SiToFp) } else { ([Cast::FpToUi, FpToUiSat], UiToFp) };
    for conversion in to_int {
        let scaled = binary(FMul, reg(0, ty), imm(1, ty, fixed_point::<1>));
        table.add(format!("fcvtz{sign} $d{all}, $0{all}, $1"), cast(conversion, scaled, int));
    }
    let scaled = binary(FMul, cast(to_float, reg(0, int), ty), imm(1, ty, fixed_point::<-1>));
    table.add(format!("{sign}cvtf $d{all}, $0{all}, $1"), scaled);
}
