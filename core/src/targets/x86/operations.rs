//! x86's own operations that its rules make.

use crate::graph::{Binary::*, *};
use crate::targets::shorthand::*;

/// `[bytes, indices]`: the byte of its own half at each index modulo 16, or zero if the index has its top bit set.
pub static PICK_BYTES: Operation =
    Operation { moves: Moves::Lookup(picked_byte), ..Operation::new("pshufb", "", pick_bytes) };

fn pick_bytes(ty: Type, operands: &[Pattern]) -> Pattern {
    let [bytes, indices] = unpack(operands);
    let picked = within_halves(bytes, indices.clone());
    select(binary_with(LShr, indices, 7), num(ty, 0), picked)
}

fn picked_byte(steering: &Steering, byte: usize) -> Pick {
    match steering.controls[0][byte] {
        Lane::Bits(index @ ..0x80) => {
            Pick::From(0, byte / SEGMENT_BYTES * SEGMENT_BYTES + index as usize % SEGMENT_BYTES)
        }
        Lane::Poison => Pick::Nothing,
        // An undef index may be one that gives zero, but cannot give just any byte.
        _ => Pick::Zero,
    }
}

/// For each index, the lane of the same half that its low bits name.
pub fn within_halves(vector: Pattern, indices: Pattern) -> Pattern {
    let (ty, count) = (vector.ty(), SEGMENT.recut(vector.ty()).lanes());
    let mut indices = binary_with(And, indices, count as i128 - 1);
    if ty.lanes() > count {
        indices = binary(Or, indices, numbers(ty.as_int(), |lane| (lane / count * count) as u128));
    }
    simd(Simd::Gather, ty, [vector, indices])
}

/// `[vector, indices]`: the 32-bit lane of either half at each index modulo 8.
pub static PICK_LANES: Operation =
    Operation { moves: Moves::Lookup(picked_lane), ..Operation::new("permd", "", pick_lanes) };

fn pick_lanes(ty: Type, operands: &[Pattern]) -> Pattern {
    let [vector, indices] = unpack(operands);
    simd(Simd::Gather, ty, [vector, binary_with(And, indices, ty.lanes() as i128 - 1)])
}

fn picked_lane(steering: &Steering, lane: usize) -> Pick {
    match steering.controls[0][lane] {
        Lane::Poison => Pick::Nothing,
        // An undef index cannot give just any value.
        index => Pick::From(0, index.bits().unwrap_or(0) as usize % steering.ty.lanes()),
    }
}

/// `[a, b]`: a − b in the even lanes, and a + b in the odd ones.
pub static ADD_SUBTRACT: Operation = Operation { reads: &[Reads::Beside; 2], ..Operation::new("addsub", "", in_turn) };

fn in_turn(ty: Type, operands: &[Pattern]) -> Pattern {
    let [differences, sums] = [FSub, FAdd].map(|op| node(Op::Binary(op), ty, unpack::<2>(operands)));
    shuffle(differences, sums, (0..ty.lanes()).map(|lane| lane + lane % 2 * ty.lanes()))
}

const fn product(name: &'static str, detail: &'static str, meaning: Definition) -> Operation {
    Operation { commutes: true, reads: &[Reads::Beside; 2], ..Operation::new(name, detail, meaning) }
}

/// Products of signed lanes, added in pairs at twice the width.
pub static MULTIPLY_ADD_PAIRS: Operation =
    product("pmaddwd", "", |ty, operands| add_products(Add, [Cast::SExt; 2], ty, operands));

/// Extends the lanes of each operand in its own way, multiplies, and joins neighbouring products by `sum`.
pub fn add_products(sum: Binary, extensions: [Cast; 2], ty: Type, operands: &[Pattern]) -> Pattern {
    let widened = |index: usize| deal(&operands[index]).map(|half| cast(extensions[index], half, ty));
    let [even_a, odd_a] = widened(0);
    let [even_b, odd_b] = widened(1);
    binary(sum, binary(Mul, even_a, even_b), binary(Mul, odd_a, odd_b))
}

