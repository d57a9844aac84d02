//! Counting and reversing bits.

use super::{EXPAND, expand};
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "expand.ctpop",
        title: "Expand a population count",
        why: "The count of a lane is the sum of the counts of its bytes, and those are sums of pairs and nibbles. \
              All the small sums are done side by side.",
        llvm: "TargetLowering::expandCTPOP",
        roots: &[Opcode::Unary],
        example: "%r = call <4 x i32> @llvm.ctpop.v4i32(<4 x i32> %x)",
        apply: |cx, root| expand(cx, root, "the bits are counted per byte and the bytes are summed", population),
        ..EXPAND
    },
    Rule {
        id: "expand.count-zeros",
        title: "Expand a count of leading or trailing zeros",
        why: "A few logical operations turn exactly the zeros in question into ones, which can be counted. For 32-bit \
              lanes, the exponent of the nearest float says the same sooner.",
        llvm: "TargetLowering::expandCTLZ, expandCTTZ",
        roots: &[Opcode::Unary],
        example: "%r = call <4 x i32> @llvm.ctlz.v4i32(<4 x i32> %x, i1 false)",
        apply: |cx, root| expand(cx, root, "the zeros are counted in another way", count_zeros),
        ..EXPAND
    },
    Rule {
        id: "expand.reverse",
        title: "Expand a reversal of bytes or bits",
        why: "Reversing the bytes of each lane is a shuffle, and swapping nibbles, pairs and neighbours then reverses \
              the bits. The target has both.",
        llvm: "VectorLegalizer::ExpandBSWAP, TargetLowering::expandBITREVERSE",
        roots: &[Opcode::Unary],
        example: "%r = call <4 x i32> @llvm.bswap.v4i32(<4 x i32> %x)",
        apply: |cx, root| expand(cx, root, "its bytes are shuffled, and its bits swapped if need be", reverse),
        ..EXPAND
    },
];

/// The byte in every byte of a lane.
fn repeated(byte: u8) -> u128 {
    u128::MAX / 255 * u128::from(byte)
}

/// The same bits, in lanes that the target can shift.
fn shiftable(cx: &mut Cx, x: Value) -> Value {
    if cx.ty(x).bits() == 8 && !cx.table().has_binary(LShr, cx.ty(x)) { cx.as_lanes(x, 16) } else { x }
}

/// `x >> by & mask`, in each byte. The mask hides what crosses between bytes, so wider lanes will do.
fn field(cx: &mut Cx, x: Value, by: u8, mask: u8) -> Value {
    let ty = cx.ty(x);
    let words = shiftable(cx, x);
    let shifted = if by == 0 { x } else { cx.binary_with(LShr, words, by) };
    let shifted = cx.bitcast(shifted, ty);
    cx.binary_with(And, shifted, repeated(mask))
}

/// A function of the nibble from bit `by` of each byte, on a target that looks bytes up.
fn of_nibbles(cx: &mut Cx, bytes: Value, by: u8, function: impl Fn(u8) -> u8) -> Option<Value> {
    let ty = cx.ty(bytes);
    let lookup = cx.target().lookup().filter(|_| ty.is_vector())?;
    let table = cx.constant(ty, (0..ty.lanes()).map(|byte| Lane::Bits(function(byte as u8 & 15).into())));
    let nibbles = field(cx, bytes, by, 15);
    Some(cx.simd(lookup.op, ty, &[table, nibbles]))
}

/// The same bits as bytes, if they are a vector.
fn as_bytes(cx: &mut Cx, x: Value) -> Value {
    if cx.ty(x).is_vector() { cx.as_lanes(x, 8) } else { x }
}

