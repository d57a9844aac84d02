//! The formulas of the intrinsics that work on each lane alone.

use super::{Call, Spelt, demand};
use crate::graph::Binary::*;
use crate::graph::formula::Term;
use crate::graph::{Cast, Format, Math, Op, Predicate as P, Type, Unary, ones};

const TWO_INTEGERS: &str = "two integers of one type";

pub fn spell(name: &str, call: &Call) -> Spelt {
    let (ty, first) = (call.ty, call.param(0));
    let integers = || demand(first.is_int(), TWO_INTEGERS).and_then(|()| call.take([first; 2], TWO_INTEGERS));
    let float = || first.format().ok_or("a float first");
    let with_sign = name.starts_with('s');
    let term = match name {
        _ if let Some(operation) = name.strip_suffix(".with.overflow") => {
            let [a, b] = integers()?;
            return Ok(with_overflow(operation, &a, &b));
        }
        "scmp" | "ucmp" => {
            let [a, b] = integers()?;
            demand(ty.is_int() && ty.bits() >= 2, "two integers, and returns one of at least two bits")?;
            a.three_way(with_sign, &b, ty)
        }
        "sshl.sat" | "ushl.sat" => {
            let [a, b] = integers()?;
            saturating_shift(&a, &b, with_sign)
        }
        "clmul" => {
            let [a, b] = integers()?;
            carryless_product(&a, &b)
        }
        "smul.fix" | "umul.fix" | "smul.fix.sat" | "umul.fix.sat" if first.bits() <= 64 => {
            demand(first.is_int(), TWO_INTEGERS)?;
            let [a, b, _] = call.take([first, first, Type::I32], "two integers of one type, and a scale")?;
            let scale = call.constant(2)?;
            demand(scale <= first.bits().into(), "a scale of at most the width")?;
            fixed_product(&a, &b, scale, with_sign, name.ends_with(".sat"))
        }
        "lrint" | "llrint" | "lround" | "llround" => {
            let [x] = call.take([first], "one float")?;
            demand(first.is_float() && ty.is_int(), "a float, and returns an integer")?;
            let whole = x.unary(if name.ends_with("rint") { Unary::RoundEven } else { Unary::Round });
            // One that does not fit gives some number, but not poison.
            let integer = whole.cast(Cast::FpToSi, ty);
            Term::node(Op::Freeze, integer.ty(), &[&integer])
        }
        "is.fpclass" => {
            let [x, _] = call.take([first, Type::I32], "a float, and a set of classes")?;
            x.is_of_class(float()?, call.constant(1)? as u16)
        }
        "sincos" => {
            let [x] = call.take([first], "one float")?;
            float()?;
            return Ok(Some([Math::Sin, Math::Cos].map(|math| Term::node(Op::Math(math), first, &[&x])).into()));
        }
        "modf" => {
            let [x] = call.take([first], "one float")?;
            let is_whole = x.unary(Unary::FAbs).test(P::OEQ, float()?.infinity());
            let whole = x.unary(Unary::Trunc);
            // The fraction of an infinity is zero, and every fraction has the sign of the number.
            let fraction = is_whole.select(&x.like(0), &x.binary(FSub, &whole)).binary(CopySign, &x);
            return Ok(Some(vec![fraction, whole]));
        }
        "canonicalize" => {
            let [x] = call.take([first], "one float")?;
            x.with(FMul, float()?.nearest(1.0))
        }
        "minimumnum" | "maximumnum" => {
            let [a, b] = call.take([first; 2], "two floats of one type")?;
            float()?;
            // A NaN gives way to the other operand.
            let x = a.compare(P::UNO, &a).select(&b, &a);
            let y = b.compare(P::UNO, &b).select(&a, &b);
            x.binary(if name == "minimumnum" { Minimum } else { Maximum }, &y)
        }
        "convert.from.fp16" => {
            let [bits] = call.take([Type::I16], "an i16")?;
            demand(ty.is_float() && ty.bits() > 16, "an i16, and returns a float")?;
            bits.bitcast(Type::F16).cast(Cast::FpExt, ty)
        }
        "convert.to.fp16" => {
            let [x] = call.take([first.lane()], "one float")?;
            demand(float()? != Format::Half, "a float or a double")?;
            x.cast(Cast::FpTrunc, Type::F16).bitcast(Type::I16)
        }
        "ptrmask" => {
            let [pointer, mask] = call.take([first.of(Type::PTR), first.of(Type::I64)], "a pointer and an i64")?;
            pointer.cast(Cast::PtrToInt, Type::I64).binary(And, &mask).cast(Cast::IntToPtr, Type::PTR)
        }
        _ => return Ok(None),
    };
    Ok(Some(vec![term]))
}

