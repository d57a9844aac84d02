//! Cuts a stream of bytes into lines, keeps those that matter, and sorts them by function.

use super::Log;
use super::decoder::Decoder;
use super::excerpt::{Excerpt, Marker};
use super::line::{self, Activity, Line};
use crate::Diagnostic;
use rustc_hash::FxHashMap;

const LOG_LIMIT: u64 = 256 << 20;
const LINE_LIMIT: usize = 1 << 20;

#[derive(Debug)]
pub(super) struct Function {
    /// Unique within the log.
    pub name: String,
    pub printed_name: String,
    pub instcombine: bool,
    pub lines: Excerpt,
}

/// Reads a log of up to 256 MiB in chunks, which may end anywhere. It is UTF-8, or UTF-16 with a byte order mark.
#[derive(Debug, Default)]
pub struct Reader {
    functions: Vec<Function>,
    /// How often each name has begun a function.
    visits: FxHashMap<String, u32>,
    /// The last dump was the final one of its block.
    selected: bool,
    /// What an excerpt's markers say of the log that it was cut from.
    marked_name: Option<String>,
    marked_turns: usize,
    decoder: Decoder,
    unfinished_line: Vec<u8>,
    line_number: u32,
    size: u64,
}

impl Reader {
    pub fn push(&mut self, chunk: &[u8]) {
        self.size += chunk.len() as u64;
        if self.size > LOG_LIMIT {
            return;
        }
        let mut line = std::mem::take(&mut self.unfinished_line);
        for piece in self.decoder.push(chunk).split_inclusive(|&byte| byte == b'\n') {
            if line.len() < LINE_LIMIT {
                line.extend_from_slice(piece);
            }
            if piece.ends_with(b"\n") {
                self.take_line(&String::from_utf8_lossy(&line));
                line.clear();
            }
        }
        self.unfinished_line = line;
    }

    /// A last line without a line break is taken to be cut off, and is left out.
    pub fn finish(mut self) -> Result<Log, Diagnostic> {
        if self.size > LOG_LIMIT {
            let hint = "an endless loop shows in its first part too: cut it with `head -c 100M`";
            return Err(Diagnostic::new(format!("the log is larger than {} MiB", LOG_LIMIT >> 20)).hint(hint));
        }
        self.functions.retain(|function| {
            function.lines.text.lines().any(|text| {
                matches!(
                    line::classify(text),
                    Some((_, Line::Node(_) | Line::Visit(..) | Line::Queued(_) | Line::Deferred(_)))
                )
            })
        });
        if self.functions.is_empty() {
            let hint = "make one with `llc -debug-only=isel,isel-dump,dagcombine` or `opt -debug-only=instcombine`";
            return Err(Diagnostic::new("this holds no SelectionDAG or InstCombine debug output").hint(hint));
        }
        if let (Some(name), [function]) = (self.marked_name, self.functions.as_mut_slice()) {
            function.name = name;
        }
        Ok(Log { functions: self.functions, turns: self.marked_turns })
    }

    fn take_line(&mut self, text: &str) {
        if let Some(marker) = Marker::parse(text) {
            match marker {
                Marker::Line(next) => self.line_number = next.saturating_sub(1),
                Marker::Function(name) => self.marked_name = Some(name.into()),
                Marker::Turns(turns) => self.marked_turns = turns,
            }
            return;
        }
        self.line_number = self.line_number.saturating_add(1);
        let Some((text, line)) = line::classify(text) else { return };
        let in_instcombine = self.functions.last().map(|function| function.instcombine);
        let current = self.functions.last().map_or("", |function| &function.printed_name);
        match line {
            Line::Function(name) => self.begin(name, false),
            Line::Dump { function, .. } if in_instcombine != Some(false) || function != current => {
                self.begin(function, false)
            }
            Line::Iteration(name) if in_instcombine != Some(true) || text.contains("#1 ") => self.begin(name, true),
            // With `-filter-print-funcs`, functions without dumps follow one that has them.
            Line::Visit(activity, _) if self.selected || in_instcombine != Some(activity == Activity::InstCombine) => {
                self.begin("unnamed", activity == Activity::InstCombine);
            }
            Line::Created(_) if in_instcombine.is_none() => self.begin("unnamed", false),
            _ => {}
        }
        if let Line::Dump { title, .. } = line {
            self.selected = title == "Selected";
        }
        if let Some(function) = self.functions.last_mut() {
            function.lines.push(self.line_number, text);
        }
    }

    fn begin(&mut self, name: &str, instcombine: bool) {
        let visits = self.visits.entry(name.into()).or_default();
        *visits += 1;
        self.selected = false;
        let printed_name = name.into();
        let name = if *visits == 1 { name.into() } else { format!("{name} ({visits})") };
        self.functions.push(Function { name, printed_name, instcombine, lines: Excerpt::default() });
    }
}
