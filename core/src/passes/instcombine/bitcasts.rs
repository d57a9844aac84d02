//! Bitcasts, and the shuffles, shifts and logic that only dress one up.

use super::{casts, dies_with};
use crate::analysis::lanes::{Source, history};
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "bitcast.shuffle-to-extract",
        title: "Extract a wide lane in place of a subvector",
        why: "A contiguous part of a vector, read as one scalar, is one lane of the same vector with wider lanes. \
              An extract is simpler than a shuffle, and more rules see through it.",
        llvm: "InstCombinerImpl::visitShuffleVectorInst",
        roots: &[Opcode::Bitcast],
        example: "%high = shufflevector <8 x i16> %v, <8 x i16> poison, <2 x i32> <i32 2, i32 3>\n\
                  %word = bitcast <2 x i16> %high to i32",
        near_miss: "%high = shufflevector <4 x i64> %v, <4 x i64> poison, <2 x i32> <i32 2, i32 3>\n\
                    %whole = bitcast <2 x i64> %high to i128\n%out = bitcast i128 %whole to <8 x i16>",
        apply: shuffle_to_extract,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "bitcast.whole-value",
        title: "Bitcast the value that was only moved",
        why: "These instructions carry all the bits of one value through unchanged. One bitcast does the same.",
        llvm: "foldIdentityExtractShuffle",
        roots: &[Opcode::Bitcast, Opcode::Shuffle, Opcode::Extract],
        example: "%one = insertelement <1 x i32> poison, i32 %x, i64 0\n%halves = bitcast <1 x i32> %one to <2 x i16>",
        apply: whole_value,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "bitcast.extract-to-shuffle",
        title: "Take a subvector without leaving the vector",
        why: "A wide lane that is only read as a vector again is a contiguous part of the first vector. \
              A shuffle takes it without a wide scalar, which would travel through other registers.",
        roots: &[Opcode::Bitcast],
        example: "%wide = bitcast <4 x i64> %v to <2 x i128>\n%whole = extractelement <2 x i128> %wide, i64 1\n\
                  %out = bitcast i128 %whole to <8 x i16>",
        apply: extract_to_shuffle,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "bitcast.extract",
        title: "Extract a lane in the type that is wanted",
        why: "The vector is bitcast before the extract anyway, so it can be given the final type at once. \
              The lane then never visits a register of the wrong kind.",
        llvm: "canonicalizeBitCastExtElt",
        roots: &[Opcode::Bitcast],
        example: "%ints = bitcast <2 x double> %v to <4 x i32>\n%lane = extractelement <4 x i32> %ints, i64 1\n\
                  %out = bitcast i32 %lane to float",
        apply: extract_as_wanted,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "bitcast.trunc-to-extract",
        title: "Extract the lane that a truncation keeps",
        why: "Shifting and truncating the bits of a vector picks out one lane. An extract takes it directly.",
        llvm: "foldVecTruncToExtElt",
        roots: &[Opcode::Cast],
        example: "%all = bitcast <4 x i32> %v to i128\n%down = lshr i128 %all, 64\n%lane = trunc i128 %down to i32",
        apply: trunc_to_extract,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "bitcast.extract-to-trunc",
        title: "Take bits straight from the scalar",
        why: "This lane is part of a wider scalar that was put into the vector. \
              A shift and a truncation get it with no vector at all.",
        llvm: "InstCombinerImpl::foldBitcastExtElt",
        roots: &[Opcode::Extract],
        example: "%wide = insertelement <2 x i64> %v, i64 %x, i64 1\n%words = bitcast <2 x i64> %wide to <4 x i32>\n\
                  %top = extractelement <4 x i32> %words, i64 3",
        apply: extract_to_trunc,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "bitcast.pack-to-inserts",
        title: "Insert lanes in place of packing bits",
        why: "The integer is only put together from whole lanes, with shifts and ors. \
              Inserting each lane is shorter, and shows later rules where it goes.",
        llvm: "optimizeIntegerToVectorInsertions",
        roots: &[Opcode::Bitcast],
        example: "%low = zext i32 %a to i64\n%wide = zext i32 %b to i64\n%high = shl i64 %wide, 32\n\
                  %both = or i64 %high, %low\n%pair = bitcast i64 %both to <2 x i32>",
        apply: pack_to_inserts,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "bitcast.logic",
        title: "Do bitwise logic in the type that needs fewest bitcasts",
        why: "Bitwise operations do not care where lanes begin and end. Done in another type, they save a bitcast.",
        llvm: "foldBitCastBitwiseLogic",
        roots: &[Opcode::Bitcast, Opcode::Binary],
        example: "%a = bitcast <4 x i32> %x to <2 x i64>\n%both = and <2 x i64> %a, %y\n\
                  %out = bitcast <2 x i64> %both to <4 x i32>",
        apply: logic,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "bitcast.select",
        title: "Select in the type that is wanted",
        why: "One arm of the select was bitcast from the very type that the result is bitcast to. \
              Selecting in that type saves a bitcast.",
        llvm: "foldBitCastSelect",
        roots: &[Opcode::Bitcast],
        example: "%a = bitcast <4 x float> %x to <4 x i32>\n%pick = select i1 %c, <4 x i32> %a, <4 x i32> %y\n\
                  %out = bitcast <4 x i32> %pick to <4 x float>",
        apply: select,
        ..Rule::OPTIONAL
    },
];

