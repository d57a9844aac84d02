//! Exact identities of floats that are beyond the solver at most widths, and so are no patterns.

use super::draft;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "float.reciprocal",
        title: "Multiply by an exact reciprocal",
        why: "Dividing by a power of two only changes the exponent, and so does multiplying by its reciprocal. \
              A multiplication is faster.",
        llvm: "InstCombinerImpl::foldFDivConstantDivisor",
        roots: &[Opcode::Binary],
        example: "%quarter = fdiv float %x, 4.0",
        apply: multiply,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "float.unfuse",
        title: "Drop the half of a fused operation that does nothing",
        why: "A factor of one and an addend of minus zero are exact, so the other half rounds alone. \
              It needs no fused instruction, and no call where there is none.",
        llvm: "InstCombinerImpl::visitCallInst",
        roots: &[Opcode::Ternary],
        example: "%sum = call float @llvm.fma.f32(float %x, float 1.0, float %y)",
        apply: unfuse,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "float.extremes",
        title: "Merge minima or maxima of floats",
        why: "Picking the least or the greatest involves no rounding, so it can be regrouped, or done before a change of \
              sign or of width. One operation is saved.",
        llvm: "InstCombinerImpl::visitCallInst",
        roots: &[Opcode::Binary],
        example: "%a = call float @llvm.minimum.f32(float %x, float 2.0)\n%b = call float @llvm.minimum.f32(float %a, float 1.0)",
        apply: extremes,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "float.compare-difference",
        title: "Compare two floats in place of their difference",
        why: "A difference of floats never rounds to zero, so its sign says how they compare. The subtraction is not needed.",
        llvm: "foldFCmpFSubIntoFCmp",
        roots: &[Opcode::Compare],
        example: "%d = fsub float %x, %y\n%less = fcmp olt float %d, 0.0",
        apply: compare_difference,
        ..Rule::OPTIONAL
    },
];

/// x / 2ⁿ → x * 2⁻ⁿ
fn multiply(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (x, divisor) = graph.binary_with(root.value(), FDiv)?;
    let factor = cx.bits(ty, exact_reciprocal(ty, divisor)?);
    let new = cx.binary_flagged(FMul, graph[root].flags, x, factor);
    cx.replace(new, note!("{} is a power of two, so this is fmul with {}.", graph[root].operands[1], factor))
}

/// The bits of 2⁻ⁿ, given those of 2ⁿ, with either sign.
fn exact_reciprocal(ty: Type, bits: u128) -> Option<u128> {
    let format = ty.format()?;
    let divisor = format.number(bits);
    // The shift drops a double's sign and its 11 bits of exponent: 4.0 is 0x4010_0000_0000_0000, and leaves 0.
    let has_fraction = divisor.to_bits() << 12 != 0;
    let both_are_normal = (1e-30..1e30).contains(&divisor.abs());
    let reciprocal = format.nearest(divisor.recip());
    if has_fraction || !both_are_normal || divisor == 1.0 || format.number(reciprocal) != divisor.recip() {
        return None;
    }
    Some(reciprocal)
}

fn is_float(graph: &Graph, value: Value, number: f64) -> bool {
    graph.ty(value).format().is_some_and(|format| graph.number(value) == Some(format.nearest(number)))
}

fn unfuse(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (Op::Ternary(Ternary::Fma | Ternary::FMulAdd), &[a, b, addend]) = (&node.op, &node.operands[..]) else {
        return None;
    };
    let (x, factor) = if graph.is_constant(a) { (b, a) } else { (a, b) };
    let is_zero = |value| is_float(graph, value, 0.0) || is_float(graph, value, -0.0);
    let new = if is_float(graph, factor, 1.0) {
        cx.binary_flagged(FAdd, node.flags, x, addend)
    } else if is_float(graph, factor, -1.0) {
        cx.binary_flagged(FSub, node.flags, addend, x)
    } else if is_zero(factor) && node.flags.has(Flags::NNAN | Flags::NSZ) {
        addend
    } else if is_float(graph, addend, -0.0) || is_zero(addend) && node.flags.has(Flags::NSZ) {
        cx.binary_flagged(FMul, node.flags, x, factor)
    } else {
        return None;
    };
    cx.replace(new, note!("With the factor {} and the addend {}, {} is {}.", factor, addend, root, new))
}

