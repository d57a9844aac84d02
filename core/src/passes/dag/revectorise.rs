//! Vectors that are put together from scalars, all of which are computed in the same way.

use super::COMBINE;
use super::vectors::is_inside_chain;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[Rule {
    id: "dag.revectorise",
    title: "Compute inserted scalars as a vector",
    why: "The scalars are all made in the same way, from lanes of the same vectors or from neighbours in memory. Doing \
          that once on whole vectors gives the same lanes, with no extracts and inserts.",
    llvm: "X86's LowerBUILD_VECTOR, EltsFromConsecutiveLoads, LowerBUILD_VECTORAsVariablePermute",
    phases: &[Phase::Combine1],
    roots: &[Opcode::Insert],
    example: "%a = extractelement <2 x double> %x, i64 0\n%b = extractelement <2 x double> %x, i64 1\n\
              %c = extractelement <2 x double> %y, i64 0\n%d = extractelement <2 x double> %y, i64 1\n\
              %low = fadd double %a, %b\n%high = fadd double %c, %d\n\
              %one = insertelement <2 x double> poison, double %low, i64 0\n\
              %r = insertelement <2 x double> %one, double %high, i64 1",
    apply: revectorise,
    ..COMBINE
}];

/// How many operations deep the scalars are followed.
const DEPTH: u32 = 4;
/// No longer vector is looked at.
const MOST_LANES: usize = 64;

/// A scalar for each lane that matters.
type Scalars = Vec<Option<Value>>;

fn revectorise(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    if is_inside_chain(graph, root) || ty.lanes() > MOST_LANES || !matches!(ty.bits(), 8 | 16 | 32 | 64) {
        return None;
    }
    let (mut scalars, mut rest) = (vec![None; ty.lanes()], root.value());
    for _ in 0..ty.lanes() {
        let is_own = rest == root.value() || graph.one_use(rest);
        let Some((below, scalar, lane)) = graph.insert_of(rest).filter(|_| is_own) else { break };
        scalars[lane].get_or_insert(scalar);
        rest = below;
    }
    let computed: Scalars = scalars.iter().map(|scalar| scalar.filter(|&scalar| !graph.is_constant(scalar))).collect();
    let mut values = computed.iter().flatten();
    let first = *values.next()?;
    // A splat and a shuffle have rules of their own.
    if values.clone().all(|&value| value == first) || graph.extract(first).is_some() {
        return None;
    }
    let vector = vectorised(cx, &computed, DEPTH)?;
    cx.at(root);
    for (lane, scalar) in scalars.iter().enumerate() {
        if let (Some(constant), None) = (*scalar, computed[lane]) {
            rest = cx.insert(rest, constant, lane);
        }
    }
    let from = |lane: usize| (lane + ty.lanes() * usize::from(computed[lane].is_none())) as i32;
    let value = cx.shuffle(vector, rest, (0..ty.lanes()).map(from));
    cx.replace(value, note!("{} lanes of {} are computed as {} is.", values.count() + 1, root, first))
}

/// A vector that has these scalars, if none has to be inserted.
fn vectorised(cx: &mut Cx, scalars: &[Option<Value>], depth: u32) -> Option<Value> {
    let graph = cx.graph;
    let mut values = scalars.iter().flatten().copied();
    let first = values.clone().next()?;
    let (node, ty) = (&graph[first.node], graph.ty(first).times(scalars.len()));
    if !matches!(ty.bits(), 8 | 16 | 32 | 64) || values.clone().any(|value| graph.ty(value) != ty.lane()) {
        return None;
    }
    if values.clone().all(|value| graph.is_constant(value)) {
        let lane =
            |scalar: &Option<Value>| scalar.and_then(|value| graph.lanes(value)).map_or(Lane::Poison, |lanes| lanes[0]);
        return Some(cx.constant(ty, scalars.iter().map(lane)));
    }
    if values.clone().all(|value| value == first) {
        return Some(cx.make(Op::Splat, ty, &[first]));
    }
    if graph.extract(first).is_some() {
        return from_lanes(cx, scalars);
    }
    let is_own = |value: Value| graph.one_use(value) && graph[value.node].block == cx.block();
    if !values.all(is_own) {
        return None;
    }
    let depth = depth.checked_sub(1)?;
    match node.op {
        Op::Load(_) => from_memory(cx, scalars, ty),
        Op::Extract => looked_up(cx, scalars, depth),
        Op::Binary(FAdd | FSub) => sums_and_differences(cx, scalars, depth),
        Op::Binary(op) if op.can_trap() || op == FRem => None,
        Op::Binary(_) | Op::Unary(_) | Op::Cast(_) if is_worth_it(cx, node, ty) => {
            let operands = (0..node.operands.len()).map(|operand| {
                let scalars = operands_of(graph, scalars, operand, |op| *op == node.op)?;
                vectorised(cx, &scalars, depth)
            });
            let operands: Values = operands.collect::<Option<_>>()?;
            Some(cx.make(node.op.clone(), ty, &operands))
        }
        _ => None,
    }
}

