//! Reductions that are written as shuffles, or as a test of a mask's bits.

use super::COMBINE;
use crate::analysis::demanded::LaneSet;
use crate::rewrite::prelude::*;
use Binary::*;

const FIRST: Rule = Rule { phases: &[Phase::Combine1], ..COMBINE };

pub static RULES: &[Rule] = &[
    Rule {
        id: "dag.reduction",
        title: "Recognise a reduction",
        why: "Followed back through its shuffles, the scalar combines each of a run of lanes exactly once, and the \
              operation is associative. As one node, the target can do it in its own best way.",
        llvm: "SelectionDAG::matchBinOpReduction",
        roots: &[Opcode::Extract, Opcode::Binary],
        example: "%high = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> <i32 2, i32 3, i32 poison, i32 poison>\n\
                  %half = add <4 x i32> %v, %high\n%a = extractelement <4 x i32> %half, i64 0\n\
                  %b = extractelement <4 x i32> %half, i64 1\n%r = add i32 %a, %b",
        target: Target::Neon,
        apply: recognise,
        ..FIRST
    },
    Rule {
        id: "dag.reduce-scalars",
        title: "Reduce scalars where they are",
        why: "The lanes arrive as scalars, or there is only one. Combining those directly is shorter than putting them \
              in a vector first.",
        llvm: "DAGTypeLegalizer::ScalarizeVecOp_VECREDUCE",
        roots: &[Opcode::Reduce],
        example: "%r = call i8 @llvm.vector.reduce.add.v3i8(<3 x i8> %v)",
        target: Target::Neon,
        apply: reduce_scalars,
        ..FIRST
    },
    Rule {
        id: "dag.any-all",
        title: "Ask whether any flag is set, or all",
        why: "Whether the bits of a mask are all zero or all one does not depend on their order, nor on how wide its \
              lanes are. As a reduction of flags, the halves of a long mask can be combined first.",
        llvm: "X86's combinePredicateReduction, AArch64's performSETCCCombine",
        roots: &[Opcode::Compare, Opcode::Reduce],
        example: "%less = icmp slt <8 x i32> %x, %y\n%bits = bitcast <8 x i1> %less to i8\n%r = icmp ne i8 %bits, 0",
        apply: any_or_all,
        ..FIRST
    },
];

/// How many operations deep a reduction is followed.
const DEPTH: u32 = 7;

/// Some lanes of a vector, each taken once.
#[derive(Clone, Copy)]
struct Terms {
    vector: Value,
    lanes: LaneSet,
}

impl Terms {
    fn union(self, other: Self) -> Option<Self> {
        let is_apart = self.vector == other.vector && self.lanes & other.lanes == 0;
        is_apart.then_some(Self { lanes: self.lanes | other.lanes, ..self })
    }

    /// The same lanes, in the first operand of a shuffle.
    fn before_shuffle(self, graph: &Graph) -> Option<Self> {
        let (vector, _, mask) = graph.shuffle(self.vector)?;
        let count = graph.ty(vector).lanes().min(LaneSet::BITS as usize);
        let mut read =
            mask.iter().take(LaneSet::BITS as usize).enumerate().filter(|(lane, _)| self.lanes >> lane & 1 != 0);
        read.try_fold(Self { vector, lanes: 0 }, |terms, (_, &from)| {
            let from = usize::try_from(from).ok().filter(|&from| from < count)?;
            terms.union(Self { vector, lanes: 1 << from })
        })
    }
}

struct Walk<'a> {
    graph: &'a Graph,
    op: Binary,
}

impl Walk<'_> {
    fn operands(&self, value: Value) -> Option<[Value; 2]> {
        let may_regroup = !matches!(self.op, FAdd | FMul) || self.graph[value.node].flags.has(Flags::REASSOC);
        self.graph.operands_of(value, &Op::Binary(self.op)).filter(|_| may_regroup)
    }

    /// The lanes that a scalar combines.
    fn of_scalar(&self, value: Value, depth: u32) -> Option<Terms> {
        if let Some((vector, lane)) = self.graph.extract(value) {
            return Some(Terms { vector, lanes: LaneSet::checked_shl(1, lane as u32)? });
        }
        let (operands, depth) = (self.operands(value)?, depth.checked_sub(1)?);
        let first = self.of_scalar(operands[0], depth)?;
        first.union(self.of_scalar(operands[1], depth)?)
    }

    /// The same terms in the vector before, if this one combines that with a shuffle of it.
    fn unfolded(&self, terms: Terms) -> Option<Terms> {
        let operands = self.operands(terms.vector).filter(|_| self.graph.uses(terms.vector.node).len() <= 2)?;
        let readings = operands.map(|vector| {
            let direct = Terms { vector, ..terms };
            [Some(direct), direct.before_shuffle(self.graph)]
        });
        readings[0].iter().flatten().find_map(|&a| readings[1].iter().flatten().find_map(|&b| a.union(b)))
    }

    fn terms(&self, value: Value) -> Option<Terms> {
        std::iter::successors(self.of_scalar(value, DEPTH), |&terms| self.unfolded(terms)).last()
    }
}

