//! NEON's other combines and expansions.

use super::NEON_RULE;
use super::intrinsics::padded;
use super::memory::PLAIN;
use crate::analysis::bits;
use crate::passes::operations::{EXPAND, expand, integer};
use crate::passes::select::closing_path;
use crate::passes::shuffle;
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "neon.by-lane",
        title: "Multiply by one lane",
        why: "A shuffle that repeats one lane is a splat of that lane. NEON's multiplications can read such an \
              operand directly, with no dup.",
        llvm: "the indexed forms of FMUL and FMLA",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Shuffle],
        example: "%k = shufflevector <4 x float> %v, <4 x float> poison, <4 x i32> splat (i32 2)\n%r = fmul <4 x float> %x, %k",
        apply: by_lane,
        ..NEON_RULE
    },
    Rule {
        id: "neon.high-half",
        title: "Extend the high half in place",
        why: "The shuffle only brings the high half of a register down, to be extended. The widening instructions \
              have a form that reads the high half itself.",
        llvm: "the extract_high patterns",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Simd],
        example: "%high = shufflevector <8 x i16> %x, <8 x i16> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>\n\
                  %r = sext <4 x i16> %high to <4 x i32>",
        apply: extend_high_half,
        ..NEON_RULE
    },
    Rule {
        id: "neon.shuffle.merge",
        llvm: "DAGCombiner::visitVECTOR_SHUFFLE",
        near_miss: "%mixed = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 0, i32 4, i32 1, i32 5>\n\
                    store <4 x i32> %mixed, ptr %p\n\
                    %r = shufflevector <4 x i32> %mixed, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>",
        target: Target::Neon,
        ..shuffle::MERGE
    },
    Rule {
        id: "neon.narrow-shift",
        title: "Shift in zeros before narrowing",
        why: "The truncation drops every bit that the shift fills in, so zeros do as well as the sign. NEON narrows \
              and shifts logically in one instruction.",
        llvm: "TargetLowering::SimplifyDemandedBits",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Cast],
        example: "%high = ashr <4 x i32> %x, splat (i32 5)\n%r = trunc <4 x i32> %high to <4 x i16>",
        apply: narrow_shift,
        ..NEON_RULE
    },
    Rule {
        id: "neon.reduce-bits",
        title: "Finish a bitwise reduction in a general register",
        why: "The last 64 bits fit a general register, where one instruction both shifts and combines. In the vector \
              unit each round takes two.",
        llvm: "AArch64's getVectorBitwiseReduce",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Reduce],
        example: "%r = call i8 @llvm.vector.reduce.xor.v16i8(<16 x i8> %v)",
        apply: reduce_bits,
        ..NEON_RULE
    },
    Rule {
        id: "neon.pair",
        title: "Pair two accesses",
        why: "The two accesses are neighbours in memory, and nothing has to happen between them. ldp or stp does both.",
        llvm: "AArch64LoadStoreOptimizer",
        phases: &[Phase::Combine3],
        roots: &[Opcode::Load, Opcode::Store],
        example: "%r = load <8 x i32>, ptr %p",
        apply: pair,
        ..NEON_RULE
    },
    Rule {
        id: "neon.shift-right",
        title: "Shift right by shifting left",
        why: "NEON's shift by a vector of counts goes left for a positive count and right for a negative one. It has \
              no other shift by a vector.",
        llvm: "AArch64's LowerVectorSRA_SRL_SHL",
        roots: &[Opcode::Binary],
        example: "%r = lshr <4 x i32> %x, %counts",
        target: Target::Neon,
        apply: |cx, root| expand(cx, root, "it is a left shift by the negated counts", shift_right),
        ..EXPAND
    },
    Rule {
        id: "neon.sign-mask",
        title: "Gather a mask's bits by adding",
        why: "Each lane keeps only the bit that stands for it, and the sum of the lanes holds them all. NEON has no \
              instruction that gathers signs.",
        llvm: "AArch64's vectorToScalarBitmask",
        roots: &[Opcode::Simd],
        example: "%on = icmp eq <4 x i32> %x, %y\n%bits = bitcast <4 x i1> %on to i4\n%r = zext i4 %bits to i32",
        target: Target::Neon,
        apply: |cx, root| expand(cx, root, "each lane keeps its own bit, and the lanes are added", sign_mask),
        ..EXPAND
    },
];

fn by_lane(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (vector, _, mask) = graph.shuffle(root.value()).filter(|_| ty.is_float() || ty == V4I32)?;
    let lane = mask.iter().copied().max().filter(|&lane| {
        (0..ty.lanes() as i32).contains(&lane) && mask.iter().all(|&each| each == lane || each == NO_LANE)
    })?;
    let multiplies = |op: &Op| matches!(op, Op::Binary(Mul | FMul) | Op::Ternary(Ternary::Fma | Ternary::FMulAdd));
    let is_factor = |each: &Use| multiplies(&graph[each.user].op) && each.operand < 2;
    if !graph.uses(root).iter().all(is_factor) {
        return None;
    }
    let scalar = cx.extract(vector, lane as usize);
    let splat = cx.make(Op::Splat, ty, &[scalar]);
    cx.replace(splat, note!("{} is lane {} of {} throughout, and is only multiplied by.", root, lane as usize, vector))
}

