//! Moving scalars into and out of lanes that no instruction reaches.

use crate::isa::patterns::holder;
use crate::rewrite::prelude::*;
use Binary::*;

pub(super) fn lane_access(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (ty, first) = (node.ty(), node.operands[0]);
    let index = cx.graph.number(*node.operands.last()?).map(|lane| lane as usize);
    match node.op {
        Op::Splat => {
            let vector = in_lane_zero(cx, first, ty);
            Some(cx.permute(vector, vec![0; ty.lanes()]))
        }
        Op::Build => Some(build(cx, ty, &node.operands)),
        Op::Extract => extract(cx, first, index?, ty),
        _ => Some(insert(cx, first, node.operands[1], index?)),
    }
}

/// A vector of type `ty` with the scalar in lane 0.
fn in_lane_zero(cx: &mut Cx, scalar: Value, ty: Type) -> Value {
    let nothing = cx.poison(holder(ty).filling(ty.size().min(cx.target().vectors().seamless)));
    let scalar = cx.resize(Cast::AnyExt, scalar, holder(ty).bits());
    let vector = cx.insert(nothing, scalar, 0);
    cx.recut(vector, ty)
}

fn extract(cx: &mut Cx, vector: Value, lane: usize, ty: Type) -> Option<Value> {
    let source = cx.ty(vector);
    if source.bits() == 8 {
        let words = cx.as_lanes(vector, 16);
        let word = cx.extract_as(words, lane / 2, ty);
        let is_low = lane.is_multiple_of(2);
        return Some(if is_low { cx.binary_with(And, word, 255u8) } else { cx.binary_with(LShr, word, 8u8) });
    }
    if lane == 0 {
        return None;
    }
    let mask = (0..source.lanes()).map(|place| if place == 0 { lane as i32 } else { NO_LANE });
    let moved = cx.permute(vector, mask);
    Some(cx.extract_as(moved, 0, ty))
}

fn insert(cx: &mut Cx, vector: Value, scalar: Value, lane: usize) -> Value {
    let ty = cx.ty(vector);
    if lane == 0 && cx.graph.is_undefined(vector) {
        return in_lane_zero(cx, scalar, ty);
    }
    if ty.bits() == 8 {
        return insert_byte(cx, vector, scalar, lane);
    }
    let alone = in_lane_zero(cx, scalar, ty);
    let mask = (0..ty.lanes()).map(|place| if place == lane { ty.lanes() } else { place } as i32);
    cx.shuffle(vector, alone, mask)
}

/// The byte goes into the word that holds it: for an odd lane, `word & 0x00ff | byte << 8`.
fn insert_byte(cx: &mut Cx, vector: Value, scalar: Value, lane: usize) -> Value {
    let shift = 8 * (lane as u32 % 2);
    let words = cx.as_lanes(vector, 16);
    let word = cx.extract_as(words, lane / 2, Type::I32);
    let byte = cx.binary_with(And, scalar, 255u8);
    let kept = cx.binary_with(And, word, 0xff00u32 >> shift);
    let placed = cx.binary_with(Shl, byte, shift);
    let word = cx.binary(Or, kept, placed);
    let words = cx.insert(words, word, lane / 2);
    cx.bitcast(words, cx.ty(vector))
}

/// Whether an instruction inserts a scalar into any lane of this type.
fn has_insert(cx: &Cx, ty: Type) -> bool {
    cx.table().rows(&Op::Insert, ty).any(|row| row.slots.len() == 3 && row.slots[1].ty == holder(ty))
}

/// Neighbouring lanes of a vector that is being built: a register, and where each of them lies in it.
type Run = Option<(Value, Vec<i32>)>;

fn build(cx: &mut Cx, ty: Type, scalars: &[Value]) -> Value {
    let graph = cx.graph;
    let constant = |value: Value| graph.lanes(value).and_then(|lanes| lanes[0].bits());
    let fixed = |&value: &Value| constant(value).map_or(Lane::Poison, |bits| Lane::Bits(bits & ones(ty.bits())));
    let base = cx.constant(ty, scalars.iter().map(fixed));
    // What comes from a vector is better shuffled than taken out and put in again.
    let is_lane =
        |&value: &Value| graph.extract(value).is_some_and(|(vector, _)| ty.is_float() || graph.ty(vector) == ty);
    let moves_lanes = match ty.is_float() {
        true => scalars.iter().any(is_lane),
        false if cx.replays(Replay::ShuffleBitcastOrder) => false,
        false => scalars.iter().all(|value| is_lane(value) || graph.is_constant(*value)),
    };
    if has_insert(cx, ty) && !moves_lanes {
        let variable = scalars.iter().enumerate().filter(|(_, value)| graph.lanes(**value).is_none());
        return variable.fold(base, |vector, (lane, &scalar)| cx.insert(vector, scalar, lane));
    }
    let mut runs: Vec<Run> = scalars.iter().map(|&scalar| lone_run(cx, scalar, ty)).collect();
    while runs.len() > 1 {
        let length = scalars.len() / runs.len();
        runs = runs.chunks(2).map(|pair| join_runs(cx, pair, length)).collect();
    }
    let Some((vector, places)) = runs.swap_remove(0) else { return base };
    let from = |lane: usize| if constant(scalars[lane]).is_some() { (ty.lanes() + lane) as i32 } else { places[lane] };
    cx.shuffle(vector, base, (0..ty.lanes()).map(from))
}

/// A constant has none, since it is blended in at the end.
fn lone_run(cx: &mut Cx, scalar: Value, ty: Type) -> Run {
    let graph = cx.graph;
    match graph.extract(scalar) {
        _ if graph.lanes(scalar).is_some() => None,
        Some((vector, lane)) if graph.ty(vector) == ty => Some((vector, vec![lane as i32])),
        _ => Some((in_lane_zero(cx, scalar, ty), vec![0])),
    }
}

/// Two runs of `length` lanes as one. If that takes a shuffle, it lies at the low end of its register.
fn join_runs(cx: &mut Cx, pair: &[Run], length: usize) -> Run {
    let gap = vec![NO_LANE; length];
    match pair {
        [Some((a, low)), Some((b, high))] if a == b => Some((*a, [&low[..], high].concat())),
        [Some((a, low)), Some((b, high))] => {
            let count = cx.ty(*a).lanes();
            let of_second = high.iter().map(|&lane| if lane == NO_LANE { lane } else { lane + count as i32 });
            let mut mask: Vec<i32> = low.iter().copied().chain(of_second).collect();
            let places = (0..).zip(&mask).map(|(place, &from)| if from == NO_LANE { from } else { place }).collect();
            mask.resize(count, NO_LANE);
            Some((cx.shuffle(*a, *b, mask), places))
        }
        [Some((a, low)), _] => Some((*a, [&low[..], &gap].concat())),
        [_, Some((b, high))] => Some((*b, [&gap[..], high].concat())),
        _ => None,
    }
}
