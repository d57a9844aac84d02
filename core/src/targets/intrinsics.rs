//! Target intrinsics become the generic operations that mean the same.

use crate::rewrite::prelude::*;

pub const OPEN: Rule = Rule {
    id: "build.intrinsic",
    title: "Open up an intrinsic",
    why: "The intrinsic means exactly these generic operations. In that form the combiner can see through it, and \
          selection finds the instruction again.",
    llvm: "TargetLowering::LowerOperation for INTRINSIC_WO_CHAIN",
    phases: &[Phase::Build],
    roots: &[Opcode::Intrinsic],
    routine: true,
    example: "%r = call <16 x i8> @llvm.x86.sse2.pavg.b(<16 x i8> %a, <16 x i8> %b)",
    apply: open,
    ..Rule::REQUIRED
};

fn open(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let why = note!("{} is spelt out in generic operations.", root);
    if let Some(value) = (super::family(cx.target().target()).open_intrinsic)(cx, root) {
        return cx.replace(value, why);
    }
    let plain = cx.draft(node.op.meaning().clone(), node.flags, &node.types, &node.operands);
    cx.replace_node(plain, why)
}
