//! `llvm`: the steps of a real LLVM, found by stopping it after each number of visits.

mod llc;
mod opt;
mod program;
mod search;
mod tool;

use crate::arguments::Llvm;
use crate::input::Input;
use crate::progress::Progress;
use crate::report::Outcome;
use lanescope_core::states::{Isolated, isolate, machine_flags};
use lanescope_core::{Diagnostic, Target};
use program::{Mishap, Program};
use search::Course;
use std::io::Write;
use tool::{Kind, Result, Tool};

/// All that the command has to go on.
struct Task<'a> {
    arguments: &'a Llvm,
    input: &'a Input,
    tool: Tool,
    functions: Vec<Isolated>,
}

pub fn run(arguments: &Llvm, out: &mut dyn Write) -> Outcome {
    let input = Input::load(&arguments.input)?;
    let source = input.ir()?;
    let task = Task::new(arguments, &input, source).map_err(|error| input.reporter().fail(&error))?;
    match task.tool.kind {
        Kind::Opt => opt::run(&task, out),
        Kind::Llc => llc::run(&task, out),
    }
}

impl<'a> Task<'a> {
    fn new(arguments: &'a Llvm, input: &'a Input, source: &str) -> Result<Self> {
        if input.options.states {
            let error = Diagnostic::new("this is a sequence of states already");
            return Err(error.hint("list it with `lanescope steps`, or prove it with `lanescope check --prove`"));
        }
        let (kind, program) = match (&arguments.llc, &arguments.opt) {
            (Some(llc), _) => (Kind::Llc, Program::named(llc)?),
            (None, Some(opt)) => (Kind::Opt, Program::named(opt)?),
            (None, None) => (Kind::Opt, Program::opt_on_path()?),
        };
        let mut flags =
            chosen_machine(arguments, arguments.target.or(input.options.target.filter(|_| kind == Kind::Llc)));
        flags.extend(arguments.flags.iter().cloned());
        if flags.is_empty() && kind == Kind::Llc {
            flags = machine_flags(source);
        }
        let name = arguments.function.as_deref().map(|name| name.trim_start_matches('@'));
        let functions = isolate(source, name.or(input.options.function.as_deref()))?;
        Ok(Self { arguments, input, tool: Tool { kind, program, flags, timeout: arguments.timeout }, functions })
    }

    fn follow(&self, module: &str) -> Result<Course> {
        search::follow(&self.tool, module, &Progress::start(&format!("running {}", self.tool.program.name())))
    }

    /// The function, shrunk while `still_shows` accepts its module.
    fn reduce(&self, function: &Isolated, still_shows: impl Fn(&str) -> Result<bool>) -> Result<String> {
        let progress = Progress::start("reducing");
        let is_interesting = |module: &str| {
            progress.say(|| format!("reducing: trying {} lines", module.lines().count()));
            still_shows(module) == Ok(true)
        };
        let reduced = lanescope_core::shrink(&function.module, &function.name, is_interesting);
        reduced.map_err(|error| Diagnostic::new(format!("@{} cannot be reduced: {error}", function.name)))
    }

    /// The function, shrunk while LLVM's whole run goes wrong as it does in this course.
    fn reduce_fault(&self, function: &Isolated, course: &Course) -> Result<String> {
        self.reduce(function, |module| {
            let most = self.tool.kind.most_visits(module);
            Ok(match (self.tool.run(module, most)?, &course.mishap) {
                (Err(mishap), Some(wanted)) => mishap.is_like(wanted) && !self.fails_at_once(module, wanted)?,
                (Ok(printed), None) => printed.wanted > Some(most),
                _ => false,
            })
        })
    }

    fn fails_at_once(&self, module: &str, mishap: &Mishap) -> Result<bool> {
        Ok(self.tool.run(module, 0)?.is_err_and(|early| early.is_like(mishap)))
    }

    /// `@f (LLVM version 22.1.8): 3 of 36 visits change it`.
    fn heading(&self, name: &str, course: &Course, what: &str) -> String {
        let (changes, unit) = (course.changes.len() - 1, self.tool.kind.unit());
        let count = match course.visits {
            Some(visits) => format!("{changes} of {visits} {unit}s"),
            None => format!("before the fault, {changes} of the {unit}s"),
        };
        format!("@{name} ({}): {count} change{} {what}", self.tool.program.version, if changes == 1 { "s" } else { "" })
    }
}

fn chosen_machine(arguments: &Llvm, target: Option<Target>) -> Vec<String> {
    let of_target = target.map(|target| format!("{}-unknown-linux-gnu", target.architecture()));
    let mut flags = Vec::from_iter(arguments.mtriple.clone().or(of_target).map(|triple| format!("-mtriple={triple}")));
    let mut features: Vec<String> =
        target.into_iter().flat_map(Target::features).map(|name| format!("+{name}")).collect();
    features.extend(arguments.mattr.iter().cloned());
    if !features.is_empty() {
        flags.push(format!("-mattr={}", features.join(",")));
    }
    flags
}

fn nothing_to_reduce() -> Diagnostic {
    Diagnostic::new("there is nothing to reduce: no step is found wrong, and LLVM does not loop, hang or crash")
}
