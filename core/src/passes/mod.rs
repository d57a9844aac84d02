//! The rules and passes that every target shares.

mod common;
mod instcombine;

use crate::rewrite::Rule;

/// In order of priority.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    [common::RULES, instcombine::RULES].into_iter().flatten().copied().flatten()
}
