//! The interval in which an integer lies, in every lane that is not poison.

use super::DEPTH;
use super::bits::{self, Known, known_within};
use super::given::Scope;
use super::origins::{EVERY_LANE, origins};
use crate::graph::*;
use std::cmp::Ordering;

/// The numbers from `start` up to `last`, which may wrap round. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub start: u128,
    pub last: u128,
    pub width: u32,
}

impl Range {
    pub fn new(start: u128, last: u128, width: u32) -> Self {
        Self { start: start & ones(width), last: last & ones(width), width }
    }

    pub fn full(width: u32) -> Self {
        Self::new(0, u128::MAX, width)
    }

    pub fn exactly(bits: u128, width: u32) -> Self {
        Self::new(bits, bits, width)
    }

    pub fn from_known(known: Known, width: u32) -> Self {
        // With the sign unknown, the signed order has the same ends and often a wider gap between them.
        let sign = sign_bit(width) & !known.mask();
        let unsigned = Self::new(known.ones, known.max(width), width);
        unsigned.intersection(Self::new(known.ones | sign, known.max(width) & !sign, width))
    }

    /// Both ends are cut to what the width holds.
    fn unsigned(least: u128, most: u128, width: u32) -> Self {
        Self::new(least.min(ones(width)), most.min(ones(width)), width)
    }

    fn signed(least: i128, most: i128, width: u32) -> Self {
        let greatest = ones(width - 1) as i128;
        let cut = |number: i128| number.min(greatest).max(!greatest) as u128;
        Self::new(cut(least), cut(most), width)
    }

    /// The numbers that compare so with some number of `other`, if there are any.
    pub fn satisfying(predicate: Predicate, other: Range) -> Option<Self> {
        let width = other.width;
        match (predicate, other.number()) {
            (Predicate::EQ, _) => return Some(other),
            (Predicate::NE, Some(_)) => return other.complement(),
            (Predicate::NE, None) => return Some(Self::full(width)),
            _ => {}
        }
        let flip = if predicate.is_signed() { sign_bit(width) } else { 0 };
        let (least, most) = other.bounds(predicate.is_signed());
        let step = u128::from(!predicate.accepts(Some(Ordering::Equal)));
        if predicate.accepts(Some(Ordering::Less)) {
            return Some(Self::new(flip, most.checked_sub(step)? ^ flip, width));
        }
        let start = least.checked_add(step).filter(|&start| start <= ones(width))?;
        Some(Self::new(start ^ flip, !flip, width))
    }

    /// One less than how many numbers it has.
    pub fn span(self) -> u128 {
        self.last.wrapping_sub(self.start) & ones(self.width)
    }

    pub fn is_full(self) -> bool {
        self.span() == ones(self.width)
    }

    pub fn number(self) -> Option<u128> {
        (self.start == self.last).then_some(self.start)
    }

    pub fn contains(self, bits: u128) -> bool {
        bits.wrapping_sub(self.start) & ones(self.width) <= self.span()
    }

    pub fn covers(self, other: Range) -> bool {
        let moved = other.plus(self.start.wrapping_neg());
        self.is_full() || moved.start <= moved.last && moved.last <= self.span()
    }

    pub fn meets(self, other: Range) -> bool {
        self.contains(other.start) || other.contains(self.start)
    }

    pub fn plus(self, bits: u128) -> Self {
        Self::new(self.start.wrapping_add(bits), self.last.wrapping_add(bits), self.width)
    }

    pub fn negated(self) -> Self {
        Self::new(self.last.wrapping_neg(), self.start.wrapping_neg(), self.width)
    }

    pub fn complement(self) -> Option<Self> {
        (!self.is_full()).then(|| Self::new(self.last.wrapping_add(1), self.start.wrapping_sub(1), self.width))
    }

    /// The least and the greatest. Signed ones have the sign bit flipped, which puts them in unsigned order.
    pub fn bounds(self, with_sign: bool) -> (u128, u128) {
        let flip = if with_sign { sign_bit(self.width) } else { 0 };
        let (start, last) = (self.start ^ flip, self.last ^ flip);
        if start <= last { (start, last) } else { (0, ones(self.width)) }
    }

    pub fn umin(self) -> u128 {
        self.bounds(false).0
    }

    pub fn umax(self) -> u128 {
        self.bounds(false).1
    }

    pub fn smin(self) -> i128 {
        signed(self.bounds(true).0 ^ sign_bit(self.width), self.width)
    }

