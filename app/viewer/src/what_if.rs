//! Compiling a run's source again in other ways.

use crate::protocol::{Comparison, Regression, describe};
use crate::{count, diff};
use lanescope_core::trace::{AssemblyLine, Trace};
use lanescope_core::{Diagnostic, Options, Output};

pub fn is_varied(options: &Options) -> bool {
    switches(options) > 0 || has_rules(options)
}

pub fn has_rules(options: &Options) -> bool {
    !options.rules.trim().is_empty()
}

/// Whether an id is that of a rule which the user wrote.
pub fn is_users(id: &str) -> bool {
    id.starts_with(Options::USER_RULE)
}

/// How many things are switched that change which built-in rules run.
pub fn switches(options: &Options) -> usize {
    let disabled = options.disabled.iter().filter(|id| !is_users(id)).count();
    disabled + options.replays.len() + usize::from(options.skip_instcombine)
}

pub fn with_default_rules(options: &Options) -> Options {
    let mut options = options.clone();
    options.disabled.clear();
    options.replays.clear();
    options.rules.clear();
    options.skip_instcombine = false;
    options
}

/// What the page says while a replay is on.
pub fn replay_warning(options: &Options) -> Option<String> {
    let names: Vec<String> = options.replays.iter().map(|replay| format!("`{}`", replay.name())).collect();
    let (subject, object) = match names.len() {
        0 => return None,
        1 => ("The replay", "is on: it puts a bug"),
        _ => ("The replays", "are on: they put bugs"),
    };
    Some(format!("{subject} {} {object} into the compiler, so the code may be wrong.", names.join(" and ")))
}

/// The same as a comment, for assembly that leaves the page.
pub fn replay_comment(options: &Options) -> String {
    replay_warning(options).map(|warning| format!("/* {warning} */\n")).unwrap_or_default()
}

pub fn instructions<'a>(lines: impl IntoIterator<Item = &'a AssemblyLine>) -> usize {
    lines.into_iter().filter(|line| line.instruction).count()
}

pub fn assembly_text<'a>(lines: impl IntoIterator<Item = &'a AssemblyLine>) -> String {
    lines.into_iter().map(|line| format!("{}\n", line.text)).collect()
}

pub fn compare(ours: &Trace, options: &Options) -> Result<Comparison, Diagnostic> {
    let other = lanescope_core::explore(&ours.source, options)?.trace();
    Ok(Comparison {
        diff: diff::lines(&assembly_text(&other.assembly), &assembly_text(&ours.assembly)),
        problem: other.problem,
        assembly: other.assembly,
        ..Comparison::default()
    })
}

/// Whether the switches of a run that gets to the end make its code longer.
pub fn regression(ours: &Trace) -> Option<Regression> {
    if !is_varied(&ours.options) || ours.problem.is_some() || ours.imported {
        return None;
    }
    let default = lanescope_core::explore(&ours.source, &with_default_rules(&ours.options)).ok()?.trace();
    let (own_length, default_length) = (instructions(&ours.assembly), instructions(&default.assembly));
    if default.problem.is_some() || own_length <= default_length {
        return None;
    }
    let doing = |trace: &Trace, index: usize| {
        let step = trace.steps.get(index)?;
        Some((trace.rules[step.rule as usize].id.clone(), step.explanation.clone()))
    };
    let index = (0..ours.steps.len()).find(|&index| doing(ours, index) != doing(&default, index))?;
    Some(Regression {
        step: index as u32 + 1,
        rule: doing(ours, index)?.0,
        default_rule: doing(&default, index)?.0,
        loss: format!("it takes {} in place of {default_length}", count(own_length, "instruction")),
    })
}

/// The code of all the functions of a source.
pub fn module(source: &str, options: &Options) -> Result<Output, Diagnostic> {
    let mut options = options.clone();
    options.function = None;
    lanescope_core::assemble(source, &options)
}

/// Each function that has no code, with the first line of the reason.
pub fn left_out(output: &Output) -> Vec<(String, String)> {
    let cause = |problem| describe(problem).1.lines().next().unwrap_or_default().to_owned();
    output.problems.iter().map(|(name, problem)| (name.clone(), cause(problem))).collect()
}

pub fn survey(source: &str, options: &Options) -> Result<Vec<(String, String)>, Diagnostic> {
    Ok(left_out(&module(source, options)?))
}

/// The rows from the first instruction to the last, without directives.
pub fn body<T>(mut rows: Vec<T>, line: fn(&T) -> &AssemblyLine) -> Vec<T> {
    let start = rows.iter().position(|row| line(row).instruction).unwrap_or(0);
    let end = rows.iter().rposition(|row| line(row).instruction).map_or(0, |index| index + 1);
    rows.truncate(end);
    rows.drain(..start);
    rows.retain(|row| line(row).instruction || is_label(line(row)));
    rows
}

/// A comment may follow it.
fn is_label(line: &AssemblyLine) -> bool {
    line.text.split_whitespace().next().is_some_and(|word| word.ends_with(':'))
}

/// The run of another function of the same source.
pub fn other_function(source: &str, options: &Options, name: &str) -> Result<Trace, Diagnostic> {
    let mut options = options.clone();
    options.function = Some(name.into());
    Ok(lanescope_core::explore(source, &options)?.trace())
}
