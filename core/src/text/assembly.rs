//! Inline assembly, of which only the kind with no instruction has a meaning.

use super::body::Operand;
use super::parser::Parser;
use crate::graph::{Barrier, Typed};
use std::ops::Range;

impl Parser<'_> {
    /// `tokens` run from `asm` to the constraints.
    pub fn barrier(&self, tokens: Range<usize>, arguments: &[Operand], results: &[Typed]) -> Option<Barrier> {
        let quoted = |token: usize| self.text_at(token).strip_prefix('"')?.strip_suffix('"');
        let code = quoted(tokens.end.checked_sub(3)?)?;
        if !super::lexer::unescape(code).trim_ascii().is_empty() {
            return None;
        }
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty.plain()).collect::<Option<_>>()?;
        let ties = ties(quoted(tokens.end - 1)?)?;
        let tied = ties.iter().map(|&argument| types.get(argument));
        if !tied.eq(results.iter().map(|result| Some(&result.ty))) {
            return None;
        }
        Some(Barrier { text: self.text(tokens), ties })
    }
}

/// For each result, the argument that is tied to it. `None` if an output could be anything but what went in.
fn ties(constraints: &str) -> Option<Vec<usize>> {
    // For each output, its place among the results, unless it is in memory.
    let mut outputs = Vec::new();
    let mut ties = Vec::new();
    let mut argument = 0;
    for constraint in constraints.split(',').filter(|each| !each.is_empty() && !each.starts_with('~')) {
        if matches!(constraint, "=*m" | "=*Q") {
            outputs.push(None);
        } else if constraint.starts_with("=*") {
            return None;
        } else if constraint.starts_with('=') {
            outputs.push(Some(ties.len()));
            ties.push(None);
            continue;
        } else if let Ok(output) = constraint.parse::<usize>() {
            ties[(*outputs.get(output)?)?] = Some(argument);
        }
        argument += 1;
    }
    ties.into_iter().collect()
}
