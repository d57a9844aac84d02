//! A bug report in Markdown. It holds every fault of the run, wherever the user stands.

use super::markup::{code, flags, link, rules, section};
use crate::diff::{self, DiffLine};
use crate::protocol::{Failure, Position, describe};
use crate::run::{Engine, Run};
use crate::what_if;
use lanescope_core::trace::Problem;

pub fn report(run: &Run, position: Position, failure: Option<Failure>, url: &str) -> String {
    let trace = &run.trace;
    let mut report = heading(run, url);
    let mut described = Vec::new();
    let mut step_once = |number: u32| {
        let is_new = !described.contains(&number);
        described.push(number);
        if is_new { step(run, number) } else { String::new() }
    };
    report += &match position.declined {
        Some(index) => refusal(run, index),
        None => step_once(position.step),
    };
    if let Some(failure) = failure {
        report += &step_once(failure.step);
        report += &counterexample(run, &failure);
    }
    if let Some(regression) = what_if::regression(trace) {
        report += &section("These switches make the code worse", "text", &regression.summary());
        report += &step_once(regression.step);
        if let Ok(default) = what_if::compare(trace, &what_if::with_default_rules(&trace.options)) {
            report += &section("From the default code to this", "diff", &diff_text(default.diff));
        }
    }
    if let Some(found) = &trace.problem {
        report += &problem(found, !trace.assembly.is_empty());
    }
    if !trace.assembly.is_empty() {
        report += &section("Assembly", "asm", &what_if::assembly_text(&trace.assembly));
    }
    report
}

fn problem(problem: &Problem, has_code: bool) -> String {
    let (title, text) = describe(problem);
    let hint = if let Problem::Refused(error) = problem { error.hint.as_deref() } else { None };
    let title = if has_code { "The code is incomplete" } else { title };
    section(title, "text", &format!("{text}\n{}", hint.unwrap_or_default()))
}

fn heading(run: &Run, url: &str) -> String {
    let trace = &run.trace;
    let mut text = format!("## {}\n\n", code(&format!("@{}", trace.options.function.as_deref().unwrap_or_default())));
    text += &match trace.imported {
        true if trace.options.states => "These steps are LLVM's, read from its dumps by Lanescope.\n\n".into(),
        true => "These steps are LLVM's, read from its debug log by Lanescope.\n\n".into(),
        false => format!("These steps are those of Lanescope {}, not LLVM's.\n\n", code(&trace.engine)),
    };
    text += &link(url, "this step", "Attach the trace file.");
    if !trace.imported {
        text += &format!("Options: {}\n\n", code(&flags(&trace.options)));
        if !trace.notes.is_empty() {
            text += &section("Notes", "text", &trace.notes.join("\n"));
        }
        text += &section("Input", "llvm", &trace.source);
        text += &rules(&trace.options);
    }
    if let Some(states) = run.engine.as_ref().and_then(Engine::states) {
        if !trace.notes.is_empty() {
            text += &section("Notes", "text", &trace.notes.join("\n"));
        }
        text += &section("Input", "llvm", states.module(0));
    }
    text
}

fn step(run: &Run, number: u32) -> String {
    let Some((step, rule)) = run.step(number).zip(run.rule_of(number)) else { return String::new() };
    let title = format!("Step {number} of {}: {}", run.last_step(), code(&rule.id));
    let change = diff_text(diff::lines(&run.text(number - 1), &run.text(number)));
    section(&title, "text", &step.explanation) + &section("Before and after", "diff", &change)
}

fn refusal(run: &Run, index: u32) -> String {
    let refusal = &run.trace.declined[index as usize];
    let rule = code(&run.trace.rules[refusal.rule as usize].id);
    let title = format!("After step {} of {}: {rule} declined", refusal.state, run.last_step());
    let nodes: String = refusal.nodes.iter().map(|&id| format!("\n{}", run.node_text(id, refusal.state))).collect();
    section(&title, "text", &format!("{}\n{nodes}", refusal.reason))
}

fn counterexample(run: &Run, Failure { step, counterexample: example }: &Failure) -> String {
    let parameters = run.engine.as_ref().map(|engine| engine.parameters()).unwrap_or_default();
    let mut text = format!("Step {step} fails its check.\n\n");
    for (index, value) in example.inputs.arguments.iter().enumerate() {
        let name =
            parameters.get(index).map_or_else(|| format!("argument {index}"), |parameter| parameter.name.clone());
        text += &format!("{name} = {value}\n");
    }
    text += &format!("\n{} differs in lanes {:?}\n", example.place, example.differing);
    text += &format!("before: {}\nafter:  {}", example.before.join(", "), example.after.join(", "));
    section("Counterexample", "text", &text)
}

fn diff_text(lines: Vec<DiffLine>) -> String {
    let line = |line| match line {
        DiffLine::Same(text) => format!(" {text}\n"),
        DiffLine::Removed(text) => format!("-{text}\n"),
        DiffLine::Added(text) => format!("+{text}\n"),
        DiffLine::Skipped(count) => format!("@@ {count} more lines @@\n"),
    };
    lines.into_iter().map(line).collect()
}
