//! Integer operations in terms of simpler ones. Each works on scalars and on vectors.

use super::{EXPAND, expand};
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "expand.min-max",
        title: "Expand a minimum or maximum",
        why: "Comparing the operands and choosing one is the definition of the operation. Where a saturating subtract \
              exists, it gives the unsigned ones more cheaply.",
        llvm: "TargetLowering::expandIntMINMAX",
        roots: &[Opcode::Binary],
        example: "%r = call i32 @llvm.smin.i32(i32 %x, i32 %y)",
        apply: |cx, root| {
            expand(cx, root, "it is a comparison and a choice", |cx, node| {
                min_max(cx, binary_of(node)?, &node.operands)
            })
        },
        ..EXPAND
    },
    Rule {
        id: "expand.abs",
        title: "Expand an absolute value",
        why: "The absolute value is the greater of a number and its negation, or the number with its bits flipped and \
              one added if it is negative. Neither needs a branch.",
        llvm: "TargetLowering::expandABS",
        roots: &[Opcode::Unary],
        example: "%r = call <2 x i64> @llvm.abs.v2i64(<2 x i64> %x, i1 false)",
        apply: |cx, root| {
            expand(cx, root, "it is a negation by the sign", |cx, node| {
                (node.op == Op::Unary(Unary::Abs)).then(|| absolute(cx, node.operands[0]))
            })
        },
        ..EXPAND
    },
    Rule {
        id: "expand.saturating",
        title: "Expand saturating arithmetic",
        why: "The wrapped result is right unless it overflowed, which the operands and its sign reveal. In that case \
              the nearest limit is taken.",
        llvm: "TargetLowering::expandAddSubSat",
        roots: &[Opcode::Binary],
        example: "%r = call <4 x i32> @llvm.sadd.sat.v4i32(<4 x i32> %x, <4 x i32> %y)",
        apply: |cx, root| {
            expand(cx, root, "overflow is found and mended by hand", |cx, node| {
                saturating(cx, binary_of(node)?, &node.operands)
            })
        },
        ..EXPAND
    },
    Rule {
        id: "expand.funnel-shift",
        title: "Expand a funnel shift",
        why: "The result is one operand shifted left, joined to the other shifted right by the rest of the width. \
              Shifting in two steps keeps every count in range.",
        llvm: "TargetLowering::expandFunnelShift",
        roots: &[Opcode::Ternary],
        example: "%r = call <4 x i32> @llvm.fshl.v4i32(<4 x i32> %x, <4 x i32> %x, <4 x i32> splat (i32 7))",
        apply: |cx, root| {
            let Op::Ternary(op @ (Ternary::FShl | Ternary::FShr)) = cx.graph[root].op else { return None };
            expand(cx, root, "it is two shifts and an `or`", |cx, node| Some(funnel(cx, op, &node.operands)))
        },
        ..EXPAND
    },
    Rule {
        id: "expand.arithmetic",
        title: "Expand arithmetic by an identity",
        why: "A remainder is what the quotient leaves over, a distance is the greater minus the lesser, an average \
              follows from the bits that differ, and a high product is part of a wider one. Each uses what the target has.",
        llvm: "TargetLowering::expandREM, expandABD, expandAVG, expandMUL_LOHI",
        roots: &[Opcode::Binary],
        example: "%r = urem i32 %x, %y",
        target: Target::Neon,
        apply: |cx, root| expand(cx, root, "it is put together from other arithmetic", by_identity),
        ..EXPAND
    },
];

fn binary_of(node: &Node) -> Option<Binary> {
    if let Op::Binary(op) = node.op { Some(op) } else { None }
}

/// `a predicate b ? x : y`, in the form that the phase calls for.
pub fn choose(cx: &mut Cx, predicate: Predicate, [a, b]: [Value; 2], x: Value, y: Value) -> Value {
    let compared = cx.ty(a);
    let (condition, op) = match (cx.setting.phase <= Phase::LegaliseTypes, compared.is_vector()) {
        (true, _) => (cx.compare(predicate, a, b), Op::Select),
        (_, true) => (cx.make(Op::Mask(predicate), compared.as_int(), &[a, b]), Op::Blend),
        (_, false) => (cx.make(Op::Compare(predicate), Type::I32, &[a, b]), Op::Select),
    };
    cx.make(op, cx.ty(x), &[condition, x, y])
}

/// Each lane's sign in all of its bits.
pub fn sign(cx: &mut Cx, x: Value) -> Value {
    cx.binary_with(AShr, x, cx.ty(x).bits() - 1)
}

