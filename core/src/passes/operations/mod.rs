//! Operation legalisation: an operation that no instruction does becomes operations that some do.
//!
//! What is legal is read off the target's instruction table. A target's own rules are tried before these. The rules
//! stay on until selection ends, since a combine or a change of uses can take away the instruction that was to match.

mod bits;
pub mod float;
pub mod halves;
pub mod integer;
mod lanes;
mod memory;
mod resize;
mod vector;

use crate::graph::{Node, NodeId, Value};
use crate::rewrite::{Answer, Cx, Phase, Rule, note};

pub static RULES: &[&[Rule]] =
    &[integer::RULES, bits::RULES, float::RULES, halves::RULES, vector::RULES, memory::RULES];

/// The defaults of a rule that expands an operation.
pub const EXPAND: Rule = Rule { phases: &[Phase::LegaliseOps, Phase::Combine3, Phase::Select], ..Rule::REQUIRED };

/// Replaces the root by what `expansion` makes of it, unless an instruction covers it. `how` ends the explanation.
pub fn expand(
    cx: &mut Cx,
    root: NodeId,
    how: &'static str,
    expansion: impl FnOnce(&mut Cx, &Node) -> Option<Value>,
) -> Answer {
    if !cx.is_illegal() && !super::select::is_stranded(cx, root) {
        return None;
    }
    let node = &cx.graph[root];
    let value = expansion(cx, node)?;
    let shown = node.operands.first().map(|&value| cx.ty(value)).filter(|ty| ty.is_vector()).unwrap_or(node.ty());
    cx.replace(value, note!("No instruction does {} on {}, so {}.", root, shown, how))
}
