//! Operations on constants.

use super::exact::{self, Lanes, Number};
use super::{Cell, Data, Meaning, State};
use crate::graph::*;

/// The lanes of an operation on constants, unless it has an effect or is undefined behaviour.
pub fn fold(graph: &Graph, node: &Node, ir: bool) -> Option<Vec<Lane>> {
    let meaning = Meaning { ir, seed: 0 };
    let constant = |&value: &Value| Some(meaning.constant(graph.ty(value), graph.lanes(value)?));
    let operands: Vec<Data> = node.operands.iter().map(constant).collect::<Option<_>>()?;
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
