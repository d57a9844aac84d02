//! Work on a register of two halves that is better done on the halves themselves.

use super::memory::reload;
use super::vectors::is_inside_chain;
use super::{COMBINE, LATE};
use crate::analysis::demanded;
use crate::passes::operations::halves::in_halves;
use crate::rewrite::prelude::*;

const HALVES: Rule = Rule { phases: &[Phase::Combine2], ..COMBINE };

pub static RULES: &[Rule] = &[
    Rule {
        id: "halves.view",
        title: "Merge changes of a register's size",
        why: "The low half of a register is the same whichever size it is seen at. The nodes in between need no \
              instruction, but hide the value from other rules.",
        llvm: "DAGCombiner::visitEXTRACT_SUBVECTOR",
        phases: LATE,
        roots: &[Opcode::Simd],
        routine: true,
        example: "%wide = insertelement <8 x i32> poison, i32 %x, i64 0\n%sum = add <8 x i32> %wide, %y\n\
                  %r = shufflevector <8 x i32> %sum, <8 x i32> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>",
        target: Target::Avx2,
        apply: merge_views,
        ..HALVES
    },
    Rule {
        id: "halves.build",
        title: "Fill each half on its own",
        why: "Each scalar goes into one half, and the halves are joined once at the end. Inserted one by one, each \
              would take its half out and put it back.",
        llvm: "X86's LowerBUILD_VECTOR",
        roots: &[Opcode::Insert, Opcode::Build],
        example: "%one = insertelement <4 x i64> %v, i64 %x, i64 2\n%r = insertelement <4 x i64> %one, i64 %y, i64 3",
        target: Target::Avx2,
        apply: build,
        ..HALVES
    },
    Rule {
        id: "halves.one",
        title: "Work on the only half that is read",
        why: "No lane of the other half is read, and each lane's result depends on that lane alone. The narrower \
              instruction needs no `vzeroupper`, and often spares a move between the halves.",
        llvm: "DAGCombiner's narrowExtractedVectorBinOp, narrowExtractedVectorLoad",
        roots: &[
            Opcode::Unary,
            Opcode::Binary,
            Opcode::Ternary,
            Opcode::Cast,
            Opcode::Mask,
            Opcode::Blend,
            Opcode::Splat,
            Opcode::Simd,
            Opcode::Load,
        ],
        example: "%v = load <8 x float>, ptr %p\n%sum = fadd <8 x float> %v, %x\n\
                  %r = shufflevector <8 x float> %sum, <8 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>",
        target: Target::Avx2,
        apply: one_half,
        ..HALVES
    },
    Rule {
        id: "halves.memory",
        title: "Load or store the halves apart",
        why: "The halves lie side by side in memory. If they are only ever used or made apart, two accesses save the \
              move between them.",
        llvm: "X86's combineStore, DAGCombiner's narrowExtractedVectorLoad",
        roots: &[Opcode::Load, Opcode::Store],
        example: "%v = load <16 x i16>, ptr %p\n%r = zext <16 x i16> %v to <16 x i32>",
        target: Target::Avx2,
        apply: |cx, root| if cx.graph[root].types.len() == 2 { split_load(cx, root) } else { split_store(cx, root) },
        ..HALVES
    },
];

fn has_halves(cx: &Cx, ty: Type) -> bool {
    cx.target().vectors().has_halves(ty)
}

fn merge_views(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let middle = graph.viewed(root.value())?;
    if !has_halves(cx, ty) && !has_halves(cx, graph.ty(middle)) {
        return None;
    }
    let inner = graph.viewed(graph.through_bitcasts(middle))?;
    let direct = cx.recut(inner, ty);
    cx.replace(direct, note!("The low half of {} is that of {}.", root, inner))
}

fn build(cx: &mut Cx, root: NodeId) -> Answer {
    if !has_halves(cx, cx.graph[root].ty()) || is_inside_chain(cx.graph, root) {
        return None;
    }
    let joined = in_halves(cx, root)?;
    cx.replace(joined, note!("The scalars of {} go into registers of half the size.", root))
}

/// Whether taking the upper half of a value costs nothing.
fn is_upper_at_hand(graph: &Graph, value: Value) -> bool {
    let inner = graph.through_bitcasts(value);
    let is_loaded = graph.plain_load(inner).is_some() && graph.one_use(inner) && graph.one_use(value);
    graph.is_constant(inner) || is_loaded || concatenated(graph, inner).is_some()
}

