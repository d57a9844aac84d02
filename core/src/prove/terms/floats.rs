//! Rounded arithmetic on terms. An operation stays one term until a proof has to look inside it.
//!
//! Signs and NaNs are settled outside that term where they can be, so that `-a * b` and `a * -b` share it.

use super::{Kind, Term};
use crate::eval::exact::{Bits, Floats, is_nan};
use crate::graph::{Binary, Format, Unary};

/// One of the methods of [`Floats`], with the format of its float operands, or else of its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatOp {
    Binary(Binary, Format),
    Fused(Format),
    SquareRoot(Format),
    Round(Unary, Format),
    Reformat(Format, Format),
    FromInteger { format: Format, with_sign: bool },
    ToInteger { format: Format, with_sign: bool },
}

impl FloatOp {
    pub(super) fn commutes(self) -> bool {
        matches!(self, FloatOp::Binary(Binary::FAdd | Binary::FMul, _) | FloatOp::Fused(_))
    }

    /// Its result, in which every NaN is the same one.
    pub fn apply<B: Floats>(self, width: u32, operands: &[B]) -> B {
        let a = operands[0];
        let (result, format) = match self {
            FloatOp::Binary(op, format) => (a.float_binary(op, operands[1], format), format),
            FloatOp::Fused(format) => (a.fused(operands[1], operands[2], format), format),
            FloatOp::SquareRoot(format) => (a.square_root(format), format),
            FloatOp::Round(how, format) => (a.round(how, format), format),
            FloatOp::Reformat(from, to) => (a.reformat(from, to), to),
            FloatOp::FromInteger { format, with_sign } => return a.to_float(format, with_sign),
            FloatOp::ToInteger { format, with_sign } => return a.to_integer(format, width, with_sign),
        };
        is_nan(result, format).choose(result.like(format.quiet_nan()), result)
    }
}

impl<'a> Term<'a> {
    fn with_sign(self, sign: Self) -> Self {
        self.terms.concat([self.extract(0, self.width() - 1), sign])
    }

    fn absolute(self) -> Self {
        self.with_sign(self.truth(false))
    }

    /// An operation from floats to a float, which is a NaN if one of them is.
    fn rounded(op: FloatOp, [from, to]: [Format; 2], operands: &[Self]) -> Self {
        let terms = operands[0].terms;
        let has_nan = terms.any(operands.iter().map(|&operand| is_nan(operand, from)));
        has_nan.choose(terms.constant(to.bits(), to.quiet_nan()), terms.make(Kind::Float(op), to.bits(), operands))
    }
}

impl Floats for Term<'_> {
    fn float_binary(self, op: Binary, other: Self, format: Format) -> Self {
        let rounded = |op, a, b| Self::rounded(FloatOp::Binary(op, format), [format; 2], &[a, b]);
        let of_magnitudes = || rounded(op, self.absolute(), other.absolute());
        match op {
            Binary::FAdd => rounded(op, self, other),
            Binary::FSub => rounded(Binary::FAdd, self, other.with_sign(!other.sign())),
            Binary::FRem => of_magnitudes().with_sign(self.sign()),
            _ => of_magnitudes().with_sign(self.sign() ^ other.sign()),
        }
    }

    /// The older factor takes the sign of the product.
    fn fused(self, factor: Self, addend: Self, format: Format) -> Self {
        let (a, b) = (self.absolute(), factor.absolute());
        let (first, second) = (Ord::min(a, b), Ord::max(a, b));
        let operands = [first.with_sign(self.sign() ^ factor.sign()), second, addend];
        Self::rounded(FloatOp::Fused(format), [format; 2], &operands)
    }

    fn square_root(self, format: Format) -> Self {
        Self::rounded(FloatOp::SquareRoot(format), [format; 2], &[self])
    }

    fn round(self, how: Unary, format: Format) -> Self {
        let how = if matches!(how, Unary::Rint | Unary::NearbyInt) { Unary::RoundEven } else { how };
        Self::rounded(FloatOp::Round(how, format), [format; 2], &[self])
    }

    fn reformat(self, from: Format, to: Format) -> Self {
        Self::rounded(FloatOp::Reformat(from, to), [from, to], &[self.absolute()]).with_sign(self.sign())
    }

    fn to_float(self, format: Format, with_sign: bool) -> Self {
        self.terms.make(Kind::Float(FloatOp::FromInteger { format, with_sign }), format.bits(), &[self])
    }

    fn to_integer(self, format: Format, width: u32, with_sign: bool) -> Self {
        self.terms.make(Kind::Float(FloatOp::ToInteger { format, with_sign }), width, &[self])
    }
}
