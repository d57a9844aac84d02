//! InstCombine's own rules. It tries those of `common` first. A few also run on the DAG, before types are legal.
//!
//! Each leaves fewer instructions, or as many in a form that another rule or a target does more with. None undoes
//! another, or makes the machine code worse.

mod arms;
mod bitcasts;
mod bits;
mod canonical;
mod cases;
mod casts;
mod classes;
mod compares;
mod draft;
mod flips;
mod floats;
mod forward;
mod gep;
mod implied;
mod inserts;
mod intervals;
mod logic;
mod loose;
mod masks;
mod overflow;
mod place;
mod pointers;
mod pointless;
mod preimage;
mod promote;
mod scalarise;
mod selects;
mod shuffles;
mod sums;
mod unread;
mod widths;
mod wiring;

use crate::rewrite::prelude::*;

/// In order of priority.
pub static RULES: &[&[Rule]] = &[
    promote::RULES,
    forward::RULES,
    gep::RULES,
    casts::RULES,
    bitcasts::RULES,
    floats::RULES,
    compares::RULES,
    selects::RULES,
    canonical::RULES,
    bits::RULES,
    pointless::RULES,
    cases::RULES,
    intervals::RULES,
    masks::RULES,
    logic::RULES,
    flips::RULES,
    sums::RULES,
    loose::RULES,
    wiring::RULES,
    widths::RULES,
    overflow::RULES,
    classes::RULES,
    pointers::RULES,
    arms::RULES,
    implied::RULES,
    inserts::RULES,
    shuffles::RULES,
    scalarise::RULES,
];

/// The operation and the operands of a node that is a `Binary`.
fn binary_parts(graph: &Graph, id: NodeId) -> Option<(Binary, Value, Value)> {
    graph.any_binary(id.value())
}

/// A pair as it is, and swapped too if `op` commutes.
fn orders(op: Binary, a: Value, b: Value) -> impl Iterator<Item = (Value, Value)> {
    [(a, b), (b, a)].into_iter().take(1 + usize::from(op.commutes()))
}

/// Only `user` uses the value, though perhaps twice, so that the value goes when `user` does.
fn dies_with(graph: &Graph, value: Value, user: NodeId) -> bool {
    graph.uses(value.node).len() <= 3 && graph.uses(value.node).iter().all(|each| each.user == user)
}

/// Two uses of a constant with undefined lanes need not agree.
fn has_holes(graph: &Graph, value: Value) -> bool {
    graph.lanes(value).is_some_and(|lanes| lanes.contains(&Lane::Undef))
}

/// An operation on constants, as a constant.
fn fold(cx: &mut Cx, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
    let lanes = crate::eval::fold(cx.graph, &Node::new(op, &[ty], operands, None), true)?;
    Some(cx.constant(ty, lanes))
}
