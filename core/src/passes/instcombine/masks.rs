//! Tests of some bits of a value, or of the bits in which two values differ.

use super::draft::{self, Best};
use super::intervals::Joined;
use crate::analysis::bits::known;
use crate::analysis::facts::implies_poison;
use crate::analysis::range::Range;
use crate::eval::fold_lane;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "compare.bits",
        title: "Test the bits where they come from",
        why: "The operations before the comparison only move or flip the bits that it looks at. \
              A mask on their source does the same with less.",
        llvm: "InstCombinerImpl::foldICmpAndShift",
        roots: &[Opcode::Compare],
        example: "%down = lshr i32 %x, 4\n%low = and i32 %down, 3\n%two = icmp eq i32 %low, 2",
        apply: single,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "compare.merge-bits",
        title: "Merge two tests of bits",
        why: "Both tests look at bits of one value, or at the same bits of two. One mask and one comparison do for both.",
        llvm: "foldLogOpOfMaskedICmps",
        roots: &[Opcode::Binary, Opcode::Select],
        example: "%a = icmp eq i32 %x, 0\n%b = icmp eq i32 %y, 0\n%both = and i1 %a, %b",
        apply: merge,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "compare.bit-to-number",
        title: "Move a tested bit into place",
        why: "The result only depends on one bit, and is that bit moved or spread. A shift needs no comparison.",
        llvm: "InstCombinerImpl::transformZExtICmp, foldSelectICmpAnd",
        roots: &[Opcode::Cast, Opcode::Select],
        example: "%bit = and i32 %x, 1\n%set = icmp eq i32 %bit, 1\n%r = zext i1 %set to i64",
        apply: bit_to_number,
        ..Rule::OPTIONAL
    },
];

/// How many operations are looked through.
const DEPTH: usize = 4;

/// `(x ^ y) & mask` is `bits`, or is not. Bits outside the mask make it an equation that never holds.
#[derive(Clone, Copy)]
struct Test {
    x: Value,
    y: Option<Value>,
    mask: u128,
    bits: u128,
    is_equal: bool,
}

impl Test {
    /// The flag as a test of its own operand.
    fn of(graph: &Graph, flag: Value) -> Option<Self> {
        let Some((predicate, x, y)) = graph.comparison(flag) else {
            let own = Self { x: flag, y: None, mask: 1, bits: 1, is_equal: true };
            return own.deeper(graph);
        };
        let width = graph.ty(x).bits();
        if !graph.ty(x).is_int() {
            return None;
        }
        if !graph.is_constant(y) && predicate.is_equality() {
            return Some(Self { x, y: Some(y), mask: ones(width), bits: 0, is_equal: predicate == Predicate::EQ });
        }
        let limit = Range::exactly(graph.splat(y)?, width);
        // An aligned interval is a test of the bits above it.
        [(predicate, true), (predicate.inverse(), false)].into_iter().find_map(|(predicate, is_equal)| {
            let range = Range::satisfying(predicate, limit)?;
            let low = range.span();
            let is_aligned = low & low.wrapping_add(1) == 0 && range.start & low == 0;
            is_aligned.then_some(Self { x, y: None, mask: ones(width) & !low, bits: range.start, is_equal })
        })
    }

    /// The flag as a test of each value that it is computed from.
    fn all(graph: &Graph, flag: Value) -> Vec<Self> {
        std::iter::successors(Self::of(graph, flag), |test| test.deeper(graph)).take(DEPTH + 1).collect()
    }

    fn deeper(self, graph: &Graph) -> Option<Self> {
        if self.outcome().is_some() {
            return None;
        }
        let node = &graph[self.x.node];
        let Some(y) = self.y else {
            return match graph.any_binary(self.x) {
                Some((Xor, x, y)) if !graph.is_constant(y) => Some(Self { x, y: Some(y), ..self }),
                _ => self.through(graph, node),
            };
        };
        // The same operation on both sides moves their differences alike.
        let other = &graph[y.node];
        let moves = matches!(node.op, Op::Binary(And | Shl | LShr | AShr) | Op::Cast(_))
            || matches!(node.op, Op::Unary(Unary::BSwap | Unary::BitReverse));
        if !moves || node.op != other.op || node.operands[1..] != other.operands[1..] {
            return None;
        }
        let y = Some(other.operands[0]).filter(|&y| graph.ty(y) == graph.ty(node.operands[0]))?;
        Some(Self { y: Some(y), ..self.through(graph, node)? })
    }