fn recognise(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let last = graph.extract(root.value()).map_or(root.value(), |(vector, _)| vector);
    let (op @ (Add | Mul | And | Or | Xor | SMin | SMax | UMin | UMax | FAdd | FMul), ..) = graph.any_binary(last)?
    else {
        return None;
    };
    let walk = Walk { graph, op };
    if ty.is_vector() || graph.only_user(root.value()).is_some_and(|user| walk.terms(user.value()).is_some()) {
        return None;
    }
    let Terms { vector, lanes } = walk.terms(root.value())?;
    let (first, count) = (lanes.trailing_zeros(), lanes.count_ones());
    let is_whole = count as usize == graph.ty(vector).lanes();
    if lanes >> first != ones(count) || !(count >= 4 || (count == 2 && is_whole && ty.is_int())) {
        return None;
    }
    let run = if is_whole { vector } else { cx.permute(vector, first as i32..(first + count) as i32) };
    let flags = if ty.is_float() { Flags::REASSOC } else { Flags::NONE };
    let reduced = cx.make_with(Op::Reduce(op), flags, ty, &[run]);
    cx.replace(reduced, note!("{} is the `{}` of {} lanes of {}.", root, op, count, vector))
}

fn reduce_scalars(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (&Op::Reduce(op), &[vector]) = (&node.op, &node.operands[..]) else { return None };
    let (built, count) = (graph.cast(vector, Cast::Trunc).unwrap_or(vector), graph.ty(vector).lanes());
    let lanes: Values = match graph[built.node].op {
        Op::Build if count <= 4 => graph[built.node].operands.clone(),
        _ if count == 1 => [cx.extract(built, 0)].into_iter().collect(),
        _ => return None,
    };
    let lanes: Values = lanes.into_iter().map(|lane| cx.resize(Cast::Trunc, lane, node.ty().bits())).collect();
    let total = lanes.into_iter().reduce(|a, b| cx.binary_flagged(op, node.flags, a, b))?;
    cx.replace(total, note!("The lanes of {} are scalars already.", vector))
}

fn any_or_all(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    if cx.target().decisions().integers_become_flags {
        return None;
    }
    if let (&Op::Reduce(op @ (And | Or | Xor | SMin | SMax | UMin | UMax)), &[mask]) = (&node.op, &node.operands[..]) {
        // reduce(sext flags) → sext(reduce flags)
        let flags = graph.cast(mask, Cast::SExt).filter(|&flags| graph.ty(flags).bits() == 1)?;
        let reduced = cx.make(Op::Reduce(op), Type::I1, &[flags]);
        let value = cx.cast(Cast::SExt, reduced, node.ty());
        return cx.replace(value, note!("Each lane of {} only repeats a flag of {}.", mask, flags));
    }
    let (predicate, number, bound) = graph.comparison(root.value()).filter(|found| found.0.is_equality())?;
    let mask = graph.bitcast(number).filter(|_| graph.one_use(number) && !node.ty().is_vector())?;
    let flags = graph.cast(mask, Cast::SExt).unwrap_or(mask);
    if !graph.ty(flags).is_vector() || graph.ty(flags).bits() != 1 {
        return None;
    }
    let (op, holds) = match graph.signed_number(bound)? {
        0 => (Or, Predicate::NE),
        -1 => (And, Predicate::EQ),
        _ => return None,
    };
    let reduced = cx.make(Op::Reduce(op), Type::I1, &[flags]);
    let value = if predicate == holds { reduced } else { cx.not(reduced) };
    cx.replace(value, note!("{} asks for the `{}` of the flags of {}.", root, op, flags))
}
