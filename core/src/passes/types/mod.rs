//! Type legalisation. Afterwards every value is an `i32`, an `i64`, a float, a double or a vector that the target has.
//!
//! Nodes are rewritten operands first, one step each, and the graph stays whole in between: the legal form of a value
//! is wrapped in a node of the old type (a `trunc`, a `Parts` or a `Build`), which its users look through. The
//! wrapper dies with its last user. A node whose operand is not wrapped yet waits; only a phi cannot.

mod casts;
mod flags;
mod groups;
mod lanes;
mod many;
mod pieces;
mod promote;
mod reduce;
mod regroup;
mod scalarise;
mod split;
mod wide;

use crate::graph::{Node, Type, Value};
use crate::rewrite::{Cx, Phase, Rule};

pub static RULES: &[&[Rule]] = &[lanes::RULES, promote::RULES, split::RULES, wide::RULES];

const LEGALISE: Rule = Rule { phases: &[Phase::LegaliseTypes], ..Rule::REQUIRED };

/// A vector whose lanes fit no register. It is only ever taken apart, and a `Build` is its wrapper.
fn is_huge(ty: Type) -> bool {
    ty.is_vector() && ty.bits() > 64
}

/// The first type among a node's results and operands that passes `test`.
fn find_type(cx: &Cx, node: &Node, test: impl Fn(Type) -> bool) -> Option<Type> {
    node.types.iter().copied().chain(node.operands.iter().map(|&value| cx.graph.ty(value))).find(|&ty| test(ty))
}

/// For each operand of a phi, what `convert` makes of it at the end of the block that it comes from.
pub fn incoming<T>(
    cx: &mut Cx,
    phi: crate::graph::NodeId,
    mut convert: impl FnMut(&mut Cx, Value) -> T,
) -> Option<Vec<T>> {
    let (graph, node) = (cx.graph, &cx.graph[phi]);
    let converted = |(&block, &value): (_, &Value)| {
        cx.at(graph.terminator(block)?);
        Some(convert(cx, value))
    };
    let values = node.op.predecessors()?.iter().zip(&node.operands).map(converted).collect();
    cx.at(phi);
    values
}
