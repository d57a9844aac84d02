//! Turning a shuffle into the instructions that the search finds for it.

use super::{decode, goal};
use crate::isa::shuffle::{Context, Goal, Plan, Step, UNIT};
use crate::passes::operations::EXPAND;
use crate::rewrite::prelude::*;
use std::sync::Arc;

pub static RULES: &[Rule] = &[Rule {
    id: "shuffle.lower",
    title: "Find instructions for a shuffle",
    why: "Each shuffle instruction is a known function from its immediate to a mask, so a sequence can be checked \
          against the wanted mask. A bounded search takes the cheapest, counting constants and register copies.",
    llvm: "X86's lowerVECTOR_SHUFFLE, AArch64's LowerVECTOR_SHUFFLE",
    roots: &[Opcode::Shuffle],
    example: "%r = shufflevector <4 x float> %a, <4 x float> %b, <4 x i32> <i32 0, i32 6, i32 3, i32 5>",
    apply: lower,
    ..EXPAND
}];

fn lower(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let bytes = decode::seen(graph, root, decode::decode(graph, root)?);
    let inputs = decode::inputs(&bytes);
    let context = goal::context(cx, root, &inputs, &[root]);
    let goal = goal::of(graph, &bytes, &inputs, ty.is_float());
    let plans = cx.target().shuffles()?.plans(goal, context, u32::MAX);
    let value = draft_best(cx, &plans, goal, context, &inputs, ty)?;
    let cost = plans[0].total(context) / UNIT;
    cx.replace(
        value,
        match inputs[..] {
            [a, b] => note!("With a = {} and b = {}, the cheapest way to {} costs {}.", a, b, goal.mask, cost),
            [a] => note!("With a = {}, the cheapest way to {} costs {}.", a, goal.mask, cost),
            _ => note!("{} reads nothing but zeros.", root),
        },
    )
}

/// Drafts the first of `plans`, and records the others as weighed.
pub fn draft_best(
    cx: &mut Cx,
    plans: &[Arc<Plan>],
    goal: Goal,
    context: Context,
    inputs: &[Value],
    ty: Type,
) -> Option<Value> {
    for plan in plans.iter().skip(1) {
        let mut mnemonics = Vec::new();
        plan.describe(cx.target().shuffles()?.abilities.lookup_name, &mut mnemonics);
        cx.weighed(mnemonics, plan.total(context) / UNIT);
    }
    let source = |&input: &Value| match goal::lone_scalar(cx.graph, input).filter(|_| goal.zeros != 0) {
        Some(scalar) => {
            let zero = cx.int(cx.ty(input), 0);
            cx.insert(zero, scalar, 0)
        }
        None => input,
    };
    let sources: Values = inputs.iter().map(source).collect();
    let value = draft(cx, plans.first()?, &sources, ty);
    Some(cx.bitcast(value, ty))
}

fn draft(cx: &mut Cx, plan: &Plan, sources: &[Value], ty: Type) -> Value {
    let mut operands: Values = plan.operands.iter().map(|operand| draft(cx, operand, sources, ty)).collect();
    let mut retype =
        |cx: &mut Cx, ty: Type| operands.iter_mut().for_each(|operand| *operand = cx.bitcast(*operand, ty));
    match &plan.step {
        Step::Source(source) => sources[*source],
        Step::Zero => cx.int(ty, 0),
        Step::Anything => cx.poison(ty),
        Step::Then(inner) => draft(cx, inner, &operands, ty),
        &Step::Shuffle(instruction, immediate) => {
            cx.make(Op::Machine(Machine { immediate, ..Machine::new(instruction) }), ty, &operands)
        }
        Step::Or => {
            retype(cx, ty);
            cx.binary(Binary::Or, operands[0], operands[1])
        }
        Step::Keep(mask) | Step::Pick(mask) => {
            retype(cx, ty);
            // A free byte copies the one in the other half, which makes the constant cheaper on some targets.
            let kept = |byte: usize| {
                [mask[byte], mask[byte ^ (SEGMENT_BYTES / 2)]].into_iter().find(|&each| each != ANY_BYTE) == Some(0)
            };
            let mask =
                cx.constant(SEGMENT, (0..SEGMENT_BYTES).map(|byte| Lane::Bits(if kept(byte) { 255 } else { 0 })));
            if let [a, b] = operands[..] {
                let bytes = [mask, cx.bitcast(a, SEGMENT), cx.bitcast(b, SEGMENT)];
                return cx.make(Op::Blend, SEGMENT, &bytes);
            }
            let mask = cx.bitcast(mask, ty);
            cx.binary(Binary::And, operands[0], mask)
        }
        &Step::Pack(width) => {
            retype(cx, SEGMENT.recut(Type::int(8 * width as u32)));
            cx.simd(Simd::Pack(Cast::SUSat), SEGMENT.recut(Type::int(4 * width as u32)), &operands)
        }
        Step::Lookup(mask) => {
            retype(cx, SEGMENT);
            let lookup = cx.target().lookup().expect("only a target with a lookup prices one");
            let index = |&byte: &u8| match byte {
                ANY_BYTE => Lane::Poison,
                ZERO_BYTE => Lane::Bits(lookup.zero.into()),
                _ => Lane::Bits(byte.into()),
            };
            operands.push(cx.constant(SEGMENT, mask.iter().map(index)));
            cx.simd(lookup.op, SEGMENT, &operands)
        }
    }
}
