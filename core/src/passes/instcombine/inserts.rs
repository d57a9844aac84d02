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

/// An insert whose scalar a shuffle can find.
struct Link {
    base: Value,
    scalar: Value,
    lane: usize,
    place: Found,
}

/// The scalar of the insert that continues the chain after `root`.
fn next_scalar(graph: &Graph, root: NodeId) -> Option<Value> {
    graph.insert_of(graph.only_user(root.value())?.value()).map(|(_, scalar, _)| scalar)
}

fn chain_to_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    // The last insert of a run takes the whole run.
    if next_scalar(graph, root).is_some_and(|scalar| found(graph, scalar).is_some()) {
        return None;
    }
    let run = run_of_two_vectors(graph, root);
    // The longest run that fits two inputs. Only a few lengths are tried, which keeps a long chain linear.
    let lengths = (1..=run.len()).rev().filter(|&length| length == run.len() || length <= 16);
    for length in lengths {
        let Some(shuffle) = run_as_shuffle(cx, graph[root].ty(), &run[..length]) else { continue };
        return cx.replace(
            shuffle,
            note!("The shuffle {} does the work of the last {} of the inserts that build {}.", shuffle, length, root),
        );
    }
    None
}

/// The inserts up to `root`, last first, for as long as they take constants and the lanes of at most two vectors.
fn run_of_two_vectors(graph: &Graph, root: NodeId) -> Vec<Link> {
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
        run.push(Link { base, scalar, lane, place });
    }
    run
}

/// A shuffle that does the work of these inserts, if it is shorter than they and the extracts that die with them.
fn run_as_shuffle(cx: &mut Cx, ty: Type, run: &[Link]) -> Option<Value> {
    let graph = cx.graph;
    let base = run.last()?.base;
    let of_base = |lane: usize| graph.lanes(base).map_or(Found::Lane(base, lane), |lanes| Found::Constant(lanes[lane]));
    let mut lanes: Vec<Found> = (0..ty.lanes()).map(of_base).collect();
    for link in run.iter().rev() {
        lanes[link.lane] = link.place;
    }
    let dying = run.iter().filter(|link| matches!(link.place, Found::Lane(..)) && graph.one_use(link.scalar)).count();
    gather(cx, ty, &lanes, run.len() + dying)
}

/// A shuffle that gives these lanes, if it takes fewer than `budget` instructions.
fn gather(cx: &mut Cx, ty: Type, lanes: &[Found], budget: usize) -> Option<Value> {
    let mut vectors = SmallVec::<[Value; 2]>::new();
    let mut constants = 0;
    for lane in lanes {
        match *lane {
            Found::Lane(vector, _) if !vectors.contains(&vector) => vectors.push(vector),
            Found::Constant(lane) if lane != Lane::Poison => constants += 1,
            _ => {}
        }
    }
    if vectors.len() + usize::from(constants > 0) > 2 {
        return None;
    }
    // Both inputs must have one type, so the shorter is widened. Constants stay in their own lanes if there is room.
    let width = vectors.iter().map(|&vector| cx.ty(vector).lanes()).max()?.max(constants);
    let widened = vectors.iter().filter(|&&vector| cx.ty(vector).lanes() < width).count();
    if 1 + widened >= budget {
        return None;
    }
    let mut table = vec![Lane::Poison; width];
    let mut placed = 0;
    let mut mask = Vec::with_capacity(lanes.len());
    for (place, &lane) in lanes.iter().enumerate() {
        mask.push(match lane {
            Found::Lane(vector, lane) if vector == vectors[0] => lane as i32,
            Found::Lane(_, lane) => (width + lane) as i32,
            Found::Constant(Lane::Poison) => NO_LANE,
            Found::Constant(lane) => {
                let place = if width >= lanes.len() { place } else { placed };
                table[place] = lane;
                placed += 1;
                (width + place) as i32
            }
        });
    }
    let mut inputs = [cx.constant(ty.times(width), table); 2];
    for (input, &vector) in inputs.iter_mut().zip(&vectors) {
        let count = cx.ty(vector).lanes();
        let padded = (0..width).map(|lane| if lane < count { lane as i32 } else { NO_LANE });
        *input = if count < width { cx.permute(vector, padded) } else { vector };
    }
    Some(cx.shuffle(inputs[0], inputs[1], mask))
}

