//! Floating-point arithmetic on one lane.
//!
//! Rust's floats round as IEEE 754 says on every platform. Only the bits of a NaN vary, and those are never read. A
//! float is computed as a double and rounded again, which for these operations equals rounding once.

use super::{Cell, Meaning, State};
use crate::graph::{Binary, Cast, Flags, Format, Predicate, Ternary, Unary, ones, sign_bit, signed};

fn to_float(bits: u128, width: u32) -> f64 {
    if width == 32 { Format::Single.number(bits) } else { Format::Double.number(bits) }
}

fn from_float(number: f64, width: u32) -> u128 {
    if width == 32 { Format::Single.nearest(number) } else { Format::Double.nearest(number) }
}

fn quiet_bit(width: u32) -> u128 {
    1 << if width == 32 { 22 } else { 51 }
}

fn free_nan(width: u32) -> Cell {
    let bits = from_float(f64::INFINITY, width) | quiet_bit(width);
    Cell { bits, unknown: sign_bit(width) | (2 * quiet_bit(width) - 1), state: State::Nan }
}

/// It is certain which number the lane holds.
fn is_settled(cell: Cell) -> bool {
    cell.is_known() || cell.state == State::Nan
}

/// `bits`, as computed from the numbers in `sources`.
fn from_numbers(out: Cell, width: u32, sources: &[Cell]) -> Cell {
    if sources.iter().all(|&each| is_settled(each)) { out } else { out.blurred(width).tainted(width, sources) }
}

fn rounded(number: f64, width: u32) -> Cell {
    if number.is_nan() { free_nan(width) } else { Cell::known(from_float(number, width)) }
}

/// Sums and products of such numbers come out the same in any order, as long as they stay such numbers.
fn is_tame(number: f64) -> bool {
    number.abs() <= 4096.0 && (number * 16.0).fract() == 0.0
}

impl Meaning {
    /// Applies the fast-math flags to a result.
    pub(super) fn fast(&self, mut out: Cell, flags: Flags, width: u32, sources: &[Cell]) -> Cell {
        if flags == Flags::NONE {
            return out;
        }
        let mut numbers = sources.iter().copied().chain([out]).map(|cell| to_float(cell.bits, width));
        let broken =
            numbers.any(|x| (flags.has(Flags::NNAN) && x.is_nan()) || (flags.has(Flags::NINF) && x.is_infinite()));
        if flags.has(Flags::NSZ) && to_float(out.bits, width) == 0.0 {
            out.unknown |= sign_bit(width);
        }
        let promises = flags & (Flags::NNAN | Flags::NINF) != Flags::NONE;
        self.promised(out, width, broken, promises && !sources.iter().all(|&each| is_settled(each)))
    }

    /// As [`Self::fast`], for arithmetic that the flags allow to be rounded otherwise.
    fn loose(&self, out: Cell, flags: Flags, width: u32, sources: &[Cell]) -> Cell {
        let free = flags & (Flags::REASSOC | Flags::CONTRACT | Flags::ARCP | Flags::AFN) != Flags::NONE
            && !sources.iter().chain([&out]).all(|cell| is_tame(to_float(cell.bits, width)));
        self.fast(if free { out.blurred(width) } else { out }, flags, width, sources)
    }

    pub(super) fn float(&self, op: Binary, flags: Flags, width: u32, a: Cell, b: Cell) -> Cell {
        use Binary::*;
        let (x, y, sign) = (to_float(a.bits, width), to_float(b.bits, width), sign_bit(width));
        let number = match op {
            FAdd => x + y,
            FSub => x - y,
            FMul => x * y,
            FDiv => x / y,
            FRem => x % y,
            CopySign => {
                let mix = |magnitude: u128, other: u128| magnitude & !sign | other & sign;
                let out = Cell { bits: mix(a.bits, b.bits), unknown: mix(a.unknown, b.unknown), state: State::Plain };
                return self.fast(out.tainted(width, &[a, b]), flags, width, &[a, b]);
            }
            Lesser => return from_numbers(if x < y { a } else { b }, width, &[a, b]),
            Greater => return from_numbers(if x > y { a } else { b }, width, &[a, b]),
            _ => return self.fast(from_numbers(extreme(op, width, a, b), width, &[a, b]), flags, width, &[a, b]),
        };
        let mut out = from_numbers(rounded(number, width), width, &[a, b]);
        if op == FDiv && y == 0.0 && flags.has(Flags::NSZ) {
            out.unknown |= sign;
        }
        self.loose(out, flags, width, &[a, b])
    }

