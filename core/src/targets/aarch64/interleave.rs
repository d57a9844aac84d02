//! `ld2` to `ld4` and `st2` to `st4`, for a load or a store whose lanes are dealt out by shuffles.

use super::intrinsics::{on_halves, padded};
use super::{NEON_RULE, VECTOR_BITS};
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "neon.deinterleave",
        title: "Load interleaved vectors at once",
        why: "Each user takes every second, third or fourth lane of the loaded vector. ld2, ld3 and ld4 sort the lanes so \
              as they load them.",
        llvm: "InterleavedAccessPass",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Load],
        example: "%all = load <8 x i32>, ptr %p\n\
                  %even = shufflevector <8 x i32> %all, <8 x i32> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>\n\
                  %odd = shufflevector <8 x i32> %all, <8 x i32> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>\n\
                  %r = sub <4 x i32> %even, %odd",
        apply: deinterleave,
        ..NEON_RULE
    },
    Rule {
        id: "neon.interleave",
        title: "Store interleaved vectors at once",
        why: "The stored shuffle takes its lanes in turn from two, three or four runs of its operands. st2, st3 and st4 \
              interleave the lanes so as they store them.",
        llvm: "InterleavedAccessPass",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Store],
        example: "define void @f(<4 x i32> %a, <4 x i32> %b, ptr %p) {\n\
                  %both = shufflevector <4 x i32> %a, <4 x i32> %b, <8 x i32> <i32 0, i32 4, i32 1, i32 5, i32 2, i32 6, i32 3, i32 7>\n\
                  store <8 x i32> %both, ptr %p\nret void\n}",
        apply: interleave,
        ..NEON_RULE
    },
];

/// So many vectors of one type, whose lanes take turns in memory.
#[derive(Clone, Copy)]
struct Turns {
    count: usize,
    ty: Type,
}

impl Turns {
    /// Each vector must be half a register, or whole registers.
    fn new(whole: Type, count: usize) -> Option<Self> {
        if !(2..=4).contains(&count) || !whole.lanes().is_multiple_of(count) || whole.lanes() == count {
            return None;
        }
        let ty = whole.times(whole.lanes() / count);
        let fits = ty.size() == VECTOR_BITS / 2 || ty.size().is_multiple_of(VECTOR_BITS);
        (fits && matches!(ty.bits(), 8 | 16 | 32 | 64)).then_some(Self { count, ty })
    }

    /// How many lanes of each vector one instruction moves.
    fn step(self) -> usize {
        self.ty.lanes().min(vector_of(self.ty).lanes())
    }

    fn transfer(self, simd: Simd) -> Op {
        Op::Simd(if self.ty.size() < VECTOR_BITS { on_halves(simd, self.ty) } else { simd })
    }

    /// Where the lanes from `first` on are.
    fn address(self, cx: &mut Cx, start: Value, first: usize) -> Value {
        cx.offset(start, (first * self.count) as i64 * i64::from(self.ty.lane().bytes()))
    }
}

fn deinterleave(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, whole) = (cx.graph, cx.graph[root].ty());
    let (chain, address, _) = graph.plain_load(root.value())?;
    let ty = graph[graph.uses_of(root.value()).next()?.user].ty();
    let turns = Turns::new(whole, whole.lanes() / ty.lanes().max(1)).filter(|turns| turns.ty == ty)?;
    let count = turns.count;
    let taken = |each: Use| {
        let (_, _, mask) =
            graph.shuffle(each.user.value()).filter(|_| each.operand == 0 && graph[each.user].ty() == ty)?;
        let takes = |turn: &usize| {
            mask.iter().enumerate().all(|(lane, &from)| from == NO_LANE || from as usize == lane * count + turn)
        };
        Some((each.user, (0..count).find(takes)?))
    };
    let users: Vec<(NodeId, usize)> = graph.uses_of(root.value()).map(taken).collect::<Option<_>>()?;
    if users.len() == 1 && count == 2 {
        return None;
    }
    let types: Types = std::iter::repeat_n(vector_of(ty), count).chain([Type::CHAIN]).collect();
    let (mut vectors, mut chains) = (vec![cx.poison(ty); count], Vec::new());
    for first in (0..ty.lanes()).step_by(turns.step()) {
        let address = turns.address(cx, address, first);
        let load = cx.draft(turns.transfer(Simd::LoadInterleaved), Flags::NONE, &types, &[chain, address]);
        for (turn, vector) in vectors.iter_mut().enumerate() {
            let is_whole = vector_of(ty) == ty;
            *vector =
                if is_whole { load.result(turn) } else { cx.with_run(*vector, load.result(turn), first, turns.step()) };
        }
        chains.push(load.result(count));
    }
    users.iter().for_each(|&(user, turn)| cx.redirect(user.value(), vectors[turn]));
    let after = cx.join(&chains);
    cx.redirect(root.result(1), after);
    cx.finish(note!("{} holds {} vectors whose lanes take turns.", root, count))
}

/// The lane at which each run begins, if the mask takes from so many runs in turn.
fn run_starts(mask: &[i32], count: usize, available: usize) -> Option<Vec<i32>> {
    let start_of = |turn: usize| {
        let lanes = (0..).zip(mask[turn..].iter().step_by(count)).filter(|&(_, &from)| from != NO_LANE);
        let mut starts = lanes.map(|(lane, &from): (i32, _)| from - lane);
        let start = starts.next().filter(|&start| start >= 0 && start as usize + mask.len() / count <= available)?;
        starts.all(|other| other == start).then_some(start)
    };
    let starts: Vec<i32> = (0..count).map(start_of).collect::<Option<_>>()?;
    // Copies of one run would each need a register of their own, and a run that starts elsewhere a shuffle.
    let is_apart = starts.iter().any(|&start| start != starts[0]);
    let is_aligned = starts.iter().all(|&start| (start as usize).is_multiple_of(mask.len() / count));
    (is_apart && is_aligned).then_some(starts)
}

fn interleave(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (Op::Store(Access { volatile: false, .. }), &[mut chain, value, address]) = (&node.op, &node.operands[..])
    else {
        return None;
    };
    let (a, b, mask) = graph.shuffle(value).filter(|_| graph.one_use(value))?;
    let dealt = |count| Some((Turns::new(graph.ty(value), count)?, run_starts(mask, count, 2 * graph.ty(a).lanes())?));
    // One register takes only a zip and a plain store, which has more addresses.
    let (turns, starts) = (2..=4).find_map(dealt).filter(|_| graph.ty(value).size() > VECTOR_BITS)?;
    for first in (0..turns.ty.lanes()).step_by(turns.step()) {
        let mut operands = vec![chain];
        for &start in &starts {
            let run = cx.shuffle(a, b, (first..first + turns.step()).map(|lane| start + lane as i32));
            operands.push(padded(cx, run, vector_of(turns.ty)));
        }
        operands.push(turns.address(cx, address, first));
        chain = cx.make(turns.transfer(Simd::StoreInterleaved), Type::CHAIN, &operands);
    }
    cx.replace(chain, note!("{} takes the lanes of {} vectors in turn.", value, turns.count))
}
