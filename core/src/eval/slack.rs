//! The interpreter's lanes: the exact meaning on concrete bits, and on top of it the mask of bits that are uncertain.

use super::exact::{Arithmetic, Exact, Formula, Lanes, Number};
use super::{Cell, State};
use crate::graph::{Binary, Cast, Flags, Format, Math, Unary, mix, ones, sign_bit, signed, stable_hash};

/// The settings under which operations are evaluated.
#[derive(Clone, Copy, Debug)]
pub struct Meaning {
    /// In IR, poison is a state of a whole lane. From the DAG on, it is merely undefined bits.
    pub ir: bool,
    /// Decides the junk in undefined bits. Zero, which is for folding constants, makes them zero.
    pub seed: u64,
}

impl Lanes for Meaning {
    type Lane = Cell;

    fn number(&self, _: u32, bits: u128) -> Cell {
        Cell::known(bits)
    }

    fn undefined(&self, width: u32, salt: usize) -> Cell {
        let word = |half: u64| u128::from(mix(self.seed.wrapping_mul(4 * salt as u64 + half)));
        Cell::known((word(1) << 64 | word(3)) & ones(width)).blurred(width)
    }

    fn poison(&self, width: u32, salt: usize) -> Cell {
        Cell { state: if self.ir { State::Poison } else { State::Plain }, ..self.undefined(width, salt) }
    }

    fn as_number(&self, lane: Cell) -> Option<u128> {
        lane.is_known().then_some(lane.bits)
    }

    fn compute(&self, formula: Formula, operands: &[Cell]) -> Cell {
        let formula = formula.with_halves();
        let exact = on(formula, operands, |cell| cell.bits);
        let (out, is_risky) = if formula.op.reads_floats() {
            (float(formula, exact, operands), float_is_risky(formula, operands))
        } else {
            (integer(formula, exact.bits.bits, operands), integer_is_risky(formula, operands))
        };
        let blurred = out.blurred(formula.to.bits());
        match (exact.poison.is_set(), is_risky) {
            (false, false) => out,
            _ if !self.ir => blurred,
            (_, true) => Cell { state: blurred.state.max(State::MaybePoison), ..blurred },
            (true, false) => Cell { state: State::Poison, ..blurred },
        }
    }

    fn select(&self, width: u32, condition: Cell, a: Cell, b: Cell) -> Cell {
        let picked = if condition.bits != 0 { a } else { b };
        if condition.is_known() {
            return picked;
        }
        let state = a.poison().max(b.poison()).min(State::MaybePoison);
        let unknown = a.unknown | b.unknown | (a.bits ^ b.bits);
        Cell { bits: picked.bits, unknown, state }.tainted(width, &[condition])
    }

    fn unknown(&self, function: u32, width: u32, operands: &[Cell]) -> Option<Cell> {
        let hash = stable_hash(&(function, operands.iter().map(|cell| cell.bits).collect::<Vec<_>>()));
        let bits = u128::from(mix(hash)) << 64 | u128::from(hash);
        (self.seed != 0).then(|| Cell::derived(bits, width, operands))
    }

    fn math(&self, op: Math, format: Format, operands: &[Cell]) -> Option<Cell> {
        let bits = super::math::compute(op, format, operands[0].bits, operands[operands.len() - 1].bits);
        let out = match () {
            () if self.seed == 0 => return None,
            // Some give a number for a quiet NaN, and a NaN for one that signals.
            () if operands.iter().any(|cell| !cell.is_known()) => Cell::known(bits).blurred(format.bits()),
            () if format.is_nan(bits) => any_nan(format),
            () => Cell::known(bits),
        };
        Some(out.tainted(format.bits(), operands))
    }

    fn freeze(&self, lane: Cell) -> Cell {
        Cell { state: State::Plain, ..lane }
    }
}

/// The formula on the bits that `read` takes from each operand.
#[inline]
fn on(formula: Formula, operands: &[Cell], read: impl Fn(&Cell) -> u128) -> Exact<Number> {
    let number = |index: usize| Number::new(formula.from.bits(), operands.get(index).map_or(0, &read));
    formula.compute(&[number(0), number(1), number(2)][..operands.len()])
}

