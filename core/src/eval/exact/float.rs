//! Floating-point arithmetic on one lane.

use super::integer::accepts;
use super::{Arithmetic, Bits, Exact, Floats, Formula};
use crate::graph::{Binary, Cast, Flags, Format, Predicate, Ternary, Unary, sign_bit};

pub fn is_nan<B: Bits>(bits: B, format: Format) -> B {
    bits.like(format.infinity()).less(bits & !bits.like(format.sign()), false)
}

/// Bits that are read as a float.
#[derive(Clone, Copy)]
struct Float<B> {
    bits: B,
    format: Format,
}

impl<B: Bits> Float<B> {
    fn with(self, bits: B) -> Self {
        Self { bits, ..self }
    }

    fn sign_mask(self) -> B {
        self.bits.like(self.format.sign())
    }

    fn magnitude(self) -> B {
        self.bits & !self.sign_mask()
    }

    fn is_zero(self) -> B {
        self.magnitude().is(0)
    }

    fn is_infinite(self) -> B {
        self.magnitude().is(self.format.infinity())
    }

    fn is_nan(self) -> B {
        is_nan(self.bits, self.format)
    }

    fn signals(self) -> B {
        self.is_nan() & (self.bits & self.bits.like(self.format.quiet_bit())).is(0)
    }

    /// The order of numbers, in which -0 comes before +0. Negative ones count down, so their magnitude is inverted.
    fn precedes(self, other: Self) -> B {
        let key = |float: Self| float.bits.sign().choose(float.bits ^ !float.sign_mask(), float.bits);
        key(self).less(key(other), true)
    }

    fn compare(self, predicate: Predicate, other: Self) -> B {
        let both_zero = self.is_zero() & other.is_zero();
        let less = self.precedes(other) & !both_zero;
        let equal = self.bits.equals(other.bits) | both_zero;
        let if_ordered = accepts(predicate, [less, equal, !(less | equal)]);
        let if_unordered = self.bits.truth(predicate.accepts(None));
        (self.is_nan() | other.is_nan()).choose(if_unordered, if_ordered)
    }

    /// One quiet NaN stands for all that arithmetic may give.
    fn canonical(self) -> B {
        self.is_nan().choose(self.bits.like(self.format.quiet_nan()), self.bits)
    }

    /// As the result of arithmetic.
    fn computed(self) -> Exact<B> {
        Exact { any_nan: self.is_nan(), ..Exact::of(self.canonical()) }
    }

    /// Whether it is what `nnan` or `ninf` rules out.
    fn breaks(self, flags: Flags) -> B {
        let promised = Exact::of(self.bits).promising(flags, Flags::NNAN, || self.is_nan());
        promised.promising(flags, Flags::NINF, || self.is_infinite()).poison
    }
}

/// `format` is that of the operands.
pub fn compute<B: Floats>(formula: Formula, format: Format, operands: &[B]) -> Exact<B> {
    let Formula { op, flags, to, .. } = formula;
    let float = |index: usize| Float { bits: operands[index], format };
    let a = float(0);
    let mut result = match op {
        Arithmetic::Binary(Binary::Lesser) => return pick_if(Predicate::OLT, a, float(1)),
        Arithmetic::Binary(Binary::Greater) => return pick_if(Predicate::OGT, a, float(1)),
        Arithmetic::Binary(op) => binary(op, flags, a, float(1)),
        Arithmetic::Unary(Unary::FNeg) => Exact::of(a.bits ^ a.sign_mask()),
        Arithmetic::Unary(Unary::FAbs) => Exact::of(a.magnitude()),
        Arithmetic::Unary(Unary::Sqrt) => a.with(a.bits.square_root(format)).computed(),
        Arithmetic::Unary(how) => a.with(a.bits.round(how, format)).computed(),
        Arithmetic::Ternary(op) => multiply_add(op, a, operands[1], operands[2]),
        Arithmetic::Compare(predicate) => Exact::of(a.compare(predicate, float(1))),
        Arithmetic::Cast(Cast::FpTrunc | Cast::FpExt) if let Some(to) = to.format() => {
            Float { bits: a.bits.reformat(format, to), format: to }.computed()
        }
        Arithmetic::Cast(cast) => return to_integer(cast, a, to.bits()),
        Arithmetic::Keep => Exact::of(a.bits),
    };
    if flags == Flags::NONE {
        return result;
    }
    for index in 0..operands.len() {
        result = result.poison_if(float(index).breaks(flags));
    }
    let Some(format) = to.format() else { return result };
    let number = Float { bits: result.bits, format };
    if flags.has(Flags::NSZ) {
        result = with_free_sign_if_zero(result, number);
    }
    result.poison_if(number.breaks(flags))
}

