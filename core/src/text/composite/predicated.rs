//! The formulas of `llvm.vp.*`: an operation on the lanes that a mask selects below a length. The others are poison.

use super::{Call, Spelt, demand};
use crate::graph::formula::Term;
use crate::graph::{Binary, Cast, Op, Predicate, Ternary, Type, Unary, ones, sign_bit};
use crate::text::instruction::cast_named;
use crate::text::intrinsics::{REDUCTIONS, has_edge, named};

const NEEDS: &str = "the operands of the plain operation, then a mask and an i32";

/// The lanes below `length`.
fn below(length: &Term, lanes: usize) -> Term {
    Term::indices(Type::I32.times(lanes)).compare(Predicate::ULT, &length.splat(lanes))
}

/// A length of more lanes than there are is not allowed.
fn within(length: &Term, lanes: usize, result: &Term) -> Term {
    length.test(Predicate::ULE, lanes as u128).select(result, &Term::poison(result.ty()))
}

pub fn spell(name: &str, call: &Call) -> Spelt {
    let ty = call.ty;
    if matches!(name, "select" | "merge") {
        demand(ty.is_vector(), NEEDS)?;
        let [mask, a, b, length] =
            call.take([ty.of(Type::I1), ty, ty, Type::I32], "a mask, two vectors, and an i32")?;
        let past = if name == "merge" { b.clone() } else { Term::poison(ty) };
        let merged = below(&length, ty.lanes()).select(&mask.select(&a, &b), &past);
        return Ok(Some(vec![within(&length, ty.lanes(), &merged)]));
    }
    let [operands @ .., mask, length] = &call.arguments[..] else { return Ok(None) };
    let is_predicated = mask.ty().is_vector() && mask.ty().lane() == Type::I1 && length.ty() == Type::I32;
    if !is_predicated {
        return Ok(None);
    }
    let lanes = mask.ty().lanes();
    let enabled = below(length, lanes).select(mask, &mask.like(0));
    if let Some(&(_, op)) = REDUCTIONS.iter().find(|each| Some(each.0) == name.strip_prefix("reduce.")) {
        return Ok(Some(vec![within(length, lanes, &reduce(op, operands, &enabled)?)]));
    }
    let plain = match call.site.predicate {
        Some(word) => Some(compare(name == "fcmp", word, operands)?),
        None => lanewise(name, ty, operands, &enabled)?,
    };
    let Some(plain) = plain else { return Ok(None) };
    demand(plain.ty().is_vector() && plain.ty().lanes() == lanes, NEEDS)?;
    Ok(Some(vec![enabled.select(&plain, &Term::poison(plain.ty()))]))
}

fn lanewise(name: &str, ty: Type, operands: &[Term], enabled: &Term) -> Result<Option<Term>, &'static str> {
    let alike = |is_float: bool, count: usize| {
        let fits = operands.len() >= count && operands[..count].iter().all(|operand| operand.ty() == ty);
        demand(fits && ty.is_float() == is_float && !ty.is_ptr() && enabled.ty() == ty.of(Type::I1), NEEDS)
    };
    Ok(Some(match operands {
        [a, b] if let Some(op) = named(&Binary::NAMES[..=Binary::CopySign as usize], name) => {
            alike(op.is_float(), 2)?;
            // A lane that is left out must not trap.
            let b = if op.can_trap() { enabled.select(b, &b.like(1)) } else { b.clone() };
            let a = if op.can_trap() && ty.bits() == 1 { enabled.select(a, &a.like(0)) } else { a.clone() };
            a.binary(op, &b)
        }
        // Here `trunc` is the cast, and the rounding has another name.
        [a] if let Some(Some(cast)) = cast_named(name) => {
            demand(converts(cast, a.ty(), ty), NEEDS)?;
            a.cast(cast, ty)
        }
        [a] if matches!(name, "lrint" | "llrint") => {
            demand(converts(Cast::FpToSi, a.ty(), ty), NEEDS)?;
            let integer = a.unary(Unary::RoundEven).cast(Cast::FpToSi, ty);
            Term::node(Op::Freeze, integer.ty(), &[&integer])
        }
        [a] if name == "roundtozero" => {
            alike(true, 1)?;
            a.unary(Unary::Trunc)
        }
        [a, rest @ ..] if let Some(op) = named(Unary::NAMES, name) => {
            alike(op.is_float(), 1)?;
            demand(
                rest.len() == usize::from(has_edge(op)) && (op != Unary::BSwap || ty.bits().is_multiple_of(16)),
                NEEDS,
            )?;
            a.unary(op)
        }
        [a, b, c] if let Some(op) = named(Ternary::NAMES, name) => {
            alike(matches!(op, Ternary::FMulAdd | Ternary::Fma), 3)?;
            Term::node(Op::Ternary(op), ty, &[a, b, c])
        }
        _ => return Ok(None),
    }))
}

fn compare(is_float: bool, word: &str, operands: &[Term]) -> Result<Term, &'static str> {
    let mut all = Predicate::INTEGER.into_iter().chain(Predicate::floats());
    let predicate =
        all.find(|each| each.is_float() == is_float && each.name() == word).ok_or("a predicate of its kind")?;
    let [a, b] = operands else { return Err(NEEDS) };
    demand(a.ty() == b.ty() && a.ty().is_float() == is_float, NEEDS)?;
    Ok(a.compare(predicate, b))
}

fn converts(cast: Cast, from: Type, to: Type) -> bool {
    match cast {
        Cast::Trunc => from.is_int() && to.is_int() && to.bits() < from.bits(),
        Cast::ZExt | Cast::SExt => from.is_int() && to.is_int() && to.bits() > from.bits(),
        Cast::FpTrunc => from.is_float() && to.is_float() && to.bits() < from.bits(),
        Cast::FpExt => from.is_float() && to.is_float() && to.bits() > from.bits(),
        Cast::FpToSi | Cast::FpToUi => from.is_float() && to.is_int(),
        Cast::SiToFp | Cast::UiToFp => from.is_int() && to.is_float(),
        Cast::PtrToInt => from.is_ptr() && to.is_int(),
        _ => from.is_int() && to.is_ptr(),
    }
}

/// A lane that is left out counts as one that changes nothing.
fn reduce(op: Binary, operands: &[Term], enabled: &Term) -> Result<Term, &'static str> {
    let [start, vector] = operands else { return Err(NEEDS) };
    let ty = vector.ty();
    let fits =
        start.ty() == ty.lane() && enabled.ty() == ty.of(Type::I1) && ty.is_float() == op.is_float() && !ty.is_ptr();
    demand(fits, NEEDS)?;
    let idle = match (op, ty.format()) {
        (Binary::Add | Binary::Xor | Binary::Or | Binary::UMax, _) => vector.like(0),
        (Binary::And | Binary::UMin, _) => vector.like(ones(ty.bits())),
        (Binary::SMin, _) => vector.like(ones(ty.bits() - 1)),
        (Binary::SMax, _) => vector.like(sign_bit(ty.bits())),
        (Binary::Mul, _) => vector.like(1),
        (Binary::FAdd, Some(format)) => vector.like(format.sign()),
        (Binary::FMul, Some(format)) => vector.like(format.nearest(1.0)),
        // For the others, taking the start value in again changes nothing.
        _ => start.splat(ty.lanes()),
    };
    let lanes = enabled.select(vector, &idle);
    Ok(match op {
        Binary::FAdd | Binary::FMul => Term::node(Op::Reduce(op), ty.lane(), &[start, &lanes]),
        _ => start.binary(op, &lanes.reduce(op)),
    })
}
