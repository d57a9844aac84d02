//! Vectors become whole registers: a long one is split, and a short one, or a last part, is widened with undefined lanes.

use super::promote::is_odd;
use super::{LEGALISE, casts, find_type, groups, incoming, is_huge, pieces};
use crate::isa::Vectors;
use crate::isa::patterns::holder;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "types.split",
        title: "Split a wide vector",
        why: "The lanes are dealt out to registers in order, and the operation is done on each register. No register \
              holds them all.",
        llvm: "DAGTypeLegalizer::SplitVectorResult",
        example: "%r = add <8 x i32> %x, %y",
        apply: |cx, root| legalise(cx, root, true),
        ..LEGALISE
    },
    Rule {
        id: "types.widen",
        title: "Widen a short vector",
        why: "The lanes go into the low end of a whole register, whose other lanes nobody reads. Loads and stores \
              still touch only the vector's own bytes.",
        llvm: "DAGTypeLegalizer::WidenVectorResult",
        example: "%r = add <2 x i32> %x, %y",
        apply: |cx, root| legalise(cx, root, false),
        ..LEGALISE
    },
];

fn is_misfit(vectors: Vectors, ty: Type) -> bool {
    let fits = ty.size() == vectors.least;
    ty.is_vector() && !fits && !ty.is_flags() && vectors.register(ty) != ty
}

fn part_count(vectors: Vectors, ty: Type) -> usize {
    ty.lanes().div_ceil(vectors.register(ty).lanes())
}

/// The registers that hold a vector.
pub(super) fn parts(cx: &mut Cx, value: Value) -> Vec<Value> {
    let (node, ty, vectors) = (&cx.graph[value.node], cx.ty(value), cx.target().vectors());
    match &node.op {
        _ if !is_misfit(vectors, ty) => vec![value],
        Op::Parts => node.operands.to_vec(),
        Op::Const(lanes) => {
            let register = vectors.register(ty);
            let padded = |chunk: &[Lane]| {
                cx.constant(
                    register,
                    (0..register.lanes()).map(|lane| chunk.get(lane).copied().unwrap_or(Lane::Poison)),
                )
            };
            lanes.chunks(register.lanes()).map(padded).collect()
        }
        _ => (0..part_count(vectors, ty) as u16)
            .map(|part| cx.make(Op::Part(part), vectors.register(ty), &[value]))
            .collect(),
    }
}

/// It takes a vector of one size to one of another, and the target's operations keep to one.
fn changes_size(cx: &Cx, node: &Node) -> bool {
    let keeps_size = match node.op {
        Op::Shuffle(_) => true,
        Op::Cast(_) => node.ty().is_vector() && !cx.target().decisions().casts_change_size,
        _ => false,
    };
    keeps_size && cx.ty(node.operands[0]).size() != node.ty().size()
}

fn legalise(cx: &mut Cx, root: NodeId, wide: bool) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (vectors, ty) = (cx.target().vectors(), node.ty());
    let is_misfit = |ty| is_misfit(vectors, ty);
    let resizes = || Some(ty).filter(|_| changes_size(cx, node));
    let shown = find_type(cx, node, is_misfit).or_else(resizes)?;
    let is_ready =
        |&value: &Value| !is_misfit(graph.ty(value)) || matches!(graph[value.node].op, Op::Parts | Op::Const(_));
    let waits = !node.op.is_phi() && !node.operands.iter().all(is_ready);
    if node.op == Op::Parts
        || waits
        || (shown.size() > vectors.most) != wide
        || find_type(cx, node, |ty| is_odd(ty) || is_huge(ty)).is_some()
    {
        return None;
    }
    if let Some(answer) = super::many::inserts(cx, root).or_else(|| super::many::scattering_shuffle(cx, root)) {
        return Some(answer);
    }
    let why = match wide {
        true => note!(
            "{} does not fit a register, so {} works on {} parts of type {}.",
            shown,
            root,
            part_count(vectors, shown),
            vectors.register(shown)
        ),
        _ if !is_misfit(shown) => {
            note!("{} works on the longer of {} and {} throughout.", root, graph.ty(node.operands[0]), ty)
        }
        false => note!("{} does not fill a register, so {} works on {}.", shown, root, vectors.register(shown)),
    };
    let value = if ty.is_vector() { vector_result(cx, root)? } else { scalar_result(cx, root)? };
    cx.replace(value, why)
}

