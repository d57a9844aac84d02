//! What later lines say of a node. A log often uses a node long before it prints it.

use super::node::{Argument, Printed, number_of};
use crate::log::line::Line;
use rustc_hash::FxHashMap;

/// Stands for an operand that the log leaves open.
pub const UNKNOWN: &str = "?";

/// For each name, texts of nodes in the order of their lines.
type Index<'a> = FxHashMap<String, Vec<(u32, &'a str)>>;

/// The lines of one phase, by node.
#[derive(Default)]
pub struct Foresight<'a> {
    prints: Index<'a>,
    /// The nodes that each node or leaf replaces.
    predecessors: Index<'a>,
}

impl<'a> Foresight<'a> {
    pub fn new(lines: &[(u32, Line<'a>)]) -> Self {
        let mut foresight = Self::default();
        let (mut visited, mut replacing) = (None, None);
        for &(number, line) in lines {
            let Some(text) = line.text() else { continue };
            let Some(node) = number_of(text) else { continue };
            foresight.prints.entry(format!("t{node}")).or_default().push((number, text));
            let old = match line {
                Line::Into(_) | Line::Morphed(_) => visited,
                Line::With(_) | Line::And(_) => replacing,
                _ => None,
            };
            match line {
                Line::Visit(..) => visited = Some(text),
                Line::Replacing(_) => replacing = Some(text),
                _ => {}
            }
            if let Some(old) = old.filter(|old| number_of(old) != Some(node)) {
                let leaf = Printed::parse(text).and_then(|printed| printed.as_leaf());
                let name = leaf.unwrap_or_else(|| format!("t{node}"));
                foresight.predecessors.entry(name).or_default().push((number, old));
            }
        }
        foresight
    }

    /// The node as it is just after the line `now`, by the next line that prints it. `newest` is the highest number
    /// that is known to be in use by then.
    pub fn node(&self, name: &str, now: u32, newest: u32) -> Option<Printed<'a>> {
        let &(line, text) = between(&self.prints, name, now, u32::MAX).first()?;
        let mut printed = Printed::parse(text)?;
        let newest = newest.max(printed.number);
        for argument in &mut printed.arguments {
            *argument = self.rewind(*argument, now, line, newest).unwrap_or(Argument::Leaf(UNKNOWN));
        }
        Some(printed)
    }

    /// What an operand that is printed at `line` was at `now`, if the replacements in between leave no doubt.
    fn rewind(&self, mut argument: Argument<'a>, now: u32, mut line: u32, newest: u32) -> Option<Argument<'a>> {
        loop {
            let (name, exists) = match argument {
                Argument::Result(number, _) => (format!("t{number}"), number <= newest),
                Argument::Leaf(text) => (text.into(), true),
            };
            match *between(&self.predecessors, &name, now, line) {
                [] if exists => return Some(argument),
                [(replaced_at, old)] if !exists && matches!(argument, Argument::Result(_, 0)) => {
                    let old = Printed::parse(old).filter(|old| !old.types.contains(','))?;
                    argument = Argument::Result(old.number, 0);
                    line = replaced_at;
                }
                _ => return None,
            }
        }
    }
}

/// The entries for a name that lie strictly between two lines.
fn between<'i, 'a>(index: &'i Index<'a>, name: &str, after: u32, before: u32) -> &'i [(u32, &'a str)] {
    let entries = index.get(name).map_or(&[][..], Vec::as_slice);
    let entries = &entries[entries.partition_point(|&(line, _)| line <= after)..];
    &entries[..entries.partition_point(|&(line, _)| line < before)]
}
