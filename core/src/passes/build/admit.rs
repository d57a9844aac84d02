//! What in a function no code can be made for, and the stand-ins that let the rest be compiled.

use super::BUILD;
use super::builtins::list_bytes;
use super::passing::{in_registers, join_all, split};
use crate::Diagnostic;
use crate::isa::{Backend, Convention, Role};
use crate::rewrite::prelude::*;
use std::sync::Arc;

/// Parameters are all live at once, and the register allocator takes time in the square of so many.
const MOST_PARAMETERS: usize = 8192;

/// A refusal names this many different blockers, and counts the rest.
const MOST_NAMED: usize = 40;

pub static RULES: &[Rule] = &[Rule {
    id: "build.stand-in",
    title: "Put in a stand-in",
    why: "No code can be made for this instruction. A marked node with the same operands and results takes its place, \
          so that every other step can be read. The assembly is then incomplete.",
    roots: &[Opcode::Opaque, Opcode::Intrinsic, Opcode::Builtin, Opcode::Call],
    example: "%r = atomicrmw add ptr %p, i32 %x monotonic",
    apply: stand_in,
    ..BUILD
}];

pub struct Admission {
    pub convention: Convention,
    /// Why the code will be incomplete, if stand-ins are needed.
    pub blockers: Option<Diagnostic>,
}

/// Where a function's arguments and results go. It is refused if something in it cannot even have a stand-in.
pub fn admit(function: &Function, target: &dyn Backend) -> Result<Admission, Diagnostic> {
    let graph = &function.graph;
    let convention = own_convention(function, target);
    let blocked: Vec<(NodeId, String)> =
        graph.nodes().filter_map(|id| Some((id, obstacle(&graph[id].op, target)?))).collect();
    let can_go_on = blocked.iter().all(|&(id, _)| can_have_stand_in(graph, id));
    let mut all: Vec<Diagnostic> =
        blocked.into_iter().map(|(id, why)| Diagnostic { span: place(graph, id), ..Diagnostic::new(why) }).collect();
    all.order_by(|blocker| blocker.span.map(|span| span.start));
    let convention = convention.map_err(|why| with_others(why, &all))?;
    match all.first().map(|first| with_others(first.clone(), &all)) {
        Some(blockers) if !can_go_on => Err(blockers),
        blockers => Ok(Admission { convention, blockers }),
    }
}

fn own_convention(function: &Function, target: &dyn Backend) -> Result<Convention, Diagnostic> {
    let at_name = |why: String| Diagnostic::new(why).at(function.span);
    if let Some(refusal) = &function.refusal {
        return Err(refusal.clone());
    }
    if function.signature.params.len() > MOST_PARAMETERS {
        return Err(at_name(format!("the function has too many parameters: the limit is {MOST_PARAMETERS}")));
    }
    target.convention(&function.signature, Role::Callee).map_err(at_name)
}

/// Why no code can be made for an operation.
fn obstacle(op: &Op, target: &dyn Backend) -> Option<String> {
    match op {
        Op::Opaque(opaque) => Some(format!("cannot compile {}", opaque.construct)),
        Op::Intrinsic(intrinsic) if !target.has(intrinsic.needs) => {
            let remedy = match intrinsic.needs.0 {
                name if crate::Target::named(name).is_some() => format!("pick the target {name}"),
                name => format!("it needs the extension {name}, which `--mattr +{name}` switches on"),
            };
            Some(format!("the target {} does not have @{}; {remedy}", target.target().name(), intrinsic.name))
        }
        Op::Builtin(builtin @ (Builtin::ListStart | Builtin::ListCopy)) if list_bytes(target).is_none() => {
            Some(format!("cannot compile `{}` for {}", builtin.name(), target.target().name()))
        }
        Op::Symbol(global, _) => global.obstacle_to_use(),
        Op::Call(call) if call.passing.is_none() && call.barrier.is_none() => {
            let of_callee = call.callee.as_ref().and_then(|callee| callee.obstacle_to_use());
            of_callee.or_else(|| target.convention(&call.signature, Role::Caller).err())
        }
        Op::Alloca(slot) if slot.size >= 1 << 23 || slot.align > 4096 => {
            Some("cannot compile a stack slot of 8 MiB or more, or aligned to more than a page".into())
        }
        _ => None,
    }
}

/// A constant has no place of its own, so its first user's is given.
fn place(graph: &Graph, id: NodeId) -> Option<crate::Span> {
    let of_users = graph.uses(id).iter().filter_map(|each| graph[each.user].origin.span);
    graph[id].origin.span.or_else(|| of_users.min_by_key(|span| span.start))
}

/// `first`, with a hint that lists whatever else blocks the function.
fn with_others(first: Diagnostic, all: &[Diagnostic]) -> Diagnostic {
    let mut seen = rustc_hash::FxHashSet::from_iter([&first.message]);
    let others: Vec<&String> = all.iter().map(|blocker| &blocker.message).filter(|why| seen.insert(why)).collect();
    if others.is_empty() {
        return first;
    }
    let mut lines = Vec::from_iter(first.hint.clone());
    lines.push("the function is also blocked by this:".into());
    lines.extend(others.iter().take(MOST_NAMED).map(|why| format!("  - {why}")));
    if others.len() > MOST_NAMED {
        lines.push(format!("  - and {} more", others.len() - MOST_NAMED));
    }
    first.hint(lines.join("\n"))
}

/// It is an instruction within a block, and registers can hold all of its values.
fn can_have_stand_in(graph: &Graph, id: NodeId) -> bool {
    let node = &graph[id];
    let is_instruction =
        matches!(node.op, Op::Opaque(_) | Op::Intrinsic(_) | Op::Builtin(_) | Op::Call(_)) && node.block.is_some();
    let is_within_block = !node.op.is_phi() && !node.op.is_terminator();
    is_instruction && is_within_block && graph.types_around(id).all(|ty| ty != Type::OPAQUE)
}

fn stand_in(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let why = obstacle(&node.op, cx.target())?;
    let name = match &node.op {
        Op::Opaque(opaque) => opaque.name(),
        Op::Intrinsic(intrinsic) => &intrinsic.name,
        Op::Builtin(builtin) => builtin.name(),
        Op::Call(call) => call.callee.as_ref().map_or("call", |callee| &callee.name),
        _ => return None,
    };
    let is_chained = node.chain_result().is_some();
    let mut operands = vec![if is_chained { node.operands[0] } else { cx.make(Op::Start, Type::CHAIN, &[]) }];
    for &value in &node.operands[usize::from(is_chained)..] {
        operands.extend(split(cx, value, in_registers(cx, graph.ty(value))));
    }
    let passings: Vec<Passing> = node.types.iter().filter(|ty| ty.is_data()).map(|&ty| in_registers(cx, ty)).collect();
    let types: Types = Delivery::Registers(passings.clone()).parts().into_iter().chain([Type::CHAIN]).collect();
    let id = cx.draft(Op::StandIn(Arc::new(name.into())), Flags::NONE, &types, &operands);
    let mut parts: Vec<Value> = (0..types.len()).map(|part| id.result(part)).collect();
    let chain = parts.pop().filter(|_| is_chained);
    for (index, result) in join_all(cx, &parts, &passings).into_iter().chain(chain).enumerate() {
        cx.redirect(root.result(index), result);
    }
    cx.finish(note!("{} gets a stand-in: {}.", root, why))
}
