//! Shuffles, inserts and builds, through slides, merges and gathers.

mod goal;
mod layers;
mod plan;

use crate::passes::operations::EXPAND;
use crate::rewrite::prelude::*;
use goal::Goal;
use plan::{Plan, UNIT};

pub static RULES: &[Rule] = &[
    Rule {
        id: "rvv.shuffle.merge",
        title: "Merge shuffles",
        why: "Each lane can be followed back through shuffles, inserts and masks to where it is made. One plan for all \
              of that is taken if it is cheaper than a plan for each.",
        llvm: "DAGCombiner::visitVECTOR_SHUFFLE",
        phases: &[Phase::LegaliseOps],
        roots: &[Opcode::Shuffle, Opcode::Insert, Opcode::Binary],
        example: "%low = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 0, i32 4, i32 1, i32 5>\n\
                  %r = shufflevector <4 x i32> %low, <4 x i32> zeroinitializer, <4 x i32> <i32 2, i32 5, i32 6, i32 0>",
        near_miss: "%one = insertelement <4 x i32> %v, i32 %x, i64 0\n\
                    %r = shufflevector <4 x i32> %one, <4 x i32> poison, <4 x i32> <i32 3, i32 1, i32 0, i32 2>",
        target: Target::Rvv,
        apply: merge,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "rvv.shuffle",
        title: "Find instructions for a shuffle",
        why: "Lanes that move alike are one slide, gather or splat, and a mask lets it write only those. The cheapest \
              way to lay such moves over each other is taken, counting masks, indices and copies.",
        llvm: "RISC-V's lowerVECTOR_SHUFFLE, lowerBUILD_VECTOR",
        roots: &[Opcode::Shuffle, Opcode::Insert, Opcode::Build],
        example: "%r = shufflevector <4 x float> %a, <4 x float> %b, <4 x i32> <i32 0, i32 6, i32 3, i32 5>",
        target: Target::Rvv,
        apply: lower,
        ..EXPAND
    },
];

/// Drafts the first of `plans`, and records the next few as weighed.
fn draft_best(cx: &mut Cx, plans: &[Plan], ty: Type) -> Option<Value> {
    plans.iter().skip(1).take(4).for_each(|plan| cx.weighed(plan.mnemonics(), plan.cost / UNIT));
    let value = plans.first()?.draft(cx);
    Some(cx.bitcast(value, ty))
}

fn lower(cx: &mut Cx, root: NodeId) -> Answer {
    if !cx.is_illegal() {
        return None;
    }
    let plans = plan::plans(&Goal::of(cx, root, false)?.0);
    let value = draft_best(cx, &plans, cx.graph[root].ty())?;
    cx.replace(value, note!("The cheapest way to the lanes of {} costs {}.", root, plans[0].cost / UNIT))
}

fn merge(cx: &mut Cx, root: NodeId) -> Answer {
    let (goal, passed) = Goal::of(cx, root, true).filter(|found| found.1.len() > 1)?;
    let alone = |&id: &NodeId| match cx.graph[id].op {
        Op::Binary(_) => UNIT + 3 * UNIT * u32::from(cx.graph.is_constant(cx.graph[id].operands[1])),
        _ => Goal::of(cx, id, false).and_then(|goal| Some(plan::plans(&goal.0).first()?.cost)).unwrap_or(0),
    };
    let (plans, apart) = (plan::plans(&goal), passed.iter().map(alone).sum::<u32>());
    let together = plans.first()?.cost;
    if together >= apart {
        return cx.decline(note!(
            "As one shuffle, {} costs {}, and as it is {}.",
            passed,
            together / UNIT,
            apart / UNIT
        ));
    }
    let value = draft_best(cx, &plans, cx.graph[root].ty())?;
    cx.replace(value, note!("As one shuffle, {} costs {} in place of {}.", passed, together / UNIT, apart / UNIT))
}