    /// The same test of the first operand of `node`, whose second is a constant.
    fn through(self, graph: &Graph, node: &Node) -> Option<Self> {
        let Self { mask, bits, .. } = self;
        let x = *node.operands.first().filter(|&&x| graph.ty(x).is_int() && !graph.is_constant(x))?;
        let (width, from) = (node.ty().bits(), graph.ty(x).bits());
        let constant = || graph.splat(*node.operands.last()?);
        let count = || constant().filter(|&by| by < width.into()).map(|by| by as u32);
        let is_low = mask & mask.wrapping_add(1) == 0;
        let never = (0, 1);
        // The bits from `top` up are copies of one, which goes to `sign`.
        let with_copies = |top: u32, by: u32| {
            let (high_mask, high_bits) = (mask >> top, bits >> top);
            let moved = |low: u128, high: u128| (low & ones(top) | u128::from(high != 0) << top) << by;
            if high_bits != 0 && high_bits != high_mask {
                never
            } else {
                (moved(mask, high_mask), moved(bits, high_bits))
            }
        };
        let (mask, bits) = match node.op {
            Op::Binary(And) => (mask & constant()?, bits),
            Op::Binary(Or) => (mask & !constant()?, bits ^ constant()? & mask),
            Op::Binary(Xor) => (mask, bits ^ constant()? & mask),
            // A carry only travels upwards.
            Op::Binary(Add) if is_low => (mask, bits.wrapping_sub(constant()?) & mask),
            Op::Binary(Mul) if is_low && constant()? & 1 == 1 => (mask, bits.wrapping_mul(inverse(constant()?)) & mask),
            Op::Binary(Shl) if bits & ones(count()?) != 0 => never,
            Op::Binary(Shl) => (mask >> count()?, bits >> count()?),
            Op::Binary(LShr) if bits & !ones(width - count()?) != 0 => never,
            Op::Binary(LShr) => (mask << count()?, bits << count()?),
            Op::Binary(AShr) => with_copies(width - 1 - count()?, count()?),
            Op::Cast(Cast::SExt) => with_copies(from - 1, 0),
            Op::Cast(Cast::Trunc | Cast::ZExt) => (mask, bits),
            Op::Unary(Unary::BSwap | Unary::BitReverse) => {
                let moved =
                    |bits| fold_lane(&node.op, Flags::NONE, node.ty(), &[(node.ty(), Lane::Bits(bits))])?.bits();
                (moved(mask)?, moved(bits)?)
            }
            Op::Ternary(op @ (Ternary::FShl | Ternary::FShr)) if node.operands[1] == x && count()? > 0 => {
                let left = if op == Ternary::FShl { width - count()? } else { count()? };
                let turned = |bits: u128| (bits << left | bits >> (width - left)) & ones(width);
                (turned(mask), turned(bits))
            }
            // cttz(x) = 2 → x & 7 = 4
            Op::Unary(Unary::Cttz) if mask == ones(width) && bits < width.into() => (ones(bits as u32 + 1), 1 << bits),
            Op::Unary(Unary::Cttz | Unary::CtPop) if mask == ones(width) && bits == width.into() => {
                (mask, if node.op == Op::Unary(Unary::CtPop) { mask } else { 0 })
            }
            Op::Unary(Unary::CtPop) if mask == ones(width) && bits == 0 => (mask, 0),
            _ => return None,
        };
        Some(Self { x, mask: mask & ones(from), bits, ..self })
    }

    fn outcome(self) -> Option<bool> {
        (self.mask == 0 || self.bits & !self.mask != 0).then_some((self.bits == 0) == self.is_equal)
    }

    /// An equation if it can be: one bit that is not this is that.
    fn as_equation(self) -> Self {
        if !self.is_equal && self.mask.is_power_of_two() {
            return Self { bits: self.bits ^ self.mask, is_equal: true, ..self };
        }
        self
    }

