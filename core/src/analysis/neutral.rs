//! The one definition of "neutral element".

use crate::graph::{Binary, Flags, Format, Type, ones, sign_bit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// Whether `bits`, as this operand of `op`, gives back the other operand.
///
/// `forget_fsub_side` is the replay: it leaves out the check of the side for `fsub`.
pub fn is_neutral(op: Binary, flags: Flags, ty: Type, bits: u128, side: Side, forget_fsub_side: bool) -> bool {
    if side == Side::Left && !op.commutes() && !(forget_fsub_side && op == Binary::FSub) {
        return false;
    }
    let under = |flags| value(op, flags, ty) == Some(bits);
    match (op, ty.format()) {
        (Binary::FAdd | Binary::FSub, Some(format)) if flags.has(Flags::NSZ) => format.number(bits) == 0.0,
        (Binary::MinNum | Binary::MaxNum, Some(format)) => {
            let is_quiet_nan = bits & format.quiet_nan() == format.quiet_nan();
            is_quiet_nan || under(flags & Flags::NNAN) || under(flags)
        }
        _ => under(flags),
    }
}

/// A lane that is neutral on the right of `op`, and on the left too if it commutes.
pub fn value(op: Binary, flags: Flags, ty: Type) -> Option<u128> {
    use Binary::*;
    if op.is_float() {
        return float_value(op, flags, ty.format()?);
    }
    let width = ty.bits();
    Some(match op {
        Add | Or | Xor | UMax | Sub | Shl | LShr | AShr | SAddSat | UAddSat | SSubSat | USubSat => 0,
        // In one bit, 1 is -1, and dividing by it overflows.
        SDiv if width == 1 => return None,
        Mul | UDiv | SDiv => 1,
        And | UMin => ones(width),
        SMax => sign_bit(width),
        SMin => ones(width - 1),
        _ => return None,
    })
}

fn float_value(op: Binary, flags: Flags, format: Format) -> Option<u128> {
    use Binary::*;
    // The greatest finite number lies just below infinity.
    let greatest = format.infinity() - u128::from(flags.has(Flags::NINF));
    let skipped = if flags.has(Flags::NNAN) { greatest } else { format.quiet_nan() };
    Some(match op {
        FSub => 0,
        FAdd => format.sign(),
        FMul | FDiv => format.nearest(1.0),
        MinNum => skipped,
        MaxNum => skipped | format.sign(),
        Minimum => greatest,
        Maximum => greatest | format.sign(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::exact::Lanes;
    use crate::eval::{Cell, Meaning, State};
    use crate::graph::Binary::*;

    fn float_edges(format: Format) -> Vec<u128> {
        let infinity = format.infinity();
        let special = [0, 1, infinity - 1, infinity, format.quiet_nan(), infinity | 1];
        let positive = [0.5, 1.0, 3.0].map(|number| format.nearest(number)).into_iter().chain(special);
        positive.flat_map(|x| [x, x | format.sign()]).collect()
    }

    /// Whether the interpreter allows `x` as the result for every `x`, and the constant itself breaks no promise.
    fn behaves_neutrally(op: Binary, flags: Flags, ty: Type, constant: u128, side: Side, values: &[u128]) -> bool {
        let result = |x: u128| {
            let (a, b) = if side == Side::Left { (constant, x) } else { (x, constant) };
            Meaning { ir: true, seed: 0 }.binary(op, flags, ty, Cell::known(a), Cell::known(b))
        };
        let allows = |x: u128, out: Cell| match out.state {
            State::Nan => ty.format().is_some_and(|format| format.is_nan(x)),
            _ => (out.bits ^ x) & !out.unknown == 0,
        };
        let divides_by_zero = |x: u128| op.can_trap() && (if side == Side::Left { x } else { constant }) == 0;
        let values: Vec<u128> = values.iter().copied().filter(|&x| !divides_by_zero(x)).collect();
        let defined = values.iter().filter(|&&x| result(x).is_known()).count();
        2 * defined > values.len() / 2 && values.iter().all(|&x| allows(x, result(x)))
    }

    #[test]
    fn the_table_agrees_with_the_interpreter_on_both_sides() {
        let integers = [Add, Or, Xor, UMax, Mul, And, UMin, SMax, SMin, Sub, Shl, LShr, AShr, UDiv, SDiv];
        let saturating = [SAddSat, UAddSat, SSubSat, USubSat];
        let float_flags = [Flags::NONE, Flags::NSZ, Flags::NNAN, Flags::NINF, Flags::NNAN | Flags::NINF];
        let mut rows: Vec<_> =
            integers.iter().chain(&saturating).map(|&op| (op, Flags::NONE, Type::I8, (0..256).collect())).collect();
        for op in [FAdd, FSub, FMul, FDiv, MinNum, MaxNum, Minimum, Maximum] {
            rows.extend(
                float_flags
                    .iter()
                    .flat_map(|&flags| Format::ALL.map(|format| (op, flags, format.ty(), float_edges(format)))),
            );
        }
        for (op, flags, ty, values) in rows {
            assert!(is_neutral(op, flags, ty, value(op, flags, ty).unwrap(), Side::Right, false), "{op:?}");
            for (&constant, side) in values.iter().flat_map(|each| [(each, Side::Left), (each, Side::Right)]) {
                let breaks_promise = ty.format().map(|format| format.number(constant)).is_some_and(|number| {
                    flags.has(Flags::NNAN) && number.is_nan() || flags.has(Flags::NINF) && number.is_infinite()
                });
                assert!(
                    breaks_promise
                        || is_neutral(op, flags, ty, constant, side, false)
                            == behaves_neutrally(op, flags, ty, constant, side, &values),
                    "{op:?} {flags:?}, {constant:#x} on the {side:?} in {ty}"
                );
            }
        }
    }
}