    pub fn smax(self) -> i128 {
        signed(self.bounds(true).1 ^ sign_bit(self.width), self.width)
    }

    pub fn known(self) -> Known {
        Known::between(self.umin(), self.umax(), self.width)
    }

    /// The least range that holds every number that is in both.
    pub fn intersection(self, other: Range) -> Self {
        match (self.contains(other.start), other.contains(self.start)) {
            _ if other.covers(self) => self,
            _ if self.covers(other) => other,
            (true, false) => Self { start: other.start, ..self },
            (false, true) => Self { last: other.last, ..self },
            _ if other.span() < self.span() => other,
            _ => self,
        }
    }

    /// The least range that holds both.
    pub fn union(self, other: Range) -> Self {
        let mut best = Self::full(self.width);
        for each in [self, other, Self { last: other.last, ..self }, Self { start: other.start, ..self }] {
            if each.span() < best.span() && each.covers(self) && each.covers(other) {
                best = each;
            }
        }
        best
    }

    /// Extended or truncated.
    pub fn resized(self, cast: Cast, width: u32) -> Self {
        match cast {
            Cast::ZExt => Self::new(self.umin(), self.umax(), width),
            Cast::SExt => Self::signed(self.smin(), self.smax(), width),
            _ if self.span() < ones(width) => Self::new(self.start, self.last, width),
            _ => Self::full(width),
        }
    }

    fn magnitude(self) -> Self {
        let (least, most) = (self.smin().unsigned_abs(), self.smax().unsigned_abs());
        let has_both_signs = self.smin() < 0 && self.smax() >= 0;
        Self::new(
            if has_both_signs { (!self.contains(0)).into() } else { least.min(most) },
            least.max(most),
            self.width,
        )
    }
}

/// The outcome of an integer comparison, if all numbers of these ranges give the same.
pub fn decide(predicate: Predicate, a: Range, b: Range) -> Option<bool> {
    let may_be = |predicate| Range::satisfying(predicate, b).is_some_and(|wanted| wanted.meets(a));
    let may_hold = may_be(predicate);
    (may_hold != may_be(predicate.inverse())).then_some(may_hold)
}

/// The least and the greatest true result of `add`, `sub` or `mul`, unsigned. `None` is outside 128 bits.
fn unsigned_ends(op: Binary, a: Range, b: Range) -> [Option<u128>; 2] {
    match op {
        Binary::Add => [a.umin().checked_add(b.umin()), a.umax().checked_add(b.umax())],
        Binary::Sub => [a.umin().checked_sub(b.umax()), a.umax().checked_sub(b.umin())],
        _ => [a.umin().checked_mul(b.umin()), a.umax().checked_mul(b.umax())],
    }
}

/// The same with signs, saturated to 128 bits.
fn signed_ends(op: Binary, a: Range, b: Range) -> [i128; 2] {
    match op {
        Binary::Add => [a.smin().saturating_add(b.smin()), a.smax().saturating_add(b.smax())],
        Binary::Sub => [a.smin().saturating_sub(b.smax()), a.smax().saturating_sub(b.smin())],
        _ => corners(a, b, i128::saturating_mul),
    }
}

/// The extremes of a function that is monotonic in each operand.
fn corners(a: Range, b: Range, function: fn(i128, i128) -> i128) -> [i128; 2] {
    let mut ends = [i128::MAX, i128::MIN];
    for x in [a.smin(), a.smax()] {
        for y in [b.smin(), b.smax()] {
            let result = function(x, y);
            ends = [ends[0].min(result), ends[1].max(result)];
        }
    }
    ends
}

/// `add`, `sub`, `mul` or `shl` keeps the promise `flag`, which is `nuw` or `nsw`, on all numbers of these ranges.
pub fn never_wraps(op: Binary, flag: Flags, a: Range, b: Range) -> bool {
    let width = a.width;
    match op {
        Binary::Shl => {
            let room = if flag == Flags::NUW { a.umax() } else { (a.smax().max(!a.smin()) as u128) << 1 };
            b.umax() <= (room.leading_zeros() - (128 - width)).into()
        }
        Binary::Add | Binary::Sub | Binary::Mul if flag == Flags::NUW => {
            unsigned_ends(op, a, b).iter().all(|end| end.is_some_and(|end| end <= ones(width)))
        }
        Binary::Add | Binary::Sub | Binary::Mul => {
            let fits = |&end: &i128| signed(end as u128, width) == end && end != i128::MIN && end != i128::MAX;
            signed_ends(op, a, b).iter().all(fits)
        }
        _ => false,
    }
}

