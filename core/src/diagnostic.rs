//! What is wrong with an input, and where.

use serde::{Deserialize, Serialize};

/// A range of bytes in the source, exactly as the user gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The line and the column (in characters) at which the span starts, both counted from 1.
    pub fn position(self, source: &str) -> (usize, usize) {
        let before = &source[..source.floor_char_boundary(self.start as usize)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub message: String,
    pub span: Option<Span>,
    pub hint: Option<String>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), span: None, hint: None }
    }

    pub fn at(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// Adds the candidate that `name` is most likely a misspelling of.
pub fn suggest<'a>(error: Diagnostic, name: &str, candidates: impl Iterator<Item = &'a str>) -> Diagnostic {
    let reach = (name.len() / 3).clamp(1, 4);
    let near = candidates.filter(|other| name.len() <= 128 && other.len().abs_diff(name.len()) <= reach);
    match near.map(|other| (strsim::osa_distance(name, other), other)).min() {
        Some((distance, other)) if distance <= reach => error.hint(format!("did you mean `{other}`?")),
        _ => error,
    }
}