    pub(super) fn float_unary(&self, op: Unary, flags: Flags, width: u32, a: Cell) -> Cell {
        let sign = sign_bit(width);
        match op {
            Unary::FNeg => self.fast(Cell { bits: a.bits ^ sign, ..a }, flags, width, &[a]),
            Unary::FAbs => {
                let out = Cell { bits: a.bits & !sign, unknown: a.unknown & !sign, ..a };
                self.fast(out.tainted(width, &[]), flags, width, &[a])
            }
            _ => {
                let out = from_numbers(rounded(to_float(a.bits, width).sqrt(), width), width, &[a]);
                self.loose(out, flags, width, &[a])
            }
        }
    }

    pub(super) fn multiply_add(&self, op: Ternary, flags: Flags, width: u32, sources: [Cell; 3]) -> Cell {
        let [x, y, z] = sources.map(|cell| to_float(cell.bits, width));
        let (fused, stepwise) = match width {
            32 => (f64::from((x as f32).mul_add(y as f32, z as f32)), f64::from(x as f32 * y as f32 + z as f32)),
            _ => (x.mul_add(y, z), x * y + z),
        };
        let out = from_numbers(rounded(fused, width), width, &sources);
        let either = op == Ternary::FMulAdd && rounded(fused, width) != rounded(stepwise, width);
        self.loose(if either { out.blurred(width) } else { out }, flags, width, &sources)
    }

    pub(super) fn float_compare(&self, predicate: Predicate, flags: Flags, width: u32, a: Cell, b: Cell) -> Cell {
        let order = to_float(a.bits, width).partial_cmp(&to_float(b.bits, width));
        let out = from_numbers(Cell::known(predicate.accepts(order).into()), 1, &[a, b]);
        let promise = self.fast(Cell::known(from_float(1.0, width)), flags, width, &[a, b]);
        if promise.is_known() { out } else { out.blurred(1).tainted(1, &[promise]) }
    }

    pub(super) fn convert(&self, cast: Cast, flags: Flags, from: u32, to: u32, a: Cell) -> Cell {
        if let Cast::UiToFp | Cast::SiToFp = cast {
            let number = signed(a.bits, from);
            let bits = match (cast, to) {
                (Cast::UiToFp, 32) => (a.bits as f32).to_bits().into(),
                (Cast::UiToFp, _) => (a.bits as f64).to_bits().into(),
                (_, 32) => (number as f32).to_bits().into(),
                _ => (number as f64).to_bits().into(),
            };
            let promise = flags.has(Flags::NNEG);
            return self.promised(Cell::derived(bits, to, &[a]), to, promise && number < 0, promise && !a.is_known());
        }
        let number = to_float(a.bits, from);
        if let Cast::FpTrunc | Cast::FpExt = cast {
            return self.fast(from_numbers(rounded(number, to), to, &[a]), flags, to, &[]);
        }
        let (whole, limit) = (number.trunc(), sign_bit(to) as f64);
        let (bits, fits) = match cast {
            Cast::FpToUi => (whole as u128, (0.0..2.0 * limit).contains(&whole)),
            _ => (whole as i128 as u128 & ones(to), (-limit..limit).contains(&whole)),
        };
        let out = from_numbers(Cell::known(if fits { bits } else { sign_bit(to) }), to, &[a]);
        if cast == Cast::FpToSiOrLeast { out } else { self.promised(out, to, !fits, !is_settled(a)) }
    }
}

/// `minnum`, `maxnum`, `minimum` or `maximum`.
fn extreme(op: Binary, width: u32, a: Cell, b: Cell) -> Cell {
    let (x, y) = (to_float(a.bits, width), to_float(b.bits, width));
    let skips_nan = matches!(op, Binary::MinNum | Binary::MaxNum);
    let least = matches!(op, Binary::MinNum | Binary::Minimum);
    let mut out = match (x.is_nan(), y.is_nan()) {
        (true, false) if skips_nan => b,
        (false, true) if skips_nan => a,
        (false, false) if x.total_cmp(&y).is_lt() == least => a,
        (false, false) => b,
        _ => return free_nan(width),
    };
    // A computed NaN may signal too, since an operation may pass its operand on unchanged.
    let signals = |cell: Cell, number: f64| number.is_nan() && cell.bits & !cell.unknown & quiet_bit(width) == 0;
    if signals(a, x) || signals(b, y) {
        out = out.blurred(width);
    } else if skips_nan && x == y {
        out.unknown |= a.bits ^ b.bits;
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nan_that_was_added_to_may_still_signal() {
        let meaning = Meaning { ir: true, seed: 0 };
        let apply = |op, a, b: u128| meaning.float(op, Flags::NONE, 32, a, Cell::known(b));
        let (signalling, quiet, one) = (Cell::known(0x7f80_0005), Cell::known(0x7fc0_0005), 0x3f80_0000);
        assert_eq!(apply(Binary::MinNum, quiet, one), Cell::known(one));
        assert!(!apply(Binary::MinNum, apply(Binary::FAdd, signalling, sign_bit(32)), one).is_known());
    }
}
