//! What each operation computes, and when it is poison or undefined behaviour.
//!
//! Nothing here is approximate, and nothing depends on what a bit vector is. One lane's arithmetic is written over
//! [`Bits`], whole vectors over [`Lanes`], and what touches memory over [`Effects`].

mod bits;
mod effects;
mod float;
mod integer;
mod number;
mod passing;
mod simd;
#[cfg(test)]
mod tests;
mod transfer;
mod vector;

pub use bits::{Bits, Floats};
pub use effects::{Effects, Performed, Results};
pub use float::is_nan;
pub use integer::traps;
pub use number::Number;
pub use passing::{join, split};
pub use vector::{Lanes, Slice, Vector, apply, shuffle_bytes};

use crate::graph::{Binary, Cast, Flags, Predicate, Ternary, Type, Unary};

/// An operation on one lane of each operand. It is poison if any of them is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    Unary(Unary),
    Binary(Binary),
    Ternary(Ternary),
    Cast(Cast),
    /// Gives one bit.
    Compare(Predicate),
    /// Gives its operand, a float, under the fast-math flags.
    Keep,
}

impl Arithmetic {
    pub fn reads_floats(self) -> bool {
        match self {
            Arithmetic::Unary(op) => op.is_float(),
            Arithmetic::Binary(op) => op.is_float(),
            Arithmetic::Ternary(op) => matches!(op, Ternary::FMulAdd | Ternary::Fma),
            Arithmetic::Cast(cast) => {
                matches!(cast, Cast::FpTrunc | Cast::FpExt | Cast::FpToUi | Cast::FpToSi | Cast::FpToSiOrLeast)
                    || matches!(cast, Cast::FpToUiSat | Cast::FpToSiSat)
            }
            Arithmetic::Compare(predicate) => predicate.is_float(),
            Arithmetic::Keep => true,
        }
    }
}

/// An arithmetic operation with its flags, the type of a lane of its operands, and that of its result.
#[derive(Clone, Copy, Debug)]
pub struct Formula {
    pub op: Arithmetic,
    pub flags: Flags,
    pub from: Type,
    pub to: Type,
}

/// The results that the language allows, for operands that are not poison. `reassoc` and its kin allow yet others.
#[derive(Clone, Copy, Debug)]
pub struct Exact<B> {
    pub bits: B,
    /// A second result, or the same again.
    pub other: B,
    /// The bits that may be anything in either.
    pub free: B,
    /// One bit: it may be any NaN.
    pub any_nan: B,
    /// One bit.
    pub poison: B,
}

impl<B: Bits> Exact<B> {
    fn of(bits: B) -> Self {
        let no = bits.truth(false);
        Self { bits, other: bits, free: bits.like(0), any_nan: no, poison: no }
    }

    fn poison_if(self, condition: B) -> Self {
        Self { poison: self.poison | condition, ..self }
    }

    /// Poison if `flags` make this promise, and it is broken.
    fn promising(self, flags: Flags, promise: Flags, is_broken: impl FnOnce() -> B) -> Self {
        if flags.has(promise) { self.poison_if(is_broken()) } else { self }
    }
}

impl Formula {
    /// The same with `half` in place of an `i16` that holds one.
    pub fn with_halves(self) -> Self {
        match self.op {
            Arithmetic::Cast(Cast::FromHalf) => Self { op: Arithmetic::Cast(Cast::FpExt), from: Type::F16, ..self },
            Arithmetic::Cast(Cast::ToHalf) => Self { op: Arithmetic::Cast(Cast::FpTrunc), to: Type::F16, ..self },
            _ => self,
        }
    }

    /// Its flags allow another rounding than that of IEEE 754.
    pub fn is_loose(self) -> bool {
        use Binary::*;
        let rounds = matches!(
            self.op,
            Arithmetic::Binary(FAdd | FSub | FMul | FDiv | FRem)
                | Arithmetic::Unary(Unary::Sqrt)
                | Arithmetic::Ternary(Ternary::FMulAdd | Ternary::Fma)
        );
        rounds && self.flags & Flags::LOOSE != Flags::NONE
    }

    /// Whether the types suit the operation.
    pub fn is_typed(self) -> bool {
        let makes_float =
            matches!(self.op, Arithmetic::Cast(Cast::UiToFp | Cast::SiToFp | Cast::FpTrunc | Cast::FpExt));
        (self.from.is_float() || !self.op.reads_floats()) && (self.to.is_float() || !makes_float)
    }

    /// It must be typed, and [have its halves](Self::with_halves). An `anyext` gives zeros here: see [`Lanes::cast`].
    pub fn compute<B: Floats>(self, operands: &[B]) -> Exact<B> {
        let (Self { flags, to, .. }, a) = (self, operands[0]);
        if let Some(format) = self.from.format().filter(|_| self.op.reads_floats()) {
            return float::compute(self, format, operands);
        }
        match self.op {
            Arithmetic::Unary(op) => integer::unary(op, flags, a),
            Arithmetic::Binary(op) => integer::binary(op, flags, a, operands[1]),
            Arithmetic::Ternary(op) => Exact::of(integer::funnel(op, a, operands[1], operands[2])),
            Arithmetic::Compare(predicate) => integer::compare(predicate, flags, a, operands[1]),
            Arithmetic::Cast(cast @ (Cast::UiToFp | Cast::SiToFp)) if let Some(format) = to.format() => {
                let rounded = a.to_float(format, cast == Cast::SiToFp);
                Exact::of(rounded).promising(flags, Flags::NNEG, || a.sign())
            }
            Arithmetic::Cast(cast) => integer::resize(cast, flags, a, to.bits()),
            Arithmetic::Keep => Exact::of(a),
        }
    }
}