pub fn min_max(cx: &mut Cx, op: Binary, operands: &[Value]) -> Option<Value> {
    let (a, b) = (operands[0], operands[1]);
    if matches!(op, UMin | UMax) && cx.table().has_binary(USubSat, cx.ty(a)) && cx.ty(a).bits() < 64 {
        let excess = cx.binary(USubSat, a, b);
        return Some(if op == UMin { cx.binary(Sub, a, excess) } else { cx.binary(Add, excess, b) });
    }
    let (predicate, x, y) = match op {
        SMin | UMin => (Predicate::ULT.with_sign(op == SMin), a, b),
        SMax | UMax => (Predicate::UGT.with_sign(op == SMax), a, b),
        _ => return None,
    };
    Some(choose(cx, predicate, [a, b], x, y))
}

pub fn absolute(cx: &mut Cx, x: Value) -> Value {
    let (ty, negated) = (cx.ty(x), cx.negate(x));
    if let Some(op) = [SMax, UMin].into_iter().find(|&op| cx.table().has_binary(op, ty)) {
        return cx.binary(op, negated, x);
    }
    let lacks_shift = || cx.table().rows(&Op::Binary(AShr), ty).next().is_none();
    if !ty.is_vector() || (lacks_shift() && cx.table().rows(&Op::Blend, ty).next().is_some()) {
        let zero = cx.int(ty, 0);
        return choose(cx, Predicate::SLT, [x, zero], negated, x);
    }
    let sign = sign(cx, x);
    let flipped = cx.binary(Xor, x, sign);
    cx.binary(Sub, flipped, sign)
}

pub fn saturating(cx: &mut Cx, op: Binary, operands: &[Value]) -> Option<Value> {
    let (a, b, ty) = (operands[0], operands[1], cx.ty(operands[0]));
    let adds = matches!(op, SAddSat | UAddSat);
    let (wrapped, zero) = (cx.binary(if adds { Add } else { Sub }, a, b), cx.int(ty, 0));
    Some(match op {
        UAddSat if cx.table().has_binary(UMin, ty) => {
            let room = cx.not(b);
            let fitting = cx.binary(UMin, a, room);
            cx.binary(Add, fitting, b)
        }
        USubSat if cx.table().has_binary(UMax, ty) => {
            let enough = cx.binary(UMax, a, b);
            cx.binary(Sub, enough, b)
        }
        UAddSat => {
            let most = cx.int(ty, -1);
            choose(cx, Predicate::UGT, [a, wrapped], most, wrapped)
        }
        USubSat => choose(cx, Predicate::UGT, [a, b], wrapped, zero),
        SAddSat | SSubSat => {
            let changed = cx.binary(Xor, a, wrapped);
            let against = cx.binary(Xor, b, if adds { wrapped } else { a });
            let (overflow, sign) = (cx.binary(And, changed, against), sign(cx, wrapped));
            let limit = cx.binary_with(Xor, sign, sign_bit(ty.bits()));
            choose(cx, Predicate::SLT, [overflow, zero], limit, wrapped)
        }
        _ => return None,
    })
}

pub fn funnel(cx: &mut Cx, op: Ternary, operands: &[Value]) -> Value {
    let (high, low, count) = (operands[0], operands[1], operands[2]);
    let (width, leftwards) = (cx.ty(high).bits(), op == Ternary::FShl);
    let (high, low) =
        match cx.graph.number(count).map(|by| (by % u128::from(width)) as u32).or((width == 1).then_some(0)) {
            Some(0) => return if leftwards { high } else { low },
            Some(by)
                if high == low
                    && 2 * by == width
                    && let Some(swapped) = swap_halves(cx, high) =>
            {
                return swapped;
            }
            Some(by) => {
                let left = if leftwards { by } else { width - by };
                let (high, low) = (cx.binary_with(Shl, high, left), cx.binary_with(LShr, low, width - left));
                // No bit is in both, and a vector unit may shift and add at once.
                return cx.binary(if cx.ty(high).is_vector() { Add } else { Or }, high, low);
            }
            // A rotation by zero may be both operands, which are one.
            None if width.is_power_of_two() && (high == low || is_never_zero(cx.graph, count, width)) => {
                let negated = cx.negate(count);
                let [by, rest] = [count, negated].map(|count| modulo_width(cx, count));
                let (left, right) = if leftwards { (by, rest) } else { (rest, by) };
                (cx.binary(Shl, high, left), cx.binary(LShr, low, right))
            }
            None => {
                let by = modulo_width(cx, count);
                let most = cx.int(cx.ty(by), (width - 1).into());
                let rest = cx.binary(if width.is_power_of_two() { Xor } else { Sub }, most, by);
                let (high, low) = if leftwards {
                    (high, cx.binary_with(LShr, low, 1u8))
                } else {
                    (cx.binary_with(Shl, high, 1u8), low)
                };
                let (left, right) = if leftwards { (by, rest) } else { (rest, by) };
                (cx.binary(Shl, high, left), cx.binary(LShr, low, right))
            }
        };
    cx.binary(Or, high, low)
}

