//! Other code beside the run's own, and what code costs.

use crate::diff::DiffLine;
use lanescope_core::trace::{AssemblyLine, Problem};
use serde::{Deserialize, Serialize};

/// Assembly from elsewhere, or a test that has it in its `CHECK` lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    /// Left out, it is the run's source.
    pub text: Option<String>,
    pub prefix: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub assembly: Vec<AssemblyLine>,
    /// From that assembly to the run's own.
    pub diff: Vec<DiffLine>,
    /// Why there is no assembly.
    pub problem: Option<Problem>,
    pub cost: Option<Box<Cost>>,
    /// If it is from a test, its prefix, and all that have code for the function.
    pub prefix: Option<String>,
    pub prefixes: Vec<String>,
}

/// An estimate, ready to be shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub summary: String,
    pub rows: Vec<CostRow>,
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CostRow {
    /// The label, the instructions, the cycles and the longest chain.
    pub cells: [String; 4],
    pub is_loop: bool,
    pub limit: String,
}
