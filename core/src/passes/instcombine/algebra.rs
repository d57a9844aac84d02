//! The everyday identities of arithmetic and logic.

use super::{binary_parts, fold, orders};
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "algebra.cancel",
        title: "Cancel an operation with its inverse",
        why: "The outer operation undoes or repeats the inner one. What is left is a value that exists already.",
        llvm: "simplifyBinOp",
        roots: &[Opcode::Binary, Opcode::Unary],
        example: "%sum = add i32 %x, %y\n%back = sub i32 %sum, %y",
        apply: cancel,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.constants",
        title: "Bring two constants together",
        why: "The operation is associative, so the two constants can meet first. They fold, and one operation is left.",
        llvm: "InstCombinerImpl::SimplifyAssociativeOrCommutative",
        roots: &[Opcode::Binary],
        example: "%a = add i32 %x, 3\n%b = add i32 %a, 4",
        apply: constants,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.negation",
        title: "Absorb a negation",
        why: "Adding a negated value is subtracting it, and the other way round. The negation itself is not needed.",
        llvm: "InstCombinerImpl::visitAdd",
        roots: &[Opcode::Binary],
        example: "%minus = sub i32 0, %y\n%sum = add i32 %x, %minus",
        apply: negation,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.power-of-two",
        title: "Use a cheaper operation for a power of two",
        why: "Multiplying or dividing by a power of two only moves bits, or changes an exponent. \
              A shift, a mask or a multiplication is faster.",
        llvm: "InstCombinerImpl::visitMul",
        roots: &[Opcode::Binary],
        example: "%rest = urem i32 %x, 8",
        apply: power_of_two,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.factor",
        title: "Factor out a common operand",
        why: "The inner operation distributes over the outer one. Done once, at the end, it saves an instruction.",
        llvm: "tryFactorization",
        roots: &[Opcode::Binary],
        example: "%a = mul i32 %x, %y\n%b = mul i32 %x, %z\n%sum = add i32 %a, %b",
        apply: factor,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.de-morgan",
        title: "Invert once, at the end",
        why: "By De Morgan's laws, two inverted operands are one inverted result. That saves an inversion.",
        llvm: "matchDeMorgansLaws",
        roots: &[Opcode::Binary],
        example: "%a = xor i32 %x, -1\n%b = xor i32 %y, -1\n%neither = and i32 %a, %b",
        apply: de_morgan,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.shifts",
        title: "Merge two shifts",
        why: "Two shifts by constants the same way add up, and a shift there and back only clears bits. \
              Either way one instruction is enough.",
        llvm: "InstCombinerImpl::commonShiftTransforms",
        roots: &[Opcode::Binary],
        example: "%up = shl i32 %x, 8\n%down = lshr i32 %up, 8",
        apply: shifts,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.rotate",
        title: "Recognise a rotation",
        why: "The bits that one shift drops are those that the other keeps. Both targets rotate in one instruction.",
        llvm: "matchFunnelShift",
        roots: &[Opcode::Binary],
        example: "%high = shl i32 %x, 5\n%low = lshr i32 %x, 27\n%turned = or i32 %high, %low",
        apply: rotate,
        ..Rule::OPTIONAL
    },
];

fn cancel(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let left = match (&node.op, &node.operands[..]) {
        (op @ Op::Unary(Unary::FNeg | Unary::BSwap | Unary::BitReverse), &[a]) => graph.operands_of(a, op).map(|[x]| x),
        (op @ Op::Unary(Unary::FAbs | Unary::Abs), &[a]) => (graph[a.node].op == *op).then_some(a),
        (&Op::Binary(outer), &[a, b]) => {
            orders(outer, a, b).find_map(|(inner, other)| undone(graph, outer, inner, other)).or_else(|| {
                // a - (a - y)
                graph.binary(b, Sub).filter(|&(x, _)| outer == Sub && x == a && !has_holes(graph, a)).map(|(_, y)| y)
            })
        }
        _ => None,
    }?;
    cx.replace(left, note!("{} comes back to {}.", root, left))
}

/// Two uses of a constant with undefined lanes need not agree.
fn has_holes(graph: &Graph, value: Value) -> bool {
    graph.lanes(value).is_some_and(|lanes| lanes.contains(&Lane::Undef))
}

