//! Finds the IR in what people paste. Everything else is overwritten with spaces, so that spans stay true.

use super::commands::{self, Command, names_program};
use super::parser::shorten;
use super::{MAX_SOURCE_BYTES, Result, colours, fences, prose};
use crate::{Diagnostic, Span};
use std::borrow::Cow;
use std::ops::Range;

/// The text of a file in UTF-8 or UTF-16, with or without a byte order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    match bytes {
        [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => Err(bitcode()),
        [0xff, 0xfe, rest @ ..] => Ok(utf16(rest, u16::from_le_bytes)),
        [0xfe, 0xff, rest @ ..] => Ok(utf16(rest, u16::from_be_bytes)),
        [1..=255, 0, 1..=255, 0, ..] => Ok(utf16(bytes, u16::from_le_bytes)),
        [0, 1..=255, 0, 1..=255, ..] => Ok(utf16(bytes, u16::from_be_bytes)),
        _ if bytes.iter().take(256).any(|&byte| byte == 0) => {
            Err(Diagnostic::new("this is a binary file, not LLVM IR text").hint(MAKE_IR))
        }
        _ => {
            let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
            // The strict reading is many times as fast.
            Ok(str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into_owned(), str::to_owned))
        }
    }
}

const MAKE_IR: &str = "make IR with `clang -O1 -S -emit-llvm file.c -o file.ll`";

fn bitcode() -> Diagnostic {
    Diagnostic::new("this is LLVM bitcode, not IR text").hint("turn it into text with `llvm-dis file.bc -o file.ll`")
}

pub(super) fn check_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_SOURCE_BYTES {
        return Ok(());
    }
    let message = format!("the input is too large: {bytes} bytes, and the limit is {} MiB", MAX_SOURCE_BYTES >> 20);
    Err(Diagnostic::new(message).hint("cut one function out with `llvm-extract -S --func=NAME`"))
}

/// A better message than the parser's, for text that is not IR at all. `read` is the part of it that was taken for IR.
pub(super) fn other_language(source: &str, read: &str) -> Option<Diagnostic> {
    if let Some(line) = alive_notation(read) {
        let error = Diagnostic::new("this is the notation that Alive2 prints, not LLVM IR");
        let span = Span { start: line.start as u32, end: line.end as u32 };
        return Some(error.at(span).hint("paste the IR that Alive2 was given, with its `@src` and `@tgt`"));
    }
    if source.starts_with("BC\u{fffd}") || source.starts_with("BC\u{c0}\u{de}") {
        return Some(bitcode());
    }
    let any = |test: fn(&str) -> bool| source.lines().map(str::trim).any(test);
    if any(|line| starts_ir(line.trim_start_matches(['+', '>', ' ']))) {
        None
    } else if any(|line| line.starts_with("fn ") || line.contains("pub fn ") || line.starts_with("use std::")) {
        let hint = "make IR with `rustc -O --crate-type=lib --emit=llvm-ir file.rs`";
        Some(Diagnostic::new("this looks like Rust source, not LLVM IR").hint(hint))
    } else if any(|line| line.starts_with("#include") || line.contains("return ") && line.contains(';'))
        || any(|line| line.ends_with(") {")) && any(|line| line.ends_with(';'))
    {
        Some(Diagnostic::new("this looks like C or C++ source, not LLVM IR").hint(MAKE_IR))
    } else if any(|line| [".text", ".globl", ".p2align", ".cfi_"].iter().any(|word| line.starts_with(word))) {
        Some(Diagnostic::new("this looks like assembly, not LLVM IR").hint(MAKE_IR))
    } else {
        None
    }
}

/// The first line that only Alive2 writes: the arrow between source and target, or one with a name such as `%#0`.
pub(super) fn alive_notation(text: &str) -> Option<Range<usize>> {
    let is_alive = |line: &str| line.trim() == "=>" || line.split([';', '"']).next().unwrap_or_default().contains("%#");
    lines(text).find(|(_, line)| is_alive(line)).map(|(range, _)| range)
}

pub(super) fn starts_ir(line: &str) -> bool {
    let second = || line.split_whitespace().nth(1);
    line.starts_with("define ")
        || line.starts_with("declare ")
        || line.starts_with("target ") && matches!(second(), Some("triple" | "datalayout"))
        || line.starts_with(['%', '@']) && second() == Some("=")
}

#[derive(Default)]
pub(super) struct Repaired<'a> {
    pub text: Cow<'a, str>,
    pub notes: Vec<String>,
    /// It is a series of dumps, in which a later definition replaces an earlier one.
    pub dumps: bool,
    /// The blocks that are read, if there is prose around them.
    pub blocks: Vec<Range<usize>>,
    pub commands: Vec<Command>,
}

/// The text with all but its IR blanked out, and the blocks of IR if there is prose around them.
pub fn ir_and_blocks(source: &str) -> (String, Vec<Range<usize>>) {
    let repaired = repair(source);
    (repaired.text.replace('\u{a0}', "  "), repaired.blocks)
}

