//! Building vectors, and the wider operations that hide among shuffles and extensions.

use super::{COMBINE, EARLY};
use crate::analysis::demanded;
use crate::analysis::lanes::{self, Source};
use crate::isa::patterns::holder;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dag.splat",
        title: "Recognise a splat",
        why: "Every defined lane turns out to be the same scalar. A splat is one instruction, or one shuffle, and can \
              take in a load.",
        llvm: "BuildVectorSDNode::getSplatValue",
        phases: EARLY,
        roots: &[Opcode::Shuffle, Opcode::Insert, Opcode::Build],
        example: "%one = insertelement <4 x i32> poison, i32 %x, i64 0\n\
                  %r = shufflevector <4 x i32> %one, <4 x i32> poison, <4 x i32> zeroinitializer",
        apply: recognise_splat,
        ..COMBINE
    },
    Rule {
        id: "dag.insert-extract",
        title: "See a shuffle in an insert of an extract",
        why: "Moving a lane out to a scalar and back in only moves it between vectors. As a shuffle, it stays in \
              vector registers and can merge with its neighbours.",
        llvm: "DAGCombiner::combineInsertEltToShuffle",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Insert],
        example: "%x = extractelement <2 x i64> %v, i64 1\n%d = bitcast i64 %x to double\n\
                  %r = insertelement <4 x double> %w, double %d, i64 2",
        apply: insert_to_shuffle,
        ..COMBINE
    },
    Rule {
        id: "dag.shuffle-insert",
        title: "See an insert in a shuffle",
        why: "The shuffle takes a single lane, which is a scalar that was only put in a vector for it. Inserting the \
              scalar directly skips that vector.",
        llvm: "DAGCombiner's replaceShuffleOfInsert",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Shuffle],
        example: "%half = load <2 x i32>, ptr %p\n%wide = shufflevector <2 x i32> %half, <2 x i32> poison, \
                  <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>\n\
                  %r = shufflevector <4 x i32> %v, <4 x i32> %wide, <4 x i32> <i32 0, i32 1, i32 4, i32 5>",
        target: Target::Neon,
        apply: shuffle_to_insert,
        ..COMBINE
    },
    Rule {
        id: "dag.build",
        title: "Gather a chain of inserts",
        why: "The inserts set every lane that matters, so their order does not. Without an insert instruction, the \
              scalars are then joined in pairs, which takes fewer shuffles.",
        llvm: "DAGCombiner::visitINSERT_VECTOR_ELT",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Insert],
        example: "%one = insertelement <4 x i32> poison, i32 %x, i64 0\n%two = insertelement <4 x i32> %one, i32 %y, i64 1\n\
                  %r = insertelement <4 x i32> %two, i32 %z, i64 2",
        target: Target::Sse2,
        apply: gather_inserts,
        ..COMBINE
    },
    Rule {
        id: "dag.shuffle-constant",
        title: "Move a constant's lanes in advance",
        why: "A constant can be rearranged at compile time, so that each of its lanes is already where the shuffle \
              wants it. What is left is closer to a blend.",
        llvm: "X86's combineX86ShufflesConstants",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Shuffle],
        example: "%r = shufflevector <4 x i32> %v, <4 x i32> <i32 5, i32 6, i32 7, i32 8>, <4 x i32> <i32 0, i32 7, i32 2, i32 4>",
        apply: arrange_constant,
        ..COMBINE
    },
    Rule {
        id: "dag.pairwise",
        title: "Recognise an operation on neighbouring lanes",
        why: "One operand holds the even lanes of two vectors and the other their odd lanes. The target combines \
              neighbours in one instruction, with no shuffles.",
        llvm: "AArch64's performAddUADDVCombine, X86's isHorizontalBinOp",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Binary],
        example: "%even = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 0, i32 2, i32 4, i32 6>\n\
                  %odd = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 1, i32 3, i32 5, i32 7>\n\
                  %r = add <4 x i32> %even, %odd",
        target: Target::Neon,
        apply: recognise_pairwise,
        ..COMBINE
    },
];

/// The scalar that a lane holds, or `Ok(None)` if the lane is undefined.
fn scalar_in(graph: &Graph, vector: Value, lane: usize) -> Result<Option<Value>, ()> {
    let width = graph.ty(vector).bits();
    for source in lanes::history(graph, vector, lane as u32 * width, width).take(40) {
        match source {
            Source::Bits(value, 0) if !graph.ty(value).is_vector() => return Ok(Some(value)),
            Source::Constant(Lane::Poison | Lane::Undef) => return Ok(None),
            _ => {}
        }
    }
    Err(())
}

/// Another insert will take this one's result further.
pub(super) fn is_inside_chain(graph: &Graph, id: NodeId) -> bool {
    graph[id].op == Op::Insert
        && graph.only_user(id.value()).is_some_and(|user| graph.insert_of(user.value()).is_some())
}

