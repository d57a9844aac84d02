//! Vector shifts. SSE shifts all lanes by one count, has no byte shifts, and no arithmetic shift of 64-bit lanes.

use super::funnels::{Funnel, of_bytes, powers_by_exponent, powers_of_two};
use super::operations::shift_all;
use crate::passes::operations::{EXPAND, expand, integer};
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;
use Binary::*;

pub static RULES: &[Rule] = &[Rule {
    id: "x86.shift",
    title: "Build a shift from those that SSE has",
    why: "A left shift is a multiplication, a shift per lane is a blend of whole-register shifts, and a byte shift is \
          a word shift with the strays masked off. SSE shifts only words and wider, all by one count.",
    llvm: "X86's LowerShift",
    roots: &[Opcode::Binary],
    example: "%r = shl <4 x i32> %x, %counts",
    apply: |cx, root| expand(cx, root, "it is put together from other shifts, products and blends", shift),
    ..EXPAND
}];

fn shift(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (&Op::Binary(op @ (Shl | LShr | AShr)), x, counts, ty) =
        (&node.op, node.operands[0], node.operands[1], node.ty())
    else {
        return None;
    };
    let (graph, width) = (cx.graph, ty.bits());
    let uniform = graph.number(counts).map(|by| by.min((width - 1).into()) as u32);
    if let Some(by) = uniform.filter(|&by| graph.number(counts) != Some(by.into())) {
        return Some(cx.binary_with(op, x, by));
    }
    Some(match (op, width, uniform, graph.lanes(counts)) {
        (AShr, 8, Some(7), _) => {
            let zero = cx.int(ty, 0);
            cx.make(Op::Mask(Predicate::SGT), ty, &[zero, x])
        }
        (AShr, 64, Some(by), _) => {
            let (words, logical) = (cx.as_lanes(x, 32), cx.binary_with(LShr, x, by));
            let (high, lanes) = (cx.binary_with(AShr, words, by.min(31)), cx.ty(words));
            let joined = match by {
                63 => cx.permute(high, in_each_half(lanes, &[1, 1, 3, 3])),
                32.. => {
                    let low = cx.binary_with(AShr, words, by - 32);
                    cx.shuffle(low, high, in_each_half(lanes, &[1, 5, 3, 7]))
                }
                _ => {
                    let low = cx.bitcast(logical, lanes);
                    cx.shuffle(low, high, in_each_half(lanes, &[0, 5, 2, 7]))
                }
            };
            cx.bitcast(joined, ty)
        }
        (AShr, 8, None, _)
            if lone_count(cx, counts).is_none()
                && let Some(shifted) = by_products(cx, op, x, counts) =>
        {
            shifted
        }
        // After a logical shift, flipping and subtracting the moved sign bit extends it.
        (AShr, 8 | 64, ..) => {
            let top = cx.bits(ty, sign_bit(width));
            let [value, sign] = [x, top].map(|value| cx.binary(LShr, value, counts));
            let flipped = cx.binary(Xor, value, sign);
            cx.binary(Sub, flipped, sign)
        }
        (_, 8, Some(by), _) => {
            let words = cx.as_lanes(x, 16);
            let shifted = cx.binary_with(op, words, by);
            let shifted = cx.bitcast(shifted, ty);
            cx.binary_with(And, shifted, if op == Shl { 255u8 << by } else { 255 >> by })
        }
        (.., Some(lanes)) => by_constants(cx, op, x, lanes),
        _ => match lone_count(cx, counts) {
            Some(count) => by_one_count(cx, op, x, count),
            None => by_lanes(cx, op, x, counts),
        },
    })
}

