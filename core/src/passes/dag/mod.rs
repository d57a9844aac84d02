//! The DAG combiner's own rules. It runs those of `common` too.

mod arithmetic;
mod casts;
mod choices;
mod halves;
mod memory;
mod vectors;

use crate::rewrite::{Phase, Rule};

pub static RULES: &[&[Rule]] =
    &[casts::RULES, memory::RULES, arithmetic::RULES, choices::RULES, vectors::RULES, halves::RULES];

/// The defaults of a rule that runs in all three combines.
const COMBINE: Rule = Rule { phases: Phase::DAG, ..Rule::OPTIONAL };

/// Before operations are legalised, so that what the rule makes can still be expanded.
const EARLY: &[Phase] = &[Phase::Combine1, Phase::Combine2];
/// Once types are legal.
const LATE: &[Phase] = &[Phase::Combine2, Phase::Combine3];