fn recognise_splat(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    if is_inside_chain(graph, root) {
        return None;
    }
    let (mut scalar, mut count) = (None, 0usize);
    for lane in 0..ty.lanes() {
        if let Some(found) = scalar_in(graph, root.value(), lane).ok()? {
            if *scalar.get_or_insert(found) != found {
                return None;
            }
            count += 1;
        }
    }
    let wanted = if cx.setting.phase == Phase::Combine1 { ty.lane() } else { holder(ty) };
    let scalar = scalar.filter(|&scalar| count > 1 && graph.ty(scalar) == wanted && graph.extract(scalar).is_none())?;
    let splat = cx.make(Op::Splat, ty, &[scalar]);
    cx.replace(splat, note!("Every defined lane of {} is {}.", root, scalar))
}

fn insert_to_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (vector, scalar, lane) = graph.insert_of(root.value())?;
    let scalar = graph.cast(scalar, Cast::Trunc).unwrap_or(scalar);
    let why = note!("{} is a lane of a vector already.", scalar);
    let count = ty.lanes() as i32;
    let with_lane = |from: i32| (0..count).map(move |at| if at == lane as i32 { count + from } else { at });
    if let Some(extended) = extended_in_place(cx, scalar, ty, lane) {
        let shuffled = cx.shuffle(vector, extended, with_lane(lane as i32));
        return cx.replace(shuffled, why);
    }
    let from_vector = |source: Source| match source {
        Source::Bits(value, start) if graph.ty(value).is_vector() && start.is_multiple_of(ty.bits()) => {
            Some((value, start / ty.bits()))
        }
        _ => None,
    };
    let (source, from) = match lanes::history(graph, scalar, 0, ty.bits()).take(3).find_map(from_vector) {
        Some((_, from)) if from as usize >= ty.lanes() => return None,
        Some((source, from)) => (cx.view(source, ty), from),
        None if graph.is_number(scalar, 0) && !graph.is_constant(vector) => (cx.int(ty, 0), lane as u32),
        // A blend reaches either half, where an insert takes the half out and puts it back.
        None if let Some(bits) = graph.number(scalar).filter(|_| cx.target().vectors().has_halves(ty)) => {
            (cx.bits(ty, bits), lane as u32)
        }
        None => (float_in_register(cx, scalar, ty)?, 0),
    };
    let shuffled = cx.shuffle(vector, source, with_lane(from as i32));
    cx.replace(shuffled, why)
}

/// For the bits of a float, the vector of type `ty` in whose low end the float already is.
fn float_in_register(cx: &mut Cx, bits: Value, ty: Type) -> Option<Value> {
    let graph = cx.graph;
    let float = graph.bitcast(bits).filter(|&float| graph.ty(float).is_float() && !graph.ty(float).is_vector())?;
    if graph.plain_load(float).is_some() || !cx.target().decisions().floats_are_lanes {
        return None;
    }
    let register = cx.in_first_lane(float, cx.target().vectors().shortest(graph.ty(float)));
    Some(cx.recut(register, ty))
}

/// For a narrower lane that is extended with zeros, a shuffle of type `ty` that has it in lane `lane`.
fn extended_in_place(cx: &mut Cx, scalar: Value, ty: Type, lane: usize) -> Option<Value> {
    let graph = cx.graph;
    let (source, from) = graph.extract(graph.cast(scalar, Cast::ZExt).unwrap_or(scalar))?;
    let narrow = graph.ty(source);
    if narrow.bits() >= ty.bits() || narrow.size() != ty.size() || !graph.one_use(scalar) {
        return None;
    }
    let (ratio, zero) = (narrow.lanes() / ty.lanes(), cx.int(narrow, 0));
    let piece = |at: usize| match (at / ratio == lane, at % ratio) {
        (true, 0) => from as i32,
        (true, _) => narrow.lanes() as i32,
        _ => NO_LANE,
    };
    let pieces = cx.shuffle(source, zero, (0..narrow.lanes()).map(piece));
    Some(cx.bitcast(pieces, ty))
}

fn shuffle_to_insert(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (a, b, mask) = graph.shuffle(root.value())?;
    for (side, holder, other) in [(1, b, a), (0, a, b)] {
        let inner = graph.through_bitcasts(holder);
        let Some((rest, scalar, from)) =
            graph.insert_of(inner).filter(|_| graph.one_use(holder) && graph.one_use(inner))
        else {
            continue;
        };
        let (wide, count) = (graph.ty(inner), ty.lanes());
        let (ratio, is_load) = (count / wide.lanes(), graph.plain_load(scalar).is_some() && graph.one_use(scalar));
        let inserts =
            cx.table().rows(&Op::Insert, wide).any(|row| row.slots.len() == 3 || (is_load && wide.bits() == 64));
        let Some(to) =
            mask.iter().position(|&lane| lane as usize / count == side).and_then(|lane| lane.checked_div(ratio))
        else {
            continue;
        };
        let expected = |lane: usize| {
            if lane / ratio == to { side * count + from * ratio + lane % ratio } else { (1 - side) * count + lane }
        };
        let fits = (0..count).all(|lane| mask[lane] == NO_LANE || mask[lane] as usize == expected(lane));
        if fits && inserts && graph.is_undefined(rest) && !graph.is_number(other, 0) && (wide.is_int() || is_load) {
            let vector = cx.bitcast(other, wide);
            let inserted = cx.insert(vector, scalar, to);
            let inserted = cx.bitcast(inserted, ty);
            return cx.replace(inserted, note!("All that {} does is put {} into lane {}.", root, scalar, to));
        }
    }
    None
}

