//! Known bits and sign bits. A fact holds of every lane that is asked about; nothing is assumed of an undefined one.
//!
//! In IR a fact need not hold of a lane that is poison, so the flags of an operation count there.

use super::DEPTH;
use super::demanded::{LaneSet, contains};
use super::given::Scope;
use super::known::of_funnel;
pub use super::known::{Known, of_binary, of_unary};
use super::origins::{EVERY_LANE, Origin, origins, pieces};
use crate::graph::*;

pub fn known(graph: &Graph, value: Value) -> Known {
    known_within(Scope::of(graph), value, DEPTH)
}

pub fn known_in(graph: &Graph, value: Value, lanes: LaneSet) -> Known {
    known_of(Scope::of(graph), value, lanes, DEPTH)
}

/// How many of the top bits are copies of the sign, which counts itself.
pub fn sign_bits(graph: &Graph, value: Value) -> u32 {
    sign_bits_in(graph, value, EVERY_LANE)
}

pub fn sign_bits_in(graph: &Graph, value: Value, lanes: LaneSet) -> u32 {
    let Some(node) = graph.def(value) else { return 1 };
    let width = node.types[value.result as usize].bits();
    match signs_within(graph, value, lanes, DEPTH) {
        all if all == width => all,
        some => some.max(known_in(graph, value, lanes).sign_bits(width)),
    }
}

/// Each of these lanes is all ones or zero.
pub fn is_mask(graph: &Graph, value: Value, lanes: LaneSet) -> bool {
    graph.def(value).is_some() && signs_within(graph, value, lanes, DEPTH) == graph.ty(value).bits()
}

pub(super) fn known_within(scope: Scope, value: Value, depth: u32) -> Known {
    known_of(scope, value, EVERY_LANE, depth)
}

fn known_of(scope: Scope, value: Value, lanes: LaneSet, depth: u32) -> Known {
    let own = from_operands(scope, value, lanes, depth);
    scope.about(value).fold(own, |own, fact| own.with(fact.known))
}

/// The depth that is left below a node. The wrappers of type legalisation are not counted.
fn below(node: &Node, depth: u32) -> Option<u32> {
    if matches!(node.op, Op::Parts | Op::Part(_)) { Some(depth) } else { depth.checked_sub(1) }
}

fn among(constant: &[Lane], lanes: LaneSet) -> impl Iterator<Item = &Lane> {
    constant.iter().enumerate().filter(move |&(lane, _)| contains(lanes, lane)).map(|(_, lane)| lane)
}

fn from_operands(scope: Scope, value: Value, lanes: LaneSet, depth: u32) -> Known {
    let graph = scope.graph;
    let Some(node) = graph.def(value).filter(|node| value.result == 0 && node.ty().is_data()) else {
        return Known::default();
    };
    let width = node.ty().bits();
    if let Op::Const(constant) = &node.op {
        let lane = |lane: &Lane| lane.bits().map_or(Known::default(), |bits| Known::exactly(bits, width));
        let counts = |lane: &&Lane| !graph.is_ir || **lane != Lane::Poison;
        return among(constant, lanes).filter(counts).map(lane).reduce(Known::common).unwrap_or_default();
    }
    let Some(depth) = below(node, depth) else { return Known::default() };
    let scope = scope.below(node);
    let flags = if graph.is_ir { node.flags } else { Flags::NONE };
    let of = |operand: usize| known_of(scope, node.operands[operand], lanes, depth);
    let moved = || known_of_origins(scope, node, lanes, depth);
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
        Op::Unary(op) if !op.is_float() => of_unary(op, flags, width, of(0)),
        Op::Ternary(op @ (Ternary::FShl | Ternary::FShr)) => of_funnel(op, width, of(0), of(1), of(2)),
        Op::Cast(Cast::ZExt) if flags.has(Flags::NNEG) => extended(of(0), from() - 1, false),
        Op::Cast(Cast::PtrToInt | Cast::IntToPtr) if graph.is_ir => extended(of(0), from(), false),
        Op::Cast(cast @ (Cast::ZExt | Cast::SExt)) => extended(of(0), from(), cast == Cast::SExt),
        Op::Simd(Simd::Extend(cast @ (Cast::ZExt | Cast::SExt), _)) => extended(moved(), from(), cast == Cast::SExt),
        Op::Extract if graph.extract(value).is_some() => extended(moved(), from(), false),
        Op::Bitcast if from() != width && !graph.is_ir => known_of_pieces(scope, node, lanes, depth),
        Op::Simd(Simd::Own(own)) => match own.gives {
            Gives::Anything => Known::default(),
            Gives::AtMost(limit) => Known::at_most(limit.into(), width),
            Gives::SignExtended => extended(known_within(scope, node.operands[0], depth), from(), true),
        },
        Op::Cast(Cast::Trunc | Cast::AnyExt) => of(0),
        Op::Simd(Simd::Pack(Cast::Trunc)) => moved(),
        Op::Simd(Simd::Pack(cast @ (Cast::SSat | Cast::SUSat))) => {
            let both = moved();
            if both.max(from()) <= ones(width - u32::from(cast == Cast::SSat)) { both } else { Known::default() }
        }
        Op::Compare(_) => Known::at_most(1, width),
        Op::Simd(Simd::SignMask) => Known::at_most(ones(graph.ty(node.operands[0]).lanes() as u32), width),
        Op::Simd(Simd::SumDistances) => Known::at_most(8 * 255, width),
        Op::Load(Access { narrow: bits @ 1.., signed: false, .. }) => Known::at_most(ones(bits.into()), width),
        Op::Argument { passing: Passing { whole, extension: Extension::Zero, lane_bits, .. }, .. }
            if width == u32::from(lane_bits) =>
        {
            Known::at_most(ones(whole.bits().min(width)), width)
        }
        Op::Alloca(ref slot) => Known { zeros: u128::from(slot.align.min(StackSlot::ALIGN)) - 1, ones: 0 },
        Op::Simd(Simd::Extend(..) | Simd::Pack(_)) => Known::default(),
        _ => moved(),
    };
    // Only poison has a bit that is known both ways.
    Known { zeros: found.zeros & ones(width), ones: found.ones & !found.zeros & ones(width) }
}

