//! Demanded bits: operations whose effect lies only in bits that the root drops.

use super::draft;
use crate::analysis::bits::{known, sign_bits};
use crate::rewrite::prelude::*;
use Binary::*;

const DEPTH: u32 = 4;

/// The bits from the lowest up to the highest of these. A carry only travels upwards.
fn up_to_highest(bits: u128) -> u128 {
    ones(128 - bits.leading_zeros())
}

/// The bits of an operand that decide the `wanted` bits of the node.
fn read_of(graph: &Graph, node: &Node, place: usize, wanted: u128) -> Option<u128> {
    let width = node.ty().bits();
    let from = graph.ty(node.operands[place]).bits();
    let other = || known(graph, node.operands[1 - place]);
    let count = || graph.splat(*node.operands.last()?).filter(|&by| by < width.into()).map(|by| by as u32);
    let with_sign = |bits: u128, is_copied: bool| if is_copied { bits | sign_bit(from) } else { bits };
    let read = match (&node.op, place) {
        (Op::Binary(And), _) => wanted & !other().zeros,
        (Op::Binary(Or), _) => wanted & !other().ones,
        (Op::Binary(Xor) | Op::Cast(Cast::Trunc | Cast::ZExt), _) | (Op::Select, 1..) => wanted,
        (Op::Binary(Add | Sub | Mul), _) => up_to_highest(wanted),
        (Op::Binary(Shl), 0) => count().map_or(up_to_highest(wanted), |by| wanted >> by),
        (Op::Binary(LShr), 0) => count().map_or(!ones(wanted.trailing_zeros()), |by| wanted << by),
        (Op::Binary(AShr), 0) => with_sign(wanted << count()?, wanted >> (width - 1 - count()?) != 0),
        // x / 12 = (x >> 2) / 3
        (Op::Binary(UDiv), 0) => !ones(graph.splat(node.operands[1])?.trailing_zeros()),
        (Op::Cast(Cast::SExt), _) => with_sign(wanted, wanted >> from != 0),
        (Op::Unary(Unary::BSwap), _) => wanted.swap_bytes() >> (128 - width),
        (Op::Unary(Unary::BitReverse), _) => wanted.reverse_bits() >> (128 - width),
        (Op::Ternary(Ternary::FShl | Ternary::FShr), 2) if width.is_power_of_two() => (width - 1).into(),
        (Op::Ternary(op @ (Ternary::FShl | Ternary::FShr)), 0 | 1) if node.operands[0] != node.operands[1] => {
            let by = count().filter(|&by| by > 0)?;
            let left = if *op == Ternary::FShl { by } else { width - by };
            if place == 0 { wanted >> left } else { wanted << (width - left) }
        }
        (Op::Compare(predicate), 0) if graph.ty(node.operands[0]).is_int() => {
            // The bits below a round limit make no difference.
            let limit = graph.splat(node.operands[1])?;
            match predicate.with_sign(false) {
                Predicate::ULT => with_sign(!ones(limit.trailing_zeros()), true),
                Predicate::UGT => with_sign(!ones(limit.trailing_ones()), true),
                _ => return None,
            }
        }
        _ => return None,
    };
    Some(read & ones(from))
}

/// A value that exists already, or a constant, with the same `wanted` bits.
fn bypassed(cx: &mut Cx, value: Value, wanted: u128) -> Option<Value> {
    let graph = cx.graph;
    let ty = graph.ty(value);
    let Some((op, a, b)) = graph.any_binary(value) else {
        let own = known(graph, value);
        return (wanted & !own.mask() == 0).then(|| cx.bits(ty, own.ones & wanted));
    };
    let (left, right) = (known(graph, a), known(graph, b));
    let own = crate::analysis::bits::of_binary(op, graph[value.node].flags, ty.bits(), left, right);
    if wanted & !own.mask() == 0 {
        return Some(cx.bits(ty, own.ones & wanted));
    }
    for (x, mine, other) in [(a, left, right), (b, right, left)].into_iter().take(1 + usize::from(op.commutes())) {
        let changed = match op {
            And => wanted & !(other.ones | mine.zeros),
            Or => wanted & !(other.zeros | mine.ones),
            Xor => wanted & !other.zeros,
            Add | Sub => up_to_highest(wanted) & !other.zeros,
            // Every bit that is wanted is a copy of the sign, before and after.
            AShr if wanted.trailing_zeros() >= ty.bits() - sign_bits(graph, x) => 0,
            // The remainder by a multiple of 8 has the same low three bits.
            URem | SRem => wanted & !ones(other.trailing_zeros()),
            _ => return None,
        };
        if changed == 0 {
            return Some(x);
        }
    }
    None
}