    fn inverted_if(self, inverts: bool) -> Self {
        Self { is_equal: self.is_equal != inverts, ..self }
    }

    /// The one test that is true where two of the same value are.
    fn and(self, other: Self) -> Option<Self> {
        let (a, b) = (self.as_equation(), other.as_equation());
        let (a, b) = if a.is_equal || !b.is_equal && a.mask & !b.mask == 0 { (a, b) } else { (b, a) };
        let clash = (a.bits ^ b.bits) & a.mask & b.mask;
        let extra = b.mask & !a.mask;
        let never = Self { mask: 0, bits: 1, is_equal: true, ..a };
        match (a.is_equal, b.is_equal) {
            (true, true) if clash != 0 => Some(never),
            (true, true) => Some(Self { mask: a.mask | b.mask, bits: a.bits | b.bits, ..a }),
            (true, false) if clash != 0 => Some(a),
            (true, false) if extra == 0 => Some(never),
            // Only the one extra bit is left to differ.
            (true, false) if extra.is_power_of_two() => {
                Some(Self { mask: a.mask | extra, bits: a.bits | extra & !b.bits, ..a })
            }
            (false, false) if clash == 0 && a.mask & !b.mask == 0 => Some(a),
            (false, false) if a.mask == b.mask && clash.is_power_of_two() => {
                Some(Self { mask: a.mask ^ clash, bits: a.bits & !clash, ..a })
            }
            _ => None,
        }
    }

    fn draft(self, cx: &mut Cx) -> Value {
        let Self { x, y, mask, bits, is_equal } = self;
        let ty = cx.ty(x);
        let all = ones(ty.bits());
        if let Some(outcome) = self.outcome() {
            return cx.bits(ty.with_bits(1), outcome.into());
        }
        let turned = |predicate: Predicate| if is_equal { predicate } else { predicate.inverse() };
        let x = match y {
            Some(y) if mask == all && bits == 0 => return cx.compare(turned(Predicate::EQ), x, y),
            Some(y) => cx.binary(Xor, x, y),
            None => x,
        };
        let given = known(cx.graph, x);
        let low = all & !mask;
        let is_high = low & low.wrapping_add(1) == 0;
        let (predicate, limit) = match (bits, is_equal) {
            _ if low & !given.mask() == 0 => (turned(Predicate::EQ), bits | given.ones & low),
            _ if mask == sign_bit(ty.bits()) && (bits == 0) == is_equal => (Predicate::SGT, all),
            _ if mask == sign_bit(ty.bits()) => (Predicate::SLT, 0),
            (0, true) if is_high => (Predicate::ULT, low + 1),
            (0, false) if is_high => (Predicate::UGT, low),
            (_, true) if is_high && bits == mask => (Predicate::UGT, mask - 1),
            (_, false) if is_high && bits == mask => (Predicate::ULT, mask),
            _ => {
                let masked = cx.binary_with(And, x, mask);
                let is_set = mask.is_power_of_two() && bits == mask;
                let (predicate, bits) = if is_set { (Predicate::NE, 0) } else { (Predicate::EQ, bits) };
                return draft::test(cx, turned(predicate), masked, bits);
            }
        };
        draft::test(cx, predicate, x, limit)
    }
}

/// The number whose product with an odd one is 1. Each round of Newton's method doubles the bits that are right.
fn inverse(odd: u128) -> u128 {
    (0..6).fold(odd, |guess: u128, _| guess.wrapping_mul(2u128.wrapping_sub(odd.wrapping_mul(guess))))
}

fn single(cx: &mut Cx, root: NodeId) -> Answer {
    let mut best = Best::shorter(root);
    for test in Test::all(cx.graph, root.value()).into_iter().skip(1) {
        let new = test.draft(cx);
        best.offer(cx, new);
    }
    let new = best.value?;
    cx.replace(new, note!("{} looks at the same bits as {}.", root, new))
}

