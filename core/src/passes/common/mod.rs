//! The rules that InstCombine and the DAG combiner share.

mod cleanup;
mod demanded;
mod fold;
mod lanes;
mod neutral;

use crate::rewrite::Rule;

pub static RULES: &[&[Rule]] = &[cleanup::RULES, fold::RULES, neutral::RULES, lanes::RULES, demanded::RULES];
