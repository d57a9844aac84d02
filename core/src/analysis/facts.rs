//! Yes-or-no questions about a value in IR. "No" may mean "not known".

use super::DEPTH;
use super::bits::known;
use super::range::range;
use crate::graph::*;
use Binary::*;

/// No lane is zero, unless it is poison.
pub fn is_non_zero(graph: &Graph, value: Value) -> bool {
    non_zero_within(graph, value, DEPTH / 2)
}

fn non_zero_within(graph: &Graph, value: Value, depth: u32) -> bool {
    if let Some(lanes) = graph.lanes(value) {
        return every_lane(graph, lanes, |bits| bits != 0);
    }
    if !graph.ty(value).is_data() {
        return false;
    }
    if known(graph, value).ones != 0 || !range(graph, value).contains(0) {
        return true;
    }
    let node = &graph[value.node];
    let Some(depth) = depth.checked_sub(1).filter(|_| graph.is_ir && value.result == 0) else { return false };
    let of = |operand: usize| non_zero_within(graph, node.operands[operand], depth);
    let never_wraps = node.flags & (Flags::NUW | Flags::NSW) != Flags::NONE;
    match node.op {
        Op::Binary(Or | UMax | UAddSat) => of(0) || of(1),
        Op::Binary(Add) => node.flags.has(Flags::NUW) && (of(0) || of(1)),
        Op::Binary(Sub) => graph.splat(node.operands[0]) == Some(0) && of(1),
        Op::Binary(Mul) => never_wraps && of(0) && of(1),
        Op::Binary(UMin | SMin | SMax) => of(0) && of(1),
        Op::Binary(Shl) | Op::Cast(Cast::Trunc) => never_wraps && of(0),
        Op::Binary(LShr | AShr | UDiv | SDiv) => node.flags.has(Flags::EXACT) && of(0),
        Op::Cast(Cast::ZExt | Cast::SExt) => of(0),
        Op::Unary(Unary::Abs | Unary::BSwap | Unary::BitReverse | Unary::CtPop) => of(0),
        Op::Ternary(Ternary::FShl | Ternary::FShr) => node.operands[0] == node.operands[1] && of(0),
        Op::Select => of(1) && of(2),
        Op::Gep(_) => node.flags.has(Flags::NUW) && of(0),
        _ => false,
    }
}

fn every_lane(graph: &Graph, lanes: &[Lane], test: impl Fn(u128) -> bool) -> bool {
    lanes.iter().all(|lane| lane.bits().map_or(graph.is_ir && *lane == Lane::Poison, &test))
}

/// Each lane that is not poison has one bit set, or at most one if `or_zero`.
pub fn is_power_of_two(graph: &Graph, value: Value, or_zero: bool) -> bool {
    power_within(graph, value, or_zero, DEPTH - 2)
}

fn power_within(graph: &Graph, value: Value, or_zero: bool, depth: u32) -> bool {
    if let Some(lanes) = graph.lanes(value) {
        return every_lane(graph, lanes, |bits| bits.is_power_of_two() || or_zero && bits == 0);
    }
    let node = &graph[value.node];
    let width = graph.ty(value).bits();
    let Some(depth) = depth.checked_sub(1).filter(|_| graph.is_ir && value.result == 0) else { return false };
    let of = |operand: usize| power_within(graph, node.operands[operand], or_zero, depth);
    let starts_from = |bits: u128| graph.splat(node.operands[0]) == Some(bits);
    let keeps_bit = or_zero || node.flags & (Flags::NUW | Flags::NSW | Flags::EXACT) != Flags::NONE;
    let negates = |a: usize, b: usize| {
        let difference = graph.binary(node.operands[a], Sub);
        difference.is_some_and(|(zero, x)| x == node.operands[b] && graph.splat(zero) == Some(0))
    };
    match node.op {
        Op::Binary(Shl) => starts_from(1) || keeps_bit && of(0),
        Op::Binary(LShr) => starts_from(sign_bit(width)) || keeps_bit && of(0),
        Op::Binary(UDiv) => node.flags.has(Flags::EXACT) && of(0),
        Op::Binary(Mul) => keeps_bit && of(0) && of(1),
        // x & -x is the lowest bit of x.
        Op::Binary(And) if negates(0, 1) || negates(1, 0) => or_zero || is_non_zero(graph, node.operands[0]),
        Op::Binary(And) => or_zero && (of(1) || of(0)),
        Op::Binary(UMin | UMax | SMin | SMax) => of(0) && of(1),
        Op::Cast(Cast::Trunc) => keeps_bit && of(0),
        Op::Cast(Cast::ZExt) | Op::Unary(Unary::BSwap | Unary::BitReverse) => of(0),
        Op::Ternary(Ternary::FShl | Ternary::FShr) => node.operands[0] == node.operands[1] && of(0),
        Op::Select => of(1) && of(2),
        _ => or_zero && width == 1,
    }
}