fn integer(formula: Formula, bits: u128, operands: &[Cell]) -> Cell {
    if operands.iter().all(|cell| cell.is_known()) {
        return Cell::known(bits);
    }
    let width = formula.to.bits();
    Cell { bits, unknown: uncertain(formula, operands) & ones(width), state: State::Plain }.tainted(width, operands)
}

/// The bits of the result that may depend on the operands' uncertain ones.
fn uncertain(formula: Formula, operands: &[Cell]) -> u128 {
    use Cast::*;
    let plain = Formula { flags: Flags::NONE, ..formula };
    match (formula.op, operands) {
        // What only moves bits moves their masks alike.
        (Arithmetic::Unary(Unary::BSwap | Unary::BitReverse), _)
        | (Arithmetic::Cast(Trunc | ZExt | SExt | AnyExt | PtrToInt | IntToPtr), _) => {
            on(plain, operands, |cell| cell.unknown).bits.bits
        }
        (Arithmetic::Ternary(_), &[high, low, count]) if count.is_known() => {
            let masks = [Cell::known(high.unknown), Cell::known(low.unknown), count];
            on(plain, &masks, |cell| cell.bits).bits.bits
        }
        (Arithmetic::Binary(op), &[a, b]) => uncertain_in_binary(op, formula.to.bits(), a, b),
        _ => u128::MAX,
    }
}

fn uncertain_in_binary(op: Binary, width: u32, a: Cell, b: Cell) -> u128 {
    let either = a.unknown | b.unknown;
    let count = b.bits.min(127) as u32;
    match op {
        // A bit that is known to be clear in one operand is clear in the result.
        Binary::And => either & (a.bits | a.unknown) & (b.bits | b.unknown),
        Binary::Or => either & (!a.bits | a.unknown) & (!b.bits | b.unknown),
        Binary::Xor => either,
        // Carries only go up.
        Binary::Add | Binary::Sub | Binary::Mul => !ones(either.trailing_zeros()),
        Binary::Shl if b.is_known() => a.unknown << count,
        Binary::LShr if b.is_known() => a.unknown >> count,
        Binary::AShr if b.is_known() => (signed(a.unknown, width) >> count) as u128,
        _ => u128::MAX,
    }
}

/// Whether other bits in the operands might have decided otherwise about poison.
fn integer_is_risky(formula: Formula, operands: &[Cell]) -> bool {
    let has_uncertain_count = matches!(formula.op, Arithmetic::Binary(op) if op.is_shift() && !operands[1].is_known());
    has_uncertain_count || (formula.flags != Flags::NONE && !operands.iter().all(|cell| cell.is_known()))
}

fn float_is_risky(formula: Formula, operands: &[Cell]) -> bool {
    let promises = match formula.op {
        Arithmetic::Cast(Cast::FpToUi | Cast::FpToSi) => true,
        Arithmetic::Binary(Binary::Lesser | Binary::Greater)
        | Arithmetic::Cast(Cast::FpToSiOrLeast | Cast::FpToSiSat | Cast::FpToUiSat) => false,
        _ => formula.flags & (Flags::NNAN | Flags::NINF) != Flags::NONE,
    };
    promises && !are_settled(operands)
}

/// It is certain which number each lane holds.
fn are_settled(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| cell.is_known() || cell.state == State::Nan)
}

fn float(formula: Formula, exact: Exact<Number>, operands: &[Cell]) -> Cell {
    let (bits, a, last) = (exact.bits.bits, operands[0], operands[operands.len() - 1]);
    let (width, sign) = (formula.to.bits(), sign_bit(formula.to.bits()));
    let out = match formula.op {
        Arithmetic::Keep | Arithmetic::Unary(Unary::FNeg) => Cell { bits, ..a },
        Arithmetic::Unary(Unary::FAbs) => Cell { bits, unknown: a.unknown & !sign, ..a }.tainted(width, &[]),
        Arithmetic::Binary(Binary::CopySign) => {
            let unknown = a.unknown & !sign | last.unknown & sign;
            Cell { bits, unknown, state: State::Plain }.tainted(width, operands)
        }
        _ if !are_settled(operands) => Cell::known(bits).blurred(width).tainted(width, operands),
        Arithmetic::Binary(Binary::Lesser | Binary::Greater) => {
            if bits == last.bits {
                last
            } else {
                a
            }
        }
        _ => rounded(formula, exact, operands),
    };
    Cell { unknown: out.unknown | exact.free.bits, ..out }
}

