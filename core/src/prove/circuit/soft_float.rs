//! The arithmetic of IEEE 754 in operations on integers, so that it can become gates.

use crate::eval::exact::{Bits, is_nan};
use crate::graph::{Binary, Format, Unary};
use crate::prove::terms::FloatOp;

/// The width of exponents, which are signed. Those of products and quotients of doubles fit.
const EXPONENT: u32 = 14;
/// An exponent below all others, which zero has where exponents are compared.
const LEAST_EXPONENT: i32 = -4000;

/// The number `significand * 2^exponent`, with its sign. A lowest bit that stands for lost ones is called sticky.
#[derive(Clone, Copy)]
struct Real<B> {
    sign: B,
    exponent: B,
    significand: B,
}

#[derive(Clone, Copy)]
struct Float<B> {
    bits: B,
    format: Format,
    real: Real<B>,
    is_zero: B,
    is_infinite: B,
    is_nan: B,
}

/// As [`FloatOp::apply`].
pub fn expand<B: Bits>(op: FloatOp, width: u32, operands: &[B]) -> B {
    let float = |index: usize, format| Float::new(operands[index], format);
    match op {
        FloatOp::Binary(Binary::FAdd, format) => add(float(0, format), float(1, format)),
        FloatOp::Binary(Binary::FMul, format) => multiply(float(0, format), float(1, format)),
        FloatOp::Binary(Binary::FDiv, format) => divide(float(0, format), float(1, format)),
        FloatOp::Binary(Binary::FRem, format) => remainder(float(0, format), float(1, format)),
        FloatOp::Binary(op, _) => unreachable!("{op:?} is made of other terms"),
        FloatOp::Fused(format) => fused(float(0, format), float(1, format), float(2, format)),
        FloatOp::SquareRoot(format) => square_root(float(0, format)),
        FloatOp::Round(how, format) => round(how, float(0, format)),
        FloatOp::Reformat(from, to) => {
            let a = float(0, from);
            special(a.is_nan, a.is_infinite, a.real.sign, a.real.nearest(to), to)
        }
        FloatOp::FromInteger { format, with_sign } => from_integer(operands[0], with_sign).nearest(format),
        FloatOp::ToInteger { format, .. } => to_integer(float(0, format).real, width),
    }
}

fn field<B: Bits>(word: B, start: u32, width: u32) -> B {
    word.shift_right(word.like(start.into()), false).resize(width, false)
}

/// `word`, with so many zeros below it, in `width` bits.
fn raised<B: Bits>(word: B, zeros: u32, width: u32) -> B {
    let wide = word.resize(width, false);
    wide.shift_left(wide.like(zeros.into()))
}

fn plus<B: Bits>(exponent: B, number: i32) -> B {
    exponent + exponent.like(number as u128)
}

/// The lowest bit of the result is sticky. `count` is not negative.
fn shift_right_sticky<B: Bits>(word: B, count: B) -> B {
    let width = word.width();
    let count = count.min(count.like(width.into()), false).resize(width, false);
    let lost = word & !word.like(u128::MAX).shift_left(count);
    word.shift_right(count, false) | (!lost.is(0)).resize(width, false)
}

/// A NaN, else an infinity with this sign, else `finite`.
fn special<B: Bits>(is_nan: B, is_infinite: B, sign: B, finite: B, format: Format) -> B {
    let infinity = finite.like(format.infinity()) | raised(sign, format.bits() - 1, format.bits());
    is_nan.choose(finite.like(format.quiet_nan()), is_infinite.choose(infinity, finite))
}

impl<B: Bits> Float<B> {
    fn new(bits: B, format: Format) -> Self {
        let fraction_bits = format.fraction_bits();
        let biased = field(bits, fraction_bits, format.bits() - 1 - fraction_bits).resize(EXPONENT, false);
        let is_normal = !biased.is(0);
        let fraction = bits.resize(fraction_bits, false).resize(fraction_bits + 1, false);
        let real = Real {
            sign: bits.sign(),
            exponent: plus(is_normal.choose(biased, biased.like(1)), -((format.bias() + fraction_bits) as i32)),
            significand: fraction | raised(is_normal, fraction_bits, fraction_bits + 1),
        };
        let magnitude = bits.resize(format.bits() - 1, false);
        let (is_zero, is_infinite) = (magnitude.is(0), magnitude.is(format.infinity()));
        Self { bits, format, real, is_zero, is_infinite, is_nan: is_nan(bits, format) }
    }
}

impl<B: Bits> Real<B> {
    fn width(self) -> u32 {
        self.significand.width()
    }

    /// The same number with so many more bits below, in `width` bits.
    fn raised(self, zeros: u32, width: u32) -> Self {
        let significand = raised(self.significand, zeros, width);
        Self { significand, exponent: plus(self.exponent, -(zeros as i32)), ..self }
    }

