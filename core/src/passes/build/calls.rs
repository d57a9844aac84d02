//! Parameters, returns and calls, cut into the registers of the calling convention.

use super::passing::{join, join_all, split};
use crate::isa::{Placed, Role};
use crate::rewrite::prelude::*;
use std::sync::Arc;

const BUILD: Rule = Rule { phases: &[Phase::Build], routine: true, ..Rule::REQUIRED };

pub static RULES: &[Rule] = &[
    Rule {
        id: "build.arguments",
        title: "Receive the arguments",
        why: "The calling convention says which registers or stack slots hold each parameter, and how its lanes are \
              extended. The function must read them from there.",
        llvm: "TargetLowering::LowerFormalArguments",
        roots: &[Opcode::Param],
        example: "%r = add <8 x i32> %x, %y",
        apply: receive_arguments,
        ..BUILD
    },
    Rule {
        id: "build.return",
        title: "Hand back the result",
        why: "The calling convention says which registers hold the result, and how its lanes are extended. The \
              caller reads it from there.",
        llvm: "TargetLowering::LowerReturn",
        roots: &[Opcode::Return],
        example: "%r = add <8 x i32> %x, %y",
        apply: lower_return,
        ..BUILD
    },
    Rule {
        id: "build.call",
        title: "Pass a call's arguments",
        why: "The callee expects its arguments, and leaves its result, where the calling convention says. Each is cut \
              into those registers.",
        llvm: "TargetLowering::LowerCall",
        roots: &[Opcode::Call],
        example: "%r = call i8 @other(i8 %x, <8 x i32> %v)",
        apply: lower_call,
        ..BUILD
    },
];

fn lane_aligned(passing: Passing) -> Access {
    Access::aligned(passing.part.lane().bytes())
}

fn receive_arguments(cx: &mut Cx, _: NodeId) -> Answer {
    let graph = cx.graph;
    let mut count = 0usize;
    for id in graph.nodes() {
        let Op::Param(param) = graph[id].op else { continue };
        let placed = &cx.setting.convention.params[param as usize];
        cx.at(id);
        let value = copy_in_place(cx, param, placed).unwrap_or_else(|| receive(cx, param, placed.passing));
        cx.redirect(id.value(), value);
        count += placed.locations.len();
    }
    cx.finish(note!("The parameters are read from their registers or stack slots: {} in all.", count))
}

/// The address of a `byval` parameter whose bytes lie among the arguments on the stack.
fn copy_in_place(cx: &mut Cx, param: u32, placed: &Placed) -> Option<Value> {
    let Duty::Copy { size, .. } = cx.setting.signature.params[param as usize].duty else { return None };
    let Some(&Location::Incoming(offset)) = placed.locations.first() else { return None };
    if !placed.passing.whole.is_vector() {
        return None;
    }
    let slot = StackSlot::added(param, size.into(), "byval".into());
    Some(cx.stack_slot(StackSlot { align: 1, incoming: Some((param, offset)), ..slot }))
}

fn receive(cx: &mut Cx, param: u32, passing: Passing) -> Value {
    let ty = |part| if passing.indirect == Some(part) { Type::I64 } else { passing.part };
    let mut parts: Vec<Value> =
        (0..passing.places()).map(|part| cx.make(Op::Argument { param, part, passing }, ty(part), &[])).collect();
    if let Some(address) = parts.pop_if(|_| passing.indirect.is_some()) {
        let start = cx.make(Op::Start, Type::CHAIN, &[]);
        for (_, offset) in passing.in_memory() {
            let address = cx.offset(address, offset.into());
            parts.push(cx.load(lane_aligned(passing), passing.part, start, address).0);
        }
    }
    join(cx, &parts, passing)
}

/// A parameter of the convention, which the function may not have named, for the use of the node `user`.
pub fn parameter(cx: &mut Cx, param: usize, user: NodeId) -> Value {
    cx.in_block(BlockId::ENTRY);
    let value = receive(cx, param as u32, cx.setting.convention.params[param].passing);
    cx.at(user);
    value
}

fn lower_return(cx: &mut Cx, root: NodeId) -> Answer {
    let (node, convention) = (&cx.graph[root], cx.setting.convention);
    if node.op != Op::Return(None) || convention.results.is_empty() {
        return None;
    }
    let (mut chain, values) = (node.operands[0], &node.operands[1..]);
    let mut parts = Vec::new();
    let why = match (&convention.delivery, convention.echoed) {
        (_, Some(param)) => {
            parts.push(parameter(cx, param, root));
            note!("The address of the result is handed back.")
        }
        (Delivery::Memory(members, _), None) => {
            let base = parameter(cx, convention.params.len() - 1, root);
            for (&value, &(offset, _)) in values.iter().zip(members) {
                let address = cx.offset(base, offset.into());
                chain = cx.store(Access::aligned(1), chain, value, address);
            }
            parts.push(base);
            match values {
                &[only] => note!("{} needs too many registers, so it goes back through memory.", only),
                _ => note!("The {} results need too many registers, so they go back through memory.", values.len()),
            }
        }
        (Delivery::Registers(passings), None) => {
            for (&value, &passing) in values.iter().zip(passings) {
                parts.extend(split(cx, value, passing));
            }
            match passings[..] {
                [only] => note!("{} goes back as {} × {}.", values[0], u32::from(only.parts), only.part),
                _ => note!("The {} results go back in {} registers.", values.len(), parts.len()),
            }
        }
    };
    let delivery = Arc::new(convention.delivery.clone());
    let lowered = cx.draft(Op::Return(Some(delivery)), Flags::NONE, &[], &[vec![chain], parts].concat());
    cx.replace_node(lowered, why)
}

