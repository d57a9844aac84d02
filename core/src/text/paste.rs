//! Finds the IR in what people paste. Everything else is overwritten with spaces, so that spans stay true.

use super::{MAX_SOURCE_BYTES, Result};
use crate::Diagnostic;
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

/// A better message than the parser's, for text that is not IR at all.
pub(super) fn other_language(source: &str) -> Option<Diagnostic> {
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

fn starts_ir(line: &str) -> bool {
    ["define ", "declare ", "target triple", "target datalayout"].iter().any(|word| line.starts_with(word))
        || line.starts_with(['%', '@']) && line.split_whitespace().nth(1) == Some("=")
}

pub(super) struct Repaired<'a> {
    pub text: Cow<'a, str>,
    pub notes: Vec<String>,
    /// It is a series of dumps, in which a later definition replaces an earlier one.
    pub dumps: bool,
}

pub(super) fn repair(source: &str) -> Repaired<'_> {
    let mut repaired = Repaired { text: source.into(), notes: Vec::new(), dumps: false };
    let odd =
        |line: &str| line.starts_with(['>', '`', '~', '+', '*']) || line.starts_with("; ***") || line.starts_with("@@");
    if lines(source).any(|(_, line)| odd(line.trim_start())) {
        repaired.blank(quotation_marks, "Ignored the `>` that quotes each line.");
        repaired.blank(diff_marks, "Read this as a diff, and took the text as it is after the change.");
        repaired.blank(prose, "Read only the IR inside the Markdown code fences.");
        repaired.dumps = repaired.text.contains("*** IR Dump");
        repaired.blank(banners, "Ignored the `***` dump banners.");
    }
    repaired
}

impl Repaired<'_> {
    fn blank(&mut self, find: fn(&str) -> Vec<Range<usize>>, note: &str) {
        let ranges = find(&self.text);
        if !ranges.is_empty() {
            self.notes.push(note.to_owned());
        }
        for range in ranges {
            self.text.to_mut().replace_range(range.clone(), &" ".repeat(range.len()));
        }
    }
}

/// Each line without its break, and where it is.
fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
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
    let is_diff = |line: &str| {
        line.starts_with("@@ -") || line.strip_prefix('+').is_some_and(|rest| starts_ir(rest.trim_start()))
    };
    if !lines(text).any(|(_, line)| is_diff(line)) {
        return Vec::new();
    }
    const DROPPED: [&str; 8] = ["-", "+++", "@@", "diff ", "index ", "Index: ", "new file mode", "\\ No newline"];
    let mark = |(range, line): (Range<usize>, &str)| match line {
        _ if DROPPED.iter().any(|start| line.starts_with(start)) => Some(range),
        _ => line.starts_with('+').then_some(range.start..range.start + 1),
    };
    lines(text).filter_map(mark).collect()
}

/// Everything but the fenced blocks that hold IR.
fn prose(text: &str) -> Vec<Range<usize>> {
    let fence = |line: &str| ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
    let fences: Vec<_> = lines(text).filter(|(_, line)| fence(line)).map(|(range, _)| range).collect();
    let blocks = fences.chunks(2).map(|pair| pair[0].end..pair.get(1).map_or(text.len(), |close| close.start));
    let kept: Vec<_> = blocks.filter(|block| text[block.clone()].lines().any(|line| starts_ir(line.trim()))).collect();
    if kept.is_empty() {
        return fences;
    }
    let starts = std::iter::once(0).chain(kept.iter().map(|block| block.end));
    starts.zip(kept.iter().map(|block| block.start).chain([text.len()])).map(|(start, end)| start..end).collect()
}

fn banners(text: &str) -> Vec<Range<usize>> {
    lines(text).filter(|(_, line)| line.trim_start().starts_with("***")).map(|(range, _)| range).collect()
}