    /// The same number with its top bit set, unless it is zero.
    fn normal(self) -> Self {
        let (width, mut significand, mut count) = (self.width(), self.significand, self.exponent.like(0));
        for stage in (0..width.next_power_of_two().ilog2()).rev() {
            let has_room = field(significand, width - (1 << stage), 1 << stage).is(0);
            significand = has_room.choose(raised(significand, 1 << stage, width), significand);
            count = count | raised(has_room, stage, EXPONENT);
        }
        Self { significand, exponent: self.exponent - count, ..self }
    }

    /// As [`Self::normal`], with an exponent by which zero is smaller than any other number.
    fn comparable(self) -> Self {
        let normal = self.normal();
        let least = self.exponent.like(LEAST_EXPONENT as u128);
        Self { exponent: self.significand.is(0).choose(least, normal.exponent), ..normal }
    }

    /// The bits of the nearest float, with ties to even.
    fn nearest(self, format: Format) -> B {
        let (precision, bits) = (format.fraction_bits() + 1, format.bits());
        // The bits that are kept, one that is worth half of the last, and a sticky one.
        let kept = precision + 2;
        let missing = (kept + 1).saturating_sub(self.width());
        let normal = self.normal().raised(missing, self.width() + missing);
        let extra = normal.width() - kept;
        let is_inexact = !normal.significand.resize(extra, false).is(0);
        let short = field(normal.significand, extra, kept) | is_inexact.resize(kept, false);

        // One less than the biased exponent, since the leading one of the significand is added to it.
        let below = plus(normal.exponent, (normal.width() + format.bias()) as i32 - 2);
        let is_tiny = below.sign();
        let short = is_tiny.choose(shift_right_sticky(short, -below), short);
        let goes_up = field(short, 1, 1) & (field(short, 0, 1) | field(short, 2, 1));
        let high = raised(is_tiny.choose(below.like(0), below), format.fraction_bits(), bits);
        let magnitude = high + field(short, 2, precision).resize(bits, false) + goes_up.resize(bits, false);

        let is_huge = below.like((2 * format.bias() - 1).into()).less(below, true);
        let magnitude = is_huge.choose(magnitude.like(format.infinity()), magnitude);
        let magnitude = self.significand.is(0).choose(magnitude.like(0), magnitude);
        magnitude.resize(bits - 1, false).resize(bits, false) | raised(self.sign, bits - 1, bits)
    }

    /// The two have one width, and the one with the greater exponent is the greater in magnitude.
    fn plus(self, other: Self) -> Self {
        let is_smaller = self.exponent.less(other.exponent, true)
            | (self.exponent.equals(other.exponent) & self.significand.less(other.significand, false));
        let pick = |a: Self, b: Self| Self {
            sign: is_smaller.choose(a.sign, b.sign),
            exponent: is_smaller.choose(a.exponent, b.exponent),
            significand: is_smaller.choose(a.significand, b.significand),
        };
        // A bit for the carry, and three below that keep the rounding right.
        let [large, small] = [pick(other, self), pick(self, other)].map(|real| real.raised(3, self.width() + 4));
        let aligned = shift_right_sticky(small.significand, large.exponent - small.exponent);
        let significand = (self.sign ^ other.sign).choose(large.significand - aligned, large.significand + aligned);
        Self { sign: significand.is(0).choose(self.sign & other.sign, large.sign), significand, ..large }
    }

    fn times(self, other: Self) -> Self {
        let [a, b] = [self, other].map(|real| real.significand.resize(2 * self.width(), false));
        Self { sign: self.sign ^ other.sign, exponent: self.exponent + other.exponent, significand: a * b }
    }
}

fn add<B: Bits>(a: Float<B>, b: Float<B>) -> B {
    let is_nan = a.is_nan | b.is_nan | (a.is_infinite & b.is_infinite & (a.real.sign ^ b.real.sign));
    let sign = a.is_infinite.choose(a.real.sign, b.real.sign);
    special(is_nan, a.is_infinite | b.is_infinite, sign, a.real.plus(b.real).nearest(a.format), a.format)
}

fn product_is_nan<B: Bits>(a: Float<B>, b: Float<B>) -> B {
    a.is_nan | b.is_nan | (a.is_infinite & b.is_zero) | (a.is_zero & b.is_infinite)
}

fn multiply<B: Bits>(a: Float<B>, b: Float<B>) -> B {
    let product = a.real.times(b.real);
    special(product_is_nan(a, b), a.is_infinite | b.is_infinite, product.sign, product.nearest(a.format), a.format)
}

fn fused<B: Bits>(a: Float<B>, b: Float<B>, c: Float<B>) -> B {
    let product = a.real.times(b.real);
    let sum = product.comparable().plus(c.real.raised(0, product.width()).comparable());
    let is_infinite = a.is_infinite | b.is_infinite;
    let is_nan = product_is_nan(a, b) | c.is_nan | (is_infinite & c.is_infinite & (product.sign ^ c.real.sign));
    let sign = is_infinite.choose(product.sign, c.real.sign);
    special(is_nan, is_infinite | c.is_infinite, sign, sum.nearest(a.format), a.format)
}

