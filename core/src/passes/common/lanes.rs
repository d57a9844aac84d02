//! Following lanes through inserts, extracts and shuffles.

use crate::analysis::demanded;
use crate::analysis::lanes::{self, Source};
use crate::rewrite::prelude::*;

/// How many nodes a lane is followed back through.
const REACH: usize = 24;

pub static RULES: &[Rule] = &[
    Rule {
        id: "extract.forward",
        title: "Extract a lane from where it was made",
        why: "Inserts, shuffles and bitcasts only move the lane, so it can be read at its source. The nodes in \
              between may then have no other use.",
        llvm: "findScalarElement, DAGCombiner::visitEXTRACT_VECTOR_ELT",
        phases: Phase::ANY_OPERATION,
        roots: &[Opcode::Extract],
        example: "%with = insertelement <4 x i32> %v, i32 %x, i64 2\n%r = extractelement <4 x i32> %with, i64 2",
        apply: forward_extract,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "insert.redundant",
        title: "Drop an insert that changes nothing",
        why: "The lane holds that value already, or may hold anything. The vector can be used as it is.",
        llvm: "simplifyInsertElementInst",
        phases: Phase::COMBINERS,
        roots: &[Opcode::Insert],
        example: "%x = extractelement <4 x i32> %v, i64 1\n%r = insertelement <4 x i32> %v, i32 %x, i64 1",
        apply: redundant_insert,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "shuffle.identity",
        title: "Drop shuffles that put every lane back",
        why: "Followed back, each lane turns out to be in its own place in one earlier vector, or to be constant. \
              That value is the result, at no cost.",
        llvm: "simplifyShuffleVectorInst",
        phases: Phase::ANY_OPERATION,
        roots: &[Opcode::Shuffle],
        example: "%once = shufflevector <2 x i64> %v, <2 x i64> poison, <2 x i32> <i32 1, i32 0>\n\
                  %r = shufflevector <2 x i64> %once, <2 x i64> poison, <2 x i32> <i32 1, i32 0>",
        apply: identity_shuffle,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "shuffle.canonical",
        title: "Tidy a shuffle's operands",
        why: "An operand that is repeated or never read can be poison, and the mask can follow the other into first \
              place. Other rules then see a shuffle of one vector.",
        llvm: "InstCombinerImpl::visitShuffleVectorInst, SelectionDAG::getVectorShuffle",
        phases: Phase::ANY_OPERATION,
        roots: &[Opcode::Shuffle],
        routine: true,
        example: "%r = shufflevector <4 x i32> %v, <4 x i32> %v, <4 x i32> <i32 5, i32 0, i32 7, i32 2>",
        apply: canonical_shuffle,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "shuffle.from-intrinsic",
        title: "See a shuffle in an intrinsic",
        why: "With a constant control, the intrinsic only moves lanes and clears others. As a plain shuffle, it is \
              open to every rule on shuffles.",
        llvm: "simplifyX86pshufb, simplifyX86insertps, simplifyNeonTbl",
        phases: Phase::ANY_TYPE,
        roots: &[Opcode::Intrinsic, Opcode::Simd],
        example: "%r = call <4 x float> @llvm.x86.sse41.insertps(<4 x float> %a, <4 x float> %b, i8 96)",
        apply: intrinsic_to_shuffle,
        ..Rule::OPTIONAL
    },
];

fn forward_extract(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ((vector, lane), ty) = (graph.extract(root.value())?, graph[root].ty());
    let (kind, width) = (graph.ty(vector).lane(), graph.ty(vector).bits());
    // Once types are legal, a narrow lane is held in a wider scalar.
    let holds_lane = |of: Type| of.lane() == kind || (of == ty && !of.is_vector());
    let usable = |source: &Source| match *source {
        Source::Bits(value, start) => {
            let of = graph.ty(value);
            start.is_multiple_of(of.bits())
                && (holds_lane(of) || (!of.is_vector() && of.bits() == width && !of.is_ptr()))
        }
        Source::Constant(lane) => !ty.is_ptr() || lane.bits().is_none_or(|bits| bits == 0),
    };
    let value =
        match lanes::history(graph, vector, lane as u32 * width, width).take(REACH).skip(1).filter(usable).last()? {
            Source::Constant(lane) if lane.bits().is_none() && ty != kind => cx.int(ty, 0),
            Source::Constant(lane) => cx.constant(ty, [lane]),
            Source::Bits(value, start) if graph.ty(value).is_vector() => {
                cx.extract_as(value, (start / width) as usize, ty)
            }
            Source::Bits(value, _) if ty != kind => cx.binary_with(Binary::And, value, ones(width)),
            Source::Bits(value, _) => cx.bitcast(value, ty),
        };
    cx.replace(value, note!("Lane {} of {} is {}.", lane, vector, value))
}

fn redundant_insert(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (vector, scalar, lane) = graph.insert_of(root.value())?;
    let width = graph.ty(vector).bits();
    // In IR, poison spreads over a whole lane of any other width. So the trail ends where it meets one.
    let is_clean = |source: &Source| match *source {
        Source::Bits(value, _) => !cx.is_ir() || graph.ty(value).bits() == width,
        Source::Constant(_) => false,
    };
    let trail = || lanes::history(graph, vector, lane as u32 * width, width).take(REACH);
    let present = trail().find(|source| !is_clean(source)).or_else(|| trail().last())?;
    let is_present = || lanes::history(graph, scalar, 0, width).take(REACH).any(|source| source == present);
    let same =
        graph.is_poison(scalar) || ((graph.is_constant(scalar) || graph.extract(scalar).is_some()) && is_present());
    same.then(|| cx.replace(vector, note!("Lane {} of {} will do for {}.", lane, vector, scalar)))?
}

