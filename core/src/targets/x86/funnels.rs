//! Funnel shifts and rotations of vectors, and the powers of two with which a product does a shift.

use super::operations::{PICK_BYTES, shift_all, shift_each};
use super::shifts::lone_count;
use super::{AVX2, SSSE3};
use crate::passes::operations::{EXPAND, expand};
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;
use Binary::*;

pub static RULES: &[Rule] = &[Rule {
    id: "x86.funnel",
    title: "Build a funnel shift from products, or from wider lanes",
    why: "The low half of a product with a power of two is a left shift, and its high half is what was shifted out. \
          Two bytes side by side are a word, which one shift moves as a whole.",
    llvm: "X86's LowerFunnelShift, LowerRotate",
    roots: &[Opcode::Ternary],
    example: "%r = call <8 x i16> @llvm.fshl.v8i16(<8 x i16> %x, <8 x i16> %x, <8 x i16> %counts)",
    apply: |cx, root| expand(cx, root, "it is put together from products and shifts", funnel),
    ..EXPAND
}];

#[derive(Clone, Copy)]
pub struct Funnel {
    pub high: Value,
    pub low: Value,
    pub counts: Value,
    pub leftwards: bool,
}

fn funnel(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (&Op::Ternary(op @ (Ternary::FShl | Ternary::FShr)), &[high, low, counts]) = (&node.op, &node.operands[..])
    else {
        return None;
    };
    let (ty, leftwards) = (node.ty(), op == Ternary::FShl);
    if !ty.is_vector() || cx.graph.number(counts).is_some() {
        return None;
    }
    let funnel = Funnel { high, low, counts, leftwards };
    if let Some(count) = lone_count(cx, counts) {
        let count = cx.binary_with(And, count, ty.bits() - 1);
        return Some(match ty.bits() {
            8 => of_bytes_by_one_count(cx, funnel, count),
            _ => of_two_shifts(cx, funnel, count, shift_all),
        });
    }
    let masked = modulo_width(cx, counts);
    match ty.bits() {
        8 => of_bytes(cx, Funnel { counts: masked, ..funnel }),
        32 | 64 if cx.target().has(AVX2) => Some(of_two_shifts(cx, funnel, masked, shift_each)),
        16 | 32 => of_two_products(cx, Funnel { counts: masked, ..funnel }),
        _ => None,
    }
}

/// A constant stays one.
fn modulo_width(cx: &mut Cx, counts: Value) -> Value {
    let most = u128::from(cx.ty(counts).bits() - 1);
    mapped(cx, counts, |count| count & most).unwrap_or_else(|| cx.binary_with(And, counts, most))
}

/// A function of each lane, if `counts` is a constant.
fn mapped(cx: &mut Cx, counts: Value, function: impl Fn(u128) -> u128) -> Option<Value> {
    let (Op::Const(lanes), ty) = (cx.node(counts.node).op.clone(), cx.ty(counts)) else { return None };
    Some(cx.constant(ty, lanes.iter().map(|lane| Lane::Bits(function(lane.bits().unwrap_or(0)) & ones(ty.bits())))))
}

/// A shift by the whole width gives zero, so a count of zero needs no care.
fn of_two_shifts(cx: &mut Cx, funnel: Funnel, count: Value, shift: fn(Binary) -> Simd) -> Value {
    let ty = cx.ty(funnel.high);
    let width = cx.int(cx.ty(count), ty.bits().into());
    let rest = cx.binary(Sub, width, count);
    let (left, right) = if funnel.leftwards { (count, rest) } else { (rest, count) };
    let (high, low) = (cx.simd(shift(Shl), ty, &[funnel.high, left]), cx.simd(shift(LShr), ty, &[funnel.low, right]));
    cx.binary(Or, high, low)
}

// fshl(high, low, n) → high × 2ⁿ | mulhu(low, 2ⁿ)
fn of_two_products(cx: &mut Cx, Funnel { high, low, counts, leftwards }: Funnel) -> Option<Value> {
    // To the right is to the left by the rest of the width, but for a count of zero.
    let has_no_zero = |op: &Op| matches!(op, Op::Const(lanes) if !lanes.contains(&Lane::Bits(0)));
    if !leftwards && high != low && !has_no_zero(&cx.node(counts.node).op) {
        return None;
    }
    let powers = powers_of_two(cx, counts, leftwards)?;
    let (kept, lost) = (cx.binary(Mul, high, powers), cx.binary(UMulHigh, low, powers));
    Some(cx.binary(Or, kept, lost))
}

/// The bytes of both operands side by side, in two registers of words.
fn unpacked(cx: &mut Cx, low: Value, high: Value) -> [Value; 2] {
    [0, 8].map(|first| {
        let interleaved: [i32; 16] = std::array::from_fn(|byte| first + byte as i32 / 2 + 16 * (byte as i32 % 2));
        let bytes = cx.shuffle(low, high, in_each_half(cx.ty(low), &interleaved));
        cx.as_lanes(bytes, 16)
    })
}

