//! `check`.

use crate::input::Input;
use crate::progress::Progress;
use crate::report::{Outcome, Status, say};
use crate::steps::{finish, name};
use lanescope_core::Exploration;
use lanescope_core::trace::{Counterexample, Trace, Verdict};
use std::collections::BTreeMap;
use std::io::Write;

pub fn run(input: &Input, out: &mut dyn Write) -> Outcome {
    let mut status = Status::Done;
    for mut exploration in input.explore_each()? {
        let trace = exploration.trace();
        input.reporter().notes(&trace.notes);
        status = status.max(check(input, &mut exploration, &trace, out)?);
    }
    Ok(status)
}

fn check(input: &Input, exploration: &mut Exploration, trace: &Trace, out: &mut dyn Write) -> Outcome {
    let (mut held, mut failed, mut unchecked) = (0, 0, BTreeMap::<String, u32>::new());
    let count = trace.steps.len();
    let progress = Progress::start("checking");
    let verdicts: Vec<_> = exploration
        .check_all()
        .inspect(|(steps, _)| progress.say(|| format!("checking step {} of {count}", steps.end())))
        .collect();
    drop(progress);
    for (steps, verdict) in verdicts {
        let length = steps.end() + 1 - steps.start();
        let reason = match verdict {
            Verdict::Held { .. } if length == 1 => {
                held += 1;
                continue;
            }
            Verdict::Failed(counterexample) => {
                failed += 1;
                say(failure(exploration, trace, *steps.end(), &counterexample));
                continue;
            }
            Verdict::Held { .. } => {
                "the function is too large to check each step, but they held several at a time".into()
            }
            Verdict::NotChecked { reason } => reason,
            other => format!("{other:?}"),
        };
        *unchecked.entry(reason).or_default() += length;
    }
    let skipped: u32 = unchecked.values().sum();
    writeln!(out, "@{}: {count} steps: {held} held, {skipped} not checked, {failed} failed", name(trace))?;
    for (reason, count) in unchecked {
        writeln!(out, "  {count} not checked: {reason}")?;
    }
    out.flush()?;
    Ok(finish(input, trace).max(if failed > 0 { Status::RuleAtFault } else { Status::Done }))
}

fn failure(exploration: &Exploration, trace: &Trace, number: u32, example: &Counterexample) -> String {
    let step = &trace.steps[number as usize - 1];
    let (rule, phase) = (&trace.rules[step.rule as usize].id, &trace.phases[step.phase as usize].title);
    let mut lines = vec![
        format!("error: in @{}: step {number} ({rule}, in {phase}) changes {}", name(trace), example.place),
        format!("  {}", step.explanation),
    ];
    let arguments = exploration.parameters().into_iter().zip(&example.inputs.arguments);
    lines.extend(arguments.map(|(parameter, value)| format!("  with {} {} = {value}", parameter.ty, parameter.name)));
    lines.push(format!("  before: {}", example.before.join(", ")));
    lines.push(format!("  after:  {}", example.after.join(", ")));
    if example.before.len() > 1 && !example.differing.is_empty() {
        let lanes: Vec<String> = example.differing.iter().map(u32::to_string).collect();
        lines.push(format!("  wrong lanes: {}", lanes.join(", ")));
    }
    lines.join("\n")
}
