//! The short form of the rule language: from text to typed patterns, and back.
//!
//! The build script reads the built-in rules with this module, so it may use nothing but `graph` and diagnostics.

mod case;
mod expression;
mod file;
mod infer;
mod key;
mod lexer;
mod literal;
mod parser;
mod show;
mod words;

pub use case::*;
pub use file::{Body, Declaration, Field, declarations};
pub use infer::Draft;
pub use key::{Key, head, key};
pub use parser::{parse, variants};

type Result<T> = std::result::Result<T, crate::Diagnostic>;

fn span(range: std::ops::Range<usize>) -> crate::Span {
    crate::Span { start: range.start as u32, end: range.end as u32 }
}
