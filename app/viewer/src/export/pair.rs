//! A report on a pair, in Markdown.

use super::markup::{code, flags, link, rules, section};
use crate::protocol::{Verified, describe};
use crate::run::Run;
use crate::{explain, verdict, what_if};
use lanescope_core::trace::{Counterexample, Pair, Proof, Verification};

pub fn report(run: &Run, pair: &Pair, verified: Option<&Verified>, url: &str) -> String {
    let [source, target] = [&pair.source, &pair.target].map(|name| code(&format!("@{name}")));
    let mut report = format!("## Does {target} refine {source}?\n\n");
    report += &format!("The verdict is that of Lanescope {}.\n\n", code(&run.trace.engine));
    report += &link(url, "this pair", "Paste the input into the page.");
    report += &match verified {
        Some(Ok(verification)) => findings(verification),
        Some(Err(error)) => section("No verdict", "text", &explain(error)),
        None => section("No verdict", "text", "The prover had not finished."),
    };
    report += &section("Input", "llvm", &run.trace.source);
    report += &rules(&run.trace.options);
    report + &assembly(run, &pair.source) + &assembly(run, &pair.target)
}

fn findings(verification: &Verification) -> String {
    let (claim, remark) = verdict::sentences(verification);
    let lines: Vec<String> = [claim].into_iter().chain(remark).chain(verification.notes.iter().cloned()).collect();
    let mut text = section(verdict::headline(verification), "text", &lines.join("\n"));
    if let Proof::Wrong(example) = &verification.proof {
        text += &section("Counterexample", "text", &counterexample(verification, example));
    }
    text
}

fn counterexample(verification: &Verification, example: &Counterexample) -> String {
    let mut text = String::new();
    for (parameter, value) in verification.parameters.iter().zip(&example.inputs.arguments) {
        text += &format!("{} {} = {value}\n", parameter.ty, parameter.name);
    }
    text += &format!("\n@{}: {}", verification.pair.source, example.before.join(", "));
    text += &format!("\n@{}: {}", verification.pair.target, example.after.join(", "));
    text.trim_start().into()
}

fn assembly(run: &Run, name: &str) -> String {
    let Ok(trace) = what_if::other_function(&run.trace.source, &run.asked, name) else { return String::new() };
    let title = format!("Assembly, with {}", code(&flags(&trace.options)));
    match &trace.problem {
        Some(problem) => section(&title, "text", describe(problem).1),
        None => section(&title, "asm", &what_if::assembly_text(&what_if::body(trace.assembly, |line| line))),
    }
}