fn gather_inserts(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (mut scalars, mut rest) = (vec![None; ty.lanes()], root.value());
    for _ in 0..ty.lanes() {
        let Some((below, scalar, lane)) = graph.insert_of(rest).filter(|_| rest == root.value() || graph.one_use(rest))
        else {
            break;
        };
        scalars[lane].get_or_insert(scalar);
        rest = below;
    }
    let count = scalars.iter().flatten().count();
    if is_inside_chain(graph, root) || count < 2 || !graph.is_constant(rest) || cx.table().covers(graph, root) {
        return None;
    }
    let (constants, kind) = (graph.lanes(rest)?, holder(ty));
    let lane = |(scalar, &constant): (&Option<Value>, &Lane)| match *scalar {
        Some(scalar) => cx.resize(Cast::AnyExt, scalar, kind.bits()),
        None => cx.constant(kind, [constant]),
    };
    let operands: Values = scalars.iter().zip(constants).map(lane).collect();
    let built = cx.make(Op::Build, ty, &operands);
    cx.replace(built, note!("{} is made of {} scalars.", root, count))
}

fn arrange_constant(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (a, b, mask) = graph.shuffle(root.value())?;
    let (lanes, count) = (graph.lanes(b).filter(|_| graph.number(b).is_none())?, ty.lanes() as i32);
    let in_place = |(at, &lane): (i32, &i32)| lane == NO_LANE || lane == at || lane >= count;
    if !(0..).zip(mask).all(in_place) || !(0..).zip(mask).any(|(at, &lane)| lane >= count && lane != count + at) {
        return None;
    }
    let arranged = cx.constant(
        ty,
        mask.iter().map(|&lane| if lane >= count { lanes[(lane - count) as usize] } else { Lane::Poison }),
    );
    let blend =
        cx.shuffle(a, arranged, (0..).zip(mask).map(|(at, &lane)| if lane >= count { count + at } else { lane }));
    cx.replace(blend, note!("{} becomes {}, whose lanes stay in place.", b, arranged))
}

/// The lane that a lane of a value is, behind any shuffle.
fn behind_shuffle(graph: &Graph, value: Value, lane: usize) -> Option<(Value, usize)> {
    let Some((a, b, mask)) = graph.shuffle(value) else { return Some((value, lane)) };
    let from = usize::try_from(mask[lane]).ok()?;
    Some((if from < mask.len() { a } else { b }, from % mask.len()))
}

fn recognise_pairwise(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (op, x, y) = graph.any_binary(root.value())?;
    let saved = [x, y].iter().filter(|&&value| graph.shuffle(value).is_some() && graph.one_use(value)).count();
    if saved == 0 || !cx.table().has(Op::Simd(Simd::Pairwise(op)), ty, ty) {
        return None;
    }
    let (read, mut sources) = (demanded::of(graph, root.value()), Values::new());
    let mut pairs = vec![None; ty.lanes()];
    for lane in (0..ty.lanes()).filter(|&lane| demanded::contains(read, lane)) {
        let (Some(first), Some(second)) = (behind_shuffle(graph, x, lane), behind_shuffle(graph, y, lane)) else {
            continue;
        };
        if first.0 != second.0 || first.1 ^ second.1 != 1 || (first.1 > second.1 && !op.commutes()) {
            return None;
        }
        if !sources.contains(&first.0) {
            sources.push(first.0);
        }
        pairs[lane] = Some((first.0, first.1 & !1));
    }
    let (a, b) = (*sources.first()?, *sources.last()?);
    // The order of the operands is chosen that leaves the most results where they are wanted.
    let arranged = |operands: [Value; 2]| {
        let holds = |place: usize, pair| {
            let (operand, even) = counted_together(ty, 2 * place);
            (operands[operand], even) == pair
        };
        let from = |(lane, pair): (usize, &Option<_>)| {
            pair.and_then(|pair| [lane].into_iter().chain(0..ty.lanes()).find(|&place| holds(place, pair)))
        };
        let mask: Vec<Option<usize>> = pairs.iter().enumerate().map(from).collect();
        let moved = mask.iter().enumerate().filter(|&(lane, from)| from.is_some_and(|from| from != lane)).count();
        (moved, operands, mask)
    };
    let (moved, operands, mask) = [[a, b], [b, a]].map(arranged).into_iter().min_by_key(|each| each.0)?;
    let least_saved = if cx.target().decisions().pairs_are_cheap && moved == 0 { 1 } else { 2 };
    if sources.len() > 2 || saved < least_saved {
        return None;
    }
    let combined = cx.simd(Simd::Pairwise(op), ty, &operands);
    let value = cx.permute(combined, mask.into_iter().map(|from| from.map_or(NO_LANE, |from| from as i32)));
    let value = if moved == 0 { combined } else { value };
    cx.replace(value, note!("{} and {} are the even and the odd lanes of the same vectors.", x, y))
}
