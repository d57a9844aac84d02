//! Integer arithmetic on one lane.

use super::{Cell, Meaning, State};
use crate::graph::{Binary, Cast, Flags, Predicate, Ternary, Unary, ones, sign_bit, signed};

impl Meaning {
    pub(super) fn integer(&self, op: Binary, flags: Flags, width: u32, a: Cell, b: Cell) -> Cell {
        let (bits, broken) = exact(op, flags, width, a.bits, b.bits);
        let mut out = Cell::derived(bits, width, &[a, b]);
        if !out.is_known() && out.state == State::Plain {
            out.unknown &= uncertain(op, width, a, b);
        }
        let risky = (op.is_shift() && !b.is_known()) || (flags != Flags::NONE && !(a.is_known() && b.is_known()));
        self.promised(out, width, broken, risky)
    }

    pub(super) fn integer_unary(&self, op: Unary, flags: Flags, width: u32, a: Cell) -> Cell {
        let spare = 128 - width;
        let (bits, edge) = match op {
            Unary::BSwap => return a.moved(width, |x| x.swap_bytes() >> spare),
            Unary::BitReverse => return a.moved(width, |x| x.reverse_bits() >> spare),
            Unary::Abs => (signed(a.bits, width).unsigned_abs(), a.bits == sign_bit(width)),
            Unary::Ctlz => ((a.bits.leading_zeros() - spare).into(), a.bits == 0),
            Unary::Cttz => (a.bits.trailing_zeros().min(width).into(), a.bits == 0),
            _ => (a.bits.count_ones().into(), false),
        };
        let promise = flags.has(Flags::EDGE_IS_POISON);
        self.promised(Cell::derived(bits, width, &[a]), width, promise && edge, promise && !a.is_known())
    }

    pub(super) fn integer_compare(&self, predicate: Predicate, flags: Flags, width: u32, a: Cell, b: Cell) -> Cell {
        let order = match predicate.is_signed() {
            true => signed(a.bits, width).cmp(&signed(b.bits, width)),
            false => a.bits.cmp(&b.bits),
        };
        let out = Cell::derived(predicate.accepts(Some(order)).into(), 1, &[a, b]);
        let promise = flags.has(Flags::SAMESIGN);
        self.promised(out, 1, promise && (a.bits ^ b.bits) & sign_bit(width) != 0, promise && !out.is_known())
    }

    pub(super) fn resize(&self, cast: Cast, flags: Flags, from: u32, to: u32, a: Cell) -> Cell {
        let number = signed(a.bits, from);
        let mut out = match cast {
            Cast::SExt => a.moved(to, |x| signed(x, from) as u128),
            Cast::SSat => Cell::derived(saturate(number, to, true), to, &[a]),
            Cast::SUSat => Cell::derived(saturate(number, to, false), to, &[a]),
            Cast::USat => Cell::derived(a.bits.min(ones(to)), to, &[a]),
            _ => a.moved(to, |x| x),
        };
        if cast == Cast::AnyExt {
            let added = ones(to) & !ones(from);
            out.bits |= self.junk(to, from as usize).bits & added;
            out.unknown |= added;
        }
        let broken = (flags.has(Flags::NNEG) && number < 0)
            || (flags.has(Flags::NUW) && out.bits != a.bits)
            || (flags.has(Flags::NSW) && signed(out.bits, to) != number);
        self.promised(out, to, broken, flags != Flags::NONE && !a.is_known())
    }
}

pub(super) fn funnel(op: Ternary, width: u32, high: Cell, low: Cell, count: Cell) -> Cell {
    let by = (count.bits % u128::from(width)) as u32;
    let left = if op == Ternary::FShl { by } else { width - by };
    let join = |high: u128, low: u128| (high.unbounded_shl(left) | low.unbounded_shr(width - left)) & ones(width);
    let unknown = if count.is_known() { join(high.unknown, low.unknown) } else { ones(width) };
    Cell { bits: join(high.bits, low.bits), unknown, state: State::Plain }.tainted(width, &[high, low, count])
}

pub(super) fn saturate(number: i128, width: u32, with_sign: bool) -> u128 {
    match with_sign {
        true => number.clamp(signed(sign_bit(width), width), ones(width - 1) as i128) as u128 & ones(width),
        false => (number.max(0) as u128).min(ones(width)),
    }
}

/// Whether dividing is undefined behaviour.
pub(super) fn traps(op: Binary, width: u32, a: u128, b: u128) -> bool {
    b == 0 || (matches!(op, Binary::SDiv | Binary::SRem) && a == sign_bit(width) && b == ones(width))
}