/// What the lanes have in common that these are taken from.
fn known_of_origins(scope: Scope, node: &Node, lanes: LaneSet, depth: u32) -> Known {
    let depth = if node.op.is_phi() { depth.min(1) } else { depth };
    let mut common = None;
    for Origin { value, lanes } in origins(scope.graph, node, lanes).unwrap_or_default() {
        let known = known_of(scope, value, lanes, depth);
        if common.insert(common.map_or(known, |common| known.common(common))) == &Known::default() {
            break;
        }
    }
    common.unwrap_or_default()
}

/// Of a bitcast that cuts lanes into narrower ones, or joins them into wider ones.
fn known_of_pieces(scope: Scope, node: &Node, lanes: LaneSet, depth: u32) -> Known {
    let source = node.operands[0];
    let (from, width) = (scope.graph.ty(source).bits(), node.ty().bits());
    let mut found: Option<Known> = None;
    for (offset, lanes) in pieces(scope.graph.ty(source), node.ty(), lanes) {
        // There is a question for each piece, so each gets less depth.
        let Known { zeros, ones } = known_of(scope, source, lanes, depth.saturating_sub(1));
        found = Some(if from > width {
            let piece = Known { zeros: zeros >> offset, ones: ones >> offset };
            found.map_or(piece, |others| others.common(piece))
        } else {
            found.unwrap_or_default().with(Known { zeros: zeros << offset, ones: ones << offset })
        });
    }
    found.unwrap_or_default()
}

/// The least and the greatest of these lanes of a constant, if all are defined.
fn bounds(graph: &Graph, value: Value, lanes: LaneSet) -> Option<(u128, u128)> {
    let widen = |(least, most): (u128, u128), lane: &Lane| lane.bits().map(|bits| (least.min(bits), most.max(bits)));
    among(graph.lanes(value)?, lanes).try_fold((u128::MAX, 0), widen).filter(|(least, most)| least <= most)
}

fn extended(known: Known, from: u32, with_sign: bool) -> Known {
    match with_sign {
        true => Known { zeros: signed(known.zeros, from) as u128, ones: signed(known.ones, from) as u128 },
        false => Known { zeros: known.zeros | !ones(from), ..known },
    }
}

