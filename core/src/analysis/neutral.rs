//! The one definition of "neutral element".

use crate::graph::{Binary, Flags, from_float, ones, sign_bit, to_float};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// Whether `bits`, as this operand of `op`, gives back the other operand.
///
/// `forget_fsub_side` is the replay: it leaves out the check of the side for `fsub`.
pub fn is_neutral(op: Binary, flags: Flags, width: u32, bits: u128, side: Side, forget_fsub_side: bool) -> bool {
    if side == Side::Left && !op.commutes() && !(forget_fsub_side && op == Binary::FSub) {
        return false;
    }
    let under = |flags| value(op, flags, width) == Some(bits);
    match op {
        Binary::FAdd | Binary::FSub if flags.has(Flags::NSZ) => to_float(bits, width) == 0.0,
        Binary::MinNum | Binary::MaxNum => {
            let quiet = quiet_nan(width);
            bits & quiet == quiet || under(flags & Flags::NNAN) || under(flags)
        }
        _ => under(flags),
    }
}

/// A value that is neutral on the right of `op`, and on the left too if it commutes.
pub fn value(op: Binary, flags: Flags, width: u32) -> Option<u128> {
    use Binary::*;
    let infinity = || from_float(f64::INFINITY, width);
    let greatest_float = || match (flags.has(Flags::NNAN), flags.has(Flags::NINF)) {
        (false, _) => quiet_nan(width),
        (true, false) => infinity(),
        (true, true) => infinity() - 1,
    };
    Some(match op {
        Add | Or | Xor | UMax | Sub | Shl | LShr | AShr | FSub | SAddSat | UAddSat | SSubSat | USubSat => 0,
        // In one bit, 1 is -1, and dividing by it overflows.
        SDiv if width == 1 => return None,
        Mul | UDiv | SDiv => 1,
        And | UMin => ones(width),
        SMax => sign_bit(width),
        SMin => ones(width - 1),
        FAdd => sign_bit(width),
        FMul | FDiv => from_float(1.0, width),
        MinNum => greatest_float(),
        MaxNum => greatest_float() | sign_bit(width),
        Minimum => infinity() - u128::from(flags.has(Flags::NINF)),
        Maximum => (infinity() - u128::from(flags.has(Flags::NINF))) | sign_bit(width),
        _ => return None,
    })
}

fn quiet_nan(width: u32) -> u128 {
    if width == 32 { 0x7fc0_0000 } else { 0x7ff8 << 48 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::{Cell, Meaning, State};
    use crate::graph::Binary::*;

    fn float_edges(width: u32) -> Vec<u128> {
        let infinity = from_float(f64::INFINITY, width);
        let positive =
            [0, 1, from_float(0.5, width), from_float(1.0, width), from_float(3.0, width), infinity - 1, infinity];
        positive.into_iter().chain([quiet_nan(width), infinity | 1]).flat_map(|x| [x, x | sign_bit(width)]).collect()
    }

    /// Whether the interpreter allows `x` as the result for every `x`, and the constant itself breaks no promise.
    fn behaves_neutrally(op: Binary, flags: Flags, width: u32, constant: u128, side: Side, values: &[u128]) -> bool {
        let result = |x: u128| {
            let (a, b) = if side == Side::Left { (constant, x) } else { (x, constant) };
            Meaning { ir: true, seed: 0 }.binary(op, flags, width, Cell::known(a), Cell::known(b))
        };
        let allows = |x: u128, out: Cell| match out.state {
            State::Nan => to_float(x, width).is_nan(),
            _ => (out.bits ^ x) & !out.unknown == 0,
        };
        let defined = values.iter().filter(|&&x| result(x).is_known()).count();
        2 * defined > values.len() / 2 && values.iter().all(|&x| allows(x, result(x)))
    }

    #[test]
    fn the_table_agrees_with_the_interpreter_on_both_sides() {
        let integers = [Add, Or, Xor, UMax, Mul, And, UMin, SMax, SMin, Sub, Shl, LShr, AShr, UDiv, SDiv];
        let saturating = [SAddSat, UAddSat, SSubSat, USubSat];
        let float_flags = [Flags::NONE, Flags::NSZ, Flags::NNAN, Flags::NINF, Flags::NNAN | Flags::NINF];
        let mut rows: Vec<_> =
            integers.iter().chain(&saturating).map(|&op| (op, Flags::NONE, 8, (0..256).collect())).collect();
        for op in [FAdd, FSub, FMul, FDiv, MinNum, MaxNum, Minimum, Maximum] {
            rows.extend(
                float_flags.iter().flat_map(|&flags| [32, 64].map(|width| (op, flags, width, float_edges(width)))),
            );
        }
        for (op, flags, width, values) in rows {
            assert!(is_neutral(op, flags, width, value(op, flags, width).unwrap(), Side::Right, false), "{op:?}");
            for (&constant, side) in values.iter().flat_map(|each| [(each, Side::Left), (each, Side::Right)]) {
                let breaks_promise = op.is_float()
                    && (flags.has(Flags::NNAN) && to_float(constant, width).is_nan()
                        || flags.has(Flags::NINF) && to_float(constant, width).is_infinite());
                assert!(
                    breaks_promise
                        || is_neutral(op, flags, width, constant, side, false)
                            == behaves_neutrally(op, flags, width, constant, side, &values),
                    "{op:?} {flags:?}, {constant:#x} on the {side:?} at {width} bits"
                );
            }
        }
    }
}
