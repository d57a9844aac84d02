//! Doing a vector operation one lane at a time.

use super::{find_type, incoming, is_huge, regroup};
use crate::rewrite::prelude::*;

pub(super) fn scalarise(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let is_missing = |op: Binary| (op.can_trap() || op == Binary::FRem) && !cx.table().has_binary(op, node.ty());
    let lacks_division = node.ty().is_vector() && matches!(node.op, Op::Binary(op) if is_missing(op));
    let shown = if lacks_division { node.ty() } else { find_type(cx, node, is_huge)? };
    // Other lanes do not begin on a byte, or are padded to one.
    let lanes_are_addressable = shown.bits() == Type::MOST_BITS;
    let value = match node.op {
        Op::Build => return None,
        Op::Extract => extract(cx, root),
        Op::Bitcast => regroup::repack(cx, node.operands[0], node.ty()),
        Op::Store(access) if lanes_are_addressable => store(cx, node, access),
        Op::Store(access) => {
            let bytes = regroup::repack(cx, node.operands[1], Type::I8.times(shown.bytes() as usize));
            cx.store(access, node.operands[0], bytes, node.operands[2])
        }
        Op::Load(access) if !lanes_are_addressable => regroup::load(cx, root, access),
        _ => {
            let lanes = lanes(cx, root)?;
            cx.make(Op::Build, node.ty(), &lanes)
        }
    };
    cx.replace(value, note!("{} on {} is done one lane at a time.", root, shown))
}

/// The lanes of a vector result.
fn lanes(cx: &mut Cx, root: NodeId) -> Option<Vec<Value>> {
    let node = &cx.graph[root];
    let all = 0..node.ty().lanes();
    Some(match node.op {
        Op::Load(access) => load(cx, root, access),
        Op::Splat => vec![node.operands[0]; all.len()],
        Op::Insert => all.map(|lane| inserted(cx, root, lane)).collect(),
        Op::Shuffle(ref mask) => mask.iter().map(|&from| shuffled(cx, node, from)).collect(),
        _ => all.map(|lane| computed(cx, root, lane)).collect::<Option<_>>()?,
    })
}

/// A scalar stands for every lane.
fn lane_of(cx: &mut Cx, value: Value, lane: usize) -> Value {
    let (node, ty) = (&cx.graph[value.node], cx.graph.ty(value));
    match &node.op {
        _ if !ty.is_vector() => value,
        Op::Const(lanes) => cx.constant(ty.lane(), [lanes[lane]]),
        Op::Build if is_huge(ty) => node.operands[lane],
        _ => cx.extract(value, lane),
    }
}

/// `index == lane`.
fn is_lane(cx: &mut Cx, index: Value, lane: usize) -> Value {
    let index = cx.resize(Cast::ZExt, index, 64);
    let lane = cx.int(Type::I64, lane as i64);
    cx.compare(Predicate::EQ, index, lane)
}

fn extract(cx: &mut Cx, root: NodeId) -> Value {
    let graph = cx.graph;
    if let Some((vector, lane)) = graph.extract(root.value()) {
        return lane_of(cx, vector, lane);
    }
    let (vector, index) = (graph[root].operands[0], graph[root].operands[1]);
    let mut chosen = lane_of(cx, vector, 0);
    for lane in 1..graph.ty(vector).lanes() {
        let is_this = is_lane(cx, index, lane);
        let own = lane_of(cx, vector, lane);
        chosen = cx.select(is_this, own, chosen);
    }
    chosen
}

fn inserted(cx: &mut Cx, root: NodeId, lane: usize) -> Value {
    let graph = cx.graph;
    let [vector, scalar, index] = [0, 1, 2].map(|operand| graph[root].operands[operand]);
    match graph.insert_of(root.value()) {
        Some((.., at)) if at == lane => scalar,
        Some(_) => lane_of(cx, vector, lane),
        None => {
            let is_this = is_lane(cx, index, lane);
            let own = lane_of(cx, vector, lane);
            cx.select(is_this, scalar, own)
        }
    }
}

fn shuffled(cx: &mut Cx, node: &Node, from: i32) -> Value {
    let count = cx.ty(node.operands[0]).lanes();
    match usize::try_from(from) {
        Ok(from) => lane_of(cx, node.operands[from / count], from % count),
        Err(_) => cx.poison(node.ty().lane()),
    }
}

fn computed(cx: &mut Cx, root: NodeId, lane: usize) -> Option<Value> {
    let node = &cx.graph[root];
    let operands = if node.op.is_phi() {
        incoming(cx, root, |cx, value| lane_of(cx, value, lane))?
    } else {
        node.operands.iter().map(|&value| lane_of(cx, value, lane)).collect()
    };
    Some(cx.make_with(node.op.clone(), node.flags, node.ty().lane(), &operands))
}

/// Gives the lanes, and redirects the chain.
fn load(cx: &mut Cx, root: NodeId, access: Access) -> Vec<Value> {
    let node = &cx.graph[root];
    let (ty, size) = (node.ty(), node.ty().lane().bytes());
    let (mut lanes, mut chains) = (Vec::new(), Vec::new());
    for lane in 0..ty.lanes() as i64 {
        let address = cx.offset(node.operands[1], lane * i64::from(size));
        let before = chains.last().copied().filter(|_| access.volatile).unwrap_or(node.operands[0]);
        let (value, after) = cx.load(access.offset(size), ty.lane(), before, address);
        lanes.push(value);
        chains.push(after);
    }
    let chain = cx.join(&chains);
    cx.redirect(root.result(1), chain);
    lanes
}

/// Gives the chain.
fn store(cx: &mut Cx, node: &Node, access: Access) -> Value {
    let (mut chain, vector) = (node.operands[0], node.operands[1]);
    let size = cx.ty(vector).lane().bytes();
    for lane in 0..cx.ty(vector).lanes() {
        let value = lane_of(cx, vector, lane);
        let address = cx.offset(node.operands[2], lane as i64 * i64::from(size));
        chain = cx.store(access.offset(size), chain, value, address);
    }
    chain
}