fn signs_within(graph: &Graph, value: Value, lanes: LaneSet, depth: u32) -> u32 {
    let node = &graph[value.node];
    let width = graph.ty(value).bits();
    let signs = |bits: u128| {
        let number = signed(bits, width);
        (number ^ number >> 127).leading_zeros() - (128 - width)
    };
    if let Op::Const(constant) = &node.op {
        return among(constant, lanes).map(|lane| lane.bits().map_or(1, signs)).min().unwrap_or(1);
    }
    let Some(depth) = below(node, depth).filter(|_| value.result == 0) else { return 1 };
    // Of an operand, as it is once it has been cut to this width.
    let cut = |Origin { value, lanes }| {
        signs_within(graph, value, lanes, depth).saturating_sub(graph.ty(value).bits().saturating_sub(width))
    };
    let of = |operand: usize| cut(Origin { value: node.operands[operand], lanes });
    let moved = || origins(graph, node, lanes).and_then(|all| all.into_iter().map(cut).min()).unwrap_or(1);
    let of_both = || match of(0) {
        1 => 1,
        first => first.min(of(1)),
    };
    let from = || graph.ty(node.operands[0]).bits();
    let known = |operand: usize| known_of(Scope::of(graph), node.operands[operand], lanes, depth);
    let counts = || bounds(graph, node.operands[1], lanes).filter(|&(_, most)| most < width.into());
    let found = match *node.op.meaning() {
        Op::Mask(_) => width,
        Op::Binary(Binary::And | Binary::Or | Binary::Xor | Binary::UMin | Binary::UMax) => of_both(),
        Op::Binary(op @ (Binary::SMin | Binary::SMax)) => {
            clamped(graph, node, op).map_or_else(of_both, |limits| signs(limits.0).min(signs(limits.1)))
        }
        Op::Simd(Simd::Pack(Cast::Trunc | Cast::SSat)) => moved(),
        Op::Binary(Binary::Sub) if bounds(graph, node.operands[0], lanes) == Some((0, 0)) => {
            let negated = known(1);
            negated.leading_zeros(width) + u32::from(negated.max(width) <= 1)
        }
        Op::Binary(Binary::Add | Binary::Sub) => of_both().saturating_sub(1),
        Op::Binary(Binary::Mul) => (of(0) + of(1)).saturating_sub(width + 1),
        Op::Binary(Binary::AShr) if graph.is_ir => {
            of(0) + graph.splat(node.operands[1]).map_or(0, |by| by.min(128) as u32)
        }
        Op::Binary(Binary::SRem) if graph.is_ir => of(0).max(of(1)),
        Op::Binary(Binary::AShr) => counts().map_or(1, |(least, _)| of(0) + least as u32),
        Op::Binary(Binary::Shl) => counts().map_or(1, |(_, most)| of(0).saturating_sub(most as u32)),
        Op::Cast(Cast::SExt) => of(0) + width - from(),
        Op::Simd(Simd::Extend(Cast::SExt, _)) => moved() + width - from(),
        Op::Cast(Cast::ZExt) | Op::Simd(Simd::Extend(Cast::ZExt, _)) => width - from(),
        Op::Simd(Simd::Own(own)) if own.gives == Gives::SignExtended => {
            cut(Origin { value: node.operands[0], lanes: EVERY_LANE }) + width - from()
        }
        Op::Cast(Cast::Trunc) => of(0),
        Op::Extract if from() != width => 1,
        Op::Bitcast if from() > width => {
            let source = node.operands[0];
            let of_piece = |(offset, lanes): (u32, LaneSet)| {
                signs_within(graph, source, lanes, depth.saturating_sub(1)).saturating_sub(from() - width - offset)
            };
            pieces(graph.ty(source), node.ty(), lanes).into_iter().map(of_piece).min().unwrap_or(1)
        }
        Op::Load(Access { narrow: bits @ 1.., signed: true, .. }) => width + 1 - u32::from(bits),
        Op::Argument { passing: Passing { whole, extension: Extension::Sign, lane_bits, .. }, .. }
            if width == u32::from(lane_bits) =>
        {
            (width + 1).saturating_sub(whole.bits())
        }
        Op::Phi(_) | Op::Simd(Simd::Extend(..) | Simd::Pack(_)) => 1,
        _ => moved(),
    };
    found.clamp(1, width.max(1))
}

/// The two limits of `smin(smax(x, a), b)`, or of the same the other way round. The result lies between them.
fn clamped(graph: &Graph, node: &Node, op: Binary) -> Option<(u128, u128)> {
    let other = if op == Binary::SMin { Binary::SMax } else { Binary::SMin };
    let (_, inner) = graph.binary(node.operands[0], other)?;
    let exact = |value| bounds(graph, value, EVERY_LANE).filter(|(least, most)| least == most);
    Some((exact(inner)?.0, exact(node.operands[1])?.0))
}
