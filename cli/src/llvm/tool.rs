//! `opt` or `llc` on one function, stopped by a debug counter after so many visits.

use super::program::{Mishap, Output, Program};
use lanescope_core::{Diagnostic, states};
use std::time::Duration;

/// A count that no run reaches. To let only that visit happen is to let none.
const NEVER: u64 = i32::MAX as u64;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Opt,
    Llc,
}

pub struct Tool {
    pub kind: Kind,
    pub program: Program,
    pub flags: Vec<String>,
    /// In seconds.
    pub timeout: Option<u32>,
}

/// What LLVM makes of the function if it may make only so many visits.
#[derive(Clone, PartialEq)]
pub struct Printed {
    pub text: String,
    /// How many it wanted to make, with those that it was denied. A visit that gives it more to do raises this.
    pub wanted: Option<u64>,
}

pub type Result<T> = std::result::Result<T, Diagnostic>;
pub type Run = std::result::Result<Printed, Mishap>;

impl Kind {
    fn counter(self) -> &'static str {
        match self {
            Self::Opt => "instcombine-visit",
            Self::Llc => "dagcombine",
        }
    }

    /// What one count of the counter is called.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Opt => "visit",
            Self::Llc => "combine",
        }
    }

    /// A run that wants more visits than this is taken never to end. One line of IR can be thousands of DAG nodes.
    pub fn most_visits(self, module: &str) -> u64 {
        match self {
            Self::Opt => 10_000 + 100 * lines(module),
            Self::Llc => 1_000_000 + 1000 * lines(module),
        }
    }

    /// The same for two texts that differ only in names that LLVM makes up.
    pub fn canonical(self, text: &str) -> String {
        match self {
            Self::Opt => states::canonical(text),
            Self::Llc => text.into(),
        }
    }
}

fn lines(module: &str) -> u64 {
    module.lines().filter(|line| !line.trim().is_empty()).count() as u64
}

impl Tool {
    pub fn run(&self, module: &str, visits: u64) -> Result<Run> {
        Ok(self.start(module, visits, &[])?.map(|output| self.printed(output)))
    }

    /// The runs with no visit and with so many. `opt` can print the first in the course of the second.
    pub fn run_both(&self, module: &str, visits: u64) -> Result<[Run; 2]> {
        let dump: &[&str] =
            if self.kind == Kind::Opt { &["-print-before=instcombine", "-print-module-scope"] } else { &[] };
        let mut end = self.start(module, visits, dump)?;
        // The dump would be taken for what the crash says.
        if matches!(end, Err(Mishap::Crash(..))) && !dump.is_empty() {
            end = self.start(module, visits, &[])?;
        }
        let start = match end.as_ref().ok().and_then(|output| dump_in(&output.remarks)) {
            Some(text) => Ok(Printed { text: text.trim().into(), wanted: None }),
            None => self.run(module, 0)?,
        };
        Ok([start, end.map(|output| self.printed(output))])
    }

    fn printed(&self, output: Output) -> Printed {
        Printed { wanted: count_in(&output.remarks, self.kind.counter()), text: output.text.trim().into() }
    }

    fn start(&self, module: &str, visits: u64, more: &[&str]) -> Result<std::result::Result<Output, Mishap>> {
        let range = match visits {
            0 if self.kind == Kind::Llc => NEVER.to_string(),
            0 | 1 => "0".into(),
            _ => format!("0-{}", visits - 1),
        };
        let own: &[&str] = match self.kind {
            // Even without a visit, InstCombine would fold constants and remove dead code.
            Kind::Opt if visits == 0 => &["-passes=verify", "-S"],
            Kind::Opt => &["-passes=instcombine<no-verify-fixpoint>", "-S"],
            Kind::Llc => &[],
        };
        let counter = self.kind.counter();
        let mut arguments: Vec<String> = own.iter().chain(more).map(|&word| word.into()).collect();
        arguments.extend([format!("-debug-counter={counter}={range}"), "-print-debug-counter".into()]);
        arguments.extend(self.flags.iter().cloned());
        let seconds = self.timeout.map_or(10 + lines(module) / 200, u64::from);
        let ending = self.program.run(&arguments, module, Duration::from_secs(seconds))?;
        let said = match &ending {
            Ok(output) => output.remarks.lines().next(),
            Err(Mishap::Crash(_, said)) => said.first().map(String::as_str),
            Err(_) => None,
        };
        if said.is_some_and(|line| line.contains("DebugCounter Error") || line.contains("debug-counter")) {
            return Err(self.program.lacks_counters());
        }
        Ok(ending)
    }

    /// For a mishap that no visit is to blame for.
    pub fn refusal(&self, mishap: &Mishap) -> Diagnostic {
        let (name, unit) = (self.program.name(), self.kind.unit());
        Diagnostic::new(match mishap {
            Mishap::Crash(_, said) if !said.is_empty() => {
                format!("`{name}` fails before any {unit}:\n{}", said.join("\n"))
            }
            _ => format!("before any {unit}, `{name}` {mishap}"),
        })
    }
}

fn dump_in(remarks: &str) -> Option<&str> {
    let (_, rest) = remarks.split_once("*** IR Dump Before")?.1.split_once('\n')?;
    Some(rest.split_once("\nCounters and values:")?.0)
}

/// From a line such as `instcombine-visit : {36,0-5}`.
fn count_in(remarks: &str, counter: &str) -> Option<u64> {
    let line = remarks.lines().rfind(|line| line.split([' ', ':']).next() == Some(counter))?;
    line.split_once('{')?.1.split([',', '}']).next()?.trim().parse().ok()
}
