//! Bringing a reduction down to one register.

use super::promote::{is_odd, is_ready, widen, working_width};
use crate::analysis::neutral::{self, Side};
use crate::isa::patterns::holder;
use crate::rewrite::prelude::*;

#[derive(Clone, Copy)]
struct Reduction {
    op: Binary,
    flags: Flags,
    source: Value,
    /// Unless it is neutral.
    start: Option<Value>,
}

impl Reduction {
    fn of(graph: &Graph, node: &Node) -> Option<Self> {
        let Op::Reduce(op) = node.op else { return None };
        let (&source, start) = node.operands.split_last()?;
        let is_neutral = |bits| neutral::is_neutral(op, node.flags, graph.ty(source), bits, Side::Left, false);
        let start = start.first().copied().filter(|&start| !graph.number(start).is_some_and(is_neutral));
        Some(Self { op, flags: node.flags, source, start })
    }

    fn is_in_order(self) -> bool {
        matches!(self.op, Binary::FAdd | Binary::FMul) && !self.flags.has(Flags::REASSOC)
    }

    /// The instruction that does it from a start value, if the target has one for this register.
    fn instruction(self, cx: &Cx, register: Type) -> Option<Simd> {
        let is_ordered_sum = self.is_in_order() && self.op == Binary::FAdd;
        let simd = if is_ordered_sum { Simd::SumInOrder } else { Simd::ReduceFrom(self.op) };
        cx.table().has(Op::Simd(simd), register, register).then_some(simd)
    }

    fn combine(self, cx: &mut Cx, a: Value, b: Value) -> Value {
        cx.binary_flagged(self.op, self.flags, a, b)
    }

    fn neutral(self, cx: &mut Cx, ty: Type) -> Option<Value> {
        Some(cx.bits(ty, neutral::value(self.op, self.flags, ty)?))
    }
}

pub(super) fn fold_reduction(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, vectors) = (cx.graph, cx.target().vectors());
    let reduction = Reduction::of(graph, &graph[root])?;
    let Reduction { op, flags, source, start } = reduction;
    let ty = graph.ty(source);
    let keeps_order = || ty.size() <= vectors.most && reduction.instruction(cx, vectors.register(ty)).is_some();
    if reduction.is_in_order() && ty.size() > vectors.most && reduction.instruction(cx, vectors.register(ty)).is_some()
    {
        let register = vectors.register(ty).lanes() as i32;
        // reduce(start, low ++ high) → reduce(reduce(start, low), high)
        let (mut total, lanes) = (graph[root].operands[0], ty.lanes() as i32);
        for first in (0..lanes).step_by(register as usize) {
            let part = cx.permute(source, first..lanes.min(first + register));
            total = cx.make_with(Op::Reduce(op), flags, ty.lane(), &[total, part]);
        }
        return cx.replace(total, note!("{} is summed in order, {} lanes at a time.", source, register as usize));
    }
    if ty.bits() > 64 || (reduction.is_in_order() && !keeps_order()) {
        let lanes: Vec<Value> = (0..ty.lanes()).map(|lane| cx.extract(source, lane)).collect();
        let total = start.into_iter().chain(lanes).reduce(|a, b| reduction.combine(cx, a, b))?;
        return cx.replace(total, note!("The {} lanes of {} are taken in order.", ty.lanes(), source));
    }
    if !is_ready(graph, source) {
        return None;
    }
    if ty.bits() == 1 && ty.lanes() > 1 && !cx.target().decisions().integers_become_flags {
        let flag = super::flags::reduce(cx, op.on_one_bit()?, source);
        let flag = start.map_or(flag, |start| reduction.combine(cx, start, flag));
        return cx.replace(flag, note!("The flags of {} are reduced as a mask, in one register.", source));
    }
    let mut vector = in_one_register(cx, reduction)?;
    let count = cx.ty(vector).lanes();
    let register = vectors.register(cx.ty(vector));
    if let Some(instruction) = reduction.instruction(cx, register).filter(|_| count > 1) {
        let first = start_register(cx, reduction, vector, register)?;
        let reduced = cx.make_with(Op::Simd(instruction), flags, register, &[vector, first]);
        let total = lane_zero(cx, reduced, ty);
        return cx.replace(total, note!("One instruction reduces {}, starting from lane 0 of {}.", source, first));
    }
    if cx.ty(vector) != register {
        let mask = (0..register.lanes()).map(|lane| if lane < count { lane as i32 } else { NO_LANE });
        vector = cx.permute(vector, mask);
    }
    if count > 1 {
        vector = cx.make_with(Op::Simd(Simd::ReduceLow(op, count as u8)), flags, register, &[vector]);
    }
    let total = lane_zero(cx, vector, ty);
    let total = start.map_or(total, |start| reduction.combine(cx, start, total));
    cx.replace(total, note!("The {} lanes of {} come down to {} in one register.", ty.lanes(), source, count))
}

/// A vector with the same reduction that fits a register, and has legal lanes, as many as a power of two.
fn in_one_register(cx: &mut Cx, reduction: Reduction) -> Option<Value> {
    let mut vector = reduction.source;
    let ty = cx.ty(vector);
    if is_odd(ty) {
        // Copies of the sign keep both the signed and the unsigned order.
        vector = widen(cx, Cast::SExt, vector, working_width(cx, ty, &[vector]));
    }
    let lanes = ty.lanes() as i32;
    let mut count = ty.lanes().next_power_of_two() as i32;
    if count != lanes {
        let padding = reduction.neutral(cx, cx.ty(vector))?;
        vector = cx.shuffle(vector, padding, (0..count).map(|lane| lane.min(lanes)));
    }
    // reduce(low ++ high) → reduce(low op high)
    while cx.ty(vector).size() > cx.target().vectors().seamless {
        count /= 2;
        let low = cx.permute(vector, 0..count);
        let high = cx.permute(vector, count..2 * count);
        vector = reduction.combine(cx, low, high);
    }
    Some(vector)
}

/// A register whose lane 0 the reduction of `vector` can start from.
fn start_register(cx: &mut Cx, reduction: Reduction, vector: Value, register: Type) -> Option<Value> {
    let Reduction { op, flags, .. } = reduction;
    Some(match reduction.start {
        Some(start) => {
            let nothing = cx.poison(register);
            let start = cx.resize(Cast::SExt, start, register.bits());
            cx.insert(nothing, start, 0)
        }
        // Taking a lane in twice changes nothing.
        None if !matches!(op, Binary::Add | Binary::Xor | Binary::FAdd) => vector,
        None if op == Binary::FAdd && flags.has(Flags::NSZ) => cx.int(register, 0),
        None => reduction.neutral(cx, register)?,
    })
}

/// At the width of the lanes of `ty`.
fn lane_zero(cx: &mut Cx, vector: Value, ty: Type) -> Value {
    let held = cx.extract_as(vector, 0, holder(cx.ty(vector)));
    cx.resize(Cast::ZExt, held, ty.bits())
}
