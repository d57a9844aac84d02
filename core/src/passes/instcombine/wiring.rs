//! Shifts, masks and casts that only move the bits of one value about.

use super::draft::{self, Best};
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[Rule {
    id: "bits.wiring",
    title: "Move bits in fewer steps",
    why: "Each bit of the result is a constant or one bit of a single value. \
          Fewer shifts, casts and masks put every bit in the same place.",
    llvm: "collectBitParts, InstCombinerImpl::visitLShr",
    roots: &[Opcode::Binary, Opcode::Cast, Opcode::Unary, Opcode::Ternary],
    example: "%low = trunc i32 %x to i16\n%down = lshr i16 %low, 8\n%some = and i16 %down, 15\n\
                  %r = zext i16 %some to i32",
    apply: rewire,
    ..Rule::OPTIONAL
}];

/// No more operations than this are followed.
const BUDGET: u32 = 96;

/// For each bit, the bit of the source that it is, or one of these two.
type Wires = Vec<u8>;
const CLEAR: u8 = 128;
const SET: u8 = 129;

/// An operation that moves the bits of one value.
#[derive(Clone, Copy, PartialEq)]
enum Move {
    Shift(Binary, usize),
    /// To this width.
    Resize(Cast, usize),
    Reverse(Unary),
    RotateLeft(usize),
}

impl Move {
    fn apply(self, wires: &[u8]) -> Wires {
        let width = wires.len();
        let wire = |bit: usize| match self {
            Move::Shift(Shl, by) => bit.checked_sub(by).map_or(CLEAR, |from| wires[from]),
            Move::Shift(LShr, by) => wires.get(bit + by).copied().unwrap_or(CLEAR),
            Move::Shift(_, by) => wires[(bit + by).min(width - 1)],
            Move::Resize(Cast::SExt, _) => wires[bit.min(width - 1)],
            Move::Resize(..) => wires.get(bit).copied().unwrap_or(CLEAR),
            Move::Reverse(Unary::BSwap) => wires[(width - 1 - bit) ^ 7],
            Move::Reverse(_) => wires[width - 1 - bit],
            Move::RotateLeft(by) => wires[(bit + width - by) % width],
        };
        (0..if let Move::Resize(_, to) = self { to } else { width }).map(wire).collect()
    }

    fn draft(self, cx: &mut Cx, x: Value) -> Value {
        match self {
            Move::Shift(op, by) => draft::binary_with(cx, op, x, by as u128),
            Move::Resize(cast, to) => cx.resize(cast, x, to as u32),
            Move::Reverse(op) => cx.unary(op, x),
            Move::RotateLeft(by) => {
                let count = cx.bits(cx.ty(x), by as u128);
                cx.make(Op::Ternary(Ternary::FShl), cx.ty(x), &[x, x, count])
            }
        }
    }
}

/// What a node does with the bits of its operands.
enum Step {
    Move(Move),
    /// `and` or `or` with a constant.
    Mask(Binary, u128),
    /// Each bit comes from the operand in which it is not clear.
    Merge,
}

fn step(graph: &Graph, value: Value) -> Option<Step> {
    let node = &graph[value.node];
    let width = node.ty().bits() as usize;
    let constant = || graph.splat(*node.operands.last()?);
    let count = || constant().filter(|&by| by < width as u128).map(|by| by as usize);
    Some(match node.op {
        Op::Binary(op @ (Shl | LShr | AShr)) => Step::Move(Move::Shift(op, count()?)),
        Op::Cast(cast @ (Cast::ZExt | Cast::SExt | Cast::Trunc)) => Step::Move(Move::Resize(cast, width)),
        Op::Unary(op @ (Unary::BSwap | Unary::BitReverse)) => Step::Move(Move::Reverse(op)),
        Op::Ternary(op @ (Ternary::FShl | Ternary::FShr)) if node.operands[0] == node.operands[1] => {
            Step::Move(Move::RotateLeft(if op == Ternary::FShl { count()? } else { width - count()? }))
        }
        Op::Binary(op @ (And | Or)) if let Some(mask) = constant() => Step::Mask(op, mask),
        Op::Binary(Or) => Step::Merge,
        _ => return None,
    })
}

/// The value that the bits come from, and where each comes from.
fn trace(graph: &Graph, value: Value, budget: &mut u32) -> (Value, Wires) {
    let moved = step(graph, value).filter(|_| *budget > 0).and_then(|step| {
        *budget -= 1;
        let operands = &graph[value.node].operands;
        let (source, mut wires) = trace(graph, operands[0], budget);
        match step {
            Step::Move(how) => wires = how.apply(&wires),
            Step::Mask(op, mask) => {
                let (forcing, forced) = if op == And { (!mask, CLEAR) } else { (mask, SET) };
                (0..wires.len()).filter(|bit| forcing >> bit & 1 != 0).for_each(|bit| wires[bit] = forced);
            }
            Step::Merge => {
                let (_, others) = Some(trace(graph, operands[1], budget)).filter(|other| other.0 == source)?;
                for (wire, other) in wires.iter_mut().zip(others) {
                    match (*wire, other) {
                        (CLEAR, _) | (_, SET) => *wire = other,
                        (SET, _) | (_, CLEAR) => {}
                        _ if *wire == other => {}
                        _ => return None,
                    }
                }
            }
        }
        Some((source, wires))
    });
    moved.unwrap_or_else(|| (value, (0..graph.ty(value).bits() as u8).collect()))
}