/// What is left of `inner outer other`, if `other` is an operand of `inner` and cancels.
fn undone(graph: &Graph, outer: Binary, inner: Value, other: Value) -> Option<Value> {
    let (op, a, b) = graph.any_binary(inner)?;
    let (x, _) = orders(op, a, b).find(|&(_, y)| y == other)?;
    match (op, outer) {
        (Add, Sub) | (Sub, Add) | (Xor, Xor) => Some(x),
        (And, Or) | (Or, And) | (SMin, SMax) | (SMax, SMin) | (UMin, UMax) | (UMax, UMin)
            if !has_holes(graph, other) =>
        {
            Some(other)
        }
        (And | Or | SMin | SMax | UMin | UMax, _) if op == outer => Some(inner),
        _ => None,
    }
}

fn constants(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (outer, a, b) = binary_parts(graph, root)?;
    let (inner, second) = if outer == Sub && graph.is_constant(a) { (b, a) } else { (a, b) };
    let (op, c, d) = graph.any_binary(inner).filter(|_| graph.is_constant(second))?;
    let (x, first) = if op == Sub && graph.is_constant(c) { (d, c) } else { (c, d) };
    graph.is_constant(first).then_some(())?;
    let mut folded = |op, a, b| fold(cx, Op::Binary(op), ty, &[a, b]);
    let (op, left, right) = match (op, x == c, outer, inner == a) {
        (Add | Mul | And | Or | Xor | SMin | SMax | UMin | UMax | UAddSat, ..) if op == outer => {
            (op, x, folded(op, first, second)?)
        }
        (Add, _, Sub, true) => (Add, x, folded(Sub, first, second)?),
        (Sub, true, Add, _) => (Add, x, folded(Sub, second, first)?),
        (Sub, true, Sub, true) => (Sub, x, folded(Add, first, second)?),
        (Sub, false, Add | Sub, true) => (Sub, folded(outer, first, second)?, x),
        (Add, _, Sub, false) => (Sub, folded(Sub, second, first)?, x),
        (Sub, true, Sub, false) => (Sub, folded(Add, second, first)?, x),
        (Sub, false, Sub, false) => (Add, x, folded(Sub, second, first)?),
        (Mul, _, Shl, _) => (Mul, x, folded(Shl, first, second)?),
        (Shl, _, Mul, _) => (Mul, x, folded(Shl, second, first)?),
        _ => return None,
    };
    let new = cx.binary(op, left, right);
    cx.replace(new, note!("The constants {} and {} are applied to {} in one {}.", first, second, x, op))
}

/// The `x` of `0 - x` or `fneg x`.
fn negated(graph: &Graph, value: Value) -> Option<Value> {
    let integer = graph.binary(value, Sub).filter(|&(zero, _)| graph.is_number(zero, 0)).map(|(_, x)| x);
    integer.or_else(|| graph.operands_of(value, &Op::Unary(Unary::FNeg)).map(|[x]| x))
}

fn negation(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let ((op, a, b), flags) = (binary_parts(graph, root)?, graph[root].flags & Flags::FAST);
    let new = match (op, negated(graph, a), negated(graph, b)) {
        (Mul | FMul | FDiv, Some(x), Some(y)) => cx.binary_flagged(op, flags, x, y),
        (Add | FAdd, _, Some(y)) => cx.binary_flagged(if op == Add { Sub } else { FSub }, flags, a, y),
        (Add | FAdd, Some(x), _) => cx.binary_flagged(if op == Add { Sub } else { FSub }, flags, b, x),
        (Sub | FSub, _, Some(y)) => cx.binary_flagged(if op == Sub { Add } else { FAdd }, flags, a, y),
        (Sub, ..)
            if graph.is_number(a, 0)
                && graph.one_use(b)
                && let Some((x, y)) = graph.binary(b, Sub) =>
        {
            cx.binary(Sub, y, x)
        }
        (Add, ..)
            if graph.is_number(b, 1)
                && let Some(x) = graph.not(a) =>
        {
            cx.negate(x)
        }
        (Mul, ..) if graph.is_number(b, -1) && ty.bits() > 1 => cx.negate(a),
        (FSub, ..) if graph.number(a) == Some(sign_bit(ty.bits())) => {
            cx.make_with(Op::Unary(Unary::FNeg), flags, ty, &[b])
        }
        _ => return None,
    };
    cx.replace(new, note!("The change of sign in {} takes no instruction of its own in {}.", root, new))
}

