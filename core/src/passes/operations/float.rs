//! Floating-point operations in terms of simpler ones. In the DAG, bitwise operations work on floats too.

use super::integer::choose;
use super::{EXPAND, expand};
use crate::analysis::bits;
use crate::passes::build::calls::pure_call;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "expand.sign",
        title: "Change a float's sign by its bit",
        why: "Negation, the absolute value and copysign touch only the sign bit. A bitwise operation with a constant \
              does each.",
        llvm: "X86's LowerFABSorFNEG, SelectionDAGLegalize::ExpandFCOPYSIGN",
        roots: &[Opcode::Unary, Opcode::Binary],
        example: "%r = fneg <4 x float> %x",
        apply: |cx, root| expand(cx, root, "its sign bit is changed directly", change_sign),
        ..EXPAND
    },
    Rule {
        id: "expand.fmuladd",
        title: "Decide how to multiply and add",
        why: "fmuladd may round once or twice. It is fused where the target can do that, and two operations elsewhere.",
        llvm: "SelectionDAGBuilder::visitIntrinsicCall",
        roots: &[Opcode::Ternary],
        example: "%r = call float @llvm.fmuladd.f32(float %x, float %y, float %z)",
        apply: |cx, root| expand(cx, root, "it becomes what the target has", multiply_add),
        ..EXPAND
    },
    Rule {
        id: "expand.float-min-max",
        title: "Expand a float minimum or maximum",
        why: "Choosing the lesser operand is right except for NaNs and, in `minimum`, for zeros of both signs. Those \
              cases are tested for, unless the flags rule them out.",
        llvm: "X86's combineFMinNumFMaxNum",
        roots: &[Opcode::Binary],
        example: "%r = call <4 x float> @llvm.minnum.v4f32(<4 x float> %x, <4 x float> %y)",
        apply: |cx, root| expand(cx, root, "NaNs are sorted out by hand", extreme),
        ..EXPAND
    },
    Rule {
        id: "expand.unsigned-conversion",
        title: "Convert an unsigned integer through signed ones",
        why: "An unsigned number can be cut into pieces that a signed conversion takes exactly, so that only the last \
              operation rounds. The target converts only signed integers.",
        llvm: "TargetLowering::expandUINT_TO_FP, expandFP_TO_UINT",
        roots: &[Opcode::Cast],
        example: "%r = uitofp <4 x i32> %x to <4 x float>",
        apply: |cx, root| expand(cx, root, "it goes through signed conversions", unsigned_conversion),
        ..EXPAND
    },
    Rule {
        id: "expand.rounding",
        title: "Round by adding a large number",
        why: "From some power of two on, every float is whole. Adding that and taking it away again rounds to the \
              nearest whole number, from which the other directions follow.",
        llvm: "X86's LowerFROUND, RISC-V's lowerFTRUNC_FCEIL_FFLOOR_FROUND",
        roots: &[Opcode::Unary],
        example: "%r = call <4 x float> @llvm.floor.v4f32(<4 x float> %x)",
        target: Target::Sse2,
        apply: |cx, root| expand(cx, root, "it follows from another way to round", round),
        ..EXPAND
    },
    Rule {
        id: "expand.library-call",
        title: "Call the C library",
        why: "The C library has a function with exactly this meaning. No short sequence of instructions has.",
        llvm: "SelectionDAGLegalize::ConvertNodeToLibcall",
        roots: &[Opcode::Binary, Opcode::Ternary],
        example: "%r = frem float %x, %y",
        apply: |cx, root| expand(cx, root, "the C library does it", call_library),
        ..EXPAND
    },
];

fn change_sign(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (x, sign) = (node.operands[0], sign_bit(node.ty().bits()));
    Some(match node.op {
        Op::Unary(Unary::FNeg) => cx.binary_with(Xor, x, sign),
        Op::Unary(Unary::FAbs) => cx.binary_with(And, x, !sign),
        Op::Binary(CopySign) => copy_sign(cx, x, node.operands[1]),
        _ => return None,
    })
}