/// Each byte's count is the lesser of its nibbles' counts, and each lane's the least of its bytes'. A part that is zero
/// has a count that is too large to win.
fn leading_zeros_by_lookup(cx: &mut Cx, x: Value) -> Option<Value> {
    let (ty, bytes) = (cx.ty(x), as_bytes(cx, x));
    let width = ty.bits() as u8;
    let count =
        |skipped: u8| move |nibble: u8| if nibble == 0 { width } else { nibble.leading_zeros() as u8 - skipped };
    let (high, low) = (of_nibbles(cx, bytes, 4, count(4))?, of_nibbles(cx, bytes, 0, count(0))?);
    let mut counts = cx.binary(UMin, high, low);
    let above = |byte: usize| u128::from(width) - 8 - (8 * byte as u128) % u128::from(width);
    let offsets = cx.constant(cx.ty(bytes), (0..cx.ty(bytes).lanes()).map(|byte| Lane::Bits(above(byte))));
    counts = cx.binary(Add, counts, offsets);
    // Zeros are shifted in, so the bytes above the lowest end as zeros.
    for by in [8u8, 16, 32].into_iter().filter(|&by| by < width) {
        let lanes = cx.bitcast(counts, ty);
        let shifted = cx.binary_with(LShr, lanes, by);
        let shifted = cx.as_lanes(shifted, 8);
        counts = cx.binary(UMin, counts, shifted);
    }
    Some(cx.bitcast(counts, ty))
}

fn counts_per_byte(cx: &mut Cx, x: Value) -> Value {
    let ty = cx.ty(x).recut(Type::I8);
    if cx.ty(x).is_vector() && cx.table().has(Op::Unary(Unary::CtPop), ty, ty) {
        let bytes = cx.bitcast(x, ty);
        return cx.unary(Unary::CtPop, bytes);
    }
    let bytes = as_bytes(cx, x);
    if let [Some(low), Some(high)] = [0, 4].map(|by| of_nibbles(cx, bytes, by, |nibble| nibble.count_ones() as u8)) {
        return cx.binary(Add, low, high);
    }
    let odd = field(cx, x, 1, 0x55);
    let pairs = cx.binary(Sub, x, odd);
    let [low, high] = [0, 2].map(|by| field(cx, pairs, by, 0x33));
    let nibbles = cx.binary(Add, low, high);
    let high = field(cx, nibbles, 4, 0xff);
    let bytes = cx.binary(Add, nibbles, high);
    field(cx, bytes, 0, 15)
}

fn population(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (Op::Unary(Unary::CtPop), x, ty) = (&node.op, node.operands[0], node.ty()) else { return None };
    let register = if ty.is_vector() { ty } else { cx.target().vectors().shortest(ty) };
    let bytes = register.recut(Type::I8);
    let has_pairs =
        cx.table().has(Op::Simd(Simd::AddPairsLong(Cast::ZExt)), bytes, Type::I16.times(bytes.lanes().div_ceil(2)));
    if has_pairs && !ty.is_vector() {
        let zero = cx.int(register, 0);
        let vector = cx.insert(zero, x, 0);
        let counts = counts_per_byte(cx, vector);
        let total = cx.simd(Simd::ReduceLow(Add, 8), bytes, &[counts]);
        let total = cx.extract_as(total, 0, Type::I32);
        return Some(cx.resize(Cast::ZExt, total, ty.bits()));
    }
    let mut counts = counts_per_byte(cx, x);
    if has_pairs {
        while cx.ty(counts) != ty {
            counts = cx.simd(Simd::AddPairsLong(Cast::ZExt), ty.recut(Type::int(2 * cx.ty(counts).bits())), &[counts]);
        }
        return Some(counts);
    }
    if ty.bits() == 64 && cx.table().has(Op::Simd(Simd::SumDistances), bytes, ty) {
        let operands = [cx.bitcast(counts, bytes), cx.int(bytes, 0)];
        return Some(cx.simd(Simd::SumDistances, ty, &operands));
    }
    // Multiplying by ones adds all the bytes up in the highest.
    counts = cx.bitcast(counts, ty);
    let summed = cx.binary_with(Mul, counts, repeated(1));
    Some(if ty.bits() == 8 { counts } else { cx.binary_with(LShr, summed, ty.bits() - 8) })
}