fn extremes(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, flags) = (cx.graph, cx.graph[root].flags);
    let (op, a, b) = graph.any_binary(root.value())?;
    let opposite = match op {
        MinNum => MaxNum,
        MaxNum => MinNum,
        Minimum => Maximum,
        Maximum => Minimum,
        _ => return None,
    };
    let ty = graph.ty(a);
    let operand = |value: Value, op: Op| graph.operands_of(value, &op).map(|[x]| x);
    let both = |op: Op| operand(a, op.clone()).zip(operand(b, op)).filter(|&(x, y)| graph.ty(x) == graph.ty(y));
    let new = if let Some((x, y)) = both(Op::Unary(Unary::FNeg)) {
        // min(-x, -y) → -max(x, y)
        let inner = cx.binary_flagged(opposite, flags, x, y);
        cx.make_with(Op::Unary(Unary::FNeg), flags, ty, &[inner])
    } else if let Some((x, y)) = both(Op::Cast(Cast::FpExt)).filter(|_| matches!(op, Minimum | Maximum)) {
        // min(fpext x, fpext y) → fpext min(x, y)
        let inner = cx.binary_flagged(op, flags, x, y);
        cx.cast(Cast::FpExt, inner, ty)
    } else {
        [(a, b), (b, a)].into_iter().find_map(|(inner, other)| regrouped(cx, op, flags, inner, other))?
    };
    draft::if_shorter(cx, root, new)?;
    cx.replace(new, note!("{} picks the same number as {}.", root, new))
}

/// `inner op other`, if `inner` is the same operation.
fn regrouped(cx: &mut Cx, op: Binary, flags: Flags, inner: Value, other: Value) -> Option<Value> {
    let graph = cx.graph;
    let (x, y) = graph.binary(inner, op)?;
    let own = graph[inner.node].flags;
    // `minnum` may turn a signalling NaN into a quiet one, which the next `minnum` drops.
    if matches!(op, MinNum | MaxNum) && !(own | flags).has(Flags::NNAN) {
        return None;
    }
    // min(min(x, y), x) → min(x, y)
    if !graph.is_constant(other) && (other == x || other == y) {
        return Some(inner);
    }
    // min(min(x, c), d) → min(x, min(c, d))
    let format = graph.ty(x).format()?;
    let is_number = |lane: &Lane| lane.bits().is_some_and(|bits| !format.is_nan(bits));
    if !own.has(Flags::NNAN) && matches!(op, MinNum | MaxNum)
        || !graph.lanes(y)?.iter().chain(graph.lanes(other)?).all(is_number)
    {
        return None;
    }
    let limit = draft::binary(cx, op, y, other);
    Some(cx.binary_flagged(op, own & (flags | Flags::NNAN), x, limit))
}

/// x - y < 0 → x < y
fn compare_difference(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (predicate, difference, zero) = graph.comparison(root.value())?;
    let (x, y) = graph.binary(difference, FSub)?;
    // Two equal infinities have a NaN for their difference.
    let treats_alike = predicate.accepts(None) == predicate.accepts(Some(std::cmp::Ordering::Equal));
    let flags = graph[difference.node].flags;
    if !treats_alike && !flags.has(Flags::NINF) && !flags.has(Flags::NNAN) {
        return None;
    }
    if !graph.one_use(difference) || !(is_float(graph, zero, 0.0) || is_float(graph, zero, -0.0)) {
        return None;
    }
    let new = cx.compare(predicate, x, y);
    cx.replace(new, note!("{} is on the side of zero that {} is on of {}.", difference, x, y))
}
