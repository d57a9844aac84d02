//! Target intrinsics become the generic operations that mean the same.

use crate::rewrite::prelude::*;

pub const OPEN: Rule = Rule {
    id: "build.intrinsic",
    title: "Open up an intrinsic",
    why: "The intrinsic means exactly these generic operations. In that form the combiner can see through it, and \
          selection finds the instruction again.",
    llvm: "TargetLowering::LowerOperation for INTRINSIC_WO_CHAIN",
    // A user's rule may make one in the first combiner.
    phases: &[Phase::Build, Phase::Combine1],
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
        // What stands for a load has a chain as well.
        return if node.types.len() > 1 { cx.replace_node(value.node, why) } else { cx.replace(value, why) };
    }
    let plain = cx.draft(node.op.meaning().clone(), node.flags, &node.types, &node.operands);
    let is_own = node.op.meaning().own().is_some();
    cx.replace_node(plain, if is_own { note!("{} is an operation that only this target has.", root) } else { why })
}

/// Drafts the nodes of a meaning, in the forms that they have before types are legal.
pub fn build(cx: &mut Cx, pattern: &Pattern, slots: &[Value]) -> Value {
    let (op, ty, operands) = match pattern {
        Pattern::Node(op, ty, operands) => (op, *ty, operands),
        Pattern::Slot(index, _) => return slots[usize::from(*index)],
        Pattern::Number(ty, number) => return cx.bits(*ty, *number as u128),
        _ => unreachable!("a meaning that is spelt out has only operations, operands and numbers"),
    };
    let values: Values = operands.iter().map(|operand| build(cx, operand, slots)).collect();
    match (op, cx.graph.number(values[values.len() - 1])) {
        // These two are how a meaning uses an immediate whose value it is not told.
        (Op::Splat, Some(count)) => cx.bits(ty, count),
        (Op::Simd(Simd::Gather), Some(lane)) => cx.permute(values[0], vec![lane as i32; ty.lanes()]),
        (Op::Simd(Simd::View), _) if cx.ty(values[0]).size() == ty.size() => cx.bitcast(values[0], ty),
        (&Op::Mask(predicate), _) => {
            let truths = cx.compare(predicate, values[0], values[1]);
            cx.cast(Cast::SExt, truths, ty)
        }
        (&Op::Compare(predicate), _) if !ty.is_vector() => {
            let truth = cx.compare(predicate, values[0], values[1]);
            cx.cast(Cast::ZExt, truth, ty)
        }
        _ => cx.make(op.clone(), ty, &values),
    }
}
