//! `llvm --llc`: the DAG combines that change the final assembly.

use super::search::{Change, Course};
use super::tool::Run;
use super::{Task, nothing_to_reduce};
use crate::diff::changed_lines;
use crate::report::{Outcome, Status, say};
use lanescope_core::trace::Problem;
use serde_json::{Value, json};
use std::io::Write;

pub fn run(task: &Task, out: &mut dyn Write) -> Outcome {
    if task.arguments.reduce {
        return reduce(task, out);
    }
    let (mut status, mut objects) = (Status::Done, Vec::new());
    for (index, function) in task.functions.iter().enumerate() {
        let course = match task.follow(&function.module) {
            Ok(course) => course,
            Err(error) => {
                status = status.max(task.input.reporter().problem(&function.name, &Problem::Refused(error)));
                continue;
            }
        };
        if task.arguments.json {
            objects.push(object(task, &function.name, &course));
        } else {
            let gap = if index == 0 { "" } else { "\n" };
            writeln!(out, "{gap}{}", task.heading(&function.name, &course, "the code"))?;
            write_combines(&course, out)?;
        }
        status = status.max(report(&function.name, &course));
    }
    if task.arguments.json {
        writeln!(out, "{:#}", Value::Array(objects))?;
    }
    Ok(status)
}

fn reduce(task: &Task, out: &mut dyn Write) -> Outcome {
    let fail = |error| task.input.reporter().fail(&error);
    for function in &task.functions {
        let course = task.follow(&function.module).map_err(fail)?;
        if course.fault.is_some() {
            let module = task.reduce_fault(function, &course).map_err(fail)?;
            out.write_all(module.as_bytes())?;
            return Ok(report(&function.name, &task.follow(&module).map_err(fail)?));
        }
    }
    Err(fail(nothing_to_reduce()))
}

fn report(name: &str, course: &Course) -> Status {
    let Some((_, report)) = &course.fault else { return Status::Done };
    say(format_args!("error: in @{name}: {report}"));
    Status::Wrong
}

/// The assembly, or else one line on why there is none.
fn code(run: &Run) -> String {
    match run {
        Ok(printed) => printed.text.replace('\t', " ") + "\n",
        Err(mishap) => format!("(no code: with only these combines, LLVM {mishap})\n"),
    }
}

/// Each change but the start, with the lines that it changes.
fn diffs(course: &Course) -> impl Iterator<Item = (&Change, Vec<String>)> {
    course.changes.windows(2).map(|pair| (&pair[1], changed_lines(&code(&pair[0].run), &code(&pair[1].run))))
}

fn write_combines(course: &Course, out: &mut dyn Write) -> std::io::Result<()> {
    for (number, (change, lines)) in (1..).zip(diffs(course)) {
        match (change.first, change.last) {
            (first, last) if first == last => writeln!(out, "{number:5}  Combine {last}")?,
            (first, last) => writeln!(out, "{number:5}  Combines {first} to {last}")?,
        }
        for line in lines {
            writeln!(out, "         {line}")?;
        }
    }
    out.flush()
}

fn object(task: &Task, name: &str, course: &Course) -> Value {
    let assembly = |change: &Change| change.run.as_ref().ok().map(|printed| printed.text.clone());
    let step =
        |(change, diff): (&Change, _)| json!({ "combine": change.last, "diff": diff, "assembly": assembly(change) });
    json!({
        "function": name,
        "llvm": task.tool.program.version,
        "combines": course.visits,
        "start": assembly(&course.changes[0]),
        "steps": diffs(course).map(step).collect::<Vec<_>>(),
        "fault": course.fault.as_ref().map(|(_, report)| report),
    })
}