/// The results of `add`, `sub` or `mul`, if those that do not fit are saturated or left out.
fn saturated(op: Binary, with_sign: bool, a: Range, b: Range) -> Range {
    if with_sign {
        let [least, most] = signed_ends(op, a, b);
        return Range::signed(least, most, a.width);
    }
    let beyond = if op == Binary::Sub { 0 } else { u128::MAX };
    let [least, most] = unsigned_ends(op, a, b);
    Range::unsigned(least.unwrap_or(beyond), most.unwrap_or(beyond), a.width)
}

fn arithmetic(op: Binary, flags: Flags, a: Range, b: Range) -> Range {
    let addend = if op == Binary::Sub { b.negated() } else { b };
    let mut range = Range::full(a.width);
    if op != Binary::Mul && a.span() < ones(a.width) - b.span() {
        range = Range::new(a.start.wrapping_add(addend.start), a.last.wrapping_add(addend.last), a.width);
    }
    for flag in [Flags::NUW, Flags::NSW] {
        if flags.has(flag) || op == Binary::Mul && never_wraps(op, flag, a, b) {
            range = range.intersection(saturated(op, flag == Flags::NSW, a, b));
        }
    }
    range
}

/// The range of `a op b`, wherever that is not poison.
pub fn of_binary(op: Binary, flags: Flags, a: Range, b: Range) -> Range {
    use Binary::*;
    let width = a.width;
    let unsigned = |least, most| Range::unsigned(least, most, width);
    let signed = |[least, most]: [i128; 2]| Range::signed(least, most, width);
    let [fewest, most] = [b.umin(), b.umax()].map(|count| count.min((width - 1).into()));
    // An exact quotient of what is not zero is not zero.
    let floor = u128::from(flags.has(Flags::EXACT) && !a.contains(0));
    match op {
        Add | Sub | Mul => arithmetic(op, flags, a, b),
        Shl if most + 1 < width.into() => arithmetic(Mul, flags, a, unsigned(1 << fewest, 1 << most)),
        Shl if flags.has(Flags::NUW) || a.number() == Some(1) => {
            saturated(Mul, false, a, unsigned(1 << fewest, 1 << most))
        }
        LShr => unsigned(floor.max(a.umin() >> most), floor.max(a.umax() >> fewest)),
        AShr => signed(corners(a, unsigned(fewest, most), |x, by| x >> by)),
        UDiv => unsigned(floor.max(a.umin() / b.umax().max(1)), floor.max(a.umax() / b.umin().max(1))),
        SDiv if b.smin() > 0 || b.smax() < 0 => signed(corners(a, b, i128::saturating_div)),
        SDiv if a.smin() > i128::MIN => signed([-(a.magnitude().last as i128), a.magnitude().last as i128]),
        URem => unsigned(0, a.umax().min(b.umax().saturating_sub(1))),
        SRem => {
            let limit = b.magnitude().last.saturating_sub(1) as i128;
            signed([a.smin().min(0).max(-limit), a.smax().max(0).min(limit)])
        }
        And => unsigned(0, a.umax().min(b.umax())),
        Or if flags.has(Flags::DISJOINT) => arithmetic(Add, Flags::NUW | Flags::NSW, a, b),
        Or => unsigned(a.umin().max(b.umin()), u128::MAX),
        // ~a = -a - 1
        Xor if b.number() == Some(ones(width)) => a.negated().plus(u128::MAX),
        UMin => unsigned(a.umin().min(b.umin()), a.umax().min(b.umax())).intersection(a.union(b)),
        UMax => unsigned(a.umin().max(b.umin()), a.umax().max(b.umax())).intersection(a.union(b)),
        SMin => signed([a.smin().min(b.smin()), a.smax().min(b.smax())]).intersection(a.union(b)),
        SMax => signed([a.smin().max(b.smin()), a.smax().max(b.smax())]).intersection(a.union(b)),
        UAddSat | SAddSat => saturated(Add, op == SAddSat, a, b),
        USubSat | SSubSat => saturated(Sub, op == SSubSat, a, b),
        _ => Range::full(width),
    }
}

/// Of an integer or a pointer. Outside IR it says only what the known bits do.
pub fn range(graph: &Graph, value: Value) -> Range {
    range_in(Scope::of(graph), value)
}

pub(super) fn range_in(scope: Scope, value: Value) -> Range {
    let own = range_within(scope, value, DEPTH - 2);
    if scope.graph.is_constant(value) {
        return own;
    }
    own.intersection(Range::from_known(known_within(scope, value, DEPTH), own.width))
}