/// `a` if the comparison holds, and else `b`.
fn pick_if<B: Bits>(predicate: Predicate, a: Float<B>, b: Float<B>) -> Exact<B> {
    Exact::of(a.compare(predicate, b).choose(a.bits, b.bits))
}

fn binary<B: Floats>(op: Binary, flags: Flags, a: Float<B>, b: Float<B>) -> Exact<B> {
    match op {
        Binary::CopySign => {
            let result = Exact::of(a.magnitude() | (b.bits & b.sign_mask()));
            if flags.has(Flags::NSZ) { with_free_sign_if_zero(result, b) } else { result }
        }
        Binary::MinNum | Binary::MaxNum | Binary::Minimum | Binary::Maximum => extreme(op, a, b),
        _ => {
            let result = a.with(a.bits.float_binary(op, b.bits, a.format)).computed();
            // The sign of a zero divisor is the sign of the infinity.
            if op == Binary::FDiv && flags.has(Flags::NSZ) { with_free_sign_if_zero(result, b) } else { result }
        }
    }
}

fn with_free_sign_if_zero<B: Bits>(result: Exact<B>, float: Float<B>) -> Exact<B> {
    Exact { free: result.free | float.is_zero().choose(float.sign_mask(), float.bits.like(0)), ..result }
}

fn extreme<B: Bits>(op: Binary, a: Float<B>, b: Float<B>) -> Exact<B> {
    let (least, greatest) = (a.precedes(b).choose(a.bits, b.bits), a.precedes(b).choose(b.bits, a.bits));
    let (wanted, rejected) =
        if matches!(op, Binary::MinNum | Binary::Minimum) { (least, greatest) } else { (greatest, least) };
    let nan = a.bits.like(a.format.quiet_nan());
    if matches!(op, Binary::Minimum | Binary::Maximum) {
        return a.with((a.is_nan() | b.is_nan()).choose(nan, wanted)).computed();
    }
    // A NaN is skipped, though one that signals may come through. Either of two zeros will do.
    let result = a.with(a.is_nan().choose(b.bits, b.is_nan().choose(a.bits, wanted))).computed();
    let other = (a.is_zero() & b.is_zero()).choose(rejected, result.bits);
    Exact { other: (a.signals() | b.signals()).choose(nan, other), ..result }
}

/// `fmuladd` may round the product too.
fn multiply_add<B: Floats>(op: Ternary, a: Float<B>, factor: B, addend: B) -> Exact<B> {
    let fused = a.with(a.bits.fused(factor, addend, a.format)).computed();
    if op == Ternary::Fma {
        return fused;
    }
    let product = a.bits.float_binary(Binary::FMul, factor, a.format);
    let stepwise = a.with(product.float_binary(Binary::FAdd, addend, a.format));
    Exact { other: stepwise.canonical(), ..fused }
}

fn to_integer<B: Floats>(cast: Cast, a: Float<B>, width: u32) -> Exact<B> {
    let with_sign = !matches!(cast, Cast::FpToUi | Cast::FpToUiSat);
    let half = sign_bit(width) as f64;
    let bounds = if with_sign { [-half, half] } else { [0.0, 2.0 * half] };
    let [least, limit] = bounds.map(|bound| a.with(a.bits.like(a.format.nearest(bound))));
    let whole = a.with(a.bits.round(Unary::Trunc, a.format));
    // A bound that is too large for the format is an infinity, which never fits.
    let fits = whole.compare(Predicate::OGE, least) & whole.compare(Predicate::OLT, limit) & !whole.is_infinite();
    let integer = whole.bits.to_integer(a.format, width, with_sign);
    if matches!(cast, Cast::FpToSiSat | Cast::FpToUiSat) {
        let greatest = if with_sign { integer.greatest() } else { integer.like(u128::MAX) };
        let nearest = a.bits.sign().choose(!greatest, greatest);
        return Exact::of(fits.choose(integer, a.is_nan().choose(integer.like(0), nearest)));
    }
    let result = Exact::of(fits.choose(integer, integer.like(sign_bit(width))));
    if cast == Cast::FpToSiOrLeast { result } else { result.poison_if(!fits) }
}
