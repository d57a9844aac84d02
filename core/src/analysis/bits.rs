//! Known bits and sign bits. A fact holds of every lane; nothing is assumed of an undefined one.
//!
//! In IR a fact need not hold of a lane that is poison, so the flags of an operation count there.

use super::DEPTH;
use super::given::Scope;
use super::known::of_funnel;
pub use super::known::{Known, of_binary, of_unary};
use crate::graph::*;

pub fn known(graph: &Graph, value: Value) -> Known {
    known_within(Scope::of(graph), value, DEPTH)
}

/// How many of the top bits are copies of the sign, which counts itself.
pub fn sign_bits(graph: &Graph, value: Value) -> u32 {
    let Some(node) = graph.def(value) else { return 1 };
    let width = node.types[value.result as usize].bits();
    match signs_within(graph, value, DEPTH) {
        all if all == width => all,
        some => some.max(known(graph, value).sign_bits(width)),
    }
}

/// The operands that the lanes of the result are taken from, whole or cut short.
pub(super) fn copied<'a>(graph: &'a Graph, node: &'a Node) -> Option<&'a [Value]> {
    let same_width = |value: Value| graph.ty(value).bits() == node.ty().bits();
    match &node.op {
        Op::Select | Op::Blend => Some(&node.operands[1..]),
        Op::Insert => Some(&node.operands[..2]),
        // Each of its lanes is asked about in turn, and must not cost a look at all the others.
        Op::Build if node.operands.len() > 2 * WIDE => None,
        Op::Splat | Op::Build | Op::Materialise => Some(&node.operands),
        Op::Phi(_) if node.operands.len() <= 4 => Some(&node.operands),
        Op::Bitcast if same_width(node.operands[0]) => Some(&node.operands),
        Op::Binary(Binary::SMin | Binary::SMax) => Some(&node.operands),
        Op::Simd(Simd::View)
            if same_width(node.operands[0]) && node.ty().lanes() < graph.ty(node.operands[0]).lanes() =>
        {
            shuffled(graph, &graph[node.operands[0].node], node.ty().lanes()).or(Some(&node.operands))
        }
        _ => shuffled(graph, node, node.ty().lanes()),
    }
}

/// The operands that the first `count` lanes of a shuffle are taken from.
fn shuffled<'a>(graph: &Graph, node: &'a Node, count: usize) -> Option<&'a [Value]> {
    let Op::Shuffle(mask) = &node.op else { return None };
    if !graph.is_ir && mask[..count].contains(&NO_LANE) {
        return None;
    }
    let first_only = mask[..count].iter().all(|&lane| lane < graph.ty(node.operands[0]).lanes() as i32);
    Some(&node.operands[..if first_only { 1 } else { 2 }])
}

pub(super) fn known_within(scope: Scope, value: Value, depth: u32) -> Known {
    let own = from_operands(scope, value, depth);
    scope.about(value).fold(own, |own, fact| own.with(fact.known))
}

fn from_operands(scope: Scope, value: Value, depth: u32) -> Known {
    let graph = scope.graph;
    let Some(node) = graph.def(value).filter(|node| value.result == 0 && node.ty().is_data()) else {
        return Known::default();
    };
    let width = node.ty().bits();
    if let Op::Const(lanes) = &node.op {
        let lane = |lane: &Lane| lane.bits().map_or(Known::default(), |bits| Known::exactly(bits, width));
        let counts = |lane: &&Lane| !graph.is_ir || **lane != Lane::Poison;
        return lanes.iter().filter(counts).map(lane).reduce(Known::common).unwrap_or_default();
    }
    let Some(depth) = depth.checked_sub(1) else { return Known::default() };
    let scope = scope.below(node);
    let flags = if graph.is_ir { node.flags } else { Flags::NONE };
    let of = |operand: usize| known_within(scope, node.operands[operand], depth);
    let from = || graph.ty(node.operands[0]).bits();
    let found = match *node.op.meaning() {
        Op::Binary(op) if op.is_float() => Known::default(),
        Op::Binary(op) => {
            let right = of(1);
            let hides_left = matches!(op, Binary::Add | Binary::Sub | Binary::Xor) && flags == Flags::NONE;
            let may_be_undefined = op.is_shift() && !graph.is_ir && right.max(width) >= width.into();
            if hides_left && right == Known::default() || may_be_undefined {
                return Known::default();
            }
            of_binary(op, flags, width, of(0), right)
        }
        Op::Unary(op) if graph.is_ir && !op.is_float() => of_unary(op, flags, width, of(0)),
        Op::Ternary(op @ (Ternary::FShl | Ternary::FShr)) => of_funnel(op, width, of(0), of(1), of(2)),
        Op::Cast(Cast::ZExt) if flags.has(Flags::NNEG) => extended(of(0), from() - 1, false),
        Op::Cast(Cast::PtrToInt | Cast::IntToPtr) if graph.is_ir => extended(of(0), from(), false),
        Op::Cast(Cast::ZExt) | Op::Simd(Simd::Extend(Cast::ZExt, _)) => extended(of(0), from(), false),
        Op::Extract if graph.extract(value).is_some() => extended(of(0), from(), false),
        Op::Cast(Cast::SExt) | Op::Simd(Simd::Extend(Cast::SExt, _)) => extended(of(0), from(), true),
        Op::Simd(Simd::Own(own)) => match own.gives {
            Gives::Anything => Known::default(),
            Gives::AtMost(limit) => Known::at_most(limit.into(), width),
            Gives::SignExtended => extended(of(0), from(), true),
        },
        Op::Cast(Cast::Trunc | Cast::AnyExt) => of(0),
        Op::Simd(Simd::Pack(Cast::Trunc)) => of(0).common(of(1)),
        Op::Simd(Simd::Pack(cast @ (Cast::SSat | Cast::SUSat))) => {
            let both = of(0).common(of(1));
            if both.max(from()) <= ones(width - u32::from(cast == Cast::SSat)) { both } else { Known::default() }
        }
        Op::Compare(_) => Known::at_most(1, width),
        Op::Unary(Unary::CtPop | Unary::Ctlz | Unary::Cttz) => Known::at_most(width.into(), width),
        Op::Simd(Simd::SignMask) => Known::at_most(ones(graph.ty(node.operands[0]).lanes() as u32), width),
        Op::Simd(Simd::SumDistances) => Known::at_most(8 * 255, width),
        Op::Load(Access { narrow: bits @ 1.., signed: false, .. }) => Known::at_most(ones(bits.into()), width),
        Op::Argument { passing: Passing { whole, extension: Extension::Zero, lane_bits, .. }, .. }
            if width == u32::from(lane_bits) =>
        {
            Known::at_most(ones(whole.bits().min(width)), width)
        }
        Op::Alloca(ref slot) => Known { zeros: u128::from(slot.align.min(StackSlot::ALIGN)) - 1, ones: 0 },
        _ => {
            let mut common = None;
            for &operand in copied(graph, node).unwrap_or_default() {
                let known = known_within(scope, operand, if node.op.is_phi() { depth.min(1) } else { depth });
                if common.insert(common.map_or(known, |common| known.common(common))) == &Known::default() {
                    break;
                }
            }
            common.unwrap_or_default()
        }
    };
    // Only poison has a bit that is known both ways.
    Known { zeros: found.zeros & ones(width), ones: found.ones & !found.zeros & ones(width) }
}

