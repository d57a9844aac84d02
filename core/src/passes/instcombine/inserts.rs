//! Inserts that are shuffles, and shuffles that are inserts.

use crate::rewrite::prelude::*;
use smallvec::SmallVec;

pub static RULES: &[Rule] = &[
    Rule {
        id: "insert.chain-to-shuffle",
        title: "Turn extracts and inserts into a shuffle",
        why: "Each inserted lane is a constant, or comes out of one of two vectors. \
              One shuffle moves them all, and they never leave the vector registers.",
        llvm: "collectShuffleElements",
        roots: &[Opcode::Insert],
        example: "%a = extractelement <4 x i32> %x, i64 3\n%b = extractelement <4 x i32> %x, i64 0\n\
                  %one = insertelement <4 x i32> %y, i32 %a, i64 0\n%two = insertelement <4 x i32> %one, i32 %b, i64 2",
        apply: chain_to_shuffle,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "insert.constant-first",
        title: "Put a constant lane into the starting constant",
        why: "Inserts into different lanes can go in any order. Done first, this one folds into the constant vector.",
        llvm: "hoistInsEltConst",
        roots: &[Opcode::Insert],
        example: "%one = insertelement <2 x i64> poison, i64 %x, i64 0\n%two = insertelement <2 x i64> %one, i64 7, i64 1",
        apply: constant_first,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "insert.chain-to-splat",
        title: "Turn repeated inserts into a splat",
        why: "The same scalar goes into every lane that is defined. One insert and one shuffle do that.",
        llvm: "foldInsSequenceIntoSplat",
        roots: &[Opcode::Insert],
        example: "%a = insertelement <3 x i32> poison, i32 %x, i64 0\n%b = insertelement <3 x i32> %a, i32 %x, i64 1\n\
                  %c = insertelement <3 x i32> %b, i32 %x, i64 2",
        apply: chain_to_splat,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "insert.into-shuffle",
        title: "Let a shuffle do the insert",
        why: "The inserted scalar is a lane of one of the shuffle's inputs. A change of the mask puts it in place.",
        llvm: "foldInsEltIntoSplat",
        roots: &[Opcode::Insert],
        example: "%one = insertelement <4 x i32> poison, i32 %x, i64 0\n\
                  %some = shufflevector <4 x i32> %one, <4 x i32> %y, <4 x i32> <i32 0, i32 0, i32 4, i32 5>\n\
                  %more = insertelement <4 x i32> %some, i32 %x, i64 3",
        apply: into_shuffle,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "insert.from-shuffle",
        title: "Insert the scalar where it ends up",
        why: "The shuffle takes nothing from one input but a scalar that was just inserted there, and leaves the other \
              in place. Inserting the scalar into that other input is enough.",
        llvm: "foldShuffleWithInsert",
        roots: &[Opcode::Shuffle],
        example: "%one = insertelement <4 x i32> poison, i32 %x, i64 0\n\
                  %mix = shufflevector <4 x i32> %one, <4 x i32> %y, <4 x i32> <i32 4, i32 0, i32 6, i32 7>",
        apply: from_shuffle,
        ..Rule::OPTIONAL
    },
];

/// Where a shuffle can find a lane.
#[derive(Clone, Copy)]
enum Found {
    Lane(Value, usize),
    Constant(Lane),
}

fn found(graph: &Graph, scalar: Value) -> Option<Found> {
    let constant = graph.lanes(scalar).map(|lanes| Found::Constant(lanes[0]));
    constant.or_else(|| graph.extract(scalar).map(|(vector, lane)| Found::Lane(vector, lane)))
}

/// The inserts that only lead up to `root`, last first: each one's vector, scalar and lane.
fn chain(graph: &Graph, root: NodeId) -> impl Iterator<Item = (Value, Value, usize)> {
    let next = |&(vector, ..): &(Value, Value, usize)| graph.insert_of(vector).filter(|_| graph.one_use(vector));
    std::iter::successors(graph.insert_of(root.value()), next).take(graph[root].ty().lanes())
}

