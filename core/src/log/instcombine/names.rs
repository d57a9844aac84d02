//! Chooses the one name that a value has in the graph, where the log may have several for it.
//!
//! A name such as `%sum` is kept, and so is a number that never changes. A value whose number does change is called
//! `v5` if it was first printed as `%5`, since `%5` would stand for something else on later lines.

use super::instruction::Printed;
use super::reading::Mention;
use super::values::{Operand, slot};
use crate::log::line::Line;
use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
struct History<'a> {
    name: Option<&'a str>,
    renumbered: bool,
    /// It has been replaced, and may be given any number until it is erased.
    doomed: bool,
}

impl<'a> History<'a> {
    fn add(&mut self, name: &'a str) {
        if self.doomed || !name.starts_with('%') {
            return;
        }
        let first = self.name.get_or_insert(name);
        match (slot(first), slot(name)) {
            (Some(_), None) => *first = name,
            (Some(before), Some(now)) => self.renumbered |= before != now,
            (None, _) => {}
        }
    }
}

/// The name of each value. An instruction without a result has none.
pub fn choose(lines: &[(u32, Line)], mentions: &[Option<Mention>]) -> Vec<Option<String>> {
    let count = mentions.iter().flatten().flat_map(Mention::values).max().map_or(0, |last| last + 1);
    let mut histories = vec![History::default(); count];
    for (&(_, line), mention) in lines.iter().zip(mentions) {
        let (Some(mention), Some(text)) = (mention, line.text()) else { continue };
        let printed = Printed::parse(text);
        for (operand, name) in mention.operands.iter().zip(printed.arguments) {
            if let Operand::Value(key) = *operand {
                histories[key].add(name);
            }
        }
        if let (Operand::Value(key), Some(name)) = (mention.subject, printed.name) {
            histories[key].add(name);
            histories[key].doomed |= matches!(line, Line::Old(_) | Line::Replacing(_));
        }
    }
    let mut counts: FxHashMap<String, u32> = FxHashMap::default();
    histories.iter().map(|history| name(history, &mut counts)).collect()
}

fn name(history: &History, counts: &mut FxHashMap<String, u32>) -> Option<String> {
    let name = history.name?;
    let Some(first) = slot(name).filter(|_| history.renumbered) else { return Some(name.into()) };
    let count = counts.entry(name.into()).or_default();
    *count += 1;
    Some(if *count == 1 { format!("v{first}") } else { format!("v{first}.{count}") })
}