pub(super) fn repair(source: &str) -> Repaired<'_> {
    let mut repaired = Repaired { text: source.into(), ..Repaired::default() };
    let uncoloured = colours::remove(source);
    if let Some(text) = &uncoloured {
        repaired.text = text.clone().into();
        repaired.notes.push("Ignored the terminal's colour codes.".into());
    }
    let plain = uncoloured.as_deref().unwrap_or(source);
    let odd = |line: &str| {
        line.starts_with(['>', '`', '~', '+', '*'])
            || line.starts_with(';') && line.contains("*** IR Dump")
            || line.starts_with("@@")
            || is_address_or_command(line)
    };
    let is_prose = prose::begins(plain);
    if is_prose || lines(plain).any(|(_, line)| odd(line.trim_start())) {
        repaired.blank(quotation_marks, "Ignored the `>` that quotes each line.");
        repaired.blank(diff_marks, "Read this as a diff, and took the text as it is after the change.");
        let commands = addresses_and_commands(&repaired.text);
        commands.iter().for_each(|range| repaired.erase(range.clone()));
        repaired.keep_fenced_ir();
        if is_prose && repaired.blocks.is_empty() {
            repaired.keep_unfenced_ir();
        }
        if !commands.is_empty() && repaired.blocks.is_empty() {
            repaired.notes.push("Ignored the lines with a URL or a shell command.".into());
        }
        repaired.dumps = repaired.text.contains(" IR Dump ");
        repaired.blank(banners, "Ignored the `***` dump banners.");
    }
    repaired.commands = commands::find(plain, &repaired.text);
    repaired
}

impl Repaired<'_> {
    fn blank(&mut self, find: fn(&str) -> Vec<Range<usize>>, note: &str) {
        let ranges = find(&self.text);
        if !ranges.is_empty() {
            self.notes.push(note.to_owned());
        }
        ranges.into_iter().for_each(|range| self.erase(range));
    }

    fn erase(&mut self, range: Range<usize>) {
        self.text.to_mut().replace_range(range.clone(), &" ".repeat(range.len()));
    }

    fn keep_fenced_ir(&mut self) {
        let fences = fences::all(&self.text);
        let chosen = fences::choose(&self.text, &fences);
        let is_fenced = chosen.contains(&true);
        if !is_fenced && !self.text.lines().any(|line| starts_ir(line.trim())) {
            // They may hold a bare `ret` or `store`. If not, the parser says what is wrong with them.
            let marks =
                fences.iter().flat_map(|each| [each.whole.start..each.inside.start, each.inside.end..each.whole.end]);
            return marks.for_each(|range| self.erase(range));
        }
        let (read, left): (Vec<_>, Vec<_>) = fences.into_iter().zip(chosen).partition(|(_, is_read)| *is_read);
        if is_fenced {
            self.notes.push("Read only the IR inside the Markdown code fences.".into());
        }
        if !left.is_empty() {
            let line = |fence: &fences::Fence| self.text[..fence.whole.start].matches('\n').count() + 1;
            // More than these would be cut from the note.
            let lines: Vec<String> = left.iter().take(30).map(|(fence, _)| line(fence).to_string()).collect();
            let which = if left.len() == 1 { "fence at line" } else { "fences at lines" };
            self.notes.push(format!("Left out the {which} {}: no whole IR begins there.", shorten(&lines.join(", "))));
        }
        if !is_fenced {
            return left.into_iter().for_each(|(fence, _)| self.erase(fence.whole));
        }
        self.keep(read.into_iter().map(|(fence, _)| fence.inside).collect());
    }

    fn keep_unfenced_ir(&mut self) {
        let blocks = prose::blocks(&self.text);
        if !blocks.is_empty() {
            self.notes
                .push("Read only the functions and declarations in this text, and took the rest for prose.".into());
            self.keep(blocks);
        }
    }

    /// Erases all but these blocks.
    fn keep(&mut self, blocks: Vec<Range<usize>>) {
        let mut start = 0;
        for block in &blocks {
            self.erase(start..block.start);
            start = block.end;
        }
        self.blocks = blocks;
        self.erase(start..self.text.len());
    }
}

/// Each line without its break, and where it is.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let body = text.trim_start_matches('\u{feff}');
    body.split('\n').scan(text.len() - body.len(), |start, line| {
        let range = *start..*start + line.len();
        *start = range.end + 1;
        Some((range, line))
    })
}

fn quotation_marks(text: &str) -> Vec<Range<usize>> {
    let unquoted = |line: &str| line.trim_start_matches(['>', ' ']).len();
    let quoted = || lines(text).filter(|(_, line)| line.starts_with('>'));
    if !quoted().any(|(_, line)| starts_ir(line.trim_start_matches(['>', ' ', '+']))) {
        return Vec::new();
    }
    quoted().map(|(range, line)| range.start..range.end - unquoted(line)).collect()
}

fn diff_marks(text: &str) -> Vec<Range<usize>> {
    let is_diff =
        |line: &str| line.starts_with("@@ ") || line.strip_prefix('+').is_some_and(|rest| starts_ir(rest.trim_start()));
    if !lines(text).any(|(_, line)| is_diff(line)) {
        return Vec::new();
    }
    const DROPPED: [&str; 8] = ["-", "+++", "@@", "diff ", "index ", "Index: ", "new ", "\\ "];
    let mark = |(range, line): (Range<usize>, &str)| match line {
        _ if DROPPED.iter().any(|start| line.starts_with(start)) => Some(range),
        _ => line.starts_with('+').then_some(range.start..range.start + 1),
    };
    lines(text).filter_map(mark).collect()
}

pub(super) fn is_address(line: &str) -> bool {
    line.starts_with("https://") || line.starts_with("http://")
}

fn is_address_or_command(line: &str) -> bool {
    let first = || line.split_whitespace().next().unwrap_or_default();
    is_address(line)
        || line.starts_with("$ ")
        || line.starts_with(['l', '.', '/', 'b']) && names_program(first(), "llc")
}

fn addresses_and_commands(text: &str) -> Vec<Range<usize>> {
    lines(text).filter(|(_, line)| is_address_or_command(line.trim_start())).map(|(range, _)| range).collect()
}

fn banners(text: &str) -> Vec<Range<usize>> {
    lines(text).filter(|(_, line)| line.trim_start().starts_with("***")).map(|(range, _)| range).collect()
}
