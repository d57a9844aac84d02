//! Shuffles that a load or a store can do on the way: lanes that take turns, and pieces that lie a stride apart.

use super::pieces::{has_legal_lanes, piece};
use super::transfers::SEGMENT_REGISTERS;
use super::{VECTORS, registers};
use crate::passes::select::closing_path;
use crate::rewrite::prelude::*;

const COMBINE: Rule = Rule { phases: &[Phase::Combine1], target: Target::Rvv, ..Rule::OPTIONAL };

pub static RULES: &[Rule] = &[
    Rule {
        id: "rvv.segment.load",
        title: "Deal lanes out as they are loaded",
        why: "Each user takes every nth lane of the load, which is one field of a segment load, or a strided load if \
              there is only one. No shuffle is left.",
        llvm: "RISCVTargetLowering::lowerInterleavedLoad",
        roots: &[Opcode::Load],
        example: "%v = load <4 x i32>, ptr %p, align 4\n\
                  %even = shufflevector <4 x i32> %v, <4 x i32> poison, <2 x i32> <i32 0, i32 2>\n\
                  %odd = shufflevector <4 x i32> %v, <4 x i32> poison, <2 x i32> <i32 1, i32 3>\n\
                  %r = mul <2 x i32> %even, %odd",
        apply: load_fields,
        ..COMBINE
    },
    Rule {
        id: "rvv.segment.store",
        title: "Let lanes take turns as they are stored",
        why: "The stored lanes come from several vectors in turn, which is how a segment store writes them. No shuffle \
              is left.",
        llvm: "RISCVTargetLowering::lowerInterleavedStore",
        roots: &[Opcode::Store],
        example: "%v = shufflevector <2 x i32> %a, <2 x i32> %b, <4 x i32> <i32 0, i32 2, i32 1, i32 3>\n\
                  store <4 x i32> %v, ptr %p, align 4\n%r = add <2 x i32> %a, %b",
        apply: store_fields,
        ..COMBINE
    },
    Rule {
        id: "rvv.strided-pieces",
        title: "Load short vectors as the lanes of one",
        why: "The vectors that are put end to end lie a stride apart, and each is as long as one wide lane. One \
              strided load replaces the loads and the slides.",
        llvm: "RISC-V's performCONCAT_VECTORSCombine",
        roots: &[Opcode::Shuffle],
        example: "%q = getelementptr i8, ptr %p, i64 24\n%a = load <2 x i16>, ptr %p, align 4\n\
                  %b = load <2 x i16>, ptr %q, align 4\n\
                  %r = shufflevector <2 x i16> %a, <2 x i16> %b, <4 x i32> <i32 0, i32 1, i32 2, i32 3>",
        apply: load_pieces,
        ..COMBINE
    },
];

/// How many shuffles a lane is followed through.
const DEPTH: u32 = 5;

/// The type of each of `count` vectors whose lanes take turns in `whole`, if one instruction moves them.
fn field_type(whole: Type, count: usize, access: Access) -> Option<Type> {
    let lanes = whole.lanes() / count;
    if !has_legal_lanes(whole) || 8 * access.align < whole.bits() || lanes < 2 || lanes * count != whole.lanes() {
        return None;
    }
    let ty = whole.times(lanes);
    (VECTORS.register(ty) == ty && count * usize::from(registers(ty)) <= SEGMENT_REGISTERS).then_some(ty)
}

fn strided_load(cx: &mut Cx, ty: Type, chain: Value, address: Value, stride: Value, lanes: usize) -> NodeId {
    let (all, length) = (cx.int(ty.of(Type::FLAG), 1), cx.int(Type::I64, lanes as i64));
    let operands = [chain, cx.poison(ty), all, length, stride, address];
    cx.draft(Op::Simd(Simd::LoadLanes(Spread::Strided)), Flags::NONE, &[ty, Type::CHAIN], &operands)
}

fn load_fields(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, whole) = (cx.graph, cx.graph[root].ty());
    let (chain, address, access) = graph.plain_load(root.value()).filter(|_| whole.is_vector())?;
    let count = whole.lanes() / graph.shuffle(graph.uses_of(root.value()).next()?.user.value())?.2.len();
    let ty = field_type(whole, count.max(2), access).filter(|_| count > 1)?;
    let field = |each: Use| {
        let (_, _, mask) =
            graph.shuffle(each.user.value()).filter(|_| each.operand == 0 && graph[each.user].ty() == ty)?;
        let is_field =
            |first: &i32| (0..).zip(mask).all(|(lane, &from)| [NO_LANE, lane * count as i32 + first].contains(&from));
        Some((each.user, (0..count as i32).find(is_field)? as usize))
    };
    let users: Vec<(NodeId, usize)> = graph.uses_of(root.value()).map(field).collect::<Option<_>>()?;
    if let [(user, first)] = users[..] {
        // A narrowing shift takes every second lane faster.
        if count == 2 && ty.bits() < 64 {
            return None;
        }
        let size = i64::from(ty.lane().bytes());
        let (address, stride) = (cx.offset(address, first as i64 * size), cx.int(Type::I64, count as i64 * size));
        let load = strided_load(cx, ty, chain, address, stride, ty.lanes());
        cx.redirect(user.value(), load.value());
        cx.redirect(root.result(1), load.result(1));
        return cx.finish(note!("Of {}, only one lane in {} is read.", root, count));
    }
    let types: Types = std::iter::repeat_n(ty, count).chain([Type::CHAIN]).collect();
    let load = cx.draft(Op::Simd(Simd::LoadInterleaved), Flags::NONE, &types, &[chain, address]);
    users.iter().for_each(|&(user, first)| cx.redirect(user.value(), load.result(first)));
    cx.redirect(root.result(1), load.result(count));
    cx.finish(note!("{} holds {} vectors whose lanes take turns.", root, count))
}

