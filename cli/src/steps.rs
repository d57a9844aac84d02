//! `steps`.

use crate::input::Input;
use crate::report::{Outcome, Status};
use lanescope_core::trace::{NodeId, Trace};
use std::io::Write;

pub fn json(input: &Input, out: &mut dyn Write) -> Outcome {
    let trace = input.trace()?;
    let status = finish(input, &trace);
    input.reporter().notes(&trace.notes);
    if !input.other_functions(&trace).is_empty() {
        let note = format!("A trace holds one function, here @{}. Choose another with --function.", name(&trace));
        input.reporter().notes(&[note]);
    }
    write_json(&trace, out)?;
    Ok(status)
}

pub fn write_json(trace: &Trace, out: &mut dyn Write) -> std::io::Result<()> {
    serde_json::to_writer(&mut *out, trace)?;
    writeln!(out)
}

pub fn list(input: &Input, declined: bool, out: &mut dyn Write) -> Outcome {
    if input.options.states && input.recording.is_none() {
        return crate::states::list(input, out);
    }
    let mut status = Status::Done;
    for (index, trace) in input.traces()?.enumerate() {
        let trace = trace?;
        if index == 0 {
            input.reporter().notes(&trace.notes);
        } else {
            writeln!(out)?;
        }
        write_steps(&trace, declined, out)?;
        status = status.max(finish(input, &trace));
    }
    Ok(status)
}

pub fn name(trace: &Trace) -> &str {
    trace.options.function.as_deref().unwrap_or_default()
}

/// Reports why the run stopped early, if it did.
pub fn finish(input: &Input, trace: &Trace) -> Status {
    trace.problem.as_ref().map_or(Status::Done, |problem| input.reporter().problem(name(trace), problem))
}

fn write_steps(trace: &Trace, show_declined: bool, out: &mut dyn Write) -> std::io::Result<()> {
    let whose = if trace.imported { "LLVM's own" } else { trace.options.target.map_or("", |target| target.name()) };
    let count = trace.steps.len();
    writeln!(out, "@{} ({whose}): {count} step{}", name(trace), if count == 1 { "" } else { "s" })?;
    let mut declined = trace.declined.iter().filter(|_| show_declined).peekable();
    let mut last_phase = None;
    let mut enter = |out: &mut dyn Write, phase: u32| match last_phase.replace(phase) {
        Some(last) if last == phase => Ok(()),
        _ => writeln!(out, "\n{}", trace.phases[phase as usize].title),
    };
    for state in 0..=count as u32 {
        while let Some(each) = declined.next_if(|each| each.state <= state) {
            enter(out, each.phase)?;
            writeln!(out, "    -  {} declined: {}", trace.rules[each.rule as usize].id, each.reason)?;
        }
        let Some(step) = trace.steps.get(state as usize) else { break };
        enter(out, step.phase)?;
        writeln!(out, "{:5}  {}: {}", state + 1, trace.rules[step.rule as usize].id, step.explanation)?;
        for (sign, nodes, state) in [('-', &step.removed, state), ('+', &step.created, state + 1)] {
            for &id in nodes.iter().filter(|&&id| !trace.nodes[id as usize].inline) {
                writeln!(out, "         {sign} {}", node(trace, id, state))?;
            }
        }
        for (text, cost) in &step.alternatives {
            writeln!(out, "         not {text} (cost {cost})")?;
        }
    }
    out.flush()
}

/// A node as LLVM's DAG dumps write it: `t7: i32 = add t3, 1`.
fn node(trace: &Trace, id: NodeId, state: u32) -> String {
    let node = &trace.nodes[id as usize];
    // LLVM's explanations use its own numbers, which an imported node has as its name.
    let called = |id: NodeId| {
        trace.nodes[id as usize].name.clone().filter(|_| trace.imported).unwrap_or_else(|| format!("t{id}"))
    };
    let operands = node.operands_in(state).into_iter().map(|operand| match &trace.nodes[operand.node as usize] {
        source if source.inline => source.label.clone(),
        _ if operand.result == 0 => called(operand.node),
        _ => format!("{}:{}", called(operand.node), operand.result),
    });
    let name = node.name.as_ref().filter(|_| !trace.imported).map_or_else(String::new, |name| format!("; {name}"));
    let parts = [&node.label, &node.detail, &operands.collect::<Vec<_>>().join(", "), &name];
    let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).map(String::as_str).collect();
    let types = if node.types.is_empty() { String::new() } else { format!("{} = ", node.types.join(", ")) };
    format!("{}: {types}{}", called(id), parts.join(" "))
}