/// Long division, to three more bits than are kept.
fn divide<B: Bits>(a: Float<B>, b: Float<B>) -> B {
    let (x, y) = (a.real.normal(), b.real.normal());
    let digits = x.width() + 3;
    let [mut rest, divisor] = [x, y].map(|real| real.significand.resize(x.width() + 1, false));
    let mut quotient = rest.constant(digits + 1, 0);
    for place in (1..=digits).rev() {
        let fits = !rest.less(divisor, false);
        quotient = quotient | raised(fits, place, digits + 1);
        rest = raised(fits.choose(rest - divisor, rest), 1, rest.width());
    }
    let significand = b.is_infinite.choose(quotient.like(0), quotient | (!rest.is(0)).resize(digits + 1, false));
    let real = Real { sign: x.sign ^ y.sign, exponent: plus(x.exponent - y.exponent, -(digits as i32)), significand };
    let is_nan = a.is_nan | b.is_nan | (a.is_zero & b.is_zero) | (a.is_infinite & b.is_infinite);
    special(is_nan, a.is_infinite | b.is_zero, real.sign, real.nearest(a.format), a.format)
}

/// `x * 2^distance` modulo `y`, where the power comes from squaring. It is exact.
fn remainder<B: Bits>(a: Float<B>, b: Float<B>) -> B {
    let (x, y) = (a.real.normal(), b.real.normal());
    let wide = |word: B| word.resize(2 * x.width() + 1, false);
    let reduce = |word: B| wide(word.remainder(wide(y.significand)).resize(x.width(), false));
    let distance = x.exponent - y.exponent;
    let mut power = wide(x.significand).like(1);
    for place in (0..=a.format.bits() - x.width()).rev() {
        let square = power * power;
        power = reduce(field(distance, place, 1).choose(square + square, square));
    }
    let significand = reduce(power * wide(x.significand)).resize(x.width(), false);
    let rest = Real { sign: x.sign, exponent: y.exponent, significand }.nearest(a.format);
    let stays = distance.sign() | b.is_infinite | a.is_zero;
    let is_nan = a.is_nan | b.is_nan | a.is_infinite | b.is_zero;
    is_nan.choose(rest.like(a.format.quiet_nan()), stays.choose(a.bits, rest))
}

/// Digit by digit: with each two bits of the radicand, the root gains a one if `4 * root + 1` is still left.
fn square_root<B: Bits>(a: Float<B>) -> B {
    let normal = a.real.normal();
    let digits = normal.width() + 2;
    let low = normal.raised(2 * digits - normal.width() - 1, 2 * digits);
    let is_odd = field(low.exponent, 0, 1);
    let radicand = is_odd.choose(raised(low.significand, 1, 2 * digits), low.significand);
    let width = digits + 3;
    let (mut root, mut rest) = (radicand.constant(width, 0), radicand.constant(width, 0));
    for place in (0..digits).rev() {
        rest = raised(rest, 2, width) | field(radicand, 2 * place, 2).resize(width, false);
        let trial = raised(root, 2, width) | root.like(1);
        let fits = !rest.less(trial, false);
        rest = fits.choose(rest - trial, rest);
        root = raised(root, 1, width) | fits.resize(width, false);
    }
    let exponent = plus(low.exponent.shift_right(low.exponent.like(1), true), -1);
    let significand = raised(root, 1, digits + 1) | (!rest.is(0)).resize(digits + 1, false);
    let finite = Real { sign: normal.sign, exponent, significand }.nearest(a.format);
    special(a.is_nan | (normal.sign & !a.is_zero), a.is_infinite, normal.sign, finite, a.format)
}

fn round<B: Bits>(how: Unary, a: Float<B>) -> B {
    let Real { sign, exponent, significand } = a.real;
    let shifted = shift_right_sticky(raised(significand, 2, a.real.width() + 2), -exponent);
    let [is_past_half, has_half, is_odd] = [0, 1, 2].map(|place| field(shifted, place, 1));
    let goes_up = match how {
        Unary::Floor => sign & (has_half | is_past_half),
        Unary::Ceil => !sign & (has_half | is_past_half),
        Unary::Trunc => sign.truth(false),
        Unary::Round => has_half,
        _ => has_half & (is_past_half | is_odd),
    };
    let whole = field(shifted, 2, a.real.width()) + goes_up.resize(a.real.width(), false);
    let rounded = Real { sign, exponent: exponent.like(0), significand: whole }.nearest(a.format);
    a.is_nan.choose(a.bits.like(a.format.quiet_nan()), exponent.sign().choose(rounded, a.bits))
}

fn from_integer<B: Bits>(integer: B, with_sign: bool) -> Real<B> {
    let sign = integer.truth(with_sign) & integer.sign();
    Real { sign, exponent: integer.constant(EXPONENT, 0), significand: sign.choose(-integer, integer) }
}

fn to_integer<B: Bits>(real: Real<B>, width: u32) -> B {
    let wide = width.max(real.width()).max(EXPONENT);
    let (significand, exponent) = (real.significand.resize(wide, false), real.exponent);
    let down = significand.shift_right((-exponent).resize(wide, false), false);
    let up = significand.shift_left(exponent.resize(wide, false));
    let magnitude = exponent.sign().choose(down, up).resize(width, false);
    real.sign.choose(-magnitude, magnitude)
}