fn vector_result(cx: &mut Cx, root: NodeId) -> Option<Value> {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (ty, vectors) = (node.ty(), cx.target().vectors());
    let (register, count) = (vectors.register(ty), part_count(vectors, ty));
    let decisions = cx.target().decisions();
    let results: Vec<Value> = match node.op {
        Op::Cast(cast) if decisions.casts_change_size => groups::convert(cx, cast, node.operands[0], ty),
        Op::Load(access) if decisions.accesses_count_lanes => groups::load(cx, root, access),
        Op::Cast(cast) if graph.ty(node.operands[0]).bits() != ty.bits() => {
            match casts::in_stages(cx, cast, node.operands[0], ty) {
                Some(value) => return Some(value),
                None => casts::convert(cx, cast, node.operands[0], ty),
            }
        }
        Op::Bitcast if !graph.ty(node.operands[0]).is_vector() => {
            let nothing = cx.poison(register.recut(graph.ty(node.operands[0])));
            let vector = cx.insert(nothing, node.operands[0], 0);
            vec![cx.bitcast(vector, register)]
        }
        Op::Bitcast => parts(cx, node.operands[0]).into_iter().map(|part| cx.bitcast(part, register)).collect(),
        Op::Shuffle(ref mask) => shuffle(cx, node, mask),
        Op::Insert => {
            let (vector, scalar, lane) = graph.insert_of(root.value())?;
            let mut parts = parts(cx, vector);
            parts[lane / register.lanes()] = cx.insert(parts[lane / register.lanes()], scalar, lane % register.lanes());
            parts
        }
        Op::Build => {
            let nothing = cx.poison(holder(ty));
            let build = |lanes: &[Value]| {
                cx.make(Op::Build, register, &[lanes, &vec![nothing; register.lanes() - lanes.len()]].concat())
            };
            node.operands.chunks(register.lanes()).map(build).collect()
        }
        Op::Load(access) => pieces::load(cx, root, access),
        Op::Part(part) => vec![parts(cx, node.operands[0])[usize::from(part)]],
        _ => {
            let operands: Vec<Vec<Value>> = match node.op.is_phi() {
                true => incoming(cx, root, parts)?,
                false => node.operands.iter().map(|&value| parts(cx, value)).collect(),
            };
            let part = |part: usize| {
                let operands: Values = operands.iter().map(|parts| parts[part.min(parts.len() - 1)]).collect();
                cx.make_with(node.op.clone(), node.flags, register, &operands)
            };
            (0..count).map(part).collect()
        }
    };
    Some(if is_misfit(vectors, ty) { cx.make(Op::Parts, ty, &results) } else { results[0] })
}

