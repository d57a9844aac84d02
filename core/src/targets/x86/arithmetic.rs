//! The multiplications and comparisons that SSE lacks.

use super::funnels::high_bytes;
use super::operations::{MULTIPLY_ADD_PAIRS, multiply_halves};
use crate::analysis::bits;
use crate::passes::operations::{EXPAND, expand, integer};
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "x86.multiply-words",
        title: "Multiply 32-bit lanes as words",
        why: "Both factors fit in 16 bits, so the product is the one of their low words, with the high words adding \
              nothing. pmaddwd is faster than pmulld, and exists on SSE2.",
        llvm: "combineMulToPMADDWD",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Binary],
        example: "%a = sext <4 x i16> %x to <4 x i32>\n%b = sext <4 x i16> %y to <4 x i32>\n%r = mul <4 x i32> %a, %b",
        apply: multiply_words,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "x86.multiply",
        title: "Multiply in pieces",
        why: "The even and the odd lanes can be multiplied apart at twice the width, and a 64-bit product is the sum \
              of three 32-bit ones. SSE multiplies only some widths.",
        llvm: "X86's LowerMUL, LowerMULH",
        roots: &[Opcode::Binary],
        example: "%r = mul <2 x i64> %x, %y",
        apply: |cx, root| expand(cx, root, "it is put together from the products that SSE has", multiply),
        ..EXPAND
    },
    Rule {
        id: "x86.compare",
        title: "Compare 64-bit lanes by their halves",
        why: "Two lanes are equal if both halves are, and one is greater if its high half is, or if those are equal \
              and its low half is. Before SSE4.2, the comparisons stop at 32 bits.",
        llvm: "X86's LowerVSETCC",
        roots: &[Opcode::Mask],
        example: "%more = icmp sgt <2 x i64> %x, %y\n%r = sext <2 x i1> %more to <2 x i64>",
        apply: |cx, root| expand(cx, root, "it follows from its halves or its sign", compare_halves),
        ..EXPAND
    },
];

fn multiply_words(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (a, b) = graph.binary(root.value(), Mul).filter(|&(a, b)| {
        ty.is_vector() && ty.lane() == Type::I32 && bits::sign_bits(graph, a).min(bits::sign_bits(graph, b)) > 16
    })?;
    let is_clear = |value| bits::known(graph, value).max(32) < 1 << 15;
    let extension = |value: Value| match graph[value.node].op {
        Op::Simd(Simd::Extend(Cast::SExt, first))
            if graph.ty(graph[value.node].operands[0]) == V8I16 && graph.one_use(value) =>
        {
            Some((first, graph[value.node].operands[0]))
        }
        _ => None,
    };
    let (a, b) = if is_clear(b) || graph.is_constant(b) { (b, a) } else { (a, b) };
    let cleared = match extension(a) {
        _ if is_clear(a) => a,
        Some((first, words)) => cx.simd(Simd::Extend(Cast::ZExt, first), ty, &[words]),
        None if graph.is_constant(a) || !cx.table().has_binary(Mul, ty) => cx.binary_with(And, a, 0xffffu16),
        None => return None,
    };
    let other = extension(b).map_or(b, |(first, words)| cx.simd(Simd::Extend(Cast::ZExt, first), ty, &[words]));
    let operands = [other, cleared].map(|value| cx.as_lanes(value, 16));
    let product = cx.simd(MULTIPLY_ADD_PAIRS.simd(), ty, &operands);
    cx.replace(product, note!("{} and {} both fit in 16 bits.", a, b))
}

/// The 64-bit products of the low halves of the lanes.
fn halves(cx: &mut Cx, extension: Cast, a: Value, b: Value) -> Value {
    let operands = [a, b].map(|value| cx.as_lanes(before_extension(cx.graph, value).unwrap_or(value), 64));
    cx.simd(multiply_halves(extension), cx.ty(operands[0]), &operands)
}

/// `x`, for a value that only extends the low halves of its 64-bit lanes in place.
fn before_extension(graph: &Graph, value: Value) -> Option<Value> {
    if graph.def(value)?.ty().lane() != Type::I64 {
        return None;
    }
    if let Some((x, 0xffff_ffff)) = graph.binary_with(value, And) {
        return Some(x);
    }
    let (raised, 32) = graph.binary_with(value, AShr)? else { return None };
    let (x, 32) = graph.binary_with(raised, Shl)? else { return None };
    Some(x)
}

/// Of the 64-bit products of 32-bit lanes, the low halves or the high ones.
fn multiply_doublewords(cx: &mut Cx, extension: Cast, a: Value, b: Value, half: i32) -> Value {
    let ty = cx.ty(a);
    let [odd_a, odd_b] = [a, b].map(|value| match cx.graph.number(value) {
        Some(bits) => cx.bits(ty, bits),
        None => cx.permute(value, in_each_half(ty, &[1, NO_LANE, 3, NO_LANE])),
    });
    let [even, odd] = [(a, b), (odd_a, odd_b)].map(|(a, b)| {
        let products = halves(cx, extension, a, b);
        cx.bitcast(products, ty)
    });
    cx.shuffle(even, odd, in_each_half(ty, &[0, 4, 2, 6].map(|lane| lane + half)))
}

