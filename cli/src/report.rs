//! Diagnostics on standard error, and the exit status that goes with them.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use lanescope_core::Diagnostic;
use lanescope_core::trace::{Counterexample, Parameter, Problem};
use std::collections::HashSet;
use std::fmt::Display;
use std::io::{IsTerminal, Write};

/// Of several, the greatest is the one to exit with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done,
    Undecided,
    Invalid,
    /// A rule, a pair or a step of LLVM is.
    Wrong,
}

impl Status {
    /// Wrong usage, 2, is the argument parser's.
    pub fn code(self) -> u8 {
        match self {
            Status::Done => 0,
            Status::Invalid => 1,
            Status::Wrong => 3,
            Status::Undecided => 4,
        }
    }
}

pub enum Failure {
    /// The user has been told.
    Reported(Status),
    Output(std::io::Error),
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Output(error)
    }
}

pub type Outcome = Result<Status, Failure>;

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn say(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Its arguments, and what the two sides of these names make of them.
pub fn counterexample(example: &Counterexample, parameters: &[Parameter], names: [String; 2]) -> String {
    let argument =
        |(parameter, value): (&Parameter, _)| format!("  with {} {} = {value}", parameter.ty, parameter.name);
    let mut lines: Vec<String> = parameters.iter().zip(&example.inputs.arguments).map(argument).collect();
    let width = names.iter().map(|name| name.chars().count() + 1).max().unwrap_or(0);
    for (name, lanes) in names.into_iter().zip([&example.before, &example.after]) {
        lines.push(format!("  {:width$} {}", name + ":", lanes.join(", ")));
    }
    if example.before.len() > 1 && !example.differing.is_empty() {
        let lanes: Vec<String> = example.differing.iter().map(u32::to_string).collect();
        lines.push(format!("  wrong lanes: {}", lanes.join(", ")));
    }
    lines.join("\n")
}

pub struct Reporter<'a> {
    pub name: &'a str,
    pub source: &'a str,
}

impl Reporter<'_> {
    pub fn notes(&self, notes: &[String]) {
        notes.iter().for_each(|note| say(format_args!("note: {note}")));
    }

    /// Those that have not been said about an earlier function.
    pub fn new_notes(&self, notes: &[String], said: &mut HashSet<String>) {
        let new: Vec<String> = notes.iter().filter(|note| said.insert((*note).clone())).cloned().collect();
        self.notes(&new);
    }

    pub fn fail(&self, error: &Diagnostic) -> Failure {
        self.error(&error.message, error);
        Failure::Reported(Status::Invalid)
    }

    /// Says why a function did not get to the end.
    pub fn problem(&self, function: &str, problem: &Problem) -> Status {
        match problem {
            Problem::Refused(error) => {
                self.error(&format!("in @{function}: {}", error.message), error);
                return Status::Invalid;
            }
            Problem::Loop { report, .. }
            | Problem::Cycle { report, .. }
            | Problem::Runaway { report }
            | Problem::Crash { report } => {
                say(format_args!("error: in @{function}: {}", report.trim_end()));
            }
            other => say(format_args!("error: in @{function}: {other:?}")),
        }
        Status::Wrong
    }

    fn error(&self, title: &str, error: &Diagnostic) {
        let mut group = Group::with_title(Level::ERROR.primary_title(title));
        if let Some(span) = error.span.filter(|span| self.source.get(span.start as usize..span.end as usize).is_some())
        {
            // Only the lines of the span go to the renderer, which would otherwise index the whole source each time.
            let (start, end) = (span.start as usize, span.end as usize);
            let first = self.source[..start].rfind('\n').map_or(0, |at| at + 1);
            let last = self.source[end..].find('\n').map_or(self.source.len(), |at| end + at);
            let snippet = Snippet::source(&self.source[first..last]).line_start(span.position(self.source).0);
            group = group
                .element(snippet.path(self.name).annotation(AnnotationKind::Primary.span(start - first..end - first)));
        }
        if let Some(hint) = &error.hint {
            group = group.element(Level::HELP.message(hint));
        }
        let coloured =
            std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        say(if coloured { Renderer::styled() } else { Renderer::plain() }.render(&[group]));
    }
}
