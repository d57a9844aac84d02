//! Cheaper ways to compute with floats.

use super::COMBINE;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dag.scale",
        title: "Scale a constant through its exponent",
        why: "Multiplying by a power of two only adds to the exponent, and for this constant no such power can take \
              that out of range. An integer addition replaces a conversion and a product.",
        llvm: "DAGCombiner::combineFMulOrFDivWithIntPow2",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Binary],
        example: "%power = shl <4 x i32> splat (i32 1), %n\n%f = uitofp <4 x i32> %power to <4 x float>\n\
                  %r = fmul <4 x float> %f, splat (float 9.0)",
        apply: scale,
        ..COMBINE
    },
    Rule {
        id: "dag.round-trip",
        title: "Round without leaving the floats",
        why: "Converting to an integer and back only cuts off the fraction, wherever it is defined. Adding zero then \
              turns -0.0 into the 0.0 that an integer gives.",
        llvm: "foldFPToIntToFP",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Cast],
        example: "%whole = fptosi <2 x double> %x to <2 x i64>\n%r = sitofp <2 x i64> %whole to <2 x double>",
        apply: round_trip,
        ..COMBINE
    },
    Rule {
        id: "dag.float-remainder",
        title: "Take a remainder by a power of two",
        why: "Dividing by a power of two is exact, and so is taking the whole multiples away again. A few instructions \
              replace a call for each lane.",
        llvm: "DAGCombiner::visitFREM",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Binary],
        example: "%r = frem <4 x float> %x, splat (float 2.0)",
        apply: remainder,
        ..COMBINE
    },
    Rule {
        id: "dag.float-mask",
        title: "Compare floats into a mask",
        why: "The floats are in vector registers, and their comparison is wanted as all ones or zero. A comparison of \
              vectors gives that in its first lane, with no detour through the flags.",
        llvm: "AArch64's performSExtOfSetCC",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Cast],
        example: "%less = fcmp olt float %x, %y\n%r = sext i1 %less to i32",
        apply: float_mask,
        ..COMBINE
    },
    Rule {
        id: "dag.fuse",
        title: "Fuse a multiplication with an addition",
        why: "Both operations have `contract`, which allows one rounding in place of two. The target does both in one \
              instruction.",
        llvm: "DAGCombiner::visitFADDForFMACombine, visitFSUBForFMACombine",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Binary],
        example: "%product = fmul contract <4 x float> %x, %y\n%r = fadd contract <4 x float> %product, %z",
        target: Target::Avx2,
        apply: fuse,
        ..COMBINE
    },
];

/// Whether one instruction rounds floats like these towards zero.
fn can_round(cx: &Cx, ty: Type) -> bool {
    let register = if ty.is_vector() { cx.target().vectors().register(ty) } else { ty };
    cx.table().has(Op::Unary(Unary::Trunc), register, register)
}

fn round_trip(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (back, integer) = graph.any_cast(root.value())?;
    let (there, x) = graph.any_cast(integer).filter(|&(_, x)| graph.ty(x) == ty && graph.one_use(integer))?;
    let is_pair = matches!((there, back), (Cast::FpToSi, Cast::SiToFp) | (Cast::FpToUi, Cast::UiToFp));
    let is_direct = || ty.is_vector() && cx.table().has(Op::Cast(there), ty, graph.ty(integer));
    if !is_pair || !can_round(cx, ty) || is_direct() {
        return None;
    }
    let whole = cx.unary(Unary::Trunc, x);
    let value = cx.binary_with(FAdd, whole, 0u8);
    cx.replace(value, note!("{} is {} without its fraction.", root, x))
}

// x % 2ⁿ → copysign(x − trunc(x × 2⁻ⁿ) × 2ⁿ, x), for n ≥ 0
fn remainder(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (x, bits) = graph.binary_with(root.value(), FRem)?;
    let format = ty.format()?;
    let divisor = format.number(bits);
    if bits & ones(format.fraction_bits()) != 0 || !(1.0..=u64::MAX as f64).contains(&divisor) || !can_round(cx, ty) {
        return None;
    }
    let quotient = cx.binary_with(FMul, x, format.nearest(1.0 / divisor));
    let whole = cx.unary(Unary::Trunc, quotient);
    let taken = cx.binary_with(FMul, whole, bits);
    let rest = cx.binary(FSub, x, taken);
    let value = if graph[root].flags.has(Flags::NSZ) { rest } else { cx.binary(CopySign, rest, x) };
    cx.replace(value, note!("The divisor of {} is a power of two.", root))
}

