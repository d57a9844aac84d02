//! What the page shows of a pair of functions, and how it asks for that.

use super::AssemblyRow;
use crate::scene::{Scene, Screen};
use lanescope_core::trace::{Inputs, Pair, Problem};
use lanescope_core::{Diagnostic, Target};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PairQuery {
    /// The name of the pair's source. If no pair has it, the first is taken.
    pub source: Option<String>,
    /// The column that each function has. It scrolls, so its height does not count.
    pub screen: Screen,
    /// The counterexample, on which both functions are run.
    pub inputs: Option<Inputs>,
    pub lane: Option<WrongLane>,
}

/// The first lane of the result that is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrongLane {
    /// A result that is no aggregate is its own member 0.
    pub member: usize,
    pub lane: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairPicture {
    pub pair: Pair,
    /// The source and the target, or why they cannot be held against each other.
    pub halves: Result<[Half; 2], Diagnostic>,
}

/// One function of a pair, as it is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Half {
    pub name: String,
    /// The source line on which it begins.
    pub first_line: Option<u32>,
    /// One for each member of the result.
    pub result_types: Vec<String>,
    pub scene: Scene,
    pub code: Code,
}

/// A function's instructions and labels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Code {
    pub target: Option<Target>,
    /// Each has its own help.
    pub rows: Vec<AssemblyRow>,
    pub problem: Option<Problem>,
}