/// The most lanes that a type may have.
const MOST_LANES: u32 = 4096;

/// A vector with the size of `whole` and lanes of the type `lane`.
pub fn cut_into(whole: Type, lane: Type) -> Option<Type> {
    let count = whole.size() / lane.bits();
    if !whole.size().is_multiple_of(lane.bits()) || count > MOST_LANES || whole.is_ptr() || lane.is_ptr() {
        return None;
    }
    Some(lane.times(count as usize))
}

fn shuffle_to_extract(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let part = graph[root].operands[0];
    let (vector, _, mask) = graph.shuffle(part)?;
    if ty.is_vector() || !graph.one_use(part) {
        return None;
    }
    let start = usize::try_from(mask[0]).ok()?;
    let contiguous = (start..).zip(mask).all(|(lane, &index)| index == lane as i32);
    if !contiguous || !start.is_multiple_of(mask.len()) || start + mask.len() > graph.ty(vector).lanes() {
        return None;
    }
    let wide = cut_into(graph.ty(vector), ty)?;
    if let Some(user) = graph.only_user(root.value())
        && casts::merged(graph, user).is_some()
        && !cx.replays(Replay::ShuffleBitcastOrder)
    {
        return cx.decline(note!("{} and its only user {} are a pair of casts, which must fold first.", root, user));
    }
    let whole = cx.bitcast(vector, wide);
    let lane = cx.extract(whole, start / mask.len());
    cx.replace(lane, note!("Lanes {} of {} are lane {} of it as {}.", mask, vector, start / mask.len(), wide))
}

fn extract_to_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let scalar = graph[root].operands[0];
    // This rule would undo what `shuffle_to_extract` does too early in the replay, and so hide the bug.
    if ty.lanes() <= 1 || !graph.one_use(scalar) || cx.replays(Replay::ShuffleBitcastOrder) {
        return None;
    }
    let (wide, lane) = graph.extract(scalar)?;
    let source = graph.bitcast(wide).filter(|&source| graph.ty(source).is_vector())?;
    let own_lanes = ty.size().is_multiple_of(graph.ty(source).bits()) && ty.size() > graph.ty(source).bits();
    let vector = if own_lanes { source } else { cx.bitcast(source, cut_into(graph.ty(source), ty.lane())?) };
    let count = (ty.size() / cx.ty(vector).bits()) as i32;
    let mask: Vec<i32> = (0..count).map(|index| lane as i32 * count + index).collect();
    let part = cx.permute(vector, mask.iter().copied());
    let out = cx.bitcast(part, ty);
    cx.replace(out, note!("The {} in {} is just lanes {} of {}.", graph.ty(scalar), scalar, &mask[..], vector))
}

fn whole_value(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    // `history` follows no more bits than one `Lane` holds.
    if ty.size() > u128::BITS || ty.is_ptr() {
        return None;
    }
    // One step back from a bitcast is where it stands already, and bitcasts in a row are for the table of pairs.
    let near = usize::from(graph[root].op == Op::Bitcast);
    let places = history(graph, root.value(), 0, ty.size()).take(8).skip(1 + near);
    let is_whole = |value: Value| graph.ty(value).size() == ty.size() && !graph.is_constant(value);
    let source = places
        .filter_map(|place| if let Source::Bits(value, 0) = place { Some(value) } else { None })
        .filter(|&value| is_whole(value))
        .last()?;
    let out = cx.bitcast(source, ty);
    cx.replace(out, note!("{} holds exactly the bits of {}.", root, source))
}

