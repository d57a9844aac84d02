//! Which lanes of its operands a node takes some of its own lanes from.

use super::demanded::{LaneSet, all, contains};
use crate::graph::*;
use smallvec::{SmallVec, smallvec};

pub const EVERY_LANE: LaneSet = LaneSet::MAX;

/// Some lanes of an operand.
#[derive(Clone, Copy)]
pub struct Origin {
    pub value: Value,
    pub lanes: LaneSet,
}

type Origins = SmallVec<[Origin; 2]>;

/// A set that has this lane. Past the lanes that a set can name, it has all.
fn only(lane: usize) -> LaneSet {
    if lane < LaneSet::BITS as usize { 1 << lane } else { EVERY_LANE }
}

/// Where these lanes are taken from, whole, extended or cut short. Nothing if one is computed, or undefined.
pub fn origins(graph: &Graph, node: &Node, lanes: LaneSet) -> Option<Origins> {
    let ty = node.ty();
    let first = *node.operands.first()?;
    let source = graph.ty(first);
    let beside = |values: &[Value]| values.iter().map(|&value| Origin { value, lanes }).collect();
    let lane_of = |index: Value| graph.number(index).filter(|&lane| lane < source.lanes() as u128);
    Some(match &node.op {
        Op::Select | Op::Blend => beside(&node.operands[1..]),
        Op::Materialise => beside(&node.operands),
        Op::Phi(_) if node.operands.len() <= 4 => beside(&node.operands),
        Op::Bitcast if source.bits() == ty.bits() => beside(&node.operands),
        Op::Splat => smallvec![Origin { value: first, lanes: EVERY_LANE }],
        // Each of its lanes is asked about in turn, and must not cost a look at all the others.
        Op::Build if (lanes & all(ty)).count_ones() as usize > 2 * WIDE => return None,
        Op::Build => picked(node, lanes, |lane| Some((lane, 0)))?,
        Op::Extract => smallvec![Origin { value: first, lanes: only(lane_of(node.operands[1])? as usize) }],
        Op::Insert => match lane_of(node.operands[2]) {
            Some(at) => picked(node, lanes, |lane| Some(if lane as u128 == at { (1, 0) } else { (0, lane) }))?,
            None if graph.is_ir => {
                smallvec![Origin { value: first, lanes }, Origin { value: node.operands[1], lanes: EVERY_LANE }]
            }
            None => return None,
        },
        Op::Shuffle(mask) => {
            // In IR a lane that takes nothing is poison, of which anything may be said.
            let unset = || (0..mask.len()).filter(|&lane| mask[lane] == NO_LANE && lane < LaneSet::BITS as usize);
            let lanes = if graph.is_ir { unset().fold(lanes, |lanes, lane| lanes & !only(lane)) } else { lanes };
            let from = |lane: usize| usize::try_from(mask[lane]).ok();
            picked(node, lanes, |lane| from(lane).map(|at| (at / source.lanes(), at % source.lanes())))?
        }
        // The parts of an `i128` are pieces of one lane.
        Op::Parts | Op::Part(_) if source.bits() != ty.bits() => return None,
        Op::Parts => picked(node, lanes, |lane| Some((lane / source.lanes(), lane % source.lanes())))?,
        &Op::Part(part) => run(node, source, lanes, usize::from(part) * ty.lanes())?,
        Op::Simd(Simd::View) if source.bits() == ty.bits() => run(node, source, lanes, 0)?,
        op => match *op.meaning() {
            Op::Simd(Simd::Extend(_, start)) => run(node, source, lanes, start.into())?,
            Op::Simd(Simd::Pack(_)) => picked(node, lanes, |lane| Some(counted_together(source, lane)))?,
            _ => return None,
        },
    })
}

/// For a node whose lanes are those of its first operand, from `start` on.
fn run(node: &Node, source: Type, lanes: LaneSet, start: usize) -> Option<Origins> {
    picked(node, lanes, |lane| (start + lane < source.lanes()).then_some((0, start + lane)))
}

/// `pick` gives the operand and the lane that a lane comes from.
fn picked(node: &Node, lanes: LaneSet, pick: impl Fn(usize) -> Option<(usize, usize)>) -> Option<Origins> {
    let mut found = Origins::new();
    for lane in (0..node.ty().lanes()).filter(|&lane| contains(lanes, lane)) {
        let (operand, from) = pick(lane)?;
        let value = node.operands[operand];
        match found.iter_mut().rev().take(2).find(|origin| origin.value == value) {
            Some(origin) => origin.lanes |= only(from),
            None => found.push(Origin { value, lanes: only(from) }),
        }
    }
    Some(found)
}

/// For a bitcast between lanes of two widths: each offset in bits that a narrow lane has within a wide one, with the
/// lanes of the source that are concerned there. None if the lanes do not nest.
pub fn pieces(source: Type, ty: Type, lanes: LaneSet) -> SmallVec<[(u32, LaneSet); 8]> {
    let (wide, narrow) = (source.bits().max(ty.bits()), source.bits().min(ty.bits()));
    let ratio = (wide / narrow) as usize;
    if wide % narrow != 0 || ratio > 8 {
        return SmallVec::new();
    }
    let concerned = |piece: usize| {
        let asked = (0..ty.lanes()).filter(|&lane| contains(lanes, lane));
        match source.bits() == wide {
            true => asked.filter(|lane| lane % ratio == piece).fold(0, |set, lane| set | only(lane / ratio)),
            false => asked.fold(0, |set, lane| set | only(lane * ratio + piece)),
        }
    };
    (0..ratio).map(|piece| (piece as u32 * narrow, concerned(piece))).filter(|&(_, lanes)| lanes != 0).collect()
}
