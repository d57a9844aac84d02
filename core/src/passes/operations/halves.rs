//! The lanes of a register that has two halves. Scalars go in and out of the low half alone.

use super::{EXPAND, expand};
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "expand.halves",
    title: "Reach lanes through their half",
    why: "A lane lies in one half of the register, which can be taken out and put back. No instruction moves a scalar \
          into or out of a register of two halves.",
    llvm: "X86's LowerINSERT_VECTOR_ELT, LowerEXTRACT_VECTOR_ELT, LowerBUILD_VECTOR",
    roots: &[Opcode::Insert, Opcode::Extract, Opcode::Build],
    example: "%r = extractelement <8 x i32> %v, i64 6",
    target: Target::Avx2,
    apply: |cx, root| {
        let node = &cx.graph[root];
        let vector = if node.op == Op::Extract { cx.ty(node.operands[0]) } else { node.ty() };
        if !cx.target().vectors().has_halves(vector) {
            return None;
        }
        expand(cx, root, "it is done on halves", |cx, _| in_halves(cx, root))
    },
    ..EXPAND
}];

/// An insert with those before it, an extract, or a vector of scalars.
pub fn in_halves(cx: &mut Cx, root: NodeId) -> Option<Value> {
    let (node, ty) = (&cx.graph[root], cx.graph[root].ty());
    match node.op {
        Op::Extract => {
            let (vector, lane) = cx.graph.extract(root.value())?;
            let count = cx.ty(vector).lanes() / 2;
            let half = cx.half(vector, lane / count);
            Some(cx.extract_as(half, lane % count, ty))
        }
        Op::Build => {
            let (low, high) = node.operands.split_at(ty.lanes() / 2);
            let [low, high] = [low, high].map(|scalars| cx.make(Op::Build, ty.times(scalars.len()), scalars));
            Some(cx.concatenate(low, high))
        }
        _ => inserts(cx, root),
    }
}

fn inserts(cx: &mut Cx, root: NodeId) -> Option<Value> {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let count = ty.lanes() / 2;
    let (mut rest, scalar, lane) = graph.insert_of(root.value())?;
    let mut inserts = vec![(scalar, lane)];
    while let Some((below, scalar, lane)) = graph.insert_of(rest)
        && graph.one_use(rest)
        && graph[rest.node].block == graph[root].block
    {
        inserts.push((scalar, lane));
        rest = below;
    }
    let mut halves = [None; 2];
    for (scalar, lane) in inserts.into_iter().rev() {
        let half = halves[lane / count].unwrap_or_else(|| cx.half(rest, lane / count));
        halves[lane / count] = Some(cx.insert(half, scalar, lane % count));
    }
    match halves {
        [Some(low), Some(high)] => Some(cx.concatenate(low, high)),
        [Some(low), None] if graph.is_undefined(rest) => Some(cx.view(low, ty)),
        [low, high] => {
            let changed = cx.view(low.or(high)?, ty);
            let from = |lane: usize| if halves[lane / count].is_some() { 2 * count + lane % count } else { lane };
            Some(cx.shuffle(rest, changed, (0..2 * count).map(|lane| from(lane) as i32)))
        }
    }
}