fn power_of_two(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let ((op, x, constant), flags) = (binary_parts(graph, root)?, graph[root].flags);
    let number = graph.number(constant)?;
    let shift = (number.is_power_of_two() && number > 1).then(|| number.ilog2());
    let (op, flags, operand) = match op {
        Mul => (Shl, flags & Flags::NUW, shift?.into()),
        UDiv => (LShr, flags, shift?.into()),
        SDiv if flags.has(Flags::EXACT) && number != sign_bit(ty.bits()) => (AShr, flags, shift?.into()),
        URem => (And, Flags::NONE, ones(shift?)),
        FDiv => {
            // Both it and its reciprocal must be normal numbers with no fraction bits.
            let format = ty.format()?;
            let divisor = format.number(number);
            (divisor.to_bits() << 12 == 0 && (1e-30..1e30).contains(&divisor.abs()) && divisor != 1.0).then_some(())?;
            (FMul, flags, format.nearest(divisor.recip()))
        }
        _ => return None,
    };
    let operand = cx.bits(ty, operand);
    let new = cx.binary_flagged(op, flags, x, operand);
    cx.replace(new, note!("{} is a power of two, so this is {} with {}.", constant, op, operand))
}

fn factor(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, (outer, left, right)) = (cx.graph, binary_parts(cx.graph, root)?);
    let ((inner, a, b), (other, c, d)) = (graph.any_binary(left)?, graph.any_binary(right)?);
    let distributes = matches!(
        (inner, outer),
        (Mul | Shl, Add | Sub) | (And, Or | Xor) | (Or, And) | (Shl | LShr | AShr, And | Or | Xor)
    );
    (distributes && inner == other && graph.one_use(left) && graph.one_use(right)).then_some(())?;
    let mut pairs = orders(inner, a, b).flat_map(|one| orders(inner, c, d).map(move |two| (one, two)));
    let ((x, common), (y, _)) = pairs.find(|(one, two)| one.1 == two.1)?;
    let rest = cx.binary(outer, x, y);
    let new = cx.binary(inner, rest, common);
    cx.replace(new, note!("Both {} and {} are a {} with {}.", left, right, inner, common))
}

fn de_morgan(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, (op, a, b)) = (cx.graph, binary_parts(cx.graph, root)?);
    let (x, y) = graph.not(a).zip(graph.not(b)).filter(|_| graph.one_use(a) && graph.one_use(b))?;
    let new = match op {
        Xor => cx.binary(Xor, x, y),
        Sub => cx.binary(Sub, y, x),
        _ => {
            let duals = [(And, Or), (SMin, SMax), (UMin, UMax)];
            let dual =
                duals.into_iter().find_map(|(one, two)| (op == one).then_some(two).or((op == two).then_some(one)))?;
            let plain = cx.binary(dual, x, y);
            cx.not(plain)
        }
    };
    cx.replace(new, note!("{} and {} need not be inverted one by one.", x, y))
}

fn shifts(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (outer, inner, second) = binary_parts(graph, root).filter(|found| found.0.is_shift())?;
    let (op, x, first) = graph.any_binary(inner).filter(|found| found.0.is_shift())?;
    let count = |value| graph.number(value).filter(|&by| by < ty.bits().into()).map(|by| by as u32);
    let (first, second, flags) = (count(first)?, count(second)?, graph[inner.node].flags);
    let new = match (op, outer) {
        (AShr, AShr) => cx.binary_with(AShr, x, (first + second).min(ty.bits() - 1)),
        _ if op == outer && first + second >= ty.bits() => cx.int(ty, 0),
        _ if op == outer => cx.binary_with(op, x, first + second),
        (AShr, LShr) if second == ty.bits() - 1 => cx.binary_with(LShr, x, second),
        _ if first != second => return None,
        (Shl, LShr) if flags.has(Flags::NUW) => x,
        (Shl, AShr) if flags.has(Flags::NSW) => x,
        (_, Shl) if flags.has(Flags::EXACT) => x,
        (Shl, LShr) => cx.binary_with(And, x, ones(ty.bits() - first)),
        (_, Shl) => cx.binary_with(And, x, !ones(first)),
        _ => return None,
    };
    cx.replace(new, note!("{} by {} and then {} by {} come to {}.", op, first, outer, second, new))
}

fn rotate(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (a, b) = graph.binary(root.value(), Or).filter(|_| ty == Type::I32 || ty == Type::I64)?;
    let (x, up) = orders(Or, a, b).find_map(|(high, low)| {
        let ((x, up), (y, down)) = (graph.binary_with(high, Shl)?, graph.binary_with(low, LShr)?);
        (x == y && up > 0 && down > 0 && up + down == ty.bits().into()).then_some((x, up))
    })?;
    let count = cx.bits(ty, up);
    let new = cx.make(Op::Ternary(Ternary::FShl), ty, &[x, x, count]);
    cx.replace(new, note!("{} turns {} left by {} bits.", root, x, count))
}
