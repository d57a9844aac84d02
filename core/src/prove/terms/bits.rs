//! Terms as the bit vectors in which every meaning is written.

use super::{Kind, Operands, Term};
use crate::eval::exact::Bits;
use crate::graph::Type;

impl Bits for Term<'_> {
    fn width(self) -> u32 {
        self.terms.store.borrow().nodes[self.id as usize].width
    }

    fn constant(self, width: u32, bits: u128) -> Self {
        self.terms.constant(width, bits)
    }

    fn resize(self, width: u32, with_sign: bool) -> Self {
        if width == self.width() {
            return self;
        }
        let Some(added) = width.checked_sub(self.width()) else { return self.truncate(width) };
        let filler = self.truth(with_sign) & self.sign();
        self.terms.concat([self, filler.repeat(added)])
    }

    fn mul_high(self, other: Self, with_sign: bool) -> Self {
        let width = self.width();
        if 2 * width <= Type::MOST_BITS {
            return (self.resize(2 * width, with_sign) * other.resize(2 * width, with_sign)).extract(width, width);
        }
        let unsigned = self.terms.make(Kind::MulHigh, width, &[self, other]);
        if with_sign { unsigned - self.unsigned_excess(other) } else { unsigned }
    }

    fn quotient(self, divisor: Self) -> Self {
        match divisor.value().filter(|bits| bits.is_power_of_two()) {
            Some(power) => self.shift_right(self.like(power.ilog2().into()), false),
            None => divisor.is(0).choose(self.like(u128::MAX), self.narrow_division(Kind::Quotient, divisor)),
        }
    }

    fn remainder(self, divisor: Self) -> Self {
        match divisor.value().filter(|bits| bits.is_power_of_two()) {
            Some(power) => self & self.like(power - 1),
            None => self.narrow_division(Kind::Remainder, divisor),
        }
    }

    fn shift_left(self, count: Self) -> Self {
        match count.value() {
            Some(0) => self,
            Some(by) if by < self.width().into() => self.shift_left_by(by as u32),
            Some(_) => self.like(0),
            None => self.terms.make(Kind::ShiftLeft, self.width(), &[self, count]),
        }
    }

    fn shift_right(self, count: Self, with_sign: bool) -> Self {
        let width = self.width();
        match count.value() {
            Some(by) if by < width.into() => self.extract(by as u32, width - by as u32).resize(width, with_sign),
            Some(_) => (self.truth(with_sign) & self.sign()).repeat(width),
            None => self.terms.make(Kind::ShiftRight { with_sign }, width, &[self, count]),
        }
    }

    fn reverse(self) -> Self {
        self.terms.concat((0..self.width()).rev().map(|place| self.bit(place)))
    }

    fn count_ones(self) -> Self {
        let bits: Operands = (0..self.width()).map(|place| self.bit(place).resize(self.width(), false)).collect();
        Self::sum(&bits)
    }

    /// The highest bit that is set has the last word.
    fn leading_zeros(self) -> Self {
        let width = self.width();
        let number = |count: u32| self.constant(width.ilog2() + 1, count.into());
        let count = (0..width).fold(number(width), |count, at| self.bit(at).choose(number(width - 1 - at), count));
        count.resize(width, false)
    }

    fn equals(self, other: Self) -> Self {
        self.equality(other)
    }

    fn less(self, other: Self, with_sign: bool) -> Self {
        self.order(other, with_sign)
    }

    fn choose(self, if_set: Self, if_clear: Self) -> Self {
        self.choice(if_set, if_clear)
    }

    fn sign(self) -> Self {
        self.bit(self.width() - 1)
    }
}

impl Term<'_> {
    /// As a product, so that sums take it in. What is in pieces already stays so.
    fn shift_left_by(self, by: u32) -> Self {
        if matches!(self.kind(), Kind::Concat | Kind::Repeat | Kind::Not) {
            return self.terms.concat([self.constant(by, 0), self.extract(0, self.width() - by)]);
        }
        self * self.like(1 << by)
    }

    /// Without the bits that are zero in both operands.
    fn narrow_division(self, kind: Kind, divisor: Self) -> Self {
        let width = (self.width() - self.zeros_on_top().min(divisor.zeros_on_top())).max(1);
        let operands = [self, divisor].map(|operand| operand.extract(0, width));
        self.terms.make(kind, width, &operands).resize(self.width(), false)
    }
}
