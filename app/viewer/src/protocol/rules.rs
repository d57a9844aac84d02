//! What the page asks about the user's own rules.

use crate::diff::DiffLine;
use lanescope_core::Options;
use lanescope_core::trace::{NodeId, Pair, Problem, Review, UserRule};
use serde::{Deserialize, Serialize};

/// A question that needs no run, so it is answered while the IR does not compile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Study {
    /// The rules of a text, and their errors.
    Read(String),
    /// Whether the rule with this id is right, and whether it fights another.
    Review(Options, String),
    Mark(Exercise),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Finding {
    Rules(Vec<UserRule>),
    Review(Option<Box<Review>>),
    Marks(Vec<Mark>),
}

/// A lesson's task. The rules of its options are the answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub source: String,
    pub options: Options,
    pub goals: Vec<Goal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// InstCombine leaves at most so many instructions, beside `ret`.
    Instructions(usize),
    /// The code has at most so many.
    Assembly(usize),
    /// InstCombine leaves no instruction with this operation.
    Without(String),
    NoLoop,
}

/// One thing that an exercise asks for, and how the answer stands with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub is_met: bool,
    pub text: String,
}

/// What a rule that fired does to the code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub rule: String,
    /// The number of instructions without the rule, or why there is no code then.
    pub without: Result<usize, Problem>,
    /// From that code to the run's own.
    pub diff: Vec<DiffLine>,
}

/// What a new rule is started from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seed {
    Node { state: u32, node: NodeId },
    Step(u32),
    Pair(Pair),
}
