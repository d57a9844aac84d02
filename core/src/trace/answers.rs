//! What the engine can work out about a recorded run, when asked.

use super::{NodeId, Operand};
use serde::{Deserialize, Serialize};

/// The step checker's finding. It comes from testing, and is no proof.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    Held { inputs: u32 },
    NotChecked { reason: String },
    Failed(Counterexample),
}

/// The prover's finding, for a step or for a pair of functions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Proof {
    Proved,
    /// The interpreter has run the counterexample, and seen the difference.
    Wrong(Counterexample),
    Unknown {
        reason: String,
    },
}

/// Two functions, by their names without the `@`. The claim is that the target refines the source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Pair {
    pub source: String,
    pub target: String,
}

/// What came of one pair.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verification {
    pub pair: Pair,
    /// The source's. A counterexample has one argument for each.
    pub parameters: Vec<Parameter>,
    /// In a counterexample, `before` is what the source gives and `after` what the target gives.
    pub proof: Proof,
    /// If it is unknown, on how many inputs the target was run and did refine the source.
    pub tested: u32,
    /// What was assumed in order to read the input. Only the first of an input has them.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Counterexample {
    pub inputs: Inputs,
    /// What differs: `the result`, `the memory at 0x1000`.
    pub place: String,
    /// Its lanes before and after the step.
    pub before: Vec<String>,
    pub after: Vec<String>,
    /// The lanes that the step was not allowed to change.
    pub differing: Vec<u32>,
}

/// Values to run a function on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Inputs {
    /// One text per parameter: its lanes, separated by commas. A single lane stands for all of them, and a
    /// lane may be `poison`.
    pub arguments: Vec<String>,
    /// Decides what memory holds.
    pub seed: u32,
    /// One text per parameter: for a pointer, what lies behind it, as numbers or a string in quotes. The numbers are
    /// lanes of the type that the function uses there, or of one that is named first, as in `i16: 1, 2`.
    pub memory: Vec<String>,
    /// Stop at the end of this turn of a loop.
    pub turn: Option<Turn>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Turn {
    /// The first block of the loop.
    pub block: u32,
    /// From 1.
    pub number: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Parameter {
    pub name: String,
    pub ty: String,
}

/// Instructions that only some processors of a target have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Extension {
    /// LLVM's name for it.
    pub name: String,
    pub summary: String,
    pub is_on: bool,
    /// The input switches it on, whatever the options then do.
    pub is_in_input: bool,
}

/// The values that one run gave the nodes of one state. In a loop, they are those of the turn that the inputs
/// name, or else of the last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Values {
    /// The lanes of each node's first result.
    pub nodes: Vec<(NodeId, Vec<String>)>,
    /// The lanes that the function returned.
    pub result: Option<Vec<String>>,
    /// Each byte outside the stack that it wrote, by address.
    pub written: Vec<(u64, String)>,
    /// Why the run ended early or means nothing, such as a division by zero.
    pub stopped: Option<String>,
    /// The node at which it ended early.
    pub stopped_at: Option<NodeId>,
    pub memory: Vec<Region>,
    /// How often the whole run entered each block. Blocks past the end were not entered.
    pub entered: Vec<u32>,
}

/// The memory behind a pointer parameter, as far as it was typed or used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Region {
    pub parameter: u32,
    /// The type of a lane.
    pub ty: String,
    pub before: Vec<String>,
    pub after: Vec<String>,
    /// How many further lanes are left out.
    pub more: u32,
}

/// What is known of one lane of a vector node.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LaneFact {
    pub source: LaneSource,
    /// Some user reads it.
    pub demanded: bool,
}

/// Where a lane comes from, seen through shuffles, inserts, extracts and bitcasts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LaneSource {
    /// This lane of that value, counted at the width of the asking node's lanes. It may be the node itself.
    From {
        value: Operand,
        lane: u32,
    },
    /// Pieces of several lanes.
    Mixed,
    Zero,
    Undef,
}