/// `x` with the top bit of `other`.
pub fn copy_sign(cx: &mut Cx, x: Value, other: Value) -> Value {
    let sign = sign_bit(cx.ty(x).bits());
    if [x, other].iter().any(|value| matches!(cx.node(value.node).op, Op::Const(_))) {
        let (magnitude, sign) = (cx.binary_with(And, x, !sign), cx.binary_with(And, other, sign));
        return cx.binary(Or, magnitude, sign);
    }
    // The sign is flipped if the two differ in it.
    let differing = cx.binary(Xor, other, x);
    let flip = cx.binary_with(And, differing, sign);
    cx.binary(Xor, flip, x)
}

fn multiply_add(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (Op::Ternary(Ternary::FMulAdd), fused, ty) = (&node.op, Op::Ternary(Ternary::Fma), node.ty()) else {
        return None;
    };
    if cx.table().has(fused.clone(), ty, ty) {
        return Some(cx.make(fused, ty, &node.operands));
    }
    let product = cx.binary(FMul, node.operands[0], node.operands[1]);
    Some(cx.binary(FAdd, product, node.operands[2]))
}

fn extreme(cx: &mut Cx, node: &Node) -> Option<Value> {
    let Op::Binary(op @ (MinNum | MaxNum | Minimum | Maximum)) = node.op else { return None };
    let (a, b, least) = (node.operands[0], node.operands[1], matches!(op, MinNum | Minimum));
    // This gives its second operand if either is a NaN.
    let pick = if least { Lesser } else { Greater };
    let format = node.ty().format()?;
    let is_number = |lane: &Lane| lane.bits().is_some_and(|bits| !format.is_nan(bits));
    let no_nans = node.flags.has(Flags::NNAN);
    if matches!(op, MinNum | MaxNum) {
        if no_nans || cx.graph.lanes(b).is_some_and(|lanes| lanes.iter().all(is_number)) {
            return Some(cx.binary(pick, a, b));
        }
        let unless_a_is_nan = cx.binary(pick, b, a);
        return Some(choose(cx, Predicate::UNO, [a, a], b, unless_a_is_nan));
    }
    let is_plain = |lane: &Lane| is_number(lane) && lane.bits().is_some_and(|bits| bits & !format.sign() != 0);
    if cx.graph.lanes(b).is_some_and(|lanes| lanes.iter().all(is_plain)) || (no_nans && node.flags.has(Flags::NSZ)) {
        return Some(cx.binary(pick, b, a));
    }
    // Tried in both orders, zeros of both signs come out once each.
    let both = [cx.binary(pick, a, b), cx.binary(pick, b, a)];
    let (ordered, nan) = (cx.binary(if least { Or } else { And }, both[0], both[1]), cx.binary(FAdd, a, b));
    Some(if no_nans { ordered } else { choose(cx, Predicate::UNO, [a, b], nan, ordered) })
}

