//! x86's own operations that its rules make.

use crate::graph::{Binary::*, *};
use crate::targets::shorthand::*;

/// `[bytes, indices]`: the byte at each index modulo 16, or zero if its top bit is set.
pub static PICK_BYTES: Operation =
    Operation { moves: Moves::Lookup(picked_byte), ..Operation::new("pshufb", "", pick_bytes) };

fn pick_bytes(ty: Type, operands: &[Pattern]) -> Pattern {
    let [bytes, indices] = unpack(operands);
    let picked = simd(Simd::Gather, ty, [bytes, binary_with(And, indices.clone(), 15)]);
    select(binary_with(LShr, indices, 7), num(ty, 0), picked)
}

fn picked_byte(steering: &Steering, byte: usize) -> Pick {
    match steering.controls[0][byte] {
        Lane::Bits(index @ ..0x80) => Pick::From(0, index as usize % 16),
        Lane::Poison => Pick::Nothing,
        // An undef index may be one that gives zero, but cannot give just any byte.
        _ => Pick::Zero,
    }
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

/// The shift that an operation does, if it is one of [`shift_all`].
pub fn shift_of(own: &Operation) -> Option<Binary> {
    SHIFTS.iter().find(|(_, shift)| shift == own).map(|&(op, _)| op)
}

fn by_one_count(op: Binary, ty: Type, operands: &[Pattern]) -> Pattern {
    let [vector, count] = unpack(operands);
    let count = if count.ty().is_vector() { view(count, Type::I64) } else { count };
    let greatest = num(count.ty(), (ty.bits() - 1).into());
    let shifted = binary(op, vector, splat(ty, binary(UMin, count.clone(), greatest.clone())));
    if op == AShr { shifted } else { select(compare(Predicate::UGT, count, greatest), num(ty, 0), shifted) }
}