fn constant_first(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (_, scalar, lane) = graph.insert_of(root.value())?;
    let bits = graph.lanes(scalar)?[0];
    let earlier: Vec<_> = chain(graph, root).skip(1).take(16).collect();
    let mut lanes = graph.lanes(earlier.last()?.0)?.to_vec();
    lanes[lane] = bits;
    let start = cx.constant(graph[root].ty(), lanes);
    let mut new = start;
    for &(_, other_scalar, other_lane) in earlier.iter().rev() {
        if other_lane != lane {
            new = cx.insert(new, other_scalar, other_lane);
        }
    }
    cx.replace(new, note!("The inserts start from {}, which has {} in lane {} already.", start, scalar, lane))
}

fn chain_to_splat(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (_, scalar, _) = graph.insert_of(root.value())?;
    if graph.is_constant(scalar) || next_scalar(graph, root).is_some() {
        return None;
    }
    let run: Vec<_> = chain(graph, root).take_while(|&(_, inserted, _)| inserted == scalar).collect();
    let [_, .., (base, _, _)] = run[..] else { return None };
    let mut mask = vec![NO_LANE; ty.lanes()];
    for &(_, _, lane) in &run {
        mask[lane] = 0;
    }
    let is_poison = |lane: usize| graph.lanes(base).is_some_and(|lanes| lanes[lane] == Lane::Poison);
    if (0..ty.lanes()).any(|lane| mask[lane] == NO_LANE && !is_poison(lane)) {
        return None;
    }
    let nothing = cx.poison(ty);
    let first = cx.insert(nothing, scalar, 0);
    let splat = cx.permute(first, mask);
    cx.replace(splat, note!("{} goes into {} lanes, and nothing else into any.", scalar, run.len()))
}

fn into_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (vector, scalar, lane) = graph.insert_of(root.value())?;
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
    let graph = cx.graph;
    let (a, b, mask) = graph.shuffle(root.value())?;
    if mask.len() != graph.ty(a).lanes() {
        return None;
    }
    let inputs = [a, b];
    for side in 0..2 {
        let Some((scalar, lane)) = only_insert(graph, inputs, side, mask) else { continue };
        let other = inputs[1 - side];
        let new = cx.insert(other, scalar, lane);
        return cx.replace(new, note!("{} only puts {} into lane {} of {}.", root, scalar, lane, other));
    }
    None
}

/// The scalar that was inserted into the input on this side, and the lane to which the mask takes it, if all other
/// lanes are those of the other input, in place.
fn only_insert(graph: &Graph, inputs: [Value; 2], side: usize, mask: &[i32]) -> Option<(Value, usize)> {
    let (base, scalar, inserted) = graph.insert_of(inputs[side])?;
    if !graph.one_use(inputs[side]) {
        return None;
    }
    let other = inputs[1 - side];
    let index_of = |side: usize, lane: usize| (side * mask.len() + lane) as i32;
    // A lane of the insert's own vector will do if the other input was made from that vector too.
    let is_shared = |lane: usize| {
        let kept = other == base || graph.insert_of(other).is_some_and(|(vector, _, at)| vector == base && at != lane);
        kept && lane != inserted
    };
    let stays = |lane: usize| {
        let index = mask[lane];
        index == NO_LANE || index == index_of(1 - side, lane) || (index == index_of(side, lane) && is_shared(lane))
    };
    let mut moved = (0..mask.len()).filter(|&lane| !stays(lane));
    let lane = moved.next()?;
    if mask[lane] != index_of(side, inserted) || moved.next().is_some() {
        return None;
    }
    Some((scalar, lane))
}
