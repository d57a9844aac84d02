//! The blocks of code in Markdown, and which of them hold IR.

use super::instruction::is_opcode;
use super::paste::{alive_notation, lines, starts_ir};
use std::ops::Range;

pub(super) struct Fence {
    /// With the lines that open and close it.
    pub whole: Range<usize>,
    pub inside: Range<usize>,
}

/// The backticks or tildes that a line starts with, if they open or close a block.
fn marks(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|first| matches!(first, '`' | '~'))?;
    let rest = line.trim_start_matches(mark);
    let marks = &line[..line.len() - rest.len()];
    (marks.len() >= 3 && !rest.contains('`')).then_some(marks)
}

/// A block that is not closed ends with the text.
pub(super) fn all(text: &str) -> Vec<Fence> {
    let mut fences = Vec::new();
    let mut marked = lines(text).filter_map(|(range, line)| Some((range, marks(line)?)));
    while let Some((open, opening)) = marked.next() {
        let close = marked.find(|(_, closing)| closing.starts_with(opening));
        let close = close.map_or(text.len()..text.len(), |(range, _)| range);
        fences.push(Fence { whole: open.start..close.end, inside: open.end..close.start });
    }
    fences
}

/// How sure it is that a block is meant to be read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Other,
    /// Some line looks like IR, as in an error message or in machine IR.
    Mention,
    Instructions,
    /// Declarations, types or variables, but no function.
    Items,
    Functions,
}

fn content(block: &str) -> Content {
    let code = || block.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with([';', '*']));
    let words: Vec<&str> = code().next().unwrap_or_default().split_whitespace().take(3).collect();
    let is_alive = alive_notation(block).is_some();
    let begins_with_item = match words[..] {
        ["define" | "declare" | "attributes", _, ..] | ["target", "triple" | "datalayout", ..] => true,
        ["source_filename", "=", ..] | ["module", "asm", ..] | [_, "=", "type" | "comdat"] => true,
        [name, "=", ..] => name.starts_with(['@', '!']),
        _ => false,
    };
    match words[..] {
        _ if begins_with_item && !is_alive && code().any(|line| line.starts_with("define ")) => Content::Functions,
        _ if begins_with_item && !is_alive => Content::Items,
        [name, "=", opcode] if name.starts_with('%') && is_opcode(opcode) && !is_alive => Content::Instructions,
        _ if code().any(starts_ir) => Content::Mention,
        _ => Content::Other,
    }
}

/// For each block, whether to read it. Beside a whole function, loose instructions are only an excerpt.
pub(super) fn choose(text: &str, fences: &[Fence]) -> Vec<bool> {
    let contents: Vec<Content> = fences.iter().map(|fence| content(&text[fence.inside.clone()])).collect();
    let least = match () {
        () if contents.contains(&Content::Functions) => Content::Items,
        () if contents.contains(&Content::Instructions) => Content::Instructions,
        () => Content::Mention,
    };
    contents.into_iter().map(|content| content >= least).collect()
}
