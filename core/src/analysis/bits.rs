//! Known bits and sign bits. A fact holds of every lane; nothing is assumed of an undefined one.

use super::DEPTH;
use crate::graph::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Known {
    pub zeros: u128,
    pub ones: u128,
}

impl Known {
    fn exactly(bits: u128, width: u32) -> Self {
        Self { zeros: !bits & ones(width), ones: bits }
    }

    /// Only that the value is at most `limit`.
    fn at_most(limit: u128, width: u32) -> Self {
        Self { zeros: ones(width) & !ones(128 - limit.leading_zeros()), ones: 0 }
    }

    fn common(self, other: Self) -> Self {
        Self { zeros: self.zeros & other.zeros, ones: self.ones & other.ones }
    }

    /// The greatest value that it may have, unsigned.
    pub fn max(self, width: u32) -> u128 {
        !self.zeros & ones(width)
    }

    pub fn leading_zeros(self, width: u32) -> u32 {
        self.max(width).leading_zeros() - (128 - width)
    }

    pub fn trailing_zeros(self) -> u32 {
        self.zeros.trailing_ones()
    }

    pub fn is_non_negative(self, width: u32) -> bool {
        self.zeros & sign_bit(width) != 0
    }
}

pub fn known(graph: &Graph, value: Value) -> Known {
    known_within(graph, value, DEPTH)
}

/// How many of the top bits are copies of the sign, which counts itself.
pub fn sign_bits(graph: &Graph, value: Value) -> u32 {
    let Some(node) = graph.def(value) else { return 1 };
    let width = node.types[value.result as usize].bits();
    match signs_within(graph, value, DEPTH) {
        all if all == width => all,
        some => some.max(known(graph, value).leading_zeros(width)),
    }
}

/// The operands that the lanes of the result are taken from, whole or cut short.
fn copied<'a>(graph: &Graph, node: &'a Node) -> Option<&'a [Value]> {
    let same_width = |value: Value| graph.ty(value).bits() == node.ty().bits();
    match &node.op {
        Op::Select | Op::Blend => Some(&node.operands[1..]),
        Op::Insert => Some(&node.operands[..2]),
        // Each of its lanes is asked about in turn, and must not cost a look at all the others.
        Op::Build if node.operands.len() > 2 * WIDE => None,
        Op::Splat | Op::Build | Op::Materialise => Some(&node.operands),
        Op::Phi(_) if node.operands.len() <= 2 => Some(&node.operands),
        Op::Bitcast if same_width(node.operands[0]) => Some(&node.operands),
        Op::Binary(Binary::SMin | Binary::SMax) => Some(&node.operands),
        Op::Simd(Simd::View)
            if same_width(node.operands[0]) && node.ty().lanes() < graph.ty(node.operands[0]).lanes() =>
        {
            Some(&node.operands)
        }
        Op::Shuffle(mask) if !mask.contains(&NO_LANE) => {
            let first_only = mask.iter().all(|&lane| (lane as usize) < graph.ty(node.operands[0]).lanes());
            Some(&node.operands[..if first_only { 1 } else { 2 }])
        }
        _ => None,
    }
}

fn known_within(graph: &Graph, value: Value, depth: u32) -> Known {
    let Some(node) = graph.def(value).filter(|node| value.result == 0 && node.ty().is_data()) else {
        return Known::default();
    };
    let width = node.ty().bits();
    if let Op::Const(lanes) = &node.op {
        let lane = |lane: &Lane| lane.bits().map_or(Known::default(), |bits| Known::exactly(bits, width));
        return lanes.iter().map(lane).reduce(Known::common).unwrap_or_default();
    }
    let Some(depth) = depth.checked_sub(1) else { return Known::default() };
    let of = |operand: usize| known_within(graph, node.operands[operand], depth);
    let from = || graph.ty(node.operands[0]).bits();
    let found = match *node.op.meaning() {
        Op::Binary(op) if !matches!(op, Binary::SMin | Binary::SMax) => {
            of_binary(op, width, of(0), of(1), graph.lanes(node.operands[1]).and_then(exact_number))
        }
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
                let known = known_within(graph, operand, if node.op.is_phi() { depth.min(1) } else { depth });
                if common.insert(common.map_or(known, |common| known.common(common))) == &Known::default() {
                    break;
                }
            }
            common.unwrap_or_default()
        }
    };
    Known { zeros: found.zeros & ones(width), ones: found.ones & ones(width) }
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

fn of_binary(op: Binary, width: u32, a: Known, b: Known, count: Option<u128>) -> Known {
    let (most_a, most_b) = (a.max(width), b.max(width));
    let bounded = |limit: Option<u128>, low_zeros: u32| Known {
        zeros: Known::at_most(limit.unwrap_or(u128::MAX), width).zeros | ones(low_zeros),
        ones: 0,
    };
    match (op, count.filter(|&count| count < width.into()).map(|count| count as u32)) {
        (Binary::And, _) => Known { zeros: a.zeros | b.zeros, ones: a.ones & b.ones },
        (Binary::Or, _) => Known { zeros: a.zeros & b.zeros, ones: a.ones | b.ones },
        (Binary::Xor, _) => {
            Known { zeros: a.zeros & b.zeros | a.ones & b.ones, ones: a.zeros & b.ones | a.ones & b.zeros }
        }
        (Binary::Shl, Some(by)) => Known { zeros: a.zeros << by | ones(by), ones: a.ones << by },
        (Binary::LShr, Some(by)) => Known { zeros: a.zeros >> by | !ones(width - by), ones: a.ones >> by },
        (Binary::AShr, Some(by)) => extended(Known { zeros: a.zeros >> by, ones: a.ones >> by }, width - by, true),
        (Binary::Add, _) => bounded(most_a.checked_add(most_b), a.trailing_zeros().min(b.trailing_zeros())),
        (Binary::Sub, _) => bounded(None, a.trailing_zeros().min(b.trailing_zeros())),
        (Binary::Mul, _) => bounded(most_a.checked_mul(most_b), a.trailing_zeros() + b.trailing_zeros()),
        (Binary::LShr, _) if most_b < width.into() => Known::at_most(most_a, width),
        (Binary::UDiv | Binary::USubSat, _) => Known::at_most(most_a, width),
        (Binary::URem | Binary::UMin, _) => Known::at_most(most_a.min(most_b), width),
        (Binary::UMax | Binary::UAverage | Binary::UAverageUp | Binary::UDistance, _) => {
            Known::at_most(most_a.max(most_b), width)
        }
        _ => Known::default(),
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
            known_within(graph, node.operands[1], depth).leading_zeros(width)
                + u32::from(known_within(graph, node.operands[1], depth).max(width) <= 1)
        }
        Op::Binary(Binary::Add | Binary::Sub) => of(0).min(of(1)).saturating_sub(1),
        Op::Binary(Binary::Mul) => (of(0) + of(1)).saturating_sub(width + 1),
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