/// A result that is a scalar or a chain.
fn scalar_result(cx: &mut Cx, root: NodeId) -> Option<Value> {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let source = node.operands[usize::from(node.chain_result().is_some())];
    if let (Some((_, lane)), Op::Parts) = (graph.extract(root.value()), &graph[source.node].op) {
        let parts = &graph[source.node].operands;
        let lanes = graph.ty(parts[0]).lanes();
        return Some(cx.extract_as(parts[lane / lanes], lane % lanes, node.ty()));
    }
    let (ty, whole, parts) = (node.ty(), graph.ty(source), parts(cx, source));
    let lanes = cx.ty(parts[0]).lanes();
    Some(match node.op {
        Op::Extract => {
            let (_, lane) = graph.extract(root.value())?;
            cx.extract_as(parts[lane / lanes], lane % lanes, ty)
        }
        Op::Bitcast => {
            let vector = cx.bitcast(parts[0], cx.ty(parts[0]).recut(ty));
            cx.extract(vector, 0)
        }
        Op::Store(access) if cx.target().decisions().accesses_count_lanes => groups::store(cx, node, access, parts),
        Op::Store(access) => pieces::store(cx, node, access, parts),
        // Its operand is a mask, so packing keeps the signs.
        Op::Simd(Simd::SignMask) if parts.len() > 1 && whole.bits() > 8 => {
            let narrow = cx.resize(Cast::Trunc, source, whole.bits() / 2);
            cx.simd(Simd::SignMask, ty, &[narrow])
        }
        Op::Simd(Simd::SignMask) => {
            let shifted = |(index, part): (u32, Value)| {
                let bits = cx.simd(Simd::SignMask, Type::int(32.max(lanes as u32)), &[part]);
                let bits = cx.resize(Cast::ZExt, bits, ty.bits());
                cx.binary_with(Binary::Shl, bits, index * lanes as u32)
            };
            let all: Vec<Value> = (0..).zip(parts).map(shifted).collect();
            let all = all.into_iter().reduce(|a, b| cx.binary(Binary::Or, a, b))?;
            cx.binary_with(Binary::And, all, ones(whole.lanes() as u32))
        }
        _ => return None,
    })
}

fn shuffle(cx: &mut Cx, node: &Node, mask: &[i32]) -> Vec<Value> {
    let (register, count) = (cx.target().vectors().register(node.ty()), cx.ty(node.operands[0]).lanes());
    let sides = [0, 1].map(|side| parts(cx, node.operands[side]));
    let lanes = cx.ty(sides[0][0]).lanes();
    let pick = |at: usize| (sides[at / count][at % count / lanes], (at % count % lanes) as i32);
    let picks: Picks = mask.iter().map(|&at| usize::try_from(at).ok().map(pick)).collect();
    picks.chunks(register.lanes()).map(|picks| gather(cx, register, picks)).collect()
}

/// For each lane, the register and the lane that it comes from. The registers are all of one type.
pub(super) type Picks = Vec<Option<(Value, i32)>>;

/// A register with these lanes first. It takes in the registers that it reads, one more with each shuffle.
pub(super) fn gather(cx: &mut Cx, register: Type, picks: &[Option<(Value, i32)>]) -> Value {
    let Some(&(first, _)) = picks.iter().flatten().next() else { return cx.poison(register) };
    let reach = picks.iter().flatten().map(|pick| pick.1 as usize + 1).max().unwrap_or(1);
    let ty = register.times(register.lanes().max(reach.next_power_of_two()));
    let (lanes, mut picks, mut a) = (ty.lanes(), picks.to_vec(), first);
    picks.resize(lanes, None);
    loop {
        let b = picks.iter().flatten().map(|pick| pick.0).find(|&input| input != a);
        let from = |pick: &Option<(Value, i32)>| match *pick {
            Some((input, lane)) if input == a => lane,
            Some((input, lane)) if Some(input) == b => lanes as i32 + lane,
            _ => NO_LANE,
        };
        let (mask, seen): (Vec<i32>, _) = (picks.iter().map(from).collect(), cx.view(a, ty));
        let Some(b) = b.map(|b| cx.view(b, ty)) else {
            let is_in_place = (0..).zip(&mask).all(|(lane, &from)| from == lane || from == NO_LANE);
            let placed = if is_in_place { seen } else { cx.permute(seen, mask) };
            return cx.view(placed, register);
        };
        a = cx.shuffle(seen, b, mask.iter().copied());
        (0..lanes).filter(|&lane| mask[lane] != NO_LANE).for_each(|lane| picks[lane] = Some((a, lane as i32)));
    }
}