/// A rotation by half of the width, as one shuffle.
fn swap_halves(cx: &mut Cx, x: Value) -> Option<Value> {
    let ty = cx.ty(x);
    let is_legal = cx.setting.phase >= Phase::LegaliseOps && ty.is_vector() && cx.target().shuffles().is_some();
    if !is_legal || ty.bits() < 16 || cx.target().lookup().is_none() {
        return None;
    }
    let halves = cx.as_lanes(x, ty.bits() / 2);
    let swapped = cx.permute(halves, (0..2 * ty.lanes() as i32).map(|half| half ^ 1));
    Some(cx.bitcast(swapped, ty))
}

fn is_never_zero(graph: &Graph, counts: Value, width: u32) -> bool {
    let shifts = |lane: &Lane| lane.bits().is_some_and(|count| count % u128::from(width) != 0);
    graph.lanes(counts).is_some_and(|lanes| lanes.iter().all(shifts))
}

/// A count modulo its own width, with no division of more than 64 bits.
fn modulo_width(cx: &mut Cx, count: Value) -> Value {
    let width = cx.ty(count).bits();
    if width.is_power_of_two() {
        return cx.binary_with(And, count, width - 1);
    }
    if width <= 64 {
        return cx.binary_with(URem, count, width);
    }
    // (high · 2⁶⁴ + low) % w = (high % w · (2⁶⁴ % w) + low % w) % w
    let upper = cx.binary_with(LShr, count, 64u8);
    let [high, low] = [upper, count].map(|half| {
        let word = cx.resize(Cast::ZExt, half, 64);
        cx.binary_with(URem, word, width)
    });
    let scaled = cx.binary_with(Mul, high, (1u128 << 64) % u128::from(width));
    let sum = cx.binary(Add, scaled, low);
    let rest = cx.binary_with(URem, sum, width);
    cx.resize(Cast::ZExt, rest, width)
}

fn by_identity(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (op, a, b, ty) = (binary_of(node)?, node.operands[0], node.operands[1], node.ty());
    let is_signed = matches!(op, SRem | SDistance | SAverage | SAverageUp | SMulHigh);
    let by_sign = |signed_op, unsigned_op| if is_signed { signed_op } else { unsigned_op };
    let extension = if is_signed { Cast::SExt } else { Cast::ZExt };
    Some(match op {
        SRem | URem => {
            let quotient = cx.binary(by_sign(SDiv, UDiv), a, b);
            let taken = cx.binary(Mul, quotient, b);
            cx.binary(Sub, a, taken)
        }
        UDistance if !cx.table().has_binary(UMax, ty) && cx.table().has_binary(USubSat, ty) => {
            let (above, below) = (cx.binary(USubSat, a, b), cx.binary(USubSat, b, a));
            cx.binary(Or, above, below)
        }
        // The difference is negated where a < b.
        SDistance | UDistance if ty.is_vector() && !cx.table().has_binary(by_sign(SMax, UMax), ty) => {
            let is_less = cx.make(Op::Mask(Predicate::UGT.with_sign(is_signed)), ty, &[b, a]);
            let difference = cx.binary(Sub, a, b);
            let flipped = cx.binary(Xor, difference, is_less);
            cx.binary(Sub, flipped, is_less)
        }
        SDistance | UDistance => {
            let (greater, lesser) = (cx.binary(by_sign(SMax, UMax), a, b), cx.binary(by_sign(SMin, UMin), a, b));
            cx.binary(Sub, greater, lesser)
        }
        SAverage | UAverage | SAverageUp | UAverageUp => {
            let (up, differing) = (matches!(op, SAverageUp | UAverageUp), cx.binary(Xor, a, b));
            let (shared, half) =
                (cx.binary(if up { Or } else { And }, a, b), cx.binary_with(by_sign(AShr, LShr), differing, 1u8));
            cx.binary(if up { Sub } else { Add }, shared, half)
        }
        SMulHigh | UMulHigh if ty == Type::I32 => {
            let [a, b] = [a, b].map(|value| cx.resize(extension, value, 64));
            let product = cx.binary(Mul, a, b);
            let high = cx.binary_with(LShr, product, 32u8);
            cx.resize(extension, high, 32)
        }
        SMulHigh | UMulHigh if ty.is_vector() && ty.bits() < 64 => {
            let (half, wide) = (ty.lanes() / 2, Type::int(2 * ty.bits()).times(ty.lanes() / 2));
            let [low, high] = [0, half as u8].map(|first| {
                let [a, b] = [a, b].map(|value| cx.simd(Simd::Extend(extension, first), wide, &[value]));
                let product = cx.binary(Mul, a, b);
                cx.bitcast(product, ty)
            });
            cx.shuffle(low, high, (0..ty.lanes() as i32).map(|lane| 2 * lane + 1))
        }
        _ => return None,
    })
}
