//! Why the back end chose as it did.

use super::NodeId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reasoning {
    /// The rows of the instruction table that fit a node, the one that was taken first.
    Selection(Vec<Candidate>),
    /// The instructions in order, each with the reason for its place.
    Schedule(Listing),
    /// The instructions with the copies and spills between them, and the live ranges.
    Allocation(Listing),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Candidate {
    /// The row's assembly, in which `$d` is the result, `$0` the first operand and `$a` the address.
    pub template: String,
    /// The row's meaning: `add($0, mul($1, $2))`.
    pub pattern: String,
    /// How many nodes it does the work of.
    pub nodes: u32,
    /// Its own instructions, those for the nodes that it leaves and another candidate covers, and one for each
    /// constant that it needs in a register.
    pub cost: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// The names of the registers and stack slots that are used.
    pub places: Vec<String>,
    pub ranges: Vec<LiveRange>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Entry {
    pub kind: EntryKind,
    /// The instruction, or the value that is copied.
    pub node: Option<NodeId>,
    pub text: String,
    pub remark: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EntryKind {
    #[default]
    Instruction,
    /// The start of a block.
    Label,
    Copy,
    Spill,
    Reload,
}

/// A place holds a value that is still needed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LiveRange {
    /// Index into [`Listing::places`].
    pub place: u32,
    pub node: Option<NodeId>,
    /// The entry that writes it, or the label of a block that is entered with it.
    pub first: u32,
    /// The entry that reads it last, or the last one of a block that is left with it.
    pub last: u32,
    /// It is still needed after its block.
    pub lives_on: bool,
}