/// The bits of the result that may depend on the operands' uncertain ones.
fn uncertain(op: Binary, width: u32, a: Cell, b: Cell) -> u128 {
    let either = a.unknown | b.unknown;
    let count = b.bits.min(127) as u32;
    match op {
        Binary::And => either & (a.bits | a.unknown) & (b.bits | b.unknown),
        Binary::Or => either & (!a.bits | a.unknown) & (!b.bits | b.unknown),
        Binary::Xor => either,
        Binary::Add | Binary::Sub | Binary::Mul => !ones(either.trailing_zeros()),
        Binary::Shl if b.is_known() => a.unknown << count,
        Binary::LShr if b.is_known() => a.unknown >> count,
        Binary::AShr if b.is_known() => (signed(a.unknown, width) >> count) as u128,
        _ => u128::MAX,
    }
}

/// The result, and whether it is poison.
fn exact(op: Binary, flags: Flags, width: u32, a: u128, b: u128) -> (u128, bool) {
    use Binary::*;
    let (sa, sb) = (signed(a, width), signed(b, width));
    let wrapping = |bits: u128, plain: Option<u128>, with_sign: Option<i128>| {
        let bits = bits & ones(width);
        let lost = (flags.has(Flags::NUW) && plain != Some(bits))
            || (flags.has(Flags::NSW) && with_sign != Some(signed(bits, width)));
        (bits, lost)
    };
    let inexact = |lost: bool| flags.has(Flags::EXACT) && lost;
    let bits = match op {
        Add => return wrapping(a.wrapping_add(b), a.checked_add(b), sa.checked_add(sb)),
        Sub => return wrapping(a.wrapping_sub(b), a.checked_sub(b), sa.checked_sub(sb)),
        Mul => return wrapping(a.wrapping_mul(b), a.checked_mul(b), sa.checked_mul(sb)),
        Shl | LShr | AShr if b >= width.into() => return (0, true),
        Shl => {
            let (plain, with_sign) = (a << b, sa << b);
            return wrapping(plain, (plain >> b == a).then_some(plain), (with_sign >> b == sa).then_some(with_sign));
        }
        LShr => return (a >> b, inexact(a & ones(b as u32) != 0)),
        AShr => return ((sa >> b) as u128, inexact(a & ones(b as u32) != 0)),
        UDiv | SDiv | URem | SRem if traps(op, width, a, b) => return (0, true),
        UDiv => return (a / b, inexact(!a.is_multiple_of(b))),
        SDiv => return ((sa / sb) as u128, inexact(sa % sb != 0)),
        Or => return (a | b, flags.has(Flags::DISJOINT) && a & b != 0),
        URem => a % b,
        SRem => (sa % sb) as u128,
        And => a & b,
        Xor => a ^ b,
        SMin => sa.min(sb) as u128,
        SMax => sa.max(sb) as u128,
        UMin => a.min(b),
        UMax => a.max(b),
        SAddSat => saturate(sa.saturating_add(sb), width, true),
        SSubSat => saturate(sa.saturating_sub(sb), width, true),
        UAddSat => a.saturating_add(b).min(ones(width)),
        USubSat => a.saturating_sub(b),
        SMulHigh => (sa.wrapping_mul(sb) >> width.min(127)) as u128,
        UMulHigh => a.wrapping_mul(b).unbounded_shr(width),
        SAverage => (sa.wrapping_add(sb) >> 1) as u128,
        UAverage => a.wrapping_add(b) >> 1,
        SAverageUp => (sa.wrapping_add(sb).wrapping_add(1) >> 1) as u128,
        UAverageUp => a.wrapping_add(b).wrapping_add(1) >> 1,
        SHalfSub => (sa.wrapping_sub(sb) >> 1) as u128,
        UHalfSub => a.wrapping_sub(b) >> 1,
        SDistance => sa.abs_diff(sb),
        UDistance => a.abs_diff(b),
        SShift | UShift if b as i8 >= 0 => a << (b as u8),
        SShift => sa.unbounded_shr((b as i8).unsigned_abs().into()) as u128,
        UShift => a.unbounded_shr((b as i8).unsigned_abs().into()),
        FAdd | FSub | FMul | FDiv | FRem | MinNum | MaxNum | Minimum | Maximum | CopySign | Lesser | Greater => {
            unreachable!("{op:?} works on floats")
        }
    };
    (bits, false)
}