/// It works lane by lane, and a lane that is poison in any operand is poison in the result.
fn passes_poison(node: &Node) -> bool {
    matches!(node.op, Op::Unary(_) | Op::Binary(_) | Op::Ternary(_) | Op::Cast(_) | Op::Compare(_))
}

/// It gives poison only where an operand is poison.
fn makes_no_poison(graph: &Graph, node: &Node) -> bool {
    node.flags == Flags::NONE
        && match node.op {
            Op::Binary(op) if op.is_shift() => {
                graph.splat(node.operands[1]).is_some_and(|by| by < node.ty().bits().into())
            }
            Op::Cast(Cast::FpToSi | Cast::FpToUi) => false,
            Op::Bitcast => graph.ty(node.operands[0]).lanes() == node.ty().lanes(),
            Op::Composite(ref composite) => composite.is_class_test() || composite.three_way().is_some(),
            Op::Select => true,
            _ => passes_poison(node),
        }
}

/// No lane is poison or `undef`.
pub fn is_never_poison(graph: &Graph, value: Value) -> bool {
    defined_unless(graph, value, None, DEPTH - 2)
}

/// In each lane in which `value` is poison, so is `other`.
pub fn implies_poison(graph: &Graph, value: Value, other: Value) -> bool {
    defined_unless(graph, value, Some(other), DEPTH - 2)
}

fn defined_unless(graph: &Graph, value: Value, other: Option<Value>, depth: u32) -> bool {
    let node = &graph[value.node];
    match &node.op {
        Op::Const(lanes) => return lanes.iter().all(|lane| lane.bits().is_some()),
        Op::Freeze | Op::Alloca(_) | Op::Symbol(..) => return true,
        _ => {}
    }
    if other.is_some_and(|other| poisons(graph, value, other, DEPTH - 2)) {
        return true;
    }
    depth > 0
        && makes_no_poison(graph, node)
        && node.operands.iter().all(|&operand| defined_unless(graph, operand, other, depth - 1))
}

/// `user` is computed from `value` by operations that pass poison on.
fn poisons(graph: &Graph, value: Value, user: Value, depth: u32) -> bool {
    if value == user {
        return true;
    }
    let node = &graph[user.node];
    let operands = match node.op {
        _ if depth == 0 => return false,
        Op::Select => &node.operands[..1],
        Op::Bitcast | Op::Composite(_) if makes_no_poison(graph, node) => &node.operands[..],
        _ if passes_poison(node) => &node.operands[..],
        _ => return false,
    };
    operands.iter().any(|&operand| poisons(graph, value, operand, depth - 1))
}

/// `a ≤ b` follows from how one is computed from the other.
pub fn is_at_most(graph: &Graph, a: Value, b: Value, with_sign: bool) -> bool {
    at_most_within(graph, a, b, with_sign, 2)
}

fn at_most_within(graph: &Graph, a: Value, b: Value, with_sign: bool, depth: u32) -> bool {
    let flip = if with_sign { sign_bit(graph.ty(a).bits()) } else { 0 };
    if graph.is_constant(a) && graph.is_constant(b) {
        return graph.splat(a).zip(graph.splat(b)).is_some_and(|(a, b)| a ^ flip <= b ^ flip);
    }
    if a == b || depth == 0 {
        return a == b;
    }
    let holds = |a, b| at_most_within(graph, a, b, with_sign, depth - 1);
    let promise = if with_sign { Flags::NSW } else { Flags::NUW };
    let is_exact = |value: Value| graph[value.node].flags.has(promise) || graph[value.node].flags.has(Flags::DISJOINT);
    // x + c ≤ x + d, if c ≤ d
    if let (Some((Add | Or, x, c)), Some((Add | Or, y, d))) = (graph.any_binary(a), graph.any_binary(b))
        && x == y
        && is_exact(a)
        && is_exact(b)
    {
        return holds(c, d);
    }
    let has_sign = |value: Value, negative: bool| graph.splat(value).is_some_and(|bits| (bits & flip != 0) == negative);
    let shrinks = graph.any_binary(a).is_some_and(|(op, x, y)| match (op, with_sign) {
        (And | UMin, false) | (SMin, true) => holds(x, b) || holds(y, b),
        (LShr | UDiv | URem | USubSat, false) => holds(x, b),
        (Sub, false) => is_exact(a) && holds(x, b),
        (And, true) => has_sign(y, true) && holds(x, b),
        (Add, true) => is_exact(a) && has_sign(y, true) && holds(x, b),
        _ => false,
    });
    shrinks
        || graph.any_binary(b).is_some_and(|(op, x, y)| match (op, with_sign) {
            (Or | UMax | UAddSat, false) | (SMax, true) => holds(a, x) || holds(a, y),
            (Add, false) => is_exact(b) && (holds(a, x) || holds(a, y)),
            (Or, true) => has_sign(y, false) && holds(a, x),
            (Add, true) => is_exact(b) && has_sign(y, false) && holds(a, x),
            _ => false,
        })
}