/// The scalar of the insert that continues the chain after `root`.
fn next_scalar(graph: &Graph, root: NodeId) -> Option<Value> {
    graph.insert_of(graph.only_user(root.value())?.value()).map(|(_, scalar, _)| scalar)
}

fn chain_to_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    // The last insert of a run takes the whole run.
    next_scalar(graph, root).and_then(|scalar| found(graph, scalar)).is_none().then_some(())?;
    let mut run = Vec::new();
    let mut vectors = SmallVec::<[Value; 3]>::new();
    for (base, scalar, lane) in chain(graph, root) {
        let Some(place) = found(graph, scalar) else { break };
        if let Found::Lane(vector, _) = place
            && !vectors.contains(&vector)
        {
            vectors.push(vector);
        }
        if vectors.len() > 2 {
            break;
        }
        run.push((base, scalar, lane, place));
    }
    // The longest run that fits two inputs. Only a few lengths are tried, which keeps a long chain linear.
    let lengths = (1..=run.len()).rev();
    let (length, shuffle) =
        lengths.clone().take(1).chain(lengths.skip(1).skip_while(|&length| length > 16)).find_map(|length| {
            let (run, base) = (&run[..length], run[length - 1].0);
            let rest =
                |lane: usize| graph.lanes(base).map_or(Found::Lane(base, lane), |lanes| Found::Constant(lanes[lane]));
            let mut lanes: Vec<Found> = (0..ty.lanes()).map(rest).collect();
            run.iter().rev().for_each(|&(_, _, lane, place)| lanes[lane] = place);
            let dying = run.iter().filter(|each| matches!(each.3, Found::Lane(..)) && graph.one_use(each.1)).count();
            Some((length, gather(cx, ty, &lanes, length + dying)?))
        })?;
    cx.replace(
        shuffle,
        note!("The shuffle {} does the work of the last {} of the inserts that build {}.", shuffle, length, root),
    )
}

/// A shuffle that gives these lanes, if it takes fewer than `budget` instructions.
fn gather(cx: &mut Cx, ty: Type, lanes: &[Found], budget: usize) -> Option<Value> {
    let (mut vectors, mut constants) = (SmallVec::<[Value; 2]>::new(), Vec::new());
    for lane in lanes {
        match *lane {
            Found::Lane(vector, _) if !vectors.contains(&vector) => vectors.push(vector),
            Found::Constant(lane) if lane != Lane::Poison => constants.push(lane),
            _ => {}
        }
    }
    (vectors.len() + usize::from(!constants.is_empty()) <= 2).then_some(())?;
    // Both inputs must have one type, so the shorter is widened. Constants stay in their own lanes if there is room.
    let width = vectors.iter().map(|&vector| cx.ty(vector).lanes()).max()?.max(constants.len());
    let widened = vectors.iter().filter(|&&vector| cx.ty(vector).lanes() < width).count();
    (1 + widened < budget).then_some(())?;
    let (mut table, mut next) = (vec![Lane::Poison; width], 0..);
    let mut index = |(place, lane): (usize, &Found)| match *lane {
        Found::Lane(vector, lane) => (lane + if vector == vectors[0] { 0 } else { width }) as i32,
        Found::Constant(Lane::Poison) => NO_LANE,
        Found::Constant(lane) => {
            let place = if width >= lanes.len() { place } else { next.next().unwrap_or_default() };
            table[place] = lane;
            (width + place) as i32
        }
    };
    let mask: Vec<i32> = lanes.iter().enumerate().map(&mut index).collect();
    let mut inputs = [cx.constant(ty.times(width), table); 2];
    for (input, &vector) in inputs.iter_mut().zip(&vectors) {
        let count = cx.ty(vector).lanes();
        let padded = (0..width).map(|lane| if lane < count { lane as i32 } else { NO_LANE });
        *input = if count < width { cx.permute(vector, padded) } else { vector };
    }
    Some(cx.shuffle(inputs[0], inputs[1], mask))
}