fn one_half(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node, ty) = (cx.graph, &cx.graph[root], cx.graph[root].ty());
    if !has_halves(cx, ty) {
        return None;
    }
    let count = ty.lanes() / 2;
    let (half, demand) = (ty.times(count), demanded::of(graph, root.value()));
    let index = match (demand & demanded::all(half), demand >> count) {
        (1.., 0) => 0,
        (0, 1..) => 1,
        _ => return None,
    };
    let narrow = match node.op {
        Op::Load(access) if !access.volatile => reload(cx, root.value(), index as u32 * half.bytes(), access, half),
        Op::Splat if index == 0 => cx.make(Op::Splat, half, &node.operands),
        Op::Simd(Simd::Extend(cast, first)) if index == 0 => cx.simd(Simd::Extend(cast, first), half, &node.operands),
        ref op if op.is_lanewise() => {
            // The result's own move between the halves goes, so one operand may need such a move.
            if index == 1 && node.operands.iter().filter(|&&value| !is_upper_at_hand(graph, value)).count() > 1 {
                return None;
            }
            let operands: Values = node.operands.iter().map(|&value| cx.half(value, index)).collect();
            cx.make_with(op.clone(), node.flags, half, &operands)
        }
        _ => return None,
    };
    let nothing = cx.poison(half);
    let wide = if index == 0 { cx.view(narrow, ty) } else { cx.concatenate(nothing, narrow) };
    cx.replace(wide, note!("Only the {} half of {} is read.", ["lower", "upper"][index], root))
}

/// Whether a node moves the upper half of its operand down, and nothing else.
fn takes_upper(graph: &Graph, id: NodeId) -> bool {
    let Some((.., mask)) = graph.shuffle(id.value()) else { return false };
    let count = mask.len() as i32 / 2;
    (0..).zip(mask).all(|(lane, &from)| from == NO_LANE || (lane < count && from == count + lane))
}

fn split_load(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (chain, address, access) = graph.plain_load(root.value()).filter(|_| has_halves(cx, ty))?;
    let half_used = |each: Use| match graph.viewed(each.user.value()) {
        Some(_) => Some((each.user, 0)),
        None => (each.operand == 0 && takes_upper(graph, each.user)).then_some((each.user, 1)),
    };
    let users: Vec<(NodeId, usize)> = graph.uses_of(root.value()).map(half_used).collect::<Option<_>>()?;
    if users.iter().all(|&(_, index)| index == users[0].1) {
        return None;
    }
    let half = ty.times(ty.lanes() / 2);
    let loads = [0, half.bytes()].map(|offset| {
        let address = cx.offset(address, offset.into());
        cx.load(access.offset(offset), half, chain, address)
    });
    for (user, index) in users {
        let value = cx.recut(loads[index].0, graph[user].ty());
        cx.redirect(user.value(), value);
    }
    let chain = cx.join(&loads.map(|(_, chain)| chain));
    cx.redirect(root.result(1), chain);
    cx.finish(note!("{} is only used half by half.", root))
}

/// The two registers whose low halves a shuffle joins.
fn concatenated(graph: &Graph, value: Value) -> Option<[Value; 2]> {
    let (a, b, mask) = graph.shuffle(value)?;
    let count = mask.len() / 2;
    let source = |lanes: &[i32]| {
        let starts_at = |first: usize| (first as i32..).zip(lanes).all(|(own, &from)| from == own || from == NO_LANE);
        [(a, 0), (b, 2 * count)].into_iter().find(|&(_, first)| starts_at(first)).map(|(source, _)| source)
    };
    Some([source(&mask[..count])?, source(&mask[count..])?])
}

fn split_store(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (&Op::Store(access), &[mut chain, value, address]) = (&node.op, &node.operands[..]) else { return None };
    let joined = graph.through_bitcasts(value);
    if access.volatile || !has_halves(cx, graph.ty(value)) || !graph.one_use(value) || !graph.one_use(joined) {
        return None;
    }
    for (offset, source) in [0, graph.ty(value).bytes() / 2].into_iter().zip(concatenated(graph, joined)?) {
        let (half, address) = (cx.half(source, 0), cx.offset(address, offset.into()));
        chain = cx.store(access.offset(offset), chain, half, address);
    }
    cx.replace(chain, note!("{} is joined only to be stored.", joined))
}
