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

/// The type of a value once its lanes are extended.
fn extended(passing: Passing) -> Type {
    if passing.whole.is_float() { passing.whole } else { passing.whole.with_bits(passing.lane_bits.into()) }
}

/// The value that these registers pass.
fn join(cx: &mut Cx, parts: &[Value], passing: Passing) -> Value {
    let wide = extended(passing);
    let value = match parts {
        _ if wide.is_vector() && !passing.part.is_vector() => cx.make(Op::Build, wide, parts),
        &[only] if passing.part == wide || !wide.is_vector() => only,
        _ => cx.make(Op::Parts, wide, parts),
    };
    cx.resize(Cast::ZExt, value, passing.whole.bits())
}

/// The registers that pass a value.
fn split(cx: &mut Cx, value: Value, passing: Passing) -> Vec<Value> {
    let cast = match passing.extension {
        Extension::Any => Cast::AnyExt,
        Extension::Zero => Cast::ZExt,
        Extension::Sign => Cast::SExt,
    };
    let (wide, part) = (extended(passing), passing.part);
    if wide.is_vector() && !part.is_vector() {
        let lane = |lane| {
            let scalar = cx.extract(value, lane);
            cx.resize(cast, scalar, part.bits())
        };
        return (0..wide.lanes()).map(lane).collect();
    }
    let value = cx.resize(cast, value, wide.bits());
    match passing.parts {
        1 if !part.is_vector() => vec![cx.resize(cast, value, part.bits())],
        1 if part == wide => vec![value],
        parts => (0..parts).map(|index| cx.make(Op::Part(index), part, &[value])).collect(),
    }
}

fn receive_arguments(cx: &mut Cx, _: NodeId) -> Answer {
    let graph = cx.graph;
    let convention = cx.target().convention(cx.setting.signature, Role::Callee).ok()?;
    let mut count = 0usize;
    for id in graph.nodes() {
        let Op::Param(param) = graph[id].op else { continue };
        let passing = convention.params[param as usize].passing;
        cx.at(id);
        let parts: Vec<Value> =
            (0..passing.parts).map(|part| cx.make(Op::Argument { param, part, passing }, passing.part, &[])).collect();
        let value = join(cx, &parts, passing);
        cx.redirect(id.value(), value);
        count += parts.len();
    }
    cx.finish(note!("The parameters arrive in {} registers or stack slots.", count))
}

fn lower_return(cx: &mut Cx, root: NodeId) -> Answer {
    let (Op::Return(None), &[chain, value]) = (&cx.graph[root].op, &cx.graph[root].operands[..]) else { return None };
    let passing = cx.target().convention(cx.setting.signature, Role::Callee).ok()?.result?.passing;
    let operands = [vec![chain], split(cx, value, passing)].concat();
    let lowered = cx.draft(Op::Return(Some(passing)), Flags::NONE, &[], &operands);
    cx.replace_node(lowered, note!("{} goes back as {} × {}.", value, u32::from(passing.parts), passing.part))
}

fn lower_call(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let Op::Call(call) = &node.op else { return None };
    call.passing.is_none().then_some(())?;
    let (result, chain) = draft_call(cx, (**call).clone(), node.operands[0], &node.operands[1..])?;
    result.into_iter().for_each(|result| cx.redirect(root.value(), result));
    cx.redirect(root.result(node.types.len() - 1), chain);
    cx.finish(note!("The {} arguments of {} are cut into registers.", node.operands.len() - 1, root))
}

/// The result and the chain of a call that passes its values in registers.
fn draft_call(cx: &mut Cx, call: Call, chain: Value, arguments: &[Value]) -> Option<(Option<Value>, Value)> {
    let convention = cx.target().convention(&call.signature, Role::Caller).ok()?;
    let (params, result) = (
        convention.params.iter().map(|param| param.passing).collect::<Vec<_>>(),
        convention.result.map(|result| result.passing),
    );
    let mut operands = vec![chain];
    arguments.iter().zip(&params).for_each(|(&value, &passing)| operands.extend(split(cx, value, passing)));
    let parts = result.iter().flat_map(|passing| std::iter::repeat_n(passing.part, passing.parts.into()));
    let types: Types = parts.chain([Type::CHAIN]).collect();
    let id =
        cx.draft(Op::Call(Arc::new(Call { passing: Some((params, result)), ..call })), Flags::NONE, &types, &operands);
    let parts: Vec<Value> = (0..types.len() - 1).map(|part| id.result(part)).collect();
    Some((result.map(|passing| join(cx, &parts, passing)), id.result(parts.len())))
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
    let signature = Signature { params, returns: result.map(typed), variadic: false };
    let call = Call {
        callee: Arc::new(Global::external(name)),
        signature,
        text: Vec::new(),
        passing: None,
        stands_for: Some(op),
    };
    draft_call(cx, call, chain, arguments)
}
