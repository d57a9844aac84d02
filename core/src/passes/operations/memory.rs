//! Hints about memory that the target cannot give.

use super::EXPAND;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "expand.prefetch",
    title: "Drop a prefetch",
    why: "A prefetch is only a hint, and changes no result. The target has no instruction for this one.",
    llvm: "SelectionDAGLegalize::ExpandNode",
    roots: &[Opcode::Prefetch],
    example: "call void @llvm.prefetch.p0(ptr %p, i32 0, i32 3, i32 1)",
    target: Target::Rvv,
    apply: drop_prefetch,
    ..EXPAND
}];

fn drop_prefetch(cx: &mut Cx, root: NodeId) -> Answer {
    if !cx.is_illegal() {
        return None;
    }
    cx.replace(cx.graph[root].operands[0], note!("No instruction does {}, so it is left out.", root))
}
