//! The rules that rest on neutral elements.

use crate::analysis::neutral::{self, Side};
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "neutral.operand",
        title: "Drop a neutral operand",
        why: "The constant is neutral for this operation on this side, so the result is the other operand. The \
              operation can go.",
        llvm: "ConstantExpr::getBinOpIdentity, isNeutralConstant",
        phases: Phase::COMBINERS,
        roots: &[Opcode::Binary],
        example: "%r = fsub <4 x float> %x, zeroinitializer",
        near_miss: "%r = fsub <4 x float> zeroinitializer, %x",
        apply: drop_operand,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "neutral.select",
        title: "Move a select with a neutral arm past its user",
        why: "Where the select gives the neutral element, the operation gives its other operand, so the select can \
              choose between that and the full result. The constant is then not needed.",
        llvm: "DAGCombiner::foldBinOpIntoSelect, foldSelectWithIdentityConstant",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Binary],
        example: "%by = select <4 x i1> %on, <4 x float> %y, <4 x float> splat (float 1.0)\n%r = fmul <4 x float> %x, %by",
        near_miss: "%by = select <4 x i1> %on, <4 x i32> %y, <4 x i32> splat (i32 1)\n%r = sdiv <4 x i32> %x, %by",
        apply: sink_select,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "neutral.merge-reductions",
        title: "Merge two reductions",
        why: "The operation is associative and commutative, so the vectors can be combined lane by lane first. One \
              cheap vector operation replaces a whole reduction.",
        llvm: "DAGCombiner::reassociateReduction",
        phases: Phase::ANY_TYPE,
        roots: &[Opcode::Binary],
        example: "%a = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %x)\n\
                  %b = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %y)\n%r = add i32 %a, %b",
        apply: merge_reductions,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "neutral.reduce-start",
        title: "Start a reduction from the other operand",
        why: "The reduction starts from the neutral element, so the scalar can take that place. That leaves one \
              operation in place of two.",
        llvm: "RISC-V's combineBinOpToReduce",
        phases: Phase::ANY_TYPE,
        roots: &[Opcode::Binary],
        example: "%sum = call reassoc float @llvm.vector.reduce.fadd.v4f32(float -0.0, <4 x float> %v)\n\
                  %r = fadd reassoc float %sum, %x",
        near_miss: "%sum = call reassoc float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %v)\n\
                    %r = fadd reassoc float %sum, %x",
        apply: start_reduction,
        ..Rule::OPTIONAL
    },
];

fn is_neutral(cx: &Cx, op: Binary, flags: Flags, value: Value, side: Side) -> bool {
    let replay = cx.replays(Replay::FsubLeftNeutral);
    cx.graph.number(value).is_some_and(|bits| neutral::is_neutral(op, flags, cx.ty(value), bits, side, replay))
}

fn drop_operand(cx: &mut Cx, root: NodeId) -> Answer {
    let ((op, a, b), flags) = (cx.graph.any_binary(root.value())?, cx.graph[root].flags);
    for (constant, side, word, other) in [(b, Side::Right, "right", a), (a, Side::Left, "left", b)] {
        if is_neutral(cx, op, flags, constant, side) {
            return cx.replace(
                other,
                note!("{} is neutral on the {} of `{}`, so {} is {}.", constant, word, op, root, other),
            );
        }
    }
    let looks_neutral = op.is_float() && is_neutral(cx, op, flags, a, Side::Right);
    looks_neutral
        .then(|| cx.decline(note!("{} is neutral for `{}` only on the right, and stands on the left.", a, op)))?
}

fn sink_select(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, flags) = (cx.graph, cx.graph[root].flags);
    let (op, a, b) = graph.any_binary(root.value())?;
    for (select, side, x) in [(b, Side::Right, a), (a, Side::Left, b)] {
        let Some([condition, on, off]) = graph.select(select).filter(|_| graph.one_use(select)) else { continue };
        let Some((constant, y)) =
            [(off, on), (on, off)].into_iter().find(|arm| is_neutral(cx, op, flags, arm.0, Side::Right))
        else {
            continue;
        };
        if !is_neutral(cx, op, flags, constant, side) {
            return cx.decline(note!(
                "{} is neutral for `{}` only on the right, and {} stands on the left.",
                constant,
                op,
                select
            ));
        }
        if op.can_trap() {
            return cx.decline(note!("Dividing by {} in the lanes that {} leaves out could trap.", y, select));
        }
        let as_mask = graph.ty(x).is_vector() && (graph.is_number(constant, 0) || graph.is_number(constant, -1));
        let is_masked =
            cx.target().decisions().masks_are_free && graph.ty(condition).is_vector() && graph.ty(x).bits() > 1;
        if !is_masked && (as_mask || graph.is_constant(y) || !graph.ty(x).is_vector()) {
            return cx.decline(note!(
                "On this target, choosing between {} and {} is cheaper than the select after.",
                y,
                constant
            ));
        }
        let full =
            if side == Side::Right { cx.binary_flagged(op, flags, x, y) } else { cx.binary_flagged(op, flags, y, x) };
        let chosen = if constant == off { cx.select(condition, full, x) } else { cx.select(condition, x, full) };
        return cx.replace(chosen, note!("Where {} gives the neutral {}, {} is just {}.", select, constant, root, x));
    }
    None
}

/// The start value and the vector of a reduction by `op` that has one use.
fn reduction(graph: &Graph, value: Value, op: Binary) -> Option<(Option<Value>, Value)> {
    let node = graph.def(value).filter(|node| node.op == Op::Reduce(op) && graph.one_use(value))?;
    Some(((node.operands.len() == 2).then(|| node.operands[0]), *node.operands.last()?))
}

fn merge_reductions(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (op, a, b) = graph.any_binary(root.value()).filter(|found| !found.0.is_float())?;
    let ((None, x), (None, y)) = (reduction(graph, a, op)?, reduction(graph, b, op)?) else { return None };
    if graph.ty(x) != graph.ty(y) {
        return None;
    }
    let lanes = cx.binary(op, x, y);
    let total = cx.make(Op::Reduce(op), graph.ty(a), &[lanes]);
    cx.replace(total, note!("`{}` on {} and {} lane by lane leaves only one vector to reduce.", op, x, y))
}

fn start_reduction(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (op, a, b) = graph.any_binary(root.value())?;
    let (reduced, x, (start, vector)) =
        [(a, b), (b, a)].into_iter().find_map(|(reduced, x)| Some((reduced, x, reduction(graph, reduced, op)?)))?;
    let flags = graph[root].flags & graph[reduced.node].flags;
    match start {
        // In IR, only the reductions by `fadd` and `fmul` have a start operand.
        None if cx.is_ir() => return None,
        Some(start) if !graph.is_constant(start) => return None,
        Some(start) if !is_neutral(cx, op, graph[reduced.node].flags, start, Side::Left) => {
            return cx.decline(note!("{} starts from {}, which is not neutral for `{}`.", reduced, start, op));
        }
        _ if matches!(op, Binary::FAdd | Binary::FMul) && !flags.has(Flags::REASSOC) => {
            return cx.decline(note!("Taking {} in first changes the rounding, which needs `reassoc` on both.", x));
        }
        _ => {}
    }
    let total = cx.make_with(Op::Reduce(op), flags, graph.ty(x), &[x, vector]);
    cx.replace(total, note!("{} starts from the neutral element of `{}`, so it can start from {}.", reduced, op, x))
}