/// The sequences of moves that put the lowest live bit in its place.
fn plans(from: usize, wanted: &[u8], is_vector: bool) -> Vec<Vec<Move>> {
    let to = wanted.len();
    let Some(low) = wanted.iter().position(|&wire| wire < CLEAR) else { return Vec::new() };
    let source = usize::from(wanted[low]);
    let mut plans = Vec::new();
    let shift = |right: Binary, at: usize, target: usize| {
        Move::Shift(if at > target { right } else { Shl }, at.abs_diff(target))
    };
    for (right, extension) in [(LShr, Cast::ZExt), (AShr, Cast::SExt), (AShr, Cast::ZExt), (LShr, Cast::SExt)] {
        let resize = Move::Resize(extension, to);
        if low < from {
            plans.push(vec![shift(right, source, low), resize]);
        }
        if source < to && from != to {
            plans.push(vec![resize, shift(right, source, low)]);
        }
    }
    // Vector units have no rotation, and few can reverse bits.
    if from == to && !is_vector && from >= 32 && from.is_power_of_two() {
        plans.push(vec![Move::RotateLeft((low + from - source) % from)]);
    }
    for op in [Unary::BSwap, Unary::BitReverse] {
        let fits = |width: usize| width.is_multiple_of(if op == Unary::BSwap { 16 } else { 1 });
        let resize = Move::Resize(Cast::ZExt, to);
        let reversed = |width: usize| (width - 1 - source) ^ if op == Unary::BSwap { 7 } else { 0 };
        if fits(from) && low < from {
            plans.push(vec![Move::Reverse(op), shift(LShr, reversed(from), low), resize]);
        }
        if fits(to) && source < to && from != to {
            plans.push(vec![resize, Move::Reverse(op), shift(LShr, reversed(to), low)]);
        }
    }
    plans
}

/// The masks for `and` and `or` that make these wires the wanted ones.
fn masks(wires: &[u8], wanted: &[u8]) -> Option<(u128, u128)> {
    let (mut kept, mut set, mut needs_and) = (0, 0, false);
    for (bit, (&wire, &goal)) in wires.iter().zip(wanted).enumerate() {
        match goal {
            CLEAR => needs_and |= wire != CLEAR,
            SET => set |= 1 << bit,
            _ if wire == goal => kept |= 1 << bit,
            _ => return None,
        }
    }
    Some((if needs_and { kept } else { u128::MAX }, set))
}

fn rewire(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let operands = &graph[root].operands;
    let is_deep = |&operand: &Value| graph.one_use(operand) && step(graph, operand).is_some();
    if !operands.iter().any(is_deep) || step(graph, root.value()).is_none() {
        return None;
    }
    let mut best = Best::shorter(root);
    let mut last = root.value();
    for mut budget in [2, 3, BUDGET] {
        let (source, wanted) = trace(graph, root.value(), &mut budget);
        if std::mem::replace(&mut last, source) == source || source == root.value() {
            continue;
        }
        let from = graph.ty(source).bits() as usize;
        let straight: Wires = (0..from as u8).collect();
        let is_reversed =
            graph[root].op == Op::Unary(Unary::BitReverse) || draft::dying(cx, root, &[source.node]).len() > 4;
        for plan in plans(from, &wanted, graph.ty(source).is_vector()) {
            // Where there is no instruction for it, a reversal of bits takes many.
            let has_reversal = operands.iter().any(|operand| graph[operand.node].op == Op::Unary(Unary::BitReverse));
            let is_whole = wanted.iter().all(|&wire| wire < CLEAR);
            if plan.contains(&Move::Reverse(Unary::BitReverse)) && !(has_reversal || is_reversed && is_whole) {
                continue;
            }
            let wires = plan.iter().fold(straight.clone(), |wires, how| how.apply(&wires));
            let Some((kept, set)) = masks(&wires, &wanted) else { continue };
            let moved = plan.iter().fold(source, |value, how| how.draft(cx, value));
            let masked = draft::binary_with(cx, And, moved, kept);
            let new = draft::binary_with(cx, Or, masked, set);
            best.offer(cx, new);
        }
    }
    let new = best.value?;
    cx.replace(new, note!("{} puts the bits where {} does.", new, root))
}
