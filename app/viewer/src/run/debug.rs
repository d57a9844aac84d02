//! The places in the user's own program that `!dbg` names.

use lanescope_core::Span;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Longer chains of scopes than this are cycles.
const DEEPEST: usize = 200;

/// Where each numbered debug record is in the source. Records are read only when a node asks for them.
#[derive(Default)]
pub struct DebugInfo(FxHashMap<u32, Range<usize>>);

impl DebugInfo {
    pub fn of(source: &str) -> Self {
        let mut records = FxHashMap::default();
        if !source.contains("!DILocation(") {
            return Self(records);
        }
        let mut start = 0;
        for line in source.split_inclusive('\n') {
            if let Some(number) = line.trim_start().strip_prefix('!').and_then(leading_number) {
                records.insert(number, start..start + line.len());
            }
            start += line.len();
        }
        Self(records)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `file:line` for the instruction at a span. Inlined code counts as the line that calls it.
    pub fn location(&self, source: &str, span: Span) -> Option<String> {
        let line_end = span.end as usize + source.get(span.end as usize..)?.find('\n').unwrap_or(0);
        let record = |number| source.get(self.0.get(&number)?.clone());
        let linked = |text, field| record(number_after(text, field)?);
        let own = linked(source.get(span.start as usize..line_end)?, "!dbg !")?;
        let outermost = std::iter::successors(Some(own), |&text| linked(text, "inlinedAt: !")).take(DEEPEST).last()?;
        let line = number_after(outermost, "line: ").filter(|&line| line > 0)?;
        let scopes = std::iter::successors(Some(outermost), |&text| linked(text, "scope: !"));
        let file = scopes.take(DEEPEST).find_map(|text| linked(text, "file: !"))?;
        let path = file.split_once("filename: \"")?.1.split('"').next()?;
        Some(format!("{}:{line}", path.rsplit(['/', '\\']).next()?))
    }
}

fn number_after(text: &str, field: &str) -> Option<u32> {
    leading_number(text.split_once(field)?.1)
}

fn leading_number(text: &str) -> Option<u32> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