fn lower_call(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let Op::Call(call) = &node.op else { return None };
    if call.passing.is_some() || call.barrier.is_some() {
        return None;
    }
    let (results, chain) = draft_call(cx, (**call).clone(), node.operands[0], &node.operands[1..])?;
    for (index, result) in results.into_iter().chain([chain]).enumerate() {
        cx.redirect(root.result(index), result);
    }
    cx.finish(note!("The arguments and the result of {} are cut into registers.", root))
}

/// The results and the chain of a call that passes its values in registers.
fn draft_call(cx: &mut Cx, call: Call, mut chain: Value, arguments: &[Value]) -> Option<(Vec<Value>, Value)> {
    let convention = cx.target().convention(&call.signature, Role::Caller).ok()?;
    let params: Vec<Passing> = convention.params.iter().map(|param| param.passing).collect();
    let mut places = Vec::new();
    for (index, (&value, &passing)) in arguments.iter().zip(&params).enumerate() {
        let parts = match call.signature.params[index].duty {
            Duty::Copy { size, .. } => load_words(cx, &mut chain, value, size.into()),
            _ => split(cx, value, passing),
        };
        places.extend(&parts[..passing.indirect.map_or(parts.len(), usize::from)]);
        if let Some(direct) = passing.indirect {
            let bytes = passing.part.bytes() * u32::from(passing.parts - direct);
            let slot = temporary(cx, bytes, passing.whole.to_string(), index as u32 + 1);
            for (part, offset) in passing.in_memory() {
                let address = cx.offset(slot, offset.into());
                chain = cx.store(lane_aligned(passing), chain, parts[usize::from(part)], address);
            }
            places.push(slot);
        }
    }
    let delivery = convention.delivery;
    if let Delivery::Memory(members, size) = &delivery {
        let whole = call.signature.result_aggregate.as_ref();
        let text = whole.map_or_else(|| members[0].1.to_string(), |whole| whole.text.clone());
        places.push(temporary(cx, *size, text, 0));
    }
    let types: Types = delivery.parts().into_iter().chain([Type::CHAIN]).collect();
    let lowered = Call { passing: Some((params, delivery.clone())), ..call };
    let id = cx.draft(Op::Call(Arc::new(lowered)), Flags::NONE, &types, &[&[chain], &places[..]].concat());
    let mut parts: Vec<Value> = (0..types.len()).map(|part| id.result(part)).collect();
    let chain = parts.pop()?;
    Some(match &delivery {
        Delivery::Registers(passings) => (join_all(cx, &parts, passings), chain),
        Delivery::Memory(members, _) => load_members(cx, chain, *places.last()?, members),
    })
}

/// So many bytes as words, of which the last may be short. `chain` moves on to after the loads.
pub fn load_words(cx: &mut Cx, chain: &mut Value, base: Value, size: u32) -> Vec<Value> {
    let word = Type::I64.bytes();
    let piece = |offset: u32| (offset, Type::int(8 * word.min(size - offset)));
    let pieces: Vec<(u32, Type)> = (0..size).step_by(word as usize).map(piece).collect();
    let (values, after) = load_members(cx, *chain, base, &pieces);
    *chain = after;
    values.into_iter().map(|value| cx.resize(Cast::AnyExt, value, 64)).collect()
}

/// The value at each offset from `base`, and the chain.
fn load_members(cx: &mut Cx, chain: Value, base: Value, members: &[(u32, Type)]) -> (Vec<Value>, Value) {
    let load = |&(offset, ty): &(u32, Type)| {
        let address = cx.offset(base, offset.into());
        cx.load(Access::aligned(1), ty.without_pointers(), chain, address)
    };
    let (values, chains): (Vec<Value>, Vec<Value>) = members.iter().map(load).unzip();
    (values, if chains.is_empty() { chain } else { cx.join(&chains) })
}

/// Room for one of a call's values. LLVM's code may take it to be padded and aligned like a register.
fn temporary(cx: &mut Cx, bytes: u32, text: String, index: u32) -> Value {
    let size = bytes.next_power_of_two().max(StackSlot::ALIGN);
    let align = size.min(cx.target().registers().vector_bytes);
    cx.stack_slot(StackSlot { align, ..StackSlot::added(cx.graph.len() as u32 + index, size, text) })
}

/// A call of the C library's function `name`, which does `op`. Gives its results and its chain.
pub fn library_call(
    cx: &mut Cx,
    name: &str,
    op: Op,
    chain: Value,
    arguments: &[Value],
    result: Option<Type>,
) -> Option<(Vec<Value>, Value)> {
    // Each 32-bit integer that these functions take is an `int`.
    let typed =
        |ty| Typed { extension: if ty == Type::I32 { Extension::Sign } else { Extension::Any }, ..Typed::plain(ty) };
    let params = arguments.iter().map(|&value| typed(cx.ty(value))).collect();
    let signature = Signature { params, results: Vec::from_iter(result.map(Typed::plain)), ..Signature::default() };
    let callee = Some(Arc::new(Global::library(name)));
    let call = Call { callee, signature, text: Vec::new(), passing: None, stands_for: Some(op), barrier: None };
    draft_call(cx, call, chain, arguments)
}

/// The result of a library function that touches no memory.
pub fn pure_call(cx: &mut Cx, name: &str, op: &Op, arguments: &[Value], result: Type) -> Option<Value> {
    let start = cx.make(Op::Start, Type::CHAIN, &[]);
    library_call(cx, name, op.clone(), start, arguments, Some(result))?.0.pop()
}
