//! The operations on bit vectors in which every meaning is written.

use crate::graph::{Binary, Format, Unary, ones};
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

/// From 1 to 128 bits. Arithmetic wraps, two operands have one width, and a truth is a vector of one bit.
pub trait Bits:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    fn width(self) -> u32;
    /// A constant, cut to this width. `self` only says where constants come from.
    fn constant(self, width: u32, bits: u128) -> Self;
    /// Cut short, or extended with zeros or with the sign.
    fn resize(self, width: u32, with_sign: bool) -> Self;

    /// The high half of the product.
    fn mul_high(self, other: Self, with_sign: bool) -> Self;
    /// Unsigned. A divisor of zero gives all ones.
    fn quotient(self, divisor: Self) -> Self;
    /// Unsigned. A divisor of zero leaves `self`.
    fn remainder(self, divisor: Self) -> Self;
    /// A count of the width or more gives zero.
    fn shift_left(self, count: Self) -> Self;
    /// A count of the width or more leaves only what is shifted in.
    fn shift_right(self, count: Self, with_sign: bool) -> Self;
    fn reverse(self) -> Self;
    fn count_ones(self) -> Self;
    fn leading_zeros(self) -> Self;

    fn equals(self, other: Self) -> Self;
    fn less(self, other: Self, with_sign: bool) -> Self;
    /// `self` is a truth.
    fn choose(self, if_set: Self, if_clear: Self) -> Self;

    /// A constant of the same width.
    fn like(self, bits: u128) -> Self {
        self.constant(self.width(), bits)
    }

    fn truth(self, holds: bool) -> Self {
        self.constant(1, holds.into())
    }

    fn is(self, bits: u128) -> Self {
        self.equals(self.like(bits))
    }

    /// The top bit.
    fn sign(self) -> Self {
        self.less(self.like(0), true)
    }

    fn min(self, other: Self, with_sign: bool) -> Self {
        self.less(other, with_sign).choose(self, other)
    }

    fn max(self, other: Self, with_sign: bool) -> Self {
        self.less(other, with_sign).choose(other, self)
    }

    /// The least signed value stays as it is, which is right if that is read as unsigned.
    fn magnitude(self) -> Self {
        self.sign().choose(-self, self)
    }

    /// What the high half of an unsigned product exceeds that of the signed one by. Read as unsigned, a negative
    /// factor is too large by 2^width, which adds the other factor.
    fn unsigned_excess(self, other: Self) -> Self {
        let zero = self.like(0);
        self.sign().choose(other, zero) + other.sign().choose(self, zero)
    }

    /// The greatest signed value of this width.
    fn greatest(self) -> Self {
        self.like(ones(self.width() - 1))
    }
}

/// The operations of IEEE 754 that round, by default to nearest with ties to even. Where the result is a NaN, it may be any.
pub trait Floats: Bits {
    /// `fadd`, `fsub`, `fmul`, `fdiv` or `frem`.
    fn float_binary(self, op: Binary, other: Self, format: Format) -> Self;
    /// `self * factor + addend`, rounded once.
    fn fused(self, factor: Self, addend: Self, format: Format) -> Self;
    fn square_root(self, format: Format) -> Self;
    /// To a whole number, in the way that one of the rounding operations says.
    fn round(self, how: Unary, format: Format) -> Self;
    fn reformat(self, from: Format, to: Format) -> Self;
    /// From an integer.
    fn to_float(self, format: Format, with_sign: bool) -> Self;
    /// From a whole number. If it does not fit, the result may be anything.
    fn to_integer(self, format: Format, width: u32, with_sign: bool) -> Self;
}