/// The eight bits from bit `from` on of each word.
fn packed(cx: &mut Cx, words: [Value; 2], from: u32) -> Value {
    let bytes = words.map(|words| {
        let moved = if from == 0 { words } else { cx.binary_with(LShr, words, from) };
        if from == 8 { moved } else { cx.binary_with(And, moved, 255u8) }
    });
    cx.simd(Simd::Pack(Cast::SUSat), cx.ty(bytes[0]).recut(Type::I8), &bytes)
}

fn of_bytes_by_one_count(cx: &mut Cx, funnel: Funnel, count: Value) -> Value {
    let (op, from) = if funnel.leftwards { (Shl, 8) } else { (LShr, 0) };
    let words =
        unpacked(cx, funnel.low, funnel.high).map(|words| cx.simd(shift_all(op), cx.ty(words), &[words, count]));
    packed(cx, words, from)
}

/// Each count is below 8. To the right, the factor is 2^(8 − n), or half of that where it has to fit a byte.
pub fn of_bytes(cx: &mut Cx, Funnel { high, low, counts, leftwards }: Funnel) -> Option<Value> {
    let is_constant = matches!(cx.node(counts.node).op, Op::Const(_));
    let zero = cx.int(cx.ty(counts), 0);
    let (factors, from) = if is_constant {
        let power = |count: u128| 1 << if leftwards { count % 8 } else { 8 - count % 8 };
        let [below, above] = [0, 8].map(|by| mapped(cx, counts, |count| power(count) >> by));
        (constant_words(cx, below?, above?)?, 8)
    } else {
        let powers = looked_up(cx, counts, |count| 1 << if leftwards { count % 8 } else { 7 - count % 8 })?;
        (unpacked(cx, powers, zero), if leftwards { 8 } else { 7 })
    };
    let words = unpacked(cx, low, high);
    let products = [0, 1].map(|half| cx.binary(Mul, words[half], factors[half]));
    Some(packed(cx, products, from))
}

/// As [`unpacked`], of two constants.
fn constant_words(cx: &mut Cx, low: Value, high: Value) -> Option<[Value; 2]> {
    let (Op::Const(below), Op::Const(above)) = (cx.node(low.node).op.clone(), cx.node(high.node).op.clone()) else {
        return None;
    };
    let ty = cx.ty(low).recut(Type::I16);
    Some([0, 8].map(|first| {
        let bytes = (0..ty.lanes()).map(|word| word / 8 * SEGMENT_BYTES + first + word % 8);
        cx.constant(ty, bytes.map(|byte| regroup(&[below[byte], above[byte]], 8, 16)[0]))
    }))
}

/// A function of each byte, which is below 16.
fn looked_up(cx: &mut Cx, bytes: Value, function: impl Fn(u128) -> u128) -> Option<Value> {
    let ty = Some(cx.ty(bytes)).filter(|_| cx.target().has(SSSE3))?;
    let table = cx.constant(ty, (0..ty.lanes() as u128).map(|byte| Lane::Bits(function(byte % 16) & 255)));
    Some(cx.simd(PICK_BYTES.simd(), ty, &[table, bytes]))
}

/// 1 rotated to the left or to the right by each count, which is below the width.
pub fn powers_of_two(cx: &mut Cx, counts: Value, leftwards: bool) -> Option<Value> {
    let (ty, width) = (cx.ty(counts), u128::from(cx.ty(counts).bits()));
    let power = |count: u128| 1 << if leftwards { count % width } else { (width - count % width) % width };
    if let Some(constant) = mapped(cx, counts, power) {
        return Some(constant);
    }
    match width {
        8 => looked_up(cx, counts, power),
        // The high byte of the power for n is the low byte of that for n ^ 8.
        16 => {
            let twice = cx.binary_with(Mul, counts, 0x0101u16);
            let indices = cx.binary_with(Xor, twice, 0x0800u16);
            let indices = cx.as_lanes(indices, 8);
            let bytes = looked_up(cx, indices, power)?;
            Some(cx.bitcast(bytes, ty))
        }
        _ if leftwards => Some(powers_by_exponent(cx, counts)),
        _ => {
            let negated = cx.negate(counts);
            let counts = modulo_width(cx, negated);
            Some(powers_by_exponent(cx, counts))
        }
    }
}

/// Added to the exponent of 1.0, a 32-bit count makes its power of two. Only its low nine bits are read.
pub fn powers_by_exponent(cx: &mut Cx, counts: Value) -> Value {
    let ty = cx.ty(counts);
    let exponents = cx.binary_with(Shl, counts, 23u8);
    let floats = cx.binary_with(Add, exponents, 1f32.to_bits());
    let floats = cx.bitcast(floats, ty.of(Type::F32));
    cx.cast(Cast::FpToSiOrLeast, floats, ty)
}

/// With each factor in the high byte of a word, the high half of the words' product is the whole product of the bytes.
pub fn high_bytes(cx: &mut Cx, op: Binary, a: Value, b: Value) -> Value {
    let zero = cx.int(cx.ty(a), 0);
    let [a, b] = [a, b].map(|value| unpacked(cx, zero, value));
    let products = [0, 1].map(|half| cx.binary(op, a[half], b[half]));
    packed(cx, products, 8)
}