fn by_constants(cx: &mut Cx, op: Binary, x: Value, lanes: &[Lane]) -> Value {
    let ty = cx.ty(x);
    let counts: Vec<Option<u32>> =
        lanes.iter().map(|lane| lane.bits().filter(|&by| by < ty.bits().into()).map(|by| by as u32)).collect();
    let mut distinct: Vec<u32> = counts.iter().flatten().copied().collect();
    distinct.order_by(|&each| each);
    distinct.dedup();
    let powers = |cx: &mut Cx, power: &dyn Fn(u32) -> u128| {
        cx.constant(ty, counts.iter().map(|by| by.map_or(Lane::Poison, |by| Lane::Bits(power(by) & ones(ty.bits())))))
    };
    let count = ty.lanes() as i32;
    let blend = |cx: &mut Cx, kept: Value, by: u32| {
        let shifted = if by == 0 { x } else { cx.binary_with(op, x, by) };
        cx.shuffle(
            kept,
            shifted,
            (0..count).map(|lane| if counts[lane as usize] == Some(by) { count + lane } else { lane }),
        )
    };
    match (op, ty.bits()) {
        (Shl, 8) if counts.chunks(2).all(|pair| pair[0] == pair[1]) => {
            let (words, kept) = (cx.as_lanes(x, 16), powers(cx, &|by| 255 << by));
            let factors = cx.constant(cx.ty(words), counts.chunks(2).map(|pair| Lane::Bits(1 << pair[0].unwrap_or(0))));
            let shifted = cx.binary(Mul, words, factors);
            let shifted = cx.bitcast(shifted, ty);
            cx.binary(And, shifted, kept)
        }
        (Shl, ..=32) if distinct.len() > 2 || cx.table().has_binary(Mul, ty) => {
            let factors = powers(cx, &|by| 1 << by);
            cx.binary(Mul, x, factors)
        }
        (LShr, 16) if distinct.len() > 2 => {
            let factors = powers(cx, &|by| 1 << (16 - by));
            let high = cx.binary(UMulHigh, x, factors);
            blend(cx, high, 0)
        }
        // A signed factor cannot be 2¹⁶ or 2¹⁵.
        (AShr, 16) if distinct.len() > 2 => {
            let factors = powers(cx, &|by| 1 << (16 - by));
            let high = cx.binary(SMulHigh, x, factors);
            [0, 1].into_iter().filter(|by| distinct.contains(by)).fold(high, |kept, by| blend(cx, kept, by))
        }
        _ if distinct.len() > 4 || (ty.bits() == 8 && distinct.iter().filter(|&&by| by != 0).count() > 1) => {
            let counts = cx.constant(ty, lanes.iter().copied());
            by_lanes(cx, op, x, counts)
        }
        _ => {
            let nothing = cx.poison(ty);
            distinct.into_iter().fold(nothing, |kept, by| blend(cx, kept, by))
        }
    }
}

/// Lane `lane` of `counts`, zero-extended in the low half of a register.
fn count_in(cx: &mut Cx, counts: Value, lane: i32) -> Value {
    let lanes = vector_of(cx.ty(counts)).lanes() as i32;
    let (counts, lane) = if cx.ty(counts).lanes() as i32 > lanes {
        (cx.half(counts, (lane / lanes) as usize), lane % lanes)
    } else {
        (counts, lane)
    };
    let zero = cx.int(cx.ty(counts), 0);
    let alone = cx.shuffle(
        counts,
        zero,
        (0..lanes).map(|at| {
            if at == 0 {
                lane
            } else if at < lanes / 2 {
                lanes
            } else {
                NO_LANE
            }
        }),
    );
    cx.bitcast(alone, V2I64)
}

/// The count, if it is the same in every lane. A splat has usually become a shuffle instruction by now.
pub fn lone_count(cx: &mut Cx, counts: Value) -> Option<Value> {
    use crate::analysis::lanes::{Source, history};
    let (graph, ty) = (cx.graph, cx.ty(counts));
    if let Some((op, inner, constant)) =
        graph.any_binary(counts).filter(|&(op, inner, _)| op == And && graph.any_binary(inner).is_none())
    {
        let count = lone_count(cx, inner)?;
        return Some(cx.binary_with(op, count, graph.number(constant)?));
    }
    let origin = |lane: u32| {
        history(graph, counts, lane * ty.bits(), ty.bits())
            .take(8)
            .filter(|source| !matches!(source, Source::Bits(value, _) if !graph.ty(*value).is_vector()))
            .last()
    };
    let mut origins =
        (0..ty.lanes() as u32).filter_map(origin).filter(|source| !matches!(source, Source::Constant(Lane::Poison)));
    let first = origins.next()?;
    let Source::Bits(vector, start) = first else { return None };
    if !origins.all(|source| source == first) || !start.is_multiple_of(ty.bits()) {
        return None;
    }
    let vector = cx.as_lanes(vector, ty.bits());
    Some(count_in(cx, vector, (start / ty.bits()) as i32))
}

fn by_one_count(cx: &mut Cx, op: Binary, x: Value, count: Value) -> Value {
    let ty = cx.ty(x);
    if ty.bits() > 8 {
        return cx.simd(shift_all(op), ty, &[x, count]);
    }
    // Shifting a word of ones shows, in one of its bytes, which bits of each byte are its own.
    let [shifted, kept] = [cx.as_lanes(x, 16), cx.int(ty.recut(Type::I16), -1)].map(|words| {
        let shifted = cx.simd(shift_all(op), cx.ty(words), &[words, count]);
        cx.bitcast(shifted, ty)
    });
    let kept = cx.permute(kept, vec![i32::from(op != Shl); ty.lanes()]);
    cx.binary(And, shifted, kept)
}

