//! A step as a Markdown bug report, and as a Graphviz graph.

use crate::diff::{self, DiffLine};
use crate::protocol::describe;
use crate::run::Run;
use lanescope_core::link::COMFORTABLE_LENGTH;
use lanescope_core::trace::Verdict;

pub fn markdown(run: &mut Run, number: u32, url: &str) -> String {
    let verdict = run.engine.as_mut().filter(|_| number > 0).map(|engine| engine.check(number));
    let trace = &run.trace;
    let options = &trace.options;
    let mut report = format!("## {}\n\n", code(&format!("@{}", options.function.as_deref().unwrap_or_default())));
    report += &match trace.imported {
        true => "These steps are LLVM's, read from its debug log by Lanescope.\n\n".into(),
        false => format!("These steps are those of Lanescope {}, not LLVM's.\n\n", code(&trace.engine)),
    };
    if url.len() <= COMFORTABLE_LENGTH {
        report += &format!("[Open this step in Lanescope](<{url}>)\n\n");
    }
    if !trace.imported {
        let flags = (options.target.iter().map(|target| format!("--target {}", target.name())))
            .chain(options.disabled.iter().map(|id| format!("--disable {id}")))
            .chain(options.replays.iter().map(|replay| format!("--replay {}", replay.name())))
            .chain(options.intel.then(|| "--intel".into()));
        report += &format!("Options: {}\n\n", code(&flags.collect::<Vec<_>>().join(" ")));
        report += &section("Input", "llvm", &trace.source);
    }
    if let Some(step) = run.step(number) {
        let rule = code(&trace.rules[step.rule as usize].id);
        report += &section(&format!("Step {number} of {}: {rule}", run.last_step()), "text", &step.explanation);
        let lines = diff::lines(&run.text(number - 1), &run.text(number)).into_iter().map(|line| match line {
            DiffLine::Same(text) => format!(" {text}\n"),
            DiffLine::Removed(text) => format!("-{text}\n"),
            DiffLine::Added(text) => format!("+{text}\n"),
            DiffLine::Skipped(count) => format!("@@ {count} more lines @@\n"),
        });
        report += &section("Before and after", "diff", &lines.collect::<String>());
    }
    if let Some(Verdict::Failed(example)) = verdict {
        let parameters = run.engine.iter().flat_map(|engine| engine.parameters());
        let arguments = parameters
            .zip(&example.inputs.arguments)
            .map(|(parameter, value)| format!("{} = {value}\n", parameter.name));
        let (before, after) = (example.before.join(", "), example.after.join(", "));
        let text = format!(
            "{}\n{} differs in lanes {:?}\nbefore: {before}\nafter:  {after}",
            arguments.collect::<String>(),
            example.place,
            example.differing
        );
        report += &section("Counterexample", "text", &text);
    }
    if let Some((title, text)) = trace.problem.as_ref().map(describe) {
        report += &section(title, "text", text);
    }
    if !trace.assembly.is_empty() {
        report += &section(
            "Assembly",
            "asm",
            &trace.assembly.iter().map(|line| format!("{}\n", line.text)).collect::<String>(),
        );
    }
    report
}

/// More backticks than any run of them in the text, so that the text cannot end its own block.
fn fence(text: &str, shortest: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(shortest, usize::max))
}

fn code(text: &str) -> String {
    let fence = fence(text, 1);
    let pad = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{pad}{}{pad}{fence}", text.replace(['\n', '\r'], " "))
}

fn section(title: &str, language: &str, text: &str) -> String {
    let fence = fence(text, 3);
    format!("### {title}\n\n{fence}{language}\n{}\n{fence}\n\n", text.trim_end())
}

/// The whole graph after the step, with the nodes that the step removed.
pub fn dot(run: &Run, step: u32) -> String {
    let dying =
        run.step(step).into_iter().flat_map(|step| step.removed.iter().copied()).filter(|&id| !run.node(id).inline);
    let mut dot = String::from("digraph lanescope {\n  node [shape=box, style=rounded, fontname=monospace];\n");
    for id in run.nodes_in(step).chain(dying) {
        let node = run.node(id);
        let style = match node.exists_in(step) {
            false => ", color=firebrick, style=\"rounded,dashed\"",
            true if step > 0 && node.born == step => ", color=forestgreen, penwidth=2",
            true => "",
        };
        dot += &format!("  n{id} [label={}{style}];\n", quoted(&run.node_text(id, step)));
        for (port, operand) in
            node.operands_in(step).iter().enumerate().filter(|(_, operand)| !run.node(operand.node).inline)
        {
            let is_chain = run.node(operand.node).types.get(operand.result as usize).is_some_and(|ty| ty == "ch");
            let style = if is_chain { ", style=dashed, color=purple" } else { "" };
            dot += &format!("  n{} -> n{id} [headlabel={port}{style}];\n", operand.node);
        }
    }
    dot + "}\n"
}

fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
    )
}
