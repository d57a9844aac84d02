//! Bit vectors that are plain numbers.
//!
//! Rust's floats round as IEEE 754 says on every platform. A float is computed as a double and rounded again, which for
//! all but a fused product of singles equals rounding once.

use super::{Bits, Floats};
use crate::graph::{Binary, Format, Unary, ones, signed};
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub bits: u128,
    width: u32,
}

impl Number {
    pub fn new(width: u32, bits: u128) -> Self {
        Self { bits: bits & ones(width), width }
    }

    pub fn is_set(self) -> bool {
        self.bits != 0
    }

    fn signed(self) -> i128 {
        signed(self.bits, self.width)
    }

    /// As a shift count.
    fn count(self) -> u32 {
        self.bits.min(u128::BITS.into()) as u32
    }

    fn nearest(number: f64, format: Format) -> Self {
        Self::new(format.bits(), format.nearest(number))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $on_bits:ident,)*) => {$(
        impl $operator for Number {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                self.like(self.bits.$on_bits(other.bits))
            }
        }
    )*};
}

operators! {
    Add add wrapping_add,
    Sub sub wrapping_sub,
    Mul mul wrapping_mul,
    BitAnd bitand bitand,
    BitOr bitor bitor,
    BitXor bitxor bitxor,
}

impl Neg for Number {
    type Output = Self;
    fn neg(self) -> Self {
        self.like(self.bits.wrapping_neg())
    }
}

impl Not for Number {
    type Output = Self;
    fn not(self) -> Self {
        self.like(!self.bits)
    }
}

impl Bits for Number {
    fn width(self) -> u32 {
        self.width
    }

    fn constant(self, width: u32, bits: u128) -> Self {
        Self::new(width, bits)
    }

    fn resize(self, width: u32, with_sign: bool) -> Self {
        Self::new(width, if with_sign { self.signed() as u128 } else { self.bits })
    }

    fn mul_high(self, other: Self, with_sign: bool) -> Self {
        let (low, high) = self.bits.carrying_mul(other.bits, 0);
        let unsigned = self.like(low.unbounded_shr(self.width) | high.unbounded_shl(u128::BITS - self.width));
        if with_sign { unsigned - self.unsigned_excess(other) } else { unsigned }
    }

    fn quotient(self, divisor: Self) -> Self {
        self.like(self.bits.checked_div(divisor.bits).unwrap_or(u128::MAX))
    }

    fn remainder(self, divisor: Self) -> Self {
        self.like(self.bits.checked_rem(divisor.bits).unwrap_or(self.bits))
    }

    fn shift_left(self, count: Self) -> Self {
        self.like(self.bits.unbounded_shl(count.count()))
    }

    fn shift_right(self, count: Self, with_sign: bool) -> Self {
        let by = count.count();
        self.like(if with_sign { self.signed().unbounded_shr(by) as u128 } else { self.bits.unbounded_shr(by) })
    }

    fn reverse(self) -> Self {
        self.like(self.bits.reverse_bits() >> (u128::BITS - self.width))
    }

    fn count_ones(self) -> Self {
        self.like(self.bits.count_ones().into())
    }

    fn leading_zeros(self) -> Self {
        self.like((self.bits.leading_zeros() - (u128::BITS - self.width)).into())
    }

    fn equals(self, other: Self) -> Self {
        self.truth(self.bits == other.bits)
    }

    fn less(self, other: Self, with_sign: bool) -> Self {
        self.truth(if with_sign { self.signed() < other.signed() } else { self.bits < other.bits })
    }

    fn choose(self, if_set: Self, if_clear: Self) -> Self {
        if self.is_set() { if_set } else { if_clear }
    }
}

impl Floats for Number {
    fn float_binary(self, op: Binary, other: Self, format: Format) -> Self {
        let (x, y) = (format.number(self.bits), format.number(other.bits));
        let number = match op {
            Binary::FAdd => x + y,
            Binary::FSub => x - y,
            Binary::FMul => x * y,
            Binary::FDiv => x / y,
            _ => x % y,
        };
        Self::nearest(number, format)
    }

    fn fused(self, factor: Self, addend: Self, format: Format) -> Self {
        let [x, y, z] = [self, factor, addend].map(|each| format.number(each.bits));
        let number = match format {
            Format::Single => (x as f32).mul_add(y as f32, z as f32).into(),
            Format::Half | Format::Double => x.mul_add(y, z),
        };
        Self::nearest(number, format)
    }

    fn square_root(self, format: Format) -> Self {
        Self::nearest(format.number(self.bits).sqrt(), format)
    }

    fn round(self, how: Unary, format: Format) -> Self {
        let number = format.number(self.bits);
        let whole = match how {
            Unary::Floor => number.floor(),
            Unary::Ceil => number.ceil(),
            Unary::Trunc => number.trunc(),
            Unary::Round => number.round(),
            _ => number.round_ties_even(),
        };
        Self::nearest(whole, format)
    }

    fn reformat(self, from: Format, to: Format) -> Self {
        Self::nearest(from.number(self.bits), to)
    }

    /// By way of a double, a long integer would be rounded twice. As a half, it is infinite anyway.
    fn to_float(self, format: Format, with_sign: bool) -> Self {
        let number = match (format, with_sign) {
            (Format::Single, true) => (self.signed() as f32).into(),
            (Format::Single, false) => (self.bits as f32).into(),
            (Format::Half | Format::Double, true) => self.signed() as f64,
            (Format::Half | Format::Double, false) => self.bits as f64,
        };
        Self::nearest(number, format)
    }

    fn to_integer(self, format: Format, width: u32, with_sign: bool) -> Self {
        let number = format.number(self.bits);
        Self::new(width, if with_sign { number as i128 as u128 } else { number as u128 })
    }
}
