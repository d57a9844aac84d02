//! Parameters, returns and calls, cut into the registers of the calling convention.

use crate::isa::Role;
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

/// Masks are bytes until operations are legalised, so this is how the bytes are passed.
fn as_bytes(passing: Passing) -> Passing {
    Passing { lane_bits: 8, part: passing.part.of(Type::I8), extension: Extension::Sign, ..passing }
}

fn lane_aligned(passing: Passing) -> Access {
    Access::aligned(passing.part.lane().bytes())
}

/// Each lane of a longer vector has a vector register to itself.
fn is_lane_by_lane(passing: Passing) -> bool {
    passing.part.is_vector() && passing.part.lanes() == 1 && passing.parts > 1
}

/// The value that these registers pass.
fn join(cx: &mut Cx, parts: &[Value], passing: Passing) -> Value {
    if passing.part.is_flags() {
        let bytes: Vec<Value> = parts.iter().map(|&flags| cx.widen_flags(flags, as_bytes(passing).part)).collect();
        return join(cx, &bytes, as_bytes(passing));
    }
    let wide = passing.extended();
    let value = match *parts {
        _ if is_lane_by_lane(passing) => {
            let lanes: Vec<Value> = parts.iter().map(|&part| cx.extract(part, 0)).collect();
            cx.make(Op::Build, wide, &lanes)
        }
        _ if wide.is_vector() && !passing.part.is_vector() => {
            let lane = |parts: &[Value]| match *parts {
                [only] => cx.bitcast(only, wide.lane()),
                _ => cx.make(Op::Parts, wide.lane(), parts),
            };
            let lanes: Vec<Value> = parts.chunks(parts.len() / wide.lanes()).map(lane).collect();
            cx.make(Op::Build, wide, &lanes)
        }
        [only] if wide.is_float() && !wide.is_vector() => cx.bitcast(only, wide),
        [only] if passing.part == wide || !wide.is_vector() => only,
        _ => cx.make(Op::Parts, wide, parts),
    };
    cx.resize(Cast::ZExt, value, passing.whole.bits())
}

/// The registers that pass a value.
fn split(cx: &mut Cx, value: Value, passing: Passing) -> Vec<Value> {
    let (cast, wide, part) = (passing.extension.cast(), passing.extended(), passing.part);
    if part.is_flags() {
        let bytes = split(cx, value, as_bytes(passing));
        let zero = cx.int(as_bytes(passing).part, 0);
        return bytes.into_iter().map(|bytes| cx.make(Op::Compare(Predicate::NE), part, &[bytes, zero])).collect();
    }
    if wide.is_vector() && !part.is_vector() {
        let lane = |lane| {
            let scalar = cx.extract(value, lane);
            let scalar = cx.resize(cast, scalar, wide.bits());
            match wide.bits() / part.bits() {
                1 => vec![cx.bitcast(scalar, part)],
                count => (0..count as u16).map(|index| cx.make(Op::Part(index), part, &[scalar])).collect(),
            }
        };
        return (0..wide.lanes()).flat_map(lane).collect();
    }
    let value = cx.resize(cast, value, wide.bits());
    match passing.parts {
        _ if is_lane_by_lane(passing) => (0..wide.lanes() as i32).map(|lane| cx.permute(value, [lane])).collect(),
        1 if wide.is_float() && !wide.is_vector() => vec![cx.bitcast(value, part)],
        1 if !part.is_vector() => vec![cx.resize(cast, value, part.bits())],
        1 if part == wide => vec![value],
        parts => (0..parts).map(|index| cx.make(Op::Part(index), part, &[value])).collect(),
    }
}

fn receive_arguments(cx: &mut Cx, _: NodeId) -> Answer {
    let graph = cx.graph;
    let convention = cx.setting.convention;
    let mut count = 0usize;
    for id in graph.nodes() {
        let Op::Param(param) = graph[id].op else { continue };
        let passing = convention.params[param as usize].passing;
        cx.at(id);
        let ty = |part| if passing.indirect == Some(part) { Type::I64 } else { passing.part };
        let mut parts: Vec<Value> =
            (0..passing.places()).map(|part| cx.make(Op::Argument { param, part, passing }, ty(part), &[])).collect();
        count += parts.len();
        if let Some(address) = parts.pop_if(|_| passing.indirect.is_some()) {
            let start = cx.make(Op::Start, Type::CHAIN, &[]);
            for (_, offset) in passing.in_memory() {
                let address = cx.offset(address, offset.into());
                parts.push(cx.load(lane_aligned(passing), passing.part, start, address).0);
            }
        }
        let value = join(cx, &parts, passing);
        cx.redirect(id.value(), value);
    }
    cx.finish(note!("The parameters are read from their registers or stack slots: {} in all.", count))
}

