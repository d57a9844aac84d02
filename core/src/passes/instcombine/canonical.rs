//! One spelling for what can be written in several ways, so that other rules have only that one to look for.

use crate::analysis::facts::implies_poison;
use crate::rewrite::prelude::*;
use Binary::*;
use std::cmp::Ordering;

pub static RULES: &[Rule] = &[
    Rule {
        id: "canonical.add",
        title: "Add the negated constant",
        why: "Subtracting a constant is adding its negation, and adding the sign bit only flips it. \
              Other rules then have one form to look for.",
        llvm: "InstCombinerImpl::visitSub",
        roots: &[Opcode::Binary],
        routine: true,
        example: "%r = sub i32 %x, 5",
        apply: add,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "canonical.compare",
        title: "Compare strictly with a constant",
        why: "The next constant gives the same test without \"or equal\", and a test at the edge of the range is one \
              of equality or of the sign. Other rules then have one form to look for.",
        llvm: "canonicalizeCmpWithConstant",
        roots: &[Opcode::Compare],
        routine: true,
        example: "%r = icmp sle i32 %x, 5",
        apply: compare,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "canonical.logic",
        title: "Write a select of flags as logic",
        why: "The select differs from and or or only by hiding poison, and here it has none to hide. \
              The rules of logic then apply.",
        llvm: "InstCombinerImpl::foldSelectOfBools",
        roots: &[Opcode::Select],
        routine: true,
        example: "%a = icmp sgt i32 %x, 5\n%b = trunc i32 %x to i1\n%r = select i1 %a, i1 %b, i1 false",
        apply: logic,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "canonical.one-bit",
        title: "Write arithmetic on one bit as logic",
        why: "With only two numbers, each operation is one of logic. The rules of logic then apply.",
        llvm: "InstCombinerImpl::visitAdd",
        roots: &[Opcode::Binary, Opcode::Unary],
        routine: true,
        example: "%r = add i1 %a, %b",
        apply: one_bit,
        ..Rule::OPTIONAL
    },
];

fn add(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (op @ (Add | Sub), x, constant) = graph.any_binary(root.value())? else { return None };
    let lanes = graph.lanes(constant)?;
    let sign = sign_bit(ty.bits());
    let new = if graph.splat(constant) == Some(sign) {
        // x ± sign → x ^ sign
        cx.binary(Xor, x, constant)
    } else if op == Sub {
        // x - c → x + -c
        let negated = |lane: &Lane| lane.bits().map_or(*lane, |bits| Lane::Bits(bits.wrapping_neg() & ones(ty.bits())));
        let addend = cx.constant(ty, lanes.iter().map(negated));
        let keeps_nsw = !lanes.contains(&Lane::Bits(sign)) && !lanes.contains(&Lane::Undef);
        cx.binary_flagged(Add, if keeps_nsw { graph[root].flags & Flags::NSW } else { Flags::NONE }, x, addend)
    } else {
        return None;
    };
    cx.replace(new, note!("{} is written as {}.", root, new))
}

fn compare(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (predicate, x, constant) = graph.comparison(root.value())?;
    let ty = graph.ty(x);
    let lanes = graph.lanes(constant).filter(|_| ty.is_int() && !predicate.is_equality())?;
    let is_less = predicate.accepts(Some(Ordering::Less));
    let sign = sign_bit(ty.bits());
    let least = if predicate.is_signed() { sign } else { 0 };
    let greatest = !least & ones(ty.bits());
    let (near, far, step) = if is_less { (least, greatest, 1) } else { (greatest, least, u128::MAX) };
    let (predicate, limit) = if predicate.accepts(Some(Ordering::Equal)) {
        // x ≤ c → x < c + 1, x ≥ c → x > c - 1
        if lanes.contains(&Lane::Bits(far)) || lanes.contains(&Lane::Undef) && graph.number(constant).is_none() {
            return None;
        }
        let moved = match graph.number(constant) {
            Some(bits) => cx.bits(ty, bits.wrapping_add(step)),
            None => {
                let step = cx.bits(ty, step);
                super::draft::build(cx, Op::Binary(Add), ty, &[constant, step])
            }
        };
        (predicate.with_equal(false), moved)
    } else {
        let (predicate, bits) = match graph.number(constant)? {
            // x < 1 → x = 0
            bits if bits == near.wrapping_add(step) & ones(ty.bits()) => (Predicate::EQ, near),
            // x > 0 → x ≠ 0
            bits if bits == far => (Predicate::NE, far),
            // x < 128 → x s> -1, x > 127 → x s< 0
            bits if predicate == Predicate::ULT && bits == sign => (Predicate::SGT, u128::MAX),
            bits if predicate == Predicate::UGT && bits == sign - 1 => (Predicate::SLT, 0),
            _ => return None,
        };
        (predicate, cx.bits(ty, bits))
    };
    let new = cx.compare(predicate, x, limit);
    cx.replace(new, note!("{} is the same test as {} with {}.", root, predicate.name(), limit))
}

fn logic(cx: &mut Cx, root: NodeId) -> Answer {
    let (op, a, b) = cx.graph.connective(root.value())?;
    if !implies_poison(cx.graph, b, a) {
        return None;
    }
    let new = cx.binary(op, a, b);
    cx.replace(new, note!("{} is poison only where {} is, so {} is their {}.", b, a, root, op))
}

fn one_bit(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    if node.ty().bits() != 1 {
        return None;
    }
    let (a, b) = (node.operands[0], *node.operands.last()?);
    let new = match node.op {
        Op::Binary(op)
            if !op.is_bitwise()
                && let Some(logic) = op.on_one_bit() =>
        {
            cx.binary(logic, a, b)
        }
        // The only divisor is 1, and the only count 0.
        Op::Binary(UDiv | SDiv | Shl | LShr | AShr) | Op::Unary(Unary::Abs | Unary::CtPop | Unary::BitReverse) => a,
        Op::Binary(URem | SRem) => cx.int(node.ty(), 0),
        Op::Unary(_) if node.flags.has(Flags::EDGE_IS_POISON) => cx.int(node.ty(), 0),
        Op::Unary(_) => cx.not(a),
        _ => return None,
    };
    cx.replace(new, note!("On one bit, {} is {}.", root, new))
}