fn multiply(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (&Op::Binary(op), a, b, graph) = (&node.op, node.operands[0], node.operands[1], cx.graph) else { return None };
    let has_signed = cx.table().has(Op::Simd(multiply_halves(Cast::SExt)), V2I64, V2I64);
    let ty = Some(node.ty()).filter(|ty| ty.is_vector())?;
    Some(match (op, vector_of(ty)) {
        (Mul, V16I8) => {
            let [a, b] = [a, b].map(|value| cx.as_lanes(value, 16));
            let (even, low, high) =
                (cx.binary(Mul, a, b), cx.binary_with(LShr, a, 8u8), cx.binary_with(And, b, 0xff00u16));
            let (even, odd) = (cx.binary_with(And, even, 255u8), cx.binary(Mul, low, high));
            let both = cx.binary(Or, even, odd);
            cx.bitcast(both, ty)
        }
        (UMulHigh | SMulHigh, V16I8) => high_bytes(cx, op, a, b),
        (Mul, V4I32) => multiply_doublewords(cx, Cast::ZExt, a, b, 0),
        (UMulHigh, V4I32) => multiply_doublewords(cx, Cast::ZExt, a, b, 1),
        (SMulHigh, V4I32) if has_signed => multiply_doublewords(cx, Cast::SExt, a, b, 1),
        // Read as unsigned, a negative factor is too large by 2^32, which adds the other factor to the high half.
        (SMulHigh, V4I32) => {
            [(a, b), (b, a)].into_iter().fold(multiply_doublewords(cx, Cast::ZExt, a, b, 1), |high, (x, y)| {
                let negative = integer::sign(cx, x);
                let excess = cx.binary(And, negative, y);
                cx.binary(Sub, high, excess)
            })
        }
        (Mul, V2I64)
            if has_signed
                && bits::sign_bits(graph, a).min(bits::sign_bits(graph, b)) > 32
                && bits::known(graph, b).leading_zeros(64) < 32 =>
        {
            halves(cx, Cast::SExt, a, b)
        }
        (Mul, V2I64) => {
            let crossed = |(x, y): (Value, Value)| {
                let matters =
                    bits::known(graph, x).leading_zeros(64) < 32 && bits::known(graph, y).trailing_zeros() < 32;
                let high = cx.binary_with(LShr, x, 32u8);
                matters.then(|| halves(cx, Cast::ZExt, high, y))
            };
            let crossed: Values = [(a, b), (b, a)].into_iter().filter_map(crossed).collect();
            let low = halves(cx, Cast::ZExt, a, b);
            crossed.into_iter().reduce(|x, y| cx.binary(Add, x, y)).map_or(low, |sum| {
                let high = cx.binary_with(Shl, sum, 32u8);
                cx.binary(Add, low, high)
            })
        }
        _ => return None,
    })
}

fn compare_halves(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (&Op::Mask(predicate), a, b, ty) = (&node.op, node.operands[0], node.operands[1], node.ty()) else {
        return None;
    };
    if predicate == Predicate::SLT && cx.graph.is_number(b, 0) && ty.bits() > 8 {
        return Some(integer::sign(cx, a));
    }
    if predicate == Predicate::SGT && cx.graph.is_number(b, -1) && ty.bits() == 64 {
        let negative = integer::sign(cx, a);
        return Some(cx.not(negative));
    }
    if cx.ty(a) != V2I64 || cx.target().has(super::AVX2) {
        return None;
    }
    let mask = |cx: &mut Cx, predicate, [a, b]: [Value; 2]| cx.make(Op::Mask(predicate), V4I32, &[a, b]);
    let halves = match predicate {
        Predicate::EQ => {
            let operands = [a, b].map(|value| cx.bitcast(value, V4I32));
            let equal = mask(cx, Predicate::EQ, operands);
            let other = cx.permute(equal, [1, 0, 3, 2]);
            cx.binary(And, equal, other)
        }
        Predicate::SGT | Predicate::UGT => {
            // Flipping its top bit lets a signed comparison order an unsigned half.
            let flip = if predicate.is_signed() { 1u64 << 31 } else { 1 << 31 | 1 << 63 };
            let operands = [a, b].map(|value| {
                let flipped = cx.binary_with(Xor, value, flip);
                cx.bitcast(flipped, V4I32)
            });
            let (greater, equal) = (mask(cx, Predicate::SGT, operands), mask(cx, Predicate::EQ, operands));
            let low = cx.permute(greater, [NO_LANE, 0, NO_LANE, 2]);
            let by_low = cx.binary(And, equal, low);
            let either = cx.binary(Or, by_low, greater);
            cx.permute(either, [1, 1, 3, 3])
        }
        Predicate::ULT => return Some(cx.make(Op::Mask(Predicate::UGT), ty, &[b, a])),
        Predicate::ULE | Predicate::UGE => {
            let opposite = cx.make(Op::Mask(predicate.inverse()), ty, &[a, b]);
            return Some(cx.not(opposite));
        }
        _ => return None,
    };
    Some(cx.bitcast(halves, V2I64))
}