fn merge(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let mut best = Best::shorter(root);
    for joined in Joined::all(graph, root) {
        let seconds = Test::all(graph, joined.b);
        for a in Test::all(graph, joined.a) {
            for &b in &seconds {
                let Some(test) = merged(cx, &joined, a, b) else { continue };
                let flag = test.draft(cx);
                let whole = joined.with(cx, flag);
                best.offer(cx, whole);
            }
        }
    }
    let new = best.value?;
    cx.replace(new, note!("{} tests the same bits as {}.", root, new))
}

fn merged(cx: &mut Cx, joined: &Joined, a: Test, b: Test) -> Option<Test> {
    if a.outcome().is_some() || b.outcome().is_some() || cx.ty(a.x) != cx.ty(b.x) {
        return None;
    }
    // a | b = ~(~a & ~b)
    let inverts = joined.op == Or;
    let (a, b) = (a.inverted_if(inverts).as_equation(), b.inverted_if(inverts).as_equation());
    if (a.x, a.y) == (b.x, b.y) || (Some(a.x), a.y) == (b.y, Some(b.x)) {
        return Some(a.and(b).filter(|_| joined.op != Xor)?.inverted_if(inverts));
    }
    let is_safe = || !joined.is_guarded || implies_poison(cx.graph, b.x, joined.a);
    if a.y.or(b.y).is_some() || a.mask != b.mask || !a.is_equal || !b.is_equal || cx.ty(a.x).bits() == 1 || !is_safe() {
        return None;
    }
    let (op, bits) = match joined.op {
        // Of one bit: (x = c) ^ (y = d) → x ^ y = ~(c ^ d)
        Xor if a.mask.is_power_of_two() => (Xor, a.bits ^ b.bits ^ a.mask),
        Xor => return None,
        // x = 0 & y = 0 → x | y = 0
        _ if a.bits | b.bits == 0 => (Or, 0),
        // x = -1 & y = -1 → x & y = -1
        _ if a.bits & b.bits == a.mask => (And, a.mask),
        _ => return None,
    };
    Some(Test { x: cx.binary(op, a.x, b.x), bits, ..a }.inverted_if(inverts))
}

fn bit_to_number(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let ty = node.ty();
    let flag = node.operands[0];
    let (yes, no) = match node.op {
        _ if graph.ty(flag) != ty.with_bits(1) || !ty.is_int() || ty.bits() == 1 => return None,
        Op::Cast(Cast::ZExt) => (1, 0),
        Op::Cast(Cast::SExt) => (ones(ty.bits()), 0),
        Op::Select => (graph.splat(node.operands[1])?, graph.splat(node.operands[2])?),
        _ => return None,
    };
    let mut best = Best::shorter(root);
    for test in Test::all(graph, flag).into_iter().filter(|test| test.y.is_none() && test.outcome().is_none()) {
        let width = graph.ty(test.x).bits();
        let given = known(graph, test.x);
        let mask = test.mask & !given.zeros;
        if !mask.is_power_of_two() || test.bits & !mask != 0 || width == 1 {
            continue;
        }
        let (if_set, if_clear) = if (test.bits != 0) == test.is_equal { (yes, no) } else { (no, yes) };
        let change = if_set ^ if_clear;
        let from = mask.trailing_zeros();
        let moved = if change.is_power_of_two() {
            let to = change.trailing_zeros();
            let is_alone = given.max(width) == mask || from == width - 1 && to == 0;
            let bit = if is_alone { test.x } else { cx.binary_with(And, test.x, mask) };
            let lowered = draft::binary_with(cx, LShr, bit, from.saturating_sub(to).into());
            let resized = cx.resize(Cast::ZExt, lowered, ty.bits());
            draft::binary_with(cx, Shl, resized, to.saturating_sub(from).into())
        } else {
            let top = draft::binary_with(cx, Shl, test.x, (width - 1 - from).into());
            let spread = cx.binary_with(AShr, top, width - 1);
            let resized = cx.resize(Cast::SExt, spread, ty.bits());
            draft::binary_with(cx, And, resized, change)
        };
        let new = draft::binary_with(cx, Xor, moved, if_clear);
        best.offer(cx, new);
    }
    let new = best.value?;
    cx.replace(new, note!("{} tests one bit, of which {} is made.", flag, new))
}
