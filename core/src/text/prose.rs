//! The IR in a text that has no fences, such as an issue that was copied from a browser.

use super::paste::{is_address, lines, starts_ir};
use std::ops::Range;

/// The text begins with a URL or a sentence, which no IR does.
pub(super) fn begins(text: &str) -> bool {
    let first = lines(text).map(|(_, line)| line.trim()).find(|line| !line.is_empty()).unwrap_or_default();
    let word = first.split_whitespace().next().unwrap_or_default();
    let is_sentence = word.starts_with(|first: char| first.is_uppercase() || matches!(first, '[' | '#'));
    is_address(first) || is_sentence && word != first && !starts_ir(&first.to_ascii_lowercase())
}

fn is_item(line: &str) -> bool {
    match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        ["define" | "declare", ..] => line.contains('@') && line.contains('('),
        ["target", "triple" | "datalayout", "="] | ["attributes", _, "="] | ["source_filename", "=", _] => true,
        [name, "=", "type"] => name.starts_with('%'),
        [name, "=", _] => name.starts_with(['@', '!', '$']),
        _ => false,
    }
}

/// Each run of functions, variables and other items that no prose interrupts. There are none without a function.
pub(super) fn blocks(text: &str) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    let (mut is_in_block, mut is_in_function, mut has_function) = (false, false, false);
    for (range, line) in lines(text) {
        let code = line.split(';').next().unwrap_or_default().trim();
        if !is_in_function && !is_item(code) {
            is_in_block &= code.is_empty();
            continue;
        }
        match blocks.last_mut() {
            Some(block) if is_in_block => block.end = range.end,
            _ => blocks.push(range),
        }
        is_in_block = true;
        let opens = code.starts_with("define ");
        let closes = code == "}" || opens && code.ends_with('}');
        is_in_function = (is_in_function || opens) && !closes;
        has_function |= opens;
    }
    if has_function { blocks } else { Vec::new() }
}