fn count_zeros(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (x, ty) = (node.operands[0], node.ty());
    let has = |op| cx.table().has(Op::Unary(op), ty, ty);
    let (has_leading, has_reverse) = (has(Unary::Ctlz), has(Unary::BitReverse));
    Some(match node.op {
        Op::Unary(Unary::Cttz) if has_leading && has_reverse => {
            let reversed = cx.unary(Unary::BitReverse, x);
            cx.unary(Unary::Ctlz, reversed)
        }
        Op::Unary(Unary::Cttz) => {
            let (below, clear) = (cx.binary_with(Add, x, u128::MAX), cx.not(x));
            let trailing = cx.binary(And, clear, below);
            let (width, rest) = (cx.int(ty, ty.bits().into()), cx.unary(Unary::Ctlz, trailing));
            if has_leading { cx.binary(Sub, width, rest) } else { cx.unary(Unary::CtPop, trailing) }
        }
        Op::Unary(Unary::Ctlz) if ty.bits() == 32 && ty.is_vector() => {
            // With a gap below its leading one, the number cannot round up to the next power of two. A negative
            // float's sign makes its exponent look too large, and the subtraction stops at zero.
            let shifted = cx.binary_with(LShr, x, 8u8);
            let gap = cx.not(shifted);
            let sparse = cx.binary(And, gap, x);
            let float = cx.cast(Cast::SiToFp, sparse, ty.of(Type::F32));
            let bits = cx.bitcast(float, ty);
            let exponent = cx.binary_with(LShr, bits, 23u8);
            let [top, exponent, most] =
                [cx.int(ty, 127 + 31), exponent, cx.int(ty, 32)].map(|value| cx.as_lanes(value, 16));
            let count = cx.binary(USubSat, top, exponent);
            let count = cx.binary(SMin, count, most);
            cx.bitcast(count, ty)
        }
        Op::Unary(Unary::Ctlz) if let Some(counts) = leading_zeros_by_lookup(cx, x) => counts,
        Op::Unary(Unary::Ctlz) => {
            let smear = |x, step: u32| {
                let shifted = cx.binary_with(LShr, x, 1u32 << step);
                cx.binary(Or, x, shifted)
            };
            let smeared = (0..ty.bits().ilog2()).fold(x, smear);
            let leading = cx.not(smeared);
            cx.unary(Unary::CtPop, leading)
        }
        _ => return None,
    })
}

fn reverse(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (x, ty) = (node.operands[0], node.ty());
    match node.op {
        Op::Unary(Unary::BSwap) if ty.is_vector() => {
            let bytes = cx.as_lanes(x, 8);
            let swapped = cx.permute(bytes, (0..ty.bytes() as i32).map(|byte| byte ^ (ty.bits() as i32 / 8 - 1)));
            Some(cx.bitcast(swapped, ty))
        }
        Op::Unary(Unary::BSwap) => Some((3..ty.bits().ilog2()).fold(x, |x, step| {
            let (by, low) = (1u32 << step, u128::MAX / (ones(1 << step) + 2));
            let (down, kept) = (cx.binary_with(LShr, x, by), cx.binary_with(And, x, low));
            let (down, up) = (cx.binary_with(And, down, low), cx.binary_with(Shl, kept, by));
            cx.binary(Or, down, up)
        })),
        Op::Unary(Unary::BitReverse) => {
            let swapped = if ty.bits() == 8 { x } else { cx.unary(Unary::BSwap, x) };
            let in_bytes = ty.recut(Type::I8);
            if ty.is_vector() && cx.table().has(node.op.clone(), in_bytes, in_bytes) {
                let bytes = cx.bitcast(swapped, in_bytes);
                let reversed = cx.unary(Unary::BitReverse, bytes);
                return Some(cx.bitcast(reversed, ty));
            }
            let bytes = as_bytes(cx, swapped);
            let nibbles = [0, 4].map(|by| of_nibbles(cx, bytes, by, |nibble| nibble.reverse_bits() >> by));
            if let [Some(low), Some(high)] = nibbles {
                let reversed = cx.binary(Or, low, high);
                return Some(cx.bitcast(reversed, ty));
            }
            let words = shiftable(cx, swapped);
            let reversed = [(4, 0x0f), (2, 0x33), (1, 0x55)].into_iter().fold(words, |x, (by, mask)| {
                let (down, low) = (field(cx, x, by, mask), field(cx, x, 0, mask));
                let up = cx.binary_with(Shl, low, by);
                cx.binary(Or, down, up)
            });
            Some(cx.bitcast(reversed, ty))
        }
        _ => None,
    }
}