/// The vector operation would not be taken apart again.
fn is_worth_it(cx: &Cx, node: &Node, ty: Type) -> bool {
    let register = cx.target().vectors().register(ty);
    match node.op {
        Op::Cast(Cast::ZExt | Cast::SExt | Cast::Trunc | Cast::FpExt | Cast::FpTrunc) => true,
        Op::Cast(_) => cx.graph.ty(node.operands[0]).bits() == 32 && ty.bits() == 32,
        _ => cx.table().rows(&node.op, register).next().is_some(),
    }
}

/// One operand of each scalar, if all their operations pass `is_alike`. Of two lanes that may trade places, the lower
/// one counts as the first.
fn operands_of(
    graph: &Graph,
    scalars: &[Option<Value>],
    operand: usize,
    is_alike: impl Fn(&Op) -> bool,
) -> Option<Scalars> {
    let of = |scalar: Value| {
        let node = Some(&graph[scalar.node]).filter(|node| is_alike(&node.op))?;
        let place =
            |operand: usize| graph.extract(node.operands[operand]).map(|(vector, lane)| (lane, vector.node.index()));
        let is_reversed = node.op.commutes() && place(1).is_some() && place(0) > place(1);
        Some(node.operands[operand ^ usize::from(is_reversed)])
    };
    scalars.iter().map(|scalar| scalar.map_or(Some(None), |scalar| of(scalar).map(Some))).collect()
}

/// A shuffle of at most two vectors.
fn from_lanes(cx: &mut Cx, scalars: &[Option<Value>]) -> Option<Value> {
    let graph = cx.graph;
    let (mut sources, mut mask) = (Values::new(), Vec::new());
    for scalar in scalars {
        let Some(scalar) = *scalar else {
            mask.push(NO_LANE);
            continue;
        };
        let (vector, lane) = graph.extract(scalar)?;
        if !sources.contains(&vector) {
            sources.push(vector);
        }
        let side = sources.iter().position(|&source| source == vector)?;
        mask.push((side * graph.ty(vector).lanes() + lane) as i32);
    }
    match sources[..] {
        [only] => Some(cx.permute(only, mask)),
        [a, b] if graph.ty(a) == graph.ty(b) => Some(cx.shuffle(a, b, mask)),
        _ => None,
    }
}

/// Both operations on all lanes, and a blend of the two if both are needed.
fn sums_and_differences(cx: &mut Cx, scalars: &[Option<Value>], depth: u32) -> Option<Value> {
    let graph = cx.graph;
    let subtracts = |scalar: &Option<Value>| scalar.is_some_and(|scalar| graph.binary(scalar, FSub).is_some());
    let is_alike = |op: &Op| matches!(op, Op::Binary(FAdd | FSub));
    let mut operands = [operands_of(graph, scalars, 0, is_alike)?, operands_of(graph, scalars, 1, is_alike)?];
    // A sum takes its operands in the order that a difference dictates.
    let source = |scalar: Option<Value>| Some(graph.extract(scalar?)?.0);
    let first = scalars.iter().position(subtracts).and_then(|lane| source(operands[0][lane]));
    for lane in (0..scalars.len()).filter(|&lane| !subtracts(&scalars[lane])) {
        if source(operands[0][lane]) != first && source(operands[1][lane]) == first {
            (operands[0][lane], operands[1][lane]) = (operands[1][lane], operands[0][lane]);
        }
    }
    let (a, b) = (vectorised(cx, &operands[0], depth)?, vectorised(cx, &operands[1], depth)?);
    let flags = scalars.iter().flatten().fold(Flags::CONTRACT, |flags, scalar| flags & graph[scalar.node].flags);
    let [sums, differences] = [FAdd, FSub].map(|op| cx.binary_flagged(op, flags, a, b));
    let from = |(lane, scalar): (usize, &Option<Value>)| match scalar {
        Some(_) => (lane + scalars.len() * usize::from(!subtracts(scalar))) as i32,
        None => NO_LANE,
    };
    Some(cx.shuffle(differences, sums, scalars.iter().enumerate().map(from)))
}

