//! Comparisons.

use super::classes::classes;
use super::{binary_parts, fold};
use crate::analysis::facts::is_non_zero;
use crate::analysis::given::Given;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "compare.decided",
        title: "Decide a comparison",
        why: "All the values that the operands can have compare the same way. So the result is a constant.",
        llvm: "InstCombinerImpl::foldICmpUsingKnownBits",
        roots: &[Opcode::Compare],
        example: "%byte = zext i8 %x to i32\n%small = icmp ult i32 %byte, 300",
        apply: decided,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "compare.invert",
        title: "Invert a comparison in place",
        why: "Every comparison has an exact opposite. Using that one saves the inversion.",
        llvm: "InstCombinerImpl::foldNot",
        roots: &[Opcode::Binary],
        example: "%less = icmp slt i32 %x, %y\n%not = xor i1 %less, true",
        apply: invert,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "compare.of-flag",
        title: "Use a condition that was only widened",
        why: "The compared value is an i1, perhaps extended, so it has two possible values. \
              The comparison is that i1 again, or its opposite.",
        llvm: "InstCombinerImpl::foldICmpWithZextOrSext",
        phases: &[Phase::InstCombine, Phase::Combine1],
        roots: &[Opcode::Compare],
        example: "%flag = zext i1 %c to i32\n%set = icmp ne i32 %flag, 0",
        apply: of_flag,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "compare.narrow",
        title: "Compare before extending",
        why: "An extension keeps the order of its values. Comparing the narrow ones makes it unnecessary.",
        llvm: "InstCombinerImpl::foldICmpWithZextOrSext",
        roots: &[Opcode::Compare],
        example: "%a = sext <8 x i16> %x to <8 x i32>\n%b = sext <8 x i16> %y to <8 x i32>\n%less = icmp slt <8 x i32> %a, %b",
        apply: narrow,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "compare.solve",
        title: "Move an operation across an equality",
        why: "Adding, subtracting and xor can be undone on the other side of the equation. \
              There the operation is on a constant, or vanishes.",
        llvm: "InstCombinerImpl::foldICmpBinOpEqualityWithConstant",
        roots: &[Opcode::Compare],
        example: "%difference = sub i32 %x, %y\n%same = icmp eq i32 %difference, 0",
        apply: solve,
        ..Rule::OPTIONAL
    },
];

fn integer_comparison(graph: &Graph, root: NodeId) -> Option<(Predicate, Value, Value)> {
    // A comparison that gives flags is how a convention passes a mask, so no `i1` can take its place.
    let gives_flags = graph[root].ty().is_flags();
    graph.comparison(root.value()).filter(|found| !found.0.is_float() && !gives_flags)
}

fn decided(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (predicate, a, b) = graph.comparison(root.value())?;
    let outcome = match predicate.outcomes() {
        outcomes if predicate.is_float() => {
            if cx.setting.odd_floats {
                return None;
            }
            // As in `Predicate::outcomes`: equal, less, greater and unordered.
            let has_order = matches!(predicate, Predicate::ORD | Predicate::UNO)
                && (classes(cx, a) | classes(cx, b)) & class::NAN == 0;
            let unordered = if has_order || graph[root].flags.has(Flags::NNAN) { 0 } else { 8 };
            let possible = unordered | if a == b { 1 } else { 7 };
            if outcomes & possible != 0 && outcomes & possible != possible {
                return None;
            }
            outcomes & possible != 0
        }
        _ if predicate.is_equality() && graph.splat(b) == Some(0) && is_non_zero(graph, a) => {
            predicate == Predicate::NE
        }
        _ => Given::nothing(graph).decide(predicate, a, b)?,
    };
    let constant = cx.bits(graph[root].ty(), outcome.into());
    cx.replace(
        constant,
        note!("{} {} {} is always {}.", a, predicate.name(), b, if outcome { "true" } else { "false" }),
    )
}

fn invert(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let inner = graph.not(root.value()).filter(|&inner| graph.one_use(inner))?;
    let (predicate, a, b) = graph.comparison(inner)?;
    let new = cx.make_with(Op::Compare(predicate.inverse()), graph[inner.node].flags, graph[root].ty(), &[a, b]);
    cx.replace(new, note!("The opposite of {} is {}.", predicate.name(), predicate.inverse().name()))
}

fn of_flag(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (predicate, a, b) = integer_comparison(graph, root)?;
    let width = graph.ty(a).bits();
    let (flag, when_set) = match graph.any_cast(a) {
        _ if width == 1 => (a, 1),
        Some((Cast::ZExt, flag)) => (flag, 1),
        Some((Cast::SExt, flag)) => (flag, ones(width)),
        _ => return None,
    };
    let number = graph.number(b).filter(|_| graph.ty(flag).bits() == 1)?;
    let order =
        |x| if predicate.is_signed() { signed(x, width).cmp(&signed(number, width)) } else { u128::cmp(&x, &number) };
    let new = match [0, when_set].map(|x| predicate.accepts(Some(order(x)))) {
        [false, true] => flag,
        [true, false] => cx.not(flag),
        [always, _] => cx.bits(graph[root].ty(), always.into()),
    };
    cx.replace(new, note!("{} only depends on {}.", root, flag))
}

fn narrow(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (predicate, a, b) = integer_comparison(graph, root)?;
    let (cast @ (Cast::ZExt | Cast::SExt), x) = graph.any_cast(a).filter(|_| graph.one_use(a))? else { return None };
    let ty = graph.ty(x);
    if ty.bits() < 8 || !ty.bits().is_power_of_two() {
        return None;
    }
    let width = graph.ty(a).bits();
    let extended = |bits: u128| {
        if cast == Cast::ZExt { bits & ones(ty.bits()) } else { signed(bits, ty.bits()) as u128 & ones(width) }
    };
    let y = match graph.lanes(b) {
        Some(lanes) if lanes.iter().all(|lane| lane.bits().is_some_and(|bits| extended(bits) == bits)) => {
            fold(cx, Op::Cast(Cast::Trunc), ty, &[b])?
        }
        _ => graph.cast(b, cast).filter(|&y| graph.ty(y) == ty)?,
    };
    let new = cx.compare(predicate.with_sign(predicate.is_signed() && cast == Cast::SExt), x, y);
    cx.replace(new, note!("{} and {} are compared as {}.", x, y, ty))
}

fn solve(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (predicate, left, right) = integer_comparison(graph, root)?;
    if !predicate.is_equality() || !graph.one_use(left) || !graph.is_constant(right) {
        return None;
    }
    let (op, x, y) = binary_parts(graph, left.node)?;
    let other = match op {
        // x - y = 0 → x = y, x ^ y = 0 → x = y
        Binary::Sub | Binary::Xor if graph.is_number(right, 0) => y,
        // x + c = d → x = d - c
        Binary::Add => fold(cx, Op::Binary(Binary::Sub), graph.ty(x), &[right, y])?,
        // x - c = d → x = d + c
        Binary::Sub => fold(cx, Op::Binary(Binary::Add), graph.ty(x), &[right, y])?,
        // x ^ c = d → x = d ^ c
        Binary::Xor => fold(cx, Op::Binary(Binary::Xor), graph.ty(x), &[right, y])?,
        _ => return None,
    };
    let new = cx.compare(predicate, x, other);
    cx.replace(new, note!("{} equals {} exactly when {} equals {}.", left, right, x, other))
}