/// The number in every lane, all of them defined.
fn exact_number(lanes: &[Lane]) -> Option<u128> {
    lanes[0].bits().filter(|_| lanes.iter().all(|lane| *lane == lanes[0]))
}

fn extended(known: Known, from: u32, with_sign: bool) -> Known {
    match with_sign {
        true => Known { zeros: signed(known.zeros, from) as u128, ones: signed(known.ones, from) as u128 },
        false => Known { zeros: known.zeros | !ones(from), ..known },
    }
}

fn signs_within(graph: &Graph, value: Value, depth: u32) -> u32 {
    let node = &graph[value.node];
    let width = graph.ty(value).bits();
    let signs = |bits: u128| {
        let number = signed(bits, width);
        (number ^ number >> 127).leading_zeros() - (128 - width)
    };
    if let Op::Const(lanes) = &node.op {
        return lanes.iter().map(|lane| lane.bits().map_or(1, signs)).min().unwrap_or(1);
    }
    let Some(depth) = depth.checked_sub(1).filter(|_| value.result == 0) else { return 1 };
    // Of an operand, as it is once it has been cut to this width.
    let cut = |operand: Value| {
        signs_within(graph, operand, depth).saturating_sub(graph.ty(operand).bits().saturating_sub(width))
    };
    let of = |operand: usize| cut(node.operands[operand]);
    let from = || graph.ty(node.operands[0]).bits();
    let count =
        || graph.lanes(node.operands[1]).and_then(exact_number).filter(|&by| by < width.into()).map(|by| by as u32);
    let found = match *node.op.meaning() {
        Op::Mask(_) => width,
        Op::Binary(Binary::And | Binary::Or | Binary::Xor) => of(0).min(of(1)),
        Op::Simd(Simd::Pack(Cast::Trunc | Cast::SSat)) => of(0).min(of(1)),
        Op::Binary(Binary::Sub) if graph.lanes(node.operands[0]).and_then(exact_number) == Some(0) => {
            known_within(Scope::of(graph), node.operands[1], depth).leading_zeros(width)
                + u32::from(known_within(Scope::of(graph), node.operands[1], depth).max(width) <= 1)
        }
        Op::Binary(Binary::Add | Binary::Sub) => of(0).min(of(1)).saturating_sub(1),
        Op::Binary(Binary::Mul) => (of(0) + of(1)).saturating_sub(width + 1),
        Op::Binary(Binary::AShr) if graph.is_ir => {
            of(0) + graph.splat(node.operands[1]).map_or(0, |by| by.min(128) as u32)
        }
        Op::Binary(Binary::SRem) if graph.is_ir => of(0).max(of(1)),
        Op::Binary(Binary::AShr) => count().map_or(1, |by| of(0) + by),
        Op::Binary(Binary::Shl) => count().map_or(1, |by| of(0).saturating_sub(by)),
        Op::Cast(Cast::SExt) | Op::Simd(Simd::Extend(Cast::SExt, _)) => of(0) + width - from(),
        Op::Simd(Simd::Own(own)) if own.gives == Gives::SignExtended => of(0) + width - from(),
        Op::Cast(Cast::Trunc) => of(0),
        Op::Parts if from() == width && node.operands.len() == 1 => of(0),
        Op::Extract if from() == width && graph.extract(value).is_some() => of(0),
        // Lanes that are all sign stay so when they are cut into narrower ones.
        Op::Bitcast
            if from() > width
                && from().is_multiple_of(width)
                && signs_within(graph, node.operands[0], depth) == from() =>
        {
            width
        }
        Op::Load(Access { narrow: bits @ 1.., signed: true, .. }) => width + 1 - u32::from(bits),
        Op::Argument { passing: Passing { whole, extension: Extension::Sign, lane_bits, .. }, .. }
            if width == u32::from(lane_bits) =>
        {
            (width + 1).saturating_sub(whole.bits())
        }
        _ if node.op.is_phi() => 1,
        _ => copied(graph, node).and_then(|operands| operands.iter().map(|&operand| cut(operand)).min()).unwrap_or(1),
    };
    found.clamp(1, width.max(1))
}
