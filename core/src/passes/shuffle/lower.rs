//! Turning a shuffle into the instructions that the search finds for it.

use super::decode;
use super::goal::{self, Goal};
use crate::isa::shuffle::{Context, Plan, Step, UNIT};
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
    let inputs = bytes.inputs();
    let context = goal::context(cx, root, &inputs, &[root]);
    let goal = goal::of(graph, &bytes, &inputs, ty.is_float());
    let plans = goal.plans(cx, context, u32::MAX)?;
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
        plan.describe(cx.target().shuffles()?.abilities.lookup_names, &mut mnemonics);
        cx.weighed(mnemonics, plan.total(context) / UNIT);
    }
    let source = |&input: &Value| match goal::lone_scalar(cx.graph, input).filter(|_| goal.zeros != [0; 2]) {
        Some(scalar) => {
            let zero = cx.int(cx.ty(input), 0);
            cx.insert(zero, scalar, 0)
        }
        None => input,
    };
    let sources: Values = inputs.iter().map(source).collect();
    let value = draft(cx, plans.first()?, &sources, goal.mask.ty().recut(ty));
    Some(cx.recut(value, ty))
}

/// `ty` has the size of the registers that the plan works on, and the lanes that its nodes are shown with.
fn draft(cx: &mut Cx, plan: &Plan, sources: &[Value], ty: Type) -> Value {
    let inner = if matches!(plan.step, Step::Low) { SEGMENT.recut(ty) } else { ty };
    let mut operands: Values = plan.operands.iter().map(|operand| draft(cx, operand, sources, inner)).collect();
    let mut retype = |cx: &mut Cx, ty: Type| operands.iter_mut().for_each(|operand| *operand = cx.recut(*operand, ty));
    let bytes = ty.recut(Type::I8);
    let lookup = |cx: &Cx| cx.target().lookup().expect("only a target with a lookup prices one");
    match &plan.step {
        Step::Source(source) => sources[*source],
        Step::Zero => cx.int(ty, 0),
        Step::Anything => cx.poison(ty),
        Step::Low => operands[0],
        Step::Then(inner) => draft(cx, inner, &operands, ty),
        &Step::Shuffle(instruction, immediate) => {
            for (operand, slot) in operands.iter_mut().zip(&instruction.slots) {
                *operand = cx.view(*operand, slot.ty.recut(cx.ty(*operand)));
            }
            let machine = Machine { immediate, ..Machine::new(instruction) };
            cx.make(Op::Machine(machine), instruction.meaning.ty().recut(ty), &operands)
        }
        Step::Or => {
            retype(cx, ty);
            cx.binary(Binary::Or, operands[0], operands[1])
        }
        Step::Keep(halves) => {
            retype(cx, ty);
            let mask = byte_constant(cx, bytes, halves, kept);
            let mask = cx.bitcast(mask, ty);
            cx.binary(Binary::And, operands[0], mask)
        }
        Step::Pick(halves) => {
            retype(cx, bytes);
            let mask = byte_constant(cx, bytes, halves, kept);
            cx.make(Op::Blend, bytes, &[mask, operands[0], operands[1]])
        }
        &Step::Pack(width) => {
            retype(cx, ty.recut(Type::int(8 * width as u32)));
            cx.simd(Simd::Pack(Cast::SUSat), ty.recut(Type::int(4 * width as u32)), &operands)
        }
        Step::Lookup(halves) => {
            retype(cx, bytes);
            let lookup = lookup(cx);
            operands.push(byte_constant(cx, bytes, halves, |mask, place| match mask[place] {
                ANY_BYTE => Lane::Poison,
                ZERO_BYTE => Lane::Bits(lookup.zero.into()),
                byte => Lane::Bits(byte.into()),
            }));
            cx.simd(lookup.op, bytes, &operands)
        }
        Step::Across(mask) => {
            let lanes = ty.recut(if ty.is_float() { Type::F32 } else { Type::I32 });
            retype(cx, lanes);
            let index = |pick| if let Pick::From(_, lane) = pick { Lane::Bits(lane as u128) } else { Lane::Poison };
            operands.push(cx.constant(lanes.as_int(), mask.lanes(4).map(index)));
            cx.simd(lookup(cx).across.expect("a target with halves has a lookup across them"), lanes, &operands)
        }
    }
}

/// A constant whose bytes are what `byte` makes of each place of their half's mask.
fn byte_constant(cx: &mut Cx, ty: Type, halves: &[ByteMask; 2], byte: impl Fn(&ByteMask, usize) -> Lane) -> Value {
    cx.constant(ty, (0..ty.lanes()).map(|place| byte(&halves[place / SEGMENT_BYTES], place % SEGMENT_BYTES)))
}

/// A free byte copies the one eight places away, which makes the constant cheaper on some targets.
fn kept(mask: &ByteMask, place: usize) -> Lane {
    let wanted = [mask[place], mask[place ^ (SEGMENT_BYTES / 2)]].into_iter().find(|&each| each != ANY_BYTE);
    Lane::Bits(if wanted == Some(0) { 255 } else { 0 })
}
