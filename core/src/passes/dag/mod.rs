//! The DAG combiner's own rules. It runs those of `common` too.

mod arithmetic;
pub mod bits;
mod casts;
mod choices;
mod division;
mod floats;
mod halves;
pub mod idioms;
mod memory;
mod reductions;
mod revectorise;
mod vectors;

use crate::rewrite::{Phase, Rule};

pub static RULES: &[&[Rule]] = &[
    casts::RULES,
    bits::RULES,
    memory::RULES,
    idioms::RULES,
    reductions::RULES,
    arithmetic::RULES,
    division::RULES,
    floats::RULES,
    choices::RULES,
    revectorise::RULES,
    vectors::RULES,
    halves::RULES,
];

/// The defaults of a rule that runs in all three combines.
const COMBINE: Rule = Rule { phases: Phase::DAG, ..Rule::OPTIONAL };

/// Before operations are legalised, so that what the rule makes can still be expanded.
const EARLY: &[Phase] = &[Phase::Combine1, Phase::Combine2];
/// Once types are legal.
const LATE: &[Phase] = &[Phase::Combine2, Phase::Combine3];