/// The result of arithmetic on settled operands.
fn rounded(formula: Formula, exact: Exact<Number>, operands: &[Cell]) -> Cell {
    let bits = exact.bits.bits;
    let Some(format) = formula.to.format() else { return Cell::known(bits) };
    let differing = bits ^ exact.other.bits;
    // A computed NaN may signal too, since an operation may pass its operand on unchanged.
    let skips_nan = matches!(formula.op, Arithmetic::Binary(Binary::MinNum | Binary::MaxNum));
    let may_signal = skips_nan && !exact.any_nan.is_set() && operands.iter().any(|cell| cell.state == State::Nan);
    if differing & !format.sign() != 0 || may_signal || rounds_freely(formula, format, bits, operands) {
        return Cell::known(bits).blurred(format.bits());
    }
    if exact.any_nan.is_set() {
        return any_nan(format);
    }
    Cell { bits, unknown: differing, state: State::Plain }
}

fn any_nan(format: Format) -> Cell {
    Cell { bits: format.quiet_nan(), unknown: format.sign() | ones(format.fraction_bits()), state: State::Nan }
}

/// The flags allow another rounding, and it might make a difference.
fn rounds_freely(formula: Formula, format: Format, result: u128, operands: &[Cell]) -> bool {
    let mut all = operands.iter().map(|cell| cell.bits).chain([result]);
    formula.is_loose() && !all.all(|bits| is_tame(format.number(bits)))
}

/// Sums and products of such numbers come out the same in any order, as long as they stay such numbers.
pub(super) fn is_tame(number: f64) -> bool {
    number.abs() <= 4096.0 && (number * 16.0).fract() == 0.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Type;

    #[test]
    fn a_nan_that_was_added_to_may_still_signal() {
        let meaning = Meaning { ir: true, seed: 0 };
        let apply = |op, a, b: u128| meaning.binary(op, Flags::NONE, Type::F32, a, Cell::known(b));
        let (signalling, quiet, one) = (Cell::known(0x7f80_0005), Cell::known(0x7fc0_0005), 0x3f80_0000);
        assert_eq!(apply(Binary::MinNum, quiet, one), Cell::known(one));
        assert!(!apply(Binary::MinNum, apply(Binary::FAdd, signalling, sign_bit(32)), one).is_known());
    }

    /// Every choice for the uncertain bits of four-bit operands gives a result that the mask and the state allow.
    #[test]
    fn the_mask_covers_every_choice_of_the_uncertain_bits() {
        let (meaning, ty) = (Meaning { ir: true, seed: 0 }, Type::int(4));
        let cells = || (0..16).flat_map(|bits| [0, 1, 6, 8].map(|unknown| Cell { bits, unknown, state: State::Plain }));
        let choices = |cell: Cell| (0..16).filter(move |bits| (bits ^ cell.bits) & !cell.unknown == 0).map(Cell::known);
        let integers = Binary::NAMES.iter().map(|each| each.0).filter(|op| !op.is_float() && !op.can_trap());
        for (op, flags) in integers.flat_map(|op| [Flags::NONE, Flags::NSW | Flags::EXACT].map(|flags| (op, flags))) {
            for (a, b) in cells().flat_map(|a| cells().map(move |b| (a, b))) {
                let out = meaning.binary(op, flags, ty, a, b);
                for (x, y) in choices(a).flat_map(|x| choices(b).map(move |y| (x, y))) {
                    let chosen = meaning.binary(op, flags, ty, x, y);
                    let is_covered = match out.state {
                        State::MaybePoison => true,
                        state => chosen.state == state && (chosen.bits ^ out.bits) & !out.unknown == 0,
                    };
                    assert!(is_covered, "{op:?} {flags:?} on {a:?} and {b:?}");
                }
            }
        }
    }
}
