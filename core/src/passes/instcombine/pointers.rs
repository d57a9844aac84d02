//! Comparisons and differences of pointers that have one base.

use super::draft::{self, if_shorter};
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "pointer.compare",
        title: "Compare offsets in place of addresses",
        why: "Both addresses have the same base, or the same offset. \
              The addresses themselves need not be computed.",
        llvm: "InstCombinerImpl::foldGEPICmp",
        roots: &[Opcode::Compare],
        example: "%at = getelementptr i8, ptr %p, i64 %i\n%start = icmp eq ptr %at, %p",
        apply: compare,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "pointer.difference",
        title: "Subtract offsets in place of addresses",
        why: "Both addresses are the same base plus an offset, and the base cancels. \
              The addresses themselves need not be computed.",
        llvm: "InstCombinerImpl::OptimizePointerDifference",
        roots: &[Opcode::Binary],
        example: "%at = getelementptr i32, ptr %p, i64 %i\n%a = ptrtoint ptr %at to i64\n\
                  %b = ptrtoint ptr %p to i64\n%r = sub i64 %a, %b",
        apply: difference,
        ..Rule::OPTIONAL
    },
];

/// An address, and the bases that `getelementptr`s lead to it from.
fn bases(graph: &Graph, address: Value) -> impl Iterator<Item = Value> {
    let base = move |&at: &Value| {
        let node = &graph[at.node];
        node.operands.first().copied().filter(|_| matches!(node.op, Op::Gep(_)) && !node.ty().is_vector())
    };
    std::iter::successors(Some(address), base).take(4)
}

/// The bytes from `base` to `address`, and the promises of no wrapping that every step makes.
fn offset(cx: &mut Cx, address: Value, base: Value) -> Option<(Value, Flags)> {
    let graph = cx.graph;
    let (mut total, mut flags) = (cx.int(Type::I64, 0), Flags::NUW | Flags::NSW);
    for node in bases(graph, address).take_while(|&at| at != base).map(|at| &graph[at.node]) {
        let Op::Gep(gep) = &node.op else { return None };
        let is_signed = node.flags & (Flags::INBOUNDS | Flags::NUSW) != Flags::NONE;
        flags = flags & (node.flags & Flags::NUW | if is_signed { Flags::NSW } else { Flags::NONE });
        for (step, &index) in gep.steps.iter().zip(&node.operands[1..]) {
            let bytes = match *step {
                GepStep::Field(bytes) => cx.bits(Type::I64, bytes.into()),
                GepStep::Stride(_) if graph.ty(index) != Type::I64 => return None,
                GepStep::Stride(stride) => draft::binary_with(cx, Mul, index, stride.into()),
            };
            // Two signed offsets may wrap together, though neither does alone.
            if draft::splat(cx, total) != Some(0) && draft::splat(cx, bytes) != Some(0) {
                flags = flags.without(Flags::NSW);
            }
            total = draft::binary(cx, Add, total, bytes);
        }
    }
    Some((total, flags))
}

fn offsets(cx: &mut Cx, a: Value, b: Value) -> Option<([Value; 2], Flags)> {
    let graph = cx.graph;
    let base = bases(graph, a)
        .find(|&base| bases(graph, b).any(|other| other == base))
        .filter(|_| graph.ty(a) == Type::PTR)?;
    let ((x, first), (y, second)) = (offset(cx, a, base)?, offset(cx, b, base)?);
    Some(([x, y], first & second))
}

fn compare(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (predicate, a, b) = graph.comparison(root.value())?;
    if !graph.ty(a).is_ptr() {
        return None;
    }
    let (left, right) = (&graph[a.node], &graph[b.node]);
    let is_gep = matches!(left.op, Op::Gep(_)) && graph.ty(left.operands[0]) == left.ty();
    let new = if is_gep && predicate.is_equality() && left.op == right.op && left.operands[1..] == right.operands[1..] {
        // p + i = q + i → p = q
        let other = Some(right.operands[0]).filter(|&other| graph.ty(other) == left.ty())?;
        cx.compare(predicate, left.operands[0], other)
    } else if let (Some(x), Some(y)) = (graph.cast(a, Cast::IntToPtr), graph.cast(b, Cast::IntToPtr)) {
        (graph.ty(x) == graph.ty(y) && graph.ty(x).bits() == 64).then(|| cx.compare(predicate, x, y))?
    } else {
        let (mut sides, flags) = offsets(cx, a, b)?;
        let with_sign = match () {
            () if predicate.is_signed() => return None,
            () if flags.has(Flags::NUW) || predicate.is_equality() && flags == Flags::NONE => false,
            () if flags.has(Flags::NSW) => true,
            () => return None,
        };
        // Offsets that do not wrap are in the order of their indices.
        let scaled = |side: Value| match cx.node(side.node) {
            node if node.op == Op::Binary(Mul) && graph.def(side).is_none() => {
                Some((node.operands[0], draft::splat(cx, node.operands[1])?))
            }
            _ => None,
        };
        match (scaled(sides[0]), scaled(sides[1])) {
            _ if flags == Flags::NONE => {}
            (Some((x, stride)), Some((y, other))) if stride == other => sides = [x, y],
            (Some((x, _)), None) if draft::splat(cx, sides[1]) == Some(0) => sides[0] = x,
            _ => {}
        }
        draft::build(cx, Op::Compare(predicate.with_sign(with_sign)), Type::I1, &sides)
    };
    let new = if_shorter(cx, root, new)?;
    cx.replace(new, note!("{} and {} compare as {} does.", a, b, new))
}

fn difference(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let width = graph[root].ty().bits();
    let (left, right) = graph.binary(root.value(), Sub).filter(|_| width <= 64)?;
    let (a, b) = (graph.cast(left, Cast::PtrToInt)?, graph.cast(right, Cast::PtrToInt)?);
    let ([x, y], _) = offsets(cx, a, b)?;
    let bytes = draft::binary(cx, Sub, x, y);
    let new = cx.resize(Cast::ZExt, bytes, width);
    let new = if_shorter(cx, root, new)?;
    cx.replace(new, note!("{} and {} have one base, and lie {} apart.", a, b, new))
}