fn extract_as_wanted(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let scalar = graph[root].operands[0];
    let [vector, index] = graph.operands_of(scalar, &Op::Extract)?;
    if ty.is_vector() || !graph.one_use(scalar) {
        return None;
    }
    let source = graph.bitcast(vector)?;
    let wanted = graph.ty(vector).of(ty);
    let saves_a_bitcast = graph.ty(source) == wanted || graph.one_use(vector);
    if !graph.ty(source).is_vector() || !saves_a_bitcast {
        return None;
    }
    let vector = cx.bitcast(source, wanted);
    let lane = cx.make(Op::Extract, ty, &[vector, index]);
    cx.replace(lane, note!("The lane is taken from {} as {}.", source, wanted))
}

fn trunc_to_extract(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let wide = graph.cast(root.value(), Cast::Trunc)?;
    if ty.is_vector() || ty.bits() < 8 || !graph.one_use(wide) {
        return None;
    }
    let (all, shift) = graph.binary_with(wide, Binary::LShr).unwrap_or((wide, 0));
    let vector = graph.bitcast(all)?;
    if graph.ty(vector).lanes() <= 1 || graph.ty(vector).bits() < 8 {
        return None;
    }
    if shift >= graph.ty(all).bits().into() || !shift.is_multiple_of(ty.bits().into()) {
        return None;
    }
    let lanes = cx.bitcast(vector, cut_into(graph.ty(vector), ty)?);
    let index = shift as usize / ty.bits() as usize;
    let lane = cx.extract(lanes, index);
    cx.replace(lane, note!("{} is lane {} of {}.", root, index, lanes))
}

fn extract_to_trunc(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    if ty.is_ptr() {
        return None;
    }
    let mut dying = 0;
    let mut all_die = true;
    for place in history(graph, root.value(), 0, ty.bits()).take(6).skip(1) {
        let Source::Bits(value, start) = place else { return None };
        let from = graph.ty(value);
        if from.is_vector() {
            all_die &= graph.one_use(value);
            dying += u32::from(all_die);
            continue;
        }
        // Floats live in vector registers, where the extract is the cheaper way.
        if !from.is_int() || from.bits() <= ty.bits() {
            return None;
        }
        // The truncation takes the extract's place. A shift and a bitcast must each take that of a vector that dies.
        let added = u32::from(start > 0) + u32::from(ty.is_float());
        if added > dying {
            return None;
        }
        let shifted = if start > 0 { cx.binary_with(Binary::LShr, value, start) } else { value };
        let low = cx.cast(Cast::Trunc, shifted, ty.as_int());
        let out = cx.bitcast(low, ty);
        return cx.replace(out, note!("{} is the {} bits of {} from bit {} on.", root, ty.bits(), value, start));
    }
    None
}

fn pack_to_inserts(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let packed = graph[root].operands[0];
    let is_packing = matches!(graph[packed.node].op, Op::Binary(Binary::Or | Binary::Shl));
    if !is_packing || ty.lanes() <= 1 || ty.bits() < 8 || graph.ty(packed).is_vector() {
        return None;
    }
    let lanes = packed_lanes(graph, packed, ty)?;
    if lanes.iter().any(|lane| lane.scalar.is_some() && lane.bits != 0) {
        return None;
    }
    let constants = lanes.iter().map(|lane| if lane.scalar.is_some() { Lane::Poison } else { Lane::Bits(lane.bits) });
    let mut vector = cx.constant(ty, constants);
    for (index, lane) in lanes.iter().enumerate() {
        let Some(scalar) = lane.scalar else { continue };
        let scalar = cx.bitcast(scalar, ty.lane());
        vector = cx.insert(vector, scalar, index);
    }
    cx.replace(vector, note!("{} only packs whole lanes of {} together.", packed, ty))
}

/// What is or-ed into one lane.
#[derive(Clone, Default)]
struct PackedLane {
    scalar: Option<Value>,
    bits: u128,
}

/// The lanes of `ty` in an integer that is made of ors, shifts and extensions of whole lanes.
fn packed_lanes(graph: &Graph, packed: Value, ty: Type) -> Option<Vec<PackedLane>> {
    let mut lanes = vec![PackedLane::default(); ty.lanes()];
    // Each value, the lane at which it starts, and the lane at which it is cut off.
    let mut waiting = vec![(packed, 0, ty.lanes())];
    while let Some((value, start, end)) = waiting.pop() {
        let width = graph.ty(value).size();
        let end = end.min(start + (width / ty.bits()) as usize);
        if !width.is_multiple_of(ty.bits()) || start >= end {
            return None;
        }
        if graph.is_constant(value) {
            let number = graph.number(value)?;
            for (index, lane) in (0..).zip(&mut lanes[start..end]) {
                lane.bits |= (number >> (index * ty.bits())) & ones(ty.bits());
            }
        } else if width == ty.bits() {
            if lanes[start].scalar.is_some() {
                return None;
            }
            let uncast = graph.bitcast(value).filter(|&inner| graph.ty(inner) == ty.lane());
            lanes[start].scalar = Some(uncast.unwrap_or(value));
        } else if !graph.one_use(value) {
            return None;
        } else if let Some((a, b)) = graph.binary(value, Binary::Or) {
            waiting.extend([(a, start, end), (b, start, end)]);
        } else if let Some((x, by)) = graph.binary_with(value, Binary::Shl) {
            if by >= width.into() || !by.is_multiple_of(ty.bits().into()) {
                return None;
            }
            waiting.push((x, start + by as usize / ty.bits() as usize, end));
        } else {
            waiting.push((graph.cast(value, Cast::ZExt)?, start, end));
        }
    }
    Some(lanes)
}

