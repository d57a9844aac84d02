//! Arithmetic that checks for overflow or saturates, where the ranges or the users make that pointless.

use super::draft;
use crate::analysis::given::Given;
use crate::analysis::range::never_wraps;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "overflow.plain",
        title: "Drop a check for overflow",
        why: "The operation cannot overflow, or nothing asks whether it does. The plain operation is cheaper.",
        llvm: "InstCombinerImpl::OptimizeOverflowCheck",
        roots: &[Opcode::Composite, Opcode::Binary],
        example: "%pair = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %x, i32 %y)\n\
                  %r = extractvalue { i32, i1 } %pair, 0",
        apply: plain,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "overflow.constants",
        title: "Check two additions of constants at once",
        why: "The first addition does not wrap, so the sum of both overflows exactly when the second does. \
              One addition is left.",
        llvm: "InstCombinerImpl::foldIntrinsicWithOverflowCommon",
        roots: &[Opcode::Composite],
        example: "%a = add nuw i32 %x, 3\n%pair = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 4)\n\
                  %sum = extractvalue { i32, i1 } %pair, 0\n%over = extractvalue { i32, i1 } %pair, 1\n\
                  %r = select i1 %over, i32 %y, i32 %sum",
        apply: constants,
        ..Rule::OPTIONAL
    },
];

fn promise(with_sign: bool) -> Flags {
    if with_sign { Flags::NSW } else { Flags::NUW }
}

fn plain(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let (op, with_sign) = match &node.op {
        Op::Composite(composite) => composite.checked()?,
        &Op::Binary(op @ (UAddSat | SAddSat)) if !node.ty().is_vector() => (Add, op == SAddSat),
        &Op::Binary(op @ (USubSat | SSubSat)) if !node.ty().is_vector() => (Sub, op == SSubSat),
        _ => return None,
    };
    let (a, b) = (node.operands[0], node.operands[1]);
    let given = Given::at(graph, cx.setting.cfg, root);
    let is_borrow = op == Sub && !with_sign;
    let overflows = match () {
        () if is_borrow => given.decide(Predicate::ULT, a, b),
        () => (op == Sub && a == b || never_wraps(op, promise(with_sign), given.range(a), given.range(b)))
            .then_some(false),
    };
    let flags = if overflows == Some(false) && given.is_empty() { promise(with_sign) } else { Flags::NONE };
    let result = draft::simplified(cx, &Op::Binary(op), node.ty(), &[a, b])
        .unwrap_or_else(|| cx.binary_flagged(op, flags, a, b));
    let Some(&flag_type) = node.types.get(1) else {
        let new = if overflows? { cx.int(node.ty(), 0) } else { result };
        return cx.replace(new, note!("Whether {} saturates is known, so it is {}.", root, new));
    };
    let is_used = |result: usize| graph.uses_of(root.result(result)).next().is_some();
    let flag = match overflows {
        Some(overflows) => cx.bits(flag_type, overflows.into()),
        None if !is_used(1) => cx.poison(flag_type),
        None if is_borrow && !is_used(0) => cx.compare(Predicate::ULT, a, b),
        None => return None,
    };
    cx.redirect(root.result(1), flag);
    cx.replace(result, note!("{} needs no check of its own.", root))
}

/// (x + c) + d, checked → x + (c + d), checked
fn constants(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let Op::Composite(composite) = &node.op else { return None };
    let (op, with_sign) = composite.checked()?;
    let (a, b) = (node.operands[0], node.operands[1]);
    if op != Sub && graph.is_constant(a) && !graph.is_constant(b) {
        let new = cx.rebuild(root, &[b, a]);
        return cx.replace_node(new, note!("{} moves to the right of {}.", a, b));
    }
    let (inner, x, c) = graph.any_binary(a).filter(|_| op != Mul)?;
    if !matches!(inner, Add | Or) || graph[a.node].flags & (promise(with_sign) | Flags::DISJOINT) == Flags::NONE {
        return None;
    }
    let operands = [Lane::Bits(graph.splat(b)?), Lane::Bits(graph.splat(c)?)].map(|lane| (node.ty(), lane));
    // (x + c) - d = x - (d - c)
    let total = crate::eval::fold_lane(&Op::Binary(op), promise(with_sign), node.ty(), &operands)?.bits()?;
    let total = cx.bits(node.ty(), total);
    let new = cx.rebuild(root, &[x, total]);
    cx.replace_node(new, note!("The constants {} and {} are applied to {} at once.", c, b, x))
}