/// A cheaper operation with the same `wanted` bits.
fn weakened(cx: &mut Cx, value: Value, wanted: u128) -> Option<Value> {
    let graph = cx.graph;
    let node = &graph[value.node];
    let (ty, &x) = (node.ty(), node.operands.first()?);
    let width = ty.bits();
    let count = |value: Value| {
        graph.splat(*graph[value.node].operands.last()?).filter(|&by| by < width.into()).map(|by| by as u32)
    };
    match node.op {
        Op::Cast(Cast::SExt) if wanted >> graph.ty(x).bits() == 0 && !ty.is_vector() => {
            Some(cx.cast(Cast::ZExt, x, ty))
        }
        // On vectors, copies of the sign are the masks that targets work with.
        Op::Binary(AShr) if !ty.is_vector() && wanted & !ones(width - count(value)?) == 0 => {
            Some(cx.binary(LShr, x, node.operands[1]))
        }
        // (c << x) >> n → (c >> n) << x, if c has n zeros to lose, and the same the other way round
        Op::Binary(outer @ (Shl | LShr))
            if let Some((inner @ (Shl | LShr), start, by)) = graph.any_binary(x)
                && let Some(bits) = graph.splat(start).filter(|_| inner != outer) =>
        {
            let n = count(value)?;
            let (cleared, lost) = if outer == Shl { (ones(n), !ones(width - n)) } else { (!ones(width - n), ones(n)) };
            if wanted & cleared != 0 || bits & lost != 0 {
                return None;
            }
            let moved = cx.bits(ty, if outer == Shl { bits << n } else { bits >> n });
            Some(cx.binary(inner, moved, by))
        }
        // Two shifts opposite ways are one, but for the bits that they clear.
        Op::Binary(outer @ (Shl | LShr | AShr)) => {
            let (inner, source, _) =
                graph.any_binary(x).filter(|inner| inner.0.is_shift() && (inner.0 == Shl) != (outer == Shl))?;
            let (first, second) = (count(x)?, count(value)?);
            let cleared = if outer == Shl { ones(second) } else { !ones(width - second) };
            if wanted & cleared != 0 {
                return None;
            }
            Some(draft::binary_with(
                cx,
                if first > second { inner } else { outer },
                source,
                first.abs_diff(second).into(),
            ))
        }
        _ => None,
    }
}

/// The node with an operand simplified, if only its `wanted` bits are read. Its flags no longer hold.
fn with_simpler_operand(cx: &mut Cx, id: NodeId, wanted: u128, depth: u32) -> Option<Value> {
    let graph = cx.graph;
    let node = &graph[id];
    for (place, &operand) in node.operands.iter().enumerate().take(3) {
        if !graph[operand.node].op.is_lanewise() || !graph.ty(operand).is_int() {
            continue;
        }
        let Some(read) = read_of(graph, node, place, wanted).filter(|&read| read != ones(graph.ty(operand).bits()))
        else {
            continue;
        };
        let mut simpler = bypassed(cx, operand, read);
        if simpler.is_none() && graph.one_use(operand) && depth > 0 {
            simpler = weakened(cx, operand, read).or_else(|| with_simpler_operand(cx, operand.node, read, depth - 1));
        }
        if let Some(simpler) = simpler {
            let mut operands = node.operands.clone();
            operands[place] = simpler;
            return Some(draft::build(cx, node.op.clone(), node.ty(), &operands));
        }
    }
    None
}

pub fn unread(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    if !node.ty().is_int() {
        return None;
    }
    let all = ones(node.ty().bits());
    let mut new = None;
    if matches!(node.op, Op::Binary(And | Or | Xor)) {
        new = bypassed(cx, root.value(), all);
    }
    let new = new.or_else(|| with_simpler_operand(cx, root, all, DEPTH))?;
    cx.replace(new, note!("{} reads none of the bits that it would lose as {}.", root, new))
}