/// Where a lane comes from, through shuffles of more than `least` lanes that nothing else uses.
/// `None` if it is undefined.
fn origin(graph: &Graph, mut vector: Value, mut lane: usize, least: usize) -> Option<(Value, usize)> {
    for depth in 0..DEPTH {
        let is_open = |found: &(Value, Value, &[i32])| found.2.len() > least && (depth == 0 || graph.one_use(vector));
        let Some((a, b, mask)) = graph.shuffle(vector).filter(is_open) else { break };
        let (from, lanes) = (usize::try_from(mask[lane]).ok()?, graph.ty(a).lanes());
        (vector, lane) = (if from < lanes { a } else { b }, from % lanes);
    }
    (!graph.is_undefined(vector)).then_some((vector, lane))
}

/// The vector in which these lanes of `whole` lie side by side, and the first of them there.
fn run_behind(graph: &Graph, whole: Value, lanes: std::iter::StepBy<std::ops::Range<usize>>) -> Option<(Value, usize)> {
    let (count, mut run) = (lanes.len(), None);
    for (place, lane) in lanes.enumerate() {
        let Some((source, from)) = origin(graph, whole, lane, count) else { continue };
        let own = (source, from.checked_sub(place).filter(|first| first % count == 0)?);
        if *run.get_or_insert(own) != own {
            return None;
        }
    }
    run
}

fn store_fields(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (&Op::Store(access), &[chain, value, address]) = (&node.op, &node.operands[..]) else { return None };
    if graph.shuffle(value).is_none() || !graph.one_use(value) || access.volatile {
        return None;
    }
    let whole = graph.ty(value);
    let (ty, fields) = (2..=SEGMENT_REGISTERS).find_map(|count| {
        let ty = field_type(whole, count, access)?;
        let field = |first| run_behind(graph, value, (first..whole.lanes()).step_by(count));
        Some((ty, (0..count).map(field).collect::<Option<Vec<_>>>()?))
    })?;
    // Cutting one vector up to store it again is no better than a gather.
    if fields.iter().all(|field| field.0 == fields[0].0) && fields.len() > 2 {
        return None;
    }
    let mut operands = vec![chain];
    operands.extend(fields.iter().map(|&(source, first)| piece(cx, source, first, ty.lanes())));
    operands.push(address);
    let store = cx.simd(Simd::StoreInterleaved, Type::CHAIN, &operands);
    cx.replace(store, note!("{} is {} vectors whose lanes take turns.", value, fields.len()))
}

/// The bytes from one address to the next, if that is the same throughout.
fn stride(cx: &mut Cx, addresses: &[Value]) -> Option<Value> {
    let graph = cx.graph;
    let distance = |pair: &[Value]| {
        let [(base, from), (other, to)] = [pair[0], pair[1]].map(|address| graph.base_and_offset(address));
        (base == other).then(|| to.wrapping_sub(from))
    };
    if let Some(bytes) = distance(addresses) {
        return addresses.windows(2).all(|pair| distance(pair) == Some(bytes)).then(|| cx.int(Type::I64, bytes));
    }
    let added = |from: Value, to: Value| graph.binary(to, Binary::Add).filter(|sum| sum.0 == from).map(|sum| sum.1);
    if let Some(step) = added(addresses[0], addresses[1]) {
        return addresses.windows(2).all(|pair| added(pair[0], pair[1]) == Some(step)).then_some(step);
    }
    let step = added(addresses[1], addresses[0])?;
    addresses.windows(2).all(|pair| added(pair[1], pair[0]) == Some(step)).then(|| cx.negate(step))
}

fn load_pieces(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, whole) = (cx.graph, cx.graph[root].ty());
    let (first, 0) = origin(graph, root.value(), 0, 0)? else { return None };
    let ((chain, ..), ty) = (graph.plain_load(first)?, graph.ty(first));
    let count = whole.lanes() / ty.lanes();
    let is_inner = graph.only_user(root.value()).is_some_and(|user| graph.shuffle(user.value()).is_some());
    let fits = has_legal_lanes(ty) && matches!(ty.size(), 16 | 32 | 64) && whole.size() <= VECTORS.most;
    if is_inner || !fits || count < 2 || count * ty.lanes() != whole.lanes() {
        return None;
    }
    let (mut loads, mut addresses) = (Vec::new(), Vec::new());
    for start in (0..whole.lanes()).step_by(ty.lanes()) {
        let (load, _) = run_behind(graph, root.value(), (start..start + ty.lanes()).step_by(1))?;
        let (before, address, access) = graph.plain_load(load)?;
        if before != chain
            || graph.ty(load) != ty
            || access.align < ty.bytes()
            || !graph.one_use(load)
            || loads.contains(&load.node)
        {
            return None;
        }
        loads.push(load.node);
        addresses.push(address);
    }
    let stride = stride(cx, &addresses)?;
    if closing_path(graph, &loads, addresses.iter().copied(), None).is_some() {
        return None;
    }
    cx.at(first.node);
    let lanes = Type::int(ty.size()).times(count.next_power_of_two());
    let (value, after) = if super::strides::number(cx, stride) == Some(ty.bytes().into()) {
        cx.load(Access::aligned(ty.bytes()), whole, chain, addresses[0])
    } else {
        let load = strided_load(cx, lanes, chain, addresses[0], stride, count);
        let all = cx.bitcast(load.value(), lanes.recut(ty));
        (piece(cx, all, 0, whole.lanes()), load.result(1))
    };
    loads.iter().for_each(|load| cx.redirect(load.result(1), after));
    cx.replace(value, note!("The {} pieces of {} lie {} bytes apart.", count, root, stride))
}
