//! The rules that only InstCombine runs. It tries those of `common` first.

use crate::rewrite::Rule;

pub static RULES: &[&[Rule]] = &[];
