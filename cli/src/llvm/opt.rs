//! `llvm --opt`: InstCombine's visits as a sequence of states, each step judged.

use super::search::{self, Change, Course};
use super::tool::Result;
use super::{Task, nothing_to_reduce};
use crate::check::Checked;
use crate::commands::write_link;
use crate::progress::Progress;
use crate::report::{Outcome, Status};
use crate::states::{Judgement, judge_all, link, write_steps};
use crate::steps::{finish, name, write_json};
use lanescope_core::Diagnostic;
use lanescope_core::link::StepName;
use lanescope_core::states::{Banner, Isolated, States};
use lanescope_core::trace::{Problem, Proof};
use std::io::Write;

const ON_OPTNONE: &str =
    "InstCombine skips a function that has `optnone`. Clang leaves that out with `-Xclang -disable-O0-optnone`.";

/// LLVM's steps on one function, and what became of each.
struct Finding {
    course: Course,
    states: States,
    judgements: Vec<Judgement>,
    checked: Checked,
}

pub fn run(task: &Task, out: &mut dyn Write) -> Outcome {
    let arguments = task.arguments;
    if !(arguments.json || arguments.link || arguments.reduce) {
        return list_all(task, out);
    }
    let fail = |error| task.input.reporter().fail(&error);
    let (function, mut finding) = first_at_fault(task).map_err(fail)?;
    if arguments.reduce {
        let module = reduce(task, function, &finding).map_err(fail)?;
        finding = Finding::of(task, &function.name, &module).map_err(fail)?;
        if !arguments.json && !arguments.link {
            out.write_all(module.as_bytes())?;
        }
    } else if task.functions.len() > 1 {
        let note = format!("This holds one function, here @{}. Choose another with --function.", function.name);
        task.input.reporter().notes(&[note]);
    }
    let trace = &finding.checked.trace;
    if arguments.json {
        write_json(trace, out)?;
    } else if arguments.link {
        let step =
            finding.guilty_step().map(|step| StepName::of(trace, step, |state| finding.states.state_hash(state)));
        write_link(task.input, link(&finding.states), step, &arguments.base, out)?;
    }
    Ok(finding.report(task))
}

/// One function that LLVM refuses does not stop the others.
fn list_all(task: &Task, out: &mut dyn Write) -> Outcome {
    let mut status = Status::Done;
    for (index, function) in task.functions.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        status = status.max(match Finding::of(task, &function.name, &function.module) {
            Ok(finding) => finding.list(task, &function.name, out)?,
            Err(error) => task.input.reporter().problem(&function.name, &Problem::Refused(error)),
        });
    }
    Ok(status)
}

/// Or else the first function.
fn first_at_fault<'t>(task: &'t Task) -> Result<(&'t Isolated, Finding)> {
    let mut first = None;
    for function in &task.functions {
        let finding = Finding::of(task, &function.name, &function.module)?;
        if finding.guilty_step().is_some() {
            return Ok((function, finding));
        }
        first.get_or_insert((function, finding));
    }
    Ok(first.expect("an input without functions is refused"))
}

fn reduce(task: &Task, function: &Isolated, finding: &Finding) -> Result<String> {
    if finding.checked.first_failure().is_some() {
        let has_wrong_step = |states: States| {
            let count = states.trace().steps.len() as u32;
            (1..=count).any(|step| Judgement::of(&states, step, true).is_wrong())
        };
        return task.reduce(function, |module| {
            let course = search::follow(&task.tool, module, &Progress::hidden())?;
            states_of(task, &function.name, &course).map(has_wrong_step)
        });
    }
    if finding.course.fault.is_none() {
        return Err(nothing_to_reduce());
    }
    task.reduce_fault(function, &finding.course)
}

fn states_of(task: &Task, name: &str, course: &Course) -> Result<States> {
    let mut dumps = dumps_of(task, name, &course.changes)?;
    dumps.extend(course.fault.as_ref().map(|(fault, report)| Banner::Fault(*fault, report).to_string()));
    States::read(&dumps, None)
}

/// Whether LLVM's output is proved to refine its input, whatever lies between.
fn ends_well(task: &Task, name: &str, course: &Course) -> bool {
    let ends = course.changes.first().into_iter().chain(course.changes.last());
    let states = dumps_of(task, name, ends).and_then(|dumps| States::read(&dumps, None));
    course.fault.is_none() && states.is_ok_and(|states| states.prove(1) == Proof::Proved)
}

fn dumps_of<'c>(task: &Task, name: &str, changes: impl IntoIterator<Item = &'c Change>) -> Result<String> {
    let mut dumps = Banner::Version(&task.tool.program.version).to_string();
    for change in changes {
        let cause = match (change.first, change.last) {
            (first, last) if first == last => format!("visit {last}"),
            (first, last) => format!("visits {first} to {last}"),
        };
        let banner = if change.last == 0 { Banner::Start } else { Banner::After { cause: &cause, unit: name } };
        match &change.run {
            Ok(printed) if printed.text.contains("\ndefine ") || printed.text.starts_with("define ") => {
                dumps += &format!("{banner}{}\n", printed.text);
            }
            Ok(_) => {
                return Err(Diagnostic::new(format!("`{}` prints no function for {cause}", task.tool.program.name())));
            }
            Err(_) => {}
        }
    }
    Ok(dumps)
}

impl Finding {
    fn of(task: &Task, name: &str, module: &str) -> Result<Self> {
        let course = task.follow(module)?;
        let states = states_of(task, name, &course)?;
        let judgements = judge_all(&states, true);
        let checked = Checked::of_states(&states, &judgements);
        Ok(Self { course, states, judgements, checked })
    }

    /// The first wrong step, or else the first of a loop, or else the last before a crash or a hang.
    fn guilty_step(&self) -> Option<u32> {
        let trace = &self.checked.trace;
        let of_problem = trace.problem.as_ref().map(|problem| match *problem {
            Problem::Loop { first, .. } => first,
            _ => trace.steps.len() as u32,
        });
        self.checked.first_failure().or(of_problem)
    }

    fn list(&self, task: &Task, name: &str, out: &mut dyn Write) -> Outcome {
        writeln!(out, "{}", task.heading(name, &self.course, "the function"))?;
        write_steps(&self.states, &self.judgements, out)?;
        if !self.judgements.is_empty() {
            self.checked.tally.write(&self.checked.trace, true, out)?;
        }
        out.flush()?;
        Ok(self.report(task))
    }

    fn report(&self, task: &Task) -> Status {
        let version = &task.tool.program.version;
        let mut notes: Vec<String> =
            self.checked.trace.notes.iter().filter(|note| !note.contains(version)).cloned().collect();
        if self.course.visits == Some(0) {
            notes.push(ON_OPTNONE.into());
        }
        for change in &self.course.changes {
            let Err(mishap) = &change.run else { continue };
            notes.push(format!("If it is stopped after visit {}, LLVM {mishap}. That state is left out.", change.last));
        }
        let status = self.checked.report_failures();
        if status == Status::Wrong && ends_well(task, name(&self.checked.trace), &self.course) {
            notes.push("Later visits repair it: LLVM's output is proved to refine its input.".into());
        }
        task.input.reporter().notes(&notes);
        status.max(finish(task.input, &self.checked.trace))
    }
}
