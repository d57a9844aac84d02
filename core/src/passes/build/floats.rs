//! Floats in the forms that the DAG has: one way to round to even, and halves as integers.

use crate::rewrite::prelude::*;

const BUILD: Rule = Rule { phases: &[Phase::Build], ..Rule::REQUIRED };

pub static RULES: &[Rule] = &[Rule {
    id: "build.rint",
    title: "Round in the default mode",
    why: "`rint` and `nearbyint` round as the mode says, and code that is not `strictfp` may take that to be the \
              default. Both then mean `roundeven`.",
    roots: &[Opcode::Unary],
    routine: true,
    example: "%r = call <4 x float> @llvm.rint.v4f32(<4 x float> %x)",
    apply: round_to_even,
    ..BUILD
}];

fn round_to_even(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let Op::Unary(Unary::Rint | Unary::NearbyInt) = node.op else { return None };
    let even = cx.make_with(Op::Unary(Unary::RoundEven), node.flags, node.ty(), &node.operands);
    cx.replace(even, note!("{} rounds ties to even.", root))
}