fn unsigned_conversion(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (x, ty, source) = (node.operands[0], node.ty(), cx.ty(node.operands[0]));
    let has_signed = |cast| cx.table().has(Op::Cast(cast), source, ty);
    let most = bits::known(cx.graph, x).max(source.bits());
    Some(match node.op {
        Op::Cast(Cast::UiToFp)
            if has_signed(Cast::SiToFp) && (most < sign_bit(source.bits()) || node.flags.has(Flags::NNEG)) =>
        {
            cx.cast(Cast::SiToFp, x, ty)
        }
        Op::Cast(Cast::UiToFp) if source == Type::I32 => {
            let wide = cx.resize(Cast::ZExt, x, 64);
            cx.cast(Cast::SiToFp, wide, ty)
        }
        Op::Cast(Cast::UiToFp) if source == Type::I64 => {
            // The lost bit is kept at the bottom, where it can only break a tie.
            let (half, odd, zero) = (cx.binary_with(LShr, x, 1u8), cx.binary_with(And, x, 1u8), cx.int(source, 0));
            let half = cx.binary(Or, half, odd);
            let [half, whole] = [half, x].map(|value| cx.cast(Cast::SiToFp, value, ty));
            let doubled = cx.binary(FAdd, half, half);
            choose(cx, Predicate::SLT, [x, zero], doubled, whole)
        }
        Op::Cast(Cast::UiToFp) => {
            // Put below a power of two whose last place is its own, each half is a float already.
            let format = ty.format()?;
            let (half, fraction) = (ty.bits() / 2, format.fraction_bits());
            let [small, large] = [fraction, fraction + half].map(|exponent| (1u128 << exponent) as f64);
            let halves = [(cx.binary_with(And, x, ones(half)), small), (cx.binary_with(LShr, x, half), large)];
            let [low, high] = halves.map(|(bits, power)| {
                let float = cx.binary_with(Or, bits, format.nearest(power));
                cx.bitcast(float, ty)
            });
            let only_low = most <= ones(half);
            let bias = cx.bits(ty, format.nearest(if only_low { small } else { small + large }));
            let exact = cx.binary(FSub, if only_low { low } else { high }, bias);
            if only_low { exact } else { cx.binary(FAdd, exact, low) }
        }
        Op::Cast(Cast::FpToUi) if ty == Type::I32 => {
            let wide = cx.cast(Cast::FpToSi, x, Type::I64);
            cx.resize(Cast::Trunc, wide, 32)
        }
        Op::Cast(Cast::FpToUi) if has_signed(Cast::FpToSiOrLeast) => {
            // A number too large for the signed conversion comes out as the top bit alone.
            let limit = cx.bits(source, source.format()?.nearest(sign_bit(ty.bits()) as f64));
            let rest = cx.binary(FSub, x, limit);
            let [direct, rest] = [x, rest].map(|value| cx.cast(Cast::FpToSiOrLeast, value, ty));
            let too_large = super::integer::sign(cx, direct);
            let rest = cx.binary(And, too_large, rest);
            cx.binary(Or, direct, rest)
        }
        _ => return None,
    })
}

fn round(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (Op::Unary(op), x, ty) = (&node.op, node.operands[0], node.ty()) else { return None };
    let format = ty.format()?;
    let number = |cx: &mut Cx, number: f64| cx.bits(ty, format.nearest(number));
    let unsigned = match op {
        Unary::RoundEven => {
            let whole = number(cx, (1u64 << format.fraction_bits()) as f64);
            let magnitude = cx.unary(Unary::FAbs, x);
            let sum = cx.binary(FAdd, magnitude, whole);
            let rounded = cx.binary(FSub, sum, whole);
            choose(cx, Predicate::OLT, [magnitude, whole], rounded, magnitude)
        }
        Unary::Floor | Unary::Ceil => {
            let (overshoots, back) = if *op == Unary::Floor { (Predicate::OGT, -1.0) } else { (Predicate::OLT, 1.0) };
            let nearest = cx.unary(Unary::RoundEven, x);
            let back = number(cx, back);
            let other = cx.binary(FAdd, nearest, back);
            choose(cx, overshoots, [nearest, x], other, nearest)
        }
        Unary::Trunc => {
            let magnitude = cx.unary(Unary::FAbs, x);
            cx.unary(Unary::Floor, magnitude)
        }
        // With 0.5 itself, the sum would carry the float just below 0.5 up to 1.
        Unary::Round => {
            let almost_half = cx.bits(ty, format.nearest(0.5) - 1);
            let outwards = cx.binary(CopySign, almost_half, x);
            let sum = cx.binary(FAdd, x, outwards);
            return Some(cx.unary(Unary::Trunc, sum));
        }
        _ => return None,
    };
    // A result of zero keeps the sign too.
    Some(cx.binary(CopySign, unsigned, x))
}

fn call_library(cx: &mut Cx, node: &Node) -> Option<Value> {
    let name = match (&node.op, node.ty()) {
        (Op::Binary(FRem), Type::F32) => "fmodf",
        (Op::Binary(FRem), Type::F64) => "fmod",
        (Op::Ternary(Ternary::Fma), Type::F32) => "fmaf",
        (Op::Ternary(Ternary::Fma), Type::F64) => "fma",
        _ => return None,
    };
    pure_call(cx, name, &node.op, &node.operands, node.ty())
}