/// The product of the low halves of the lanes, each extended by `ZExt` or `SExt`.
pub fn multiply_halves(extension: Cast) -> Simd {
    static UNSIGNED: Operation = product("mul_halves", "zext", |ty, operands| of_halves(Cast::ZExt, ty, operands));
    static SIGNED: Operation = product("mul_halves", "sext", |ty, operands| of_halves(Cast::SExt, ty, operands));
    if extension == Cast::SExt { SIGNED.simd() } else { UNSIGNED.simd() }
}

fn of_halves(extension: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    let half = ty.with_bits(ty.bits() / 2);
    let [a, b] = unpack(operands).map(|whole| cast(extension, cast(Cast::Trunc, whole, half), ty));
    binary(Mul, a, b)
}

const fn shift(name: &'static str, meaning: Definition) -> Operation {
    Operation { reads: &[Reads::Beside, Reads::LowBits(64)], ..Operation::new(name, "by one count", meaning) }
}

static SHIFTS: [(Binary, Operation); 3] = [
    (Shl, shift("shl", |ty, operands| by_one_count(Shl, ty, operands))),
    (LShr, shift("lshr", |ty, operands| by_one_count(LShr, ty, operands))),
    (AShr, shift("ashr", |ty, operands| by_one_count(AShr, ty, operands))),
];

/// `[vector, count]`: every lane shifted by a scalar, or by the low 64 bits of a vector. No count is too large.
pub const fn shift_all(op: Binary) -> Simd {
    match op {
        Shl => SHIFTS[0].1.simd(),
        LShr => SHIFTS[1].1.simd(),
        _ => SHIFTS[2].1.simd(),
    }
}

/// The shift that an operation does, if it is one of [`shift_all`] or [`shift_each`].
pub fn shift_of(own: &Operation) -> Option<Binary> {
    SHIFTS.iter().chain(&SHIFTS_OF_EACH).find(|(_, shift)| shift == own).map(|&(op, _)| op)
}

fn by_one_count(op: Binary, ty: Type, operands: &[Pattern]) -> Pattern {
    let [vector, count] = unpack(operands);
    let count = if count.ty().is_vector() { view(count, Type::I64) } else { count };
    let greatest = num(count.ty(), (ty.bits() - 1).into());
    let shifted = binary(op, vector, splat(ty, binary(UMin, count.clone(), greatest.clone())));
    if op == AShr { shifted } else { select(compare(Predicate::UGT, count, greatest), num(ty, 0), shifted) }
}

const fn shift_of_each(name: &'static str, meaning: Definition) -> Operation {
    Operation { reads: &[Reads::Beside; 2], ..Operation::new(name, "by any count", meaning) }
}

static SHIFTS_OF_EACH: [(Binary, Operation); 3] = [
    (Shl, shift_of_each("shl", |ty, operands| by_own_counts(Shl, ty, operands))),
    (LShr, shift_of_each("lshr", |ty, operands| by_own_counts(LShr, ty, operands))),
    (AShr, shift_of_each("ashr", |ty, operands| by_own_counts(AShr, ty, operands))),
];

/// `[vector, counts]`: each lane shifted by its own count. No count is too large.
pub const fn shift_each(op: Binary) -> Simd {
    match op {
        Shl => SHIFTS_OF_EACH[0].1.simd(),
        LShr => SHIFTS_OF_EACH[1].1.simd(),
        _ => SHIFTS_OF_EACH[2].1.simd(),
    }
}

fn by_own_counts(op: Binary, ty: Type, operands: &[Pattern]) -> Pattern {
    let [vector, counts] = unpack(operands);
    let greatest = num(ty, (ty.bits() - 1).into());
    let shifted = binary(op, vector, binary(UMin, counts.clone(), greatest.clone()));
    if op == AShr { shifted } else { select(compare(Predicate::UGT, counts, greatest), num(ty, 0), shifted) }
}