/// For an extension of a vector's low half, that vector.
fn low_half_extended(graph: &Graph, value: Value) -> Option<Value> {
    let node = &graph[value.node];
    let Op::Simd(Simd::Extend(_, 0)) = node.op else { return None };
    Some(node.operands[0]).filter(|&x| graph.ty(x).lanes() == 2 * node.ty().lanes())
}

/// The vector whose high half is the low half of this one.
fn high_half_of(graph: &Graph, value: Value) -> Option<Value> {
    let (x, _, mask) = graph.shuffle(graph.through_bitcasts(value))?;
    let half = mask.len() / 2;
    (0..half).all(|lane| mask[lane] == (half + lane) as i32).then_some(x)
}

fn extend_high_half(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let Op::Simd(Simd::Extend(cast, _)) = graph[root].op else { return None };
    let moved = low_half_extended(graph, root.value())?;
    let whole = high_half_of(graph, moved)?;
    // An instruction that extends two operands takes the same half of both.
    let stays_low = |&value: &Value| low_half_extended(graph, value).is_some_and(|x| high_half_of(graph, x).is_none());
    if graph.uses(root).iter().any(|each| graph[each.user].operands.iter().any(stays_low)) {
        return None;
    }
    let lanes = cx.bitcast(whole, graph.ty(moved));
    let extended = cx.simd(Simd::Extend(cast, ty.lanes() as u8), ty, &[lanes]);
    cx.replace(extended, note!("{} is the high half of {}.", moved, whole))
}

fn narrow_shift(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let shifted = graph.cast(root.value(), Cast::Trunc).filter(|&shifted| ty.is_vector() && graph.one_use(shifted))?;
    let (x, by) = graph.binary_with(shifted, AShr).filter(|&(x, by)| by <= (graph.ty(x).bits() - ty.bits()).into())?;
    let logical = cx.binary_with(LShr, x, by);
    let narrow = cx.cast(Cast::Trunc, logical, ty);
    cx.replace(narrow, note!("None of the sign bits that {} shifts in is left in {}.", shifted, root))
}

fn reduce_bits(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (&Op::Reduce(op @ (And | Or | Xor)), &[vector]) = (&node.op, &node.operands[..]) else { return None };
    let ty = graph.ty(vector);
    if !matches!(ty.bits(), 8 | 16) || !ty.size().is_multiple_of(64) {
        return None;
    }
    let words = cx.as_lanes(vector, 64);
    let mut total = if ty.size() == 64 { words } else { cx.make(Op::Reduce(op), Type::I64, &[words]) };
    total = cx.bitcast(total, Type::I64);
    for by in [32u32, 16, 8].into_iter().filter(|&by| by >= ty.bits()) {
        let high = cx.binary_with(LShr, total, by);
        total = cx.binary(op, total, high);
    }
    let value = cx.resize(Cast::Trunc, total, ty.bits());
    cx.replace(value, note!("The lanes of {} are combined 64 bits at a time first.", vector))
}

/// How a plain `ldr` or `str` is done as half of a pair.
#[derive(Clone, Copy, PartialEq)]
struct Paired {
    ty: Type,
    /// It moves lane 0 of a vector, which is the same register as a float.
    is_lane: bool,
}

fn pairable(cx: &Cx, id: NodeId) -> Option<Paired> {
    let (graph, node) = (cx.graph, &cx.graph[id]);
    let (Op::Load(access) | Op::Store(access)) = node.op else { return None };
    let is_load = node.types.len() == 2;
    let outermost = graph.only_user(id.value()).filter(|_| is_load).into_iter().chain([id]);
    let best =
        outermost.filter_map(|root| cx.table().matches(graph, root).next()).find(|found| found.access == Some(id))?;
    let is_plain = best.instruction.addressing == PLAIN && best.slots.len() == usize::from(!is_load);
    if !is_plain || access.narrow != 0 || access.volatile {
        return None;
    }
    let ty = if is_load { node.ty() } else { graph.ty(node.operands[1]) };
    let fills_lane =
        |insert: NodeId| graph.insert_of(insert.value()).is_some_and(|(rest, ..)| graph.is_undefined(rest));
    let is_lane = match best.covered[..] {
        [_] => return Some(Paired { ty: if ty.is_vector() { V16I8 } else { ty }, is_lane: false }),
        [insert, _] if is_load => fills_lane(insert),
        [_, stored] => graph[stored].op == Op::Extract,
        _ => false,
    };
    is_lane.then_some(Paired { ty: if ty.bits() == 32 { Type::F32 } else { Type::F64 }, is_lane })
}