fn lower_return(cx: &mut Cx, root: NodeId) -> Answer {
    let (Op::Return(None), &[chain, value]) = (&cx.graph[root].op, &cx.graph[root].operands[..]) else { return None };
    let convention = cx.setting.convention;
    let passing = convention.result.as_ref()?.passing;
    if passing.indirect.is_some() {
        let param = convention.params.len() - 1;
        cx.in_block(BlockId::ENTRY);
        let hidden = Op::Argument { param: param as u32, part: 0, passing: convention.params[param].passing };
        let address = cx.make(hidden, Type::I64, &[]);
        cx.at(root);
        let stored = cx.store(Access::aligned(1), chain, value, address);
        let lowered = cx.draft(Op::Return(Some(passing)), Flags::NONE, &[], &[stored, address]);
        return cx.replace_node(lowered, note!("{} needs too many registers, so it goes back through memory.", value));
    }
    let operands = [vec![chain], split(cx, value, passing)].concat();
    let lowered = cx.draft(Op::Return(Some(passing)), Flags::NONE, &[], &operands);
    cx.replace_node(lowered, note!("{} goes back as {} × {}.", value, u32::from(passing.parts), passing.part))
}

fn lower_call(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let Op::Call(call) = &node.op else { return None };
    if call.passing.is_some() {
        return None;
    }
    let (result, chain) = draft_call(cx, (**call).clone(), node.operands[0], &node.operands[1..])?;
    if let Some(result) = result {
        cx.redirect(root.value(), result);
    }
    cx.redirect(root.result(node.types.len() - 1), chain);
    cx.finish(note!("The arguments and the result of {} are cut into registers.", root))
}

/// The result and the chain of a call that passes its values in registers.
fn draft_call(cx: &mut Cx, call: Call, chain: Value, arguments: &[Value]) -> Option<(Option<Value>, Value)> {
    let convention = cx.target().convention(&call.signature, Role::Caller).ok()?;
    let params: Vec<Passing> = convention.params.iter().map(|param| param.passing).collect();
    let result = convention.result.map(|result| result.passing);
    let mut operands = vec![chain];
    for (index, (&value, &passing)) in (1..).zip(arguments.iter().zip(&params)) {
        let parts = split(cx, value, passing);
        operands.extend(&parts[..passing.indirect.map_or(parts.len(), usize::from)]);
        if let Some(direct) = passing.indirect {
            let slot = temporary(cx, passing.part.bytes() * u32::from(passing.parts - direct), passing.whole, index);
            for (part, offset) in passing.in_memory() {
                let address = cx.offset(slot, offset.into());
                operands[0] = cx.store(lane_aligned(passing), operands[0], parts[usize::from(part)], address);
            }
            operands.push(slot);
        }
    }
    let in_memory = result
        .filter(|passing| passing.indirect.is_some())
        .map(|passing| (passing.whole, temporary(cx, passing.whole.bytes(), passing.whole, 0)));
    operands.extend(in_memory.map(|(_, slot)| slot));
    let parts = result.iter().flat_map(|passing| std::iter::repeat_n(passing.part, passing.parts.into()));
    let types: Types = parts.chain([Type::CHAIN]).collect();
    let lowered = Call { passing: Some((params, result)), ..call };
    let id = cx.draft(Op::Call(Arc::new(lowered)), Flags::NONE, &types, &operands);
    let parts: Vec<Value> = (0..types.len() - 1).map(|part| id.result(part)).collect();
    if let Some((whole, slot)) = in_memory {
        let ty = if whole.is_ptr() { whole.as_int() } else { whole };
        let (value, chain) = cx.load(Access::aligned(1), ty, id.result(parts.len()), slot);
        return Some((Some(value), chain));
    }
    Some((result.map(|passing| join(cx, &parts, passing)), id.result(parts.len())))
}

/// Room for one of a call's values. LLVM's code may take it to be padded and aligned like a register.
fn temporary(cx: &mut Cx, bytes: u32, ty: Type, index: u32) -> Value {
    let size = bytes.next_power_of_two().max(cx.target().registers().vector_bytes);
    cx.stack_slot(StackSlot::added(cx.graph.len() as u32 + index, size, ty.to_string()))
}

/// A call of the C library's function `name`, which does `op`.
pub fn library_call(
    cx: &mut Cx,
    name: &str,
    op: Op,
    chain: Value,
    arguments: &[Value],
    result: Option<Type>,
) -> Option<(Option<Value>, Value)> {
    let typed = |ty| Typed { ty, extension: Extension::Any, defined: false };
    let params = arguments.iter().map(|&value| typed(cx.ty(value))).collect();
    let signature = Signature { params, returns: result.map(typed), ..Signature::default() };
    let call = Call {
        callee: Arc::new(Global::library(name)),
        signature,
        text: Vec::new(),
        passing: None,
        stands_for: Some(op),
    };
    draft_call(cx, call, chain, arguments)
}
