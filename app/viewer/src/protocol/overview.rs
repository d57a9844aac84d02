//! What the page needs about the whole run.

use super::{Position, Spotlight};
use lanescope_core::Options;
use lanescope_core::trace::{AssemblyLine, Extension, Pair, Parameter, Phase, Problem, Rule};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// A run of up to this many steps is checked and proved whole. Of a longer one, only the steps that are looked at.
pub const CHECKED_WHOLE: u32 = 3000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub options: Options,
    pub functions: Vec<String>,
    /// A recording has none.
    pub pairs: Vec<Pair>,
    /// The source line on which the function begins.
    pub first_line: Option<u32>,
    pub notes: Vec<String>,
    pub phases: Vec<Phase>,
    pub rules: Vec<Rule>,
    pub steps: Vec<StepRow>,
    pub declined: Vec<DeclinedRow>,
    pub assembly: Vec<AssemblyRow>,
    /// The first and last row of the assembly that belong to the main loop.
    pub loop_rows: Option<(usize, usize)>,
    /// What the mnemonics do.
    pub help: Vec<String>,
    pub problem: Option<Problem>,
    pub parameters: Vec<Parameter>,
    pub extensions: Vec<Extension>,
    /// The source shows some function more than once, so it can also be opened as a sequence of states.
    pub has_versions: bool,
    /// For a log, a sequence of states or a trace file, whose rules cannot be switched.
    pub recording: Option<Recording>,
    /// The engine is behind the run, so it can be checked and run on values.
    pub has_engine: bool,
    pub landing: Landing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub imported: bool,
    pub engine: String,
    pub source: String,
    /// The step whose check had failed when the trace was saved.
    pub failed: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Landing {
    pub position: Position,
    /// The place that was asked for does not exist.
    pub missed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepRow {
    pub phase: u32,
    pub rule: u32,
    /// The node that it is about.
    pub subject: String,
    /// A number for the operation of that node.
    pub operation: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeclinedRow {
    /// Index into the trace's declined rewrites.
    pub index: u32,
    pub state: u32,
    pub phase: u32,
    pub rule: u32,
}

impl DeclinedRow {
    pub fn position(&self) -> Position {
        Position { step: self.state, declined: Some(self.index) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssemblyRow {
    /// Without its help, which many lines share.
    pub line: AssemblyLine,
    pub help: Option<u32>,
    pub source_line: Option<u32>,
    /// The other source lines whose work it does.
    pub merged_lines: Vec<u32>,
    /// `file:line` from debug information, where it differs from that of the line before.
    pub location: Option<String>,
}

impl AssemblyRow {
    pub fn is_lit(&self, spotlight: Spotlight) -> bool {
        spotlight.covers(self.line.node, self.source_line)
            || spotlight.line.is_some_and(|line| self.merged_lines.contains(&line))
    }
}

impl Overview {
    pub fn help_for(&self, row: &AssemblyRow) -> Option<String> {
        self.help.get(row.help? as usize).cloned()
    }

    /// The run got to the end, but only with stand-ins for what could not be compiled.
    pub fn is_incomplete(&self) -> bool {
        self.problem.is_some() && !self.assembly.is_empty()
    }

    pub fn last_step(&self) -> u32 {
        self.steps.len() as u32
    }

    pub fn step(&self, number: u32) -> Option<&StepRow> {
        self.steps.get(number.checked_sub(1)? as usize)
    }

    pub fn rule_of(&self, number: u32) -> Option<&Rule> {
        self.rules.get(self.step(number)?.rule as usize)
    }

    pub fn loop_steps(&self) -> Option<RangeInclusive<u32>> {
        match self.problem {
            Some(Problem::Loop { first, last, .. }) => Some(first..=last),
            _ => None,
        }
    }

    /// Each phase that has steps, with those steps.
    pub fn phase_spans(&self) -> Vec<(u32, RangeInclusive<u32>)> {
        let mut spans = Vec::new();
        let mut done = 0;
        for steps in self.steps.chunk_by(|a, b| a.phase == b.phase) {
            let last = done + steps.len() as u32;
            spans.push((steps[0].phase, done + 1..=last));
            done = last;
        }
        spans
    }
}