/// `value` as `ty`, without stacking one bitcast on another or on a constant.
fn recast(cx: &mut Cx, value: Value, ty: Type) -> Value {
    match cx.graph.lanes_as(value, ty) {
        Some(lanes) => cx.constant(ty, lanes),
        None => cx.bitcast(cx.graph.bitcast(value).unwrap_or(value), ty),
    }
}

/// How many bitcasts go if `user` takes `value` as `ty`. It is negative if one is added.
fn bitcasts_saved(graph: &Graph, value: Value, user: NodeId, ty: Type) -> i32 {
    match graph.bitcast(value) {
        _ if graph.is_constant(value) => 0,
        Some(source) => i32::from(dies_with(graph, value, user)) - i32::from(graph.ty(source) != ty),
        None => -1,
    }
}

fn logic(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let wanted = graph[root].ty();
    let outer = graph.bitcast(root.value());
    let logic = outer.unwrap_or(root.value());
    let (op, a, b) = graph.any_binary(logic)?;
    if !op.is_bitwise() || (outer.is_some() && !graph.one_use(logic)) {
        return None;
    }
    let own = graph.ty(logic);
    let sources = [a, b].map(|operand| graph.bitcast(operand).map(|source| graph.ty(source)));
    let saved = |ty: Type| {
        let operands = bitcasts_saved(graph, a, logic.node, ty) + bitcasts_saved(graph, b, logic.node, ty);
        let result = i32::from(outer.is_some()) - i32::from(ty != wanted);
        operands + result + i32::from(sources[0] == Some(ty) && constants_meet(graph, op, a, b))
    };
    // Poison fills a whole lane, so the new lanes must not join bits that were apart all the way through.
    let keeps_poison_apart = |ty: Type| {
        own.bits().is_multiple_of(ty.bits()) || wanted.bits().is_multiple_of(ty.bits()) || sources == [Some(ty); 2]
    };
    let usable = |&ty: &Type| {
        ty != own && ty.is_int() && ty.is_vector() == own.is_vector() && (ty.bits() == 1) == (own.bits() == 1)
    };
    let candidates = sources.into_iter().flatten().chain([wanted]).filter(usable).filter(|&ty| keeps_poison_apart(ty));
    let ty = candidates.max_by_key(|&ty| saved(ty)).filter(|&ty| saved(ty) > 0)?;
    let (a, b) = (recast(cx, a, ty), recast(cx, b, ty));
    let new = cx.binary(op, a, b);
    let out = cx.bitcast(new, wanted);
    cx.replace(out, note!("The {} is done on {} in place of {}.", op, ty, own))
}

/// `bitcast(x op c) op d`, whose constants fold once they have one type.
fn constants_meet(graph: &Graph, op: Binary, a: Value, d: Value) -> bool {
    let inner = graph.bitcast(a).and_then(|inner| graph.binary(inner, op));
    graph.is_constant(d) && inner.is_some_and(|(_, c)| graph.is_constant(c))
}

fn select(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let chosen = graph[root].operands[0];
    let [condition, a, b] = graph.select(chosen)?;
    let lanes_match = !graph.ty(condition).is_vector() || graph.ty(chosen).lanes() == ty.lanes();
    if !graph.one_use(chosen) || !lanes_match || graph.ty(chosen).is_vector() != ty.is_vector() {
        return None;
    }
    let saved = [a, b].map(|arm| bitcasts_saved(graph, arm, chosen.node, ty));
    if saved[0] + saved[1] < 0 || !saved.contains(&1) {
        return None;
    }
    let (a, b) = (recast(cx, a, ty), recast(cx, b, ty));
    let new = cx.select(condition, a, b);
    cx.replace(new, note!("{} chooses between values of {} directly.", chosen, ty))
}