/// The wrapped result, and whether it is not the true one.
fn with_overflow(operation: &str, a: &Term, b: &Term) -> Option<Vec<Term>> {
    let op = [Add, Sub, Mul].into_iter().find(|op| Some(op.name()) == operation.get(1..))?;
    let result = a.binary(op, b);
    let differ = |x: &Term, y: &Term| x.binary(Xor, y);
    let overflows = match (operation.chars().next()?, op) {
        ('u', Add) => result.compare(P::ULT, a),
        ('u', Sub) => a.compare(P::ULT, b),
        // The sum has another sign than both operands.
        ('s', Add) => differ(a, &result).binary(And, &differ(b, &result)).test(P::SLT, 0),
        ('s', Sub) => differ(a, b).binary(And, &differ(a, &result)).test(P::SLT, 0),
        ('u', _) => product_overflows(a, b, false),
        ('s', _) => product_overflows(a, b, true),
        _ => return None,
    };
    Some(vec![result, overflows])
}

fn product_overflows(a: &Term, b: &Term, with_sign: bool) -> Term {
    let width = a.ty().bits();
    let (extension, back) = if with_sign { (Cast::SExt, AShr) } else { (Cast::ZExt, LShr) };
    let low = a.binary(Mul, b);
    let low_extension = if with_sign { low.with(back, (width - 1).into()) } else { low.like(0) };
    if width == 64 || (a.ty().is_vector() && matches!(width, 8 | 16 | 32)) {
        return a.binary(if with_sign { SMulHigh } else { UMulHigh }, b).compare(P::NE, &low_extension);
    }
    if width <= 64 {
        let wide = (2 * width).next_power_of_two();
        let exact = a.resize(extension, wide).binary(Mul, &b.resize(extension, wide));
        return exact.compare(P::NE, &low.resize(extension, wide));
    }
    // No type is twice as wide, so the product is held against the greatest factor that would fit.
    let magnitude = |x: &Term| if with_sign { x.unary(Unary::Abs) } else { x.clone() };
    let limit = match with_sign {
        true => a.binary(Xor, b).with(LShr, (width - 1).into()).with(Add, ones(width - 1)),
        false => a.like(u128::MAX),
    };
    let greatest = limit.binary(UDiv, &Term::node(Op::Freeze, a.ty(), &[&magnitude(a)]).with(UMax, 1));
    a.test(P::NE, 0).binary(And, &magnitude(b).compare(P::UGT, &greatest))
}

/// If shifting back does not give `a`, the result is the limit on its side.
fn saturating_shift(a: &Term, count: &Term, with_sign: bool) -> Term {
    let width = a.ty().bits();
    let shifted = a.binary(Shl, count);
    let fits = shifted.binary(if with_sign { AShr } else { LShr }, count).compare(P::EQ, a);
    let limit = if with_sign { a.with(AShr, (width - 1).into()).with(Xor, ones(width - 1)) } else { a.like(u128::MAX) };
    fits.select(&shifted, &limit)
}

/// Each bit of `b` is a power of two or zero, so its product with `a` has no carry.
fn carryless_product(a: &Term, b: &Term) -> Term {
    let partial = |bit: u32| a.binary(Mul, &b.with(And, 1 << bit));
    (1..a.ty().bits()).fold(partial(0), |sum, bit| sum.binary(Xor, &partial(bit)))
}

/// `a * b >> scale`, rounded down.
fn fixed_product(a: &Term, b: &Term, scale: u128, with_sign: bool, saturates: bool) -> Term {
    let width = a.ty().bits();
    let (extension, shift) = if with_sign { (Cast::SExt, AShr) } else { (Cast::ZExt, LShr) };
    let wide = |x: &Term| x.resize(extension, 2 * width);
    let scaled = wide(a).binary(Mul, &wide(b)).with(shift, scale);
    let clamped = match (saturates, with_sign) {
        (false, _) => scaled,
        (true, true) => scaled.with(SMin, ones(width - 1)).with(SMax, !ones(width - 1)),
        (true, false) => scaled.with(UMin, ones(width)),
    };
    clamped.resize(extension, width)
}