fn float_mask(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let flag = graph.cast(root.value(), Cast::SExt).filter(|&flag| !ty.is_vector() && graph.one_use(flag))?;
    let (predicate, a, b) = graph.comparison(flag).filter(|found| found.0.is_float())?;
    if ty.bits() > graph.ty(a).bits() || !cx.target().decisions().floats_are_lanes {
        return None;
    }
    let register = cx.target().vectors().shortest(graph.ty(a));
    let [a, b] = [a, b].map(|scalar| cx.in_first_lane(scalar, register));
    let flags = cx.compare(predicate, a, b);
    let mask = cx.cast(Cast::SExt, flags, register.as_int());
    let first = cx.extract(mask, 0);
    let value = cx.resize(Cast::Trunc, first, ty.bits());
    cx.replace(value, note!("{} is wanted as a mask.", flag))
}

/// The logarithm of a value that is a power of two wherever it is defined.
fn logarithm(cx: &mut Cx, value: Value, depth: u32) -> Option<Value> {
    let (graph, ty) = (cx.graph, cx.graph.ty(value));
    if let Some(number) = graph.number(value) {
        return number.is_power_of_two().then(|| cx.bits(ty, number.ilog2().into()));
    }
    let (node, depth) = (&graph[value.node], depth.checked_sub(1)?);
    let mut of = |operand: usize| logarithm(cx, node.operands[operand], depth);
    Some(match node.op {
        // The bit must not be shifted out.
        Op::Binary(Shl)
            if graph.is_number(node.operands[0], 1) || node.flags.has(Flags::NUW) || node.flags.has(Flags::NSW) =>
        {
            let start = of(0)?;
            cx.binary(Add, node.operands[1], start)
        }
        Op::Cast(Cast::ZExt) => {
            let narrow = of(0)?;
            cx.cast(Cast::ZExt, narrow, ty)
        }
        Op::Binary(op @ (UMin | UMax)) => {
            let (a, b) = (of(0)?, of(1)?);
            cx.binary(op, a, b)
        }
        Op::Select => {
            let (a, b) = (of(1)?, of(2)?);
            cx.select(node.operands[0], a, b)
        }
        _ => return None,
    })
}

// c × 2ⁿ → bits(c) + (n << fraction bits), and c ÷ 2ⁿ → bits(c) − (n << fraction bits)
fn scale(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (constant, float, op) = match graph.any_binary(root.value())? {
        (FMul, float, constant) => (constant, float, Add),
        (FDiv, constant, float) => (constant, float, Sub),
        _ => return None,
    };
    let (power, format) = (graph.cast(float, Cast::UiToFp)?, ty.format()?);
    let (most, top) = (u128::from(graph.ty(power).bits()), format.infinity() >> format.fraction_bits());
    let has_room = |lane: &Lane| {
        let exponent = lane.bits().map_or(0, |bits| (bits & format.infinity()) >> format.fraction_bits());
        if op == Add { exponent > 0 && exponent + most < top } else { exponent > most && exponent < top }
    };
    if !graph.lanes(constant)?.iter().all(has_room) {
        return None;
    }
    let exponent = logarithm(cx, power, 4)?;
    let exponent = cx.resize(Cast::ZExt, exponent, ty.bits());
    let (bits, step) = (cx.bitcast(constant, ty.as_int()), cx.binary_with(Shl, exponent, format.fraction_bits()));
    let scaled = cx.binary(op, bits, step);
    let value = cx.bitcast(scaled, ty);
    cx.replace(value, note!("{} is a power of two, so {} only changes the exponent of {}.", power, root, constant))
}

// a × b + c → fma(a, b, c); a × b − c → fma(a, b, −c); c − a × b → fma(−a, b, c)
fn fuse(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (op @ (FAdd | FSub), x, y) = graph.any_binary(root.value())? else { return None };
    let (fused, flags) = (Op::Ternary(Ternary::Fma), graph[root].flags);
    if !flags.has(Flags::CONTRACT) || !cx.table().has(fused.clone(), ty, ty) {
        return None;
    }
    let can_fuse = |&value: &Value| {
        let node = &graph[value.node];
        node.op == Op::Binary(FMul)
            && node.flags.has(Flags::CONTRACT)
            && node.block == graph[root].block
            && graph.one_use(value)
    };
    let product = [x, y].into_iter().find(can_fuse)?;
    let (mut a, b) = graph.binary(product, FMul)?;
    let mut addend = if product == x { y } else { x };
    if op == FSub {
        let negated = if product == x { &mut addend } else { &mut a };
        *negated = cx.unary(Unary::FNeg, *negated);
    }
    let value = cx.make_with(fused, flags & graph[product.node].flags, ty, &[a, b, addend]);
    cx.replace(value, note!("{} may take {} unrounded.", root, product))
}
