//! The meanings of checksums and ciphers, which several architectures have.

use crate::graph::{Binary::*, *};
use crate::isa::patterns::*;

/// The polynomials of CRC-32, with the highest power in the lowest bit.
pub const ISO: u64 = 0xedb8_8320;
pub const CASTAGNOLI: u64 = 0x82f6_3b78;

/// A remainder is linear, so it is the exclusive or of those that the set bits of `sum ^ data` have alone.
pub fn remainder(polynomial: u64, bits: u32, operands: &[Pattern]) -> Pattern {
    let [sum, data] = unpack(operands);
    let data = view(data, Type::int(bits));
    let dividend = binary(Xor, cast(Cast::ZExt, sum, Type::I64), cast(Cast::ZExt, data, Type::I64));
    let step = |rest: u64, _| (rest >> 1) ^ ((rest & 1) * polynomial);
    let each = Type::I32.times(64);
    let alone = numbers(each, |bit| (0..bits).fold(1 << bit, step).into());
    let terms = select(view(dividend, Type::I1.times(64)), alone, num(each, 0));
    node(Op::Reduce(Xor), Type::I32, [terms])
}

/// The exclusive or of `a` times each of the low bits of `b`: 11 × 11 is 11 ^ 110 = 101.
pub fn carryless([a, b]: [Pattern; 2], bits: u32) -> Pattern {
    let term = |bit: u32| binary(Mul, a.clone(), binary_with(And, b.clone(), 1 << bit));
    (1..bits).fold(term(0), |sum, bit| binary(Xor, sum, term(bit)))
}

/// Every bit of the result may depend on every bit of the operands.
pub fn scrambled(name: &str, ty: Type, operands: &[Pattern]) -> Pattern {
    let whole = |operand: &Pattern| view(operand.clone(), Type::int(operand.ty().size()));
    let function = Op::Simd(Simd::Unknown(stable_hash(name) as u32));
    view(Pattern::Node(function, Type::int(ty.size()), operands.iter().map(whole).collect()), ty)
}