fn identity_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let history =
        |lane: usize| lanes::history(graph, root.value(), lane as u32 * ty.bits(), ty.bits()).take(REACH).skip(1);
    let constant = |lane: usize| if let Source::Constant(lane) = history(lane).last()? { Some(lane) } else { None };
    let Some(first) = (0..ty.lanes()).find(|&lane| constant(lane).is_none()) else {
        let lanes = cx.constant(ty, (0..ty.lanes()).filter_map(constant));
        return cx.replace(lanes, note!("Every lane of {} is a constant.", root));
    };
    let in_place = |value: Value, lane: usize| Source::Bits(value, lane as u32 * ty.bits());
    let candidates = history(first).filter_map(|source| match source {
        Source::Bits(value, _) if source == in_place(value, first) && graph.ty(value) == ty => Some(value),
        _ => None,
    });
    // An undef lane may become any value, but in IR that value might be poison, which is worse.
    let is_free = |source: Source| {
        source == Source::Constant(Lane::Poison) || (source == Source::Constant(Lane::Undef) && !cx.is_ir())
    };
    let whole = |&value: &Value| {
        (0..ty.lanes()).all(|lane| history(lane).any(|source| source == in_place(value, lane) || is_free(source)))
    };
    let original = candidates.filter(whole).last()?;
    cx.replace(original, note!("Every lane of {} is the same lane of {}.", root, original))
}

fn canonical_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (a, b, mask) = graph.shuffle(root.value())?;
    let count = graph.ty(a).lanes() as i32;
    let is_poison = |value, lane: i32| {
        graph.lanes(value).is_some_and(|lanes| match lanes[lane as usize] {
            Lane::Undef => !cx.is_ir(),
            lane => lane == Lane::Poison,
        })
    };
    let own = |lane: i32| if lane < count { lane } else { lane - count };
    let tidy = |&lane: &i32| match lane {
        NO_LANE => NO_LANE,
        _ if is_poison(if lane < count { a } else { b }, own(lane)) => NO_LANE,
        _ if a == b => own(lane),
        _ => lane,
    };
    let mut new: smallvec::SmallVec<[i32; 32]> = mask.iter().map(tidy).collect();
    let (reads_a, reads_b) = (new.iter().any(|lane| (0..count).contains(lane)), new.iter().any(|&lane| lane >= count));
    let swap = reads_b && (!reads_a || (graph.is_constant(a) && !graph.is_constant(b)));
    if !swap && new[..] == *mask && (reads_b || graph.is_poison(b)) {
        return None;
    }
    if swap {
        new.iter_mut().filter(|lane| **lane != NO_LANE).for_each(|lane| *lane = (*lane + count) % (2 * count));
    }
    let (first, second) = if swap { (b, a) } else { (a, b) };
    let why = note!("The mask {} becomes {}, which starts from {}.", mask, &new[..], first);
    let tidied = if reads_a && reads_b { cx.shuffle(first, second, new) } else { cx.permute(first, new) };
    cx.replace(tidied, why)
}

fn intrinsic_to_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (control, ty) = (*node.operands.last()?, node.ty());
    let (Moves::Lookup(picker) | Moves::Choice(picker)) = node.op.meaning().own()?.moves else { return None };
    let steering = Steering::by_last(node, graph.lanes(control)?);
    let picks: Vec<Pick> = (0..ty.lanes()).map(|lane| picker(&steering, lane)).collect();
    let source = graph.ty(node.operands[0]);
    let (zero, count) = (cx.int(source, 0), source.lanes());
    let mut inputs = Vec::new();
    let mut index = |value: Value, lane: usize| {
        if !inputs.contains(&value) {
            inputs.push(value);
        }
        inputs.iter().position(|&input| input == value).map_or(NO_LANE, |input| (input * count + lane) as i32)
    };
    let place = |(lane, pick): (usize, &Pick)| match *pick {
        Pick::From(operand, at) => index(node.operands[operand], at),
        Pick::Zero => index(zero, lane),
        Pick::Nothing => NO_LANE,
    };
    let demand = demanded::of(graph, root.value());
    let picks = picks
        .iter()
        .enumerate()
        .map(|(lane, pick)| (lane, if demanded::contains(demand, lane) { pick } else { &Pick::Nothing }));
    let mask: Vec<i32> = picks.map(place).collect();
    let why = note!("With the control {}, {} is the shuffle {}.", control, root, &mask[..]);
    let shuffled = match inputs[..] {
        [only] => cx.permute(only, mask),
        [a, b] => cx.shuffle(a, b, mask),
        // Two shuffles are a step back, unless they can go on to merge with what made an operand.
        [a, b, c]
            if inputs.iter().any(|&input| graph.insert_of(input).is_some() || graph.shuffle(input).is_some())
                && source == ty =>
        {
            let count = count as i32;
            let first = cx.shuffle(a, b, mask.iter().map(|&lane| if lane < 2 * count { lane } else { NO_LANE }));
            cx.shuffle(first, c, (0..).zip(mask).map(|(at, lane)| if lane < 2 * count { at } else { lane - count }))
        }
        _ => return None,
    };
    cx.replace(shuffled, why)
}
