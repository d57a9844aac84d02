//! `cost`.

use crate::input::Input;
use crate::report::{Outcome, Status};
use crate::steps::{finish, name};
use lanescope_core::assembly::{Estimate, estimate, function_in, functions};
use lanescope_core::trace::{AssemblyLine, Problem};
use lanescope_core::{Diagnostic, Target};
use std::io::Write;

/// One function's code.
struct Code {
    name: String,
    lines: Vec<AssemblyLine>,
    target: Option<Target>,
}

/// With `is_assembly`, the input is code from elsewhere, and else it is compiled.
pub fn run(input: &Input, is_assembly: bool, json: bool, out: &mut dyn Write) -> Outcome {
    let (mut status, mut codes, mut objects) = (Status::Done, Vec::new(), Vec::new());
    if is_assembly {
        codes = given(input, input.ir()?).map_err(|error| input.reporter().fail(&error))?;
    } else {
        for trace in input.explore_each()?.map(|exploration| exploration.trace()) {
            input.reporter().notes(&trace.notes);
            status = status.max(finish(input, &trace));
            let code = Code { name: name(&trace).into(), target: trace.options.target, lines: trace.assembly };
            codes.extend(trace.problem.is_none().then_some(code));
        }
    }
    for Code { name, lines, target } in codes {
        let text: String = lines.iter().map(|line| format!("{}\n", line.text)).collect();
        match estimate(&text, target) {
            Ok(cost) if json => objects.push(serde_json::json!({ "function": name, "estimate": cost })),
            Ok(cost) => write(&name, &cost, out)?,
            Err(error) => status = status.max(input.reporter().problem(&name, &Problem::Refused(error))),
        }
    }
    if json {
        writeln!(out, "{:#}", serde_json::Value::Array(objects))?;
    }
    Ok(status)
}

fn given(input: &Input, text: &str) -> Result<Vec<Code>, Diagnostic> {
    let mut all = functions(text);
    if input.options.function.is_some() || all.is_empty() {
        let name = input.options.function.clone().unwrap_or_default();
        all = vec![(name.clone(), function_in(text, &name)?)];
    }
    Ok(all.into_iter().map(|(name, lines)| Code { name, lines, target: input.options.target }).collect())
}

fn write(name: &str, cost: &Estimate, out: &mut dyn Write) -> std::io::Result<()> {
    writeln!(out, "@{name}: an estimate for {}, in cycles", cost.processor)?;
    writeln!(out, "  {:28} {:>12} {:>9} {:>6}  limited by", "", "instructions", "each time", "chain")?;
    for part in &cost.parts {
        let kind = if part.is_loop { "loop " } else { "" };
        let label = format!("{}{kind}{}", "  ".repeat(part.depth as usize), part.label);
        writeln!(out, "  {label:28} {:12} {:9.1} {:6}  {}", part.instructions, part.cycles, part.chain, part.limit)?;
    }
    if !cost.guessed.is_empty() {
        writeln!(out, "  Guessed, since the table lacks them: {}", cost.guessed.join(", "))?;
    }
    Ok(())
}