fn range_within(scope: Scope, value: Value, depth: u32) -> Range {
    let own = from_operands(scope, value, depth).unwrap_or(Range::full(scope.graph.ty(value).bits()));
    scope.about(value).fold(own, |own, fact| own.intersection(fact.range))
}

fn from_operands(scope: Scope, value: Value, depth: u32) -> Option<Range> {
    let graph = scope.graph;
    let node = graph.def(value).filter(|_| value.result == 0)?;
    let width = node.ty().bits();
    if let Op::Const(lanes) = &node.op {
        let lane = |lane: &Lane| lane.bits().map_or(Range::full(width), |bits| Range::exactly(bits, width));
        let counts = |lane: &&Lane| !graph.is_ir || **lane != Lane::Poison;
        return lanes.iter().filter(counts).map(lane).reduce(|a, b| if a == b { a } else { a.union(b) });
    }
    let depth = depth.checked_sub(1).filter(|_| graph.is_ir && !node.ty().is_float())?;
    let scope = scope.below(node);
    let of = |operand: usize| range_within(scope, node.operands[operand], depth);
    Some(match node.op {
        Op::Binary(op) => {
            let (a, b) = (of(0), of(1));
            let range = of_binary(op, node.flags, a, b);
            if !op.is_bitwise() {
                return Some(range);
            }
            range.intersection(Range::from_known(bits::of_binary(op, node.flags, width, a.known(), b.known()), width))
        }
        Op::Cast(cast @ (Cast::ZExt | Cast::SExt | Cast::Trunc)) => of(0).resized(cast, width),
        Op::Unary(Unary::Abs) if node.flags.has(Flags::EDGE_IS_POISON) => {
            of(0).magnitude().intersection(Range::new(0, ones(width - 1), width))
        }
        Op::Unary(Unary::Abs) => of(0).magnitude(),
        Op::Unary(op @ (Unary::CtPop | Unary::Ctlz | Unary::Cttz)) => of_count(op, node.flags, of(0)),
        Op::Composite(ref composite) if composite.three_way().is_some() => Range::signed(-1, 1, width),
        Op::Alloca(_) => Range::new(1, u128::MAX, width),
        Op::Select => {
            let arm = |side: usize| under(graph, node.operands[0], side == 1, node.operands[side], of(side));
            arm(1).union(arm(2))
        }
        Op::Phi(ref blocks) if blocks.len() <= 4 => {
            let incoming = |(&from, &operand): (&BlockId, &Value)| {
                let range = range_within(scope, operand, depth.min(1));
                let edge = super::given::edge_condition(graph, from, node.block);
                edge.map_or(range, |(condition, truth)| under(graph, condition, truth, operand, range))
            };
            blocks.iter().zip(&node.operands).map(incoming).reduce(Range::union)?
        }
        Op::Extract => of(0),
        Op::Insert | Op::Shuffle(_) => {
            let origins = origins(graph, node, EVERY_LANE)?;
            let is_read = |&operand: &usize| origins.iter().any(|origin| origin.value == node.operands[operand]);
            (0..2).filter(is_read).map(of).reduce(Range::union)?
        }
        _ => return None,
    })
}

fn of_count(op: Unary, flags: Flags, a: Range) -> Range {
    let width = a.width;
    let may_be_zero = a.contains(0) && !flags.has(Flags::EDGE_IS_POISON);
    let zeros = |bits: u128| u128::from(bits.leading_zeros() - (128 - width));
    let (least, most) = match op {
        Unary::CtPop => ((!a.contains(0)).into(), u128::from(width) - zeros(a.umax())),
        Unary::Ctlz => (zeros(a.umax()), zeros(a.umin().max((!may_be_zero).into()))),
        _ => (0, (width - u32::from(!may_be_zero)).into()),
    };
    Range::unsigned(least, most.max(least), width)
}

/// The range of `value` where a condition, which may compare it with a constant, has this truth.
fn under(graph: &Graph, condition: Value, truth: bool, value: Value, range: Range) -> Range {
    let allowed = || {
        let (predicate, _, limit) = graph.comparison(condition).filter(|found| found.1 == value)?;
        let limit = Range::exactly(graph.splat(limit)?, range.width);
        Range::satisfying(if truth { predicate } else { predicate.inverse() }, limit)
    };
    allowed().map_or(range, |allowed| range.intersection(allowed))
}