/// One load from the first address to the last. What lies between two bytes so close is on the page of one of them.
fn from_memory(cx: &mut Cx, scalars: &[Option<Value>], ty: Type) -> Option<Value> {
    let (graph, size) = (cx.graph, i64::from(ty.lane().bytes()));
    let place = |scalar: Value| {
        let (chain, address, _) = graph.plain_load(scalar)?;
        let (base, offset) = graph.base_and_offset(address);
        Some(((chain, base), offset))
    };
    let loads: Vec<Value> = scalars.iter().flatten().copied().collect();
    let lowest = loads.iter().copied().min_by_key(|&load| place(load).map(|(_, offset)| offset))?;
    let (origin, start) = place(lowest)?;
    let index = |scalar: &Option<Value>| {
        let Some(scalar) = *scalar else { return Some(NO_LANE) };
        let distance = place(scalar).filter(|place| place.0 == origin)?.1.checked_sub(start)?;
        (distance % size == 0 && distance / size < ty.lanes() as i64).then_some((distance / size) as i32)
    };
    let mask: Vec<i32> = scalars.iter().map(index).collect::<Option<_>>()?;
    let count = *mask.iter().max()? as usize + 1;
    // A load of an odd size is done in pieces, so it must replace more than it takes.
    let fewest = (count % cx.target().vectors().register(ty).lanes()).count_ones() as usize + 1;
    if loads.len() < fewest.max(2) + usize::from(!mask.iter().filter(|&&from| from != NO_LANE).is_sorted()) {
        return None;
    }
    let (chain, address, access) = graph.plain_load(lowest)?;
    let (vector, after) = cx.load(access, ty.times(count), chain, address);
    loads.iter().for_each(|load| cx.redirect(load.node.result(1), after));
    Some(cx.permute(vector, mask))
}

/// The lanes of one vector at variable indices, which are themselves the lanes of a vector.
fn looked_up(cx: &mut Cx, scalars: &[Option<Value>], depth: u32) -> Option<Value> {
    let (graph, vectors) = (cx.graph, cx.target().vectors());
    let sources = operands_of(graph, scalars, 0, |op| *op == Op::Extract)?;
    let source = sources.iter().flatten().copied().next()?;
    let own = graph.ty(source);
    let register = vectors.register(own.times(own.lanes().max(scalars.len())));
    let has_gather = cx.table().has(Op::Simd(Simd::Gather), register, register)
        || (cx.target().lookup().is_some() && !vectors.has_halves(register));
    if !has_gather || own.lanes() > register.lanes() || sources.iter().flatten().any(|&other| other != source) {
        return None;
    }
    // An index that is in range is small, whichever way it was extended.
    let unextended = |index: Value| {
        let narrow = graph.cast(index, Cast::ZExt).or_else(|| graph.cast(index, Cast::SExt));
        narrow.filter(|&narrow| graph.ty(narrow).bits() >= 8).unwrap_or(index)
    };
    let indices = operands_of(graph, scalars, 1, |_| true)?;
    let indices: Scalars = indices.into_iter().map(|index| index.map(unextended)).collect();
    let indices = vectorised(cx, &indices, depth)?;
    let indices = cx.resize(Cast::ZExt, indices, own.bits());

    let count = register.lanes();
    let table = cx.permute(source, (0..count).map(|lane| if lane < own.lanes() { lane as i32 } else { NO_LANE }));
    let mut result = cx.poison(own.times(scalars.len()));
    for first in (0..scalars.len()).step_by(count) {
        let indices = cx.run_of(indices, first, count);
        let found = cx.simd(Simd::Gather, register, &[table, indices]);
        result = cx.with_run(result, found, first, count);
    }
    Some(result)
}
