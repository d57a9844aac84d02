//! Cuts the lines of a function into its DAGs, of which LLVM makes one for each basic block.
//!
//! A dump names its block. Without dumps, nothing marks where a block or even a function ends. But each DAG numbers
//! its nodes from 0, so a new one shows when a number stands for another node than it did.

use super::node::{ABOUT_TO_WRAP, HANDLE, Printed};
use crate::log::excerpt::lines_between;
use crate::log::line::{Activity, Line};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Block {
    /// `bb.3.loop` as in LLVM's machine IR, or `dag.3` if the log does not say. It is unique within the function.
    pub name: String,
    pub first_line: u32,
    /// If the block has no dumps, the first visit of each pass over all its nodes.
    pub passes: Vec<u32>,
}

impl Block {
    /// The number is enough: `bb.3`.
    pub fn is_called(&self, name: &str) -> bool {
        let is_number = name.matches('.').count() == 1;
        self.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || is_number && rest.starts_with('.'))
    }
}

pub fn blocks(excerpt: &str) -> Vec<Block> {
    let lines = || lines_between(excerpt, 0, u32::MAX);
    let undumped = || lines().take_while(|(_, line)| !matches!(line, Line::Dump { .. }));
    let is_visited_by = |by| undumped().any(|(_, line)| matches!(line, Line::Visit(activity, _) if activity == by));
    let pacer = [Activity::Combine, Activity::Legalise].into_iter().find(|&activity| is_visited_by(activity));
    let mut splitter = Splitter { pacer, ..Splitter::default() };
    for (number, line) in undumped() {
        splitter.follow(number, line);
    }
    let mut blocks = splitter.finish();

    let mut counts: FxHashMap<String, u32> = FxHashMap::default();
    let mut current = None;
    for (number, line) in lines() {
        let Line::Dump { title, block, label, .. } = line else { continue };
        if current.replace(block) == Some(block) && title != "Initial" {
            continue;
        }
        let name = if label.is_empty() { block.into() } else { format!("{block}.{label}") };
        let count = counts.entry(name.clone()).or_default();
        *count += 1;
        let name = if *count == 1 { name } else { format!("{name} ({count})") };
        blocks.push(Block { name, first_line: number, passes: Vec::new() });
    }
    blocks
}

/// What the log has said of a number.
#[derive(Default)]
struct Seen<'a> {
    /// The last line that mentions it.
    line: u32,
    /// The label, the types and a leaf's value: what a node keeps for life.
    operation: Option<[&'a str; 3]>,
    visited: bool,
    deleted: bool,
}

#[derive(Default)]
struct Splitter<'a> {
    /// The activity whose passes are told apart. It comes to the entry token last.
    pacer: Option<Activity>,
    /// The first line of each DAG but the first.
    boundaries: Vec<u32>,
    passes: Vec<u32>,
    /// The first line of the latest pass, with any nodes that were made before its first visit.
    pass_line: u32,
    pass_is_over: bool,
    awaits_visit: bool,
    seen: FxHashMap<u32, Seen<'a>>,
    visit: Option<(Activity, u32)>,
    replacing: Option<u32>,
    last_created: u32,
    wrapped: bool,
}

impl<'a> Splitter<'a> {
    fn follow(&mut self, line_number: u32, line: Line<'a>) {
        let Some(printed) = line.text().and_then(Printed::parse) else { return };
        if printed.number == HANDLE {
            self.pass_is_over |= self.pacer.is_none();
            return;
        }
        self.follow_passes(line_number, line, &printed);
        self.wrapped |= ABOUT_TO_WRAP.contains(&printed.number);

        let value = if printed.arguments.is_empty() { printed.detail } else { "" };
        let operation = [printed.label, printed.types, value];
        if !self.wrapped {
            self.find_boundary(line_number, line, printed.number, operation);
        }
        for operand in printed.operands() {
            self.seen.entry(operand).or_default();
        }
        let seen = self.seen.entry(printed.number).or_default();
        seen.line = line_number;
        seen.operation = Some(operation);
        seen.visited |= matches!(line, Line::Visit(..));
        self.follow_changes(line_number, line, &printed);
    }

    fn follow_passes(&mut self, line_number: u32, line: Line, printed: &Printed) {
        let previous = self.visit.map(|(activity, _)| activity);
        let begins = match line {
            // The legaliser goes on to the nodes that it has made, after the entry token.
            Line::Visit(activity, _) => {
                let is_unvisited = self.seen.get(&printed.number).is_some_and(|seen| !seen.visited);
                let is_left_over =
                    is_unvisited || self.pacer == Some(Activity::Legalise) && printed.as_leaf().is_some();
                let leaves_types = previous == Some(Activity::LegaliseTypes) && activity != Activity::LegaliseTypes;
                previous.is_none() || leaves_types || self.pass_is_over && !is_left_over
            }
            Line::Created(_) => self.pass_is_over && self.pacer == Some(Activity::Combine),
            _ => false,
        };
        if begins && !self.awaits_visit {
            self.begin_pass(line_number);
        }
        let Line::Visit(activity, _) = line else { return };
        if std::mem::take(&mut self.awaits_visit) {
            self.passes.push(line_number);
        }
        self.pass_is_over |= printed.is_entry() && self.pacer == Some(activity);
        self.visit = Some((activity, printed.number));
    }

    fn begin_pass(&mut self, line_number: u32) {
        self.pass_line = line_number;
        self.pass_is_over = false;
        self.awaits_visit = true;
        self.wrapped = false;
    }

    fn find_boundary(&mut self, line_number: u32, line: Line, number: u32, operation: [&str; 3]) {
        if let Line::Created(_) = line {
            let counts_anew = number < self.last_created;
            self.last_created = number;
            if counts_anew {
                self.begin_pass(line_number);
                return self.begin_dag(line_number);
            }
        }
        let Some(seen) = self.seen.get(&number) else { return };
        let is_other = seen.operation.is_some_and(|known| known != operation) && !matches!(line, Line::Morphed(_));
        if !is_other && !seen.deleted {
            return;
        }
        if seen.line >= self.pass_line {
            self.begin_pass(line_number);
        }
        self.begin_dag(self.pass_line);
        self.seen.remove(&number);
    }

    fn begin_dag(&mut self, first_line: u32) {
        self.boundaries.push(first_line);
        self.seen.retain(|_, seen| seen.line >= first_line);
    }

    /// A node is deleted once all its results are replaced. Only the type legaliser keeps it for a while.
    fn follow_changes(&mut self, line_number: u32, line: Line, printed: &Printed) {
        let Some((activity, visited)) = self.visit else { return };
        let replaced = match line {
            Line::Into(_) => Some(visited),
            Line::With(_) => self.replacing.take(),
            Line::Replacing(_) if !printed.types.contains(',') && activity != Activity::LegaliseTypes => {
                self.replacing = Some(printed.number);
                None
            }
            _ => None,
        };
        if let Some(replaced) = replaced.filter(|&replaced| replaced != printed.number) {
            let seen = self.seen.entry(replaced).or_default();
            seen.deleted = true;
            seen.line = line_number;
        }
    }

    fn finish(self) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut passes = self.passes.as_slice();
        let mut first_line = 0;
        for end in self.boundaries.into_iter().chain([u32::MAX]) {
            let (own, later) = passes.split_at(passes.partition_point(|&line| line < end));
            passes = later;
            if !own.is_empty() {
                blocks.push(Block { name: format!("dag.{}", blocks.len() + 1), first_line, passes: own.to_vec() });
            }
            first_line = end;
        }
        blocks
    }
}
