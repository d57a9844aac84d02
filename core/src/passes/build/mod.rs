//! Building the DAG: taking out what only IR has.

mod accesses;
mod addresses;
mod admit;
mod builtins;
pub mod calls;
mod composite;
mod control;
mod floats;
mod halves;
mod masked;
mod passing;

pub use admit::admit;

use crate::rewrite::{Phase, Rule};

/// Halves come last, since the other rules make nodes that have them.
pub static RULES: &[&[Rule]] = &[
    addresses::RULES,
    admit::RULES,
    calls::RULES,
    control::RULES,
    composite::RULES,
    masked::RULES,
    accesses::RULES,
    builtins::RULES,
    floats::RULES,
    halves::RULES,
];

const BUILD: Rule = Rule { phases: &[Phase::Build], ..Rule::REQUIRED };
