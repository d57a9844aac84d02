//! Casts between vectors of different sizes, and loads and stores that count their lanes.

use super::split::{Picks, gather, parts};
use crate::rewrite::prelude::*;

/// Each of the first `count` lanes of `parts`.
fn lanes_of(cx: &Cx, parts: &[Value], count: usize) -> Picks {
    let each = cx.ty(parts[0]).lanes();
    (0..count).map(|lane| Some((parts[lane / each], (lane % each) as i32))).collect()
}

/// A cast is done in runs of as many lanes as fit a register both before and after.
pub(super) fn convert(cx: &mut Cx, cast: Cast, x: Value, ty: Type) -> Vec<Value> {
    let (vectors, source, parts) = (cx.target().vectors(), cx.ty(x), parts(cx, x));
    let (register, lanes) = (vectors.register(ty), lanes_of(cx, &parts, ty.lanes()));
    let count = register.lanes().min(vectors.register(source).lanes());
    let convert = |picks: &[_]| {
        let run = gather(cx, source.times(count), picks);
        cx.cast(cast, run, ty.times(count))
    };
    let runs: Vec<Value> = lanes.chunks(count).map(convert).collect();
    lanes_of(cx, &runs, ty.lanes()).chunks(register.lanes()).map(|picks| gather(cx, register, picks)).collect()
}

/// The type in which `count` lanes of `register` are moved, and the number of those as an operand. Only an address
/// that is aligned to a lane may be accessed in lanes.
fn as_moved(cx: &mut Cx, register: Type, count: usize, access: Access) -> (Type, Value) {
    let ty = if 8 * access.align < register.bits() { Type::I8.times(register.bytes() as usize) } else { register };
    (ty, cx.int(Type::I64, (count * ty.lanes() / register.lanes()) as i64))
}

/// The offset in bytes and the number of lanes of each register of a vector.
fn spans(ty: Type, register: Type) -> impl Iterator<Item = (u32, usize)> {
    let span = move |first: usize| (first as u32 * ty.bits() / 8, register.lanes().min(ty.lanes() - first));
    (0..ty.lanes()).step_by(register.lanes()).map(span)
}

pub(super) fn load(cx: &mut Cx, root: NodeId, access: Access) -> Vec<Value> {
    let node = &cx.graph[root];
    let (register, mut chain) = (cx.target().vectors().register(node.ty()), node.operands[0]);
    let part = |(offset, count): (u32, usize)| {
        let (access, address) = (access.offset(offset), cx.offset(node.operands[1], offset.into()));
        let value = if count == register.lanes() {
            cx.load(access, register, chain, address).0
        } else {
            let (ty, count) = as_moved(cx, register, count, access);
            cx.draft(Op::Simd(Simd::LoadFirst), Flags::NONE, &[ty, Type::CHAIN], &[chain, count, address]).value()
        };
        chain = value.node.result(1);
        cx.bitcast(value, register)
    };
    let parts = spans(node.ty(), register).map(part).collect();
    cx.redirect(root.result(1), chain);
    parts
}

pub(super) fn store(cx: &mut Cx, node: &Node, access: Access, parts: Vec<Value>) -> Value {
    let register = cx.ty(parts[0]);
    spans(cx.ty(node.operands[1]), register).zip(parts).fold(node.operands[0], |chain, ((offset, count), part)| {
        let (access, address) = (access.offset(offset), cx.offset(node.operands[2], offset.into()));
        if count == register.lanes() {
            return cx.store(access, chain, part, address);
        }
        let (ty, count) = as_moved(cx, register, count, access);
        let operands = [chain, cx.bitcast(part, ty), count, address];
        cx.simd(Simd::StoreFirst, Type::CHAIN, &operands)
    })
}