/// Makes a result of a paired load stand for one of the two.
fn redirect_load(cx: &mut Cx, paired: Paired, old: NodeId, new: Value) {
    cx.redirect(old.result(1), new.node.result(2));
    let Some(insert) = cx.graph.only_user(old.value()).filter(|_| paired.is_lane) else {
        return cx.redirect(old.value(), new);
    };
    let floats = padded(cx, new, vector_of(paired.ty));
    let vector = cx.bitcast(floats, cx.graph[insert].ty());
    cx.redirect(insert.value(), vector);
}

/// What a paired store takes in place of this one's value.
fn stored_value(cx: &mut Cx, paired: Paired, store: NodeId) -> Value {
    let value = cx.graph[store].operands[1];
    let Some((vector, _)) = cx.graph.extract(value).filter(|_| paired.is_lane) else { return value };
    let floats = cx.bitcast(vector, vector_of(paired.ty));
    cx.extract(floats, 0)
}

fn pair(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (paired, chain, is_load) = (pairable(cx, root)?, node.operands[0], node.types.len() == 2);
    let place = |id: NodeId| graph.base_and_offset(graph[id].operands[graph[id].operands.len() - 1]);
    let ((base, offset), size) = (place(root), i64::from(paired.ty.bytes()));
    let is_neighbour = |&other: &NodeId| {
        graph[other].op.opcode() == node.op.opcode()
            && place(other).0 == base
            && place(other).1.abs_diff(offset) == size as u64
            && pairable(cx, other) == Some(paired)
    };
    let other = if is_load {
        // Loads on one chain are listed in about the order of the source, so a neighbour is near in the list.
        let (siblings, at) = (graph.uses(chain.node), graph.place_of(Use { user: root, operand: 0 }));
        let near = siblings[at.saturating_sub(32)..siblings.len().min(at + 32)].iter().map(|each| each.user);
        near.filter(|&other| graph[other].operands.first() == Some(&chain))
            .filter(is_neighbour)
            .min_by_key(|&other| place(other).1)?
    } else {
        graph.only_user(root.value()).filter(is_neighbour)?
    };
    let [low, high] = if place(other).1 < offset { [other, root] } else { [root, other] };
    let address = graph[low].operands[node.operands.len() - 1];
    if place(low).1 % size != 0 || !(-64..64).contains(&(place(low).1 / size)) {
        return None;
    }
    if is_load {
        let [first, second] = [low, high].map(|load| if paired.is_lane { paired.ty } else { graph[load].ty() });
        let both = cx.draft(Op::Simd(Simd::LoadPair), Flags::NONE, &[first, second, Type::CHAIN], &[chain, address]);
        redirect_load(cx, paired, low, both.result(0));
        redirect_load(cx, paired, high, both.result(1));
    } else {
        let values = [low, high].map(|store| graph[store].operands[1]);
        if closing_path(graph, &[root], values.into_iter(), None).is_some() {
            return None;
        }
        cx.at(other);
        let values = [low, high].map(|store| stored_value(cx, paired, store));
        let both = cx.make(Op::Simd(Simd::StorePair), Type::CHAIN, &[chain, values[0], values[1], address]);
        cx.redirect(other.value(), both);
    }
    cx.finish(note!("{} and {} are neighbours in memory.", low, high))
}

fn shift_right(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (&Op::Binary(op @ (LShr | AShr)), true) = (&node.op, node.ty().is_vector()) else { return None };
    let counts = cx.negate(node.operands[1]);
    Some(cx.binary(if op == LShr { UShift } else { SShift }, node.operands[0], counts))
}

fn sign_mask(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (Op::Simd(Simd::SignMask), x) = (&node.op, node.operands[0]) else { return None };
    let mut ty = cx.ty(x);
    let spread = if bits::sign_bits(cx.graph, x) == ty.bits() { x } else { integer::sign(cx, x) };
    let weights = cx.constant(ty, (0..ty.lanes()).map(|lane| Lane::Bits(1 << (lane % 8))));
    let mut bits = cx.binary(And, spread, weights);
    if ty == V16I8 {
        // A byte holds only eight of the bits, so the halves are interleaved into words.
        let words = cx.permute(bits, (0..16).map(|byte| byte % 2 * 8 + byte / 2));
        (bits, ty) = (cx.bitcast(words, V8I16), V8I16);
    }
    let sum = cx.simd(Simd::ReduceLow(Add, ty.lanes() as u8), ty, &[bits]);
    let sum = cx.extract_as(sum, 0, holder(ty));
    Some(cx.resize(Cast::ZExt, sum, 32))
}
