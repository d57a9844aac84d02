//! A recorded run of one function.
//!
//! State 0 is the input. Step `n`, which is `steps[n - 1]`, turns state `n - 1` into state `n`. Each node carries its
//! own history, so any state can be read off without replaying the steps before it.

use crate::{Diagnostic, Options, Span};
use serde::{Deserialize, Serialize};

/// The version of the trace format.
pub const FORMAT: u32 = 1;

/// An index into [`Trace::nodes`]. It is written `t7`, and never reused.
pub type NodeId = u32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Trace {
    pub format: u32,
    pub engine: String,
    /// The steps are LLVM's, read from a debug log, or from its states if the options say so.
    pub imported: bool,
    pub source: String,
    /// With the target and the function filled in.
    pub options: Options,
    /// Every function of the input.
    pub functions: Vec<String>,
    /// What was assumed in order to read the input.
    pub notes: Vec<String>,
    pub phases: Vec<Phase>,
    pub rules: Vec<Rule>,
    pub steps: Vec<Step>,
    pub declined: Vec<Declined>,
    pub nodes: Vec<Node>,
    /// Block names, indexed by [`Node::block`].
    pub blocks: Vec<String>,
    /// The whole assembly file for this function; empty when the run stopped early.
    pub assembly: Vec<AssemblyLine>,
    /// Why the run stopped early.
    pub problem: Option<Problem>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Phase {
    /// Stable, and unique within a trace: `instcombine`, `combine-2`.
    pub id: String,
    pub title: String,
}

/// A rule's declaration.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Rule {
    pub id: String,
    pub title: String,
    /// Why it is valid, and why it pays.
    pub why: String,
    /// Its counterpart in LLVM.
    pub llvm: Option<String>,
    /// Ids of the phases that run it.
    pub phases: Vec<String>,
    /// It can be switched off.
    pub optional: bool,
    /// Its steps are bookkeeping, which a viewer folds away.
    pub routine: bool,
    /// IR that fires it, on `target`.
    pub example: String,
    /// IR that it matches and then declines.
    pub near_miss: Option<String>,
    pub target: Option<crate::Target>,
    /// Its cases in the rule language, if it is written in that.
    pub pattern: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Step {
    /// Index into [`Trace::phases`].
    pub phase: u32,
    /// Index into [`Trace::rules`].
    pub rule: u32,
    /// What happened, in this step's own values.
    pub explanation: String,
    /// The nodes that the rule looked at, its root first.
    pub matched: Vec<NodeId>,
    /// The values that the explanation calls `a`, `b` and so on.
    pub lettered: Vec<NodeId>,
    pub created: Vec<NodeId>,
    pub removed: Vec<NodeId>,
    /// Each old node, with the node that took over its uses.
    pub replaced: Vec<(NodeId, NodeId)>,
    /// The next few nodes on the worklist, and its whole length.
    pub worklist: Vec<NodeId>,
    pub waiting: u32,
    /// Other rewrites that were weighed, with their costs in instructions.
    pub alternatives: Vec<(String, u32)>,
    /// The first and last line of an imported log that tell of this step.
    pub log_lines: Option<(u32, u32)>,
}

/// A rule matched, and its guard said no.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Declined {
    /// The state in which it was tried.
    pub state: u32,
    pub phase: u32,
    pub rule: u32,
    pub reason: String,
    /// The root, then the other nodes that the reason names, such as a path in order.
    pub nodes: Vec<NodeId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Node {
    /// The operation: `add`, `pshufd`. For an inline node, the value: `42`, `<1, 2>`.
    pub label: String,
    /// Flags, a predicate, an alignment, an addressing mode.
    pub detail: String,
    /// The name in the source, with its `%`.
    pub name: Option<String>,
    /// One per result. A chain is `ch`.
    pub types: Vec<String>,
    /// A constant, which is drawn inside its users.
    pub inline: bool,
    /// Its operands may come from later in the graph, along a loop's back edge.
    pub phi: bool,
    /// For a shuffle, where each lane of the result comes from.
    pub mask: Option<Vec<MaskLane>>,
    pub block: Option<u32>,
    /// For a terminator, the blocks that it may go to.
    pub successors: Vec<u32>,
    /// For a phi, the block that each operand comes from.
    pub predecessors: Vec<u32>,
    pub span: Option<Span>,
    /// It exists in the states `born..died`.
    pub born: u32,
    pub died: Option<u32>,
    /// The operands that it was born with.
    pub operands: Vec<Operand>,
    /// Later changes of operands, in order of step.
    pub edits: Vec<Edit>,
}

impl Node {
    pub fn exists_in(&self, state: u32) -> bool {
        self.born <= state && self.died.is_none_or(|died| state < died)
    }

    pub fn operands_in(&self, state: u32) -> Vec<Operand> {
        let mut operands = self.operands.clone();
        for edit in self.edits.iter().take_while(|edit| edit.step <= state) {
            if let Some(operand) = operands.get_mut(edit.operand as usize) {
                *operand = edit.to;
            }
        }
        operands
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Operand {
    pub node: NodeId,
    pub result: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub step: u32,
    pub operand: u32,
    pub to: Operand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MaskLane {
    /// A lane of an operand, counted at the width of the mask's own lanes.
    From {
        operand: u32,
        lane: u32,
    },
    Zero,
    Undef,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AssemblyLine {
    /// The line as in the file, with any comment and without the line break.
    pub text: String,
    /// It is an instruction, not a label or a directive.
    pub instruction: bool,
    pub node: Option<NodeId>,
    /// One line on what the mnemonic does.
    pub help: Option<String>,
}

/// Why a function did not get to the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Problem {
    /// The function holds something that we cannot compile.
    Refused(Diagnostic),
    /// The steps `first..=last` end in the state that they began in.
    Loop { first: u32, last: u32, report: String },
    /// The last step made the graph cyclic. Each of `nodes` is an operand of the next, and the last of the first.
    Cycle { nodes: Vec<NodeId>, report: String },
    /// The rules kept changing the graph without repeating a state, until the fuel ran out.
    Runaway { report: String },
    /// The LLVM whose steps these are crashed after the last of them.
    Crash { report: String },
}
