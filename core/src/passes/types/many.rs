//! Vectors of a great many registers, for which the usual steps would take time in the square of their lanes.

use super::split::parts;
use crate::isa::patterns::holder;
use crate::rewrite::prelude::*;

/// A vector of more parts than this is not put together again after each insert.
const MOST_PARTS: usize = 16;
/// A register of this many lanes is always cheaper to shuffle.
const FEW_LANES: usize = 16;
/// If a register of more lanes takes them from more registers than this, on average, a shuffle for each costs
/// more than moving the lanes one by one.
const MOST_SOURCES: usize = 8;

/// Does a run of inserts into a vector of many parts in one step.
pub fn inserts(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (vector, ..) = graph.insert_of(root.value())?;
    let lanes = cx.target().vectors().register(ty).lanes();
    if ty.lanes() <= MOST_PARTS * lanes {
        return None;
    }
    let next = |&id: &NodeId| {
        let user = graph.only_user(id.value())?;
        graph.insert_of(user.value()).map(|_| user)
    };
    let (mut parts, mut last, mut count) = (parts(cx, vector), root, 0usize);
    for id in std::iter::successors(Some(root), next) {
        let (_, scalar, lane) = graph.insert_of(id.value())?;
        cx.at(id);
        parts[lane / lanes] = cx.insert(parts[lane / lanes], scalar, lane % lanes);
        (last, count) = (id, count + 1);
    }
    let whole = cx.make(Op::Parts, ty, &parts);
    cx.redirect(last.value(), whole);
    cx.finish(note!(
        "{} does not fit a register, so each of {} inserts from {} on goes into one part.",
        ty,
        count,
        root
    ))
}

/// Does a shuffle that scatters lanes over many registers through the stack.
pub fn scattering_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (a, b, mask) = graph.shuffle(root.value())?;
    let (source, vectors) = (graph.ty(a), cx.target().vectors());
    let (read, written) = (vectors.register(source).lanes(), vectors.register(ty).lanes());
    if written <= FEW_LANES || 2 * source.lanes() <= MOST_SOURCES * read {
        return None;
    }
    let sources = |lanes: &[i32]| {
        let mut registers: Vec<i32> =
            lanes.iter().filter(|&&lane| lane != NO_LANE).map(|lane| lane / read as i32).collect();
        registers.order_by(|&each| each);
        registers.chunk_by(|a, b| a == b).count()
    };
    if mask.chunks(written).map(sources).sum::<usize>() <= MOST_SOURCES * mask.len().div_ceil(written) {
        return None;
    }
    // The slot holds both operands, and then the result.
    let (size, result) = (ty.bits() / 8, 2 * source.bytes());
    let (slot, access) =
        (cx.stack_slot(StackSlot::added(root.0, result + ty.bytes(), String::new())), Access::aligned(size));
    let mut chain = cx.make(Op::Start, Type::CHAIN, &[]);
    for (operand, offset) in [(a, 0), (b, source.bytes())] {
        let address = cx.offset(slot, offset.into());
        chain = cx.store(access, chain, operand, address);
    }
    let one_lane = Access { narrow: if size < 4 { ty.bits() as u8 } else { 0 }, ..access };
    for (lane, &from) in (0..).zip(mask).filter(|(_, from)| **from != NO_LANE) {
        let [from, to] = [from as u32 * size, result + lane * size].map(|offset| cx.offset(slot, offset.into()));
        let (value, after) = cx.load(one_lane, holder(ty), chain, from);
        chain = cx.store(one_lane, after, value, to);
    }
    let address = cx.offset(slot, result.into());
    let (value, _) = cx.load(access, ty, chain, address);
    cx.replace(
        value,
        note!("{} takes lanes from so many registers that they move one by one, through the stack.", root),
    )
}
