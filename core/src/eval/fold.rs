//! Operations on constants.

use super::exact::{self, Arithmetic, Formula, Lanes, Number};
use super::{Cell, Data, Meaning, State};
use crate::graph::*;

/// The lanes of an operation on constants, unless it has an effect or is undefined behaviour.
pub fn fold(graph: &Graph, node: &Node, ir: bool) -> Option<Vec<Lane>> {
    let constant = |&value: &Value| Some((graph.ty(value), graph.lanes(value)?));
    let operands: Vec<_> = node.operands.iter().map(constant).collect::<Option<_>>()?;
    fold_lanes(node, &operands, ir)
}

/// One lane of an operation that works lane by lane. It knows nothing of `undef`, and gives `None` for a trap.
pub fn fold_lane(op: &Op, flags: Flags, ty: Type, operands: &[(Type, Lane)]) -> Option<Lane> {
    let op = match (op, operands) {
        (Op::Select, [(_, Lane::Bits(condition)), yes, no]) => return Some(if *condition == 0 { no.1 } else { yes.1 }),
        (Op::Select, [(_, Lane::Poison), ..]) => return Some(Lane::Poison),
        (&Op::Unary(op), _) => Arithmetic::Unary(op),
        (&Op::Binary(op), _) => Arithmetic::Binary(op),
        (&Op::Ternary(op), _) => Arithmetic::Ternary(op),
        (&Op::Cast(cast), _) => Arithmetic::Cast(cast),
        (&Op::Compare(predicate), _) => Arithmetic::Compare(predicate),
        _ => return None,
    };
    let mut numbers = [Number::new(1, 0); 3];
    for (number, &(ty, lane)) in numbers.iter_mut().zip(operands) {
        let Lane::Bits(bits) = lane else { return (lane == Lane::Poison).then_some(lane) };
        *number = Number::new(ty.bits(), bits);
    }
    if matches!(op, Arithmetic::Binary(op) if exact::traps(op, numbers[0], numbers[1]).is_set()) {
        return None;
    }
    let result = Formula { op, flags, from: operands[0].0.lane(), to: ty.lane() }.compute(&numbers[..operands.len()]);
    Some(if result.poison.is_set() { Lane::Poison } else { Lane::Bits(result.bits.bits) })
}

/// As [`fold`], with these constants in place of the node's operands.
pub fn fold_lanes(node: &Node, operands: &[(Type, &[Lane])], ir: bool) -> Option<Vec<Lane>> {
    let meaning = Meaning { ir, seed: 0 };
    let operands: Vec<Data> = operands.iter().map(|&(ty, lanes)| meaning.constant(ty, lanes)).collect();
    let operands: Vec<&Data> = operands.iter().collect();
    if trap(&node.op, &operands) != Trap::No {
        return None;
    }
    // Only an operation that copies lanes leaves an undefined lane free to be anything.
    use Opcode::*;
    let copies = matches!(node.op.opcode(), Shuffle | Insert | Extract | Bitcast | Build | Splat | Part | Machine);
    let narrows = node.op == Op::Extract && operands[0].ty.bits() != node.ty().bits();
    let lane = |cell: &Cell| match cell.state {
        State::Poison => Lane::Poison,
        _ if copies && !narrows && cell.unknown == ones(node.ty().bits()) => {
            if ir {
                Lane::Undef
            } else {
                Lane::Poison
            }
        }
        _ => Lane::Bits(cell.bits),
    };
    Some(exact::apply(&meaning, &node.op, node.flags, node.ty(), &operands)?.cells.iter().map(lane).collect())
}

/// Whether an operation is undefined behaviour.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trap {
    No,
    /// For some choice of undefined bits.
    Maybe,
    Yes,
}

pub(super) fn trap(op: &Op, args: &[&Data]) -> Trap {
    let &Op::Binary(op) = op else { return Trap::No };
    if !op.can_trap() {
        return Trap::No;
    }
    let width = args[0].ty.bits();
    let traps = |a, b| exact::traps(op, Number::new(width, a), Number::new(width, b)).is_set();
    let in_lane = |(a, b): (&Cell, &Cell)| match () {
        () if traps(a.bits, b.bits) || b.state == State::Poison => Trap::Yes,
        () if a.state == State::Poison && traps(sign_bit(width), b.bits) => Trap::Yes,
        () if !b.is_known() || (!a.is_known() && traps(sign_bit(width), b.bits)) => Trap::Maybe,
        () => Trap::No,
    };
    args[0].cells.iter().zip(&args[1].cells).map(in_lane).max().unwrap_or(Trap::No)
}