fn constant_first(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, (_, scalar, lane)) = (cx.graph, cx.graph.insert_of(root.value())?);
    let bits = graph.lanes(scalar)?[0];
    let earlier: Vec<_> = chain(graph, root).skip(1).take(16).collect();
    let mut lanes = graph.lanes(earlier.last()?.0)?.to_vec();
    lanes[lane] = bits;
    let start = cx.constant(graph[root].ty(), lanes);
    let new = earlier
        .iter()
        .rev()
        .filter(|each| each.2 != lane)
        .fold(start, |vector, each| cx.insert(vector, each.1, each.2));
    cx.replace(new, note!("The inserts start from {}, which has {} in lane {} already.", start, scalar, lane))
}

fn chain_to_splat(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (_, scalar, _) = graph
        .insert_of(root.value())
        .filter(|found| !graph.is_constant(found.1) && next_scalar(graph, root).is_none())?;
    let run: Vec<_> = chain(graph, root).take_while(|each| each.1 == scalar).collect();
    let base = run.last().filter(|_| run.len() > 1)?.0;
    let mut mask = vec![NO_LANE; ty.lanes()];
    run.iter().for_each(|each| mask[each.2] = 0);
    let is_poison = |lane: usize| graph.lanes(base).is_some_and(|lanes| lanes[lane] == Lane::Poison);
    (0..ty.lanes()).all(|lane| mask[lane] == 0 || is_poison(lane)).then_some(())?;
    let nothing = cx.poison(ty);
    let first = cx.insert(nothing, scalar, 0);
    let splat = cx.permute(first, mask);
    cx.replace(splat, note!("{} goes into {} lanes, and nothing else into any.", scalar, run.len()))
}

fn into_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, (vector, scalar, lane)) = (cx.graph, cx.graph.insert_of(root.value())?);
    let (a, b, mask) = graph.shuffle(vector).filter(|_| graph.one_use(vector))?;
    let place_in = |input: Value| {
        let inserted = graph.insert_of(input).filter(|found| found.1 == scalar).map(|found| found.2);
        inserted.or(graph.extract(scalar).filter(|found| found.0 == input).map(|found| found.1))
    };
    let index = place_in(a).or_else(|| Some(place_in(b)? + graph.ty(a).lanes()))?;
    let mut mask = mask.to_vec();
    mask[lane] = index as i32;
    let new = cx.shuffle(a, b, mask);
    cx.replace(new, note!("{} is lane {} of the inputs of {}.", scalar, index, vector))
}

fn from_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, (a, b, mask)) = (cx.graph, cx.graph.shuffle(root.value())?);
    let count = graph.ty(a).lanes() as i32;
    (mask.len() == count as usize).then_some(())?;
    let (other, scalar, lane) =
        [(a, 0, b, count), (b, count, a, 0)].into_iter().find_map(|(input, start, other, other_start)| {
            let (base, scalar, inserted) = graph.insert_of(input).filter(|_| graph.one_use(input))?;
            // A lane of the insert's own vector will do if the other input was made from that vector too.
            let shared = |lane: i32| {
                let kept = other == base
                    || graph.insert_of(other).is_some_and(|found| found.0 == base && found.2 != lane as usize);
                kept && lane != inserted as i32
            };
            let stays = |&(lane, &index): &(i32, &i32)| {
                index == NO_LANE || index == other_start + lane || index == start + lane && shared(lane)
            };
            let mut moved = (0..).zip(mask).filter(|each| !stays(each));
            let (lane, _) = moved.next().filter(|each| *each.1 == start + inserted as i32 && moved.next().is_none())?;
            Some((other, scalar, lane as usize))
        })?;
    let new = cx.insert(other, scalar, lane);
    cx.replace(new, note!("{} only puts {} into lane {} of {}.", root, scalar, lane, other))
}
