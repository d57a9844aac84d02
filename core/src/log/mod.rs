//! LLVM's own debug logs, read as [`Trace`]s: SelectionDAG logs of any target, and InstCombine logs.
//!
//! Feed a [`Reader`] the bytes in chunks of any size, then ask the [`Log`] for one function at a time. A log that was
//! cut off in an endless loop gives a trace with [`Problem::Loop`](crate::trace::Problem::Loop), and one turn of it.
//!
//! ```
//! let text = "INSTCOMBINE ITERATION #1 on f\nADD:   %x = add i32 %a, 0\nIC: ERASE   %x = add i32 %a, 0\n";
//! let log = lanescope_core::log::Log::read(text)?;
//! assert_eq!(log.trace(Some("f"))?.steps.len(), 1);
//! # Ok::<(), lanescope_core::Diagnostic>(())
//! ```

mod dag;
mod dag_node;
mod instcombine;
mod instruction;
mod line;
mod loops;
mod reader;
mod recorder;

pub use reader::Reader;

use crate::Diagnostic;
use crate::trace::{Problem, Trace};
use line::Line;

/// Whether a text, or the first part of one, is an LLVM debug log.
pub fn is_log(text: &str) -> bool {
    let opens =
        |text| matches!(line::classify(text), Some((_, Line::Dump { .. } | Line::Iteration(_) | Line::Visit(..))));
    let is_ir =
        |text: &str| text.starts_with([';', '%', '}']) || text.starts_with("define ") || text.starts_with("ret ");
    text.lines().any(|text| !is_ir(text.trim_ascii_start()) && opens(text))
}

/// The lines of an imported trace's `source`, each with its number in the original log.
pub fn numbered_lines(excerpt: &str) -> impl Iterator<Item = (u32, &str)> {
    let mut number = 0u32;
    excerpt.lines().filter_map(move |text| {
        number = line::marker(text).map_or(number.saturating_add(1), |next| next.saturating_sub(1));
        (!text.is_empty() && line::marker(text).is_none()).then_some((number, text))
    })
}

/// The part of an imported trace's `source` that holds one phase, from the dump before it to the dump after it. It is
/// a log itself. An InstCombine log has no dumps, and is returned whole.
pub fn phase_excerpt(trace: &Trace, phase: u32) -> String {
    let mut steps = trace.steps.iter().filter(|step| step.phase == phase).filter_map(|step| step.log_lines);
    let Some((first, end)) = steps.next() else { return trace.source.clone() };
    let last = steps.next_back().map_or(end, |(_, last)| last);
    let lines = || numbered_lines(&trace.source).filter_map(|(number, text)| Some((number, line::classify(text)?)));
    let dumps = lines().filter(|(_, (_, line))| matches!(line, Line::Dump { .. })).map(|(number, _)| number);
    let Some(start) = dumps.take_while(|&number| number < first).last() else { return trace.source.clone() };
    let mut excerpt = reader::Excerpt::default();
    let mut in_final_dump = false;
    for (number, (text, line)) in lines().skip_while(|&(number, _)| number < start) {
        if number > last && in_final_dump && !matches!(line, Line::Node(_)) {
            break;
        }
        in_final_dump =
            matches!(line, Line::Dump { .. }) && number > start || in_final_dump && matches!(line, Line::Node(_));
        excerpt.push(number, text);
    }
    excerpt.text
}

/// The lines of a log that matter, by function.
#[derive(Debug)]
pub struct Log {
    functions: Vec<reader::Function>,
}

impl Log {
    /// Reads a log that is already in memory.
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        let mut reader = Reader::default();
        reader.push(text.as_bytes());
        reader.finish()
    }

    /// The functions, in order. One that the log visits again is listed again, as `name (2)`.
    pub fn functions(&self) -> Vec<String> {
        self.functions.iter().map(|function| function.name.clone()).collect()
    }

    /// The steps of one function. With no name, it is the function that loops, else the first.
    pub fn trace(&self, function: Option<&str>) -> Result<Trace, Diagnostic> {
        let last = self.functions.len() - 1;
        let named = function.map(|name| {
            let index = self.functions.iter().position(|function| function.name == name);
            index.ok_or_else(|| Diagnostic::new(format!("the log has no function `{name}`")))
        });
        let named = named.transpose()?;
        // Only the function in which the log ends can have been looping.
        let cycle =
            named.is_none_or(|index| index == last).then(|| loops::find(&self.functions[last].lines.text)).flatten();
        let function = &self.functions[named.unwrap_or(if cycle.is_some() { last } else { 0 })];

        let text = &function.lines.text;
        let end = cycle.as_ref().map_or(u32::MAX, |cycle| cycle.second_turn);
        let mut reached = 0;
        let lines =
            numbered_lines(text).take_while(|&(number, _)| number < end).inspect(|&(number, _)| reached = number);
        let lines = lines.filter_map(|(number, text)| Some((number, line::classify(text)?.1)));
        let mut trace = if function.instcombine { instcombine::import(lines) } else { dag::import(lines) };
        trace.functions = self.functions();
        trace.options.function = Some(function.name.clone());
        let kept = cycle.as_ref().map_or(reached, |cycle| cycle.enough_turns - 1);
        let mut excerpt = reader::Excerpt::default();
        numbered_lines(text)
            .take_while(|&(number, _)| number <= kept)
            .for_each(|(number, text)| excerpt.push(number, text));
        trace.source = excerpt.text;
        trace.problem = cycle.and_then(|cycle| loop_problem(&trace, &cycle));
        Ok(trace)
    }
}

fn loop_problem(trace: &Trace, cycle: &loops::Cycle) -> Option<Problem> {
    let start = trace.steps.iter().position(|step| step.log_lines.is_some_and(|(line, _)| line >= cycle.first_turn))?;
    let turn = &trace.steps[start..];
    let mut report = format!(
        "LLVM is in a loop with a period of {} step{}. From line {} the log repeats it {} times, until it is cut off. \
         One turn:",
        turn.len(),
        if turn.len() == 1 { "" } else { "s" },
        cycle.first_turn,
        cycle.turns,
    );
    for (number, step) in (start + 1..).zip(turn) {
        report += &format!("\n  step {number}: {}", step.explanation);
    }
    Some(Problem::Loop { first: start as u32 + 1, last: trace.steps.len() as u32, report })
}