fn by_lanes(cx: &mut Cx, op: Binary, x: Value, counts: Value) -> Value {
    let (ty, width) = (cx.ty(x), cx.ty(x).bits());
    let by_lane = |cx: &mut Cx, lane| {
        let count = count_in(cx, counts, lane);
        cx.simd(shift_all(op), ty, &[x, count])
    };
    match (op, width) {
        (_, 16) if cx.table().has_binary(op, ty.recut(Type::I32)) => by_pairs(cx, op, x, counts),
        _ if let Some(shifted) = by_products(cx, op, x, counts) => shifted,
        (Shl, 16) => {
            let low_words = [0, 4].map(|first| {
                let counts = cx.simd(Simd::Extend(Cast::AnyExt, first), V4I32, &[counts]);
                let powers = powers_by_exponent(cx, counts);
                cx.bitcast(powers, ty)
            });
            let powers = cx.shuffle(low_words[0], low_words[1], (0..8).map(|lane| 2 * lane));
            cx.binary(Mul, x, powers)
        }
        (_, 64) => {
            let [low, high] = [0, 1].map(|lane| by_lane(cx, lane));
            cx.shuffle(low, high, [0, 3])
        }
        (_, 32) => {
            let [a, b, c, d] = [0, 1, 2, 3].map(|lane| by_lane(cx, lane));
            let (low, high) = (cx.shuffle(a, b, [0, NO_LANE, NO_LANE, 5]), cx.shuffle(c, d, [2, NO_LANE, NO_LANE, 7]));
            cx.shuffle(low, high, [0, 3, 4, 7])
        }
        // Each bit of the count in turn is moved up to the sign, and decides whether to shift by its weight.
        _ => {
            let (steps, zero, words) = (width.ilog2(), cx.int(ty, 0), cx.as_lanes(counts, 16));
            let raised = cx.binary_with(Shl, words, width - steps);
            let mut bits = cx.bitcast(raised, ty);
            (0..steps).rev().fold(x, |x, step| {
                let shifted = cx.binary_with(op, x, 1u32 << step);
                let chosen = integer::choose(cx, Predicate::SLT, [bits, zero], shifted, x);
                bits = cx.binary_with(Shl, bits, 1u8);
                chosen
            })
        }
    }
}

/// The even and the odd words are shifted apart, each within its 32-bit lane. The other word of the lane is cleared if
/// its bits would come in.
fn by_pairs(cx: &mut Cx, op: Binary, x: Value, counts: Value) -> Value {
    let ty = cx.ty(x);
    let [x, counts] = [x, counts].map(|words| cx.as_lanes(words, 32));
    let (even_counts, odd_counts) = (cx.binary_with(And, counts, 0xffffu16), cx.binary_with(LShr, counts, 16u8));
    let even = match op {
        Shl => cx.binary(op, x, even_counts),
        LShr => {
            let alone = cx.binary_with(And, x, 0xffffu16);
            cx.binary(op, alone, even_counts)
        }
        _ => {
            let raised = cx.binary_with(Shl, x, 16u8);
            let shifted = cx.binary(op, raised, even_counts);
            cx.binary_with(LShr, shifted, 16u8)
        }
    };
    let alone = if op == Shl { cx.binary_with(And, x, 0xffff_0000u32) } else { x };
    let odd = cx.binary(op, alone, odd_counts);
    let [even, odd] = [even, odd].map(|lanes| cx.bitcast(lanes, ty));
    let count = ty.lanes() as i32;
    cx.shuffle(even, odd, (0..count).map(|lane| lane + lane % 2 * count))
}

/// A shift by unequal counts as a product with powers of two, where those are to be had.
fn by_products(cx: &mut Cx, op: Binary, x: Value, counts: Value) -> Option<Value> {
    let ty = cx.ty(x);
    let zero = cx.int(ty, 0);
    Some(match (op, ty.bits()) {
        (Shl, ..=32) => {
            let powers = powers_of_two(cx, counts, true)?;
            cx.binary(Mul, x, powers)
        }
        (_, 8) => {
            let high = if op == AShr { integer::sign(cx, x) } else { zero };
            of_bytes(cx, Funnel { high, low: x, counts, leftwards: false })?
        }
        // The factor for a count of zero would be 2¹⁶, so those lanes are kept apart.
        (LShr, 16) => {
            let powers = powers_of_two(cx, counts, false)?;
            let (shifted, stays) =
                (cx.binary(UMulHigh, x, powers), cx.make(Op::Mask(Predicate::EQ), ty, &[counts, zero]));
            let kept = cx.binary(And, x, stays);
            cx.binary(Or, shifted, kept)
        }
        // With its sign flipped away, a number shifts logically.
        (AShr, 16) => {
            let sign = integer::sign(cx, x);
            let flipped = cx.binary(Xor, x, sign);
            let shifted = by_products(cx, LShr, flipped, counts)?;
            cx.binary(Xor, shifted, sign)
        }
        _ => return None,
    })
}
