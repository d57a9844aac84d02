//! Traps, relative tables and variable arguments.

use super::BUILD;
use super::calls::{load_words, parameter};
use crate::isa::{ArgumentList, Backend, Field, Role};
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "build.builtin",
    title: "Spell out an intrinsic with an effect",
    why: "The intrinsic stands for a few loads and stores, or for a trap. For a list of variable arguments, the calling \
          convention says which.",
    llvm: "SelectionDAGBuilder::visitIntrinsicCall, TargetLowering::LowerVASTART",
    roots: &[Opcode::Builtin],
    example: "%entry = call ptr @llvm.load.relative.i32(ptr %table, i32 4)\n%r = ptrtoint ptr %entry to i32",
    apply: spell_out,
    ..BUILD
}];

/// The size of a `va_list`, if the target has variable arguments.
pub fn list_bytes(target: &dyn Backend) -> Option<u32> {
    let variadic = Signature { variadic: Some(0), ..Signature::default() };
    Some(target.convention(&variadic, Role::Callee).ok()?.list?.bytes)
}

fn spell_out(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let Op::Builtin(builtin) = node.op else { return None };
    let (&chain, arguments) = node.operands.split_first()?;
    match builtin {
        Builtin::Trap => {
            let trap = cx.make(Op::Fence(Fence::Trap), Type::CHAIN, &[chain]);
            cx.replace(trap, note!("{} stops the program.", root))
        }
        Builtin::LoadRelative => load_relative(cx, root),
        Builtin::ListStart => {
            let Some(list) = &cx.setting.convention.list else {
                return cx.refuse("cannot compile `va_start` in a function that takes no variable arguments".into());
            };
            let filled = start_list(cx, root, list);
            cx.replace(
                filled,
                note!("{} stores the registers that may hold arguments, and points the list at them.", root),
            )
        }
        Builtin::ListCopy => {
            let mut chain = chain;
            let words = load_words(cx, &mut chain, arguments[1], list_bytes(cx.target())?);
            for (offset, word) in (0..).step_by(8).zip(words) {
                chain = store_at(cx, chain, word, arguments[0], offset);
            }
            cx.replace(chain, note!("{} copies the list word by word.", root))
        }
        Builtin::ListEnd => cx.replace(chain, note!("{} has nothing to free.", root)),
    }
}

/// table + sext(load i32 (table + offset))
fn load_relative(cx: &mut Cx, root: NodeId) -> Answer {
    let [chain, table, offset] = cx.graph[root].operands[..] else { return None };
    let offset = cx.resize(Cast::SExt, offset, 64);
    let entry = cx.binary(Binary::Add, table, offset);
    let (distance, loaded) = cx.load(Access::aligned(4), Type::I32, chain, entry);
    let distance = cx.resize(Cast::SExt, distance, 64);
    let address = cx.binary(Binary::Add, table, distance);
    cx.redirect(root.result(1), loaded);
    cx.replace(address, note!("{} adds an entry of the table {} to the table's own address.", root, table))
}

fn store_at(cx: &mut Cx, chain: Value, value: Value, base: Value, offset: u32) -> Value {
    let address = cx.offset(base, offset.into());
    cx.store(Access::aligned(4), chain, value, address)
}

/// Gives the chain after the last store.
fn start_list(cx: &mut Cx, root: NodeId, list: &ArgumentList) -> Value {
    let (mut chain, address) = (cx.graph[root].operands[0], cx.graph[root].operands[1]);
    let serial = cx.graph.len() as u32;
    let area = cx.stack_slot(StackSlot::added(serial, list.area_bytes, "saved arguments".into()));
    for &(param, offset) in &list.saved {
        let register = parameter(cx, param as usize, root);
        chain = store_at(cx, chain, register, area, offset);
    }
    for &(place, field) in &list.fields {
        let value = match field {
            Field::Number(number) => cx.int(Type::I32, number.into()),
            Field::InArea(offset) => cx.offset(area, offset.into()),
            Field::OnStack(offset) => {
                let rest = StackSlot::added(serial + 1, 0, "further arguments".into());
                cx.stack_slot(StackSlot { align: 1, incoming: Some((u32::MAX, offset)), ..rest })
            }
        };
        chain = store_at(cx, chain, value, address, place);
    }
    chain
}
