//! Intrinsics that are a few other operations become those.

use super::BUILD;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "build.formula",
    title: "Spell out an intrinsic",
    why: "The intrinsic is defined by a formula in simpler operations. In that form every later rule can work on it.",
    llvm: "SelectionDAGBuilder::visitIntrinsicCall",
    roots: &[Opcode::Composite],
    example: "%r = call i8 @llvm.scmp.i8.i32(i32 %x, i32 %y)",
    apply: spell_out,
    ..BUILD
}];

fn spell_out(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let Op::Composite(composite) = &node.op else { return None };
    for (index, formula) in composite.results.iter().enumerate() {
        let result = draft(cx, formula, &node.operands)?;
        cx.redirect(root.result(index), result);
    }
    cx.finish(note!("{} is spelt out in simpler operations.", root))
}

fn draft(cx: &mut Cx, formula: &Pattern, arguments: &[Value]) -> Option<Value> {
    let ty = formula.ty().without_pointers();
    match formula {
        Pattern::Slot(index, _) => Some(arguments[usize::from(*index)]),
        Pattern::Number(_, number) => Some(cx.bits(ty, *number as u128)),
        Pattern::Node(op, _, operands) => {
            let operands: Values =
                operands.iter().map(|operand| draft(cx, operand, arguments)).collect::<Option<_>>()?;
            Some(match op {
                Op::Simd(Simd::Compress) => compress(cx, operands[0], operands[1]),
                _ => cx.make(op.clone(), ty, &operands),
            })
        }
        _ => None,
    }
}

/// Each lane is stored after the selected ones before it, and the whole vector is read back.
fn compress(cx: &mut Cx, vector: Value, mask: Value) -> Value {
    let own = cx.ty(vector);
    if let Some(flags) = cx.graph.lanes(mask) {
        let selected = (0..).zip(flags).filter(|(_, flag)| **flag == Lane::Bits(1)).map(|(lane, _)| lane);
        return cx.permute(vector, selected.chain(std::iter::repeat(NO_LANE)).take(own.lanes()));
    }
    let vector = cx.resize(Cast::AnyExt, vector, own.bits().next_power_of_two().max(8));
    let (ty, size) = (cx.ty(vector), cx.ty(vector).lane().bytes());
    let slot = cx.stack_slot(StackSlot::added(cx.graph.len() as u32, ty.bytes(), ty.to_string()));
    let (mut chain, mut address) = (cx.make(Op::Start, Type::CHAIN, &[]), slot);
    for lane in 0..ty.lanes() {
        let (value, flag) = (cx.extract(vector, lane), cx.extract(mask, lane));
        chain = cx.store(Access::aligned(size), chain, value, address);
        let count = cx.resize(Cast::ZExt, flag, 64);
        let step = cx.binary_with(Binary::Shl, count, size.ilog2());
        address = cx.binary(Binary::Add, address, step);
    }
    let (loaded, _) = cx.load(Access::aligned(StackSlot::ALIGN), ty, chain, slot);
    cx.resize(Cast::Trunc, loaded, own.bits())
}
