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
mod decoder;
mod excerpt;
mod instcombine;
mod line;
mod loops;
mod reader;
mod recorder;

pub use excerpt::{numbered_lines, phase_excerpt};
pub use reader::Reader;

use crate::Diagnostic;
use crate::trace::Trace;
use dag::Block;
use excerpt::{Excerpt, Marker, lines_between};
use line::Line;
use loops::Cycle;
use reader::Function;

/// The most lines of one function that are followed.
const LINE_LIMIT: usize = 1_000_000;

/// Whether a text, or the first part of one, is an LLVM debug log.
pub fn is_log(text: &str) -> bool {
    let opens =
        |text| matches!(line::classify(text), Some((_, Line::Dump { .. } | Line::Iteration(_) | Line::Visit(..))));
    let is_ir =
        |text: &str| text.starts_with([';', '%', '}']) || text.starts_with("define ") || text.starts_with("ret ");
    text.lines().any(|text| !is_ir(text.trim_ascii_start()) && opens(text))
}

/// The lines of a log that matter, by function.
#[derive(Debug)]
pub struct Log {
    functions: Vec<Function>,
    /// If this is an excerpt, how often the whole log repeated its loop.
    turns: usize,
}

/// A function, or one of its blocks.
struct Part {
    function: usize,
    blocks: Vec<Block>,
    block: Option<usize>,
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

    /// The steps of one function, or of one of its blocks: `f:bb.3`. With no name, it is the function that loops, else
    /// the first. If the function has several blocks, [`Trace::functions`] lists them after it.
    pub fn trace(&self, function: Option<&str>) -> Result<Trace, Diagnostic> {
        let part = match function {
            Some(name) => self.find(name)?,
            None => self.whole(self.functions.len() - 1),
        };
        let cycle = self.cycle(&part);
        if function.is_none() && cycle.is_none() && part.function > 0 {
            return Ok(self.import(&self.whole(0), None));
        }
        Ok(self.import(&part, cycle))
    }

    fn whole(&self, index: usize) -> Part {
        let function = &self.functions[index];
        let blocks = if function.instcombine { Vec::new() } else { dag::blocks(&function.lines.text) };
        Part { function: index, blocks, block: None }
    }

    fn find(&self, name: &str) -> Result<Part, Diagnostic> {
        if let Some(index) = self.functions.iter().position(|function| function.name == name) {
            return Ok(self.whole(index));
        }
        for (index, function) in self.functions.iter().enumerate() {
            let Some(wanted) = name.strip_prefix(&function.name).and_then(|rest| rest.strip_prefix(':')) else {
                continue;
            };
            let part = self.whole(index);
            let block = part.blocks.iter().position(|block| block.is_called(wanted));
            if block.is_some() {
                return Ok(Part { block, ..part });
            }
        }
        let what = if name.contains(':') { "function or block" } else { "function" };
        Err(Diagnostic::new(format!("the log has no {what} `{name}`")))
    }

    /// Only the part in which the log ends can have been looping.
    fn cycle(&self, part: &Part) -> Option<Cycle> {
        let is_last_block = part.block.is_none_or(|block| block + 1 == part.blocks.len());
        if part.function + 1 < self.functions.len() || !is_last_block {
            return None;
        }
        let last_pass = part.blocks.last().map_or(0, |block| *block.passes.last().unwrap_or(&block.first_line));
        let cycle = loops::find(&self.functions[part.function], last_pass)?;
        Some(Cycle { turns: cycle.turns.max(self.turns), ..cycle })
    }

    fn import(&self, part: &Part, cycle: Option<Cycle>) -> Trace {
        let function = &self.functions[part.function];
        let text = &function.lines.text;
        let block_name = |block: &Block| format!("{}:{}", function.name, block.name);
        let (name, blocks, first, end) = match part.block {
            None => (function.name.clone(), &part.blocks[..], 0, u32::MAX),
            Some(index) => {
                let block = &part.blocks[index];
                let end = part.blocks.get(index + 1).map_or(u32::MAX, |next| next.first_line);
                (block_name(block), std::slice::from_ref(block), block.first_line, end)
            }
        };

        let shown_end = cycle.as_ref().map_or(end, |cycle| cycle.second_turn);
        let lines: Vec<_> = lines_between(text, first, shown_end).take(LINE_LIMIT + 1).collect();
        let recorder = if function.instcombine { instcombine::import(&lines) } else { dag::import(&lines, blocks) };
        let kept_end = match (&cycle, recorder.stopped_at) {
            (_, Some(line)) => line.saturating_add(1),
            (Some(cycle), None) => cycle.enough_turns,
            (None, None) => end,
        };
        let mut trace = recorder.finish();

        let mut excerpt = Excerpt::default();
        if name != function.printed_name {
            excerpt.mark(Marker::Function(&name));
        }
        if let Some(cycle) = &cycle {
            excerpt.mark(Marker::Turns(cycle.turns));
            trace.problem = cycle.problem(&trace);
        }
        for (number, text) in numbered_lines(text).take_while(|&(number, _)| number < kept_end) {
            if number >= first {
                excerpt.push(number, text);
            }
        }
        trace.source = excerpt.text;
        trace.options.function = Some(name);
        trace.functions = self.functions();
        if part.blocks.len() > 1 {
            let after = part.function + 1;
            trace.functions.splice(after..after, part.blocks.iter().map(block_name));
        }
        trace
    }
}
